"""What is too strong or too weak is named, and nothing else is."""

from pathlib import Path

import pytest

from rulelang.studies import strength
from rulelang.studies.outline import outline
from tests.profile import size
from tests.studies.samples import TOSS, arm, command, findings_of, gems, results, study

ALIKE = (3,) * 7
MEDALS = """
piece Medal: oak, ash, elm, yew
zone shelf for each player: face up, holds Medal
rule honours after turn when turn_number is 3:
    move 1 "oak" from supply to best(p.coins for each p in players).shelf
    for each p in players:
        move 1 random Medal from supply to p.shelf
"""
EARLY_LEAD = "rule windfall after setup:\n    add 30 to random(players).coins\n"


def outliers(data):
    return {
        row["name"]: row["outlier"] for _, row in strength.outliers(data["details"]["strengths"])
    }


@pytest.mark.sampled
@pytest.mark.parametrize("bag", ["face down", "face up"])
def test_a_piece_that_pays_too_much_is_named_first_and_shown_to_be_the_cause(bag):
    subject = arm(gems(*ALIKE, 30, bag=bag), "greedy")
    data = study(subject, games=200)
    [(name, found)] = outliers(data).items()
    assert (name, found["way"], found["swap"]["verdict"]) == ("gem 8", "strong", "cause")
    # It is worth 27 more, but now and then the same seat draws it again.
    assert 20 < found["swap"]["effect"] <= 27
    assert outline([subject], data).findings[0].headline == "Gem 8 is far stronger than other gems."


def test_a_useless_piece_is_named():
    first = findings_of(arm(gems(9, 9, 9, 9, 9, 0), "greedy"), games=300)[0]
    assert (first.tone, first.headline.startswith("Gem 6 ")) == ("warning", True)


def test_where_low_scores_win_a_costly_piece_is_weak():
    text = gems(*ALIKE, 30).replace("highest coins", "lowest coins")
    assert outliers(study(arm(text), games=300))["gem 8"]["way"] == "weak"


def test_pieces_that_only_differ_are_ranked_and_not_named():
    data = study(arm(gems(*range(1, 9))), games=1000)
    names = [row["name"] for row in data["details"]["strengths"][0]["things"]]
    assert outliers(data) == {}
    assert (names[0], names[-1]) == ("gem 8", "gem 1")


def test_pieces_that_are_alike_are_seldom_named():
    subject, rounds = arm(gems(*ALIKE, 3)), size(20, 400)
    assert (
        sum(bool(outliers(study(subject, games=200, seed=n))) for n in range(rounds)) <= rounds / 20
    )


def test_a_prize_is_told_from_a_cause():
    subject = arm(gems(*ALIKE, more=EARLY_LEAD + MEDALS))
    data = study(subject, games=200)
    assert outliers(data)["oak"]["swap"]["verdict"] == "sign"
    *_, last = outline([subject], data).findings
    assert last.headline == "Oak goes with winning, but is not the cause."


def test_a_piece_that_the_rules_name_can_be_the_cause():
    medals = MEDALS.replace("best(p.coins for each p in players)", "random(players)")
    text = gems(*ALIKE, more=medals).replace("highest coins", "highest score")
    text += 'score(p): p.coins + 30 * count("oak" in p.shelf)\n'
    assert outliers(study(arm(text), games=200))["oak"]["swap"]["verdict"] == "cause"


def test_an_action_that_is_always_taken_is_named():
    text = TOSS.replace("action nod:\n    add 0", "action nod:\n    add 1")
    headlines = [each.headline for each in findings_of(arm(text, "greedy"), games=300)]
    assert headlines[0] == "“Nod” crowds out the other actions."


def test_swaps_and_second_tries_do_not_depend_on_the_engine():
    subject = arm(gems(*ALIKE, 30), "greedy")
    native, interpreted = (study(subject, games=60, engine=e) for e in ("native", "interpreter"))
    assert outliers(native)["gem 8"]["swap"] and native["drama"]["open_at_halfway"]
    assert results(native) == results(interpreted)


def test_the_report_has_every_piece_in_the_games_own_words(toss):
    Path("gems.rules").write_text(gems(*ALIKE, 30))
    words = ("simulate", "gems.rules", "--games", 200, "--seed", 1)
    text = command(*words, "--jobs", 1, "--report", "page.html").stdout
    for shown in (text, Path("page.html").read_text("utf-8")):
        assert all(f"Gem {number}" in shown for number in range(1, 9))
        assert "All taken" in shown and "all_taken" not in shown and "take_gem" not in shown
    assert command(*words, "--jobs", 2).stdout == text


def test_what_an_option_switches_off_is_not_hidden_and_not_blamed():
    text = TOSS.replace("player.points > 99 else", "odds > 5 else")
    text = text.replace("when player.points > 99", "when brittle") + 'label fly: "take wing"\n'
    subject = arm(text)
    report = outline([subject], study(subject, games=30))
    assert "Not in play with these settings: take wing and never." in str(report.sections)
    assert "Every other action, rule and piece was used." in str(report.sections)
    assert "Never used" not in str(report.findings)
