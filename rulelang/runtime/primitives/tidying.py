"""Rid a state of the traces that play leaves, and that no seat is shown.

The order within a hand, and what other seats happen to remember, differ between games that one seat
cannot tell apart. A bot tidies them away first, so that not even its ties are broken by a secret.
"""

from __future__ import annotations

from rulelang.runtime.primitives import memories, pieces
from rulelang.runtime.primitives.knowledge import gather, pool
from rulelang.runtime.tabletop import AS_A_HEAP, HAND, NOTHING, Tabletop


def tidy(t: Tabletop, seat: int) -> None:
    for zone in range(t.zone_count if t.secrets else 0):
        is_hand = t.handling[zone] == HAND and not (t.has_places and t.places[zone])
        is_own = t.seen_by[zone] >> seat & 1
        if is_hand and not (is_own and t.hands_in_order):
            sort_zone(t, zone, seat, 1)
        elif t.drawing[zone] == AS_A_HEAP and not is_hand:
            sort_zone(t, zone, seat, 0)
        level_memories(t, zone, seat)


def sort_zone(t: Tabletop, zone: int, seat: int, is_hand: int) -> None:
    """Known pieces come first. In a hand, the backs of the others show, and keep their order."""
    count = gather(t, zone)
    for position in range(1, count):
        piece, at = t.spare[position], position
        own = rank(t, piece, seat, is_hand)
        while at > 0 and own < rank(t, t.spare[at - 1], seat, is_hand):
            t.spare[at], at = t.spare[at - 1], at - 1
        t.spare[at] = piece
    pieces.restack(t, zone, count)
    for position in range(count if is_hand else 0):
        for later in range(position + 1, count):
            one, other = t.spare[position], t.spare[later]
            if looks_alike(t, one, other, seat) and memory(t, other, seat) < memory(t, one, seat):
                trade(t, one, other, seat)


def back(t: Tabletop, piece: int) -> int:
    return pool(t, piece, t.vagueness[piece]) * 32 + (t.owner[piece] + 1 if t.owners else 0)


def rank(t: Tabletop, piece: int, seat: int, is_hand: int) -> int:
    if not t.known[piece] >> seat & 1:
        return 1 << 60 | (0 if is_hand else back(t, piece) << 32 | memory(t, piece, seat) >> 30)
    facing = t.facing[piece] & 4095 if t.facings else 0
    is_public = t.known[piece] == t.everyone
    return (memories.design_of(t, piece) * 4096 + facing) * 2 + is_public if is_hand else 0


def looks_alike(t: Tabletop, one: int, other: int, seat: int) -> int:
    is_known = (t.known[one] | t.known[other]) >> seat & 1
    return not is_known and back(t, one) == back(t, other) and not t.face_count[one]


def memory(t: Tabletop, piece: int, seat: int) -> int:
    masks = 0
    for word in range(t.mask_words):
        for row in range(2):
            bits = t.ruled_out[memories.mask_at(t, t.seats if row else seat, piece) + word]
            masks = (31 * masks + (bits & 0xFFFFFFFF) + (bits >> 32)) % 1_000_003
    own, public = t.group[seat * t.piece_count + piece], t.group[t.seats * t.piece_count + piece]
    return own << 46 | public << 30 | masks


def trade(t: Tabletop, one: int, other: int, seat: int) -> None:
    """Swap two faces, with what the seat and an onlooker remember of them."""
    t.identity[one], t.identity[other] = t.identity[other], t.identity[one]
    for which in range(2):
        row = t.seats if which else seat
        a, b = row * t.piece_count + one, row * t.piece_count + other
        t.group[a], t.group[b] = t.group[b], t.group[a]
        for word in range(t.mask_words):
            at, other_at = a * t.mask_words + word, b * t.mask_words + word
            t.ruled_out[at], t.ruled_out[other_at] = t.ruled_out[other_at], t.ruled_out[at]


def level_memories(t: Tabletop, zone: int, seat: int) -> None:
    """The other seats are taken to remember what an onlooker does, and what is being shown."""
    piece = t.top[zone]
    while piece != NOTHING:
        if t.handling[zone] == HAND and not t.known[piece] >> seat & 1:
            is_shown = t.has_shows and t.shown_in[piece] == t.turns[0]
            t.known[piece] &= t.seen_by[zone] | (t.shown_to[piece] if is_shown else 0)
        for row in range(t.seats):
            if row != seat:
                memories.copy_memory(t, t.seats, piece, row, piece)
        piece = t.below[piece]
