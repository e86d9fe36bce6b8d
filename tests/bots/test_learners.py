from collections import Counter

import pytest

import rulelang
from rulelang.bots import choose, parse_seats
from rulelang.bots.chooser import LEARNERS, bot_machine, decide
from rulelang.bots.names import LEVELS
from rulelang.runtime.ir import PLAY, WAITING
from tests.profile import size

HEAPS = """
game "Heaps"
players 2
track points for each player: 0
turn:
    player takes small or large or largest
action small:
    add 1 to player.points
action large:
    add 19 to player.points
action largest:
    add 20 to player.points
hint(p): p.points
ending done when player.points > 100: player wins
"""


def dash_wins(bot, games):
    machine, won = bot_machine(rulelang.load("dash", options={"dragons": 4})), 0
    for seed in range(games):
        machine.load(machine.first_state)
        machine.table.generator[0] = seed
        while machine.table.run(PLAY) == WAITING:
            decide(machine, bot, seed)
        won += machine.table.winners[0] & 1
    return won / games


def test_higher_levels_win_more():
    low, middle, high = (dash_wins(f"learner:{level}", size(60, 1000)) for level in (1, 5, 9))
    assert low < middle < high
    assert low < 0.3 and high > 0.65


def test_lower_levels_overlook_a_win_more_often():
    state = rulelang.load("tictactoe").start(0)
    for square in ("a1", "a2", "b1", "b2"):
        state.play(f"mark {square}")
    low, middle, high = (
        sum(choose(state, f"learner:{level}", seed).text == "mark C1" for seed in range(100))
        for level in (1, 6, 9)
    )
    assert low < 35 < middle < 85 < high


def test_a_learner_confuses_close_moves_and_seldom_distant_ones():
    state = rulelang.load("heaps.rules", text=HEAPS).start(0)
    made = Counter(choose(state, "learner:7", seed, "interpreter").text for seed in range(40))
    assert min(made["large"], made["largest"]) >= 10
    assert made["small"] <= 2


def test_slips_do_not_rub_off_on_the_next_bot():
    state = rulelang.load("heaps.rules", text=HEAPS).start(0)
    for seed in range(5):
        choose(state, "learner:1", seed, "interpreter")
        assert choose(state, "greedy", seed, "interpreter").text == "largest"


def test_every_level_takes_a_seat():
    assert list(LEARNERS) == list(LEVELS)
    assert parse_seats("human, Learner:9", 2) == ["human", "learner:9"]


@pytest.mark.parametrize("name", ["learner", "learner:", "learner:0", "learner:10", "learner:two"])
def test_a_learner_without_a_level_is_told_the_levels(name):
    with pytest.raises(ValueError, match=r"needs a level, from learner:1.* to learner:9"):
        parse_seats(name, 2)
