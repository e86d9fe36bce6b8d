"""Share a plan's seeds out among a crew, and add up what comes back."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable
from functools import partial

from rulelang.studies import jobs
from rulelang.studies.plan import Plan, StudyError
from rulelang.studies.tally import Tally
from rulelang.workers import Crew, Job, Processes

# A job is short, so that little is lost to Ctrl-C, and long beside the cost of sending it.
_JOB_SECONDS = 0.2
_SHORTEST_JOB_SECONDS = 0.01
_GROWTH = 32
_MOST_ROWS = 20_000
_JOBS_AHEAD = 16
_BEAT_SECONDS = 0.05
_MEMORY = 0.8
_SETTLING_SECONDS = 2
_LONG_SECONDS = 90
_OPTIMISING_SECONDS = 10
"""About what a large game loses before its code has optimised itself."""


class Run:
    """Jobs are added up in the order of their seeds.

    So a run that is stopped holds exactly what a smaller study would, and does not favour the
    short games, which finish first.
    """

    def __init__(
        self,
        plan: Plan,
        seeds: range,
        crew: Crew,
        going_on: Callable[[Run], bool],
        write: Callable[[str], object] | None = None,
        job: Callable[[Plan, range], jobs.Played] = jobs.play,
    ) -> None:
        """`going_on` is given the run often, and says whether to go on."""
        self.plan = plan
        self.tallies = [Tally() for _ in plan.arms]
        self.engines: set[str] = set()
        self.load_seconds = self.play_seconds = 0.0
        self.seeds = seeds
        self.began: float | None = None
        """When play began, by `perf_counter`."""
        self._given = 0
        self._job = job
        self._crew = crew
        self._going_on = going_on
        self._write = write
        self._rate = 0.0
        """Games a second for one worker, once the code is optimised."""
        self._slowness = 1.0
        self._last_count = 0

    @property
    def games(self) -> int:
        return self.tallies[0].games

    def wind_up(self) -> None:
        """Finish the games that are under way, and begin no more."""
        self.seeds = self.seeds[: max(1, self._given)]

    def seconds_for(self, games: float) -> float:
        """At the pace so far, allowing for code that is yet to be optimised.

        Until there is a pace, it is about the least that they can take.
        """
        if self.began is None:
            return 0.0
        each = 1 / self._rate if self._rate else (time.perf_counter() - self.began) / self._slowness
        seconds = games * each / self._crew.size
        return min(seconds * self._slowness, seconds + _OPTIMISING_SECONDS * len(self.plan.arms))

    @property
    def has_pace(self) -> bool:
        return bool(self._rate)

    def complete(self) -> None:
        start = time.perf_counter()
        try:
            ready = self._prepare()
        finally:
            self.load_seconds = time.perf_counter() - start
        try:
            if ready:
                self._play()
        finally:
            self.play_seconds = time.perf_counter() - start - self.load_seconds

    def _prepare(self) -> bool:
        """Compile each machine once, side by side; then each worker fetches all from the cache."""
        plan, crew = self.plan, self._crew
        parts = jobs.parts_to_prepare(plan)
        workers = min(crew.size, len(self.seeds)) if isinstance(crew, Processes) else 1
        notices: set[str] = set()
        for plans in (parts if parts[1:] else [], [plan] * workers):
            waiting: list[Job] = [partial(jobs.prepare, each) for each in plans]
            busy = 0
            while waiting or busy:
                if not self._going_on(self):
                    return False
                while waiting and busy < crew.size:
                    crew.start(0, waiting.pop())
                    busy += 1
                for _, (engines, heard, slowness) in crew.finished(_BEAT_SECONDS):
                    busy -= 1
                    self.engines |= engines
                    self._slowness = slowness
                    notices.update(heard)
        for notice in notices:
            warnings.warn(notice, RuntimeWarning, stacklevel=1)
        return True

    def _play(self) -> None:
        crew, self.began = self._crew, time.perf_counter()
        arrived: dict[int, jobs.Played] = {}
        given = added = busy = 0
        games = seconds = 0.0
        while self.games < len(self.seeds):
            while busy < crew.size and given - added < _JOBS_AHEAD * crew.size:
                if not (seeds := self.seeds[self._given :]):
                    break
                seeds = seeds[: self._next_count(len(seeds))]
                crew.start(given, partial(self._job, self.plan, seeds))
                self._given, given, busy = self._given + len(seeds), given + 1, busy + 1
            while added in arrived:
                self._add(arrived.pop(added))
                added += 1
            if not self._going_on(self):
                return
            for ticket, played in crew.finished(_BEAT_SECONDS) if busy else ():
                arrived[ticket], busy = played, busy - 1
                self._last_count = played.tallies[0].games
                if played.slowness:
                    # Older jobs count for less, since the machine's load changes.
                    games = _MEMORY * games + self._last_count
                    seconds = _MEMORY * seconds + max(played.seconds / played.slowness, 1e-6)
                    self._rate, self._slowness = games / seconds, played.slowness

    def _next_count(self, left: int) -> int:
        rate = self._rate / self._slowness
        count = min(rate * _JOB_SECONDS, self._last_count * _GROWTH)
        if self._crew.size > 1:
            # Jobs shrink towards the end, so that the workers finish together.
            count = min(count, max(left / (2 * self._crew.size), rate * _SHORTEST_JOB_SECONDS))
        if self.plan.rows:
            count = min(count, _MOST_ROWS / len(self.plan.arms))
        return max(1, int(count))

    def _add(self, played: jobs.Played) -> None:
        for tally, more in zip(self.tallies, played.tallies, strict=True):
            tally.merge(more)
        if self._write:
            self._write(played.rows)


class Errand:
    """Work of many runs, which shows its progress and can be stopped."""

    crew: Crew
    progress: Callable[[str, int, int], object]
    warn: Callable[[float, bool], object] | None
    stopped: bool
    failure: StudyError | None

    def carry_out(
        self,
        stage: str,
        plan: Plan,
        seeds: range,
        write: Callable[[str], object] | None = None,
        job: Callable[[Plan, range], jobs.Played] = jobs.play,
        mind: Callable[[Run], object] = lambda run: None,
    ) -> Run:
        def going_on(run: Run) -> bool:
            mind(run)
            self.progress(stage, run.games * len(plan.arms), len(run.seeds) * len(plan.arms))
            return not self.stopped

        run = Run(plan, seeds, self.crew, going_on, write, job)
        try:
            if not self.stopped:
                run.complete()
        except StudyError as error:
            self.failure, self.stopped = error, True
        return run

    def foresee(self, run: Run, games: float) -> None:
        """Warn if so many more of this run's games will take long."""
        is_settled = run.began is not None and time.perf_counter() - run.began > _SETTLING_SECONDS
        if self.warn and is_settled and (seconds := run.seconds_for(games)) > _LONG_SECONDS:
            self.warn(seconds, not run.has_pace)
            self.warn = None
