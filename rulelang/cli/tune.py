"""`rulelang tune`"""

from __future__ import annotations

from typing import Any

import click

from rulelang.cli import common, new_files, study_options
from rulelang.problems import printable
from rulelang.tools import starters


@click.command("tune")
@click.argument("name", metavar="GAME")
@click.option(
    "--vary",
    "varied",
    multiple=True,
    required=True,
    metavar="NAME",
    help="An option, or `players`. NAME=A..B or NAME=A,B,C keeps to those. May be repeated.",
)
@click.option(
    "--for",
    "wanted",
    multiple=True,
    required=True,
    metavar="TARGET",
    help="wins=70, turns=20..30, score=15 or fair. With rivals, wins and score are seat 1's;"
    " wins:2=50 is seat 2's. May be repeated.",
)
@click.option(
    "--games",
    type=click.IntRange(10, 10**8),
    default=1000,
    metavar="N",
    help="How many games confirm the answer; 1000 by default.",
)
@click.option("--output", metavar="FILE", help="Write the answer as a variant, in a new file.")
@study_options.shared_options
def command(
    name: str,
    varied: tuple[str, ...],
    wanted: tuple[str, ...],
    games: int,
    output: str | None,
    **given: Any,
) -> None:
    """Find the setting of GAME that comes nearest to a target.

    Bots try some settings, play more games with those in doubt, and confirm the best with fresh
    games. A single number is reached within 5 points of wins, or a tenth of turns or score.

    Try: rulelang tune pig --vary goal --for turns=20
    """
    from rulelang.studies import Arm
    from rulelang.studies.tuning import Dial, Target, Tuning, answer

    wishes = study_options.Wishes(**given)
    with study_options.checking(wishes):
        path = None if output is None else new_files.free_path(output, "--output")
        game = common.load_game(name, wishes.players, wishes.options)
        base = new_files.reference(path, game.recipe.name, "GAME") if path else ""
        dials = [Dial.parse(text, game) for text in varied]
        targets = [Target.parse(text, game) for text in wanted]
        Arm.of(game, wishes.bots())
    names = [dial.name for dial in dials]
    fixed = [*wishes.options, *["players"] * (wishes.players is not None)]
    if twice := next((n for n in names if (names + fixed).count(n) > 1), None):
        raise click.UsageError(f"--vary: `{twice}` is given twice. Either vary it once, or set it.")
    if any(dial.is_players for dial in dials) and "," in wishes.bots():
        raise click.UsageError("--seats: with --vary players, give one bot for all seats.")
    tuning = Tuning(game, dials, targets, wishes.chosen_seed(), wishes.bots(), games, wishes.engine)
    advice = "Ctrl-C stops it and gives the nearest so far; fewer --games are quicker and rougher."
    with study_options.until_reported(tuning):
        with study_options.at_work(wishes, tuning, advice):
            data = tuning.run()
        path = path if data["best"] and not tuning.stopped else None
        data["variant"] = path and str(path)
        study_options.present(wishes, answer.outline(tuning, data), data)
        if path:
            new_files.write(path, answer.variant(tuning, data, starters.title(path), base))
            click.echo(f"The variant is in {printable(str(path))}.", err=True)
    if not data["best"]:
        raise SystemExit(1)
