"""Play a little, to see whether lines that may give a secret away really do."""

from __future__ import annotations

from collections.abc import Iterable

from rulelang.model.terms import Term
from rulelang.play.game import Game
from rulelang.play.match import Match
from rulelang.problems import RulesError, Span
from rulelang.tools.shrinker import Failure


def leaks_in(game: Game, seeds: Iterable[int], moves: int) -> list[Failure]:
    """One for each line, from random games of this many moves in all. Faults are left to others."""
    found: dict[Span, Failure] = {}
    suspects = {suspect.problem.span for suspect in game.rules.secrecy.suspects.values()}
    for seed in seeds:
        if moves <= 0 or len(found) == len(suspects):
            break
        try:
            moves -= 1 + _watch(Match(game, seed), moves, found)
        except RulesError:
            break
    return list(found.values())


def _watch(match: Match, moves: int, found: dict[Span, Failure]) -> int:
    read: set[Term | None] = {None}
    while True:
        read |= match.state.peeks.readers
        for suspect in match.state.peeks.suspects:
            if suspect.origins & read and suspect.problem.span not in found:
                found[suspect.problem.span] = Failure(suspect.problem, match.record())
        if match.state.over or len(match.entries) >= moves:
            return len(match.entries)
        match.play(match.state.random_move(match.seed))
