"""Where a state is worked on: load it into the interpreter, run a routine, read what came of it."""

from __future__ import annotations

from collections.abc import Callable

from rulelang.interpreter import Interpreter
from rulelang.model.events import Aside, Event, Peeked, Suspected
from rulelang.model.secrecy import Suspect
from rulelang.model.values import Value
from rulelang.play.faults import fault
from rulelang.play.reader import Reader
from rulelang.problems import RulesError
from rulelang.runtime.ir import FAULT
from rulelang.runtime.notes import Note, Peek, Reply
from rulelang.runtime.program import Program

Hearer = Callable[[Event], object]
Asker = Callable[[Reply, tuple[Value, ...]], int | None]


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

    def run(
        self,
        routine: str,
        *args: int,
        hear: Hearer | None = None,
        reply: Asker | None = None,
        aside: Callable[[Aside], None] | None = None,
    ) -> int:
        """The routine's status. A fault is raised; the state that it left is to be thrown away.

        `hear` is told what happens, and `reply` what the routine was asked about.
        """

        def observe(note: Note, words: list[int]) -> int | None:
            if isinstance(note.topic, Reply):
                return reply(note.topic, self.reader.values(note.types, words)) if reply else None
            if isinstance(note.topic, Peek):
                return aside(Peeked(words[0], note.topic.reader)) if aside and words[0] else None
            if isinstance(note.topic, Suspect):
                return aside(Suspected(note.topic)) if aside else None
            if hear:
                hear(self.reader.event(note.topic, note.types, words))
            return None

        self.machine.observer = observe if hear or reply or aside else None
        status = self.machine.enter(self.program.routines[routine], *args)
        if status == FAULT:
            raise RulesError([fault(self.machine)])
        return status

    def values(self, routine: str, *args: int, hear: Hearer | None = None) -> tuple[Value, ...]:
        """What a query routine works out."""
        answers: list[tuple[Value, ...]] = []
        self.run(routine, *args, hear=hear, reply=lambda _, values: answers.append(values))
        return answers[-1]

    def measures(self, routine: str) -> list[int]:
        self.run(routine)
        return [self.table.measures[seat] for seat in range(self.table.seats)]
