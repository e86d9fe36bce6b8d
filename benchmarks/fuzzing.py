"""How long `rulelang fuzz` takes from an empty cache, against the first release.

python benchmarks/fuzzing.py [ARGUMENT...]      (needs git; by default realm --games 100)

The two take turns. Each figure is the least of three runs, since noise only ever slows a run.
CPU time is that of all the command's threads and processes.
"""

from __future__ import annotations

import json
import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from earlier import RELEASE, ROOT, checked_out, run_python
from hardware import hardware


class Run(NamedTuple):
    wall: float
    cpu: float
    games: int
    settings: int


def fuzz(tree: Path, arguments: list[str]) -> Run:
    with tempfile.TemporaryDirectory() as cache:
        start = os.times()
        found = json.loads(run_python(tree, cache, "-m", "rulelang", "fuzz", *arguments, "--json"))
        end = os.times()
    cpu = end.children_user + end.children_system - start.children_user - start.children_system
    return Run(end.elapsed - start.elapsed, cpu, found["games"], found["settings"])


def main(arguments: list[str]) -> None:
    print(f"{hardware()}\n\n| fuzz {' '.join(arguments)} | wall | CPU | games | settings |")
    with checked_out() as release:
        rounds = [[fuzz(tree, arguments) for tree in (release, ROOT)] for _ in range(3)]
    then, now = (Run(*map(min, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True))
    print("|---|--:|--:|--:|--:|")
    for name, run in ((RELEASE, then), ("now", now)):
        print(f"| {name} | {run.wall:.1f} s | {run.cpu:.1f} s | {run.games} | {run.settings} |")
    print(f"| ratio | {now.wall / then.wall:.2f} | {now.cpu / then.cpu:.2f} | | |")


if __name__ == "__main__":
    main(sys.argv[1:] or ["realm", "--games", "100"])
