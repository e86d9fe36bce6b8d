"""Positions that have been seen. Each is a sign of 62 bits, kept at the bottom of the stack."""

from __future__ import annotations

from rulelang.runtime.primitives.chance import GAMMA, WORD, mix
from rulelang.runtime.primitives.memories import design_of
from rulelang.runtime.tabletop import NOTHING, Tabletop

_HALF = 0x7FFFFFFF


def sign_of_piece(t: Tabletop, piece: int) -> int:
    """Equal for pieces that are alike, whichever copies they are."""
    sign = design_of(t, piece) * 32 + (t.owner[piece] + 2 if t.owners else 1)
    return sign << 32 | t.facing[piece] & 0xFFFFFFFF if t.facings else sign


def sign_of_square(t: Tabletop, square: int) -> int:
    sign, piece = 0, t.top[square]
    while piece != NOTHING:
        sign = mix((sign + sign_of_piece(t, piece) * GAMMA + square) & WORD)
        piece = t.below[piece]
    return sign


def toggle(t: Tabletop, zone: int) -> None:
    """Call it before and after a square changes, and its board's sign stays true."""
    if t.memory_count and zone < t.square_count:
        t.board_signs[t.board_of[zone]] ^= sign_of_square(t, zone)


def add(t: Tabletop, value: int) -> None:
    t.sign[0] = mix((t.sign[0] + GAMMA + value) & WORD)


def add_board(t: Tabletop, square: int) -> None:
    add(t, t.board_signs[t.board_of[square]])


def add_square(t: Tabletop, square: int) -> None:
    add(t, sign_of_square(t, square) + square if square != NOTHING else NOTHING)


def add_piece(t: Tabletop, piece: int) -> None:
    """In a run of these, the order makes no difference, except that of a zone's places."""
    sign = NOTHING
    if piece != NOTHING:
        is_placed = t.has_places and t.places[t.zone_of[piece]]
        sign = sign_of_piece(t, piece) * GAMMA + (t.place_of[piece] if is_placed else 0)
    t.sign[0] = (t.sign[0] + mix(sign & WORD)) & WORD


def note(t: Tabletop) -> None:
    t.stack[t.height[0]], t.stack[t.height[0] + 1] = t.sign[0] & _HALF, t.sign[0] >> 33
    t.height[0] += 2


def times_seen(t: Tabletop, memory: int, within: int) -> int:
    low, high, times = t.sign[0] & _HALF, t.sign[0] >> 33, 1
    first = max(0, t.remembered[0] - max(0, within))
    for record in range(first, t.remembered[0]):
        at = 2 * (record * t.memory_count + memory)
        if t.stack[at] == low and t.stack[at + 1] == high:
            times += 1
    t.fuel[0] -= t.remembered[0] - first
    return times
