import io
import re

import pytest
from rich.cells import cell_len
from rich.console import Console

from rulelang import Match, load
from rulelang.terminal.looks import Looks
from rulelang.terminal.screen import Screen
from rulelang.terminal.table import draw_table
from tests.contract import games
from tests.profile import size


def drawn(state, unicode=True, colour=False):
    console = Console(
        file=io.StringIO(), force_terminal=True, width=80, height=40, color_system="256"
    )
    console.no_color = not colour
    looks, names = Looks(Screen(console, unicode), state.game), ["human"] * state.game.players
    return [line.plain.rstrip() for line in draw_table(looks, state.view(state.seat), names)]


@pytest.mark.sampled
@pytest.mark.parametrize("name", games.GAMES)
def test_every_game_fits_80_columns_and_can_do_without_unicode(name):
    state = games.load(name).start(2)
    for move in range(size(25, 400)):
        if move % 8 == 0 or state.over:
            assert max(map(cell_len, drawn(state, colour=True))) <= 80
            assert all(len(line) <= 80 and line.isascii() for line in drawn(state, unicode=False))
        if state.over:
            break
        state.play(state.random_move(2))


def test_paths_are_joined_up():
    rules = """game "Lane"
players 1
board lane: 2 by 1 squares
piece Path:
    | name | copies | exits       |
    | bend | 2      | north, east |
setup:
    move 1 Path from supply to A1
    move top(supply) to B1 turned south
turn:
    player takes wait
action wait
"""
    state = load("lane.rules", text=rules).start(1)
    assert [line[3:16] for line in drawn(state)[2:5]] == [
        "┌──╻──┬─────┐",
        "│  ┗━━━━━┓  │",
        "└─────┴──╹──┘",
    ]


def test_without_colour_the_seats_pieces_still_differ():
    board = "".join(line[:36] for line in drawn(load("checkers").start(1))[2:])
    counts = [board.count(letter) for letter in set(board) if letter not in "░─│ "]
    assert counts.count(12) >= 2


@pytest.mark.parametrize(
    ("name", "moves", "told"),
    [
        ("tictactoe", ["B2"], ["Seat 1 marks B2."]),
        ("checkers", ["slide C6 northeast"], ["Seat 1 slides a man from C6 to D5."]),
        ("othello", ["D3"], ["Seat 1 places a disc on D3.", "D4 now belongs to Seat 1."]),
        (
            "othello",
            ["D3", "C3", "C4", "E3", "F4"],
            ["Seat 1 places a disc on F4.", "E4 now belongs to Seat 1."],
        ),
    ],
)
def test_a_move_is_told_once(name, moves, told):
    match = Match(games.load(name), 1)
    for move in moves:
        match.play(move)
    assert [line.text for line in match.state.story(None) if line.kind != "turn"] == told


def test_rolls_in_a_row_are_told_apart():
    rules = """game "Twice"
players 1
die d: [4, 4]
turn:
    roll d
    roll d
    player takes wait
action wait
"""
    assert load("twice.rules", text=rules).start(1).story(1)[-1].text == "The die shows 4, then 4."


RACE = """game "Race"
players 1
board track: 100 spaces
piece Pawn for each player
setup:
    move all Pawn from supply to track[1]
turn:
    player takes run
action run:
    let pawn = first(Pawn in track)
    repeat 3 times:
        move pawn to next(pawn.square)
"""


def test_a_long_track_is_drawn_in_order_and_a_walk_told_once():
    state = load("race.rules", text=RACE).start(1)
    state.play("run")
    rows = [re.findall(r"╭(\d+)", line) for line in drawn(state) if "╭" in line]
    assert rows[:2] == [list(map(str, range(1, 11))), list(map(str, range(20, 10, -1)))]
    walk = "Seat 1's pawn goes from space 1 by way of space 2 and space 3 to space 4."
    assert state.story(1)[1].text == walk
