"""Show a saved game."""

from __future__ import annotations

from rich.text import Text

from rulelang.play.match import Match
from rulelang.play.records import RecordError
from rulelang.play.state import State
from rulelang.problems import IllegalMove
from rulelang.session.verdict import verdict
from rulelang.shell import command_line
from rulelang.terminal import story
from rulelang.terminal.looks import Fit, Looks
from rulelang.terminal.outcome import draw_outcome
from rulelang.terminal.screen import Screen
from rulelang.terminal.table import draw_table


def replay(match: Match, screen: Screen, seat: int | None, tables: bool, path: str) -> None:
    """Raises RulesError if the game ran into a fault."""
    looks = Looks(screen, match.game, match.names).at(Fit.FULL)

    def show_table(state: State) -> None:
        lit = words.squares if (words := verdict(state)) else ()
        screen.show([Text(), *draw_table(looks, state.view(seat), match.seats, lit=lit), Text()])

    screen.show(story.heading(looks, match))
    turn = None
    for moves, state in enumerate(match.states):
        screen.show(story.rows(story.story(looks, state.story(seat, all_knowing=seat is None))))
        if moves == len(match.entries) or (tables and state.turns != turn):
            show_table(state)
        turn = state.turns
    meet_fault(match)
    if words := verdict(match.state, [seat] if seat else []):
        screen.show(draw_outcome(looks, words))
    else:
        screen.show(
            [screen.text(f"The game is not over. To go on: {command_line('resume', path)}")]
        )


def meet_fault(match: Match) -> None:
    """Raise the fault that stopped this match, if one did."""
    match.state.moves()
    if match.failed_move is not None:
        try:
            match.state.copy().play(match.failed_move)
        except IllegalMove as refusal:
            raise RecordError(
                f"This record is damaged: its last move is not legal. {refusal}"
            ) from None
