"""What a rulebook is made of: sections of text, headings, lists and tables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rulelang.rulebook.grammar import sentence

Data: TypeAlias = dict[str, object]
_LONGEST_LINE = 170


class Item(NamedTuple):
    text: str
    items: Sequence[Item] = ()

    def as_data(self) -> Data:
        return {"text": self.text, "items": [item.as_data() for item in self.items]}


class Paragraph(NamedTuple):
    text: str

    def as_data(self) -> Data:
        return {"kind": "text", "text": self.text}


class Heading(NamedTuple):
    text: str

    def as_data(self) -> Data:
        return {"kind": "heading", "text": self.text}


class Items(NamedTuple):
    items: Sequence[Item]

    def as_data(self) -> Data:
        return {"kind": "list", "items": [item.as_data() for item in self.items]}


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]

    def as_data(self) -> Data:
        return {"kind": "table", "headings": self.headings, "rows": self.rows}


Block: TypeAlias = Paragraph | Heading | Items | Table


class Section(NamedTuple):
    title: str
    blocks: list[Block]

    def as_data(self) -> Data:
        """Ready for JSON."""
        return {"title": self.title, "blocks": [block.as_data() for block in self.blocks]}


def listed(items: Sequence[Item]) -> list[Block]:
    return [Items(items)] if items else []


def paragraphs(*texts: str | None) -> list[Block]:
    return [Paragraph(text) for text in texts if text]


def prose(items: Sequence[Item]) -> list[Block]:
    """One sentence needs no list."""
    if len(items) == 1:
        return [Paragraph(items[0].text), *listed(items[0].items)]
    return listed(items)


def saying(words: str) -> list[Item]:
    return [Item(sentence(words))] if words else []


def headed(head: str, items: Sequence[Item], link: str = ",") -> list[Item]:
    """`If so, do this.` for one short thing, and a list under the head for more."""
    if not items:
        return []
    text, inner = items[0]
    is_simple = len(items) == 1 and not inner and not text.startswith(("If ", "For "))
    if not is_simple or len(head + text) > _LONGEST_LINE:
        return [Item(sentence(f"{head}:"), items)]
    if text.startswith("“"):
        return saying(f"{head}{link and ':'} {text}")
    is_name = text.startswith(("Seat ", "Team ")) or text[1:2].isupper()
    return saying(f"{head}{link} {text if is_name else text[0].lower() + text[1:]}")


def titled(title: str | None, items: Sequence[Item]) -> list[Item]:
    if not title or not items:
        return list(items)
    first, *rest = items
    return [Item(f"{title}:", items) if rest else Item(f"{title}: {first.text}", first.items)]
