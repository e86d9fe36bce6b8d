"""A bot knows no more than its seat has been shown.

In two real games that the seat cannot tell apart, it makes one move and gives one hint.
"""

import re
from collections import Counter
from itertools import islice

import pytest

import rulelang
from tests.contract import games
from tests.profile import LONG, size
from tests.properties.secret_games import CARRIERS, FORECASTS, REWARDS, SOURCES, generate
from tests.properties.twins import HINT, disagreement, one_of_each, others_see, prospects, twins

BOTS = ("greedy", "search:12")
ALWAYS_SHOWN = {
    "piece moved and moved back",
    "piece named by a tracker and moved",
    "piece behind a screen",
    "next turn",
    "next round",
    "out and back",
    "said to all",
}
"""These carriers should give the secret away. If one does not, it is judged like the others."""
KEPT_SOURCES = sorted(SOURCES.keys() - {"own hand's order"})


def load(secret_game):
    return rulelang.load("secret.rules", text=secret_game.text)


def warns(game):
    return any(warning.code == "bots-know-more" for warning in game.warnings)


def judge(secret_game, seed, bots=BOTS):
    """Gives `warned`, `shown` if no twins had different secrets, or `kept`."""
    game, verdict = load(secret_game), "shown"
    if warns(game):
        return "warned"
    for states in twins(game, secret_game.guesser, seed):
        different = one_of_each(states, prospects)
        verdict = "kept" if len(different) > 1 else verdict
        compared = states if LONG else different if len(different) > 1 else ()
        found = disagreement(compared, bots, [seed], "interpreter")
        assert not found, f"{found} The route is {secret_game.route}:\n{secret_game.text}"
    return verdict


def is_kept_once(**parts):
    """A part may be worded so that it shows the secret, so several wordings are tried."""
    verdicts = (judge(generate(seed, **parts), seed, size(BOTS[:1], BOTS)) for seed in range(12))
    return "kept" in (list(verdicts) if LONG else verdicts)


@pytest.mark.sampled
@pytest.mark.parametrize("source", KEPT_SOURCES)
def test_every_source_keeps_its_secret(source):
    assert is_kept_once(source=source, carriers=[], reward="end")


def test_a_seat_is_shown_the_order_of_its_hand_where_the_rules_go_by_it():
    assert judge(generate(0, "own hand's order", [], "end"), 0) == "shown"


@pytest.mark.sampled
@pytest.mark.parametrize("carrier", [name for name in CARRIERS if name not in ALWAYS_SHOWN])
def test_every_carrier_keeps_a_secret(carrier):
    assert is_kept_once(source="deck", carriers=[carrier], reward="end")


@pytest.mark.parametrize("carrier", sorted(ALWAYS_SHOWN))
def test_what_shows_a_secret_leaves_no_twins(carrier):
    assert judge(generate(0, "deck", [carrier], "end"), 0) == "shown"


@pytest.mark.parametrize("reward", REWARDS)
def test_no_reward_draws_a_secret_out(reward):
    assert is_kept_once(source="covered die", carriers=[], reward=reward)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("source", "carriers", "wording"),
    [
        ("any shuffled pile", [], "pile: face up, quiet"),
        ("deck", ["tracker on a piece"], "attic1: face up, quiet"),
        ("deck", ["mark on a shuffled piece"], "rack1: face up, quiet"),
        ("deck", ["gain taken back"], "player: 0\n"),
        ("deck", ["gain taken back"], "player: 0, screened"),
    ],
)
def test_what_is_face_up_but_never_shown_stays_secret(source, carriers, wording):
    worded = (generate(seed, source, carriers, "end") for seed in range(200))
    game = next(game for game in worded if wording in game.text and "secretly" not in game.text)
    assert judge(game, 0) == "kept"


def guesses(game, start):
    """The first moves that the guesser is offered. None if the rules may not look so far."""
    try:
        state = game.start(start)
        while not state.over and state.moves()[0].action != "guess":
            state.play(state.random_move(start))
        return [move.text for move in state.moves()]
    except rulelang.RulesError as error:
        assert error.problems[0].code == "hidden-read"
        return None


def has_to_guess(secret_game, seed):
    """Whether the guesser would be in doubt, if nothing looked ahead."""
    game = load(
        secret_game._replace(text=re.sub("require lucky.*", "require lucky: yes", secret_game.text))
    )
    return any(
        states[0].moves()[0].action == "guess" and len(one_of_each(states, prospects)) > 1
        for states in twins(game, secret_game.guesser, seed)
    )


UNDRAWN = re.compile(r"quiet|screened|Peg\d in box|Chest\d in|facing to north")
"""What lies or is turned face up is open to any requirement, though no table may show it."""
ANY_GUESS = (["guess 1", "guess 2", "guess 3"], None)


@pytest.mark.parametrize("forecast", FORECASTS)
def test_looking_ahead_foresees_no_chance_and_no_choice(forecast):
    for seed, source in enumerate(sorted(SOURCES) * size(1, 10)):
        secret_game = generate(seed, source, size([], None), forecast=forecast)
        assert guesses(load(secret_game), seed) in ANY_GUESS, secret_game.text


@pytest.mark.parametrize("reward", FORECASTS)
def test_looking_ahead_tells_no_secret(reward):
    for seed in range(size(10, 500)):
        secret_game = generate(seed, reward=reward)
        if not UNDRAWN.search(secret_game.text) and has_to_guess(secret_game, seed):
            game = load(secret_game)
            assert all(guesses(game, start) in ANY_GUESS for start in range(3)), secret_game.text


def test_secrets_hold_along_any_route():
    verdicts = Counter(judge(generate(seed), seed) for seed in range(size(12, 500)))
    total = verdicts.total()
    print(f"Of {total} games:", *(f"{n / total:.1%} {name}" for name, n in verdicts.items()))
    assert verdicts["kept"] >= 0.4 * total
    assert verdicts["warned"] <= 0.1 * total


@pytest.mark.parametrize("source", size(["deck"], KEPT_SOURCES))
def test_a_hint_gives_no_secret_away(source):
    judged = (judge(generate(seed, source, ["let"], "hint"), seed, [HINT]) for seed in range(12))
    assert "kept" in judged


def test_the_judge_catches_a_bot_that_peeks():
    def peek(state, *_):
        winners = dict(zip(sorted(map(str, state.moves())), prospects(state), strict=True))
        return max(winners, key=lambda move: state.seat in winners[move])

    game = generate(0, "deck", ["let"], "end")
    (states,) = twins(load(game), game.guesser, 0)
    assert disagreement(states, BOTS, [0], "interpreter", decide=peek)


# Players, the seat, and seeds that deal it the same. With one seed, only the others' moves differ.
TABLES = {
    "lantern_night": (2, 1, [7854, 8645]),
    "mutiny": (5, 1, range(8)),
    "curio_auction": (3, 1, range(40)),
    "fog_fleet": (2, 1, [1]),
    "guild_town": (2, 1, range(8)),
    "picnic": (2, 1, [7, 103, 110, 149]),
    "liars_dice": (2, 2, [26, 118, 198]),
    "hearts": (4, 1, [1]),
}
_TOO_SLOW_TO_INTERPRET = {"fog_fleet"}


@pytest.mark.sampled
@pytest.mark.parametrize("name", TABLES)
def test_bots_cannot_tell_twins_apart_in_whole_games(name):
    players, seat, starts = TABLES[name]
    game, compared = games.load(name, players), 0
    engine = None if LONG or name in _TOO_SLOW_TO_INTERPRET else "interpreter"
    bots = ("greedy", "search:100", HINT) if engine is None else ("greedy",)
    found = (
        one_of_each(states, lambda state: others_see(state, seat))
        for line in range(5)
        for states in twins(game, seat, line, starts, most=4, decisions=16)
    )
    for seed, states in enumerate(islice((each for each in found if len(each) > 1), size(1, 12))):
        assert not disagreement(states[: size(2, 4)], bots, [seed], engine)
        compared += 1
    assert compared


def test_no_shipped_game_or_example_lets_bots_know_more():
    assert [name for name in games.GAMES if games.load(name).rules.secrecy.untold] == []


def test_a_piece_that_only_bots_would_see_is_warned_of():
    worded = (generate(seed, "deck", ["piece picked out"], "end") for seed in range(200))
    assert any(warns(load(game)) for game in worded)
