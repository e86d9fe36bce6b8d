"""Real games that one seat cannot tell apart, found by playing and looking.

Nothing here asks the engine what is secret. Games start from different seeds, the other seats try
different moves, and those stay together in which the seat has been shown just the same.
"""

import json
import random
from collections import defaultdict

from rulelang.bots import choose
from rulelang.play.match import Match
from rulelang.session.saver import Saver
from rulelang.session.session import Session

HINT = "hint"
"""Stands among the bots for what a session advises a person."""
_TRIES = 3


def shown(state, seat):
    """Since the last move: the story, the table and, if the seat is asked, its moves."""
    moves = sorted(map(str, state.moves())) if state.seat == seat else None
    return json.dumps([state.story(seat), state.view(seat), moves])


def twins(game, seat, seed, starts=range(12), most=6, decisions=40):
    """Follow one line of play. At each choice of the seat's, give the states that it may be in."""
    rng = random.Random(seed)
    alike = _largest_alike([game.start(start) for start in starts], seat, rng, most)
    for _ in range(decisions):
        first = alike[0]
        if first.over:
            return
        if first.seat == seat:
            if len(alike) > 1 and not first.only_move():
                yield alike
            move = rng.choice(sorted(map(str, first.moves())))
            following = [_after(state, move) for state in alike]
        else:
            lots = defaultdict(rng.random)
            following = [
                _after(state, move) for state in alike for move in _some_moves(state, lots)
            ]
        alike = _largest_alike(following, seat, rng, most)


def _some_moves(state, lots):
    """The same ones in each state, as far as it has them."""
    return sorted(state.moves(), key=lambda move: lots[str(move)])[:_TRIES]


def _after(state, move):
    state = state.copy()
    state.play(move)
    return state


def _largest_alike(states, seat, rng, most):
    """Two games that have come to one state by different ways count as two."""
    groups = defaultdict(list)
    for state in rng.sample(states, len(states)):
        groups[shown(state, seat)].append(state)
    return max(groups.values(), key=len)[:most]


def prospects(state):
    """Who really wins after each move, if everyone then makes their first."""
    found = []
    for move in sorted(state.moves(), key=str):
        after = _after(state, move)
        while not after.over:
            after.play(min(after.moves(), key=str))
        found.append(tuple(after.result.winners))
    return tuple(found)


def others_see(state, seat):
    return tuple(
        json.dumps(state.view(other)) for other in range(1, state.game.players + 1) if other != seat
    )


def one_of_each(states, truth):
    return list({truth(state): state for state in states}.values())


def decision(state, bot, seed, engine):
    if bot != HINT:
        return str(choose(state, bot, seed, engine))
    return str(Session(Match(state.game, seed), Saver(None), engine=engine).hint(state))


def disagreement(states, bots, seeds, engine, decide=decision):
    """Words for the first bot that tells the states apart, or None."""
    for bot in bots:
        for seed in seeds:
            moves = [decide(state, bot, seed, engine) for state in states]
            if len(set(moves)) > 1:
                return f"With seed {seed}, {bot} makes the moves {moves}."
    return None
