"""Put another piece in the place of one, at the moment when a seat first plays or gets it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rulelang.play.game import Game
from rulelang.runtime.ir import FAULT, LIST, PLAY, WAITING
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives import pieces, positions
from rulelang.runtime.primitives.chance import WORD, mix
from rulelang.runtime.primitives.choices import PIECE, PIECES, load_move, move_key
from rulelang.runtime.tabletop import NOTHING, Cells, Tabletop
from rulelang.studies import things

_MOST_STAND_INS = 4
"""To try, since a move may not be allowed with each."""
_ALL_MOVES = 1 << 40


class Moment(NamedTuple):
    state: bytes
    answer: bytes


class Suspect(NamedTuple):
    design: int
    is_played: bool
    """Whether seats name it in their moves. Otherwise what counts is getting it."""


class Meeting(NamedTuple):
    piece: int
    seat: int
    move: int
    """Its place in the history, or -1 for the setup."""
    is_named: bool


class Begun(NamedTuple):
    status: int
    fetched: int
    """The piece, if the rules have fetched it by name; otherwise NOTHING."""


class Swap:
    def __init__(self, game: Game, machine: Machine) -> None:
        self._machine, self._t = machine, machine.table
        self._designs = game.rules.components.designs()
        self._holders = things.holders_of_zones(game)
        self._is_one_side = not any(things.rivals_of_seats(game))

    def first_meeting(self, history: Sequence[Moment], suspect: Suspect) -> Meeting | None:
        t, copies = self._t, self._designs[suspect.design].pieces
        before = [t.supply] * len(copies)
        for index, moment in enumerate(history):
            self._load(moment)
            if suspect.is_played:
                named = named_pieces(t).values() if moment.answer else ()
                for piece in (piece for piece in named if piece in copies):
                    return Meeting(piece, t.asked[0], index, True)
                continue
            for piece, source in zip(copies, before, strict=True):
                if seats := self._gainers(piece, source):
                    return Meeting(piece, (seats & -seats).bit_length() - 1, index - 1, False)
            before = [t.zone_of[piece] for piece in copies]
        return None

    def make(self, history: Sequence[Moment], met: Meeting, seed: int) -> Begun | None:
        """Leave the machine just after the meeting, as it would be with a stand-in."""
        t = self._t
        if met.move >= 0:
            self._load(history[met.move + 1])
            goal = t.zone_of[met.piece]
            self._load(history[met.move])
            for other in self._stand_ins(met, seed):
                self._load(history[met.move])
                stand_in = self._exchange(met.piece, other)
                if self._is_allowed() and (status := t.run(PLAY)) != FAULT:
                    if met.is_named or t.zone_of[stand_in] == goal:
                        return Begun(status, NOTHING)
                    break
        if met.is_named or not history[met.move + 1].answer:
            return None
        # The rules want this very piece, or have dealt it already: change it in the seat's hands.
        self._load(history[met.move + 1])
        for other in self._stand_ins(met, seed):
            stand_in = self._exchange(met.piece, other)
            return Begun(WAITING, met.piece + other - stand_in if met.move >= 0 else NOTHING)
        return None

    def has_held(self, begun: Begun, history: Sequence[Moment]) -> bool:
        """Not if the rules have fetched the piece once more, which undoes the swap."""
        zones = set()
        for moment in history if begun.fetched != NOTHING else ():
            self._load(moment)
            zones.add(self._t.zone_of[begun.fetched])
        return len(zones) <= 1

    def _load(self, moment: Moment) -> None:
        machine = self._machine
        machine.load(moment.state)
        start = machine.placement.offsets[machine.columns["answer"]]
        machine.memory[start : start + len(moment.answer)] = moment.answer

    def _is_in_sight(self, zone: int) -> bool:
        return bool(self._t.seen_by[zone]) and zone - self._t.supply not in (0, 1)

    def _gainers(self, piece: int, source: int) -> int:
        zone = self._t.zone_of[piece]
        if self._is_one_side and zone != source and not self._holders[zone]:
            return self._is_in_sight(zone)
        return self._holders[zone] & ~self._holders[source]

    def _stand_ins(self, met: Meeting, seed: int) -> Iterator[int]:
        """One of each other design, by lot: first those with its back, and far from the game."""
        t, own = self._t, self._designs[self._t.design_number[met.piece]]

        def nearness(piece: int) -> tuple[bool, bool]:
            return bool(self._holders[t.zone_of[piece]]), self._is_in_sight(t.zone_of[piece])

        ranked = []
        for design in own.kind.designs:
            free = [p for p in design.pieces if not self._holders[t.zone_of[p]] >> met.seat & 1]
            if free and design is not own:
                piece = min(free, key=nearness)
                has_other_back = design.values.get("back") != own.values.get("back")
                lot = mix(mix(seed & WORD) + design.pieces[0] & WORD)
                ranked.append((has_other_back, nearness(piece), lot, piece))
        return (piece for *_, piece in islice(sorted(ranked), _MOST_STAND_INS))

    def _exchange(self, piece: int, other: int) -> int:
        """Gives the number of what now lies where `piece` lay."""
        t = self._t
        squares = [zone for zone in {t.zone_of[piece], t.zone_of[other]} if zone < t.square_count]
        for square in squares:
            positions.toggle(t, square)
        for each in (piece, other):
            if t.plane_words and t.zone_of[each] in squares:
                pieces.clear_planes(t, each, t.zone_of[each])
        if t.secrets:
            _trade(t.identity, piece, other)
        else:
            self._change_places(piece, other)
        for square in squares:
            positions.toggle(t, square)
            if t.plane_words:
                pieces.mark_all(t, square)
        return piece if t.secrets else other

    def _change_places(self, piece: int, other: int) -> None:
        """Without secrets, a piece's number says what it is, so every link to it must change."""
        t, renamed = self._t, {piece: other, other: piece}
        columns = [t.zone_of, t.above, t.below, *[t.owner] * t.owners, *[t.facing] * t.facings]
        for column in (*columns, *[t.place_of] * t.has_places):
            _trade(column, piece, other)
        for ends, count in (((t.above, t.below), t.piece_count), ((t.top, t.bottom), t.zone_count)):
            for column, cell in ((column, cell) for column in ends for cell in range(count)):
                column[cell] = renamed.get(column[cell], column[cell])
        for word, named in named_pieces(t).items():
            t.answer[word] = renamed.get(named, named)

    def _is_allowed(self) -> bool:
        """Whether the answer is among the legal moves. It is left as it is listed."""
        t, state = self._t, self._machine.state()
        for word in range(t.stride):
            t.moves[word] = t.answer[word]
        wanted, t.wanted[0] = move_key(t, 0), _ALL_MOVES
        listed = range(t.move_count[0] if t.run(LIST) != FAULT else 0)
        self._machine.load(state)
        for index in (index for index in listed if move_key(t, index) == wanted):
            load_move(t, index)
            return True
        return False


def named_pieces(t: Tabletop) -> dict[int, int]:
    """The pieces in the answer, by their words."""
    words: list[int] = []
    for argument in range(t.answer[0] * t.most_arguments, (t.answer[0] + 1) * t.most_arguments):
        form, at = t.argument_forms[argument], t.argument_offsets[argument]
        words += range(at + 1, at + 1 + t.answer[at]) if form == PIECES else [at] * (form == PIECE)
    return {word: t.answer[word] for word in words if t.answer[word] != NOTHING}


def _trade(column: Cells, one: int, other: int) -> None:
    column[one], column[other] = column[other], column[one]
