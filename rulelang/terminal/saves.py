"""Keep a game in a file, without ever writing over anything else."""

from __future__ import annotations

import itertools
import os
import re
import tempfile
from pathlib import Path

from rulelang.play.records import Record, RecordError
from rulelang.problems import printable
from rulelang.shell import command_line


class Keeper:
    def __init__(self) -> None:
        self.path: str | None = None
        """The file that is this game's own, once there is one."""

    def keep_at(self, path: str, record: Record) -> None:
        """Save there, now and from now on. Raises RecordError if the name is taken."""
        is_own = self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)
        if not is_own and os.path.lexists(path):
            raise RecordError(f"{printable(path)} already exists. Choose another name.")
        record.write(path)
        self.path = path

    def update(self, record: Record) -> None:
        if self.path is not None:
            record.write(self.path)

    def keep_anywhere(self, record: Record) -> str:
        """Save in its own file, or else under a new name, here or among temporary files."""
        stem = re.sub(r"[^\w-]", "_", Path(record.recipe.name.rpartition(":")[2]).stem)[:60]
        paths = [self.path] if self.path else []
        paths += [_unused(folder, stem or "game") for folder in ("", tempfile.gettempdir())]
        for path in paths[:-1]:
            try:
                self.keep_at(path, record)
            except RecordError:
                continue
            return path
        self.keep_at(paths[-1], record)
        return paths[-1]


def _unused(folder: str, stem: str) -> str:
    names = (f"{stem}{'' if n == 1 else f'-{n}'}.json" for n in itertools.count(1))
    paths = (os.path.join(folder, name) for name in names)
    return next(path for path in paths if not os.path.lexists(path))


def command_for(verb: str, path: str) -> str:
    """A line that can be pasted into a shell."""
    return command_line(verb, path)
