"""A variant's own name wins over one that a bundled game gains after its first release."""

import pytest

from rulelang import Limits, RulesError
from rulelang.check.checker import check
from rulelang.link.bundled import first_names
from rulelang.link.files import Files, bundled_games, path_of
from rulelang.link.linker import link
from rulelang.play.game import Game

DASH = path_of("games:dash.rules").read_text("utf-8")
LATER = """
use majority
kind Mood: calm, wild
option bonus = 1 in 0 to 9
track luck: bonus
track wear for each Path: 7
zone attic: face up
define spare = 2
piece Charm:
    | name   | power |
    | clover | 3     |
action pray:
    require lucky: luck > 50
to greet:
    say "Base: {luck} {spare} {calm} {first(Charm in supply).power} {player can pray}"
rule greeting after setup:
    greet
"""
BASE_SAYS = "Base: 1 2 calm 3 no"


def load(variant, options=None):
    texts = {"games:dash.rules": DASH + LATER, "mine.rules": f'variant "Mine" of "dash"\n{variant}'}
    linked = link("mine.rules", Files(Limits(), texts, only=False), Limits())
    return Game("mine.rules", linked.texts, check(linked, None, options))


def said(variant, value, options=None):
    game = load(f'{variant}\nrule mine after setup:\n    say "{{{value}}}"\n', options)
    return [line.text for line in game.start(1).story(1) if line.kind == "say"][-2:]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("variant", "value", "expected"),
    [
        ("track luck: 40", "luck", "40"),
        ("define luck = 41", "luck", "41"),
        ("track spare: 42", "spare", "42"),
        ("option bonus = 43 in 0 to 50", "bonus", "43"),
        ("define calm = 44", "calm", "44"),
        ("kind Weather: fine, spare", "spare", "Spare"),
        ("kind Weather: calm, windy", "calm < windy", "Yes"),
        ("piece Charm: 45 copies", "count(Charm in supply)", "45"),
        ('to greet:\n    say "Mine"', "46", "46"),
        ("action pray", "player can pray", "Yes"),
        ("action beg:\n    require lucky: no\nwaive lucky", "player can beg", "Yes"),
        (
            "change Charm:\n    | name | power |\n    | clover | big |",
            "first(Charm in supply).power",
            "Big",
        ),
        (
            "piece Ring:\n    | name | power |\n    | band | big |",
            "first(Ring in supply).power",
            "Big",
        ),
        (
            "change Charm:\n    | name | powers |\n    | clover | 47 |",
            "first(Charm in supply).powers",
            "47",
        ),
        ("piece Ring:\n    | name | wear |\n    | band | 48 |", "last(supply).wear", "48"),
    ],
)
def test_each_file_means_its_own(variant, value, expected):
    assert said(variant, value) == [BASE_SAYS, expected]


def test_a_variant_may_use_and_replace_a_later_name():
    assert said("replace define spare = 5\nset bonus = 4", "luck + spare") == [
        "Base: 4 5 calm 3 no",
        "9",
    ]
    assert said("waive lucky", "1")[0] == "Base: 1 2 calm 3 yes"


def test_settings_reach_only_the_variants_option():
    assert said("option bonus = 3 in 0 to 50", "bonus", {"bonus": 30}) == [BASE_SAYS, "30"]


def test_both_zones_are_on_the_table_under_their_own_keys():
    view = load("zone attic: face down").start(1).view(1)
    sights = {zone["key"]: zone["sight"] for zone in view["zones"]}
    assert (sights["attic"], sights["usual_attic"]) == ("face down", "face up")


def test_a_first_name_still_needs_replace():
    with pytest.raises(RulesError) as raised:
        load("zone pile: face up")
    assert [problem.code for problem in raised.value.problems] == ["declared-twice"]


def test_every_bundled_game_has_its_list():
    assert set(first_names()) == set(bundled_games().values())
