"""Draw a board of squares, of hexes or of listed spaces."""

from __future__ import annotations

from collections.abc import Collection

from rich.text import Text

from rulelang.play.words import bare_numbers
from rulelang.terminal.layout import Block, Canvas, boxed, padded, phrases, width_of
from rulelang.terminal.looks import CHOICE, HIDDEN, SECRET, Data, Fit, Looks

_STEPS = {
    **{"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)},
    **{"northeast": (1, -1), "southeast": (1, 1), "southwest": (-1, 1), "northwest": (-1, -1)},
}
_JUNCTIONS = "▪╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
"""By exits: 1 for north, 2 for east, 4 for south and 8 for west."""
_PLAIN_JUNCTIONS = "ooo+o|++o+=+++++"
_GRID = ("┌┬┐", "├┼┤", "└┴┘")
_MOST_RULED_ROWS = 10
_LIGHT = "on color(137)"
_ON_GROUND = "bold color(229)"
_THREATENED = ("!!", "on color(160)")
_LIT = ("[]", "on color(178)")
"""The signs on either side of such a square, and its ground."""


def draw_board(
    looks: Looks,
    board: Data,
    marked: Collection[str] = (),
    threatened: Collection[str] = (),
    lit: Collection[str] = (),
) -> Block:
    kind = {"squares": _Squares, "hexes": _Hexes}.get(board["shape"], _Spaces)
    drawing = kind(looks, board, marked)
    drawing.highlights = dict.fromkeys(threatened, _THREATENED) | dict.fromkeys(lit, _LIT)
    drawing.draw()
    return drawing.canvas.block(looks.screen.width) + drawing.notes()


def draw_tile(looks: Looks, tile: Data, facing: str) -> Block:
    """One tile by itself."""
    paths = tile["paths_by_facing"][facing]
    screen, ink, canvas = looks.screen, f"bold {looks.ink(tile['look'])}", Canvas()
    for y, line in enumerate(boxed(screen, [Text()], 5), -1):
        for x, letter in enumerate(line.plain, -3):
            canvas.put(x, y, Text(letter if screen.unicode or letter == " " else ".", "dim"))
    for x, letter in enumerate(_paths(looks, paths, 2), -2):
        canvas.put(x, 0, Text(letter, ink))
    for side in tile["exits_by_facing"][facing]:
        dx, dy = _STEPS[side]
        stroke = "\\" if dx == dy else "/" if dx and dy else _stroke(looks, bool(dx), True, True)
        canvas.put(dx * (2 if dy else 3), dy, Text(stroke, ink))
    return canvas.block(screen.width)


def _paths(looks: Looks, paths: list[list[str]], arm: int) -> str:
    """The row through the middle of a tile."""
    exits = [side for path in paths for side in path]
    index = sum(1 << bit for bit, side in enumerate(list(_STEPS)[:4]) if side in exits)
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


def _stroke(looks: Looks, level: bool, first: bool, second: bool) -> str:
    """Where paths reach a border, from the square before it, the one after it, or both."""
    strokes = looks.screen.either("╸╺━", "===") if level else looks.screen.either("╹╻┃", "',|")
    return strokes[first + 2 * second - 1]


class _Drawing:
    def __init__(self, looks: Looks, board: Data, marked: Collection[str]) -> None:
        self.looks = looks
        self.screen = looks.screen
        self.board = board
        self.squares: list[Data] = board["squares"]
        self.marked = marked
        self.highlights: dict[str, tuple[str, str]] = {}
        self.canvas = Canvas()
        self._crowded: list[Data] = []

    def draw(self) -> None:
        raise NotImplementedError

    def is_marked(self, square: Data) -> bool:
        return any(thing["key"] in self.marked for thing in (square, *square["pieces"]))

    def highlight(self, square: Data, x: int, y: int, reach: int) -> None:
        """Over a square that has been drawn. Its signs go where there is nothing else."""
        if square["key"] in self.highlights:
            signs, ground = self.highlights[square["key"]]
            self.canvas.paint(range(x - reach, x + reach + 1), range(y, y + 1), ground)
            for at, sign in zip((x - reach, x + reach), signs, strict=True):
                if self.canvas.is_blank(at, y) or (not self.screen.colour and reach > 1):
                    self.canvas.put(at, y, Text(sign, "bold color(231)"))

    def things(self, square: Data, on_ground: bool = False) -> list[Text]:
        """The pieces on a square, and then its trackers."""
        pieces = [*square["pieces"], *(p for zone in square["zones"] for p in zone["pieces"])]
        shown = [self._piece(piece, on_ground) for piece in pieces]
        if any(piece["secret"] for piece in pieces):
            at = next(n for n, piece in enumerate(pieces) if piece["secret"])
            shown[at] += Text("'", "bold" if on_ground else SECRET)
        return shown + [
            self.screen.text(tracker["text"], self.looks.ink(tracker["look"], on_ground))
            for tracker in square["trackers"]
            if tracker["value"]
        ]

    def _piece(self, piece: Data, on_ground: bool) -> Text:
        values = [f":{t['text']}" for t in piece["trackers"] if t["value"]]
        return self.looks.symbol(piece, on_ground) + self.screen.text("".join(values))

    def fitted(self, square: Data, things: list[Text], room: int) -> Text:
        """What does not fit is listed beneath the board."""
        text = Text().join(things)
        if text.cell_len <= room:
            return text
        self._crowded.append(square)
        return things[0] + "+" if things[0].cell_len < room else Text("+")

    def sign(self, mark: Data, usual: str, on_ground: bool = False) -> Text:
        look = mark["look"]
        symbol = self.looks.declared(look) or (usual if self.screen.colour else mark["name"][:1])
        return self.screen.text(symbol, self.looks.ink(look, on_ground))

    def label(self, square: Data) -> tuple[Text, Text]:
        """The name of its column, and that of its row."""
        letters = square["name"].rstrip("0123456789")
        return Text(letters, "dim"), Text(square["name"][len(letters) :].rjust(2), "dim")

    def notes(self) -> Block:
        notes = [
            Text(" ").join([self.screen.text(f"{square['label']}:"), *self.things(square)])
            for square in self._crowded
        ]
        pieces = [piece for square in self.squares for piece in square["pieces"]]
        on_pieces = {t["label"]: None for piece in pieces for t in piece["trackers"] if t["value"]}
        if any(piece["secret"] for piece in pieces):
            notes.append(Text(f"' is {HIDDEN}", SECRET))
        if on_pieces:
            notes.append(self.screen.text(f"After a piece: {', '.join(on_pieces)}", "dim"))
        return phrases(self.screen, notes, self.screen.width)


class _Squares(_Drawing):
    def draw(self) -> None:
        board, fits = self.board, (self.screen.width - 8) // self.board["width"]
        widest = width_of([Text().join(self.things(square)) for square in self.squares])
        self.arm = 2 if (self.looks.has_paths or widest > 3) and fits >= 6 else 1
        shaded = sum(any(self.looks.ground(m["look"]) for m in s["marks"]) for s in self.squares)
        self.chequered = max(len(self.squares) // 2, 1) <= shaded <= (len(self.squares) + 1) // 2
        is_small = fits >= 4 and board["height"] <= _MOST_RULED_ROWS and self.looks.fit < Fit.TIGHT
        self.ruled = self.looks.has_paths or (is_small and not self.chequered)
        self.pitch = (2 * self.arm + 1 + self.ruled, 1 + self.ruled)
        self.ground = self.looks.ground(board["look"])
        self.at = {(square["x"], square["y"]): square for square in self.squares}
        self.xs, self.ys = (sorted({at[n] for at in self.at}) for n in (0, 1))
        if self.ruled:
            self._rule()
        for square in self.squares:
            self._square(square)
        for square in self.squares:
            self._sides(square)
            self.highlight(square, *self._centre(square), self.arm)
        self._labels()

    def _centre(self, square: Data) -> tuple[int, int]:
        return (square["x"] - self.xs[0]) * self.pitch[0], (square["y"] - self.ys[0]) * self.pitch[
            1
        ]

    def _rule(self) -> None:
        reach, ink = self.arm + 1, "color(243)" if not self.ground else "color(233)"
        xs = range(-reach, (len(self.xs) - 1) * self.pitch[0] + reach + 1)
        ys = range(-1, 2 * len(self.ys))
        self.canvas.paint(xs, ys, self.ground)
        # In plain letters, a full grid would look like paths.
        plain = ".  " if self.looks.has_paths else "+-|"
        for y in ys:
            corners = _GRID[(y > ys[0]) + (y == ys[-1])]
            for x in xs:
                upright, level = (x + reach) % self.pitch[0] == 0, y % 2 == 1
                lines = self.screen.either(corners[(x > xs[0]) + (x == xs[-1])] + "─│", plain)
                if upright or level:
                    letter = lines[0 if upright and level else 1 if level else 2]
                    self.canvas.put(x, y, Text(letter, ink))

    def _square(self, square: Data) -> None:
        (x, y), room = self._centre(square), 2 * self.arm + 1
        marks = [mark for mark in square["marks"] if not mark["side"]]
        grounds = [self.looks.ground(mark["look"]) for mark in marks]
        covers = [
            p["look"]
            for p in square["pieces"]
            if p["look"]["shape"] == "tile" and (p["face_up"] or not p["known"])
        ]
        if covers and not _tile_on(square):
            grounds.insert(0, self.looks.ground(covers[0]))
        ground = next(filter(None, grounds), self.ground or (_LIGHT if self.chequered else ""))
        self.canvas.paint(range(x - self.arm, x + self.arm + 1), range(y, y + 1), ground)
        tile = _tile_on(square)
        rest = square | {"pieces": [piece for piece in square["pieces"] if piece is not tile]}
        things, choice = self.things(rest, bool(ground)), _ON_GROUND if ground else CHOICE
        if not things and not tile:
            things = [self.sign(m, "", True) for m in marks if self.looks.declared(m["look"])]
        if tile:
            ink = f"bold {self.looks.ink(tile['look'], bool(ground))}"
            for dx, letter in enumerate(_paths(self.looks, tile["paths"], self.arm), -self.arm):
                self.canvas.put(x + dx, y, Text(letter, ink))
        if things:
            text = self.fitted(square, things, room)
            self.canvas.centre(x, y, text)
            if self.is_marked(square) and text.cell_len < room:
                self.canvas.put(x - self.arm, y, Text("*", choice))
        elif self.is_marked(square):
            name = square["name"] if self.arm > 1 and not tile else "*"
            self.canvas.centre(x - bool(tile), y, Text(name, choice))
        elif marks and not ground and not tile:
            self.canvas.centre(x, y, Text(self.screen.either("░", ":") * room, "dim"))
        elif not self.ruled and not self.chequered:
            self.canvas.put(x, y, Text(self.screen.either("·", "."), "dim"))

    def _sides(self, square: Data) -> None:
        (x, y), tile = self._centre(square), _tile_on(square)
        for mark in square["marks"]:
            dx, dy = _STEPS.get(mark["side"], (0, 0))
            outer = (square["x"] + dx, square["y"] + dy) not in self.at
            if mark["side"] and (outer or self.ruled):
                out = self.ruled + outer
                sign = self.sign(mark, self.screen.either("■", "#"))
                self.canvas.centre(x + dx * (self.arm + out + outer), y + dy * out, sign)
        for side in tile["exits"] if tile else ():
            assert tile
            dx, dy = _STEPS[side]
            beyond = _tile_on(self.at.get((square["x"] + dx, square["y"] + dy)))
            met = bool(beyond and any(_STEPS[s] == (-dx, -dy) for s in beyond["exits"]))
            met = met or any(mark["side"] == side for mark in square["marks"])
            stroke = _stroke(self.looks, bool(dx), met or dx + dy > 0, met or dx + dy < 0)
            stroke = stroke if not (dx and dy) else "\\" if dx == dy else "/"
            ink = f"bold {self.looks.ink(tile['look'], bool(self.ground))}"
            self.canvas.put(x + dx * (self.arm + 1), y + dy, Text(stroke, ink))

    def _labels(self) -> None:
        top = [self.at[x, self.ys[0]] for x in self.xs]
        left = [self.at[self.xs[0], y] for y in self.ys]
        above = 1 + self.ruled + any(m["side"] == "north" for s in top for m in s["marks"])
        before = 3 + self.ruled + 3 * any(m["side"] == "west" for s in left for m in s["marks"])
        for square in top:
            self.canvas.centre(self._centre(square)[0], -above, self.label(square)[0])
        for square in left:
            self.canvas.put(-self.arm - before, self._centre(square)[1], self.label(square)[1])


def _tile_on(square: Data | None) -> Data | None:
    return (
        next((p for p in square["pieces"] if p["exits"] and p["face_up"]), None) if square else None
    )


class _Hexes(_Drawing):
    """Each row lies half a hex to the right of the one above."""

    def draw(self) -> None:
        board = self.board
        half = 2 if 4 * board["width"] + 2 * board["height"] + 10 <= self.screen.width else 1
        first = self.squares[0]
        centres = {
            (half * (2 * (s["x"] - first["x"]) + s["y"] - first["y"]), s["y"] - first["y"]): s
            for s in self.squares
        }
        rim = any(mark["side"] for square in self.squares for mark in square["marks"])
        for (x, y), square in centres.items():
            self.canvas.centre(x, y, self._hex(square, 2 * half))
            self.highlight(square, x, y, half - 1)
            for mark in (mark for mark in square["marks"] if mark["side"]):
                dx, dy = _STEPS[mark["side"]]
                beyond = (x + dx * half * (1 if dy else 2), y + dy)
                if beyond not in centres:
                    self.canvas.centre(*beyond, self.sign(mark, self.screen.either("▪", "#")))
            column, row = self.label(square)
            if y == 0:
                self.canvas.centre(x - half * (1 + rim), -1 - rim, column)
            if square["x"] == first["x"]:
                self.canvas.put(x - 4 - 2 * half * rim, y, row)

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
        """Paths cannot be drawn between hexes this small, so they are listed."""
        notes = [
            self.screen.text(f"{square['name']}: {'; '.join(map(', '.join, tile['paths']))}.")
            for square in self.squares
            if (tile := _tile_on(square))
        ]
        return super().notes() + phrases(self.screen, notes, self.screen.width)


class _Spaces(_Drawing):
    def draw(self) -> None:
        labels = [square["label"] for square in self.squares]
        names = [self.screen.text(label) for label in bare_numbers(labels) or labels]
        inside = [self._inside(square) for square in self.squares]
        xs, ys = (sorted({square[axis] for square in self.squares}) for axis in "xy")
        wanted = max(width_of([Text().join(things) for things in inside]), 5)
        room = min(max(width_of(names), min(wanted, self.screen.width // len(xs) - 2), 3), 16)
        across = max(self.screen.width // (room + 2), 1)
        # Rows that share no column may overlap, as the ends of a ring do.
        taken = [{s["x"] for s in self.squares if s["y"] == y} for y in ys]
        tops = [0]
        for n in range(1, len(ys)):
            clashes = [tops[m] + 3 for m in range(n) if taken[m] & taken[n]]
            tops.append(max([tops[-1] + 1, *clashes]))
        for square, name, things in zip(self.squares, names, inside, strict=True):
            band, column = divmod(xs.index(square["x"]), across)
            looks = [mark["look"] for mark in square["marks"]] + [self.board["look"]]
            owner = str(square["attributes"].get("owner")).removeprefix("Seat ")
            ink = self.looks.seat_style(int(owner)) if owner.isdecimal() else ""
            name.truncate(room)
            if self.is_marked(square):
                name = Text.assemble(name, "*" * (name.cell_len < room), style=CHOICE)
            line = padded(self.fitted(square, things, room), room, centred=True)
            box = boxed(self.screen, [line], room, ink or self.looks.ink(looks[0]), name)
            if square["key"] in self.highlights:
                signs, ground = self.highlights[square["key"]]
                box[1] = Text.assemble(signs[0], line, signs[1])
                box[1].stylize(ground)
            for y, row in enumerate(box, tops[ys.index(square["y"])] + band * (tops[-1] + 3)):
                self.canvas.put(column * (room + 2), y, row)

    def _inside(self, square: Data) -> list[Text]:
        signs = [self.sign(m, "") for m in square["marks"] if self.looks.declared(m["look"])]
        things = signs + self.things(square | {"trackers": []})
        for tracker in square["trackers"]:
            symbol = self.looks.declared(tracker["look"]) if tracker["value"] else None
            words = f"{' ' * bool(things)}{tracker['text']}{f' {symbol}' if symbol else ''}"
            ink = self.looks.ink(tracker["look"]) if tracker["value"] else "dim"
            things.append(self.screen.text(words, ink))
        return things

    def notes(self) -> Block:
        """Links are listed unless the spaces simply follow one another."""
        names = [square["name"] for square in self.squares]
        in_line = all(
            set(square["links"]) <= {names[n - 1], names[(n + 1) % len(names)]}
            for n, square in enumerate(self.squares)
        )
        labels = {square["name"]: square["label"] for square in self.squares}
        links = [
            self.screen.text(
                f"{square['label']}: to {', '.join(labels.get(n, n) for n in square['links'])}.",
                "dim",
            )
            for square in self.squares
            if square["links"] and not in_line
        ]
        return super().notes() + phrases(self.screen, links, self.screen.width)
