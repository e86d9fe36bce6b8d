"""The folder in which one rule file's games, and the keys to its table, outlive the server."""

from __future__ import annotations

import contextlib
import glob
import hashlib
import itertools
import json
import os
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from attrs import Factory, asdict, define, field
from attrs.validators import deep_iterable, deep_mapping, instance_of, min_len, optional

from rulelang.cache import write_whole
from rulelang.link.files import path_of
from rulelang.play import locks
from rulelang.play.match import Match
from rulelang.play.records import Record, RecordError
from rulelang.session.saver import Saver

_NOTES = "table.json"
_TEXT, _NUMBER = instance_of(str), instance_of(int)


def new_key() -> str:
    return secrets.token_urlsafe(18)


@define
class Sitting:
    """What the record of one game does not say."""

    linked: list[int] = field(validator=deep_iterable(_NUMBER, instance_of(list)))
    """The seats that are played by link."""
    foreign: bool = field(default=False, validator=instance_of(bool))
    """Whether it came from the record of some other game."""
    title: str | None = field(default=None, validator=optional(_TEXT))
    outcome: str | None = field(default=None, validator=optional(_TEXT))


@define
class Notes:
    host_key: str = field(factory=new_key, validator=[_TEXT, min_len(1)])
    seat_keys: dict[str, int] = field(factory=dict, validator=deep_mapping(_TEXT, _NUMBER))
    """The seat that each link opens, in every game in which that seat is played by link."""
    record: str | None = field(default=None, validator=optional(_TEXT))
    """The name of the file that holds the game in progress."""
    rule_file: str | None = None
    sittings: dict[str, Sitting] = Factory(dict)
    """By the name of their record."""

    @classmethod
    def read(cls, folder: Path) -> Notes:
        try:
            stored = json.loads((folder / _NOTES).read_bytes())
            sittings = {name: Sitting(**each) for name, each in stored.pop("sittings", {}).items()}
            return cls(**stored, sittings=sittings)
        except (OSError, ValueError, TypeError, AttributeError):
            return cls()


def last_record(root: Path, rule_file: str) -> Record | None:
    """The game that was left on this file's table. Nothing is made or changed."""
    return _record_in(_folder_for(root, rule_file))


def _record_in(folder: Path) -> Record | None:
    name = Notes.read(folder).record
    try:
        return Record.read(folder / name) if name else None
    except RecordError:
        return None


def _folder_for(root: Path, rule_file: str) -> Path:
    """A file's folder is named after its path. That of a bundled game changes with the
    environment, so the game keeps whichever folder it had, and a new one has the game's name."""
    path = path_of(rule_file).resolve()
    stem = path.stem[:40]

    def named_after(what: str | Path) -> Path:
        return root / f"{stem}-{hashlib.sha256(os.fsencode(what)).hexdigest()[:8]}"

    if path_of(rule_file) == Path(rule_file):
        return named_after(path)
    found = root.glob(f"{glob.escape(stem)}-{'[0-9a-f]' * 8}/{_NOTES}")
    latest_first = sorted(found, key=lambda notes: notes.lstat().st_mtime, reverse=True)
    owners = {notes.parent: Notes.read(notes.parent).rule_file for notes in latest_first}
    folders = itertools.chain(
        (folder for folder, owner in owners.items() if owner == rule_file),
        (folder for folder in owners if folder == named_after(path)),
        (
            folder
            for folder, owner in owners.items()
            if not owner and (record := _record_in(folder)) and record.recipe.name == rule_file
        ),
    )
    return next(folders, named_after(rule_file))


class Keeper:
    def __init__(self, root: Path, rule_file: str) -> None:
        """Raises OSError if no folder can be made."""
        first = _folder_for(root, rule_file)
        # A second server of the same file takes the next folder, so neither overwrites the other.
        for number in itertools.count(1):
            self.folder = first if number == 1 else root / f"{first.name}-{number}"
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if claim := locks.take(self.folder / "lock"):
                self._claim, self.saver = claim, Saver(self.folder)
                break
        self.rule_file = rule_file
        self.notes = notes = Notes.read(self.folder)
        notes.rule_file = rule_file
        self.sitting = notes.sittings.get(notes.record or "") or Sitting(
            [*notes.seat_keys.values()]
        )
        self._write_notes()

    def close(self) -> None:
        self.saver.close()
        self._claim.close()

    @property
    def links(self) -> dict[int, str]:
        """The key of each seat that is played by link in this game."""
        keys = self.notes.seat_keys
        return {seat: key for key, seat in keys.items() if seat in self.sitting.linked}

    def resume(self) -> Match | None:
        if not self.notes.record:
            return None
        record = Record.read(path := self.folder / self.notes.record)
        match = Match.replay(record)
        self.saver.take(str(path), record)
        return match

    def earlier_files(self) -> list[Path]:
        """The records that are not on the table, the last one played first."""
        with_times = []
        for path in self.folder.glob("*.json"):
            with contextlib.suppress(OSError):
                with_times.append((path.stat().st_mtime, path))
        paths = (path for _, path in sorted(with_times, reverse=True))
        return [path for path in paths if path.name not in (_NOTES, self.notes.record)]

    def earlier(self) -> Iterator[tuple[Path, float, Record]]:
        """Those of `earlier_files` that can be read, and when each was last played."""
        for path in self.earlier_files():
            with contextlib.suppress(OSError, RecordError):
                yield path, path.stat().st_mtime, Record.read(path)

    def begin(self, sitting: Sitting, kept: tuple[Path, Record] | None = None) -> None:
        """Each game has a record of its own: a new one, unless it was `kept` before."""
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.json"
        path, record = kept or (self.folder / name, None)
        self.saver.take(str(path), record)
        self.sitting, keys = sitting, self.notes.seat_keys
        keys.update({new_key(): seat for seat in sitting.linked if seat not in keys.values()})

    def note(self) -> str | None:
        """Note down the links and the record in use. Gives the trouble, if there is any."""
        self.notes.record = os.path.basename(str(self.saver.path))
        self.notes.sittings[self.notes.record] = self.sitting
        try:
            self._write_notes()
        except OSError as error:
            reason = f"{self.folder} cannot be written: {error.strerror}."
            return f"This game is not being saved, so download its record. {reason}"
        return None

    def _write_notes(self) -> None:
        write_whole(self.folder / _NOTES, json.dumps(asdict(self.notes)).encode())
