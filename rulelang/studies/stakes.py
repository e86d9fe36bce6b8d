"""What a game is played for: a win by seat, a win by dealt side, or only a score."""

from __future__ import annotations

from rulelang.model.statements import Ending, Named, Ranking, Scored
from rulelang.model.terms import Seats
from rulelang.model.values import ALL_KNOWING
from rulelang.play.game import Game
from rulelang.play.words import Words

NO_SIDE = "no side"


def scored_endings(game: Game) -> list[int]:
    """The positions of those that say `everyone scores`."""
    return [n for n, each in enumerate(game.rules.endings) if isinstance(each.outcome, Scored)]


def is_for_score(game: Game) -> bool:
    """Whether there is a score to play for, and no way to win."""
    return bool(scored_endings(game)) and not any(
        _has_winners(game, ending) for ending in game.rules.endings
    )


def _has_winners(game: Game, ending: Ending) -> bool:
    match ending.outcome:
        case Named(who, wins=False):
            everyone = isinstance(who, Seats) and who.which == "everyone"
            return not (everyone or game.cooperative or game.players == 1)
    return isinstance(ending.outcome, Named | Ranking)


def is_won_on_points(game: Game) -> bool:
    """Whether rivals have scores, so that a finish can be close."""
    has_rivals = game.players > 1 and not (game.cooperative or game.rules.side)
    return has_rivals and bool(game.rules.score) and not is_for_score(game)


def has_dealt_sides(game: Game) -> bool:
    return bool(game.rules.side) and not is_for_score(game)


def dealt_side_name(game: Game, side: int) -> str:
    """From the engine's number for what `side(p)` gives."""
    if not game.rules.side or side < 0:
        return NO_SIDE
    return Words(game.rules.components, ALL_KNOWING).simple(game.rules.side.value.type, side)
