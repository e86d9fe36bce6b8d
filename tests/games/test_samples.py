"""A sample keeps what a seat has seen, varies the rest, and is a game that could be."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelang.play.playouts import play_out
from tests.games.dash_referee import TILES
from tests.games.histories import MOMENTS, TABLES, history, moments
from tests.games.onlooker import Spread, loaded
from tests.games.realm_referee import BOONS, CARDS, GOBLIN_CARDS, PLACES
from tests.profile import size


def levels(names):
    return Counter(BOONS[name].level for name in names)


def backs(names):
    return [PLACES[name].back for name in names]


@pytest.mark.parametrize("moment", MOMENTS)
@settings(max_examples=size(10, 400))
@given(data=st.data())
def test_a_sample_of_dragonrealm_is_a_game_that_could_be(moment, data):
    table, number = data.draw(st.sampled_from(moments(moment)))
    state, seat = history(*table)[0][number], data.draw(st.integers(1, table[0]))
    sample = state.sample(seat, data.draw(st.integers(0, 2**64 - 1)))
    real, dealt = Spread(state), Spread(sample)
    assert sample.view(seat) == state.view(seat)
    assert sorted(dealt.names) == sorted(real.names)
    for other in range(table[0]):
        assert set(dealt["hand", other]) <= set(CARDS)
        assert set(dealt["kept", other]) <= set(BOONS)
    assert backs(dealt["locations"]) == backs(real["locations"])
    assert "green" not in backs(dealt["locations"])[:-1]
    assert levels(dealt["enhancement_deck"]) == levels(real["enhancement_deck"])
    boxed = [name for name in dealt["box"] if name not in PLACES and name not in BOONS]
    assert set(boxed) <= set(GOBLIN_CARDS)
    if table[0] == 2:
        assert {"Halfling Hideout", "Crystal Mountain"} <= set(dealt["box"])


def test_samples_vary_everything_that_is_hidden():
    state = history(4, "alley", 2)[0][6]
    spreads = [Spread(state.sample(1, seed)) for seed in range(30)]
    for zone in ("deck", "locations", "enhancement_deck", "box", ("hand", 1), ("kept", 1)):
        assert len({tuple(spread[zone]) for spread in spreads}) > 5
    assert len({spread["locations"][-1] for spread in spreads}) == 5
    assert len({tuple(spread["hand", 0] + spread["kept", 0]) for spread in spreads}) == 1


def test_a_card_taken_face_up_stays_in_that_hand():
    states, moves = history(*TABLES[0])
    number = next(
        n
        for n, move in enumerate(moves)
        if move.action == "take_card" and states[n + 1].seat == states[n].seat
    )
    taker, card = states[number].seat, moves[number].arguments[0].text
    for seed in range(10):
        assert card in Spread(states[number + 1].sample(taker % 3 + 1, seed))["hand", taker - 1]


@pytest.mark.parametrize("moment", ["setup", "rockslide"])
def test_a_sample_taken_while_others_have_chosen_plays_to_the_end(moment):
    waiting = [(t, n) for t, n in moments(moment) if history(*t)[0][n].seat > 1]
    assert waiting
    for table, number in waiting[: size(1, 100)]:
        state = history(*table)[0][number]
        end = play_out(state.sample(state.seat, number), number, size("interpreter", "native"))
        assert end.result.ending == "dragon_scored"


def test_no_dragon_is_among_the_paths_left_out_of_dragon_dash():
    state, boxes = loaded("dash", paths_removed=6).start(1), set()
    for seed in range(size(30, 1000)):
        sample = state.sample(1, seed)
        spread = Spread(sample)
        assert set(spread["box"]) <= set(TILES)
        assert spread["pile"].count("Dragon") == Spread(state)["pile"].count("Dragon")
        boxes.add(tuple(sorted(spread["box"])))
    assert len(boxes) > 10
    assert sample.view(1) == state.view(1)
    assert play_out(sample, 1, "interpreter").over
