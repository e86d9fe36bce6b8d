"""Locks between programs. The system gives one up when its holder ends, however it ends."""

from __future__ import annotations

import hashlib
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from rulelang import cache


def take(path: Path) -> ExitStack | None:
    """Held until it is closed; None if another has it. Where no lock can be made, it is free."""
    import filelock

    held = ExitStack()
    try:
        held.enter_context(filelock.FileLock(path, timeout=0, thread_local=False))
    except OSError as error:
        return None if isinstance(error, filelock.Timeout) else held
    return held


def for_file(path: Path) -> ExitStack | None:
    """The lock lies in the cache and goes when it is closed, so the user's folders stay clean."""
    try:
        cache.folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return ExitStack()
    lock = cache.folder() / "locks" / hashlib.sha256(os.path.normcase(bytes(path))).hexdigest()
    if held := take(lock):
        held.callback(_remove, lock)
    return held


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
