"""Why a game ended as it did: the ending's sentence, the score in parts, and any tie-break."""

from __future__ import annotations

import contextlib
from typing import NamedTuple

from rulelang.model.statements import Ending, Measure, Ranking, Scored
from rulelang.play.moves import Naming
from rulelang.play.state import State
from rulelang.play.words import spoken
from rulelang.problems import RulesError


class Count(NamedTuple):
    label: str
    amounts: list[int]
    """One for each seat."""


class TieBreak(NamedTuple):
    tied: list[int]
    """The seats that were level on all that came before it."""
    tied_on: str
    decider: Count
    lowest_wins: bool


class Outcome(NamedTuple):
    sentence: str | None
    parts: list[Count]
    tie_break: TieBreak | None
    squares: list[str]
    """The keys of those that the ending lights up."""
    shared_score: int | None = None
    """Of an ending that gives only a score."""


def outcome(state: State) -> Outcome:
    """Of a game that is over."""
    game, result = state.game, state.result
    assert result
    rules, runner = game.rules, game.runner.open(state.data)
    parts = []
    with contextlib.suppress(RulesError):
        for index, part in enumerate(rules.score_parts):
            parts.append(Count(part.name, runner.measures(f"part {index}")))
    rest = [total - sum(p.amounts[seat] for p in parts) for seat, total in enumerate(result.scores)]
    if parts and any(rest):
        parts.append(Count("Special rules", rest))
    ending = next((each for each in rules.endings if each.name == result.ending), None)
    if ending is None:
        return Outcome(None, parts, None, [])
    sentence, squares = game.glossary.help(ending.point.span), list[str]()
    if ending.words:
        values = runner.values(f"words of {ending.name}")
        sentence = state.words(None).message(ending.words.message, values)
    with contextlib.suppress(RulesError):
        lit = runner.values(f"squares of {ending.name}")[0].items if ending.squares else []
        squares = list(map(Naming(runner, state.viewer(None)).key, lit))
    shared = result.scores[0] if isinstance(ending.outcome, Scored) else None
    return Outcome(sentence, parts, _tie_break(state, ending), squares, shared)


def sides(state: State) -> dict[str, list[int]]:
    """The seats on each side that was dealt. It is a secret until the game is over."""
    side, words, found = state.game.rules.side, state.words(None), dict[str, list[int]]()
    if side:
        with contextlib.suppress(RulesError):
            values = state.game.runner.open(state.data).measures("measure_sides")
            for seat, value in enumerate(values, 1):
                found.setdefault(words.simple(side.value.type, value), []).append(seat)
    return found


def _tie_break(state: State, ending: Ending) -> TieBreak | None:
    """The last one that was needed."""
    if not isinstance(ending.outcome, Ranking) or len(ending.outcome.measures) < 2:
        return None
    runner, components = state.game.runner.open(state.data), state.game.rules.components
    leaders = [seat for seat in range(components.seats) if not runner.table.out[0] >> seat & 1]
    found, before = None, ""
    for index, measure in enumerate(ending.outcome.measures):
        if len({components.side_mask(seat) for seat in leaders}) < 2 or components.cooperative:
            break
        count = Count(_label(state, measure), runner.measures(f"rank {index} of {ending.name}"))
        if index:
            found = TieBreak([seat + 1 for seat in leaders], before, count, measure.lowest_wins)
        best = (min if measure.lowest_wins else max)(count.amounts[seat] for seat in leaders)
        leaders, before = [seat for seat in leaders if count.amounts[seat] == best], count.label
    return found


def _label(state: State, measure: Measure) -> str:
    label = state.game.glossary.label(measure.subject) if measure.subject else None
    return label or spoken(measure.name)
