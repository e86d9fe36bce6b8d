"""How long `rulelang check` takes, against importing the libraries that it needs.

python benchmarks/startup.py      (POSIX only)

Both run as they do once installed: with compiled bytecode, and with the parser in the cache.
"""

from __future__ import annotations

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hardware import hardware

RUNS = 11
COMMANDS = {
    "import lark, attrs, click": ["-c", "import lark, attrs, click"],
    "check games/dash.rules": ["-m", "rulelang", "check", "games/dash.rules"],
}


def seconds(arguments: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """On the clock, and of CPU."""
    before, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    subprocess.run(
        [sys.executable, *arguments],
        cwd=Path(__file__).parent.parent,
        env=environment,
        check=True,
        capture_output=True,
    )
    clock = time.perf_counter() - start
    return clock, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    print(hardware())
    with tempfile.TemporaryDirectory() as folder:
        environment = dict(os.environ, RULELANG_CACHE=folder, PYTHONPYCACHEPREFIX=folder)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        rounds = [[seconds(c, environment) for c in COMMANDS.values()] for _ in range(1 + RUNS)]
    medians = [
        [statistics.median(times) for times in zip(*runs, strict=True)]
        for runs in zip(*rounds[1:], strict=True)
    ]
    for name, (clock, cpu) in zip(COMMANDS, medians, strict=True):
        print(f"{name:<28}{clock:6.3f} s  ({cpu:.3f} s of CPU), median of {RUNS}")
    clock, cpu = (check / bare for bare, check in zip(*medians, strict=True))
    print(f"ratio: {clock:.1f} ({cpu:.1f} by CPU); the target is at most 4")


if __name__ == "__main__":
    main()
