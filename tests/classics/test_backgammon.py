"""Backgammon beside OpenSpiel's, whose move is two of ours: a turn reaches the same positions."""

import random
import re

import pytest

import rulelang
from rulelang.model.events import Rolled
from tests.profile import size

pyspiel = pytest.importorskip("pyspiel")


def their_position(state):
    """For each side, its checkers on our points 1 to 24, and on the bar."""
    bars = state.observation_tensor(0)[192:198:3]
    return tuple(
        (*(state.board(side, 24 - point) for point in range(1, 25)), int(bars[side]))
        for side in (0, 1)
    )


def our_position(state):
    reader = state.game.runner.open(state.data).reader
    bar = next(family for family in state.game.rules.components.families if family.name == "bar")
    return tuple(
        tuple(
            sum(piece.owner == side for piece in reader.contents(zone))
            for zone in (*range(24), bar.first + side)
        )
        for side in (0, 1)
    )


def their_turns(state):
    found, waiting = {}, [state]
    for each in waiting:
        for after in map(each.child, each.legal_actions()):
            if after.is_chance_node() or after.is_terminal():
                found[their_position(after)] = after
            else:
                waiting.append(after)
    return found


def our_turns(state):
    found, waiting, seen = {}, [state], set()
    for each in waiting:
        for move in each.moves():
            after = each.copy()
            after.play(move)
            if after.over or after.turns != state.turns:
                found[our_position(after)] = after
            elif (key := (our_position(after), *unplayed(after))) not in seen:
                seen.add(key)
                waiting.append(after)
    return found


def unplayed(state):
    zone = next(zone for zone in state.view(None)["zones"] if zone["name"] == "to_play")
    return sorted(piece["name"] for piece in zone["pieces"])


def rolls(state):
    """Those since the last move: a turn without any move comes and goes by itself."""
    faces = [event.die.face for event in state.events if isinstance(event, Rolled)]
    return [sorted(faces[at : at + 2]) for at in range(0, len(faces), 2)]


def roll_theirs(theirs, dice, starter=None):
    for action, _ in theirs.chance_outcomes():
        text = theirs.action_to_string(action)
        is_starter = starter is None or f"{'XO'[starter - 1]} starts" in text
        if is_starter and sorted(map(int, re.search(r"roll: (\d\d)", text)[1])) == dice:
            return theirs.apply_action(action)
    raise AssertionError(f"They cannot roll {dice}.")


@pytest.mark.parametrize("seed", range(size(1, 40)))
def test_every_turn_can_reach_the_same_positions(seed):
    ours, rng = rulelang.load("backgammon").start(seed), random.Random(seed)
    theirs = pyspiel.load_game("backgammon").new_initial_state()
    roll_theirs(theirs, rolls(ours)[-1], ours.seat)
    while not ours.over and ours.turns <= size(25, 10_000):
        where = f"seed {seed}, turn {ours.turns}:\n{theirs}"
        assert ours.seat == theirs.current_player() + 1, where
        our_ends, their_ends = our_turns(ours), their_turns(theirs)
        assert our_ends.keys() == their_ends.keys(), where
        position = rng.choice(sorted(our_ends))
        ours, theirs = our_ends[position], their_ends[position]
        assert ours.over == theirs.is_terminal(), where
        for number, dice in enumerate(rolls(ours)):
            if number:
                assert list(their_turns(theirs)) == [position], where
                theirs = their_turns(theirs)[position]
            roll_theirs(theirs, dice)
    if ours.over:
        assert ours.result.winners == [1 if theirs.returns()[0] > 0 else 2]
