"""The tries that bots spare themselves must not cost them the best move."""

import pytest

import rulelang
from rulelang.bots import choose
from rulelang.bots.chooser import bot_machine, decide
from rulelang.runtime.ir import LIST
from rulelang.runtime.primitives.subsets import EVERY_SUBSET, ONE_A_SIZE, UP_TO_A_GAP

SELLING = """
game "Selling"
players 2
piece Gem: for each value in 1 to {gems}
piece Card: ace, king
die luck: [0, 1]
zone gems: face up, holds Gem
zone deck: face down
track points for each player: 0
setup:
    move all Gem from supply to gems
    move all Card from supply to deck
    shuffle deck
turn:
    player takes sell
action sell(stall in 1 to 2, parity in 0 to 1, lot in subsets(gems, {sizes})):
    require fits: {test}
    roll luck
    add luck.face * stall * sum(gem.value for each gem in lot) to player.points
hint(p): p.points
ending over when turn_number is 4: tie
"""
OF_PARITY = "sum(gem.value for each gem in lot) mod 2 is parity"


def selling(gems, sizes, test):
    return rulelang.load("selling.rules", text=SELLING.format(gems=gems, sizes=sizes, test=test))


@pytest.mark.parametrize("gems", [4, 10])
def test_a_requirement_that_ignores_a_parameter_lists_what_it_would_otherwise(gems):
    """Ten gems have more subsets than there is room to note."""
    noted, tested = (
        [move.text for move in selling(gems, "0 to 7", test).start(0).moves()]
        for test in (OF_PARITY, f"{OF_PARITY} and stall > 0")
    )
    assert noted == tested
    assert len(noted) == 2 * {4: 16, 10: 968}[gems]


@pytest.mark.parametrize(
    ("thinning", "sizes", "has_gaps"),
    [(ONE_A_SIZE, [1, 3, 4], 1), (UP_TO_A_GAP, [1], 0), (EVERY_SUBSET, [1] * 4 + [3] * 4 + [4], 0)],
)
def test_a_thin_list_has_one_subset_of_each_size(thinning, sizes, has_gaps):
    game = selling(4, "1 to 4", "count(lot) is not 2")
    machine = bot_machine(game, "interpreter")
    machine.load(game.start(0).data)
    t = machine.table
    t.thinning[0], t.wanted[0] = thinning, 1000
    t.run(LIST)
    assert [t.moves[index * t.stride + 3] for index in range(t.move_count[0])] == sizes * 4
    assert t.size_gaps[0] == has_gaps


def test_greedy_tells_apart_moves_that_have_once_failed_alike():
    state = selling(7, "2 to 2", OF_PARITY).start(0)
    assert len(state.moves()) == 42
    made = [choose(state, "greedy", seed, "interpreter").text for seed in range(8)]
    assert made.count("sell 2, 1, 6 + 7") > len(made) / 2


def test_plain_search_stops_at_a_clear_winner_but_a_given_budget_is_spent():
    game = selling(1, "1 to 1", OF_PARITY)
    machine, passes = bot_machine(game, "interpreter"), {}
    for bot in ("search", "search:100"):
        machine.load(game.start(0).data)
        decide(machine, bot, 0)
        assert machine.table.answer[1] == 2
        passes[bot] = machine.table.passes[0]
    assert passes["search"] < 50 <= passes["search:100"]
