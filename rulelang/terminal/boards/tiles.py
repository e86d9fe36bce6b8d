"""What a tile shows, whatever its shape: its paths, its sides and its symbols."""

from __future__ import annotations

from collections import Counter

from rich.text import Text

from rulelang.terminal.layout import Canvas
from rulelang.terminal.looks import Data, Looks

_LINES = ("━", "─", "═")
"""A side with such a symbol is drawn as a path to the middle."""
_BARE_GROUND = {"colour": "black"}


def is_tile(piece: Data) -> bool:
    """Whether there is a face to draw."""
    return bool((piece["exits"] or piece["sides"]) and piece["face_up"])


def tile_on(square: Data | None) -> Data | None:
    return next(filter(is_tile, square["pieces"]), None) if square else None


def facings(piece: Data) -> set[str]:
    return {*piece.get("exits_by_facing", ()), *piece.get("sides_by_facing", ())}


def is_line(side: Data) -> bool:
    return side["look"]["symbol"] in _LINES


def paths(tile: Data) -> list[list[str]]:
    """The exits of each, with the sides that look like lines."""
    lines: dict[str, list[str]] = {}
    for way, side in (tile["sides"] or {}).items():
        if is_line(side):
            lines.setdefault(side["name"], []).append(way)
    return list(tile.get("paths") or lines.values())


def exits(tile: Data | None) -> list[str]:
    return [way for path in paths(tile) for way in path] if tile else []


def path_ink(looks: Looks, tile: Data, way: str | None = None, on_ground: bool = False) -> str:
    sides = tile["sides"] or {}
    lines = [side for at, side in sides.items() if is_line(side) and way in (at, None)]
    return f"bold {looks.ink((lines or [tile])[0]['look'], on_ground or bool(sides))}"


def side_sign(looks: Looks, side: Data) -> Text:
    """A side with no symbol is told by its colour, by being the only such, or by its initial."""
    look = side["look"]
    usual = looks.screen.either("░", ":") if looks.bare_sides == 1 else side["label"][:1]
    symbol = looks.declared(look) or (" " if looks.ground(look) else usual)
    return looks.screen.text(symbol, looks.ink(look, True))


def badges(looks: Looks, tile: Data) -> list[tuple[Text, str]]:
    """The symbols of a tile with sides and of its `yes` columns, each with what it means."""
    flags = [cell for row in tile["cells"] for cell in row if not cell["text"]]
    meanings = [(tile["look"], tile["name"]), *((cell["look"], cell["label"]) for cell in flags)]
    return [
        (looks.screen.text(symbol, f"bold {looks.ink(look, True)}"), meaning)
        for look, meaning in meanings
        if tile["sides"] and not tile["generated"] and (symbol := looks.declared(look))
    ]


def backdrop(looks: Looks, tile: Data) -> str:
    """The ground of a tile with sides: that of the commonest side that is only a colour."""
    plain = Counter(s["look"]["colour"] for s in tile["sides"].values() if not s["look"]["symbol"])
    colour = tile["look"]["colour"] or next((c for c, _ in plain.most_common() if c), None)
    return looks.ground({"colour": colour} if colour else _BARE_GROUND)


def fill(canvas: Canvas, cells: range, y: int, sign: Text) -> None:
    """With a letter over and over, or with one wide symbol."""
    for x in cells:
        canvas.put(x, y, sign if sign.cell_len == 1 else Text(" "))
    if 1 < sign.cell_len <= len(cells):
        canvas.put(cells[0] + (len(cells) - sign.cell_len + 1) // 2, y, sign)
