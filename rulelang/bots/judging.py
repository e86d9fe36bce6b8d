"""Primitives that play a sample on, and say what the position reached is worth to each seat."""

from __future__ import annotations

from rulelang.bots.memory import FORK, ONE, TRIALS, TRUTH, Mind
from rulelang.lower.ir import AUTOPLAY, FAULT, OVER, WAITING
from rulelang.lower.primitives.chance import GAMMA, WORD, mix
from rulelang.lower.primitives.sampling import sample

TO_THE_END = 1 << 30
"""As a horizon, which otherwise counts turns."""
_LONGEST_PLAYOUT = 400
_LONGEST_TURN = 30
_FINE = 16
"""Leads are counted in sixteenths, so that their averages are fine enough."""
_SPREADS = 4
"""A lead this many spreads above the usual is worth three quarters of a win."""
_MOST_HASTE = 64


def imagine(t: Mind, number: int) -> None:
    """Replace the state by this decision's sample of that number."""
    t.restore(TRUTH)
    sample(t, t.thinker[0], mix((t.luck[0] + (2 * number + 1) * GAMMA) & WORD))
    t.bot_seed[0] = mix((t.luck[0] + (2 * number + 2) * GAMMA) & WORD)


def play_on(t: Mind, status: int) -> int:
    """Play as far as the horizon."""
    if status == WAITING and t.horizon[0] == TO_THE_END:
        t.autoplay[0] = _LONGEST_PLAYOUT
        return t.run(AUTOPLAY)
    for _ in range(t.horizon[0]):
        if status != WAITING or t.turns[0] >= t.first_turn[0] + t.horizon[0]:
            break
        if t.tries[0] > 1 and t.turns[0] > t.first_turn[0]:
            find_good_turn(t)
        status = finish_turn(t) if t.fuel[0] >= 0 else FAULT
    return status


def finish_turn(t: Mind) -> int:
    turn, status = t.turns[0], WAITING
    for _ in range(_LONGEST_TURN):
        t.autoplay[0] = 1
        status = t.run(AUTOPLAY)
        if status != WAITING or t.turns[0] != turn:
            break
    return status


def find_good_turn(t: Mind) -> None:
    """Set `bot_seed` to that of a few random turns which goes best for the seat that decides.

    They are tried with other dice than the turn will get, so that nobody foresees a roll.
    """
    t.save(FORK)
    seat, seed, best = t.asked[0], t.bot_seed[0], -1
    chosen = seed
    for _ in range(t.tries[0]):
        seed = mix((seed + GAMMA) & WORD)
        t.bot_seed[0], t.generator[0] = seed, mix(t.generator[0])
        judge(t, finish_turn(t))
        if t.worth[seat] > best:
            chosen, best = seed, t.worth[seat]
        t.restore(FORK)
        if t.fuel[0] < 0:
            break
    t.bot_seed[0] = chosen


def lead(t: Mind, seat: int) -> int:
    """How far the seat's hint is ahead of its best rival's."""
    best, found = 0, 0
    for other in range(t.seats):
        if t.rivals[seat] >> other & 1 and (not found or t.hint_sign * t.measures[other] > best):
            best, found = t.hint_sign * t.measures[other], 1
    return _FINE * (t.hint_sign * t.measures[seat] - best)


def calibrate(t: Mind) -> None:
    """Find the usual lead at the horizon and its spread, so that a hint may have any scale."""
    count = 0
    for seat in range(t.seats):
        t.usual_lead[seat], t.lead_spread[seat] = 0, _FINE * _FINE
    for trial in range(TRIALS):
        imagine(t, trial)
        t.autoplay[0] = 1
        status = play_on(t, t.run(AUTOPLAY))
        if status == WAITING and t.measure_hints() != FAULT:
            for seat in range(t.seats):
                t.trial_leads[seat * TRIALS + count] = lead(t, seat)
            count += 1
        elif t.fuel[0] < 0:
            break
    for seat in range(t.seats):
        total, apart = 0, 0
        for trial in range(count):
            total += t.trial_leads[seat * TRIALS + trial]
        t.usual_lead[seat] = total // max(1, count)
        for trial in range(count):
            apart += abs(t.trial_leads[seat * TRIALS + trial] - t.usual_lead[seat])
        t.lead_spread[seat] = max(_FINE // 2, apart // max(1, count))


def judge(t: Mind, status: int) -> None:
    """Fill `worth`. A fault in a sample says nothing about the real game, so it counts as a tie."""
    measured = status == WAITING and t.measure_hints() != FAULT
    # A win is worth a little more soon, and a loss a little more late.
    haste = min(_MOST_HASTE, t.decisions[0] - t.first_decision[0])
    for seat in range(t.seats):
        worth = ONE // 2
        if measured:
            gain = lead(t, seat) - t.usual_lead[seat]
            reach = ONE // 2 - _MOST_HASTE
            worth += reach * gain // (abs(gain) + _SPREADS * t.lead_spread[seat])
        elif status == OVER and not t.tied[0]:
            worth = ONE - haste if t.winners[0] >> seat & 1 else haste
        t.worth[seat] = worth
