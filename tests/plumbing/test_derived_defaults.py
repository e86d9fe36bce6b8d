"""A default that follows from the players, or from another option, is worked out for each game."""

import json
import pickle

import pytest

import rulelang
from rulelang.tools.fuzzer import Hunt
from rulelang.tools.settings import extreme_settings
from tests.studies.samples import command

TEXT = """game "Sweep"
players 2 to 4
option goal = 12 / count(players) rounded down in 1 to 20
option spare = goal + 1 in count(players) to goal + 10
track n: 0
turn:
    player chooses k in 1 to 2
    add 1 to n
ending over when n >= goal: tie
"""


def load(players=None, text=TEXT, **options):
    return rulelang.load("sweep.rules", players, options, text=text)


def test_with_settings_gives_the_game_that_load_gives():
    game = load().with_settings(4)
    assert game.options == game.recipe.options == {"goal": 3, "spare": 4}
    assert game.start(1) == load(4).start(1) == load(4, goal=3).start(1)
    assert load().with_settings(options={"goal": "9"}).options == {"goal": 9, "spare": 10}


def test_a_choice_stays_even_if_it_was_the_default():
    for game in (load(goal=6), load().with_settings(options={"goal": 6})):
        for same in (game, pickle.loads(pickle.dumps(game)), game.with_settings(3)):
            assert same.with_settings(4).options == {"goal": 6, "spare": 7}
    assert pickle.loads(pickle.dumps(load())).with_settings(4).options["goal"] == 3


def test_a_record_has_every_value_and_its_game_still_follows_the_players(tmp_path):
    rulelang.Match(load(spare=5), 1).save(path := tmp_path / "r.json")
    assert json.loads(path.read_text())["options"] == {"goal": 6, "spare": 5}
    assert rulelang.Match.open(path).game.with_settings(4).options == {"goal": 3, "spare": 5}


@pytest.mark.parametrize("traced", [False, True])
def test_with_settings_keeps_tracing(traced):
    assert rulelang.load("pig", traced=traced).with_settings().program.traced == traced


@pytest.mark.parametrize(
    ("words", "name", "values"),
    [
        (["players=2..4"], "goal", [6, 4, 3]),
        (["players=2..4", "--set", "goal=6"], "goal", [6, 6, 6]),
        (["goal=2,8"], "spare", [3, 9]),
    ],
)
def test_a_sweep_studies_each_game_with_its_own_defaults(words, name, values, tmp_path):
    (path := tmp_path / "sweep.rules").write_text(TEXT)
    usual = [
        "--games",
        "2",
        "--seats",
        "random",
        "--engine",
        "interpreter",
        "--jobs",
        "1",
        "--json",
    ]
    studies = json.loads(command("simulate", str(path), *usual, "--sweep", *words).stdout)[
        "studies"
    ]
    assert [study["options"][name] for study in studies] == values


def test_fuzz_takes_the_extremes_that_each_setting_has():
    settings = [str(setting) for setting in extreme_settings(load())]
    assert "--players 4 --set goal=20 --set spare=30" in settings
    assert "--players 2 --set goal=1" in settings


def test_fuzz_finds_a_fault_that_only_another_default_has():
    game = load(text=TEXT.replace("add 1 to n", "add 1 + 0 * (1 mod (goal - 3)) to n"))
    hunt = Hunt(game, "interpreter")
    for setting in extreme_settings(game, fixed=game.options):
        hunt.search(setting, range(1))
    [finding] = hunt.findings()
    assert (finding.problem.code, str(finding.setting)) == ("division-by-zero", "--players 4")
