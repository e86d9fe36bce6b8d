"""`rulelang replay`"""

from __future__ import annotations

import click

from rulelang.cli import common, run


@click.command("replay")
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@click.option("--as", "seat", type=int, metavar="SEAT", help="Show only what this seat saw.")
@click.option("--tables", is_flag=True, help="Draw the table after every turn.")
@run.limits_option
@run.trace_option
@common.ascii_option
def command(
    file: str, seat: int | None, tables: bool, allow_limits: bool, trace: bool, ascii_only: bool
) -> None:
    """Tell the game saved in FILE from its start, secrets included unless --as is given."""
    from rulelang.play.match import Match
    from rulelang.play.records import Record
    from rulelang.terminal.replay import replay
    from rulelang.terminal.screen import Screen

    if trace and seat is not None:
        raise click.UsageError("A trace can give secrets away, so --trace does not go with --as.")
    record = Record.read(file)
    match = Match.replay(record, trace, record.recipe.limits if allow_limits else None)
    if seat is not None and not 1 <= seat <= match.game.players:
        raise click.BadParameter(
            f"this game has seats 1 to {match.game.players}.", param_hint="--as"
        )
    replay(match, Screen.open(ascii_only), seat, tables, file)
