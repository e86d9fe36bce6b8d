"""Set a bot to work on a machine, with settings that suit the game."""

from __future__ import annotations

import functools
from typing import NamedTuple, TypeAlias, cast
from weakref import WeakKeyDictionary

from rulelang.bots import memory, race, slips
from rulelang.bots.memory import TO_THE_END
from rulelang.bots.names import BY_CHANCE, read_bot
from rulelang.model.statements import Scored
from rulelang.play.engines import check_status, machine_for
from rulelang.play.loaded_rules import LoadedRules
from rulelang.runtime.ir import DRAW, WAITING
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.chance import WORD, bot_seed_for
from rulelang.runtime.program import Extension
from rulelang.runtime.recollection import Needs, Past

_STEPS_AT_A_TIME = 50_000_000
"""Few enough for Ctrl-C to be heard at once."""
_STEPS_FOR_A_MOVE = 3_000_000_000
"""About half a second in native code. A clock would not give one game for one seed."""


class Style(NamedTuple):
    iterations: int
    horizon: int
    """Turns to play on before the hint is asked."""
    exploration: int = 15
    """In hundredths of a win."""
    allowance: int = _STEPS_FOR_A_MOVE
    """Steps of the rules after which the remaining iterations are dropped."""
    thrifty: bool = False
    """Whether to stop once the winner is clear, and to play the tries on with less care."""


_GREEDY = Style(0, horizon=1, allowance=race.UNLIMITED)
"""It looks to the end of the turn, as a move may pay only after further decisions."""


class Slips(NamedTuple):
    notices: int = slips.EVERY_MOVE
    """Of a hundred moves."""
    blur: int = 0
    """The most by which a move is misjudged, in thousandths of a win."""


LEARNERS = {
    1: Slips(3, 800),
    2: Slips(10, 230),
    3: Slips(17, 150),
    4: Slips(23, 110),
    5: Slips(30, 80),
    6: Slips(40, 55),
    7: Slips(53, 36),
    8: Slips(71, 20),
    9: Slips(96, 5),
}
"""By level. `benchmarks/learners.py` shows whether the steps are even."""


_Plan: TypeAlias = tuple[bool, tuple[int, ...]]
"""Whether moves are drawn evenly, and a `Style` and `Slips` for a bot that thinks."""
# A quick bot takes about as long over a move as Python would to work these out again.
_plans = WeakKeyDictionary[Machine, dict[str, _Plan]]()
_bot_seed_for = functools.lru_cache(16)(bot_seed_for)


class _Traits(NamedTuple):
    rivals: tuple[int, ...]
    is_scored: tuple[int, ...]
    has_sides: bool
    lowest_wins: bool
    most_steps: int


def search_style(machine: Machine) -> Style:
    rules, seats = machine.program.rules, machine.table.seats
    if not rules.hint:
        return Style(12_000, TO_THE_END, exploration=70)
    if rules.components.cooperative or seats == 1:
        return Style(400, horizon=3)
    if rules.has_secrets:
        return Style(200, horizon=2 * seats + 1, thrifty=True)
    # With everything in the open, the same choices come up again and again, and the tree pays.
    return Style(4000, horizon=4 * seats + 1)


def _tries_evenly(machine: Machine) -> bool:
    """Whether tries are played like `uniform`, which does not pass half the time in Go."""
    rules = machine.program.rules
    return not rules.hint and not rules.has_secrets


def bot_machine(game: LoadedRules, engine: str | None = None) -> Machine:
    """This thread's machine on which every bot can decide. The first call compiles it."""
    rules, seats = game.rules, range(game.players)
    teams = [rules.components.team_mask(team) for team in range(rules.components.teams)]
    everyone = (1 << game.players) - 1
    is_scored = tuple(int(isinstance(ending.outcome, Scored)) for ending in rules.endings)
    together = rules.components.cooperative or (is_scored and all(is_scored))
    sides = [everyone] if together else teams
    rivals = tuple(
        everyone & ~next((side for side in sides if side >> seat & 1), 1 << seat) for seat in seats
    )
    measure = rules.hint or rules.score
    lowest_wins = bool(measure and measure.lowest_wins)
    traits = _Traits(rivals, (*is_scored, 0), bool(rules.side), lowest_wins, rules.limits.steps)
    return machine_for(game, _extension(traits, Needs.of(game.program)), engine)


@functools.cache
def _extension(game: _Traits, needs: Needs | None) -> Extension:
    constants = {
        "hint_sign": -1 if game.lowest_wins else 1,
        "most_steps": game.most_steps,
        "has_sides": int(game.has_sides),
    }
    columns = memory.columns(game.rivals, game.is_scored)
    shared = (needs.columns, needs.constants) if needs else ((), {})
    slots = memory.WORLDS + (memory.MOST_WORLDS if needs else 0)
    return Extension((race.begin, race.think), columns, constants, slots, *shared)


def decide(machine: Machine, bot: str, seed: int, past: Past | None = None) -> bool:
    """Leave the bot's move in the `answer` column of a `bot_machine`, and the state as it is.

    Gives False if the bot had to guess, having found no sample that fits all that it has seen.
    """
    mind = cast(memory.Mind, machine.table)
    plans = _plans.get(machine) or _plans.setdefault(machine, {})
    evenly, settings = plans.get(bot) or plans.setdefault(bot, _plan(machine, bot))
    mind.bot_seed[0], mind.evenly[0] = _bot_seed_for(seed & WORD), evenly
    if not settings:
        check_status(machine, mind.run(DRAW))
        return True
    if mind.replays:
        (past or Past(machine.state(), mind.turns[0])).lend_to(machine)
    mind.budget[0], mind.race_horizon[0], mind.exploration[0], mind.allowance[0] = settings[:4]
    mind.thrifty[0], mind.notices[0], mind.blur[0] = settings[4:]
    status = machine.call(race.begin, _STEPS_AT_A_TIME)
    while check_status(machine, status) == WAITING:
        status = machine.call(race.think, _STEPS_AT_A_TIME)
    return not mind.lost[0]


def _plan(machine: Machine, bot: str) -> _Plan:
    name, number = read_bot(bot)
    if name in BY_CHANCE:
        return name == "uniform", ()
    if name != "search":
        return False, (*_GREEDY, *(LEARNERS[number] if number else Slips()))
    style = search_style(machine)
    if number:
        style = style._replace(iterations=number, allowance=race.UNLIMITED, thrifty=False)
    return _tries_evenly(machine), (*style, *Slips())
