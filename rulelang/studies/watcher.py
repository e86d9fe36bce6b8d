"""Step through games one decision at a time, and count what gets used.

The functions that take `t` are primitives, which either engine can run.
"""

from __future__ import annotations

import functools
from collections import Counter
from typing import Any

from rulelang.play.engines import machine_for
from rulelang.play.game import Game
from rulelang.play.playouts import begin_game
from rulelang.runtime.ir import DRAW, FAULT, LIST, PLAY, WAITING, Column
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.choices import NO_ARGUMENT, PIECE, PIECES
from rulelang.runtime.program import Extension
from rulelang.runtime.tabletop import NOTHING, Cells, Tabletop

_FIRST, _BEFORE_LISTING = range(2)


class _Counters(Tabletop):
    # Fixed
    row_of: Cells
    """For each piece, the first of its copies."""
    holders: Cells
    """For each zone, the seats whose own it is."""
    # In this game
    last_zone: Cells
    last_choice: Cells
    choices: Cells
    had_by: Cells
    # In all games
    choice_turns: Cells
    taken: Cells
    seen: Cells
    used: Cells
    had: Cells
    won_with: Cells


def begin(t: _Counters, seed: int) -> int:
    begin_game(t, seed)
    status = t.run(PLAY)
    t.last_choice[0] = t.choices[0] = 0
    for piece in range(t.piece_count):
        t.last_zone[piece], t.had_by[piece] = t.zone_of[piece], 0
        if _in_sight(t, t.zone_of[piece]):
            t.seen[t.row_of[piece]] = 1
    return status


def _in_sight(t: _Counters, zone: int) -> int:
    return zone != t.supply and zone != t.supply + 1 and t.seen_by[zone] != 0


def play_at_random(t: _Counters, moves: int) -> int:
    status = WAITING
    while status == WAITING and moves > 0:
        if t.turns[0] != t.last_choice[0]:
            _note_choice(t, 2)
        status = FAULT if t.run(DRAW) == FAULT else _play(t)
        moves -= 1
    return status


def play_answer(t: _Counters) -> int:
    """Every move is listed, as the bot did, or a rule that only forbids would seem never used."""
    _note_choice(t, 1 << 40)
    return _play(t)


def _note_choice(t: _Counters, wanted: int) -> None:
    t.save(_BEFORE_LISTING)
    t.wanted[0] = wanted
    # A move that nobody makes may be at fault, and looking at it must not change the game.
    if t.run(LIST) != FAULT and t.move_count[0] > 1 and t.turns[0] != t.last_choice[0]:
        t.last_choice[0] = t.turns[0]
        t.choices[0] += 1
    t.restore(_BEFORE_LISTING)


def _play(t: _Counters) -> int:
    offer = t.answer[0]
    t.taken[offer] += 1
    for argument in range(offer * t.most_arguments, (offer + 1) * t.most_arguments):
        form, at = t.argument_forms[argument], t.argument_offsets[argument]
        if form == NO_ARGUMENT:
            break
        if form == PIECE:
            _note_named(t, t.answer[at])
        if form == PIECES:
            for word in range(at + 1, at + 1 + t.answer[at]):
                _note_named(t, t.answer[word])
    status = t.run(PLAY)
    for piece in range(t.piece_count):
        zone = t.zone_of[piece]
        if zone != t.last_zone[piece]:
            t.last_zone[piece] = zone
            t.seen[t.row_of[piece]] = 1
            # Being drawn into a hand is not yet being used.
            if not t.holders[zone] or t.seen_by[zone] != t.holders[zone]:
                t.used[t.row_of[piece]] = 1
    return status


def _note_named(t: _Counters, piece: int) -> None:
    if piece != NOTHING:
        t.used[t.row_of[piece]] = 1
        t.had_by[t.row_of[piece]] |= 1 << t.asked[0]


def note_end(t: _Counters) -> None:
    """Only for a game that came to one of its own endings."""
    t.choice_turns[0] += t.choices[0]
    for piece in range(t.piece_count):
        t.had_by[t.row_of[piece]] |= t.holders[t.zone_of[piece]]
    for piece in range(t.piece_count):
        for seat in range(t.seats):
            if t.had_by[piece] >> seat & 1:
                t.had[piece * t.seats + seat] += 1
                t.won_with[piece * t.seats + seat] += t.winners[0] >> seat & 1


@functools.lru_cache(256)
def _extension(
    rows: tuple[int, ...], holders: tuple[int, ...], seats: int, offers: int
) -> Extension:
    sizes = {"last_choice": 1, "choices": 1, "choice_turns": 1, "taken": offers}
    sizes |= dict.fromkeys(("last_zone", "had_by", "seen", "used"), len(rows))
    sizes |= dict.fromkeys(("had", "won_with"), len(rows) * seats)
    columns = [Column(name, "scratch", "q", size) for name, size in sizes.items()]
    columns += [
        Column(name, "fixed", "i", len(values), values, True)
        for name, values in (("row_of", rows), ("holders", holders))
    ]
    return Extension((begin, play_at_random, play_answer, note_end), tuple(columns), slots=2)


def watcher_for(traced: Game, engine: str | None) -> Machine:
    """A machine on which to `begin` a game."""
    components = traced.rules.components
    holders = [0] * components.zone_count
    for family in components.families:
        for zone, holder in zip(family.zones, family.holders, strict=True):
            if family.per in ("player", "team"):
                holders[zone] = (
                    components.team_mask(holder) if family.per == "team" else 1 << holder
                )
    rows = tuple(design.pieces[0] for design in components.pieces)
    extension = _extension(rows, tuple(holders), traced.players, len(traced.program.offers))
    machine = machine_for(traced, extension, engine)
    machine.load(machine.first_state)
    machine.table.save(_FIRST)
    return machine


def take_counts(watcher: Machine) -> Counter[tuple[Any, ...]]:
    """By column and position, since they were last taken. `seen` and `used` say only whether."""
    counts = Counter[tuple[Any, ...]]()
    for name in ("choice_turns", "taken", "seen", "used", "had", "won_with", "visits"):
        cells = getattr(watcher.table, name)
        for position, count in enumerate(cells.tolist()):
            if count:
                counts[name, position], cells[position] = count, 0
    return counts
