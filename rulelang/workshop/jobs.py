"""Work that takes a while: testing a draft, and comparing it with its base.

Other processes do it, so that it holds up nothing and can be stopped in the middle of anything.
"""

from __future__ import annotations

import contextlib
import secrets
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from rulelang.play.game import Game, load, new_seed
from rulelang.problems import Problem, RulesError
from rulelang.studies import Arm, Study, StudyError
from rulelang.studies.outline import outline
from rulelang.tools import shrinker
from rulelang.tools.fuzzer import Hunt
from rulelang.tools.scenario_runner import run_files
from rulelang.tools.settings import Setting, extreme_settings
from rulelang.workers import Crew, Processes, cores

Data = dict[str, Any]
_GAMES_A_SETTING = 200
_MOST_GAMES = 4000


class Job:
    """Its fields are only ever replaced, so any thread may read them."""

    def __init__(self, version: str, work: Callable[[Job, Crew], Data]) -> None:
        self.version = version
        """Of the draft that it is about."""
        self.progress = ("Getting ready", 0, 0)
        self.result: Data | None = None
        self.page: tuple[str, str] | None = None
        """A report, and the secret name under which a frame can fetch it."""
        self.stopped = False
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[Job, Crew], Data]) -> None:
        result: Data = {"error": "Something went wrong in rulelang itself. Its terminal says what."}
        try:
            with contextlib.closing(Processes(cores())) as crew:
                result = work(self, crew)
        except (RulesError, StudyError) as error:
            result = {"error": str(error)}
        finally:
            self.result = result | {"stopped": self.stopped}

    def stop(self, wait: float = 0) -> None:
        self.stopped = True
        self._thread.join(wait)

    def as_data(self) -> Data:
        stage, done, total = self.progress
        found = {"version": self.version, "stage": stage, "done": done, "total": total}
        return found | {"result": self.result, "report": self.page and self.page[0]}


def _problem(problem: Problem) -> Data:
    return problem.as_data() | {"chain": problem.chain}


def _scenarios(name: str) -> Data:
    reports = list(run_files([name]))
    outcomes = [
        {"name": scenario.name, "file": scenario.span.source.name, "line": scenario.span.line}
        | {"problem": problem and _problem(problem)}
        for report in reports
        for scenario, problem in report.outcomes
    ]
    return {"scenarios": outcomes, "problems": [_problem(p) for r in reports for p in r.problems]}


def _hunt(game: Game, setting: Setting) -> tuple[int, dict[tuple[str, str], Data]]:
    hunt = Hunt(game)
    hunt.search(setting, range(1, 1 + _GAMES_A_SETTING))
    where = {"players": setting.players, "options": setting.options}
    return hunt.games, {
        shrinker.kind(found.problem): _problem(found.problem) | where | {"moves": found.moves}
        for found in hunt.findings()
    }


def test(name: str, job: Job, crew: Crew) -> Data:
    """The scenarios, and then what `fuzz` does."""
    game = load(name)
    settings = extreme_settings(game)
    waiting: list[Callable[[], Any]] = [partial(_scenarios, name)]
    waiting += [partial(_hunt, game, setting) for setting in settings]
    done: list[Any] = []

    def going_on() -> bool:
        job.progress = ("Playing at random, to find what breaks", len(done), len(waiting))
        return not job.stopped

    for result in crew.in_order(waiting, going_on):
        done.append(result)
    tested, *hunts = done or [{"scenarios": None, "problems": []}]
    faults = {kind: fault for _, found in reversed(hunts) for kind, fault in found.items()}
    totals = {"games": sum(games for games, _ in hunts), "settings": len(hunts)}
    return {
        **tested,
        **totals,
        "faults": [*faults.values()],
    }


def compare(name: str, bot: str, seconds: int, job: Job, crew: Crew) -> Data:
    """A game that is no variant is studied by itself."""
    from rulelang.studies.report import page

    games = _with_base(load(name))
    labels = [game.title for game in games]
    labels[-1] += " (yours)" * (len(set(labels)) < len(labels))
    arms = [Arm.of(game, bot, label) for game, label in zip(games, labels, strict=True)]
    study = Study(arms, _MOST_GAMES, new_seed() % 100_000, crew=crew, seconds=seconds)

    def progress(stage: str, done: int, total: int) -> None:
        job.progress, study.stopped = (stage, done, total), study.stopped or job.stopped

    study.progress = progress
    data = study.run()
    if study.failure:
        raise study.failure
    job.progress = ("Drawing the charts", 0, 0)
    job.page = secrets.token_urlsafe(18), page(outline(arms, data, has_terminal=False))
    return {"games": data["games"]}


def _with_base(game: Game) -> list[Game]:
    linked = game.recipe.link()
    if linked.heading != "variant":
        return [game]
    # A file's base is the first thing that is read after it.
    base = game.recipe._replace(name=list(linked.texts)[1], players=None, options={}).load()
    is_shared = game.players in base.rules.player_counts and game.players != base.players
    return [base.with_settings(game.players) if is_shared else base, game]
