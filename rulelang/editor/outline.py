"""What a file declares, in order."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulelang.editor.analysis import Analysis
from rulelang.editor.places import Place
from rulelang.editor.things import KIND_OF

_OTHERS = {"scenario": "step", "change": "piece", "add to": "piece", "set": "option"}


class Entry(NamedTuple):
    name: str
    kind: str
    place: Place
    """Of its name."""


def entries(analysis: Analysis) -> Iterator[Entry]:
    for line in analysis.declarations:
        kind = KIND_OF.get(line.word) or _OTHERS.get(line.word)
        for name in line.names if kind else ():
            text = name.span.text if line.trait("nameless") else name.text
            if line.word in _OTHERS:
                text = f"{line.word} {name.span.text}"
            yield Entry(text, kind or "", analysis.place(name.span))
