"""A state that a seat cannot tell from the real one."""

from __future__ import annotations

import functools

from rulelang.model.secrecy import Reach
from rulelang.play.engines import QUICK, machine_for
from rulelang.play.loaded_rules import LoadedRules
from rulelang.problems import Problem, RulesError
from rulelang.runtime.primitives import replay, sampling
from rulelang.runtime.program import Extension
from rulelang.runtime.recollection import Needs, Past
from rulelang.runtime.tabletop import Tabletop

_WORK, _TRIES = 6_000_000_000, 30_000
_WANDERS = 4
_LITTLE_WORK = 300_000


def finds_a_past(t: Tabletop, seat: int, seed: int, work: int) -> int:
    if not replay.recall(t, seat):
        return 0
    replay.begin_search(t, seat, seed)
    return replay.search(t, seat, work, _TRIES)


def imagine(t: Tabletop, seat: int, seed: int) -> int:
    if not finds_a_past(t, seat, seed, _WORK):
        return 0
    for _ in range(_WANDERS):
        replay.wander(t, seat)
    replay.present(t, seat, seed)
    return 1


@functools.lru_cache(64)
def _extension(needs: Needs) -> Extension:
    entries, slots = (imagine, finds_a_past), len(replay.SLOTS)
    return Extension(entries, (), {}, slots, needs.columns, needs.constants)


def sample(game: LoadedRules, state: bytes, past: Past | None, seat: int, seed: int) -> bytes:
    needs = Needs.of(game.program)
    runner = game.runner.open(state)
    if runner.table.ending[0] >= 0:
        return state  # The final scores and trackers show, and any hidden piece may be in them.
    if not (past and needs) or game.rules.secrecy.reach == Reach.PIECES:
        sampling.sample(runner.table, seat, seed)
        return runner.machine.state()
    machine = machine_for(game, _extension(needs))
    past.lend_to(machine)
    if not machine.call(imagine, seat, seed):
        raise RulesError([out_of_reach(game)])
    return machine.state()


def misfit(game: LoadedRules, past: Past | None, seat: int) -> int:
    """How many mistakes are left in the best past after a short search."""
    needs = Needs.of(game.program)
    if not (past and needs):
        return 0
    if past.length <= replay.LONGEST_MEMORY:
        # An easy one is found before anything could be compiled.
        machine = machine_for(game, _extension(needs), "interpreter")
        past.lend_to(machine)
        if machine.call(finds_a_past, seat, 0, _LITTLE_WORK):
            return 0
    machine = machine_for(game, _extension(needs), QUICK)
    past.lend_to(machine)
    machine.call(finds_a_past, seat, 0, _WORK // 6)
    return machine.table.misfit[0]


def out_of_reach(game: LoadedRules, warning: bool = False) -> Problem:
    rules = game.rules
    message = (
        "This keeps a secret that bots must work out by playing the game again from "
        f"{'its start' if rules.secrecy.reach == Reach.GAME else 'the start of the turn'}, "
        "and they cannot always find a way that fits all they have seen."
    )
    advice = "They then play weakly, and a study gives no verdict. A secret card or die is easier."
    return Problem(
        "bots-know-less", rules.secrecy.cause or rules.span, message, advice, warning=warning
    )
