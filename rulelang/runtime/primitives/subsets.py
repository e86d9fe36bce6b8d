"""The subsets of a list: smaller ones first, and those of one size in colexicographic order.

`first`, `into`, `places`, `twin` and `notes` are where lists start in the `lists` column.
"""

from __future__ import annotations

from rulelang.runtime.primitives.choices import earlier_twin
from rulelang.runtime.tabletop import NOTHING, Tabletop

BINOMIAL_ROW = 65
NOTES_ROOM = 2048
NOTE_END, NOTE_COUNT, NOTE_KEY = range(3)
"""The head of a note. After its key come its subsets, each with its length first."""
EVERY_SUBSET, ONE_A_SIZE, UP_TO_A_GAP = range(3)
"""As `thinning`. The last also gives up at the first size that has none, after one that has."""


def find_twins(t: Tabletop, first: int, count: int, seat: int, twin: int) -> int:
    """Gives whether there are any."""
    found = 0
    for position in range(count):
        t.lists[twin + position] = earlier_twin(t, first, position, seat)
        found |= t.lists[twin + position] != NOTHING
    return found


def count_subsets(t: Tabletop, count: int, fewest: int, most: int) -> int:
    total = 0
    for size in range(fewest, min(most, count) + 1):
        total += t.binomials[size * BINOMIAL_ROW + count]
    return total


def nth_subset(
    t: Tabletop, first: int, count: int, size: int, rank: int, into: int, twin: int
) -> int:
    """List subset number `rank`, counting from those of this size, and give its length.

    Of several twins only the earliest may be taken; for any other subset this gives NOTHING.
    """
    while rank >= t.binomials[size * BINOMIAL_ROW + count]:
        rank -= t.binomials[size * BINOMIAL_ROW + count]
        size += 1
    position, taken, needed = count, 0, 0
    for slot in range(size, 0, -1):
        position -= 1
        while t.binomials[slot * BINOMIAL_ROW + position] > rank:
            position -= 1
        rank -= t.binomials[slot * BINOMIAL_ROW + position]
        t.lists[into + slot - 1] = t.lists[first + position]
        if twin != NOTHING:
            taken |= 1 << position
            if t.lists[twin + position] != NOTHING:
                needed |= 1 << t.lists[twin + position]
    return size if taken & needed == needed else NOTHING


def first_subset(t: Tabletop, first: int, size: int, into: int, places: int) -> int:
    for slot in range(size):
        t.lists[places + slot], t.lists[into + slot] = slot, t.lists[first + slot]
    return size


def next_subset(t: Tabletop, first: int, count: int, size: int, into: int, places: int) -> int:
    """Step on from the subset whose items lie at these places, and give the new length."""
    for slot in range(size):
        place = t.lists[places + slot] + 1
        if place < (t.lists[places + slot + 1] if slot + 1 < size else count):
            t.lists[places + slot], t.lists[into + slot] = place, t.lists[first + place]
            return size
        t.lists[places + slot], t.lists[into + slot] = slot, t.lists[first + slot]
    t.lists[places + size], t.lists[into + size] = size, t.lists[first + size]
    return size + 1


def skip_size(t: Tabletop, count: int, fewest: int, size: int, places: int) -> int:
    """Let the next subset be the first of a larger size, and give the number of the one before."""
    for slot in range(size):
        t.lists[places + slot] = count - size + slot
    return count_subsets(t, count, fewest, size) - 1


def takes_earliest_twins(t: Tabletop, size: int, places: int, twin: int) -> int:
    taken = 0
    for slot in range(size):
        earlier = t.lists[twin + t.lists[places + slot]]
        if earlier != NOTHING and not taken >> earlier & 1:
            return 0
        taken |= 1 << t.lists[places + slot]
    return 1


def find_note(t: Tabletop, notes: int, new: int, key_words: int) -> int:
    """Where the earliest note starts that has the key of the one begun at `new`."""
    note = 0
    while note < new:
        same = 1
        for word in range(notes + NOTE_KEY, notes + NOTE_KEY + key_words):
            same &= t.lists[note + word] == t.lists[new + word]
        if same:
            break
        note = t.lists[notes + note + NOTE_END]
    return note


def note_subset(t: Tabletop, notes: int, end: int, subset: int, size: int) -> int:
    """Gives the new end of the note, which is past `NOTES_ROOM` once anything has not fitted."""
    if end + size >= NOTES_ROOM:
        return NOTES_ROOM + 1
    t.lists[notes + end] = size
    for slot in range(size):
        t.lists[notes + end + 1 + slot] = t.lists[subset + slot]
    return end + 1 + size


def noted_subset(t: Tabletop, at: int, into: int) -> int:
    size = t.lists[at]
    for slot in range(size):
        t.lists[into + slot] = t.lists[at + 1 + slot]
    return size
