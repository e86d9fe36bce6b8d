"""The figures are right, and mean what they say."""

import pickle
import random
from collections import Counter
from statistics import fmean, stdev

import numpy as np
import pytest

import rulelang
from rulelang.bots import choose
from rulelang.studies import Arm, StudyError, contrasts, findings, intervals, jobs, words
from rulelang.studies.outline import outline
from rulelang.studies.plan import Plan, Sweep, game_seeds
from rulelang.studies.tally import Spread
from tests.profile import size
from tests.studies.samples import DEAL, TOSS, arm, results, study


def played(subject, seed):
    state = subject.game().start(seed)
    while not state.over:
        state.play(choose(state, subject.seats[state.seat - 1], seed))
    return state.result


def headlines(data):
    found = contrasts.of_comparison(data) if "studies" in data else findings.of_study(data)
    return " ".join(finding.headline for finding in found)


@pytest.mark.parametrize("seats", ["random", "greedy,random", "search:20"])
def test_a_study_adds_up_the_games_that_its_seeds_give(seats):
    subject = Arm.of(rulelang.load("tictactoe"), seats)
    data = study(subject, games=20, seed=7)
    games = [played(subject, seed) for seed in range(7_000_000_001, 7_000_000_021)]
    assert data["wins"] == [sum(seat in game.winners for game in games) for seat in (1, 2)]
    assert Counter(data["endings"]) == Counter(game.ending for game in games)
    assert data["ties"] == sum(game.tie for game in games)
    assert data["turns"]["mean"] == pytest.approx(fmean(game.turns for game in games))
    assert data["turns"]["deviation"] == pytest.approx(stdev(game.turns for game in games))
    assert played(subject, data["examples"]["longest"]).turns == max(game.turns for game in games)


@pytest.mark.sampled
@pytest.mark.parametrize("seats", ["random", "greedy"])
def test_the_engines_agree(seats):
    subject = arm(seats=seats, brittle=True)
    native, interpreted = (study(subject, games=40, engine=e) for e in ("native", "interpreter"))
    assert (native["engine"], interpreted["engine"]) == ("native", "interpreter")
    assert results(native) == results(interpreted)


def test_watching_a_game_does_not_change_it():
    arms = (Arm.of(rulelang.load("liars_dice"), "random"),)
    plain, watched = (
        jobs.play(Plan(arms, "interpreter", watched=way, rows=True), range(8)).rows
        for way in (False, True)
    )
    assert plain == watched != ""


def test_a_tally_does_not_grow_with_the_games():
    plan = Plan((arm(),))
    small, large = (len(pickle.dumps(jobs.play(plan, range(n)))) for n in (1000, 300_000))
    assert large < small + 100


def test_nearby_seeds_share_no_game():
    assert game_seeds(1, 10**8)[-1] < game_seeds(2, 10**8)[0]


def test_scores_and_margins():
    data = study(arm(odds=6))
    assert [scores["mean"] for scores in data["scores"]] == [5, 0]
    assert (data["margins"]["min"], data["margins"]["max"]) == (5, 5)


def test_huge_numbers_keep_exact_sums_and_a_small_histogram():
    numbers = np.random.default_rng(1).integers(-(2**31), 2**31, 50_000)
    spread = Spread()
    spread.add(numbers)
    assert spread.squares == sum(int(number) ** 2 for number in numbers)
    assert len(spread.histogram) < 10_000


def test_what_is_never_used_is_named():
    details = study(arm())["details"]
    line = TOSS.split("\n").index("    if cube.face > 6:") + 1
    assert details["never_used"] == {
        "actions": ["fly"],
        "rules": ["never"],
        "branches": [f"sample.rules:{line}"],
        "pieces": [],
    }
    assert details["real_choice_share"] == 0.5
    assert details["actions"]["throw"] == 300


@pytest.mark.parametrize("seats", ["random", "greedy"])
def test_a_rule_that_only_forbids_counts_as_used(seats):
    text = TOSS.replace("points > 99 else", "points < 99 else")
    text += 'rule grounded before fly:\n    require allowed: no else "Not today."\n'
    details = study(arm(text, seats), games=20, engine="interpreter")["details"]
    assert (details["never_used"]["rules"], details["real_choice_share"]) == (["never"], 0.5)


def test_the_best_card_goes_with_winning():
    details = study(arm(DEAL))["details"]
    best, *_, worst = details["pieces"]
    assert (best["name"], best["win_share"], best["real"]) == ("ace", 1, True)
    assert (worst["name"], worst["win_share"], worst["real"]) == ("jack", 0, True)
    assert details["never_used"]["pieces"] == ["joker"]


def test_details_of_random_games_come_from_the_first_thousand():
    assert study(arm(), games=5000)["details"] == study(arm(), games=1000)["details"]


def test_unfinished_games_are_counted_apart():
    text = TOSS.replace("add 5 to", "add 0 to")
    game = rulelang.load("s.rules", text=text, limits=rulelang.limits.Limits(turns=6))
    data = study(Arm.of(game, "random"), games=5, engine="interpreter")
    assert (data["unfinished"], data["ties"], data["wins"]) == (5, 0, [0, 0])
    assert headlines(data) == "5 games never finished. Too many games broke off for a verdict."
    assert data["turns"]["mean"] is None
    assert "unfinished" in str(outline([Arm.of(game)], data).sections[-1])


def test_a_game_that_often_faults_gets_no_verdict():
    sound, brittle = arm(label="sound"), arm(label="brittle", brittle=True)
    for data in (study(brittle), study(sound, brittle, details=False)):
        assert headlines(data).endswith("in the rules. Too many games broke off for a verdict.")


def test_teams_win_together():
    text = TOSS.replace("players 2", "players 4, 2 teams")
    data = study(arm(text, odds=6), games=12, engine="interpreter")
    assert [(side["name"], side["seats"], side["wins"]) for side in data["sides"]] == [
        ("team 1", [1, 3], 12),
        ("team 2", [2, 4], 0),
    ]


def test_an_edge_is_told_from_luck():
    assert "Seat 1 has an edge" in headlines(study(arm(odds=4)))
    assert "No seat has a clear edge" in headlines(study(arm(), games=20_000))
    assert "Too few games" in headlines(study(arm(), games=8))


def test_a_fair_game_is_seldom_called_unfair():
    rounds = size(100, 3000)
    sides = [study(arm(), games=200, seed=n, details=False)["sides"][0] for n in range(rounds)]
    assert sum(side["edge"]["real"] for side in sides) < 0.1 * rounds
    assert sum(side["interval"][0] <= 0.5 <= side["interval"][1] for side in sides) > 0.9 * rounds


def test_intervals_match_the_published_formulas():
    assert intervals.share_interval(81, 263) == pytest.approx([0.2553, 0.3662], abs=1e-4)
    assert intervals.share_interval(0, 20) == pytest.approx([0, 0.1611], abs=1e-4)
    spread = Spread()
    spread.add(np.arange(10))
    assert intervals.mean_interval(spread) == pytest.approx([2.334, 6.666], abs=0.005)


def test_paired_intervals_hold_the_true_difference():
    chance, held = random.Random(1), 0
    for _ in range(400):
        gaps = Spread()
        gaps.add(np.array([(chance.random() < 0.3) - (chance.random() < 0.2) for _ in range(60)]))
        low, high = intervals.paired_share_interval(gaps)
        held += low <= 0.1 <= high
    assert 0.92 * 400 <= held <= 0.98 * 400


def test_a_comparison_sets_each_game_against_its_twin():
    data = study(arm(label="fair"), arm(label="tilted", odds=4), games=100, details=False)
    first = data["differences"][0]
    assert (first["measure"], first["name"], first["real"]) == ("wins", "seat 1", True)
    assert first["difference"] == pytest.approx(first["value"] - first["baseline"])
    assert "In tilted, seat 1 wins more often" in headlines(data)


def test_a_game_does_not_differ_from_itself():
    data = study(arm(label="one"), arm(label="two"), details=False)
    assert all(found["identical"] and not found["real"] for found in data["differences"])
    assert headlines(data) == "two plays just like one."


def test_a_gap_within_the_noise_is_called_so():
    mirrored = TOSS.replace("cube.face <= odds", "cube.face > odds")
    data = study(arm(label="low"), arm(mirrored, label="high"), details=False)
    assert headlines(data) == "No real difference between high and low."


def test_skill_takes_each_seat_in_turn():
    luck = study(arm(seats="search:10", odds=6), games=20, skill=True)
    assert [(line["against"], line["games"], line["share"]) for line in luck["skill"]] == [
        ("random", 20, 0.5),
        ("greedy", 20, 0.5),
    ]
    assert "no clear reward for skill" in headlines(luck)
    game = rulelang.load("tictactoe")
    assert "Skill matters" in headlines(study(Arm.of(game, "search:200"), games=30, skill=True))


@pytest.mark.parametrize(
    ("text", "values"),
    [("a=1..3", "1 2 3"), ("a=4..0:2", "4 2 0"), ("a=-1..0", "-1 0"), ("a=yes, no,yes", "yes no")],
)
def test_forms_of_a_sweep(text, values):
    assert Sweep.parse(text) == ("a", values.split())


@pytest.mark.parametrize("text", ["a", "=1..2", "a=1..", "a=1..5:0", "a=x..y", "a=0..9999999999"])
def test_a_bad_sweep_is_refused(text):
    with pytest.raises(StudyError, match="--sweep"):
        Sweep.parse(text)


def test_a_rare_thing_is_never_rounded_to_nothing():
    shown = [words.percent(share) for share in (0, 1e-9, 0.25, 1 - 1e-9, 1)]
    assert shown == ["0%", "<0.1%", "25.0%", ">99.9%", "100%"]
