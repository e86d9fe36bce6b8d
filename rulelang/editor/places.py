"""Places in a text as its author has it, which differ from those in the plain text that is read.

Lines and columns count from 1, in code points. A line ends at LF, CRLF or CR.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from rulelang.problems import Source, Span
from rulelang.syntax.text import LINE_BREAK, plain

_EDITORS_BREAK = re.compile(r"\r\n|\r|\n")


class Place(NamedTuple):
    """It ends just before `end_column`."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int


class Edit(NamedTuple):
    place: Place
    text: str


class Fix(NamedTuple):
    title: str
    edits: list[Edit]


class Text:
    """A file's text, with the way between its places and the spans of its `source`."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text

    @cached_property
    def source(self) -> Source:
        return Source(self.name, plain(self.text))

    @cached_property
    def lines(self) -> list[str]:
        return _EDITORS_BREAK.split(self.text)

    @cached_property
    def newline(self) -> str:
        return found[0] if (found := _EDITORS_BREAK.search(self.text)) else "\n"

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in _EDITORS_BREAK.finditer(self.text))]

    @cached_property
    def _read(self) -> tuple[list[int], list[str]]:
        """Where each of the source's lines starts in the text, and how it is written there."""
        starts = [0, *(found.end() for found in LINE_BREAK.finditer(self.text))]
        return starts, LINE_BREAK.split(self.text)

    @cached_property
    def _is_as_read(self) -> bool:
        return self.lines == self.source.lines

    def offset(self, line: int, column: int) -> int:
        """Of the nearest place that there is."""
        if line > len(self.lines):
            return len(self.text)
        row = max(line, 1) - 1
        return self._starts[row] + min(max(column, 1) - 1, len(self.lines[row]))

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def span(self, line: int, column: int) -> Span:
        """The empty span of the source at this place."""
        offset, (starts, written) = self.offset(line, column), self._read
        row = bisect_right(starts, offset) - 1
        return Span(self.source, row + 1, len(plain(written[row][: offset - starts[row]])) + 1)

    def place(self, span: Span) -> Place:
        starts, written = self._read
        if self._is_as_read and span.line <= len(written):
            end = len(written[span.line - 1]) + 1
            first, last = min(span.column, end), min(span.column + max(span.length, 0), end)
            return Place(self.name, span.line, first, span.line, last)
        row = min(span.line, len(starts)) - 1
        line, first, last = written[row], span.column - 1, span.column - 1 + span.length
        if plain(line) != line:
            ends = range(len(line) + 1)
            first = bisect_right(ends, first, key=lambda end: len(plain(line[:end]))) - 1
            last = bisect_left(ends, last, key=lambda end: len(plain(line[:end])))
            # An accent that is written apart belongs to its letter.
            while last < len(line) and _joins(line, last):
                last += 1
        first, last = (starts[row] + min(end, len(line)) for end in (first, max(first, last)))
        return Place(self.name, *self.position(first), *self.position(last))


def _joins(line: str, at: int) -> bool:
    return bool(plain(line[at])) and len(plain(line[: at + 1])) == len(plain(line[:at]))


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text after these edits, which must all be of its file."""
    whole, parts, done = Text("", text), [], 0
    for place, new in sorted(edits, key=lambda edit: edit.place):
        parts += [text[done : whole.offset(place.line, place.column)], new]
        done = whole.offset(place.end_line, place.end_column)
    return "".join([*parts, text[done:]])
