from pathlib import Path

import pytest

import rulelang
from rulelang.link.files import bundled_games
from rulelang.play.playouts import perft, play_out, random_games
from tests.contract import games
from tests.engines.lockstep import assert_same
from tests.profile import LONG, ROOT, size, some

EXAMPLES = [
    str(path.relative_to(ROOT))
    for path in sorted((ROOT / "examples").rglob("*.rules"))
    if path.parent.name != "scenarios" and not path.read_text("utf-8").count("\nlibrary ")
]
# Compiling is what takes the time, so the quick profile leaves out most examples.
SAMPLED = some(
    [name for name in EXAMPLES if LONG or "variants" not in name or "roaming" in name], 5
)
# Between them: hidden cards, dice, sets wider than a word, and moves tried on a copy.
OPTIMISED = ("dash", "pig", "go", "othello")


@pytest.mark.sampled
@pytest.mark.parametrize("name", [*bundled_games(), *SAMPLED])
def test_both_engines_give_the_same_moves_and_bytes(name):
    game = games.load(Path(name).stem)
    assert_same(game, range(size(2, 20)), size(150, 3000), size(13, 7), LONG or name in OPTIMISED)


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["dash", "kuhn_poker", "pig"])
def test_a_native_playout_is_the_random_bots_game(name):
    game = rulelang.load(name)
    found = []
    for batch in random_games(game, range(40, 46), "native"):
        for n in range(len(batch.seeds)):
            scores = batch.scores[n * game.players :][: game.players].tolist()
            found.append((game.endings[batch.endings[n]], scores, batch.turns[n], batch.moves[n]))
    expected = []
    for seed in range(40, 46):
        state, moves = game.start(seed), 0
        while not state.over:
            if moves <= 1:
                end = play_out(state, seed, "native")
            state.play(state.random_move(seed))
            moves += 1
        assert state == end
        expected.append((state.result.ending, state.result.scores, state.result.turns, moves))
    assert found == expected


def test_batches_cover_every_seed_once_on_either_engine():
    game = rulelang.load("pig")

    def moves(engine):
        return [n for batch in random_games(game, range(30), engine) for n in batch.moves]

    assert len(moves("interpreter")) == 30
    assert moves("interpreter") == moves("native")


@pytest.mark.parametrize("engine", ["interpreter", "native"])
def test_perft_stops_at_finished_games(engine):
    assert perft(rulelang.load("kuhn_poker"), 4, engine) == [2, 4, 2, 0]
