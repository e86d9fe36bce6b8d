"""The example variants are short, pass their scenarios, and play to an end.

A random game of Dragonrealm is long, so its variants are played out only in the long profile.
"""

import pytest

import rulelang
from rulelang.play.playouts import play_out
from rulelang.play.scenarios import trials
from tests.contract import games
from tests.games.onlooker import loaded
from tests.profile import ROOT, size

FOLDER = ROOT / "examples" / "variants"
VARIANTS = sorted(FOLDER.glob("*.rules"))


def test_there_are_at_least_eight():
    assert len(VARIANTS) >= 8


@pytest.mark.sampled
@pytest.mark.parametrize("path", VARIANTS, ids=lambda path: path.stem)
def test_a_variant_is_short_and_does_what_it_says(path):
    rules = path.read_text("utf-8").split("\nscenario ")[0]
    assert rules.startswith("# ")
    assert len(rules.splitlines()) <= 40
    found = trials(str(path))
    assert found
    assert [str(problem) for trial in found if (problem := trial.run())] == []
    game = games.load(path.stem)
    assert game.warnings == []
    for seed in range(size(2 if game.cooperative else 0, 100)):
        end = play_out(game.start(seed), seed, size("interpreter", "native"))
        assert end.result.ending != "unfinished"


def test_bridges_and_double_bends_take_a_row_each():
    rules = (FOLDER / "bridges.rules").read_text("utf-8").split("\nscenario ")[0]
    assert len([line for line in rules.splitlines() if line and line[0] != "#"]) <= 10


def test_the_mercy_rule_ends_only_games_that_would_be_lost():
    options = {"dragons": 4, "paths_removed": 9}
    merciful = rulelang.load(FOLDER / "mercy_rule.rules", options=options)
    spared = 0
    for seed in range(size(12, 200)):
        short = play_out(merciful.start(seed), seed, "interpreter").result
        whole = play_out(loaded("dash", **options).start(seed), seed, "interpreter").result
        assert short.winners == whole.winners
        spared += whole.turns - short.turns
    assert spared > 0
