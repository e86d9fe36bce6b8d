"""Turn each block into closures, the first time that play reaches it, and run them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from rulelang.interpreter.expressions import Evaluate, Variables, evaluator
from rulelang.limits import room_for_deep_rules
from rulelang.runtime.ir import (
    FAULT,
    ITEM_BYTES,
    Assign,
    Block,
    Call,
    Exit,
    Expr,
    Instruction,
    Routine,
    Write,
)
from rulelang.runtime.machine import Machine
from rulelang.runtime.notes import Note
from rulelang.runtime.program import Extension, Program

Observer: TypeAlias = Callable[[Note, list[int]], int | None]
Run: TypeAlias = Callable[[Variables], "Block | int"]
"""Runs a block, and gives the next block or what the routine returns."""


class Interpreter(Machine):
    engine = "interpreter"

    def __init__(self, program: Program, extension: Extension | None = None) -> None:
        super().__init__(program, extension)
        self.observer: Observer | None = None
        self._blocks: dict[Block, Run] = {}
        for name, routine in program.routines.items():
            setattr(self.table, name, partial(self.enter, routine))

    @room_for_deep_rules
    def call(self, function: Callable[..., Any], *args: int) -> int:
        return int(function(self.table, *args) or 0)

    @room_for_deep_rules
    def enter(self, routine: Routine, *args: int) -> int:
        """Run a routine from outside; routines call each other with `run`."""
        return self.run(routine, *args)

    def run(self, routine: Routine, *args: int) -> int:
        variables = [0] * routine.var_count
        for parameter, arg in zip(routine.parameters, args, strict=True):
            variables[parameter.number] = arg
        blocks = self._blocks
        at: Any = routine.entry
        while at.__class__ is Block:
            at = (blocks.get(at) or self._prepare(at))(variables)
        return int(at)

    def _prepare(self, block: Block) -> Run:
        steps, exit = [self._instruction(each) for each in block.instructions], block.exit
        if exit.kind == "jump" and not exit.targets[0].instructions:
            # The end of a loop's body makes the loop's test itself.
            exit = exit.targets[0].exit
        leave = self._exit(exit)

        def run(variables: Variables) -> Block | int:
            for step in steps:
                step(variables)
            return leave(variables)

        self._blocks[block] = run if steps else leave
        return self._blocks[block]

    def _value(self, expression: Expr) -> Evaluate:
        return evaluator(self, expression)

    def _instruction(self, instruction: Instruction) -> Callable[[Variables], None]:
        if isinstance(instruction, Write):
            return self._write(instruction)
        target = instruction.var.number
        if isinstance(instruction, Assign):
            value = self._value(instruction.value)

            def assign(variables: Variables) -> None:
                variables[target] = value(variables)

            return assign
        args = [self._value(arg) for arg in instruction.args]
        if isinstance(instruction, Call):
            callee = instruction.callee
            function = (
                partial(self.run, callee)
                if isinstance(callee, Routine)
                else partial(callee, self.table)
            )

            def call(variables: Variables) -> None:
                variables[target] = function(*[arg(variables) for arg in args]) or 0

            return call

        triers = self.table.triers

        def tell(variables: Variables) -> None:
            observer = None if triers[0] else self.observer
            answer = observer and observer(instruction.note, [arg(variables) for arg in args])
            variables[target] = answer or 0

        return tell

    def _write(self, write: Write) -> Callable[[Variables], None]:
        at, value = self._value(write.at), self._value(write.value)
        cells = getattr(self.table, write.column.name)
        if not write.value.wide:

            def write_word(variables: Variables) -> None:
                cells[at(variables)] = value(variables)

            return write_word
        raw, item, size = (
            cells.cast("B"),
            ITEM_BYTES[write.column.code],
            self.program.layout.set_bytes,
        )

        def write_set(variables: Variables) -> None:
            start = at(variables) * item
            raw[start : start + size] = value(variables).to_bytes(size, "little")

        return write_set

    def _exit(self, exit: Exit) -> Run:
        values, targets, table = (
            [self._value(value) for value in exit.values],
            exit.targets,
            self.table,
        )
        if exit.kind == "jump":
            return lambda variables: targets[0]
        if exit.kind == "fail":

            def fail(variables: Variables) -> int:
                for index, word in enumerate(
                    [exit.number, *(value(variables) for value in values)]
                ):
                    table.fault[index] = word
                return FAULT

            return fail
        value = values[0]
        if exit.kind == "return":
            return value
        if exit.kind == "switch":
            return lambda variables: targets[min(value(variables), len(targets) - 1)]
        first, second = targets
        if exit.kind == "branch":
            return lambda variables: first if value(variables) else second
        fuel, weight = table.fuel, exit.number

        def spend(variables: Variables) -> Block:
            fuel[0] = left = fuel[0] - value(variables) * weight
            return first if left >= 0 else second

        return spend
