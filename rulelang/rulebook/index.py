"""The actions, steps, definitions and special rules that can come into play with these options."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model.statements import Body, Ending, Procedure
from rulelang.model.types import PieceKind, Type, ZoneType, single
from rulelang.problems import Span
from rulelang.rulebook import layers
from rulelang.rulebook.vocabulary import Place, Vocabulary, place
from rulelang.syntax import tree

Part: TypeAlias = Procedure | t.Definition
Key: TypeAlias = tuple[Place, tuple[Type, ...]]


class SpecialRule(NamedTuple):
    span: Span
    name: str
    timing: str
    target: Part
    when: t.Term | None
    guards: tuple[t.Guard, ...] = ()
    body: Body = ()
    value: t.Term | None = None
    aim: t.Aim | None = None


Thing: TypeAlias = Part | SpecialRule | Ending


def key(part: Part) -> Key:
    """What is told once. A kind that is given as an argument is part of what the lines say."""
    return place(part.span), tuple(p.type for p in part.parameters if p.type.is_static)


def span_of(thing: Thing) -> Span:
    return thing.point.span if isinstance(thing, Ending) else thing.span


class Index:
    def __init__(self, words: Vocabulary) -> None:
        self.words, self._settled, rules = words, words.settled, words.rules
        self.endings = [e for e in rules.endings if self._settled.truth(e.condition) is not False]
        self.rules: dict[Place, SpecialRule] = {}
        self._on: dict[Place, list[SpecialRule]] = {}
        self._instances: dict[Key, list[Part]] = {}
        self._uses: dict[int, tuple[Thing, list[Part]]] = {}
        self._effects = {each.action: each for each in rules.procedures if each.action}
        waiting: list[Part] = [*rules.phases.values()]
        waiting += (part for ending in self.endings for part in self.uses(ending))
        waiting += self._used_by([rules.score.value] if rules.score else [])
        waiting += self._used_by([rules.side.value] if rules.side else [])
        seen: set[int] = set()
        for part in waiting:
            if id(part) not in seen:
                seen.add(id(part))
                self._instances.setdefault(key(part), []).append(part)
                waiting += self.uses(part)
                for rule in self._special_rules(part):
                    waiting += self.uses(rule)
                    if self.rules.setdefault(place(rule.span), rule) is rule:
                        self._on.setdefault(place(part.span), []).append(rule)
        self.parts = [instances[0] for instances in self._instances.values()]
        self.pictures = {
            place(line.span): line
            for thing in (*self.parts, *self.rules.values())
            for line in self._own_pictures(thing)
        }

    def effect(self, action: t.Action) -> Procedure | None:
        return self._effects.get(action)

    def rules_on(self, span: Span) -> list[SpecialRule]:
        """In the order in which they have their say."""
        return self._on.get(place(span), [])

    def aim(self, action: t.Action | None) -> t.Aim | None:
        """Its `ends up` requirement, unless the options switch that off."""
        aim = action.aim if action else None
        return aim if aim and self._settled.truth(aim.when) is not False else None

    def pictures_under(self, part: Part) -> list[s.Arrange]:
        """Those of its lines, of the steps that they lead to, and of the rules on any of them."""
        parts = [part, *self.under(part, lambda _: True)]
        things = [*parts, *(rule for each in parts for rule in self.rules_on(each.span))]
        found = {place(line.span) for thing in things for line in self._own_pictures(thing)}
        return [line for at, line in self.pictures.items() if at in found]

    def _own_pictures(self, thing: Thing) -> Iterator[s.Arrange]:
        return (line for line in self.lines(self._body(thing)) if isinstance(line, s.Arrange))

    def wider(self, part: Part) -> dict[Type, Type]:
        """For each kind of piece that it is given, the kind that covers those of its other uses."""
        wider: dict[Type, Type] = {}
        for other in self._instances.get(key(part), ()):
            for one, another in zip(part.parameters, other.parameters, strict=False):
                kind, also = _pieces_of(one.type), _pieces_of(another.type)
                if kind and isinstance(so_far := wider.get(kind, kind), PieceKind):
                    wider[kind] = so_far.shared_with(also or kind.lineage()[0])
        return wider

    def is_possible(self, action: t.Action) -> bool:
        tests = (guard.test for guard in action.guards if isinstance(guard, t.Require))
        return all(self._settled.truth(test) is not False for test in tests)

    def branches(self, line: s.If) -> Iterator[s.Branch]:
        """Those that can be taken. One that is sure to be, if it is reached, has no test."""
        for branch in line.branches:
            truth = self._settled.truth(branch.test)
            if truth is not False:
                yield branch._replace(test=None if truth else branch.test)
            if truth:
                break

    def lines(self, body: Body) -> Iterator[s.Statement]:
        """Those that can be reached, in order, without what `usual` stands for."""
        waiting = list(reversed(body))
        while waiting:
            yield (line := waiting.pop())
            if isinstance(line, s.If):
                waiting += reversed([inner for b in self.branches(line) for inner in b.body])
            elif not isinstance(line, s.Usual):
                waiting += reversed(s.nested(line))

    def terms(self, thing: Thing) -> Iterator[t.Term]:
        """Those of its own lines, but not of its special rules, nor of what it only says."""
        fields: list[object]
        match thing:
            case Ending():
                fields = [thing.condition, thing.outcome]
            case SpecialRule():
                fields = [thing.when, thing.value, thing.guards]
            case t.Definition():
                fields = [self.words.layers.of_definition(thing)[0]]
            case Procedure(action=action):
                guards = action.guards if action else ()
                fields = [*(action.domains.values() if action else ())]
                fields += (guard for guard in guards if not isinstance(guard, t.SpecialGuards))
                fields += [aim.value, aim.when] if (aim := self.aim(action)) else []
        for line in self.lines(self._body(thing)):
            fields += (getattr(line, name) for name in line.__match_args__)
        return (part for term in _terms_in(fields) for part in layers.as_written(term))

    def uses(self, thing: Thing) -> list[Part]:
        if id(thing) not in self._uses:
            used: list[Part] = []
            for line in self.lines(self._body(thing)):
                if isinstance(line, s.Do):
                    used.append(line.procedure)
                elif isinstance(line, s.Ask):
                    used += (e for e in line.effects if e.action and self.is_possible(e.action))
            self._uses[id(thing)] = thing, used + self._used_by(self.terms(thing))
        return self._uses[id(thing)][1]

    def under(self, thing: Thing, goes_into: Callable[[Part], bool]) -> list[Part]:
        """What it uses, and what those use that it goes into."""
        found: dict[Key, Part] = {}
        waiting = list(self.uses(thing))
        for part in waiting:
            if key(part) not in found:
                found[key(part)] = part
                waiting += self.uses(part) if goes_into(part) else ()
        return list(found.values())

    def _body(self, thing: Thing) -> Body:
        if isinstance(thing, Procedure):
            return self.words.layers.of_procedure(thing)[0] or ()
        return thing.body if isinstance(thing, SpecialRule) else ()

    def _used_by(self, terms: Iterable[t.Term]) -> list[Part]:
        used: list[Part] = []
        for term in map(layers.bare, terms):
            if isinstance(term, t.Defined):
                used.append(term.definition)
            elif isinstance(term, t.Can) and (effect := self.effect(term.offer.action)):
                used.append(effect)
        return used

    def _special_rules(self, part: Part) -> Iterator[SpecialRule]:
        def rule(point: t.Point, when: t.Term | None) -> SpecialRule:
            symbol = self.words.symbol(point.span)
            assert symbol
            timing = symbol.declaration.traits[0].word
            return SpecialRule(point.span, symbol.name.text, timing, part, when)

        if isinstance(part, t.Definition):
            for point, when, value in self.words.layers.of_definition(part)[1]:
                yield rule(point, when)._replace(value=value)
            return
        guards = part.action.guards if part.action else ()
        added = {g.point: g.guards for g in guards if isinstance(g, t.SpecialGuards)}
        for point, when, body in self.words.layers.of_procedure(part)[1]:
            aim = self._aim_of(point.span, part)
            yield rule(point, when)._replace(guards=added.get(point, ()), body=body, aim=aim)

    def _aim_of(self, rule: Span, target: Procedure) -> t.Aim | None:
        """The checker keeps an `ends up` with the action, even if a special rule has added it."""
        aim, symbol = self.aim(target.action), self.words.symbol(rule)
        lines = symbol.declaration.body if symbol else ()
        names = {place(line.name.span) for line in lines if isinstance(line, tree.Require)}
        return aim if aim and place(aim.requirement.point.span) in names else None


def _pieces_of(type: Type) -> PieceKind | None:
    type = type.holds if isinstance(type, ZoneType) else single(type)
    return type if isinstance(type, PieceKind) else None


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
