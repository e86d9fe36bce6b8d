"""What one seat sees and hears while the past is played again.

The real past is played once, and what the seat saw of it is written down: never a piece's number,
nor anything else that its story and views leave out. Imagined pasts are then held against that.
Where one turns up the wrong card, the tape is repaired so that it turns up the right one.
"""

from __future__ import annotations

from rulelang.runtime.primitives import chance, tape
from rulelang.runtime.primitives.chance import GAMMA, WORD, mix
from rulelang.runtime.primitives.choices import NO_ARGUMENT, PIECE, PIECES, VALUES, unknown_above
from rulelang.runtime.primitives.knowledge import pool
from rulelang.runtime.primitives.memories import design_of
from rulelang.runtime.tabletop import (
    AS_A_HEAP,
    COUNTED,
    HAND,
    IN_ORDER,
    NOTHING,
    UNDRAWN,
    UNROLLED,
    Tabletop,
)

MOST_SIGHTS = 1 << 18
_A_PICK, _IN_A_ROW = -2, -3
_NO_SIDE, _BACKS, _FACES = range(3)


def joined(one: int, other: int) -> int:
    return mix((one * GAMMA + other + 1) & WORD) >> 1


def is_on(t: Tabletop) -> int:
    return t.replays and t.witness[0] != 0


def among(t: Tabletop, seats: int) -> int:
    return seats >> t.witness[0] - 1 & 1


def back_of(t: Tabletop, piece: int) -> int:
    return pool(t, piece, 0) * 32 + (t.owner[piece] + 1 if t.owners else 0)


def face_of(t: Tabletop, piece: int) -> int:
    return design_of(t, piece) * 32 + (t.owner[piece] + 1 if t.owners else 0)


def look_of(t: Tabletop, piece: int) -> int:
    if piece == NOTHING:
        return 0
    if not among(t, t.known[piece]):
        return 2 * back_of(t, piece) + 1
    return 2 * (face_of(t, piece) * 4096 + (t.facing[piece] & 4095 if t.facings else 0) + 1)


def zone_sign(t: Tabletop, zone: int) -> int:
    holder = t.zone_holder[zone]
    return zone if holder == NOTHING else joined(zone - holder, look_of(t, holder))


def is_there(t: Tabletop, piece: int) -> int:
    return not t.conceals or among(t, t.located[piece])


def shows_order(t: Tabletop, zone: int) -> int:
    is_own_hand = t.hands_in_order and t.handling[zone] == HAND and among(t, t.seen_by[zone])
    return t.drawing[zone] == IN_ORDER or is_own_hand


def namesakes_below(t: Tabletop, piece: int) -> int:
    """Like pieces of other owners are numbered by their order, even in a hand that is sorted."""
    if not (t.owners and t.handling[t.zone_of[piece]] == HAND and among(t, t.known[piece])):
        return 0
    count, other = 0, t.below[piece] if t.has_copies[t.identity[piece]] else NOTHING
    while other != NOTHING:
        is_like = among(t, t.known[other]) and design_of(t, other) == design_of(t, piece)
        count, other = count + (is_like and t.owner[other] != t.owner[piece]), t.below[other]
    return count


def glance(t: Tabletop) -> int:
    """The table as a sum, so that the difference between two says what has changed."""
    t.glimpse[0] = 0
    t.glance_at_trackers(t.witness[0] - 1)
    total = t.glimpse[0] + t.out[0]
    for zone in range(t.zone_count):
        piece, position, drawing = t.bottom[zone], 0, t.drawing[zone]
        sign = zone_sign(t, zone) if piece != NOTHING else 0
        in_order = shows_order(t, zone)
        while piece != NOTHING and drawing != UNDRAWN:
            if is_there(t, piece):
                position = t.place_of[piece] if t.has_places and t.places[zone] else position + 1
                look = 0 if drawing == COUNTED else look_of(t, piece)
                rank = position if in_order else namesakes_below(t, piece)
                total = (total + joined(sign + (rank << 20), look)) & WORD
                if t.has_counts and t.counted[zone]:
                    total = (total + joined(sign, -pool(t, piece, t.pool_levels - 1) - 1)) & WORD
            piece = t.above[piece]
    return total


def glance_at(t: Tabletop, tracker: int, holder: int, value: int) -> None:
    if t.replays:
        t.glimpse[0] = (t.glimpse[0] + joined(tracker, holder) * value) & WORD


def seen_piece(t: Tabletop, piece: int) -> int:
    if t.replays and t.witness[0] and piece != NOTHING:
        return look_of(t, piece)
    return 0


def is_drawn(t: Tabletop, piece: int) -> int:
    """Whether the seat sees the trackers that lie on the piece."""
    if t.replays and t.witness[0]:
        zone = t.zone_of[piece]
        is_shown = t.drawing[zone] == IN_ORDER or t.handling[zone] == HAND
        return is_shown and t.drawing[zone] != UNDRAWN and among(t, t.known[piece])
    return 0


def hear(t: Tabletop, seats: int, words: int, value: int) -> None:
    if t.replays and t.witness[0] and among(t, seats):
        t.heard[0] = (t.heard[0] + joined(words, value)) & WORD


def keep_in_mind(t: Tabletop) -> None:
    """What has just been heard must not be dropped with the shuffle or the draw before it."""
    if t.replays and t.witness[0]:
        t.eventful[0] = 0


def hear_amount(t: Tabletop, words: int, amount: int) -> None:
    """Amounts in a row are told as their sum."""
    if t.replays and t.witness[0]:
        t.heard[0] = (t.heard[0] + joined(words, 0) * amount) & WORD


def hear_clue(t: Tabletop, piece: int, seats: int, column: int) -> None:
    if t.replays and t.witness[0]:
        t.eventful[0] = 1
        hear(t, seats, place_of(t, piece), t.column_values[column + design_of(t, piece)])


def hear_move(t: Tabletop, seat: int) -> None:
    """The seat's last move is told now, which may be long after it was chosen."""
    if t.replays and t.witness[0] and not t.imagining[0] and t.untold_stretch[seat] != NOTHING:
        t.stretch_move[t.untold_stretch[seat]] = t.untold_move[seat]


def notice_showing(t: Tabletop, piece: int, seats: int) -> None:
    zone = t.zone_of[piece]
    if t.drawing[zone] != UNDRAWN and is_there(t, piece) and not (t.has_hush and t.hush[0]):
        hear(t, t.everyone, zone_sign(t, zone), seats)


def outline(t: Tabletop, index: int, seat: int) -> int:
    """A listed move of whoever is asked, as far as the seat is told of it; 0 for not at all."""
    start, is_own = index * t.stride, seat == t.asked[0]
    offer = t.moves[start]
    key = t.offer_signs[offer]
    if not is_own and (not key or (t.has_hush and t.hush[0])):
        return 0
    for argument in range(offer * t.most_arguments, (offer + 1) * t.most_arguments):
        form, at = t.argument_forms[argument], start + t.argument_offsets[argument]
        if form == NO_ARGUMENT:
            break
        several, items = form >= VALUES, 0
        for word in range(at + several, at + 1 + (t.moves[at] if several else 0)):
            item = t.moves[word]
            if item != NOTHING and form in (PIECE, PIECES):
                item = picked_piece(t, item, seat, is_own)
            items = (items + mix((item + 2) & WORD)) & WORD
        key = joined(key, items)
    return key | 1


def picked_piece(t: Tabletop, piece: int, seat: int, is_own: int) -> int:
    zone = t.zone_of[piece]
    is_known, sign = t.known[piece] >> seat & 1, zone if t.zone_holder[zone] == NOTHING else 0
    if not is_own and (t.handling[zone] == HAND or not is_known):
        return 0
    if not is_known:
        return joined(sign, -unknown_above(t, piece, seat))
    place = t.place_of[piece] if is_own and t.has_places and t.places[zone] else 0
    facing = t.facing[piece] if t.facings else 0
    return joined(joined(sign, face_of(t, piece) * 4096 + place), facing)


def place_of(t: Tabletop, piece: int) -> int:
    """Odd where the order of pieces shows."""
    zone = t.zone_of[piece]
    if not shows_order(t, zone):
        return joined(zone_sign(t, zone), 0) & ~1
    position, other = 0, piece
    while other != NOTHING:
        position, other = position + is_there(t, other), t.below[other]
    return joined(zone_sign(t, zone), position) | 1


def write_down(t: Tabletop, place: int, what: int) -> None:
    """What comes with no order to it is kept sorted."""
    at = min(t.sight_count[0], MOST_SIGHTS - 1)
    t.sight_count[0] = at + 1
    while at > t.stretch_sights[t.stretch[0]] and place >= 0 and not place & 1:
        if t.sight_place[at - 1] != place or t.sight_what[at - 1] <= what:
            break
        t.sight_place[at], t.sight_what[at] = place, t.sight_what[at - 1]
        at -= 1
    t.sight_place[at], t.sight_what[at] = place, what


def look_up(t: Tabletop, place: int, what: int) -> int:
    """Which sighting at this place comes next, or NOTHING. With no order, one of `what` does."""
    found = NOTHING
    for at in range(t.stretch_sights[t.stretch[0]], t.stretch_sights[t.stretch[0] + 1]):
        if t.sight_place[at] == place and t.sight_met[at] != t.stamp[0]:
            found = at if found == NOTHING or t.sight_what[at] == what else found
            if place < 0 or place & 1 or t.sight_what[at] == what:
                break
    if found == NOTHING:
        t.mistakes[0] += 1
    else:
        t.sight_met[found] = t.stamp[0]
    return found


def notice(t: Tabletop, piece: int, knew: int) -> None:
    """The piece has moved, been rolled or been shown; `knew` are the seats that knew it before."""
    if among(t, knew) or not among(t, t.known[piece]):
        return
    is_rolled = t.face_count[piece] and t.facing[piece] != UNROLLED
    what = t.facing[piece] if is_rolled else face_of(t, piece)
    t.eventful[0] = 1
    if not t.imagining[0]:
        write_down(t, place_of(t, piece), what)
        return
    at = look_up(t, place_of(t, piece), what)
    if at != NOTHING and is_rolled:
        t.mistakes[0] += not tape.settle_die(t, piece, t.sight_what[at])
    elif at != NOTHING:
        t.mistakes[0] += what != t.sight_what[at] and not turn_into(t, piece, t.sight_what[at])
        tape.settle_piece(t, piece)


def turn_into(t: Tabletop, piece: int, face: int) -> int:
    """Exchange the piece with an unseen one of that face with which it was last mixed."""
    for call in range(t.calls[0], -1, -1):
        for other in range(t.piece_count if tape.took_part(t, call, piece) else 0):
            if face_of(t, other) != face or among(t, t.known[other]) or t.face_count[other]:
                continue
            in_group = t.first_group[t.identity[other]] == t.first_group[t.identity[piece]]
            was_alike = in_group and back_of(t, other) == back_of(t, piece)
            if tape.took_part(t, call, other) and (call or was_alike):
                tape.exchange(t, call, piece, other)
                return 1
    return 0


def side_shown(t: Tabletop, zone: int, all_known: int, backs_differ: int) -> int:
    """By what the seat tells apart the pieces that chance lays in the zone."""
    if zone == NOTHING or (t.has_hush and t.hush[0]):
        return _NO_SIDE
    if all_known and among(t, t.seen_by[zone]) and t.drawing[zone] >= AS_A_HEAP:
        return _FACES
    return _BACKS if backs_differ and t.drawing[zone] == IN_ORDER else _NO_SIDE


def side_of(t: Tabletop, piece: int, side: int) -> int:
    return face_of(t, piece) if side == _FACES else back_of(t, piece) if side == _BACKS else 0


def next_laid(t: Tabletop, zone: int, piece: int, side: int) -> int:
    """Write down that side of the next piece or, in an imagined past, give the one that came."""
    what = side_of(t, piece, side)
    if side == _NO_SIDE:
        return what
    place = _IN_A_ROW if shows_order(t, zone) else joined(zone_sign(t, zone), -1) & ~1
    if not t.imagining[0]:
        write_down(t, place, what)
        return what
    at = look_up(t, place, what)
    return what if at == NOTHING else t.sight_what[at]


def sort_key(t: Tabletop, call: int, piece: int, side: int, wanted: int) -> int:
    is_wrong = side_of(t, piece, side) != wanted
    return tape.key_of(t, call, piece) + (is_wrong << 32)


def shuffle(t: Tabletop, zone: int, count: int) -> None:
    """Of the pieces in `spare`, which the game's own generator has just put in some order."""
    t.eventful[0], all_known, backs_differ = 1, 1, 0
    side = _NO_SIDE
    if shows_order(t, zone):
        for position in range(count):
            all_known &= among(t, t.known[t.spare[position]])
            backs_differ |= back_of(t, t.spare[position]) != back_of(t, t.spare[0])
        side = side_shown(t, zone, all_known, backs_differ)
    call = tape.begin_call(t, tape.KEYED) if t.imagining[0] else 0
    for position in range(count):
        wanted = next_laid(t, zone, t.spare[position], side)
        lowest, best = WORD >> 1, position
        for other in range(position, count if call else 0):
            key = sort_key(t, call, t.spare[other], side, wanted)
            if key < lowest:
                lowest, best = key, other
        t.spare[position], t.spare[best] = t.spare[best], t.spare[position]


def pick_piece(t: Tabletop, first: int, count: int, zone: int) -> int:
    t.eventful[0], all_known, backs_differ = 1, 1, 0
    for position in range(first, first + count if zone != NOTHING else 0):
        all_known &= among(t, t.known[t.lists[position]])
        backs_differ |= back_of(t, t.lists[position]) != back_of(t, t.lists[first])
    side = side_shown(t, zone, all_known, backs_differ)
    wanted = next_laid(t, zone, chance.pick(t, first, count), side)
    call = tape.begin_call(t, tape.KEYED) if t.imagining[0] else 0
    lowest, best = WORD >> 1, first
    for other in range(first, first + count if call else 0):
        key = sort_key(t, call, t.lists[other], side, wanted) if t.lists[other] != NOTHING else 0
        if key < lowest:
            lowest, best = key, other
    t.lists[first], t.lists[best] = t.lists[best], t.lists[first]
    return t.lists[first]


def pick_value(t: Tabletop, first: int, count: int) -> int:
    t.eventful[0], is_told = 1, not (t.has_hush and t.hush[0])
    if not t.imagining[0]:
        value = chance.pick(t, first, count)
        if is_told:
            write_down(t, _A_PICK, value)
        return value
    if not is_told:
        return t.lists[first + tape.one_of(t, count)]
    at = look_up(t, _A_PICK, 0)
    for position in range(first, first + count if at != NOTHING else 0):
        if t.lists[position] == t.sight_what[at]:
            return t.lists[position]
    t.mistakes[0] += 1
    return t.lists[first]
