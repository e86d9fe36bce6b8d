"""The classics are short, and not because their lines are long."""

import re

import pytest

from tests import lengths
from tests.profile import ROOT

LIMITS = {
    "tictactoe": 12,
    "connect_four": 22,
    "kuhn_poker": 40,
    "hearts": 80,
    "chess": 90,
    "go": 35,
}
FOLDER = ROOT / "games" / "classics"


def counted_lines(name):
    return lengths.counted_lines(FOLDER / f"{name}.rules")


@pytest.mark.parametrize("name", LIMITS)
def test_the_game_is_within_its_limit(name):
    assert len(counted_lines(name)) <= LIMITS[name]


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.rules")))
def test_no_line_is_packed(name):
    assert [line for line in counted_lines(name) if len(line) > 100] == []


def test_the_docs_give_each_games_length():
    page = (ROOT / "docs" / "classics.md").read_text("utf-8")
    stated = dict(re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.MULTILINE))
    assert stated == {p.stem: str(len(counted_lines(p.stem))) for p in FOLDER.glob("*.rules")}
