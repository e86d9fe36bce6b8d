"""Draw a board of squares."""

from __future__ import annotations

from rich.text import Text

from rulelang.terminal.boards import square_tiles
from rulelang.terminal.boards.drawing import CHOICE_ON_GROUND, Drawing
from rulelang.terminal.boards.places import STEPS, borders, located
from rulelang.terminal.boards.tiles import exits, path_ink, tile_on
from rulelang.terminal.layout import width_of
from rulelang.terminal.looks import CHOICE, Data, Fit

_GRID = ("┌┬┐", "├┼┤", "└┴┘")
_MOST_RULED_ROWS = 10
_MOST_STARS = 24
"""More marks would outshine the pieces on a coloured board, so they are faint crosses."""
_LIGHT = "on color(137)"
_FAINT = "color(238)"


class Squares(Drawing):
    def draw(self) -> None:
        self._measure()
        self.ground = self.looks.ground(self.board["look"])
        self.at = {(square["x"], square["y"]): square for square in self.squares}
        self.mostly_marked = sum(map(self.is_marked, self.squares)) > _MOST_STARS
        self.above = 1
        if self.ruled:
            self._rule()
        for square in self.squares:
            self._square(square)
        for square in self.squares:
            self._bands(square)
        for square in self.squares:
            self._sides(square)
            self.highlight(square, *self._centre(square), self.arm)
        self._borders()
        self._labels()

    def _measure(self) -> None:
        board, looks = self.board, self.looks
        fits = (self.screen.width - 8) // board["width"]
        widest = width_of([Text().join(self.things(square)) for square in self.squares])
        needs_lines = looks.has_paths or looks.has_sides or bool(borders(board))
        self.arm = 2 if (needs_lines or widest > 3) and fits >= 6 else 1
        shaded = [s for s in self.squares if any(m["look"]["colour"] for m in s["marks"])]
        is_half = max(len(self.squares) // 2, 1) <= len(shaded) <= (len(self.squares) + 1) // 2
        self.chequered = is_half and self.screen.colour
        is_small = fits >= 4 and board["height"] <= _MOST_RULED_ROWS and looks.fit < Fit.TIGHT
        self.ruled = needs_lines or (is_small and not self.chequered)
        self.pitch = (2 * self.arm + 1 + self.ruled, 1 + self.ruled)
        self.room = 3 if borders(board) else 2 * self.arm + 1
        if not self.ruled and fits < 4 and widest < 2:
            self.pitch = (2, 1)

    def _centre(self, square: Data) -> tuple[int, int]:
        return square["x"] * self.pitch[0], square["y"] * self.pitch[1]

    def _rule(self) -> None:
        reach, ink = self.arm + 1, "color(243)" if not self.ground else "color(233)"
        xs = range(-reach, (self.board["width"] - 1) * self.pitch[0] + reach + 1)
        ys = range(-1, 2 * self.board["height"])
        # The rim of a growing board is empty, so its outer lines are the first to go.
        is_open = self.board["growing"] and self.looks.fit >= Fit.TIGHT
        rows = ys[1:-1] if is_open else ys
        self.above = 1 + (not is_open or any(s["pieces"] for s in self.squares if not s["y"]))
        self.canvas.paint(xs, rows, self.ground)
        # In plain letters, a full grid would look like paths.
        plain = (
            ".  " if self.looks.has_paths or self.looks.has_sides or borders(self.board) else "+-|"
        )
        for y in rows:
            corners = _GRID[(y > ys[0]) + (y == ys[-1])]
            for x in xs:
                upright, level = (x + reach) % self.pitch[0] == 0, y % 2 == 1
                lines = self.screen.either(corners[(x > xs[0]) + (x == xs[-1])] + "─│", plain)
                if upright or level:
                    letter = lines[0 if upright and level else 1 if level else 2]
                    self.canvas.put(x, y, Text(letter, ink))

    def _square(self, square: Data) -> None:
        (x, y), room = self._centre(square), self.room
        marks = [mark for mark in square["marks"] if not mark["side"]]
        grounds = [self.looks.ground(mark["look"]) for mark in marks]
        covers = [
            p["look"]
            for p in square["pieces"]
            if p["look"]["shape"] == "tile" and (p["face_up"] or not p["known"])
        ]
        if covers and not tile_on(square):
            grounds.insert(0, self.looks.ground(covers[0]))
        ground = next(filter(None, grounds), self.ground or (_LIGHT if self.chequered else ""))
        if self.chequered and not any(grounds) and self._is_shade(ground):
            ground = _LIGHT
        self.canvas.paint(range(x - self.arm, x + self.arm + 1), range(y, y + 1), ground)
        tile = tile_on(square)
        rest = square | {"pieces": [piece for piece in square["pieces"] if piece is not tile]}
        things, choice = self.things(rest, bool(ground)), CHOICE_ON_GROUND if ground else CHOICE
        if not things and not tile:
            things = [self.sign(m, "", True) for m in marks if self.looks.declared(m["look"])]
        if tile:
            square_tiles.face(self.looks, self.canvas, tile, x, y, self.arm, bool(ground))
        if things:
            text = self.fitted(square, things, room)
            self.canvas.centre(x, y, text)
            if self.is_marked(square) and text.cell_len < room:
                self.canvas.put(x - self.arm, y, Text("*", choice))
        elif self.is_marked(square) and self.mostly_marked and self.board["look"]["colour"]:
            self.canvas.put(x, y, Text("+", _FAINT))
        elif self.is_marked(square):
            name = square["name"] if self.arm > 1 and not tile else "*"
            self.canvas.centre(x - bool(tile), y, Text(name, choice))
        elif marks and not ground and not tile:
            self.canvas.centre(x, y, Text(self.screen.either("░", ":") * room, "dim"))
        elif not self.ruled and not self.chequered:
            self.canvas.put(x, y, Text(self.screen.either("·", "."), "dim"))

    def _is_shade(self, ground: str) -> bool:
        """Whether some squares are marked with this very ground."""
        return any(self.looks.ground(m["look"]) == ground for s in self.squares for m in s["marks"])

    def _beyond(self, square: Data, way: str) -> tuple[Data | None, str]:
        """The tile that lies that way, and the way back."""
        dx, dy = STEPS[way]
        back = next(other for other, step in STEPS.items() if step == (-dx, -dy))
        return tile_on(self.at.get((square["x"] + dx, square["y"] + dy))), back

    def _bands(self, square: Data) -> None:
        (x, y), tile = self._centre(square), tile_on(square)
        if tile and tile["sides"]:
            for way in tile["sides"]:
                beyond, back = self._beyond(square, way)
                met = beyond["sides"][back] if beyond and beyond["sides"] else None
                square_tiles.side_band(self.looks, self.canvas, tile, way, x, y, self.arm, met)

    def _sides(self, square: Data) -> None:
        (x, y), tile = self._centre(square), tile_on(square)
        for mark in square["marks"]:
            dx, dy = STEPS.get(mark["side"], (0, 0))
            outer = (square["x"] + dx, square["y"] + dy) not in self.at
            if mark["side"] and (outer or self.ruled):
                out = self.ruled + outer
                sign = self.sign(mark, self.screen.either("■", "#"))
                self.canvas.centre(x + dx * (self.arm + out + outer), y + dy * out, sign)
        for way in exits(tile):
            assert tile
            (dx, dy), (beyond, back) = STEPS[way], self._beyond(square, way)
            met = back in exits(beyond) or any(mark["side"] == way for mark in square["marks"])
            met = met or bool(tile["sides"] and not beyond)
            stroke = square_tiles.stroke(self.looks, way, met or dx + dy > 0, met or dx + dy < 0)
            ink = path_ink(self.looks, tile, way, bool(self.ground))
            self.canvas.put(x + dx * (self.arm + 1), y + dy, Text(stroke, ink))

    def _borders(self) -> None:
        reach = self.arm + 1
        for (x, y), edge in located(self.board, "edges"):
            self.border(edge, x * reach, y, reach if x % 2 else 3, 0 if x % 2 else 3)
        for (x, y), corner in located(self.board, "corners"):
            self.border(corner, x * reach, y, reach)

    def _labels(self) -> None:
        top = [square for square in self.squares if not square["y"]]
        left = [square for square in self.squares if not square["x"]]
        above = self.above + any(m["side"] == "north" for s in top for m in s["marks"])
        before = 3 + self.ruled + 3 * any(m["side"] == "west" for s in left for m in s["marks"])
        before += bool(borders(self.board))
        for square in top:
            self.canvas.centre(self._centre(square)[0], -above, self.label(square)[0])
        for square in left:
            self.canvas.put(-self.arm - before, self._centre(square)[1], self.label(square)[1])
