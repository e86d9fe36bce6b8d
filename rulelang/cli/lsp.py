"""`rulelang lsp`"""

from __future__ import annotations

import os
import sys
from contextlib import redirect_stdout

import click

from rulelang.limits import collector_paused


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Some editors add it.")
def command() -> None:
    """Serve a text editor with problems, completions and more.

    An editor starts this, and speaks the Language Server Protocol with it on standard input and
    output. docs/editors.md says how to set up VS Code, Neovim and Helix.
    """
    if sys.stdin.isatty():
        click.echo("Waiting for an editor: see `rulelang lsp --help`. Ctrl-D stops.", err=True)
    # pygls closes the stream that it is given.
    wire = os.fdopen(sys.stdout.fileno(), "wb", closefd=False)
    # The server collects garbage itself, between keys.
    with redirect_stdout(sys.stderr), collector_paused():
        from rulelang.lsp.server import serve

        serve(sys.stdin.buffer, wire)
