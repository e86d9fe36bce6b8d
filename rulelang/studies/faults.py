"""Play a faulty game again, move by move, to make its record."""

from __future__ import annotations

import contextlib

from rulelang.bots import choose
from rulelang.play.match import Match
from rulelang.play.records import Record
from rulelang.problems import RulesError
from rulelang.studies.plan import Arm


def record_of(arm: Arm, seed: int, engine: str | None) -> Record:
    """Up to the fault. One that comes before the first decision leaves no moves."""
    match = None
    with contextlib.suppress(RulesError):
        match = Match(arm.game(), seed, arm.seats)
        while seat := match.state.seat:
            match.play(choose(match.state, arm.seats[seat - 1], seed, engine))
    return match.record() if match else Record(arm.recipe, seed, list(arm.seats))
