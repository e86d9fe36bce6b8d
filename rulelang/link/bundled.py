"""Let a bundled game gain names without breaking the variants that people have written of it.

Its first names are shared with its variants, like any base's. A later name is its own: a variant
can use it, attach to it and `replace` it, but if the variant declares the same name, each file
means its own, and the base's goes by `usual_name` at the table.
"""

from __future__ import annotations

import functools
from collections.abc import Collection, Iterator

from attrs import Factory, define, evolve

from rulelang.link.files import path_of
from rulelang.link.namespaces import Namespace, Symbol
from rulelang.problems import Span
from rulelang.syntax.parser import column_name
from rulelang.syntax.tree import Declaration, Name, Require

_WITH_A_MEANING = ("name", "copies", "back", "exits", "links", "x", "y", "owner")
"""Columns that mean the same whoever adds them."""


@functools.cache
def first_names() -> dict[str, frozenset[str]]:
    """By the name of each bundled game's file."""
    sections = path_of("games:first_names.txt").read_text("utf-8").split("\n[")[1:]
    lists = (section.partition("]") for section in sections)
    return {file: frozenset(names.split()) for file, _, names in lists}


def _usual(name: Name) -> Name:
    return evolve(name, text=f"usual_{name.text}")


@define(eq=False, repr=False, kw_only=True)
class Bundled(Namespace):
    """The home of a bundled game's declarations. Its `symbols` are the later names."""

    file: str
    game: Namespace
    first: frozenset[str]
    given_up: set[str] = Factory(set)
    """The columns, and as `require.name` the requirements, that a variant has of its own."""

    def holder(self, name: str) -> Namespace | None:
        return self.game.holder(name) if name in self.first else self.nearby(name)

    def visible(self, *words: str) -> list[str]:
        return self.game.visible(*words)

    def excuses(self, name: str) -> bool:
        return super().excuses(name) or self.game.excuses(name)

    def owns(self, symbol: Symbol) -> bool:
        return symbol.home is self or (symbol.name.text in self.first and self.game.owns(symbol))

    def at(self, span: Span) -> Namespace:
        return self if span.source.owner == self.file else self.game

    def column(self, holder: str, columns: Collection[str], name: str) -> str | None:
        if name in self.given_up and f"{holder}.{name}" not in self.first:
            name = f"usual_{name}"
        return super().column(holder, columns, name)

    def may_waive(self, name: str) -> bool:
        return f"require.{name}" in self.first or f"require.{name}" not in self.given_up

    def later_headings(self, symbol: Symbol) -> list[Name]:
        return [
            cell
            for row in symbol.declaration.table[:1]
            for cell in row.cells
            if cell.span.source.name == self.file
            and f"{symbol.name.text}.{column_name(cell)}" not in self.first
            and column_name(cell) not in _WITH_A_MEANING
        ]

    def give_up_name(self, key: str) -> None:
        if symbol := self.symbols.get(key):
            symbol.name = _usual(symbol.name)

    def make_way_for(self, declaration: Declaration) -> None:
        """Step aside from the columns and requirements in one of a variant's declarations."""
        lines = declaration.body
        self.given_up |= {f"require.{r.name.text}" for r in lines if isinstance(r, Require)}
        if not (own := {name for name in _columns(declaration) if not name.startswith("usual_")}):
            return
        for symbol in (*self.game.symbols.values(), *self.symbols.values()):
            if taken := [c for c in self.later_headings(symbol) if column_name(c) in own]:
                heading, *rows = symbol.declaration.table
                cells = tuple(_usual(cell) if cell in taken else cell for cell in heading.cells)
                table = (evolve(heading, cells=cells), *rows)
                symbol.declaration = evolve(symbol.declaration, table=table)
                self.given_up.update(map(column_name, taken))


def _columns(declaration: Declaration) -> Iterator[str]:
    for row in declaration.table[:1]:
        yield from map(column_name, row.cells)
    for trait in declaration.traits:
        if trait.word == "family" and isinstance(name := trait.operands[0], Name):
            yield name.text
