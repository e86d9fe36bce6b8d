"""How soon the limits act under a 1 GB memory cap, and how loading grows with size.

python benchmarks/limits.py [sizes] [loops] [growth]      (POSIX only)
"""

from __future__ import annotations

import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hardware import hardware

import rulelang

REALM = Path(__file__).parent.parent / "games" / "realm.rules"
HEAD = 'game "Test"\nplayers 2\ntrack n: 0\nzone deck: face down\n'
TURN = "turn:\n    add 1 to n\n"
PLAY = """
import sys, rulelang
try:
    rulelang.load(sys.argv[1]).start(seed=1)
except rulelang.RulesError as error:
    print(error.problems[-1].code)
"""


def numbered(line: str, count: int) -> str:
    return "".join(line.format(i=i, j=i + 1) for i in range(count))


SIZES = {
    "50 MB of notes": "# note\n" * 7_000_000,
    "a billion pieces": "piece P: 1000000000 copies\n" + TURN,
    "a billion squares": "board b: 40000 by 40000 squares\n" + TURN,
    "a table of 40,000 rows": TURN + "piece P:\n|name|\n" + numbered("|p{i}|\n", 40_000),
    "400,000 brackets": f"turn:\n    set n to {'(' * 400_000}1{')' * 400_000}\n",
    "80,000 lines": "turn:\n" + " add 1 to n\n" * 80_000,
    "1,300 nested blocks": "turn:\n" + "".join(f"{' ' * i}if yes:\n" for i in range(1, 1300)),
    "a state of 8 MB": "board b: 64 by 64 squares\n"
    + numbered("track t{i} for each square: 0\n", 500)
    + TURN,
    "50 doubling rules": TURN + numbered("rule r{i} instead of turn:\n    usual\n    usual\n", 50),
}
_DECK = "piece P: 50 copies\nsetup:\n    move all from supply to deck\n"
LOOPS = {
    "counting": "turn:\n    repeat:\n        set n to 1 - n\n",
    "shuffling": _DECK + "turn:\n    repeat:\n        shuffle deck\n",
    "moving": _DECK + "turn:\n    repeat:\n        move top(deck) under deck\n",
    "searching": "board b: 8 by 8 squares\nturn:\n    repeat:\n"
    "        set n to count(s in b where s.row > n mod 8)\n",
    "50 doubling defines": "define d0 = n\n"
    + numbered("define d{j} = d{i} + d{i}\n", 50)
    + "turn:\n    set n to d50\n",
}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def report(cases: dict[str, str], folder: Path) -> None:
    for name, text in cases.items():
        path = folder / "case.rules"
        path.write_text(HEAD + text)
        before, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
        command = [sys.executable, "-c", PLAY, str(path)]
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory)
        clock = time.perf_counter() - start
        cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        outcome = done.stdout.strip() or f"NOT REFUSED {done.stderr[-200:]}"
        print(f"  {name:<24}{clock:6.2f} s ({cpu:5.2f} s of CPU)  {outcome}", flush=True)


def tenfold(folder: Path) -> Path:
    """A game that plays ten Dragonrealms side by side. Each is a library, for its own names."""
    text = REALM.read_text("utf-8")
    main = ['game "Ten"', *re.findall(r"(?m)^players .*", text)]
    for i in range(10):
        copy = re.sub(r"(?m)^game .*", f"library realm_{i}", text)
        copy = re.sub(r"(?m)^players .*", "", copy)
        copy = re.sub(r"(?m)^(setup|turn):", rf"to \1_{i}:", copy)
        copy = re.sub(
            r"(?m)^(rule \w+ (?:before|after|instead of) (?:setup|turn))\b", rf"\1_{i}", copy
        )
        (folder / f"realm_{i}.rules").write_text(copy, "utf-8")
        main.append(f'use "realm_{i}.rules"')
    main += [f"{phase}:\n" + numbered(f"    {phase}_{{i}}\n", 10) for phase in ("setup", "turn")]
    (folder / "ten.rules").write_text("\n".join(main))
    return folder / "ten.rules"


def load_seconds(path: Path) -> float:
    times = []
    for run in range(5):
        # Other limits make other keys, so nothing that was parsed before is reused.
        limits = rulelang.Limits(turns=10_000 + run, operations=2_000_000)
        start = time.process_time()
        rulelang.load(path, limits=limits)
        times.append(time.process_time() - start)
    return statistics.median(times)


def main() -> None:
    print(hardware())
    parts = sys.argv[1:] or ["sizes", "loops", "growth"]
    rulelang.load(REALM)
    with tempfile.TemporaryDirectory() as name:
        if "sizes" in parts:
            print("Files past a size limit, one run each (the target is 2 s):")
            report(SIZES, Path(name))
        if "loops" in parts:
            print("Endless loops in the interpreter, one run each (the target is about 10 s):")
            report(LOOPS, Path(name))
        if "growth" in parts:
            one, ten = load_seconds(REALM), load_seconds(tenfold(Path(name)))
            print(f"Loading realm.rules: {one:.2f} s of CPU, median of 5. Ten of it: {ten:.2f} s.")
            print(f"  ratio: {ten / one:.1f}; the target is at most 15")


if __name__ == "__main__":
    main()
