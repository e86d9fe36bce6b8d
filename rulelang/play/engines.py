"""Choose an engine for work that takes many games."""

from __future__ import annotations

import math
import warnings
from typing import TYPE_CHECKING, cast

from rulelang.interpreter import Interpreter
from rulelang.play.faults import fault
from rulelang.play.loaded_rules import LoadedRules
from rulelang.problems import RulesError
from rulelang.runtime.ir import FAULT
from rulelang.runtime.machine import Machine
from rulelang.runtime.program import Extension

if TYPE_CHECKING:
    from rulelang.native import Native

ENGINES = ("native", "interpreter")
QUICK = "quick"
"""The native engine, for work that may be too small to repay its optimiser.

It compiles about 8 times sooner and runs 2 to 3 times slower. Once a machine has run for about as
long as optimising takes, it does that by itself, first for the game and later for a bot. It starts
with full code if the cache has it. The bytes are always the same, and its `engine` is "native".
"""
DEFAULT = "native"
"""Not `QUICK`: at a table, a pause to optimise would give away that a bot has a choice."""
_told: set[str] = set()


def machine_for(game: LoadedRules, extension: Extension, engine: str | None = None) -> Machine:
    """This thread's machine for the game. Where native code cannot load, it interprets.

    `engine` is one of `ENGINES`, or `QUICK`. Asking for "native" optimises a quick machine now.
    """
    if engine not in (None, QUICK, *ENGINES):
        raise ValueError(f"The engines are {' and '.join(ENGINES)}, not {engine!r}.")
    engine = engine or DEFAULT
    machines, key = game.machines, (extension, engine == "interpreter")
    if key not in machines:
        native = None if engine == "interpreter" else _native(game, extension, engine == QUICK)
        machines[key] = native or Interpreter(game.program, extension)
    if engine == "native":
        foresee(machines[key], math.inf)
    return machines[key]


def _native(game: LoadedRules, extension: Extension, quick: bool) -> Machine | None:
    try:
        from rulelang.native import Native

        return Native(game.program, extension, repr(game.recipe), "quick" if quick else "full")
    except (ImportError, OSError) as error:
        notice = f"The native engine cannot load ({error}), so the slower interpreter is used."
        if notice not in _told:
            _told.add(notice)
            warnings.warn(notice, RuntimeWarning, stacklevel=3)
        return None


def foresee(machine: Machine, seconds: float) -> None:
    """Tell a machine how long the work ahead would take at its pace so far.

    A quick one that would earn a full compile back then need not wait to find that out.
    """
    if machine.engine == "native":
        cast("Native", machine).foresee(seconds)


def check_status(machine: Machine, status: int) -> int:
    """The status that a routine gave, unless it is a fault, which is raised."""
    if status == FAULT:
        raise RulesError([fault(machine)])
    return status
