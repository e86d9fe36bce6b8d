"""Terms about names, numbers and tests."""

from __future__ import annotations

from collections.abc import Callable

from rulelang.lower.emitter import quoted
from rulelang.lower.folding import ONE, ZERO, negate, op
from rulelang.lower.items import Derived, squares
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.terms import Term
from rulelang.runtime.ir import Const, Expr


def lookup(w: Writer, term: t.Lookup, env: Env) -> Value:
    return w.lookup(term.values or (0,), w.subject(term.key, env, f"{quoted(term)} means nothing"))


def ordered(w: Writer, found: Expr, term: Term) -> Expr:
    """A number, or a value of a kind, which then must not be `nothing`."""
    if types.single(term.type) == types.NUMBER:
        return found
    return w.something(found, term, "it cannot be put in order")


def arithmetic(w: Writer, term: t.Arithmetic | t.Less, env: Env) -> Value:
    operands = [ordered(w, w.scalar(side, env), side) for side in (term.left, term.right)]
    result = op(term.operator, *operands)
    return result if isinstance(term, t.Less) else w.checked(result, term)


def division(w: Writer, term: t.Division, env: Env) -> Value:
    amount, divisor = w.scalar(term.left, env), w.pinned(term.right, env)
    w.insist(op("!=", divisor, 0), "division-by-zero", term.span, "This divides by zero.")
    if term.operator == "rounded up":
        return w.checked(op("-", 0, op("//", op("-", 0, amount), divisor)), term)
    return w.checked(op("%" if term.operator == "mod" else "//", amount, divisor), term)


def connective(w: Writer, term: t.And | t.Or, env: Env) -> Value:
    first = w.scalar(term.left, env)
    if isinstance(term, t.And):
        return w.choose(first, lambda: w.scalar(term.right, env), lambda: ZERO)
    return w.choose(first, lambda: ONE, lambda: w.scalar(term.right, env))


def either(w: Writer, term: t.Either, env: Env) -> Value:
    test, yes, no = w.scalar(term.test, env), term.yes, term.no
    if isinstance(test, Const):
        return w.value(yes if test.value else no, env)
    if not term.type.is_many:
        return w.choose(test, lambda: w.scalar(yes, env), lambda: w.scalar(no, env))
    if term.type == types.SQUARES:
        found = w.choose(
            test, lambda: w.items(yes, env).bits(True), lambda: w.items(no, env).bits(True)
        )
        return squares(w, term.span, found)
    test = w.pin(test)

    def produce(body: Callable[[Expr], object]) -> None:
        for holds, arm in ((test, yes), (negate(test), no)):
            with w.when(holds):
                w.items(arm, env).each(body)

    return Derived(w, term.span, 2**32, False, produce)
