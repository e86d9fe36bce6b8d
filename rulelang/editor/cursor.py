"""What stands around the cursor, read from the newest text of one declaration alone."""

from __future__ import annotations

import re
from typing import NamedTuple

from rulelang.editor.words import LONGEST_LINE, MOST_IN_A_LINE, has_slots, nested, start_under
from rulelang.problems import Source, Span
from rulelang.syntax.scanner import Line, Word, scan

_STAND_IN = "x"
"""Takes the place of the word that is being written, which may still be empty."""
_LETTERS_AT_END = re.compile(r"(?<!\w)\w*\Z")
_LETTERS = re.compile(r"\w*")
_MOST_LINES = 2000


class Cursor(NamedTuple):
    span: Span
    """What a completion takes the place of."""
    typed: str
    """The part of that before the cursor."""
    inside: str
    """line, quotes or row"""
    start: str
    """What the grammar reads `before` as."""
    before: list[Word]
    after: list[Word]
    path: list[Line]
    """From the declaration down to the cursor's own line, which all end at the cursor."""

    @property
    def last(self) -> str:
        return self.before[-1].text if self.before else ""


def cursor_at(at: Span) -> Cursor | None:
    """None in a comment, where nothing is to be completed."""
    text, column = at.line_text, at.column - 1
    words = scan(at.source, at.line, most=MOST_IN_A_LINE)
    word = next((w for w in reversed(words) if w.span.column < at.column), None)
    if len(text) > LONGEST_LINE or (word and word.kind == "comment"):
        return None
    if word and word.kind == "row":
        first = max(text.rfind(sign, 0, column) for sign in "|,") + 1
        first = column - len(text[first:column].lstrip())
        rest = re.split("[|,]", text[column:], maxsplit=1)[0].rstrip()
        span = at._replace(column=first + 1, length=column - first + len(rest))
        return Cursor(span, text[first:column], "row", "", [], [], _path(span)[0])
    if word and (
        word.kind == "unclosed" or (word.kind == "text" and at.column < word.span.end.column)
    ):
        return _in_quotes(at, word)
    span = _word_at(at)
    path, start = _path(span)
    after = [w for w in words if w.span.column >= span.end.column and w.kind != "comment"]
    typed = text[span.column - 1 : column]
    return Cursor(span, typed, "line", start, path[-1].words[:-1], after, path)


def _word_at(at: Span) -> Span:
    text, column = at.line_text, at.column - 1
    left, right = _LETTERS_AT_END.search(text, 0, column), _LETTERS.match(text, column)
    assert left and right
    return at._replace(column=left.start() + 1, length=right.end() - left.start())


def _in_quotes(at: Span, word: Word) -> Cursor:
    path, start = _path(word.span)
    text, first, before = at.line_text, word.span.column, path[-1].words[:-1]
    typed = text[first : at.column - 1]
    if typed.rfind("{") > typed.rfind("}") and has_slots(before, start):
        span = _word_at(at)
        before = scan(at.source, at.line, first + typed.rfind("{") + 1, span.column - 1)
        end = text.find("}", span.end.column - 1)
        after = scan(at.source, at.line, span.end.column - 1, end) if end >= 0 else []
        return Cursor(
            span, text[span.column - 1 : at.column - 1], "line", "value", before, after, path
        )
    length = word.span.length - 2 if word.kind == "text" else len(typed)
    span = at._replace(column=first + 1, length=length)
    return Cursor(span, typed, "quotes", start, before, [], path)


def _path(word: Span) -> tuple[list[Line], str]:
    """The lines that lead down to this word, and what the grammar reads the last of them as."""
    lines = word.source.lines[max(0, word.line - _MOST_LINES) : word.line]
    lines[-1] = f"{lines[-1][: word.column - 1]} {_STAND_IN}"
    if not lines[-1][:-1].strip():
        lines[-1] = lines[-1][:-2] + _STAND_IN
    first = next((n for n in reversed(range(len(lines))) if lines[n][:1].isalpha()), 0)
    path, start = [nested(Source(word.source.name, "\n".join(lines[first:])))[-1]], "declaration"
    while path[-1].children:
        start = start_under(path[-1], start)
        path.append(path[-1].children[-1])
    return path, start
