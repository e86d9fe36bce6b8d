"""Random whole games a second on one thread: rulelang and its peers in turn, as medians.

python benchmarks/speed.py [ROUNDS]      (needs the `openspiel` extra)
"""

from __future__ import annotations

import functools
import random
import statistics
import sys
import time
from collections.abc import Callable

import handwritten_dash
import pyspiel
from hardware import hardware

import rulelang
from rulelang.play.playouts import perft, random_games

OPENSPIEL_NAMES = {
    "tictactoe": "tic_tac_toe",
    "connect_four": "connect_four",
    "othello": "othello",
    "checkers": "checkers",
    "kalah": "mancala",
    "hex": "hex",
    "pig": "pig",
    "chess": "chess",
    "go": "go(board_size=9)",
    "backgammon": "backgammon",
}
SECONDS = 0.4

Player = Callable[[int], object]


def ours(game: rulelang.Game, evenly: bool = True) -> Player:
    return lambda n: sum(len(b.seeds) for b in random_games(game, range(n), "native", evenly))


def openspiel(name: str) -> Player:
    """One simulation of a tree search whose evaluator plays `count` games, all inside C++."""
    game = pyspiel.load_game(name)
    start = game.new_initial_state()
    if start.is_chance_node():  # Their search cannot start there.
        start.apply_action(start.legal_actions()[0])

    def play(count: int) -> None:
        evaluator = pyspiel.RandomRolloutEvaluator(count, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)
        bot.mcts_search(start.clone())

    return play


def handwritten(count: int) -> None:
    chance = random.Random(1)
    for _ in range(count):
        handwritten_dash.play(chance)


def count_chess(count: int) -> None:
    for _ in range(count):
        assert perft(chess(), 5, "native")[-1] == 4_865_609


@functools.cache
def chess() -> rulelang.Game:
    return rulelang.load("chess")


def rate(player: Player, count: int) -> float:
    start = time.process_time()
    player(count)
    return count / max(time.process_time() - start, 1e-6)


def medians(players: list[Player], rounds: int, least: int = 20) -> list[float]:
    for player in players:
        player(1)
    guesses = [int(rate(player, least) * 0.02) + least for player in players]
    counts = [max(least, int(rate(p, n) * SECONDS)) for p, n in zip(players, guesses, strict=True)]
    samples = [[rate(p, n) for p, n in zip(players, counts, strict=True)] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def moves_per_game(game: rulelang.Game, count: int) -> float:
    return sum(sum(batch.moves) for batch in random_games(game, range(count))) / count


def share_of_real_choices(game: rulelang.Game, games: int) -> float:
    real = []
    for seed in range(games):
        state = game.start(seed)
        while not state.over:
            real.append(state.only_move() is None)
            state.play(state.random_move(seed))
    return sum(real) / len(real)


def main(rounds: int) -> None:
    print(f"{hardware()}; medians of {rounds} rounds of CPU time\n")
    print("| game | rulelang | peer | ratio |\n|---|--:|--:|--:|")
    ratios = []
    for name, theirs in OPENSPIEL_NAMES.items():
        us, them = medians([ours(rulelang.load(name)), openspiel(theirs)], rounds)
        ratios.append(us / them)
        print(f"| {name} | {us:,.0f} | {them:,.0f} | {us / them:.1f} |", flush=True)
    print(f"| geometric mean | | | {statistics.geometric_mean(ratios):.1f} |")
    us, them = medians([count_chess, openspiel("chess")], rounds, least=1)
    print(f"| chess to depth 5, in seconds and their games | {1 / us:.2f} | {them / us:,.0f} | |")
    us, them = medians([ours(rulelang.load("dash"), evenly=False), handwritten], rounds)
    print(f"| dash, against hand-written Python | {us:,.0f} | {them:,.0f} | {us / them:.1f} |")
    realm = rulelang.load("realm", players=3)
    us, them = medians([ours(realm, evenly=False), openspiel("connect_four")], rounds)
    us *= moves_per_game(realm, 2000)
    them *= moves_per_game(rulelang.load("connect_four"), 100_000)
    label = "realm moves, against OpenSpiel's Connect Four"
    print(f"| {label} | {us:,.0f} | {them:,.0f} | {us / them:.2f} |")
    us *= share_of_real_choices(realm, 3)
    print(f"| the same, without lone moves | {us:,.0f} | {them:,.0f} | {us / them:.2f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 7)
