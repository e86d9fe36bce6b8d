"""Where each column lies in one block of memory."""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from rulelang.runtime.ir import ITEM_BYTES, Column

_LINE = 64
"""Long copies are fastest from the start of one of the processor's cache lines."""


class Placement:
    """The state comes first and ends with its stack, so the state's bytes are the block's first
    `stack_start + 4 * height`. After it come the game's scratch, an extension's `own`, and `slots`
    spaces for copies of the state: the game's columns lie in the same places for any extension.
    """

    def __init__(self, shared: Iterable[Column], own: Iterable[Column], slots: int) -> None:
        def order(column: Column) -> tuple[bool, bool, int]:
            if column.area == "state":
                return False, column.name == "stack", -ITEM_BYTES[column.code]
            return True, False, column.size

        self.offsets: dict[Column, int] = {}
        self.size = 0
        for column in (*sorted(shared, key=order), *sorted(own, key=order)):
            if column.area == "fixed":
                continue
            alignment = 8 if column.area == "scratch" or column.name == "stack" else 1
            self.size += -self.size % (_LINE if column.name == "copies" else alignment)
            self.offsets[column] = self.size
            self.size += column.size * ITEM_BYTES[column.code]
            if column.name == "stack":
                self.stack_start = self.offsets[column]
                self.slot_bytes = self.size = self.size + -self.size % _LINE
        self.first_slot = self.size + -self.size % _LINE
        self.size = self.slot_start(slots)

    def slot_start(self, slot: int) -> int:
        return self.first_slot + slot * self.slot_bytes

    def first_state(self) -> bytes:
        memory = bytearray(self.stack_start + ITEM_BYTES["i"])
        for column, offset in self.offsets.items():
            if column.area == "state" and column.values:
                data = array(column.code, column.values).tobytes()
                memory[offset : offset + len(data)] = data
        return bytes(memory)
