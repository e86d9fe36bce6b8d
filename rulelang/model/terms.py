"""Terms: expressions in which every name is resolved and every value has a type.

A term changes nothing, so it may be worked out at any time, however often.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias, cast

import attrs
from attrs import Factory, define

from rulelang.model.components import Series, Tracker, ZoneFamily
from rulelang.model.node import node
from rulelang.model.types import UNKNOWN, Board, Sort, Type
from rulelang.problems import Span


@define(eq=False, repr=False)
class Local:
    """A parameter, a `let`, or the name that a loop gives to each item."""

    name: str
    type: Type
    span: Span
    settable: bool = False
    changes: bool = False
    uses: int = 0
    picked_from: Term | None = None
    """If it stands for a `random(...)`."""


class Point(NamedTuple):
    """A rule or a branch, as tracing and coverage count them."""

    span: Span
    label: str


class Message(NamedTuple):
    parts: tuple[str | Term, ...]

    @property
    def terms(self) -> list[Term]:
        return [part for part in self.parts if not isinstance(part, str)]


class Definition(NamedTuple):
    """A `define` with its special rules, for one combination of argument types."""

    name: str
    span: Span
    parameters: tuple[Local, ...]
    body: Term


@node
class _Term:
    type: Type
    span: Span


# Names and numbers


@node
class Constant(_Term):
    """With a static type, the type is the whole of it and the value is 0."""

    value: int


@node
class OwnedBy(_Term):
    """`Cart owned by p`. Its type is the sort; it lasts only until it is matched with something."""

    owner: Term


@node
class Variable(_Term):
    """After `card is Event`, its type is narrower than the local's own."""

    local: Local


@node
class Defined(_Term):
    definition: Definition
    arguments: tuple[Term, ...]


@node
class With(_Term):
    local: Local
    value: Term
    body: Term


@node
class Marked(_Term):
    point: Point
    value: Term


@node
class Cast(_Term):
    """A piece taken for one of a narrower kind. It is a fault if it is not."""

    piece: Term


@node
class Arithmetic(_Term):
    operator: Literal["+", "-", "*"]
    left: Term
    right: Term


@node
class Division(_Term):
    operator: Literal["mod", "rounded down", "rounded up"]
    left: Term
    right: Term


@node
class Equal(_Term):
    left: Term
    right: Term


@node
class Less(_Term):
    operator: Literal["<", "<="]
    left: Term
    right: Term


@node
class Not(_Term):
    test: Term


@node
class And(_Term):
    left: Term
    right: Term


@node
class Or(_Term):
    left: Term
    right: Term


@node
class Either(_Term):
    test: Term
    yes: Term
    no: Term


@node
class Lookup(_Term):
    """A fact that never changes, such as a square's `row`, for each value of the key."""

    name: str
    key: Term
    values: tuple[int, ...]


# Collections


@node
class ListOf(_Term):
    items: tuple[Term, ...]


@node
class WholeSeries(ListOf):
    """`p.stock`. An `Item` of it is `p.stock[wood]`, whose position is a `Lookup` of the key."""

    series: Series
    holder: Term | None


@node
class One(_Term):
    """A single thing where several may stand."""

    item: Term


@node
class Range(_Term):
    first: Term
    last: Term


@node
class Members(_Term):
    """The players, or the values of a kind, whose bits are set in a number."""

    mask: Term


@node
class AsSet(_Term):
    squares: Term


@node
class Joined(_Term):
    left: Term
    right: Term


@node
class Where(_Term):
    source: Term
    item: Local
    test: Term


@node
class Map(_Term):
    source: Term
    item: Local
    value: Term


@node
class Flatten(_Term):
    source: Term
    item: Local
    inner: Term


@node
class Distinct(_Term):
    source: Term


@node
class RowOf(_Term):
    """The items of one of the lists in a list."""

    row: Term


@node
class Few(_Term):
    """`top(deck, 3)`"""

    end: Literal["first", "last"]
    source: Term
    amount: Term


@node
class Subsets(_Term):
    """It stands only as what a player may pick from."""

    source: Term
    fewest: Term
    most: Term


@node
class Count(_Term):
    source: Term


@node
class Sum(_Term):
    source: Term


@node
class Some(_Term):
    source: Term


@node
class Contains(_Term):
    source: Term
    item: Term


@node
class Extreme(_Term):
    which: Literal["highest", "lowest"]
    source: Term


@node
class Best(_Term):
    source: Term
    item: Local
    value: Term


@node
class First(_Term):
    source: Term


@node
class Last(_Term):
    source: Term


@node
class Item(_Term):
    source: Term
    position: Term


# Seats and boards, as they are before play


@node
class Seat(_Term):
    number: Term


@node
class Seats(_Term):
    which: Literal["players", "everyone"]


@node
class SeatsFrom(_Term):
    seats: Seats
    start: Term


@node
class NextPlayer(_Term):
    start: Term
    way: int


@node
class SquaresOf(_Term):
    board: Board
    owner: Term | None = None


@node
class SquareAt(_Term):
    board: Board
    column: Term
    row: Term
    owner: Term | None = None


@node
class Step(_Term):
    start: Term
    direction: Term
    steps: Term


@node
class Along(_Term):
    """So many spaces on in the board's own order: round a loop, or else off the end."""

    start: Term
    steps: Term
    way: int


@node
class Neighbours(_Term):
    square: Term
    which: Literal["neighbours", "edges", "corners"] = "neighbours"


@node
class Edge(_Term):
    square: Term
    side: Term


@node
class Turned(_Term):
    directions: Term
    facing: Term


@node
class Spread(_Term):
    """`spread`, or with a goal `distance`. Of edges, `reached` has only the last round's."""

    start: Term
    goal: Term | None
    reached: Local
    adding: Term


# What lies on the table


@node
class Matches(_Term):
    piece: Term
    sort: Sort
    owner: Term | None


@node
class Holds(_Term):
    zone: Term
    sort: Sort
    owner: Term | None


@node
class IsEmpty(_Term):
    zone: Term


@node
class Contents(_Term):
    zone: Term


@node
class Printed(_Term):
    piece: Term
    column: str
    values: tuple[int | None, ...]
    """For each piece; None where it has no such column."""


@node
class Face(_Term):
    die: Term


@node
class Whereabouts(_Term):
    piece: Term
    what: Literal["owner", "zone", "square", "facing"]


@node
class Exits(_Term):
    square: Term
    side: Term | None = None
    """If given, only those of the path that crosses this side."""


@node
class SideOf(_Term):
    """What a tile, or the one on a square, has on one side: as it lies, or if it were turned."""

    tile: Term
    side: Term
    facing: Term | None


@node
class TimesSeen(_Term):
    """How often these things have stood as they do now: now, and between earlier turns."""

    memory: int
    """Which of the game's `memories` they are."""
    things: ListOf
    within: Term | None


@node
class TrackerOf(_Term):
    tracker: Tracker
    holder: Term | None
    asks_if_empty: bool = False


@node
class ZoneOf(_Term):
    """A holder's own zone. One that exists once is a constant."""

    family: ZoneFamily
    holder: Term


@node
class Progress(_Term):
    """Where play has come to."""

    what: Literal["player", "turn_number", "round_number", "deciding", "winners"]


@node
class IsOut(_Term):
    who: Term


@node
class Knows(_Term):
    who: Term
    pieces: Term
    column: Printed | None = None
    """If only that much of each is meant."""


@node
class Can(_Term):
    who: Term
    offer: Offer


Reading: TypeAlias = (
    Cast | Matches | Holds | IsEmpty | Contents | Printed | Face | Whereabouts | Exits
) | (SideOf | TimesSeen | TrackerOf | ZoneOf | Progress | IsOut | Knows | Can)
"""The terms that have no value before there is a table."""
Term: TypeAlias = (
    (Constant | OwnedBy | Variable | Defined | With | Marked | Arithmetic | Division | Lookup)
    | (Equal | Less | Not | And | Or | Either)
    | (ListOf | One | Range | Members | AsSet | Joined | Where | Map | Flatten | Few | Subsets)
    | (Distinct | RowOf)
    | (Count | Sum | Some | Contains | Extreme | Best | First | Last | Item)
    | (Seat | Seats | SeatsFrom | NextPlayer)
    | (SquaresOf | SquareAt | Step | Along | Neighbours | Edge | Turned | Spread)
    | Reading
)


# What makes a move legal. It changes nothing, and `can` asks about it, so it is made of terms.


class Requirement(NamedTuple):
    name: str
    reason: Message | None
    point: Point


@node
class Require:
    test: Term
    requirement: Requirement | None = None
    """None for the `where` of what may be picked."""
    afterwards: bool = False
    """The move is tried, the test made, and the move taken back."""


class Aim(NamedTuple):
    """Only those moves are allowed after which the turn can end with the best `value`."""

    value: Term
    lowest: bool
    when: Term | None
    requirement: Requirement


@node
class Binding:
    """A `let` among the requirements."""

    local: Local
    value: Term


@node
class SpecialGuards:
    """The requirements that a rule `before` an action adds."""

    point: Point
    when: Term | None
    guards: tuple[Guard, ...]


Guard: TypeAlias = Require | Binding | SpecialGuards


@define(eq=False, repr=False)
class Action:
    """The part of an action that decides its moves. What a move does is a Procedure."""

    name: str
    span: Span
    domains: dict[Local, Term] = Factory(dict)
    """What the player may pick for each parameter that the offer leaves open."""
    guards: tuple[Guard, ...] = ()
    aim: Aim | None = None

    def requirements(self) -> Iterator[Require]:
        waiting = list(self.guards)
        for guard in waiting:
            if isinstance(guard, SpecialGuards):
                waiting += guard.guards
            elif isinstance(guard, Require):
                yield guard

    @property
    def is_tried(self) -> bool:
        return any(guard.afterwards for guard in self.requirements())


class Offer(NamedTuple):
    action: Action
    fixed: dict[Local, Term]
    span: Span


def placed(term: Term, span: Span) -> Term:
    """The same term, as it is written somewhere else."""
    return attrs.evolve(term, span=span)  # type: ignore[misc]


def parts(term: Term) -> Iterator[Term]:
    """The terms directly inside this one, but not those of a definition or action that it names."""
    if isinstance(term, Can):
        yield from (term.who, *term.offer.fixed.values())
    elif isinstance(term, ListOf | Defined):
        yield from term.items if isinstance(term, ListOf) else term.arguments
    else:
        fields: Iterator[object] = (getattr(term, name) for name in term.__match_args__)
        yield from (cast(Term, field) for field in fields if isinstance(field, _Term))


def within(term: Term) -> Iterator[Term]:
    """The term and all that is inside it, through the definitions that it uses, each once."""
    seen, waiting = {term}, [term]
    while waiting:
        yield (part := waiting.pop())
        body = [part.definition.body] if isinstance(part, Defined) else []
        fresh = [inner for inner in (*parts(part), *body) if inner not in seen]
        seen.update(fresh)
        waiting += fresh


def rests_on_a_mistake(term: Term) -> bool:
    return any(part.type == UNKNOWN for part in within(term))
