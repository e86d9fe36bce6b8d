"""Each action, step, definition and special rule of a game once, however often it was checked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model.statements import Body, Procedure
from rulelang.problems import Span
from rulelang.rulebook import layers
from rulelang.rulebook.phrases import span_of
from rulelang.rulebook.vocabulary import Place, Vocabulary, place

Part: TypeAlias = Procedure | t.Definition


class SpecialRule(NamedTuple):
    span: Span
    name: str
    timing: str
    target: Part
    when: t.Term | None
    guards: tuple[t.Guard, ...] = ()
    body: Body = ()
    value: t.Term | None = None


def where(part: Part) -> Span:
    return part.span if isinstance(part, Procedure) else span_of(part)


class Index:
    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        rules = words.rules
        self.parts: dict[Place, Part] = {}
        self.rules: dict[Place, SpecialRule] = {}
        self._uses: dict[Place, list[Part]] = {}
        self._by_action = {each.action: each for each in rules.procedures if each.action}
        roots: list[t.Term | None] = [rules.score.value if rules.score else None]
        for ending in rules.endings:
            roots += terms_of_ending(ending)
        waiting: list[Part] = [*rules.procedures, *self._used_by(filter(None, roots))]
        seen: set[int] = set()
        for part in waiting:
            if id(part) not in seen:
                seen.add(id(part))
                waiting += self._add(part)
        order = {place(symbol.span): n for n, symbol in enumerate(words.linked.symbols)}
        self.rules = dict(sorted(self.rules.items(), key=lambda pair: order.get(pair[0], 0)))
        self._on: dict[Place, list[SpecialRule]] = {}
        for rule in self.rules.values():
            self._on.setdefault(place(where(rule.target)), []).append(rule)

    def _add(self, part: Part) -> list[Part]:
        key = place(where(part))
        self.parts.setdefault(key, part)
        if isinstance(part, t.Definition):
            for point, when, value in layers.of_definition(part, self.words.settled)[1]:
                self._add_rule(point, part, when, value=value)
            used = self._used_by([part.body])
        else:
            guards = part.action.guards if part.action else ()
            added = {g.point: g.guards for g in guards if isinstance(g, t.SpecialGuards)}
            for point, when, body in layers.of_procedure(part, self.words.settled)[1]:
                self._add_rule(point, part, when, added.get(point, ()), body)
            used = [*part.callees, *self._used_by(terms_of_procedure(part))]
        self._uses.setdefault(key, []).extend(used)
        return used

    def _add_rule(
        self,
        point: t.Point,
        target: Part,
        when: t.Term | None,
        guards: tuple[t.Guard, ...] = (),
        body: Body = (),
        value: t.Term | None = None,
    ) -> None:
        symbol = self.words.symbol(point.span)
        assert symbol
        timing = symbol.declaration.traits[0].word
        rule = SpecialRule(point.span, symbol.name.text, timing, target, when, guards, body, value)
        self.rules.setdefault(place(point.span), rule)

    def _used_by(self, terms: Iterable[t.Term]) -> list[Part]:
        used: list[Part] = []
        for part in (part for term in terms for part in layers.within(term)):
            if isinstance(part, t.Defined):
                used.append(part.definition)
            elif isinstance(part, t.Can) and part.offer.action in self._by_action:
                used.append(self._by_action[part.offer.action])
        return used

    def effect(self, action: t.Action) -> Procedure | None:
        return self._by_action.get(action)

    def rules_on(self, span: Span) -> list[SpecialRule]:
        return self._on.get(place(span), [])

    def is_covered(self, part: Part) -> bool:
        return False

    def under(self, part: Part) -> list[Part]:
        """All that it uses, and that those use in turn."""
        found = {place(where(part)): part}
        waiting = [part]
        for each in waiting:
            for used in self._uses.get(place(where(each)), ()):
                if found.setdefault(place(where(used)), used) is used and used not in waiting:
                    waiting.append(used)
        return waiting[1:]

    def changed_under(self, part: Part) -> list[Part]:
        return []


def terms_of_ending(ending: s.Ending) -> list[t.Term | None]:
    outcome = ending.outcome
    if isinstance(outcome, s.Ranking):
        return [ending.condition, *(measure.value for measure in outcome.measures)]
    return [ending.condition, outcome.who if isinstance(outcome, s.Named) else None]


def terms_of_procedure(procedure: Procedure) -> Iterator[t.Term]:
    if procedure.action:
        yield from _terms_in((*procedure.action.domains.values(), *procedure.action.guards))
    for line in sorted(s.statements_of([procedure]), key=lambda line: place(line.span)):
        yield from _terms_in(getattr(line, name) for name in line.__match_args__)


def _terms_in(fields: Iterable[object]) -> Iterator[t.Term]:
    """Those of one line, without the lines under it."""
    for field in fields:
        if isinstance(field, t.Term):
            yield field
        elif isinstance(field, t.Offer):
            yield from field.fixed.values()
            yield from field.action.domains.values() if field.action.name == s.CHOOSE else ()
        elif isinstance(field, t.Guard):
            yield from _terms_in(getattr(field, name) for name in field.__match_args__)
        elif isinstance(field, tuple) and not isinstance(field, Span | t.Point | t.Message):
            yield from _terms_in(field)
