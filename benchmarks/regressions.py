"""Random whole games a second in every game that an earlier commit has too, then and now.

python benchmarks/regressions.py [COMMIT]      (needs git; by default the first release)

The two take turns. Each figure is the best of several runs, since noise only ever slows a run.
"""

from __future__ import annotations

import sys
import tempfile

from earlier import RELEASE, ROOT, checked_out, run_python
from hardware import hardware

_PLAY = """
import sys, time, rulelang
from rulelang.play.playouts import random_games
game, count, best = rulelang.load(sys.argv[1]), 50, 0
for _ in range(5):
    start = time.process_time()
    for batch in random_games(game, range(count), "native"):
        pass
    rate = count / (time.process_time() - start)
    count, best = max(50, int(rate / 4)), max(best, rate)
print(best)
"""


def main(commit: str) -> None:
    print(f"{hardware()}\n\n| game | {commit} | now | ratio |\n|---|--:|--:|--:|")
    with checked_out(commit) as earlier, tempfile.TemporaryDirectory() as cache:
        for path in sorted([*earlier.glob("games/*.rules"), *earlier.glob("games/*/*.rules")]):
            if path.parent.name == "scenarios":
                continue
            rounds = [
                [float(run_python(tree, cache, "-c", _PLAY, path.stem)) for tree in (earlier, ROOT)]
                for _ in range(3)
            ]
            then, now = map(max, zip(*rounds, strict=True))
            print(f"| {path.stem} | {then:,.0f} | {now:,.0f} | {now / then:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else RELEASE)
