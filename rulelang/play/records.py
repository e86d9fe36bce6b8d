"""A game with its history, and the JSON file that it is kept in.

A record holds the text of the rules, the settings, the seed and the moves, so it replays whatever
becomes of the rule file. It also lists what chance did, for people to read and as a check.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from attrs import asdict, evolve

from rulelang.cache import write_whole
from rulelang.limits import Limits
from rulelang.model.events import Moved, Rolled, Shown, Shuffled
from rulelang.model.values import ALL_KNOWING
from rulelang.play.game import Game, Recipe, new_seed
from rulelang.play.moves import Move
from rulelang.play.narration import Line
from rulelang.play.state import State
from rulelang.play.words import Words
from rulelang.problems import IllegalMove, RulesError, printable

FORMAT = "rulelang record"
VERSION = 1
_LARGEST_FILE = 64_000_000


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

    def write(self, path: str | os.PathLike[str], replacing: bool = False) -> None:
        """Without `replacing`, only a record of this same game and seed is ever overwritten."""
        name = printable(os.fspath(path))
        if not replacing and os.path.lexists(path) and not self._is_kept_at(path):
            raise RecordError(
                f"{name} already exists and holds something else. Choose another name."
            )
        try:
            write_whole(Path(os.path.realpath(path)), self.to_json().encode())
        except (OSError, ValueError) as error:
            raise RecordError(
                f"{name} cannot be written: {getattr(error, 'strerror', error)}."
            ) from None

    def _is_kept_at(self, path: str | os.PathLike[str]) -> bool:
        try:
            return Record.read(path)[:2] == self[:2]
        except RecordError:
            return False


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
    usual, lowered = asdict(Limits()), _field(data, "limits", dict, int)
    if not all(0 < value <= usual.get(name, 0) for name, value in lowered.items()):
        raise _Damaged("limits")
    recipe = Recipe(
        _field(data, "game", str),
        _field(data, "files", dict, str),
        _field(data, "players", int),
        _field(data, "options", dict, int | str),
        evolve(Limits(), **lowered),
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
    return Record(recipe, _field(data, "seed", int), seats, chance, entries, failed)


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
    return outcomes


class Match:
    """One game from its start: every state so far, and who sits where."""

    def __init__(
        self, game: Game, seed: int | None = None, seats: Sequence[str] | None = None
    ) -> None:
        self.game = game
        self.seed = new_seed() if seed is None else seed
        self.seats = list(seats or ["human"] * game.players)
        self.states = [game.start(self.seed)]
        """The state after setup, then the one after each entry."""
        self.entries: list[Entry] = []
        self.failed_move: str | None = None
        self._own_files: set[str] = set()

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(self, move: Move | str) -> Move:
        state, seat = self.state.copy(), self.state.seat
        try:
            played = state.play(move)
        except RulesError:
            self.failed_move = str(move)
            raise
        self.states.append(state)
        self.entries.append(Entry(seat or 0, played.text, chance_in(state)))
        self.failed_move = None
        return played

    def undo(self, keep: int) -> None:
        """Go back to when only the first `keep` moves had been made."""
        del self.entries[keep:], self.states[keep + 1 :]
        self.failed_move = None

    def disclosed_since(self, keep: int) -> bool:
        """Whether undoing to there would take back a roll, or a sight of something hidden."""
        for before, after in zip(self.states[keep:], self.states[keep + 1 :], strict=False):
            for event in after.events:
                if isinstance(event, Rolled):
                    return True
                if isinstance(event, Moved | Shown):
                    piece, reader = event.piece, self.game.runner.open(before.data).reader
                    picked = isinstance(event, Moved) and event.at_random and piece.known
                    if picked or piece.known & ~reader.piece(piece.number).known:
                        return True
        return False

    def story(self, seat: int | None, all_knowing: bool = False) -> list[Line]:
        return [line for state in self.states for line in state.story(seat, all_knowing)]

    def record(self) -> Record:
        chance = chance_in(self.states[0])
        return Record(
            self.game.recipe, self.seed, self.seats, chance, list(self.entries), self.failed_move
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        self.record().write(path, replacing=os.path.realpath(path) in self._own_files)
        self._own_files.add(os.path.realpath(path))

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Match:
        return cls.replay(Record.read(path))

    @classmethod
    def replay(cls, record: Record, traced: bool = False) -> Match:
        """Play the record's entries. Its `failed_move`, if it has one, is kept but not played."""
        match = cls(record.recipe.load(traced), record.seed, record.seats)
        if record.setup_chance not in (None, chance_in(match.state)):
            raise RecordError("This record is damaged: its setup does not follow from its seed.")
        for number, entry in enumerate(record.entries, 1):
            what = f"This record is damaged: move {number} (`{printable(entry.move[:80])}`)"
            try:
                match.play(entry.move)
            except IllegalMove as refusal:
                raise RecordError(f"{what} is not legal. {refusal}") from None
            if (entry.seat, entry.chance) != (match.entries[-1].seat, match.entries[-1].chance):
                raise RecordError(f"{what} does not lead to what the record says.")
        match.failed_move = record.failed_move
        return match
