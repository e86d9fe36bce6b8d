"""What the commands share: their options, loading a game, and how a failure ends a command."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from rulelang.problems import RulesError, printable

if TYPE_CHECKING:
    from rulelang.play.game import Game


def _settings(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for setting in given:
        if not setting.partition("=")[2]:
            raise click.BadParameter(f"write NAME=VALUE, not `{printable(setting)}`.")
    return {name.strip(): value for name, _, value in (s.partition("=") for s in given)}


players_option = click.option("--players", type=int, metavar="N", help="How many play.")
set_option = click.option(
    "--set",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="Change one of the game's options. May be repeated.",
)
seed_option = click.option("--seed", type=int, metavar="N", help="One seed always gives one game.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
ascii_option = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Draw with plain letters, without Unicode."
)
engine_option = click.option(
    "--engine",
    type=click.Choice(["interpreter", "native"]),
    help="By default native, where it can be loaded.",
)


def load_game(
    name: str, players: int | None, options: Mapping[str, str], traced: bool = False
) -> Game:
    from rulelang.play.game import load

    return load(name, players, options, traced=traced)


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Exit with 1 for a problem in the rules and 2 for a wrong call; a notice is one plain line."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: click.echo(str(message), err=True)
        try:
            yield
        except RulesError as error:
            click.echo(str(error), err=True)
            wrong_call = all(problem.code == "bad-setting" for problem in error.problems)
            raise SystemExit(2 if wrong_call else 1) from None
        except ModuleNotFoundError as error:
            package = str(error.name).partition(".")[0]
            raise click.ClickException(
                f"This needs the Python package `{package}`. Install it with: pip install {package}"
            ) from None
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            # Imported this late, it costs nothing to a command that opens no record.
            from rulelang.play.records import RecordError

            if not isinstance(error, RecordError):
                raise
            click.echo(str(error), err=True)
            raise SystemExit(1) from None
