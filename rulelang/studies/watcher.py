"""Step through games one decision at a time, and note what gets used and who leads.

The functions that take `t` are primitives, which either engine can run. A *thing* is a design or an
action, by its number in `things`.
"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from rulelang.play.engines import machine_for
from rulelang.play.game import Game
from rulelang.play.playouts import begin_game
from rulelang.runtime.ir import DRAW, FAULT, LIST, PLAY, WAITING, Column
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.choices import NO_ARGUMENT, PIECE, PIECES
from rulelang.runtime.program import Extension
from rulelang.runtime.tabletop import NOTHING, Cells, Tabletop
from rulelang.studies import things

ONE_PICK = 720_720
"""`due` counts in these parts of a pick, which up to sixteen things can share evenly."""
LARGEST_SCORE = 1 << 20
"""Larger ones are cut down, so that the squares of a job add up within 64 bits."""
_FIRST, _BEFORE_LISTING = range(2)
_ALL_MOVES = 1 << 40


class _Counters(Tabletop):
    # Fixed
    thing_count: int
    is_one_side: int
    has_leads: int
    """By the score, or without one by the hint."""
    lead_sign: int
    has_score: int
    holders: Sequence[int]
    opponents: Sequence[int]
    thing_of_offer: Sequence[int]
    peers: Sequence[int]
    # In this decision
    found: Cells
    stamp_now: Cells
    stamp_of: Cells
    """For each thing, the `stamp_now` of the last decision in which it was on offer."""
    on_offer_count: Cells
    on_offer: Cells
    chosen: Cells
    peers_on_offer: Cells
    peers_chosen: Cells
    # In this game
    last_zone: Cells
    last_choice: Cells
    choices: Cells
    was_offered: Cells
    named: Cells
    """By thing and seat, as are the next two."""
    gained: Cells
    held: Cells
    leader: Cells
    is_level: Cells
    lead_changes: Cells
    led_since: Cells
    looks: Cells
    # In all games
    choice_turns: Cells
    taken: Cells
    seen: Cells
    used: Cells
    offered: Cells
    """How often a thing could be picked in place of another of its kind."""
    offered_in: Cells
    """In how many games."""
    picked: Cells
    due: Cells
    """The picks that it would have had by lot."""
    plays: Cells
    """Moves that named it, where there was a choice. The next two add up what they scored."""
    brought: Cells
    brought_squares: Cells


class Notes(NamedTuple):
    """Of one game that came to an ending of its own."""

    seed: int
    contacts: bytes
    """`named`, `gained` and `held`, one after the other."""
    leader: int
    """The last seat that was alone in the lead, or NOTHING."""
    is_level: int
    lead_changes: int
    led_since: int
    looks: int
    """How often the lead was looked at."""


def begin(t: _Counters, seed: int) -> int:
    begin_game(t, seed)
    status = t.run(PLAY)
    t.last_choice[0] = t.choices[0] = t.lead_changes[0] = t.led_since[0] = t.looks[0] = 0
    t.leader[0], t.is_level[0] = NOTHING, 1
    for thing in range(t.thing_count):
        t.was_offered[thing] = 0
    for cell in range(t.thing_count * t.seats):
        t.named[cell] = t.gained[cell] = t.held[cell] = 0
    for piece in range(t.piece_count):
        t.last_zone[piece] = t.zone_of[piece]
        _note_arrival(t, piece, t.supply)
        if _in_sight(t, t.zone_of[piece]):
            t.seen[t.design_number[piece]] = 1
    return status


def _in_sight(t: _Counters, zone: int) -> int:
    return zone != t.supply and zone != t.supply + 1 and t.seen_by[zone] != 0


def _note_arrival(t: _Counters, piece: int, source: int) -> None:
    """Where all are on one side, whatever moves into sight is theirs."""
    zone = t.zone_of[piece]
    seats = t.holders[zone] & (t.everyone ^ t.holders[source])
    if t.is_one_side and not t.holders[zone]:
        seats = _in_sight(t, zone)
    for seat in range(t.seats):
        t.gained[t.design_number[piece] * t.seats + seat] += seats >> seat & 1


def play_at_random(t: _Counters, moves: int) -> int:
    status = WAITING
    while status == WAITING and moves > 0:
        if t.turns[0] != t.last_choice[0]:
            _note_choice(t, 2)
        status = FAULT if t.run(DRAW) == FAULT else _play(t)
        moves -= 1
    return status


def play_answer(t: _Counters, is_meant: int) -> int:
    """Every move is listed, as the bot did, or a rule that only forbids would seem never used."""
    if not (_note_choice(t, _ALL_MOVES) and is_meant):
        return _play(t)
    seat, is_measured = t.asked[0], _note_picks(t) and t.has_score and _measure(t, 1)
    before, status = t.measures[seat], _play(t)
    if is_measured and status != FAULT and _measure(t, 1):
        gain = max(-LARGEST_SCORE, min(LARGEST_SCORE, t.measures[seat] - before))
        for position in range(t.on_offer_count[0]):
            thing = t.on_offer[position]
            t.plays[thing] += t.chosen[thing]
            t.brought[thing] += t.chosen[thing] * gain
            t.brought_squares[thing] += t.chosen[thing] * gain * gain
    return status


def _note_choice(t: _Counters, wanted: int) -> int:
    t.save(_BEFORE_LISTING)
    t.wanted[0] = wanted
    # A move that nobody makes may be at fault, and looking at it must not change the game.
    is_choice = t.run(LIST) != FAULT and t.move_count[0] > 1
    if is_choice and t.turns[0] != t.last_choice[0]:
        t.last_choice[0] = t.turns[0]
        t.choices[0] += 1
    t.restore(_BEFORE_LISTING)
    return is_choice


def _note_picks(t: _Counters) -> int:
    """Among the actions, and among the pieces that the chosen action could have named.

    Gives whether the answer names a piece.
    """
    t.stamp_now[0] += 1
    t.on_offer_count[0] = names_any = 0
    for index in range(t.move_count[0]):
        offer = t.moves[index * t.stride]
        _put_on_offer(t, t.thing_of_offer[offer])
        for position in range(_find_pieces(t, index) if offer == t.answer[0] else 0):
            _put_on_offer(t, _known_design(t, t.found[position]))
    _choose(t, t.thing_of_offer[t.answer[0]])
    for position in range(_find_pieces(t, NOTHING)):
        _choose(t, _known_design(t, t.found[position]))
        names_any = 1
    for position in range(t.on_offer_count[0]):
        thing = t.on_offer[position]
        offered, chosen = t.peers_on_offer[t.peers[thing]], t.peers_chosen[t.peers[thing]]
        if chosen and chosen < offered:
            t.offered[thing] += 1
            t.offered_in[thing] += not t.was_offered[thing]
            t.was_offered[thing] = 1
            t.picked[thing] += t.chosen[thing]
            t.due[thing] += ONE_PICK * chosen // offered
    for position in range(t.on_offer_count[0]):
        kind = t.peers[t.on_offer[position]]
        t.peers_on_offer[kind] = t.peers_chosen[kind] = 0
    return names_any


def _put_on_offer(t: _Counters, thing: int) -> None:
    if thing != NOTHING and t.stamp_of[thing] != t.stamp_now[0]:
        t.stamp_of[thing], t.chosen[thing] = t.stamp_now[0], 0
        t.on_offer[t.on_offer_count[0]] = thing
        t.on_offer_count[0] += 1
        t.peers_on_offer[t.peers[thing]] += 1


def _choose(t: _Counters, thing: int) -> None:
    _put_on_offer(t, thing)
    if thing != NOTHING and not t.chosen[thing]:
        t.chosen[thing] = 1
        t.peers_chosen[t.peers[thing]] += 1


def _known_design(t: _Counters, piece: int) -> int:
    is_known = not t.secrets or t.known[piece] >> t.asked[0] & 1
    return t.design_number[piece] if is_known else NOTHING


def _word(t: Tabletop, word: int, index: int) -> int:
    return t.answer[word] if index == NOTHING else t.moves[index * t.stride + word]


def _find_pieces(t: _Counters, index: int) -> int:
    """How many pieces a listed move has, or with NOTHING the answer. They go in `found`."""
    offer, count = _word(t, 0, index), 0
    for argument in range(offer * t.most_arguments, (offer + 1) * t.most_arguments):
        form, at = t.argument_forms[argument], t.argument_offsets[argument]
        if form == NO_ARGUMENT:
            break
        length = _word(t, at, index) if form == PIECES else form == PIECE
        for word in range(at + (form == PIECES), at + (form == PIECES) + length):
            t.found[count] = _word(t, word, index)
            count += t.found[count] != NOTHING
    return count


def _play(t: _Counters) -> int:
    offer, seat, turn = t.answer[0], t.asked[0], t.turns[0]
    t.taken[offer] += 1
    if t.thing_of_offer[offer] != NOTHING:
        t.named[t.thing_of_offer[offer] * t.seats + seat] += 1
    for position in range(_find_pieces(t, NOTHING)):
        t.used[t.design_number[t.found[position]]] = 1
        t.named[t.design_number[t.found[position]] * t.seats + seat] += 1
    status = t.run(PLAY)
    for piece in range(t.piece_count):
        zone = t.zone_of[piece]
        if zone != t.last_zone[piece]:
            _note_arrival(t, piece, t.last_zone[piece])
            t.last_zone[piece] = zone
            t.seen[t.design_number[piece]] = 1
            # Being drawn into a hand is not yet being used.
            if not t.holders[zone] or t.seen_by[zone] != t.holders[zone] or zone < t.square_count:
                t.used[t.design_number[piece]] = 1
    if t.has_leads and status == WAITING and t.turns[0] != turn and _measure(t, t.has_score):
        _note_lead(t, turn)
    return status


def _measure(t: _Counters, by_score: int) -> int:
    """A score that cannot be worked out yet must not change the game."""
    t.save(_BEFORE_LISTING)
    status = t.measure_scores() if by_score else t.measure_hints()
    t.restore(_BEFORE_LISTING)
    return status != FAULT


def _note_lead(t: _Counters, turn: int) -> None:
    best, is_level = 0, 0
    for seat in range(t.seats):
        if t.lead_sign * t.measures[seat] > t.lead_sign * t.measures[best]:
            best = seat
    for seat in range(t.seats):
        is_level |= t.opponents[best] >> seat & 1 and t.measures[seat] == t.measures[best]
    is_new = t.leader[0] == NOTHING or t.opponents[best] >> t.leader[0] & 1
    if not is_level and (is_new or t.is_level[0]):
        t.lead_changes[0] += is_new and t.leader[0] != NOTHING
        t.leader[0], t.led_since[0] = best, turn
    t.is_level[0] = is_level
    t.looks[0] += 1


def note_end(t: _Counters) -> None:
    """Only for a game that came to one of its own endings."""
    t.choice_turns[0] += t.choices[0]
    for piece in range(t.piece_count):
        for seat in range(t.seats):
            is_held = t.holders[t.zone_of[piece]] >> seat & 1
            t.held[t.design_number[piece] * t.seats + seat] += is_held


_BY_THING = (
    *("stamp_of", "on_offer", "chosen", "peers_on_offer", "peers_chosen", "was_offered"),
    *(
        "seen",
        "used",
        "offered",
        "offered_in",
        "picked",
        "due",
        "plays",
        "brought",
        "brought_squares",
    ),
)
_CONTACTS = ("named", "gained", "held")
_TOTALS = ("choice_turns", "taken", *_BY_THING[6:], "visits")


class _Shape(NamedTuple):
    holders: tuple[int, ...]
    opponents: tuple[int, ...]
    thing_of_offer: tuple[int, ...]
    peers: tuple[int, ...]


@functools.lru_cache(256)
def _extension(
    shape: _Shape, pieces: int, stride: int, has_leads: bool, has_score: bool, sign: int
) -> Extension:
    count, seats = len(shape.peers), len(shape.opponents)
    sizes = {name: 1 for name, kind in _Counters.__annotations__.items() if kind == "Cells"}
    sizes |= {"taken": len(shape.thing_of_offer), "last_zone": pieces, "found": stride}
    sizes |= dict.fromkeys(_BY_THING, count) | dict.fromkeys(_CONTACTS, count * seats)
    columns = [Column(name, "scratch", "q", size) for name, size in sizes.items()]
    columns += [Column(name, "fixed", "i", len(v), v) for name, v in shape._asdict().items()]
    constants = {"thing_count": count, "is_one_side": int(not any(shape.opponents))}
    constants |= {"has_leads": int(has_leads), "has_score": int(has_score), "lead_sign": sign}
    return Extension((begin, play_at_random, play_answer, note_end), tuple(columns), constants, 2)


def watcher_for(traced: Game, engine: str | None) -> Machine:
    """A machine on which to `begin` a game."""
    rules = traced.rules
    shape = _Shape(
        tuple(things.holders_of_zones(traced)),
        tuple(things.rivals_of_seats(traced)),
        tuple(things.things_of_offers(traced)),
        tuple(things.peers_of_things(traced)),
    )
    measure = rules.score or rules.hint
    has_leads = bool(measure and any(shape.opponents) and not rules.side)
    sign = -1 if measure and measure.lowest_wins else 1
    extension = _extension(
        shape,
        len(rules.components.pieces),
        traced.program.layout.constants["stride"],
        has_leads,
        bool(rules.score),
        sign,
    )
    machine = machine_for(traced, extension, engine)
    machine.load(machine.first_state)
    machine.table.save(_FIRST)
    return machine


def take_notes(watcher: Machine, seed: int) -> Notes:
    watcher.call(note_end)
    t = watcher.table
    contacts = b"".join(getattr(t, name).tobytes() for name in _CONTACTS)
    return Notes(seed, contacts, *(getattr(t, name)[0] for name in Notes._fields[2:]))


def take_counts(watcher: Machine) -> Counter[tuple[Any, ...]]:
    """By column and position, since they were last taken. `seen` and `used` say only whether."""
    counts = Counter[tuple[Any, ...]]()
    for name in _TOTALS:
        cells = getattr(watcher.table, name)
        for position, count in enumerate(cells.tolist()):
            if count:
                counts[name, position], cells[position] = count, 0
    return counts
