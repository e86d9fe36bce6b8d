"""The working memory of the bots. Nothing in it outlasts a decision."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt, log

from rulelang.runtime.ir import Column
from rulelang.runtime.primitives import replay
from rulelang.runtime.tabletop import Cells, Tabletop

ONE = 4096
"""The worth of a win. Worths are whole numbers, so that both engines add them up alike."""
MOST_CANDIDATES = 1024
CANDIDATE_WORDS = 1 << 20
DEEPEST = 64
TABLE_LENGTH = 1024
TRIALS = 16
"""Playouts that find the usual size of the hint."""
MOST_LOOKS = 128
"""Tries of each move as far as the end of the turn."""
HABITS = 4096
QUESTIONS = 256
PICKS = 4
"""Moves that a seat in a playout tries."""
MOST_WORLDS = 256
TO_THE_END = 1 << 30
"""As a horizon, which otherwise counts turns."""
TRUTH, KNOWN, SAMPLE, FORK, GUESS, WORLDS = range(len(replay.SLOTS), len(replay.SLOTS) + 6)
"""Slots. KNOWN is the truth as `tidy` leaves it, and WORLDS is the first of many."""

_MOST_NODES = 1 << 22
"""Four times the largest budget, and more."""
_MOST_SEATS = 16


class Mind(Tabletop):
    # The game
    hint_sign: int
    """-1 if a lower number is better."""
    most_steps: int
    """Between two decisions."""
    rivals: Sequence[int]
    """For each seat, the seats that do not win with it, unless sides are dealt."""
    has_sides: int
    is_scored: Sequence[int]
    """For each ending, whether it gives only a score."""
    # Fixed tables, in units of 1 / ONE
    inverse_root: Sequence[int]
    root_of_log: Sequence[int]
    # How to search
    horizon: Cells
    exploration: Cells
    guided: Cells
    """Whether playouts follow the hint."""
    allowance: Cells
    """The most effort to spend."""
    budget: Cells
    race_horizon: Cells
    per_round: Cells
    rounds_left: Cells
    thrifty: Cells
    notices: Cells
    blur: Cells
    # The decision
    thinker: Cells
    first_turn: Cells
    first_decision: Cells
    luck: Cells
    sample_seed: Cells
    usual_lead: Cells
    lead_spread: Cells
    trial_leads: Cells
    effort: Cells
    """Steps taken so far."""
    round_ends: Cells
    """The effort at which this round is cut short."""
    stuck: Cells
    """Whether a sample has run into the step limit."""
    # The worlds that the thinker may be in, where the past is played again
    world_count: Cells
    world_surprise: Cells
    world_weight: Cells
    """Added up."""
    lost: Cells
    """Whether none was found that fits all that it has seen."""

    # The moves to choose from. The first `running` of `ranking` are still in the race.
    candidates: Cells
    candidate_key: Cells
    candidate_twins: Cells
    """How many moves with the same key are listed before it."""
    candidate_found: Cells
    imagined: Cells
    """The same moves in an imagined world."""
    candidate_total: Cells
    candidate_error: Cells
    """What a learner wrongly adds to each try."""
    ranking: Cells
    running: Cells
    cursor: Cells
    passes: Cells
    passes_left: Cells
    # The look at every move
    looks: Cells
    is_scaled: Cells
    is_shortlisted: Cells
    is_merged: Cells
    is_parted: Cells
    entrant_count: Cells
    entrants: Cells
    """The moves tried in the first pass; and after it all, with those that others stand for."""
    candidate_shape: Cells
    # A thrifty race
    looked: Cells
    """On how many samples."""
    candidate_look: Cells
    """The mean of its looks."""
    tries: Cells
    # The tree: a hash table with a node for each sequence of moves that has been tried
    tree_mask: Cells
    node_key: Cells
    node_visits: Cells
    node_offered: Cells
    node_total: Cells
    node_outcome: Cells
    """How the game ends after the move with best play, or 0 if that is not proved."""
    # What each shape of move has gained in playouts, and the moves being tried in one
    habit_tries: Cells
    habit_gain: Cells
    habit_listing: Cells
    """The number of the last list of moves that had this shape."""
    listing: Cells
    question_times: Cells
    question_stake: Cells
    """By how much the best answer has beaten the worst, added up."""
    pick: Cells
    pick_value: Cells
    # One iteration
    is_listed: Cells
    """Whether the tree has left the playout a list of the moves that it starts with."""
    walked: Cells
    walked_node: Cells
    walked_seat: Cells
    worth: Cells
    side: Cells


_SIZES = {
    **{name: 1 for name, kind in Mind.__annotations__.items() if kind == "Cells"},
    **dict.fromkeys(("usual_lead", "lead_spread", "worth", "side"), _MOST_SEATS),
    **{name: MOST_CANDIDATES for name in Mind.__annotations__ if name.startswith("candidate_")},
    **dict.fromkeys(("ranking", "entrants"), MOST_CANDIDATES),
    **{name: QUESTIONS for name in Mind.__annotations__ if name.startswith("question_")},
    **dict.fromkeys(("looks", "tries"), MOST_CANDIDATES * MOST_LOOKS),
    **{name: _MOST_NODES for name in Mind.__annotations__ if name.startswith("node_")},
    **dict.fromkeys(("walked_node", "walked_seat"), DEEPEST + 1),
    **dict.fromkeys(("habit_tries", "habit_gain", "habit_listing"), HABITS),
    **dict.fromkeys(("pick", "pick_value"), PICKS + 1),
    "trial_leads": TRIALS * _MOST_SEATS,
    **dict.fromkeys(("candidates", "imagined"), CANDIDATE_WORDS),
    **dict.fromkeys(("world_surprise", "world_weight"), MOST_WORLDS),
}
"""One cell, unless more are named."""


def columns(rivals: tuple[int, ...], is_scored: tuple[int, ...]) -> tuple[Column, ...]:
    counts = [max(1, count) for count in range(TABLE_LENGTH)]
    fixed = {
        "rivals": rivals,
        "is_scored": is_scored,
        "inverse_root": tuple(isqrt(ONE * ONE // count) for count in counts),
        "root_of_log": tuple(isqrt(int(ONE * ONE * log(count))) for count in counts),
    }
    return (
        *(Column(name, "fixed", "i", len(values), values) for name, values in fixed.items()),
        *(Column(name, "scratch", "q", size) for name, size in _SIZES.items()),
    )
