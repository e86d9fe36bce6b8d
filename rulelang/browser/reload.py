"""The rule file as it now lies on the disk, for the author's loop."""

from __future__ import annotations

from collections.abc import Iterable

from rulelang.link.files import beside, path_of
from rulelang.play.game import Game, load
from rulelang.play.records import stamp
from rulelang.problems import RulesError


class RuleFile:
    def __init__(self, name: str, game: Game, is_stale: bool = False) -> None:
        """A game that `is_stale` stands in for the file until that can be loaded."""
        self.name = name
        self.game = game
        """From the last text that had no problems."""
        self.problems: list[str] = []
        self._stamps = {name: object()} if is_stale else _stamps(game.recipe.texts)
        self.refresh()

    def refresh(self) -> bool:
        """Load the rules again if any of their files was saved, and say whether one was."""
        stamps = _stamps(self._stamps)
        if stamps == self._stamps:
            return False
        try:
            self.game, self.problems = load(self.name), []
            names = list(self.game.recipe.texts)
        except RulesError as error:
            self.problems = [str(problem) for problem in error.problems]
            names = [*stamps, *(problem.file for problem in error.problems), *_wanted(error)]
        # The stamps from before the load are kept, so a save during it is noticed next time.
        self._stamps = {name: stamps.get(name, now) for name, now in _stamps(names).items()}
        return True

    def could_be(self, name: str) -> bool:
        """A record names its file as it was typed then, from whichever folder."""
        ours, theirs = path_of(self.name), path_of(name)
        return theirs.name in (ours.name, ours.resolve().name)


def _wanted(error: RulesError) -> list[str]:
    """The files that are named but could not be read, as one may be about to be saved."""
    spans = (problem.span for problem in error.problems if problem.span.text.startswith('"'))
    return [beside(span.source.name, span.text[1:-1]) for span in spans]


def _stamps(names: Iterable[str]) -> dict[str, object]:
    return {name: stamp(path_of(name)) for name in names}
