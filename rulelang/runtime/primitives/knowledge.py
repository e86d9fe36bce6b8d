"""Who knows what.

Each piece has the set of seats that know it. Of a piece that it does not know, a seat has its
`memories`, and sees what everyone does: its pool, the pieces that it could be taken for. Pools
nest, from "has this back" down through the kinds, and a piece's `vagueness` is its pool's level.
"""

from __future__ import annotations

from rulelang.runtime.primitives import memories
from rulelang.runtime.tabletop import HAND, NOTHING, Tabletop


def identity_of(t: Tabletop, piece: int) -> int:
    return t.identity[piece] if t.secrets else piece


def pool(t: Tabletop, piece: int, level: int) -> int:
    return t.pools[t.identity[piece] * t.pool_levels + level]


def alike(t: Tabletop, one: int, other: int) -> int:
    """Whether two pieces can stand in for each other."""
    return (
        t.design[identity_of(t, one)] == t.design[identity_of(t, other)]
        and t.zone_of[one] == t.zone_of[other]
        and (not t.owners or t.owner[one] == t.owner[other])
        and (not t.facings or t.facing[one] == t.facing[other])
        and not (t.has_places and t.places[t.zone_of[one]])
    )


def gather(t: Tabletop, zone: int) -> int:
    """List a zone's pieces in `spare`, and give their number."""
    piece, count = t.top[zone], 0
    while piece != NOTHING:
        t.spare[count] = piece
        piece, count = t.below[piece], count + 1
    return count


def reveal(t: Tabletop, piece: int, seats: int) -> None:
    t.known[piece] |= seats
    if t.known[piece] == t.everyone:
        t.vagueness[piece] = t.pool_levels - 1


def show(t: Tabletop, piece: int, seats: int) -> None:
    if t.shown_in[piece] != t.turns[0]:
        t.shown_to[piece], t.shown_in[piece] = 0, t.turns[0]
    t.shown_to[piece] |= seats
    if t.conceals:
        t.located[piece] |= seats
    reveal(t, piece, seats)


def stop_showing(t: Tabletop, piece: int) -> None:
    if t.has_shows:
        t.shown_to[piece], t.shown_in[piece] = 0, 0


def disclose(t: Tabletop, piece: int, level: int) -> None:
    """Everyone learns the piece's kind, down to this level."""
    t.vagueness[piece] = max(t.vagueness[piece], level)


def arrive(t: Tabletop, piece: int, zone: int) -> None:
    stop_showing(t, piece)
    if t.has_counts and t.counted[zone]:
        t.vagueness[piece] = t.held_level[zone]
    disclose(t, piece, t.held_level[zone])
    if t.conceals:
        t.located[piece] = onlookers(t, piece)
        keep_from(t, piece, t.everyone ^ t.located[piece])
        reveal(t, piece, t.seen_by[zone] & t.located[piece])
    else:
        reveal(t, piece, t.seen_by[zone])


def onlookers(t: Tabletop, piece: int) -> int:
    """Who notices what is done to the piece now."""
    if not (t.has_hush and t.hush[0]):
        return t.everyone
    is_owned = t.owners and t.owner[piece] != NOTHING
    return t.keepers[t.zone_of[piece]] | (1 << t.owner[piece] if is_owned else 0)


def keep_from(t: Tabletop, piece: int, seats: int) -> None:
    for row in range(t.seats + 1):
        if seats & memories.seats_of(t, row) and memories.knows(t, row, piece):
            memories.remember(t, row, piece, 0)
    t.known[piece] &= t.everyone ^ seats


def who_sees_all_in(t: Tabletop, zone: int) -> int:
    """The seats behind whose backs nothing has been put there."""
    piece, seats = t.top[zone] if zone != NOTHING else NOTHING, t.everyone
    while piece != NOTHING:
        piece, seats = t.below[piece], seats & t.located[piece]
    return seats


def lift_screens(t: Tabletop) -> None:
    for piece in range(t.piece_count):
        t.located[piece] = t.everyone
        reveal(t, piece, t.seen_by[t.zone_of[piece]])


def lose_track(t: Tabletop, count: int, watching: int) -> None:
    """The pieces in `spare` are mixed up, for all who neither see them nor are `watching`."""
    level, hidden, aware = t.pool_levels - 1, 0, 0
    for position in range(count):
        piece = t.spare[position]
        level = min(level, t.vagueness[piece])
        while level and pool(t, piece, level) != pool(t, t.spare[0], level):
            level -= 1
        hidden |= t.everyone ^ (watching | t.seen_by[t.zone_of[piece]])
        aware |= t.known[piece]
    if count < 2 or not hidden:
        return
    if aware & hidden and memories.are_kept(t):
        memories.set_apart(t, count, watching)
    for position in range(count):
        piece = t.spare[position]
        stop_showing(t, piece)
        t.known[piece] &= watching | t.seen_by[t.zone_of[piece]]
        t.vagueness[piece] = max(level, t.held_level[t.zone_of[piece]])
    for row in range(t.seats + 1 if memories.are_kept(t) else 0):
        if hidden & memories.seats_of(t, row):
            memories.confuse(t, row, count)
    t.fuel[0] -= 16 * count


def before_random_pick(t: Tabletop, first: int, count: int, zone: int) -> None:
    """Some of a list's pieces are about to go to `zone`, and only who sees it will know which."""
    count = min(count, t.piece_count)
    for position in range(count):
        t.spare[position] = t.lists[first + position]
    lose_track(t, count, t.seen_by[zone])


def before_leaving(t: Tabletop, piece: int, zone: int, at_random: int) -> None:
    """A piece is about to leave a hand, or a random pick, for `zone`.

    Who sees neither end loses track of the hand. Who sees it arrive cannot tell which of several
    copies it was, so it counts as the one that they knew.
    """
    source = t.zone_of[piece]
    seen = t.seen_by[source]
    if seen == t.everyone or not (t.handling[source] == HAND or at_random):
        return
    count = gather(t, source)
    if not at_random and seen | t.seen_by[zone] != t.everyone:
        lose_track(t, count, t.seen_by[zone])
    for position in range(count if t.has_copies[t.identity[piece]] else 0):
        other = t.spare[position]
        if other != piece and alike(t, piece, other):
            mistake(t, piece, other, t.known[other] & t.seen_by[zone] & ~t.known[piece])
    work_out_which(t, piece, count, seen | t.seen_by[zone])
    t.fuel[0] -= 8 * count


def mistake(t: Tabletop, piece: int, other: int, seats: int) -> None:
    """These seats take the piece for its twin, which they knew."""
    if not seats:
        return
    for row in range(t.seats + 1):
        if seats & memories.seats_of(t, row) and memories.knows(t, row, other):
            memories.copy_memory(t, row, piece, row, other)
    t.known[other] ^= seats
    t.known[piece] |= seats
    t.vagueness[other] = min(t.vagueness[other], t.vagueness[piece])


def work_out_which(t: Tabletop, piece: int, count: int, seats: int) -> None:
    """These seats will see the piece, but not which of those in `spare` it was."""
    for row in range(t.seats + 1 if memories.are_kept(t) else 0):
        watches = seats & memories.seats_of(t, row) == memories.seats_of(t, row)
        if watches and not memories.knows(t, row, piece):
            memories.confuse_with(t, row, count, piece)


def before_sifting(t: Tabletop, piece: int, zone: int) -> None:
    """A piece that a secret has picked out is about to leave for `zone`."""
    source = t.zone_of[piece]
    if t.known[piece] == t.everyone:
        return
    count, seats = gather(t, source), t.seen_by[source] | t.seen_by[zone]
    work_out_which(t, piece, count, seats)
    for row in range(t.seats + 1):
        watches = seats & memories.seats_of(t, row) == memories.seats_of(t, row)
        if not watches and not memories.knows(t, row, piece):
            memories.confuse(t, row, count)
