"""Work out, at load time, the values that size the game: copies, board sizes, faces, ranges."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

from rulelang.check.scopes import Scope
from rulelang.limits import LARGEST_NUMBER, SMALLEST_NUMBER
from rulelang.model import types
from rulelang.model.rules import Local, Term
from rulelang.problems import Span

_MOST_TERMS = 100_000
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "mod": operator.mod,
    "rounded down": operator.floordiv,
    "rounded up": lambda a, b: -(-a // b),
    "is": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    "not": operator.not_,
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "list": lambda *items: items,
    "range": lambda first, last: range(first, last + 1),
    "count": len,
    "highest": lambda items: max(items, default=0),
    "lowest": lambda items: min(items, default=0),
}


class _Unsettled(Exception):
    def __init__(self, span: Span | None, why: str = "") -> None:
        self.span = span
        self.why = why


def number(scope: Scope, term: Term, default: int = 0) -> int:
    """The value of a simple term; `default` after reporting that it has none yet."""
    value = _settled(scope, term)
    return int(value) if isinstance(value, int) else default


def sequence(scope: Scope, term: Term) -> Sequence[int]:
    value = _settled(scope, term)
    return value if isinstance(value, tuple | range) else ()


def _settled(scope: Scope, term: Term) -> Any:
    try:
        return _Evaluator(scope).value(term, {})
    except _Unsettled as unsettled:
        if unsettled.why:
            scope.report("bad-constant", unsettled.span or term.span, unsettled.why)
        elif unsettled.span:
            message = "This must be settled before play, but it can change during the game."
            advice = "Use only numbers, options and `count(players)` here."
            scope.report("not-constant", term.span, message, advice)
        return None


class _Evaluator:
    def __init__(self, scope: Scope) -> None:
        self.seats = scope.components.seats
        self.terms = 0

    def value(self, term: Term, bound: dict[Local, Any]) -> Any:
        self.terms += 1
        if self.terms > _MOST_TERMS:
            raise _Unsettled(None, "This takes too long to work out.")
        if term.type == types.UNKNOWN:
            raise _Unsettled(None)
        if term.op == "constant":
            return term.detail
        if term.op == "local" and term.detail in bound:
            return bound[term.detail]
        if term.op in ("players", "everyone"):
            return range(self.seats)
        if term.op == "if":
            return self.value(term.args[1 if self.value(term.args[0], bound) else 2], bound)
        if term.op not in (*_ARITHMETIC, "define", "marked", "seat"):
            raise _Unsettled(term.span)
        args = [self.value(arg, bound) for arg in term.args]
        if term.op == "define":
            return self.value(
                term.detail.body, dict(zip(term.detail.parameters, args, strict=True))
            )
        if term.op == "marked":
            return args[0]
        if term.op == "seat":
            if not 1 <= args[0] <= self.seats:
                raise _Unsettled(term.span, f"There is no seat {args[0]} in this game.")
            return args[0] - 1
        try:
            result = _ARITHMETIC[term.op](*args)
        except ZeroDivisionError:
            raise _Unsettled(term.span, "This divides by zero.") from None
        if isinstance(result, int) and not SMALLEST_NUMBER <= result <= LARGEST_NUMBER:
            raise _Unsettled(term.span, "This number is too large.")
        return result
