"""Primitives that say what a position is worth to each seat."""

from __future__ import annotations

from rulelang.bots import steps
from rulelang.bots.memory import ONE, TRIALS, Mind
from rulelang.runtime.ir import FAULT, OVER, WAITING

_FINE = 16
"""Leads are counted in sixteenths, so that their averages are fine enough."""
_SPREADS = 4
"""A lead this many spreads above the usual is worth three quarters of a win."""
_MOST_HASTE = 64


def measure(t: Mind, status: int) -> int:
    """Ask the hint, unless the game has been won or lost. Gives whether it has answered."""
    if status != WAITING and not (status == OVER and t.is_scored[t.ending[0]]):
        return 0
    if t.has_sides:
        if t.measure_sides() == FAULT:
            return 0
        for seat in range(t.seats):
            t.side[seat] = t.measures[seat]
    return steps.ask_hint(t)


def lead(t: Mind, seat: int) -> int:
    """How far the seat's hint is ahead of its best rival's."""
    best, found = 0, 0
    for other in range(t.seats):
        is_rival = t.side[other] != t.side[seat] if t.has_sides else t.rivals[seat] >> other & 1
        if is_rival and (not found or t.hint_sign * t.measures[other] > best):
            best, found = t.hint_sign * t.measures[other], 1
    return _FINE * (t.hint_sign * t.measures[seat] - best)


def set_scale(t: Mind, count: int) -> None:
    for seat in range(t.seats):
        set_scale_for(t, seat, count)


def set_scale_for(t: Mind, seat: int, count: int) -> None:
    """From the seat's first `count` of `trial_leads`."""
    total, apart = 0, 0
    for trial in range(count):
        total += t.trial_leads[seat * TRIALS + trial]
    t.usual_lead[seat] = total // max(1, count)
    for trial in range(count):
        apart += abs(t.trial_leads[seat * TRIALS + trial] - t.usual_lead[seat])
    t.lead_spread[seat] = max(_FINE // 2, apart // max(1, count))


def of_lead(t: Mind, seat: int, lead: int) -> int:
    gain, reach = lead - t.usual_lead[seat], ONE // 2 - _MOST_HASTE
    return ONE // 2 + reach * gain // (abs(gain) + _SPREADS * t.lead_spread[seat])


def of_ending(t: Mind, seat: int, status: int) -> int:
    """A fault in a sample says nothing about the real game, so it counts as a tie."""
    if status != OVER or t.tied[0]:
        return ONE // 2
    # A win is worth a little more soon, and a loss a little more late.
    haste = min(_MOST_HASTE, t.decisions[0] - t.first_decision[0])
    return ONE - haste if t.winners[0] >> seat & 1 else haste


def to_seat(t: Mind, seat: int, status: int) -> int:
    return of_lead(t, seat, lead(t, seat)) if measure(t, status) else of_ending(t, seat, status)


def judge(t: Mind, status: int) -> None:
    """Fill `worth`, for every seat."""
    measured = measure(t, status)
    for seat in range(t.seats):
        t.worth[seat] = of_lead(t, seat, lead(t, seat)) if measured else of_ending(t, seat, status)
