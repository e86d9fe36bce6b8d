"""Primitives for the slips of a learner, which otherwise thinks as `greedy` does.

It overlooks some moves, even one that wins, and it misjudges the rest. So it often confuses moves
that are nearly as good as each other, and seldom a fine move with a dreadful one.
"""

from __future__ import annotations

from rulelang.bots.memory import ONE, Mind
from rulelang.runtime.primitives.chance import bot_below

EVERY_MOVE = 100
"""As `notices`, which is in hundredths."""


def overlook(t: Mind, notices: int) -> None:
    """Drop moves from the race. Nobody forgets an action, so one way to take each stays."""
    kept = 0
    for position in range(t.running[0]):
        candidate = t.ranking[position]
        if bot_below(t, EVERY_MOVE) < notices or is_first_of_its_action(t, candidate, kept):
            t.ranking[kept] = candidate
            kept += 1
    t.running[0] = kept


def is_first_of_its_action(t: Mind, candidate: int, kept: int) -> int:
    """Whether none of the first `kept` in the ranking takes the same action."""
    for earlier in range(kept):
        if t.candidates[t.ranking[earlier] * t.stride] == t.candidates[candidate * t.stride]:
            return 0
    return 1


def misjudge(t: Mind, blur: int) -> None:
    """Give each move an error of up to `blur` thousandths of a win, most often a small one."""
    most = blur * ONE // 1000
    for position in range(t.running[0]):
        error = bot_below(t, most + 1)
        t.candidate_error[t.ranking[position]] = error - bot_below(t, most + 1)
