"""Values read off the table at one moment, each with who may know it.

Everything that a seat is shown is made from these, through a `Viewer`.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from rulelang.model.components import NOTHING, Design, PieceKind, ZoneFamily
from rulelang.model.types import Type
from rulelang.runtime.machine import Machine
from rulelang.runtime.program import Note
from rulelang.runtime.tabletop import UNROLLED


class Viewer(NamedTuple):
    """Whoever knows what all of these seats know; with no seats, someone who knows everything."""

    seats: int

    def knows(self, known: int) -> bool:
        return known & self.seats == self.seats


ALL_KNOWING = Viewer(0)


class Piece(NamedTuple):
    number: int
    design: Design
    known: int
    pool: PieceKind
    """The narrowest kind that everyone knows it to be."""
    zone: int
    owner: int
    facing: int
    place: int

    @property
    def face(self) -> int | None:
        return self.facing if self.design.kind.faces and self.facing != UNROLLED else None


class Zone(NamedTuple):
    number: int
    family: ZoneFamily | None
    """None for a square."""
    holder: int | Piece


class Value(NamedTuple):
    """`content` is a Piece, a Zone, an integer, a tuple of Values, or None for `nothing`."""

    type: Type
    content: Any


class Event(NamedTuple):
    kind: str
    detail: Any
    values: tuple[Value, ...]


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
        # A back, a first owner or a die's shape shows the family even in the widest pool.
        told_apart = "back" in design.values or design.kind.per_player or bool(design.kind.faces)
        return Piece(
            number,
            design,
            t.known[number] if t.secrets else t.everyone,
            kinds[min(max(level, told_apart), len(kinds) - 1)],
            zone,
            t.owner[number] if t.owners else NOTHING,
            t.facing[number] if t.facings else 0,
            t.place_of[number] if t.places[zone] else NOTHING,
        )

    def zone(self, number: int) -> Zone:
        family, holder = self._zones[number]
        on_piece = family and isinstance(family.per, PieceKind)
        return Zone(number, family, self.piece(holder) if on_piece else holder)

    def contents(self, zone: int) -> list[Piece]:
        found, number = [], self.table.top[zone]
        while number != NOTHING:
            found.append(self.piece(number))
            number = self.table.below[number]
        return found

    def value(self, type: Type, word: int) -> Value:
        if word == NOTHING and type.may_be_nothing:
            return Value(type, None)
        if type.form == "piece":
            return Value(type, self.piece(word))
        return Value(type, self.zone(word) if type.is_place else word)

    def several(self, type: Type, words: list[int]) -> Value:
        return Value(type, tuple(self.value(type.item, word) for word in words))

    def event(self, note: Note, words: list[int]) -> Event:
        values, rest = [], iter(words)
        for type in note.types:
            word = next(rest)
            if type.is_many:
                items = [self.table.lists[at] for at in range(word, word + next(rest))]
                values.append(self.several(type, items))
            else:
                values.append(self.value(type, word))
        detail = note.detail
        if note.kind == "shuffled":
            detail = self.contents(words[0])
        elif note.kind == "added" and isinstance(detail.per, PieceKind):
            values[0] = self.value(Type("piece", detail.per), detail.holders[words[0]])
        return Event(note.kind, detail, tuple(values))
