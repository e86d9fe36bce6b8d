"""Give up work on a text that has changed in the meantime."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rulelang.limits import Limits

_OPERATIONS = Limits().operations
_is_stale = ContextVar[Callable[[], bool]]("is_stale", default=lambda: False)


class Stale(Exception):
    """Nobody waits for the answer any more. The document can still be asked again."""


@contextmanager
def until(is_stale: Callable[[], bool]) -> Iterator[None]:
    """Inside this, a document's work raises Stale soon after `is_stale` says yes."""
    before = _is_stale.set(is_stale)
    try:
        yield
    finally:
        _is_stale.reset(before)


def heed() -> None:
    if _is_stale.get()():
        raise Stale


class Interruptible(Limits):
    """The usual limits. Every stage keeps asking how much more it may do, and is stopped there."""

    def heed(self) -> None:
        heed()

    @property
    def operations(self) -> int:
        heed()
        return _OPERATIONS

    @operations.setter
    def operations(self, _: int) -> None:
        pass
