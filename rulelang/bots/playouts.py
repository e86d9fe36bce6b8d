"""Primitives that imagine what the thinking seat cannot know, and play on from there."""

from __future__ import annotations

from rulelang.bots import beliefs, habits, steps, worth
from rulelang.bots.memory import KNOWN, TO_THE_END, TRIALS, Mind
from rulelang.runtime.ir import FAULT, WAITING
from rulelang.runtime.primitives.chance import GAMMA, WORD, mix, seed_bot_from_here

_LONGEST_PLAYOUT = 400


def imagine(t: Mind, number: int) -> None:
    """Replace the state by this decision's sample of that number."""
    seed = mix((t.luck[0] + (2 * number + 1) * GAMMA) & WORD)
    if t.replays and t.world_count[0]:
        beliefs.enter_world(t, number, seed)
    else:
        t.restore(KNOWN)
        steps.resample(t, t.thinker[0], seed)
    t.sample_seed[0] = mix((t.luck[0] + (2 * number + 2) * GAMMA) & WORD) >> 1
    t.bot_seed[0] = t.sample_seed[0]


def play_on(t: Mind, status: int) -> int:
    """Play as far as the horizon."""
    if status == WAITING and t.horizon[0] == TO_THE_END:
        return steps.play_at_random(t, _LONGEST_PLAYOUT)
    for _ in range(t.horizon[0]):
        if status != WAITING or t.turns[0] >= t.first_turn[0] + t.horizon[0]:
            break
        status = play_turn_well(t) if t.guided[0] else steps.finish_turn(t, t.turns[0], status)
    return status


def play_turn_well(t: Mind) -> int:
    turn, status = t.turns[0], WAITING
    # On one sample, each turn gets the same dice and whims, whichever move is being tried.
    t.generator[0] = mix((t.sample_seed[0] + turn) & WORD)
    seed_bot_from_here(t, mix(t.generator[0]))
    for _ in range(steps.LONGEST_TURN):
        if t.stuck[0] or not (t.is_listed[0] or steps.list_shapes(t) != FAULT):
            return FAULT
        t.is_listed[0] = 0
        status = steps.play_listed(t, habits.good_move(t))
        if status != WAITING or t.turns[0] != turn:
            break
    return status


def calibrate(t: Mind) -> None:
    """Find the usual lead at the horizon and its spread, so that a hint may have any scale."""
    count = 0
    for trial in range(TRIALS):
        imagine(t, trial)
        if worth.measure(t, play_on(t, steps.play_at_random(t, 1))):
            for seat in range(t.seats):
                t.trial_leads[seat * TRIALS + count] = worth.lead(t, seat)
            count += 1
        elif t.stuck[0]:
            break
    worth.set_scale(t, count)
