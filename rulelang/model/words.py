"""What an author says about the game, for people to read. None of it changes play."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from rulelang.model.components import Look, Visible
from rulelang.model.terms import Local, Term
from rulelang.model.types import ValueKind
from rulelang.problems import Span

Subject: TypeAlias = Visible | ValueKind | Span
"""What words can be about. Whatever is no component goes by the span of its declared name."""
Purpose: TypeAlias = Literal["about", "help", "label", "told"]


class Slot(NamedTuple):
    """A parameter, in `told` or in the `label` of a step or a definition."""

    name: str


class Text(NamedTuple):
    """Its terms are worked out before setup."""

    parts: tuple[str | Slot | Term, ...]
    borrowed: bool = False
    """From a base or a library: where a variant has made it meaningless, it falls silent."""

    @property
    def terms(self) -> list[Term]:
        return [part for part in self.parts if not isinstance(part, str | Slot)]


class CardText(NamedTuple):
    """The help of a special rule or of a test, printed on the pieces that it is about."""

    pieces: Term
    subject: Span


class Marking(NamedTuple):
    """Squares or edges that a `look` asks front ends to mark, or lists of squares to join up."""

    name: str
    places: Term
    look: Look


class Gauge(NamedTuple):
    """A definition that a `look` puts on the table like a tracker."""

    name: str
    span: Span
    who: Local | None
    value: Term
    look: Look
    screened: bool
