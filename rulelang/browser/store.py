"""The folder in which one rule file's games, and the keys to its table, outlive the server."""

from __future__ import annotations

import hashlib
import itertools
import json
import os
import secrets
import time
from pathlib import Path

from attrs import Factory, asdict, define

from rulelang.cache import write_whole
from rulelang.link.files import path_of
from rulelang.play import locks
from rulelang.play.match import Match
from rulelang.play.records import Record
from rulelang.session.saver import Saver

_NOTES = "table.json"


def new_key() -> str:
    return secrets.token_urlsafe(18)


@define
class Notes:
    """What a record does not say."""

    host_key: str = Factory(new_key)
    seat_keys: dict[str, int] = Factory(dict)
    """The seat that each link opens."""
    record: str | None = None
    """The name of the file that holds the game in progress."""


class Keeper:
    def __init__(self, root: Path, rule_file: str) -> None:
        """Raises OSError if no folder can be made."""
        path = path_of(rule_file).resolve()
        name = f"{path.stem[:40]}-{hashlib.sha256(os.fsencode(path)).hexdigest()[:8]}"
        # A second server of the same file takes the next folder, so neither overwrites the other.
        for number in itertools.count(1):
            self.folder = root / (name if number == 1 else f"{name}-{number}")
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if claim := locks.take(self.folder / "lock"):
                self._claim, self.saver = claim, Saver(self.folder)
                break
        self.notes = self._read_notes()
        self._write_notes()

    def close(self) -> None:
        self.saver.close()
        self._claim.close()

    def resume(self) -> Match | None:
        if not self.notes.record:
            return None
        record = Record.read(path := self.folder / self.notes.record)
        match = Match.replay(record)
        self.saver.take(str(path), record)
        return match

    def begin(self, linked_seats: list[int]) -> None:
        """Each game has a record of its own. A seat keeps its link from one game to the next."""
        known = {seat: key for key, seat in self.notes.seat_keys.items()}
        self.notes.seat_keys = {known.get(seat) or new_key(): seat for seat in linked_seats}
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.json"
        self.saver.take(str(self.folder / name))

    def note(self) -> str | None:
        """Note down the links and the record in use. Gives the trouble, if there is any."""
        self.notes.record = os.path.basename(str(self.saver.path))
        try:
            self._write_notes()
        except OSError as error:
            reason = f"{self.folder} cannot be written: {error.strerror}."
            return f"This game is not being saved, so download its record. {reason}"
        return None

    def _write_notes(self) -> None:
        write_whole(self.folder / _NOTES, json.dumps(asdict(self.notes)).encode())

    def _read_notes(self) -> Notes:
        try:
            notes = Notes(**json.loads((self.folder / _NOTES).read_bytes()))
            whole = (
                isinstance(notes.host_key, str)
                and isinstance(notes.record, str | None)
                and all(isinstance(seat, int) for seat in notes.seat_keys.values())
            )
        except (OSError, ValueError, TypeError, AttributeError):
            return Notes()
        return notes if whole and notes.host_key else Notes()
