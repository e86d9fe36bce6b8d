"""Who knows what.

Each piece has the set of seats that know it. Of a piece that a seat does not know, it knows only
what everyone does: its pool, a group of pieces that it could be. Pools nest, from "has this back"
down through the kinds, and a piece's `vagueness` is the level of its pool.
"""

from __future__ import annotations

from rulelang.runtime.tabletop import NOTHING, Tabletop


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
    reveal(t, piece, t.seen_by[zone])


def lose_track(t: Tabletop, count: int, watching: int) -> None:
    """The pieces in `spare` are mixed up, for all who neither see them nor are `watching`."""
    level, hidden = t.pool_levels - 1, 0
    for position in range(count):
        piece = t.spare[position]
        level = min(level, t.vagueness[piece])
        while level and pool(t, piece, level) != pool(t, t.spare[0], level):
            level -= 1
        hidden |= t.everyone ^ (watching | t.seen_by[t.zone_of[piece]])
    if count < 2 or not hidden:
        return
    for position in range(count):
        piece = t.spare[position]
        stop_showing(t, piece)
        t.known[piece] &= watching | t.seen_by[t.zone_of[piece]]
        t.vagueness[piece] = max(level, t.held_level[t.zone_of[piece]])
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
    if seen == t.everyone or not (seen or at_random):
        return
    count = gather(t, source)
    if not at_random:
        lose_track(t, count, t.seen_by[zone])
    for position in range(count):
        other = t.spare[position]
        if other != piece and alike(t, piece, other):
            mistaken = t.known[other] & t.seen_by[zone] & (t.everyone ^ t.known[piece])
            t.known[other] ^= mistaken
            t.known[piece] |= mistaken
            if mistaken:
                t.vagueness[other] = min(t.vagueness[other], t.vagueness[piece])
    t.fuel[0] -= 8 * count
