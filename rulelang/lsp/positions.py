"""Between the editor's places and the protocol's, which count from 0 in the client's own units."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable

from lsprotocol import types
from pygls.workspace import PositionCodec

from rulelang.editor import Place
from rulelang.editor.places import Text


class Positions:
    """pygls would also end a line at a form feed or U+2028, which no editor does."""

    def __init__(self, codec: PositionCodec, text_of: Callable[[str], str | None]) -> None:
        self._units = codec.client_num_units
        self._text_of = text_of
        self._lines: dict[str, list[str]] = {}

    def lines(self, file: str) -> list[str]:
        if file not in self._lines:
            self._lines[file] = Text(file, self._text_of(file) or "").lines
        return self._lines[file]

    def _line(self, file: str, number: int) -> str:
        lines = self.lines(file)
        return lines[number - 1] if number <= len(lines) else ""

    def units(self, file: str, line: int, column: int) -> int:
        before = self._line(file, line)[: column - 1]
        return len(before) if before.isascii() else int(self._units(before))

    def range(self, place: Place) -> types.Range:
        start, end = (
            types.Position(line - 1, self.units(place.file, line, column))
            for line, column in (place[1:3], place[3:5])
        )
        return types.Range(start, end)

    def point(self, file: str, position: types.Position) -> tuple[int, int]:
        """Its line and column."""
        line = position.line + 1
        columns = range(1, len(self._line(file, line)) + 2)
        return line, bisect_right(
            columns, position.character, key=lambda c: self.units(file, line, c)
        )
