"""`rulelang fuzz`"""

from __future__ import annotations

import itertools
import json
import os
import sys
from contextlib import closing
from functools import partial
from typing import Any

import click

from rulelang.cli import common
from rulelang.cli.test import problem_data
from rulelang.link.files import path_of
from rulelang.play.records import Record, RecordError
from rulelang.problems import counted, printable
from rulelang.shell import command_line
from rulelang.tools.fuzzer import Finding, Hunt, hunt_apart
from rulelang.tools.settings import Setting, extreme_settings
from rulelang.workers import Processes, WorkError, cores


@click.command("fuzz")
@click.argument("game")
@click.option(
    "--games",
    type=click.IntRange(1, 10**12),
    default=1000,
    metavar="N",
    help="How many to play with each setting; 1000 by default.",
)
@click.option("--save", metavar="FILE", help="Where the record goes; by default GAME-fault.json.")
@click.option("--no-extremes", is_flag=True, help="Keep to one player count and the usual options.")
@common.players_option
@common.set_option
@common.seed_option
@common.engine_option
@common.json_option
def command(
    game: str,
    games: int,
    save: str | None,
    no_extremes: bool,
    players: int | None,
    options: dict[str, str],
    seed: int | None,
    engine: str | None,
    as_json: bool,
) -> None:
    """Play GAME at random, to find faults and games that never end.

    It tries each number of players and the extremes of each option, except those that --players
    and --set fix. If it finds something, it saves the shortest such game and exits with 1.
    """
    hunt = Hunt(common.load_game(game, players, options), engine)
    usual = Setting(hunt.game.players, {})
    settings = [usual] if no_extremes else extreme_settings(hunt.game, players, options)
    first = (1 if seed is None else seed) % 2**64
    work = partial(hunt_apart, hunt.game.recipe, hunt.game.chosen, engine)
    jobs = [partial(work, setting, range(first, first + games)) for setting in settings]
    with (
        closing(Processes(cores())) as crew,
        click.progressbar(
            settings,
            label="Hunting",
            show_pos=True,
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
            item_show_func=lambda setting: setting and printable(str(setting)),
        ) as progress,
    ):
        hauls = crew.in_order(jobs)
        try:
            for _ in progress:
                hunt.take_in(next(hauls))
        except WorkError as error:
            raise click.ClickException(str(error)) from None
    findings = hunt.findings()
    for finding in () if as_json else findings:
        click.echo(f"{finding.problem}\n   {_circumstances(finding)}\n", err=True)
    saved = _save(findings[0].record, save) if findings and findings[0].record else None
    tried = f"{counted(hunt.games, 'game')} with {counted(len(settings), 'setting')}"
    if as_json:
        data = {"games": hunt.games, "settings": len(settings), "bad_games": hunt.bad_games}
        click.echo(json.dumps(data | {"found": list(map(_as_data, findings)), "record": saved}))
    elif not findings:
        click.echo(f"No faults and no stuck games in {tried}.")
    else:
        click.echo(f"Found {counted(len(findings), 'problem')} in {tried}.")
        if saved:
            click.echo(f"See the shortest with: {printable(command_line('replay', saved))}")
    if findings:
        raise SystemExit(1)


def _circumstances(finding: Finding) -> str:
    setting = printable(str(finding.setting))
    if finding.record is None:
        return f"The rules do not load with {setting}."
    moves = counted(finding.moves, "move")
    return f"Found with {setting} --seed {finding.record.seed}, after {moves}."


def _as_data(finding: Finding) -> dict[str, Any]:
    return problem_data(finding.problem) | {
        "players": finding.setting.players,
        "options": finding.setting.options,
        "seed": finding.record and finding.record.seed,
        "moves": finding.moves,
    }


def _save(record: Record, wanted: str | None) -> str | None:
    """Where the record went. A name of our own choosing is one that loses nothing."""
    stem = path_of(record.recipe.name).stem
    names = (f"{stem}-fault{f'-{n}' if n > 1 else ''}.json" for n in itertools.count(1))
    path = wanted or next(name for name in names if _is_free(name, record))
    try:
        record.write(path)
    except RecordError as error:
        click.echo(str(error), err=True)
        return None
    return path


def _is_free(path: str, record: Record) -> bool:
    try:
        return not os.path.lexists(path) or Record.read(path).to_json() == record.to_json()
    except RecordError:
        return False
