"""Why a study's games may say nothing about how people would play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulelang.play.game import Game
from rulelang.play.samples import out_of_reach
from rulelang.problems import Problem
from rulelang.studies.tally import Tally

_MANY_BROKEN = 0.05
_ONE_LOST_IN = 50


def is_too_broken(study: dict[str, Any]) -> bool:
    return bool(study["faults"] + study["unfinished"] > _MANY_BROKEN * study["games"])


def doubts(game: Game, tallies: Sequence[Tally]) -> list[dict[str, Any]]:
    """The lines at which thinking bots know more than a person would, or much less."""
    thought, lost = sum(t.thought for t in tallies), sum(t.lost for t in tallies)
    problems = list(game.rules.secrecy.untold.values()) if thought else []
    problems.sort(key=lambda problem: (problem.file, problem.line, problem.column))
    if lost * _ONE_LOST_IN > thought:
        problems.append(out_of_reach(game))
    return [_doubt(problem) for problem in problems]


def _doubt(problem: Problem) -> dict[str, Any]:
    found = {key: getattr(problem, key) for key in ("code", "file", "line", "column", "message")}
    return found | {"suggestion": str(problem.suggestion or "")}
