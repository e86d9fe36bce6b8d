"""Read a table's cells as values, inferring what each column holds."""

from __future__ import annotations

import re
from collections import Counter
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulelang.check import constants
from rulelang.check.operands import typed
from rulelang.check.scopes import Scope
from rulelang.limits import LARGEST_NUMBER
from rulelang.link.rows import CLEARING, squared
from rulelang.model import types
from rulelang.model.components import NOTHING
from rulelang.model.terms import Constant
from rulelang.model.types import Board, PieceKind, Type, ValueKind
from rulelang.problems import did_you_mean, listing, mending
from rulelang.syntax.parser import column_name
from rulelang.syntax.tree import Name, Row

_NUMBER = re.compile(r"[-+−–]?[0-9]{1,30}")
_MOST_IN_A_MASK = 31
_JOINT = re.compile(r"\s*[-–]\s*|\s+(?:and|to)\s+", re.IGNORECASE)
_YES_NO = ValueKind("", ("no", "yes"))


class Sheet(NamedTuple):
    names: list[Name]
    cells: dict[str, list[Name]]
    """Each column but the first, with its default in the blank cells."""


def read(scope: Scope, rows: tuple[Row, ...], holder: PieceKind | Board) -> Sheet:
    heading, *body = squared(rows, scope.checking.problems)
    if column_name(heading.cells[0]) != "name":
        message = "A table starts with a row of headings, and the first heading is `name`."
        advice = "Above the other rows, put one such as: | name | copies | worth |"
        scope.report("no-name-column", heading.cells[0].span, message, advice)
        return Sheet([], {})
    seen: set[str] = set()
    for name in (row.cells[0] for row in body):
        if not name.text:
            scope.report("bad-cell", name.span, "This row needs a name.")
        elif name.text.casefold() in seen:
            advice = "For several of one piece, use a `copies` column."
            scope.report("declared-twice", name.span, f'Two rows are called "{name.text}".', advice)
        seen.add(name.text.casefold())
    cells: dict[str, list[Name]] = {}
    for position, title in enumerate(heading.cells[1:], 1):
        column, default = column_name(title), title.text.partition("=")[2].strip()
        if not column.isidentifier() or column in cells or column == "name":
            scope.report(
                "bad-cell", title.span, "Each column needs a heading of its own, in words."
            )
            continue
        scope.checking.headings[holder, column] = title.span
        own = [row.cells[position] for row in body]
        cells[column] = [cell if cell.text else Name(default, span=title.span) for cell in own]
    return Sheet([row.cells[0] for row in body], cells)


def words(cell: Name) -> list[str]:
    return [word.strip() for word in cell.text.split(",") if word.strip()]


def _spelling(word: str) -> str:
    return word.casefold().replace(" ", "_")


def column(scope: Scope, name: str, cells: list[Name]) -> tuple[Type, list[int]]:
    """A column's type, by what most of its cells hold, and the value of each cell."""
    filled = [cell for cell in cells if cell.text]
    if name != "exits":
        if 2 * sum(_is_number(scope, cell) for cell in filled) >= len(filled):
            return types.NUMBER, [number(scope, name, cell) for cell in cells]
        if 2 * sum(cell.text.lower() in ("yes", "no") for cell in filled) >= len(filled):
            said = ["no" if c.text.lower() in ("", *CLEARING) else c.text for c in cells]
            return types.YES_NO, [_value(scope, *p, _YES_NO) for p in zip(said, cells, strict=True)]
    type = types.DIRECTION if name == "exits" else _likely_kind(scope, name, filled)
    if type is None:
        texts = [cell.text.replace("\\n", "\n") for cell in cells]
        return types.TEXT, [scope.components.text(text) if text else NOTHING for text in texts]
    blanks = set(CLEARING) - set(map(_spelling, type.values))
    values = [
        [_value(scope, word, cell, type) for word in words(cell) if word.lower() not in blanks]
        for cell in cells
    ]
    if name != "exits" and all(len(found) < 2 for found in values):
        return type, [found[0] if found else NOTHING for found in values]
    if len(type.values) > _MOST_IN_A_MASK:
        message = f"A cell can list several values only of a kind with at most {_MOST_IN_A_MASK}."
        scope.report("bad-cell", filled[0].span, message)
        values = [[] for _ in cells]
    return types.list_of(type), [sum(1 << value for value in set(found)) for found in values]


def in_order(cell: Name, of: ValueKind, count: int) -> tuple[int, ...]:
    """The cell's values as it lists them, if there are so many."""
    spellings, said = [_spelling(value) for value in of.values], map(_spelling, words(cell))
    found = tuple(spellings.index(word) if word in spellings else NOTHING for word in said)
    return found if len(found) == count else ()


def paths(scope: Scope, cell: Name) -> tuple[int, ...]:
    """A tile's exits, as a mask for each path: `north-south, east-west` has two."""
    groups = [_JOINT.split(word) for word in words(cell) if word.lower() not in CLEARING]
    masks = [sum({1 << _value(scope, w, cell, types.DIRECTION) for w in g}) for g in groups]
    whole = reduce(or_, masks, 0)
    # `north, east and south` is a list as one says it.
    if not (re.search("[-–]", cell.text) or all(len(group) > 1 for group in groups)):
        return (whole,)
    if sum(masks) != whole:
        message = "Two of these paths share an exit, so they are one path."
        scope.report("bad-cell", cell.span, message, "List its exits with commas between them.")
        return (whole,)
    return tuple(masks)


def _is_number(scope: Scope, cell: Name) -> bool:
    symbol = scope.home.at(cell.span).find(cell.text)
    option = scope.checking.meanings.get(symbol) if symbol and symbol.word == "option" else None
    return bool(_NUMBER.fullmatch(cell.text)) or (
        isinstance(option, Constant) and option.type == types.NUMBER
    )


def number(scope: Scope, name: str, cell: Name, blank: int = 0) -> int:
    """A cell that holds a number, or the name of an option that does."""
    if not cell.text:
        return blank
    if not _is_number(scope, cell):
        if cell.text.lower() in CLEARING:
            return 0
        message = f"The column `{name}` holds whole numbers, and `{cell.text}` is not one."
        scope.report("bad-cell", cell.span, message, "Write it in digits alone, such as 12 or -3.")
        return blank
    if not _NUMBER.fullmatch(cell.text):
        scope = Scope(scope.checking, scope.home.at(cell.span))
        return constants.number(scope, typed(scope, cell, types.NUMBER))
    value = int(re.sub("[−–]", "-", cell.text))
    if abs(value) > LARGEST_NUMBER:
        scope.report("number-too-large", cell.span, "This number is too large.")
        return blank
    return value


def _likely_kind(scope: Scope, name: str, cells: list[Name]) -> ValueKind | None:
    scope = Scope(scope.checking, scope.home.at(cells[0].span))
    found = Counter(_spelling(word) for cell in cells for word in words(cell))

    def fitness(type: ValueKind) -> tuple[bool, int, int, int]:
        matches = sum(found[_spelling(value)] for value in type.values)
        named_alike = matches > 0 and _spelling(type.name) == name
        return named_alike, matches, -scope.distance(type), -len(type.values)

    kinds = [types.DIRECTION, *scope.components.value_kinds]
    scope.checking.spend(cells[0].span, sum(len(kind.values) for kind in kinds) // 8)
    best = max(kinds, key=fitness)
    named_alike, matches, *_ = fitness(best)
    return best if named_alike or 2 * matches >= max(1, found.total()) else None


def _value(scope: Scope, word: str, cell: Name, of: ValueKind) -> int:
    values, kind = of.values, of.name
    spellings = [_spelling(value) for value in values]
    if _spelling(word) in spellings:
        value, start = spellings.index(_spelling(word)), cell.span.text.find(word)
        if of.spans and start >= 0:
            place = cell.span._replace(column=cell.span.column + start, length=len(word))
            scope.checking.uses.add(place, of.spans[value])
        return value
    advice = did_you_mean(word, values) or f"This column takes {listing(values, 'or')}."
    if len(within := [value for value in values if value in word.lower().split()]) == 1:
        advice = mending(f"Write just `{within[0]}`.", (word, within[0]))
    message = f"`{word}` is not a value of {kind}." if kind else f"`{word}` is neither yes nor no."
    scope.report("bad-cell", cell.span, message, advice)
    return 0
