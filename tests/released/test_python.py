"""The Python API, as far as the release's manual describes it."""

import inspect
import json
import pickle
import pkgutil
import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulelang
from rulelang.bots import choose
from rulelang.studies import Arm, Study
from tests.released.using import (
    SAMPLES,
    missing_keys,
    outcome,
    random_game,
    samples,
    stored,
    views,
)

PYTHON = stored("python")
VIEWS = stored("views")
DASH = SAMPLES / "games/dash.rules"
REALM = SAMPLES / "games/realm.rules"
TICTACTOE = SAMPLES / "games/classics/tictactoe.rules"


@pytest.mark.sampled
@pytest.mark.parametrize("name", samples("programs/*"))
def test_a_program_from_the_manual_runs(name, copies):
    assert runpy.run_path(name, run_name="__main__")["rulelang"] is rulelang


def test_every_name_is_exported():
    assert set(PYTHON["exported"]) <= set(rulelang.__all__)
    assert all(callable(getattr(rulelang, name)) for name in PYTHON["exported"])


@pytest.mark.parametrize("name", PYTHON["signatures"])
def test_a_function_takes_the_same_arguments(name):
    old, signature = PYTHON["signatures"][name], inspect.signature(pkgutil.resolve_name(name))
    own = ["self"] if "self" in signature.parameters else []
    in_order = signature.bind(*own, *old["in_order"]).arguments
    assert all(in_order[argument] == argument for argument in old["in_order"])
    every = [*old["in_order"], *old["by_name_only"]]
    assert signature.bind(*own, **dict.fromkeys(every))
    fewest = signature.bind(*own, **{key: None for key in every if key not in old["defaults"]})
    fewest.apply_defaults()
    assert {key: fewest.arguments[key] for key in old["defaults"]} == old["defaults"]


@pytest.mark.parametrize("name", PYTHON["limits"])
def test_a_limit_is_no_lower_and_can_be_lowered(name):
    assert getattr(rulelang.Limits(), name) >= PYTHON["limits"][name]
    assert getattr(rulelang.Limits(**{name: 1}), name) == 1


def test_a_game_has_its_members():
    game = rulelang.load(game=DASH, players=3, options={"dragons": 8, "table_talk": False})
    assert isinstance(game, rulelang.Game)
    assert (game.title, game.players) == ("Dragon Dash", 3)
    assert game.options == {"dragons": 8, "paths_removed": 0, "table_talk": False}
    assert list(game.endings) == ["path_complete", "blocked", "out_of_paths", "unfinished"]
    assert game.cooperative is True and game.advice is False
    other = game.with_settings(players=4, options={"paths_removed": 2})
    assert (game.players, other.players) == (3, 4)
    assert other.options == {"dragons": 8, "paths_removed": 2, "table_talk": False}


def test_text_stands_in_for_the_file_and_is_pickled_with_the_game():
    text = TICTACTOE.read_text("utf-8").replace("Tic-tac-toe", "Noughts") + "track spare: 0\n"
    game = rulelang.load("noughts.rules", text=text)
    assert game.title == "Noughts"
    assert ("unused", text.count("\n")) in [(each.code, each.line) for each in game.warnings]
    assert random_game(pickle.loads(pickle.dumps(game)), 1) == random_game(game, 1)


def test_a_traced_game_tells_more_of_the_same_play():
    plain, traced = rulelang.load(DASH), rulelang.load(DASH, traced=True)
    assert len(traced.start(1).story(1)) > len(plain.start(1).story(1))
    assert random_game(traced, 1) == random_game(plain, 1)


def test_threads_share_a_game():
    game, seeds = rulelang.load(TICTACTOE), range(8)
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda seed: random_game(game, seed), seeds))
    assert together == [random_game(game, seed) for seed in seeds]


def test_a_state_is_played_to_its_result():
    state = rulelang.load(TICTACTOE).start(seed=1)
    assert isinstance(state, rulelang.State)
    assert (state.over, state.seat, state.turns, state.only_move()) == (False, 1, 1, None)
    start = state.copy()
    assert start == state and hash(start) == hash(state)
    state.play(move=state.parse(text="mark a1"))
    assert start != state and (state.seat, state.turns) == (2, 2)
    for square in ["B1", "C1", "B2", "A2", "C2", "B3", "A3"]:
        state.play(f"mark {square}")
    assert str(state.only_move()) == "mark C3"
    state.play(state.only_move())
    assert state.over and isinstance(state.result, rulelang.Result)
    assert outcome(state) == {
        "ending": "grid_full",
        "winners": [],
        "scores": [0, 0],
        "turns": 9,
        "tie": True,
    }


def test_a_move_points_at_things_in_the_view():
    state = rulelang.load(TICTACTOE).start(seed=1)
    move = state.moves()[1]
    assert isinstance(move, rulelang.Move)
    assert (str(move), move.action) == ("mark B1", "mark")
    assert move == state.parse("mark B1") != state.moves()[0]
    (argument,) = move.arguments
    assert (argument.name, argument.kind, argument.text) == ("square", "square", "B1")
    squares = state.view(seat=1)["boards"][0]["squares"]
    assert list(argument.keys) == [square["key"] for square in squares if square["name"] == "B1"]


def test_a_story_tells_the_last_move():
    state = rulelang.load(TICTACTOE).start(seed=1)
    state.play("mark B2")
    for seat in (1, None):
        assert any("B2" in line.text for line in state.story(seat=seat))


def test_a_sample_differs_only_in_what_the_seat_cannot_know():
    state = rulelang.load(REALM).start(seed=1)
    sample = state.sample(seat=1, seed=2)
    assert sample.view(1) == state.view(1)
    assert sample.view(2) != state.view(2)


@pytest.mark.sampled
@pytest.mark.parametrize("name", VIEWS)
def test_views_have_the_same_keys(name):
    view = VIEWS[name]
    assert missing_keys(view["keys"], views(name, view["seed"], view["moves"])) == []


def test_an_illegal_move_gives_its_reason_and_changes_nothing():
    state = rulelang.load(TICTACTOE).start(seed=1)
    state.play("mark A1")
    before = state.copy()
    with pytest.raises(rulelang.IllegalMove) as refusal:
        state.play("mark A1")
    assert (refusal.value.reason, refusal.value.requirement) == ("That square is taken.", "free")
    assert state == before
    assert state.refusal("mark A1").reason == "That square is taken."
    assert state.refusal("mark") is None


def test_a_mistake_in_the_rules_has_its_place(copies):
    with pytest.raises(rulelang.RulesError) as error:
        rulelang.load("drafts/misspelt.rules")
    (problem,) = error.value.problems
    assert isinstance(problem, rulelang.Problem)
    assert (problem.file, problem.line, problem.column) == ("drafts/misspelt.rules", 4, 18)
    assert problem.code == "unknown-name"
    assert "draw_tlie" in problem.message and "draw_tile" in problem.suggestion


def test_a_fault_changes_nothing():
    state = rulelang.load(SAMPLES / "drafts/biscuits.rules").start(seed=1)
    state.play("grab")
    state.play("grab")
    before = state.copy()
    with pytest.raises(rulelang.RulesError) as error:
        state.play("grab")
    assert error.value.problems[0].line == 14
    assert state == before


def test_a_damaged_record_is_refused_and_untouched(tmp_path):
    path, half = tmp_path / "half.json", (SAMPLES / "records/dash_midgame.json").read_bytes()[:900]
    path.write_bytes(half)
    with pytest.raises(rulelang.RecordError) as error:
        rulelang.Match.open(path)
    assert str(error.value) and path.read_bytes() == half


@pytest.mark.parametrize("bot", ["random", "greedy", "search", "search:50"])
def test_a_bot_gives_a_legal_move(bot):
    state = rulelang.load("tictactoe").start(seed=1)
    assert choose(state, bot, seed=1) in state.moves()


def test_the_random_bot_is_the_states_random_move():
    state = rulelang.load(DASH).start(seed=1)
    for seed in range(5):
        assert choose(state, "random", seed) == state.random_move(seed=seed)


def test_a_study_gives_the_same_data():
    data = Study([Arm.of(rulelang.load("tictactoe"), "random")], games=50, seed=1).run()
    assert missing_keys(PYTHON["study"]["keys"], json.loads(json.dumps(data))) == []
    assert data["wins"] == PYTHON["study"]["wins"]
