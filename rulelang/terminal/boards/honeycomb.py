"""Draw a board of hexes in outline, with room for tiles, edges and corners."""

from __future__ import annotations

from rich.text import Text

from rulelang.terminal.boards import hex_tiles
from rulelang.terminal.boards.drawing import CHOICE_ON_GROUND, Drawing
from rulelang.terminal.boards.hex_tiles import FOR_TILES, SQUAT, Size
from rulelang.terminal.boards.hexes import Hexes
from rulelang.terminal.boards.places import HEX_EDGES, Point, borders, located, middle
from rulelang.terminal.boards.tiles import paths, tile_on
from rulelang.terminal.layout import Block
from rulelang.terminal.looks import CHOICE, Data, Fit, Looks

_MARGIN = 8
"""Columns, for the rows' numbers."""


def needs_outlines(looks: Looks, board: Data) -> bool:
    """Tiles that are too many for the screen's width can be listed instead."""
    has_tiles = looks.has_paths or looks.has_sides
    fits = _width(board, FOR_TILES.across) + _MARGIN <= looks.screen.width
    return bool(borders(board)) or (has_tiles and fits)


def _width(board: Data, across: int) -> int:
    xs = [middle(board, square)[0] for square in board["squares"]]
    return (max(xs) - min(xs) + 4) * across // 2 + 1


class Honeycomb(Hexes):
    def draw(self) -> None:
        board = self.board
        self.has_tiles = self.looks.has_paths or self.looks.has_sides
        # Without colour, owners and choices need numbers and brackets.
        is_wide = not self.screen.colour and _width(board, 6) + 3 <= self.screen.width
        self.size = Size(6, 1) if is_wide and not self.has_tiles else SQUAT
        if self.has_tiles and (self.looks.fit < Fit.TIGHT or not self._can_squat()):
            self.size = FOR_TILES
        centres = {self._scaled(middle(board, square)): square for square in self.squares}
        for x, y in centres:
            hex_tiles.outline(self.looks, self.canvas, x, y, self.size)
        # A tile may reach into the hexes beside it, so the empty ones come first.
        for (x, y), square in sorted(centres.items(), key=lambda each: bool(tile_on(each[1]))):
            self._inside(square, x, y)
            self.highlight(square, x, y, self.size.across - 1)
        for (x, y), square in centres.items():
            for mark in (mark for mark in square["marks"] if mark["side"] in HEX_EDGES):
                dx, dy = self._scaled(HEX_EDGES[mark["side"]])
                self.canvas.centre(x + dx, y + dy, self.sign(mark, self.screen.either("■", "#")))
        room, upright = (4, 4) if self.size.across > 4 else (3, 2)
        for (x, y), edge in located(board, "edges"):
            self.border(edge, *self._scaled((x, y)), room if y % 2 else upright, 3 if y % 2 else 0)
        for point, corner in located(board, "corners"):
            self.border(corner, *self._scaled(point), room)
        if self.has_tiles:
            self.labels(centres, self.size.across, self.size.down + 1, self.size.across + 3)

    def _can_squat(self) -> bool:
        """Whether no tile has several paths, and sides that share an outline are alike."""
        seen: dict[Point, str] = {}
        for square in self.squares:
            if tile := tile_on(square):
                x, y = middle(self.board, square)
                sides = {
                    (x + dx, y + dy): tile["sides"][way]["name"]
                    for way, (dx, dy) in HEX_EDGES.items()
                    if tile["sides"]
                }
                if paths(tile)[1:] or any(seen.setdefault(at, n) != n for at, n in sides.items()):
                    return False
        return True

    def _scaled(self, point: Point) -> Point:
        return point[0] * self.size.across // 2, point[1] * self.size.down

    def _inside(self, square: Data, x: int, y: int) -> None:
        across, down = self.size
        marks = [mark for mark in square["marks"] if not mark["side"]]
        covers = [p for p in square["pieces"] if p["look"]["shape"] == "tile"]
        tile = tile_on(square)
        grounds = (
            self.looks.ground(c["look"]) for c in (*covers, *marks, self.board) if c is not tile
        )
        ground = next(filter(None, grounds), "")
        self.canvas.paint(range(x - across + 1, x + across), range(y - down + 1, y + down), ground)
        rest = square | {"pieces": [piece for piece in square["pieces"] if piece is not tile]}
        things = self.things(rest, bool(ground))
        things = things or [self.sign(m, "", bool(ground)) for m in marks[:1]]
        choice = CHOICE_ON_GROUND if ground else CHOICE
        star = Text("*" * self.is_marked(square), choice)
        if tile:
            face = hex_tiles.face if self.size == FOR_TILES else hex_tiles.squat_face
            face(self.looks, self.canvas, tile, x, y)
            text = star + self.fitted(square, things, 3 - star.cell_len)
        else:
            # A hex that is hard to count out by rows and columns carries its own name.
            name = Text(square["name"], choice if star else "color(231)" if ground else "dim")
            room = across + 2 - name.cell_len
            text = self.fitted(square, things, room - star.cell_len)
            text = Text() + name + (star or " " * (0 < text.cell_len < room)) + text
        if text:
            self.canvas.centre(x, y, text)

    def notes(self) -> Block:
        return Drawing.notes(self)
