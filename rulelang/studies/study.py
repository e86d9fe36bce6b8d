"""A study from start to finish."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from attrs import Factory, define

from rulelang.play.engines import QUICK
from rulelang.play.records import Record
from rulelang.studies import drama, forks, naming, rows, skill, strength
from rulelang.studies.faults import record_of
from rulelang.studies.forks import GAMES_A_SECOND_TRY
from rulelang.studies.plan import Arm, Plan, StudyError, game_seeds
from rulelang.studies.scheduler import Errand, Run
from rulelang.studies.summary import Data, differences, summary
from rulelang.studies.tally import Tally
from rulelang.studies.usage import usage
from rulelang.workers import Crew

WATCHED_RANDOM_GAMES = 1000
"""Watching costs many times what a random game does, so only the first so many are watched."""
_MANY_RANDOM_GAMES = 100_000
_STEPS_FOR_REPLAYS = 5_000_000_000
"""Under a second. A comparison gets four times that, as a difference takes more games to show."""
_MOST_REPLAYS = 1000
_FEWEST_SWAPS = 50
_MOST_RECORDS = 3
_SECONDS_FOR_RECORDS = 30


class _Replays(NamedTuple):
    second_tries: int
    swaps: int
    cost: float
    """In games."""


def _replays(run: Run, suspects: int) -> _Replays:
    """How many seeds to play again: a part of those played, or as many as take a few seconds."""
    games, is_random = run.games, all(arm.all_random for arm in run.plan.arms)
    steps = _STEPS_FOR_REPLAYS * (4 if run.plan.arms[1:] else 1)
    affordable = steps * games // max(1, *(tally.work for tally in run.tallies))
    most = min(games, _MOST_REPLAYS)
    tries = 0 if is_random else min(most, max(games // 10, int(affordable / GAMES_A_SECOND_TRY)))
    swaps = min(most, max(games // 3, _FEWEST_SWAPS, affordable // 2)) if suspects else 0
    return _Replays(tries, swaps, GAMES_A_SECOND_TRY * tries + (1 + suspects / 2) * swaps)


@define
class Study(Errand):
    arms: Sequence[Arm]
    games: int
    seed: int
    engine: str | None = None
    baseline: int = 0
    details: bool = True
    skill: bool = False
    crew: Crew = Factory(Crew)
    progress: Callable[[str, int, int], object] = lambda stage, done, total: None
    write_rows: Callable[[str], object] | None = None
    keep_record: Callable[[Record], str | None] | None = None
    """Saves the record of a faulty game, and says where."""
    stopped: bool = False
    """Set it at any time, as Ctrl-C does, and `run` gives what it has so far."""
    failure: StudyError | None = None
    """What stopped the study after some games were finished."""
    warn: Callable[[float, bool], object] | None = None
    """Told once if the wait will be long: its seconds, and whether that is only the least."""
    seconds: float | None = None
    """Play fewer than `games` if need be, so as to be done in about this time."""

    def run(self) -> Data:
        """The figures of one arm; or, of several, each one's and their differences."""
        arms, seeds = tuple(self.arms), game_seeds(self.seed, self.games)
        cheap = all(arm.all_random for arm in arms)
        baseline = self.baseline if arms[1:] else None
        engine = self._engine(self.games if cheap else 0)
        plan = Plan(arms, engine, self.details and not cheap, baseline, bool(self.write_rows))
        if self.write_rows:
            self.write_rows(rows.heading(arms))
        main = self.carry_out("Playing", plan, seeds, self.write_rows, mind=self._timekeeper())
        if self.failure and not main.games:
            raise self.failure
        seeds, wanted = main.seeds, len(main.seeds)
        studies = [summary(arm, tally) for arm, tally in zip(arms, main.tallies, strict=True)]
        start = time.perf_counter()
        self._look_closer(main, studies)
        for arm, study, tally in zip(arms, studies, main.tallies, strict=True):
            study["drama"] = drama.drama(arm.game(), tally)
            study["skill"] = self._skill(arm, seeds) if self.skill else None
        self._keep_records(studies)
        shared = {
            "games": main.games,
            "games_wanted": wanted,
            "interrupted": self.stopped,
            "timed": self.seconds is not None,
            "seed": self.seed,
            "first_seed": seeds[0],
            "engine": min(main.engines, default=self.engine or "native"),
            "load_seconds": main.load_seconds,
            "play_seconds": main.play_seconds,
            "extra_seconds": time.perf_counter() - start,
        }
        return shared | (studies[0] if baseline is None else self._compared(main.tallies, studies))

    def _compared(self, tallies: list[Tally], studies: list[Data]) -> Data:
        games, baseline = [arm.game() for arm in self.arms], self.baseline
        pairs = drama.pairs(games, tallies, baseline)
        found = differences(tallies, studies, baseline, len(pairs))
        for game, study in zip(games, studies, strict=True):
            is_other = game.recipe.name != games[baseline].recipe.name
            study["changes"] = naming.what_changed(games[baseline], game) if is_other else []
        return {
            "verdict": all(study["verdict"] for study in studies),
            "studies": studies,
            "baseline": baseline,
            "differences": found,
            "drama_differences": [drama.difference(*p, len(found) + len(pairs)) for p in pairs],
        }

    def _engine(self, random_games: int = 0) -> str | None:
        """Quick code optimises itself in time, but so many random games are sure to repay that."""
        return self.engine or (None if random_games > _MANY_RANDOM_GAMES else QUICK)

    def _timekeeper(self) -> Callable[[Run], None]:
        """It tells of a long wait, and ends play in time for the replays."""
        deadline = time.perf_counter() + (math.inf if self.seconds is None else self.seconds)

        def mind(run: Run) -> None:
            if run.began is None:
                return
            replays = _replays(run, 1) if run.plan.watched else _Replays(0, 0, 0)
            if self.seconds is None:
                self.foresee(run, len(run.seeds) - run.games + replays.cost)
            elif time.perf_counter() + run.seconds_for(replays.cost) >= deadline:
                run.wind_up()

        return mind

    def _look_closer(self, main: Run, studies: list[Data]) -> None:
        arms, watched = main.plan.arms, main
        if self.details and not main.plan.watched:
            first = main.seeds[:WATCHED_RANDOM_GAMES]
            watched = self.carry_out("Looking closer", Plan(arms, self._engine(), True), first)
        for arm, study, tally, whole in zip(
            arms, studies, watched.tallies, main.tallies, strict=True
        ):
            study["details"] = None
            if self.details and watched.games:
                study["details"] = usage(arm.game(traced=True), tally)
                study["words"] |= naming.names(arm.game())
                whole.figures.update(
                    {name: tally.figures[name] for name in ("lead_changes", "decided")}
                )
        if self.details and watched.games:
            self._replay(watched, studies, main.tallies)

    def _replay(self, watched: Run, studies: list[Data], tallies: list[Tally]) -> None:
        """Second tries for the drama, and swaps of the pieces that stand out."""
        arms, kinds = watched.plan.arms, [study["details"]["strengths"] for study in studies]
        suspects = tuple(
            strength.suspects(each) if forks.can_fork(arm) and study["verdict"] else ()
            for arm, each, study in zip(arms, kinds, studies, strict=True)
        )
        tries, swaps, _ = _replays(watched, max(map(len, suspects)))
        if not all(study["verdict"] for study in studies):
            tries = 0
        if seeds := watched.seeds[: max(tries, swaps)]:
            job = partial(forks.play, forks.Forks(seeds[:tries], suspects))
            run = self.carry_out("Playing again", Plan(arms, self._engine()), seeds, job=job)
            for each, tally, more in zip(kinds, tallies, run.tallies, strict=True):
                tally.figures.update(more.figures)
                strength.judge_swaps(each, more)

    def _skill(self, arm: Arm, seeds: range) -> list[Data] | None:
        plan = Plan(tuple(skill.skill_arms(arm)), self._engine())
        run = self.carry_out("Measuring skill", plan, skill.skill_seeds(arm, seeds))
        return skill.skill(arm, run.tallies) if run.games else None

    def _keep_records(self, studies: list[Data]) -> None:
        """The crew does it, since a game that broke a limit can take the interpreter very long."""
        faults = [
            (arm, fault)
            for arm, study in zip(self.arms, studies, strict=True)
            for fault in study["fault_reports"]
        ]
        deadline = time.monotonic() + _SECONDS_FOR_RECORDS
        for ticket, (arm, fault) in enumerate(faults[:_MOST_RECORDS]):
            if not self.keep_record or self.stopped or time.monotonic() > deadline:
                return
            try:
                self.crew.start(ticket, partial(record_of, arm, fault["seed"], self.engine))
                while not fault["record"] and not self.stopped and time.monotonic() < deadline:
                    self.progress("Recording faults", ticket, len(faults[:_MOST_RECORDS]))
                    if done := self.crew.finished(0.05):
                        fault["record"] = self.keep_record(done[0][1])
                        break
            except StudyError as error:
                self.failure = error
                return
