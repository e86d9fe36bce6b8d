"""What to say of the word under the pointer."""

from __future__ import annotations

from itertools import takewhile
from typing import NamedTuple

from rulelang.editor import meanings
from rulelang.editor.analysis import Analysis
from rulelang.editor.places import Place
from rulelang.editor.things import Mark, Thing, spot
from rulelang.editor.words import Read
from rulelang.link.namespaces import WHAT
from rulelang.problems import Span
from rulelang.syntax import tree
from rulelang.syntax.scanner import scan


class Hover(NamedTuple):
    place: Place
    title: str
    text: str


def of_a_mark(analysis: Analysis, mark: Mark) -> Hover:
    thing = mark.things[0]
    what = " and ".join(dict.fromkeys(each.what for each in mark.things))
    if thing.kind != "file" and thing.span.source.name != analysis.name:
        what += f", from {thing.span.source.name.rpartition('/')[2]}"
    parts = [f"{what[0].upper()}{what[1:]}.", _help(analysis, thing), _note(thing)]
    return Hover(analysis.place(mark.span), _title(thing), "\n\n".join(filter(None, parts)))


def of_a_word(analysis: Analysis, word: Read) -> Hover | None:
    table = {"keyword": meanings.keywords(), "name": meanings.built_in()}.get(word.kind, {})
    if word.text not in table:
        return None
    return Hover(analysis.place(word.span), *table[word.text])


def _title(thing: Thing) -> str:
    span, line = thing.span, thing.line
    text = " ".join(span.line_text.split())
    if text.startswith("|") and thing.kind != "column" and line and line.table:
        return f"{line.table[0].span.line_text.strip()}\n{span.line_text.strip()}"
    return text or thing.name


def _help(analysis: Analysis, thing: Thing) -> str:
    """The last `help` line about it, as it is written."""
    own = thing.line.operand("help") if thing.line and thing.kind == "option" else None
    found = str(own.value) if isinstance(own, tree.Literal) else ""
    for line, _ in analysis.linked.lines("help"):
        about = line.operand("of")
        about = about.name if isinstance(about, tree.Attribute) else about
        mark = about and analysis.index.marks.get(spot(about.span))
        if mark and thing in mark.things and line.value:
            said = [n.span for n, _ in tree.walk(line.value) if isinstance(n, tree.Template)]
            found = " ".join(span.text[1:-1] for span in sorted(said, key=spot))
    return found


def _note(thing: Thing) -> str:
    """The comment above its line, and the one at the end of that."""
    span, lines = thing.span, thing.span.source.lines
    is_a_part = thing.what not in WHAT.values() and thing.line and thing.line.span.line == span.line
    if (is_a_part and thing.kind != "file") or span.source.owner != span.source.name:
        return ""
    above = (lines[n].strip() for n in reversed(range(span.line - 1)))
    notes = [*takewhile(lambda text: text.startswith("#"), above)][::-1]
    notes += _own_comment(span)
    return " ".join(filter(None, (note.lstrip("#").strip() for note in notes)))


def _own_comment(span: Span) -> list[str]:
    return [word.text for word in scan(span.source, span.line) if word.kind == "comment"]
