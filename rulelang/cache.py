"""The user's own cache folder. Anything wrong with it, or with a file in it, is only a miss."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, get_args

Kind = Literal["code", "parser"]
MOST_BYTES = 100_000_000
_DIGEST_SIZE = 32
_LONGEST_WAIT = 30
"""Seconds. The holder of a lock may have been suspended."""


def folder() -> Path:
    if chosen := os.environ.get("RULELANG_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("rulelang", appauthor=False, opinion=False)


def key(kind: Kind, *parts: str) -> str:
    digest = hashlib.sha256(repr(parts).encode(errors="backslashreplace"))
    return f"{kind}-{digest.hexdigest()[:40]}"


def place(name: str) -> Path | None:
    """Where to keep a file, which now counts as used. None if the place is not this user's own."""
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        path = folder() / name
        if not os.path.lexists(path):
            return path
        if not path.is_file() or (hasattr(os, "getuid") and path.stat().st_uid != os.getuid()):
            return None
    except (OSError, RuntimeError):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    return path


def read(name: str) -> bytes | None:
    """What `write` stored under this name, if it is whole and this user's own."""
    try:
        stored = path.read_bytes() if (path := place(name)) else b""
    except OSError:
        return None
    digest, data = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
    return data if digest == _digest(name, data) else None


def write(name: str, data: bytes) -> None:
    with contextlib.suppress(OSError, RuntimeError):
        if path := place(name):
            write_whole(path, _digest(name, data) + data)
            _trim(path.parent)


@contextlib.contextmanager
def making(name: str) -> Iterator[None]:
    """Wait for any other process that is making this entry. Read it again before making it."""
    import filelock

    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, RuntimeError):
            if path := place(f"{name}.lock"):
                held.callback(_remove, path)
                held.enter_context(filelock.FileLock(path, timeout=_LONGEST_WAIT))
        yield


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def _trim(kept: Path) -> None:
    """Remove what was used longest ago, until the rest fits. Only what `key` named is touched."""
    files, digest = [], "[0-9a-f]" * 40
    for path in (path for kind in get_args(Kind) for path in kept.glob(f"{kind}-{digest}")):
        with contextlib.suppress(OSError):  # Another process may be trimming too.
            files.append((path.stat(), path))
    room = MOST_BYTES
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        room -= status.st_size
        if room < 0:
            _remove(path)


def _digest(name: str, data: bytes) -> bytes:
    return hashlib.sha256(name.encode() + data).digest()


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that nobody ever finds half of it."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
        os.replace(draft, path)
    finally:
        _remove(draft)
