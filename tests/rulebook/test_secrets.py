"""Each way of keeping or telling a secret is put into words."""

import pytest

import rulelang
from rulelang.rulebook import explain, sections
from tests.contract.games import load
from tests.rulebook.test_rulebook import told, whole

GAME = """game "Spies"
players 3
kind Side: town, spies
piece Card: for each side in Side, for each worth in 1 to 3
zone bag: mixed, holds Card
zone role for each player: seen by owner, holds Card
zone hat for each player: seen by others, holds Card
track coins for each player: 0, seen by owner
track fuse: 3, hidden
side(p): top(p.role).side
turn:
    {line}
ending dawn when fuse is 0: {outcome}
"""


def spies(line="subtract 1 from fuse", outcome="spies wins"):
    text = GAME.format(line=line.replace("\n", "\n    "), outcome=outcome)
    return rulelang.load("spies.rules", text=text)


def test_zones_and_trackers_say_who_sees_them():
    assert told(sections(spies()))["On the table"] == [
        "The bag: a bag of cards, which are mixed and drawn without looking.",
        "Each player's role: cards, seen only by its owner.",
        "Each player's hat: cards, seen by everyone but its owner.",
        "Keep track of",
        "Each player's coins: 0 at first, seen only by its owner until the end.",
        "The fuse: 3 at first, seen by nobody until the end.",
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "move 1 from bag to player.hat",
            "Move 1 card from the bag, picked at random, to your hat.",
        ),
        ("secretly:\n    add 1 to fuse", "Without the others noticing, add 1 to the fuse."),
        ("player secretly chooses side in Side", "Secretly choose a side: town or spies."),
        (
            "next(player) secretly chooses side in Side",
            "The next player secretly chooses a side: town or spies.",
        ),
        ('say "It is {fuse}." to player', "You alone are told: “It is [the fuse].”"),
        (
            'secretly:\n    say "Hello." to next(player)',
            "Tell the next player, and nobody else: “Hello.”",
        ),
        ('say "It is {fuse}."', "Tell everyone: “It is [the fuse].”"),
        (
            "show top(player.hat).worth to player",
            "You are told only the worth of the top card in your hat.",
        ),
        (
            "for each card in player.hat where card.worth is 2:\n    show card.worth",
            "Tell everyone only which of the cards in your hat have 2 as their worth.",
        ),
        ("if side(player) is town:\n    add 1 to fuse", "If your side is town, add 1 to the fuse."),
    ],
)
def test_a_line_is_told(line, words):
    assert told(sections(spies(line)))["A turn"][1:] == [words]


@pytest.mark.parametrize(
    ("outcome", "words"),
    [
        ("spies wins", "the spies side wins."),
        ("town loses", "the town side loses, and everyone else wins."),
        ("side(player) wins", "whoever is on your side wins."),
        ("everyone scores count(bag)", "everyone scores the number of cards in the bag."),
    ],
)
def test_an_ending_is_told(outcome, words):
    assert told(sections(spies(outcome=outcome)))["How it ends"][-1].endswith(words)


def test_sides_have_a_section_and_can_be_asked_about():
    words = [
        "Your side is the side of the top card in your role.",
        "When a player wins, so does everyone on the same side.",
    ]
    assert told(sections(spies()))["Sides"] == words
    assert "\n".join(words) in whole(explain(spies(), "sides"))


def test_a_game_for_a_score_does_not_speak_of_winning():
    text = 'game "Stars"\nplayers 2, cooperative\nturn:\n    stop\n'
    game = rulelang.load("stars.rules", text=f"{text}ending dawn when yes: everyone scores 3\n")
    book = told(sections(game))
    assert book["The aim"] == ["Together, get the highest score that you can."]
    assert book["Players"] == ["For 2 players, who share one score."]


def test_a_reason_does_not_double_an_article():
    game = load("fog_fleet")
    assert "“The ship does not fit there.”" in whole(sections(game))
