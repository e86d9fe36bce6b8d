"""`rulelang games`"""

from __future__ import annotations

import json

import click

from rulelang.cli import common


@click.command("games")
@common.json_option
def command(as_json: bool) -> None:
    """List the games that come with rulelang."""
    from rulelang.link.files import bundled_games
    from rulelang.terminal.description import catalogue
    from rulelang.terminal.screen import Screen
    from rulelang.tools.description import entry

    games = [entry(name) for name in bundled_games()]
    if as_json:
        click.echo(json.dumps({"games": games}))
    else:
        catalogue(Screen.open(), games)
