"""Zones and trackers `for each` value: picking one of them out, and changing it."""

from __future__ import annotations

from typing import Literal

from rulelang.check.scopes import Scope, reading
from rulelang.model import statements as model
from rulelang.model import terms, types
from rulelang.model.terms import Constant, Local, Term, TrackerOf, WholeSeries
from rulelang.problems import Span


def picked(whole: WholeSeries, key: Term, span: Span) -> Term:
    """`whole[key]`"""
    if isinstance(key, Constant) and key.value >= 0:
        return terms.placed(whole.items[key.value], span)
    positions = tuple(range(1, len(whole.items) + 1))
    position = terms.Lookup(types.NUMBER, span, "position", key, positions)
    return terms.Item(whole.type.item, span, whole, position)


def tracker_in(term: Term) -> TrackerOf | None:
    """The tracker that the term is, or the first of those that it picks from."""
    if isinstance(term, terms.Item) and isinstance(term.source, WholeSeries):
        term = term.source.items[0]
    return term if isinstance(term, TrackerOf) and not term.asks_if_empty else None


def is_empty(term: Term, span: Span) -> Term | None:
    """For a tracker that starts `empty`."""
    if not (first := tracker_in(term)) or not first.tracker.may_be_empty:
        return None
    if isinstance(term, TrackerOf):
        return TrackerOf(types.YES_NO, span, term.tracker, term.holder, asks_if_empty=True)
    assert isinstance(term, terms.Item) and isinstance(term.source, WholeSeries)
    tests = tuple(filter(None, (is_empty(each, span) for each in term.source.items)))
    whole = term.source
    source = WholeSeries(types.list_of(types.YES_NO), whole.span, tests, whole.series, whole.holder)
    return terms.Item(types.YES_NO, span, source, term.position)


def change(
    scope: Scope, target: terms.Item, operator: Literal["=", "+", "-"], value: Term, span: Span
) -> model.Statement:
    assert isinstance(target.source, WholeSeries)
    amount, branches = Local("", value.type, value.span), []
    for number, one in enumerate(target.source.items, 1):
        assert isinstance(one, TrackerOf)
        test = terms.Equal(
            types.YES_NO, span, target.position, Constant(types.NUMBER, span, number)
        )
        line = (
            model.Set(span, one, reading(amount))
            if operator == "="
            else model.Add(span, one, operator, reading(amount))
        )
        branches.append(model.Branch(test, None, (line,)))
    scope.checking.spend(span, len(branches))
    once = terms.One(types.list_of(value.type), value.span, value)
    body = (model.If(span, tuple(branches)),)
    return model.ChangeOneOf(span, amount, once, body, target, operator)
