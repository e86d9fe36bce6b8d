"""What lowering produces, and the notes by which a running program tells what happens."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from attrs import Factory, define, field, frozen

from rulelang.model.rules import Local, Offer, Point, Question, Rules
from rulelang.model.types import Type
from rulelang.problems import Span
from rulelang.runtime.ir import Column, Routine
from rulelang.runtime.layout import Layout


class Note(NamedTuple):
    """What a `Tell` is about. A list among its values is passed as a start and a length."""

    kind: str
    detail: Any = None
    types: tuple[Type, ...] = ()


class Frame(NamedTuple):
    """A rule, and the place from which play went into it."""

    label: str
    span: Span


class Site(NamedTuple):
    """A place where play can go wrong. `{0}` and `{1}` stand for values of `types`."""

    code: str
    span: Span
    message: str
    advice: str | None
    types: tuple[Type, ...]
    chain: tuple[Frame, ...]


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


class QuestionInfo(NamedTuple):
    question: Question
    offers: tuple[OfferInfo, ...]
    span: Span
    at_once: bool


@define(eq=False)
class Program:
    rules: Rules
    layout: Layout
    traced: bool
    routines: dict[str, Routine] = Factory(dict)
    """`run`, `measure_scores` and `measure_hints`, and what `lowering.query` names."""
    sites: list[Site] = Factory(list)
    calls: list[tuple[Frame, ...]] = Factory(list)
    """What the numbers in the `trail` column stand for."""
    points: dict[Point, int] = Factory(dict)
    """In a traced program: where the `visits` column counts each rule and branch."""
    offers: list[OfferInfo] = Factory(list)
    questions: list[QuestionInfo] = Factory(list)


@frozen(eq=False)
class Extension:
    """More primitives for a machine to run, such as a bot, with the memory that they need."""

    entries: tuple[Callable[..., Any], ...] = ()
    columns: tuple[Column, ...] = ()
    constants: Mapping[str, int] = field(factory=dict)
    slots: int = 0
    """How many copies of the state `save` can keep."""
