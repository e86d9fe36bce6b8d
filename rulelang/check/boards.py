"""Lay out the boards: their squares, and what lies next to what."""

from __future__ import annotations

import math

from attrs import evolve

from rulelang.check import constants, tables
from rulelang.check.operands import typed
from rulelang.check.scopes import Scope, unknown
from rulelang.link.namespaces import Symbol
from rulelang.model import types
from rulelang.model.components import NOTHING, Square
from rulelang.model.types import HEX_SIDES, Board
from rulelang.problems import Span, did_you_mean
from rulelang.syntax import tree
from rulelang.syntax.parser import letters

_SQUARE_STEPS = dict(
    enumerate([(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)])
)
# Each row of hexes lies half a hex further east than the one above, which makes a rhombus.
_HEX_STEPS = dict(zip(HEX_SIDES, [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)], strict=True))
_LONGEST_ROW = 10


def declare(scope: Scope, symbol: Symbol) -> None:
    declaration, components = symbol.declaration, scope.components
    grid = declaration.trait("squares") or declaration.trait("hexes")
    board = Board(symbol.name.text, "spaces", range(0), 0, 0)
    if grid:
        board.shape = "hexes" if grid.word == "hexes" else "squares"
    table = tables.read(scope, declaration.table, board) if declaration.table else None
    length = declaration.operand("spaces")
    sizes = [_size(scope, node) for node in (grid.operands if grid else filter(None, [length]))]
    if (
        bool(sizes) == bool(table)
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
    if 0 in sizes:
        scope.checking.meanings[symbol] = unknown(symbol.span)
        return
    holder = declaration.operand("for each")
    if holder and holder != tree.Name("player"):
        scope.report("bad-holder", holder.span, "A board comes once, or `for each player`.")
    first, count = len(components.squares), len(table.names) if table else math.prod(sizes)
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
        _lay_out(scope, each, symbol.span, sizes if grid else [], table)
        board.width, board.height = each.width, each.height
        for column in each.columns:
            scope.checking.headings[each, column] = scope.checking.headings[board, column]
    scope.checking.meanings[symbol] = board
    scope.checking.rules.has_secrets |= board.hidden


def _lay_out(
    scope: Scope, board: Board, span: Span, sizes: list[int], table: tables.Sheet | None
) -> None:
    if sizes:
        squares = _grid(board, span, *sizes)
    else:
        numbered = (tree.Name(f"space_{n + 1}", span=span) for n in range(len(board.squares)))
        squares = _spaces(scope, board, table.names if table else list(numbered), table)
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


def _grid(board: Board, span: Span, width: int, height: int) -> list[Square]:
    squares = []
    for y in range(height):
        for x in range(width):
            square = Square(f"{letters(x)}{y + 1}", board, x, y, span)
            for direction, (dx, dy) in (
                _HEX_STEPS if board.shape == "hexes" else _SQUARE_STEPS
            ).items():
                if 0 <= x + dx < width and 0 <= y + dy < height:
                    square.steps[direction] = board.squares[(y + dy) * width + x + dx]
            square.neighbours = sorted({square.steps[side] for side in board.sides} - {NOTHING})
            squares.append(square)
    return squares


def _spaces(
    scope: Scope, board: Board, names: list[tree.Name], table: tables.Sheet | None
) -> list[Square]:
    places = _ring(len(names)) if board.loop else _winding(len(names))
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
    for column, own in cells.items():
        board.columns[column], values = _column(scope, column, own, numbers)
        for square, value in zip(squares, values, strict=True):
            square.values[column] = value
    return squares


def _winding(count: int) -> list[tuple[int, int]]:
    rows = [divmod(n, _LONGEST_ROW) for n in range(count)]
    return [(_LONGEST_ROW - 1 - x if y % 2 else x, y) for y, x in rows]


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
