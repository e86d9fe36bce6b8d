"""How a game ended, in words."""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal, NamedTuple, TypedDict

from rulelang.play.outcome import TieBreak, outcome, sides
from rulelang.play.state import Result, State
from rulelang.play.words import capital, spoken
from rulelang.problems import counted, listing

Mood = Literal["won", "lost", "tie", "over"]


class Row(TypedDict):
    seat: int
    name: str
    parts: list[int]
    total: int
    wins: bool


class Side(TypedDict):
    name: str
    seats: list[int]
    who: str
    wins: bool


class Verdict(NamedTuple):
    headline: str
    ending: str
    scores: str | None
    mood: Mood
    """For those at the screen."""
    reason: str
    parts: list[str]
    tally: list[Row]
    tie_break: str | None
    squares: list[str]
    sides: list[Side]
    """Those that were dealt, the winners first."""


def verdict(state: State, seats: Collection[int] = ()) -> Verdict | None:
    """None until the game is over. `seats` are played at the screen that shows it."""
    result, game, names = state.result, state.game, state.names
    if result is None:
        return None
    found = outcome(state)
    rows = [
        Row(
            seat=seat + 1,
            name=names[seat],
            parts=[part.amounts[seat] for part in found.parts],
            total=total,
            wins=seat + 1 in result.winners,
        )
        for seat, total in enumerate(result.scores if game.rules.score else ())
    ]
    scores = ", ".join(f"{row['name']} has {row['total']}" for row in rows)
    dealt = sides(state)
    headline, mood = _headline(state, result, dealt), _mood(state, result, seats)
    if found.shared_score is not None:
        headline = f"{'Everyone' if game.players > 1 else names[0]} scores {found.shared_score}."
        mood, rows = "over", rows if found.parts else []
    return Verdict(
        headline,
        f"The game lasted {counted(result.turns, 'turn')}.",
        f"Scores: {scores}." if rows else None,
        mood,
        found.sentence or _reason(state, result),
        [part.label for part in found.parts],
        rows,
        _tie_break(state, found.tie_break) if found.tie_break else None,
        found.squares,
        sorted(
            (
                Side(
                    name=capital(name),
                    seats=on,
                    who=_names(state, on),
                    wins=on[0] in result.winners,
                )
                for name, on in dealt.items()
            ),
            key=lambda side: not side["wins"],
        ),
    )


def _names(state: State, seats: Collection[int]) -> str:
    return listing((state.names[seat - 1] for seat in seats), most=len(seats))


def _headline(state: State, result: Result, dealt: dict[str, list[int]]) -> str:
    game = state.game
    if game.cooperative and not result.tie and result.ending != "unfinished":
        return "Everyone wins!" if result.winners else "Everyone loses."
    if not result.winners:
        return "It is a tie." if result.tie else "Nobody wins."
    if side := next((name for name, on in dealt.items() if on == result.winners), None):
        return f"A win for {side}!"
    winners = _names(state, result.winners)
    return f"{winners} {'wins' if len(result.winners) == 1 else 'win'}!"


def _mood(state: State, result: Result, seats: Collection[int]) -> Mood:
    if result.tie or result.ending == "unfinished":
        return "tie" if result.tie else "over"
    if state.game.cooperative or not result.winners:
        return "won" if result.winners else "lost"
    return "won" if set(seats) & set(result.winners) else "lost" if seats else "over"


def _reason(state: State, result: Result) -> str:
    """Where the ending has no words of its own."""
    ending = next((each for each in state.game.rules.endings if each.name == result.ending), None)
    if ending is None:
        return "The game reached its turn limit."
    name = state.game.glossary.label(ending.point.span) or spoken(ending.name)
    return f"The game ended with “{name}”."


def _tie_break(state: State, tie: TieBreak) -> str:
    names = [state.names[seat - 1] for seat in tie.tied]
    amounts = [tie.decider.amounts[seat - 1] for seat in tie.tied]
    tied = f"{listing(names, most=len(names))} tie on {tie.tied_on}"
    if len(set(amounts)) == 1:
        return f"{tied}, and on {tie.decider.label} too."
    each = listing(
        (f"{name} has {n}" for name, n in zip(names, amounts, strict=True)), most=len(names)
    )
    end = "lowest" if tie.lowest_wins else "highest"
    return capital(f"{tied}, so the {end} count of {tie.decider.label} decides: {each}.")
