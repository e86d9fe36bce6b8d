"""The names that variants use, in the bundled games and in the library."""

import pytest

import rulelang
from tests.released.using import SAMPLES, answer, samples, stored

GAMES = stored("bundled_games")


@pytest.mark.sampled
@pytest.mark.parametrize("name", samples("names/*/*.rules"))
def test_a_file_that_uses_every_name_loads(name):
    assert rulelang.load(SAMPLES / name).title.startswith("Every name in")


def test_every_game_is_listed():
    assert set(GAMES) <= {game["name"] for game in answer("games")["games"]}


@pytest.mark.sampled
@pytest.mark.parametrize("name", GAMES)
def test_a_game_takes_the_same_players_and_options(name):
    old, new = GAMES[name], answer("describe", name)
    ranges = [(old["players"], new["players"])]
    ranges += [(option, new["options"][key]) for key, option in old["options"].items()]
    for was, now in ranges:
        assert now["default"] == was["default"]
        if "choices" in was:
            assert set(was["choices"]) <= set(now["choices"])
        else:
            assert now["min"] <= was["min"] and was["max"] <= now["max"]
