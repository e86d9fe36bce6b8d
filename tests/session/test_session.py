"""Whose go it is, who may look, undo, hints and the verdict."""

import re

import pytest

from rulelang import Limits, Match, RecordError, bots, load
from rulelang.session.saver import Saver
from rulelang.session.session import Device, NoAdvice, Session, Sight, Undo
from rulelang.session.verdict import verdict
from tests.profile import ROOT
from tests.session.games import CHESTS, NODS, SIGNS, moves_of, play, session_of, written

OPEN_NODS, SECRET_NODS = NODS.format(screened=""), NODS.format(screened=", screened")
RACE = 'game "Race"\nplayers 1\nturn:\n    player takes run\n    player takes run\naction run\n'


def held_by(session, seat):
    return session.host._replace(holder=seat)


def test_the_go_passes_between_people_and_bots_to_the_end():
    session, goes = session_of("tictactoe", "human", "random"), []
    while session.go != "over":
        goes.append(session.go)
        state = session.match.state
        session.play(state.moves()[0] if session.go == "person" else session.choose(state))
    assert goes[:4] == ["person", "bot", "person", "bot"]
    assert session.match.state.over


def test_seats_are_tidied_or_refused():
    assert session_of("pig", "Human", " random").match.seats == ["human", "random"]
    with pytest.raises(RecordError, match="'wizard' is not a bot"):
        session_of("pig", "human", "wizard")


def test_in_the_open_a_lone_move_is_a_go_of_its_own():
    session = session_of(OPEN_NODS, moves=["earn"])
    assert (session.go, session.choose(session.match.state).text) == ("lone", "nod")


@pytest.mark.parametrize(("other", "remote"), [("random", ()), ("human", (2,))])
def test_among_secrets_a_lone_move_is_part_of_the_move_before(other, remote):
    session = session_of(SECRET_NODS, "human", other, moves=["earn"], remote=remote)
    assert moves_of(session.match) == ["earn", "nod"]


def test_among_secrets_a_shared_screen_changes_hands_for_a_lone_move():
    session = session_of(SECRET_NODS, moves=["earn"])
    assert (moves_of(session.match), session.go) == (["earn"], "person")
    assert session.sight(held_by(session, 1)) == Sight(None, hand_over=2)


def test_a_session_that_waits_asks_once_in_each_turn():
    session, goes = session_of(RACE, waits=True), []
    for _ in range(4):
        goes.append(session.go)
        play(session, "run")
    assert goes == ["person", "lone", "person", "lone"]
    assert session_of(RACE).go == "lone"


def test_nobody_is_kept_waiting_to_decline():
    rules = RACE.replace("player takes run", "player may take rest", 1)
    rules += 'action rest:\n    require tired: no else "You are not tired."\n'
    assert session_of(rules, waits=True).go == "lone"


@pytest.mark.parametrize(
    ("game", "move"), [("kuhn_poker", "bet"), (CHESTS, "hoard"), (SIGNS, "choose rock")]
)
def test_a_shared_screen_is_handed_to_each_seat_that_has_something_to_hide(game, move):
    session = session_of(game)
    assert session.sight(session.host) == Sight(None, hand_over=1)
    assert session.sight(held_by(session, 1)) == Sight(1, holder=1)
    play(session, move)
    assert session.sight(held_by(session, 1)) == Sight(None, hand_over=2)
    assert session.sight(held_by(session, 2)) == Sight(2, holder=2)


def test_the_screen_is_everyones_again_after_choices_made_at_once():
    session = session_of(SIGNS, moves=["choose rock", "choose paper"])
    assert session.sight(held_by(session, 2)) == Sight(1)
    play(session, "cheer")
    assert session.sight(session.host) == Sight(None, hand_over=1)


def test_a_screen_of_ones_own_is_never_handed_over():
    session = session_of("kuhn_poker", remote=[2])
    assert session.sight(held_by(session, 2)) == Sight(1, holder=1)
    assert session.sight(Device((2,), is_host=False)) == Sight(2, holder=2)


def test_a_screen_cannot_be_held_by_a_seat_that_is_elsewhere():
    session = session_of("hearts", "random", "human", "human", "human", remote=[4])
    assert session.sight(held_by(session, 3)) == Sight(3, holder=3)
    assert session.sight(held_by(session, 1)) == session.sight(held_by(session, 4)) == Sight(None)


def test_undo_takes_back_the_last_choice_with_the_lone_and_bots_moves_since():
    session = session_of(OPEN_NODS, "human", "random", moves=["earn", "nod", "wait", "nod"])
    assert session.latest(1)[-2].text == "Seat 1 nods."
    point = session.undo_point(session.host)
    assert point == Undo(0, False, "Seat 1 took a move back.", "earn")
    session.undo(point)
    assert (moves_of(session.match), session.undo_point(session.host)) == ([], None)
    assert session.latest(1) == session.match.story(1)


def test_among_secrets_the_holder_takes_back_their_own_choice():
    session = session_of(CHESTS, moves=["hoard", "wait"])
    assert session.undo_point(held_by(session, 1)) == Undo(
        0, False, "Seat 1 took a move back.", "hoard"
    )
    assert session.undo_point(session.host) == Undo(1, False, "Seat 2 took a move back.", None)


def test_a_choice_on_another_device_is_not_taken_back():
    session = session_of(CHESTS, moves=["hoard", "wait"], remote=[2])
    assert session.undo_point(held_by(session, 1)) is None
    assert session.undo_point(Device((2,), is_host=False)).keep == 1


def test_having_seen_what_was_chosen_at_once_is_a_reveal():
    session = session_of(SIGNS, moves=["choose rock"], remote=[2])
    assert not session.undo_point(session.host).discloses
    play(session, "choose paper")
    assert session.match.disclosed_since(1)
    assert session.undo_point(Device((2,), is_host=False)) is None


def test_a_hint_follows_from_the_games_seed():
    session = session_of("tictactoe", moves=["A1", "B1", "C1", "A2"], engine="interpreter")
    asked = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bots, "choose", lambda *call: asked.append(call[1:]) or call[0].moves()[0])
        assert session.hint(session.match.state).text == "mark B2"
    assert asked == [(bots.DEFAULT_BOT, 1, "interpreter")]


def test_there_is_no_hint_where_the_rules_forbid_advice():
    session = Session(Match(load("dash", options={"table_talk": False})), Saver())
    with pytest.raises(NoAdvice, match="allow no advice"):
        session.hint(session.match.state)


def test_the_latest_lines_are_the_end_of_the_story():
    session = session_of(CHESTS)
    for _ in range(70):
        play(session, "wait")
        assert session.latest(2) == session.match.story(2)[-60:]


@pytest.mark.parametrize(
    ("players", "outcome", "headline", "scores"),
    [
        ("2", "player wins", "Seat 1 wins!", None),
        ("2", "tie", "It is a tie.", None),
        ("2, cooperative", "everyone wins", "Everyone wins!", None),
        ("2, cooperative", "everyone loses", "Everyone loses.", None),
        ("2", "highest score wins\nscore(p): p.coins", "Seat 1 wins!", "1, Seat 2 has 0."),
    ],
)
def test_the_verdict(players, outcome, headline, scores):
    rules = OPEN_NODS.replace("players 2", f"players {players}")
    state = written(f"{rules}ending all_done when player.coins > 0: {outcome}\n").start(1)
    assert verdict(state) is None
    while not state.over:
        state.play(state.moves()[0])
    scores = scores and f"Scores: Seat 1 has {scores}"
    found = verdict(state)
    assert found[:3] == (headline, "The game lasted 1 turn.", scores)
    assert found.reason == "The game ended with “all done”."


def test_the_verdict_at_the_turn_limit():
    state = written(CHESTS, limits=Limits(turns=1)).start(1)
    state.play("wait")
    found = verdict(state)
    assert (found.headline, found.reason) == ("Nobody wins.", "The game reached its turn limit.")


def test_the_front_ends_decide_none_of_this():
    deciding = re.compile(
        r"only_move|bots\.choose|match\.(play|undo|save)\(|disclosed_since|seats_know_apart"
        r"|\.program\b|\.runner\b|\.code\b"
    )
    sources = [
        path for name in ("terminal", "browser") for path in (ROOT / "rulelang" / name).glob("*.py")
    ]
    assert len(sources) > 10
    assert [path.name for path in sources if deciding.search(path.read_text("utf-8"))] == []
