"""What is in the box: kinds, pieces, boards, zones and trackers, all numbered.

Every value in play is an integer. Players, squares, zones, pieces and the values of a kind count
from 0, and `NOTHING` stands for none of them. Squares are the first zones.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from attrs import Factory, define

from rulelang.problems import NOWHERE, Span

if TYPE_CHECKING:
    from rulelang.model.types import Type

NOTHING = -1


@define(eq=False)
class ValueKind:
    """`kind Colour: red, green`. Its values are in order."""

    name: str
    values: tuple[str, ...]


DIRECTION = ValueKind(
    "Direction",
    ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"),
)
DIRECTIONS = len(DIRECTION.values)
SQUARE_SIDES = (0, 2, 4, 6)
HEX_SIDES = (1, 2, 3, 5, 6, 7)


@define(eq=False)
class PieceKind:
    """A kind of piece. Its pieces, with those of its sub-kinds, are numbered in one run."""

    name: str
    parent: PieceKind | None
    span: Span = NOWHERE
    children: list[PieceKind] = Factory(list)
    columns: dict[str, Type] = Factory(dict)
    designs: list[Design] = Factory(list)
    pieces: range = range(0)
    per_player: bool = False
    faces: tuple[int, ...] = ()
    """For a die, what each side shows."""
    face_type: Type | None = None

    def lineage(self) -> list[PieceKind]:
        """From the kind of all pieces down to this one."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def family(self) -> Iterator[PieceKind]:
        yield self
        for child in self.children:
            yield from child.family()

    def covers(self, other: PieceKind) -> bool:
        return self in other.lineage()

    def shared_with(self, other: PieceKind) -> PieceKind:
        return next(kind for kind in reversed(self.lineage()) if kind.covers(other))


@define(eq=False)
class Design:
    """One row of a table: what its copies have in common."""

    name: str
    kind: PieceKind
    values: dict[str, int]
    """A cell that lists several values is a mask, with one bit for each."""
    copies: int
    span: Span
    generated: bool = False
    pieces: range = range(0)


class Sort(NamedTuple):
    """Some of the designs, as a kind or a name in quotes picks them out."""

    kind: PieceKind
    designs: frozenset[Design] | None = None
    """None for all of the kind."""

    def takes(self, design: Design) -> bool:
        return self.kind.covers(design.kind) if self.designs is None else design in self.designs


@define(eq=False)
class Board:
    name: str
    shape: str
    """squares, hexes or spaces"""
    squares: range
    width: int
    height: int
    loop: bool = False
    hidden: bool = False
    columns: dict[str, Type] = Factory(dict)

    @property
    def sides(self) -> tuple[int, ...]:
        return {"squares": SQUARE_SIDES, "hexes": HEX_SIDES}.get(self.shape, ())


@define(eq=False)
class Square:
    name: str
    board: Board
    x: int
    y: int
    steps: list[int] = Factory(lambda: [NOTHING] * DIRECTIONS)
    """The square one step away in each direction."""
    neighbours: list[int] = Factory(list)
    values: dict[str, int] = Factory(dict)


Holder: TypeAlias = Literal["game", "player", "team", "square"] | PieceKind


@define(eq=False)
class ZoneFamily:
    """One declared zone: a single one, or one for each of its holders."""

    name: str
    per: Holder
    holders: range
    first: int
    holds: PieceKind
    sight: str = "face up"
    """face up, face down, seen by owner or seen by team"""
    screened: bool = False
    quiet: bool = False
    places: int = 0
    counted_by: str | None = None

    @property
    def zones(self) -> range:
        return range(self.first, self.first + len(self.holders))


@define(eq=False)
class Tracker:
    name: str
    per: Holder
    holders: range
    type: Type
    initial: int
    span: Span
    screened: bool = False
    quiet: bool = False


class Look(NamedTuple):
    symbol: str | None = None
    plain: str | None = None
    """The symbol where only ASCII can be shown."""
    colour: str | None = None
    shape: str | None = None

    def over(self, other: Look) -> Look:
        symbol, plain = (self if self.symbol else other)[:2]
        return Look(symbol, plain, self.colour or other.colour, self.shape or other.shape)


@define(eq=False)
class Components:
    seats: int = 1
    teams: int = 0
    cooperative: bool = False
    value_kinds: list[ValueKind] = Factory(list)
    column_kind: ValueKind = Factory(lambda: ValueKind("Column", ()))
    any_piece: PieceKind = Factory(lambda: PieceKind("piece", None))
    pieces: list[Design] = Factory(list)
    """The design of each piece."""
    first_owners: list[int] = Factory(list)
    boards: list[Board] = Factory(list)
    squares: list[Square] = Factory(list)
    families: list[ZoneFamily] = Factory(list)
    """`supply`, `box`, and then the declared zones."""
    trackers: list[Tracker] = Factory(list)
    texts: dict[str, int] = Factory(dict)
    looks: dict[object, Look] = Factory(dict)
    """By component; by seat number; by `(value kind, value)`; by `(piece kind, seat)`."""

    @property
    def supply(self) -> int:
        return len(self.squares)

    @property
    def box(self) -> int:
        return self.supply + 1

    @property
    def zone_count(self) -> int:
        return self.families[-1].zones.stop if self.families else len(self.squares)

    @property
    def sides(self) -> tuple[int, ...]:
        """The ways that a tile can face, clockwise from unturned."""
        return next((board.sides for board in self.boards if board.sides), SQUARE_SIDES)

    def designs(self) -> list[Design]:
        return [design for kind in self.any_piece.family() for design in kind.designs]

    def text(self, words: str) -> int:
        return self.texts.setdefault(words, len(self.texts))

    def team_of(self, seat: int) -> int:
        return seat % self.teams if self.teams else NOTHING

    def team_mask(self, team: int) -> int:
        return sum(1 << seat for seat in range(self.seats) if self.team_of(seat) == team)

    def side_mask(self, seat: int) -> int:
        """The seats that win and lose with this one."""
        return self.team_mask(self.team_of(seat)) if self.teams else 1 << seat

    def turned(self, directions: int, facing: int) -> int:
        """A mask of directions, turned so that the first of `sides` points toward `facing`."""
        sides = self.sides
        ring = sides if sides is HEX_SIDES else tuple(range(DIRECTIONS))
        by = ring.index(facing) if facing in ring else 0
        steps = [ring.index(d) for d in ring if directions >> d & 1]
        return sum(1 << ring[(step + by) % len(ring)] for step in steps)
