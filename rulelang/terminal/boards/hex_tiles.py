"""Draw the outline of a hex, and the face of a tile on it."""

from __future__ import annotations

from string import ascii_lowercase
from typing import NamedTuple

from rich.text import Text

from rulelang.terminal.boards import tiles
from rulelang.terminal.boards.places import HEX_EDGES
from rulelang.terminal.layout import Canvas
from rulelang.terminal.looks import Data, Looks

_OUTLINE = "color(243)"
_SLOPES = {4: ("_─‾", ".-'"), 6: ("__─‾‾", "..-''")}


class Size(NamedTuple):
    """From the middle of a hex to its outline."""

    across: int
    down: int


FOR_TILES = Size(4, 2)
"""Paths need rows to slant in. At this size they run straight on from one hex to the next."""


SQUAT = Size(4, 1)


def alone(looks: Looks, canvas: Canvas, tile: Data) -> None:
    outline(looks, canvas, 0, 0, FOR_TILES)
    face(looks, canvas, tile, 0, 0)


def outline(looks: Looks, canvas: Canvas, x: int, y: int, size: Size) -> None:
    slope = looks.screen.either(*_SLOPES[size.across])
    # In plain letters, a full outline would look like paths.
    upright = looks.screen.either("│", ":")
    for side in (-1, 1):
        for dy in range(1 - size.down, size.down):
            canvas.put(x + side * size.across, y + dy, Text(upright, _OUTLINE))
        for n, (low, high) in enumerate(zip(slope, reversed(slope), strict=True), 1):
            canvas.put(x + side * n, y - size.down, Text(high, _OUTLINE))
            canvas.put(x + side * n, y + size.down, Text(low, _OUTLINE))


def squat_face(looks: Looks, canvas: Canvas, tile: Data, x: int, y: int) -> None:
    """In one row, for a tile with one path at most. Its sides lie on the outline."""
    if tile["sides"]:
        canvas.paint(range(x - 3, x + 4), range(y, y + 1), tiles.backdrop(looks, tile))
    for way, side in (tile["sides"] or {}).items():
        if way in HEX_EDGES and not tiles.is_line(side):
            dx, dy = HEX_EDGES[way]
            cells = range(x + 2 * dx - 1, x + 2 * dx + 2)
            canvas.paint(cells, range(y + dy, y + dy + 1), looks.ground(side["look"]))
            tiles.fill(canvas, cells, y + dy, tiles.side_sign(looks, side))
    ways = {HEX_EDGES[way] for way in tiles.exits(tile) if way in HEX_EDGES}
    ink = tiles.path_ink(looks, tile)
    for dx, dy in sorted(ways, key=lambda way: not way[1]):
        stroke = _stroke(looks, dx, dy)
        if dy:
            canvas.put(x + 2 * dx, y + dy, Text(stroke, ink))
            canvas.put(x + dx, y, Text("<>"[dx < 0] if (dx, -dy) in ways else stroke, ink))
        for n in range(1, 5) if not dy else ():
            canvas.put(x + dx // 2 * n, y, Text(stroke, ink))
    _middle(looks, canvas, tile, x, y)


def _stroke(looks: Looks, dx: int, dy: int) -> str:
    return looks.screen.either(*(("━", "=") if not dy else ("╲", "\\") if dx == dy else ("╱", "/")))


def face(looks: Looks, canvas: Canvas, tile: Data, x: int, y: int) -> None:
    """Several paths would cross in so few cells, so the exits of each end in a letter."""
    if tile["sides"]:
        canvas.paint(range(x - 3, x + 4), range(y - 1, y + 2), tiles.backdrop(looks, tile))
    for way, side in (tile["sides"] or {}).items():
        if way in HEX_EDGES and not tiles.is_line(side):
            dx, dy = HEX_EDGES[way]
            start = x + (-3 if dx < 0 else 1 if dy else 2)
            cells = range(start, start + (3 if dy else 2))
            canvas.paint(cells, range(y + dy, y + dy + 1), looks.ground(side["look"]))
            tiles.fill(canvas, cells, y + dy, tiles.side_sign(looks, side))
    paths = tiles.paths(tile)
    for letter, path in zip(ascii_lowercase, paths, strict=False):
        for way in (way for way in path if way in HEX_EDGES):
            (dx, dy), ink = HEX_EDGES[way], tiles.path_ink(looks, tile, way)
            cells_out = [
                (dx * n, dy * n) if dy else (dx // 2 * n, 0) for n in range(1, 3 if dy else 5)
            ]
            for n, (across, down) in enumerate(cells_out):
                stroke = letter if paths[1:] and not n else _stroke(looks, dx, dy)
                canvas.put(x + across, y + down, Text(stroke, ink))
    _middle(looks, canvas, tile, x, y)


def _middle(looks: Looks, canvas: Canvas, tile: Data, x: int, y: int) -> None:
    if len(tiles.paths(tile)) == 1:
        canvas.put(x, y, Text(looks.screen.either("•", "o"), tiles.path_ink(looks, tile)))
    for badge, _ in tiles.badges(looks, tile)[:1]:
        canvas.centre(x, y, badge)
