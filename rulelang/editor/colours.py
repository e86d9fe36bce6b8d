"""A colour for each word, by what the parser and the checker make of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulelang.editor import meanings
from rulelang.editor.places import Text
from rulelang.editor.things import Index, Mark, spot
from rulelang.editor.words import Read
from rulelang.problems import Span


class Colour(NamedTuple):
    line: int
    column: int
    length: int
    kind: str


def colours(text: Text, words: Iterable[Read], index: Index) -> list[Colour]:
    by_line: dict[int, list[Mark]] = {}
    for (file, line, _), mark in sorted(index.marks.items()):
        if file == text.name:
            by_line.setdefault(line, []).append(mark)
    found = []
    for word in words:
        for span, kind in _parts(word, index, by_line.get(word.span.line, [])):
            place = text.place(span)
            found.append(Colour(place.line, place.column, place.end_column - place.column, kind))
    return [colour for colour in found if colour.length > 0]


def _parts(word: Read, index: Index, marks: list[Mark]) -> Iterator[tuple[Span, str]]:
    span, mark = word.span, index.marks.get(spot(word.span))
    if word.kind == "cell":
        inside = [m for m in marks if span.column <= m.span.column < span.end.column]
        yield from ((m.span, m.things[0].kind) for m in inside)
        if not inside:
            yield span, "number" if word.text.lstrip("+-").isdigit() else "text"
    elif word.kind == "name":
        thing = mark.things[0] if mark else None
        if thing is None and word.text in meanings.built_in():
            yield span, "builtin"
        else:
            thing = thing or index.named(word.text)
            yield span, thing.kind if thing else "name"
    elif word.kind == "text" and mark and mark.things[0].kind == "piece":
        yield span, "piece"
    else:
        yield span, word.kind
