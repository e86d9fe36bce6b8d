"""What a player picks from: lists without repeats, and what tells one move from another."""

from __future__ import annotations

from rulelang.runtime.primitives.chance import WORD, mix
from rulelang.runtime.primitives.knowledge import alike, identity_of
from rulelang.runtime.tabletop import NOTHING, Tabletop

NO_ARGUMENT, VALUE, PIECE, VALUES, PIECES = range(5)
"""The forms that an argument of a move can have."""


def earlier_twin(t: Tabletop, first: int, position: int, seat: int) -> int:
    """The last earlier item that is the same choice. `seat` is NOTHING unless they are pieces."""
    item = t.lists[first + position]
    t.fuel[0] -= 2 * position
    for earlier in range(position - 1, -1, -1):
        other = t.lists[first + earlier]
        if other == item or (seat != NOTHING and twins(t, item, other, seat)):
            return earlier
    return NOTHING


def twins(t: Tabletop, one: int, other: int, seat: int) -> int:
    if one == NOTHING or other == NOTHING:
        return 0
    return alike(t, one, other) and (not t.secrets or (t.known[one] & t.known[other]) >> seat & 1)


def drop_repeats(t: Tabletop, first: int, count: int, seat: int) -> int:
    kept = 0
    for position in range(count):
        t.lists[first + kept] = t.lists[first + position]
        if earlier_twin(t, first, kept, seat) == NOTHING:
            kept += 1
    return kept


def sort_pieces(t: Tabletop, first: int, count: int, seat: int) -> None:
    """Put picked pieces in the order of their table, so that playing them hides a hand's order."""
    for position in range(first + 1, first + count):
        piece, at = t.lists[position], position
        while at > first and sort_key(t, piece, seat) < sort_key(t, t.lists[at - 1], seat):
            t.lists[at] = t.lists[at - 1]
            at -= 1
        t.lists[at] = piece


def sort_key(t: Tabletop, piece: int, seat: int) -> int:
    if piece == NOTHING or (t.secrets and not t.known[piece] >> seat & 1):
        return t.piece_count
    return t.design[identity_of(t, piece)]


def load_move(t: Tabletop, index: int) -> None:
    """Make a listed move the answer."""
    for word in range(t.stride):
        t.answer[word] = t.moves[index * t.stride + word]


def move_key(t: Tabletop, index: int) -> int:
    """A number for the content of a listed move, the same in every sample that offers it."""
    start = index * t.stride
    offer = t.moves[start]
    key = offer
    for argument in range(offer * t.most_arguments, (offer + 1) * t.most_arguments):
        form, at = t.argument_forms[argument], start + t.argument_offsets[argument]
        if form == NO_ARGUMENT:
            break
        first, stop = (at + 1 if form >= VALUES else at), at + 1
        if form >= VALUES:
            stop += t.moves[at]
        key = mix((key + 1) & WORD)
        for word in range(first, stop):
            item = t.moves[word]
            if item != NOTHING and (form == PIECE or form == PIECES):  # noqa: SIM109
                item = piece_key(t, item)
            key = (key + mix((item + 2) & WORD)) & WORD
    return key >> 1


def unknown_above(t: Tabletop, piece: int, seat: int) -> int:
    """The number in the piece's name, `hidden 2`."""
    position = 0
    while piece != NOTHING:
        piece, position = t.above[piece], position + (not t.known[piece] >> seat & 1)
    return position


def piece_key(t: Tabletop, piece: int) -> int:
    zone = t.zone_of[piece]
    if t.secrets and not t.known[piece] >> t.asked[0] & 1:
        return (zone << 16 | unknown_above(t, piece, t.asked[0])) << 1
    key = zone << 16 | t.design[identity_of(t, piece)]
    key = key * 32 + (t.owner[piece] + 1 if t.owners else 0)
    key = key * 4096 + (t.place_of[piece] if t.has_places and t.places[zone] else 0)
    return (key * 4096 + (t.facing[piece] & 4095 if t.facings else 0)) << 1 | 1
