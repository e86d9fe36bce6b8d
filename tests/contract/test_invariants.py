"""The invariants notice when a promise is broken."""

import random

import pytest

import rulelang
from rulelang.model.values import ALL_KNOWING
from rulelang.play import state as states
from tests.contract import invariants
from tests.contract.games import load

FAULTY = """game "Faulty"
players 1
piece Coin: 2 copies
zone purse: face up
turn:
    player takes grab
action grab:
    move 1 Coin from supply to purse
    move 2 Coin from supply to purse
"""


def test_a_doubled_piece_is_noticed():
    game = load("tictactoe")
    runner = game.runner.open(game.start(1).data)
    runner.table.top[0] = runner.table.top[runner.table.supply]
    with pytest.raises(AssertionError, match="astray"):
        invariants.check_pieces(states.State(game, runner.machine.state()))


def test_a_view_that_shows_too_much_is_noticed(monkeypatch):
    monkeypatch.setattr(states.State, "viewer", lambda self, seat: ALL_KNOWING)
    with pytest.raises(AssertionError, match="gives a secret away"):
        invariants.check_secrecy(load("hearts").start(1), 1, random.Random(1))


def test_a_fault_halfway_through_a_move_changes_nothing_and_is_given_back():
    played = invariants.check_game(rulelang.load("faulty.rules", text=FAULTY), 1, 5)
    assert played.fault.problems[0].line == 9
    assert played.match.state == played.match.game.start(1)
