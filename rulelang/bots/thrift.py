"""Primitives that end a race early once more tries would hardly change its winner.

Two moves are compared sample by sample. The luck of the move's own turn is taken out first, as a
control variate: a look at that turn alone is cheap enough to make on very many samples.
"""

from __future__ import annotations

from rulelang.bots import screening
from rulelang.bots.memory import MOST_LOOKS, ONE, Mind

LOOKS = 96
"""For each move on the shortlist."""
_FIRST_LOOKS_WEIGHT = 12
"""What the looks count for in the race, in tries."""
_FEWEST_PASSES = 14
"""The tree needs some to find a plan of several moves, and a rare gain needs some to show."""
_ERRORS = 2
"""How many standard errors a move must be behind."""
_NO_MATTER, _LEAST_DOUBT = ONE // 1024, ONE // 14


def begin_race(t: Mind) -> None:
    """The race goes over the samples of the looks again."""
    t.looked[0] = t.passes[0]
    for position in range(t.running[0]):
        candidate = t.ranking[position]
        t.candidate_look[candidate] = t.candidate_total[candidate] // t.passes[0]
        t.candidate_total[candidate] = _FIRST_LOOKS_WEIGHT * t.candidate_look[candidate]
    t.passes[0] = 0


def note(t: Mind, candidate: int, found: int) -> int:
    """Gives the worth of this try without most of its first turn's luck."""
    if t.passes[0] < t.looked[0]:
        luck = screening.worth_of(t, candidate, t.passes[0]) - t.candidate_look[candidate]
        found -= luck * 7 // 8
    if t.passes[0] < MOST_LOOKS:
        t.tries[candidate * MOST_LOOKS + t.passes[0]] = found
    return found


def weed(t: Mind) -> None:
    """Drop the moves that are surely no better than the leader."""
    if t.passes[0] < _FEWEST_PASSES:
        return
    screening.rank(t)
    kept = 1
    for position in range(1, t.running[0]):
        if may_overtake(t, t.ranking[position], t.ranking[0]):
            t.ranking[kept] = t.ranking[position]
            kept += 1
    t.running[0] = kept


def may_overtake(t: Mind, candidate: int, leader: int) -> int:
    count, total, squares = min(t.passes[0], MOST_LOOKS), 0, _LEAST_DOUBT * _LEAST_DOUBT
    for sample in range(count):
        gap = t.tries[leader * MOST_LOOKS + sample] - t.tries[candidate * MOST_LOOKS + sample]
        total, squares = total + gap, squares + gap * gap
    variance = (squares - total * total // count) * t.passes[0] // (count - 1)
    behind = t.candidate_total[leader] - t.candidate_total[candidate] + _NO_MATTER * t.passes[0]
    return behind * behind < _ERRORS * _ERRORS * variance
