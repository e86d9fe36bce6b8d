"""The rule file on the disk, and its earlier versions."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import shutil
import threading
import time
from pathlib import Path
from typing import NamedTuple

from rulelang.browser.table import Refused
from rulelang.limits import Limits
from rulelang.link.files import SUFFIX
from rulelang.problems import RulesError
from rulelang.syntax.text import decode

_SECONDS_APART = 60
"""Of the versions that are kept while somebody types on."""
_LARGE_CUT = 40
"""Letters. What a file was before it lost so many is always kept."""
_CHANGED = "The file has been changed somewhere else."
_VERSION = re.compile(r"(\d+)-([0-9a-f]+)")


class Saved(NamedTuple):
    text: str
    version: str
    """Equal only for the same bytes. A file that is gone has an empty one."""
    is_from_windows: bool


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class Draft:
    def __init__(self, path: Path, versions: Path) -> None:
        """`path` is no link, so that the file stays in its own folder."""
        self.path, self.name, self._versions = path, path.as_posix(), versions
        self._lock = threading.Lock()
        self._written: str | None = None
        self._last_kept = 0.0

    def _bytes(self) -> bytes | None:
        try:
            if self.path.is_symlink() or (self.path.exists() and not self.path.is_file()):
                raise Refused(409, f"{self.path.name} is now a link or a folder, not a rule file.")
            with self.path.open("rb") as file:
                data = file.read(Limits().source_bytes + 1)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise Refused(409, f"{self.path.name} cannot be read: {error.strerror}.") from None
        if len(data) > Limits().source_bytes:
            raise Refused(409, f"{self.path.name} is too large for a rule file.")
        return data

    def _saved(self, data: bytes | None) -> Saved:
        try:
            text = decode(self.name, data).text if data else ""
        except RulesError as error:
            problem = error.problems[0]
            raise Refused(
                409, f"{self.path.name}: {problem.message} {problem.suggestion}"
            ) from None
        plain = re.sub("\r{1,2}\n|\r", "\n", text.removeprefix("\ufeff"))
        return Saved(plain, "" if data is None else _version(data), "\r\n" in text)

    def read(self) -> Saved:
        return self._saved(self._bytes())

    def save(self, text: str, began_from: str) -> str:
        """Gives the new version. If the file has changed since, `text` is only kept."""
        data = text.encode(errors="replace")
        if len(data) > Limits().source_bytes:
            raise Refused(413, "That is too long for a rule file, so it was not saved.")
        with self._lock:
            old = self._bytes()
            now = self._saved(old)
            if now.text == text and old is not None:
                return now.version
            if old is not None and now.version != began_from:
                self.keep(data)
                raise Refused(412, _CHANGED)
            data = data.replace(b"\n", b"\r\n") if now.is_from_windows else data
            is_due = time.monotonic() > self._last_kept + _SECONDS_APART
            if old and (
                now.version != self._written or is_due or len(old) - len(data) > _LARGE_CUT
            ):
                self.keep(old)
            self._replace(old, data)
            self._written = _version(data)
            return self._written

    def _replace(self, old: bytes | None, data: bytes) -> None:
        """In one step, so that nobody finds half a file; and only after one last look at it."""
        if old is not None and not os.access(self.path, os.W_OK):
            raise Refused(409, f"{self.path.name} is read-only, so your changes are not saved.")
        new = self.path.with_name(f".{self.path.name}.{os.urandom(4).hex()}.tmp")
        try:
            with new.open("xb") as file:
                file.write(data)
                os.fsync(file.fileno())
            if old is not None:
                shutil.copymode(self.path, new)
            if self._bytes() != old:
                self.keep(data)
                raise Refused(412, _CHANGED)
            os.replace(new, self.path)
        except OSError as error:
            raise Refused(409, f"{self.path.name} cannot be saved: {error.strerror}.") from None
        finally:
            with contextlib.suppress(OSError):
                new.unlink()

    def keep(self, data: bytes) -> None:
        self._last_kept = time.monotonic()
        try:
            self._versions.mkdir(exist_ok=True)
            if not any(self._versions.glob(f"*-{_version(data)}{SUFFIX}")):
                name = f"{time.time_ns() // 10**6}-{_version(data)}{SUFFIX}"
                (self._versions / name).write_bytes(data)
        except OSError as error:
            reason = f"{self._versions} cannot be written: {error.strerror}."
            raise Refused(
                409, f"Nothing is saved, as no earlier version can be kept. {reason}"
            ) from None

    def versions(self) -> dict[str, float]:
        """The name and time of each, the latest first."""
        found = filter(
            None, (_VERSION.fullmatch(p.stem) for p in self._versions.glob(f"*{SUFFIX}"))
        )
        return {m[0]: int(m[1]) / 1000 for m in sorted(found, key=lambda m: -int(m[1]))}

    def earlier(self, name: str) -> str:
        if name not in self.versions():
            raise Refused(404, "No earlier version is kept under that name.")
        return self._saved((self._versions / f"{name}{SUFFIX}").read_bytes()).text
