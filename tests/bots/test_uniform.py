"""`random` picks an action first, and `uniform` is even over all the legal moves."""

from collections import Counter

import pytest

import rulelang
from rulelang.bots import choose
from rulelang.lower.candidates import Search
from rulelang.studies.plan import game_seeds
from rulelang.tools.fuzzer import Hunt
from rulelang.tools.settings import Setting
from tests.studies.samples import arm, study

PLACE_OR_PASS = """game "Place or pass"
players 1
board grid: 3 by 3 squares
piece Stone: 9 copies
turn:
    player takes place or pass
action place(point in grid):
    require free: point is not A1
    move 1 from supply to point
action pass
ending placed when count(supply) < 9: player wins
ending passed when yes: player loses
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "game.rules").write_text(text)
        return rulelang.load(tmp_path / "game.rules")

    return load


@pytest.mark.parametrize(("bot", "share"), [("random", 1 / 2), ("uniform", 1 / 9)])
def test_how_often_each_passes(load, bot, share):
    state = load(PLACE_OR_PASS).start(1)
    moves = Counter(str(choose(state, bot, seed)) for seed in range(900))
    assert set(moves) == {str(move) for move in state.moves()}
    assert moves["pass"] == pytest.approx(900 * share, abs=45)


@pytest.mark.parametrize("seats", ["random", "uniform", "uniform,random", "random,uniform"])
def test_a_study_plays_the_games_that_the_bots_would(load, seats):
    text = PLACE_OR_PASS.replace("players 1", "players 2")
    game, first = load(text), seats.split(",")[0]
    data = study(arm(text, seats), games=60)
    moves = [str(choose(game.start(seed), first, seed)) for seed in game_seeds(1, 60)]
    assert data["endings"]["passed"] == moves.count("pass")


@pytest.mark.parametrize(
    "guards",
    [
        ["require one: b is not 2"],
        ["require one: a > 1", "require two: b + c > 3", "require three: a is not 3"],
        ["require one: b > 1", "require two: a is not 1"],
        ["require one: a + b is not 4"],
        ["let twice = 2 * a", "require one: b < twice"],
        ["let twice = 2 * b", "require one: a < twice"],
    ],
)
def test_counting_once_for_all_values_of_a_parameter_draws_the_same(load, monkeypatch, guards):
    text = """game "Three numbers"
players 1
turn:
    player takes name or pass
action pass
ending over when turn_number is 2: tie
action name(a in 1 to 5, b in 1 to 3, c in 1 to 2):
""" + "".join(f"    {guard}\n" for guard in guards)
    shared = load(text).start(1)
    monkeypatch.setattr(Search, "_about_first", lambda *_: None)
    plain = load(text).start(1)
    for seed in range(60):
        assert shared.random_move(seed, True).text == plain.random_move(seed, True).text


def test_fuzz_finds_what_only_uniform_comes_to(load):
    game = load("""game "Long way"
players 1
track placed: 0
turn:
    player takes place or pass
action place(n in 1 to 20):
    add 1 to placed
    say "{1 mod (10 - placed)}"
action pass:
    end passed
ending passed: tie
""")
    hunt = Hunt(game, "interpreter")
    hunt.search(Setting(1, {}), range(1, 7))
    assert [finding.moves for finding in hunt.findings()] == [10]
