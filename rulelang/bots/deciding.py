"""Set a bot to work on a machine, with settings that suit the game."""

from __future__ import annotations

import functools
from typing import NamedTuple

from rulelang.bots import memory, race
from rulelang.bots.judging import TO_THE_END
from rulelang.bots.names import read_bot
from rulelang.lower.ir import DRAW, WAITING
from rulelang.lower.machine import Machine
from rulelang.lower.primitives.chance import WORD, bot_seed_for
from rulelang.lower.program import Extension
from rulelang.play.engines import check_status, machine_for
from rulelang.play.game import Game

_ITERATIONS_AT_A_TIME = 250
"""Few enough for Ctrl-C to be heard at once."""


class Style(NamedTuple):
    iterations: int
    horizon: int
    """Turns to play on before the hint is asked."""
    ripe: int
    """Visits that a node needs before the moves after it are listed."""
    exploration: int = 60
    """In hundredths of a win."""
    tries: int = 1
    """Random turns to pick the best of, by the hint, for each turn that is played on."""


_GREEDY = Style(0, 1, race.NEVER_RIPE)
"""It looks to the end of the turn, as a move may pay only after further decisions."""


def search_style(machine: Machine) -> Style:
    rules, seats = machine.program.rules, machine.table.seats
    if not rules.hint:
        return Style(12_000, TO_THE_END, ripe=1)
    if rules.components.cooperative or seats == 1:
        return Style(400, horizon=3, ripe=600, exploration=15, tries=12)
    # Against rivals, look as far as the end of the seat's own next turn.
    return Style(1500, horizon=seats + 1, ripe=600, exploration=15, tries=4)


def bot_machine(game: Game, engine: str | None = None) -> Machine:
    """This thread's machine on which every bot can decide. The first call compiles it."""
    rules, seats = game.rules, range(game.players)
    teams = [rules.components.team_mask(team) for team in range(rules.components.teams)]
    everyone = (1 << game.players) - 1
    sides = [everyone] if rules.components.cooperative else teams
    rivals = tuple(
        everyone & ~next((side for side in sides if side >> seat & 1), 1 << seat) for seat in seats
    )
    measure = rules.hint or rules.score
    return machine_for(game, _extension(rivals, bool(measure and measure.lowest_wins)), engine)


@functools.cache
def _extension(rivals: tuple[int, ...], lowest_wins: bool) -> Extension:
    constants = {"hint_sign": -1 if lowest_wins else 1}
    return Extension((race.begin, race.think), memory.columns(rivals), constants, len(memory.SLOTS))


def decide(machine: Machine, bot: str, seed: int) -> None:
    """Leave the bot's move in the `answer` column of a `bot_machine`, and the state as it is."""
    name, iterations = read_bot(bot)
    machine.table.bot_seed[0] = bot_seed_for(seed & WORD)
    if name == "random":
        check_status(machine, machine.table.run(DRAW))
        return
    style = _GREEDY if name == "greedy" else search_style(machine)
    status = machine.call(race.begin, iterations or style.iterations, *style[1:])
    while check_status(machine, status) == WAITING:
        status = machine.call(race.think, _ITERATIONS_AT_A_TIME)
