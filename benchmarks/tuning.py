"""How long `tune` takes from an empty cache, and whether a fresh study bears its answer out.

Usage: python benchmarks/tuning.py [SEED ...]
"""

from __future__ import annotations

import json
import sys
import tempfile
import time

from earlier import ROOT, run_python
from hardware import hardware

_BOTS = ("--seats", "learner:7", "--json")


def main(seeds: list[str]) -> None:
    print(hardware())
    for seed in seeds:
        with tempfile.TemporaryDirectory() as cache:
            question = ("tune", "dash", "--vary", "dragons", "--for", "wins=70", "--seed", seed)
            start = time.perf_counter()
            answer = json.loads(run_python(ROOT, cache, "-m", "rulelang", *question, *_BOTS))
            seconds, setting = time.perf_counter() - start, f"dragons={answer['best']['dragons']}"
            check = ("simulate", "dash", "--set", setting, "--games", "4000", "--seed", f"99{seed}")
            study = json.loads(run_python(ROOT, cache, "-m", "rulelang", *check, *_BOTS))
        print(
            f"seed {seed}: {setting} in {seconds:.1f} s and {answer['games']:,} games, reached:"
            f" {answer['reached']}; a fresh study wins {study['sides'][0]['share']:.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ["1", "2", "3"])
