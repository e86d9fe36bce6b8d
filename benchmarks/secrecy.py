"""How well bots play with secrets.

Usage: python benchmarks/secrecy.py [--games N] [--jobs N] [--bot BOT] [PART ...]

Intervals are at 95%: Wilson's for shares and Student's for means. No figure depends on --jobs.
"""

from __future__ import annotations

import contextlib
import functools
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import click
from hardware import hardware

import rulelang
from rulelang.bots import choose
from rulelang.bots.chooser import bot_machine
from rulelang.studies import Arm, Study
from rulelang.studies.intervals import share_interval
from rulelang.workers import Processes

_EXAMPLES = Path(__file__).parent.parent / "examples" / "games"
_WILD = 0.05


def share(count: int, total: int) -> str:
    low, high = share_interval(count, total)
    return f"{count / max(1, total):.1%} ({low:.1%} to {high:.1%}), {count} of {total}"


def study(name: str, players: int, bot: str, games: int, jobs: int) -> dict[str, Any]:
    arm = Arm.of(rulelang.load(_EXAMPLES / f"{name}.rules", players), bot)
    with contextlib.closing(Processes(jobs)) as crew:
        data = Study([arm], games, seed=1, details=False, crew=crew).run()
    assert data["games"] == games and not data["faults"] and not data["unfinished"]
    return data


def lanterns(bot: str, games: int, jobs: int) -> Iterator[str]:
    for seats in dict.fromkeys(("random", "greedy", bot)):
        data = study("lantern_night", 3, seats, games, jobs)
        score = data["scores"][0]
        low, high = score["interval"]
        yield (
            f"{seats} scores {score['mean']:.2f} of 25 ({low:.2f} to {high:.2f}) in {games} games; "
            f"{data['endings']['ablaze']} ended ablaze"
        )
    yield "the target is at least 10"


def mutiny(bot: str, games: int, jobs: int) -> Iterator[str]:
    endings = study("mutiny", 5, bot, games, jobs)["endings"]
    yield f"with {bot} in every seat, loyalty wins {share(endings['home'], games)}"
    yield f"mutiny wins {share(games - endings['home'], games)}; endings {endings}"
    yield "the target is at least 20% each"


class Dice(NamedTuple):
    """What one seat of two can see of Liar's Dice."""

    own: Counter[int]
    unseen: int
    bid: tuple[int, int]
    """How many dice, and of which number. Before the first bid, both are 0."""

    @classmethod
    def seen(cls, view: dict[str, Any]) -> Dice:
        cups = {seat["seat"]: seat["zones"][0] for seat in view["seats"]}
        own = Counter(int(die["face"]) for die in cups.pop(view["seat"])["pieces"])
        trackers = {tracker["name"]: tracker["value"] for tracker in view["trackers"]}
        unseen = sum(cup["count"] for cup in cups.values())
        return cls(own, unseen, (trackers["bid_amount"], trackers["bid_number"]))

    def odds(self, bid: tuple[int, int]) -> float:
        """That a bid is true."""
        needed, n = max(0, bid[0] - self.own[bid[1]]), self.unseen
        ways = sum(math.comb(n, k) * 5 ** (n - k) for k in range(needed, n + 1))
        return float(ways / 6**n)

    def best_raise(self) -> tuple[int, int] | None:
        """The likeliest; of equals the highest, which leaves the other player least room."""
        amounts = range(1, self.own.total() + self.unseen + 1)
        bids = [(n, face) for n in amounts for face in range(1, 7) if (n, face) > self.bid]
        return max(bids, key=lambda bid: (self.odds(bid), bid), default=None)


CALLERS: dict[str, Callable[[float, float], bool]] = {
    "calls if the bid is less likely than its best raise": lambda bid, best: bid < best,
    "calls if a lie is more likely than its best raise": lambda bid, best: 1 - bid > best,
}
"""Whether to call, from the odds of the standing bid and of the best raise."""


def by_the_odds(view: dict[str, Any], caller: str) -> str:
    dice = Dice.seen(view)
    best = dice.best_raise()
    if not best or (any(dice.bid) and CALLERS[caller](dice.odds(dice.bid), dice.odds(best))):
        return "call"
    return f"bid {best[0]} {best[1]}"


@functools.cache
def liars_dice() -> rulelang.Game:
    return rulelang.load("liars_dice", 2)


def duel(bot: str, caller: str, seed: int) -> Counter[str]:
    """The bot takes each seat in turn."""
    state, seat, counts = liars_dice().start(seed), seed % 2 + 1, Counter[str]()
    while state.seat:
        view = state.view(state.seat)
        if state.seat != seat:
            state.play(by_the_odds(view, caller))
            continue
        move = state.play(choose(state, bot, seed))
        if move.action == "bid":
            amount, number = (int(argument.text) for argument in move.arguments)
            counts["bids"] += 1
            counts["wild"] += Dice.seen(view).odds((amount, number)) < _WILD
    assert state.result
    counts["won"] = int(seat in state.result.winners)
    return counts


def dice(bot: str, games: int, jobs: int) -> Iterator[str]:
    bot_machine(liars_dice())
    with ProcessPoolExecutor(jobs) as pool:
        for caller in CALLERS:
            duels = pool.map(functools.partial(duel, bot, caller), range(games))
            counts = sum(duels, Counter[str]())
            yield f"against a player who {caller}, {bot} wins {share(counts['won'], games)}"
            yield f"its bids under {_WILD:.0%} likely: {share(counts['wild'], counts['bids'])}"
    yield "the target is at least 50% of the games"


PARTS: dict[str, tuple[int, Callable[[str, int, int], Iterator[str]]]] = {
    "lanterns": (50, lanterns),
    "dice": (200, dice),
    "mutiny": (100, mutiny),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", type=click.IntRange(2), help="Games for each figure.")
@click.option("--jobs", type=click.IntRange(1), default=1, help="How many processes play.")
@click.option("--bot", default="search", help="The bot to measure, such as search:50.")
def main(names: tuple[str, ...], games: int | None, jobs: int, bot: str) -> None:
    print(hardware())
    for name in names or PARTS:
        (usual, part), start = PARTS[name], time.perf_counter()
        for line in part(bot, games or usual, jobs):
            print(f"{name}: {line}", flush=True)
        print(f"{name}: took {time.perf_counter() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
