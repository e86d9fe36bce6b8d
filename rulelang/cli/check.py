"""`rulelang check`"""

from __future__ import annotations

import click

from rulelang.check.options import BAD_SETTING
from rulelang.cli import common
from rulelang.problems import Problem, counted, printable
from rulelang.tools.diagnosis import problems_in


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@common.players_option
@common.set_option
@common.json_option
def command(
    files: tuple[str, ...], players: int | None, options: dict[str, str], as_json: bool
) -> None:
    """Report every problem in each FILE, with its line and a likely fix.

    FILE is a game, a variant, a file of scenarios or a library. A variant is tried for a few moves,
    but it is `rulelang test` that runs the scenarios, and `rulelang fuzz` that hunts for what goes
    wrong in play. Of a library, only the way it is written is checked; check a game that uses it.

    A warning, such as for something that is never used, does not fail the check.
    """
    found: dict[str, Problem] = {}
    for file in files:
        problems = problems_in(file, players, options)
        # Several variants of one base would each repeat its problems.
        fresh = [problem for problem in problems if str(problem) not in found]
        found |= {str(problem): problem for problem in fresh}
        if not as_json:
            _tell(file, problems, fresh)
    mistakes = [problem for problem in found.values() if not problem.warning]
    if as_json:
        import json

        warnings = [problem for problem in found.values() if problem.warning]
        report = {
            "ok": not mistakes,
            "problems": [problem.as_data() for problem in mistakes],
            "warnings": [problem.as_data() for problem in warnings],
        }
        click.echo(json.dumps(report))
    if mistakes:
        raise SystemExit(2 if all(problem.code == BAD_SETTING for problem in mistakes) else 1)


def _tell(file: str, problems: list[Problem], fresh: list[Problem]) -> None:
    for problem in fresh:
        click.echo(f"{problem}\n", err=True)
    warnings = sum(problem.warning for problem in problems)
    mistakes = len(problems) - warnings
    verdict = counted(mistakes, "problem") if mistakes else "no problems"
    if warnings:
        verdict += f", {counted(warnings, 'warning')}"
    click.echo(printable(f"{file}: {verdict}."), err=bool(mistakes))
