import io
import threading
from functools import cache
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.console import Console

from rulelang import compiling, load
from rulelang.cli.streams import announcing_compiles
from rulelang.terminal.boards import draw_board, draw_tile
from rulelang.terminal.choices import Step
from rulelang.terminal.looks import Fit, Looks
from rulelang.terminal.screen import Screen
from rulelang.terminal.table import draw_table

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"
FENCES = """game "Fences"
players 2
board field: 2 by 2 {}
piece Fence for each player: 4 copies
piece Post for each player: 4 copies
turn:
    player takes fence or post
action fence(line in edges(field) where line is empty):
    move 1 Fence owned by player from supply to line
action post(at in corners(field) where at is empty):
    move 1 Post owned by player from supply to at
look Post: "P"
"""
TILES = """game "Tiles"
players 1
kind Land: sea, wood, road
board land: 2 by 1 {}
piece Tile:
    | name | copies | {} |
    | one  | 2      | {} |
setup:
    move 1 Tile from supply to A1
    move top(supply) to B1 turned {}
turn:
    player takes wait
action wait
look road: "━"
"""


@cache
def game(name="", text=None):
    if text:
        return load("game.rules", text=text)
    return load(str(path) if (path := EXAMPLES / f"{name}.rules").exists() else name)


def looks_for(state, unicode=True, fit=Fit.SHORT):
    console = Console(file=io.StringIO(), force_terminal=True, width=80, color_system=None)
    return Looks(Screen(console, unicode), state.game).at(fit)


def plain(lines):
    return "\n".join(line.plain.rstrip() for line in lines)


def board(state, marked=None, **screen):
    return plain(draw_board(looks_for(state, **screen), state.view(1)["boards"][0], marked or {}))


def table(state, **screen):
    return plain(draw_table(looks_for(state, **screen), state.view(1), ["human"] * 4))


def asked(state):
    return Step(state, state.view(state.seat), state.moves(), asks=True)


def test_pieces_lie_on_edges_and_corners():
    state = game(text=FENCES.format("squares")).start(1)
    for move in ("fence A1 north edge", "fence A1 east edge", "post A1 southeast corner"):
        state.play(move)
    assert board(state).splitlines()[1:4] == [
        "    ┌─━1━─┬─────┐",
        " 1  │     ┃2    │",
        "    ├─────P─────┤",
    ]


@pytest.mark.parametrize("shape", ["squares", "hexes"])
@pytest.mark.parametrize("action", ["fence", "post"])
def test_each_edge_and_corner_is_picked_by_the_number_drawn_on_it(shape, action):
    state = game(text=FENCES.format(shape)).start(1)
    step = asked(state).answer(action)
    numbers = step.numbers_on_board()
    picture = board(state, numbers)
    assert len(numbers) == len(step.moves)
    for key, number in numbers.items():
        assert f"({number})" in picture or f"{number})" in picture
        assert step.answer(number).moves[0].arguments[0].keys == (key,)


@pytest.mark.parametrize(
    ("shape", "typed", "meant"),
    [
        ("squares", "fence B2 north edge", "fence B1 south edge"),
        ("squares", "post b2 northwest corner", "post A1 southeast corner"),
        ("hexes", "fence A2 northeast edge", "fence B1 southwest edge"),
        ("hexes", "post A2 north corner", "post A1 southeast corner"),
    ],
)
def test_an_edge_or_a_corner_is_named_from_any_of_its_squares(shape, typed, meant):
    state = game(text=FENCES.format(shape)).start(1)
    assert asked(state).answer(typed).moves[0].text == meant


def test_going_back_takes_the_numbers_off_the_board(rulelang, at_a_terminal):
    Path("fences.rules").write_text(FENCES.format("squares"))
    typed = ("fence", "? B2 north edge", "back", "quit")
    output = rulelang("run fences.rules --seats human --save f.json", *typed).output
    assert "B1 south edge: nothing is there." in output
    assert ["(1)" in screen for screen in output.split("── Fences")[1:]] == [False, True, False]


def test_sides_that_match_share_a_band_and_roads_join():
    rules = TILES.format("squares", "sides", "sea, road, wood, wood", "south")
    state = game(text=rules).start(1)
    assert [line[3:] for line in board(state).splitlines()[1:]] == [
        "┌sssss┬wwwww┐",
        "ww ╺━━━━━╸ ww",
        "└wwwww┴sssss┘",
    ]
    tile = state.view(1)["boards"][0]["squares"][0]["pieces"][0]
    assert plain(draw_tile(looks_for(state), tile, "east")) == "╭wwwww╮\nww ╻ ss\n╰  ┃  ╯"


@pytest.mark.parametrize("fit", [Fit.FULL, Fit.TIGHT])
def test_paths_run_on_from_hex_to_hex(fit):
    state = game(text=TILES.format("hexes", "exits", "east, northwest", "southwest")).start(1)
    picture = board(state, fit=fit)
    assert "•━━━━━━━•" in picture
    assert picture.count("╲") == 4


def test_without_colour_captured_men_and_their_owners_can_be_told():
    state = game("chess").start(1)
    for move in ("e2e4", "d7d5", "e4d5", "d8d5"):
        state.play(asked(state).answer(move).moves[0])
    for unicode, pawns in ((True, ["♟", "♙"]), (False, ["p", "P"])):
        lines = table(state, unicode=unicode).splitlines()
        assert [line[-1] for line in lines if "Seat" in line][:2] == pawns


def test_stacks_stand_upright_or_are_counted():
    state = game("backgammon").start(1)
    assert board(state).count("○") == board(state).count("●") == 15
    assert board(state, fit=Fit.BRIEF).count("○×5") == 2
    assert "[?]" not in table(state)
    move = state.moves()[0]
    typed = "/".join(argument.text.split()[-1] for argument in move.arguments)
    assert asked(state).answer(typed).moves == [move]


def test_a_score_sheet_has_a_blank_box_for_each_line():
    state = game("tally_ho").start(1)
    state.play("done")
    state.play("write anything")
    assert table(state).count("[  ]") == 21
    assert max(map(cell_len, table(state).splitlines())) <= 80


def test_a_ladder_says_where_it_leads():
    assert "H>16" in board(game("ladders").start(1), unicode=False)


def test_a_long_compile_is_announced_once_and_not_among_the_results(capsys, monkeypatch):
    monkeypatch.setattr(compiling, "PATIENCE", 0)
    told = threading.Event()
    monkeypatch.setattr(compiling, "listeners", [lambda has_begun: has_begun and told.set()])
    with announcing_compiles():
        for _ in range(2):
            told.clear()
            with compiling.meanwhile():
                assert told.wait(10)
    out, err = capsys.readouterr()
    assert (out, err.count("Compiling")) == ("", 1)
