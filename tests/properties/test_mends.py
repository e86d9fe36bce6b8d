"""A mended line takes its problem away, and can be read."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulelang.problems import Source
from rulelang.syntax import mends
from rulelang.syntax.parser import parse
from tests.house_rules.mending import mended, problems_of
from tests.profile import ROOT, size, some
from tests.properties.mutating import mutated
from tests.properties.reducing import examples

MISTAKES = [*ROOT.glob("tests/errors/*/*.rules"), *ROOT.glob("tests/house_rules/*/*.rules")]
SOUND = sorted([*ROOT.glob("games/classics/*.rules"), *ROOT.glob("examples/variants/*.rules")])


def unreadable(text):
    problems = []
    parse(Source("any", text), problems)
    return {problem.line for problem in problems if problem.code != "empty-body"}


def check_mends(path, text):
    """Gives how many there were."""
    name = str(path)
    found = [p for p in problems_of(text, name) if p.mends and p.file == name]
    for problem in found[:4]:
        after = mended(text, problem)
        grown = after.count("\n") - text.count("\n")
        told = f"{problem}\n{problem.mends}"
        lines = range(problem.line, problem.line + grown + 1)
        same = [
            p
            for p in problems_of(after, name)
            if p.line in lines and (p.column, p.message) == (problem.column, problem.message)
        ]
        assert same == [], told
        first = problem.mends[0].line
        assert first not in unreadable(after), told
        assert len(unreadable(after)) <= len(unreadable(text)), told
    return len(found)


def test_the_mends_of_known_mistakes():
    paths = some(sorted(MISTAKES), 40)
    assert sum(check_mends(path, path.read_text("utf-8")) for path in paths) > size(10, 60)


@examples(8, 4000)
@given(st.sampled_from(SOUND), st.integers(0, 2**32).map(random.Random))
def test_the_mends_of_a_spoilt_file(path, chance):
    check_mends(path, mutated(chance, path.read_text("utf-8")))


@pytest.mark.parametrize("stray", ["| 1 | 2 |", "next round"])
def test_a_line_is_not_lined_up_with_one_that_is_out_of_place(stray):
    text = f'game "Rows"\nplayers 2\nscore(p): 1\n        {stray}\n    say "Go."\n    say "On."\n'
    assert "bad-indentation" in [problem.code for problem in problems_of(text, "rows.rules")]
    assert check_mends("rows.rules", text) == 0


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("setup:\n    shuffle supply\n     seat(2).coins to 11", "Did you mean `set`?"),
        ('setup:\n    move "Ace" "Ace" from supply to supply', 'Write `move 1 "Ace" ...`'),
    ],
)
def test_advice_that_leaves_its_line_unreadable_is_only_words(lines, advice):
    text = f'game "G"\nplayers 2\npiece Ace: 2 copies\ntrack coins for each player: 0\n{lines}\n'
    (problem,) = (p for p in problems_of(text, "g.rules") if advice in str(p.suggestion))
    assert problem.mends == ()


def test_a_pick_named_like_its_kind_is_offered_another_name():
    text = 'game "G"\nplayers 2\npiece gem: 2 copies\nturn:\n    player takes grab\n'
    text += 'action grab(gem in supply):\n    say "Mine."\nending over when yes: player wins\n'
    (problem,) = problems_of(text, "g.rules")
    assert "grab(picked_gem in (gem in supply))" in mended(text, problem)
    assert problems_of(mended(text, problem), "g.rules") == []


def test_a_rule_full_of_mistakes_is_not_read_again_for_each(monkeypatch):
    readings, unreadable = [], mends._unreadable
    monkeypatch.setattr(mends, "_unreadable", lambda lines: readings.append(1) or unreadable(lines))
    text = 'game "G"\nplayers 2\ntrack n: 0\nturn:\n' + "    sett n to 1\n" * 60
    assert sum(bool(problem.mends) for problem in problems_of(text, "many.rules")) == 60
    assert 0 < len(readings) <= 20
