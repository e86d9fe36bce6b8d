"""A whole game, checked."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from attrs import Factory, define

from rulelang.limits import Limits
from rulelang.model.components import Components
from rulelang.model.scenarios import Given, Scenario
from rulelang.model.secrecy import Secrecy
from rulelang.model.statements import Ending, Measure, Procedure
from rulelang.model.terms import ListOf, Point, Printed
from rulelang.model.types import PieceKind, Sort
from rulelang.model.words import CardText, Gauge, Marking, Purpose, Subject, Text
from rulelang.problems import Problem, Span

OptionValue: TypeAlias = int | bool | str


class Option(NamedTuple):
    name: str
    value: OptionValue
    default: OptionValue
    choices: tuple[OptionValue, ...] | range
    help: str
    span: Span
    written: str
    """The default as the rules give it, which may depend on the players or on other options."""


@define(eq=False, repr=False)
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
    score_parts: list[Measure] = Factory(list)
    hint: Measure | None = None
    side: Measure | None = None
    """Players with the same value win together."""
    advice: bool = True
    words: dict[tuple[Purpose, Subject], Text] = Factory(dict)
    """What `about` is about is the game's own span."""
    card_texts: list[CardText] = Factory(list)
    markings: list[Marking] = Factory(list)
    gauges: list[Gauge] = Factory(list)
    scenarios: list[Scenario] = Factory(list)
    procedures: list[Procedure] = Factory(list)
    points: dict[Span, Point] = Factory(dict)
    lendable: dict[Span, list[str]] = Factory(dict)
    """For each step and action: the other names that are known wherever it is called."""
    has_secrets: bool = False
    has_owners: bool = False
    has_facings: bool = False
    has_outs: bool = False
    has_shows: bool = False
    has_secretly: bool = False
    looks_ahead: bool = False
    """Whether moves are tried and taken back."""
    memories: list[ListOf] = Factory(list)
    """What is noted between turns, for `times_seen`."""
    sought: set[Sort] = Factory(set)
    """The pieces that rules look for on squares by name."""
    clue_columns: dict[str, Printed] = Factory(dict)
    """Those that are shown, or asked about, by themselves."""
    mere_words: set[tuple[PieceKind, str]] = Factory(set)
    """The columns of text that no rule reads."""
    secrecy: Secrecy = Factory(Secrecy)
    warnings: list[Problem] = Factory(list)

    @property
    def seats_know_apart(self) -> bool:
        components = self.components
        return (
            any(f.screened or f.sight.startswith("seen") for f in components.families)
            or any(t.screened or t.sight.startswith("seen") for t in components.trackers)
            or self.has_shows
            or self.has_secretly
        )

    @property
    def givens(self) -> list[Given]:
        return [line for each in self.scenarios for line in each.lines if isinstance(line, Given)]
