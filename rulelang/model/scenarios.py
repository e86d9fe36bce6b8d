"""An author's scenarios, line by line."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from rulelang.model.node import node
from rulelang.model.statements import Procedure
from rulelang.model.terms import Term
from rulelang.problems import Span


@node
class _Line:
    span: Span


@node
class Given(_Line):
    procedure: Procedure
    empty_table: bool


@node
class GivenCount(_Line):
    """The number of the turn that comes next, or of the round that is under way."""

    of: str
    number: int


@node
class DiceShow(_Line):
    faces: tuple[str, ...]


@node
class TurnBegins(_Line):
    pass


@node
class Plays(_Line):
    who: Term
    move: str


@node
class Expect(_Line):
    test: Term


@node
class ExpectMove(_Line):
    move: str
    allowed: bool
    refused_by: str | None


@node
class ExpectHeard(_Line):
    who: Term
    words: str


@node
class ExpectEnding(_Line):
    name: str


ScenarioLine: TypeAlias = (
    Given
    | GivenCount
    | DiceShow
    | TurnBegins
    | Plays
    | Expect
    | ExpectMove
    | ExpectHeard
    | ExpectEnding
)


class Scenario(NamedTuple):
    name: str
    span: Span
    lines: tuple[ScenarioLine, ...]
