"""Nothing that a session decides may tell a seat what the rules keep from it."""

import pytest

from rulelang import RulesError, State
from rulelang.session.session import Device, Sight
from rulelang.session.verdict import verdict
from tests.session.games import GUESS, ROWERS, moves_of, play, rowers, session_of, written

ASIDE = """game "Aside"
players 2
piece Card: a, b
zone night for each player: face down, quiet
turn:
    {line}
    player takes nod or shrug
action nod
action shrug
"""


@pytest.mark.parametrize("role", ["Sailor", "Pirate"])
@pytest.mark.parametrize(
    ("other", "remote", "go"),
    [("human", (), "person"), ("human", [2], "person"), ("random", (), "bot")],
)
def test_a_seat_has_a_go_whether_it_has_a_choice_or_not(role, other, remote, go):
    session = session_of(rowers(role), "human", other, moves=["wave"], remote=remote)
    assert (moves_of(session.match), session.go) == (["wave"], go)


def test_a_lone_move_is_made_for_a_person_whom_nobody_watches():
    alone = session_of(rowers("Sailor"), "random", "human", moves=["wave"])
    assert moves_of(alone.match) == ["wave", "row"]
    watched_by_the_host = session_of(
        rowers("Sailor"), "random", "human", moves=["wave"], remote=[2]
    )
    assert moves_of(watched_by_the_host.match) == ["wave"]


def test_a_lone_move_that_tells_nothing_needs_no_hand_over():
    rules = rowers("Sailor").replace("takes row or scuttle", "takes row")
    assert moves_of(session_of(rules, moves=["wave"]).match) == ["wave", "row"]


def test_the_last_card_of_a_hand_is_played_unasked():
    session = session_of("hearts", *["human"] * 4)
    while sum(move.startswith("play") for move in moves_of(session.match)) < 48:
        assert session.go == "person"
        session.play(session.match.state.moves()[0])
    assert sum(move.startswith("play") for move in moves_of(session.match)) == 52


@pytest.mark.parametrize("other", ["human", "random"])
def test_undo_does_not_tell_whether_another_had_a_choice(other):
    for role, move in [("Sailor", "row"), ("Pirate", "row"), ("Pirate", "scuttle")]:
        session = session_of(rowers(role), "human", other, moves=["wave", move], remote=[1])
        assert session.undo_point(Device((1,), is_host=False)) is None


def test_a_bot_takes_as_long_without_a_choice_as_with_one(monkeypatch):
    clock = iter([0, 2])
    monkeypatch.setattr("rulelang.bots.chooser.bot_machine", lambda *_: None)
    monkeypatch.setattr("rulelang.bots.choose", lambda state, *_: state.moves()[0])
    session = session_of(rowers("Pirate"), "human", "search", moves=["wave"])
    with monkeypatch.context() as patch:
        patch.setattr("time.monotonic", lambda: next(clock))
        session.choose(session.match.state)
    lone = session_of(rowers("Sailor"), moves=["wave"]).match.state
    assert session.least_seconds(lone) == session.least_seconds(session.match.state) > 2
    assert session.least_seconds(session.match.states[0]) == 0


@pytest.mark.parametrize(("move", "discloses"), [("guess 1", True), ("wait", False)])
def test_a_move_that_depended_on_a_secret_is_a_reveal(move, discloses):
    session = session_of(GUESS, moves=[move])
    assert session.undo_point(session.host).discloses == discloses


@pytest.mark.parametrize(
    "line",
    [
        'say "Psst." to player',
        "player secretly chooses n in 1 to 2",
        "secretly:\n        player takes nod or shrug",
    ],
)
def test_what_is_private_is_marked_and_needs_the_screen_to_oneself(line):
    session = session_of(ASIDE.format(line=line))
    assert session.sight(session.host) == Sight(None, hand_over=1)
    play(session, session.match.state.moves()[0].text)
    assert sum(line.private for line in session.latest(1)) == 1
    assert not any(line.private for line in session.latest(None))


def test_a_show_from_a_quiet_zone_is_told_only_to_who_sees_it():
    line = "move 1 random from supply to player.night\n    show player.night to next(player)"
    state = written(ASIDE.format(line=line)).start(1)
    told = {
        seat: [li.private for li in state.story(seat) if "shows" in li.text]
        for seat in (1, 2, None)
    }
    assert told == {1: [], 2: [True], None: []}


def test_moves_keep_their_order_where_no_sample_is_found(monkeypatch):
    def fail(*_):
        raise RulesError([])

    session = session_of(GUESS)
    monkeypatch.setattr(State, "sample", fail)
    state = session.match.state
    assert session.best_first(state, state.moves()) == state.moves()


def test_the_verdict_of_a_shared_score():
    state = written(GUESS + "ending dusk when yes: everyone scores 17\n").start(1)
    state.play("wait")
    found = verdict(state, [1])
    assert (found.headline, found.mood, found.tally) == ("Everyone scores 17.", "over", [])


def test_the_verdict_names_the_sides():
    state = session_of(ROWERS, moves=["wave", "scuttle", "wave"]).match.state
    found = verdict(state, [1])
    assert (found.headline, found.mood) == ("A win for piracy!", "lost")
    assert [(side["name"], side["who"], side["wins"]) for side in found.sides] == [
        ("Piracy", "Seat 2", True),
        ("Loyalty", "Seat 1", False),
    ]


def test_the_supply_does_not_tell_whether_a_piece_was_taken_secretly():
    line = """secretly:
        player chooses n in 0 to 1
        move n from supply to player.night"""
    game, views = written(ASIDE.format(line=line)), []
    for choice in ("choose 0", "choose 1"):
        state = game.start(1)
        state.play(choice)
        views.append(state.view(2))
    assert views[0] == views[1]
