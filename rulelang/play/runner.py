"""Where a state is worked on: load it into the interpreter, run a routine, read what came of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulelang.interpreter import Interpreter
from rulelang.play.faults import fault
from rulelang.play.values import Event, Reader
from rulelang.problems import RulesError
from rulelang.runtime.ir import FAULT
from rulelang.runtime.program import Note, Program

Listener = Callable[[Event], int | None]


class Runner:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.machine = Interpreter(program)
        self.table = self.machine.table
        self.reader = Reader(self.machine)
        self.first_state = self.machine.first_state

    def open(self, state: bytes) -> Runner:
        self.machine.load(state)
        return self

    def run(self, routine: str, *args: int, listener: Listener | None = None) -> int:
        """The routine's status. A fault is raised; the state that it left is to be thrown away."""

        def observe(note: Note, words: list[int]) -> int | None:
            return listener(self.reader.event(note, words)) if listener else None

        self.machine.observer = observe if listener else None
        status = self.machine.enter(self.program.routines[routine], *args)
        if status == FAULT:
            raise RulesError([fault(self.machine)])
        return status

    def values(self, routine: str) -> tuple[Any, ...]:
        """What a query routine works out."""
        events: list[Event] = []
        self.run(routine, listener=events.append)
        return events[-1].values

    def measures(self, routine: str) -> list[int]:
        self.run(routine)
        return [self.table.measures[seat] for seat in range(self.table.seats)]
