"""Make a rule file that is not there yet."""

from __future__ import annotations

import os
from pathlib import Path

import click

from rulelang.link.files import SUFFIX, path_of
from rulelang.problems import printable


def free_path(file: str, hint: str) -> Path:
    if not os.path.basename(file).removesuffix(SUFFIX).strip("."):
        raise click.BadParameter("give the new file a name, such as my_game.", param_hint=hint)
    path = Path(file if file.endswith(SUFFIX) else file + SUFFIX)
    if os.path.lexists(path):
        raise click.UsageError(printable(f"{path} already exists. Choose another name."))
    return path


def write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as new:
            new.write(text)
    except OSError as error:
        raise click.UsageError(printable(f"{path} cannot be made: {error.strerror}.")) from None


def reference(path: Path, base: str, hint: str) -> str:
    """How the new file names its base."""
    if base.startswith("games:"):
        return path_of(base).stem
    try:
        name = os.path.relpath(base, path.parent)
    except ValueError:  # On Windows, the two may be on different drives.
        name = os.path.abspath(base)
    if '"' in name or not name.isprintable() or not name.endswith(SUFFIX):
        message = f"rename it first, so that it ends in {SUFFIX} and has no quote marks."
        raise click.BadParameter(message, param_hint=hint)
    return name.replace(os.sep, "/")
