"""The routes, used as the page uses them and as it never should."""

import json
import re
import signal
import socket
import subprocess
import sys
import threading

import httpx
import pytest
from click.testing import CliRunner

from rulelang import bots
from rulelang.browser.app import LARGEST_RECORD, LARGEST_REQUEST
from rulelang.browser.origin_guard import is_ours
from rulelang.cli import main
from rulelang.link.files import path_of
from rulelang.play.match import Match
from rulelang.play.records import Record
from tests.browser.players import SHORT_GAME, brisk_move
from tests.browser.serving import serving
from tests.profile import size
from tests.session.games import CHESTS, SIGNS

FAULTY = """game "Faulty"
players 2
piece Card: sun, moon
zone hand for each player: seen by owner
track tally: 0
turn:
    player takes wait or crash
action wait
action crash:
    move 3 from supply to player.hand
ending done when tally > 0: tie
"""

PEEKING = """game "Peeking"
players 2
piece Card: sun, moon
zone deck: face down
track tally: 0
setup:
    move all from supply to deck
    shuffle deck
turn:
    show top(deck) to player
    player chooses amount in 1 to 2
    player chooses same in [amount]
    add same to tally
ending done when tally > 9: tie
"""


def names_in(holder, *zones):
    pieces = (p for zone in holder["zones"] if zone["name"] in zones for p in zone["pieces"])
    return {piece["name"] for piece in pieces}


@pytest.mark.parametrize("seed", range(SHORT_GAME, SHORT_GAME + size(1, 4)))
def test_nothing_sent_to_a_seat_holds_a_secret_of_another(serve, seed):
    served = serve("realm", seed=seed)
    links = served.start("link", "link")["host"]["links"]
    match, mine = served.table.session.match, links["1"]
    seen, checked, told = set(), set(), 1
    while not (state := served.state).over:
        assert state.turns < 200
        if state.turns > size(12, 200):
            break
        # What seat 1 may know is worked out from the table, without asking seat 1's view.
        for past in match.states[told:]:
            seen |= set(re.findall(r"[a-z]+ \d+", " ".join(li.text for li in past.story(None))))
            seen |= names_in(past.view(1)["seats"][0], "hand")
        told = len(match.states)
        seen |= names_in(state.view(None), "market")
        rival = state.view(2)["seats"][1]
        cards, kept = names_in(rival, "hand") - seen, names_in(rival, "kept")
        checked |= cards | kept

        sent = [served.get("table", mine, seat=2), served.get("record", mine)]
        if len(match.entries) % 10 == 0:
            sent += [served.get("story", mine, seat=2), served.get("key", mine)]
        if state.seat == 2:
            for route in ("move", "refusal", "hint"):
                body = {"moment": served.table.moment, "move": "rest", "starts": ["explore"]}
                sent.append(served.post(route, mine, **body))
                assert sent[-1].status_code == 409
        for secret in [*kept, '"seed"', served.key, links["2"]]:
            assert not any(secret in response.text for response in sent)
        snapshot = sent[0].json()
        game = snapshot["game"]
        assert snapshot["host"] is None and sent[1].status_code == 403
        assert not any(f'"{card}"' in sent[0].text for card in cards)
        # A world that seat 1 cannot tell from this one gives the very same view.
        assert game["view"] == json.loads(json.dumps(state.sample(1, seed=told).view(1)))
        assert bool(game["moves"]) == (state.seat == 1)

        answer = served.play(brisk_move(state).text, links[str(state.seat)])
        if state.seat == 1:
            assert answer.json() == served.get("table", mine).json()
    own_story = [line._asdict() for line in match.story(1)]
    assert served.get("story", mine).json() == own_story != served.get("story", links["2"]).json()
    assert len(checked) > 5


def test_a_seat_gets_the_record_only_after_the_game(serve):
    served = serve("kuhn_poker", seed=5)
    guest = served.start("human", "link")["host"]["links"]["2"]
    served.play("bet")
    assert served.get("record", guest).status_code == 403
    served.play("pass", guest)
    assert Record.from_json(served.get("record", guest).text).seed == 5


def test_a_shared_screen_is_handed_over_before_secrets_show(serve):
    served = serve("kuhn_poker")
    game = served.start("human", "human")["game"]
    assert (game["hand_over"], game["view"]["seat"], game["moves"]) == (1, None, [])
    assert served.get("table", seat=1).json()["game"]["view"]["seat"] == 1
    served.play("bet")
    game = served.get("table", seat=1).json()["game"]
    assert (game["hand_over"], game["view"]["seat"]) == (2, None)


@pytest.mark.parametrize(("rules", "move"), [(CHESTS, "hoard"), (SIGNS, "choose rock")])
def test_screened_zones_and_choices_made_at_once_get_a_hand_over(serve, tmp_path, rules, move):
    (tmp_path / "game.rules").write_text(rules)
    served = serve(tmp_path / "game.rules")
    served.start("human", "human")
    served.play(move)
    game = served.get("table", seat=1).json()["game"]
    assert (game["hand_over"], game["view"]["seat"], game["moves"]) == (2, None, [])


def test_there_is_no_hand_over_where_nobody_has_a_secret(serve):
    served = serve("dash")
    served.start("human", "human")
    game = served.wait_for(lambda snapshot: snapshot["game"]["moves"])["game"]
    assert game["hand_over"] is None and game["view"]["seat"] == served.state.seat


def test_a_stale_doubled_illegal_or_out_of_turn_move_changes_nothing(serve):
    served = serve("tictactoe")
    started = served.start("human", "link")
    guest, moment = started["host"]["links"]["2"], started["game"]["moment"]
    assert served.play("mark A1", guest).json() == {"error": "It is not your turn."}
    assert served.post("move", moment=moment, move="mark A1").status_code == 200
    assert served.post("move", moment=moment, move="mark A1").status_code == 409
    assert served.post("move", guest, moment=moment, move="mark B1").status_code == 409
    assert served.play("mark B1").status_code == 409
    assert served.play("mark A1", guest).json() == {"error": "That square is taken."}
    assert [entry.move for entry in served.table.session.match.entries] == ["mark A1"]


def test_only_the_host_starts_games_and_only_keys_open_the_table(serve):
    served = serve("tictactoe")
    assert served.get("key").json() == {"key": served.key}
    guest = served.start("human", "link")["host"]["links"]["2"]
    assert served.post("start", guest, seats=["human"] * 2, options={}).status_code == 403
    assert served.post("record", guest).status_code == 403
    assert served.get("table", "guess").status_code == 403
    assert served.client.get("/api/table").status_code == 403
    assert served.get("key").status_code == 403
    served.start("human", "human")
    assert served.get("table", guest).status_code == 403


def test_foreign_hosts_and_origins_and_oversized_requests_are_refused(serve):
    served = serve("tictactoe")
    client, key = served.client, served.headers()
    assert client.get("/", headers={"Host": "other.example"}).status_code == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert client.get("/api/table", headers=key | {"Origin": origin}).status_code == 403
    own = client.get("/", headers={"Origin": served.address.rstrip("/")})
    assert "default-src 'self'" in own.headers["content-security-policy"]
    for route, most in (("move", LARGEST_REQUEST), ("record", LARGEST_RECORD)):
        chunks = iter([b" " * most, b" "])
        assert client.post(f"/api/{route}", content=chunks, headers=key).status_code == 413


@pytest.mark.parametrize(
    ("header", "listening_on", "ours"),
    [
        ("localhost:8000", "127.0.0.1", True),
        ("[::1]:8000", "::1", True),
        ("192.0.2.7:8000", "127.0.0.1", False),
        ("192.0.2.7:8000", "0.0.0.0", True),
        ("den.example:8000", "den.example", True),
        ("other.example:8000", "0.0.0.0", False),
        ("localhost.other.example", "127.0.0.1", False),
        ("[", "0.0.0.0", False),
        ("", "0.0.0.0", False),
    ],
)
def test_which_names_are_ours(header, listening_on, ours):
    assert is_ours(header, listening_on) == ours


def test_bad_requests_get_a_reason_and_leave_the_game_alone(serve):
    served = serve("pig")
    moment = served.start("human", "human")["game"]["moment"]
    bodies = [b"", b"[]", b"\xff", b"[" * 50_000, b'{"seats": 2, "moment": 1}']
    for route in ("start", "move", "refusal", "hint", "undo", "record"):
        for body in bodies:
            response = served.client.post(f"/api/{route}", content=body, headers=served.headers())
            assert response.status_code in (400, 422) and response.json()["error"]
    for seats, options, reason in [
        ([], {}, "at least one seat"),
        (["human"], {}, "2 to 6 players"),
        (["human", "wizard"], {}, "seats are wrong"),
        (["human"] * 2, {"goal": "1"}, "from 10 to 500"),
        (["human"] * 2, {"luck": 1}, "no option called"),
    ]:
        assert reason in served.post("start", seats=seats, options=options).json()["error"]
    assert served.get("table", seat="²").json()["game"]["moment"] == moment


def test_a_thinking_bot_blocks_nothing_and_its_late_move_is_dropped(serve, monkeypatch):
    thinking, may_answer = threading.Event(), threading.Event()

    def slow(state, bot, seed, engine):
        thinking.set()
        assert may_answer.wait(60)
        return state.moves()[0]

    monkeypatch.setattr(bots, "choose", slow)
    served = serve("tictactoe")
    served.start("human", "random")
    served.play("mark C3")
    assert thinking.wait(60)
    assert served.post("undo", moment=served.table.moment).status_code == 200
    served.play("mark A1")
    may_answer.set()
    served.wait_for(lambda snapshot: snapshot["game"]["moves"])
    assert [entry.move for entry in served.table.session.match.entries] == ["mark A1", "mark B1"]


def test_only_the_host_can_take_back_a_roll_and_nobody_the_move_of_another(serve):
    served = serve("pig")
    guest = served.start("link", "human")["host"]["links"]["1"]
    assert served.play("stop", guest).json()["game"]["undo"] == {"discloses": False}
    assert served.post("undo", moment=served.table.moment).status_code == 409
    undone = served.post("undo", guest, moment=served.table.moment).json()
    assert undone["game"]["news"] == "Seat 1 took a move back."
    assert served.play("roll", guest).json()["game"]["undo"] is None
    assert served.post("undo", guest, moment=served.table.moment).status_code == 409
    served.start("human", "link")
    assert served.play("roll").json()["game"]["undo"] == {"discloses": True}


def test_there_is_no_hint_where_the_rules_forbid_advice(serve):
    served = serve("dash")
    served.start("human", table_talk=False)
    game = served.wait_for(lambda snapshot: snapshot["game"]["moves"])["game"]
    assert not game["advice"]
    assert served.post("hint", moment=game["moment"]).status_code == 403


def test_a_restart_keeps_the_game_and_the_links_and_a_new_game_keeps_the_old_record(tmp_path):
    with serving("kuhn_poker", tmp_path) as served:
        guest = served.start("human", "link")["host"]["links"]["2"]
        served.play("bet")
        before, key = served.get("table", guest).json()["game"], served.key
        with serving("kuhn_poker", tmp_path) as second:
            assert second.get("table").json()["game"] is None
    with serving("kuhn_poker", tmp_path) as served:
        after = served.get("table", guest).json()["game"]
        assert served.key == key and after | {"moment": 0} == before | {"moment": 0}
        served.start("human", "human")
        records = sorted(served.table.keeper.folder.glob("2*.json"))
    assert sorted(len(Match.open(path).entries) for path in records) == [0, 1]


def test_the_game_on_the_table_is_not_resumed_elsewhere_until_it_is_left(serve):
    served = serve("tictactoe")
    served.start("human", "human")
    (path,) = served.table.keeper.folder.glob("2*.json")
    refused = CliRunner().invoke(main, ["resume", str(path)], input="")
    assert (refused.exit_code, "is in use" in refused.stderr) == (1, True)
    served.start("human", "human")
    assert CliRunner().invoke(main, ["resume", str(path)], input="").exit_code == 0


def test_a_kept_record_that_is_changed_is_left_and_the_game_outlives_that(tmp_path):
    with serving("tictactoe", tmp_path) as served:
        served.start("human", "human")
        (path,) = tmp_path.glob("*/2*.json")
        path.write_text("mine")
        assert "now kept in" in served.play("mark A1").json()["host"]["trouble"]
    with serving("tictactoe", tmp_path) as served:
        assert [entry.move for entry in served.table.session.match.entries] == ["mark A1"]
    assert path.read_text() == "mine"


def test_a_damaged_save_is_reported_and_left_as_it_is(tmp_path):
    with serving("pig", tmp_path) as served:
        served.start("human", "human")
    (path,) = tmp_path.glob("*/2*.json")
    path.write_text(cut := path.read_text()[:200])
    with serving("pig", tmp_path) as served:
        assert "cut off" in served.get("table").json()["host"]["trouble"]
        assert served.start("human", "human")["host"]["trouble"] is None
    assert path.read_text() == cut


def test_the_game_goes_on_when_it_cannot_be_saved(serve):
    served = serve("tictactoe")
    served.start("human", "human")
    folder = served.table.keeper.folder
    served.table.keeper.folder = folder / "gone"
    assert "not being saved" in served.play("mark A1").json()["host"]["trouble"]
    served.table.keeper.folder = folder
    assert served.play("mark A2").json()["host"]["trouble"] is None


def test_a_fault_is_shown_to_the_host_alone_and_the_game_goes_on(serve, tmp_path):
    (tmp_path / "faulty.rules").write_text(FAULTY)
    served = serve(tmp_path / "faulty.rules")
    guest = served.start("link", "human")["host"]["links"]["1"]
    assert "faulty.rules" not in served.play("crash", guest).json()["game"]["fault"]
    assert "faulty.rules:10" in served.get("table").json()["game"]["fault"]
    assert served.play("wait", guest).json()["game"]["fault"] is None


def test_no_pause_gives_a_lone_move_away_where_only_show_makes_secrets(serve, tmp_path):
    (tmp_path / "peeking.rules").write_text(PEEKING)
    served = serve(tmp_path / "peeking.rules", pace=100)
    served.start("human", "human")
    assert not served.play("choose 1").json()["game"]["automatic"]
    assert served.state.seat == 2


def test_an_edit_to_the_game_that_a_variant_builds_on_is_noticed(serve, tmp_path):
    base = tmp_path / "base.rules"
    base.write_text(path_of("games:classics/pig.rules").read_text("utf-8"), "utf-8")
    (tmp_path / "short.rules").write_text('variant "Short" of "base.rules"\nset goal = 20\n')
    served = serve(tmp_path / "short.rules")
    assert not served.start("human", "human")["host"]["edited"]
    base.write_text(base.read_text("utf-8") + "# More to come.\n", "utf-8")
    assert served.wait_for(lambda snapshot: snapshot["host"]["edited"])["host"]["problems"] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_the_command_serves_on_loopback_until_ctrl_c(tmp_path):
    call = ["serve", "pig", "--port", "0", "--keep", tmp_path, "--set", "goal=30"]
    process = subprocess.Popen(
        [sys.executable, "-m", "rulelang", *call],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        address, key = process.stdout.readline().split()[-1].split("#")
        assert address.startswith("http://127.0.0.1:")
        headers = {"Authorization": f"Bearer {key}"}
        answer = httpx.get(f"{address}api/table", headers=headers, trust_env=False, timeout=60)
        assert answer.json()["host"]["changed"] == {"goal": 30}
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == 0
    finally:
        process.kill()


def test_a_port_in_use_is_a_wrong_call(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["serve", "pig", "--port", port, "--keep", str(tmp_path)])
    assert result.exit_code == 2 and f"Cannot listen on 127.0.0.1, port {port}" in result.output
