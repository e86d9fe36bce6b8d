"""`rulelang serve`"""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulelang.cli import serving
from rulelang.cli.common import load_game, players_option, seed_option, set_option
from rulelang.problems import RulesError, printable

if TYPE_CHECKING:
    from rulelang.play.game import Game


@click.command()
@click.argument("game")
@players_option
@set_option
@seed_option
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Give this computer's network address to let other devices join.",
)
@serving.options
def command(
    game: str,
    players: int | None,
    options: dict[str, str],
    seed: int | None,
    port: int | None,
    host: str,
    pace: float,
    keep: Path | None,
    opening: bool | None,
) -> None:
    """Open a table for GAME in the browser.

    Every move is saved, and the game goes on when you serve the same file again. When the file is
    edited, the page offers to restart with it. --players and --set fill in the start page.
    """
    folder = serving.folder(keep)
    name, loaded, is_stale = _rules_to_serve(game, players, options, folder)
    from rulelang.browser import server
    from rulelang.browser.store import Keeper
    from rulelang.browser.table import Presets, Table

    if not host.strip():
        raise click.BadParameter("give an address, such as 127.0.0.1.", param_hint="--host")
    listener = serving.listen(host, port)
    try:
        keeper = Keeper(folder, name)
    except OSError as error:
        listener.close()
        message = f"Games cannot be kept in {printable(str(folder))}: {error.strerror}."
        raise click.UsageError(f"{message} Choose a folder with --keep.") from None

    chosen = {option: loaded.options[option] for option in options}
    table = Table(loaded, keeper, Presets(players, chosen, seed, pace), is_stale)
    link = f"{server.address_of(host, listener)}#{keeper.notes.host_key}"
    click.echo(f"{printable(loaded.title)} is on the table at {link}")
    click.echo(f"Games are kept in {printable(str(keeper.folder))}. Ctrl-C stops.", err=True)
    serving.open_in_browser(link, opening)
    with contextlib.suppress(KeyboardInterrupt):
        server.server_for(table, host, listener).run([listener])


def _rules_to_serve(
    game: str, players: int | None, options: dict[str, str], folder: Path
) -> tuple[str, Game, bool]:
    """The file's name, its rules, and whether they are those of the kept game, as it is broken."""
    from rulelang.browser.store import last_record
    from rulelang.limits import Limits
    from rulelang.link.files import locate

    name = locate(game)
    try:
        return name, load_game(game, players, options), False
    except RulesError as error:
        wrong_call = all(problem.code == "bad-setting" for problem in error.problems)
        if wrong_call or (kept := last_record(folder, name)) is None:
            raise
        click.echo(f"{error}\n\nThe kept game goes on with the rules it started with.", err=True)
    recipe = kept.recipe._replace(players=players, options=dict(options), limits=Limits())
    return name, recipe.load(), True
