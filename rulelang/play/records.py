"""The record of a game, and the JSON file that it is kept in.

A record holds the text of the rules, the settings, the seed and the moves, so it replays whatever
becomes of the rule file. It also lists what chance did, for people to read and as a check.
"""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from attrs import asdict, evolve

from rulelang.cache import write_whole
from rulelang.edition import refuse_pickle
from rulelang.limits import Limits
from rulelang.model.events import Clued, Moved, Picked, Rolled, Said, Shown, Shuffled
from rulelang.model.values import ALL_KNOWING, EVERYONE
from rulelang.play import locks
from rulelang.play.game import Recipe
from rulelang.play.state import State
from rulelang.play.words import Words
from rulelang.problems import printable

FORMAT = "rulelang record"
VERSION = 1
_LARGEST_FILE = 64_000_000
_SHORT_GAME = 100
"""Moves. Up to so many, writing the whole record costs too little to leave room in it."""
_BLOCK = 4096
"""Bytes. A write within one block of a file is made whole or not at all."""


class RecordError(Exception):
    """A record cannot be read or written. Nothing was changed."""


class Entry(NamedTuple):
    seat: int
    move: str
    chance: list[str]


class Record(NamedTuple):
    recipe: Recipe
    seed: int
    seats: list[str]
    setup_chance: list[str] | None = None
    entries: Sequence[Entry] = ()
    failed_move: str | None = None
    """The move after the last entry, if it ran into a fault in the rules."""
    names: Sequence[str] = ()
    """Of the players, if any has one."""

    def to_json(self) -> str:
        usual = asdict(Limits())
        data = {
            "format": FORMAT,
            "version": VERSION,
            "game": self.recipe.name,
            "players": self.recipe.players,
            "options": self.recipe.options,
            "limits": {
                name: n for name, n in asdict(self.recipe.limits).items() if n != usual[name]
            },
            "seats": self.seats,
            **({"names": self.names} if self.names else {}),
            "seed": self.seed,
            "setup_chance": self.setup_chance,
            "moves": [entry._asdict() for entry in self.entries],
            "failed_move": self.failed_move,
            "files": self.recipe.texts,
        }
        return json.dumps(data, indent=1) + "\n"

    @classmethod
    def from_json(cls, data: str | bytes, name: str = "This file") -> Record:
        try:
            stored = json.loads(data)
        except (ValueError, RecursionError) as error:
            start = data[:200] if isinstance(data, str) else data[:200].decode(errors="ignore")
            if FORMAT not in start:
                raise RecordError(f"{name} is not a rulelang record.") from None
            line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise RecordError(f"{name} is cut off or damaged{line}.") from None
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise RecordError(f"{name} is not a rulelang record.")
        if isinstance(stored.get("version"), int) and stored["version"] > VERSION:
            raise RecordError(f"{name} was saved by a newer rulelang. Upgrade to open it.")
        try:
            return _record(stored)
        except _Damaged as damage:
            raise RecordError(f"{name} is damaged: its `{damage}` is missing or wrong.") from None

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Record:
        name = printable(os.fspath(path))
        try:
            if Path(path).exists() and not Path(path).is_file():
                raise RecordError(f"{name} is a folder or a device, not a record.")
            with Path(path).open("rb") as file:
                data = file.read(_LARGEST_FILE + 1)
        except OSError as error:
            raise RecordError(f"{name} cannot be read: {error.strerror}.") from None
        if len(data) > _LARGEST_FILE:
            raise RecordError(f"{name} is too large to be a rulelang record.")
        return cls.from_json(data, name)

    def write(self, path: str | os.PathLike[str]) -> None:
        RecordFile(path).save(self)


class RecordFile:
    """Where one game is saved. It is always a whole record, and nobody's moves are written over.

    A long record that is growing gets blank room after its last move. Further moves are written
    into that, so that saving one costs the same however many came before.
    """

    def __init__(self, path: str | os.PathLike[str], read: Record | None = None) -> None:
        """`read` is what the game was taken up from, if that was this file."""
        self.name = printable(os.fspath(path))
        if "\0" in os.fspath(path):
            raise RecordError(f"{self.name} cannot be the name of a file.")
        self.path, self._link = Path(os.path.realpath(path)), os.path.abspath(path)
        self._saved = read and read._replace(entries=())
        self._entries = list(read.entries) if read else []
        self._room = range(0)
        self._stamp: object = None
        self._is_held = False

    def hold(self) -> contextlib.ExitStack:
        """Until what this gives is closed, no other game can be saved here."""
        lock = locks.for_file(self.path)
        if lock is None:
            raise RecordError(f"{self.name} is in use: its game is being played somewhere else.")
        self._is_held = True
        lock.callback(setattr, self, "_is_held", False)
        return lock

    def save(self, record: Record, last: bool = False) -> None:
        """With `last`, no room is left for further moves."""
        head, count = record._replace(entries=(), seats=list(record.seats)), len(self._entries)
        # Each move that is played makes a new entry, so an undo cannot go unnoticed.
        grown = not last and head == self._saved and _SHORT_GAME <= count <= len(record.entries)
        grown = grown and record.entries[count - 1] is self._entries[-1]
        try:
            with contextlib.nullcontext() if self._is_held else self.hold():
                if not (grown and all(map(self._append, record.entries[count:]))):
                    self._rewrite(record, with_room=grown)
                    self._saved, self._entries = head, list(record.entries)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise RecordError(f"{self.name} cannot be written: {reason}.") from None

    def _append(self, entry: Entry) -> bool:
        data, room = f",\n  {json.dumps(entry._asdict())}".encode(), self._room
        new_block = room.start // _BLOCK != (room.start + len(data)) // _BLOCK
        start = room.start + new_block * (_BLOCK - room.start % _BLOCK)
        if len(data) >= _BLOCK or start + len(data) > room.stop or self._stamp != stamp(self.path):
            return False
        self._room = range(0)
        with self.path.open("r+b") as file:
            if new_block:
                # After a power cut, the disk must not have this move without those before it.
                os.fsync(file.fileno())
            file.seek(start)
            file.write(data)
        self._entries.append(entry)
        self._stamp, self._room = stamp(self.path), range(start + len(data), room.stop)
        return True

    def _rewrite(self, record: Record, with_room: bool) -> None:
        self._room, data = range(0), record.to_json().encode()
        end, room = data.find(b'\n ],\n "failed_move"'), with_room * (len(data) // 4 + _BLOCK)
        if len(data) + room > _LARGEST_FILE:
            raise ValueError("the game is too long for a record")
        if os.path.lexists(self._link):
            self._insist_nothing_is_lost(record)
        write_whole(self.path, data[:end] + b" " * room + data[end:])
        self._stamp, self._room = stamp(self.path), range(end, end + room)

    def _insist_nothing_is_lost(self, record: Record) -> None:
        with contextlib.suppress(RecordError):
            there = Record.read(self.path)
            is_start = there.entries == record.entries[: len(there.entries)]
            if there[:2] == record[:2] and (is_start or there.entries == self._entries):
                return
        if self._saved:
            raise RecordError(f"{self.name} has been changed by something else.")
        raise RecordError(
            f"{self.name} already exists and holds something else. Choose another name."
        )


def stamp(path: Path) -> tuple[int, int, int] | None:
    """It changes when the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class _Damaged(Exception):
    pass


def _field(data: Any, key: str, type: Any, of: Any = object) -> Any:
    value = data.get(key) if isinstance(data, dict) else None
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not isinstance(value, type) or not all(isinstance(item, of) for item in inside):
        raise _Damaged(key)
    return value


def _record(data: dict[str, Any]) -> Record:
    _field(data, "version", int)
    usual, limits = asdict(Limits()), _field(data, "limits", dict, int)
    if not all(name in usual and 0 <= value < 2**63 for name, value in limits.items()):
        raise _Damaged("limits")
    recipe = Recipe(
        _field(data, "game", str),
        _field(data, "files", dict, str),
        _field(data, "players", int),
        _field(data, "options", dict, int | str),
        evolve(Limits(), **limits),
    )
    seats = _field(data, "seats", list, str)
    if len(seats) != recipe.players or recipe.name not in recipe.texts:
        raise _Damaged("seats" if recipe.name in recipe.texts else "files")
    entries = [
        Entry(
            _field(entry, "seat", int),
            _field(entry, "move", str),
            _field(entry, "chance", list, str),
        )
        for entry in _field(data, "moves", list)
    ]
    chance, failed = (
        _field(data, "setup_chance", list | None, str),
        _field(data, "failed_move", str | None),
    )
    names = tuple(_field(data, "names", list | None, str) or ())
    return Record(recipe, _field(data, "seed", int), seats, chance, entries, failed, names)


def chance_in(state: State) -> list[str]:
    """What chance did since the last move."""
    words, outcomes = Words(state.game.rules.components, ALL_KNOWING), []
    for event in state.events:
        match event:
            case Rolled(die):
                outcomes.append(f"rolled {words.piece(die)}")
            case Shuffled(pieces=pieces):
                outcomes.append(f"shuffled {', '.join(piece.design.name for piece in pieces)}")
            case Moved(piece, at_random=True):
                outcomes.append(f"picked {piece.design.name}")
            case Picked(value):
                outcomes.append(f"picked {words.value(value)}")
    return outcomes


def discloses(before: State, after: State) -> bool:
    """Whether the move between them rolled, or let someone learn what was hidden from them."""
    if after.peeks.unaware >> (before.seat or 1) - 1 & 1:
        return True
    reader = before.game.runner.open(before.data).reader
    for event in after.events:
        if isinstance(event, Rolled | Picked | Clued):
            return True
        if isinstance(event, Moved) and event.source.family and event.source.family.mixed:
            return True
        if isinstance(event, Said) and (after.peeks.unaware or event.heard != EVERYONE):
            return True
        if isinstance(event, Moved | Shown):
            piece, picked = event.piece, isinstance(event, Moved) and event.at_random
            if piece.known & ~reader.piece(piece.number).known or (picked and piece.known):
                return True
    # Nothing happens until the last of the choices made at once, which shows the others.
    return before.at_once and bool(after.events)


class Match:
    """Not the real one: this is where the pickles of 0.1.0 look for it."""

    def __new__(cls) -> Match:
        refuse_pickle()
