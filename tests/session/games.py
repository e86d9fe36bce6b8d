"""Small games, each with one thing that a session must decide about."""

from rulelang import Match, load
from rulelang.session.saver import Saver
from rulelang.session.session import Session

SIGNS = """game "Signs"
players 2
kind Sign: rock, paper, scissors
track rounds_played: 0
turn:
    for each p in players, at once:
        p chooses sign in Sign
        add 1 to rounds_played
    player takes cheer or sigh
action cheer
action sigh
ending over when rounds_played > 3: tie
"""

CHESTS = """game "Chests"
players 2
piece Coin: 9 copies
zone chest for each player: screened
turn:
    player takes hoard or wait
action hoard:
    move 1 from supply to player.chest
action wait
"""

NODS = """game "Nods"
players 2
track coins for each player: 0{screened}
turn:
    player takes earn or wait
    for each p in players where p is not player:
        p takes nod
action earn:
    add 1 to player.coins
action wait
action nod
"""

COUNTING = """game "Counting"
players 1
die d: 1 to 6
track total: 0
turn:
    player takes one or two or throw
action one:
    add 1 to total
action two:
    add 2 to total
action throw:
    repeat 50 times:
        roll d
"""


def written(text, **how):
    return load("game.rules", text=text, **how)


def session_of(game, *seats, moves=(), **how):
    game = written(game) if "\n" in game else load(game)
    session = Session(Match(game, 1, seats), Saver(), **how)
    play(session, *moves)
    return session


def play(session, *moves):
    for move in moves:
        session.play(session.match.state.parse(move))


def moves_of(match_or_record):
    return [entry.move for entry in match_or_record.entries]
