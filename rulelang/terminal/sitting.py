"""One sitting at a terminal: draw the session, and ask its people, until it ends or they leave."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Iterator

from rich.console import Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from rulelang.play.moves import Move
from rulelang.session.session import Session
from rulelang.session.verdict import verdict
from rulelang.terminal import story
from rulelang.terminal.layout import Block
from rulelang.terminal.looks import Looks
from rulelang.terminal.move_dialogue import Dialogue
from rulelang.terminal.prompt import Prompt, Undone
from rulelang.terminal.screen import Screen
from rulelang.terminal.table import draw_table

_SHORTEST_TURN = 0.3
"""Seconds. Bots are held to it while people watch, so that they can follow."""
_MOST_HELD = 500
"""Rows of news that wait for the table to be drawn. Older ones are shown as they come."""
_PROMPT_ROWS = 6
_RECAP = 8
"""How many moves are told again when a saved game is taken up."""


class Sitting:
    def __init__(self, session: Session, screen: Screen, all_knowing: bool = False) -> None:
        self.session = session
        self.match = session.match
        self.screen = screen
        self.looks = Looks(screen, self.match.game)
        self.all_knowing = all_knowing and not session.people
        self.prompt = Prompt(screen, session)
        self._first_told = max(len(self.match.states) - _RECAP, 0)
        self._told: dict[int | None, int] = {}
        self._thinking_time = _SHORTEST_TURN
        self._warning: str | None = None

    @property
    def _holder(self) -> int | None:
        return self.prompt.device.holder

    def play(self) -> None:
        """To the end of the game. Raises Quit, EOFError, KeyboardInterrupt or RulesError."""
        self.screen.show(story.heading(self.looks, self.match))
        if self.session.people:
            self.screen.say("Type `help` at any prompt.", "dim")
        while (words := verdict(self.match.state)) is None:
            try:
                if self.session.go == "bot":
                    self._bots_moves()
                else:
                    self._make(self._ask() if self.session.go == "person" else None)
            except Undone:
                now = len(self.match.states)
                self._first_told = min(self._first_told, now)
                self._told = {seat: min(told, now) for seat, told in self._told.items()}
        self._change_hands()
        self._show_table(self._holder)
        self.screen.show(story.outcome(self.looks, words))

    def watch_nothing(self) -> None:
        """Let the bots play to the end unseen."""
        while not self.match.state.over:
            self._make()

    def catch_up(self) -> None:
        """Tell what has not been told yet."""
        self.screen.show(self._news())

    def warn(self, trouble: str | None) -> None:
        if trouble and trouble != self._warning:
            Screen.open(stderr=True).say(trouble)
        self._warning = trouble

    def _make(self, move: Move | None = None) -> None:
        self.session.play(move or self.session.choose(self.match.state))
        self.warn(self.session.trouble)

    def _untold(self, most: int | None = None) -> Iterator[Block]:
        states = self.match.states[self._told.get(self._holder, self._first_told) :]
        for state in states[-most:] if most else states:
            yield story.story(self.looks, state.story(self._holder, self.all_knowing))

    def _news(self) -> Block:
        news: Block = []
        for rows in self._untold():
            news += rows
            self.screen.show(news[:-_MOST_HELD])
            del news[:-_MOST_HELD]
        self._told[self._holder] = len(self.match.states)
        if self._holder is None:
            self._first_told, self._told = len(self.match.states), {}
        return news

    def _bots_moves(self) -> None:
        """Until a person is asked. They are told turn by turn: no pause shows who had a choice."""
        with self._progress() as turn_done:
            while self.session.go == "bot":
                turn, started = self.match.state.turns, time.monotonic()
                while self.match.state.turns == turn and self.session.go == "bot":
                    self._make()
                turn_done(time.monotonic() - started)

    @contextlib.contextmanager
    def _progress(self) -> Iterator[Callable[[float], None]]:
        if not self.session.people:
            self.catch_up()
            yield lambda _: self.catch_up()
            return
        if not self.screen.interactive:
            yield lambda _: None
            return
        spinner = Spinner(self.screen.either("dots", "line"), Text("Bots are playing", "dim"))

        def preview() -> Group:
            room = max(self.screen.console.height // 2, 1)
            return Group(*[row for rows in self._untold(room) for row in rows][-room:], spinner)

        def turn_done(seconds: float) -> None:
            if seconds > _SHORTEST_TURN:
                self._thinking_time = min(seconds, 1.0)
            elif self.match.state.turns:
                hides = self.session.has_secrets
                time.sleep((self._thinking_time if hides else _SHORTEST_TURN) - seconds)
            live.update(preview())

        with Live(preview(), console=self.screen.console, transient=True) as live:
            yield turn_done

    def _ask(self) -> Move:
        state = self.match.state
        self._change_hands()
        if len(moves := state.moves()) > 1:
            dialogue = Dialogue(self.looks, state, self.prompt)
            self._show_table(state.seat, dialogue.marked())
            return dialogue.move()
        if self.screen.interactive:
            self._show_table(state.seat)
            self.prompt.pause(f"Seat {state.seat}, your one move is `{moves[0]}`. Press Enter. ")
        return moves[0]

    def _change_hands(self) -> None:
        prompt, sight = self.prompt, self.session.sight(self.prompt.device)
        if sight.holder != self._holder:
            if not sight.hand_over:
                # Everyone gathers round, and hears what the holder has not heard yet.
                self._told[None] = self._told.get(self._holder, self._first_told)
            elif self.screen.interactive:
                self.catch_up()
                prompt.pause(f"Seat {self._holder}, press Enter to clear the screen. ")
            if self.screen.interactive:
                self.screen.clear()
            prompt.device = self.session.host
        if sight.hand_over:
            if self.screen.interactive:
                prompt.pause(
                    f"Pass the keyboard to Seat {sight.hand_over}, who then presses Enter. "
                )
            prompt.device = prompt.device._replace(holder=sight.hand_over)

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
