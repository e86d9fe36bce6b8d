"""Events: what happened in play, secrets included. Stories and records are made from them."""

from __future__ import annotations

from typing import TypeAlias

from rulelang.model.components import Tracker
from rulelang.model.node import node
from rulelang.model.terms import Message, Offer, Point
from rulelang.model.values import Piece, Value, Zone


@node
class TurnBegan:
    seat: int
    number: int


@node
class RoundBegan:
    number: int


@node
class Chose:
    seat: int
    offer: Offer
    picked: tuple[Value, ...]
    """One for each of the action's domains."""
    given: tuple[Value, ...] = ()
    """The arguments that the offer fixes, if the action is `told` in the author's words."""


@node
class Declined:
    seat: int


@node
class Moved:
    piece: Piece
    source: Zone
    zone: Zone
    at_random: bool


@node
class Shuffled:
    zone: Zone
    pieces: list[Piece]


@node
class Rolled:
    die: Piece


@node
class Picked:
    value: Value


@node
class Shown:
    piece: Piece
    seats: int


@node
class Added:
    tracker: Tracker
    holder: Value
    amount: int


@node
class ChangedHands:
    piece: Piece


@node
class Rotated:
    piece: Piece


@node
class Said:
    message: Message
    values: tuple[Value, ...]


@node
class StandingChanged:
    seat: int
    out: bool


@node
class Reached:
    """Only in a traced game."""

    point: Point


Event: TypeAlias = (
    TurnBegan | RoundBegan | Chose | Declined | Said | StandingChanged | Reached
) | (Moved | Shuffled | Rolled | Picked | Shown | Added | ChangedHands | Rotated)
