"""What a seat partly knows, and what the others must not notice."""

from pathlib import Path

import pytest

from rulelang import load
from tests.profile import ROOT
from tests.session.games import PARTLY, ROWERS, clues_in, rowers, written
from tests.terminal.test_drawing import drawn


@pytest.fixture(scope="module")
def state():
    return written(PARTLY).start(1)


@pytest.mark.parametrize(
    "words",
    [
        "Sack: 4 (mixed)",
        "Gold: 7 (secret)",
        "Gold: ?",
        "' is hidden from the others",
        "Pile: 6 (from the top: Seat 2's, Seat 1's, Seat 2's, Seat 1's, …)",
    ],
)
def test_the_table_shows(state, words):
    assert words in " ".join(" ".join(drawn(state)).split())


def test_hands_show_what_their_holders_know(state):
    table = "\n".join(drawn(state))
    theirs, mine = table.split("Hand (yours)")
    cards = state.view(1)["seats"][1]["zones"][0]["pieces"]
    for n, (card, clue) in enumerate(zip(cards, clues_in(state, 2), strict=True), 1):
        assert f"{n}:[{card['name']} ({clue})]" in theirs
    assert [part.strip() for part in mine.split("│")[1::2]] == clues_in(state, 1)


def test_no_card_is_buried_where_clues_are_about_its_kind(state):
    sky = " ".join(drawn(state)).split("Sky:")[1].split("Pile:")[0]
    assert sum(letter.isdecimal() for letter in sky) == 8


def test_private_lines_and_long_piles(rulelang):
    Path("g.rules").write_text(PARTLY, "utf-8")
    told = rulelang("run g.rules --seats human,random --seed 1", "seen", "quit").output
    assert "Private: Psst." in told
    assert "Pile, from the top: " + ", ".join(["Seat 2's", "Seat 1's"] * 3) in told
    assert "Psst" not in rulelang("run g.rules --seats random,human --seed 1", "quit").output


@pytest.mark.parametrize("role", ["Sailor", "Pirate"])
def test_the_same_keys_are_pressed_with_a_choice_or_without(rulelang, at_a_terminal, role):
    Path("g.rules").write_text(rowers(role), "utf-8")
    keys = ["", "wave", "", "", "1", "", "", "quit"]
    told = rulelang("run g.rules --seats human,human --seed 1", *keys).output
    assert "What will you do?" in told.split("Pass the keyboard")[2]
    assert "Seat 2 chooses in secret." in told.split("Pass the keyboard")[3]


def test_the_end_names_the_sides(rulelang):
    Path("g.rules").write_text(ROWERS, "utf-8")
    told = rulelang("run g.rules --seats human,human --ascii", "wave", "scuttle", "wave").output
    assert "* Piracy: Seat 2\n" in told and "Loyalty: Seat 1\n" in told


def test_the_answer_to_a_shot_is_told():
    state = load(ROOT / "examples" / "games" / "fog_fleet.rules").start(1)
    while not state.turns:
        state.play(state.moves()[0])
    state.play("fire F6")
    assert ("gain", "A splash goes to F6 of Seat 2's sea.") in state.story(None)


def test_describe_says_what_is_secret(rulelang):
    Path("g.rules").write_text(PARTLY, "utf-8")
    told = " ".join(rulelang("describe g.rules").output.split())
    assert "sack mixed" in told and "gold seen by owner, for each player" in told
