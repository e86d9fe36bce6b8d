"""Turn an expression into a function of the routine's variables."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from operator import itemgetter
from typing import TypeAlias

from rulelang.runtime.ir import ITEM_BYTES, MEANINGS, Const, Expr, Op, Read, Var
from rulelang.runtime.machine import Machine

Variables: TypeAlias = list[int]
Evaluate: TypeAlias = Callable[[Variables], int]


def evaluator(machine: Machine, expression: Expr) -> Evaluate:
    if isinstance(expression, Var):
        return itemgetter(expression.number)
    if isinstance(expression, Const):
        value = expression.value
        return lambda variables: value
    if isinstance(expression, Read):
        return _read(machine, expression)
    return _operation(machine, expression)


def _read(machine: Machine, read: Read) -> Evaluate:
    cells, at = getattr(machine.table, read.column.name), evaluator(machine, read.at)
    size, item = machine.program.layout.set_bytes, ITEM_BYTES[read.column.code]
    if read.wide and (size, read.column.code) != (8, "Q"):
        raw = memoryview(array("Q", cells) if read.column.area == "fixed" else cells).cast("B")

        def read_set(variables: Variables) -> int:
            start = at(variables) * item
            return int.from_bytes(raw[start : start + size], "little")

        return read_set
    if isinstance(read.at, Const):
        index = read.at.value
        return lambda variables: cells[index]
    if isinstance(read.at, Var):
        number = read.at.number
        return lambda variables: cells[variables[number]]
    return lambda variables: cells[at(variables)]


def _operation(machine: Machine, operation: Op) -> Evaluate:
    if operation.name == "observed":
        return lambda variables: 1
    meaning, args = MEANINGS[operation.name], [evaluator(machine, arg) for arg in operation.args]
    if operation.name == "select":
        test, yes, no = args
        return lambda variables: yes(variables) if test(variables) else no(variables)
    if len(args) == 1:
        only = args[0]
        return lambda variables: meaning(only(variables))
    # Constants and variables are common enough operands to be worth the calls saved.
    left, right = args
    match operation.args:
        case Var(number=a), Var(number=b):
            return lambda variables: meaning(variables[a], variables[b])
        case Var(number=a), Const(value):
            return lambda variables: meaning(variables[a], value)
        case Const(value), Var(number=b):
            return lambda variables: meaning(value, variables[b])
        case Const(value), _:
            return lambda variables: meaning(value, right(variables))
        case _, Const(value):
            return lambda variables: meaning(left(variables), value)
    return lambda variables: meaning(left(variables), right(variables))
