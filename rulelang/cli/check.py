"""`rulelang check`"""

from __future__ import annotations

from collections.abc import Mapping

import click

from rulelang.check.checker import check
from rulelang.check.options import BAD_SETTING
from rulelang.cli import common
from rulelang.limits import Limits
from rulelang.link.files import Files, locate
from rulelang.link.linker import link
from rulelang.lower.routines import lower
from rulelang.play.game import collector_paused
from rulelang.problems import Problem, RulesError, counted, printable


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@common.players_option
@common.set_option
@common.json_option
def command(
    files: tuple[str, ...], players: int | None, options: dict[str, str], as_json: bool
) -> None:
    """Report every problem in each FILE, with its line and a likely fix.

    FILE is a game, a variant, a file of scenarios or a library. Nothing is played: `rulelang test`
    runs the scenarios, and `rulelang fuzz` hunts for what goes wrong only during play. Of a
    library, only the way it is written is checked; check a game that uses it for the rest.

    A warning, such as for something that is never used, does not fail the check.
    """
    found: dict[str, Problem] = {}
    for file in files:
        with collector_paused():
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


def problems_in(
    file: str, players: int | None = None, options: Mapping[str, str] | None = None
) -> list[Problem]:
    """The mistakes in a file and in the scenarios that stand in it, or else its warnings."""
    limits = Limits()
    try:
        linked = link(locate(file), Files(limits), limits)
    except RulesError as error:
        return list(error.problems)
    if linked.heading == "library":
        return sorted(linked.problems, key=lambda problem: (problem.file, problem.line))
    try:
        rules = check(linked, players, options)
        lower(rules, False)
        problems = list(rules.warnings)
    except RulesError as error:
        problems = list(error.problems)
    if linked.lines("scenario") and not any(p.code.startswith("limit-") for p in problems):
        from rulelang.play.scenarios import trials_of

        try:
            trials_of(linked)
        except RulesError as error:
            places = {(problem.file, problem.line, problem.column) for problem in problems}
            problems += [p for p in error.problems if (p.file, p.line, p.column) not in places]
    return sorted(problems, key=lambda problem: (problem.file, problem.line))


def _tell(file: str, problems: list[Problem], fresh: list[Problem]) -> None:
    for problem in fresh:
        click.echo(f"{problem}\n", err=True)
    warnings = sum(problem.warning for problem in problems)
    mistakes = len(problems) - warnings
    verdict = counted(mistakes, "problem") if mistakes else "no problems"
    if warnings:
        verdict += f", {counted(warnings, 'warning')}"
    click.echo(printable(f"{file}: {verdict}."), err=bool(mistakes))
