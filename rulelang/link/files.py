"""Where rule text comes from: the disk, the bundled games and library, or a record."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Mapping
from pathlib import Path

from rulelang.limits import Limits
from rulelang.problems import Problem, RulesError, Source, Span
from rulelang.syntax.text import decode

SUFFIX = ".rules"
SCENARIO_FOLDER = "scenarios"
_PACKAGE = Path(__file__).parent.parent
_SHIPPED = _PACKAGE if (_PACKAGE / "stdlib").is_dir() else _PACKAGE.parent
_ROOTS = {"games": _SHIPPED / "games", "stdlib": _SHIPPED / "stdlib"}


def bundled_games() -> dict[str, str]:
    """The short name of each game that ships, with the name of its file."""
    root = _ROOTS["games"]
    paths = sorted(root.rglob(f"*{SUFFIX}"), key=lambda path: (len(path.parts), path))
    return {
        path.stem: f"games:{path.relative_to(root).as_posix()}"
        for path in paths
        if path.parent.name != SCENARIO_FOLDER
    }


def libraries() -> list[str]:
    return sorted(path.stem for path in _ROOTS["stdlib"].glob(f"*{SUFFIX}"))


def library_with(name: str) -> str | None:
    """What follows `use` for the library that declares this name."""
    for library in libraries():
        text = path_of(f"stdlib:{library}{SUFFIX}").read_text("utf-8")
        if re.search(rf"^(define|to|action|kind) {re.escape(name)}\b", text, re.MULTILINE):
            return text.partition("\nlibrary ")[2].partition("\n")[0]
    return None


def path_of(name: str) -> Path:
    """Where the file of this name lies on the disk."""
    root, _, rest = name.partition(":")
    return _ROOTS[root] / rest if rest and root in _ROOTS else Path(name)


def name_of(path: str | os.PathLike[str]) -> str:
    """The name of the file at this path, which tells if it comes with rulelang."""
    whole = Path(os.path.abspath(path))
    for root, folder in _ROOTS.items():
        if whole.is_relative_to(folder):
            return f"{root}:{whole.relative_to(folder).as_posix()}"
    return whole.as_posix()


def in_folder(folder: Path) -> list[Path]:
    """What lies there, as far as it can be listed."""
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


def locate(game: str | os.PathLike[str]) -> str:
    """The name of the file that a path or a bundled game's short name stands for."""
    name = os.fspath(game)
    if os.path.isfile(name):
        return name
    if bundled := bundled_games().get(name.removesuffix(SUFFIX)):
        return bundled
    return name + SUFFIX if os.path.isfile(name + SUFFIX) else name


def beside(name: str, reference: str) -> str:
    """The name of the file that the file `name` means by `reference`."""
    root, _, rest = name.partition(":")
    prefix, path = (f"{root}:", rest) if rest and root in _ROOTS else ("", name)
    folder = os.path.dirname(path.replace("\\", "/"))
    joined = os.path.normpath(os.path.join(folder, reference.replace("\\", "/")))
    return prefix + joined.replace("\\", "/")


class Files:
    """Reads rule files by name, and keeps their text so that a record can carry it.

    `texts` stand in for files of the same name. With `only`, nothing else is read.
    """

    def __init__(
        self, limits: Limits, texts: Mapping[str, str] | None = None, only: bool = False
    ) -> None:
        self.limits = limits
        self._given = texts or {}
        self._only = only
        self._room = limits.source_bytes
        self.read_so_far: dict[str, str] = {}
        self.guesses: list[Problem] = []
        """A warning for each file whose encoding had to be guessed."""

    def bundled(self, short_name: str) -> str | None:
        if not self._only:
            return bundled_games().get(short_name)
        names = (name for name in self._given if name.startswith("games:"))
        return next((name for name in names if path_of(name).stem == short_name), None)

    def neighbours(self, name: str) -> list[str]:
        """The other rule files in this one's folder, without their suffix."""
        own = path_of(name)
        found = () if self._only or name in self._given else own.parent.glob(f"*{SUFFIX}")
        return sorted(path.stem for path in found if path != own)

    def read(self, name: str, wanted_at: Span | None = None) -> str | None:
        """The file's text, or None if there is no such file."""
        if name in self.read_so_far:
            return self.read_so_far[name]
        place = wanted_at or Span(Source(name, ""))
        if name in self._given:
            text = self._given[name]
            self._take(len(text), place)
        elif self._only or (data := self._from_disk(name, place)) is None:
            return None
        else:
            text, guess = decode(name, data)
            self.guesses += [guess] if guess else []
        self.read_so_far[name] = text
        return text

    def _from_disk(self, name: str, place: Span) -> bytes | None:
        path = path_of(name)
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                message = f"`{name}` is a folder or a device, not a rule file."
                raise RulesError([Problem("unreadable-file", place, message)])
            with path.open("rb") as file:
                data = file.read(self._room + 1)
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return None
        except OSError as error:
            message = f"`{name}` cannot be read: {error.strerror}."
            raise RulesError([Problem("unreadable-file", place, message)]) from None
        self._take(len(data), place)
        return data

    def _take(self, size: int, place: Span) -> None:
        self._room -= size
        if self._room < 0:
            self.limits.refuse("source_bytes", place)
