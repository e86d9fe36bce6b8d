"""What `simulate`, `compare` and `tune` share: their options, the files they write, and Ctrl-C."""

from __future__ import annotations

import contextlib
import json
import os
import re
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from rulelang.cli import common
from rulelang.problems import printable

if TYPE_CHECKING:
    from rulelang.play.records import Record
    from rulelang.studies import Arm
    from rulelang.studies.blocks import Outline
    from rulelang.studies.scheduler import Errand
    from rulelang.workers import Crew

_Command = TypeVar("_Command", bound=Callable[..., Any])
_INTERRUPTED = 130
_USUAL_GAMES = 1000
_ONE_PRESS_SECONDS = 1
"""A second Ctrl-C gives up the report, but a launcher may pass one press on twice."""
# A game's seed then has at most the 15 digits that a spreadsheet keeps.
_SEEDS = 100_000
_FILE = click.Path(dir_okay=False, writable=True, readable=False)
_SHARED = [
    click.option(
        "--seats",
        metavar="BOTS",
        help="random, uniform, learner:1 to learner:9, greedy (the default), search or"
        " search:ITERATIONS. One name fills every seat; or give one for each, with commas.",
    ),
    common.players_option,
    common.set_option,
    click.option("--seed", type=int, metavar="N", help="One seed always gives one result."),
    click.option("--report", type=_FILE, metavar="FILE.html", help="Write a page with charts."),
    common.json_option,
    common.ascii_option,
    click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="How many processes play; by default one for each core.",
    ),
    click.option("--cluster", metavar="ADDRESS", help="Play on the Dask cluster at this address."),
    common.engine_option,
]
_OF_STUDIES = [
    click.option(
        "--games",
        type=click.IntRange(1, 10**15),
        metavar="N",
        help=f"How many games to play; {_USUAL_GAMES} by default.",
    ),
    click.option(
        "--time",
        "seconds",
        type=click.IntRange(1, 10**7),
        metavar="SECONDS",
        help="Play as many games as fit in about this time.",
    ),
    click.option("--skill", is_flag=True, help="Also set `search` against weaker bots."),
    click.option("--csv", type=_FILE, metavar="FILE.csv", help="Write a row for each game."),
]


def shared_options(command: _Command) -> _Command:
    for option in reversed(_SHARED):
        command = option(command)
    return command


def study_options(command: _Command) -> _Command:
    command = shared_options(command)
    for option in reversed(_OF_STUDIES):
        command = option(command)
    return command


class Wishes(NamedTuple):
    """The values of `shared_options`, and then those of `study_options`."""

    seats: str | None
    players: int | None
    options: dict[str, str]
    seed: int | None
    report: str | None
    as_json: bool
    ascii_only: bool
    jobs: int | None
    cluster: str | None
    engine: str | None
    games: int | None = None
    seconds: int | None = None
    skill: bool = False
    csv: str | None = None

    def bots(self) -> str:
        from rulelang.studies.plan import DEFAULT_SEATS

        return DEFAULT_SEATS if self.seats is None else self.seats

    def chosen_seed(self) -> int:
        from rulelang.play.game import new_seed

        return new_seed() % _SEEDS if self.seed is None else self.seed


class Subjects(NamedTuple):
    arms: Sequence[Arm]
    baseline: int = 0
    sweep: str | None = None


def conduct(wishes: Wishes, load: Callable[[str], Subjects]) -> None:
    """`load` is given the seats."""
    start = time.perf_counter()
    from rulelang.studies import Study
    from rulelang.studies.outline import outline
    from rulelang.studies.plan import SEEDS_APART

    with checking(wishes):
        arms, baseline, sweep = load(wishes.bots())
    reading = time.perf_counter() - start
    games = wishes.games or (SEEDS_APART if wishes.seconds else _USUAL_GAMES)
    seed = wishes.chosen_seed()
    study = Study(arms, games, seed, wishes.engine, baseline, not sweep, wishes.skill)
    study.keep_record = _keep_record
    study.seconds = wishes.seconds and wishes.seconds - reading
    advice = "Ctrl-C stops it and reports on the games so far; --time 60 takes a minute."
    with until_reported(study):
        with at_work(wishes, study, advice) as stack:
            if wishes.csv:
                study.write_rows = stack.enter_context(_csv_file(wishes.csv))
            data = study.run()
        data |= {"sweep": sweep} if sweep else {}
        data["load_seconds"] += reading
        faults = [fault for each in data.get("studies", [data]) for fault in each["fault_reports"]]
        present(wishes, outline(arms, data), data)
        for fault in faults if wishes.as_json else ():
            click.echo(fault["text"], err=True)
    if faults:
        raise SystemExit(1)


@contextlib.contextmanager
def checking(wishes: Wishes) -> Iterator[None]:
    """Whatever is wrong in here is wrong with the call."""
    from rulelang.studies import StudyError

    _check_wishes(wishes)
    try:
        yield
    except StudyError as error:
        raise click.UsageError(str(error)) from None


@contextlib.contextmanager
def until_reported(errand: Errand) -> Iterator[None]:
    with _stopping_on_ctrl_c(errand):
        yield
    if errand.failure:
        raise click.ClickException(str(errand.failure))
    if errand.stopped:
        raise SystemExit(_INTERRUPTED)


@contextlib.contextmanager
def at_work(wishes: Wishes, errand: Errand, advice: str) -> Iterator[contextlib.ExitStack]:
    """With a crew and a progress bar. `advice` follows the warning of a long wait."""
    from rulelang.studies import StudyError
    from rulelang.terminal.screen import Screen
    from rulelang.terminal.study import progress_bar, warning_of_a_wait

    screen = Screen.open(wishes.ascii_only, True)
    try:
        with contextlib.ExitStack() as stack:
            errand.crew = stack.enter_context(contextlib.closing(_crew(wishes)))
            errand.progress = stack.enter_context(progress_bar(screen))
            errand.warn = warning_of_a_wait(screen, advice)
            yield stack
    except StudyError as error:
        raise click.ClickException(str(error)) from None


def _check_wishes(wishes: Wishes) -> None:
    """Before any game is played, so that no study is lost to a slip."""
    if wishes.jobs and wishes.cluster is not None:
        raise click.UsageError("Give --jobs or --cluster, not both.")
    if wishes.cluster is not None and not wishes.cluster.strip():
        raise click.UsageError("--cluster: give the scheduler's address, as in tcp://HOST:8786.")
    for option, name, suffixes in (
        ("--report", wishes.report, (".html", ".htm")),
        ("--csv", wishes.csv, (".csv",)),
    ):
        if name is None:
            continue
        path, shown = Path(name), printable(name)
        if path.is_file() and path.stat().st_size and path.suffix.lower() not in suffixes:
            advice = f"Choose a name that ends in {suffixes[0]}."
            raise click.UsageError(f"{option}: {shown} holds something else. {advice}")
        if not path.name or not (path.exists() or os.access(f"{path.parent}/.", os.W_OK)):
            raise click.UsageError(f"{option}: the folder of `{shown}` is missing or read-only.")
    if wishes.report and wishes.csv and Path(wishes.report).resolve() == Path(wishes.csv).resolve():
        raise click.UsageError("--report and --csv need a file each.")
    if wishes.report and not find_spec("matplotlib"):
        raise ModuleNotFoundError(name="matplotlib")


def _crew(wishes: Wishes) -> Crew:
    from rulelang.studies.cluster import Cluster
    from rulelang.workers import Processes, cores

    # Even one job has a process of its own: Ctrl-C can end that in the middle of anything.
    return Processes(wishes.jobs or cores()) if wishes.cluster is None else Cluster(wishes.cluster)


@contextlib.contextmanager
def _csv_file(name: str) -> Iterator[Callable[[str], None]]:
    from rulelang.studies import StudyError

    @contextlib.contextmanager
    def reporting() -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StudyError(f"{printable(name)} cannot be written: {error.strerror}.") from None

    def write(rows: str) -> None:
        with reporting():
            file.write(rows)
            file.flush()

    with reporting():
        file = open(name, "w", encoding="utf-8", newline="")  # noqa: SIM115
    try:
        yield write
    finally:
        with contextlib.suppress(OSError):
            file.close()


@contextlib.contextmanager
def _stopping_on_ctrl_c(errand: Errand) -> Iterator[None]:
    """With a flag, since an exception could come halfway through adding a job's games up."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    presses: list[float] = []

    def stop(*_: object) -> None:
        presses.append(time.monotonic())
        errand.stopped = True
        if presses[-1] - presses[0] > _ONE_PRESS_SECONDS:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _keep_record(record: Record) -> str | None:
    from rulelang.play.records import RecordError

    stem = re.sub(r"\W+", "_", Path(record.recipe.name.removeprefix("games:")).stem)
    for copy in ("", *(f"-{number}" for number in range(2, 10))):
        name = f"{stem}-fault-{record.seed}{copy}.json"
        try:
            record.write(name)
        except RecordError as error:
            if not os.path.lexists(name):
                click.echo(str(error), err=True)
                return None
        else:
            return name
    return None


def present(wishes: Wishes, outlined: Outline, data: dict[str, Any]) -> None:
    from rulelang.terminal.screen import Screen
    from rulelang.terminal.study import draw

    if wishes.as_json:
        findings = [{"tone": t, "headline": h, "detail": d} for t, h, d, _ in outlined.findings]
        click.echo(json.dumps(data | {"findings": findings}))
    else:
        draw(Screen.open(wishes.ascii_only), outlined)
    if wishes.report:
        from rulelang.cache import write_whole
        from rulelang.studies.report import page

        shown, path = printable(wishes.report), Path(os.path.realpath(wishes.report))
        write = Path.write_bytes if path.exists() and not path.is_file() else write_whole
        try:
            write(path, page(outlined).encode())
        except OSError as error:
            raise click.ClickException(f"{shown} cannot be written: {error.strerror}.") from None
        click.echo(f"The report is in {shown}.", err=True)
