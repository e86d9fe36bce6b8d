"""What both engines have in common: a block of memory with a program's columns laid out in it."""

from __future__ import annotations

import mmap
from collections.abc import Callable
from typing import Any

from rulelang.runtime.ir import ITEM_BYTES
from rulelang.runtime.placement import Placement
from rulelang.runtime.program import Extension, Program
from rulelang.runtime.tabletop import Tabletop


class Machine:
    """Runs a program on one state at a time. It belongs to one thread."""

    engine: str
    slowness = 1.0
    """About how many times as long its work takes as it will once its code is optimised."""

    def __init__(self, program: Program, extension: Extension | None = None) -> None:
        self.program = program
        self.extension = extension = extension or Extension()
        shared = [*program.layout.columns.values(), *extension.shared_columns]
        self.columns = {column.name: column for column in (*shared, *extension.columns)}
        self.constants = {
            **program.layout.constants,
            **extension.shared_constants,
            **extension.constants,
        }
        self.placement = placement = Placement(shared, extension.columns, extension.slots)
        # Mapped memory costs nothing until it is touched, and most of the room never is.
        self.memory = mmap.mmap(
            -1, placement.size + program.layout.set_bytes, access=mmap.ACCESS_COPY
        )
        self.table = Tabletop()
        vars(self.table).update(self.constants, save=self._save, restore=self._restore)
        vars(self.table).update(keep=self._keep, revert=self._revert)
        for name, column in self.columns.items():
            cells: Any = column.values
            if column.area != "fixed":
                start = placement.offsets[column]
                stop = start + column.size * ITEM_BYTES[column.code]
                cells = memoryview(self.memory)[start:stop].cast(column.code)  # type: ignore[call-overload]
            setattr(self.table, name, cells)
        self.first_state = placement.first_state()
        self.load(self.first_state)

    def call(self, function: Callable[..., Any], *args: int) -> int:
        """Run one of the extension's entries. Arguments and result are 64-bit words."""
        raise NotImplementedError

    def load(self, state: bytes) -> None:
        self.memory[: len(state)] = state

    def state(self) -> bytes:
        return self.memory[: self.placement.stack_start + ITEM_BYTES["i"] * self.table.height[0]]

    def _keep(self, at: int, words: int) -> None:
        start = self.placement.offsets[self.columns["copies"]] + 4 * at
        self.memory.move(start, 0, self.placement.stack_start + 4 * words)

    def _revert(self, at: int, words: int) -> None:
        start = self.placement.offsets[self.columns["copies"]] + 4 * at
        self.memory.move(0, start, self.placement.stack_start + 4 * words)

    def _save(self, slot: int) -> None:
        state, start = self.state(), self.placement.slot_start(slot)
        self.memory[start : start + len(state)] = state

    def _restore(self, slot: int) -> None:
        start = self.placement.slot_start(slot)
        self.memory.move(0, start, self.placement.stack_start)
        self.memory.move(0, start, len(self.state()))
