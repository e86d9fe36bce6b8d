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


def test_every_shipped_file_is_formatted():
    texts = {str(path.relative_to(ROOT)): path.read_text("utf-8") for path in SHIPPED}
    assert texts
    assert [name for name, text in texts.items() if format_text(name, text) != text] == []


@pytest.mark.parametrize("text", ["", "\n \n"])
def test_a_blank_file_is_empty(text):
    assert format_text("blank.rules", text) == ""
