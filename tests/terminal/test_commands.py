import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from rulelang import Limits, Match, load
from rulelang.link.files import bundled_games
from rulelang.session.saver import Saver

RECORDS = Path(__file__).parent / "records"
FAULTY = """game "Faulty"
players 1
piece Coin
zone purse: face up
{phase}
turn:
    player takes spend or wait
action spend:
    move 1 from purse to box
action wait
"""


def moves_in(path):
    return [entry["move"] for entry in json.loads(Path(path).read_text())["moves"]]


def test_one_seed_gives_one_output_and_json_agrees_with_it(rulelang):
    line = "run dash --seats random --seed 3"
    told, data = rulelang(line).stdout, json.loads(rulelang(f"{line} --json").stdout)
    assert told == rulelang(line).stdout
    assert f"The game lasted {data['turns']} turn" in told
    assert (data["seed"], data["record"], "\x1b" in told) == (3, None, False)
    assert not list(Path().iterdir())


def test_a_game_left_at_the_end_of_input_is_resumed_to_its_end(rulelang):
    Path("tictactoe.json").write_text("mine")
    left = rulelang("run tictactoe --seats human", "a1", "b1", "a2")
    assert (left.exit_code, "rulelang resume tictactoe-2.json" in left.stdout) == (0, True)
    assert "Seat 1 wins!" in rulelang("resume tictactoe-2.json", "b2", "a3").stdout
    assert len(moves_in("tictactoe-2.json")) == 5
    assert "Seat 2 marks B2." in rulelang("replay tictactoe-2.json").stdout
    assert Path("tictactoe.json").read_text() == "mine"


def test_a_game_of_bots_is_saved_whole(rulelang):
    data = json.loads(rulelang("run pig --seats random --save pig.json --json").stdout)
    assert Match.open("pig.json").state.result.winners == data["winners"]


def test_ctrl_c_leaves_a_record(rulelang, monkeypatch):
    answers = ["b2"]

    def ask(*_):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr("rulelang.terminal.screen.Screen.ask", ask)
    assert rulelang("run tictactoe --seats human").exit_code == 130
    assert moves_in("tictactoe.json") == ["mark B2"]


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="no such signal here")
def test_a_window_that_closes_during_the_saving_loses_nothing(rulelang, monkeypatch):
    keep = Saver.keep

    def hang_up_and_keep(saver, record, last):
        signal.raise_signal(signal.SIGHUP)
        return keep(saver, record, last)

    monkeypatch.setattr(Saver, "keep", hang_up_and_keep)
    rulelang("run tictactoe --seats human", "b2")
    assert moves_in("tictactoe.json") == ["mark B2"]


def test_no_file_is_overwritten_not_even_a_record_of_the_same_game(rulelang):
    line = "run tictactoe --seats human --seed 1"
    rulelang(f"{line} --save kept.json", "a1")
    assert rulelang(f"{line} --save kept.json", "c3").exit_code == 2
    assert "already exists" in rulelang(line, "save kept.json", "save new.json", "c3").stdout
    assert (moves_in("kept.json"), moves_in("new.json")) == (["mark A1"], ["mark C3"])


@pytest.mark.parametrize("verb", ["resume", "replay"])
def test_a_cut_off_record_is_refused_and_left_alone(rulelang, verb):
    text = (RECORDS / "dash.json").read_text()[:500]
    Path("cut.json").write_text(text)
    result = rulelang(f"{verb} cut.json")
    assert (result.exit_code, "cut off" in result.stderr) == (1, True)
    assert Path("cut.json").read_text() == text


@pytest.mark.parametrize("phase", ["", "setup:\n    move 1 from purse to box"])
def test_a_fault_leaves_a_record_that_shows_it(rulelang, phase):
    Path("faulty.rules").write_text(FAULTY.format(phase=phase))
    played = rulelang("run faulty.rules --seats human", "wait", "spend")
    Path("faulty.rules").unlink()
    problem = played.stderr.splitlines()[0]
    assert (played.exit_code, problem.startswith("faulty.rules:")) == (1, True)
    for verb in ("replay", "resume"):
        again = rulelang(f"{verb} faulty.json")
        assert (again.exit_code, again.stderr.splitlines()[0]) == (1, problem)


@pytest.mark.parametrize(
    "line",
    ["run dash --seats wizard", "run dash --set dragons=99", "run dash --players 9", "resume none"],
)
def test_wrong_calls(rulelang, line):
    result = rulelang(line)
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["dash", "realm"])
def test_records_of_version_1_open_whole(name):
    path = RECORDS / f"{name}.json"
    match = Match.open(path)
    assert json.loads(path.read_text())["version"] == 1
    assert [entry.move for entry in match.entries] == moves_in(path)
    assert match.state.over


def test_replay_as_a_seat_hides_the_other_hands(rulelang):
    rulelang("run kuhn_poker --seats human --seed 3", "pass")
    everything, second = (rulelang(f"replay kuhn_poker.json {n}").stdout for n in ("", "--as 2"))
    assert ("jack" in everything, "queen" in everything) == (True, True)
    assert ("jack" in second, "queen" in second) == (False, True)


def test_trace_names_the_rules_that_apply(rulelang):
    assert "games:dash.rules:" in rulelang("run dash --seats random --seed 3 --trace").stdout


def test_games_and_describe(rulelang):
    games = json.loads(rulelang("games --json").stdout)["games"]
    assert [game["name"] for game in games] == list(bundled_games())
    dash = json.loads(rulelang("describe dash --set dragons=8 --json").stdout)
    assert (dash["options"]["dragons"]["value"], dash["options"]["dragons"]["max"]) == (8, 16)
    assert "collect_gear" in [rule["name"] for rule in dash["rules"]]
    assert "6 by 6 squares" in rulelang("describe dash").stdout


def test_a_record_is_resumed_in_one_place_at_a_time_and_a_crash_frees_it(rulelang):
    rulelang("run tictactoe --seats human --save kept.json", "a1")
    call = [sys.executable, "-m", "rulelang", "resume", "kept.json"]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        try:
            first.stdin.write(b"b2\n")
            first.stdin.flush()
            assert any(b"Seat 2 marks B2." in line for line in first.stdout)
            second = rulelang("resume kept.json", "c3")
            assert (second.exit_code, "kept.json is in use" in second.stderr) == (1, True)
            assert rulelang("resume kept.json --save copy.json", "c1").exit_code == 0
            assert rulelang("replay kept.json").exit_code == 0
        finally:
            first.kill()
    assert rulelang("resume kept.json", "a2").exit_code == 0
    assert moves_in("kept.json") == ["mark A1", "mark B2", "mark A2"]
    assert moves_in("copy.json") == ["mark A1", "mark B2", "mark C1"]
    assert sorted(path.name for path in Path().iterdir()) == ["copy.json", "kept.json"]


def test_leaving_a_game_whose_record_was_changed_saves_elsewhere_and_says_so(rulelang, monkeypatch):
    def ask(*_):
        Path("kept.json").write_text("mine")
        return "quit"

    monkeypatch.setattr("rulelang.terminal.screen.Screen.ask", ask)
    result = rulelang("run tictactoe --seats human --save kept.json")
    assert "changed by something else. The game is now kept in tictactoe.json." in result.stderr
    assert (Path("kept.json").read_text(), moves_in("tictactoe.json")) == ("mine", [])


@pytest.mark.parametrize("verb", ["resume", "replay"])
def test_raised_limits_must_be_allowed(rulelang, verb):
    Match(load("pig", limits=Limits(turns=20_000)), 1).save("long.json")
    refused = rulelang(f"{verb} long.json")
    assert (refused.exit_code, "`turns` to 20,000" in refused.stderr) == (1, True)
    assert rulelang(f"{verb} long.json --allow-limits").exit_code == 0
