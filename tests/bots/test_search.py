"""What `search` finds that one look at the hint does not, and what bounds its work."""

import pytest

import rulelang
from rulelang.bots import choose, chooser
from rulelang.bots.chooser import bot_machine

# A roll in each turn keeps the tree out of the first two games, so the playouts are on their own.

# The hint cannot tell the two offers apart, and next turn one subset in 127 shows which was right.
COLLECTING = """
game "Collecting"
players 2
piece Gem: for each value in 1 to 6
piece Offer: key, stone
die luck: [1, 2]
zone shelf, taken, gems: face up
track points for each player: 0
setup:
    move all Gem from supply to gems
    move all Offer from supply to shelf
turn:
    roll luck
    if player is seat(2):
        player chooses nod in 1 to 2
    else if taken is empty:
        player chooses offer in shelf
        move offer to taken
    else:
        player chooses some in subsets(gems + taken, 1 to 7)
        if count(some) is 7 and taken has "key":
            add 10 to player.points
hint(p): p.points
ending done when seat(1).points > 100: seat(1) wins
"""

# Daring pays, unless Seat 2 can match a number that it never sees.
DARING = """
game "Daring"
players 2
die luck: [1, 2]
track points for each player: 0
track called for each player: 0
track dared: no
turn:
    roll luck
    if player is seat(1):
        player takes dare or pass_up
    else if dared:
        for each p in players, at once:
            p chooses amount in 1 to 4
            set p.called to amount
        add 6 to (if seat(1).called is seat(2).called then seat(2) else seat(1)).points
action dare:
    set dared to yes
action pass_up:
    set dared to no
hint(p): p.points
ending done when seat(1).points > 100: seat(1) wins
"""

# Whoever takes the last stone wins, and the hint is of no help.
NIM = """
game "Nim"
players 2
track stones: 10
turn:
    player chooses amount in 1 to lowest(3, stones)
    subtract amount from stones
hint(p): 0
ending last_stone when stones is 0: player wins
"""

# Settling is a sure tie. What risking it does is filled in.
RISKING = """
game "Risking"
players 2
{parts}
turn:
    player takes settle or risk
action settle:
    end settled
action risk:
{risk}
        end won
    end lost
ending settled: tie
ending won: seat(1) wins
ending lost: seat(2) wins
"""
RISKS = {
    "one reply in forty refutes it": (
        "",
        "    seat(2) chooses reply in 1 to 40\n    if reply is not 17:",
    ),
    "a lucky roll proves nothing": (
        "die luck: [1, 2, 3, 4, 5, 6]",
        "    roll luck\n    if luck.face is 6:",
    ),
    "a lucky sample proves nothing": (
        "piece Card: for each value in 1 to 6\nzone deck: face down\n"
        "setup:\n    move all from supply to deck\n    shuffle deck",
        "    if top(deck).value is 6:",
    ),
}

TOILING = """
game "Toiling"
players 2
track n: 0
track idle: 0
turn:
    player chooses amount in 1 to 2
    add amount to n
    repeat {trips} times:
        set idle to 1 - idle
{hint}
ending done when n > 30: player wins
"""


def start(text, **limits):
    return rulelang.load("test.rules", text=text, limits=rulelang.Limits(**limits)).start(0)


def choices(state, bot):
    return {choose(state, bot, seed).text for seed in range(12)}


def test_it_prepares_a_move_that_chance_would_seldom_find():
    state = start(COLLECTING)
    assert choices(state, "greedy") == {"choose key", "choose stone"}
    assert choices(state, "search:20") == {"choose key"}


def test_it_does_not_fear_a_reply_to_a_choice_that_nobody_sees():
    assert choices(start(DARING), "search") == {"dare"}


def test_its_tree_sees_further_than_the_hint():
    assert choices(start(NIM), "search") == {"choose 2"}


@pytest.mark.parametrize("name", RISKS)
def test_it_proves_endings_only_where_nothing_is_left_to_chance(name):
    parts, risk = RISKS[name]
    assert choices(start(RISKING.format(parts=parts, risk=risk)), "search:100") == {"settle"}


@pytest.mark.sampled
@pytest.mark.parametrize("hint", ["", "hint(p): n"])
def test_only_the_default_budget_is_cut_where_the_rules_are_slow(hint):
    state = start(TOILING.format(trips=20_000, hint=hint))
    table = bot_machine(state.game).table
    allowance = chooser.search_style(bot_machine(state.game)).allowance
    choose(state, "search", 0)
    assert allowance <= table.effort[0] < 1.1 * allowance
    choose(state, "search:4000", 0)
    assert table.effort[0] > 2 * allowance


@pytest.mark.parametrize("bot", ["greedy", "search:1000"])
def test_thinking_stops_where_samples_run_into_the_step_limit(bot):
    state = start(TOILING.format(trips="highest(0, n - 3) * 1000", hint="hint(p): n"), steps=2000)
    state.play("choose 2")
    assert choose(state, bot, 0, "interpreter") in state.moves()
    assert bot_machine(state.game, "interpreter").table.passes[0] == 0


# Each knight is beaten by one guard. Taken for one knight, they would win two duels in three.
DUELLING = """
game "Duelling"
players 2
piece Knight: 3 copies
piece Card: ace, king
zone camp: face up
zone deck: face down
track weakness for each Knight: 0
track numbered: 0
setup:
    move all Card from supply to deck
    shuffle deck
    move all Knight from supply to camp
    for each knight in camp where knight is Knight:
        add 1 to numbered
        set knight.weakness to numbered
turn:
    player takes send or make_peace
action send(knight in (one in camp where one is Knight)):
    next(player) chooses guard in 1 to 3
    if guard is knight.weakness:
        end repelled
    end victory
action make_peace:
    end peace
ending victory: seat(1) wins
ending repelled: seat(2) wins
ending peace: tie
"""


def test_pieces_that_differ_only_by_a_tracker_have_their_own_replies():
    state = rulelang.load("duelling.rules", text=DUELLING).start(0)
    assert len(state.moves()) == 4
    assert choose(state, "search:400", 0, "interpreter").text == "make_peace"
