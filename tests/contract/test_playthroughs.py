import pytest

from tests.contract.playthroughs import FOLDER, RECORDED, playthrough

ADVICE = "If this is meant, run `python -m tests.contract.playthroughs`."


@pytest.mark.sampled
@pytest.mark.parametrize("name", RECORDED)
def test_the_game_plays_as_recorded(name):
    path = FOLDER / f"{name}.txt"
    assert path.is_file(), f"There is no playthrough of this game yet. {ADVICE}"
    assert playthrough(name) == path.read_text("utf-8"), ADVICE


def test_every_playthrough_is_of_a_shipped_game():
    assert {path.stem for path in FOLDER.iterdir()} <= set(RECORDED)
