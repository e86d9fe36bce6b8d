"""However an editor saves a file, it is the same game, or the message names the cause."""

import codecs
import re
import unicodedata

import pytest

import rulelang

CLEAN = """\
game "Café Élan"
players 2
piece Card:
    | name         | copies | coût |
    | Witch's Brew | 3      | 1    |
    | crème        | 3      | 2    |
zone deck: face down
track pièces for each player: 0
setup:
    move all Card from supply to deck
    shuffle deck
turn:
    player takes sip or wait
action sip:
    if top(deck) is "Witch's Brew":
        add 5 to player.pièces
    add top(deck).coût to player.pièces
    move 1 from deck to box
action wait
ending closed when deck is empty: highest pièces wins "Fermé."
# The end.
"""
SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "doubled-cr": CLEAN.replace("\n", "\r\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "byte-order-mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16-le-unmarked": CLEAN.encode("utf-16-le"),
    "utf-16-be-unmarked": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.replace("'", "’").encode("cp1252"),
    "no-final-newline": CLEAN.rstrip().encode(),
    "end-of-file-mark": CLEAN.encode() + b"\x1a",
    "trailing-spaces": CLEAN.replace("\n", " \t \n").encode(),
    "blank-lines": CLEAN.replace("\n", "\n  \n").encode(),
    "tabs": CLEAN.replace("    ", "\t").encode(),
    "two-spaces": CLEAN.replace("    ", "  ").encode(),
    "seven-spaces": CLEAN.replace("    ", " " * 7).encode(),
    "all-indented": re.sub("(?m)^", "  ", CLEAN).encode(),
    "curly-quotes": re.sub('"(.*?)"', "“\\1”", CLEAN).replace("'", "’", 1).encode(),
    "non-breaking-spaces": CLEAN.replace(" ", "\xa0").encode(),
    "decomposed-accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "markdown-rule": CLEAN.replace("coût |\n", "coût |\n    |:---|---:|---|\n").encode(),
    "blank-row": CLEAN.replace("coût |\n", "coût |\n    |  |  |  |\n").encode(),
    "cyrillic": CLEAN.replace("pièces", "монеты").encode(),
    "devanagari": CLEAN.replace("pièces", "सिक्के").encode(),
    "japanese": CLEAN.replace("pièces", "得点").encode(),
}


def played(game):
    state = game.start(seed=3)
    while not state.over:
        state.play("sip")
    return game.title, state.result


@pytest.mark.sampled
@pytest.mark.parametrize("how", SAVED)
def test_it_is_the_same_game(how, tmp_path):
    path = tmp_path / "my games" / "café élan.rules"
    path.parent.mkdir()
    path.write_bytes(SAVED[how])
    assert played(rulelang.load(path)) == played(rulelang.load("clean.rules", text=CLEAN))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.replace("    shuffle", "\tshuffle").encode(), "indented with a tab"),
        (b"{\\rtf1\\ansi " + CLEAN.encode() + b"}", "rich text"),
        (b"PK\x03\x04" + bytes(40), "word processor"),
        (CLEAN.replace("Fermé", "\x1b[2J").encode(), "control character"),
        (CLEAN.encode("utf-16")[:-1], "damaged"),
        (b"%PDF-1.7", "a PDF"),
    ],
    ids=["mixed-margins", "rtf", "docx", "escape", "cut-off", "pdf"],
)
def test_what_is_ambiguous_is_named(data, cause, tmp_path):
    (tmp_path / "game.rules").write_bytes(data)
    with pytest.raises(rulelang.RulesError) as raised:
        rulelang.load(tmp_path / "game.rules")
    [problem] = raised.value.problems
    assert cause in problem.message
    assert "\x1b" not in str(problem)
