"""The edges and corners of grids, as places. Each is a square of a board of its own.

Only a game that speaks of them has them: the checker starts again when it first meets one.
"""

from __future__ import annotations

from typing import Literal, TypeAlias

from rulelang.check.scopes import Checking, Scope, reading, unknown
from rulelang.model import terms, types
from rulelang.model.components import NOTHING, Components, Square
from rulelang.model.terms import Term
from rulelang.model.types import CORNERS, DIRECTION, DIRECTIONS, Board
from rulelang.problems import Span

Part: TypeAlias = Literal["edges", "corners"]
PARTS: tuple[Part, ...] = ("corners", "edges")
_Point: TypeAlias = tuple[int, int]


class Wanted(Exception):
    """The rules speak of edges or corners as places, and none have been laid out."""


def need(scope: Scope, span: Span, of: Board | None = None) -> bool:
    """Whether the game has them, or that board."""
    if not any(board.sides or board.host for board in ([of] if of else scope.components.boards)):
        if not scope.home.excuses("board"):
            message = "Only a board of squares or hexes has edges and corners."
            scope.report(
                "bad-board", span, message, "Such a board is `8 by 8 squares` or `5 hexes across`."
            )
        return False
    if not scope.checking.has_borders:
        raise Wanted
    return True


def proper_squares(components: Components) -> range:
    """All but edges and corners, which come last."""
    return range(sum(len(board.squares) for board in components.boards if not board.host))


def as_place(scope: Scope, term: Term) -> Term:
    """`edge(hex, east)` as the place that lies between two squares."""
    if term.type != types.EDGE:
        return term
    if not need(scope, term.span):
        return unknown(term.span)
    places = [NOTHING] * (DIRECTIONS * len(scope.components.squares))
    for number, square in enumerate(scope.components.squares):
        for side, edge in zip(square.board.sides, square.edges, strict=False):
            places[number * DIRECTIONS + side] = edge
    return terms.Lookup(types.SQUARE, term.span, "place", term, tuple(places))


def as_places(scope: Scope, term: Term) -> Term:
    """The same for one edge or several. One that is named from both its sides is there once."""
    if term.type != types.list_of(types.EDGE):
        return as_place(scope, term)
    one = terms.Local("", types.EDGE, term.span)
    place = as_place(scope, reading(one))
    if place.type != types.SQUARE:
        return place
    each = terms.Map(types.list_of(types.SQUARE), term.span, term, one, place)
    return terms.AsSet(types.SQUARES, term.span, each)


def lay_out(checking: Checking) -> None:
    components = checking.components
    grids = [board for board in components.boards if board.sides]
    for part in PARTS:
        for grid in grids:
            _add(components, grid, part)
    if len(components.squares) > checking.rules.limits.squares:
        checking.rules.limits.refuse("squares", components.squares[-1].span)
    all_of = components.squares
    edges = [n for board in components.boards if board.shape == "edges" for n in board.squares]
    for number in edges:
        for end in all_of[number].corners:
            all_of[end].edges.append(number)
    for number in edges:
        ends = all_of[number].corners
        near = {edge for end in ends for edge in all_of[end].edges}
        all_of[number].neighbours = sorted(near - {number})
        for one, other in (ends, ends[::-1]):
            all_of[one].neighbours = sorted([*all_of[one].neighbours, other])


def _add(components: Components, grid: Board, part: Part) -> None:
    first = len(components.squares)
    board = Board(f"{grid.name}_{part}", part, range(0), grid.width, grid.height)
    board.host, board.hidden, board.owner = grid, grid.hidden, grid.owner
    numbers: dict[frozenset[_Point], int] = {}
    for host in grid.squares:
        square, corners = components.squares[host], CORNERS[grid.shape]
        x, y = (2 * square.x, 2 * square.y)
        x, y = (x + square.y, 3 * square.y) if grid.shape == "hexes" else (x, y)
        points = [(x + dx, y + dy) for dx, dy in corners.values()]
        for n, way in enumerate(corners if part == "corners" else grid.sides):
            ends = [n] if part == "corners" else [n, (n + 1) % len(points)]
            key = frozenset(points[end] for end in ends)
            if key not in numbers:
                numbers[key] = len(components.squares)
                name = f"{square.name} {DIRECTION.values[way]} {part.removesuffix('s')}"
                new = Square(name, board, square.x, square.y, square.span, row=square.row)
                new.column, new.beside = square.column, (host, way)
                new.corners = [square.corners[end] for end in ends] if part == "edges" else []
                components.squares.append(new)
            getattr(square, part).append(numbers[key])
    board.squares = range(first, len(components.squares))
    components.boards.append(board)


def around(scope: Scope, part: Part, of: Term, span: Span) -> Term:
    """`corners(x)` and `edges(x)`, of a square or a set of squares."""
    if isinstance(of, terms.SquaresOf) and not of.board.copies:
        for board in scope.components.boards:
            if board.host is of.board and board.shape == part:
                return terms.SquaresOf(types.SQUARES, span, board)
    if not of.type.is_many:
        return terms.Neighbours(types.SQUARES, span, of, part)
    one = terms.Local("", types.SQUARE, of.span)
    each = terms.Neighbours(types.SQUARES, span, terms.Variable(one.type, of.span, one), part)
    every = terms.Flatten(types.list_of(types.SQUARE), span, of, one, each)
    return terms.AsSet(types.SQUARES, span, every)
