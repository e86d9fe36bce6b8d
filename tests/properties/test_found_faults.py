"""Faults that generated and spoilt games have shown, each cut down and with the right answer."""

import textwrap

import pytest

from rulelang import RulesError
from tests.properties.generating import load_text
from tests.properties.promises import engines_agree

BOX = """game "Found"
players 2
kind Size: small, large
track zero: 0
track size: nothing, holds Size
action wait
ending over when yes: tie
"""


def rules(turn, more=""):
    return f"{BOX}{more}\nturn:\n{textwrap.indent(turn, '    ')}\n"


def said(turn, more=""):
    story = load_text(rules(turn, more)).start(1).story(None)
    return [line.text for line in story if line.kind == "say"]


def fault(turn, more=""):
    with pytest.raises(RulesError) as caught:
        said(turn, more)
    return caught.value.problems[0].code


def test_out_and_playing_are_tests_as_well_as_statements():
    turn = 'seat(2) is out\nif seat(2) is out and player is playing:\n    say "Alone."'
    assert said(turn) == ["Alone."]


def test_a_range_too_long_to_remember_across_a_decision():
    turn = "for each n in zero - 2000000000 to zero + 2000000000:\n    player takes wait"
    assert fault(turn) == "overflow"
    engines_agree(rules(turn), 1)


@pytest.mark.parametrize("value", ["size < small", "large >= size", "large - size"])
def test_nothing_has_no_place_in_the_order_of_a_kind(value):
    assert fault(f'say "{{{value}}}"') == "nothing"


def test_a_blank_face_is_nothing():
    die = "die wind: [nothing, nothing, nothing, north]"
    turn = 'roll wind\nwhile wind.face is north:\n    roll wind\nsay "{opposite(wind.face)}"'
    assert fault(turn, die) == "nothing"


@pytest.mark.parametrize(
    ("more", "choices"),
    [
        ("kind Amount: none, few", "subsets(Amount, 0 to 1)"),
        ("", '["none", ""]'),
        ("piece Coin: nothing, penny", "[top(box), top(supply)]"),
        (
            "board left: 2 by 2 squares\nboard right: 2 by 2 squares",
            "[edge(left.top_left, north), edge(right.top_left, north)]",
        ),
    ],
)
def test_each_move_has_a_text_of_its_own(more, choices):
    state = load_text(rules(f"player chooses x in {choices}", more)).start(1)
    codes = [move.code for move in state.moves()]
    assert len(codes) > 1 and [state.parse(move.text).code for move in state.moves()] == codes


def test_any_stops_at_the_first_square_that_passes():
    turn = 'say "{any(s in grid where s is A1 or 1 mod zero is 0)}"'
    assert said(turn, "board grid: 3 by 3 squares") == ["Yes"]


def test_a_list_that_holds_nothing_has_a_step_off_the_board():
    turn = 'say "{(s in grid where [next(A1, north)] has next(s, east))}"'
    assert said(turn, "board grid: 2 by 2 squares") == ["B1 and B2"]


@pytest.mark.parametrize(
    ("turn", "more"),
    [
        ('let a = turn_number\nsay "{count([[a], [2, 3]])}"', ""),
        ('for each a in 1 to 2:\n    say "{count([[a], [2, 3]])}"', ""),
        ('say "{rows(1 to zero)}"', "define rows(first_row) = count([first_row, [2, 3]])"),
    ],
)
def test_a_list_of_lists_cannot_hold_a_name_that_is_given_in_play(turn, more):
    assert fault(turn, more) == "not-constant"


def test_a_definition_that_nothing_calls_may_count_the_repeats_of_its_parameter():
    assert said('say "Sound."', "define repeats(side) = times_seen(side)") == ["Sound."]
