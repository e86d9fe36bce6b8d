"""Who can take a seat, as `--seats` spells it."""

from __future__ import annotations

import re
from importlib.util import find_spec

HUMAN = "human"
DEFAULT_BOT = "search" if find_spec("llvmlite") else "greedy"
"""Without the native engine, a search would keep people waiting for minutes."""
BY_CHANCE = ("random", "uniform")
"""The bots that do not think."""
MOST_ITERATIONS = 1_000_000
LEVELS = range(1, 10)
"""Of `learner`."""
_CHOICES = (
    "human, random, uniform, learner:1 to learner:9, greedy, search, "
    "or search with a budget such as search:500"
)


def read_bot(bot: str) -> tuple[str, int | None]:
    """A bot's name, and its level or budget if any. Raises ValueError with words for the user."""
    if bot in (*BY_CHANCE, "greedy", "search"):
        return bot, None
    name, colon, number = bot.partition(":")
    if name == "learner":
        if number not in map(str, LEVELS):
            raise ValueError(
                "a learner needs a level, from learner:1, which slips most, to learner:9."
            )
        return name, int(number)
    if name != "search" or not colon:
        raise ValueError(f"{bot!r} is not a bot. A seat takes {_CHOICES}.")
    if not re.fullmatch("[0-9]{1,7}", number) or not 1 <= int(number) <= MOST_ITERATIONS:
        raise ValueError(f"after `search:` comes a whole number from 1 to {MOST_ITERATIONS}.")
    return name, int(number)


def parse_seats(text: str, players: int) -> list[str]:
    """`--seats` as one name for each seat. Raises ValueError with words for the user."""
    names = [name.strip().lower() for name in text.split(",")]
    if len(names) not in (1, players):
        raise ValueError(f"give one name, or {players}, of: {_CHOICES}.")
    for name in names:
        if name != HUMAN:
            read_bot(name)
    return names * (players // len(names))
