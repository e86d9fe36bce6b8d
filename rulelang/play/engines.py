"""Choose an engine for work that takes many games."""

from __future__ import annotations

import warnings

from rulelang.interpreter import Interpreter
from rulelang.play.faults import fault
from rulelang.play.loaded_rules import LoadedRules
from rulelang.problems import RulesError
from rulelang.runtime.ir import FAULT
from rulelang.runtime.machine import Machine
from rulelang.runtime.program import Extension

ENGINES = ("native", "interpreter")
_told: set[str] = set()


def machine_for(game: LoadedRules, extension: Extension, engine: str | None = None) -> Machine:
    """This thread's machine for the game. Where native code cannot load, it interprets."""
    if engine not in (None, *ENGINES):
        raise ValueError(f"The engines are {' and '.join(ENGINES)}, not {engine!r}.")
    machines, key = game.machines, (extension, engine or "native")
    if key not in machines:
        native = _native(game, extension) if key[1] == "native" else None
        machines[key] = native or Interpreter(game.program, extension)
    return machines[key]


def _native(game: LoadedRules, extension: Extension) -> Machine | None:
    try:
        from rulelang.native import Native

        return Native(game.program, extension, repr(game.recipe))
    except (ImportError, OSError) as error:
        notice = f"The native engine cannot load ({error}), so the slower interpreter is used."
        if notice not in _told:
            _told.add(notice)
            warnings.warn(notice, RuntimeWarning, stacklevel=3)
        return None


def check_status(machine: Machine, status: int) -> int:
    """The status that a routine gave, unless it is a fault, which is raised."""
    if status == FAULT:
        raise RulesError([fault(machine)])
    return status
