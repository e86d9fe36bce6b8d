"""Keep the table, the news and the menu on the screen together, however short it is."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Sequence
from itertools import takewhile

from rich.text import Text

from rulelang.terminal import story
from rulelang.terminal.boards import UNMARKED, Marked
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

    @property
    def _height(self) -> int:
        """Without the prompt; or at the end, the last words and the shell's prompt."""
        return self.screen.height - (3 if self.view["result"] else 1)

    def has_room(self, rows: int = 0) -> bool:
        """Whether the table would still be in sight after so many more rows, and the prompt."""
        if self._top is None or not self.screen.interactive:
            return self._top is not None
        return self.screen.rows - self._top + rows < self.screen.height

    def show(self, footers: Sequence[Block], marked: Marked = UNMARKED) -> None:
        """Add the first footer, or draw afresh if that would push the table off the screen."""
        if self.has_room(len(footers[0])):
            self.screen.show(footers[0])
        else:
            self.draw(footers, marked)

    def draw(self, footers: Sequence[Block], marked: Marked = UNMARKED) -> None:
        """The table, the news and one of the footers, which go from the longest to the shortest."""
        screen, news = self.screen, self._news if self._top is None else []
        if not screen.interactive:
            self._top, told = screen.rows, story.rows(news)
            gap = [Text()] * bool(told)
            screen.show([Text(), *self._table(Fit.FULL, marked), Text(), *told, *gap, *footers[0]])
            return
        table, footer = self._fitted(footers, marked)
        room = self._height - len(table) - len(footer)
        latest, roll = story.trimmed(self._news, room), []
        if not shows_dice(self.view) and all(passage.kind != "roll" for passage in latest):
            roll = self._last_roll()
            latest = story.trimmed(self._news, room - len(roll))
        if len(story.news(latest)) < len(story.news(news)) and self.prompt.session.people:
            self._hold(news)
        elif len(latest) < len(news):
            screen.show(story.rows(news))
        told = roll + story.rows(latest)
        gaps = [[Text()] * (room - len(told) > n) for n in (0, 1)]
        screen.show([Text()])
        self._top = screen.rows
        screen.show([*table, *gaps[0], *told, *(gaps[1] if told else []), *footer])

    def _hold(self, passages: list[Passage]) -> None:
        """The table will push these off the screen, so they are read first."""
        room = max(self.screen.height - 2, len(story.rows(story.news(passages))))
        news = story.rows(story.trimmed(passages, room))
        if not self.view["result"]:
            self.prompt.page(news)
            self.prompt.pause("Press Enter to see the table. ")
            return
        # The game is over: there is nothing left to save or to take back.
        with contextlib.suppress(Quit, EOFError):
            self.prompt.page(news)
            self.screen.ask("Press Enter to see how it ended. ")

    def draw_in_full(self, footers: Sequence[Block], marked: Marked = UNMARKED) -> None:
        """With all that a short screen leaves out, though it takes more than one."""
        if len(table := self._table(Fit.FULL, marked)) + len(footers[0]) < self.screen.height:
            self._top = self.screen.rows
            self.screen.show([*table, *footers[0]])
        else:
            self.prompt.page([*table, *footers[0]])

    def _table(self, fit: Fit, marked: Marked) -> Block:
        seats = self.prompt.session.match.seats
        return draw_table(self.looks.at(fit), self.view, seats, marked, self._lit)

    def _fitted(self, footers: Sequence[Block], marked: Marked) -> tuple[Block, Block]:
        """The table shrinks first, since the menu's help is what a newcomer needs most."""
        room = self._height - _LEAST_NEWS
        tables = []
        for fit in (fit for fit in Fit if fit >= self.looks.fit):
            tables.append(self._table(fit, marked))
            if len(tables[-1]) + len(footers[0]) <= room:
                break
        # Beside a tall board, leaving things out saves no row.
        table = min(tables, key=len)
        fitting = (footer for footer in footers if len(table) + len(footer) < room + _LEAST_NEWS)
        return table, next(fitting, footers[-1])

    def _last_roll(self) -> Block:
        """Dice that have been put away again, with what the rules said of them."""
        lines = self.prompt.session.latest(self.view["seat"])
        at = max((n for n, line in enumerate(lines) if line.kind == "roll"), default=None)
        if at is None or self.view["result"]:
            return []
        rest_of_turn = takewhile(lambda line: line.kind != "turn", lines[at:])
        said = [line.text for line in rest_of_turn if line.kind == "say"][:1]
        words = self.looks.with_names(" ".join([lines[at].text, *said]))
        return [clipped(self.screen, self.looks.labelled("Last roll", words))]
