"""The pictures of `arrange` lines, each as a table with a key to its letters."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Square
from rulelang.model.statements import Arrange, Drawn
from rulelang.play.words import bare_numbers, capital
from rulelang.rulebook import boards
from rulelang.rulebook.document import Block, Heading, Table, paragraphs
from rulelang.rulebook.grammar import a, joined
from rulelang.rulebook.index import Index
from rulelang.rulebook.vocabulary import Vocabulary, place

_EMPTY = "."


def name(index: Index, line: Arrange) -> str:
    places = list(index.pictures)
    if len(places) < 2 or place(line.span) not in places:
        return "the picture"
    return f"picture {places.index(place(line.span)) + 1}"


def drawn(index: Index, lines: Iterable[Arrange]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        assert isinstance(line.board, t.SquaresOf)
        words, board = index.words, line.board.board
        squares = sorted(boards.squares(words, board), key=lambda square: (square.y, square.x))
        texts = [", ".join(stack.text for stack in cell) or _EMPTY for cell in line.cells]
        placed = list(zip(squares, texts, strict=True))
        key = _key(words, [stack for cell in line.cells for stack in cell])
        if not board.sides:
            key.insert(0, "Under each space is what goes on it.")
        blocks += [
            Heading(f"{capital(name(index, line).removeprefix('the '))}: the {words.thing(board)}"),
            _grid(placed) if board.sides else _track(placed),
            *paragraphs(" ".join(key)),
        ]
    return blocks


def _grid(placed: list[tuple[Square, str]]) -> Table:
    letters = {square.x: square.name.removesuffix(str(square.row)) for square, _ in placed}
    columns, rows = sorted(letters), []
    for number, row in groupby(placed, lambda pair: pair[0].row):
        cells = {square.x: text for square, text in row}
        rows.append([str(number), *(cells.get(x, "") for x in columns)])
    return Table(["", *(letters[x] for x in columns)], rows)


def _track(placed: list[tuple[Square, str]]) -> Table:
    """Each row of spaces is a row of names over a row of pieces."""
    names = [square.name.replace("_", " ") for square, _ in placed]
    named = zip(placed, bare_numbers(names) or names, strict=True)
    columns, rows = sorted({square.x for square, _ in placed}), []
    for _, row in groupby(named, lambda each: each[0][0].y):
        cells = {square.x: (name, text) for (square, text), name in row}
        rows += [[cells.get(x, ("", ""))[n] for x in columns] for n in (0, 1)]
    return Table(rows[0], rows[1:])


def _key(words: Vocabulary, stacks: list[Drawn]) -> list[str]:
    short = (stack for stack in stacks if stack.word.casefold() != stack.design.name.casefold())
    letters = {capital(stack.word): a(words.design(stack.design)) for stack in short}
    key = [f"{joined(f'{letter} is {piece}' for letter, piece in letters.items())}."] * any(letters)
    owned = [stack for stack in stacks if stack.design.kind.per_player]
    if any(not stack.seat for stack in owned) and words.components.seats > 1:
        key.append(f"Capitals belong to {_seat(words, 0)}, and small letters to {_seat(words, 1)}.")
    if any(stack.seat for stack in owned):
        key.append("A number after a piece is its owner's seat.")
    if any(stack.amount for stack in stacks):
        key.append("A number before a piece says how many.")
    return key


def _seat(words: Vocabulary, seat: int) -> str:
    colour = words.colour(seat)
    return words.value(types.PLAYER, seat) + (f" ({colour})" if colour else "")
