"""Play a variant a little, for what its base did not expect: a fault, or pieces left lying."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import evolve

from rulelang.check.checker import check
from rulelang.link.blame import blamed
from rulelang.link.files import Files
from rulelang.link.linker import Linked, link
from rulelang.model.events import Event, Moved, Reached, TurnBegan
from rulelang.model.rules import OptionValue
from rulelang.play.game import Game
from rulelang.problems import Problem, RulesError, Span

_MOVES, _BASES_MOVES, _MOST_GAMES = 120, 40, 40
_MOST_STEPS = 300_000
_MOST_TURNS = 60


class _Seen(NamedTuple):
    passed_through: set[str]
    """The zones that pieces went into during turns."""
    left: dict[str, Span | None]
    """Those that held something between turns, with the variant's last rule before that."""
    faults: list[Problem]


def warnings(
    linked: Linked, players: int | None, options: Mapping[str, OptionValue] | None
) -> list[Problem]:
    seen = _try(linked, players, options, _MOVES)
    if seen.faults:
        (fault,) = seen.faults
        cause = blamed(linked, [fault], lambda part: _try(part, players, options, _MOVES).faults)[0]
        advice = fault.suggestion if cause.span == fault.span else cause.suggestion
        message = f"A trial game went wrong. {fault.message}"
        return [Problem("trial-fails", cause.span, message, advice, fault.chain, warning=True)]
    if not any(seen.left.values()):
        return []
    base = link(linked.name, Files(linked.limits, linked.texts, only=True), linked.limits, 0)
    usual = _try(base, None, None, _BASES_MOVES)
    own = {name.text for edit in linked.edits if edit.word == "zone" for name in edit.names}
    cleared = usual.passed_through - usual.left.keys() - own
    return [_left_lying(zone, span) for zone, span in seen.left.items() if span and zone in cleared]


def _left_lying(zone: str, span: Span) -> Problem:
    message = f"In a trial game, a piece was still in `{zone}` after a turn in which this happened."
    advice = (
        f"The base game always clears `{zone}`, so it may never be used. Play it, or move it.\n"
        f"If it is meant to stay, declare the zone again: `replace zone {zone}: face up`."
    )
    return Problem("left-lying", span, message, advice, warning=True)


def _try(
    linked: Linked, players: int | None, options: Mapping[str, OptionValue] | None, moves: int
) -> _Seen:
    seen, files = _Seen(set(), {}, []), {edit.span.source for edit in linked.edits}
    try:
        rules = check(linked, players, options)
        rules.limits = evolve(rules.limits, turns=_MOST_TURNS, steps=_MOST_STEPS)
        game = Game(linked.name, linked.texts, rules, traced=True)
    except RulesError:
        return seen
    counts, rule, has_begun = Counter[str](), None, False
    try:
        for event in _events(game, moves):
            if event is None:
                counts, rule, has_begun = Counter[str](), None, False
            elif isinstance(event, Moved):
                for end, change in ((event.source, -1), (event.zone, 1)):
                    if end.family and end.family.per == "game":
                        counts[end.family.name] += change
                        seen.passed_through.update([end.family.name] * (has_begun and change > 0))
            elif isinstance(event, Reached) and event.point.span.source in files:
                rule = (
                    event.point.span if event.point.label.startswith(("rule ", "action ")) else rule
                )
            elif isinstance(event, TurnBegan):
                seen.left.update((zone, rule) for zone in +counts if zone not in seen.left)
                rule, has_begun = None, True
    except RulesError as error:
        seen.faults.extend(p for p in error.problems if not p.code.startswith("limit-"))
    return seen


def _events(game: Game, moves: int) -> Iterator[Event | None]:
    """Of random games, with None before each."""
    for seed in range(1, _MOST_GAMES + 1):
        yield None
        state = game.start(seed)
        yield from state.events
        moves -= state.turns
        while moves > 0 and not state.over:
            state.play(state.random_move(seed))
            moves -= 1
            yield from state.events
        if moves <= 0:
            return
