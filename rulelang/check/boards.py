"""Lay out the boards: their squares, and what lies next to what."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from rulelang.check import constants, tables
from rulelang.check.operands import typed
from rulelang.check.scopes import Checking, Scope, unknown
from rulelang.link.namespaces import Symbol
from rulelang.model import types
from rulelang.model.components import NOTHING, Square
from rulelang.model.types import HEX_SIDES, Board
from rulelang.problems import Span, did_you_mean, listing
from rulelang.syntax import tree
from rulelang.syntax.parser import letters

_SQUARE_STEPS = dict(
    enumerate([(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)])
)
# Each row of hexes lies half a hex further east than the one above, which makes a rhombus.
_HEX_STEPS = dict(zip(HEX_SIDES, [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)], strict=True))
_LONGEST_ROW = 10
_SHAPES = ("squares", "hexes", "hexes across", "spaces")
_CORNERS = ("top left", "top right", "bottom left", "bottom right")


class _Numbering(NamedTuple):
    from_bottom: bool = False
    from_right: bool = False
    to_a_row: int = _LONGEST_ROW
    is_hexagon: bool = False


def declare(scope: Scope, symbol: Symbol) -> None:
    declaration, components = symbol.declaration, scope.components
    across = declaration.trait("hexes across")
    grid = declaration.trait("squares") or declaration.trait("hexes") or across
    board = Board(symbol.name.text, "spaces", range(0), 0, 0)
    if grid:
        board.shape = "squares" if grid.word == "squares" else "hexes"
    table = tables.read(scope, declaration.table, board) if declaration.table else None
    length = declaration.operand("spaces")
    sizes = [_size(scope, node) for node in (grid.operands if grid else filter(None, [length]))]
    if (
        bool(sizes) == bool(table)
        or (across and sum(trait.word in _SHAPES for trait in declaration.traits) > 1)
        or (table and not table.names)
        or (grid and declaration.trait("loop"))
    ):
        advice = (
            "A board is `8 by 8 squares`, `5 by 5 hexes`, `20 spaces`, or `spaces` with a table."
        )
        message = "What shape is this board?"
        scope.checking.meanings[symbol] = scope.report(
            "bad-board", declaration.span, message, advice
        )
        return
    numbering = _numbering(scope, declaration, sizes)
    if 0 in sizes or numbering is None:
        scope.checking.meanings[symbol] = unknown(symbol.span)
        return
    holder = declaration.operand("for each")
    if holder and holder != tree.Name("player"):
        scope.report("bad-holder", holder.span, "A board comes once, or `for each player`.")
    first, count = len(components.squares), len(table.names) if table else math.prod(sizes)
    if across:
        sizes, count = sizes * 2, (3 * count * count + 1) // 4
    board.growing = bool(declaration.trait("growing"))
    board.squares = range(first, first + count * (components.seats if holder else 1))
    if board.squares.stop > scope.checking.rules.limits.squares:
        scope.checking.rules.limits.refuse("squares", declaration.span)
    board.loop, board.hidden = bool(declaration.trait("loop")), bool(declaration.trait("face down"))
    for seat in range(components.seats) if holder else ():
        own = board.squares[seat * count :][:count]
        name = f"{board.name}_{seat + 1}"
        board.copies.append(
            evolve(board, name=name, squares=own, copies=[], original=board, owner=seat)
        )
    for each in board.copies or [board]:
        _lay_out(scope, each, symbol.span, sizes if grid else [], table, numbering)
        board.width, board.height = each.width, each.height
        for column in each.columns:
            scope.checking.headings[each, column] = scope.checking.headings[board, column]
    scope.checking.meanings[symbol] = board
    scope.checking.rules.has_secrets |= board.hidden


def _numbering(scope: Scope, declaration: tree.Declaration, sizes: list[int]) -> _Numbering | None:
    before, numbering = len(scope.checking.problems), _Numbering()
    is_grid = any(map(declaration.trait, _SHAPES[:3]))
    for trait in declaration.traits:
        fault, advice = None, "Leave this out."
        if trait.word == "numbered from":
            corner = " ".join(word.span.text for word in trait.operands if word)
            if corner not in _CORNERS:
                fault = "A board is numbered from one of its corners."
                advice = f"They are {listing(f'`{each}`' for each in _CORNERS)}."
            elif declaration.table:
                fault = "These spaces have their names, so there is nothing to number."
            numbering = numbering._replace(
                from_bottom="bottom" in corner, from_right="right" in corner
            )
        elif trait.word == "to a row":
            numbering = numbering._replace(to_a_row=_size(scope, trait.operands[0]) or 1)
            if is_grid or declaration.trait("loop"):
                fault = "`to a row` goes with a track of `spaces` that is no `loop`."
        elif trait.word == "hexes across":
            numbering = numbering._replace(is_hexagon=True)
            if sizes and sizes[0] and sizes[0] % 2 == 0:
                fault = "A six-sided board is an odd number of hexes across."
                advice = f"Count the middle row: `{sizes[0] + 1} hexes across` is the next size."
        elif trait.word in ("growing", "no column") and not is_grid:
            fault = f"`{trait.word}` goes with a board of squares or hexes."
        if trait.word == "no column" and not re.fullmatch("[A-Z]", trait.span.text.split()[-1]):
            fault, advice = "A column has a capital letter.", "For example: no column I"
        if trait.word in ("numbered from", "to a row") and trait is not declaration.trait(
            trait.word
        ):
            fault, advice = f"This board has `{trait.word}` twice.", "Keep one of them."
        if fault:
            scope.report("bad-board", trait.span, fault, advice)
    return numbering if len(scope.checking.problems) == before else None


def column_letters(checking: Checking) -> Iterator[str]:
    """All boards have the same, so that a column of one is a column of another."""
    traits = (t for each in checking.linked.declared("board") for t in each.declaration.traits)
    skipped = {trait.span.text.split()[-1] for trait in traits if trait.word == "no column"}
    return (name for name in map(letters, itertools.count()) if name not in skipped)


def _lay_out(
    scope: Scope,
    board: Board,
    span: Span,
    sizes: list[int],
    table: tables.Sheet | None,
    numbering: _Numbering,
) -> None:
    if sizes:
        names = list(itertools.islice(column_letters(scope.checking), sizes[0]))
        squares = _grid(board, span, names, sizes[1], numbering)
    else:
        numbered = (tree.Name(f"space_{n + 1}", span=span) for n in range(len(board.squares)))
        squares = _spaces(scope, board, table.names if table else list(numbered), table, numbering)
    board.width, board.height = max(s.x for s in squares) + 1, max(s.y for s in squares) + 1
    for number, square in zip(board.squares, squares, strict=True):
        scope.checking.squares.setdefault(square.name.replace(" ", "_"), []).append(number)
    scope.components.boards.append(board)
    scope.components.squares += squares


def _size(scope: Scope, node: tree.Expression | None) -> int:
    size = typed(scope, node, types.NUMBER)
    before = len(scope.checking.problems)
    value = constants.number(scope, size)
    if value < 1 and size.type != types.UNKNOWN and len(scope.checking.problems) == before:
        scope.report("bad-board", size.span, "A board needs at least one square each way.")
    return max(value, 0)


def _grid(
    board: Board, span: Span, columns: list[str], height: int, numbering: _Numbering
) -> list[Square]:
    width, squares = len(columns), []
    places = [
        (x, y)
        for y in range(height)
        for x in range(width)
        if not numbering.is_hexagon or abs(x + y - (width - 1)) <= width // 2
    ]
    numbers = dict(zip(places, board.squares, strict=True))
    for x, y in places:
        column = width - 1 - x if numbering.from_right else x
        row = height - y if numbering.from_bottom else y + 1
        square = Square(f"{columns[column]}{row}", board, x, y, span, row=row, column=column)
        for way, (dx, dy) in (_HEX_STEPS if board.shape == "hexes" else _SQUARE_STEPS).items():
            square.steps[way] = numbers.get((x + dx, y + dy), NOTHING)
        square.neighbours = sorted({square.steps[side] for side in board.sides} - {NOTHING})
        squares.append(square)
    return squares


def _spaces(
    scope: Scope,
    board: Board,
    names: list[tree.Name],
    table: tables.Sheet | None,
    numbering: _Numbering,
) -> list[Square]:
    places = _ring(len(names)) if board.loop else _winding(len(names), numbering.to_a_row)
    right, bottom = map(max, zip(*places, strict=True))
    places = [
        (right - x if numbering.from_right else x, bottom - y if numbering.from_bottom else y)
        for x, y in places
    ]
    squares = [Square(n.text, board, x, y, n.span) for n, (x, y) in zip(names, places, strict=True)]
    numbers = {n.text: number for n, number in zip(names, board.squares, strict=True)}
    cells = dict(table.cells) if table else {}
    if "x" in cells and "y" in cells:
        _position(scope, squares, cells.pop("x"), cells.pop("y"))
    if "links" in cells:
        links = [
            (number, _space(scope, word, cell, numbers))
            for number, cell in zip(board.squares, cells.pop("links"), strict=True)
            for word in tables.words(cell)
        ]
    else:
        ends = [*board.squares[1:], board.squares[0] if board.loop else NOTHING]
        links = list(zip(board.squares, ends, strict=True))
    neighbours: dict[int, set[int]] = {number: set() for number in board.squares}
    for a, b in [*links, *((b, a) for a, b in links)]:
        if NOTHING not in (a, b) and a != b:
            neighbours[a].add(b)
    for square, found in zip(squares, neighbours.values(), strict=True):
        square.neighbours = sorted(found)
        square.row = bottom + 1 - square.y if numbering.from_bottom else square.y + 1
    for column, own in cells.items():
        board.columns[column], values = _column(scope, column, own, numbers)
        for square, value in zip(squares, values, strict=True):
            square.values[column] = value
    return squares


def _winding(count: int, to_a_row: int) -> list[tuple[int, int]]:
    rows = [divmod(n, to_a_row) for n in range(count)]
    return [(to_a_row - 1 - x if y % 2 else x, y) for y, x in rows]


def _ring(count: int) -> list[tuple[int, int]]:
    """Clockwise around a rectangle."""
    half = max(2, -(-count // 2))
    tall = max(1, half // 3, half - _LONGEST_ROW + 1)
    wide = half - tall
    places = [(x, 0) for x in range(wide)] + [(wide, y) for y in range(tall)]
    return (places + [(wide - x, tall - y) for x, y in places])[:count]


def _position(
    scope: Scope, squares: list[Square], xs: list[tree.Name], ys: list[tree.Name]
) -> None:
    taken: set[tuple[int, int]] = set()
    for square, x, y in zip(squares, xs, ys, strict=True):
        place = tables.number(scope, "x", x, 1) - 1, tables.number(scope, "y", y, 1) - 1
        if place in taken or not all(0 <= n < 100 for n in place):
            message = "`x` and `y` say where a space is drawn: from 1 to 100, and no two alike."
            scope.report("bad-cell", x.span, message)
        else:
            square.x, square.y = place
        taken.add(place)


def _space(scope: Scope, word: str, cell: tree.Name, numbers: dict[str, int]) -> int:
    if word and word not in numbers:
        message = f"This board has no space called `{word}`."
        scope.report("bad-cell", cell.span, message, did_you_mean(word, numbers))
    return numbers.get(word, NOTHING)


def _column(
    scope: Scope, name: str, cells: list[tree.Name], numbers: dict[str, int]
) -> tuple[types.Type, list[int]]:
    if name == "owner":
        seats = [tables.number(scope, name, cell) - 1 for cell in cells]
        return types.PLAYER, [
            seat if 0 <= seat < scope.components.seats else NOTHING for seat in seats
        ]
    filled = [cell.text for cell in cells if cell.text and not cell.text.isdigit()]
    if filled and 2 * sum(text in numbers for text in filled) >= len(filled):
        return types.SQUARE, [_space(scope, cell.text, cell, numbers) for cell in cells]
    return tables.column(scope, name, cells)
