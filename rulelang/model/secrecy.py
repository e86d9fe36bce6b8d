"""Where a game's secrets go, as far as its rules can show."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from attrs import Factory, define

from rulelang.model.statements import Statement
from rulelang.model.terms import Action, Term
from rulelang.problems import Problem, Span


class Reach(IntEnum):
    """How far back a sample must go before it is rid of all that its seat cannot know."""

    PIECES = 0
    """Nowhere: the only secrets are the faces of hidden pieces."""
    TURN = 1
    GAME = 2


class Suspect(NamedTuple):
    problem: Problem
    origins: frozenset[Term | None] = frozenset()
    """It is a leak if one of these has read a secret. None stands for a secret choice."""


@define(eq=False, repr=False)
class Secrecy:
    reach: Reach = Reach.PIECES
    cause: Span | None = None
    """The first line that needs that reach."""
    has_evidence: bool = False
    """Whether talk, or an answer that the rules give, may say something about a secret."""
    conceals: bool = False
    """Whether a piece may be moved `secretly`."""
    reads_hand_order: bool = False
    reads: set[Term | Statement] = Factory(set)
    """Terms that may read a secret, and decisions that a secret may have led to."""
    veiled: set[Statement] = Factory(set)
    """The decisions where it may be secret how many moves there are."""
    blind: set[Statement] = Factory(set)
    """The decisions after which it may be secret from their maker how play goes on."""
    hints: set[Statement] = Factory(set)
    """The messages that may say something about a secret."""
    sifting: set[Statement] = Factory(set)
    """The moves whose pieces may be picked out by a secret."""
    telling: dict[Action, bool] = Factory(dict)
    """Whether everyone is sure to learn all of a move, and so that its requirements held."""
    suspects: dict[Statement, Suspect] = Factory(dict)
    """Lines whose mere happening may give a secret away."""
    untold: dict[Span, Problem] = Factory(dict)
    """Where a seat comes to know what neither its table nor its story shows."""

    @property
    def replays(self) -> bool:
        """Whether samples are found by playing the past again."""
        return self.has_evidence or self.reach != Reach.PIECES
