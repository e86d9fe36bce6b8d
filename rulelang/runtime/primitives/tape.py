"""Chance and unseen choices in an imagined past, on a tape, so that one can be changed alone.

Each call has a row. A shuffle or a random pick gives every face that takes part a key in that row,
and goes by the keys. So swapping two keys swaps the fates of two cards, and changes nothing else.
Row 0 is for the deal with which the past starts. Every change is kept in a journal, to be undone.
"""

from __future__ import annotations

from rulelang.runtime.primitives.chance import GAMMA, WORD, mix
from rulelang.runtime.tabletop import NOTHING, Tabletop

SETTLED, SINGLE, KEYED = range(3)
"""What a call is: one with no doubt left in it, one cell, or a key for each face."""
JOURNAL = 1 << 16
_LARGEST = (1 << 30) - 1


def fancy_below(t: Tabletop, bound: int) -> int:
    t.fancy[0] = (t.fancy[0] + GAMMA) & WORD
    return ((mix(t.fancy[0]) >> 32) * bound) >> 32


def cell_of(t: Tabletop, call: int, item: int) -> int:
    return call * (t.piece_count + 1) + item


def wipe(t: Tabletop, seed: int) -> None:
    for cell in range(cell_of(t, t.tape_rows[0] + 1, 0)):
        t.tape[cell] = 0
    t.fancy[0], t.tape_rows[0], t.journal_length[0] = seed, 0, 0


def begin_call(t: Tabletop, kind: int) -> int:
    call = t.calls[0] = min(t.calls[0] + 1, t.most_calls - 1)
    t.tape_rows[0] = max(t.tape_rows[0], call)
    t.call_kind[call], t.call_stretch[call], t.call_stamp[call] = kind, t.stretch[0], t.stamp[0]
    return call


def read(t: Tabletop, cell: int) -> int:
    """A blank cell is filled at random."""
    if not t.tape[cell]:
        t.tape[cell] = 1 + fancy_below(t, _LARGEST)
    return t.tape[cell]


def write(t: Tabletop, cell: int, value: int) -> None:
    length = t.journal_length[0]
    if length < JOURNAL:
        t.journal[length], t.journal[length + 1] = cell, t.tape[cell]
        t.journal_length[0] = length + 2
        t.tape[cell] = value


def undo(t: Tabletop) -> None:
    for at in range(t.journal_length[0] - 2, -1, -2):
        t.tape[t.journal[at]] = t.journal[at + 1]
    t.journal_length[0] = 0


def one_of(t: Tabletop, count: int) -> int:
    """A number below `count`, from a call of its own."""
    call = begin_call(t, SINGLE if count > 1 else SETTLED)
    return read(t, cell_of(t, call, 0)) % count


def roll(t: Tabletop, die: int) -> None:
    t.eventful[0] = 1
    if t.imagining[0]:
        t.facing[die] = t.faces[t.first_face[die] + one_of(t, t.face_count[die])]
        t.last_roll[die] = t.calls[0]


def settle_die(t: Tabletop, die: int, face: int) -> int:
    """Have the die's last roll show this face, if it has one such. Gives whether it does."""
    call = t.last_roll[die]
    if call:
        t.call_kind[call] = SETTLED
    for side in range(t.face_count[die] if t.facing[die] != face else 0):
        if t.faces[t.first_face[die] + side] == face:
            write(t, cell_of(t, call, 0 if call else die), side + t.face_count[die])
            t.facing[die] = face
            t.repairs[0] += 1
            break
    return t.facing[die] == face


def key_of(t: Tabletop, call: int, piece: int) -> int:
    cell = cell_of(t, call, t.identity[piece])
    t.member[cell] = t.stamp[0]
    return read(t, cell)


def took_part(t: Tabletop, call: int, piece: int) -> int:
    if call == 0:
        return t.first_group[t.identity[piece]] != NOTHING
    stamp = t.member[cell_of(t, call, t.identity[piece])]
    return t.call_kind[call] == KEYED and abs(stamp) == t.stamp[0]


def settle_piece(t: Tabletop, piece: int) -> None:
    """It has been seen, so that there is no point in changing what last mixed it."""
    for call in range(t.calls[0], 0, -1):
        if took_part(t, call, piece):
            t.member[cell_of(t, call, t.identity[piece])] = -t.stamp[0]
            return


def exchange(t: Tabletop, since: int, one: int, other: int) -> None:
    """Give two pieces each other's faces, as if that call had fallen so."""
    first, second = t.identity[one], t.identity[other]
    for call in range(max(since, 1), t.calls[0] + 1):
        if t.call_kind[call] == KEYED:
            a, b = cell_of(t, call, first), cell_of(t, call, second)
            key = t.tape[a]
            write(t, a, t.tape[b])
            write(t, b, key)
            t.member[a], t.member[b] = t.member[b], t.member[a]
    for face in range(0 if since else t.piece_count):
        dealt = t.tape[face] - 1 if t.tape[face] and not t.face_count[face] else face
        if dealt in (first, second):
            write(t, face, 1 + first + second - dealt)
    t.identity[one], t.identity[other] = second, first
    if t.owners:
        t.owner[one], t.owner[other] = t.owner[other], t.owner[one]
    t.repairs[0] += 1


def change(t: Tabletop, call: int) -> None:
    """Let the call fall otherwise."""
    if call == 0:
        for cell in range(t.piece_count + 1):
            write(t, cell, 0)
    elif t.call_kind[call] == SINGLE:
        write(t, cell_of(t, call, 0), 0)
    elif fancy_below(t, 4):
        one, other = unsettled(t, call), unsettled(t, call)
        if one != NOTHING:
            key = t.tape[one]
            write(t, one, t.tape[other])
            write(t, other, key)
    else:
        for cell in range(cell_of(t, call, 0), cell_of(t, call + 1, 0)):
            if t.member[cell] == t.call_stamp[call]:
                write(t, cell, 0)


def unsettled(t: Tabletop, call: int) -> int:
    """One of the call's cells at random, of those whose faces the seat has not seen since."""
    chosen, count = NOTHING, 0
    for cell in range(cell_of(t, call, 0), cell_of(t, call + 1, 0)):
        if t.member[cell] == t.call_stamp[call]:
            count += 1
            chosen = chosen if fancy_below(t, count) else cell
    return chosen
