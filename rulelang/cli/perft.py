"""`rulelang perft`"""

from __future__ import annotations

import json

import click

from rulelang.cli import common

_SHALLOW = 2
"""Up to this depth, compiling would take longer than counting."""


@click.command("perft")
@click.argument("game")
@click.argument("depth", type=click.IntRange(1, 64))
@common.players_option
@common.set_option
@common.seed_option
@common.engine_option
@common.json_option
def command(
    game: str,
    depth: int,
    players: int | None,
    options: dict[str, str],
    seed: int | None,
    engine: str | None,
    as_json: bool,
) -> None:
    """Count the sequences of 1, 2, ... DEPTH moves in GAME.

    Compare the counts with another program's to check a game's rules. A finished game is not
    extended. Shuffles and rolls are not branched on: they fall as the seed has them (0 by default).
    """
    from rulelang.play.playouts import perft

    engine = engine or ("interpreter" if depth <= _SHALLOW else None)
    counts = perft(common.load_game(game, players, options), depth, engine, seed or 0)
    if as_json:
        click.echo(json.dumps({"counts": counts}))
        return
    click.echo(f"moves  {'sequences':>15}")
    for length, count in enumerate(counts, 1):
        click.echo(f"{length:>5}  {count:>15,}")
