"""What long and busy games cost in memory, and what saving after each move costs in time.

python benchmarks/long_games.py [saving] [memory]      (POSIX only)
"""

from __future__ import annotations

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hardware import hardware

import rulelang

MEMORY_CAP = 1_000_000 * 1024
GAME = """game "Long"
players 2
option length = 1 in 1 to 10000
track n: 0
{components}
turn:
    {work}
    add 1 to n
    player takes a or b
action a
action b
ending done when n > length: tie
"""
TRACKERS = ", ".join(f"t{n}" for n in range(50))
GAMES = {
    "a state of 740 kB": (
        f"board g: 60 by 60 squares\ntrack {TRACKERS} for each square: 0, quiet",
        "add 0 to n",
        (900, 9000),
    ),
    "15,000 events a move": (
        "piece Card: 52 copies\nzone deck: face up\nsetup:\n    move all from supply to deck",
        "repeat 15000 times:\n        move 1 from deck under deck",
        (20, 200),
    ),
    "15,000 rolls a move": (
        "die d: 1 to 6",
        "repeat 15000 times:\n        roll d",
        (20, 200),
    ),
}


def command(*arguments: object, typed: str = "") -> tuple[float, float]:
    """Seconds on the clock, and peak megabytes."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as answers:
        answers.write(typed)
        answers.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-m", "rulelang", *map(str, arguments)],
            stdin=answers,
            stdout=subprocess.DEVNULL,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"`rulelang {arguments[0]}` failed.")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def saving(folder: Path) -> None:
    rules = folder / "plain.rules"
    rules.write_text(GAME.format(components="", work="add 0 to n"))
    print("Milliseconds a move, saved after each: by `Match.save`, and typed at `rulelang run`.")
    for moves in (250, 2500, 9000):
        match = rulelang.Match(rulelang.load(rules, options={"length": moves}), 1)
        start = time.perf_counter()
        while not match.state.over:
            match.play("a")
            match.save(folder / f"saved-{moves}.json")
        saved, record = time.perf_counter() - start, folder / f"typed-{moves}.json"
        call = ["run", rules, "--seats", "human", "--set", f"length={moves}", "--save", record]
        typed, _ = command(*call, typed="a\n" * moves)
        print(f"{moves:>7,} moves {saved / moves * 1000:7.2f} {typed / moves * 1000:7.2f}")


def memory(folder: Path) -> None:
    print("Peak megabytes under a 1 GB cap: run, resume from halfway, and replay.")
    for number, (name, (components, work, lengths)) in enumerate(GAMES.items()):
        rules = folder / "long.rules"
        rules.write_text(GAME.format(components=components, work=work))
        for moves in lengths:
            record = folder / f"long-{number}-{moves}.json"
            settings = ["--seats", "random", "--seed", 1, "--set", f"length={moves}"]
            costs = [command("run", rules, *settings, "--save", record, "--json")]
            data = json.loads(record.read_text())
            record.write_text(json.dumps(data | {"moves": data["moves"][: moves // 2]}))
            costs += [command("resume", record, "--json"), command("replay", record)]
            peaks = "".join(f"{peak:7.0f}" for _, peak in costs)
            print(f"{name:<22}{moves:>6,} moves{peaks}", flush=True)


def main() -> None:
    print(hardware())
    with tempfile.TemporaryDirectory() as folder:
        for part in (saving, memory):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part(Path(folder))


if __name__ == "__main__":
    main()
