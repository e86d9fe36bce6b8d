"""Ten classics, played move for move beside OpenSpiel's."""

import random

import pytest

import rulelang
from rulelang.model.events import Rolled, Shuffled
from tests.profile import size

pyspiel = pytest.importorskip("pyspiel")

PITS = " ABCDEF GHIJKL"
CARDS = ["jack", "queen", "king"]
CASTLES = {"O-O": "kingside", "O-O-O": "queenside"}
MEN = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}


def square(action, width):
    return f"{chr(ord('A') + action % width)}{action // width + 1}"


def checkers_move(theirs, action):
    """Their `a3b4` counts rows from the bottom, and names the landing square."""
    column, row, new_column, new_row = theirs.action_to_string(action)
    verb = "jump" if abs(int(new_row) - int(row)) == 2 else "slide"
    direction = ("north" if new_row > row else "south") + (
        "east" if new_column > column else "west"
    )
    return f"{verb} {column.upper()}{9 - int(row)} {direction}"


def chess_move(theirs, action):
    text = pyspiel.chess.action_to_move(action, theirs.board()).to_lan()
    if (name := theirs.action_to_string(action).rstrip("+#")) in CASTLES:
        return f"castle {CASTLES[name]}"
    squares = f"{text[:2]} {text[2:4]}".upper()
    return f"promote {squares} {MEN[text[4]]}" if text[4:] else f"move {squares}"


def go_move(theirs, action):
    point = theirs.action_to_string(action).split()[1].upper()
    return "pass" if point == "PASS" else f"place {point}"


# For each game: OpenSpiel's name, our text for one of its actions, and games in the quick profile.
GAMES = {
    "tictactoe": ("tic_tac_toe", lambda _, action: f"mark {square(action, 3)}", 10),
    "connect_four": ("connect_four", lambda _, action: f"drop {'ABCDEFG'[action]}", 5),
    "othello": ("othello", lambda _, a: "pass" if a == 64 else f"place {square(a, 8)}", 2),
    "checkers": ("checkers", checkers_move, 4),
    "kalah": ("mancala", lambda _, action: f"sow {PITS[action]}", 5),
    "hex": ("hex", lambda _, action: f"claim {square(action, 11)}", 1),
    "pig": ("pig", lambda _, action: ["roll", "stop"][action], 3),
    "kuhn_poker": ("kuhn_poker", lambda _, action: ["pass", "bet"][action], 30),
    "chess": ("chess", chess_move, 1),
    "go": ("go(board_size=9)", go_move, 1),
}


def chance_outcomes(ours):
    """What our generator has just dealt or rolled, as OpenSpiel's chance actions."""
    for event in ours.events:
        if isinstance(event, Rolled):
            yield event.die.face - 1
        elif isinstance(event, Shuffled):
            yield from (CARDS.index(card.design.name) for card in event.pieces[:2])


def seat_of(theirs, player):
    """In their chess, black is player 0."""
    return 2 - player if theirs.get_game().get_type().short_name == "chess" else player + 1


def play_side_by_side(game, their_game, text_of, seed):
    ours, theirs, rng = game.start(seed), their_game.new_initial_state(), random.Random(seed)
    while True:
        for outcome in chance_outcomes(ours):
            assert theirs.is_chance_node()
            theirs.apply_action(outcome)
        where = f"seed {seed}, after {len(theirs.history())} actions:\n{theirs}"
        assert ours.over == theirs.is_terminal(), where
        if ours.over:
            return ours, theirs
        actions = {text_of(theirs, action): action for action in theirs.legal_actions()}
        moves = {move.text: move for move in ours.moves()}
        assert ours.seat == seat_of(theirs, theirs.current_player()), where
        assert sorted(moves) == sorted(actions), where
        text = rng.choice(sorted(moves))
        ours.play(moves[text])
        theirs.apply_action(actions[text])


@pytest.mark.parametrize("name", GAMES)
def test_the_same_moves_and_the_same_result(name):
    their_name, text_of, games = GAMES[name]
    game, their_game = rulelang.load(name), pyspiel.load_game(their_name)
    for seed in range(size(games, 50 * games)):
        ours, theirs = play_side_by_side(game, their_game, text_of, seed)
        winners = [seat_of(theirs, n) for n, gain in enumerate(theirs.returns()) if gain > 0]
        assert (ours.result.winners, ours.result.tie) == (winners, not winners), f"seed {seed}"
        if name == "kuhn_poker":
            assert ours.result.scores == theirs.returns()
