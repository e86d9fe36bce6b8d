"""What lowering produces, and what a machine may be given to run beside it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from attrs import Factory, define, field, frozen

from rulelang.model.rules import Rules
from rulelang.model.statements import Ask
from rulelang.model.terms import Point
from rulelang.model.types import Type
from rulelang.problems import Span
from rulelang.runtime.ir import Column, Primitive, Routine
from rulelang.runtime.layout import Layout
from rulelang.runtime.notes import OfferInfo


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


class QuestionInfo(NamedTuple):
    question: Ask
    offers: tuple[OfferInfo, ...]
    at_once: bool


@define(eq=False)
class Program:
    rules: Rules
    layout: Layout
    traced: bool
    routines: dict[str, Routine] = Factory(dict)
    """`run`, and those that `lower/queries.py` names."""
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

    entries: tuple[Primitive, ...] = ()
    columns: tuple[Column, ...] = ()
    constants: Mapping[str, int] = field(factory=dict)
    slots: int = 0
    """How many copies of the state `save` can keep."""
    shared_columns: tuple[Column, ...] = ()
    """Those that the game's own routines use too. Extensions that agree on them share its code."""
    shared_constants: Mapping[str, int] = field(factory=dict)
