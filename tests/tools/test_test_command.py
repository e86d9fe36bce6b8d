import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulelang.cli import main

GAME = """game "Count"
players 2
use lines
track total: 0
turn:
    player takes count_up
action count_up(n in 1 to 3):
    require small: total + n <= 4 else "Too much."
    add n to total
    if n is 3:
        say "Bold."
    else:
        say "Careful."
ending four when total is 4: player wins
"""
HEADING = 'scenarios for "../count.rules"\n'
BOLD = """scenario "Bold":
    given:
        if total is 7:
            set total to 0
    seat(1) plays "count_up 3"
    expect total is 3
"""
THE_REST = """scenario "To the end":
    seat(1) plays "count_up 2"
    expect "count_up 3" is refused by small
    seat(2) plays "count_up 2"
    expect ending four
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scenarios").mkdir()
    Path("count.rules").write_text(GAME)


def run(*words):
    return CliRunner().invoke(main, ["test", *words], catch_exceptions=False)


def missed(*files):
    coverage = json.loads(run(*files, "--coverage", "--json").stdout)["coverage"]
    return [(place["file"], place["line"], place["what"]) for place in coverage["missed"]]


def test_a_file_with_no_scenarios_says_so():
    result = run("count.rules")
    assert (result.exit_code, result.stdout[:26]) == (0, "count.rules: no scenarios.")


def test_a_games_own_scenarios_and_its_namesakes_each_run_once():
    Path("count.rules").write_text(GAME + BOLD)
    Path("scenarios/count.rules").write_text(HEADING + THE_REST)
    assert run("count.rules", "scenarios/count.rules", "count").stdout.splitlines() == [
        "count.rules: 1 scenario passed.",
        "scenarios/count.rules: 1 scenario passed.",
    ]


def test_a_failure_names_its_scenario_and_line():
    Path("count.rules").write_text(GAME + BOLD.replace("is 3", "is 2") + THE_REST)
    result = run("count.rules")
    assert (result.exit_code, result.stdout) == (1, "count.rules: 1 of 2 scenarios failed.\n")
    assert result.stderr.startswith('Failed: "Bold"\ncount.rules:20:5: This is not so.')
    data = json.loads(run("count.rules", "--json").stdout)
    assert (data["passed"], data["failed"], data["scenarios"][0]["problem"]["line"]) == (1, 1, 20)


def test_a_file_that_does_not_load_fails_and_the_others_still_run():
    Path("count.rules").write_text(GAME + BOLD)
    result = run("missing.rules", "count.rules")
    assert result.exit_code == 1 and "no such file" in result.stderr
    assert result.stdout.endswith("count.rules: 1 scenario passed.\n")


def test_coverage_lists_the_authors_rules_but_not_the_librarys_or_the_scenarios():
    Path("count.rules").write_text(GAME + BOLD)
    assert missed("count.rules") == [
        ("count.rules", 8, "refusal by small"),
        ("count.rules", 12, "else"),
        ("count.rules", 14, "ending four"),
    ]
    assert "  count.rules:12: else:\n" in run("count.rules", "--coverage").stdout


def test_coverage_is_pooled_over_files():
    Path("count.rules").write_text(GAME + BOLD)
    Path("scenarios/count.rules").write_text(HEADING + THE_REST)
    assert "reach all 6 rules and branches." in run("count.rules", "--coverage").stdout


def test_a_variant_answers_only_for_its_own_rules():
    Path("v.rules").write_text('variant "V" of "pig"\nrule cheer after turn:\n    say "Hooray."\n')
    assert missed("v.rules") == [("v.rules", 2, "rule cheer")]
