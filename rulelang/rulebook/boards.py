"""What a board is like: its shape, how its places are named, and the arrows on it."""

from __future__ import annotations

from rulelang.model import types
from rulelang.model.components import Square
from rulelang.model.types import Board
from rulelang.model.values import Value
from rulelang.play.words import capital
from rulelang.rulebook.document import Item
from rulelang.rulebook.grammar import joined, number_of
from rulelang.rulebook.vocabulary import Vocabulary


def squares(words: Vocabulary, board: Board) -> list[Square]:
    """Of one copy, if each player has their own."""
    return [words.components.squares[n] for n in (board.copies or [board])[0].squares]


def size(board: Board) -> str:
    count = len((board.copies or [board])[0].squares)
    if not board.sides:
        return number_of(count, "space") + " in a loop" * board.loop
    if count < board.width * board.height:
        return f"{count} hexes, {board.width} across"
    return f"{board.width} by {board.height} {board.shape}"


def description(words: Vocabulary, board: Board) -> str:
    own = squares(words, board)
    first = min(own, key=lambda square: (square.row, square.column)) if board.sides else own[0]
    corner = f"{'bottom' if first.y else 'top'} {'right' if first.x else 'left'}"
    is_hexagon = bool(board.sides) and len(own) < board.width * board.height
    text = f"a {'six-sided ' * is_hexagon}board of {size(board)}"
    if board.growing:
        text = f"a playing area that grows as it is used, up to {size(board)}"
    if is_hexagon:
        names = [square.name for square in own if square.y == 0]
        text += f", whose top row runs from {names[0]} to {names[-1]}"
    elif board.sides:
        text += f", with {first.name} at the {corner}"
    elif _is_wound_as_declared(words, board):
        text += f", which wind to and fro in rows of {board.width} from the {corner}"
    letters = {square.name.rstrip("0123456789") for square in own} if board.sides else {"A"}
    reached = map(chr, range(ord("A"), ord(max(letters)[0])))
    if skipped := [letter for letter in reached if letter not in letters]:
        text += f" and no column {joined(skipped, 'or')}"
    return text


def _is_wound_as_declared(words: Vocabulary, board: Board) -> bool:
    """Otherwise its rows are just how it happens to be drawn."""
    lines = (s.declaration for s in words.linked.declared("board") if s.name.text == board.name)
    is_declared = any(line.trait("to a row") or line.trait("numbered from") for line in lines)
    return is_declared and board.height > 1 and not board.loop


def arrows(words: Vocabulary, board: Board) -> list[Item]:
    """`Ladders: from space 3 to space 16`, for each `look` that joins its squares."""
    items = []
    for name, rows in joins(words).items():
        ways = [
            "from " + " to ".join(words.value(types.SQUARE, square) for square in row)
            for row in rows
            if len(row) > 1 and row[0] in board.squares
        ]
        items += [Item(f"{capital(name)}: {joined(ways)}.")] if ways else []
    return items


def joins(words: Vocabulary) -> dict[str, list[tuple[int, ...]]]:
    """The lists of squares that each `look` joins, by what they are called."""
    found = {}
    for marking, values in words.glossary.markings:
        if isinstance(types.single(marking.places.type), types.RowType):
            symbol = words.linked.game.find(marking.name)
            name = words.called(symbol.span, marking.name) if symbol else "arrows"
            found[name] = [_row(value) for value in values]
    return found


def _row(value: Value) -> tuple[int, ...]:
    if isinstance(value.type, types.RowType) and isinstance(value.content, int):
        return value.type.rows[value.content]
    return tuple(each.content for each in value.items if isinstance(each.content, int))
