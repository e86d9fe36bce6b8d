"""How many move sequences there are of each length, as OpenSpiel 2.0.2 counts them."""

import pytest

import rulelang
from rulelang.play.playouts import perft
from tests.profile import size

COUNTS = {
    "tictactoe": [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872],
    "connect_four": [7, 49, 343, 2401, 16807, 117649, 823536],
    "othello": [4, 12, 56, 244, 1396, 8200, 55092],
    "checkers": [7, 49, 302, 1469, 7361, 36768, 179255],
    "kalah": [6, 35, 185, 942, 4690, 23233, 114430],
    "chess": [20, 400, 8902, 197281, 4865609],
}


@pytest.mark.parametrize("name", COUNTS)
def test_the_interpreter_counts_the_first_depths(name):
    depth = size(2, 3 if name == "chess" else 4)
    assert perft(rulelang.load(name), depth, "interpreter") == COUNTS[name][:depth]


@pytest.mark.sampled
@pytest.mark.parametrize("name", size(["tictactoe", "chess"], COUNTS))
def test_the_native_engine_counts_every_depth(name):
    assert perft(rulelang.load(name), len(COUNTS[name]), "native") == COUNTS[name]
