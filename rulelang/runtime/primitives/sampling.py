"""Turn the state into one that a seat cannot tell from it.

The result depends only on what the seat knows and on the seed: unknown identities are sorted
before they are dealt, and positions are filled in the order in which they lie on the table.
"""

from __future__ import annotations

from rulelang.runtime.primitives.chance import below, throw
from rulelang.runtime.primitives.knowledge import pool
from rulelang.runtime.tabletop import NOTHING, UNROLLED, Tabletop

# The parts of `spare`, each as long as there are pieces.
_POSITIONS, _NEEDS, _LEVELS, _LOOSE = 0, 1, 2, 3
SPARE_PARTS = 4


def sample(t: Tabletop, seat: int, seed: int) -> None:
    t.generator[0], t.spent[0] = seed, 0
    for other in range(t.seats):
        if other != seat and t.answered[0] >> other & 1:
            t.answered[0] ^= 1 << other
            for word in range(t.stride):
                t.pending[other * t.stride + word] = 0
    if t.secrets:
        count = find_unknown(t, seat)
        sort_identities(t, count)
        deal(t, count)


def part(t: Tabletop, which: int) -> int:
    return which * t.piece_count


def find_unknown(t: Tabletop, seat: int) -> int:
    """List the positions that the seat does not know, each with the pool that must fill it."""
    count = 0
    for zone in range(t.zone_count):
        piece, first = t.top[zone], count
        while piece != NOTHING:
            if t.known[piece] >> seat & 1:
                pass
            elif not t.face_count[piece]:
                level = (
                    t.pool_levels - 1 if t.has_counts and t.counted[zone] else t.vagueness[piece]
                )
                t.spare[part(t, _POSITIONS) + count] = piece
                t.spare[part(t, _NEEDS) + count] = pool(t, piece, level)
                t.spare[part(t, _LEVELS) + count] = level
                count += 1
            elif t.facing[piece] != UNROLLED:
                throw(t, piece)
            piece = t.below[piece]
        if t.has_counts and t.counted[zone]:
            scramble_needs(t, first, count)
    return count


def scramble_needs(t: Tabletop, first: int, stop: int) -> None:
    """A counted zone keeps how many it has of each pool, but not where they lie."""
    needs, positions = part(t, _NEEDS), part(t, _POSITIONS)
    for i in range(first, stop):
        for j in range(i + 1, stop):
            if t.spare[needs + j] < t.spare[needs + i] and same_pool(
                t, positions + i, positions + j
            ):
                t.spare[needs + i], t.spare[needs + j] = t.spare[needs + j], t.spare[needs + i]
    for i in range(first, stop):
        j = i + below(t, stop - i)
        if same_pool(t, positions + i, positions + j):
            t.spare[needs + i], t.spare[needs + j] = t.spare[needs + j], t.spare[needs + i]


def same_pool(t: Tabletop, at: int, other_at: int) -> int:
    one, other = t.spare[at], t.spare[other_at]
    return pool(t, one, t.vagueness[one]) == pool(t, other, t.vagueness[other])


def sort_identities(t: Tabletop, count: int) -> None:
    loose = part(t, _LOOSE)
    for identity in range(t.piece_count):
        t.spare[loose + identity] = 0
    for i in range(count):
        t.spare[loose + t.identity[t.spare[part(t, _POSITIONS) + i]]] = 1
    filled = 0
    for identity in range(t.piece_count):
        if t.spare[loose + identity]:
            t.spare[loose + filled] = identity
            filled += 1


def deal(t: Tabletop, count: int) -> None:
    """Fill the narrowest pools first. As pools nest, the wider ones always have enough left."""
    loose, left = part(t, _LOOSE), count
    for level in range(t.pool_levels - 1, -1, -1):
        ready, fitting = NOTHING, 0
        for i in range(count):
            if t.spare[part(t, _LEVELS) + i] != level:
                continue
            need = t.spare[part(t, _NEEDS) + i]
            if need != ready:
                ready, fitting = need, bring_to_end(t, left, level, need)
            taken = loose + left - 1 - below(t, fitting)
            t.identity[t.spare[part(t, _POSITIONS) + i]] = t.spare[taken]
            left, fitting = left - 1, fitting - 1
            t.spare[taken] = t.spare[loose + left]


def bring_to_end(t: Tabletop, left: int, level: int, need: int) -> int:
    """Put the loose identities of one pool last, and give their number."""
    loose, end = part(t, _LOOSE), left
    for i in range(left - 1, -1, -1):
        identity = t.spare[loose + i]
        if t.pools[identity * t.pool_levels + level] == need:
            end -= 1
            t.spare[loose + i] = t.spare[loose + end]
            t.spare[loose + end] = identity
    return left - end
