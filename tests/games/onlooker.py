"""Read the engine's table and its chance outcomes, in the plain terms that the referees use."""

from collections import Counter, deque
from functools import cache

import rulelang
from rulelang.model.events import Moved, Rolled, Shuffled

EVERY_TABLE = [(players, side) for players in (2, 3, 4) for side in ("academy", "alley")]


@cache
def loaded(name, players=None, **options):
    return rulelang.load(name, players, options)


class Chance:
    """What chance did in the engine since the last move. A referee must use up all of it."""

    def __init__(self):
        self.rolls, self.shuffles, self.moved = deque(), deque(), []

    def hear(self, events):
        self.rolls += (e.die.face for e in events if isinstance(e, Rolled))
        self.shuffles += (
            [p.design.name for p in e.pieces] for e in events if isinstance(e, Shuffled)
        )
        self.moved = [[e.piece, e.source, e.zone] for e in events if isinstance(e, Moved)]

    def roll(self):
        return self.rolls.popleft()

    def shuffle(self, cards):
        order = self.shuffles.popleft()
        assert Counter(order) == Counter(cards)
        return order

    def picked(self, zone, source="supply"):
        return [
            piece.design.name
            for piece, start, end in self.moved
            if start.family
            and end.family
            and (start.family.name, end.family.name) == (source, zone)
        ]

    @property
    def used_up(self):
        return not self.rolls and not self.shuffles


def follow(referee, state, move):
    """Send the move, or None to start. Gives the referee's next question, or None at the end."""
    chance, course = referee
    chance.hear(state.events)
    try:
        question = course.send(move)
    except StopIteration:
        question = None
    assert chance.used_up
    return question


class Spread:
    """Every piece face up: `spread["hand", 0]` names the cards of seat 1, from the top."""

    def __init__(self, state):
        components, table = state.game.rules.components, state.game.runner.open(state.data).table
        self.names = [components.pieces[n].name for n in table.identity[: len(components.pieces)]]
        self.families = {family.name: family for family in components.families}
        self.owners, self.facings = list(table.owner), list(table.facing)
        self.top, self.below = list(table.top), list(table.below)

    def pieces(self, zone):
        found, piece = [], self.top[zone]
        while piece >= 0:
            found.append(piece)
            piece = self.below[piece]
        return found

    def numbers(self, name, holder=None):
        family = self.families[name]
        return self.pieces(family.first + (0 if holder is None else family.holders.index(holder)))

    def __getitem__(self, key):
        return [self.names[n] for n in self.numbers(*(key if isinstance(key, tuple) else (key,)))]


def tracker(state, name):
    """Its value for each holder."""
    found = next(t for t in state.game.rules.components.trackers if t.name == name)
    table = state.game.runner.open(state.data).table
    return list(getattr(table, state.game.program.layout.trackers[found].name))
