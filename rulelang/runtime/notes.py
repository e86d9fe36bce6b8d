"""What a running program tells its observer: what happens, or what it was asked about."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from rulelang.model.node import node
from rulelang.model.secrecy import Suspect
from rulelang.model.statements import Statement
from rulelang.model.terms import Local, Message, Offer, Point, Requirement, Term
from rulelang.model.types import Type


class Slot(NamedTuple):
    """Where an argument lies in a move."""

    parameter: Local
    offset: int
    capacity: int
    """0 for a single value; otherwise a length comes first, then at most this many items."""


class OfferInfo(NamedTuple):
    """An action as one decision offers it. The first word of a move is the `number`."""

    number: int
    name: str
    slots: tuple[Slot, ...]
    offer: Offer | None
    """None for declining an optional action."""


@node
class Peek:
    """A secret is read. The one value is the seats that do not know it."""

    reader: Term | None


Happening: TypeAlias = Statement | Point | OfferInfo | Literal["turn", "round"]
"""A statement that is carried out, a rule that is reached, a move that is made, or a beginning."""


@node
class Prompt:
    message: Message | None


@node
class OnOffer:
    """The observer answers whether to go through its candidates."""

    offer: OfferInfo
    given: tuple[Local, ...]


@node
class Candidate:
    """A value for one of an offer's slots. The observer answers whether to go on with it."""

    slot: int


@node
class Refused:
    requirement: Requirement | None


@node
class Allowed:
    """The move is in the `answer` column."""


@node
class Answer:
    """What a query works out."""


Reply: TypeAlias = Prompt | OnOffer | Candidate | Refused | Allowed | Answer
Topic: TypeAlias = Happening | Reply | Peek | Suspect


class Note(NamedTuple):
    """What a `Tell` is about. A list among its values is passed as a start and a length."""

    topic: Topic
    types: tuple[Type, ...] = ()
