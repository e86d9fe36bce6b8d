"""What `serve` and `edit` share: their options, the port, and opening the page."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from rulelang.problems import printable

if TYPE_CHECKING:
    import socket

_Command = TypeVar("_Command", bound=Callable[..., Any])
_OPTIONS = [
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        metavar="N",
        help="By default 8000, or the next that is free.",
    ),
    click.option(
        "--pace",
        type=click.FloatRange(0, 60),
        default=1.0,
        metavar="SECONDS",
        help="About how long a bot waits, and a moment is shown. By default 1.",
    ),
    click.option(
        "--keep",
        type=click.Path(file_okay=False, path_type=Path),
        envvar="RULELANG_TABLES",
        metavar="FOLDER",
        help="Where games are kept. By default, in your own rulelang folder.",
    ),
    click.option(
        "--open/--no-open",
        "opening",
        default=None,
        help="Open the page in your browser. By default, when run from a terminal.",
    ),
]


def options(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def folder(keep: Path | None) -> Path:
    return keep or Path(click.get_app_dir("rulelang"), "tables")


def listen(host: str, port: int | None) -> socket.socket:
    from rulelang.browser import server

    try:
        return server.listen(host, port)
    except (OSError, TypeError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        where = printable(host) + ("" if port is None else f", port {port}")
        raise click.UsageError(f"Cannot listen on {where}: {reason}.") from None


def open_in_browser(link: str, opening: bool | None) -> None:
    import threading
    import webbrowser

    if opening or (opening is None and sys.stdout.isatty()):
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
