"""How long each game takes to load and compile, against Dragonrealm in the first release.

python benchmarks/compiling.py [FILE...]      (needs git; by default every game and example)

Each figure is the least CPU time of three runs, each with an empty cache.
"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from earlier import RELEASE, ROOT, checked_out, run_python
from hardware import hardware

_COMPILE = """
import sys, time, rulelang
from rulelang.native import machine
from rulelang.play import engines, playouts
rulelang.load("tictactoe")
start = time.process_time()
assert engines.machine_for(rulelang.load(sys.argv[1]), playouts.PLAYOUTS).engine == "native"
print(time.process_time() - start)
"""


def seconds(tree: Path, game: str) -> float:
    def once() -> float:
        with tempfile.TemporaryDirectory() as cache:
            return float(run_python(tree, cache, "-c", _COMPILE, game))

    return min(once() for _ in range(3))


def main(files: list[Path]) -> None:
    print(hardware())
    with checked_out() as release:
        yardstick = seconds(release, "realm")
    print(f"Dragonrealm at {RELEASE}: {yardstick:.2f} s")
    for file in files:
        taken = seconds(ROOT, str(file.resolve()))
        print(f"{file.stem:<22}{taken:5.2f} s, {taken / yardstick:.2f} times that", flush=True)


if __name__ == "__main__":
    folders = ("games", "games/classics", "examples/games")
    shipped = [file for folder in folders for file in sorted((ROOT / folder).glob("*.rules"))]
    main([Path(name) for name in sys.argv[1:]] or shipped)
