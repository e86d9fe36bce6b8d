"""`rulelang pieces`"""

from __future__ import annotations

import json
from pathlib import Path

import click

from rulelang.cli import common
from rulelang.problems import closest, listing, printable, text_width


@click.command("pieces")
@click.argument("game")
@click.argument("kind", required=False)
@click.option(
    "--csv", "sheet", metavar="FILE", help="Write one kind to a new file, for a spreadsheet."
)
@common.players_option
@common.set_option
@common.json_option
def command(
    game: str,
    kind: str | None,
    sheet: str | None,
    players: int | None,
    options: dict[str, str],
    as_json: bool,
) -> None:
    """Show the values of GAME's pieces as they finally stand, or those of one KIND."""
    from rulelang.link.sheets import as_csv
    from rulelang.tools.listing import kinds_of, reading_line, rows_of

    loaded = common.load_game(game, players, options)
    kinds = kinds_of(loaded)
    names = [each.name for each in kinds]
    if kind:
        kinds = [
            each for each in kinds if kind.lower() in (each.name.lower(), f"{each.name}s".lower())
        ]
    if kind and not kinds:
        meant = closest(kind, names)
        advice = f"Did you mean {meant}?" if meant else f"It has {listing(names) or 'none'}."
        raise click.UsageError(printable(f"This game has no kind of piece called {kind}. {advice}"))
    if sheet and len(kinds) != 1:
        raise click.UsageError(f"A sheet holds one kind. Name one: {listing(names, 'or')}.")
    tables = {each.name: rows_of(loaded, each) for each in kinds}
    if sheet:
        _write(Path(sheet), as_csv(tables[kinds[0].name]))
    if as_json:
        data = {
            name: [dict(zip(t[0], row, strict=True)) for row in t[1:]] for name, t in tables.items()
        }
        click.echo(json.dumps(data))
    elif sheet:
        click.echo(
            printable(f"Wrote {sheet}. To use it, put this in a variant in the same folder:")
        )
        click.echo(printable(reading_line(loaded, kinds[0], Path(sheet).name)))
    else:
        click.echo("\n\n".join("\n".join([f"{name}:", *_drawn(t)]) for name, t in tables.items()))


def _write(path: Path, data: bytes) -> None:
    if path.suffix.lower() != ".csv":
        raise click.UsageError("The name of the sheet must end in .csv.")
    try:
        with path.open("xb") as file:
            file.write(data)
    except OSError as error:
        reason = "it is there already" if isinstance(error, FileExistsError) else error.strerror
        raise click.ClickException(printable(f"{path} was not written: {reason}.")) from None


def _drawn(table: list[list[str]]) -> list[str]:
    """As a rule file has it, so that rows can be copied into one."""
    rows = [[printable(cell.replace("\n", "\\n")) for cell in row] for row in table]
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        [c + " " * (w - text_width(c)) for c, w in zip(row, widths, strict=True)] for row in rows
    )
    return [f"    | {' | '.join(row)} |" for row in padded]
