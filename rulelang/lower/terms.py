"""Lower a term to an expression, or to the items of a collection.

Each operation's meaning is one function, here or in `reading`, `lists` and `geometry`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from rulelang.limits import LARGEST_NUMBER, SMALLEST_NUMBER
from rulelang.lower import folding
from rulelang.lower.folding import between, known, negate, op
from rulelang.lower.items import Contents, Derived, Items, Kept, squares
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import types
from rulelang.model.rules import Definition, Local, Term
from rulelang.runtime.ir import Const, Expr, Var
from rulelang.runtime.program import Note

Meaning: TypeAlias = Callable[[Writer, Term, Env], Value]
_M = TypeVar("_M", bound=Meaning)
_MEANINGS: dict[str, Meaning] = {}


def meaning(*ops: str) -> Callable[[_M], _M]:
    def register(function: _M) -> _M:
        _MEANINGS.update(dict.fromkeys(ops, function))
        return function

    return register


def value(w: Writer, term: Term, env: Env) -> Value:
    w.count_term(term.span)
    return _MEANINGS[term.op](w, term, env)


def scalar(w: Writer, term: Term, env: Env) -> Expr:
    found = value(w, term, env)
    assert not isinstance(found, Items)
    return found


def pinned(w: Writer, term: Term, env: Env) -> Expr:
    return w.pin(scalar(w, term, env))


def items(w: Writer, term: Term, env: Env) -> Items:
    found = value(w, term, env)
    assert isinstance(found, Items)
    return found


def kept(w: Writer, found: Value) -> Value:
    """The value as it is now, whatever the rules change next."""
    return found.kept() if isinstance(found, Items) else w.copy(found)


def tell(w: Writer, kind: str, detail: object, *shown: tuple[Value, types.Type]) -> Var:
    args: list[Expr | int] = []
    for found, _ in shown:
        if isinstance(found, Items):
            listed = found.listed()
            args += [listed.start, listed.length]
        else:
            args.append(w.pin(found))
    return w.tell(Note(kind, detail, tuple(type for _, type in shown)), *args)


def tell_terms(w: Writer, kind: str, detail: object, terms: list[Term], env: Env) -> Var:
    return tell(w, kind, detail, *((value(w, term, env), term.type) for term in terms))


@meaning("constant")
def _constant(w: Writer, term: Term, env: Env) -> Value:
    return Const(term.detail)


@meaning("local")
def _local(w: Writer, term: Term, env: Env) -> Value:
    found: Value = env.values[term.detail]
    return found


def argument(w: Writer, local: Local, found: Value) -> Value:
    """A value ready to be used by name, perhaps more than once."""
    if not isinstance(found, Items):
        return w.pin(found)
    cheap = isinstance(found, Derived) and isinstance(found.one_for_each_of, Kept | Contents)
    return found if cheap or local.uses < 2 or isinstance(found, Contents) else found.kept()


@meaning("define")
def _define(w: Writer, term: Term, env: Env) -> Value:
    definition: Definition = term.detail
    pairs = zip(definition.parameters, term.args, strict=True)
    bound = {local: argument(w, local, value(w, arg, env)) for local, arg in pairs}
    with w.inside(f"define {definition.name}", term.span):
        return value(w, definition.body, Env(bound, env.chooser))


@meaning("with")
def _with(w: Writer, term: Term, env: Env) -> Value:
    return value(w, term.args[1], env.binding(term.detail, pinned(w, term.args[0], env)))


@meaning("marked")
def _marked(w: Writer, term: Term, env: Env) -> Value:
    w.reach(term.detail)
    return value(w, term.args[0], env)


def checked(w: Writer, number: Expr, term: Term) -> Expr:
    number = w.pin(number)
    message = f"This comes to a number beyond {LARGEST_NUMBER:,}, the largest that rules can use."
    w.insist(between(number, SMALLEST_NUMBER, LARGEST_NUMBER), "overflow", term.span, message)
    return number if known(number) is None or abs(known(number) or 0) <= 2**31 else Const(0)


def ordered(w: Writer, found: Expr, term: Term) -> Expr:
    """A number, or a value of a kind, which then must not be `nothing`."""
    if (term.type.item if term.type.is_many else term.type) == types.NUMBER:
        return found
    return w.something(found, term, "it cannot be put in order")


def _operands(w: Writer, term: Term, env: Env) -> list[Expr]:
    return [ordered(w, scalar(w, arg, env), arg) for arg in term.args]


@meaning("+", "-", "*")
def _arithmetic(w: Writer, term: Term, env: Env) -> Value:
    return checked(w, op(term.op, *_operands(w, term, env)), term)


@meaning("mod", "rounded down", "rounded up")
def _division(w: Writer, term: Term, env: Env) -> Value:
    amount, divisor = scalar(w, term.args[0], env), pinned(w, term.args[1], env)
    w.insist(op("!=", divisor, 0), "division-by-zero", term.span, "This divides by zero.")
    if term.op == "rounded up":
        return checked(w, op("-", 0, op("//", op("-", 0, amount), divisor)), term)
    return checked(w, op("%" if term.op == "mod" else "//", amount, divisor), term)


@meaning("is")
def _is(w: Writer, term: Term, env: Env) -> Value:
    return op("==", *(scalar(w, arg, env) for arg in term.args))


@meaning("<", "<=")
def _comparison(w: Writer, term: Term, env: Env) -> Value:
    return op(term.op, *_operands(w, term, env))


@meaning("not")
def _not(w: Writer, term: Term, env: Env) -> Value:
    return negate(scalar(w, term.args[0], env))


@meaning("and", "or")
def _connective(w: Writer, term: Term, env: Env) -> Value:
    first = scalar(w, term.args[0], env)
    if term.op == "and":
        return w.choose(first, lambda: scalar(w, term.args[1], env), lambda: folding.ZERO)
    return w.choose(first, lambda: folding.ONE, lambda: scalar(w, term.args[1], env))


@meaning("if")
def _if(w: Writer, term: Term, env: Env) -> Value:
    test, (_, yes, no) = scalar(w, term.args[0], env), term.args
    if isinstance(test, Const):
        return value(w, yes if test.value else no, env)
    if not term.type.is_many:
        return w.choose(test, lambda: scalar(w, yes, env), lambda: scalar(w, no, env))
    if term.type == types.SQUARES:
        found = w.choose(
            test, lambda: items(w, yes, env).bits(True), lambda: items(w, no, env).bits(True)
        )
        return squares(w, term.span, found)
    test = w.pin(test)

    def produce(body: Callable[[Expr], object]) -> None:
        for holds, arm in ((test, yes), (negate(test), no)):
            with w.when(holds):
                items(w, arm, env).each(body)

    return Derived(w, term.span, 2**32, False, produce)
