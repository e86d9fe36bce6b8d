"""Bots' moves, and how long they must seem to take if that is to give nothing away."""

from __future__ import annotations

import time
from collections import defaultdict, deque

from rulelang import bots
from rulelang.bots.names import BY_CHANCE, read_bot
from rulelang.play.moves import Move
from rulelang.play.state import State

_REMEMBERED = 8
_FIRST_GUESS, _LONGEST = 0.5, 3.0
"""Seconds."""
_MARGIN = 1.2


class Thinking:
    def __init__(self, seed: int, engine: str | None) -> None:
        self._seed, self._engine = seed, engine
        self._times: dict[str, deque[float]] = defaultdict(
            lambda: deque([_FIRST_GUESS], _REMEMBERED)
        )

    def move(self, state: State, bot: str) -> Move:
        only = state.only_move()
        if _thinks(bot) and (only is None or state.has_secret_choice()):
            from rulelang.bots.chooser import bot_machine

            # Compiling is slow. It must not wait for the first real choice, or count as thought.
            bot_machine(state.game, self._engine)
        if only:
            return only
        started = time.monotonic()
        move = bots.choose(state, bot, self._seed, self._engine)
        self._times[bot].append(time.monotonic() - started)
        return move

    def least_seconds(self, state: State, bot: str) -> float:
        """Where it is a secret whether there is a choice: a little more than a choice has taken."""
        if not (_thinks(bot) and state.has_secret_choice()):
            return 0
        return min(_MARGIN * max(self._times[bot]), _LONGEST)


def _thinks(bot: str) -> bool:
    return bot != bots.HUMAN and read_bot(bot)[0] not in BY_CHANCE
