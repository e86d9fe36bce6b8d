"""How strong the bots are. Usage: python benchmarks/bots.py [--games N] [MATCH ...]

A tie counts as half a win. Intervals are Wilson's at 95%, which ties only make cautious.
"""

from __future__ import annotations

import functools
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import click
from hardware import hardware

import rulelang
from rulelang.bots import choose
from rulelang.bots.chooser import bot_machine, decide, search_style
from rulelang.play.engines import check_status
from rulelang.runtime.ir import PLAY, WAITING
from rulelang.studies.intervals import share_interval

Match = Callable[[int], float]
"""Plays the game of a seed, and gives the points of the bot that is being measured."""

_GAMES = Path(__file__).parent.parent / "games"
_LINES = ("012", "345", "678", "036", "147", "258", "048", "246")
_SQUARES = [column + row for row in "123" for column in "ABC"]


def among_bots(name: str, *bots: str, **options: int) -> Match:
    """The first bot is measured, and it takes each seat in turn."""
    machine = bot_machine(rulelang.load(name, max(2, len(bots)), options))
    t = machine.table

    def play(seed: int) -> float:
        machine.load(machine.first_state)
        t.generator[0], seat = seed, seed % len(bots)
        while check_status(machine, t.run(PLAY)) == WAITING:
            decide(machine, bots[(t.asked[0] - seat) % len(bots)], seed)
        return 0.5 if t.tied[0] else t.winners[0] >> seat & 1

    return play


def points(state: rulelang.State, seat: int) -> float:
    assert state.result
    return 0.5 if state.result.tie else float(seat in state.result.winners)


@functools.cache
def minimax(mine: frozenset[str], theirs: frozenset[str]) -> int:
    """The value of a tic-tac-toe position to the player whose turn it is."""
    if any(all(_SQUARES[int(at)] in theirs for at in line) for line in _LINES):
        return -1
    free = set(_SQUARES) - mine - theirs
    return max((-minimax(theirs, mine | {square}) for square in free), default=0)


def against_perfect_play() -> Match:
    game = rulelang.load("tictactoe")
    bot_machine(game)

    def play(seed: int) -> float:
        state, seat, chance = game.start(seed), seed % 2 + 1, random.Random(seed)
        mine = theirs = frozenset[str]()
        while not state.over:
            if state.seat == seat:
                move = choose(state, "search", seed)
            else:
                moves = state.moves()
                chance.shuffle(moves)
                move = min(moves, key=lambda m: minimax(theirs, mine | {m.text[-2:]}))
            state.play(move)
            mine, theirs = theirs, mine | {move.text[-2:]}
        return points(state, seat)

    return play


def against_openspiel() -> Match:
    """Its `MCTSBot` in C++, with the settings of its own example: UCT constant 2, solver on."""
    import pyspiel

    game, peer = rulelang.load("connect_four"), pyspiel.load_game("connect_four")
    simulations = search_style(bot_machine(game)).iterations

    def play(seed: int) -> float:
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        rival = pyspiel.MCTSBot(peer, rollouts, 2.0, simulations, 1000, True, seed, False)
        state, mirror, seat = game.start(seed), peer.new_initial_state(), seed % 2 + 1
        while not state.over:
            if state.seat == seat:
                column = "ABCDEFG".index(choose(state, "search", seed).text[-1])
            else:
                column = rival.step(mirror)
            state.play(f"drop {'ABCDEFG'[column]}")
            mirror.apply_action(column)
        assert mirror.is_terminal()
        return points(state, seat)

    return play


def slowest_move(name: str) -> float:
    """Seconds for the slowest move of a game with the most players, once it is compiled."""
    game = rulelang.load(name)
    state, slowest = game.with_settings(game.rules.player_counts[-1]).start(0), 0.0
    bot_machine(state.game)
    while not state.over:
        start = time.perf_counter()
        state.play(choose(state, "search", 0))
        slowest = max(slowest, time.perf_counter() - start)
    return slowest


MATCHES: dict[str, tuple[int, Callable[[], Match]]] = {
    "dash-search": (1000, lambda: among_bots("dash", "search")),
    "dash-greedy": (1000, lambda: among_bots("dash", "greedy")),
    "realm-search-random": (100, lambda: among_bots("realm", "search", "random")),
    "realm-search-greedy": (400, lambda: among_bots("realm", "search", "greedy")),
    "realm-quick-greedy": (400, lambda: among_bots("realm", "search:30", "greedy")),
    "realm-greedy-random": (200, lambda: among_bots("realm", "greedy", "random")),
    "hearts-search-greedy": (100, lambda: among_bots("hearts", "search", *["greedy"] * 3)),
    "kalah-search-greedy": (200, lambda: among_bots("kalah", "search", "greedy")),
    "tictactoe-perfect": (400, against_perfect_play),
    "connect-four-openspiel": (400, against_openspiel),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*MATCHES, "moves"]))
@click.option("--games", type=click.IntRange(1), help="Games in each match.")
def main(names: tuple[str, ...], games: int | None) -> None:
    print(hardware())
    if not names or "moves" in names:
        for path in sorted([*_GAMES.glob("*.rules"), *_GAMES.glob("classics/*.rules")]):
            print(f"{path.stem}: slowest move {slowest_move(path.stem):.3f} s", flush=True)
    for name in [name for name in names or MATCHES if name != "moves"]:
        usual, prepare = MATCHES[name]
        play, results, seconds = prepare(), [], []
        for seed in range(games or usual):
            start = time.process_time()
            results.append(play(seed))
            seconds.append(time.process_time() - start)
        low, high = share_interval(sum(results), len(results))
        print(
            f"{name}: {statistics.mean(results):.1%} ({low:.1%} to {high:.1%}); "
            f"won {results.count(1)}, tied {results.count(0.5)}, lost {results.count(0)}; "
            f"CPU a game: median {statistics.median(seconds):.3f} s, in all {sum(seconds):.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
