"""A small text language for tabletop game rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rulelang.limits import Limits
    from rulelang.play.game import Game, load
    from rulelang.play.match import Match
    from rulelang.play.moves import Move
    from rulelang.play.records import RecordError
    from rulelang.play.state import Result, State
    from rulelang.problems import IllegalMove, Problem, RulesError

__version__ = "0.1.0"
__all__ = [
    "Game",
    "IllegalMove",
    "Limits",
    "Match",
    "Move",
    "Problem",
    "RecordError",
    "Result",
    "RulesError",
    "State",
    "load",
]
_HOMES = {
    "limits": ("Limits",),
    "play.game": ("Game", "load"),
    "play.match": ("Match",),
    "play.moves": ("Move",),
    "play.records": ("RecordError",),
    "play.state": ("Result", "State"),
    "problems": ("IllegalMove", "Problem", "RulesError"),
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a command loads only the stages that it needs."""
    import importlib

    for home, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"rulelang.{home}"), name)
    raise AttributeError(f"module 'rulelang' has no attribute {name!r}")
