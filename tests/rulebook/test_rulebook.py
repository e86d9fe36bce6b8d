import json
import re
from itertools import islice

import pytest
from click.testing import CliRunner

import rulelang
from rulelang.cli import main
from rulelang.rulebook import explain, sections
from tests.contract.games import GAMES, VARIANTS, load

WORDLESS = """game "Egg Hunt"
players 2 to 3
option goal = 4 in 1 to 9
option foxes = no
piece Egg:
    | name       | copies | worth |
    | brown egg  | 5      | 1     |
    | golden egg | 1      | 3     |
die luck: 1 to 6
zone hay_stack: face down
zone basket for each player: seen by owner
setup:
    move all Egg from supply to hay_stack
    shuffle hay_stack
turn:
    player takes dig_in or take_a_nap
action dig_in:
    require stocked: hay_stack is not empty
    roll luck
    if luck.face >= 3:
        move 1 from hay_stack to player.basket
action take_a_nap
rule fox_raid after take_a_nap when foxes:
    move up to 1 from player.basket to hay_stack
score(p): sum(egg.worth for each egg in p.basket)
ending rich when score(player) >= goal: player wins
"""


def texts(data):
    if isinstance(data, str):
        return [data]
    parts = [v for k, v in data.items() if k != "kind"] if isinstance(data, dict) else data
    return [text for part in parts for text in texts(part)]


def told(book):
    return {section.title: texts(section.as_data()["blocks"]) for section in book}


def whole(book):
    return "\n".join(texts([section.as_data() for section in book]))


@pytest.fixture
def write(tmp_path):
    (tmp_path / "hunt.rules").write_text(WORDLESS)

    def variant(lines=None, of="hunt.rules", **options):
        path = tmp_path / "hunt.rules"
        if lines:
            path = tmp_path / "mine.rules"
            path.write_text(f'variant "Mine" of "{of}"\n{lines}\n')
        return rulelang.load(str(path), options=options)

    return variant


def test_with_no_words_the_rules_are_put_into_sentences_in_a_rulebooks_order(write):
    book = told(sections(write()))
    assert list(book) == [
        "The aim",
        "Players and options",
        "In the box",
        "On the table",
        "Setting up",
        "A turn",
        "The choices",
        "How it ends",
        "Scoring",
    ]
    assert book["Setting up"] == ["Put all the eggs in the hay stack.", "Shuffle the hay stack."]
    assert book["The choices"] == [
        "Dig in",
        "Only if the hay stack holds something.",
        "Roll the luck.",
        "If what the luck shows is at least 3, move the top egg from the hay stack to your basket.",
        "Take a nap",
        "Nothing happens.",
    ]
    assert book["Scoring"] == ["Your score is the total worth of the eggs in your basket."]


def test_options_are_worked_out_and_switch_rules_on_and_off(write):
    book = told(sections(write(goal=7, foxes=True)))
    assert "at least 7, you win." in book["How it ends"][-1]
    assert book["Special rules"][0].startswith("Fox raid: After “take a nap”, move")


def test_the_authors_words_stand_in_for_the_rules(write):
    book = told(sections(write('help dig_in: "Roll, and hope for {goal - 1} or more."')))
    assert book["The choices"][:2] == ["Dig in", "Roll, and hope for 3 or more."]
    assert "Roll the luck." not in book["The choices"]


@pytest.mark.parametrize(
    ("lines", "change"),
    [
        ("set goal = 6", "Goal: 6 instead of 4."),
        (
            "change Egg:\n    | name | worth |\n    | golden egg | 5 |",
            "Golden egg: worth 5 instead of 3.",
        ),
        ("add to Egg:\n    | name | worth |\n    | blue egg | 2 |", "New egg: blue egg, worth 2."),
        (
            "rule sleepy after dig_in:\n    shuffle hay_stack",
            "New special rule “sleepy”: After “dig in”, shuffle the hay stack.",
        ),
        (
            "replace action take_a_nap:\n    roll luck",
            "Changed choice “take a nap”: Roll the luck.",
        ),
        ("remove fox_raid", "Left out: the special rule “fox raid”."),
        ("replace players 2", "It is for 2 players, not 2 or 3 players."),
    ],
)
def test_a_variant_opens_with_what_it_changes(write, lines, change):
    first = next(iter(told(sections(write(lines))).items()))
    assert first == ("What this variant changes from Egg Hunt", [change])


def test_a_variants_new_rule_is_told_in_its_words_and_in_full(write):
    game = write('action hum, offered with dig_in:\n    roll luck\nhelp hum: "La."')
    first = next(iter(told(sections(game)).values()))
    assert first == ["New choice “hum”:", "La.", "In full:", "Roll the luck."]


def test_words_that_a_variant_has_outdated_say_so(write):
    game = write("rule keep_it instead of let_land:\n    shuffle pile", of="dash")
    assert "keep it" in whole(explain(game, "let it land")).lower()


@pytest.mark.sampled
@pytest.mark.parametrize("name", GAMES | VARIANTS)
def test_every_game_has_a_rulebook_with_no_code_names(name):
    book = sections(load(name))
    assert "A turn" in told(book)
    assert not re.findall(r"\w+_\w+|[{}\ue000\ue001]|\bNone\b|[a-z]\(", whole(book))


@pytest.mark.sampled
@pytest.mark.parametrize("name", GAMES)
def test_every_card_choice_zone_and_tracker_can_be_asked_about(name):
    game = load(name)
    components = game.rules.components
    things = [*islice(components.designs(), 30), *components.families[2:], *components.trackers]
    names = [thing.name for thing in things] + [move.action for move in game.start(1).moves()[:1]]
    for asked in set(names) - {"choose", "done"}:
        assert all(section.blocks for section in explain(game, asked)), asked


def test_a_card_is_explained_with_its_rule_in_any_letter_case():
    answer = whole(explain(load("realm"), "fire SWAMP"))
    assert "Sneak: 9." in answer and "If you fail at the Fire Swamp, you lose a card." in answer


@pytest.mark.parametrize(
    ("name", "asked", "title"),
    [("dash", "🪖", "Helmet"), ("dash", "🛡", "Shield"), ("realm", "dice", "Die")],
)
def test_a_symbol_or_a_plural_can_be_asked_about(name, asked, title):
    assert title in told(explain(load(name), asked))


def test_an_unknown_word_gets_the_nearest():
    with pytest.raises(LookupError, match="Did you mean Fire Swamp"):
        explain(load("realm"), "Fire Swomp")


def test_the_command_prints_it_and_gives_json():
    shown = CliRunner().invoke(main, ["rulebook", "dash", "--set", "dragons=5"]).output
    assert "the 5 dragons" in " ".join(shown.split())
    data = json.loads(CliRunner().invoke(main, ["rulebook", "dash", "--json"]).output)
    assert (data["title"], data["sections"][0]["title"]) == ("Dragon Dash", "The aim")
