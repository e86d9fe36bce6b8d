"""A scenario that is written from a game passes, and notices when its rule changes."""

import pytest

import rulelang
from rulelang.link.files import bundled_games, path_of
from rulelang.play.match import Match
from rulelang.play.scenarios import trials
from rulelang.tools.scenario_writer import NoScenario, with_scenario
from tests.profile import LONG, ROOT

EXAMPLES = sorted((ROOT / "examples" / "games").glob("*.rules"))
EVERY_GAME = [*map(path_of, bundled_games().values()), *EXAMPLES]
UNLIKE = ("dash", "backgammon", "liars_dice", "lantern_night", "picnic", "homesteads")


def played(game, moves):
    match = Match(game, 3)
    while not match.state.over and len(match.entries) < moves:
        match.play(match.state.random_move(3))
    return match


def failures(name, text):
    return [problem for trial in trials(name, text=text) if (problem := trial.run())]


@pytest.mark.sampled
@pytest.mark.parametrize(
    "path", [p for p in EVERY_GAME if LONG or p.stem in UNLIKE], ids=lambda p: p.stem
)
def test_a_move_of_any_game_can_be_kept(path):
    match, text = played(rulelang.load(path), 40), path.read_text("utf-8")
    written = with_scenario(str(path), text, match, len(match.entries) - 1, 'A "kept" {move}')
    assert written.text.startswith(text) and "expect" in written.text.removeprefix(text)
    assert failures(str(path), written.text) == []


def test_it_fails_once_the_rule_is_gone():
    rule = "after lay:\n    move 1 Dragon from pile to box\n"
    text = f'variant "Mine" of "dash"\n{rule}'
    match = played(rulelang.load("mine.rules", text=text), 1)
    written = with_scenario("mine.rules", text, match, 0, "A dragon leaves")
    assert written.left_out == []
    assert len(failures("mine.rules", written.text.replace(rule, ""))) == 1


def test_it_fails_when_another_piece_is_moved():
    text = 'variant "Mine" of "dash"\nafter lay:\n    move 1 Dragon from pile to box\n'
    match = played(rulelang.load("mine.rules", text=text), 1)
    written = with_scenario("mine.rules", text, match, 0, "A dragon leaves")
    assert (
        len(failures("mine.rules", written.text.replace("1 Dragon from pile", "1 Path from pile")))
        == 1
    )


def test_a_move_of_the_setup_is_refused():
    text = 'variant "Mine" of "realm"\n'
    with pytest.raises(NoScenario, match="setting up"):
        with_scenario("mine.rules", text, played(rulelang.load("realm"), 1), 0, "Keeping")


def test_a_scenario_can_number_its_turn_and_round():
    text = """variant "Mine" of "pig"
scenario "Late":
    given turn 30
    given round 2
    a turn begins
    expect turn_number is 30 and round_number is 2
"""
    assert failures("mine.rules", text) == []
    [late] = failures("mine.rules", text + "    given turn 31\n")
    assert "between two turns" in late.message
    with pytest.raises(rulelang.RulesError, match="from 1 to"):
        failures("mine.rules", text.replace("turn 30", "turn 0"))
