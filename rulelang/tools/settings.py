"""The player counts and options at which a game is most likely to go wrong."""

from __future__ import annotations

import random
from collections.abc import Container
from typing import NamedTuple

from rulelang.model.rules import OptionValue
from rulelang.play.game import Game

_MIXTURES = 4
"""How many settings put each option at one extreme or the other, by chance."""


class Setting(NamedTuple):
    players: int
    options: dict[str, OptionValue]
    """Only those that differ from the game under test."""

    def __str__(self) -> str:
        words = {True: "yes", False: "no"}
        shown = [(n, words[v] if isinstance(v, bool) else v) for n, v in self.options.items()]
        return " ".join([f"--players {self.players}", *(f"--set {n}={v}" for n, v in shown)])


def extreme_settings(
    game: Game, players: int | None = None, fixed: Container[str] = ()
) -> list[Setting]:
    """Each player count, each option at each extreme, then all of them at extremes together."""
    counts = (
        [players] if players else sorted(game.rules.player_counts, key=lambda n: n != game.players)
    )
    extremes = {
        name: [choices[0], choices[-1]] if isinstance(choices, range) else list(choices)
        for name, option in game.rules.options.items()
        if name not in fixed and (choices := option.choices)
    }
    found = [Setting(count, {}) for count in counts]
    found += [Setting(game.players, {n: v}) for n, values in extremes.items() for v in values]
    found += [
        Setting(end(counts), {name: values[at] for name, values in extremes.items()})
        for end, at in ((min, 0), (max, -1))
    ]
    chance = random.Random(0)
    found += [
        Setting(chance.choice(counts), {n: chance.choice(values) for n, values in extremes.items()})
        for _ in range(_MIXTURES)
    ]
    changes = [
        Setting(count, {n: v for n, v in options.items() if v != game.options[n]})
        for count, options in found
    ]
    return list({str(setting): setting for setting in changes}.values())
