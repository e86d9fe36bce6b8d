import pytest

import rulelang
from rulelang.bots import choose, parse_seats
from rulelang.bots.chooser import bot_machine, decide
from rulelang.problems import IllegalMove
from rulelang.runtime.ir import PLAY, WAITING
from tests.contract import games
from tests.profile import size

THINKERS = ["greedy", "search:60"]
LEARNER = "learner:5"

PICKING = """
game "Picking"
players {players}
track points for each player: 0
turn:
    player chooses amount in 1 to 4
    {effect}
score(p): p.points
{rest}
"""

GUESSING = """
game "Guessing"
players 2
track called for each player: 0
turn:
    for each p in players, at once:
        p chooses amount in 1 to 4
        set p.called to amount
ending caught when seat(1).called is seat(2).called: seat(2) wins
ending escaped when seat(1).called is not seat(2).called: seat(1) wins
"""


def picking(players, effect, rest):
    text = PICKING.format(players=players, effect=effect, rest=rest)
    return rulelang.load("picking.rules", text=text)


def positions(game, seed, most):
    state = game.start(seed)
    for _ in range(most):
        if state.over:
            return
        yield state.copy()
        state.play(state.random_move(seed))


def after(name, *moves):
    state = rulelang.load(name).start(0)
    for move in moves:
        state.play(move)
    return state


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["dash", "kuhn_poker", "realm", "hearts"])
def test_no_move_depends_on_what_the_seat_cannot_know(name):
    game, compared = games.load(name), 0
    for seed in range(size(3, 30)):
        for state in positions(game, seed, size(8, 80)):
            twin = state.sample(state.seat, seed + 1000)
            compared += twin != state and not state.only_move()
            for bot in ["random", LEARNER, *THINKERS]:
                assert choose(state, bot, seed).text == choose(twin, bot, seed).text
    assert compared >= 6


@pytest.mark.parametrize("bot", [LEARNER, *THINKERS])
def test_a_choice_made_at_once_is_not_seen(bot):
    game, answers = rulelang.load("guessing.rules", text=GUESSING), set()
    for move in game.start(1).moves():
        state = game.start(1)
        state.play(move)
        answers.add(choose(state, bot, 1, "interpreter").text)
    assert len(answers) == 1


@pytest.mark.sampled
@pytest.mark.parametrize("bot", [LEARNER, *THINKERS])
@pytest.mark.parametrize("name", ["dash", "tictactoe", "kalah", *size([], ["realm", "hearts"])])
def test_both_engines_make_the_same_moves(name, bot):
    for state in positions(games.load(name), 5, size(2, 12)):
        assert choose(state, bot, 2**64 - 5, "native") == choose(
            state, bot, 2**64 - 5, "interpreter"
        )


@pytest.mark.parametrize("bot", ["random", LEARNER, *THINKERS])
def test_a_whole_game_on_a_machine_is_the_game_that_choose_plays(bot):
    game = rulelang.load("dash")
    state, machine = game.start(3), bot_machine(game)
    while not state.over:
        state.play(choose(state, bot, 3))
    machine.load(machine.first_state)
    machine.table.generator[0] = 3
    while machine.table.run(PLAY) == WAITING:
        before = machine.state()
        decide(machine, bot, 3)
        assert machine.state() == before
    assert machine.state() == state.data


@pytest.mark.parametrize("bot", THINKERS)
def test_a_win_is_taken(bot):
    state = after("tictactoe", "mark a1", "mark a2", "mark b1", "mark b2")
    assert choose(state, bot, 0).text == "mark C1"


def test_search_sees_a_fork_coming():
    state = after("tictactoe", "mark a1", "mark b2", "mark c3")
    for seed in range(10):
        assert choose(state, "search", seed).text[-2:] in {"A2", "B1", "B3", "C2"}


GIVE_AWAY = "add amount to next(player).points"
KEEP = "add amount to player.points"
LATER = "ending done when sum(p.points for each p in players) > 40: highest score wins"


@pytest.mark.sampled
@pytest.mark.parametrize("bot", ["greedy", "search:200"])
@pytest.mark.parametrize(
    ("players", "effect", "hint", "best"),
    [
        ("2", KEEP, "hint(p): p.points", "4"),
        ("2", KEEP, "hint(p): 100000 * p.points", "4"),
        ("2", GIVE_AWAY, "hint(p): p.points", "1"),
        ("2, cooperative", GIVE_AWAY, "hint: sum(p.points for each p in players)", "4"),
        (
            "4, 2 teams",
            "add amount to next(next(player)).points",
            "hint(p): p.points + next(next(p)).points",
            "4",
        ),
    ],
)
def test_bots_help_their_own_side(bot, players, effect, hint, best):
    state = picking(players, effect, f"{hint}\n{LATER}").start(0)
    assert choose(state, bot, 0, "interpreter").text[-1] == best


@pytest.mark.parametrize("bot", THINKERS)
def test_a_fault_in_a_sample_does_not_stop_the_game(bot):
    effect = (
        "if amount is 1:\n        player chooses other in (n in 1 to 4 where n > 4)\n    " + KEEP
    )
    state = picking("2", effect, LATER).start(0)
    assert choose(state, bot, 0, "interpreter") in state.moves()


def test_the_smallest_budget_gives_a_legal_move():
    state = after("tictactoe")
    assert choose(state, "search:1", 0) in state.moves()


def test_nobody_moves_after_the_end():
    state = after("tictactoe", "mark a1", "mark a2", "mark b1", "mark b2", "mark c1")
    with pytest.raises(IllegalMove, match="over"):
        choose(state, "search", 0)


def test_seats_are_read():
    assert parse_seats("Search:50", 2) == ["search:50", "search:50"]
    assert parse_seats("human, greedy", 2) == ["human", "greedy"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "clever",
        "greedy:5",
        "search:",
        "search:0",
        "search:-1",
        "search:1000001",
        "human,human,human",
    ],
)
def test_bad_seats_are_refused(text):
    with pytest.raises(ValueError, match="search:"):
        parse_seats(text, 2)
