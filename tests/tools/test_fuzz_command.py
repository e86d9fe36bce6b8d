import json
from pathlib import Path

import pytest
from attrs import evolve
from click.testing import CliRunner

from rulelang import Match, RulesError, load
from rulelang.cli import main
from rulelang.limits import Limits
from rulelang.play.records import Record
from rulelang.tools import shrinker
from rulelang.tools.fuzzer import Hunt
from rulelang.tools.settings import Setting, extreme_settings

SOUND = """game "Count"
players 1 to 3, default 2
option share = 2 in 0 to 5
option loud = no
track total: 0
turn:
    player takes step or wait
action step:
    add 1 to total
action wait
ending ten when total is 10: player wins
"""
FAULTY = SOUND + 'rule tell after step:\n    say "{6 mod (total - 3)}"\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fuzz(text, *words, engine="interpreter"):
    Path("count.rules").write_text(text)
    call = ["fuzz", "count.rules", "--games", "3", "--engine", engine, *words]
    return CliRunner().invoke(main, call, catch_exceptions=False)


def found(text, *words):
    return json.loads(fuzz(text, "--json", *words).stdout)["found"]


def test_a_sound_game_passes_and_leaves_no_file():
    result = fuzz(SOUND, "--no-extremes")
    assert result.stdout == "No faults and no stuck games in 3 games with 1 setting.\n"
    assert result.exit_code == 0 and list(Path().glob("*.json")) == []


def test_the_settings_are_each_player_count_and_each_extreme():
    game = load("count.rules", text=SOUND)
    assert [str(setting) for setting in extreme_settings(game)][:8] == [
        "--players 2",
        "--players 1",
        "--players 3",
        "--players 2 --set share=0",
        "--players 2 --set share=5",
        "--players 2 --set loud=yes",
        "--players 1 --set share=0",
        "--players 3 --set share=5 --set loud=yes",
    ]
    assert extreme_settings(game, 2, {"share"}) == [(2, {}), (2, {"loud": True})]


@pytest.mark.parametrize("engine", ["interpreter", "native"])
def test_a_fault_is_shrunk_to_a_record_that_reproduces_it(engine):
    result = fuzz(FAULTY, "--no-extremes", "--seed", "4", "--games", "1", engine=engine)
    assert result.exit_code == 1 and "count.rules:13:11: This divides by zero." in result.stderr
    match = Match.open("count-fault.json")
    assert [entry.move for entry in match.entries] + [match.failed_move] == ["step"] * 3
    with pytest.raises(RulesError, match="divides by zero"):
        match.play(match.failed_move)


def test_shrinking_leaves_out_the_moves_that_do_not_matter():
    game = load("count.rules", text=FAULTY)
    seed, long = max(
        ((seed, shrinker.random_game(shrinker.Played(game, seed), 100)) for seed in range(10)),
        key=lambda pair: len(pair[1].moves),
    )
    _, record = shrinker.faulty_game(shrinker.Played(game, seed), len(long.moves), long.problem)
    assert len(long.moves) > 6 and len(record.entries) == 2


def test_a_fault_in_setup_at_one_extreme():
    (only,) = found(SOUND + 'setup:\n    say "{6 mod share}"\n', "--players", "2")
    assert (only["code"], only["options"], only["moves"]) == ("division-by-zero", {"share": 0}, 0)
    with pytest.raises(RulesError, match="divides by zero"):
        Match.open("count-fault.json")


def test_a_setting_at_which_the_rules_do_not_load():
    result = fuzz(SOUND + "board road: share spaces\n", "--players", "2", "--set", "loud=no")
    assert result.exit_code == 1
    assert "The rules do not load with --players 2 --set share=0." in result.stderr


@pytest.mark.parametrize("measure", ["hint(p): 6 mod (total - 3)", "score(p): 6 mod (total - 10)"])
def test_a_fault_in_a_measure(measure):
    assert [each["line"] for each in found(f"{SOUND}{measure}\n", "--no-extremes")] == [12]


def test_a_stuck_game_is_cut_where_no_ending_can_be_reached():
    text = SOUND + "rule overshoot after wait when total is 2:\n    set total to 11\n"
    hunt = Hunt(load("count.rules", text=text, limits=Limits(turns=60)), "interpreter")
    hunt.search(Setting(2, {}), range(20))
    (finding,) = hunt.findings()
    assert (finding.problem.code, finding.problem.line) == ("stuck-game", 6)
    assert [entry.move for entry in finding.record.entries if entry.move == "step"] == ["step"] * 2
    assert finding.record.entries[-1].move == "wait"


def test_no_other_file_is_overwritten():
    Path("count-fault.json").write_text("Mine.")
    for _ in range(2):
        assert "replay count-fault-2.json" in fuzz(FAULTY, "--no-extremes").stdout
    assert Record.read("count-fault-2.json").failed_move == "step"
    refused = fuzz(FAULTY, "--no-extremes", "--save", "count-fault.json")
    assert refused.exit_code == 1 and "already exists" in refused.stderr
    assert Path("count-fault.json").read_text() == "Mine."


def test_two_leads_to_one_fault_are_reported_once(monkeypatch):
    game = load("count.rules", text=FAULTY)
    hunt, codes = Hunt(game, "interpreter"), iter(range(100))
    real = hunt._fault
    monkeypatch.setattr(hunt, "_fault", lambda *args: evolve(real(*args), code=str(next(codes))))
    hunt.search(Setting(2, {}), range(3))
    assert [finding.problem.code for finding in hunt.findings()] == ["division-by-zero"]
