"""The invariants, for every game at every number of players."""

import pytest

from tests.contract.games import GAMES, load
from tests.contract.invariants import check_game
from tests.profile import size


@pytest.mark.sampled
@pytest.mark.parametrize("name", GAMES)
def test_the_invariants_hold_at_every_number_of_players(name):
    """The quick profile tries only the most."""
    counts = load(name).rules.player_counts
    for players in size(counts[-1:], counts):
        game = load(name, players)
        for seed in range(players, players + size(1, 2)):
            played = check_game(game, seed, max_moves=size(11, 150), every=size(11, 7))
            assert played.fault is None, f"{players} players, seed {seed}: {played.fault}"
            assert played.match.entries


@pytest.mark.sampled
@pytest.mark.parametrize("name", GAMES)
def test_the_rules_load_without_warnings(name):
    assert [str(warning) for warning in load(name).warnings] == []


def test_one_seed_gives_one_game_and_others_give_others():
    game = load("hearts")
    assert game.start(1) == game.start(1)
    assert game.start(1).view(1) != game.start(2).view(1)


def test_deals_that_a_seat_cannot_tell_apart_look_and_sound_the_same():
    """Samples keep each piece's number, so this compares real deals, in which those differ too."""
    seen = {}
    for seed in range(40):
        state = load("kuhn_poker").start(seed)
        cards = [state.view(seat)["seats"][seat - 1]["zones"][0]["pieces"][0] for seat in (1, 2)]
        heard = state.story(1)
        state.play("pass")
        state.play("bet")
        known = (heard, state.story(1), state.view(1), state.moves(), state.sample(1, 7).view(2))
        seen.setdefault(cards[0]["name"], {})[cards[1]["name"]] = known
    assert len(seen) == 3
    for by_rivals_card in seen.values():
        one, other = by_rivals_card.values()
        assert one == other
