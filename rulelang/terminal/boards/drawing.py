"""What the drawings of all boards share: the things on a place, and the notes beneath."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby
from types import MappingProxyType

from rich.text import Text

from rulelang.terminal.boards.places import borders
from rulelang.terminal.layout import Block, Canvas, phrases
from rulelang.terminal.looks import CHOICE, HIDDEN, SECRET, Data, Looks

Marked = Mapping[str, str]
"""The keys of what can be picked. An edge or a corner may have its number in the menu."""
UNMARKED: Marked = MappingProxyType({})
THREATENED = ("!!", "on color(160)")
LIT = ("[]", "on color(178)")
"""The signs on either side of such a square, and its ground."""
CHOICE_ON_GROUND = "bold color(229)"


class Drawing:
    def __init__(self, looks: Looks, board: Data, marked: Marked) -> None:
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
        return shown + [self._tracker(t, on_ground) for t in square["trackers"] if t["value"]]

    def _piece(self, piece: Data, on_ground: bool) -> Text:
        values = [f":{t['text']}" for t in piece["trackers"] if t["value"]]
        return self.looks.symbol(piece, on_ground) + self.screen.text("".join(values))

    def _tracker(self, tracker: Data, on_ground: bool) -> Text:
        """One of a series says which it is."""
        value = tracker["value_for"]
        which = (self.looks.declared(value["look"]) or value["label"][:1]) if value else ""
        ink = self.looks.ink((value or tracker)["look"], on_ground)
        return self.screen.text(which + tracker["text"], ink)

    def fitted(self, square: Data, things: list[Text], room: int) -> Text:
        """Alike pieces are counted if need be. What still does not fit is listed beneath."""
        for text in (Text().join(things), Text().join(self._counted(things))):
            if text.cell_len <= room:
                return text
        self._crowded.append(square)
        return things[0] + "+" if things[0].cell_len < room else Text("+")

    def _counted(self, things: list[Text]) -> list[Text]:
        counted = []
        for _, run in groupby(things):
            first, *rest = run
            if len(rest) < 2 or first.plain.isdecimal():
                counted += [first, *rest]
            else:
                counted.append(first + f"{self.screen.either('×', 'x')}{len(rest) + 1}")
        return counted

    def sign(self, mark: Data, usual: str, on_ground: bool = False) -> Text:
        look = mark["look"]
        symbol = self.looks.declared(look) or (usual if self.screen.colour else mark["name"][:1])
        return self.screen.text(symbol, self.looks.ink(look, on_ground))

    def label(self, square: Data) -> tuple[Text, Text]:
        """The name of its column, and that of its row."""
        column, row = self.board["columns"][square["x"]], self.board["rows"][square["y"]]
        return Text(column, "dim"), Text(row.rjust(2), "dim")

    def border(self, place: Data, x: int, y: int, room: int, length: int | None = None) -> None:
        """Over an edge or a corner of the outline. An edge has a `length`: 0 if it is upright."""
        on_ground = self.canvas.is_painted(x, y)
        things = self.things(place, on_ground)
        if length is not None and len(things) == len(place["pieces"]) == 1:
            things = [self._bar(place["pieces"][0], length, on_ground) or things[0]]
        usual = self.screen.either("■", "#")
        things = things or [self.sign(mark, usual, on_ground) for mark in place["marks"][:1]]
        tag = self._tag(place, room) if self.is_marked(place) else Text()
        if tag and things and things[0].cell_len + tag.cell_len > room:
            self._crowded += [place] * bool(self.things(place))
            things = []
        if text := self.fitted(place, things, max(room - tag.cell_len, 0)) + tag:
            start = x - (text.cell_len - 1) // 2
            self.canvas.clear(range(start, start + text.cell_len), y)
            self.canvas.put(start, y, text)
        self.highlight(place, x, y, 1)

    def _bar(self, piece: Data, length: int, on_ground: bool) -> Text | None:
        """A player's piece with no look to speak of lies along its edge, as a road does."""
        look, owner = piece["look"], piece["owner"]
        is_bare = look["shape"] == "round" and not self.looks.has_own_symbol(piece)
        if not (owner and is_bare and piece["face_up"]) or piece["secret"] or piece["trackers"]:
            return None
        ink = self.looks.ink(look, on_ground) if self.screen.colour else ""
        stroke = self.screen.either("━", "=") if length else self.screen.either("┃", "|")
        if not length:
            return Text(stroke + ("" if ink else str(owner)), f"bold {ink}")
        return Text(("" if ink else str(owner)).center(min(length, 3), stroke), f"bold {ink}")

    def _tag(self, place: Data, room: int) -> Text:
        """Brackets keep a number apart from a tracker's, where colour cannot."""
        number = next(
            filter(None, (self.marked.get(t["key"]) for t in (place, *place["pieces"]))), ""
        )
        if not number:
            return Text("*", CHOICE)
        if self.screen.colour:
            return Text(number, f"{CHOICE} reverse")
        return Text(next((t for t in (f"({number})", f"{number})") if len(t) <= room), number))

    def notes(self) -> Block:
        notes = [
            Text(" ").join(
                [self.screen.text(f"{square['label']}:"), *self._counted(self.things(square))]
            )
            for square in self._crowded
        ]
        pieces = [p for place in (*self.squares, *borders(self.board)) for p in place["pieces"]]
        on_pieces = {t["label"]: None for piece in pieces for t in piece["trackers"] if t["value"]}
        if any(piece["secret"] for piece in pieces):
            notes.append(Text(f"' is {HIDDEN}", SECRET))
        if on_pieces:
            notes.append(self.screen.text(f"After a piece: {', '.join(on_pieces)}", "dim"))
        return phrases(self.screen, notes, self.screen.width)
