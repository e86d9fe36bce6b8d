"""Keep a game in a file of its own, or failing that in another. Nothing else is written over."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
import tempfile
from pathlib import Path

from rulelang.play.records import Record, RecordError, RecordFile
from rulelang.problems import printable


class Saver:
    def __init__(self, folder: Path | None = None) -> None:
        """A game that needs a new file gets one in `folder`; by default, in the current one."""
        self.path: str | None = None
        self.notice: str | None = None
        """Why the game is no longer kept where it was."""
        self._folder = folder
        self._file: RecordFile | None = None
        self._hold = contextlib.ExitStack()

    def take(self, path: str, read: Record | None = None, saving: Record | None = None) -> None:
        """Make the file this game's alone, until `close`. `read` is what came from it."""
        file = RecordFile(path, read)
        with file.hold() as hold:
            if saving and os.path.lexists(path):
                raise RecordError(f"{printable(path)} already exists. Choose another name.")
            if saving:
                file.save(saving)
            self.close()
            self.path, self.notice, self._file, self._hold = path, None, file, hold.pop_all()

    def keep_at(self, path: str, record: Record) -> None:
        """Save there, now and from now on. Raises RecordError if the name is taken."""
        if self._file and self._file.path == RecordFile(path).path:
            self._file.save(record)
        else:
            self.take(path, saving=record)

    def keep(self, record: Record, last: bool = False) -> str:
        """Save in its own file, or else in a new one. Raises RecordError if there is nowhere."""
        if self._file is None:
            return self._keep_anew(record)
        try:
            self._file.save(record, last)
        except RecordError as error:
            self.notice = f"{error} The game is now kept in {printable(self._keep_anew(record))}."
        return str(self.path)

    def _keep_anew(self, record: Record) -> str:
        stem = re.sub(r"[^\w-]", "_", Path(record.recipe.name.rpartition(":")[2]).stem)[:60]
        try:
            self.take(_unused(self._folder or "", stem or "game"), saving=record)
        except RecordError:
            self.take(_unused(self._folder or tempfile.gettempdir(), stem or "game"), saving=record)
        return str(self.path)

    def close(self) -> None:
        self._hold.close()


def _unused(folder: str | Path, stem: str) -> str:
    names = (f"{stem}{'' if n == 1 else f'-{n}'}.json" for n in itertools.count(1))
    paths = (os.path.join(folder, name) for name in names)
    return next(path for path in paths if not os.path.lexists(path))
