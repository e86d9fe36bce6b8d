"""`rulelang serve`"""

from __future__ import annotations

import contextlib
import sys
from pathlib import Path

import click

from rulelang.cli.common import load_game, players_option, seed_option, set_option
from rulelang.problems import printable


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
    help="About how long a bot waits before it moves. By default 1.",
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
    loaded = load_game(game, players, options)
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
    folder = keep or Path(click.get_app_dir("rulelang"), "tables")
    try:
        keeper = Keeper(folder, loaded.recipe.name)
    except OSError as error:
        listener.close()
        message = f"Games cannot be kept in {printable(str(folder))}: {error.strerror}."
        raise click.UsageError(f"{message} Choose a folder with --keep.") from None

    chosen = {name: loaded.options[name] for name in options}
    table = Table(loaded, keeper, Presets(players, chosen, seed, pace))
    link = f"{server.address_of(host, listener)}#{keeper.notes.host_key}"
    click.echo(f"{printable(loaded.title)} is on the table at {link}")
    click.echo(f"Games are kept in {printable(str(keeper.folder))}. Ctrl-C stops.", err=True)
    if opening or (opening is None and sys.stdout.isatty()):
        _open_in_browser(link)
    with contextlib.suppress(KeyboardInterrupt):
        server.server_for(table, host, listener).run([listener])


def _open_in_browser(link: str) -> None:
    import threading
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
