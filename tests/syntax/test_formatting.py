from pathlib import Path

import pytest

from rulelang.syntax.formatter import format_text

ROOT = Path(__file__).parents[2]
SHIPPED = [
    path for top in ("games", "stdlib", "examples") for path in (ROOT / top).rglob("*.rules")
]
UNTIDY = """

game   “Tidy”  #the title


piece Card :
|name|worth|
  |---|---|
  |龍 #2| -1|   # wide
define gain( p )=count (p . hand)*- 2+
  grid [1,2].row
turn :
  if not(a)and b is[1,2]
   or c:
     shuffle deck
     # still inside
# about the next line
  stop"""
TIDY = """\
game "Tidy"  #the title

piece Card:
    | name  | worth |
    | ----- | ----- |
    | 龍 #2 | -1    |  # wide
define gain(p) = count(p.hand) * -2 +
    grid[1, 2].row
turn:
    if not (a) and b is [1, 2]
            or c:
        shuffle deck
        # still inside
    # about the next line
    stop
"""


def test_the_one_layout():
    assert format_text("untidy.rules", UNTIDY) == TIDY
    assert format_text("tidy.rules", TIDY) == TIDY


def test_the_forms_of_secrets_are_kept():
    tidy = """\
zone bag: mixed, holds Card
zone hat for each player: seen by others
track fuse: 0, hidden
track coins for each player: 0, seen by owner
side(p): top(p.role).side
turn:
    secretly:
        say "Psst." to [player, next(player)]
        show (Card in bag) to player
        show top(bag).colour to player
    next(player) secretly chooses bid in 0 to 3 "Bid?"
ending dawn: everyone scores (fuse + 1) * 2
ending dusk: everyone scores -1
"""
    untidy = tidy.replace(" ", "  ").replace("(", " (").replace(":", " :")
    assert format_text("untidy.rules", untidy) == tidy


def test_every_shipped_file_is_formatted():
    texts = {str(path.relative_to(ROOT)): path.read_text("utf-8") for path in SHIPPED}
    assert texts
    assert [name for name, text in texts.items() if format_text(name, text) != text] == []


@pytest.mark.parametrize("text", ["", "\n \n"])
def test_a_blank_file_is_empty(text):
    assert format_text("blank.rules", text) == ""
