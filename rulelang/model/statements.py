"""Statements: what the rules do, and the procedures that they make up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias, assert_never

from attrs import Factory, define

from rulelang.model.components import Tracker
from rulelang.model.node import node
from rulelang.model.terms import (
    Action,
    Item,
    Local,
    Message,
    Offer,
    Point,
    Printed,
    Term,
    TrackerOf,
    Variable,
    Whereabouts,
)
from rulelang.model.types import Design, Type
from rulelang.problems import NOWHERE, Span

CHOOSE = "choose"
"""The action of a `chooses` line."""
DECLINE = "done"
"""The move that turns down a `may take`."""


@define(eq=False, repr=False)
class Procedure:
    """A step, an action or a phase with its special rules, for one set of argument types."""

    name: str
    span: Span
    parameters: tuple[Local, ...] = ()
    body: Body = ()
    result: Type | None = None
    action: Action | None = None
    callees: list[Procedure] = Factory(list)
    asks: bool = False
    size: int = 0


class Measure(NamedTuple):
    """A number for each player."""

    name: str
    who: Local
    value: Term
    lowest_wins: bool = False
    subject: Tracker | Span | None = None
    """What its label is kept under."""


class Named(NamedTuple):
    """`who wins` or `who loses`"""

    who: Term
    wins: bool


class Scored(NamedTuple):
    """`everyone scores points`: nobody wins or loses."""

    points: Term


class Ranking(NamedTuple):
    measures: tuple[Measure, ...]
    ties_share: bool


@define(eq=False, repr=False)
class Ending:
    name: str
    point: Point
    condition: Term | None = None
    outcome: Named | Ranking | Scored | Literal["tie"] = "tie"
    words: Say | None = None
    squares: Term | None = None
    """Those that it lights up."""


@node
class _Statement:
    span: Span


@node
class Let(_Statement):
    local: Local
    value: Term


@node
class Pick(_Statement):
    """A `random(...)` of the next statement, unless the `guard` shows that it is not needed."""

    local: Local
    source: Term
    guard: Term | None


@node
class Do(_Statement):
    procedure: Procedure
    arguments: tuple[Term, ...]
    result: Local | None


@node
class Usual(_Statement):
    """What an `instead of` rule on `procedure` stands in for."""

    procedure: Procedure
    body: Body
    result: Local | None


@node
class Layer(_Statement):
    """The lines of one rule, which `stop` and `give` leave. A scenario's have no point."""

    point: Point | None
    body: Body


class Branch(NamedTuple):
    test: Term | None
    point: Point | None
    body: Body


@node
class If(_Statement):
    branches: tuple[Branch, ...]


@node
class ForEach(_Statement):
    item: Local
    source: Term
    body: Body


class Drawn(NamedTuple):
    """One entry in a cell of a picture, such as `5 S3`."""

    text: str
    amount: str | None
    word: str
    seat: str | None
    design: Design


@node
class Arrange(ForEach):
    """Clears a board and lays out a picture, in one pass of its body."""

    board: Term
    cells: tuple[tuple[Drawn, ...], ...]
    """Row by row, less the pieces of seats that are not playing."""


@node
class ChangeOneOf(ForEach):
    """`set p.stock[r] to ...`, or `add`. In its one pass, the item is the value."""

    target: Item
    operator: Literal["=", "+", "-"]


@node
class Repeat(_Statement):
    times: Term | None
    body: Body


@node
class While(_Statement):
    test: Term
    body: Body


@node
class Stop(_Statement):
    pass


@node
class Give(_Statement):
    value: Term


@node
class Ask(_Statement):
    """A decision. For `chooses`, the one offer's parameter lives on in the asking rule."""

    who: Term
    prompt: Message | None
    offers: tuple[Offer, ...]
    effects: tuple[Procedure, ...] = ()
    """What each offer does when it is taken."""
    optional: bool = False
    repeatedly: bool = False
    secret: bool = False

    @property
    def is_choice(self) -> bool:
        return not self.effects


@node
class AtOnce(_Statement):
    seat: Local
    seats: Term
    question: Ask
    body: Body


@node
class Move(_Statement):
    what: Term
    where: Term
    under: bool
    facing: Term | None
    amount: Term | None
    up_to: bool
    at_random: bool


@node
class Shuffle(_Statement):
    zone: Term


@node
class Roll(_Statement):
    dice: tuple[Term, ...]


@node
class Show(_Statement):
    pieces: Term
    audience: Term | None


@node
class Clue(_Statement):
    """`show piece.column`. With `wanted`, of those `pieces` that have that value there."""

    pieces: Term
    column: Printed
    wanted: Term | None
    audience: Term | None


@node
class Secretly(_Statement):
    body: Body


@node
class Set(_Statement):
    target: Variable | TrackerOf
    value: Term


@node
class Alter(_Statement):
    """`set piece.owner to ...` or `set piece.facing to ...`"""

    target: Whereabouts
    value: Term


@node
class Add(_Statement):
    target: Variable | TrackerOf
    operator: Literal["+", "-"]
    amount: Term


@node
class Say(_Statement):
    message: Message
    audience: Term | None = None


@node
class Standing(_Statement):
    """`who is out` or `who is playing`"""

    who: Term
    out: bool


@node
class NextTurn(_Statement):
    who: Term


@node
class NextRound(_Statement):
    pass


@node
class End(_Statement):
    ending: Ending


Statement: TypeAlias = (
    (Let | Do | Usual | Layer | If | ForEach | Repeat | While | Stop | Give | Ask | AtOnce)
    | (Move | Shuffle | Roll | Pick | Show | Set | Alter | Add | Say)
    | (Clue | Secretly | Standing | NextTurn | NextRound | End)
)
Body: TypeAlias = tuple[Statement, ...]


def nested(statement: Statement) -> Body:
    """The statements directly under this one."""
    match statement:
        case Usual() | Layer() | ForEach() | Repeat() | While() | Secretly():
            return statement.body
        case If():
            return tuple(inner for branch in statement.branches for inner in branch.body)
        case AtOnce():
            return statement.question, *statement.body
        case Let() | Do() | Stop() | Give() | Ask() | Move() | Shuffle() | Roll() | Show():
            return ()
        case Set() | Alter() | Add() | Say() | Standing() | NextTurn() | NextRound() | End():
            return ()
        case Pick() | Clue():
            return ()
    assert_never(statement)


def reachable(procedures: Iterable[Procedure]) -> set[Procedure]:
    """All that these call, at any depth."""
    found: set[Procedure] = set()
    waiting = list(procedures)
    while waiting:
        fresh = set(waiting.pop().callees) - found
        found |= fresh
        waiting += fresh
    return found


def carried_out(body: Body) -> Iterator[Statement]:
    """These lines, those under them, and those of the steps and actions that they lead to."""
    own = list(statements_of([Procedure("", NOWHERE, body=body)]))
    called = {line.procedure for line in own if isinstance(line, Do)}
    called.update(effect for line in own if isinstance(line, Ask) for effect in line.effects)
    yield from own
    yield from statements_of(called | reachable(called))


def statements_of(procedures: Iterable[Procedure]) -> Iterator[Statement]:
    """Each once, though every `usual` shares the lines that it stands for."""
    seen: set[Statement] = set()
    waiting = [statement for procedure in procedures for statement in procedure.body]
    while waiting:
        statement = waiting.pop()
        if statement not in seen:
            seen.add(statement)
            waiting += nested(statement)
            yield statement
