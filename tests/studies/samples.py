"""Small games whose statistics are known."""

import json

from click.testing import CliRunner

import rulelang
from rulelang.cli import main
from rulelang.studies import Arm, Study
from rulelang.studies.outline import outline

# Seat 1 wins when the die shows at most `odds`. Only seat 1 has a choice, and it changes nothing.
TOSS = """
game "Toss"
players 2
option odds = 3 in 0 to 6
option brittle = no
die cube: 1 to 6
track points for each player: 0

turn:
    if player is first(players):
        player takes nod or wave or fly
    else:
        player takes throw

action nod:
    add 0 to player.points
action wave:
    add 0 to player.points
action fly:
    require wings: player.points > 99 else "You cannot fly."
    add 1 to player.points
action throw:
    roll cube
    if brittle:
        add 0 * (1 / (cube.face - 6) rounded down) to player.points
    if cube.face > 6:
        add 1 to player.points
    add 5 to (if cube.face <= odds then first(players) else player).points

rule never after wave when player.points > 99:
    add 1 to player.points

score(p): p.points
ending thrown when any(p.points > 0 for each p in players): highest score wins
"""

# Each seat is dealt one card, and the higher wins. The joker stays in the box.
DEAL = """
game "Deal"
players 2
piece Card:
    | name  | worth |
    | ace   | 4     |
    | king  | 3     |
    | queen | 2     |
    | jack  | 1     |
    | joker | 0     |
zone pile: face down
zone hand for each player: seen by owner, holds Card

setup:
    move all "joker" from supply to box
    move all Card from supply to pile
    shuffle pile
    for each p in players:
        move 1 from pile to p.hand

turn:
    player takes show

action show:
    end shown

score(p): sum(card.worth for each card in p.hand)
ending shown: highest score wins
"""


def arm(text=TOSS, seats="random", label=None, **options):
    return Arm.of(rulelang.load("sample.rules", options=options, text=text), seats, label)


def study(*arms, games=300, seed=1, **settings):
    return Study(arms, games, seed, **settings).run()


def results(data):
    """Without what may differ from run to run."""
    return {k: v for k, v in data.items() if not k.endswith("_seconds") and k != "engine"}


def command(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def json_of(*words):
    return json.loads(command(*words, "--json").stdout)


def gems(*worths, bag="face down", more=""):
    """Two players draft gems from a stall, and a die adds some luck to what each is worth."""
    rows = "".join(f"    | gem {n} | {worth} |\n" for n, worth in enumerate(worths, 1))
    return f"""
game "Gems"
players 2
piece Gem:
    | name | worth |
{rows}
zone bag: {bag}, holds Gem
zone stall: face up, holds Gem
zone hoard for each player: face up, holds Gem
die bonus: 1 to 6
track coins for each player: 0

setup:
    move all Gem from supply to bag
    shuffle bag
    move 2 from bag to stall

turn:
    player takes take_gem

action take_gem(gem in stall):
    move gem to player.hoard
    roll bonus
    add gem.worth + bonus.face to player.coins
    move up to 1 from bag to stall

ending all_taken when turn_number is 4: highest coins wins, ties share
label take_gem: "pocket a gem"
{more}"""


def findings_of(*arms, **settings):
    return outline(arms, study(*arms, **settings)).findings
