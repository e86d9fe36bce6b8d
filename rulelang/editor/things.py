"""Everything that has a name in a game's files, and each place that names it."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from rulelang.check.scopes import Checking
from rulelang.editor.interruption import heed
from rulelang.link.namespaces import WHAT
from rulelang.link.rows import listed_name, plain_name
from rulelang.problems import Source, Span
from rulelang.syntax import tree
from rulelang.syntax.parser import column_name
from rulelang.syntax.tree import Declaration, Name

KINDS = (
    *("keyword", "comment", "text", "number"),
    *("piece", "zone", "tracker", "action", "step", "rule", "definition", "option"),
    *("kind", "value", "column", "name", "builtin", "file"),
)
"""A board is a `zone`, an ending or a requirement a `rule`, and a parameter or a `let` a `name`."""
KIND_OF = {
    **{word: word for word in ("option", "kind", "piece", "zone", "action", "rule")},
    **{"board": "zone", "die": "piece", "track": "tracker", "ending": "rule"},
    **{"define": "definition", "argument": "definition", "phase": "step", "to": "step"},
}
"""By the word of a declaration."""
Spot: TypeAlias = tuple[str, int, int]


def spot(span: Span) -> Spot:
    return span.source.name, span.line, span.column


@functools.lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """The same for a name in a rule, in a table and in quotes."""
    return re.sub(r"[\s\-_]+", "_", plain_name(name.strip('"“”„')))


class Thing(NamedTuple):
    name: str
    kind: str
    what: str
    """Such as `a tracker`, or `a column of Card`."""
    span: Span
    line: Declaration | None = None
    """The declaration that it is, or is a part of."""


class Mark(NamedTuple):
    """A place that names something."""

    span: Span
    things: tuple[Thing, ...]
    """Those that it refers to. Where a thing is first declared, that thing."""
    is_guess: bool = False
    """The checker did not get here, so it goes by the name alone."""


class Index:
    def __init__(self, checking: Checking) -> None:
        self.things: dict[Spot, Thing] = {}
        self.marks: dict[Spot, Mark] = {}
        self._checking = checking
        self._used = {spot(use) for use in checking.uses.declarations}
        linked = checking.linked
        lines = [line for file in linked.parsed.values() for line in file if line.word != "broken"]
        nodes = [[node for node, _ in tree.walk(line)] for line in lines]
        for line, inside in zip(lines, nodes, strict=True):
            heed()
            self._declare(self._introduced(line))
            self._declare(self._locals(line, inside))
        # These have the rows of sheets, and the zones that `deal` makes.
        for symbol in linked.symbols:
            self._declare(self._introduced(symbol.declaration))
        for use, declarations in checking.uses.declarations.items():
            self._link(use, declarations)
        for use, file in linked.brought.items():
            first = linked.parsed.get(file, [])[:1]
            start = first[0].span if first else Span(Source(file, ""))
            self.marks[spot(use)] = Mark(use, (Thing(file, "file", "a file", start, *first),))
        self._columns: dict[str, list[Thing]] = {}
        for thing in self.things.values():
            if thing.kind == "column":
                self._columns.setdefault(thing.name, []).append(thing)
        heed()
        for inside in nodes:
            self._guess(inside)

    def _declare(self, things: Iterable[Thing]) -> None:
        for thing in things:
            if self.things.setdefault(spot(thing.span), thing) is thing and is_written(thing):
                self.marks[spot(thing.span)] = Mark(thing.span, (thing,))

    def _introduced(self, line: Declaration) -> Iterator[Thing]:
        if line.word in WHAT:
            for name in line.names:
                yield Thing(name.text, KIND_OF[line.word], WHAT[line.word], name.span, line)
        owner = line.name.text if line.names else ""
        for trait in line.traits:
            first = trait.operands[0] if trait.operands else None
            if trait.word == "values":
                for value in (each for each in trait.operands if isinstance(each, Name)):
                    yield Thing(value.text, "value", f"a value of {owner}", value.span, line)
            elif trait.word == "family" and isinstance(first, Name):
                yield Thing(first.text, "column", f"a column of {owner}", first.span, line)
            elif trait.word == "row" and (title := listed_name(first)):
                yield Thing(title, "piece", f"a piece of the kind {owner}", trait.span, line)
        for cell in (cell for row in line.table[:1] for cell in row.cells if cell.text):
            span = cell.span._replace(length=len(cell.span.text.partition("=")[0].rstrip()))
            yield Thing(column_name(cell), "column", f"a column of {owner}", span, line)
        kind, what = (
            ("zone", "a space of") if line.word == "board" else ("piece", "a piece of the kind")
        )
        for cell in (row.cells[0] for row in line.table[1:] if row.cells[0].text):
            yield Thing(cell.text, kind, f"{what} {owner}", cell.span, line)

    def _locals(self, line: Declaration, inside: list[tree.Node]) -> Iterator[Thing]:
        for name in line.parameter_names:
            yield Thing(name.text, "name", f"a parameter of {line.name.text}", name.span, line)
        for node in inside:
            match node:
                case tree.Require(name):
                    yield Thing(name.text, "rule", "a requirement", name.span, line)
                case tree.Let(name):
                    yield Thing(name.text, "name", "a name for a value", name.span, line)
                case tree.Binder(Name() as name) if spot(name.span) not in self._used:
                    yield Thing(name.text, "name", "a name for each in turn", name.span, line)

    def _link(self, use: Span, declarations: Iterable[Span]) -> None:
        found = (self._thing_at(span) for span in sorted(declarations, key=spot))
        if things := tuple(thing for thing in found if thing and _may_name(use, thing)):
            own = self.things.get(spot(use))
            span = own.span if own and is_written(own) else use
            self.marks[spot(use)] = Mark(span, things)

    def _thing_at(self, span: Span) -> Thing | None:
        """Pieces and squares without a row of their own go back to a declaration's whole line."""
        if thing := self.things.get(spot(span)):
            return thing
        lines = self._checking.linked.parsed.get(span.source.name, ())
        line = next((line for line in lines if line.span == span and line.names), None)
        return self.things.get(spot(line.name.span)) if line else None

    def _guess(self, inside: list[tree.Node]) -> None:
        """The checker does not get into a library, nor know what an unused step is given."""
        after_dots = {spot(node.name.span) for node in inside if isinstance(node, tree.Attribute)}
        names = sorted((n for n in inside if isinstance(n, Name)), key=lambda n: spot(n.span))
        near: dict[str, Thing] = {}
        for name in names:
            at = spot(name.span)
            if (thing := self.things.get(at)) and thing.kind == "name":
                near[name.text] = thing
            elif at in self.marks or not name.span.length:
                continue
            elif at in after_dots:
                if columns := self._columns.get(name.text):
                    self.marks[at] = Mark(name.span, tuple(columns), is_guess=True)
            elif name.text in near:
                self.marks[at] = Mark(name.span, (near[name.text],), is_guess=True)

    def named(self, name: str) -> Thing | None:
        """What a word would mean outside any rule."""
        if symbol := self._checking.linked.game.find(name):
            return self.things.get(spot(symbol.span))
        kind = next((kind for kind in self._checking.values.get(name, ()) if kind.spans), None)
        return self.things.get(spot(kind.spans[kind.values.index(name)])) if kind else None

    def at(self, place: Span) -> Mark | None:
        """The innermost mark that the place is in, or else the one that it is just behind."""
        here = [
            mark
            for (file, line, column), mark in self.marks.items()
            if (file, line) == (place.source.name, place.line)
            and column <= place.column <= column + mark.span.length
        ]
        return max(here, key=lambda mark: mark.span.column, default=None)

    def alike(self, spots: Iterable[Spot]) -> list[Mark]:
        """All the marks that are tied to these, as a `replace` ties a new thing to an old one."""
        ties: dict[Spot, set[Spot]] = {}
        for at, mark in self.marks.items():
            for other in (spot(thing.span) for thing in mark.things):
                ties.setdefault(at, set()).add(other)
                ties.setdefault(other, set()).add(at)
        waiting = [at for at in spots if at in ties]
        found = set(waiting)
        while waiting:
            waiting += (fresh := ties[waiting.pop()] - found)
            found |= fresh
        return [self.marks[at] for at in sorted(found) if at in self.marks]


def is_written(thing: Thing) -> bool:
    """Unlike the name of a rule that has none, or of a zone that `deal` makes."""
    is_nameless = thing.kind == "rule" and thing.what == WHAT["rule"] and thing.line is not None
    is_nameless = is_nameless and bool(thing.line and thing.line.trait("nameless"))
    return not is_nameless and spelling(thing.span.text) == spelling(thing.name)


def _may_name(use: Span, thing: Thing) -> bool:
    """The checker also links a whole `card[way]` to columns, and `player` to a definition."""
    text = use.text
    if text[:1] in '"“”„' or use.line_text.lstrip().startswith("|"):
        return True
    is_other_name = thing.kind == "zone" or (use.source.in_library and thing.kind != "step")
    if is_other_name and text.isidentifier() and text not in ("player", "side_of"):
        return True
    return f"_{spelling(text.partition('=')[0].strip())}".endswith(f"_{spelling(thing.name)}")
