"""`rulelang run`"""

from __future__ import annotations

import contextlib
import json
import os
from typing import TYPE_CHECKING

import click

from rulelang.cli import common
from rulelang.problems import RulesError, printable

if TYPE_CHECKING:
    from rulelang.play.match import Match
    from rulelang.session.saver import Saver
    from rulelang.terminal.screen import Screen


def _new_file(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path is not None and os.path.lexists(path):
        raise click.BadParameter(
            f"{printable(path)} already exists. Choose another name; "
            "if it is a saved game, `rulelang resume` goes on with it."
        )
    return path


seats_option = click.option(
    "--seats",
    metavar="NAMES",
    help="Who sits where, with commas between: human, random, greedy, search or "
    "search:ITERATIONS. One name fills every seat.",
)
save_option = click.option(
    "--save", metavar="FILE", callback=_new_file, help="Keep the game in this new file."
)
limits_option = click.option(
    "--allow-limits", is_flag=True, help="Open a record that raises the safety limits."
)
trace_option = click.option("--trace", is_flag=True, help="Tell each rule as it applies.")


@click.command("run")
@click.argument("name", metavar="GAME")
@seats_option
@common.players_option
@common.set_option
@common.seed_option
@save_option
@trace_option
@common.engine_option
@common.ascii_option
@common.json_option
def command(
    name: str,
    seats: str | None,
    players: int | None,
    options: dict[str, str],
    seed: int | None,
    save: str | None,
    trace: bool,
    engine: str | None,
    ascii_only: bool,
    as_json: bool,
) -> None:
    """Play one game of GAME: a rule file, or a name from `rulelang games`.

    On a terminal, people take every seat of a cooperative game, and otherwise you play against
    bots. Off a terminal, bots take every seat. --seats changes that.
    """
    from rulelang.bots import DEFAULT_BOT, HUMAN
    from rulelang.play.game import new_seed
    from rulelang.play.match import Match
    from rulelang.play.records import Record
    from rulelang.terminal.host import report_fault
    from rulelang.terminal.screen import Screen

    game = common.load_game(name, players, options, trace)
    listed = seats.count(",") + 1 if seats else 1
    if players is None and 1 < listed != game.players and listed in game.rules.player_counts:
        game = common.load_game(name, listed, options, trace)
    screen, saver = Screen.open(ascii_only, stderr=as_json), new_saver()
    if seats is not None:
        names = read_seats(seats, game.players)
    elif screen.interactive and not as_json:
        names = [HUMAN] + [HUMAN if game.cooperative else DEFAULT_BOT] * (game.players - 1)
    else:
        names = [DEFAULT_BOT] * game.players
    unplayed = Record(game.recipe, new_seed() if seed is None else seed, names)
    if save is not None:
        saver.keep_at(save, unplayed)
    try:
        match = Match(game, unplayed.seed, names)
    except RulesError as error:
        raise SystemExit(report_fault(error, unplayed, saver)) from None
    sit_down(match, saver, screen, engine, trace, as_json)


def new_saver() -> Saver:
    """It lets go of its file when the command ends."""
    from rulelang.session.saver import Saver

    return click.get_current_context().with_resource(contextlib.closing(Saver()))


def read_seats(text: str, players: int) -> list[str]:
    from rulelang.bots import parse_seats

    try:
        return parse_seats(text, players)
    except ValueError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--seats") from None


def sit_down(
    match: Match, saver: Saver, screen: Screen, engine: str | None, trace: bool, as_json: bool
) -> None:
    """Play, and end the command."""
    from rulelang.session.session import Session
    from rulelang.terminal.host import host
    from rulelang.terminal.sitting import Sitting

    session = Session(match, saver, engine=engine, waits=screen.interactive)
    status = host(Sitting(session, screen, all_knowing=trace), silent=as_json)
    if as_json and status != 1:
        state = match.state
        unfinished = {"ending": None, "winners": (), "scores": None, "turns": state.turns}
        summary = {
            "game": match.game.title,
            "players": match.game.players,
            "options": match.game.options,
            "seats": match.seats,
            "seed": match.seed,
            **(state.result._asdict() if state.result else unfinished | {"tie": False}),
            "moves": len(match.entries),
            "record": saver.path,
        }
        click.echo(json.dumps(summary))
    raise SystemExit(status)
