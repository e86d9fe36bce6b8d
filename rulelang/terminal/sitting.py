"""One sitting at a terminal: draw the session, and ask its people, until it ends or they leave."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Collection, Iterator

from rich.console import Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from rulelang.play.moves import Move
from rulelang.play.words import spoken
from rulelang.session.session import Session
from rulelang.session.verdict import verdict
from rulelang.terminal import story
from rulelang.terminal.choices import renamed
from rulelang.terminal.display import Display
from rulelang.terminal.looks import Looks
from rulelang.terminal.moments import illustrated
from rulelang.terminal.move_dialogue import Dialogue
from rulelang.terminal.outcome import draw_outcome
from rulelang.terminal.prompt import Prompt, Undone
from rulelang.terminal.screen import Screen
from rulelang.terminal.story import Passage

_SHORTEST_TURN = 0.3
"""Seconds. Bots are held to it while people watch, so that they can follow."""
_MOST_HELD = 500
"""Passages of news that wait for the table to be drawn. Older ones are shown as they come."""
_RECAP = 8
"""How many moves are told again when a saved game is taken up."""


class Sitting:
    def __init__(self, session: Session, screen: Screen, all_knowing: bool = False) -> None:
        self.session = session
        self.match = session.match
        self.screen = screen
        self.looks = Looks(screen, self.match.game, self.match.names)
        self.all_knowing = all_knowing and not session.people
        self.prompt = Prompt(self.looks, session)
        self._first_told = max(len(self.match.states) - _RECAP, 0)
        self._told: dict[int | None, int] = {}
        self._thinking_time = _SHORTEST_TURN
        self._warning: str | None = None
        self._chosen: int | None = None
        """The number of the state that a person's last choice led to."""

    @property
    def _holder(self) -> int | None:
        return self.prompt.device.holder

    def play(self) -> None:
        """To the end of the game. Raises Quit, EOFError, KeyboardInterrupt or RulesError."""
        self.screen.show(story.heading(self.looks, self.match))
        if self.session.people:
            self._welcome()
        while (words := verdict(self.match.state, self.session.people)) is None:
            try:
                if self.session.go == "bot":
                    self._bots_moves()
                else:
                    move = self._ask() if self.session.go == "person" else None
                    self._chosen = len(self.match.states) if move else self._chosen
                    self._make(move)
            except Undone:
                now = len(self.match.states)
                self._first_told = min(self._first_told, now)
                self._told = {seat: min(told, now) for seat, told in self._told.items()}
        self._change_hands()
        self._display(self._holder, words.squares).draw([draw_outcome(self.looks, words)])

    def _welcome(self) -> None:
        self.screen.say(
            "Type `rules` to read how to play, `?` and a name to ask about it, or `help`.", "dim"
        )
        # The table would push the aim off the screen before anyone had read it.
        if self.screen.interactive and self.match.game.glossary.about and not self.match.entries:
            self.prompt.pause("Press Enter to start. ")

    def watch_nothing(self) -> None:
        """Let the bots play to the end unseen."""
        while not self.match.state.over:
            self._make()

    def catch_up(self) -> None:
        """Tell what has not been told yet."""
        self.screen.show(story.rows(self._news()))

    def warn(self, trouble: str | None) -> None:
        if trouble and trouble != self._warning:
            Screen.open(stderr=True).say(trouble)
        self._warning = trouble

    def _make(self, move: Move | None = None) -> None:
        self.session.play(move or self.session.choose(self.match.state))
        self.warn(self.session.trouble)

    def _untold(self) -> Iterator[Passage]:
        states, seat = self.match.states, self._holder
        for number in range(self._told.get(seat, self._first_told), len(states)):
            if self.session.people:
                passages = illustrated(self.looks, states[number], seat)
            else:
                passages = story.story(self.looks, states[number].story(seat, self.all_knowing))
            if number == self._chosen and passages and passages[0].kind == "move":
                passages[0] = passages[0]._replace(kind="own")
            yield from passages

    def _news(self) -> list[Passage]:
        news: list[Passage] = []
        for passage in self._untold():
            news.append(passage)
            self.screen.show(story.rows(news[:-_MOST_HELD]))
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
                    self._bots_move()
                turn_done(time.monotonic() - started)

    def _bots_move(self) -> None:
        is_watched = self.session.people and self.screen.interactive
        seconds = self.session.least_seconds(self.match.state) if is_watched else 0
        due = time.monotonic() + seconds
        self._make()
        if (rest := due - time.monotonic()) > 0:
            time.sleep(rest)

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
            states = self.match.states[self._told.get(self._holder, self._first_told) :]
            lines = [line for state in states[-room:] for line in state.story(self._holder)]
            return Group(*story.rows(story.story(self.looks, lines))[-room:], spinner)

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
        is_veiled = self.screen.interactive and self.session.is_veiled(state)
        if len(moves := state.moves()) > 1 or is_veiled:
            return Dialogue(self._display(state.seat), state).move()
        if self.screen.interactive:
            display, move = self._display(state.seat), moves[0]
            offers = [o for o in display.view["question"]["offers"] if o["action"] == move.action]
            help = offers[0]["help"] and f"{offers[0]['label']}: {offers[0]['help']}"
            words = filter(None, [display.view["question"]["prompt"], help])
            said = self.looks.with_names(" ".join(words))
            display.draw([self.screen.prose(said) if said else [], []])
            name, text = self._name(state.seat), renamed(move.text, self.match.names)
            self.prompt.pause(f"{name}, your one move is `{spoken(text)}`. Press Enter. ")
        return moves[0]

    def _change_hands(self) -> None:
        prompt, sight = self.prompt, self.session.sight(self.prompt.device)
        if sight.holder != self._holder:
            if not sight.hand_over:
                # Everyone gathers round, and hears what the holder has not heard yet.
                self._told[None] = self._told.get(self._holder, self._first_told)
            elif self.screen.interactive:
                self.catch_up()
                prompt.pause(f"{self._name(self._holder)}, press Enter to clear the screen. ")
            if self.screen.interactive:
                self.screen.clear()
            prompt.device = self.session.host
        if sight.hand_over:
            if self.screen.interactive:
                prompt.pause(
                    f"Pass the keyboard to {self._name(sight.hand_over)}, who then presses Enter. "
                )
            prompt.device = prompt.device._replace(holder=sight.hand_over)

    def _name(self, seat: int | None) -> str:
        return self.match.names[(seat or 0) - 1]

    def _display(self, seat: int | None, lit: Collection[str] = ()) -> Display:
        return Display(self.looks, self.prompt, self.match.state.view(seat), self._news(), lit)
