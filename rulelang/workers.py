"""Who does long work: this process, or several on this machine."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeAlias

Job: TypeAlias = Callable[[], Any]
_TRIES = 3
_BEAT_SECONDS = 0.05
_MOST_ON_WINDOWS = 60
"""It cannot wait on more than 63 handles, and Python adds some of its own."""


class WorkError(Exception):
    """Work cannot be done as it was asked for. It says why, in words for the user."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Crew:
    """Does each job in this process, as it is given."""

    size = 1
    """How many jobs it can have under way."""

    def __init__(self) -> None:
        self._done: list[tuple[int, Any]] = []

    def start(self, ticket: int, job: Job) -> None:
        self._done.append((ticket, job()))

    def finished(self, timeout: float) -> list[tuple[int, Any]]:
        """The tickets and results of the jobs done since last time, waiting a while for one."""
        done, self._done = self._done, []
        return done

    def in_order(
        self, jobs: Sequence[Job], going_on: Callable[[], bool] = lambda: True
    ) -> Iterator[Any]:
        """The result of each job. `going_on` is asked often, and may cut them short."""
        done: dict[int, Any] = {}
        begun = 0
        for ticket in range(len(jobs)):
            while ticket not in done:
                if not going_on():
                    return
                while begun < len(jobs) and begun - ticket - len(done) < self.size:
                    self.start(begun, jobs[begun])
                    begun += 1
                done.update(self.finished(_BEAT_SECONDS))
            yield done.pop(ticket)

    def close(self) -> None:
        """Drop any work that is under way."""


def _serve(line: Connection, inherited: list[Connection]) -> None:
    # Ctrl-C reaches every process of the terminal, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With the parent's ends closed here, a worker learns when the parent is gone.
    for other in inherited:
        other.close()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            job = line.recv()
            outcome: tuple[Any, str | None]
            try:
                outcome = job(), None
            except Exception:
                outcome = None, traceback.format_exc()
            line.send(outcome)


class Processes(Crew):
    """Unlike the standard library's pools, it both stops at once and outlives a worker."""

    def __init__(self, size: int) -> None:
        self.size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._workers: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, tuple[int, Job, int]] = {}

    def _hire(self) -> Connection:
        # A fork starts at once and has the rules loaded, but is safe only without other threads.
        forking = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forking else "spawn")
        ours, theirs = multiprocessing.Pipe()
        inherited = [ours, *self._workers] if forking else []
        process = context.Process(target=_serve, args=(theirs, inherited), daemon=True)
        try:
            process.start()
        except OSError as error:
            raise WorkError(f"A worker cannot start: {error.strerror}. Try fewer --jobs.") from None
        self._workers[ours] = process
        theirs.close()
        return ours

    def start(self, ticket: int, job: Job, tries: int = 1) -> None:
        line = (
            next((line for line in self._workers if line not in self._busy), None) or self._hire()
        )
        self._busy[line] = ticket, job, tries
        with contextlib.suppress(OSError):  # `finished` finds out that the worker is dead.
            line.send(job)

    def finished(self, timeout: float) -> list[tuple[int, Any]]:
        done, ready = [], wait(list(self._busy), timeout)
        for line in [line for line in self._busy if line in ready]:
            ticket, job, tries = self._busy.pop(line)
            try:
                result, failure = line.recv()
            except (EOFError, OSError):
                self._dismiss(line)
                if tries == _TRIES:
                    raise WorkError("The workers keep dying. Is memory short?") from None
                self.start(ticket, job, tries + 1)
                continue
            if failure:
                raise RuntimeError(f"A worker failed.\n{failure}")
            done.append((ticket, result))
        return done

    def _dismiss(self, line: Connection) -> None:
        process = self._workers.pop(line)
        process.kill()
        process.join()
        line.close()

    def close(self) -> None:
        for line in list(self._workers):
            self._dismiss(line)
        self._busy.clear()
