"""What is remembered of pieces that are no longer known.

Each seat, and an onlooker, sorts the pieces that it does not know into groups. It knows which faces
a group has, having seen them go in or been able to work it out, but not which piece has which. Of
each piece it may also have ruled some designs out. Whenever it cannot follow which piece is which,
their groups become one, and only what was ruled out for all of them stays so.
"""

from __future__ import annotations

from rulelang.runtime.tabletop import NOTHING, Tabletop

_ALL = 0xFFFFFFFFFFFFFFFF
_GROUPS = 0xFFFF
"""Group numbers wrap, which at worst joins two groups."""


def seats_of(t: Tabletop, row: int) -> int:
    """An onlooker knows what all seats know."""
    return t.everyone if row == t.seats else 1 << row


def knows(t: Tabletop, row: int, piece: int) -> int:
    return t.known[piece] & seats_of(t, row) == seats_of(t, row)


def design_of(t: Tabletop, piece: int) -> int:
    return t.design_number[t.identity[piece] if t.secrets else piece]


def mask_at(t: Tabletop, row: int, piece: int) -> int:
    return (row * t.piece_count + piece) * t.mask_words


def allows(t: Tabletop, row: int, piece: int, design: int) -> int:
    if not t.mask_words:
        return 1
    return not t.ruled_out[mask_at(t, row, piece) + (design >> 6)] >> (design & 63) & 1


def same_memory(t: Tabletop, row: int, one: int, other: int) -> int:
    for word in range(t.mask_words):
        if t.ruled_out[mask_at(t, row, one) + word] != t.ruled_out[mask_at(t, row, other) + word]:
            return 0
    return t.group[row * t.piece_count + one] == t.group[row * t.piece_count + other]


def copy_memory(t: Tabletop, row: int, piece: int, to_row: int, to_piece: int) -> None:
    t.group[to_row * t.piece_count + to_piece] = t.group[row * t.piece_count + piece]
    for word in range(t.mask_words):
        at = mask_at(t, row, piece) + word
        t.ruled_out[mask_at(t, to_row, to_piece) + word] = t.ruled_out[at]


def remember(t: Tabletop, row: int, piece: int, group: int) -> None:
    """The piece is about to become unknown."""
    t.group[row * t.piece_count + piece] = group
    design = design_of(t, piece)
    for word in range(t.mask_words):
        own = 1 << (design & 63) if design >> 6 == word else 0
        t.ruled_out[mask_at(t, row, piece) + word] = _ALL ^ own


def new_group(t: Tabletop, row: int) -> int:
    t.groups_made[row] = (t.groups_made[row] + 1) & _GROUPS
    return t.groups_made[row]


def join_groups(t: Tabletop, row: int, one: int, other: int) -> int:
    """Gives the number of the two together."""
    for at in range(row * t.piece_count, (row + 1) * t.piece_count if one != other else 0):
        if t.group[at] == max(one, other):
            t.group[at] = min(one, other)
    return min(one, other)


def could_be(t: Tabletop, row: int, piece: int, design: int) -> int:
    """Whether the piece is unknown and may have this design. NOTHING stands for any."""
    if knows(t, row, piece) or design == NOTHING:
        return not knows(t, row, piece)
    group = row * t.piece_count
    for other in range(t.piece_count if allows(t, row, piece, design) else 0):
        is_there = t.group[group + other] == t.group[group + piece]
        if is_there and design_of(t, other) == design and not knows(t, row, other):
            return 1
    return 0


def all_alike(t: Tabletop, row: int, count: int) -> int:
    first = NOTHING
    for position in range(count):
        piece = t.spare[position]
        if not knows(t, row, piece):
            if first == NOTHING:
                first = piece
            elif not same_memory(t, row, first, piece):
                return 0
    return 1


def confuse(t: Tabletop, row: int, count: int, design: int) -> None:
    """Those of the pieces in `spare` that could have this design can no longer be told apart."""
    if all_alike(t, row, count):
        return
    listed, confused = t.piece_count, 0
    for position in range(count):
        if could_be(t, row, t.spare[position], design):
            t.spare[listed + confused] = t.spare[position]
            confused += 1
    first, group = t.spare[listed], row * t.piece_count
    for position in range(listed + 1, listed + confused):
        piece = t.spare[position]
        join_groups(t, row, t.group[group + first], t.group[group + piece])
        for word in range(t.mask_words):
            t.ruled_out[mask_at(t, row, first) + word] &= t.ruled_out[mask_at(t, row, piece) + word]
    for position in range(listed + 1, listed + confused):
        copy_memory(t, row, first, row, t.spare[position])


def set_apart(t: Tabletop, count: int, watching: int) -> None:
    """Remember those in `spare` that are about to become unknown, as one group for each row."""
    for row in range(t.seats + 1):
        seats, group = seats_of(t, row), NOTHING
        for position in range(count):
            piece = t.spare[position]
            if knows(t, row, piece) and (watching | t.seen_by[t.zone_of[piece]]) & seats != seats:
                group = new_group(t, row) if group == NOTHING else group
                remember(t, row, piece, group)


def exclude(t: Tabletop, piece: int) -> None:
    """Add the piece's design to those that `rule_out_in` will rule out."""
    design = design_of(t, piece)
    t.excluded[design >> 6] |= 1 << (design & 63)


def exclude_none(t: Tabletop) -> None:
    for word in range(t.mask_words):
        t.excluded[word] = 0


def rule_out(t: Tabletop, row: int, piece: int) -> None:
    for word in range(t.mask_words):
        t.ruled_out[mask_at(t, row, piece) + word] |= t.excluded[word]


def rule_out_in(t: Tabletop, zone: int) -> None:
    """Everyone learns that the zone has none of the excluded designs."""
    piece = t.top[zone]
    while piece != NOTHING:
        for row in range(t.seats + 1):
            rule_out(t, row, piece)
        piece = t.below[piece]


def give_clue(t: Tabletop, piece: int, seats: int, column: int, value: int) -> None:
    """The seats learn whether the piece has this value in the column."""
    has_it = t.column_values[column + design_of(t, piece)] == value
    exclude_none(t)
    for design in range(t.design_count):
        if (t.column_values[column + design] == value) != has_it:
            t.excluded[design >> 6] |= 1 << (design & 63)
    informed = seats | t.seen_by[t.zone_of[piece]]
    for row in range(t.seats + 1):
        if informed & seats_of(t, row) == seats_of(t, row):
            rule_out(t, row, piece)


def is_sure_of(t: Tabletop, row: int, piece: int, column: int) -> int:
    """Whether the piece is known, or all other values in the column have been ruled out."""
    value = t.column_values[column + design_of(t, piece)]
    for design in range(0 if knows(t, row, piece) else t.design_count):
        if t.column_values[column + design] != value and allows(t, row, piece, design):
            return 0
    return 1
