"""A study from start to finish."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial

from attrs import Factory, define

from rulelang.play.records import Record
from rulelang.studies import rows, skill
from rulelang.studies.executors import Crew
from rulelang.studies.faults import record_of
from rulelang.studies.plan import Arm, Plan, StudyError, game_seeds
from rulelang.studies.scheduler import Run
from rulelang.studies.summary import Data, differences, summary
from rulelang.studies.usage import usage

WATCHED_RANDOM_GAMES = 1000
"""Watching costs many times what a random game does, so only the first so many are watched."""
_MOST_RECORDS = 3
_SECONDS_FOR_RECORDS = 30


@define
class Study:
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

    def run(self) -> Data:
        """The figures of one arm; or, of several, each one's and their differences."""
        arms, seeds = tuple(self.arms), game_seeds(self.seed, self.games)
        cheap = all(arm.all_random for arm in arms)
        baseline = self.baseline if arms[1:] else None
        plan = Plan(arms, self.engine, self.details and not cheap, baseline, bool(self.write_rows))
        if self.write_rows:
            self.write_rows(rows.heading(arms))
        main = self._run("Playing", plan, seeds)
        if self.failure and not main.games:
            raise self.failure
        studies = [summary(arm, tally) for arm, tally in zip(arms, main.tallies, strict=True)]
        start = time.perf_counter()
        watched = main if plan.watched else None
        if self.details and cheap:
            first = seeds[:WATCHED_RANDOM_GAMES]
            watched = self._run("Looking closer", Plan(arms, self.engine, watched=True), first)
        for index, (arm, study) in enumerate(zip(arms, studies, strict=True)):
            study["details"] = None
            if watched and watched.games:
                study["details"] = usage(arm.game(traced=True), watched.tallies[index])
            study["skill"] = self._skill(arm, seeds) if self.skill else None
        self._keep_records(studies)
        shared = {
            "games": main.games,
            "games_wanted": self.games,
            "interrupted": self.stopped,
            "seed": self.seed,
            "first_seed": seeds[0],
            "engine": min(main.engines, default=self.engine or "native"),
            "load_seconds": main.load_seconds,
            "play_seconds": main.play_seconds,
            "extra_seconds": time.perf_counter() - start,
        }
        if baseline is None:
            return shared | studies[0]
        found = differences(main.tallies, studies, baseline)
        shared["verdict"] = all(study["verdict"] for study in studies)
        return shared | {"studies": studies, "baseline": baseline, "differences": found}

    def _run(self, stage: str, plan: Plan, seeds: range) -> Run:
        def going_on(done: int) -> bool:
            self.progress(stage, done * len(plan.arms), len(seeds) * len(plan.arms))
            return not self.stopped

        run = Run(plan, seeds, self.crew, going_on, self.write_rows if plan.rows else None)
        try:
            if not self.stopped:
                run.complete()
        except StudyError as error:
            self.failure, self.stopped = error, True
        return run

    def _skill(self, arm: Arm, seeds: range) -> list[Data] | None:
        plan = Plan(tuple(skill.skill_arms(arm)), self.engine)
        run = self._run("Measuring skill", plan, skill.skill_seeds(arm, seeds))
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
