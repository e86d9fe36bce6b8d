"""What the functions of one LLVM module share: each other's names, tables and column tags."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import Any

from rulelang.native import translate
from rulelang.runtime.ir import Column, Routine
from rulelang.runtime.machine import Machine

Callee = Routine | Callable[..., Any]


class Symbols:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.set_type = f"i{8 * machine.program.layout.set_bytes}"
        self._names: dict[Callee, str] = {each: name for name, each in translate.INTRINSICS.items()}
        self._waiting: list[Callee] = []
        self._tables: dict[Column, str] = {}
        self._tags: dict[Column, int] = {}
        self._parts: list[str] = []

    def function(self, callee: Callee) -> str:
        # Names from the rule file never reach the module.
        if callee not in self._names:
            self._names[callee] = f"f{len(self._names)}.{getattr(callee, '__name__', 'rule')}"
            self._waiting.append(callee)
        return self._names[callee]

    def table(self, column: Column) -> str:
        if column not in self._tables:
            name = self._tables[column] = f"@t{len(self._tables)}"
            data = array(column.code, column.values).tobytes()
            escaped = "\\" + data.hex("\\")
            self._parts.append(
                f'{name} = private constant [{len(data)} x i8] c"{escaped}", align 8'
            )
        return self._tables[column]

    def tag(self, column: Column) -> str:
        """Tells LLVM that no two columns overlap."""
        if column not in self._tags:
            number = self._tags[column] = 2 + 2 * len(self._tags)
            self._parts.append(f'!{number} = !{{!"c{number}", !0, i64 0}}')
            self._parts.append(f"!{number + 1} = !{{!{number}, !{number}, i64 0}}")
        return f"!tbaa !{self._tags[column] + 1}"
