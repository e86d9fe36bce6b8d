"""Draw a rulebook's sections."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from rich.text import Text

from rulelang.rulebook import document
from rulelang.rulebook.document import Heading, Item, Items, Paragraph, Section, Table
from rulelang.terminal.layout import Block, beside, width_of
from rulelang.terminal.screen import Screen

_PLAIN_QUOTES = str.maketrans("“”", '""')


def draw_sections(screen: Screen, sections: Sequence[Section]) -> Block:
    lines: Block = []
    for section in sections:
        title = _wrapped(screen, section.title, "bold")
        lines += [Text(), *title, Text(screen.either("─", "-") * width_of(title), "dim")]
        previous = None
        for block in section.blocks:
            is_lead = isinstance(previous, Paragraph) and previous.text.endswith(":")
            if previous is not None and not isinstance(previous, Heading) and not is_lead:
                lines.append(Text())
            lines += _block(screen, block)
            previous = block
    return lines[1:]


def _text(screen: Screen, words: str, style: str = "") -> Text:
    return screen.text(screen.either(words, words.translate(_PLAIN_QUOTES)), style)


def _wrapped(screen: Screen, words: str, style: str = "", indent: int = 0) -> Block:
    return screen.wrapped(_text(screen, words, style), width=screen.width - indent)


def _block(screen: Screen, block: document.Block) -> Block:
    match block:
        case Paragraph():
            return _wrapped(screen, block.text)
        case Heading():
            return _wrapped(screen, block.text, "bold")
        case Items():
            return _items(screen, block.items, 0)
        case Table():
            return _table(screen, block)
    assert_never(block)


def _items(screen: Screen, items: Sequence[Item], depth: int) -> Block:
    indent = min(2 * depth, screen.width // 2)
    bullet = screen.either("•◦"[depth % 2], "-")
    lines: Block = []
    for item in items:
        for n, line in enumerate(_wrapped(screen, item.text, indent=indent + 2)):
            lines.append(Text(" " * indent + ("  " if n else f"{bullet} ")) + line)
        lines += _items(screen, item.items, depth + 1)
    return lines


def _table(screen: Screen, table: Table) -> Block:
    """In columns if they fit, with the headings on two lines if need be; else row by row."""
    cells = [[_text(screen, row[n]) for row in table.rows] for n in range(len(table.headings))]
    for gap, is_broken in ((2, False), (2, True), (1, True)):
        headings = [h.split(" ", 1) if is_broken else [h] for h in table.headings]
        height = max(map(len, headings))
        columns = [
            [_text(screen, part, "dim") for part in [""] * (height - len(heading)) + heading] + rest
            for heading, rest in zip(headings, cells, strict=True)
        ]
        if width_of(lines := beside(columns, gap)) <= screen.width:
            return lines
    rows = (zip(table.headings[1:], row[1:], strict=True) for row in table.rows)
    facts = (", ".join(f"{name.lower()} {cell}" for name, cell in row if cell) for row in rows)
    items = [Item(f"{row[0]}: {rest}") for row, rest in zip(table.rows, facts, strict=True)]
    return _items(screen, items, 0)
