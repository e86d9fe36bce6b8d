"""A game of Hearts is several hands, and each is played beside one of OpenSpiel's."""

import random

import pytest

import rulelang
from tests.profile import size

pyspiel = pytest.importorskip("pyspiel")

RANKS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
SUITS = ["clubs", "diamonds", "hearts", "spades"]
CARDS = [f"{rank} of {suit}" for rank in RANKS for suit in SUITS]
"""In the order of OpenSpiel's actions."""
LEFT, ACROSS, RIGHT, NO_PASS = 1, 2, 3, 0


def deal_the_same(ours, way):
    theirs = pyspiel.load_game("hearts", {"qs_breaks_hearts": False}).new_initial_state()
    theirs.apply_action(way)
    hands = [hand_of(ours, seat) for seat in range(1, 5)]
    for cards in zip(*hands, strict=True):
        for card in cards:
            theirs.apply_action(CARDS.index(card))
    return theirs


def hand_of(ours, seat):
    zones = ours.view(seat)["seats"][seat - 1]["zones"]
    return [piece["name"] for zone in zones if zone["name"] == "hand" for piece in zone["pieces"]]


def play_a_hand(ours, way, rng):
    """Give the points that OpenSpiel charges each seat."""
    theirs = deal_the_same(ours, way)
    for seat in range(1, 5) if way != NO_PASS else ():
        passed = rng.sample(hand_of(ours, seat), 3)
        ours.play(" + ".join(passed))
        for card in passed:
            theirs.apply_action(CARDS.index(card))
    while not theirs.is_terminal():
        actions = {f"play {CARDS[action]}": action for action in theirs.legal_actions()}
        assert ours.seat == theirs.current_player() + 1, str(theirs)
        assert {move.text for move in ours.moves()} == set(actions), str(theirs)
        text = rng.choice(sorted(actions))
        ours.play(text)
        theirs.apply_action(actions[text])
    return [26 - gain for gain in theirs.returns()]


def test_the_same_moves_and_the_same_points():
    game = rulelang.load("hearts", options={"limit": size(40, 100)})
    for seed in range(size(1, 10)):
        ours, rng, totals, hands = game.start(seed), random.Random(seed), [0] * 4, 0
        while max(totals) < game.options["limit"]:
            points = play_a_hand(ours, [LEFT, RIGHT, ACROSS, NO_PASS][hands % 4], rng)
            totals, hands = [a + b for a, b in zip(totals, points, strict=True)], hands + 1
            assert ours.scores == totals
        assert ours.result.winners == [s for s, n in enumerate(totals, 1) if n == min(totals)]
