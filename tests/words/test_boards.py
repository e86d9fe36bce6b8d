"""How board games are told, typed and listed."""

import pytest
from click.testing import CliRunner

import rulelang
from rulelang.cli import main
from rulelang.tools.description import description
from tests.profile import ROOT

EXAMPLES = ROOT / "examples" / "games"


def told(state):
    return [line.text for line in state.story(1) if line.kind != "turn"]


def test_an_opening_position_is_one_line_and_a_capture_follows_its_move():
    state = rulelang.load("chess").start(1)
    assert told(state) == ["32 pieces are set out."]
    for move in ("E2 E4", "D7 D5", "E4 D5"):
        state.play(move)
    assert told(state) == [
        "Seat 1 moves a pawn from E4 to D5. Seat 2's pawn on D5 is captured by Seat 1."
    ]


def test_pieces_that_look_like_dice_come_and_go_untold():
    state = rulelang.load("backgammon").start(3)
    state.play("advance space 1, space 2")
    assert told(state) == ["Seat 2 advances a checker from space 1 to space 2."]


def test_changes_to_a_series_share_a_sentence(tmp_path):
    (tmp_path / "shop.rules").write_text("""game "Shop"
players 1
kind Good: salt, rope
track store for each player, for each Good: 5
turn:
    subtract 1 from player.store[salt]
    subtract 2 from player.store[rope]
    add 3 to player.store[salt]
ending closed when yes: tie
""")
    assert told(rulelang.load(tmp_path / "shop.rules").start(1)) == [
        "Seat 1's store loses 1 salt and 2 rope.",
        "Seat 1's store gains 3 salt.",
    ]


@pytest.mark.parametrize("name", ["C3 north corner", "C2 southeast corner", "D2 southwest corner"])
def test_a_corner_is_typed_from_any_hex_that_has_it(name):
    state = rulelang.load(EXAMPLES / "homesteads.rules").start(1)
    state.play(name)
    assert told(state)[0] == "Seat 1 chooses C2 southeast corner."


def test_a_game_is_described_as_it_is_declared():
    data = description(rulelang.load(EXAMPLES / "homesteads.rules"))
    assert [board["name"] for board in data["boards"]] == ["island"]
    assert data["trackers"][:2] == [
        {"name": "season", "per": "square", "sight": "face up"},
        {"name": "store", "per": "player", "sight": "face up", "and_per": "Good"},
    ]


def test_a_tiles_sides_are_listed_in_order():
    listed = CliRunner().invoke(main, ["pieces", str(EXAMPLES / "shire.rules")]).output
    assert "| lane        | 6      | road, field, road, field  |" in listed
