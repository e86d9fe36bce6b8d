"""`rulelang edit`"""

from __future__ import annotations

import contextlib
from pathlib import Path

import click

from rulelang.cli import common, serving
from rulelang.problems import printable

_LOOPBACK = "127.0.0.1"


@click.command("edit")
@click.argument("file", required=False)
@common.seed_option
@serving.options
def command(
    file: str | None,
    seed: int | None,
    port: int | None,
    pace: float,
    keep: Path | None,
    opening: bool | None,
) -> None:
    """Open the workshop in the browser: change the rules in FILE, play them and judge them.

    With no FILE, or one that is not there yet, it offers the bundled games to start a variant
    from. The file is saved as you type, and its earlier versions are kept.
    """
    from rulelang.browser import server
    from rulelang.browser.table import Refused
    from rulelang.workshop.app import create_app
    from rulelang.workshop.workshop import Workshop

    try:
        workshop = Workshop(file, serving.folder(keep), seed, pace)
    except Refused as refusal:
        raise click.UsageError(printable(str(refusal))) from None
    listener = serving.listen(_LOOPBACK, port)
    link = f"{server.address_of(_LOOPBACK, listener)}workshop#{workshop.key}"
    click.echo(f"The workshop is at {link}")
    click.echo("Leave this running while you work. Ctrl-C stops.", err=True)
    serving.open_in_browser(link, opening)
    with contextlib.suppress(KeyboardInterrupt):
        server.server_of(create_app(workshop, _LOOPBACK), listener).run([listener])
