"""A game can be learnt and followed at the prompt."""

import json
from pathlib import Path

import pytest

from rulelang import Match, load
from tests.browser.players import SHORT_GAME, brisk_move

SHOP = """game "Shop"
players 2
piece Card:
    | name    | copies = 10 | cost | text             |
    | Smithy  |             | 4    | Draw three.      |
    | Moat    |             | 2    | Stops an attack. |
zone piles: face up
zone bought for each player: face up
setup:
    move all from supply to piles
turn:
    player chooses card in piles
    move card to player.bought
score(p): "Worth": sum(card.cost for each card in p.bought), "Cards": count(p.bought)
ending over when count(piles) < 19: highest score wins "The shop shuts."
"""
TABLE = """game "Table"
players 2
board grid: 2 by 1 squares
piece Man for each player: king, pawn
piece Card: Ace, Queen
track level for each Man: 7
zone hand for each player: face down
zone row: 4 places, face up, quiet
setup:
    move 1 "king" owned by seat(1) from supply to A1
    move 1 "pawn" owned by seat(1) from supply to B1
    move all Card from supply to seat(2).hand
    show seat(2).hand to seat(1)
turn:
    player takes pick
action pick(n in 2 to 6):
    require big: n >= 5 else "Too small."
ending done when yes: tie
look "king" owned by seat(1): "K"
look "pawn" owned by seat(1): "P"
"""


@pytest.fixture
def run(rulelang):
    def play(rules, *typed, more="--seats human,human"):
        Path("game.rules").write_text(rules)
        return rulelang(f"run game.rules --seed 1 --save game.json {more}", *typed).output

    return play


def moves():
    return [entry["move"] for entry in json.loads(Path("game.json").read_text())["moves"]]


@pytest.mark.parametrize("question", ["? Smithy", "?smithy", "Smithy?", "? 2"])
def test_a_shop_is_piles_and_asking_never_buys(run, question):
    table, answer = run(SHOP, question, "quit").split(question, 1)
    assert table.count("×10") == 2 and "Cost 4" in table
    assert "Draw three." in answer and moves() == []


def test_a_game_opens_with_its_aim_and_has_its_rules(rulelang):
    opening, rules = rulelang("run dash --seats human --seed 1", "rules").output.split("> rules")
    assert "Together, lay a path" in opening
    assert "Costs one piece of gear." in rules


def test_the_end_has_its_reason_a_tally_and_names(run):
    end = run(SHOP, "smithy", "moat", more="--seats human --names Ann,Ben").split("the end")[1]
    assert "Ann wins" in end and "The shop shuts." in end
    rows = [line.split()[-3:] for line in end.splitlines()]
    assert ["Worth", "Cards", "Total"] in rows and ["4", "1", "5"] in rows


def test_looks_and_trackers_of_pieces_on_a_board_are_drawn(run):
    assert "│K:7│P:7│" in run(TABLE, "quit").replace("|", "│")


def test_a_refusal_offers_only_what_is_legal(run):
    assert "Choose from 5 or 6." in run(TABLE, "1", "quit")


def test_cards_once_seen_are_told_as_a_memory(run):
    before, after = run(TABLE, "seen", "quit", more="--seats human,random").split("> seen")
    assert "Hand: 2 (you saw Queen and Ace)" in before
    assert "Ace" in after and "Queen" in after


def test_a_list_keeps_its_order(run):
    lines = """    move 1 "Queen" from seat(2).hand to row
    move 1 "Ace" from seat(2).hand to row
    say "In order: {card for each card in row}"
"""
    rules = TABLE.replace("turn:\n", f"turn:\n{lines}")
    assert "In order: Queen and Ace" in run(rules, more="--seats random")


def test_at_80_by_24_dragonrealms_targets_hand_and_roll_are_in_sight(rulelang, at_a_terminal):
    match, checked = Match(load("realm", 2), SHORT_GAME, ["human", "random"]), set()
    while len(checked) < 4:
        state = match.state
        actions = frozenset(move.action for move in state.moves())
        if state.seat == 1 and len(state.moves()) > 1 and actions not in checked:
            checked.add(actions)
            match.save(path := Path(f"{len(checked)}.json"))
            output = rulelang(f"resume {path}", "", "", "quit").output
            screen = " ".join(output.split("> quit")[0].splitlines()[-24:])
            view = state.view(1)
            zones = {zone["name"]: zone for zone in view["zones"] + view["seats"][0]["zones"]}
            assert all(place["name"] in screen for place in zones["row"]["pieces"])
            assert "Hand" in screen or not zones["hand"]["count"]
            assert "Dice" in screen or not zones["dice"]["count"]
        match.play(brisk_move(state))
