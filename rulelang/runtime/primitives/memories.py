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


def are_kept(t: Tabletop) -> int:
    """Only a sample reads groups, but the rules may read what has been ruled out."""
    return t.mask_words or not t.forgetting[0]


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


def join_groups(t: Tabletop, row: int, one: int, other: int) -> None:
    low, high, start = min(one, other), max(one, other), row * t.piece_count
    for piece in range(t.piece_count if one != other else 0):
        t.group[start + piece] = low if t.group[start + piece] == high else t.group[start + piece]


def group_has(t: Tabletop, row: int, group: int, design: int) -> int:
    for piece in range(t.piece_count):
        is_there = t.group[row * t.piece_count + piece] == group
        if is_there and design_of(t, piece) == design and not knows(t, row, piece):
            return 1
    return 0


def confuse(t: Tabletop, row: int, count: int) -> None:
    """The unknown ones of the pieces in `spare` can no longer be told apart."""
    first, differ = NOTHING, 0
    for position in range(count):
        piece = t.spare[position]
        if not knows(t, row, piece):
            first = piece if first == NOTHING else first
            differ |= blend(t, row, first, piece)
    for position in range(count if differ and t.mask_words else 0):
        if not knows(t, row, t.spare[position]):
            copy_memory(t, row, first, row, t.spare[position])


def confuse_with(t: Tabletop, row: int, count: int, piece: int) -> None:
    """The same for just those that could have the design of this one, which is unknown."""
    if not (t.mask_words or t.has_copies[t.identity[piece]]):
        return
    design, start, listed, differ = design_of(t, piece), row * t.piece_count, t.piece_count, 0
    for position in range(count):
        other = t.spare[position]
        if not knows(t, row, other) and allows(t, row, other, design):
            group = t.group[start + other]
            if group == t.group[start + piece] or (
                t.has_copies[t.identity[piece]] and group_has(t, row, group, design)
            ):
                t.spare[listed], listed = other, listed + 1
    for position in range(t.piece_count, listed):
        differ |= blend(t, row, piece, t.spare[position])
    for position in range(t.piece_count, listed if differ and t.mask_words else 0):
        copy_memory(t, row, piece, row, t.spare[position])


def blend(t: Tabletop, row: int, one: int, other: int) -> int:
    """Join the groups of two pieces, and leave ruled out for one only what is so for both."""
    if same_memory(t, row, one, other):
        return 0
    join_groups(t, row, t.group[row * t.piece_count + one], t.group[row * t.piece_count + other])
    for word in range(t.mask_words):
        t.ruled_out[mask_at(t, row, one) + word] &= t.ruled_out[mask_at(t, row, other) + word]
    return 1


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
