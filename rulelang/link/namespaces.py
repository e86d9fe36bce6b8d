"""The names that a game or a library declares, and how a name is found among them."""

from __future__ import annotations

from collections.abc import Collection

from attrs import Factory, define

from rulelang.problems import Span
from rulelang.syntax.tree import Declaration, Name

WHAT = {
    "option": "an option",
    "kind": "a kind",
    "board": "a board",
    "piece": "a kind of piece",
    "die": "a die",
    "zone": "a zone",
    "track": "a tracker",
    "define": "a definition",
    "argument": "a definition",
    "phase": "a part of the game",
    "to": "a step",
    "action": "an action",
    "rule": "a special rule",
    "ending": "an ending",
}


@define(eq=False, repr=False)
class Symbol:
    name: Name
    declaration: Declaration
    home: Namespace
    """Where the names inside the declaration are looked up."""
    lines_before: int = 0
    """If it replaces another: how many of the game's nameless lines had been read by then."""
    is_removed: bool = False
    """A kind of piece that is removed keeps its name and its columns, but has no pieces."""

    def replaced_after(self, position: int, line: Span) -> bool:
        """Whether the nameless line at this position was written about what it has replaced."""
        return position < self.lines_before and line.source is not self.span.source

    @property
    def word(self) -> str:
        return self.declaration.word

    @property
    def span(self) -> Span:
        return self.name.span


@define(eq=False, repr=False)
class Namespace:
    """One library, or a game together with its variants and scenarios."""

    symbols: dict[str, Symbol] = Factory(dict)
    uses: dict[str, Namespace] = Factory(dict)
    unreadable: set[str] = Factory(set)
    """Names that a line already reported may have declared: nobody is blamed for using them."""
    incomplete: bool = False
    """A whole file is missing, so any name may have been declared."""
    base: Namespace | None = None
    """The names that a bundled base has gained since it was first released."""
    prefix: str = ""
    """For a library that is used `as` something: what its users put before its names."""

    def holder(self, name: str) -> Namespace | None:
        return self.nearby(name) or (self.base and self.base.nearby(name))

    def nearby(self, name: str) -> Namespace | None:
        """This namespace's own names win over those of the libraries that it uses."""
        if name in self.symbols:
            return self
        for library in self.uses.values():
            symbol = library.symbols.get(name.removeprefix(library.prefix))
            if symbol and symbol.word != "argument" and name.startswith(library.prefix):
                return library
        return None

    def key_in(self, holder: Namespace, name: str) -> str:
        return name if holder is self else name.removeprefix(holder.prefix)

    def find(self, name: str) -> Symbol | None:
        holder = self.holder(name)
        if holder is None:
            return self.find(f"{name}:") if name in ("score", "hint", "side") else None
        symbol = holder.symbols[self.key_in(holder, name)]
        value = symbol.declaration.value
        if symbol.word == "argument" and isinstance(value, Name):
            return symbol.home.find(value.text) or symbol
        return symbol

    def borrows(self, name: str) -> bool:
        """Whether the name is only a later one of the base, which anything else wins over."""
        return bool(self.base and not self.nearby(name) and self.base.nearby(name))

    def owns(self, symbol: Symbol) -> bool:
        return symbol.home is self or self.symbols.get(symbol.name.text) is symbol

    def at(self, span: Span) -> Namespace:
        """Where to look up a name in one of this namespace's tables, which others may edit."""
        return self

    def column(self, holder: str, columns: Collection[str], name: str) -> str | None:
        """Which of a kind's or a board's columns is meant here by `name`."""
        return name if name in columns else None

    def may_waive(self, name: str) -> bool:
        """Whether `waive name` is about the requirement of that name in this namespace."""
        return True

    def visible(self, *words: str) -> list[str]:
        return [
            (namespace.prefix if namespace is not self else "") + name.removesuffix(":")
            for namespace in self._in_reach()
            for name, symbol in namespace.symbols.items()
            if not words or symbol.word in words
        ]

    def excuses(self, name: str) -> bool:
        return any(n.incomplete or name in n.unreadable for n in self._in_reach())

    def _in_reach(self) -> list[Namespace]:
        return [self, *self.uses.values(), *(self.base._in_reach() if self.base else ())]


def key_of(name: Name, declaration: Declaration) -> str:
    """`score:`, `hint:` and `side:` lines leave those words free for a tracker or a definition."""
    return f"{name.text}:" if declaration.trait("measure") else name.text
