"""Write a routine block by block."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulelang.lower.folding import expr, is_sure, select
from rulelang.runtime.ir import (
    Assign,
    Block,
    Call,
    Column,
    Const,
    Exit,
    Expr,
    Primitive,
    Routine,
    Tell,
    Var,
    Write,
)
from rulelang.runtime.notes import Note


class Mark(NamedTuple):
    """A moment in the writing, to go back to."""

    block: Block
    length: int
    failures: int


class Builder:
    def __init__(self, routine: Routine) -> None:
        self.routine = routine
        self.current = routine.entry
        self.written = 0
        """Operations so far, even those taken back."""
        self.failures = 0

    def var(self, start: Expr | int | None = None, wide: bool = False, sure: bool = False) -> Var:
        self.routine.var_count += 1
        start = None if start is None else expr(start)
        var = Var(self.routine.var_count - 1, start.wide if start else wide, sure)
        if start:
            self.assign(var, start)
        return var

    def copy(self, value: Expr) -> Expr:
        """The value as it is now, whatever changes later."""
        return value if isinstance(value, Const) else self.var(value, sure=is_sure(value))

    def pin(self, value: Expr) -> Expr:
        """The value in a form that is free to use twice."""
        return value if isinstance(value, Var) else self.copy(value)

    def assign(self, var: Var, value: Expr | int) -> None:
        self.written += 1
        self.current.instructions.append(Assign(var, expr(value)))

    def write(self, column: Column, at: Expr | int, value: Expr | int) -> None:
        self.written += 1
        self.current.instructions.append(Write(column, expr(at), expr(value)))

    def call(self, callee: Routine | Primitive, *args: Expr | int, sure: bool = False) -> Var:
        self.written += 1
        result = self.var(sure=sure)
        self.current.instructions.append(Call(result, callee, tuple(map(expr, args))))
        return result

    def tell(self, note: Note, *args: Expr | int) -> Var:
        answer = self.var()
        self.current.instructions.append(Tell(answer, note, tuple(map(expr, args))))
        return answer

    def leave(self, exit: Exit, then: Block | None = None) -> None:
        """End the current block, and go on writing in `then`, or where nothing leads."""
        self.written += exit.kind != "jump"
        self.failures += exit.kind == "fail"
        self.current.exit = exit
        self.current = then or Block()

    def jump(self, target: Block, then: Block | None = None) -> None:
        self.leave(Exit("jump", targets=(target,)), then)

    def enter(self, block: Block | None = None) -> Block:
        """Run on into a block that others may jump to."""
        block = block or Block()
        self.jump(block, block)
        return block

    def branch(self, test: Expr, yes: Block, no: Block, then: Block | None = None) -> None:
        if isinstance(test, Const):
            self.jump(yes if test.value else no, then)
        else:
            self.leave(Exit("branch", (test,), (yes, no)), then)

    def unless(self, test: Expr, target: Block) -> None:
        """Go on if the test holds; otherwise jump."""
        if not (isinstance(test, Const) and test.value):
            onward = Block()
            self.branch(test, onward, target, onward)

    def cases(self, value: Expr, count: int) -> Iterator[int]:
        """Write one case for each value from 0; the last takes any other value too."""
        if count == 1:
            yield 0
            return
        blocks, after = [Block() for _ in range(count)], Block()
        self.leave(Exit("switch", (value,), tuple(blocks)))
        for index, block in enumerate(blocks):
            self.current = block
            yield index
            self.jump(after, after)

    def give(self, value: Expr | int) -> None:
        self.leave(Exit("return", (expr(value),)))

    @contextmanager
    def when(self, test: Expr) -> Iterator[None]:
        if isinstance(test, Const) and test.value:
            yield
            return
        after = Block()
        self.unless(test, after)
        yield
        self.enter(after)

    def choose(self, test: Expr, yes: Callable[[], Expr], no: Callable[[], Expr]) -> Expr:
        """One of two values, of which only the one taken is worked out."""
        if isinstance(test, Const):
            return yes() if test.value else no()
        before, arms = self.current, []
        for arm in (yes, no):
            first = self.current = Block()
            arms.append((arm(), first, self.current))
        self.current = before
        if all(first is last and not first.instructions for _, first, last in arms):
            return select(test, arms[0][0], arms[1][0])
        result = self.var(wide=arms[0][0].wide, sure=all(is_sure(found) for found, _, _ in arms))
        after = Block()
        self.branch(test, arms[0][1], arms[1][1])
        for found, _, last in arms:
            self.current = last
            self.assign(result, found)
            self.jump(after, after)
        return result

    def mark(self) -> Mark:
        return Mark(self.current, len(self.current.instructions), self.failures)

    def take_back(self, mark: Mark) -> None:
        self.current, self.failures = mark.block, mark.failures
        del mark.block.instructions[mark.length :]


def straighten(routine: Routine) -> None:
    """Skip empty blocks, and join each block to the only one that leads to it."""

    def landing(block: Block) -> Block:
        for _ in range(1000):
            if block.instructions or block.exit.kind != "jump":
                break
            block = block.exit.targets[0]
        return block

    for block in routine.blocks():
        block.exit.targets = tuple(map(landing, block.exit.targets))
    blocks = routine.blocks()
    ways_in = dict.fromkeys(blocks, 0) | {routine.entry: 1}
    for block in blocks:
        for target in block.exit.targets:
            ways_in[target] += 1
    for block in blocks:
        while ways_in[block] and block.exit.kind == "jump":
            target = block.exit.targets[0]
            if ways_in[target] != 1 or target is block:
                break
            block.instructions += target.instructions
            block.exit, ways_in[target] = target.exit, 0
