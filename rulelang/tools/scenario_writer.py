"""Write a scenario from a game: the table as a turn began, its moves, and what the last one did."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from rulelang.model.events import Event, Moved, Rolled, Said, TurnBegan
from rulelang.model.types import NUMBER
from rulelang.model.values import ALL_KNOWING, Piece, Viewer
from rulelang.play.match import Match
from rulelang.play.narration import passages
from rulelang.play.scenarios import trials
from rulelang.play.words import Words
from rulelang.problems import Problem, RulesError
from rulelang.shell import setting
from rulelang.tools.position import Position

_MOST_CHANGES = 8
_MOST_ARRIVALS = 4
_MOST_HEARD = 2
_MOST_DROPPED = 10
_INDENT = "    "


class NoScenario(Exception):
    """In words for the author."""


class Written(NamedTuple):
    text: str
    """The whole file, with the scenario at its end."""
    line: int
    left_out: list[str]
    """What was so in the game, but is not when the turn is played by itself."""


def with_scenario(name: str, text: str, match: Match, move: int, title: str) -> Written:
    """About the match's move of that index. It passes with these rules, or else is refused."""
    turn = _Turn(match, move)
    title = " ".join(title.translate(str.maketrans('"“”„{}', "''''()")).split())
    start = f"{text.rstrip()}\n\n"
    first = start.count("\n") + 1
    best: Written | None = None
    # A short one is better to read, but the order of a whole pile may matter.
    for wanted in (turn.moved, None):
        lines = [f'scenario "{title}"{turn.settings()}:', *turn.script(wanted)]
        expected, left_out = list(turn.expectations()), list[str]()
        while expected[bool(left_out) :] and len(left_out) <= _MOST_DROPPED:
            whole = start + f"\n{_INDENT}".join([*lines, *expected]) + "\n"
            if (problem := _first_problem(name, whole, first)) is None:
                if best is None or len(left_out) < len(best.left_out):
                    best = Written(whole, first, left_out)
                break
            if problem.file != name or not 0 <= problem.line - first - len(lines) < len(expected):
                break
            left_out.append(expected.pop(problem.line - first - len(lines)))
        if best and not best.left_out:
            break
    if best is None:
        raise NoScenario(
            "This turn goes differently when it is played by itself. It may depend on a shuffle,"
            " or on a rule that you have changed since. Try another move."
        )
    return best


def _first_problem(name: str, text: str, line: int) -> Problem | None:
    try:
        return next(t for t in trials(name, text=text) if t.scenario.span.line == line).run()
    except RulesError as error:
        return error.problems[0]


class _Turn:
    def __init__(self, match: Match, move: int) -> None:
        self._game, states = match.game, match.states
        found = (
            (index, position)
            for index in range(move, -1, -1)
            for position, event in reversed([*enumerate(states[index].events)])
            if isinstance(event, TurnBegan)
        )
        if not (began := next(found, None)):
            raise NoScenario("A test is about a turn, and this move was part of setting up.")
        index, position = began
        self._start = Position(self._game, states[index].tables_after([position])[0])
        self._entries = match.entries[index : move + 1]
        last = states[move + 1]
        # A scenario stops before the next turn.
        later = (n for n, e in enumerate(last.events) if isinstance(e, TurnBegan))
        stop = next(later, None)
        self._events = [states[index].events[position:]]
        self._events += [states[n].events for n in range(index + 1, move + 1)] + [
            last.events[:stop]
        ]
        self._before = Position(self._game, states[move].data)
        self._after = Position(
            self._game, last.data if stop is None else last.tables_after([stop])[0]
        )
        self._result = last.result if stop is None else None
        self._next = last.seat if stop is None else None
        self.moved = {e.piece.number for part in self._events for e in part if isinstance(e, Moved)}

    def settings(self) -> str:
        game = self._game
        chosen = [f"players = {game.players}"] * (len(game.rules.player_counts) > 1)
        chosen += [f"{name} = {setting(value)}" for name, value in game.options.items()]
        return f" with {', '.join(chosen)}" if chosen else ""

    def script(self, wanted: Collection[int] | None) -> Iterator[str]:
        laid = [_INDENT + line for line in self._start.lines(wanted)]
        yield from self._showing([die for dice in self._start.rolled().values() for die in dice])
        yield from ["given an empty table" + ":" * bool(laid), *laid]
        for what, number in self._start.counts.items():
            if number and any(
                f"{what}_number" in text for text in self._game.recipe.texts.values()
            ):
                yield f"given {what} {number}"
        yield from self._dice(self._events[0])
        for entry, events in zip(self._entries, self._events[1:], strict=True):
            yield from self._dice(events)
            yield f'seat({entry.seat}) plays "{entry.move}"'

    def _dice(self, events: Sequence[Event]) -> list[str]:
        return self._showing([event.die for event in events if isinstance(event, Rolled)])

    def _showing(self, dice: Sequence[Piece]) -> list[str]:
        words = Words(self._game.rules.components, ALL_KNOWING)
        faces = [words.simple(d.design.kind.face_type or NUMBER, d.facing) for d in dice]
        written = (face if face.isdigit() else f'"{face}"' for face in faces)
        return [f"dice show {', '.join(written)}"] if dice else []

    def expectations(self) -> Iterator[str]:
        before, after, seat = self._before, self._after, self._entries[-1].seat
        was = before.trackers(is_shown=True)
        changes = [
            f"expect {name} is {value}"
            for name, (value, _) in after.trackers(is_shown=True).items()
            if name in was and was[name][0] != value
        ]
        stock = self._game.rules.components.supply
        for zone, (old, new) in enumerate(zip(before.piles, after.piles, strict=True)):
            if len(old) != len(new) and zone != stock:
                name = after.zone(zone)
                changes.append(
                    f"expect count({name}) is {len(new)}" if new else f"expect {name} is empty"
                )
        yield from changes[:_MOST_CHANGES]
        arrivals = [
            f"expect count({sort} in {after.zone(zone)}) is {count}"
            for zone in range(len(after.piles))
            for sort, count in after.arrivals(zone, before).items()
            if zone != stock
        ]
        yield from arrivals[:_MOST_ARRIVALS]
        told = [p for p in passages(self._game, self._events[-1], Viewer(1 << seat - 1)) if p.line]
        said = [p for p in told if isinstance(p.events[0], Said)] or ([] if changes else told)
        for line in [p.line for p in said if p.line and not set(p.line.text) & set('"{}')][
            :_MOST_HEARD
        ]:
            yield f'expect seat({seat}) hears "{line.text}"'
        if self._result:
            yield f"expect ending {self._result.ending}"
        else:
            yield f"expect deciding is {f'seat({self._next})' if self._next else 'nothing'}"
