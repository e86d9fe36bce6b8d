"""Make expressions, working out at load time whatever is already known."""

from __future__ import annotations

from rulelang.runtime.ir import MEANINGS, Column, Const, Expr, Op, Read, Var

ZERO, ONE, NONE = Const(0), Const(1), Const(-1)
NO_SQUARES = Const(0, True)
_KEEP_WIDTH = frozenset({"&", "|", "^", "without", "<<", ">>"})
_RIGHT_ZERO_IS_IDLE = frozenset({"+", "-", "|", "^", "without", "<<", ">>"})
_NEVER_NEGATIVE = frozenset({"==", "!=", "<", "<=", "member", "size", "nth"})
_OPPOSITES = {"==": "!=", "!=": "=="}


def expr(value: Expr | int) -> Expr:
    return Const(int(value)) if isinstance(value, int) else value


def known(value: Expr) -> int | None:
    return value.value if isinstance(value, Const) else None


def op(name: str, *operands: Expr | int, wide: bool = False) -> Expr:
    args = tuple(map(expr, operands))
    wide = wide or (name in _KEEP_WIDTH and args[0].wide)
    values = [arg.value for arg in args if isinstance(arg, Const)]
    if len(values) == len(args) and not (name in ("//", "%") and values[1] == 0):
        return Const(int(MEANINGS[name](*values)), wide)
    if values and len(args) == 2:
        left, right = known(args[0]), known(args[1])
        if (right == 0 and name in _RIGHT_ZERO_IS_IDLE) or (right == 1 and name in ("*", "//")):
            return args[0]
        if left == 0 and name in ("+", "|"):
            return args[1]
        if (0 in values and name in ("&", "*")) or (left == 0 and name in ("without", "member")):
            return Const(0, wide)
    return Op(name, args, wide)


def select(test: Expr, yes: Expr | int, no: Expr | int) -> Expr:
    yes, no = expr(yes), expr(no)
    if isinstance(test, Const):
        return yes if test.value else no
    return yes if yes == no else Op("select", (test, yes, no), yes.wide)


def both(first: Expr, second: Expr) -> Expr:
    return first if second == ONE else select(first, second, ZERO)


def either(first: Expr, second: Expr) -> Expr:
    return first if second == ZERO else select(first, ONE, second)


def negate(test: Expr) -> Expr:
    if isinstance(test, Op) and test.name in _OPPOSITES:
        return test._replace(name=_OPPOSITES[test.name])
    if isinstance(test, Op) and test.name in ("<", "<="):
        return Op("<=" if test.name == "<" else "<", test.args[::-1])
    return op("==", test, 0)


def some(bits: Expr) -> Expr:
    return op("!=", bits, Const(0, bits.wide))


def read(column: Column, at: Expr | int = 0, wide: bool = False) -> Expr:
    at = expr(at)
    if column.area != "fixed" or wide:
        return Read(column, at, wide)
    if isinstance(at, Const):
        # An index out of range is only ever met on a path that has already failed.
        return Const(column.values[at.value] if 0 <= at.value < column.size else 0)
    return Read(column, at)


def is_sure(value: Expr) -> bool:
    """Whether the value cannot be `nothing`."""
    if isinstance(value, Const):
        return value.value >= 0
    if isinstance(value, Var):
        return value.sure
    if isinstance(value, Read):
        return value.column.sure
    if value.name in ("+", "*", "select"):
        return all(map(is_sure, value.args[-2:]))
    return value.name in _NEVER_NEGATIVE


def present(value: Expr) -> Expr:
    return ONE if is_sure(value) else op("<=", 0, value)


def between(value: Expr, first: Expr | int, last: Expr | int) -> Expr:
    return both(
        present(value) if first in (0, ZERO) else op("<=", first, value), op("<=", value, last)
    )
