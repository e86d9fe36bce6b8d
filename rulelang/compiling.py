"""Let a front end know when compiling keeps someone waiting."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PATIENCE = 1.0
"""Seconds."""
listeners: list[Callable[[bool], None]] = []
"""Each is told True, from another thread, once it has taken that long, and False at the end."""


@contextmanager
def meanwhile() -> Iterator[None]:
    told: list[Callable[[bool], None]] = []

    def tell() -> None:
        told.extend(listeners)
        for listener in told:
            listener(True)

    timer = threading.Timer(PATIENCE, tell)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        for listener in told:
            listener(False)
