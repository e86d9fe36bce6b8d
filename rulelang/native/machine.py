"""Call into a machine's code, and change quick code for full code once that pays."""

from __future__ import annotations

import ctypes
import inspect
import math
import threading
from collections.abc import Callable
from time import thread_time
from typing import Any

from rulelang.limits import collector_paused, room_for_deep_rules
from rulelang.native import compiler
from rulelang.native.compiler import Tier
from rulelang.native.module import entry_name, game_entries
from rulelang.native.parts import Code, fetchers
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.chance import WORD
from rulelang.runtime.program import Extension, Program

_compiling = threading.Lock()
_BYTES_A_SECOND = 70_000
"""About how much quick code is compiled again in full in a second."""
_SHARES_SAVED = (0.55, 0.25)
"""Of the time, by optimising the game's module, and by optimising a bot's after that."""


class Native(Machine):
    engine = "native"

    def __init__(
        self, program: Program, extension: Extension, rules_key: str, tier: Tier = "full"
    ) -> None:
        """`rules_key` is equal only for programs made from the same rules and settings."""
        super().__init__(program, extension)
        self._fetchers = fetchers(self, rules_key)
        self._modules: dict[int, Code] = {}
        self._take_up([0, 1], tier)

    @property
    def tiers(self) -> list[Tier]:
        """Of the game's module and of the extension's."""
        return [code.tier for code in self._modules.values()]

    def call(self, function: Callable[..., Any], *args: int) -> int:
        return self._entries[function](*args)

    def foresee(self, seconds: float) -> None:
        """Optimise each module that would repay it, in work that takes so long as things stand."""
        if due := [index for index, repaid in self._repaid_after.items() if seconds > repaid]:
            self._take_up(due, "full")

    def _take_up(self, modules: list[int], tier: Tier) -> None:
        """A game lies wholly in the memory, so its code can be changed between any two calls."""
        with _compiling, room_for_deep_rules, collector_paused():
            self._modules |= {index: self._fetchers[index](tier) for index in modules}
            self._code = compiler.loaded(code.data for code in self._modules.values())
        self._repaid_after = _repaid_after(self._modules)
        self.slowness = 1 / math.prod(1 - _SHARES_SAVED[index] for index in self._repaid_after)
        self._seconds = 0.0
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
        alive, patience = (self._code, self.memory), min(self._repaid_after.values(), default=0)

        def untimed(*args: int, _: object = alive) -> int:
            return int(function(base, *(arg & WORD for arg in args)))

        def timed(*args: int) -> int:
            # Work is expected to go on for twice as long as it has. This comes before a call, so
            # that nothing is compiled after the last one.
            if 2 * self._seconds > patience:
                self.foresee(2 * self._seconds)
            if self._code is not alive[0]:
                return self._entry(entry, count)(*args)
            start = thread_time()
            result = untimed(*args)
            self._seconds += thread_time() - start
            return result

        return timed if self._repaid_after else untimed


def _repaid_after(modules: dict[int, Code]) -> dict[int, float]:
    """For each quick module, the seconds of work in which optimising it earns its cost back."""
    found: dict[int, float] = {}
    for index, code in modules.items():
        if code.tier == "quick":
            seconds = len(code.data) / _BYTES_A_SECOND / _SHARES_SAVED[index]
            # However small an extension is, most of the time goes to the game's module.
            found[index] = max([seconds, *found.values()])
    return found
