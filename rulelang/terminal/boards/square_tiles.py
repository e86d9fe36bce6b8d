"""Draw the face of a square tile."""

from __future__ import annotations

from rich.text import Text

from rulelang.terminal.boards.places import STEPS
from rulelang.terminal.boards.tiles import (
    backdrop,
    badges,
    exits,
    fill,
    is_line,
    path_ink,
    paths,
    side_sign,
)
from rulelang.terminal.layout import Canvas, boxed
from rulelang.terminal.looks import Data, Looks

_JUNCTIONS = "▪╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
"""By exits: 1 for north, 2 for east, 4 for south and 8 for west."""
_PLAIN_JUNCTIONS = "ooo+o|++o+=+++++"


def alone(looks: Looks, canvas: Canvas, tile: Data) -> None:
    screen = looks.screen
    for y, line in enumerate(boxed(screen, [Text()], 5), -1):
        for x, letter in enumerate(line.plain, -3):
            canvas.put(x, y, Text(letter if screen.unicode or letter == " " else ".", "dim"))
    face(looks, canvas, tile, 0, 0, 2)
    for way in tile["sides"] or ():
        side_band(looks, canvas, tile, way, 0, 0, 2)
    for way in exits(tile):
        dx, dy = STEPS[way]
        end = stroke(looks, way, True, True)
        canvas.put(dx * (2 if dy else 3), dy, Text(end, path_ink(looks, tile, way)))


def face(
    looks: Looks, canvas: Canvas, tile: Data, x: int, y: int, arm: int, on_ground: bool = False
) -> None:
    """The row through the middle of a square tile."""
    if tile["sides"]:
        canvas.paint(range(x - arm, x + arm + 1), range(y, y + 1), backdrop(looks, tile))
        for dx, dy in list(STEPS.values())[4:]:
            corner = x + dx * (arm + 1)
            canvas.paint(
                range(corner, corner + 1), range(y + dy, y + dy + 1), backdrop(looks, tile)
            )
        bands = [s for s in tile["sides"].values() if s["look"]["symbol"] and not is_line(s)]
        if shared := next((side for side in bands if bands.count(side) > 1), None):
            canvas.paint(range(x - 1, x + 2), range(y, y + 1), looks.ground(shared["look"]))
        if not paths(tile):
            canvas.centre(x, y, side_sign(looks, shared) if shared else Text(" "))
    if paths(tile):
        for dx, letter in enumerate(_row(looks, paths(tile), arm), -arm):
            canvas.put(x + dx, y, Text(letter, path_ink(looks, tile, None, on_ground)))
    for badge, _ in badges(looks, tile)[:1]:
        canvas.centre(x, y, badge)


def side_band(
    looks: Looks,
    canvas: Canvas,
    tile: Data,
    way: str,
    x: int,
    y: int,
    arm: int,
    beyond: Data | None = None,
) -> None:
    """On the border, which it shares with the side `beyond`. If they differ, each has a half."""
    side, (dx, dy) = tile["sides"][way], STEPS[way]
    differs = beyond is not None and beyond["name"] != side["name"]
    if dx:
        xs = sorted([x + dx * arm, x + dx * (arm + (not differs))])
    else:
        xs = sorted([x + dy, x + dy * arm] if differs else [x - arm, x + arm])
    cells = range(xs[0], xs[1] + 1)
    ground = backdrop(looks, tile) if is_line(side) else looks.ground(side["look"])
    canvas.paint(cells, range(y + dy, y + dy + 1), ground)
    sign = Text(" ") if is_line(side) else side_sign(looks, side)
    if sign.cell_len > 1 and (dx or differs):
        # Two wide symbols would meet on an upright border, so the first tile's stands for both.
        is_second = dx < 0 and beyond is not None and not differs
        initial = looks.screen.text(side["label"][:1])
        sign = Text(" ") if is_second else sign if len(cells) > 1 else initial
    if dy or not is_line(side):
        fill(canvas, cells, y + dy, sign)
    if differs and dy:
        arrow = looks.screen.either("↑↓", "^v")[dy < 0]
        canvas.put(x + dy * (arm + 1), y + dy, Text(arrow, "dim"))


def _row(looks: Looks, paths: list[list[str]], arm: int) -> str:
    exits = [side for path in paths for side in path]
    index = sum(1 << bit for bit, side in enumerate(list(STEPS)[:4]) if side in exits)
    junction = looks.screen.either(_JUNCTIONS, _PLAIN_JUNCTIONS)[index]
    west, east = (looks.screen.either("━", "=") if s in exits else " " for s in ("west", "east"))
    if len(paths) < 2:
        return west * arm + junction + east * arm
    if ["north", "east"] in paths or ["south", "west"] in paths:
        middle = looks.screen.either("┓╲┗", ".\\'")
    elif ["north", "west"] in paths or ["east", "south"] in paths:
        middle = looks.screen.either("┛╱┏", "'/.")
    else:
        middle = looks.screen.either("╸┃╺", ")|(")
    left, right = (
        letter if way.strip() else " " for letter, way in ((middle[0], west), (middle[2], east))
    )
    return west * (arm - 1) + left + middle[1] + right + east * (arm - 1)


def stroke(looks: Looks, way: str, first: bool, second: bool) -> str:
    """Where paths reach a border, from the square before it, the one after it, or both."""
    dx, dy = STEPS[way]
    if dx and dy:
        return "\\" if dx == dy else "/"
    strokes = looks.screen.either("╸╺━", "===") if dx else looks.screen.either("╹╻┃", "',|")
    return strokes[first + 2 * second - 1]
