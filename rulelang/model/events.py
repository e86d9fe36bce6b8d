"""Events: what happened in play, secrets included. Stories and records are made from them."""

from __future__ import annotations

from typing import TypeAlias, TypeVar

from attrs import evolve, field

from rulelang.model.components import Tracker
from rulelang.model.node import node
from rulelang.model.secrecy import Suspect
from rulelang.model.terms import Message, Offer, Point, Term
from rulelang.model.values import EVERYONE, Piece, Value, Zone
from rulelang.problems import Span


@node
class _Event:
    heard: int = field(default=EVERYONE, kw_only=True)
    """The seats that are told of it."""
    span: Span | None = field(default=None, kw_only=True)
    """The line of the rules that made it happen."""


@node
class TurnBegan(_Event):
    seat: int
    number: int


@node
class RoundBegan(_Event):
    number: int


@node
class Chose(_Event):
    seat: int
    offer: Offer
    picked: tuple[Value, ...]
    """One for each of the action's domains."""
    given: tuple[Value, ...] = ()
    """The arguments that the offer fixes, if the action is `told` in the author's words."""


@node
class Declined(_Event):
    seat: int


@node
class Moved(_Event):
    piece: Piece
    source: Zone
    zone: Zone
    at_random: bool
    seen_leaving: int = EVERYONE


@node
class Shuffled(_Event):
    zone: Zone
    pieces: list[Piece]


@node
class Rolled(_Event):
    die: Piece


@node
class Picked(_Event):
    value: Value


@node
class Shown(_Event):
    piece: Piece
    seats: int


@node
class Clued(_Event):
    """One column of a piece is shown."""

    piece: Piece
    column: str
    seats: int
    position: int | None
    """From 0, where everyone can tell the pieces of its zone apart."""


@node
class Peeked(_Event):
    """The rules have looked at a secret. It is no part of any story."""

    unaware: int
    reader: Term | None


@node
class Suspected(_Event):
    """Play has come to a line that may give a secret away. It is no part of any story."""

    suspect: Suspect


@node
class Added(_Event):
    tracker: Tracker
    holder: Value
    amount: int


@node
class ChangedHands(_Event):
    piece: Piece


@node
class Rotated(_Event):
    piece: Piece


@node
class Said(_Event):
    message: Message
    values: tuple[Value, ...]


@node
class StandingChanged(_Event):
    seat: int
    out: bool


@node
class Reached(_Event):
    """Only in a traced game."""

    point: Point


Event: TypeAlias = (
    TurnBegan | RoundBegan | Chose | Declined | Said | StandingChanged | Reached
) | (Moved | Shuffled | Rolled | Picked | Shown | Added | ChangedHands | Rotated | Clued)
_E = TypeVar("_E", bound=_Event)


def altered(event: _E, **changes: object) -> _E:
    return evolve(event, **changes)  # type: ignore[misc]


Aside: TypeAlias = Peeked | Suspected
