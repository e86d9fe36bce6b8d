"""Arrange blocks, each a list of lines, within a width."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text

from rulelang.terminal.screen import Screen

Block = list[Text]
_WIDEST_CELL = 5


def width_of(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def padded(text: Text, width: int, centred: bool = False) -> Text:
    spare = max(width - text.cell_len, 0)
    left = spare // 2 if centred else 0
    return Text.assemble(" " * left, text, " " * (spare - left))


def clipped(screen: Screen, text: Text, width: int | None = None) -> Text:
    """Cut short to one line, if need be."""
    width, dots = width or screen.width, screen.either("…", "...")
    if text.cell_len <= width:
        return text
    text = text.copy()
    text.truncate(max(width - len(dots), 0))
    text.rstrip()
    return text + dots


def beside(blocks: Sequence[Block], gap: int = 1) -> Block:
    widths = [width_of(block) for block in blocks]
    return [
        Text(" " * gap).join(
            padded(block[row] if row < len(block) else Text(), width)
            for block, width in zip(blocks, widths, strict=True)
        )
        for row in range(max(map(len, blocks), default=0))
    ]


def flow(blocks: Iterable[Block], width: int, gap: int = 1) -> Block:
    """Side by side, and on to a new row when the width is used up."""
    rows: list[list[Block]] = []
    used = width
    for block in blocks:
        used += gap + width_of(block)
        if used > width:
            rows.append([])
            used = width_of(block)
        rows[-1].append(block)
    return [line for row in rows for line in beside(row, gap)]


def phrases(screen: Screen, items: Iterable[Text], width: int, gap: int = 2) -> Block:
    """As `flow`, for items of one line; only one that is too wide by itself is broken."""
    return flow((_broken(screen, item, width) for item in items), width, gap)


def _broken(screen: Screen, text: Text, width: int) -> Block:
    """After commas, where that is enough."""
    if text.cell_len <= width:
        return [text]
    parts = text.split(", ", include_separator=True)
    for part in parts:
        part.rstrip()
    return flow((screen.wrapped(part, width=width) for part in parts), width)


def boxed(
    screen: Screen,
    lines: Block,
    width: int,
    style: str = "",
    title: Text | None = None,
    foot: Text | None = None,
) -> Block:
    """A frame around lines of the given width."""
    corners = screen.either("╭╮╰╯", "++++")
    level, upright = screen.either("─", "-"), screen.either("│", "|")
    title, foot = title or Text(), foot or Text()
    rest = level * (width - title.cell_len)
    return [
        Text.assemble((corners[0], style), title, (rest + corners[1], style)),
        *(Text.assemble((upright, style), padded(line, width), (upright, style)) for line in lines),
        Text.assemble(
            (corners[2] + level * (width - foot.cell_len), style), foot, (corners[3], style)
        ),
    ]


class Canvas:
    """Text put at any column and row, over a painted ground."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], Text] = {}
        self._ground: dict[tuple[int, int], str] = {}

    def put(self, x: int, y: int, text: Text) -> None:
        self._cells[x, y] = text

    def is_blank(self, x: int, y: int) -> bool:
        return not any(
            (cell := self._cells.get((start, y)))
            and cell.cell_len > x - start
            and cell.plain.strip()
            for start in range(x - _WIDEST_CELL, x + 1)
        )

    def clear(self, columns: range, y: int) -> None:
        """Take away whatever reaches into these columns."""
        for x in range(columns.start - _WIDEST_CELL, columns.stop):
            if (cell := self._cells.get((x, y))) and x + cell.cell_len > columns.start:
                del self._cells[x, y]

    def is_painted(self, x: int, y: int) -> bool:
        return bool(self._ground.get((x, y)))

    def centre(self, x: int, y: int, text: Text) -> None:
        self.put(x - (cell_len(text.plain) - 1) // 2, y, text)

    def paint(self, columns: range, rows: range, style: str) -> None:
        self._ground |= {(x, y): style for x in columns for y in rows}

    def block(self, width: int) -> Block:
        """A drawing that is too wide is cut into bands, one beneath the other."""
        places = [*self._cells, *self._ground]
        xs, ys = [x for x, _ in places], [y for _, y in places]
        return [
            self._line(y, start, min(start + width, max(xs) + 1))
            for start in range(min(xs), max(xs) + 1, width)
            for y in range(min(ys), max(ys) + 1)
        ]

    def _line(self, y: int, x: int, stop: int) -> Text:
        line = Text()
        while x < stop:
            cell = self._cells.get((x, y)) or Text(" ")
            start = len(line)
            line.append_text(cell)
            if ground := self._ground.get((x, y)):
                line.stylize(ground, start)
            x += max(cell.cell_len, 1)
        return line
