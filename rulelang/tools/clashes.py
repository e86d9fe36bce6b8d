"""Make players who choose at once reach for one piece, to see whether the rules allow for it."""

from __future__ import annotations

from collections.abc import Iterable

from rulelang.model.events import Chose, Event, Moved
from rulelang.model.values import Piece
from rulelang.play.game import Game
from rulelang.play.match import Match
from rulelang.play.moves import Move
from rulelang.problems import Problem, RulesError
from rulelang.tools.shrinker import Failure

_MOST_MOVES = 60


def first_clash(game: Game, seed: int) -> Failure | None:
    if not any(question.at_once for question in game.program.questions):
        return None
    try:
        match, wanted = Match(game, seed), set[str]()
        while not (state := match.state).over and len(match.entries) < _MOST_MOVES:
            # Listing is slow, and is needed only after an earlier seat has picked a piece.
            listed = state.moves() if wanted and state.at_once else []
            rivals = [m for m in listed if _pieces(m) & wanted]
            move = rivals[0] if rivals else state.random_move(seed)
            match.play(move)
            wanted = set() if match.state.events else wanted | _pieces(move)
            if rivals and (problem := _clash(match.state.events)):
                return Failure(problem, match.record())
    except RulesError:
        pass
    return None


def _pieces(move: Move) -> set[str]:
    return {key for argument in move.arguments if argument.kind == "piece" for key in argument.keys}


def _clash(events: Iterable[Event]) -> Problem | None:
    """A piece that is moved for one seat's choice, and then again for another's."""
    taken: dict[int, int] = {}
    chose, picked = None, set[int]()
    for event in events:
        if isinstance(event, Chose):
            items = (item.content for value in event.picked for item in value.items)
            chose, picked = event, {item.number for item in items if isinstance(item, Piece)}
        elif isinstance(event, Moved) and chose and event.piece.number in picked:
            first = taken.setdefault(event.piece.number, chose.seat)
            if first != chose.seat:
                message = (
                    f"Seats {first + 1} and {chose.seat + 1} picked the same "
                    f"{event.piece.design.name} at once, and the later seat took it from the other."
                )
                advice = "Say who gets it: move it only `if` it is still where it was picked from."
                return Problem("clash", chose.offer.span, message, advice)
    return None
