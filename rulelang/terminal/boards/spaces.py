"""Draw a board of listed spaces, each in a frame."""

from __future__ import annotations

from rich.text import Text

from rulelang.terminal.boards.drawing import Drawing
from rulelang.terminal.boards.places import short_names
from rulelang.terminal.layout import Block, boxed, padded, phrases, width_of
from rulelang.terminal.looks import CHOICE, Data, Fit

_MANY_ROWS = 6
_REST_OF_SCREEN = 6
"""Rows. A board of many rows that leaves fewer loses the feet of its frames."""


class Spaces(Drawing):
    def draw(self) -> None:
        self.names = short_names(self.board)
        names = [self.screen.text(name) for name in self.names.values()]
        inside = [self._inside(square) for square in self.squares]
        xs, ys = (sorted({square[axis] for square in self.squares}) for axis in "xy")
        wanted = max(width_of([Text().join(things) for things in inside]), 5)
        room = min(max(width_of(names), min(wanted, self.screen.width // len(xs) - 2), 3), 16)
        across = max(self.screen.width // (room + 2), 1)
        # Rows that share no column may overlap, as the ends of a ring do.
        is_tall = len(ys) >= _MANY_ROWS and self.looks.fit >= Fit.TIGHT
        rows = 2 if is_tall and 3 * len(ys) + _REST_OF_SCREEN > self.screen.height else 3
        taken = [{s["x"] for s in self.squares if s["y"] == y} for y in ys]
        tops = [0]
        for n in range(1, len(ys)):
            clashes = [tops[m] + rows for m in range(n) if taken[m] & taken[n]]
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
            for y, row in enumerate(
                box[:rows], tops[ys.index(square["y"])] + band * (tops[-1] + 3)
            ):
                self.canvas.put(column * (room + 2), y, row)

    def _inside(self, square: Data) -> list[Text]:
        marks = [m for m in square["marks"] if m["to"] or self.looks.declared(m["look"])]
        signs = [self._way(mark) if mark["to"] else self.sign(mark, "") for mark in marks]
        things = signs + self.things(square | {"trackers": []})
        for tracker in square["trackers"]:
            symbol = self.looks.declared(tracker["look"]) if tracker["value"] else None
            words = f"{' ' * bool(things)}{tracker['text']}{f' {symbol}' if symbol else ''}"
            ink = self.looks.ink(tracker["look"]) if tracker["value"] else "dim"
            things.append(self.screen.text(words, ink))
        return things

    def _way(self, mark: Data) -> Text:
        """Its sign, and where it leads if that is a space of this board."""
        end = self.names.get(mark["to"])
        words = f"{self.screen.either('→', '>')}{end}" if end else ""
        return self.sign(mark, "") + self.screen.text(words, self.looks.ink(mark["look"]))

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
