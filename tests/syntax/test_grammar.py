import pytest

import rulelang
from rulelang.problems import Source
from rulelang.syntax import forms, grammar
from rulelang.syntax.scanner import scan

HEAD = 'game "Test"\nplayers 2\ntrack n: 0\n'


def test_the_grammar_has_no_conflicts():
    assert grammar.build(strict=True).rules


@pytest.mark.parametrize("start", ["declaration", "statement", "scenario_line"])
def test_every_example_that_messages_show_is_a_sound_line(start):
    for examples in forms.FORMS[start].values():
        for example in examples.split("   or   "):
            assert grammar.grammar().takes(scan(Source("", example), 1), start), example


def test_words_that_end_a_statement_can_also_be_a_test():
    text = (
        HEAD + "turn:\n    if player is playing and seat(2) is playing:\n        seat(2) is out\n"
    )
    text += "ending alone when seat(2) is out: player wins\n"
    assert rulelang.load("test.rules", text=text).start(seed=1).result.ending == "alone"


@pytest.mark.parametrize("name", ["takes", "times", "to", "order", "wins", "from", "plays"])
def test_no_word_is_reserved(name):
    text = HEAD + f"track {name}: 2\nturn:\n    add {name} to n\nending over when n is 4: tie\n"
    assert rulelang.load("test.rules", text=text).start(seed=1).result.turns == 2


def test_an_authors_values_win_over_built_in_ones_and_leave_libraries_alone():
    text = HEAD + "use lines\nkind Wind: east, west\ntrack wind: east\nboard grid: 3 by 3 squares\n"
    text += "turn:\n    set wind to west\nending over when wind is Wind.west: tie\n"
    assert rulelang.load("test.rules", text=text).start(seed=1).result.ending == "over"


def test_a_librarys_values_do_not_clash_with_the_authors(tmp_path):
    (tmp_path / "paint.rules").write_text(
        "library paint\nkind Paint: red, blue\ndefine wet = red\n"
    )
    (tmp_path / "game.rules").write_text(
        HEAD + 'use "paint.rules"\nkind Side: black, red\ntrack side: red\nturn:\n    stop\n'
        "ending over when side is Side.red and wet is Paint.red: tie\n"
    )
    assert rulelang.load(tmp_path / "game.rules").start(seed=1).result.ending == "over"
