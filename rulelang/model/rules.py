"""The checked rules: a tree in which every name is resolved and every value has a type."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

from attrs import Factory, define

from rulelang.limits import Limits
from rulelang.model.components import Components, Look
from rulelang.model.types import Type
from rulelang.problems import Problem, Span


@define(eq=False)
class Local:
    """A parameter, a `let`, or the name that a loop gives to each item."""

    name: str
    type: Type
    span: Span
    settable: bool = False
    changes: bool = False
    uses: int = 0


class Term(NamedTuple):
    """An expression. It changes nothing, so it may be worked out at any time, however often.

    `op` says what it is; `lower/terms.py` has the meaning of each. The three that carry the rest:
    `constant` (`detail` is an integer), `local` (a Local) and `define` (a Definition).
    """

    op: str
    type: Type
    span: Span
    args: tuple[Term, ...] = ()
    detail: Any = None


@define(eq=False)
class Definition:
    """A `define` with its special rules, for one combination of argument types."""

    name: str
    parameters: tuple[Local, ...]
    body: Term


class Point(NamedTuple):
    """A rule or a branch, as tracing and coverage count them."""

    span: Span
    label: str


class Message(NamedTuple):
    parts: tuple[str | Term, ...]

    @property
    def terms(self) -> list[Term]:
        return [part for part in self.parts if isinstance(part, Term)]


class Statement(NamedTuple):
    """Something done. `lower/statements.py` has the meaning of each `verb`."""

    verb: str
    span: Span
    args: tuple[Term, ...] = ()
    detail: Any = None
    body: tuple[Statement, ...] = ()


class Requirement(NamedTuple):
    name: str
    reason: Message | None
    point: Point


class Transfer(NamedTuple):
    """The manner of a `move`."""

    under: bool
    facing: Term | None
    amount: Term | None = None
    up_to: bool = False
    at_random: bool = False


@define(eq=False)
class Procedure:
    """A step, an action or a phase with its special rules, for one set of argument types."""

    name: str
    span: Span
    parameters: tuple[Local, ...] = ()
    body: tuple[Statement, ...] = ()
    result: Type | None = None
    domains: dict[Local, Term] = Factory(dict)
    """For an action: what the player may pick for each parameter that its caller leaves open."""
    guards: tuple[Statement, ...] = ()
    """For an action: the `let` and `require` lines that decide whether a move is legal."""
    callees: list[Procedure] = Factory(list)
    asks: bool = False
    size: int = 0


class Offer(NamedTuple):
    action: Procedure
    fixed: dict[Local, Term]
    span: Span


class Question(NamedTuple):
    """A decision. For `chooses`, the one offer's parameter lives on in the asking rule."""

    offers: tuple[Offer, ...]
    prompt: Message | None
    is_choice: bool = False
    optional: bool = False
    repeatedly: bool = False


class Measure(NamedTuple):
    """A number for each player."""

    name: str
    who: Local
    value: Term
    lowest_wins: bool = False


@define(eq=False)
class Ending:
    name: str
    point: Point
    condition: Term | None = None
    outcome: str = "tie"
    """wins, loses, tie or ranking"""
    who: Term | None = None
    measures: tuple[Measure, ...] = ()
    ties_share: bool = False
    message: Message | None = None


OptionValue: TypeAlias = int | bool | str


class Option(NamedTuple):
    name: str
    value: OptionValue
    default: OptionValue
    choices: tuple[OptionValue, ...] | range
    help: str


class Marking(NamedTuple):
    """Squares or edges that a `look` asks front ends to mark."""

    name: str
    places: Term
    look: Look


class ScenarioLine(NamedTuple):
    word: str
    span: Span
    texts: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()
    procedure: Procedure | None = None


class Scenario(NamedTuple):
    name: str
    span: Span
    lines: tuple[ScenarioLine, ...]


@define(eq=False)
class Rules:
    """A game for one number of players and one choice of options."""

    title: str
    span: Span
    limits: Limits
    components: Components = Factory(Components)
    player_counts: range = range(1, 2)
    default_players: int = 1
    options: dict[str, Option] = Factory(dict)
    phases: dict[str, Procedure] = Factory(dict)
    endings: list[Ending] = Factory(list)
    score: Measure | None = None
    hint: Measure | None = None
    advice: bool = True
    markings: list[Marking] = Factory(list)
    scenarios: list[Scenario] = Factory(list)
    procedures: list[Procedure] = Factory(list)
    points: dict[Span, Point] = Factory(dict)
    has_secrets: bool = False
    has_owners: bool = False
    has_facings: bool = False
    has_outs: bool = False
    warnings: list[Problem] = Factory(list)
