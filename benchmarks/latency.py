"""The waits for a prompt, for compiling and for Ctrl-C, and memory over a long run.

python benchmarks/latency.py      (POSIX only)
"""

from __future__ import annotations

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time

import rulelang

_COMPILE = """
import time, rulelang
from rulelang.play import engines, playouts
game = rulelang.load("realm")
start = time.perf_counter()
assert engines.machine_for(game, playouts.PLAYOUTS).engine == "native"
print(time.perf_counter() - start)
"""
_SIMULATE = [sys.executable, "-m", "rulelang", "simulate", "--seats", "random", "--jobs", "1"]


def prompts_with_nine_cards(wanted: int = 25) -> list[float]:
    """From the move before to the moves, view and story of a turn with 4,185 Explores to test."""
    game, seconds = rulelang.load("realm"), []
    state = game.start(1)
    while len(seconds) < wanted and not state.over:
        move, start = state.random_move(1), time.perf_counter()
        state.play(move)
        view, moves = state.view(state.seat), state.moves()
        state.story(state.seat)
        taken = time.perf_counter() - start
        zones = view["seats"][view["player"] - 1]["zones"]
        nine = any(zone["name"] == "hand" and zone["count"] == 9 for zone in zones)
        if nine and any(move.action == "explore" for move in moves):
            seconds.append(taken)
    return seconds


def chess_prompts(games: int = 3, moves: int = 80) -> list[float]:
    game, seconds = rulelang.load("chess"), []
    for seed in range(games):
        state = game.start(seed)
        while state.turns <= moves and not state.over:
            move, start = state.random_move(seed, evenly=True), time.perf_counter()
            state.play(move)
            state.view(state.seat), state.moves(), state.story(state.seat)
            seconds.append(time.perf_counter() - start)
    return seconds


def compile_seconds(cache: str) -> float:
    environment = os.environ | {"RULELANG_CACHE": cache}
    return float(subprocess.check_output([sys.executable, "-c", _COMPILE], env=environment))


def peak_megabytes(games: int) -> float:
    command = [*_SIMULATE, "connect_four", "--games", str(games), "--json"]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    return os.wait4(child.pid, 0)[2].ru_maxrss / 1024


def seconds_to_stop() -> float:
    command = [*_SIMULATE, "realm", "--games", "100000000", "--json"]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    time.sleep(12)
    start = time.perf_counter()
    child.send_signal(signal.SIGINT)
    child.wait()
    return time.perf_counter() - start


def main() -> None:
    for name, prompts in (("nine cards", prompts_with_nine_cards()), ("chess", chess_prompts())):
        print(f"prompt, {name}: {statistics.median(prompts):.3f} s, at worst {max(prompts):.3f} s")
    cold, warm = [], []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as cache:
            cold.append(compile_seconds(cache))
            warm.append(compile_seconds(cache))
    print(
        f"compiling realm: {statistics.median(cold):.2f} s,",
        f"from the cache {statistics.median(warm):.3f} s",
    )
    peak_megabytes(1)
    for games in (100_000, 10_000_000):
        print(f"peak memory for {games:,} games: {peak_megabytes(games):.0f} MB")
    print(f"Ctrl-C stops a study in {seconds_to_stop():.2f} s")


if __name__ == "__main__":
    main()
