"""Draw a board of squares, of hexes or of listed spaces."""

from __future__ import annotations

from collections.abc import Collection

from rulelang.terminal.boards import hex_tiles, square_tiles, tiles
from rulelang.terminal.boards.drawing import LIT, THREATENED, UNMARKED, Drawing, Marked
from rulelang.terminal.boards.hexes import Hexes
from rulelang.terminal.boards.honeycomb import Honeycomb, needs_outlines
from rulelang.terminal.boards.spaces import Spaces
from rulelang.terminal.boards.squares import Squares
from rulelang.terminal.boards.stacks import Stacks, has_stacks
from rulelang.terminal.layout import Block, Canvas
from rulelang.terminal.looks import Data, Looks

__all__ = ["UNMARKED", "Marked", "draw_board", "draw_tile"]


def draw_board(
    looks: Looks,
    board: Data,
    marked: Marked = UNMARKED,
    threatened: Collection[str] = (),
    lit: Collection[str] = (),
) -> Block:
    drawing = _manner(looks, board)(looks, board, marked)
    drawing.highlights = dict.fromkeys(threatened, THREATENED) | dict.fromkeys(lit, LIT)
    drawing.draw()
    return drawing.canvas.block(looks.screen.width) + drawing.notes()


def draw_tile(looks: Looks, tile: Data, facing: str) -> Block:
    """One tile by itself."""
    turned = {key: tile[f"{key}_by_facing"][facing] for key in ("paths", "sides") if tile.get(key)}
    canvas, facings = Canvas(), tiles.facings(tile)
    is_hex = "northeast" in facings and "south" not in facings
    (hex_tiles if is_hex else square_tiles).alone(looks, canvas, tile | turned)
    return canvas.block(looks.screen.width)


def _manner(looks: Looks, board: Data) -> type[Drawing]:
    if board["shape"] == "squares":
        return Squares
    if board["shape"] == "hexes":
        return Honeycomb if needs_outlines(looks, board) else Hexes
    return Stacks if has_stacks(looks, board) else Spaces
