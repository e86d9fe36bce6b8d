"""`rulelang run`"""

from __future__ import annotations

import contextlib
import json
import os
from typing import TYPE_CHECKING, NoReturn

import click

from rulelang.cli import common
from rulelang.problems import RulesError, printable

if TYPE_CHECKING:
    from rulelang.play.game import Game
    from rulelang.play.match import Match
    from rulelang.play.records import Record
    from rulelang.play.state import State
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
    help="Who sits where, with commas between: human, random, uniform, learner:1 to "
    "learner:9, greedy, search or search:ITERATIONS. One name fills every seat.",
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
@click.option(
    "--names", metavar="NAMES", help="What the players are called, with commas between: Ann,Ben."
)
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
    names: str | None,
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

    On a terminal, people take the seats that have --names, or every seat of a cooperative game, and
    otherwise you play against bots. Off a terminal, bots take every seat. --seats changes that.
    """
    from rulelang.bots import DEFAULT_BOT, HUMAN
    from rulelang.play.game import new_seed
    from rulelang.play.match import Match, player_names
    from rulelang.play.records import Record
    from rulelang.terminal.host import report_fault
    from rulelang.terminal.screen import Screen

    game = common.load_game(name, players, options, trace)
    given = [] if names is None else names.split(",")
    listed = seats.count(",") + 1 if seats and "," in seats else len(given)
    if players is None and 1 < listed != game.players and listed in game.rules.player_counts:
        game = common.load_game(name, listed, options, trace)
    try:
        called = player_names(given, game.players)
    except ValueError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--names") from None
    screen, saver = Screen.open(ascii_only, stderr=as_json), new_saver()
    if seats is not None:
        sitters = read_seats(seats, game.players)
    elif screen.interactive and not as_json:
        named = [seat for seat, text in enumerate(given) if text.strip()] or [0]
        sitters = [
            HUMAN if game.cooperative or seat in named else DEFAULT_BOT
            for seat in range(game.players)
        ]
    else:
        sitters = [DEFAULT_BOT] * game.players
    unplayed = Record(game.recipe, new_seed() if seed is None else seed, sitters, names=called)
    if save is not None:
        saver.keep_at(save, unplayed)
    try:
        match = Match(game, unplayed.seed, sitters, called)
    except RulesError as error:
        report_fault(error, unplayed, saver)
        if as_json:
            print_summary(game, unplayed, None, saver.path, error)
        raise SystemExit(1) from None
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
) -> NoReturn:
    """Play, and end the command."""
    from rulelang.session.session import Session
    from rulelang.terminal.host import host
    from rulelang.terminal.sitting import Sitting

    session = Session(match, saver, engine=engine, waits=screen.interactive)
    status, fault = host(Sitting(session, screen, all_knowing=trace), silent=as_json)
    if as_json:
        print_summary(match.game, match.record(), match.state, saver.path, fault)
    raise SystemExit(status)


def print_summary(
    game: Game, record: Record, state: State | None, path: str | None, fault: RulesError | None
) -> None:
    """There is no state if the fault came before the game could be taken up."""
    from rulelang.play.match import player_names

    turns = state.turns if state else 0
    unfinished = {"ending": None, "winners": (), "scores": None, "turns": turns, "tie": False}
    summary = {
        "game": game.title,
        "players": game.players,
        "options": game.options,
        "seats": record.seats,
        "names": player_names(record.names, game.players),
        "seed": record.seed,
        **(state.result._asdict() if state and state.result else unfinished),
        "moves": len(record.entries),
        "record": path,
        "fault": fault.problems[0].as_data() if fault else None,
    }
    click.echo(json.dumps(summary))
