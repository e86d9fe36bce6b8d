"""House rules as people first write them get there by following the messages."""

from pathlib import Path

import pytest

from rulelang import load
from tests.house_rules.mending import NAME, followed, mistakes_of

ATTEMPTS = Path(__file__).with_name("first_attempts")
BY_HAND = {
    "race": [
        (
            "replace define gates = if player is seat(1) then",
            "gates for player 1 are A6 and F1\ngates for player 2 are F6 and A1",
            "replace define gates = if player is seat(1) then [edge(A6, south), edge(F1, north)]"
            " else [edge(F6, south), edge(A1, north)]",
        )
    ],
    "solo": [
        (
            "`goblin_standing(place)`",
            "    add first prize to goblin_coins if goblins have the most",
            "    if goblin_standing(place) is 1:\n        add place.first to goblin_coins",
        )
    ],
}
"""Where a message gives a pattern and not a mended line: its words, the lines, and the new ones."""


@pytest.mark.sampled
@pytest.mark.parametrize("path", sorted(ATTEMPTS.glob("*.rules")), ids=lambda path: path.stem)
def test_a_first_attempt_gets_there(path):
    text = followed(path.read_text("utf-8"))
    for said, old, new in BY_HAND.get(path.stem, ()):
        assert said in str(mistakes_of(text)[0].suggestion)
        text = followed(text.replace(old, new))
    assert [str(problem) for problem in mistakes_of(text)] == []
    state = load(NAME, text=text).start(1)
    for _ in range(30):
        if not state.over:
            state.play(state.random_move(1))


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("base", "written", "meant"),
    [
        ("realm", "set players = 1", "replace players 1"),
        ("dash", "set players = 3", "replace players 3, cooperative"),
        ("dash", "set cooperative = no", "replace players 1 to 6, default 2"),
        ("realm", "set hand_limit = 7", "replace define hand_limit = 7"),
        ("realm", "set coins = 5", "replace track coins for each player: 5, screened"),
        ("realm", "set Goblin = 9", "replace piece Goblin: 9 copies"),
        ("dash", "set dragons = 20", "replace option dragons = 20 in 0 to 20"),
        (
            "dash",
            "after lay:\n    player chooses a Dragon in kingdom\n    move that Dragon to box",
            "after lay:\n    player chooses dragon in (Dragon in kingdom)\n    move dragon to box",
        ),
        ("dash", "after lay when turn < 3:\n    stop", "after lay when turn_number < 3:\n    stop"),
        (
            "dash",
            "after lay(square) when square.neighbours has Gear:\n    stop",
            "after lay(square) when neighbours(square) has Gear:\n    stop",
        ),
        (
            "realm",
            "after explore(cards) when cards has 7:\n    stop",
            "after explore(cards) when any(one in cards where one.value is 7):\n    stop",
        ),
        (
            "realm",
            "after rest:\n    player chooses 2 cards from player.hand",
            "after rest:\n    player chooses cards in subsets(player.hand, 2)",
        ),
        (
            "realm",
            "after rest when count(different back in player.won) > 2:\n    stop",
            "after rest when count(distinct(one.back for each one in player.won)) > 2:\n    stop",
        ),
        (
            "dash",
            "ending burnt when any(c in columns of kingdom where count(Dragon in c) > 2): tie",
            "ending burnt when any(c in kingdom.columns where"
            " count(Dragon in (one in kingdom where one.column is c)) > 2): tie",
        ),
        ("dash", "remove fork", 'remove "fork"'),
        ("dash", "after lay:\n    go again", "after lay:\n    next turn is player"),
        (
            "dash",
            "after setup:\n    next turn is a random player",
            "after setup:\n    next turn is random(players)",
        ),
        (
            "realm",
            "after fail:\n    player gains 2 coins",
            "after fail:\n    add 2 to player.coins",
        ),
        (
            "realm",
            "after fail:\n    add 1 to player.coins if place.back is green",
            "after fail(place):\n    if place.back is green:\n        add 1 to player.coins",
        ),
        (
            "dash",
            'after lay when touches(square, [A1]):\n    say "Hi"',
            'use areas\nafter lay(square) when touches(square, [A1]):\n    say "Hi"',
        ),
    ],
)
def test_what_was_meant_is_recognised(base, written, meant):
    heading = f'variant "Mine" of "{base}"\n'
    assert followed(heading + written) == heading + meant
    assert mistakes_of(heading + meant) == []
