"""The one layout. Only spaces and quote marks change: words, notes and line breaks stay."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, zip_longest
from typing import NamedTuple

from rulelang.limits import Limits, room_for_deep_rules
from rulelang.problems import Problem, RulesError, Source, text_width
from rulelang.syntax.parser import cells, parse, row_note
from rulelang.syntax.scanner import Line, Word, outline, scan
from rulelang.syntax.text import source_of
from rulelang.syntax.tree import Declaration, Name, Operation, walk

_STEP = 4
_HUG_WHAT_FOLLOWS = ("(", "[", ".")
_HUG_WHAT_PRECEDES = (")", "]", ".", ",", ":")


class _Laid(NamedTuple):
    """One line of the file, without its note."""

    indent: int
    text: str
    margins: tuple[tuple[int, int], ...]
    """The old and the new indentation of each block that the line is in, outermost first."""


@room_for_deep_rules
def format_text(name: str, text: str) -> str:
    """The text in the one layout. Raises RulesError if any line of it cannot be read."""
    source, problems = source_of(name, text), list[Problem]()
    declarations = parse(source, problems, Limits())
    if problems:
        raise RulesError(sorted(problems, key=lambda problem: (problem.line, problem.column)))
    layout = _Layout(declarations)
    layout.block(outline(source, problems), ())
    lines = _with_notes(source, layout.lines)
    kept = [line for blank, run in groupby(lines, _is_blank) for line in ([""] if blank else run)]
    return "".join(f"{line}\n" for line in "\n".join(kept).strip("\n").split("\n") if any(kept))


def _is_blank(line: str) -> bool:
    return not line


class _Layout:
    def __init__(self, declarations: list[Declaration]) -> None:
        self.lines: dict[int, _Laid] = {}
        # No word is reserved, so only the tree tells `count(x)` from `not (x)`.
        self.names: set[tuple[int, int]] = set()
        self.negations: set[tuple[int, int]] = set()
        for node, _ in walk(tuple(declarations)):
            if isinstance(node, Name):
                self.names.add((node.span.line, node.span.column))
            elif isinstance(node, Operation) and node.operator == "-" and len(node.operands) == 1:
                self.negations.add((node.span.line, node.span.column))

    def block(
        self, lines: list[Line], around: tuple[tuple[int, int], ...], is_picture: bool = False
    ) -> None:
        indent = _STEP * len(around)
        rows = [line for line in lines if line.is_row]
        for row, text in zip(
            rows, _aligned([row.words[0] for row in rows], is_picture), strict=True
        ):
            margins = (*around, (max(row.indent, 1), indent))
            self.lines[row.span.line] = _Laid(indent, text, margins)
        for line in lines:
            if not line.is_row:
                margins = (*around, (line.indent, indent))
                self.line(line, indent, margins)
                self.block(line.children, margins, line.takes_a_picture)

    def line(self, line: Line, indent: int, margins: tuple[tuple[int, int], ...]) -> None:
        # What goes on from a heading stands further in than the lines under it.
        onward = indent + _STEP * (2 if line.children else 1)
        brackets: list[int] = []
        for number, run in groupby(line.words, lambda word: word.span.line):
            words = list(run)
            if words[0] is line.words[0]:
                own = indent
            elif brackets and words[0].text in (")", "]"):
                own = brackets[-1]
            else:
                own = max(onward, brackets[-1] + _STEP) if brackets else onward
            self.lines[number] = _Laid(own, self.spaced(words), margins)
            for word in words:
                if word.text in ("(", "["):
                    brackets.append(own)
                elif word.text in (")", "]"):
                    brackets.pop()

    def spaced(self, words: list[Word]) -> str:
        parts = []
        for before, word in zip([None, *words], words, strict=False):
            if before and not self.hug(before, word):
                parts.append(" ")
            parts.append(f'"{word.text[1:-1]}"' if word.kind == "text" else word.text)
        return "".join(parts)

    def hug(self, before: Word, word: Word) -> bool:
        place = before.span.line, before.span.column
        if word.text in ("(", "[") and (place in self.names or before.text in (")", "]")):
            return before.kind != "text"
        return (
            before.text in _HUG_WHAT_FOLLOWS
            or word.text in _HUG_WHAT_PRECEDES
            or place in self.negations
        )


def _aligned(rows: list[Word], is_picture: bool) -> Iterator[str]:
    table = [cells(row, keep_blank=is_picture) for row in rows]
    columns = zip_longest(*([text_width(cell.text) for cell in row or ()] for row in table))
    widths = [max(1, *(width or 0 for width in column)) for column in columns]
    for word, row in zip(rows, table, strict=True):
        if row is None:
            padded = [("-" if word.text.strip("|: \t") else " ") * width for width in widths or [1]]
        else:
            padded = [
                cell.text + " " * (width - text_width(cell.text))
                for cell, width in zip(row, widths, strict=False)
            ]
        yield f"| {' | '.join(padded)} |  {row_note(word)}".rstrip()


def _with_notes(source: Source, laid: dict[int, _Laid]) -> list[str]:
    lines: list[str] = []
    waiting: list[str] = []
    above: _Laid | None = None
    for number, text in enumerate(source.lines, 1):
        if line := laid.get(number):
            notes = [word.text for word in scan(source, number) if word.kind == "comment"]
            lines += _placed(waiting, above, line)
            lines.append(" " * line.indent + "  ".join([line.text, *notes]))
            waiting, above = [], line
        else:
            waiting.append(text.rstrip())
    return lines + list(_placed(waiting, above, None))


def _placed(notes: list[str], above: _Laid | None, below: _Laid | None) -> Iterator[str]:
    """A note goes with the line below it, unless its author kept it in a block that ends here."""
    usual = below.indent if below else 0
    for note in notes:
        margin = len(note[: len(note) - len(note.lstrip())].expandtabs(_STEP))
        inside = [new for old, new in (above.margins if above else ()) if old <= margin]
        yield " " * max([usual, *inside]) + note.lstrip() if note else ""
