"""`tune` finds the nearest setting, and is honest about it."""

from pathlib import Path

import pytest

import rulelang
from rulelang.studies.tuning import Dial, Target, Tuning
from tests.studies.samples import command, json_of

# It lasts `length` turns, and is won `odds` times in 100; with `rain`, half as often.
LOTTERY = """
game "Lottery"
players 1 to 3, default 2, cooperative
kind Sky: sun, rain
option odds = 20 in 0 to 100
option length = 2 in 1 to 1000
option sky = sun
track lot: 0
turn:
    player takes draw
action draw:
    set lot to random(1 to (if sky is rain then 200 else 100))
ending won when turn_number is length and lot <= odds: everyone wins
ending lost when turn_number is length: everyone loses
"""
QUICKLY = ("--seats", "random", "--seed", 1, "--jobs", 1, "--engine", "interpreter", "--games", 200)


def tune(vary, wanted, text=LOTTERY, games=1000):
    game = rulelang.load("lottery.rules", text=text)
    dials, targets = [Dial.parse(n, game) for n in vary], [Target.parse(t, game) for t in wanted]
    return Tuning(game, dials, targets, 1, "random", games, "interpreter").run()


@pytest.fixture
def lottery(toss):
    Path("lottery.rules").write_text(LOTTERY)
    return "lottery.rules"


def test_it_spends_its_games_near_the_answer():
    data = tune(["odds"], ["wins=70"])
    games = {each["setting"]["odds"]: each["games"] for each in data["tried"]}
    assert data["reached"] and 66 <= data["best"]["odds"] <= 74
    assert len(games) < 15 and games[0] < games[data["best"]["odds"]]


def test_the_answer_is_confirmed_on_fresh_seeds():
    check = tune(["odds=70"], ["wins=70"], games=50)["confirmation"]
    assert check["games"] == 50
    assert min(check["examples"]["endings"].values()) > 1_000_000_050


def test_several_options_meet_several_targets():
    data = tune(["odds", "length=1..12", "sky"], ["wins=60..80", "turns=5"], games=160)
    assert data["reached"] and (data["best"]["length"], data["best"]["sky"]) == (5, "sun")


def test_a_narrow_answer_in_a_wide_range_is_found():
    text = LOTTERY.replace("in 0 to 100", "in 0 to 100000")
    data = tune(["odds"], ["wins=70"], text, games=400)
    assert data["reached"] and 62 <= data["best"]["odds"] <= 78


def test_a_target_out_of_reach_is_called_so(lottery):
    data = json_of(
        "tune", lottery, "--vary", "odds", "--set", "sky=rain", "--for", "wins=90", *QUICKLY
    )
    assert not data["reached"] and data["best"]["odds"] > 90
    assert data["findings"][0]["headline"].startswith("No setting reaches the target.")


def test_fair(toss):
    data = json_of(
        "tune", toss, "--vary", "odds=1,2,3,5", "--for", "fair", *QUICKLY, "--games", 800
    )
    assert (data["best"], data["reached"]) == ({"odds": 3}, True)


def test_wins_of_another_seat(toss):
    assert json_of("tune", toss, "--vary", "odds", "--for", "wins:2=83", *QUICKLY)["best"] == {
        "odds": 1
    }


def test_a_setting_with_faults_is_never_the_answer(toss):
    data = json_of("tune", toss, "--vary", "brittle", "--for", "wins=40", *QUICKLY)
    assert data["best"] == {"brittle": False}
    assert "toss.rules:" in data["tried"][1]["trouble"]
    done = command(
        "tune", toss, "--vary", "odds=3", "--set", "brittle=yes", "--for", "fair", *QUICKLY
    )
    assert (done.exit_code, "No setting that was tried gives sound" in done.stdout) == (1, True)


def test_the_variant_is_the_game_that_was_confirmed(lottery):
    words = ("tune", lottery, "--vary", "odds=0..100:50", "--players", 3, "--set", "length=1")
    words += ("--for", "wins=50", *QUICKLY, "--output", "mine", "--report", "page.html")
    assert "odds=50" in command(*words).stdout and "<svg" in Path("page.html").read_text("utf-8")
    game = rulelang.load("mine.rules")
    assert (game.options["odds"], game.options["length"], game.players) == (50, 1, 3)
    assert game.cooperative and not game.warnings
    assert "already exists" in command(*words).stderr


def test_jobs_do_not_change_the_answer(lottery):
    words = ("tune", lottery, "--vary", "odds=0..100:35", "--vary", "players", "--for", "wins=70")
    words += (*QUICKLY, "--games", 40)
    assert json_of(*words) == json_of(*words, "--jobs", 3)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--vary ods --for wins=70", "Did you mean `odds`"),
        ("--vary odds=50..101 --for wins=70", "from 0 to 100"),
        ("--vary sky=snow --for wins=70", "sun"),
        ("--vary odds --vary odds --for wins=70", "twice"),
        ("--vary odds --set odds=3 --for wins=70", "twice"),
        ("--vary odds --for win=70", "Did you mean `wins`"),
        ("--vary odds --for wins=0.7", "wins=70"),
        ("--vary odds --for wins=170", "out of 100"),
        ("--vary odds --for wins:5=70", "from 1 to 2"),
        ("--vary odds --for fair", "one side"),
        ("--vary odds --for score=3", "no score"),
        ("--vary odds --for wins=70 --seats human", "only bots"),
        ("--vary players --for wins=70 --seats greedy,random", "one bot"),
    ],
)
def test_a_wrong_call_is_refused_before_any_play(lottery, words, complaint):
    done = command("tune", lottery, *words.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert complaint in done.stderr
