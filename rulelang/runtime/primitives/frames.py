"""Copy runs of words between the lists, the stack and the answers."""

from __future__ import annotations

from rulelang.limits import TRAIL
from rulelang.runtime.primitives.knowledge import lift_screens
from rulelang.runtime.tabletop import Tabletop


def push_list(t: Tabletop, first: int, count: int) -> None:
    for position in range(count):
        t.stack[t.height[0] + position] = t.lists[first + position]
    t.height[0] += count


def pop_list(t: Tabletop, first: int, count: int) -> None:
    t.height[0] -= count
    for position in range(count):
        t.lists[first + position] = t.stack[t.height[0] + position]


def stack_answers(t: Tabletop) -> None:
    """Everyone has chosen. The answers wait on the stack, as acting on one may ask again."""
    for seat in range(t.seats - 1, -1, -1):
        if t.answered[0] >> seat & 1:
            for word in range(t.stride):
                t.stack[t.height[0] + word] = t.pending[seat * t.stride + word]
                t.pending[seat * t.stride + word] = 0
            t.height[0] += t.stride
    t.answered[0] = 0


def unstack_answer(t: Tabletop) -> None:
    t.height[0] -= t.stride
    for word in range(t.stride):
        t.answer[word] = t.stack[t.height[0] + word]


def clear_up(t: Tabletop) -> None:
    """The game is over, so nothing is paused any longer."""
    for level in range(min(t.depth[0], TRAIL)):
        t.trail[level] = 0
    t.height[0], t.depth[0], t.asked[0], t.question[0] = 0, 0, -1, -1
    if t.memory_count:
        t.remembered[0] = 0
    if t.has_hush:
        t.hush[0] = 0
    if t.conceals:
        lift_screens(t)


def with_their_sides(t: Tabletop, seats: int) -> int:
    """These seats, and all whose `measures` are the same as one of theirs."""
    together = seats
    for seat in range(t.seats):
        for other in range(t.seats if seats >> seat & 1 and t.measures[seat] >= 0 else 0):
            together |= (t.measures[other] == t.measures[seat]) << other
    return together
