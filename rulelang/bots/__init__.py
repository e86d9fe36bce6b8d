"""Bots that play any game. Each sees only samples, and one seed gives one move."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulelang.play.moves import Move
    from rulelang.play.state import State

HUMAN = "human"
DEFAULT_BOT = "random"


def parse_seats(text: str, players: int) -> list[str]:
    """`--seats` as one name for each seat. Raises ValueError with words for the user."""
    names = [name.strip().lower() for name in text.split(",")]
    if len(names) not in (1, players) or not set(names) <= {HUMAN, "random", "greedy", "search"}:
        raise ValueError(f"give one name, or {players}, of: human, random, greedy, search.")
    return names * (players // len(names))


def choose(state: State, bot: str, seed: int, engine: str | None = None) -> Move:
    """What `bot` plays in this state of the game with this seed."""
    return state.random_move(seed)
