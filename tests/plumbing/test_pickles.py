import copy
import pickle
from pathlib import Path

import pytest

import rulelang
from rulelang.play import game as games


def test_a_state_passes_whole_with_its_limits_and_tracing():
    limits = rulelang.Limits(turns=7)
    state = rulelang.load("pig", limits=limits, traced=True).start(3)
    passed = pickle.loads(pickle.dumps(state))
    assert passed == state and passed.game.program.traced
    assert passed.game.recipe.limits == copy.deepcopy(limits) == limits
    assert not pickle.loads(pickle.dumps(rulelang.load("pig"))).program.traced


@pytest.mark.parametrize("make", [lambda game: game, lambda game: game.start(1), rulelang.Match])
def test_a_pickle_of_another_version_is_refused(make, monkeypatch):
    with monkeypatch.context() as other:
        other.setattr(games, "code_hash", lambda: "another")
        data = pickle.dumps(make(rulelang.load("pig")))
    with pytest.raises(pickle.UnpicklingError, match="another version of rulelang"):
        pickle.loads(data)


@pytest.mark.parametrize("what", ["game", "state", "match"])
def test_a_pickle_of_the_first_release_is_refused(what):
    data = (Path(__file__).parent / "pickles_of_0.1.0" / f"{what}.pickle").read_bytes()
    with pytest.raises(pickle.UnpicklingError, match="another version of rulelang"):
        pickle.loads(data)
