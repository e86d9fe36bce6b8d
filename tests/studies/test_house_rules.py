"""What a study says of a variant's own rules, and what it says to a reader without a terminal."""

from pathlib import Path

import pytest

from rulelang import load
from rulelang.studies import Arm
from rulelang.studies.outline import outline
from tests.studies.samples import arm, findings_of, gems, json_of, study

RULES = """
rule cheer after throw:
    if cube.face > 0:
        say "Thrown."
    else:
        say "Dropped."
rule sulk after throw when cube.face > 6:
    say "Oh."
"""


def arms(base, lines):
    Path("mine.rules").write_text(f'variant "Mine" of "{base}"\n{lines}')
    return [Arm.of(load(name), "random") for name in (base, "mine.rules")]


def test_each_rule_of_a_variant_is_counted(toss):
    arms(toss, RULES)
    data = json_of("simulate", "mine.rules", "--games", 40, "--seats", "random", "--jobs", 1)
    cheer, sulk = data["details"]["house_rules"]
    assert [(r["name"], r["line"], r["times"]) for r in (cheer, sulk)] == [
        ("cheer", 3, 40),
        ("sulk", 8, 0),
    ]
    assert [(b["text"], b["times"]) for b in cheer["branches"]] == [
        ("if cube.face > 0", 40),
        ("else", 0),
    ]


def test_a_comparison_tells_first_of_the_rule_that_never_applied(toss):
    told = [f[:3] for f in findings_of(*arms(toss, RULES)) if f.headline.startswith("The rule")]
    assert [each[:2] for each in told] == [
        ("warning", "The rule “sulk” (line 8) never applied."),
        ("plain", "The rule “cheer” (line 3) applies 1.0 times a game."),
    ]
    assert told[1][2] == "`if cube.face > 0`: 1.0 times a game. `else`: never."


@pytest.mark.parametrize("is_read", [False, True])
def test_new_words_on_a_card_that_no_rule_reads_are_pointed_out(toss, is_read):
    base = gems(*(f"{worth} | Shines." for worth in range(1, 7)))
    Path("gems.rules").write_text(base.replace("| worth |", "| worth | power |"))
    lines = "change Gem:\n    | name  | power |\n    | gem 2 | Take two turns. |\n"
    if is_read:
        lines += (
            'after turn when any(gem in stall where gem.power is "Shines."):\n    say "Dull."\n'
        )
    headlines = [f.headline for f in findings_of(*arms("gems.rules", lines), games=20)]
    assert ("No rule reads the new “power” of gem 2." in headlines) != is_read


@pytest.mark.parametrize("options", [{}, {"brittle": True}, {"odds": 6}])
@pytest.mark.parametrize("games", [5, 60])
@pytest.mark.parametrize("compared", [False, True])
def test_a_reader_without_a_terminal_hears_of_no_flag_or_seed(toss, options, games, compared):
    played = [arm(label="as it is")] * compared + [arm(**options)]
    data = study(*played, games=games)
    assert "seed" in repr(outline(played, data))
    told = repr(outline(played, data, has_terminal=False))
    assert [word for word in ("--", "seed", "rulelang ") if word in told] == []
