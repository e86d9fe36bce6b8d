"""The jobs that a crew is given. What each returns depends on nothing but its plan and seeds."""

from __future__ import annotations

import time
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rulelang.bots.chooser import bot_machine, decide
from rulelang.bots.names import BY_CHANCE
from rulelang.play import faults
from rulelang.play.engines import machine_for
from rulelang.play.playouts import FAULTED, PLAYOUTS, play_on, random_games
from rulelang.problems import Problem, RulesError
from rulelang.runtime.ir import FAULT, OVER, PLAY, WAITING
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.chance import WORD, bot_seed_for
from rulelang.runtime.recollection import Past, answer_of
from rulelang.runtime.tabletop import NOTHING
from rulelang.studies import ledger, rows, watcher
from rulelang.studies.plan import Arm, Plan
from rulelang.studies.tally import Fault, Results, Tally

_MOVES_AT_A_TIME = 256
_GAMES_AT_A_TIME = 8000
"""Enough to make numpy worth calling."""
_STEPS_A_DECISION = 100_000
"""About what it costs to ask a bot from Python."""


class Played(NamedTuple):
    tallies: list[Tally]
    rows: str
    seconds: float
    slowness: float | None = 1.0
    """Of the code that played. None if some was optimised meanwhile, which took time of its own."""


def prepare(plan: Plan) -> tuple[set[str], list[str], float]:
    """Load and compile all that the plan needs. Gives the engines, any notices and the slowness."""
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always", RuntimeWarning)
        machines = [machines_of(plan, arm) for arm in plan.arms]
    engines = {machine.engine for each in machines for machine in each}
    slowness = sum(each[0].slowness for each in machines) / len(machines)
    return engines, [str(notice.message) for notice in notices], slowness


def parts_to_prepare(plan: Plan) -> list[Plan]:
    """Plans that need one machine each, and between them all that this one does."""
    parts = []
    for arm in plan.arms:
        if not (arm.all_random and plan.watched):
            parts.append(Plan((arm,), plan.engine))
        if plan.watched:
            parts.append(Plan((Arm("", ("random",), arm.recipe),), plan.engine, watched=True))
    return parts


def machines_of(plan: Plan, arm: Arm) -> list[Machine]:
    """Bots play on the first; a watcher, if there is one, is the last."""
    machines = []
    if not arm.all_random:
        machines.append(bot_machine(arm.game(), plan.engine))
    elif not plan.watched:
        machines.append(machine_for(arm.game(), PLAYOUTS, plan.engine))
    if plan.watched:
        machines.append(watcher.watcher_for(arm.game(traced=True), plan.engine))
    return machines


def play(plan: Plan, seeds: range) -> Played:
    first, *others = plan.arms
    *_, slowness = prepare(plan)
    start = time.perf_counter()
    tallies, written = [Tally() for _ in plan.arms], []
    for part in _games(plan, first, seeds, tallies[0]):
        results = [part] + [
            Results.joined(list(_games(plan, arm, part.seeds, tally)))
            for arm, tally in zip(others, tallies[1:], strict=True)
        ]
        for index, (arm, tally) in enumerate(zip(plan.arms, tallies, strict=True)):
            tally.add(arm.game(), results[index])
            if plan.baseline is not None and index != plan.baseline:
                base = plan.arms[plan.baseline].game(), results[plan.baseline]
                tally.set_against(arm.game(), results[index], *base)
        if plan.rows:
            written.append(rows.rows(plan.arms, results))
    seconds = time.perf_counter() - start
    is_steady = prepare(plan)[-1] == slowness
    return Played(tallies, "".join(written), seconds, slowness if is_steady else None)


def _games(plan: Plan, arm: Arm, seeds: range, tally: Tally) -> Iterator[Results]:
    machines = machines_of(plan, arm)
    game = arm.game()
    # A batch of random games does not say who was on which side.
    if arm.all_random and not plan.watched and not game.rules.side:
        yield from _random_games(plan, arm, seeds, machines[0])
        return
    if plan.watched:
        watcher.take_counts(machines[-1])
    notes: list[watcher.Notes] = []
    outcomes = [_step_through(plan, arm, machines, seed, tally, notes) for seed in seeds]
    table = np.array([numbers for numbers, _ in outcomes], np.int64)
    met = [fault for _, fault in outcomes if fault]
    columns: list[Any] = [*table.T[:5], *np.hsplit(table[:, 5:], [game.players]), met]
    results = Results(seeds, *columns)
    if plan.watched:
        tally.details.update(watcher.take_counts(machines[-1]))
        ledger.enter(game, tally, results, notes)
    yield results


def _random_games(plan: Plan, arm: Arm, seeds: range, machine: Machine) -> Iterator[Results]:
    parts: list[Results] = []
    for batch in random_games(arm.game(), seeds, plan.engine, arm.evenly):
        columns: list[Any] = [np.frombuffer(column, np.int32) for column in batch[1:]]
        columns[-1] = columns[-1].reshape(len(batch.seeds), -1)
        columns.append(np.empty((len(batch.seeds), 0), np.int32))
        # A fault ends its batch, so the machine still stands where it went wrong.
        faulted = batch.endings[-1] == FAULTED
        columns.append([_fault(batch.seeds[-1], faults.fault(machine))] if faulted else [])
        parts.append(Results(batch.seeds, *columns))
        if batch.seeds.stop >= min(seeds.stop, parts[0].seeds.start + _GAMES_AT_A_TIME):
            yield Results.joined(parts)
            parts = []


def _step_through(
    plan: Plan,
    arm: Arm,
    machines: list[Machine],
    seed: int,
    tally: Tally,
    notes: list[watcher.Notes],
) -> tuple[list[int], Fault | None]:
    last = machines[-1]
    t: Any = last.table
    try:
        status = _play_to_the_end(plan, arm, machines, seed, tally)
        problem = faults.fault(last) if status != OVER or t.measure_scores() == FAULT else None
    except RulesError as error:
        problem = error.problems[0]
    length = [t.turns[0], t.decisions[0]]
    sides = [NOTHING] * t.seats if arm.game().rules.side else []
    if problem:
        return [FAULTED, 0, 0, *length] + [0] * t.seats + sides, _fault(seed, problem)
    if plan.watched and t.ending[0] < len(arm.game().rules.endings):
        notes.append(watcher.take_notes(last, seed))
    numbers = [t.ending[0], t.winners[0], t.tied[0], *length, *t.measures]
    # An ending with winners has worked the sides out already. Any other may come before the deal.
    if sides and t.measure_sides() != FAULT:
        sides = list(t.measures)
    return numbers + sides, None


def _play_to_the_end(plan: Plan, arm: Arm, machines: list[Machine], seed: int, tally: Tally) -> int:
    table, counter = machines[0], machines[-1]
    counter.table.evenly[0] = arm.evenly
    if plan.watched:
        status = counter.call(watcher.begin, seed & WORD)
    if plan.watched and arm.all_random:
        while status == WAITING:
            status = counter.call(watcher.play_at_random, _MOVES_AT_A_TIME)
        return status
    t: Any = table.table
    table.load(table.first_state)
    t.generator[0] = seed & WORD
    if arm.all_random:
        t.bot_seed[0] = bot_seed_for(seed & WORD)
        while (status := table.call(play_on, _MOVES_AT_A_TIME)) == WAITING:
            pass
        return status
    past = Past(table.state(), 0) if t.replays else None
    status = int(t.run(PLAY))
    while status == WAITING:
        bot = arm.seats[t.asked[0]]
        if is_meant := bot not in BY_CHANCE:
            t.effort[0] = 0
        tally.lost += not decide(table, bot, seed, past)
        tally.thought += is_meant
        tally.work += _STEPS_A_DECISION
        if is_meant:
            tally.work += t.effort[0] + (t.replay_work[0] if past and t.effort[0] else 0)
        answer = answer_of(table) if past else b""
        # Counting would slow the bots down, so the watcher follows the game on its own machine.
        if plan.watched:
            counter.table.answer[:] = t.answer  # type: ignore[index]
            counter.call(watcher.play_answer, is_meant)
        status = t.run(PLAY)
        past = past and past.after(answer, table)
    return status


def _fault(seed: int, problem: Problem) -> Fault:
    return Fault(seed, problem.file, problem.line, problem.column, problem.message, str(problem))
