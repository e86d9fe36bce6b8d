"""One sitting at a game: bots and people take their decisions until it ends or they leave."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Iterator

from rich.console import Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from rulelang import bots
from rulelang.play.moves import Move
from rulelang.play.narration import Line
from rulelang.play.records import Match, RecordError
from rulelang.terminal import story
from rulelang.terminal.layout import Block
from rulelang.terminal.looks import Looks
from rulelang.terminal.move_dialogue import Dialogue
from rulelang.terminal.prompt import Prompt, Undone
from rulelang.terminal.saves import Keeper
from rulelang.terminal.screen import Screen
from rulelang.terminal.table import draw_table

_SHORTEST_TURN = 0.3
"""Seconds. Bots are held to it while people watch, so that they can follow."""
_BOTS_SAVE_EVERY = 1.0
"""Seconds. Bots alone move faster than a long record is written, and a seed repeats their game."""
_PROMPT_ROWS = 6
_RECAP = 8
"""How many moves are told again when a saved game is taken up."""


class Sitting:
    def __init__(
        self,
        match: Match,
        screen: Screen,
        keeper: Keeper,
        engine: str | None = None,
        all_knowing: bool = False,
    ) -> None:
        self.match = match
        self.screen = screen
        self.keeper = keeper
        self.engine = engine
        self.looks = Looks(screen, match.game)
        self.people = [seat for seat, name in enumerate(match.seats, 1) if name == bots.HUMAN]
        self.all_knowing = all_knowing and not self.people
        self.private = match.game.seats_know_apart
        self.prompt = Prompt(screen, match, keeper, self._undo_point, engine)
        self._holder = self.people[0] if len(self.people) == 1 else None
        """Whose secrets the screen may show."""
        self._first_told = max(len(match.states) - _RECAP, 0)
        self._told: dict[int | None, int] = {}
        self._thinking_time = _SHORTEST_TURN
        self._next_save = 0.0
        self._asked_in: int | None = None
        """The last turn in which a person was asked anything."""

    def play(self) -> None:
        """To the end of the game. Raises Quit, EOFError, KeyboardInterrupt or RulesError."""
        self.screen.show(story.heading(self.looks, self.match))
        if self.people:
            self.screen.say("Type `help` at any prompt.", "dim")
        while not self.match.state.over:
            try:
                if self.match.state.seat in self.people:
                    self._persons_move()
                else:
                    self._bots_moves()
            except Undone:
                now = len(self.match.states)
                self._first_told = min(self._first_told, now)
                self._told = {seat: min(told, now) for seat, told in self._told.items()}
        self._finish()

    def watch_nothing(self) -> None:
        """Let the bots play to the end unseen."""
        while not self.match.state.over:
            self._make(self._bots_choice())

    def catch_up(self) -> None:
        """Tell what has not been told yet."""
        self.screen.show(self._news())

    def _make(self, move: Move) -> None:
        self.match.play(move)
        too_soon = time.monotonic() < self._next_save and not self.match.state.over
        if not self.keeper.path or (too_soon and not self.people):
            return
        try:
            self.keeper.update(self.match.record())
            self._next_save = time.monotonic() + _BOTS_SAVE_EVERY
        except RecordError as error:
            path = self.keeper.keep_anywhere(self.match.record())
            Screen.open(stderr=True).say(f"{error} The game is now kept in {path}.")

    def _untold(self) -> list[Line]:
        states = self.match.states[self._told.get(self._holder, self._first_told) :]
        return [line for state in states for line in state.story(self._holder, self.all_knowing)]

    def _news(self) -> Block:
        lines = self._untold()
        self._told[self._holder] = len(self.match.states)
        return story.story(self.looks, lines)

    def _bots_choice(self) -> Move:
        state = self.match.state
        bot = self.match.seats[(state.seat or 0) - 1]
        return state.only_move() or bots.choose(state, bot, self.match.seed, self.engine)

    def _bots_moves(self) -> None:
        """Until a person is asked. They are told turn by turn: no pause shows who had a choice."""
        with self._progress() as turn_done:
            while self._bot_decides():
                turn, started = self.match.state.turns, time.monotonic()
                while self._bot_decides() and self.match.state.turns == turn:
                    self._make(self._bots_choice())
                turn_done(time.monotonic() - started)

    def _bot_decides(self) -> bool:
        return not self.match.state.over and self.match.state.seat not in self.people

    @contextlib.contextmanager
    def _progress(self) -> Iterator[Callable[[float], None]]:
        if not self.people:
            self.catch_up()
            yield lambda _: self.catch_up()
            return
        if not self.screen.interactive:
            yield lambda _: None
            return
        spinner = Spinner(self.screen.either("dots", "line"), Text("Bots are playing", "dim"))

        def preview() -> Group:
            room = max(self.screen.console.height // 2, 1)
            return Group(*story.story(self.looks, self._untold())[-room:], spinner)

        def turn_done(seconds: float) -> None:
            if seconds > _SHORTEST_TURN:
                self._thinking_time = min(seconds, 1.0)
            elif self.match.state.turns:
                time.sleep((self._thinking_time if self.private else _SHORTEST_TURN) - seconds)
            live.update(preview())

        with Live(preview(), console=self.screen.console, transient=True) as live:
            yield turn_done

    def _persons_move(self) -> None:
        state = self.match.state
        # The keyboard changes hands even for a lone move, or the others would know it for one.
        if self.private and state.seat != self._holder:
            self._hand_over(state.seat)
        move = state.only_move()
        if move is None:
            dialogue = Dialogue(self.looks, state, self.prompt)
            self._show_table(state.seat, dialogue.marked())
            move = dialogue.move()
            self._asked_in = state.turns
        elif self._is_worth_a_pause(move):
            self._show_table(state.seat)
            self.prompt.pause(f"Seat {state.seat}, your one move is `{move}`. Press Enter. ")
            self._asked_in = state.turns
        self._make(move)

    def _is_worth_a_pause(self, lone: Move) -> bool:
        """A person takes some part in each of their turns, or a dice race would play itself."""
        state = self.match.state
        declines = self.match.game.program.offers[lone.code[0]].offer is None
        if not self.screen.interactive or declines or self._asked_in == state.turns:
            return False
        return bool(state.turns) and state.view(state.seat)["player"] == state.seat

    def _hand_over(self, seat: int | None) -> None:
        if self.screen.interactive:
            if self._holder is not None:
                self.catch_up()
                self.prompt.pause(f"Seat {self._holder}, press Enter to clear the screen. ")
                self.screen.clear()
            self._holder = None
            self.prompt.pause(f"Pass the keyboard to Seat {seat}, who then presses Enter. ")
        self._holder = seat

    def _show_table(self, seat: int | None, marked: frozenset[str] = frozenset()) -> None:
        table = draw_table(self.looks, self.match.state.view(seat), self.match.seats, marked)
        news = self._news()
        if self.screen.interactive:
            # The older part of a long story goes above the table, which must stay in sight.
            room = max(self.screen.console.height - len(table) - _PROMPT_ROWS, _PROMPT_ROWS)
            starts = [n for n, line in enumerate(news) if not line.plain.startswith(" ")]
            cut = next((n for n in [0, *starts] if len(news) - n <= room), len(news) - room)
            self.screen.show(news[:cut])
            news = news[cut:]
        self.screen.show([Text(), *table, Text(), *news, *([Text()] if news else [])])

    def _finish(self) -> None:
        if len(self.people) > 1 and self._holder is not None:
            # Everyone gathers round for the end.
            self._told[None] = self._told.get(self._holder, self._first_told)
            self._holder = None
            if self.screen.interactive:
                self.screen.clear()
        self._show_table(self._holder)
        self.screen.show(story.outcome(self.looks, self.match.state))

    def _undo_point(self) -> int | None:
        """How many moves stay if the last real choice is taken back."""
        seats = [self._holder] if self.private else self.people
        for keep in reversed(range(len(self.match.entries))):
            if self.match.entries[keep].seat in seats and not self.match.states[keep].only_move():
                return keep
        return None
