"""The types of values. A kind of piece, a kind of value and a board are each a type themselves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import Factory, define, frozen

from rulelang.problems import NOWHERE, Span


class _Type:
    __slots__ = ()
    word: str
    """What messages call a value of this type."""

    @property
    def is_many(self) -> bool:
        return self is SQUARES or isinstance(self, (ListType, SubsetsType))

    @property
    def is_static(self) -> bool:
        """Whether the type says all that there is to say, so that play has no value for it."""
        return isinstance(self, (Sort, Quoted, Board))

    @property
    def is_simple(self) -> bool:
        return not self.is_many and not self.is_static

    @property
    def is_place(self) -> bool:
        return self is SQUARE or isinstance(self, ZoneType)

    @property
    def may_be_nothing(self) -> bool:
        return self.is_simple and self is not NUMBER and self is not YES_NO

    @property
    def item(self) -> Type:
        return SQUARE if self is SQUARES else UNKNOWN

    @property
    def plural(self) -> str:
        return {"yes or no": "yeses and noes", "text": "words"}.get(self.word, f"{self.word}s")

    def __str__(self) -> str:
        return _PHRASES.get(self.word) or _a(self.word)


_PHRASES = {
    "text": "words",
    "quoted": "words in quotes",
    "squares": "a set of squares",
    "subsets": "a choice of subsets",
    "sort": "a kind of piece",
    "nothing": "nothing",
}


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOUaeiou' else 'a'} {noun}"


class Plain(_Type):
    """A type that every game has. There is one object for each."""

    def __init__(self, word: str) -> None:
        self.word = word


@define(eq=False, repr=False)
class ValueKind(_Type):
    """`kind Colour: red, green`. Its values are in order."""

    word = "value"
    name: str
    values: tuple[str, ...]
    spans: tuple[Span, ...] = ()
    """Where each value is declared, unless the kind is built in."""

    @property
    def plural(self) -> str:
        return f"{self.name} values"

    def __str__(self) -> str:
        return _a(self.name)


@define(eq=False, repr=False)
class PieceKind(_Type):
    """A kind of piece. Its pieces, with those of its sub-kinds, are numbered in one run."""

    word = "piece"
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

    @property
    def told_apart(self) -> bool:
        """Whether a back, a first owner or a die's shape shows the family of a hidden piece."""
        return "back" in self.columns or self.per_player or bool(self.faces)

    @property
    def plural(self) -> str:
        return f"{self.name} pieces" if self.parent else "pieces"

    def __str__(self) -> str:
        return _a(self.name)


@define(eq=False, repr=False)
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
    paths: tuple[int, ...] = ()
    """The exits of each of a tile's paths, if it has several that do not meet."""
    sides: tuple[int, ...] = ()
    """What is on each side of a tile, clockwise from the first of the board's sides."""


@frozen(repr=False)
class Sort(_Type):
    """Some of the designs, as a kind or a name in quotes picks them out."""

    word = "sort"
    kind: PieceKind
    designs: frozenset[Design] | None = None
    """None for all of the kind."""
    names: tuple[str, ...] = ()
    """If it is written as a list: the items, for where a list of names is meant."""

    def takes(self, design: Design) -> bool:
        return self.kind.covers(design.kind) if self.designs is None else design in self.designs


@frozen(repr=False)
class Quoted(_Type):
    """Words in quotes, until their place tells whether they are a piece's name or just words."""

    word = "quoted"
    text: str


@define(eq=False, repr=False)
class Board(_Type):
    word = "board"
    name: str
    shape: Literal["squares", "hexes", "spaces", "edges", "corners"]
    squares: range
    width: int
    height: int
    loop: bool = False
    hidden: bool = False
    columns: dict[str, Type] = Factory(dict)
    copies: list[Board] = Factory(list)
    """A board `for each player` stands for all of theirs, which follow each other."""
    original: Board | None = None
    owner: int = -1
    growing: bool = False
    """Drawn only as far as it is used."""
    host: Board | None = None
    """The grid whose edges or corners these are. They are squares like any others."""

    @property
    def sides(self) -> tuple[int, ...]:
        return {"squares": SQUARE_SIDES, "hexes": HEX_SIDES}.get(self.shape, ())


@frozen(repr=False)
class ZoneType(_Type):
    word = "zone"
    holds: PieceKind


@frozen(repr=False)
class ListType(_Type):
    word = "list"
    of: Type

    @property
    def item(self) -> Type:
        return self.of

    def __str__(self) -> str:
        return "an empty list" if self.of is NOTHING else f"a list of {self.of.plural}"


@frozen(repr=False)
class RowType(_Type):
    """A list inside a list. It is settled before play, so its value is just its position."""

    word = "list"
    of: Type
    rows: tuple[tuple[int, ...], ...]


@frozen(repr=False)
class SubsetsType(_Type):
    word = "subsets"
    of: Type

    @property
    def item(self) -> Type:
        return list_of(self.of)


Type: TypeAlias = (Plain | ValueKind | PieceKind | ZoneType | Sort | Quoted | Board) | (
    ListType | RowType | SubsetsType
)

NUMBER = Plain("number")
YES_NO = Plain("yes or no")
TEXT = Plain("text")
PLAYER = Plain("player")
TEAM = Plain("team")
SQUARE = Plain("square")
EDGE = Plain("edge")
SQUARES = Plain("squares")
"""A set of squares: in board order, none twice."""
NOTHING = Plain("nothing")
UNKNOWN = Plain("unknown")
"""Of something already reported. It fits everywhere, so that one mistake is one message."""
DIRECTION = ValueKind(
    "Direction",
    ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"),
)
DIRECTIONS = len(DIRECTION.values)
SQUARE_SIDES = (0, 2, 4, 6)
HEX_SIDES = (1, 2, 3, 5, 6, 7)
CORNERS = {
    "squares": {7: (-1, -1), 1: (1, -1), 3: (1, 1), 5: (-1, 1)},
    "hexes": {0: (0, -2), 1: (1, -1), 3: (1, 1), 4: (0, 2), 5: (-1, 1), 7: (-1, -1)},
}
"""Which way each corner lies, and where, from the middle. The n-th side starts at the n-th."""


def list_of(item: Type) -> Type:
    return UNKNOWN if item is UNKNOWN else ListType(item)


def single(type: Type) -> Type:
    """The type of one item, if this is the type of several."""
    return type.item if type.is_many else type


def kind_of_pieces(type: Type) -> PieceKind:
    """For what the checker has found to be a piece, or several."""
    kind = single(type)
    assert isinstance(kind, PieceKind)
    return kind


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that both fit, if there is one."""
    if a == b or UNKNOWN in (a, b):
        return a if a == b else UNKNOWN
    if NOTHING in (a, b):
        other = b if a is NOTHING else a
        return other if other.may_be_nothing else None
    match a, b:
        case PieceKind() as one, PieceKind() as another:
            return one.shared_with(another)
        case ZoneType(one), ZoneType(another):
            return ZoneType(one.shared_with(another))
        case (ZoneType(held), _) | (_, ZoneType(held)) if SQUARE in (a, b):
            return ZoneType(held.lineage()[0])
    if all(isinstance(each, ListType) or each is SQUARES for each in (a, b)):
        items = [item for item in (a.item, b.item) if item is not NOTHING]
        item = join(items[0], items[-1])
        if item and SQUARES in (a, b):
            return SQUARES if item is SQUARE else None
        return item and list_of(item)
    return None
