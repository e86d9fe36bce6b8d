"""What a study is to play: which games, between which bots, from which seeds."""

from __future__ import annotations

import functools
import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from attrs import field, frozen

from rulelang.bots.names import BY_CHANCE, HUMAN, parse_seats
from rulelang.play.game import Game, Recipe
from rulelang.problems import printable
from rulelang.shell import setting
from rulelang.workers import WorkError

SEEDS_APART = 1_000_000_000
MOST_ARMS = 50
DEFAULT_SEATS = "greedy"
"""Plays with a purpose, unlike `random`, and answers in seconds, unlike `search`."""


StudyError = WorkError
"""A study cannot be run as it was asked for."""


def game_seeds(study_seed: int, games: int) -> range:
    """Game 12 of the study with seed 7 has the seed 7000000012."""
    first = study_seed * SEEDS_APART + 1
    return range(first, first + games)


@frozen
class Arm:
    """One game with one bot in each seat. It carries the rules' text, so it can go anywhere."""

    label: str
    seats: tuple[str, ...]
    recipe: Recipe = field(eq=False)
    _key: str = field(init=False)

    @_key.default
    def _digest(self) -> str:
        return hashlib.sha256(ascii(self.recipe).encode()).hexdigest()

    @classmethod
    def of(cls, game: Game, seats: str = DEFAULT_SEATS, label: str | None = None) -> Arm:
        try:
            names = parse_seats(seats, game.players)
        except ValueError as error:
            raise StudyError(f"--seats: {error}") from None
        if HUMAN in names:
            raise StudyError("--seats: only bots play in a study. Use `rulelang run` to play.")
        arm = cls(label or game.title, tuple(names), game.recipe)
        if not game.program.traced:
            _loaded(arm._key).setdefault(False, game)
        return arm

    def game(self, traced: bool = False) -> Game:
        """Loaded once in each process."""
        games = _loaded(self._key)
        if traced not in games:
            games[traced] = self.recipe.load(traced)
        return games[traced]

    @property
    def all_random(self) -> bool:
        """Whether one bot that does not think has every seat."""
        return self.seats[0] in BY_CHANCE and len(set(self.seats)) == 1

    @property
    def evenly(self) -> bool:
        return self.seats[0] == "uniform"


@functools.lru_cache(2 * MOST_ARMS)
def _loaded(key: str) -> dict[bool, Game]:
    return {}


class Plan(NamedTuple):
    """Every arm plays every seed."""

    arms: tuple[Arm, ...]
    engine: str | None = None
    watched: bool = False
    """Whether to step through each decision and count what is used."""
    baseline: int | None = None
    """The arm that the others are set against, game by game."""
    rows: bool = False
    """Whether to write a CSV row for each game."""


class Side(NamedTuple):
    """Seats that win and lose together."""

    name: str
    seats: tuple[int, ...]


def sides_of(game: Game) -> list[Side]:
    seats, teams = tuple(range(1, game.players + 1)), game.rules.components.teams
    if game.cooperative or game.players == 1:
        return [Side("the players" if game.players > 1 else "the player", seats)]
    if teams:
        return [Side(f"team {team + 1}", seats[team::teams]) for team in range(teams)]
    return [Side(f"seat {seat}", (seat,)) for seat in seats]


class Sweep(NamedTuple):
    """An option, or `players`, and the values to try."""

    name: str
    values: Sequence[str]

    @classmethod
    def parse(cls, text: str) -> Sweep:
        values = cls.values_in(text, "--sweep")
        if len(values) > MOST_ARMS:
            raise StudyError(
                f"--sweep: that is {len(values):,} values, and {MOST_ARMS} is the most."
                " Take steps, as in NAME=0..100:10."
            )
        return cls(text.partition("=")[0].strip(), [str(value) for value in values])

    @staticmethod
    def values_in(text: str, flag: str) -> list[str] | range:
        name, _, wanted = (part.strip() for part in text.partition("="))
        values: list[str] | range = list(dict.fromkeys(v.strip() for v in wanted.split(",")))
        if found := re.fullmatch(r"(-?\d{1,10}) *\.\. *(-?\d{1,10})(?::([1-9]\d{0,9}))?", wanted):
            first, last, step = (int(number or 1) for number in found.groups())
            way = 1 if first <= last else -1
            values = range(first, last + way, step * way)
        if not name or (not found and (".." in wanted or "" in values)):
            forms = "NAME=A..B, NAME=A..B:STEP or NAME=A,B,C"
            raise StudyError(f"{flag}: write {forms}, not `{printable(text)}`.")
        return values

    def value_in(self, game: Game) -> object:
        return game.options.get(self.name, game.players)

    def arms(self, game: Game, seats: str) -> tuple[list[Arm], int]:
        """An arm for each value, and the baseline: the game as it is, or else the first."""
        if self.name == "players" and self.name not in game.options:
            if not all(re.fullmatch("[1-9][0-9]{0,8}", value) for value in self.values):
                raise StudyError("--sweep: a number of players is a whole number from 1 up.")
            games = [game.with_settings(players=int(value)) for value in self.values]
        else:
            games = [game.with_settings(options={self.name: value}) for value in self.values]
        values = [self.value_in(each) for each in games]
        arms = [
            Arm.of(each, seats, f"{self.name}={setting(value)}")
            for each, value in zip(games, values, strict=True)
        ]
        own = self.value_in(game)
        return arms, values.index(own) if own in values else 0
