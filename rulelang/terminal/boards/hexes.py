"""Draw a board of hexes with a sign for each, and no outlines."""

from __future__ import annotations

from rich.text import Text

from rulelang.terminal.boards.drawing import Drawing
from rulelang.terminal.boards.places import STEPS, Point
from rulelang.terminal.boards.tiles import tile_on
from rulelang.terminal.layout import Block, phrases
from rulelang.terminal.looks import CHOICE, Data


class Hexes(Drawing):
    """Each row lies half a hex to the right of the one above."""

    def draw(self) -> None:
        board = self.board
        half = 2 if 4 * board["width"] + 2 * board["height"] + 10 <= self.screen.width else 1
        centres = {(half * (2 * s["x"] + s["y"]), s["y"]): s for s in self.squares}
        rim = any(mark["side"] for square in self.squares for mark in square["marks"])
        for (x, y), square in centres.items():
            self.canvas.centre(x, y, self._hex(square, 2 * half))
            self.highlight(square, x, y, half - 1)
            for mark in (mark for mark in square["marks"] if mark["side"]):
                dx, dy = STEPS[mark["side"]]
                beyond = (x + dx * half * (1 if dy else 2), y + dy)
                if beyond not in centres:
                    self.canvas.centre(*beyond, self.sign(mark, self.screen.either("▪", "#")))
        self.labels(centres, half * (1 + rim), 1 + rim, 4 + 2 * half * rim)

    def labels(self, centres: dict[Point, Data], left: int, up: int, before: int) -> None:
        """A column runs down to the right, so its letter stands to the upper left of it."""
        heads = {square["x"]: (at, square) for at, square in reversed(centres.items())}
        starts = {square["y"]: (at, square) for at, square in reversed(centres.items())}
        for (x, y), square in heads.values():
            self.canvas.centre(x - left, y - up, self.label(square)[0])
        # On a six-sided board some letters stand where the rows' numbers would.
        is_six_sided = any(square["y"] for _, square in heads.values())
        margin = min(x for x, _ in centres) - left
        for (x, y), square in starts.values():
            self.canvas.put((margin if is_six_sided else x) - before, y, self.label(square)[1])

    def _hex(self, square: Data, room: int) -> Text:
        if things := self.things(square):
            text = self.fitted(square, things, room)
            return text + Text("*", CHOICE) if self.is_marked(square) and room > 2 else text
        if self.is_marked(square):
            return Text(self.screen.either("∘", "*"), CHOICE.removeprefix("bold "))
        marks = [
            self.sign(m, self.screen.either("·", ".")) for m in square["marks"] if not m["side"]
        ]
        return marks[0] if marks else Text(self.screen.either("·", "."), "dim")

    def notes(self) -> Block:
        """Tiles cannot be drawn on hexes this small, so they are listed."""
        notes = [
            self.screen.text(f"{square['name']}: {_in_words(tile)}.")
            for square in self.squares
            if (tile := tile_on(square))
        ]
        return super().notes() + phrases(self.screen, notes, self.screen.width)


def _in_words(tile: Data) -> str:
    sides = [f"{way} {side['label']}" for way, side in (tile["sides"] or {}).items()]
    return "; ".join(map(", ".join, filter(None, [*tile.get("paths", ()), sides])))
