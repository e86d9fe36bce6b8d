"""The pictures of `arrange` lines, each as a table with a key to its letters."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Square
from rulelang.model.statements import Arrange
from rulelang.model.types import Design
from rulelang.play.words import bare_numbers, capital
from rulelang.rulebook import boards
from rulelang.rulebook.document import Block, Heading, Table, paragraphs
from rulelang.rulebook.grammar import a, joined
from rulelang.rulebook.index import Index
from rulelang.rulebook.vocabulary import Vocabulary, place

_STACK = re.compile(r"([0-9]*) *(.*?) *([0-9]*)")
_EMPTY = "."


class _Stack(NamedTuple):
    """One entry of a cell, such as `5 S3`."""

    text: str
    amount: str
    word: str
    design: Design
    seat: str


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
        cells = [_stacks(words, cell) for row in line.picture for cell in row]
        squares = sorted(boards.squares(words, board), key=lambda square: (square.y, square.x))
        texts = [", ".join(stack.text for stack in cell) or _EMPTY for cell in cells]
        placed = list(zip(squares, texts, strict=True))
        key = _key(words, [stack for cell in cells for stack in cell])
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


def _stacks(words: Vocabulary, cell: str) -> list[_Stack]:
    """Less those of seats that are not playing."""
    found = []
    for text in map(str.strip, cell.split(",")):
        parts = _STACK.fullmatch(text)
        assert parts
        amount, word, seat = parts.groups()
        readings = [("", text, ""), (amount, f"{word} {seat}", ""), (amount, word, seat)]
        for amount, word, seat in readings:
            if design := _design(words, word):
                owner = int(seat or 1 + word[0].islower()) if design.kind.per_player else 1
                if owner <= words.components.seats:
                    found.append(_Stack(text, amount, word, design, seat))
                break
    return found


def _design(words: Vocabulary, word: str) -> Design | None:
    """By its name, and else by its letter. The checker has seen to it that only one fits."""
    designs = [design for design in words.components.designs() if design.copies]
    names = [(design.name, design) for design in designs]
    names += [
        (words.printed(design, "letter"), design)
        for design in designs
        if design.kind.columns.get("letter") is types.TEXT
    ]
    lettered = {design for letter, design in names[len(designs) :] if letter}
    names += [(design.name[0], design) for design in designs if design not in lettered]
    return next((d for name, d in names if word and name.casefold() == word.casefold()), None)


def _key(words: Vocabulary, stacks: list[_Stack]) -> list[str]:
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
