"""Rule files written against the release load, pass their scenarios and play the same games."""

import itertools
import json
import re
from operator import itemgetter
from pathlib import Path

import pytest

import rulelang
from tests.profile import some
from tests.released.using import SAMPLES, answer, command, random_game, samples, stored

PLAYER_COUNTS = stored("player_counts")
RANDOM_GAMES = stored("random_games")
SCENARIOS = stored("scenarios")
BUNDLED = samples("games/*.rules", "games/classics/*.rules")
CLASSICS = samples("games/classics/*.rules")
USE = re.compile(r"^use (\w+)", re.MULTILINE)


def rewrite(path, pattern, replacement):
    path.write_text(re.sub(pattern, replacement, path.read_text("utf-8")), "utf-8")


def replayed(name, games):
    found = []
    for settings, alike in itertools.groupby(games, itemgetter("players", "options")):
        game = rulelang.load(name, *settings)
        found += [each | random_game(game, each["seed"]) for each in alike]
    return found


@pytest.mark.sampled
@pytest.mark.parametrize("name", PLAYER_COUNTS)
def test_it_loads_at_each_player_count(name):
    for players in some(PLAYER_COUNTS[name], 2):
        assert rulelang.load(SAMPLES / name, players).players == players


@pytest.mark.sampled
@pytest.mark.parametrize("name", SCENARIOS)
def test_its_scenarios_pass(name, copies):
    # Stories may be worded better, so other words are no break. The line stays, with words that
    # every story has: its syntax is promised, and a scenario may have no other line.
    rewrite(copies / name, r'(expect .* hears) ".*"', r'\1 ""')
    report = json.loads(command("test", name, "--json").stdout)
    assert report["problems"] == []
    assert [scenario for scenario in report["scenarios"] if scenario["problem"]] == []
    assert report["passed"] == SCENARIOS[name]


@pytest.mark.sampled
@pytest.mark.parametrize("name", RANDOM_GAMES)
def test_it_plays_the_same_random_games(name):
    assert replayed(SAMPLES / name, RANDOM_GAMES[name]) == RANDOM_GAMES[name]


@pytest.mark.sampled
@pytest.mark.parametrize("name", CLASSICS)
def test_a_bundled_classic_plays_the_same_random_game(name):
    games = RANDOM_GAMES[name][:1]
    assert replayed(Path(name).stem, games) == games


@pytest.mark.sampled
@pytest.mark.parametrize(
    "name", [name for name in BUNDLED if USE.search((SAMPLES / name).read_text("utf-8"))]
)
def test_it_plays_the_same_with_copies_of_the_libraries(name, copies):
    for library in copies.glob("stdlib/*.rules"):
        rewrite(library, USE, r'use "\1.rules"')
    rewrite(copies / name, USE, rf'use "{"../" * name.count("/")}stdlib/\1.rules"')
    games = RANDOM_GAMES[name][:1]
    assert replayed(name, games) == games


@pytest.mark.sampled
@pytest.mark.parametrize("name", samples("games/**/scenarios/*.rules"))
def test_scenarios_for_a_bundled_game_still_load_against_it(name, copies):
    """They are not run there, since a bundled game's wrong result may be corrected."""
    rewrite(copies / name, r'scenarios for "\.\./(\w+)\.rules"', r'scenarios for "\1"')
    assert answer("check", name)["problems"] == []
