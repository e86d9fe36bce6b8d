"""The player counts and options at which a game is most likely to go wrong."""

from __future__ import annotations

import functools
import random
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from rulelang.check.checker import check
from rulelang.limits import collector_paused
from rulelang.model.rules import Option, OptionValue
from rulelang.play.game import Game
from rulelang.problems import RulesError
from rulelang.shell import setting

_MIXTURES = 4
"""How many settings put each option at one extreme or the other, by chance."""

_Changes = tuple[tuple[str, OptionValue], ...]
_OptionsFor = Callable[[int, _Changes], Mapping[str, Option]]


class Setting(NamedTuple):
    players: int
    options: dict[str, OptionValue]
    """Only those that differ from what the game under test has for these players."""

    def __str__(self) -> str:
        changes = (f" --set {name}={setting(value)}" for name, value in self.options.items())
        return f"--players {self.players}{''.join(changes)}"


def extreme_settings(
    game: Game, players: int | None = None, fixed: Container[str] = ()
) -> list[Setting]:
    """Each player count, each option at each extreme, then all of them at extremes together."""
    counts = (
        [players] if players else sorted(game.rules.player_counts, key=lambda n: n != game.players)
    )
    ends = {
        name: range(len(_extremes(option)))
        for name, option in game.rules.options.items()
        if name not in fixed and option.choices
    }
    wanted: list[tuple[int, dict[str, int]]] = [(count, {}) for count in counts]
    wanted += [(game.players, {name: end}) for name in ends for end in ends[name]]
    wanted += [(min(counts), dict.fromkeys(ends, 0)), (max(counts), dict.fromkeys(ends, -1))]
    chance = random.Random(0)
    wanted += [
        (chance.choice(counts), {name: chance.choice(ends[name]) for name in ends})
        for _ in range(_MIXTURES)
    ]

    @functools.cache
    def options_for(count: int, changed: _Changes) -> Mapping[str, Option]:
        if count == game.players and not changed:
            return game.rules.options
        return check(game.recipe.link(), count, game.chosen | dict(changed)).options

    with collector_paused():
        found = [_settled(count, picks, options_for) for count, picks in wanted]
    return list({str(each): each for each in found}.values())


def _extremes(option: Option) -> list[OptionValue]:
    choices = option.choices
    return [choices[0], choices[-1]] if isinstance(choices, range) else list(choices)


def _settled(players: int, picks: dict[str, int], options_for: _OptionsFor) -> Setting:
    """An option's range and default may follow from the players and from the options before it."""
    changed: dict[str, OptionValue] = {}
    for name, end in picks.items():
        try:
            option = options_for(players, tuple(changed.items()))[name]
        except RulesError:
            break  # The hunt loads this setting too, and reports why it cannot.
        if (value := _extremes(option)[end]) != option.value:
            changed[name] = value
    return Setting(players, changed)
