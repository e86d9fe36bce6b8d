"""Deal afresh the faces that a seat does not know, within what it remembers.

The result depends only on what the seat knows and on the seed: unknown identities are sorted
before they are dealt, and positions are filled in the order in which they lie on the table.
"""

from __future__ import annotations

from rulelang.model.secrecy import Reach
from rulelang.runtime.primitives import memories, pieces
from rulelang.runtime.primitives.chance import below, throw
from rulelang.runtime.primitives.knowledge import gather, pool
from rulelang.runtime.tabletop import BAG, NOTHING, UNROLLED, Tabletop

# The parts of `spare`, each as long as there are pieces.
_POSITIONS, _NEEDS, _LEVELS, _LOOSE, _HOME, _GROUPS, _ENDS, _UNSORTED = range(8)
SPARE_PARTS = 8
_MOST_SWAPS = 400
"""For each piece, in search of a deal that gives it nothing that has been ruled out."""
_STIRS = 4


def sample(t: Tabletop, seat: int, seed: int) -> None:
    forget_the_future(t, seat, seed)
    if t.secrets:
        for zone in range(t.zone_count if t.has_counts or t.has_bags else 0):
            if t.has_counts and t.counted[zone]:
                memories.confuse(t, seat, gather(t, zone))
            if t.has_bags and t.handling[zone] == BAG:
                shake(t, zone)
        groups, start = sort_into_groups(t, seat, find_unknown(t, seat)), 0
        for group in range(groups):
            stop = t.spare[part(t, _ENDS) + group]
            deal(t, start, stop, find_needs(t, start, stop))
            if t.mask_words:
                heed_memories(t, seat, start, stop)
            start = stop
        if t.has_pointers:
            t.repoint_trackers(seat)


def forget_the_future(t: Tabletop, seat: int, seed: int) -> None:
    """New luck, and no answers that others have given at once."""
    t.generator[0], t.spent[0] = seed, 0
    for other in range(t.seats):
        if other != seat and t.answered[0] >> other & 1:
            t.answered[0] ^= 1 << other
            for word in range(t.stride):
                t.pending[other * t.stride + word] = 0


def part(t: Tabletop, which: int) -> int:
    return which * t.piece_count


def shake(t: Tabletop, zone: int) -> None:
    """In a bag, even the order of backs and owners is secret."""
    count = gather(t, zone)
    for position in range(1, count):
        piece, at = t.spare[position], position
        while at > 0 and back_key(t, piece) < back_key(t, t.spare[at - 1]):
            t.spare[at], at = t.spare[at - 1], at - 1
        t.spare[at] = piece
    pieces.scramble(t, count)
    pieces.restack(t, zone, count)


def back_key(t: Tabletop, piece: int) -> int:
    back = pool(t, piece, t.vagueness[piece]) * 32 + (t.owner[piece] + 1 if t.owners else 0)
    return back * t.piece_count + piece


def find_unknown(t: Tabletop, seat: int) -> int:
    """List the positions that the seat does not know, and roll the dice that it does not."""
    count = 0
    for zone in range(t.zone_count):
        piece = t.top[zone]
        while piece != NOTHING:
            if t.known[piece] >> seat & 1:
                pass
            elif not t.face_count[piece]:
                t.spare[part(t, _UNSORTED) + count] = piece
                count += 1
            elif t.facing[piece] != UNROLLED:
                throw(t, piece)
            piece = t.below[piece]
    return count


def sort_into_groups(t: Tabletop, seat: int, count: int) -> int:
    """Lay out each group's positions, and its sorted identities beside them. Gives how many."""
    home, ends, groups, last = part(t, _HOME), part(t, _ENDS), 0, 0
    for identity in range(t.piece_count):
        t.spare[home + identity] = NOTHING
    current, run = NOTHING, 0
    # Neighbours are mostly of one group, so its counter is kept at hand while that lasts.
    for i in range(count):
        piece = t.spare[part(t, _UNSORTED) + i]
        group = t.group[seat * t.piece_count + piece]
        if group != current:
            t.spare[ends + last], current, last = run, group, 0
            while last < groups and t.spare[part(t, _GROUPS) + last] != group:
                last += 1
            if last == groups:
                t.spare[part(t, _GROUPS) + last], t.spare[ends + last] = group, 0
                groups += 1
            run = t.spare[ends + last]
        t.spare[home + t.identity[piece]] = last
        run += 1
    if not groups:
        return 0
    t.spare[ends + last] = run
    start, fill = 0, part(t, _GROUPS)
    for group in range(groups):
        size = t.spare[ends + group]
        t.spare[ends + group] = t.spare[fill + group] = start
        start += size
    last = at = 0
    for i in range(count):
        piece = t.spare[part(t, _UNSORTED) + i]
        group = t.spare[home + t.identity[piece]]
        if group != last:
            t.spare[ends + last] = at
            last, at = group, t.spare[ends + group]
        t.spare[part(t, _POSITIONS) + at] = piece
        at += 1
    t.spare[ends + last] = at
    last = at = 0
    for identity in range(t.piece_count):
        group = t.spare[home + identity]
        if group != NOTHING:
            if group != last:
                t.spare[fill + last] = at
                last, at = group, t.spare[fill + group]
            t.spare[part(t, _LOOSE) + at] = identity
            at += 1
    return groups


def find_needs(t: Tabletop, start: int, stop: int) -> int:
    """For each position, the pool that must fill it. Gives a bit for the level of each, mod 32."""
    first, levels = start, 0
    for i in range(start, stop):
        piece = t.spare[part(t, _POSITIONS) + i]
        zone = t.zone_of[piece]
        is_counted = t.has_counts and t.counted[zone]
        level = t.pool_levels - 1 if is_counted else t.vagueness[piece]
        t.spare[part(t, _NEEDS) + i], t.spare[part(t, _LEVELS) + i] = pool(t, piece, level), level
        levels |= 1 << (level & 31)
        if not is_counted:
            first = i + 1
        elif i + 1 == stop or t.zone_of[t.spare[part(t, _POSITIONS) + i + 1]] != zone:
            scramble_needs(t, first, i + 1)
            first = i + 1
    return levels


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


def deal(t: Tabletop, start: int, stop: int, levels: int) -> None:
    """Fill the narrowest pools first. As pools nest, the wider ones always have enough left."""
    loose, left = part(t, _LOOSE) + start, stop - start
    for level in range(t.pool_levels - 1, -1, -1):
        ready, fitting = NOTHING, 0
        for i in range(start, stop if levels >> (level & 31) & 1 else start):
            if t.spare[part(t, _LEVELS) + i] != level:
                continue
            need = t.spare[part(t, _NEEDS) + i]
            if need != ready:
                ready, fitting = need, bring_to_end(t, loose, left, level, need)
            taken = loose + left - 1 - below(t, fitting)
            t.identity[t.spare[part(t, _POSITIONS) + i]] = t.spare[taken]
            left, fitting = left - 1, fitting - 1
            t.spare[taken] = t.spare[loose + left]


def bring_to_end(t: Tabletop, loose: int, left: int, level: int, need: int) -> int:
    """Put the loose identities of one pool last, and give their number."""
    end = left
    for i in range(left - 1, -1, -1):
        identity = t.spare[loose + i]
        if t.pools[identity * t.pool_levels + level] == need:
            end -= 1
            t.spare[loose + i] = t.spare[loose + end]
            t.spare[loose + end] = identity
    return left - end


def heed_memories(t: Tabletop, seat: int, start: int, stop: int) -> None:
    """Swap faces within a group until no piece has one that the seat has ruled out for it."""
    swapped = 0
    for i in range(start, stop):
        wrong, tries = i, 0
        while tries < _MOST_SWAPS and not suits(t, seat, wrong, wrong):
            other, tries, swapped = start + below(t, stop - start), tries + 1, 1
            if suits(t, seat, wrong, other) and fits(t, other, wrong):
                # Where no single swap helps, the trouble is passed on.
                is_mended = suits(t, seat, other, wrong)
                if is_mended or tries > 2 * (stop - start):
                    swap(t, wrong, other)
                    wrong = other
    for _ in range(_STIRS * (stop - start) if swapped else 0):
        one, other = start + below(t, stop - start), start + below(t, stop - start)
        if suits(t, seat, one, other) and suits(t, seat, other, one):
            swap(t, one, other)


def fits(t: Tabletop, at: int, face_at: int) -> int:
    """Whether the face of one position is of the pool that another needs."""
    giver = t.spare[part(t, _POSITIONS) + face_at]
    return pool(t, giver, t.spare[part(t, _LEVELS) + at]) == t.spare[part(t, _NEEDS) + at]


def suits(t: Tabletop, seat: int, at: int, face_at: int) -> int:
    design = memories.design_of(t, t.spare[part(t, _POSITIONS) + face_at])
    piece = t.spare[part(t, _POSITIONS) + at]
    return memories.allows(t, seat, piece, design) and fits(t, at, face_at)


def swap(t: Tabletop, at: int, other_at: int) -> None:
    one, other = t.spare[part(t, _POSITIONS) + at], t.spare[part(t, _POSITIONS) + other_at]
    t.identity[one], t.identity[other] = t.identity[other], t.identity[one]


def repoint(t: Tabletop, piece: int, seat: int) -> int:
    """For a tracker's piece that has been mixed with others: one of those, at random."""
    if (
        t.reach == Reach.GAME
        or piece == NOTHING
        or t.known[piece] >> seat & 1
        or t.face_count[piece]
    ):
        return piece
    chosen, count, group = piece, 0, seat * t.piece_count
    for zone in range(t.zone_count):
        other = t.top[zone]
        while other != NOTHING:
            is_like = back_key(t, other) - other == back_key(t, piece) - piece
            is_near = t.group[group + other] == t.group[group + piece]
            if is_like and is_near and not t.known[other] >> seat & 1:
                count += 1
                chosen = chosen if below(t, count) else other
            other = t.below[other]
    return chosen
