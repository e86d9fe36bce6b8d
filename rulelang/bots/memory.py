"""The working memory of the bots. Nothing in it outlasts a decision."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt, log

from rulelang.lower.ir import Column
from rulelang.lower.primitives.table import Cells, Table

ONE = 4096
"""The worth of a win. Worths are whole numbers, so that both engines add them up alike."""
MOST_CANDIDATES = 1024
CANDIDATE_WORDS = 1 << 20
DEEPEST = 64
TABLE_LENGTH = 1024
TRUTH, SAMPLE, FORK = SLOTS = range(3)

_MOST_NODES = 1 << 21
"""Twice the largest budget, and more."""
_MOST_SEATS = 16


class Mind(Table):
    # The game
    hint_sign: int
    """-1 if a lower number is better."""
    rivals: Sequence[int]
    """For each seat, the seats that do not win with it."""
    # Fixed tables, in units of 1 / ONE
    inverse_root: Sequence[int]
    root_of_log: Sequence[int]
    # How to search
    horizon: Cells
    ripe: Cells
    exploration: Cells
    tries: Cells
    budget: Cells
    race_horizon: Cells
    per_round: Cells
    rounds_left: Cells
    # The decision
    thinker: Cells
    first_turn: Cells
    first_decision: Cells
    luck: Cells
    usual_lead: Cells
    lead_spread: Cells
    trial_leads: Cells
    # The moves to choose from. The first `running` of `ranking` are still in the race.
    candidates: Cells
    candidate_total: Cells
    ranking: Cells
    running: Cells
    cursor: Cells
    passes: Cells
    passes_left: Cells
    # The tree: a hash table with a node for each sequence of moves that has been tried
    node_mask: Cells
    node_key: Cells
    node_visits: Cells
    node_offered: Cells
    node_total: Cells
    # One iteration
    walked: Cells
    walked_node: Cells
    walked_seat: Cells
    worth: Cells


TRIALS = 16
"""Playouts that find the usual size of the hint."""

_SIZES = {
    **dict.fromkeys(("horizon", "ripe", "per_round", "rounds_left", "thinker", "first_turn"), 1),
    **dict.fromkeys(("first_decision", "running", "cursor", "passes", "passes_left"), 1),
    **dict.fromkeys(
        ("luck", "node_mask", "walked", "budget", "race_horizon", "exploration", "tries"), 1
    ),
    **dict.fromkeys(("usual_lead", "lead_spread", "worth"), _MOST_SEATS),
    **dict.fromkeys(("candidate_total", "ranking"), MOST_CANDIDATES),
    **dict.fromkeys(("node_key", "node_visits", "node_offered", "node_total"), _MOST_NODES),
    **dict.fromkeys(("walked_node", "walked_seat"), DEEPEST),
    "trial_leads": TRIALS * _MOST_SEATS,
    "candidates": CANDIDATE_WORDS,
}


def columns(rivals: tuple[int, ...]) -> tuple[Column, ...]:
    counts = [max(1, count) for count in range(TABLE_LENGTH)]
    fixed = {
        "rivals": rivals,
        "inverse_root": tuple(isqrt(ONE * ONE // count) for count in counts),
        "root_of_log": tuple(isqrt(int(ONE * ONE * log(count))) for count in counts),
    }
    return (
        *(Column(name, "fixed", "i", len(values), values) for name, values in fixed.items()),
        *(Column(name, "scratch", "q", size) for name, size in _SIZES.items()),
    )
