"""Take apart what the checker wove together: a thing's own rule, and the special rules on it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from rulelang.model import terms as t
from rulelang.model.statements import (
    Body,
    If,
    Layer,
    Pick,
    Procedure,
    Statement,
    Usual,
    statements_of,
)
from rulelang.rulebook.settled import Settled


class Special(NamedTuple):
    """A special rule on an action, a step or a phase."""

    point: t.Point
    when: t.Term | None
    body: Body


class Override(NamedTuple):
    """A special rule on a definition."""

    point: t.Point
    when: t.Term | None
    value: t.Term


class Layers:
    """Rules come in the order in which they have their say."""

    def __init__(self, settled: Settled) -> None:
        self.of_procedure = cache(partial(_of_procedure, settled))
        self.of_definition = cache(partial(_of_definition, settled))


def _of_procedure(settled: Settled, procedure: Procedure) -> tuple[Body | None, list[Special]]:
    """Its own lines, unless a rule always stands in for them, and the rules that can apply."""
    own, specials, seen = None, list[Special](), set[Statement]()
    waiting = list(reversed(procedure.body))
    while waiting:
        statement, when = waiting.pop(), None
        if statement in seen or isinstance(statement, Pick):
            continue
        seen.add(statement)
        if isinstance(statement, If):
            ruled, otherwise = statement.branches
            truth = settled.truth(ruled.test)
            waiting += () if truth else otherwise.body
            if truth is False:
                continue
            statement, when = ruled.body[0], None if truth else ruled.test
        assert isinstance(statement, Layer) and statement.point
        if statement.point.span == procedure.span:
            own = statement.body
            continue
        specials.append(Special(statement.point, when, statement.body))
        inside = statements_of([Procedure("", procedure.span, body=statement.body)])
        waiting += next((line.body for line in inside if isinstance(line, Usual)), ())
    return own, specials


def _of_definition(
    settled: Settled, definition: t.Definition
) -> tuple[t.Term | None, list[Override]]:
    """Its own value, unless a rule always stands in for it, and the rules that can apply."""
    term: t.Term | None = definition.body
    overrides: list[Override] = []
    while term:
        term, when, otherwise = bare(term), None, None
        if isinstance(term, t.Either) and _is_rule(bare(term.yes)):
            truth = settled.truth(term.test)
            if truth is False:
                term = term.no
                continue
            when, otherwise = (None, None) if truth else (term.test, term.no)
            term = bare(term.yes)
        if not (isinstance(term, t.Marked) and _is_rule(term)):
            return term.value if isinstance(term, t.Marked) else term, overrides
        overrides.append(Override(term.point, when, term.value))
        term = otherwise or next((part for part in as_written(term.value) if is_usual(part)), None)
        term = term and t.placed(bare(term), definition.body.span._replace(length=0))
    return None, overrides


def _is_rule(term: t.Term) -> bool:
    return isinstance(term, t.Marked) and term.point.label.startswith("rule ")


def is_usual(term: t.Term) -> bool:
    """Whether this stands for what a definition would have been without the rule."""
    is_name = isinstance(term, t.Variable) and term.local.name == "usual"
    is_name |= isinstance(term, t.Defined) and term.definition.name == "usual"
    return term.span.text == "usual" and not is_name and not isinstance(term, t.TrackerOf)


def bare(term: t.Term) -> t.Term:
    """Without the conversions that the checker adds."""
    while isinstance(term, t.Cast | t.AsSet):
        term = term.piece if isinstance(term, t.Cast) else term.squares
    return term


def as_written(term: t.Term) -> Iterator[t.Term]:
    """The term and its parts, each once, without the definitions that it uses."""
    seen, waiting = {term}, [term]
    while waiting:
        part = waiting.pop()
        yield part
        fresh = [inner for inner in t.parts(part) if inner not in seen]
        seen.update(fresh)
        waiting += reversed(fresh)


class Demand(NamedTuple):
    """A requirement, with the tests under which a variant waives it."""

    test: t.Term
    excuses: list[t.Term]


def demand(require: t.Require) -> Demand:
    test, excuses = require.test, []
    while isinstance(test, t.Or) and test.span == test.right.span:
        excuses.append(test.left)
        test = test.right
    return Demand(test, excuses)
