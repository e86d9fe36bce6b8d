"""Share a plan's seeds out among a crew, and add up what comes back."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable
from functools import partial

from rulelang.studies import jobs
from rulelang.studies.executors import Crew, Job, Processes
from rulelang.studies.plan import Plan
from rulelang.studies.tally import Tally

# A job is short, so that little is lost to Ctrl-C, and long beside the cost of sending it.
_JOB_SECONDS = 0.2
_SHORTEST_JOB_SECONDS = 0.01
_GROWTH = 32
_MOST_ROWS = 20_000
_JOBS_AHEAD = 16
_BEAT_SECONDS = 0.05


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
        going_on: Callable[[int], bool],
        write: Callable[[str], object] | None = None,
    ) -> None:
        """`going_on` is told often how many seeds are done, and says whether to go on."""
        self.plan = plan
        self.tallies = [Tally() for _ in plan.arms]
        self.engines: set[str] = set()
        self.load_seconds = self.play_seconds = 0.0
        self._seeds = seeds
        self._crew = crew
        self._going_on = going_on
        self._write = write
        self._rate = 0.0
        self._last_count = 0

    @property
    def games(self) -> int:
        return self.tallies[0].games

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
        workers = min(crew.size, len(self._seeds)) if isinstance(crew, Processes) else 1
        notices: set[str] = set()
        for plans in (parts if parts[1:] else [], [plan] * workers):
            waiting: list[Job] = [partial(jobs.prepare, each) for each in plans]
            busy = 0
            while waiting or busy:
                if not self._going_on(0):
                    return False
                while waiting and busy < crew.size:
                    crew.start(0, waiting.pop())
                    busy += 1
                for _, (engines, heard) in crew.finished(_BEAT_SECONDS):
                    busy -= 1
                    self.engines |= engines
                    notices.update(heard)
        for notice in notices:
            warnings.warn(notice, RuntimeWarning, stacklevel=1)
        return True

    def _play(self) -> None:
        crew, seeds = self._crew, self._seeds
        arrived: dict[int, jobs.Played] = {}
        given = added = busy = 0
        while self.games < len(self._seeds):
            while seeds and busy < crew.size and given - added < _JOBS_AHEAD * crew.size:
                count = self._next_count(len(seeds))
                crew.start(given, partial(jobs.play, self.plan, seeds[:count]))
                seeds, given, busy = seeds[count:], given + 1, busy + 1
            while added in arrived:
                self._add(arrived.pop(added))
                added += 1
            if not self._going_on(self.games):
                return
            for ticket, played in crew.finished(_BEAT_SECONDS) if busy else ():
                arrived[ticket], busy = played, busy - 1
                self._last_count = played.tallies[0].games
                self._rate = self._last_count / max(played.seconds, 1e-6)

    def _next_count(self, left: int) -> int:
        count = min(self._rate * _JOB_SECONDS, self._last_count * _GROWTH)
        if self._crew.size > 1:
            # Jobs shrink towards the end, so that the workers finish together.
            count = min(
                count, max(left / (2 * self._crew.size), self._rate * _SHORTEST_JOB_SECONDS)
            )
        if self.plan.rows:
            count = min(count, _MOST_ROWS / len(self.plan.arms))
        return max(1, int(count))

    def _add(self, played: jobs.Played) -> None:
        for tally, more in zip(self.tallies, played.tallies, strict=True):
            tally.merge(more)
        if self._write:
            self._write(played.rows)
