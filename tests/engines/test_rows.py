"""On a small board, the native engine compares a tracker on all the squares at once."""

import pytest

import rulelang
from tests.engines.lockstep import assert_same

GAME = """game "Row"
players 1
board row: 9 spaces
track level for each square: 0
turn:
    for each space in row:
        set space.level to random(-2 to 2)
    player takes high or low or even or odd or wait
define inner = space in row where space.number > 2 and space.number is not 5
action high(space in row where space.level > 0)
action low(space in inner where space.level <= -1)
action even(space in inner where space.level is 0)
action odd(space in row where space.level is not 0)
action wait
ending tired when turn_number is 30: tie
"""


def test_both_engines_find_the_same_squares(tmp_path):
    pytest.importorskip("llvmlite")
    (tmp_path / "row.rules").write_text(GAME)
    assert_same(rulelang.load(tmp_path / "row.rules"), range(2), 30, optimised=True)
