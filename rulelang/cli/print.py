"""`rulelang print`"""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import click

from rulelang.cli import common
from rulelang.problems import listing, printable

_BY_HAND = (
    "Give --output a name that ends in .html, open that in a browser, and print it from there"
    " at 100%, to paper or to a PDF."
)


@click.command("print")
@click.argument("name", metavar="GAME")
@click.option("--output", required=True, metavar="FILE", help="It ends in .html or .pdf.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help="A4 by default.",
)
@click.option("--backs", is_flag=True, help="Add the backs, for printing on both sides.")
@click.option("--bleed", is_flag=True, help="Run each card's colour 3 mm past its cut.")
@click.option("--one-of-each", is_flag=True, help="One of each piece, and not every copy.")
@click.option("--ink-saving", is_flag=True, help="Outlines, and no filled colour.")
@click.option("--all", "everything", is_flag=True, help="Of a variant, also what it leaves alone.")
@click.option(
    "--square", type=click.IntRange(10, 150), metavar="MM", help="The size of a square and a tile."
)
@common.players_option
@common.set_option
def command(
    name: str, output: str, players: int | None, options: dict[str, str], **wishes: Any
) -> None:
    """Lay out GAME for the printer: its rules, a player aid, and its cards, tiles and boards.

    A variant gets one sheet of what it changes, and only the pieces that are new or changed.
    A PDF needs Chrome, Edge or Chromium on this computer.
    """
    from rulelang.cache import write_whole
    from rulelang.printing import contents, pdf
    from rulelang.printing.page import page

    path, shown = Path(os.path.realpath(output)), printable(output)
    suffix = Path(output).suffix.lower()
    if suffix not in (".html", ".htm", ".pdf") or path.suffix.lower() != suffix:
        raise click.UsageError(
            f"--output: the name must end in .html or .pdf, and `{shown}` does not."
        )
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        raise click.UsageError(f"--output: the folder of `{shown}` is missing or read-only.")
    browser = pdf.find_browser() if suffix == ".pdf" else None
    if suffix == ".pdf" and not browser:
        raise click.ClickException(
            f"A PDF needs Chrome, Edge or Chromium, and none is here. {_BY_HAND}"
        )
    game = common.load_game(name, players, options)
    try:
        data = contents.contents(game, contents.Wishes(**wishes), players is None)
        text = page(data)
        made, crowded = (
            pdf.printed(text, browser) if browser else (text.encode(), contents.crowded(data))
        )
        write_whole(path, made)
    except contents.TooMuch as error:
        raise click.ClickException(str(error)) from None
    except pdf.NoPdf as error:
        raise click.ClickException(f"{printable(str(error))} {_BY_HAND}") from None
    except OSError as error:
        raise click.ClickException(f"{shown} cannot be written: {error.strerror}.") from None
    if crowded:
        names = printable(listing(crowded, most=50))
        click.echo(f"So much is written on these that it is hard to read: {names}.", err=True)
    sides = ", on both sides, turning on the long edge" * wishes["backs"]
    how = "Print it" if browser else "Open it in a browser, and print it"
    click.echo(f"Wrote {shown}. {how} at 100%, not “fit to page”{sides}.")
