"""What a variant takes away falls silent, and what it breaks is told at its own line."""

import pytest

from rulelang import RulesError, load
from rulelang.bots import choose
from rulelang.rulebook import sections
from rulelang.tools.diagnosis import problems_in
from tests.house_rules.mending import mistakes_of
from tests.profile import ROOT, some


def removable(name):
    components = load(name).rules.components
    kinds = [k.name for k in components.any_piece.family() if k.parent and not k.faces]
    return [(name, kind) for kind in kinds] + [(name, f'"{d.name}"') for d in components.designs()]


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["dash", "realm"])
def test_any_kind_and_any_card_that_a_rule_names_can_be_removed(name):
    text = load(name).recipe.texts[f"games:{name}.rules"].partition("# ---- Words")[0]
    found = [what for _, what in removable(name) if what[0] != '"' or what in text]
    assert len(found) > 3
    for what in some(found, 5):
        assert mistakes_of(f'variant "Mine" of "{name}"\nremove {what}\n') == [], what


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("base", "what"),
    [
        ("realm", "Rockslide"),
        ("realm", "Event"),
        ("realm", "Enhancement"),
        ("realm", '"Lucky Socks"'),
        ("realm", '"red 12"'),
        ("realm", "take_card"),
        ("dash", "Dragon"),
        ("dash", "Gear"),
        ("dash", "fend_off"),
    ],
)
def test_the_game_is_played_without_it(game, base, what):
    loaded = game(f"remove {what}", of=base)
    assert sections(loaded)
    state, name = loaded.start(3), what.strip('"')
    for _ in range(40):
        if not state.over:
            assert not [move for move in state.moves() if name in (move.action, move.text)]
            state.play(state.random_move(3))
    components = loaded.rules.components
    kinds = {kind.name for design in components.pieces for kind in design.kind.lineage()}
    assert name not in kinds | {design.name for design in components.pieces}


def test_a_variant_that_mentions_what_it_has_removed_is_told_so(problems):
    lines = 'remove "Fire Swamp"\nafter fail(place) when place is "Fire Swamp":\n    stop'
    (problem,) = problems(lines)
    assert (problem.line, problem.suggestion) == (3, "It is removed on line 2.")


@pytest.mark.sampled
@pytest.mark.parametrize(
    "lines",
    [
        "replace option hand_limit = 7 in 5 to 12",
        "replace track hand_limit: 7",
        "remove wings_of_speed\nreplace action roll_again\nreplace piece Enhancement:\n"
        "| name | copies | level | use | sneak | search | storm | dice | coins | stones |\n"
        "| Rope | 12 | 1 | lasting | 1 | | | | | |",
    ],
)
def test_a_definition_or_a_whole_table_of_the_base_can_be_replaced(problems, lines):
    assert problems(lines) == []


def test_what_is_removed_cannot_be_changed(problems):
    (problem,) = problems("remove Gear\nadd to Gear:\n| name |\n| lance |", of="dash")
    assert problem.message == "There is no `Gear` to add to."


def test_what_is_removed_can_be_declared_anew(game):
    loaded = game("remove Gear\npiece Gear: lance", of="dash")
    assert "lance" in [design.name for design in loaded.rules.components.pieces]


@pytest.mark.parametrize(
    "line",
    ["remove hand", "replace define hand_limit = yes", "replace piece Location: 20 copies"],
)
def test_an_error_in_the_base_is_put_at_the_line_that_causes_it(problems, line):
    found = problems(f"set side = alley\n{line}\nreplace define alley_fee = 1")
    assert {(problem.file, problem.line) for problem in found} == {("mine.rules", 3)}
    assert "games:realm.rules:" in found[0].suggestion


def test_the_cause_is_found_in_a_variant_that_another_builds_on(variant):
    variant("remove pile", of="dash", name="first.rules")
    found = problems_in(variant("set dragons = 3", of="first.rules"))
    assert {(problem.file, problem.line) for problem in found} == {("first.rules", 2)}


def test_a_fault_in_the_base_names_the_variants_line_and_asks_for_no_edit_there(game):
    with pytest.raises(RulesError) as raised:
        game("after setup:\n    repeat 40 times:\n        draw_tile", of="dash").start(1)
    (problem,) = raised.value.problems
    assert (problem.file, problem.line) == ("mine.rules", 4)
    assert "move up to" not in problem.suggestion and "in the variant" in problem.suggestion


def test_a_base_step_takes_a_kind_that_only_one_of_its_branches_is_for(game):
    state = game('after setup:\n    resolve(first("Goblins! left" in deck))').start(1)
    while not state.turns:
        state.play(state.random_move(1))
    assert any("Goblins!" in line.text for line in state.story(1))


def test_a_call_that_lacks_something_is_shown_how_the_game_itself_does_it(problems):
    (problem,) = problems("after lay:\n    let spot = roll_square\n    show spot", of="dash")
    assert "= roll_square(avoiding: " in problem.suggestion


def test_a_random_card_of_an_empty_hand_is_none(game):
    state = game("before setup:\n    move random(seat(2).hand) to seat(1).hand").start(1)
    assert not [line for line in state.story(1) if "random" in line.text]


def test_bots_finish_the_race_with_a_path():
    race, endings = load(ROOT / "examples/variants/dragon_race.rules"), []
    for seed in range(20):
        state = race.start(seed)
        while not state.over:
            state.play(choose(state, "greedy", seed))
        endings.append(state.result.ending)
    assert endings.count("path_complete") >= 10


def test_a_rule_for_each_of_five_hundred_cards(folder):
    rules = "".join(
        f'{timing} play("{n}"):\n    add {n} to player.points\n    move up to 1 from deck to box\n'
        for n in range(1, 501)
        for timing in ["after" if n % 2 else "instead of"]
    )
    text = f"""game "Many"
players 1
piece Card: for each n in 1 to 500
zone deck: face up
track points for each player: 0
turn:
    player takes play
action play(card in supply):
    move card to deck
ending over when player.points > 2000: player wins
{rules}"""
    state = load("many.rules", text=text).start(1)
    for move in ("play 499", "play 2", "play 500"):
        state.play(move)
    assert state.view(1)["seats"][0]["trackers"][0]["value"] == 1001
