"""`rulelang serve`"""

from __future__ import annotations

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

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
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="By default 8000, or the next that is free.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Give this computer's network address to let other devices join.",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    default=1.0,
    metavar="SECONDS",
    help="About how long a bot waits, and a moment is shown. By default 1.",
)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="RULELANG_TABLES",
    metavar="FOLDER",
    help="Where games are kept. By default, in your own rulelang folder.",
)
@click.option(
    "--open/--no-open",
    "opening",
    default=None,
    help="Open the page in your browser. By default, when run from a terminal.",
)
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
    folder = keep or Path(click.get_app_dir("rulelang"), "tables")
    name, loaded, is_stale = _rules_to_serve(game, players, options, folder)
    from rulelang.browser import server
    from rulelang.browser.store import Keeper
    from rulelang.browser.table import Presets, Table

    if not host.strip():
        raise click.BadParameter("give an address, such as 127.0.0.1.", param_hint="--host")
    try:
        listener = server.listen(host, port)
    except (OSError, TypeError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        where = printable(host) + ("" if port is None else f", port {port}")
        raise click.UsageError(f"Cannot listen on {where}: {reason}.") from None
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
    if opening or (opening is None and sys.stdout.isatty()):
        _open_in_browser(link)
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


def _open_in_browser(link: str) -> None:
    import threading
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
