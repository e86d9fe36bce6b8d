"""Routines that only work something out: for scenarios, for words and looks, and for the tally."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from rulelang.lower import secrets
from rulelang.lower.game_loop import write_measure, write_scores
from rulelang.lower.writer import Env, Writer
from rulelang.model import scenarios, types
from rulelang.model import terms as t
from rulelang.model.rules import Rules
from rulelang.model.statements import Ranking
from rulelang.model.terms import Term
from rulelang.model.words import Gauge
from rulelang.runtime import notes

Query: TypeAlias = tuple[str, Callable[[Writer], object]]


def queries(rules: Rules) -> Iterator[Query]:
    """Each with the name by which `play` asks for it."""
    yield "measure_scores", write_scores
    yield "measure_sides", partial(write_measure, measure=rules.side)
    if rules.has_secrets:
        yield "repoint_trackers", secrets.write_repointing
    if rules.secrecy.replays:
        yield "glance_at_trackers", secrets.write_glance
    yield (
        "measure_hints",
        partial(write_measure, measure=rules.hint) if rules.hint else write_scores,
    )
    for index, text in enumerate(rules.words.values()):
        if text.terms:
            yield f"words {index}", partial(answer, terms=text.terms)
    for index, printed in enumerate(rules.card_texts):
        yield f"cards {index}", partial(answer, terms=[printed.pieces])
    for index, marking in enumerate(rules.markings):
        yield f"marking {index}", partial(answer, terms=[marking.places])
    for index, gauge in enumerate(rules.gauges):
        yield f"gauge {index}", partial(_gauge, gauge=gauge)
        if rules.has_secrets:
            yield f"gauge {index} as seen", partial(_gauge, gauge=gauge, as_seen=True)
    yield from _tally(rules)
    for line in (line for scenario in rules.scenarios for line in scenario.lines):
        match line:
            case scenarios.Plays(who=who) | scenarios.ExpectHeard(who=who):
                yield f"line {line.span}", partial(answer, terms=[who])
            case scenarios.Expect(test=test):
                yield f"line {line.span}", partial(answer, terms=[test, *_sides(rules, test)])


def _tally(rules: Rules) -> Iterator[Query]:
    for index, part in enumerate(rules.score_parts):
        yield f"part {index}", partial(write_measure, measure=part)
    for ending in rules.endings:
        if ending.words:
            yield f"words of {ending.name}", partial(answer, terms=ending.words.message.terms)
        if ending.squares:
            yield f"squares of {ending.name}", partial(answer, terms=[ending.squares])
        if isinstance(ending.outcome, Ranking) and len(ending.outcome.measures) > 1:
            for index, measure in enumerate(ending.outcome.measures):
                yield f"rank {index} of {ending.name}", partial(write_measure, measure=measure)


def answer(w: Writer, terms: Sequence[Term], env: Env | None = None) -> None:
    w.put("fuel", w.limits.steps)
    w.report_terms(notes.Answer(), terms, env or Env({}))


def _gauge(w: Writer, gauge: Gauge, as_seen: bool = False) -> None:
    """Of one seat. As another has seen it, it is a fault to read what that one cannot."""
    whose, watcher = w.routine.parameters = w.var(sure=True), w.var(sure=True)
    answer(
        w, [gauge.value], Env({gauge.who: whose} if gauge.who else {}, watcher if as_seen else None)
    )


def _sides(rules: Rules, test: Term) -> list[Term]:
    """What a failed comparison should show."""
    match test.test if isinstance(test, t.Not) else test:
        case t.Holds(zone=zone) | t.IsEmpty(zone=zone):
            return [t.Contents(types.list_of(rules.components.any_piece), zone.span, zone)]
        case t.Equal(left=left, right=right) | t.Less(left=left, right=right):
            return [side for side in (left, right) if not isinstance(side, t.Constant)]
    return []
