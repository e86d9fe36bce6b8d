"""What is in the box: kinds, pieces, boards, zones and trackers, all numbered.

Every value in play is an integer. Players, squares, zones, pieces and the values of a kind count
from 0, and `NOTHING` stands for none of them. Squares are the first zones.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from attrs import Factory, define

from rulelang.model.types import (
    CORNERS,
    DIRECTION,
    DIRECTIONS,
    HEX_SIDES,
    PLAYER,
    SQUARE,
    SQUARE_SIDES,
    TEAM,
    Board,
    Design,
    PieceKind,
    Type,
    ValueKind,
)
from rulelang.problems import NOWHERE, Span

NOTHING = -1
BLANK = -(2**31)
COLOURS = (
    *("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"),
    *("brown", "black", "grey", "white", "gold"),
)
SHAPES = ("card", "tile", "round", "pawn", "die")


@define(eq=False, repr=False)
class Square:
    name: str
    board: Board
    x: int
    y: int
    span: Span
    steps: list[int] = Factory(lambda: [NOTHING] * DIRECTIONS)
    """The square one step away in each direction."""
    neighbours: list[int] = Factory(list)
    values: dict[str, int] = Factory(dict)
    row: int = 0
    column: int = NOTHING
    """As its name has them. `x` and `y` count from the top left."""
    edges: list[int] = Factory(list)
    """Those around it, in the order of its board's sides; of a corner, those that meet there."""
    corners: list[int] = Factory(list)
    """Those around it; of an edge, its two ends."""
    beside: tuple[int, int] | None = None
    """Of an edge or a corner: a square that it belongs to, and which way it lies from there."""


Holder: TypeAlias = Literal["game", "player", "team", "square"] | PieceKind
Sight: TypeAlias = Literal[
    "face up", "face down", "seen by owner", "seen by team", "seen by others"
]
HOLDER_TYPES: dict[Holder, Type] = {"player": PLAYER, "team": TEAM, "square": SQUARE}


@define(eq=False, repr=False)
class ZoneFamily:
    """One declared zone: a single one, or one for each of its holders."""

    name: str
    per: Holder
    holders: range
    first: int
    holds: PieceKind
    sight: Sight = "face up"
    screened: bool = False
    quiet: bool = False
    mixed: bool = False
    """A bag: it shuffles itself, and shows no backs."""
    places: int = 0
    counted_by: str | None = None
    room: str | None = None
    """The column of its holder that says how many places to draw it with."""
    span: Span = NOWHERE
    one_of: OneOf | None = None

    @property
    def zones(self) -> range:
        return range(self.first, self.first + len(self.holders))

    @property
    def is_hand(self) -> bool:
        """Whether its owners can handle what is in it out of the others' sight."""
        return self.sight in ("seen by owner", "seen by team")


@define(eq=False, repr=False)
class Tracker:
    name: str
    per: Holder
    holders: range
    type: Type
    initial: int
    span: Span
    screened: bool = False
    quiet: bool = False
    sight: Sight = "face up"
    one_of: OneOf | None = None
    may_be_empty: bool = False
    """A number that is BLANK, and counts as 0, until it is set."""


@define(eq=False, repr=False)
class Series:
    """A zone or a tracker `for each` value of a kind. Each value has an ordinary one of its own."""

    name: str
    per: Holder
    key: ValueKind
    span: Span
    members: list[ZoneFamily | Tracker] = Factory(list)


class OneOf(NamedTuple):
    series: Series
    key: int


Visible: TypeAlias = (
    (PieceKind | Design | Board | ZoneFamily | Tracker | Series | int)
    | tuple[ValueKind | PieceKind | Design, int]
    | tuple[PieceKind | Board, str]
)
"""What can have a look: a component, a seat, a value, one seat's pieces, or a column."""


class Look(NamedTuple):
    symbol: str | None = None
    plain: str | None = None
    """The symbol where only ASCII can be shown."""
    colour: str | None = None
    shape: str | None = None

    def over(self, other: Look) -> Look:
        symbol, plain = (self if self.symbol else other)[:2]
        return Look(symbol, plain, self.colour or other.colour, self.shape or other.shape)


@define(eq=False, repr=False)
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
    looks: dict[Visible, Look] = Factory(dict)
    faces: dict[PieceKind, tuple[tuple[str, ...], ...]] = Factory(dict)
    """The columns on a kind's cards, row by row, where a `look` says."""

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

    def usual_zones(self) -> list[ZoneFamily]:
        """`supply` and `box`, which follow the squares."""
        return [
            ZoneFamily(name, "game", range(1), number, self.any_piece, "face down")
            for name, number in (("supply", self.supply), ("box", self.box))
        ]

    def declared_boards(self) -> list[Board]:
        """One `for each player` is there once, and edges and corners are not."""
        return list(dict.fromkeys(b.original or b for b in self.boards if not b.host))

    def other_names(self, place: int) -> list[str]:
        """Of an edge or a corner, as each square beside it has it: `B1 south edge`."""
        board, beside = self.squares[place].board, self.squares[place].beside
        if not (board.host and beside):
            return []
        first = self.squares[beside[0]]
        ways = board.host.sides if board.shape == "edges" else list(CORNERS[board.host.shape])
        return [
            f"{square.name} {DIRECTION.values[way]} {board.shape.removesuffix('s')}"
            for square in (self.squares[step] for step in first.steps if step != NOTHING)
            for way, each in zip(ways, getattr(square, board.shape), strict=True)
            if each == place
        ]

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

    def owners(self, per: Holder, holder: int) -> int:
        """The seats whose own a zone or a tracker is."""
        if per == "square":
            owner = self.squares[holder].board.owner
            return 0 if owner == NOTHING else 1 << owner
        return self.team_mask(holder) if per == "team" else (per == "player") << holder

    def watchers(self, thing: ZoneFamily | Tracker, holder: int) -> int:
        """The seats that see what is in a zone, or what a tracker says."""
        everyone, owners = (1 << self.seats) - 1, self.owners(thing.per, holder)
        if thing.sight == "seen by team" and thing.per == "player":
            return self.side_mask(holder)
        others = everyone ^ owners
        return {"face up": everyone, "face down": 0, "seen by others": others}.get(
            thing.sight, owners
        )

    def side_of(self, design: Design, facing: int, direction: int) -> int:
        """What a tile that is turned this way has on that side."""
        sides = self.sides
        if not design.sides or direction not in sides:
            return NOTHING
        by = sides.index(facing) if facing in sides else 0
        return design.sides[(sides.index(direction) - by) % len(sides)]

    def paths(self, design: Design, facing: int) -> list[int]:
        """The exits of each path on a tile that is turned this way."""
        paths = design.paths or filter(None, [design.values.get("exits")])
        return sorted(self.turned(path, facing) for path in paths)

    def turned(self, directions: int, facing: int) -> int:
        """A mask of directions, turned so that the first of `sides` points toward `facing`."""
        sides = self.sides
        ring = sides if sides is HEX_SIDES else tuple(range(DIRECTIONS))
        by = ring.index(facing) if facing in ring else 0
        steps = [ring.index(d) for d in ring if directions >> d & 1]
        return sum(1 << ring[(step + by) % len(ring)] for step in steps)
