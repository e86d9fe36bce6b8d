"""What the parser makes of each word of a text, also in lines that it cannot finish."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from rulelang.editor.interruption import heed
from rulelang.limits import Limits
from rulelang.problems import NOWHERE, RulesError, Source, Span
from rulelang.syntax.grammar import grammar
from rulelang.syntax.parser import cells, row_note
from rulelang.syntax.scanner import Line, Word, outline, scan

SLOT = re.compile(r"\{([^{}]*)\}?")
_LIMITS = Limits()
MOST_IN_A_LINE = _LIMITS.list_length // 4
"""Following the grammar through more words than this would keep the author waiting."""
LONGEST_LINE = 2000
"""In letters. A longer one is checked, but has no colours or completions."""


class Read(NamedTuple):
    span: Span
    kind: str
    """keyword, name, number, text, comment or cell"""
    text: str
    """For a keyword, its whole phrase."""


def nested(source: Source) -> list[Line]:
    """The declarations with the lines under them or, if those are refused, the lines one by one."""
    try:
        return outline(source, [])
    except RulesError:
        top: list[Line] = []
        for number in range(1, len(source.lines) + 1):
            found = scan(source, number, most=MOST_IN_A_LINE)
            if words := [word for word in found if word.kind != "comment"]:
                line = Line(words, words[0].span.column - 1)
                (top[-1].children if top and line.indent else top).append(line)
        return top


def start_under(parent: Line | None, start: str) -> str:
    """What the grammar reads a line as, under one that it reads as `start`."""
    if parent is None:
        return "declaration"
    is_scenario = start == "declaration" and parent.words[0].text == "scenario"
    return "scenario_line" if is_scenario else "statement"


def has_slots(before: list[Word], start: str) -> bool:
    """Whether words in quotes may have `{values}` here."""
    return "template" in grammar().openings(before[:MOST_IN_A_LINE], start, "text")


def read(source: Source) -> list[Read]:
    """In the order of the text. None of them overlap."""
    if len(source.text) > _LIMITS.source_bytes:
        return []
    found = [
        Read(word.span, "comment", word.text)
        for number, text in enumerate(source.lines, 1)
        for word in (scan(source, number)[-1:] if "#" in text else ())
        if word.kind == "comment"
    ]
    waiting = [(line, "declaration") for line in nested(source)]
    while waiting:
        heed()
        line, start = waiting.pop()
        found += _row(line.words[0]) if line.is_row else _line(line.words, start)
        waiting += [(child, start_under(line, start)) for child in line.children]
    found = [each for each in found if len(each.span.line_text) <= LONGEST_LINE]
    return sorted(found, key=lambda each: each.span[1:3])


def _row(row: Word) -> Iterator[Read]:
    yield from (Read(cell.span, "cell", cell.text) for cell in cells(row) or () if cell.text)
    if note := row_note(row):
        column = row.span.end.column - len(note)
        yield Read(row.span._replace(column=column, length=len(note)), "comment", note)


@functools.lru_cache(maxsize=4096)
def _keywords(words: tuple[tuple[str, str], ...], start: str) -> dict[int, str]:
    return grammar().keywords([Word(*word, NOWHERE) for word in words], start)


def _line(words: list[Word], start: str) -> Iterator[Read]:
    keywords = _keywords(tuple(word[:2] for word in words[:MOST_IN_A_LINE]), start)
    for position, word in enumerate(words):
        if position in keywords:
            yield Read(word.span, "keyword", keywords[position])
        elif word.kind in ("name", "number"):
            yield Read(word.span, word.kind, word.text)
        elif word.kind in ("text", "unclosed"):
            is_template = "{" in word.text and position < MOST_IN_A_LINE
            if is_template and has_slots(words[:position], start):
                yield from _template(word.span)
            else:
                yield Read(word.span, "text", word.text)


def _template(span: Span) -> Iterator[Read]:
    text, done = span.text, 0
    for slot in SLOT.finditer(text):
        if slot[0].endswith("}"):
            part = span._replace(column=span.column + done, length=slot.start(1) - done)
            yield Read(part, "text", part.text)
            ends = (span.column - 1 + end for end in slot.span(1))
            yield from _line(scan(span.source, span.line, *ends), "value")
            done = slot.end(1)
    yield Read(
        span._replace(column=span.column + done, length=len(text) - done), "text", text[done:]
    )
