"""The pieces' values as they finally stand, in the words that a table or a sheet would have."""

from __future__ import annotations

from rulelang.model import types
from rulelang.model.types import Design, PieceKind
from rulelang.model.values import ALL_KNOWING
from rulelang.play.game import Game
from rulelang.play.words import Words


def kinds_of(game: Game) -> list[PieceKind]:
    return [k for k in game.rules.components.any_piece.family() if k.designs and not k.faces]


def rows_of(game: Game, kind: PieceKind) -> list[list[str]]:
    """The headings, and then a row for each design."""
    words, linked = Words(game.rules.components, ALL_KNOWING), game.recipe.link()
    tables = (s.declaration.table for s in linked.declared("piece") if s.name.text == kind.name)
    has_default = any(
        "=" in cell.text for table in tables for row in table[:1] for cell in row.cells
    )

    def cell(design: Design, column: str) -> str:
        type = kind.columns[column]
        if column == "exits" and design.paths:
            return ", ".join("-".join(words.cell(type, path)) for path in design.paths)
        if column == "sides" and design.sides:
            return ", ".join(words.simple(type.item, side) for side in design.sides)
        is_unsaid = not has_default and type == types.NUMBER and not design.values[column]
        text = "" if is_unsaid else ", ".join(words.cell(type, design.values[column]))
        return text or "nothing" * (has_default and type != types.TEXT)

    headings = ["name", "copies", *(column.replace("_", " ") for column in kind.columns)]
    return [headings] + [
        [design.name, str(design.copies), *(cell(design, column) for column in kind.columns)]
        for design in kind.designs
    ]


def reading_line(game: Game, kind: PieceKind, file: str) -> str:
    """What a variant says to take these pieces from a sheet."""
    symbol = next(s for s in game.recipe.link().declared("piece") if s.name.text == kind.name)
    if symbol.declaration.table:
        return f'change {kind.name} from "{file}"'
    parent = f" is {kind.parent.name}" if kind.parent and kind.parent.parent else ""
    return f'replace piece {kind.name}{parent}{" for each player" * kind.per_player} from "{file}"'
