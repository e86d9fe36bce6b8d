"""What may be varied: an option or the number of players, and the values to choose from."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from rulelang.model.rules import OptionValue
from rulelang.play.game import Game
from rulelang.problems import did_you_mean, listing, printable
from rulelang.studies.plan import StudyError, Sweep

Setting: TypeAlias = tuple[int, ...]
"""For each dial, the position of its value."""
_STEPS = 8
_WIDE = 200


class Dial(NamedTuple):
    name: str
    values: Sequence[OptionValue]
    is_ordered: bool
    is_players: bool

    @classmethod
    def parse(cls, text: str, game: Game) -> Dial:
        """`NAME` for all its values, or as `--sweep` takes it."""
        name, options = text.partition("=")[0].strip(), game.rules.options
        if name not in (*options, "players"):
            advice = did_you_mean(name, (*options, "players")) or (
                f"It has {listing(f'`{each}`' for each in (*options, 'players'))}."
                " To vary another number, make it an `option`."
            )
            raise StudyError(f"--vary: this game has no option `{printable(name)}`. {advice}")
        allowed: Sequence[OptionValue] = game.rules.player_counts
        allowed = options[name].choices if name in options else allowed
        dial = cls(name, allowed, isinstance(allowed, range), name not in options)
        if "=" in text:
            wanted = Sweep.values_in(text, "--vary")
            if isinstance(wanted, range):
                # The game says what is wrong with a value that it does not allow.
                for end in (wanted[0], wanted[-1]):
                    dial._read(game, end)
                return dial._replace(values=wanted if wanted.step > 0 else wanted[::-1])
            values = {dial._read(game, value): None for value in wanted}
            return dial._replace(values=sorted(values, key=allowed.index))
        if not allowed[1:]:
            raise StudyError(f"--vary: `{name}` can only be {allowed[0]} in this game.")
        return dial

    def _read(self, game: Game, value: OptionValue) -> OptionValue:
        if not self.is_players:
            return game.with_settings(options={self.name: str(value)}).options[self.name]
        if not (
            str(value).isascii() and str(value).isdigit() and 0 < len(str(value).lstrip("0")) < 9
        ):
            raise StudyError("--vary: a number of players is a whole number from 1 up.")
        return game.with_settings(players=int(value)).players

    def own(self, game: Game) -> OptionValue:
        return game.players if self.is_players else game.options[self.name]

    def start(self, game: Game) -> int:
        """The game's own value, or the middle one."""
        own = self.own(game)
        return self.values.index(own) if own in self.values else len(self.values) // 2

    def ends(self) -> Sequence[int]:
        count = len(self.values)
        return (0, count - 1) if self.is_ordered else range(count)

    @property
    def _is_wide(self) -> bool:
        return len(self.values) > _WIDE

    def along(self, position: int) -> float:
        """In a wide range, from 10 to 100 is as far as from 100 to 1,000."""
        return math.log1p(position) if self._is_wide else position

    def around(self, tried: Iterable[int]) -> list[int]:
        """The positions worth thinking of, which lie closer together where more were tried."""
        marks = sorted({*tried, *self.ends()})
        found = {*marks}
        for low, high in pairwise(marks):
            first, last = self.along(low), self.along(high)
            steps = (first + (last - first) * n / _STEPS for n in range(_STEPS))
            found |= {
                low + 1,
                high - 1,
                *(round(math.expm1(x) if self._is_wide else x) for x in steps),
            }
        return sorted(found)


def values_of(dials: Sequence[Dial], setting: Setting) -> dict[str, OptionValue]:
    return {dial.name: dial.values[at] for dial, at in zip(dials, setting, strict=True)}


def game_with(game: Game, dials: Sequence[Dial], setting: Setting) -> Game:
    """Raises RulesError if these values do not go together."""
    values = values_of(dials, setting)
    players = next((int(values.pop(d.name)) for d in dials if d.is_players), None)
    return game.with_settings(players, values)
