"""Play a study's games again, with one thing different from some moment on.

Up to that moment both games are the same, so whatever follows is the change's doing, or luck's.
"""

from __future__ import annotations

import contextlib
import time
from collections.abc import Sequence
from typing import NamedTuple

from rulelang.bots.chooser import decide
from rulelang.model.secrecy import Reach
from rulelang.problems import RulesError
from rulelang.runtime.ir import FAULT, OVER, PLAY, WAITING
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.chance import WORD, mix
from rulelang.runtime.primitives.sampling import sample
from rulelang.runtime.recollection import Past, answer_of
from rulelang.studies import jobs, things
from rulelang.studies.plan import Arm, Plan
from rulelang.studies.swaps import Moment, Suspect, Swap
from rulelang.studies.tally import Tally

GAMES_A_SECOND_TRY = 2.6
"""What one seed costs: the game itself, its second half, its last tenth, and a careless game."""
_MOMENTS = {"open_at_halfway": 50, "open_near_the_end": 90}


class Forks(NamedTuple):
    second_tries: range
    """The seeds that are tried again with new luck, and with a careless side."""
    suspects: tuple[tuple[Suspect, ...], ...]
    """For each arm."""


class _Outcome(NamedTuple):
    winners: int
    scores: list[int]


def can_fork(arm: Arm) -> bool:
    """A bot that needs the whole past would find that a changed state does not follow from it."""
    return arm.game().rules.secrecy.reach == Reach.PIECES


def play(forks: Forks, plan: Plan, seeds: range) -> jobs.Played:
    jobs.prepare(plan)
    start, tallies = time.perf_counter(), []
    for arm, suspects in zip(plan.arms, forks.suspects, strict=True):
        tallies.append(tally := Tally(len(seeds)))
        table = _Table(arm, jobs.machines_of(plan, arm)[0], tally)
        for seed in seeds:
            is_tried = seed in forks.second_tries and not arm.all_random
            if (is_tried or suspects) and (outcome := table.play(seed, arm.seats)):
                history = table.history
                for suspect in suspects:
                    table.swap(seed, history, outcome, suspect)
                if is_tried:
                    table.try_again(seed, history, outcome)
    return jobs.Played(tallies, "", time.perf_counter() - start)


class _Table:
    def __init__(self, arm: Arm, machine: Machine, tally: Tally) -> None:
        self._arm, self._game, self._machine, self._tally = arm, arm.game(), machine, tally
        self._rivals = things.rivals_of_seats(self._game)
        self._swap = Swap(self._game, machine)
        self.history: list[Moment] = []
        """Each decision of what was played last, and then its end."""

    def play(self, seed: int, seats: Sequence[str]) -> _Outcome | None:
        machine = self._machine
        machine.load(machine.first_state)
        machine.table.generator[0] = seed & WORD
        past = Past(machine.state(), 0)
        return self._play_on(machine.table.run(PLAY), seed, seats, past)

    def _play_on(
        self, status: int, seed: int, seats: Sequence[str], past: Past | None = None
    ) -> _Outcome | None:
        """Nothing comes of a game that breaks off."""
        machine, t = self._machine, self._machine.table
        past = (past or Past(machine.state(), t.turns[0])) if t.replays else None
        self.history = []
        with contextlib.suppress(RulesError):
            while status == WAITING:
                decide(machine, seats[t.asked[0]], seed, past)
                self.history.append(Moment(machine.state(), answer_of(machine)))
                status = t.run(PLAY)
                past = past and past.after(self.history[-1].answer, machine)
        if status != OVER or t.ending[0] >= len(self._game.rules.endings):
            return None
        self.history.append(Moment(machine.state(), b""))
        if t.measure_scores() == FAULT:
            return None
        return _Outcome(t.winners[0], [t.measures[seat] for seat in range(t.seats)])

    def try_again(self, seed: int, history: list[Moment], first: _Outcome) -> None:
        machine, t, seats = self._machine, self._machine.table, self._arm.seats
        if len(history) < 2:
            return
        for figure, part in _MOMENTS.items() if can_fork(self._arm) else ():
            machine.load(history[(len(history) - 1) * part // 100].state)
            luck = mix(seed + part & WORD)
            sample(t, t.asked[0], luck)
            if again := self._play_on(WAITING, luck, seats):
                self._tally.note(figure, again.winners != first.winners)
        seat = seed % len(seats)
        careless = [bot if self._rivals[seat] >> n & 1 else "random" for n, bot in enumerate(seats)]
        if again := self.play(seed, careless):
            for figure, outcome in (("careful", first), ("careless", again)):
                self._tally.note((figure, "wins"), outcome.winners >> seat & 1)
                self._tally.note((figure, "score"), outcome.scores[seat])
            self._note_gaps("choices", first, again, seat)

    def swap(self, seed: int, history: list[Moment], first: _Outcome, suspect: Suspect) -> None:
        if not (met := self._swap.first_meeting(history, suspect)):
            return
        self._tally.note((suspect.design, "met"), 1)
        begun = self._swap.make(history, met, seed)
        again = begun and self._play_on(begun.status, seed, self._arm.seats)
        if begun and again and self._swap.has_held(begun, self.history):
            self._note_gaps(suspect.design, first, again, met.seat)

    def _note_gaps(self, what: object, first: _Outcome, again: _Outcome, seat: int) -> None:
        self._tally.note((what, "wins"), (first.winners >> seat & 1) - (again.winners >> seat & 1))
        self._tally.note((what, "score"), first.scores[seat] - again.scores[seat])
