"""`rulelang test`"""

from __future__ import annotations

import json
from typing import Any

import click

from rulelang.cli import common
from rulelang.problems import Problem, printable
from rulelang.tools.scenario_runner import Coverage, FileReport, run_files

_LONGEST_EXCERPT = 70


@click.command("test")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--coverage", "covering", is_flag=True, help="List what no scenario reaches.")
@common.json_option
def command(files: tuple[str, ...], covering: bool, as_json: bool) -> None:
    """Run the scenarios in each FILE, and in its namesake in a `scenarios` folder beside it.

    Exits with 1 if one fails. Rules that no scenario reaches are not a failure.
    """
    coverage, reports = Coverage() if covering else None, []
    for report in run_files(files, coverage):
        reports.append(report)
        if not as_json:
            _show(report)
    if as_json:
        click.echo(json.dumps(_as_data(reports, coverage)))
    elif coverage and coverage.total:
        _show_coverage(coverage)
    if any(report.problems or report.failures for report in reports):
        raise SystemExit(1)


def _show(report: FileReport) -> None:
    name, count, failed = printable(report.name), len(report.outcomes), len(report.failures)
    for problem in report.problems:
        click.echo(f"{problem}\n", err=True)
    for scenario, failure in report.failures:
        click.echo(f'Failed: "{printable(scenario.name)}"\n{failure}\n', err=True)
    scenarios = f"{count} scenario{'s' * (count != 1)}"
    if report.problems:
        click.echo(f"{name}: does not load, so no scenario was run.")
    elif not count:
        click.echo(f'{name}: no scenarios. Start one with: scenario "What it shows":')
    else:
        click.echo(
            f"{name}: {f'{failed} of {scenarios} failed' if failed else f'{scenarios} passed'}."
        )


def _show_coverage(coverage: Coverage) -> None:
    missed = coverage.missed
    if not missed:
        click.echo(f"The scenarios reach all {coverage.total} rules and branches.")
        return
    reached = coverage.total - len(missed)
    click.echo(
        f"The scenarios reach {reached} of {coverage.total} rules and branches. Not reached:"
    )
    for span, label in missed:
        text = span.line_text.strip()
        text = text if len(text) <= _LONGEST_EXCERPT else f"{text[:_LONGEST_EXCERPT]}..."
        what = label if label.startswith("refusal") else text
        click.echo(printable(f"  {span.source.name}:{span.line}: {what}"))


def problem_data(problem: Problem) -> dict[str, Any]:
    return {key: getattr(problem, key) for key in ("code", "file", "line", "column", "message")}


def _as_data(reports: list[FileReport], coverage: Coverage | None) -> dict[str, Any]:
    scenarios = [
        {
            "name": scenario.name,
            "file": scenario.span.source.name,
            "line": scenario.span.line,
            "problem": problem and problem_data(problem),
        }
        for report in reports
        for scenario, problem in report.outcomes
    ]
    failed = sum(len(report.failures) for report in reports)
    data: dict[str, Any] = {
        "passed": len(scenarios) - failed,
        "failed": failed,
        "scenarios": scenarios,
        "problems": [problem_data(problem) for report in reports for problem in report.problems],
    }
    if coverage:
        missed = [
            {"file": span.source.name, "line": span.line, "what": label}
            for span, label in coverage.missed
        ]
        reached = coverage.total - len(missed)
        data["coverage"] = {"reached": reached, "total": coverage.total, "missed": missed}
    return data
