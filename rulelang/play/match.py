"""A game with its history."""

from __future__ import annotations

import copy
import json
import os
import unicodedata
import zlib
from collections.abc import Sequence
from pathlib import Path

from attrs import asdict

from rulelang.limits import Limits
from rulelang.play.game import Game, new_seed
from rulelang.play.history import History, States
from rulelang.play.moves import Move
from rulelang.play.narration import Line
from rulelang.play.records import Entry, Record, RecordError, RecordFile, chance_in, discloses
from rulelang.play.state import State
from rulelang.play.words import seat_name
from rulelang.problems import IllegalMove, RulesError, counted, listing, printable

LONGEST_NAME = 24
_MOST_CHANCE = 1_000_000
"""Letters of chance spelt out in a match. After that a checksum does, or memory would fill."""


class Match:
    """One game from its start: every state so far, and who sits where."""

    def __init__(
        self,
        game: Game,
        seed: int | None = None,
        seats: Sequence[str] | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        self.game = game
        self.seed = new_seed() if seed is None else seed
        self.seats = list(seats or ["human"] * game.players)
        if len(self.seats) != game.players:
            raise ValueError(f"Give one name for each seat: {game.players}, not {len(self.seats)}.")
        self.names = player_names(names or (), game.players)
        self._history = History(game.start(self.seed, self.names))
        self.entries: list[Entry] = []
        self.failed_move: str | None = None
        self._setup_chance = chance_in(self.state)
        self._chance_letters = 0
        self._disclosures = bytearray()
        self._files: dict[Path, RecordFile] = {}

    @property
    def state(self) -> State:
        return self._history.last

    @property
    def states(self) -> States:
        """The state after setup, then the one after each entry."""
        return States(self._history.after, range(len(self.entries) + 1))

    def play(self, move: Move | str) -> Move:
        before, state = self.state, self.state.copy()
        try:
            played = state.play(move)
        except RulesError:
            self.failed_move = str(move)
            raise
        chance = chance_in(state)
        self._chance_letters += sum(map(len, chance))
        if chance and self._chance_letters > _MOST_CHANCE:
            chance = _checksum(chance)
        self._disclosures.append(discloses(before, state))
        self._history.append(played.code, state)
        self.entries.append(Entry(before.seat or 0, played.text, chance))
        self.failed_move = None
        return played

    def copy(self) -> Match:
        """One that can be played on, and read, apart from this. It has no record files."""
        twin = copy.copy(self)
        twin._history, twin.entries = self._history.copy(), list(self.entries)
        twin._disclosures, twin._files = bytearray(self._disclosures), {}
        return twin

    def undo(self, keep: int) -> None:
        """Go back to when only the first `keep` moves had been made."""
        self._history.truncate(len(self.entries[:keep]))
        del self.entries[keep:], self._disclosures[keep:]
        self.failed_move = None

    def disclosed_since(self, keep: int) -> bool:
        """Whether undoing to there would take back a roll, or a sight of something hidden."""
        return 1 in self._disclosures[keep:]

    def story(self, seat: int | None, all_knowing: bool = False) -> list[Line]:
        return [line for state in self.states for line in state.story(seat, all_knowing)]

    def record(self, copy: bool = True) -> Record:
        """Without `copy` it costs nothing, but is good only until the next move."""
        entries = list(self.entries) if copy else self.entries
        named = self.names != player_names((), self.game.players)
        start = self.game.recipe, self.seed, self.seats, self._setup_chance
        return Record(*start, entries, self.failed_move, tuple(self.names) if named else ())

    def save(self, path: str | os.PathLike[str]) -> None:
        file = RecordFile(path)
        self._files.setdefault(file.path, file).save(self.record(copy=False))

    @classmethod
    def open(cls, path: str | os.PathLike[str], limits: Limits | None = None) -> Match:
        """A record may raise a limit only as far as `limits` does."""
        record = Record.read(path)
        match, file = cls.replay(record, limits=limits), RecordFile(path, record)
        match._files[file.path] = file
        return match

    @classmethod
    def replay(cls, record: Record, traced: bool = False, limits: Limits | None = None) -> Match:
        """Play the record's entries. Its `failed_move`, if it has one, is kept but not played."""
        _insist_within(record.recipe.limits, limits or Limits())
        try:
            names = player_names(record.names, len(record.seats))
        except ValueError as error:
            raise RecordError(f"This record's names are damaged. {error}") from None
        match = cls(record.recipe.load(traced), record.seed, record.seats, names)
        if record.setup_chance not in (None, match._setup_chance):
            raise RecordError("This record is damaged: its setup does not follow from its seed.")
        for number, entry in enumerate(record.entries, 1):
            what = f"This record is damaged: move {number} (`{printable(entry.move[:80])}`)"
            try:
                match.play(entry.move)
            except IllegalMove as refusal:
                raise RecordError(f"{what} is not legal. {refusal}") from None
            made, chance = match.entries[-1], chance_in(match.state)
            if entry.seat != made.seat or entry.chance not in (chance, _checksum(chance)):
                raise RecordError(f"{what} does not lead to what the record says.")
            match.entries[-1] = made._replace(chance=entry.chance)
        match.failed_move = record.failed_move
        return match


def player_names(given: Sequence[str], players: int) -> list[str]:
    """One for each seat; a seat with none is called by its number. Raises ValueError."""
    if len(given) > players:
        raise ValueError(f"There are {len(given)} names for {counted(players, 'seat')}.")
    tidy = [" ".join(unicodedata.normalize("NFC", name).split()) for name in given]
    names = [name or seat_name(seat) for seat, name in enumerate(tidy + [""] * players)][:players]
    for seat, name in enumerate(names):
        if len(name) > LONGEST_NAME or printable(name) != name:
            raise ValueError(f"A name is up to {LONGEST_NAME} letters that can be shown.")
        if name.casefold() in (other.casefold() for other in names[:seat]):
            raise ValueError(f"Two players are called {name}.")
    return names


def _checksum(chance: list[str]) -> list[str]:
    return [f"checksum {zlib.crc32(json.dumps(chance).encode()):08x}"]


def _insist_within(wanted: Limits, allowed: Limits) -> None:
    raised = [
        f"`{name}` to {value:,}"
        for name, value in asdict(wanted).items()
        if value > max(getattr(allowed, name), getattr(Limits(), name))
    ]
    if raised:
        raise RecordError(
            f"This record raises the safety limits: {listing(raised, most=len(raised))}. If you "
            "trust it, add --allow-limits to `resume` or `replay`, or `limits` to `Match.open`."
        )
