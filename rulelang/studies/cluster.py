"""A crew on a Dask cluster. Its workers need rulelang installed, and no rule files."""

from __future__ import annotations

import contextlib
import queue
import threading
import time
import warnings
from typing import Any

from rulelang.edition import code_hash
from rulelang.problems import printable
from rulelang.studies.plan import StudyError
from rulelang.workers import Crew, Job

_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 60


def _do(job: Job, edition: str) -> Any:
    if edition != code_hash():
        raise StudyError("A worker of the cluster has another version of rulelang than this one.")
    return job()


class Cluster(Crew):
    """Dask itself gives the jobs of a lost worker to the others."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise StudyError('--cluster needs Dask: pip install "rulelang[cluster]"') from None
        self._dask: Any = distributed
        self._name = f"The cluster at {printable(address)}"
        self._client = self._connect(address)
        self._tickets: dict[Any, int] = {}
        self._ready: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._counted = self._staffed = time.monotonic()
        if not self._count_workers():
            warnings.warn(f"{self._name} has no workers yet. Waiting for one.", stacklevel=2)

    def _connect(self, address: str) -> Any:
        """In a thread, since Dask waits for ever on a port that listens and says nothing."""
        outcomes: queue.SimpleQueue[Any] = queue.SimpleQueue()

        def connect() -> None:
            try:
                outcomes.put(
                    self._dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
                )
            except Exception as error:
                outcomes.put(error)

        threading.Thread(target=connect, daemon=True).start()
        try:
            outcome = outcomes.get(timeout=1.2 * _SECONDS_TO_CONNECT)
        except queue.Empty:
            outcome = TimeoutError("no Dask scheduler answers there.")
        if isinstance(outcome, Exception):
            raise StudyError(f"{self._name} cannot be reached: {printable(str(outcome))}")
        return outcome

    def _count_workers(self) -> int:
        try:
            threads = sum(self._client.nthreads().values())
        except (OSError, RuntimeError, AttributeError, self._dask.client.ClosedClientError):
            raise StudyError(f"{self._name} has gone away.") from None
        self._counted = time.monotonic()
        if threads:
            self._staffed = self._counted
        elif self._counted - self._staffed > _SECONDS_WITHOUT_WORKERS:
            raise StudyError(f"{self._name} has had no workers for a minute.")
        # A second job for each thread hides the time that messages take.
        self.size = max(1, 2 * threads)
        return int(threads)

    def start(self, ticket: int, job: Job) -> None:
        try:
            future = self._client.submit(_do, job, code_hash(), pure=False)
        except (OSError, self._dask.client.ClosedClientError):
            raise StudyError(f"{self._name} has gone away.") from None
        self._tickets[future] = ticket
        future.add_done_callback(self._ready.put)

    def finished(self, timeout: float) -> list[tuple[int, Any]]:
        if time.monotonic() - self._counted > 2:
            self._count_workers()
        try:
            future = self._ready.get(timeout=timeout)
        except queue.Empty:
            return []
        try:
            return [(self._tickets[future], future.result(timeout=timeout))]
        except TimeoutError:
            # The worker that held the result is lost, and another is working it out again.
            self._ready.put(future)
            future = None
            return []
        except StudyError:
            raise
        except Exception as error:
            advice = "Do its workers have rulelang installed, and enough memory?"
            raise StudyError(f"{self._name} failed: {printable(repr(error))}. {advice}") from None
        finally:
            self._tickets.pop(future, None)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._client.close(timeout=1)
