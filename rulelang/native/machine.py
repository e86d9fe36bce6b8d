"""Call into a machine's code, and change quick code for full code once that pays."""

from __future__ import annotations

import ctypes
import inspect
import threading
from collections.abc import Callable
from time import thread_time
from typing import Any

from rulelang.limits import collector_paused, room_for_deep_rules
from rulelang.native import compiler
from rulelang.native.compiler import Tier
from rulelang.native.module import entry_name, game_entries
from rulelang.native.parts import codes_for
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.chance import WORD
from rulelang.runtime.program import Extension, Program

_compiling = threading.Lock()
_BYTES_A_SECOND = 70_000
"""About how much quick code is compiled again in full in a second."""
_SHARE_SAVED = 0.6
"""Of the time that quick code takes, by full code."""


class Native(Machine):
    engine = "native"

    def __init__(
        self, program: Program, extension: Extension, rules_key: str, tier: Tier = "full"
    ) -> None:
        """`rules_key` is equal only for programs made from the same rules and settings."""
        super().__init__(program, extension)
        self._rules_key = rules_key
        self._take_up(tier)

    def call(self, function: Callable[..., Any], *args: int) -> int:
        return self._entries[function](*args)

    def optimise(self) -> None:
        """Go on with full code. A game lies wholly in the memory, so it need not be over."""
        if self.tier == "quick":
            self._take_up("full")

    def foresee(self, seconds: float) -> None:
        """Optimise now if that shortens work which would take so long with the present code."""
        if seconds * _SHARE_SAVED > self._full_compile_seconds:
            self.optimise()

    def _take_up(self, tier: Tier) -> None:
        with _compiling, room_for_deep_rules, collector_paused():
            codes = codes_for(self, self._rules_key, tier)
            self._code = compiler.loaded(code.data for code in codes)
        quick_bytes = sum(len(code.data) for code in codes if code.tier == "quick")
        self.tier: Tier = "quick" if quick_bytes else "full"
        self._full_compile_seconds = quick_bytes / _BYTES_A_SECOND
        self._patience = self._full_compile_seconds
        """The seconds that quick code may still run: in all, as long as a full compile takes."""
        for name, routine in game_entries(self).items():
            setattr(self.table, name, self._entry(name, len(routine.parameters)))
        self._entries = {
            function: self._entry(index, len(inspect.signature(function).parameters) - 1)
            for index, function in enumerate(self.extension.entries)
        }

    def _entry(self, entry: str | int, count: int) -> Callable[..., int]:
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_uint64] * count)
        function = signature(self._code.get_function_address(entry_name(entry)))
        base = ctypes.addressof(ctypes.c_char.from_buffer(self.memory))
        alive = self._code, self.memory

        def untimed(*args: int, _: object = alive) -> int:
            return int(function(base, *(arg & WORD for arg in args)))

        def timed(*args: int) -> int:
            # Asked before a call, so that nothing is compiled after the last one.
            if self._patience <= 0:
                self.optimise()
                return self._entry(entry, count)(*args)
            start = thread_time()
            result = untimed(*args)
            self._patience -= thread_time() - start
            return result

        return timed if self.tier == "quick" else untimed
