"""A game: its rules, loaded for one number of players and one choice of options."""

from __future__ import annotations

import os
import pickle
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from rulelang.check.checker import check
from rulelang.edition import code_hash, refuse_pickle
from rulelang.limits import Limits, collector_paused
from rulelang.link.files import Files, locate
from rulelang.link.linker import Linked, link
from rulelang.model.rules import OptionValue, Rules
from rulelang.play.loaded_rules import LoadedRules
from rulelang.problems import Problem

if TYPE_CHECKING:
    from rulelang.play.state import State


class Recipe(NamedTuple):
    """All that it takes to load a game again, with no files at hand."""

    name: str
    texts: dict[str, str]
    players: int | None
    options: dict[str, OptionValue]
    limits: Limits

    def link(self) -> Linked:
        return link(self.name, Files(self.limits, self.texts, only=True), self.limits)

    def load(self, traced: bool = False, chosen: Iterable[str] | None = None) -> Game:
        with collector_paused():
            linked = self.link()
            rules = check(linked, self.players, self.options)
            return Game(self.name, linked.texts, rules, traced, chosen)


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
    limits = limits or Limits()
    files = Files(limits, None if text is None else {name: text})
    with collector_paused():
        linked = link(name, files, limits)
        loaded = Game(name, linked.texts, check(linked, players, options), traced, options or ())
    loaded.warnings = files.guesses + loaded.warnings
    return loaded


class Game(LoadedRules):
    """Never changes, and may be shared between threads."""

    recipe: Recipe

    def __init__(
        self,
        name: str,
        texts: dict[str, str],
        rules: Rules,
        traced: bool = False,
        chosen: Iterable[str] | None = None,
    ) -> None:
        super().__init__(rules, traced)
        self.warnings: list[Problem] = rules.warnings
        self.recipe = Recipe(name, texts, self.players, self.options, rules.limits)
        if chosen is None:  # A record has every value, and does not say which were asked for.
            chosen = (o.name for o in rules.options.values() if o.value != o.default)
        self.chosen = {key: self.options[key] for key in chosen}
        """The options that were asked for. The rest follow from these and the number of players."""

    def start(self, seed: int | None = None, names: Sequence[str] = ()) -> State:
        """Set up, and play on to the first decision."""
        from rulelang.play.state import State

        return State.first(self, new_seed() if seed is None else seed, names)

    def with_settings(
        self, players: int | None = None, options: Mapping[str, OptionValue] | None = None
    ) -> Game:
        """What was chosen stays, and each default is worked out anew."""
        chosen = self.chosen | dict(options or {})
        recipe = self.recipe._replace(players=players or self.players, options=chosen)
        return recipe.load(self.program.traced, chosen)

    @cached_property
    def seats_know_apart(self) -> bool:
        """Whether one seat may see what another must not: in a zone, on a tracker, or by `show`."""
        return self.rules.seats_know_apart

    def __reduce__(self) -> tuple[Any, ...]:
        # Packed apart, so that nothing of it is rebuilt before the version is known to be right.
        packed = pickle.dumps((self.recipe, self.program.traced, list(self.chosen)))
        return _unpickled, (code_hash(), packed)

    def __repr__(self) -> str:
        return f"<Game {self.title!r} for {self.players}>"


def _unpickled(made_by: str, packed: bytes) -> Game:
    """Its name and parameters never change: the pickles of every version call it."""
    if made_by != code_hash():
        refuse_pickle()
    return Recipe.load(*pickle.loads(packed))


def new_seed() -> int:
    """Short enough to read out and type."""
    return int.from_bytes(os.urandom(8)) % 1_000_000_000
