"""The release's routes still answer, and the folders that it kept still open."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest

from tests.released.using import (
    SAMPLES,
    answer,
    losses,
    missing_keys,
    read_json,
    record_losses,
    serving,
    stored,
    visit_every_route,
)

ROUTES = stored("routes")
TABLES = stored("tables")


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(shutil.copytree(SAMPLES, tmp_path_factory.mktemp("routes") / "samples"))
        return visit_every_route()


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_answers_with_the_same_status_and_keys(name, replies):
    status, data = replies[name]
    assert status == ROUTES[name]["status"]
    assert missing_keys(ROUTES[name]["keys"], data) == []


def released_folder_name(game):
    """The release names a folder after where the rule file lies, so a sample cannot carry it."""
    path = Path(answer("describe", game)["file"]).resolve()
    return f"{path.stem[:40]}-{hashlib.sha256(os.fsencode(path)).hexdigest()[:8]}"


@pytest.mark.sampled
@pytest.mark.parametrize("name", TABLES)
def test_a_kept_game_goes_on_with_the_same_links(name, copies):
    table, sample = TABLES[name], SAMPLES / name
    notes = read_json(sample / "table.json")
    record = read_json(sample / notes["record"])
    shutil.copytree(sample, copies / "kept" / released_folder_name(table["game"]))
    keys = {"host": notes["host_key"]} | {f"seat {n}": key for key, n in notes["seat_keys"].items()}

    with serving(table["game"], "--pace", "60", RULELANG_TABLES="kept") as server:
        assert server.host_key == notes["host_key"]
        host = server.get("GET /api/table")["host"]
        assert host["trouble"] is None
        assert host["links"] == {str(seat): key for key, seat in notes["seat_keys"].items()}
        assert record_losses(record, server.get("GET /api/record")) == []
        for who, key in keys.items():
            game = server.get(f"GET /api/table?seat={table['deciding']}", key=key)["game"]
            seen = game | {"moves": [move["text"] for move in game["moves"]]}
            assert losses(table["seen"][who], seen) == []
        move = {"moment": game["moment"], "move": table["next_move"]}
        server.get("POST /api/move", move, keys[table["mover"]])
        continued = server.get("GET /api/record")

    assert continued["moves"][len(record["moves"])]["move"] == table["next_move"]
    kept = [read_json(path) for path in copies.glob("kept/**/*.json")]
    earlier = [p for p in sample.glob("*.json") if p.name not in ("table.json", notes["record"])]
    for wanted in [continued, *map(read_json, earlier)]:
        assert any(record_losses(wanted, each) == [] for each in kept)
