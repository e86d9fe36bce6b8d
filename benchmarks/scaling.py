"""How a study scales: one job, two jobs, and two independent processes, in turn, as medians.

python benchmarks/scaling.py [GAMES] [ROUNDS]      (Dragon Dash with the `search` bot)
"""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import time

from hardware import hardware


def together(*studies: tuple[int, int, int]) -> tuple[float, int]:
    """Each study is its games, jobs and seed. Gives the seconds until all end, and their wins."""
    command = [sys.executable, "-m", "rulelang", "simulate", "dash", "--seats", "search", "--json"]
    start = time.perf_counter()
    processes = [
        subprocess.Popen(
            [*command, f"--games={games}", f"--jobs={jobs}", f"--seed={seed}"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        for games, jobs, seed in studies
    ]
    wins = sum(json.loads(process.communicate()[0])["wins"][0] for process in processes)
    return time.perf_counter() - start, wins


def main(games: int = 200, rounds: int = 3) -> None:
    ways = {
        "one job": [(games, 1, 1)],
        "two jobs": [(games, 2, 1)],
        "two processes": [(games // 2, 1, 1), (games - games // 2, 1, 2)],
    }
    together((1, 1, 1))  # Fills the cache of compiled code.
    samples = [{name: together(*way) for name, way in ways.items()} for _ in range(rounds)]
    seconds = {name: statistics.median(sample[name][0] for sample in samples) for name in ways}
    print(f"{games} games, median of {rounds}; {hardware()}")
    for name, taken in seconds.items():
        won = samples[0][name][1] / games
        print(f"{name:14}{taken:7.1f} s {1000 * taken / games:7.1f} s for 1,000   {won:.1%} won")
    ratio = seconds["two jobs"] / seconds["two processes"]
    print(f"Two jobs take {ratio:.2f} times as long as two independent processes.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
