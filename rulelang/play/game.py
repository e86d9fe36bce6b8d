"""A game: its rules, loaded for one number of players and one choice of options."""

from __future__ import annotations

import gc
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from rulelang.check.checker import check
from rulelang.limits import Limits
from rulelang.link.files import Files, locate
from rulelang.link.linker import link
from rulelang.lower.routines import lower
from rulelang.model.rules import OptionValue, Rules
from rulelang.model.statements import Show, statements_of
from rulelang.problems import Problem

if TYPE_CHECKING:
    from rulelang.play.runner import Runner
    from rulelang.play.state import State
    from rulelang.runtime.machine import Machine


class Recipe(NamedTuple):
    """All that it takes to load a game again, with no files at hand."""

    name: str
    texts: dict[str, str]
    players: int | None
    options: dict[str, OptionValue]
    limits: Limits

    def load(self, traced: bool = False) -> Game:
        return _load(self.name, Files(self.limits, self.texts, only=True), self, traced)


def load(
    game: str | os.PathLike[str],
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    *,
    text: str | None = None,
    limits: Limits | None = None,
    traced: bool = False,
) -> Game:
    """Load a rule file, or a bundled game by its short name. Raises RulesError.

    `text` stands in for the file's own. With `traced`, events tell each rule as it fires.
    """
    name = locate(game) if text is None else os.fspath(game)
    recipe = Recipe(
        name, {} if text is None else {name: text}, players, dict(options or {}), limits or Limits()
    )
    return _load(name, Files(recipe.limits, recipe.texts), recipe, traced)


def _load(name: str, files: Files, recipe: Recipe, traced: bool) -> Game:
    with collector_paused():
        linked = link(name, files, recipe.limits)
        return Game(name, linked.texts, check(linked, recipe.players, recipe.options), traced)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes many objects and little garbage, so collecting meanwhile only costs time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


class Game:
    """Never changes, and may be shared between threads."""

    def __init__(
        self, name: str, texts: dict[str, str], rules: Rules, traced: bool = False
    ) -> None:
        self.rules = rules
        self.program = lower(rules, traced)
        self.title = rules.title
        self.players = rules.components.seats
        self.options = {key: option.value for key, option in rules.options.items()}
        self.cooperative = rules.components.cooperative
        self.advice = rules.advice
        """False when the rules forbid front ends to suggest moves."""
        self.warnings: list[Problem] = rules.warnings
        self.recipe = Recipe(name, texts, self.players, self.options, rules.limits)
        self._local = threading.local()

    def start(self, seed: int | None = None) -> State:
        """Set up, and play on to the first decision."""
        from rulelang.play.state import State

        return State.first(self, new_seed() if seed is None else seed)

    def with_settings(
        self, players: int | None = None, options: Mapping[str, OptionValue] | None = None
    ) -> Game:
        changed = self.options | dict(options or {})
        return self.recipe._replace(players=players or self.players, options=changed).load()

    @cached_property
    def endings(self) -> tuple[str, ...]:
        return (*(ending.name for ending in self.rules.endings), "unfinished")

    @cached_property
    def seats_know_apart(self) -> bool:
        """Whether one seat may see what another must not: in a zone, on a tracker, or by `show`."""
        components = self.rules.components
        return (
            any(f.screened or f.sight.startswith("seen") for f in components.families)
            or any(tracker.screened for tracker in components.trackers)
            or any(isinstance(each, Show) for each in statements_of(self.rules.procedures))
        )

    @property
    def runner(self) -> Runner:
        """This thread's interpreter."""
        from rulelang.play.runner import Runner

        if not hasattr(self._local, "runner"):
            self._local.runner = Runner(self.program)
        runner: Runner = self._local.runner
        return runner

    @property
    def machines(self) -> dict[object, Machine]:
        """Those that `engines.machine_for` has made for this thread."""
        machines: dict[object, Machine] = vars(self._local).setdefault("machines", {})
        return machines

    def __reduce__(self) -> tuple[Any, ...]:
        return Recipe.load, (self.recipe,)

    def __repr__(self) -> str:
        return f"<Game {self.title!r} for {self.players}>"


def new_seed() -> int:
    """Short enough to read out and type."""
    return int.from_bytes(os.urandom(8)) % 1_000_000_000
