"""Primitives that run the rules on a sample, and keep count of the work that this takes."""

from __future__ import annotations

from rulelang.bots.memory import Mind
from rulelang.runtime.ir import AUTOPLAY, FAULT, LIST, PLAY, WAITING
from rulelang.runtime.primitives.choices import load_move
from rulelang.runtime.primitives.sampling import sample
from rulelang.runtime.primitives.subsets import EVERY_SUBSET, ONE_A_SIZE, UP_TO_A_GAP

LONGEST_TURN = 30
"""Decisions after which a turn is judged as it stands."""
_ALL_MOVES = 1 << 30
_WARY_LISTS = 100
"""In which a bot finds out whether the rules allow subsets with gaps between their sizes."""
# For work that the rules do not count: drawing a move, copying the state, dealing a sample.
_STEPS_A_DECISION = 400
_STEPS_A_PIECE = 200


def run(t: Mind, request: int) -> int:
    spent, decisions = t.spent[0], t.decisions[0]
    status = t.run(request)
    t.effort[0] += t.spent[0] - spent + _STEPS_A_DECISION * (t.decisions[0] - decisions)
    count_steps(t)
    return status


def count_steps(t: Mind) -> None:
    t.effort[0] += t.most_steps - t.fuel[0]
    # Running into the step limit is slow, and would happen again and again.
    if t.fuel[0] < 0:
        t.stuck[0] = 1


def ask_hint(t: Mind) -> int:
    """Whether it could be put into `measures`."""
    status = t.measure_hints()
    count_steps(t)
    return status != FAULT


def resample(t: Mind, seat: int, seed: int) -> None:
    sample(t, seat, seed)
    if t.secrets:
        t.effort[0] += _STEPS_A_PIECE * t.piece_count


def list_moves(t: Mind) -> int:
    t.wanted[0] = _ALL_MOVES
    return run(t, LIST)


def list_shapes(t: Mind) -> int:
    """For a guided playout with secrets, one move of each shape is enough, and far cheaper."""
    if t.guided[0] and t.secrets:
        is_wary = t.size_gaps[0] or t.listing[0] < _WARY_LISTS
        t.thinning[0] = ONE_A_SIZE if is_wary else UP_TO_A_GAP
    status = list_moves(t)
    t.thinning[0] = EVERY_SUBSET
    return status


def try_answer(t: Mind, turn: int) -> int:
    """Make the move and finish the turn at random, in a state that is only to be judged."""
    t.forgetting[0] = 1
    status = finish_turn(t, turn, run(t, PLAY))
    t.forgetting[0] = 0
    return status


def play_listed(t: Mind, index: int) -> int:
    load_move(t, index)
    return run(t, PLAY)


def play_at_random(t: Mind, moves: int) -> int:
    t.autoplay[0] = moves
    return run(t, AUTOPLAY)


def finish_turn(t: Mind, turn: int, status: int) -> int:
    """At random, unless that turn is over already."""
    for _ in range(LONGEST_TURN):
        if status != WAITING or t.turns[0] != turn:
            break
        status = play_at_random(t, 1)
    return status
