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

ROWERS = """game "Rowers"
players 2
kind Side: loyalty, piracy
piece Role:
    | name   | copies | side    |
    | Sailor | 2      | loyalty |
    | Pirate | 1      | piracy  |
zone role for each player: seen by owner, holds Role
track holes: 0, hidden
side(p): top(p.role).side
setup:
    secretly:
        move 1 "Sailor" from supply to seat(1).role
        move 1 "Pirate" from supply to seat(2).role
        move all Role from supply to box
turn:
    seat(1) takes wave or wait
    secretly:
        seat(2) takes row or scuttle
    seat(1) takes wave or wait
action wave
action wait
action row
action scuttle:
    require disloyal: side(seat(2)) is piracy else "A sailor rows."
    add 1 to holes
ending sunk when holes > 0: piracy wins
"""

GUESS = """game "Guess"
players 2
piece Card: for each n in 1 to 3
zone deck: face down
track points for each player: 0
setup:
    move all Card from supply to deck
    shuffle deck
turn:
    player takes guess or wait
action wait
action guess(n in 1 to 3):
    if top(deck).n is n:
        add 1 to player.points
"""

PARTLY = """game "Partly"
players 2
kind Colour: red, green, blue, white
piece Card: for each colour in Colour, for each number in 1 to 4
piece Token for each player: 3 copies
piece Boat for each player
piece Pebble: 4 copies
board bay for each player: 2 by 1 squares
zone hand for each player: seen by others, holds Card
zone deck: face down, holds Card
zone sky: face up, holds Card
zone pile: face down, holds Token
zone sack: mixed, holds Pebble
track gold for each player: 7, seen by owner
setup:
    move all Pebble from supply to sack
    move all Card from supply to deck
    shuffle deck
    for each p in players:
        move first(card in deck where card.colour is red) to p.hand
        move first(card in deck where card.colour is blue) to p.hand
    move 8 from deck to sky
    for each p in players:
        for each card in p.hand where card.colour is red:
            show card.colour to p
        secretly:
            move 1 Boat owned by p from supply to first(p.bay)
    repeat 3 times:
        for each p in players:
            move 1 Token owned by p from supply to pile
    say "Psst." to seat(1)
turn:
    player takes play
action play(card in player.hand)
"""


def clues_in(state, seat):
    """What a seat of PARTLY has been told of its hand, by what the other seat sees there."""
    hand = state.view(3 - seat)["seats"][seat - 1]["zones"][0]["pieces"]
    return ["red" if card["name"].startswith("red") else "not red" for card in hand]


def rowers(role):
    """Seat 2 has this role. Only a Pirate has a choice."""
    return ROWERS.replace('move 1 "Pirate"', f'move 1 "{role}"')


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
