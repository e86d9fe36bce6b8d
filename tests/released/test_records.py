"""Records saved by the release open, whole."""

import json

import pytest

import rulelang
from tests.released.using import (
    SAMPLES,
    command,
    digest,
    losses,
    position,
    read_json,
    record_losses,
    stored,
)

RECORDS = stored("records")
SET_UP = [name for name, record in RECORDS.items() if record["position"]]
FAULTY = [name for name, record in RECORDS.items() if record["fault"]]
SOUND = [name for name in RECORDS if name not in FAULTY]


@pytest.mark.sampled
@pytest.mark.parametrize("name", SET_UP)
def test_it_opens_where_it_was_left_and_is_saved_again_whole(name, tmp_path):
    match = rulelang.Match.open(SAMPLES / name)
    assert position(match.state) == RECORDS[name]["position"]
    match.save(tmp_path / "again.json")
    assert record_losses(read_json(SAMPLES / name), read_json(tmp_path / "again.json")) == []


@pytest.mark.sampled
@pytest.mark.parametrize("name", SOUND)
def test_it_replays(name):
    result = command("replay", SAMPLES / name)
    assert result.exit_code == 0, result.output
    assert RECORDS[name]["resumed"]["game"] in result.stdout


@pytest.mark.sampled
@pytest.mark.parametrize("name", SOUND)
def test_it_resumes_to_the_same_end(name, tmp_path):
    old, path = read_json(SAMPLES / name), tmp_path / "game.json"
    path.write_bytes((SAMPLES / name).read_bytes())
    result = command("resume", path, "--seats", "random", "--engine", "interpreter", "--json")
    assert result.exit_code == 0, result.output
    assert losses(RECORDS[name]["resumed"], json.loads(result.stdout)) == []
    new = read_json(path)
    assert digest(move["move"] for move in new["moves"]) == RECORDS[name]["digest"]
    so_far = new | {"moves": new["moves"][: len(old["moves"])], "seats": old["seats"]}
    assert record_losses(old, so_far) == []


@pytest.mark.sampled
@pytest.mark.parametrize("name", FAULTY)
@pytest.mark.parametrize("verb", ["replay", "resume"])
def test_it_shows_its_fault_and_keeps_it(verb, name, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes((SAMPLES / name).read_bytes())
    result = command(verb, path)
    assert result.exit_code == 1
    assert RECORDS[name]["fault"] in result.stderr
    assert record_losses(read_json(SAMPLES / name), read_json(path)) == []
