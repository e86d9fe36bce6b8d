"""Spot one comparison made of a row of cells, which the processor can make all at once."""

from __future__ import annotations

from typing import NamedTuple

from rulelang.runtime.ir import Column, Const, Expr, Op, Read

_FEWEST, _MOST = 4, 16


class Row(NamedTuple):
    """The set of those squares of `among` whose cell in the column passes the comparison."""

    comparison: str
    sides: tuple[Column | int, ...]
    """The column and a number, in the comparison's order."""
    among: int


def row_in(value: Expr) -> Row | None:
    """If the value is a union of single squares, each there if its own cell passes."""
    rows = []
    while isinstance(value, Op) and value.name == "|":
        value, last = value.args
        rows.append(_one_square(last))
    first = _one_square(value)
    among = first.among if first else 0
    for row in rows:
        if not (first and row and row[:2] == first[:2]):
            return None
        among |= row.among
    is_worth_it = among.bit_count() >= _FEWEST and among.bit_length() <= _MOST
    return first._replace(among=among) if first and is_worth_it else None


def _one_square(value: Expr) -> Row | None:
    match value:
        case Op("select", (Op("==" | "!=" | "<" | "<=" as name, args), Const(bit), Const(0))):
            sides = tuple(_side(arg, bit) for arg in args)
            if {type(side) for side in sides} == {Column, int}:
                return Row(name, tuple(side for side in sides if side is not None), bit)
    return None


def _side(value: Expr, bit: int) -> Column | int | None:
    match value:
        case Const(number, False) if abs(number) < 2**31:
            return number
        case Read(column, Const(at), False) if column.code == "i" and 0 <= at < column.size:
            return column if bit == 1 << at else None
    return None
