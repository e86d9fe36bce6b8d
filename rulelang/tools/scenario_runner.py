"""Run the scenarios of some files, and find the rules that none of them reaches."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulelang.limits import Limits
from rulelang.link.files import Files, locate, path_of
from rulelang.link.linker import Linked, link
from rulelang.model.rules import Rules
from rulelang.model.scenarios import Scenario
from rulelang.model.terms import Point
from rulelang.play.game import load
from rulelang.play.scenarios import scenario_file, trials_of
from rulelang.problems import Problem, RulesError, Span

_Place = tuple[str, int, int]


class Outcome(NamedTuple):
    scenario: Scenario
    problem: Problem | None


class FileReport(NamedTuple):
    name: str
    outcomes: list[Outcome]
    problems: tuple[Problem, ...] = ()
    """Why the scenarios could not be run at all."""

    @property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.problem]


class Coverage:
    """Pools many games, since each file and each choice of options is loaded by itself."""

    def __init__(self) -> None:
        self._points: dict[_Place, Point] = {}
        self._reached: set[_Place] = set()
        self._paths: dict[str, str] = {}

    def _place(self, span: Span) -> _Place:
        name = span.source.name
        if name not in self._paths:
            self._paths[name] = os.path.realpath(path_of(name))
        return self._paths[name], span.line, span.column

    def want(self, points: Iterable[Point]) -> None:
        for point in points:
            self._points.setdefault(self._place(point.span), point)

    def reach(self, points: Iterable[Point]) -> None:
        self._reached.update(self._place(point.span) for point in points)

    @property
    def total(self) -> int:
        return len(self._points)

    @property
    def missed(self) -> list[Point]:
        return [self._points[place] for place in sorted(self._points.keys() - self._reached)]


def run_files(
    games: Iterable[str], coverage: Coverage | None = None, limits: Limits | None = None
) -> Iterator[FileReport]:
    """One report for each file. A file that is named twice, by itself or by its game, runs once."""
    done: set[str] = set()
    for game in games:
        name, namesake = locate(game), scenario_file(game)
        fresh = [n for n in dict.fromkeys((name, namesake)) if _real(n) not in done]
        done.update(map(_real, fresh))
        reports = []
        for each in fresh:
            reports.append(_run_file(each, coverage, limits or Limits()))
            if reports[-1].problems:
                break
        telling = [report for report in reports if report.outcomes or report.problems]
        yield from telling or (reports[-1:] if namesake in fresh else [])


def _real(name: str) -> str:
    return os.path.realpath(path_of(name))


def _run_file(name: str, coverage: Coverage | None, limits: Limits) -> FileReport:
    try:
        linked = link(name, Files(limits), limits)
        if linked.heading == "library" and not linked.problems:
            return FileReport(name, [])
        trials = trials_of(linked, traced=coverage is not None)
        if coverage:
            games = {trial.game: None for trial in trials} or [load(name, limits=limits)]
            for game in games:
                coverage.want(_own_points(game.rules, linked))
    except RulesError as error:
        return FileReport(name, [], error.problems)
    reached: set[Point] = set()
    outcomes = [Outcome(trial.scenario, trial.run(reached)) for trial in trials]
    if coverage:
        coverage.reach(reached)
    return FileReport(name, outcomes)


def _own_points(rules: Rules, linked: Linked) -> Iterator[Point]:
    """All but those of the library, of a bundled base, and of the scenarios themselves."""
    foreign = ("stdlib:",) if linked.name.startswith("games:") else ("stdlib:", "games:")
    for point in rules.points.values():
        name = point.span.source.name
        scripted = (linked.heading == "scenarios" and name == linked.name) or _in_scenario(point)
        if not name.startswith(foreign) and not scripted:
            yield point


def _in_scenario(point: Point) -> bool:
    above = reversed(point.span.source.lines[: point.span.line])
    return next((line for line in above if line[:1].isalpha()), "").startswith("scenario ")
