"""How a game ended, in words."""

from __future__ import annotations

from typing import NamedTuple

from rulelang.play.state import State
from rulelang.play.words import seat_name, spoken
from rulelang.problems import listing


class Verdict(NamedTuple):
    headline: str
    ending: str
    scores: str | None


def verdict(state: State) -> Verdict | None:
    """None until the game is over."""
    result, game = state.result, state.game
    if result is None:
        return None
    winners = listing((seat_name(seat - 1) for seat in result.winners), most=game.players)
    if result.ending == "unfinished":
        headline = "Nobody wins: the game reached the turn limit."
    elif game.cooperative and not result.tie:
        headline = "Everyone wins!" if result.winners else "Everyone loses."
    elif result.winners:
        headline = f"{winners} {'wins' if len(result.winners) == 1 else 'win'}!"
    else:
        headline = "It is a tie." if result.tie else "Nobody wins."
    turns = f"{result.turns} turn{'' if result.turns == 1 else 's'}"
    scores = ", ".join(f"{seat_name(seat)} has {n}" for seat, n in enumerate(result.scores))
    ending = f"Ending: {spoken(result.ending)}, after {turns}."
    return Verdict(headline, ending, f"Scores: {scores}." if game.rules.score else None)
