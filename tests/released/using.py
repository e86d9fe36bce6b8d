"""Use rulelang as its users do: by the documented API, the command line and HTTP."""

import contextlib
import hashlib
import json
import os
import re
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from pathlib import Path

from click.testing import CliRunner

import rulelang
from rulelang.cli import main

SAMPLES = Path(__file__).parent / "0.1.0"
_PATIENCE_SECONDS = 120
_JSON_TYPES = {
    bool: "yes or no",
    int: "number",
    float: "number",
    str: "text",
    list: "list",
    dict: "object",
}


def read_json(path):
    return json.loads(Path(path).read_bytes())


def stored(name):
    """What the release did."""
    return read_json(SAMPLES / "expected" / f"{name}.json")


def samples(*patterns):
    paths = [path for pattern in patterns for path in sorted(SAMPLES.glob(pattern))]
    return [path.relative_to(SAMPLES).as_posix() for path in paths]


def command(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


def answer(*arguments):
    result = command(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def digest(texts):
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]


def outcome(state):
    names = ("ending", "winners", "scores", "turns", "tie")
    return json.loads(json.dumps({name: getattr(state.result, name) for name in names}))


def position(state):
    return {
        "seat": state.seat,
        "turns": state.turns,
        "moves": [str(move) for move in state.moves()],
        "result": outcome(state) if state.over else None,
    }


def random_game(game, seed):
    state, texts = game.start(seed), []
    while not state.over:
        move = state.random_move(seed)
        texts.append(str(move))
        state.play(move)
    return outcome(state) | {"moves": len(texts), "first": texts[:3], "digest": digest(texts)}


def views(name, seed, moves):
    """What each seat and an onlooker know, at each of the first moves of a random game."""
    state, found = rulelang.load(SAMPLES / name).start(seed), []
    for _ in range(moves):
        found += [state.view(state.seat), state.view(None)]
        if state.over:
            break
        state.play(state.random_move(seed))
    return json.loads(json.dumps(found))


def keys_of(data, path=""):
    """Each key's path, as `seats[].name: text`. A null has no type, so anything may follow it."""
    found = {path}
    if data is not None:
        found.add(f"{path}: {_JSON_TYPES[type(data)]}")
    if isinstance(data, dict):
        for key, value in data.items():
            found |= keys_of(value, f"{path}.{key}" if path else key)
    elif isinstance(data, list):
        for item in data:
            found |= keys_of(item, f"{path}[]")
    return found


def missing_keys(released, data):
    return sorted(set(released) - keys_of(data))


def losses(old, new, path=""):
    """Where `new` does not hold what `old` did. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            loss
            for key, value in old.items()
            for loss in (
                losses(value, new[key], f"{path}.{key}") if key in new else [f"{path}.{key}"]
            )
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [loss for n, pair in pairs for loss in losses(*pair, f"{path}[{n}]")]
    return [] if old == new else [f"{path}: {old!r:.200} became {new!r:.200}"]


def record_losses(old, new):
    """A record may be saved again in a later version of the format."""
    return losses({key: value for key, value in old.items() if key != "version"}, new)


class Server:
    def __init__(self, address, host_key):
        self.address, self.host_key = address, host_key
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(self, route, body=None, key=None):
        """The status and the answer of a route such as `GET /api/table`; by default as the host."""
        method, path = route.split()
        headers = {
            "Authorization": f"Bearer {key or self.host_key}",
            "Content-Type": "application/json",
        }
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, headers, method=method)
        try:
            reply = self._opener.open(request, timeout=_PATIENCE_SECONDS)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            content = reply.read()
        is_json = reply.headers.get_content_type() == "application/json"
        return reply.status, json.loads(content) if is_json and content else content.decode()

    def get(self, route, body=None, key=None):
        status, data = self.ask(route, body, key)
        assert status == 200, data
        return data


@contextlib.contextmanager
def serving(*arguments, **variables):
    """`rulelang serve`, from the same code as these tests import, on a free port of loopback."""
    home = str(Path(rulelang.__file__).parent.parent)
    search = os.pathsep.join(filter(None, [home, os.environ.get("PYTHONPATH")]))
    listening = ["--host", "127.0.0.1", "--port", "0", "--no-open"]
    with subprocess.Popen(
        [sys.executable, "-m", "rulelang", "serve", *arguments, *listening],
        env=os.environ | variables | {"PYTHONPATH": search},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        watchdog = threading.Timer(_PATIENCE_SECONDS, process.kill)
        watchdog.start()
        try:
            links = (re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", s) for s in process.stdout)
            link = next(filter(None, links), None)
            assert link, "`rulelang serve` printed no link."
            yield Server(*link.groups())
        finally:
            watchdog.cancel()
            process.kill()


def visit_every_route():
    """The status and answer of each request in a short evening at the table, by what it is."""
    presets = ["--players", "2", "--set", "dragons=12", "--seed", "1", "--pace", "0"]
    replies = {}
    with serving("games/dash.rules", *presets, "--keep", "kept") as server:

        def ask(route, body=None, key=None, note=""):
            name = f"{route.partition('?')[0]} {note}".strip()
            replies[name] = server.ask(route, body, key)
            return replies[name][1]

        ask("GET /")
        ask("GET /api/key")
        ask("GET /api/table", note="before a game")
        table = ask("POST /api/start", {"seats": ["human", "link"], "options": {"dragons": 0}})
        guest, game = table["host"]["links"]["2"], table["game"]
        now = {"moment": game["moment"]}
        ask(f"GET /api/table?after={table['stamp']}", note="with no news")
        ask("GET /api/table?after=stale&seat=1", note="with news")
        ask("GET /api/table", key=guest, note="for a seat")
        ask("GET /api/table", key="wrong", note="with a wrong key")
        ask("GET /api/key", note="once a seat has a link")
        ask("POST /api/refusal", now | {"starts": ["lay C3"]})
        ask("POST /api/move", now | {"move": "lay C3 north"}, note="against the rules")
        move = now | {"move": game["moves"][0]["text"]}
        table = ask("POST /api/move", move)
        ask("POST /api/move", move, note="doubled")
        ask("GET /api/story")
        ask("GET /api/record")
        ask("GET /api/record", key=guest, note="for a seat")
        ask("POST /api/undo", {"moment": table["game"]["moment"]})
        table = ask("POST /api/record", read_json("records/tictactoe_midgame.json"))
        ask("POST /api/hint", {"moment": table["game"]["moment"]})
    return replies
