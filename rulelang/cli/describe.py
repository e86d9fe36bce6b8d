"""`rulelang describe`"""

from __future__ import annotations

import json

import click

from rulelang.cli import common


@click.command("describe")
@click.argument("game")
@common.players_option
@common.set_option
@common.json_option
def command(game: str, players: int | None, options: dict[str, str], as_json: bool) -> None:
    """Show GAME's players, options, components, and the names that a variant can use."""
    from rulelang.terminal.description import show_description
    from rulelang.terminal.screen import Screen
    from rulelang.tools.description import description

    data = description(common.load_game(game, players, options))
    if as_json:
        click.echo(json.dumps(data))
    else:
        show_description(Screen.open(), data)
