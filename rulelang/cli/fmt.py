"""`rulelang fmt`"""

from __future__ import annotations

import os
import stat
from pathlib import Path

import click
from attrs import evolve

from rulelang.cache import write_whole
from rulelang.limits import Limits
from rulelang.link.files import Files
from rulelang.problems import Problem, RulesError, Source, Span, printable
from rulelang.syntax.formatter import format_text


@click.command("fmt")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Change nothing; fail if a file would change.")
def command(files: tuple[str, ...], check: bool) -> None:
    """Give each FILE the one layout.

    That is four spaces of indentation, even spacing, straight quotes and aligned tables, saved as
    UTF-8. Your notes and line breaks stay, and so does the game. A file with a line that cannot be
    read, or whose encoding has to be guessed, is left as it is.
    """
    failed = False
    for file in files:
        try:
            changed = _format(file, write=not check)
        except RulesError as error:
            click.echo(f"{error}\n\n{printable(file)}: left as it is.", err=True)
            failed = True
            continue
        verdict = ("needs formatting" if check else "formatted") if changed else "already tidy"
        click.echo(printable(f"{file}: {verdict}."))
        failed |= changed and check
    if failed:
        raise SystemExit(1)


def _format(file: str, write: bool) -> bool:
    """Whether the layout differs from what the file had."""
    path, place = Path(os.path.realpath(file)), Span(Source(file, ""))
    files = Files(Limits())
    text = files.read(file) if path.exists() else None
    if text is None:
        raise RulesError([Problem("no-file", place, "There is no such file.")])
    if files.guesses:
        raise RulesError(evolve(guess, warning=False) for guess in files.guesses)
    tidy = format_text(file, text).encode()
    try:
        if tidy == path.read_bytes():
            return False
        if write:
            mode = stat.S_IMODE(path.stat().st_mode)
            if not mode & stat.S_IWUSR:
                raise RulesError([Problem("unwritable-file", place, "This file is read-only.")])
            write_whole(path, tidy)
            path.chmod(mode)
    except OSError as error:
        message = f"This file cannot be changed: {error.strerror}."
        raise RulesError([Problem("unwritable-file", place, message)]) from None
    return True
