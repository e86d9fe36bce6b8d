"""The file that is open, with its table and its jobs; and before that, the choice of one."""

from __future__ import annotations

import functools
import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rulelang.browser.store import Keeper, last_record, new_key
from rulelang.browser.table import Presets, Refused
from rulelang.limits import Limits
from rulelang.link.files import SUFFIX, bundled_games, locate, path_of
from rulelang.play.engines import QUICK
from rulelang.play.game import Game, load
from rulelang.printing.contents import TooMuch, Wishes, contents
from rulelang.printing.page import page
from rulelang.problems import RulesError
from rulelang.tools import starters
from rulelang.tools.description import entry
from rulelang.workers import Crew
from rulelang.workshop.draft import Draft
from rulelang.workshop.jobs import Job
from rulelang.workshop.playing import DraftTable

Data = dict[str, Any]
_NAME = re.compile(r"\w[\w '-]{0,59}")
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
"""Windows has no files of these names."""
_VARIANT = """\
variant "{title}" of "{base}"

# Write below what is different in your game.
# A line that starts with # is only a note.
"""


@functools.cache
def _games() -> list[Data]:
    return [entry(name) for name in bundled_games()]


class Workshop:
    def __init__(self, file: str | None, keep: Path, seed: int | None, pace: float) -> None:
        self.key = new_key()
        """It alone opens the workshop. The table has other keys, which open nothing here."""
        self.folder, self._keep = Path.cwd(), keep
        # Each draft is compiled anew, so the bots that are ready soonest play it.
        self._presets = Presets(seed=seed, pace=pace, engine=QUICK, bot="greedy")
        self._lock = threading.RLock()
        self._wished: Data = {"base": None, "name": ""}
        self._open: tuple[Draft, Keeper] | None = None
        self.table: DraftTable | None = None
        self.jobs: dict[str, Job] = {}
        self.printout: tuple[str, str] | None = None
        """The last that was laid out, after its secret name."""
        name = locate(file) if file else None
        if name and name in bundled_games().values():
            self._wished["base"] = path_of(name).stem
        elif name and Path(name).exists():
            self._take(Path(name))
        elif name:
            self.folder, self._wished["name"] = Path(name).absolute().parent, Path(name).stem
            if not self.folder.is_dir():
                raise Refused(404, f"There is no folder {self.folder}.")

    @property
    def draft(self) -> Draft:
        if self._open is None:
            raise Refused(409, "No file is open yet.")
        return self._open[0]

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def choices(self) -> Data:
        games = _games()
        return {"games": games, "files": self._files(), "folder": str(self.folder)} | self._wished

    def _files(self) -> list[str]:
        paths = self.folder.glob(f"*{SUFFIX}")
        return sorted(path.name for path in paths if path.is_file() and not path.is_symlink())

    def open_file(self, name: str) -> None:
        if name not in self._files():
            raise Refused(404, "This folder has no rule file of that name.")
        self._take(self.folder / name)

    def create(self, name: str, base: str | None) -> None:
        """A variant of a bundled game, or with None a small game to start from."""
        name = name.strip().removesuffix(SUFFIX)
        if not _NAME.fullmatch(name) or _DEVICES.fullmatch(name):
            raise Refused(422, "Give it a short name of letters, numbers and spaces.")
        if base is not None and base not in bundled_games():
            raise Refused(404, "No bundled game has that name.")
        path = self.folder / ("_".join(re.findall(r"\w+", name.replace("'", ""))).lower() + SUFFIX)
        if path.stem in bundled_games():
            raise Refused(409, "A bundled game has that name. Choose another.")
        text = (_VARIANT if base else starters.GAME).format(
            title=starters.title(Path(name)), base=base
        )
        with self._lock:
            self._insist_closed()
            try:
                with path.open("x", encoding="utf-8", newline="\n") as file:
                    file.write(text)
            except FileExistsError:
                raise Refused(409, f"{path.name} is there already. Choose another name.") from None
            except OSError as error:
                raise Refused(409, f"{path.name} cannot be made: {error.strerror}.") from None
            self._take(path)

    def _insist_closed(self) -> None:
        if self._open:
            raise Refused(409, f"{self.draft.path.name} is open already.")

    def _take(self, path: Path) -> None:
        path = path.resolve()
        if path.suffix != SUFFIX or not path.is_file():
            raise Refused(422, f"The workshop opens only files that end in {SUFFIX}.")
        with self._lock:
            self._insist_closed()
            Draft(path, self._keep).read()
            try:
                keeper = Keeper(self._keep, path.as_posix())
            except OSError as error:
                reason = f"Nothing can be kept in {self._keep}: {error.strerror}."
                raise Refused(409, f"{reason} Choose a folder with --keep.") from None
            self.folder, self._open = path.parent, (Draft(path, keeper.folder / "versions"), keeper)
        threading.Thread(target=self._resume, daemon=True).start()

    def _resume(self) -> None:
        """The game that was left on the table goes on, even if the draft is broken by now."""
        if record := last_record(self._keep, self.draft.name):
            try:
                self._table_for(record.recipe._replace(limits=Limits()).load(), is_stale=True)
            except RulesError:
                return

    def _table_for(self, game: Game, is_stale: bool = False) -> DraftTable:
        with self._lock:
            if self.table is None:
                assert self._open
                table = DraftTable(game, self._open[1], self._presets, is_stale)
                table.open()
                self.table = table
            return self.table

    def play(self, from_here: bool) -> str | None:
        game = load(self.draft.name)
        return self._table_for(game).play_draft(game, from_here)

    def lay_out(self, wishes: Wishes) -> str:
        try:
            self.printout = made = new_key(), page(contents(load(self.draft.name), wishes))
        except TooMuch as refusal:
            raise Refused(422, str(refusal)) from None
        return made[0]

    def begin(self, name: str, work: Callable[[Job, Crew], Data]) -> None:
        with self._lock:
            if (job := self.jobs.get(name)) and job.result is None:
                raise Refused(409, "That is running already.")
            self.jobs = self.jobs | {name: Job(self.draft.read().version, work)}

    def close(self) -> None:
        for job in self.jobs.values():
            job.stop(wait=2)
        if self.table:
            self.table.close()
        elif self._open:
            self._open[1].close()
