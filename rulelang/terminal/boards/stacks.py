"""Draw two rows of spaces with stacks of pieces, which grow toward the middle."""

from __future__ import annotations

from rich.text import Text

from rulelang.terminal.boards.drawing import CHOICE_ON_GROUND, Drawing
from rulelang.terminal.boards.places import short_names
from rulelang.terminal.looks import CHOICE, Data, Fit, Looks

_PITCH = 4
_TALLEST = 5
"""Of a taller stack, the last row gives the count."""
_STRIPES = ("color(180)", "color(52)")


def has_stacks(looks: Looks, board: Data) -> bool:
    """Whether there is nothing on it but players' stacks, each of alike pieces."""
    squares, names = board["squares"], short_names(board).values()
    fits = board["width"] * _PITCH <= looks.screen.width and looks.fit < Fit.BRIEF
    return (
        fits
        and len({square["y"] for square in squares}) == 2
        and all(name.isdecimal() for name in names)
        and not any(s["trackers"] or s["zones"] or s["marks"] for s in squares)
        and all(len({(p["name"], p["owner"]) for p in s["pieces"]}) < 2 for s in squares)
        and all(
            p["kind"] in looks.plentiful and not p["trackers"] for s in squares for p in s["pieces"]
        )
        and any(square["pieces"] for square in squares)
    )


class Stacks(Drawing):
    def draw(self) -> None:
        ground, names = self.looks.ground(self.board["look"]), short_names(self.board)
        tallest = _TALLEST - (self.looks.fit >= Fit.TIGHT)
        foot, top = 2 * tallest + 2, min(square["y"] for square in self.squares)
        for square in self.squares:
            x, is_upper = square["x"] * _PITCH, square["y"] == top
            self.canvas.paint(range(x - 1, x + _PITCH - 1), range(1, foot), ground)
            things = self.things(square, bool(ground))
            if len(things) > tallest:
                ink = CHOICE_ON_GROUND if ground else "bold"
                things[tallest - 1 :] = [Text(str(len(things)), ink)]
            stripe = _STRIPES[(square["x"] + is_upper) % 2] if ground else "dim"
            things += [Text(self.screen.either("│", ":"), stripe)] * (tallest - len(things))
            for n, thing in enumerate(things, 1):
                self.canvas.centre(x, n if is_upper else foot - n, thing)
            name, y = names[square["key"]], 0 if is_upper else foot
            label = Text(f"{name}*", CHOICE) if self.is_marked(square) else Text(name, "dim")
            self.canvas.put(x - (len(name) > 2), y, label)
            self.highlight(square, x, 1 if is_upper else foot - 1, 1)
