"""Values read off the table at one moment, each with who may know it.

Everything that a seat is shown is made from these, through a `Viewer`.
"""

from __future__ import annotations

from typing import NamedTuple

from rulelang.model.components import ZoneFamily
from rulelang.model.types import Design, PieceKind, Type


class Viewer(NamedTuple):
    """Whoever knows what all of these seats know; with no seats, someone who knows everything."""

    seats: int

    def knows(self, known: int) -> bool:
        return known & self.seats == self.seats


ALL_KNOWING = Viewer(0)
EVERYONE = -1
"""As a set of seats, in a game of any size."""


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
    face: int | None
    """What a die shows, once it has been rolled."""
    located: int = EVERYONE
    """The seats that know where it is."""


class Zone(NamedTuple):
    number: int
    family: ZoneFamily | None
    """None for a square."""
    holder: int | Piece


class Value(NamedTuple):
    type: Type
    content: Piece | Zone | int | list[Value] | None
    """None for `nothing`."""

    @property
    def items(self) -> list[Value]:
        """What is in a list; of a single value, that value."""
        return self.content if isinstance(self.content, list) else [self]
