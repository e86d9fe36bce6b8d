"""Turn the words in a machine's memory into values, and what it tells into events."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from rulelang.model import events
from rulelang.model import statements as s
from rulelang.model.components import HOLDER_TYPES, NOTHING, ZoneFamily
from rulelang.model.terms import Point, TrackerOf
from rulelang.model.types import NUMBER, PieceKind, Type
from rulelang.model.values import EVERYONE, Piece, Value, Zone
from rulelang.runtime.machine import Machine
from rulelang.runtime.notes import Happening, OfferInfo
from rulelang.runtime.primitives import knowledge
from rulelang.runtime.tabletop import IN_ORDER, UNROLLED


class Reader:
    def __init__(self, machine: Machine) -> None:
        self.table = machine.table
        self.components = components = machine.program.rules.components
        self._zones: list[tuple[ZoneFamily | None, int]] = [
            (None, n) for n in range(len(components.squares))
        ]
        self._zones += [
            (family, holder) for family in components.families for holder in family.holders
        ]
        self._lineages = {kind: kind.lineage() for kind in components.any_piece.family()}

    def piece(self, number: int) -> Piece:
        t = self.table
        design = self.components.pieces[t.identity[number] if t.secrets else number]
        kinds, zone = self._lineages[design.kind], t.zone_of[number]
        level = t.vagueness[number] if t.secrets else len(kinds)
        facing = t.facing[number] if t.facings else 0
        return Piece(
            number,
            design,
            t.known[number] if t.secrets else t.everyone,
            kinds[min(max(level, design.kind.told_apart), len(kinds) - 1)],
            zone,
            t.owner[number] if t.owners else NOTHING,
            facing,
            t.place_of[number] if t.places[zone] else NOTHING,
            facing if design.kind.faces and facing != UNROLLED else None,
            t.located[number] if t.conceals else EVERYONE,
        )

    def zone(self, number: int) -> Zone:
        family, holder = self._zones[number]
        on_piece = family and isinstance(family.per, PieceKind)
        return Zone(number, family, self.piece(holder) if on_piece else holder)

    def watchers(self, piece: Piece) -> int:
        """The seats that are looking at its face now, as opposed to remembering it."""
        t = self.table
        shown = t.has_shows and t.shown_in[piece.number] == t.turns[0] and t.shown_to[piece.number]
        return (
            piece.known if piece.zone == t.supply else piece.known & (t.seen_by[piece.zone] | shown)
        )

    def contents(self, zone: int) -> list[Piece]:
        found, number = [], self.table.top[zone]
        while number != NOTHING:
            found.append(self.piece(number))
            number = self.table.below[number]
        return found

    def value(self, type: Type, word: int) -> Value:
        if word == NOTHING and type.may_be_nothing:
            return Value(type, None)
        if isinstance(type, PieceKind):
            return Value(type, self.piece(word))
        return Value(type, self.zone(word) if type.is_place else word)

    def values(self, types: Sequence[Type], words: Sequence[int]) -> tuple[Value, ...]:
        """Of a note. A list takes two words: where it starts, and its length."""
        values, rest = [], iter(words)
        for type in types:
            word = next(rest)
            if type.is_many:
                items = (self.table.lists[at] for at in range(word, word + next(rest)))
                values.append(Value(type, [self.value(type.item, item) for item in items]))
            else:
                values.append(self.value(type, word))
        return tuple(values)

    def event(self, what: Happening, types: Sequence[Type], words: Sequence[int]) -> events.Event:
        event = self._event(what, types, words)
        heard = self._audience(event) if self.table.secrets else EVERYONE
        return event if heard == EVERYONE else events.altered(event, heard=heard)

    def _audience(self, event: events.Event) -> int:
        t, components = self.table, self.components
        is_hushed = t.has_hush and t.hush[0]
        match event:
            case events.Shown(piece) | events.Clued(piece):
                family = self._zones[piece.zone][0]
                if family and family.quiet:
                    return event.seats
                return event.seats | t.keepers[piece.zone] if is_hushed else piece.located
            case events.Added(tracker, holder):
                number = holder.content if isinstance(holder.content, int) else 0
                seats = components.watchers(tracker, number) if tracker.sight != "face up" else -1
                is_own = is_hushed and tracker.per in ("player", "team")
                return (
                    seats & components.owners(tracker.per, number)
                    if is_own
                    else 0
                    if is_hushed
                    else seats
                )
            case events.Moved(piece) | events.Rolled(piece):
                return piece.located & (knowledge.onlookers(t, piece.number) if is_hushed else -1)
            case events.ChangedHands(piece) | events.Rotated(piece):
                return 0 if is_hushed else piece.located
            case events.Chose(seat) | events.Declined(seat) if is_hushed:
                return 1 << seat
            case events.Shuffled() | events.Picked() if is_hushed:
                return 0
        return event.heard

    def position(self, piece: Piece) -> int | None:
        """From 0, where its zone shows an order."""
        if self.table.drawing[piece.zone] != IN_ORDER:
            return None
        numbers = [other.number for other in self.contents(piece.zone)]
        return piece.place if piece.place != NOTHING else numbers.index(piece.number)

    def _event(self, what: Happening, types: Sequence[Type], words: Sequence[int]) -> events.Event:
        """Every statement is either told as an event, or listed here as one that is not."""
        span = None if isinstance(what, str | OfferInfo) else what.span
        match what:
            case s.Move():
                source, zone = self.zone(words[1]), self.zone(words[2])
                return events.Moved(
                    self.piece(words[0]), source, zone, what.at_random, *words[3:], span=span
                )
            case "turn":
                return events.TurnBegan(*words)
            case "round":
                return events.RoundBegan(*words)
            case OfferInfo(offer=None):
                return events.Declined(words[0])
            case OfferInfo(offer=offer, slots=slots):
                assert offer
                values = self.values(types[1:], words[1:])
                return events.Chose(
                    words[0],
                    offer,
                    values[: len(slots)],
                    values[len(slots) :],
                    span=offer.action.span,
                )
            case Point():
                return events.Reached(what)
            case s.Shuffle():
                return events.Shuffled(self.zone(words[0]), self.contents(words[0]), span=span)
            case s.Roll():
                return events.Rolled(self.piece(words[0]), span=span)
            case s.Pick():
                return events.Picked(self.value(types[0], words[0]), span=span)
            case s.Show():
                return events.Shown(self.piece(words[0]), words[1], span=span)
            case s.Clue():
                piece = self.piece(words[0])
                return events.Clued(
                    piece, what.column.column, words[1], self.position(piece), span=span
                )
            case s.Add(target=TrackerOf(tracker=tracker)):
                per = tracker.per
                type = per if isinstance(per, PieceKind) else HOLDER_TYPES.get(per, NUMBER)
                return events.Added(
                    tracker, self.value(type, tracker.holders[words[0]]), words[1], span=span
                )
            case s.Alter():
                change = events.ChangedHands if what.target.what == "owner" else events.Rotated
                return change(self.piece(words[0]), span=span)
            case s.Say():
                if what.audience:
                    values = self.values(types[:-1], words[:-1])
                    return events.Said(what.message, values, heard=words[-1], span=span)
                return events.Said(what.message, self.values(types, words), span=span)
            case s.Standing():
                return events.StandingChanged(words[0], what.out, span=span)
            case s.Let() | s.Set() | s.Add() | s.Do() | s.Usual() | s.Layer() | s.Give() | s.Stop():
                pass
            case s.If() | s.ForEach() | s.Repeat() | s.While() | s.Ask() | s.AtOnce():
                pass
            case s.NextTurn() | s.NextRound() | s.End() | s.Secretly():
                pass
            case _:
                assert_never(what)
        raise AssertionError(f"{what.span}: this statement tells nothing")
