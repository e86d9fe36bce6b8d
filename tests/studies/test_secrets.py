"""Studies of dealt sides, of scores that nobody wins, and of bots that know too much or little."""

import csv
import io
import random
from pathlib import Path
from statistics import fmean

import pytest

from rulelang.studies import jobs
from rulelang.studies.outline import outline
from rulelang.studies.plan import Plan, game_seeds
from rulelang.studies.report import page
from rulelang.studies.summary import differences, summary
from rulelang.studies.tally import Tally
from tests.studies.samples import arm, command, json_of, results, study

# The wolf wins when the die shows at most `odds`. With `stray`, a fox may be dealt for a sheep.
WOLF = """
game "Wolf"
players 3
option odds = 3 in 0 to 6
option stray = no
kind Side: flock, pack, earth
piece Role:
    | name  | copies | side  |
    | Sheep | 2      | flock |
    | Wolf  | 1      | pack  |
    | Fox   | 1      | earth |
die cube: 1 to 6
zone roles: face down, holds Role
zone role for each player: seen by owner, holds Role
side(p): top(p.role).side
setup:
    move all "Sheep" from supply to roles
    if stray and random(1 to 10) is 1:
        move 1 from roles to box
        move all "Fox" from supply to roles
    move all "Wolf" from supply to roles
    shuffle roles
    deal 1 from roles to each player.role
turn:
    player chooses n in 1 to 2
    roll cube
ending eaten when cube.face <= odds: pack wins
ending safe when yes: flock wins
"""

# The score is the die, the number picked and `bonus`.
CLIMB = """
game "Climb"
players 2
option bonus = 0 in -20 to 20
die cube: 1 to 6
track height: 0
turn:
    player chooses n in 0 to 3
    roll cube
    set height to cube.face + n + bonus
ending top when yes: everyone scores height
"""
MIXED = CLIMB.replace("ending top", "ending lucky when cube.face is 6: player wins\nending top")
RISKY = CLIMB.replace("ending top", "ending fall when cube.face is 1: everyone loses\nending top")

PEEK = """
game "Peek"
players 2
piece Card: a, b, c
zone pile: face down
zone shelf: face up, quiet
setup:
    move all Card from supply to pile
    shuffle pile
    move 1 from pile to shelf
turn:
    player chooses n in 1 to 2
ending over when yes: player wins
"""

SAFE = """
game "Safe"
players 2
track code: 0, hidden
setup:
    for each n in 1 to 6:
        set code to 30 * code + random(0 to 29)
turn:
    say "The dial shows {code mod 99999989}."
    player chooses n in 1 to 2
ending over when yes: player wins
"""


def plainly(*arms, **settings):
    """On the interpreter, which plays games this short before they could be compiled."""
    return study(*arms, **{"games": 60, "engine": "interpreter"} | settings)


def told(*arms, sweep=None, **settings):
    return outline(arms, plainly(*arms, **settings) | ({"sweep": sweep} if sweep else {}))


def headlines(report):
    return " ".join(finding.headline for finding in report.findings)


@pytest.mark.parametrize("details", [False, True])
def test_sides_are_counted_as_they_were_dealt(details):
    written = []
    data = plainly(arm(WOLF), details=details, write_rows=written.append)
    rows = list(csv.DictReader(io.StringIO("".join(written))))
    flock, pack = data["dealt_sides"]
    assert (flock["name"], flock["wins"]) == ("flock", data["endings"]["safe"])
    assert (pack["name"], pack["wins"], pack["games"]) == ("pack", data["endings"]["eaten"], 60)
    for seat in (1, 2, 3):
        wolves = [row for row in rows if row[f"side_{seat}"] == "pack"]
        assert len(wolves) == pack["games_by_seat"][seat - 1] > 0
        assert all((row[f"won_{seat}"] == "1") == (row["ending"] == "eaten") for row in wolves)


def test_games_with_sides_are_the_same_on_either_engine_watched_or_not():
    written = {
        jobs.play(Plan((arm(WOLF),), engine, watched, rows=True), range(20)).rows
        for engine, watched in (("native", False), ("interpreter", False), ("interpreter", True))
    }
    assert len(written) == 1


def test_an_edge_is_a_side_s_and_not_a_seat_s():
    report = told(arm(WOLF, odds=5), games=120)
    assert headlines(report).startswith("Pack has an edge")
    assert "seat" not in headlines(report).lower()
    assert "Having" not in headlines(report)
    assert "Which side wins" in page(report)


def test_a_seat_that_is_always_one_side_is_not_said_to_have_an_edge():
    report = told(arm(WOLF.replace("    shuffle roles\n", ""), odds=6), games=100)
    assert "Pack has an edge" in headlines(report)
    assert "Seat" not in headlines(report)


def test_a_seat_that_matters_among_sides_is_named():
    text = WOLF.replace("pack wins", "first(players) wins")
    assert "Seat 1 is on the winning side in 100%" in headlines(told(arm(text, odds=6), games=100))


def test_a_side_that_is_seldom_dealt_has_no_handicap():
    report = told(arm(WOLF, stray=True))
    assert "Not every side is in every game" in report.findings[0].detail
    assert "Earth had players at the end of" in str(report.sections[0])


def test_a_comparison_is_by_side():
    arms = arm(WOLF, label="even"), arm(WOLF, label="hungry", odds=6)
    measures = {(each["measure"], each["name"]) for each in plainly(*arms)["differences"]}
    assert {name for measure, name in measures if measure in ("side", "wins")} == {"flock", "pack"}
    assert "In hungry, flock wins less often: 0% against" in headlines(told(*arms))


@pytest.mark.parametrize(
    "pair",
    [
        lambda: (
            arm(WOLF, label="a"),
            arm(WOLF.replace("pack wins", "earth wins"), label="b", stray=True),
        ),
        lambda: (arm(MIXED, label="a"), arm(RISKY, label="b", bonus=1)),
    ],
)
def test_how_the_work_is_divided_changes_nothing(pair):
    arms, seeds, chance = pair(), game_seeds(1, 60), random.Random(1)
    tallies = [Tally(), Tally()]
    while seeds:
        count = chance.randint(1, 3)
        part = jobs.play(Plan(arms, "interpreter", baseline=0), seeds[:count])
        for tally, more in zip(tallies, part.tallies, strict=True):
            tally.merge(more)
        seeds = seeds[count:]
    whole = jobs.play(Plan(arms, "interpreter", baseline=0), game_seeds(1, 60)).tallies
    figures = [[summary(*each) for each in zip(arms, t, strict=True)] for t in (tallies, whole)]
    assert figures[0] == figures[1]
    assert differences(tallies, figures[0], 0) == differences(whole, figures[1], 0)


@pytest.mark.parametrize("text", [CLIMB, RISKY])
def test_where_nobody_can_win_only_the_score_is_told(text):
    subject = arm(text)
    data, scores = plainly(subject), []
    for seed in game_seeds(1, 60):
        state = subject.game().start(seed)
        state.play(state.random_move(seed))
        scores += state.result.scores[:1] * (state.result.ending == "top")
    assert data["for_score"]
    assert data["shared_score"]["games"] == len(scores)
    assert data["shared_score"]["mean"] == pytest.approx(fmean(scores))
    report = outline([subject], data)
    assert f"{fmean(scores):.1f} on average" in report.findings[0].headline
    assert not [word for word in (" win", " won", "Tie", "edge", "fair") if word in str(report)]


def test_a_game_with_both_kinds_of_ending_tells_of_both():
    report = told(arm(MIXED))
    assert "Seat 1" in headlines(report) and "of games end with only a score" in headlines(report)
    assert [bar.label for bar in report.sections[0].blocks[0].bars][-1] == "Only a score"
    assert "Scores" not in [section.title for section in report.sections]


@pytest.mark.parametrize(("bonus", "way"), [(2, "raises"), (-20, "lowers")])
@pytest.mark.parametrize("text", [CLIMB, MIXED])
def test_a_comparison_says_which_way_the_score_goes(text, bonus, way):
    arms = arm(text, label="old"), arm(text, label="new", bonus=bonus)
    data = plainly(*arms)
    [found] = [each for each in data["differences"] if each["measure"] == "shared_score"]
    assert found["difference"] == pytest.approx(found["value"] - found["baseline"]) == bonus
    assert found["games"] == data["studies"][0]["endings"]["top"]
    assert f"new {way} the average score" in headlines(outline(arms, data))


def test_a_sweep_follows_the_score_or_the_first_side():
    arms = [arm(CLIMB, label=f"bonus={n}", bonus=n) for n in (0, 1, 2)]
    assert headlines(told(*arms, sweep="bonus")).startswith("The average score rises from")
    arms = [arm(WOLF, label=f"odds={n}", odds=n) for n in (0, 3, 6)]
    assert "of flock falls from 100% at odds=0 to 0%" in headlines(told(*arms, sweep="odds"))


def test_skill_is_measured_by_the_score():
    report = told(
        arm(CLIMB.replace("0 to 3", "0 to 20"), "search:60"), games=12, skill=True, engine="native"
    )
    assert "Skill matters" in headlines(report)


def test_bots_that_may_know_too_much_give_no_verdict(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("peek.rules").write_text(PEEK)
    words = ("simulate", "peek.rules", "--games", 10, "--jobs", 1, "--engine", "interpreter")
    data = json_of(*words, "--seats", "greedy,random")
    [doubt], [finding] = data["doubts"], data["findings"]
    line = PEEK.split("\n").index("    move 1 from pile to shelf") + 1
    assert (data["verdict"], doubt["code"], doubt["line"]) == (False, "bots-know-more", line)
    assert finding["headline"].startswith("No verdict")
    assert f"peek.rules:{line}:" in finding["detail"]
    assert "Who wins (not to be trusted)" in command(*words).stdout


def test_a_comparison_with_a_doubt_calls_nothing_real():
    sound = PEEK.replace(", quiet", "").replace("player wins", "player loses")
    report = told(arm(sound, "greedy", "sound"), arm(PEEK, "greedy", "peek"), games=10)
    assert headlines(report) == "No verdict on peek: the bots may know more than a person would."
    table = next(s for s in report.sections if s.title.startswith("peek against")).blocks[0]
    assert ({row[1] for row in table.rows}, table.strong) == ({"none"}, [])


def test_bots_that_lose_track_give_no_verdict():
    subject = arm(SAFE, "greedy,random")
    data = study(subject, games=2, details=False)
    assert (data["bot_decisions"], data["lost_decisions"], data["verdict"]) == (2, 2, False)
    assert [doubt["code"] for doubt in data["doubts"]] == ["bots-know-less"]
    [finding] = outline([subject], data).findings
    assert "100% of their decisions. sample.rules:" in finding.detail
    assert results(data) == results(study(subject, games=2, details=False))


@pytest.mark.parametrize(("lost", "verdict"), [(2, True), (3, False)])
def test_one_lost_decision_in_fifty_is_borne(lost, verdict):
    assert summary(arm(SAFE, "greedy"), Tally(thought=100, lost=lost))["verdict"] == verdict


@pytest.mark.parametrize("text", [PEEK, SAFE])
def test_random_bots_raise_no_doubt(text):
    data = plainly(arm(text), games=10)
    assert (data["verdict"], data["doubts"], data["bot_decisions"]) == (True, [], 0)
