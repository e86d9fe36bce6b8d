"""`rulelang compare`"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import click

from rulelang.cli import common, study_options


@click.command("compare")
@click.argument("names", metavar="GAME GAME...", nargs=-1)
@study_options.study_options
def command(names: tuple[str, ...], **given: Any) -> None:
    """Run the same study on each GAME, and say what really differs from the first.

    All play the same seeds with the same bots. --players and --set apply to all of them; to compare
    the values of an option, use `rulelang simulate GAME --sweep NAME=A,B`.
    """
    from rulelang.studies.plan import MOST_ARMS, Arm

    wishes = study_options.Wishes(**given)
    if not 2 <= len(names) <= MOST_ARMS:
        raise click.UsageError(f"Name from 2 to {MOST_ARMS} games, such as a game and its variant.")

    def load(seats: str) -> study_options.Subjects:
        games = [common.load_game(name, wishes.players, wishes.options) for name in names]
        labels = _distinct([game.title for game in games], names)
        return study_options.Subjects(
            [Arm.of(g, seats, n) for g, n in zip(games, labels, strict=True)]
        )

    study_options.conduct(wishes, load)


def _distinct(titles: Sequence[str], names: Sequence[str]) -> Sequence[str]:
    numbered = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    return next(labels for labels in (titles, names, numbered) if len(set(labels)) == len(names))
