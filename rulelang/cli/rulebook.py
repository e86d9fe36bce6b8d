"""`rulelang rulebook`"""

from __future__ import annotations

import json

import click

from rulelang.cli import common


@click.command("rulebook")
@click.argument("game")
@common.players_option
@common.set_option
@common.json_option
@common.ascii_option
def command(
    game: str, players: int | None, options: dict[str, str], as_json: bool, ascii_only: bool
) -> None:
    """Show GAME's rules in plain English. A variant's begin with what it changes."""
    from rulelang.rulebook import sections
    from rulelang.terminal.rulebook import draw_sections
    from rulelang.terminal.screen import Screen

    loaded = common.load_game(game, players, options)
    book = sections(loaded)
    if as_json:
        click.echo(json.dumps({"title": loaded.title, "sections": [s.as_data() for s in book]}))
        return
    screen = Screen.open(ascii_only)
    screen.say(loaded.title, "bold")
    screen.say()
    screen.show(draw_sections(screen, book))
