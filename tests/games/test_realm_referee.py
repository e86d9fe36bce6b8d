"""The rule file and the plain-Python Dragonrealm agree, move by move."""

import random
from collections import Counter

import pytest

from rulelang.model.events import Added
from tests.games.onlooker import EVERY_TABLE, Chance, Spread, follow, loaded, tracker
from tests.games.realm_referee import BOONS, CARDS, GOBLINS, PLACES, Realm
from tests.profile import LONG, size

LISTED = size(0.03, 0.3)
"""The share of Rest-or-Explore lists that are compared, as they are slow. All others are."""


def meaning(move):
    return move.action, *(frozenset(a.parts) if a.several else a.text for a in move.arguments)


def typed(move):
    parts = (p if isinstance(p, str) else " + ".join(sorted(p)) or "none" for p in move[1:])
    return f"{move[0]} {', '.join(parts)}".strip()


def pick(legal, choices, care):
    """A careful player rests until it can play several cards, which makes for a short game."""
    moves = sorted(legal, key=typed)
    if ("rest",) not in legal or choices.random() > care:
        return choices.choice(moves)
    hopeful = [m for m in moves if m[1:] and 2.5 * len(m[3]) >= getattr(PLACES[m[1]], m[2])]
    return choices.choice(hopeful or [("rest",)])


def compare_tables(state, realm):
    spread = Spread(state)

    def heads(pieces):
        return Counter(spread.owners[n] + 1 or GOBLINS for n in pieces)

    row = sorted(spread.numbers("row"), key=state.game.runner.table.place_of.__getitem__)
    assert [spread.names[n] for n in row] == [name for name in realm.row if name]
    for place in row:
        assert heads(spread.numbers("party", place)) == realm.parties[spread.names[place]]
    assert spread["locations"] == realm.locations
    assert spread["deck"] == realm.deck
    assert spread["enhancement_deck"] == realm.shop
    for zone in ("discards", "market", "played", "declared"):
        assert sorted(spread[zone]) == sorted(getattr(realm, zone))
    assert sorted(spread.facings[n] for n in spread.numbers("dice")) == sorted(realm.dice)
    assert spread["supply"].count("Goblin") == realm.goblins
    students = heads(spread.numbers("academy_or_alley"))
    for seat, p in enumerate(realm.players):
        for zone in ("hand", "kept", "revealed", "won"):
            assert sorted(spread[zone, seat]) == sorted(getattr(p, zone))
        assert heads(spread.numbers("reserve", seat)) == Counter({p.seat: p.supply})
        assert students[p.seat] == p.students
    assert tracker(state, "coins") == [p.coins for p in realm.players]
    assert state.turns == realm.turns


def payouts(state):
    added = (e for e in state.events if isinstance(e, Added) and e.tracker.name == "coins")
    return [(e.holder.content + 1, e.amount) for e in added if e.amount]


def referee_game(game, seed, care):
    state, chance, choices = game.start(seed), Chance(), random.Random(seed)
    realm = Realm(chance, game.players, game.options["side"])
    referee, paid = (chance, realm.play()), []
    question = follow(referee, state, None)
    while question:
        seat, legal = question
        assert state.seat == seat
        compare_tables(state, realm)
        move = pick(legal, choices, care)
        if ("rest",) not in legal or choices.random() < LISTED:
            moves = {meaning(each): each for each in state.moves()}
            assert set(moves) == legal
            assert len(state.moves()) == len(legal)
            state.play(moves[move])
        else:
            state.play(typed(move))
        question = follow(referee, state, move)
        paid += payouts(state)
        assert paid == realm.payouts
        realm.seen[move[0]] += 1
    compare_tables(state, realm)
    scores = [p.score for p in realm.players]
    assert state.result[:3] == ("dragon_scored", realm.winners, scores)
    return realm.seen


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("players", "side"), size([(2, "alley"), (3, "academy"), (4, "alley")], EVERY_TABLE)
)
def test_the_referee_agrees(players, side):
    game, seen = loaded("realm", players, side=side), Counter()
    for number in range(size(1, 12)):
        seen += referee_game(game, 100 * players + number, care=0.5 if number % 4 == 3 else 0.9)
    expected = {
        "explore",
        "rockslide",
        "reshuffle",
        "recall" if side == "academy" else "buy_level_1",
    }
    if LONG:
        expected |= {"declare", "reveal", "roll_again", "hand limit", "tie for first"}
    assert expected <= set(seen)


def test_the_referee_knows_the_same_cards():
    designs = {design.name: design for design in loaded("realm").rules.components.designs()}
    assert {*PLACES, *BOONS, *CARDS} <= set(designs)
    for name, place in PLACES.items():
        for column in ("spaces", "sneak", "search", "storm", "first", "second", "stones"):
            assert designs[name].values[column] == getattr(place, column)
    for name, boon in BOONS.items():
        assert designs[name].values["level"] == boon.level
        for column in ("sneak", "search", "storm", "coins", "stones"):
            assert designs[name].values[column] == boon.effect.get(column, 0)
