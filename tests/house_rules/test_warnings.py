"""Nothing is silently ignored."""

import pytest
from click.testing import CliRunner

from rulelang import load
from rulelang.cli import main
from rulelang.editor import Document
from tests.house_rules.mending import NAME, mended, problems_of

SHOP = """game "Shop"
players 2 to 6
piece Card:
    | name | {} |
    | Elf  | 5  |
zone hand for each player: face up
setup:
    deal 1 Card to each player
turn:
    player takes grab
action grab
ending done when yes: tie
"""
CLASH = """game "Clash"
players 2
piece Token: gold, silver, tin, lead
zone mat for each player: face up
turn:
    for each p in players, at once:
        p chooses token in supply
        move token to p.mat
ending done when yes: tie
"""


def test_a_misnamed_column_is_mended_to_the_likely_one():
    text = (
        'variant "Mine" of "realm"\nchange Location:\n    | name | first prize | dragonstones |\n'
    )
    text += "    | Snake Pit | 9 | 7 |\n"
    for _ in range(2):
        warning = Document(NAME, text).problems()[0]
        assert (warning.code, warning.warning) == ("unread-column", True)
        text = mended(text, warning)
    assert "| name | first | stones |" in text and problems_of(text) == []


def test_a_quantity_is_not_taken_for_copies_in_silence():
    assert problems_of(SHOP.format("Qty"))[0].suggestion == "Did you mean `copies`?"


def test_a_column_with_words_of_its_own_is_only_for_show():
    text = SHOP.format("age") + 'help Card.age: "How old."\n'
    assert "unread-column" not in [problem.code for problem in problems_of(text)]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("more", "idle"),
    [("", ["Broom"]), ('after declare("Broom"):\n    shuffle deck', [])],
)
def test_a_new_card_that_does_nothing_is_named(problems, more, idle):
    rows = "| name | level | use | storm | special |\n| Broom | 1 | once | | sweeps |\n"
    found = problems(f"add to Enhancement:\n{rows}| Axe | 1 | once | 2 | |\n{more}")
    assert [(p.code, p.span.text) for p in found] == [("idle-card", name) for name in idle]


def test_an_exit_that_squares_do_not_have(problems):
    (warning,) = problems("add to Path:\n| name | exits |\n| odd | northwest, south |", of="dash")
    assert warning.code == "impossible-exit" and "northwest" in warning.message


def test_a_setup_that_runs_short_is_told_with_the_fewest_players_for_which_it_does():
    (warning,) = problems_of(SHOP.format("copies"))
    assert (warning.code, warning.line) == ("setup-fails", 8)
    assert warning.message.startswith("With 6 players")


def test_a_setup_that_runs_short_in_the_base_is_put_at_the_variants_line(problems):
    assert problems("replace players 2 to 5") == []
    (warning,) = problems("set side = alley\nreplace players 2 to 8")
    assert (warning.file, warning.line) == ("mine.rules", 3)
    assert warning.message.startswith("With 6 players")


def test_a_card_that_the_setup_cannot_handle_is_warned_of_at_its_line(problems):
    found = problems("add to Card:\n| name | copies |\n| Chest | 30 |")
    assert [(problem.code, problem.line) for problem in found] == [("setup-fails", 2)]


SWAP = "action swap(tile), offered with lay:\n    move tile under pile\n    draw_tile"


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("base", "lines", "zone"),
    [
        ("dash", SWAP, "drawn"),
        ("dash", 'instead of dragon_attacks:\n    say "It sleeps."', "drawn"),
        ("realm", "instead of fail:\n    add 1 to player.coins", "played"),
    ],
)
def test_a_piece_left_where_the_base_leaves_none(problems, base, lines, zone):
    (warning,) = problems(lines, of=base)
    assert (warning.code, warning.line) == ("left-lying", 2) and f"`{zone}`" in warning.message


@pytest.mark.sampled
@pytest.mark.parametrize("more", ["    play_tile", "replace zone drawn: face up"])
def test_it_is_no_longer_warned_of_once_it_is_played_or_meant_to_stay(problems, more):
    assert problems(f"{SWAP}\n{more}", of="dash") == []


def test_a_fault_in_the_first_moves_is_put_at_the_line_that_leads_to_it(problems):
    lines = "set dragons = 9\npiece Cart: 9 copies\nbefore setup:\n    move all Cart to pile"
    (warning,) = problems(lines, of="dash")
    assert (warning.code, warning.line) == ("trial-fails", 4)


def test_a_piece_that_two_pick_at_once_is_told_as_taken_and_fuzz_reports_it(folder):
    (folder / "clash.rules").write_text(CLASH)
    state = load("clash.rules").start(1)
    state.play("choose gold")
    state.play("choose gold")
    assert "goes from Seat 1's mat to Seat 2's mat" in state.story(1)[1].text
    hunt = "fuzz clash.rules --games 2 --engine interpreter"
    result = CliRunner().invoke(main, hunt.split())
    assert result.exit_code == 1 and "picked the same" in result.output
    careful = CLASH.replace("move token", "if supply has token:\n            move token")
    (folder / "clash.rules").write_text(careful)
    assert CliRunner().invoke(main, hunt.split()).exit_code == 0
