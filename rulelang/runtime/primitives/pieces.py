"""Where pieces are. A zone is a chain from its top piece to its bottom one, so a piece is always
in exactly one."""

from __future__ import annotations

from rulelang.runtime.primitives import chance, knowledge, positions, tape, witness
from rulelang.runtime.primitives.chance import WORD, below
from rulelang.runtime.primitives.knowledge import arrive, gather, identity_of, lose_track
from rulelang.runtime.tabletop import BAG, NOTHING, Tabletop


def move(t: Tabletop, piece: int, zone: int, under: int, facing: int) -> None:
    """`facing` is NOTHING to leave a tile as it lies."""
    source = t.zone_of[piece]
    if t.memory_count:
        positions.toggle(t, source)
    unlink(t, piece)
    if t.memory_count:
        positions.toggle(t, source)
        positions.toggle(t, zone)
    if t.plane_words and source < t.square_count:
        unmark(t, piece, source)
    if t.facings and not t.face_count[piece]:
        if facing != NOTHING:
            t.facing[piece] = facing
        elif zone >= t.square_count:
            t.facing[piece] = 0
    if t.has_places and t.places[zone]:
        fill_gap(t, piece, zone)
    elif under:
        link(t, piece, zone, t.bottom[zone], NOTHING)
    else:
        link(t, piece, zone, NOTHING, t.top[zone])
    if t.memory_count:
        positions.toggle(t, zone)
    if t.secrets and not (t.looks_ahead and t.triers[0]):
        knew = t.known[piece]
        arrive(t, piece, zone)
        if t.replays and t.witness[0]:
            witness.notice(t, piece, knew)
    if t.plane_words and zone < t.square_count:
        mark(t, piece, zone)


def unlink(t: Tabletop, piece: int) -> None:
    zone, above, beneath = t.zone_of[piece], t.above[piece], t.below[piece]
    if above == NOTHING:
        t.top[zone] = beneath
    else:
        t.below[above] = beneath
    if beneath == NOTHING:
        t.bottom[zone] = above
    else:
        t.above[beneath] = above
    t.count[zone] -= 1


def link(t: Tabletop, piece: int, zone: int, above: int, beneath: int) -> None:
    t.zone_of[piece], t.above[piece], t.below[piece] = zone, above, beneath
    if above == NOTHING:
        t.top[zone] = piece
    else:
        t.below[above] = piece
    if beneath == NOTHING:
        t.bottom[zone] = piece
    else:
        t.above[beneath] = piece
    t.count[zone] += 1


def fill_gap(t: Tabletop, piece: int, zone: int) -> None:
    place, above, beneath = 0, NOTHING, t.top[zone]
    while beneath != NOTHING and t.place_of[beneath] == place:
        place, above, beneath = place + 1, beneath, t.below[beneath]
    t.place_of[piece] = place
    link(t, piece, zone, above, beneath)


def in_place(t: Tabletop, zone: int, position: int) -> int:
    """The piece at a position from 0, where a zone with places counts its gaps."""
    piece, passed = t.top[zone], 0
    while piece != NOTHING:
        if (t.place_of[piece] if t.has_places and t.places[zone] else passed) == position:
            return piece
        piece, passed = t.below[piece], passed + 1
    t.fuel[0] -= passed
    return NOTHING


def shuffle(t: Tabletop, zone: int) -> None:
    count = gather(t, zone)
    scramble(t, count)
    if t.replays and t.witness[0]:
        witness.shuffle(t, zone, count)
    positions.toggle(t, zone)
    restack(t, zone, count)
    positions.toggle(t, zone)
    t.fuel[0] -= 16 * count
    if t.secrets:
        lose_track(t, count, 0)


def scramble(t: Tabletop, count: int) -> None:
    for last in range(count - 1, 0, -1):
        other = below(t, last + 1)
        t.spare[last], t.spare[other] = t.spare[other], t.spare[last]


def restack(t: Tabletop, zone: int, count: int) -> None:
    """Lay the zone's pieces in the order in which `spare` lists them."""
    t.top[zone], t.bottom[zone], t.count[zone] = NOTHING, NOTHING, 0
    for position in range(count):
        link(t, t.spare[position], zone, t.bottom[zone], NOTHING)
        if t.has_places and t.places[zone]:
            t.place_of[t.spare[position]] = position


def stir(t: Tabletop, zone: int) -> None:
    if t.handling[zone] == BAG:
        shuffle(t, zone)


def pick_piece(t: Tabletop, first: int, count: int, zone: int) -> int:
    """Like `chance.pick`, for a piece that will go to `zone`, or with NOTHING stay."""
    if t.replays and t.witness[0]:
        return witness.pick_piece(t, first, count, zone)
    return chance.pick(t, first, count)


def pick_value(t: Tabletop, first: int, count: int) -> int:
    if t.replays and t.witness[0]:
        return witness.pick_value(t, first, count)
    return chance.pick(t, first, count)


def roll(t: Tabletop, die: int) -> None:
    positions.toggle(t, t.zone_of[die])
    chance.throw(t, die)
    positions.toggle(t, t.zone_of[die])
    if t.secrets:
        zone = t.zone_of[die]
        knowledge.stop_showing(t, die)
        seats = t.everyone if zone == t.supply else t.seen_by[zone]
        seats &= knowledge.onlookers(t, die)
        t.known[die] = seats & t.located[die] if t.conceals else seats
        if t.replays and t.witness[0]:
            tape.roll(t, die)
            witness.notice(t, die, 0)


def show(t: Tabletop, piece: int, seats: int) -> None:
    knew = t.known[piece]
    knowledge.show(t, piece, seats)
    if t.replays and t.witness[0]:
        witness.notice(t, piece, knew)
        witness.notice_showing(t, piece, seats)


def alter(t: Tabletop, piece: int, owner: int, facing: int) -> None:
    """Change a piece's owner and facing where it lies."""
    zone = t.zone_of[piece]
    if t.plane_words and zone < t.square_count:
        clear_planes(t, piece, zone)
    positions.toggle(t, zone)
    if t.owners:
        t.owner[piece] = owner
    if t.facings and not t.face_count[piece]:
        t.facing[piece] = facing
    positions.toggle(t, zone)
    if t.plane_words and zone < t.square_count:
        mark_all(t, zone)


def plane(t: Tabletop, piece: int) -> int:
    first = t.plane_of[identity_of(t, piece)]
    return first + t.owner[piece] + 1 if t.owners else first


def exits_of(t: Tabletop, piece: int) -> int:
    return 0 if t.face_count[piece] else t.exits[identity_of(t, piece) * 8 + t.facing[piece]]


def mark(t: Tabletop, piece: int, square: int) -> None:
    word, bit = square >> 6 if t.plane_words > 1 else 0, 1 << (square & 63)
    t.planes[word] |= bit
    t.planes[plane(t, piece) * t.plane_words + word] |= bit
    if t.exit_planes:
        exits = exits_of(t, piece)
        for direction in range(8):
            at = (t.exit_planes + direction) * t.plane_words + word
            t.planes[at] |= bit * (exits >> direction & 1)


def clear_planes(t: Tabletop, piece: int, square: int) -> None:
    word, others = square >> 6 if t.plane_words > 1 else 0, WORD ^ 1 << (square & 63)
    t.planes[word] &= others
    t.planes[plane(t, piece) * t.plane_words + word] &= others
    if t.exit_planes:
        for direction in range(8):
            t.planes[(t.exit_planes + direction) * t.plane_words + word] &= others


def unmark(t: Tabletop, piece: int, square: int) -> None:
    clear_planes(t, piece, square)
    mark_all(t, square)


def mark_all(t: Tabletop, square: int) -> None:
    piece = t.top[square]
    while piece != NOTHING:
        mark(t, piece, square)
        piece = t.below[piece]
    t.fuel[0] -= 16 * t.count[square]
