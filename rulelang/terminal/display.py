"""Keep the table, the news and the menu on the screen together, however short it is."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Sequence

from rich.text import Text

from rulelang.terminal import story
from rulelang.terminal.layout import Block, clipped
from rulelang.terminal.looks import Data, Fit, Looks
from rulelang.terminal.prompt import Prompt, Quit
from rulelang.terminal.story import Passage
from rulelang.terminal.table import draw_table, shows_dice

_LEAST_NEWS = 2
"""Rows of the story for which a table is made smaller."""


class Display:
    """One view. Off a terminal nothing scrolls away, so the table is drawn once and in full."""

    def __init__(
        self,
        looks: Looks,
        prompt: Prompt,
        view: Data,
        news: list[Passage],
        lit: Collection[str] = (),
    ) -> None:
        """`news` is what has not been told yet, and `lit` has the squares that won the game."""
        self.looks, self.screen, self.prompt = looks, looks.screen, prompt
        self.view, self._news, self._lit = view, news, lit
        self._top: int | None = None

    def has_room(self, rows: int = 0) -> bool:
        """Whether the table would still be in sight after so many more rows, and the prompt."""
        if self._top is None or not self.screen.interactive:
            return self._top is not None
        return self.screen.rows - self._top + rows < self.screen.height

    def show(self, footers: Sequence[Block], marked: Collection[str] = ()) -> None:
        """Add the first footer, or draw afresh if that would push the table off the screen."""
        if self.has_room(len(footers[0])):
            self.screen.show(footers[0])
        else:
            self.draw(footers, marked)

    def draw(self, footers: Sequence[Block], marked: Collection[str] = ()) -> None:
        """The table, the news and one of the footers, which go from the longest to the shortest."""
        screen, news = self.screen, self._news if self._top is None else []
        if not screen.interactive:
            self._top, told = screen.rows, story.rows(news)
            gap = [Text()] * bool(told)
            screen.show([Text(), *self._table(Fit.FULL, marked), Text(), *told, *gap, *footers[0]])
            return
        table, footer = self._fitted(footers, marked)
        room = screen.height - 1 - len(table) - len(footer)
        latest, roll = self._latest(room), []
        if not shows_dice(self.view) and all(passage.kind != "roll" for passage in latest):
            roll = self._last_roll()
            latest = self._latest(room - len(roll))
        earlier = news[: max(len(news) - len(latest), 0)]
        if story.has_news(earlier) and self.prompt.session.people:
            self._hold(story.rows(news))
        else:
            screen.show(story.rows(earlier))
        told = roll + story.rows(latest)
        gaps = [[Text()] * (room - len(told) > n) for n in (0, 1)]
        screen.show([Text()])
        self._top = screen.rows
        screen.show([*table, *gaps[0], *told, *(gaps[1] if told else []), *footer])

    def _hold(self, news: Block) -> None:
        """The table will push these off the screen, so they are read first."""
        if not self.view["result"]:
            self.prompt.page(news)
            self.prompt.pause("Press Enter to see the table. ")
            return
        # The game is over: there is nothing left to save or to take back.
        with contextlib.suppress(Quit, EOFError):
            self.prompt.page(news)
            self.screen.ask("Press Enter to see how it ended. ")

    def _table(self, fit: Fit, marked: Collection[str]) -> Block:
        seats = self.prompt.session.match.seats
        return draw_table(self.looks.at(fit), self.view, seats, marked, self._lit)

    def _fitted(self, footers: Sequence[Block], marked: Collection[str]) -> tuple[Block, Block]:
        """The table shrinks first, since the menu's help is what a newcomer needs most."""
        room = self.screen.height - 1 - _LEAST_NEWS
        for fit in (fit for fit in Fit if fit >= self.looks.fit):
            table = self._table(fit, marked)
            if len(table) + len(footers[0]) <= room:
                break
        fitting = (footer for footer in footers if len(table) + len(footer) < room + _LEAST_NEWS)
        return table, next(fitting, footers[-1])

    def _latest(self, room: int) -> list[Passage]:
        start = len(self._news)
        while start and (room := room - len(self._news[start - 1].rows)) >= 0:
            start -= 1
        return self._news[start:]

    def _last_roll(self) -> Block:
        """Dice that have been put away again, with what the rules said of them."""
        lines = self.prompt.session.latest(self.view["seat"])
        at = max((n for n, line in enumerate(lines) if line.kind == "roll"), default=None)
        if at is None or self.view["result"]:
            return []
        said = [line.text for line in lines[at + 1 : at + 2] if line.kind == "say"]
        words = self.looks.with_names(" ".join([lines[at].text, *said]))
        return [clipped(self.screen, self.looks.labelled("Last roll", words))]
