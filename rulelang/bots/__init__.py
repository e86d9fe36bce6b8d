"""Bots that play any game. Each sees only samples, and one seed gives one move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulelang.bots.names import BY_CHANCE, DEFAULT_BOT, HUMAN, parse_seats, read_bot
from rulelang.problems import IllegalMove

if TYPE_CHECKING:
    from rulelang.play.moves import Move
    from rulelang.play.state import State

__all__ = ["DEFAULT_BOT", "HUMAN", "choose", "parse_seats"]


def choose(state: State, bot: str, seed: int, engine: str | None = None) -> Move:
    """What `bot` plays in this state of the game with this seed."""
    from rulelang.bots.chooser import bot_machine, decide
    from rulelang.play.moves import read_code

    if state.over:
        raise IllegalMove("The game is over.")
    if read_bot(bot)[0] in BY_CHANCE:
        return state.random_move(seed, evenly=bot == "uniform")
    if only := state.only_move():
        return only
    machine = bot_machine(state.game, engine)
    machine.load(state.data)
    decide(machine, bot, seed, state.past_for(state.seat))
    return state.move_for(read_code(state.game.runner, machine.table.answer, 0))
