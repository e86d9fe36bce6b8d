"""A record stands alone, and nothing that is not this game's record is ever overwritten."""

import json
import shutil

import pytest

import rulelang
from rulelang import Match, RecordError
from tests.contract.games import load
from tests.profile import ROOT, size


def played(game, moves, seed=3):
    match = Match(game, seed)
    while len(match.entries) < moves and not match.state.over:
        match.play(match.state.random_move(seed))
    return match


@pytest.mark.parametrize("name", size(["liars_dice"], ["dash", "realm", "hearts", "liars_dice"]))
def test_a_record_saved_at_any_decision_resumes_to_the_same_state(name, tmp_path):
    match = Match(load(name), 5)
    for _ in range(size(4, 20)):
        match.save(tmp_path / "game.json")
        assert Match.open(tmp_path / "game.json").state == match.state
        if not match.state.over:
            match.play(match.state.random_move(5))


def test_a_record_opens_after_its_rule_files_are_deleted(tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "games", tmp_path / "games")
    matches = {
        name: played(rulelang.load(folder / f"{name}.rules"), 3)
        for name in ("midnight_masquerade", "windmills")
    }
    for name, match in matches.items():
        match.save(tmp_path / f"{name}.json")
    shutil.rmtree(folder)
    for name, match in matches.items():
        resumed = Match.open(tmp_path / f"{name}.json")
        assert resumed.states == match.states
        assert resumed.state.moves() == match.state.moves()


def test_a_record_cut_off_anywhere_is_refused_and_kept(tmp_path):
    match, path = played(load("pig"), 4), tmp_path / "game.json"
    whole = match.record().to_json().rstrip()
    for length in range(0, len(whole), size(97, 1)):
        path.write_text(whole[:length])
        with pytest.raises(RecordError, match=r"game\.json is (cut off|not a rulelang record)"):
            Match.open(path)
        with pytest.raises(RecordError, match="already exists"):
            match.save(path)
        assert path.read_text() == whole[:length]


@pytest.mark.parametrize(
    "content",
    [b"Dear diary", b"\xff\xfe\x00", b"[]", b'{"format": "other"}', b"[" * 100_000],
    ids=["words", "binary", "list", "other", "deep"],
)
def test_a_foreign_file_is_refused_and_kept(content, tmp_path):
    path = tmp_path / "notes.json"
    path.write_bytes(content)
    with pytest.raises(RecordError, match=r"notes\.json is not a rulelang record"):
        Match.open(path)
    with pytest.raises(RecordError, match="already exists"):
        played(load("pig"), 1).save(path)
    assert path.read_bytes() == content


def test_the_record_of_another_game_is_kept(tmp_path):
    path = tmp_path / "game.json"
    played(load("pig"), 2, seed=1).save(path)
    before = path.read_bytes()
    with pytest.raises(RecordError, match="already exists"):
        played(load("pig"), 2, seed=2).save(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"version": 99}, "newer rulelang"),
        ({"seed": "seven"}, "`seed` is missing or wrong"),
        ({"files": {}}, "`files` is missing or wrong"),
        ({"moves": [{"seat": 1, "move": "fly", "chance": []}]}, "move 1 .* is not legal"),
        ({"moves": [{"seat": 1, "move": "roll", "chance": ["rolled 7"]}]}, "does not lead to"),
    ],
)
def test_a_damaged_record_says_what_is_wrong(change, complaint, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(json.loads(played(load("pig"), 2).record().to_json()) | change))
    with pytest.raises(RecordError, match=complaint):
        Match.open(path)
