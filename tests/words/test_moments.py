"""A move is cut into moments, each from the seat's own knowledge."""

import pytest

import rulelang
from rulelang import Match
from rulelang.session.saver import Saver
from rulelang.session.session import Session
from tests.contract import games
from tests.contract.invariants import check_json
from tests.profile import ROOT, size
from tests.session.games import NODS, session_of

WITH_SECRETS = [
    *("dash", "realm", "hearts", "liars_dice", "kuhn_poker"),
    *(ROOT / "examples" / "games" / f"{name}.rules" for name in ("masquerade", "pairs")),
]


def zone(view, name):
    return next(each for each in view["zones"] if each["name"] == name)


def until(name, test, seed=1):
    state = rulelang.load(name).start(seed)
    while not test(state):
        state.play(state.random_move(seed))
    return state


def tells(words):
    return lambda state: any(words in line.text for line in state.story(1))


def test_a_full_trick_is_seen_before_it_is_taken():
    moments = until("hearts", tells("takes the trick")).moments(1)
    assert [zone(moment.view, "trick")["count"] for moment in moments[:2]] == [4, 0]
    assert len(moments[1].journeys) == 4


def test_lifted_cups_are_seen_before_they_are_shaken_again():
    state = until("liars_dice", tells(" shows "))

    def rivals_dice(view):
        return [die["face"] for cup in view["seats"][1]["zones"] for die in cup["pieces"]]

    shown = next(moment for moment in state.moments(1) if moment.kind == "show")
    assert len(rivals_dice(shown.view)) == 5 and all(rivals_dice(shown.view))
    assert not any(rivals_dice(state.view(1)))


@pytest.mark.sampled
@pytest.mark.parametrize("game", WITH_SECRETS, ids=lambda game: getattr(game, "stem", game))
def test_the_moments_are_the_story_and_give_nothing_more_away(game):
    """The same move is made in a state that the seat cannot tell from the real one."""
    loaded, compared = games.load(getattr(game, "stem", game)), 0
    for seed in range(2, size(3, 30)):
        state = loaded.start(seed)
        for number in range(size(25, 200)):
            if state.over:
                break
            seat, move = state.seat, state.random_move(seed)
            twin = state.sample(seat, number)
            twin.play(move.text)
            state.play(move)
            moments = state.moments(seat)
            assert [line for moment in moments for line in moment.lines] == state.story(seat)
            if (twin.story(seat), twin.view(seat)) == (state.story(seat), state.view(seat)):
                assert twin.moments(seat) == moments
                compared += 1
            for moment in moments[:1]:
                check_json([moment.view, moment.journeys, moment.keys])
    assert compared or game in ("dash", WITH_SECRETS[-1])


def test_forced_moves_are_moments_too():
    session, since = session_of(NODS.format(screened=", screened"), moves=["earn"], remote=[2]), 1
    assert len(session.match.states) == since + 2
    told = [line for state in session.match.states[since:] for line in state.story(2)]
    assert [line for moment in session.moments(2, since) for line in moment.lines] == told


def test_a_facing_that_keeps_the_route_open_comes_first():
    session = Session(Match(rulelang.load("dash"), 1), Saver(None))
    state = session.match.state

    def loses(move):
        after = state.copy()
        after.play(move)
        return after.over

    order = [loses(move) for move in session.best_first(state, state.moves())]
    assert order == sorted(order) and set(order) == {True, False}
