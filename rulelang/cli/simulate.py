"""`rulelang simulate`"""

from __future__ import annotations

from typing import Any

import click

from rulelang.cli import common, study_options


@click.command("simulate")
@click.argument("name", metavar="GAME")
@click.option(
    "--sweep",
    "sweeps",
    multiple=True,
    metavar="NAME=A..B",
    help="Study each value of an option, or of `players`. Also NAME=A..B:STEP and NAME=A,B,C.",
)
@study_options.study_options
def command(name: str, sweeps: tuple[str, ...], **given: Any) -> None:
    """Let bots play GAME many times, and report on its balance.

    It tells who wins or what they score, how long and how exciting games are, and which pieces are
    too strong, too weak or never used. Ctrl-C stops early and reports on the games that are
    finished.

    Try: rulelang simulate pig --report pig.html
    """
    from rulelang.studies.plan import Arm, Sweep

    wishes = study_options.Wishes(**given)
    if sweeps[1:]:
        raise click.UsageError("Sweep one option at a time, and fix the others with --set.")

    def load(seats: str) -> study_options.Subjects:
        sweep = Sweep.parse(sweeps[0]) if sweeps else None
        game = common.load_game(name, wishes.players, wishes.options)
        if sweep is None:
            return study_options.Subjects([Arm.of(game, seats)])
        arms, baseline = sweep.arms(game, seats)
        return study_options.Subjects(arms, baseline, sweep.name if arms[1:] else None)

    study_options.conduct(wishes, load)
