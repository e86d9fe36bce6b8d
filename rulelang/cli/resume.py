"""`rulelang resume`"""

from __future__ import annotations

import click

from rulelang.cli import common, run
from rulelang.problems import RulesError


@click.command("resume")
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@run.seats_option
@run.save_option
@run.limits_option
@run.trace_option
@common.engine_option
@common.ascii_option
@common.json_option
def command(
    file: str,
    seats: str | None,
    save: str | None,
    allow_limits: bool,
    trace: bool,
    engine: str | None,
    ascii_only: bool,
    as_json: bool,
) -> None:
    """Go on with the game saved in FILE, by the rules that were saved with it.

    FILE is brought up to date after every move, unless --save names another.
    """
    from rulelang.bots import HUMAN, parse_seats
    from rulelang.play.match import Match
    from rulelang.play.records import Record, RecordError
    from rulelang.terminal.replay import meet_fault
    from rulelang.terminal.screen import Screen

    record, saver = Record.read(file), run.new_saver()
    if save is None:
        try:
            saver.take(file, record)
        except RecordError as error:
            raise RecordError(f"{error} Leave that first, or play a copy with --save.") from None
    try:
        match = Match.replay(record, trace, record.recipe.limits if allow_limits else None)
    except RulesError as error:
        if as_json:
            run.print_summary(record.recipe.load(), record, None, file, error)
        raise
    if seats is not None:
        match.seats = run.read_seats(seats, match.game.players)
    try:
        match.seats = parse_seats(",".join(match.seats), match.game.players)
    except ValueError:
        raise RecordError(
            "This record's seats are not known here. Name them with --seats."
        ) from None
    screen = Screen.open(ascii_only, stderr=as_json)
    try:
        meet_fault(match)
    except RulesError as error:
        if not (screen.interactive and HUMAN in match.seats):
            if as_json:
                run.print_summary(match.game, match.record(), match.state, file, error)
            raise
        click.echo(f"{error}\n\nThe game goes on from just before that fault.\n", err=True)
    if save is not None:
        saver.keep_at(save, match.record())
    run.sit_down(match, saver, screen, engine, trace, as_json)
