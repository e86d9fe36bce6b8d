"""The user's own cache folder. Anything wrong with it, or with a file in it, is only a miss."""

from __future__ import annotations

import contextlib
import hashlib
import os
import sys
from pathlib import Path

_DIGEST_SIZE = 32


def folder() -> Path:
    if chosen := os.environ.get("RULELANG_CACHE"):
        return Path(chosen)
    if base := os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"):
        return Path(base, "rulelang")
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache") / "rulelang"


def key(kind: str, *parts: str) -> str:
    digest = hashlib.sha256(repr(parts).encode(errors="backslashreplace"))
    return f"{kind}-{digest.hexdigest()[:40]}"


def read(name: str) -> bytes | None:
    """What `write` stored under this name, if it is whole and this user's own."""
    try:
        path = folder() / name
        if not path.is_file() or (hasattr(os, "getuid") and path.stat().st_uid != os.getuid()):
            return None
        stored = path.read_bytes()
    except (OSError, RuntimeError):
        return None
    digest, data = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
    return data if digest == _digest(name, data) else None


def write(name: str, data: bytes) -> None:
    with contextlib.suppress(OSError, RuntimeError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(folder() / name, _digest(name, data) + data)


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
        with contextlib.suppress(OSError):
            draft.unlink()
