"""The operations that both engines run.

A value is a 64-bit integer or, when `wide`, a set with one bit for each square. Memory is a number
of columns, each an array of integers; `layout` says what they are and where they lie.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from attrs import Factory, define

from rulelang.runtime.notes import Note

# What a routine returns.
OK, FAULT, OVER, WAITING, HALTED = range(5)
# What the program's `run` routine is asked to do at a decision. The last three change nothing.
PLAY, AUTOPLAY, LIST, DRAW, EXPLAIN = range(5)

Primitive: TypeAlias = Callable[..., int | None]
"""A function in `primitives`, or an extension's."""

ITEM_BYTES = {"h": 2, "H": 2, "i": 4, "q": 8, "Q": 8}


@define(eq=False, repr=False)
class Column:
    name: str
    area: str
    """`state` is the game; `scratch` is working space; `fixed` never changes."""
    code: str
    """The type of an item, as the `array` module spells it."""
    size: int
    values: Sequence[int] = ()
    """What it starts with, if not zeros."""
    sure: bool = False
    """No item is ever negative, so none is `nothing`."""


@define(eq=False, repr=False)
class Var:
    number: int
    wide: bool = False
    sure: bool = False
    counts: int | None = None
    """If this is the length of a list: where in the `lists` column its items start."""


class Const(NamedTuple):
    value: int
    wide: bool = False


class Read(NamedTuple):
    column: Column
    at: Expr
    wide: bool = False


class Op(NamedTuple):
    name: str
    args: tuple[Expr, ...]
    wide: bool = False


Expr: TypeAlias = Const | Var | Read | Op


def nth_member(bits: int, position: int) -> int:
    for _ in range(position):
        bits &= bits - 1
    return (bits & -bits).bit_length() - 1


MEANINGS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "without": lambda a, b: a & ~b,
    "single": lambda index: 1 << index if index >= 0 else 0,
    "member": lambda bits, index: index >= 0 and bits >> index & 1,
    "size": int.bit_count,
    "first": lambda bits: (bits & -bits).bit_length() - 1,
    "last": lambda bits: bits.bit_length() - 1,
    "nth": nth_member,
    "select": lambda test, yes, no: yes if test else no,
}
"""`select` works out only the side that it takes, or else both without harm. One more operation,
`observed`, is 1 in the interpreter and 0 in native code, which has nobody to tell anything."""


class Assign(NamedTuple):
    var: Var
    value: Expr


class Write(NamedTuple):
    column: Column
    at: Expr
    value: Expr


class Call(NamedTuple):
    """Of a routine, or of a function in `primitives`."""

    var: Var
    callee: Routine | Primitive
    args: tuple[Expr, ...]


class Tell(NamedTuple):
    """Let an observer know something. Its answer, or 0, goes to `var`."""

    var: Var
    note: Note
    args: tuple[Expr, ...]


Instruction: TypeAlias = Assign | Write | Call | Tell


@define(eq=False, repr=False)
class Exit:
    """How a block ends.

    jump     to its target
    branch   to the first target if the value is not 0, else to the second
    switch   to the target that the value picks, or to the last
    spend    take the value times `number` from the fuel; to the second target if it runs out
    return   the value
    fail     store `number`, which names a fault, and the values; return FAULT
    pause    only until `continuations` has turned it into the others
    """

    kind: Literal["jump", "branch", "switch", "spend", "return", "fail", "pause"]
    values: tuple[Expr, ...] = ()
    targets: tuple[Block, ...] = ()
    number: int = 0


@define(eq=False, repr=False)
class Block:
    instructions: list[Instruction] = Factory(list)
    exit: Exit = Factory(lambda: Exit("return", (Const(OK),)))


@define(eq=False, repr=False)
class Routine:
    name: str
    entry: Block = Factory(Block)
    parameters: tuple[Var, ...] = ()
    var_count: int = 0

    def blocks(self) -> list[Block]:
        """Those that can be reached, the entry first."""
        found = {self.entry: None}
        waiting = [self.entry]
        while waiting:
            for target in reversed(waiting.pop().exit.targets):
                if target not in found:
                    found[target] = None
                    waiting.append(target)
        return list(found)


def inputs(instruction: Instruction) -> tuple[Expr, ...]:
    if isinstance(instruction, Assign):
        return (instruction.value,)
    if isinstance(instruction, Write):
        return instruction.at, instruction.value
    return instruction.args


def variables(expressions: Sequence[Expr]) -> Iterator[Var]:
    waiting = list(expressions)
    while waiting:
        expression = waiting.pop()
        if isinstance(expression, Var):
            yield expression
        elif isinstance(expression, Read):
            waiting.append(expression.at)
        elif isinstance(expression, Op):
            waiting += expression.args
