"""What the bots cost in CPU time, in an earlier commit and now.

python benchmarks/bot_costs.py [--game realm] [--players 3] [--rounds 6] [COMMIT]      (needs git)

The two take turns, with new seeds in each round and a warm cache. A study's time is that of the
whole command, start-up included.
"""

from __future__ import annotations

import resource
import tempfile
from collections.abc import Callable
from pathlib import Path

import click
from earlier import RELEASE, ROOT, checked_out, run_python
from hardware import hardware

_PLAY = """
import sys, time, rulelang
try:
    from rulelang.bots.chooser import bot_machine, decide
    from rulelang.runtime.ir import PLAY, WAITING
except ImportError:
    from rulelang.bots.deciding import bot_machine, decide
    from rulelang.lower.ir import PLAY, WAITING
name, bot, (players, first, games) = *sys.argv[1:3], map(int, sys.argv[3:])
machine, start = bot_machine(rulelang.load(name, players)), time.process_time()
for seed in range(first, first + games):
    machine.load(machine.first_state)
    machine.table.generator[0] = seed
    while machine.table.run(PLAY) == WAITING:
        decide(machine, bot, seed)
print(time.process_time() - start)
"""
_GAMES_A_ROUND = {
    ("greedy", "bare"): 100,
    ("search", "bare"): 3,
    ("greedy", "simulate"): 1000,
    ("search", "simulate"): 10,
}


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@click.command(help=__doc__)
@click.argument("commit", default=RELEASE)
@click.option("--game", default="realm")
@click.option("--players", default=3)
@click.option("--rounds", type=click.IntRange(1), default=6)
@click.option("--only", type=click.Choice(["greedy", "search", "bare", "simulate"]), multiple=True)
def main(commit: str, game: str, players: int, rounds: int, only: tuple[str, ...]) -> None:
    def bare(tree: Path, bot: str, first: int, games: int) -> float:
        numbers = map(str, (players, first, games))
        return float(run_python(tree, cache, "-c", _PLAY, game, bot, *numbers))

    def simulate(tree: Path, bot: str, first: int, games: int) -> float:
        before = _children_seconds()
        words = f"--players {players} --seats {bot} --seed {first} --games {games} --jobs 1 --json"
        run_python(tree, cache, "-m", "rulelang", "simulate", game, *words.split())
        return _children_seconds() - before

    ways: dict[str, Callable[[Path, str, int, int], float]] = {"bare": bare, "simulate": simulate}
    print(f"{hardware()}\n\n| ms a game | games | {commit} | now | ratio |\n|---|--:|--:|--:|--:|")
    with checked_out(commit) as earlier, tempfile.TemporaryDirectory() as cache:
        for (bot, way), games in _GAMES_A_ROUND.items():
            if not {bot, way}.issuperset(only):
                continue
            seconds = dict.fromkeys((earlier, ROOT), 0.0)
            for tree in seconds:
                # A short study would leave some of its code uncompiled, or not optimised.
                bare(tree, "greedy", 0, 1)
                if way == "simulate":
                    simulate(tree, "greedy", 0, _GAMES_A_ROUND["greedy", way])
            for turn in range(rounds):
                for tree in seconds:
                    seconds[tree] += ways[way](tree, bot, 1 + turn * games, games)
            then, now = (1000 * total / (rounds * games) for total in seconds.values())
            cells = f"{rounds * games:,} | {then:,.1f} | {now:,.1f} | {now / then:.2f}"
            print(f"| `{bot}`, {way} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
