"""The `rulelang` command. Each subcommand's module is imported only when it is called."""

from __future__ import annotations

import importlib
from typing import Any

import click

from rulelang import __version__
from rulelang.cli.streams import announcing_compiles, guarding_output

_COMMANDS = {
    "edit": "Open the workshop: change a rule, play it and judge it.",
    "run": "Play one game.",
    "resume": "Go on with a saved game.",
    "replay": "Show a saved game.",
    "serve": "Open a table in the browser.",
    "games": "List the bundled games.",
    "rulebook": "Show a game's rules in plain English.",
    "print": "Lay out the rules and the pieces for a printer.",
    "describe": "Show a game's players, options, components and rules.",
    "pieces": "Show the pieces' values, or write them as a spreadsheet.",
    "new": "Start a game, or a variant of one.",
    "check": "Report every problem in rule files.",
    "fmt": "Give rule files the one layout.",
    "lsp": "Serve a text editor with problems, completions and more.",
    "test": "Run scenarios.",
    "fuzz": "Hunt for faults and stuck games.",
    "perft": "Count move sequences.",
    "simulate": "Let bots play many games, and report on them.",
    "compare": "Run the same study on several games, and say what differs.",
    "tune": "Find the setting that comes nearest to a target.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        from rulelang.limits import collector_paused

        with collector_paused():
            command: click.Command = importlib.import_module(f"rulelang.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def main(self, *args: Any, **kwargs: Any) -> Any:
        with guarding_output(), announcing_compiles():
            return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> object:
        from rulelang.cli.common import reporting_failures

        with reporting_failures():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="rulelang")
def main() -> None:
    """Write tabletop game rules as text, play them, and find out whether a change made them better.

    Try: rulelang run dash
    """
