"""Whether a game is better, and not only easier."""

from pathlib import Path

import pytest

from rulelang.studies import Study, scheduler
from rulelang.studies.outline import outline
from tests.studies.samples import arm, command, findings_of, gems, json_of, results, study

# The lead passes back and forth in every turn, and seat 2 wins by 20 to 19.
SEESAW = """
game "Seesaw"
players 2
option start = 0 in 0 to 99
track points for each player: 0
setup:
    add start to seat(1).points
turn:
    player takes push or shove
action push:
    set player.points to highest(player.points, 10 + turn_number)
action shove:
    set player.points to highest(player.points, 10 + turn_number)
ending tired when turn_number is 10: highest points wins
"""
EARLY_LEAD = "rule windfall after setup:\n    add 30 to random(players).coins\n"


def figures(data):
    return {name: f["value"] for name, f in data["drama"].items() if isinstance(f, dict)}


def test_leads_and_finishes_are_counted():
    assert figures(study(arm(SEESAW), games=5)) == {"close": 1, "lead_changes": 9, "decided": 1}
    runaway = figures(study(arm(SEESAW, start=99), games=5))
    assert runaway == {"close": 0, "lead_changes": 0, "decided": 0.1}


def test_a_game_that_is_decided_at_once_is_told_from_one_that_stays_open():
    open_, settled = (
        arm(gems(*[3] * 8, more=m), "greedy", n) for n, m in (("a", ""), ("b", EARLY_LEAD))
    )
    assert "At halfway, games are far from decided." in str(findings_of(open_))
    assert "Games are mostly decided by halfway." in str(findings_of(settled))
    changes = [each.headline for each in findings_of(open_, settled)]
    assert {"b is decided sooner.", "b has less suspense at halfway."} <= set(changes)


def test_a_game_that_drags_is_warned_of_first():
    long = arm(SEESAW.replace("is 10:", "is 30:"), label="b")
    told = [each for each in findings_of(arm(SEESAW, label="a"), long) if each.tone != "plain"]
    assert told[0][:2] == ("warning", "Games of b are longer: 30.0 turns against 10.0.")
    assert "3.0 times as long" in told[0].detail and "likely 20.0 more turns" in told[0].detail


def test_choices_matter_only_where_they_do():
    assert "Choices matter." in str(findings_of(arm(gems(0, 0, 0, 0, 9, 9, 9, 9), "greedy")))
    idle = study(arm(gems(*[3] * 8), "greedy"))
    assert figures(idle)["choices"] == pytest.approx(0)
    assert "Choices make little difference" in str(outline([arm(gems(*[3] * 8))], idle).findings)


def test_a_comparison_opens_with_what_changed(toss):
    Path("tilted.rules").write_text('variant "Tilted" of "toss.rules"\nset odds = 6\n')
    Path("less.rules").write_text('variant "Less" of "toss.rules"\nset odds = 1\n')
    quickly = ("--games", 40, "--seats", "random", "--seed", 1, "--jobs", 1)
    lines = command("compare", toss, "tilted.rules", *quickly).stdout.split("\n")
    assert lines[3:5] == ["What Tilted changes from Toss", "  - Odds: 6 instead of 3."]
    first, second, third, *_ = json_of("compare", "less.rules", "tilted.rules", *quickly)[
        "findings"
    ]
    assert [first["detail"], second["detail"]] == [f"Odds: {n} instead of 3." for n in (1, 6)]
    assert "wins more often" in third["headline"]


def test_bots_that_do_not_try_to_win_give_no_advice_on_balance():
    details = " ".join(each.detail for each in findings_of(arm(odds=5)))
    assert "do not try to win" in details and "try a rule" not in details


def test_a_timed_study_says_how_to_get_its_figures_again(toss):
    timed = json_of("simulate", toss, "--time", 1, "--jobs", 2)
    words = timed["findings"].pop()["detail"].split("`")[1].split()
    assert timed["games"] == timed["games_wanted"] > 0 and not timed["interrupted"]
    assert results(timed) == results(json_of("simulate", toss, *words, "--jobs", 1)) | {
        "timed": True
    }


def test_a_long_study_says_so_once(monkeypatch):
    monkeypatch.setattr(scheduler, "_SETTLING_SECONDS", 0)
    waits = []

    def warn(seconds, is_least):
        waits.append(seconds)
        long.stopped = True

    long = Study([arm(seats="greedy")], 10**12, 1, warn=warn)
    assert long.run()["interrupted"]
    assert len(waits) == 1 and waits[0] > 3600
