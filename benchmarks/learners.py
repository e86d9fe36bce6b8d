"""Whether the learners make a ladder. Usage: python benchmarks/learners.py [--games N]

Prints the table in docs/bots.md, and fails unless every step goes up. Seats rotate, and a tie is
half a win.
"""

from __future__ import annotations

import statistics
from itertools import pairwise

import click
from bots import Match, among_bots
from hardware import hardware

from rulelang.bots.names import LEVELS
from rulelang.studies.intervals import share_interval

_LEARNERS = [f"learner:{level}" for level in LEVELS]
_RIVALLED = ("connect_four", "realm")
_HEADS = (
    "Bot",
    "Dragon Dash, 4 dragons",
    *(
        f"{title}, against {rival}"
        for title in ("Connect Four", "Dragonrealm")
        for rival in ("two levels down", "`random`", "`greedy`")
    ),
)


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(16), default=4000, help="Of Dragon Dash.")
def main(games: int) -> None:
    counts = {"dash": games, "connect_four": 2 * games, "realm": games // 16}

    def share(name: str, *bots: str, **options: int) -> float:
        play: Match = among_bots(name, *bots, **options)
        return statistics.mean(map(play, range(counts[name])))

    print(f"{hardware()}\n\n| {' | '.join(_HEADS)} |\n|---|{'--:|' * (len(_HEADS) - 1)}")
    two_down = dict(zip(_LEARNERS[2:], _LEARNERS, strict=False))
    dash, steps_are_sure = {}, True
    for bot in ("random", *_LEARNERS, "greedy"):
        dash[bot] = share("dash", bot, dragons=4)
        cells = [f"`{bot}`", f"{dash[bot]:.0%}"]
        for name in _RIVALLED:
            step = share(name, bot, two_down[bot]) if bot in two_down else None
            if step is not None:
                steps_are_sure &= share_interval(step * counts[name], counts[name])[0] > 0.5
            ends = [None if bot == end else share(name, bot, end) for end in ("random", "greedy")]
            cells += ["" if won is None else f"{won:.0%}" for won in (step, *ends)]
        print(f"| {' | '.join(cells)} |", flush=True)
    rates = [dash[bot] for bot in _LEARNERS]
    claims = {
        "Dragon Dash rises level by level": all(low < high for low, high in pairwise(rates)),
        "from under 30% to over 65%": rates[0] < 0.3 and rates[-1] > 0.65,
        "each level beats the one two below, by the whole 95% interval": steps_are_sure,
    }
    print(
        "", *(f"{claim}: {'yes' if holds else 'NO'}" for claim, holds in claims.items()), sep="\n"
    )
    raise SystemExit(not all(claims.values()))


if __name__ == "__main__":
    main()
