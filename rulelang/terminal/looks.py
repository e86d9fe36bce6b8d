"""Turn the looks in a view into symbols and styles that this screen can show."""

from __future__ import annotations

import copy
import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from rich.text import Text

from rulelang.model.components import NOTHING
from rulelang.model.types import ValueKind, single
from rulelang.play import appearance
from rulelang.play.game import Game
from rulelang.play.words import seat_name
from rulelang.terminal.screen import Screen

Data = dict[str, Any]

# Numbers in the 256-colour palette, picked to be legible on both dark and light terminals.
_INKS = {
    **{"red": 203, "orange": 208, "yellow": 220, "green": 71, "teal": 37, "blue": 33},
    **{"purple": 135, "pink": 211, "brown": 179, "grey": 245, "gold": 214},
}
_INKS_ON_GROUND = _INKS | {"black": 16, "white": 231, "brown": 222, "blue": 117, "green": 120}
_GROUNDS = {
    **{"red": 52, "orange": 130, "yellow": 100, "green": 22, "teal": 23, "blue": 19},
    **{"purple": 54, "pink": 89, "brown": 94, "black": 236, "grey": 240, "white": 245, "gold": 136},
}
_SHAPES = {"round": "●", "pawn": "♟", "tile": "■", "card": "▮", "die": "■"}
CHOICE = "bold color(214)"
"""The style of whatever can be typed now."""
SECRET = "italic color(141)"
"""The style of what says that something is kept from a seat."""
HIDDEN = "hidden from the others"

_PLENTY = 6
_SHORT = 32
"""A screen with fewer rows never has the full table."""


class Fit(IntEnum):
    """How far the table is shrunk. Each step keeps the savings of those before."""

    FULL = 0
    SHORT = 1
    """Plain cards and dice lose their frames, and the story its turns' headings."""
    TIGHT = 2
    """Card text goes beneath the cards, many cards are listed, and a board loses its grid."""
    BRIEF = 3
    """No card has a frame or more than a line, and a seat's own cards are only named."""
    LEAST = 4
    """Rivals and legends are left out."""


def shown_face(piece: Data) -> str:
    """Of a die, or of a numbered piece that looks like one."""
    return str(piece.get("face") or (piece["name"] if piece.get("generated") else "?"))


def _hollow(symbol: str) -> str | None:
    """Unicode calls a filled shape black, and its outline white."""
    name = unicodedata.name(symbol, "")
    try:
        return unicodedata.lookup(name.replace("BLACK", "WHITE")) if "BLACK" in name else None
    except KeyError:
        return None


class Looks:
    def __init__(self, screen: Screen, game: Game, names: Sequence[str] = ()) -> None:
        components = game.rules.components
        self.screen = screen
        self.seats = [appearance.of_seat(components, seat) for seat in range(game.players)]
        self.has_paths = any("exits" in kind.columns for kind in components.any_piece.family())
        sides = {
            (single(design.kind.columns["sides"]), value)
            for design in components.designs()
            for value in design.sides
        }
        drawn = {target for target, look in components.looks.items() if look.symbol}
        self.has_sides = bool(sides)
        self.bare_sides = sum(side not in drawn for side in sides)
        """How many of the things that tiles have on their sides are without a symbol."""
        is_shared = any(board.owner == NOTHING for board in components.boards)
        self._armies = {k.name for k in components.any_piece.family() if k.per_player and is_shared}
        letters = (look.plain or "" for look in components.looks.values())
        self._has_small_letters = any(len(letter) == 1 and letter.islower() for letter in letters)
        self.plentiful = {
            design.kind.name
            for design in components.designs()
            if design.kind.per_player and len(design.pieces) >= _PLENTY * game.players
        }
        """The kinds of which each player has enough alike pieces to make stacks."""
        self._seats_symbols = {
            symbol
            for target, look in components.looks.items()
            if isinstance(target, int)
            or (isinstance(target, tuple) and not isinstance(target[0], ValueKind))
            for symbol in (look.symbol, look.plain)
        }
        symbols = [look.symbol for look in self.seats if look.symbol]
        self._seats_look_alike = not screen.colour and len(set(symbols)) < len(symbols)
        self.names = list(names) or [seat_name(seat) for seat in range(game.players)]
        longest_first = sorted(self.names, key=len, reverse=True)
        self._seats_by_name = {screen.text(n).plain: self.names.index(n) + 1 for n in longest_first}
        self._name = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, self._seats_by_name))})(?!\w)")
        self._fit: Fit | None = None

    @property
    def fit(self) -> Fit:
        is_short = self.screen.interactive and self.screen.height < _SHORT
        return Fit(is_short) if self._fit is None else self._fit

    def at(self, fit: Fit) -> Looks:
        looks = copy.copy(self)
        looks._fit = fit
        return looks

    def with_names(self, words: str, style: str = "") -> Text:
        """Each player that the words name has their own colour."""
        text = self.screen.text(words, style)
        for found in self._name.finditer(text.plain):
            text.stylize(self.seat_style(self._seats_by_name[found[1]]), *found.span())
        return text

    def labelled(self, label: str, text: Text) -> Text:
        return self.with_names(f"{label}: ", "dim") + text

    def ink(self, look: Data, on_ground: bool = False) -> str:
        """Off a painted ground, black or white may vanish, so both are left uncoloured."""
        number = (_INKS_ON_GROUND if on_ground else _INKS).get(look["colour"])
        return "" if number is None else f"color({number})"

    def back_ink(self, piece: Data) -> str:
        """The look of a piece that is only remembered is that of its face."""
        if not piece["known"]:
            return self.ink(piece["look"])
        return self.ink({"colour": piece["back"]}) or self.seat_style(piece["owner"] or 0)

    def ground(self, look: Data) -> str:
        number = _GROUNDS.get(look["colour"]) if self.screen.colour else None
        return "" if number is None else f"on color({number})"

    def seat_style(self, seat: int) -> str:
        return self.ink(self.seats[seat - 1]._asdict()) if 1 <= seat <= len(self.seats) else ""

    def declared(self, look: Data, owned: bool = False) -> str | None:
        """The look's own symbol, if it has one that can be shown."""
        if self.screen.unicode and not (owned and self._seats_look_alike):
            return look["symbol"]  # type: ignore[no-any-return]
        return look["plain"]  # type: ignore[no-any-return]

    def has_own_symbol(self, piece: Data) -> bool:
        """Whether its symbol says what it is, and not whose."""
        symbol = self.declared(piece["look"], bool(piece["owner"]))
        return bool(symbol) and symbol not in self._seats_symbols

    def _is_anyones(self, piece: Data) -> bool:
        """Whether a rival's piece could stand beside it, with the same symbol."""
        return piece["kind"] in self._armies and not piece["face"] and self.has_own_symbol(piece)

    def _owned(self, symbol: str, owner: int) -> str:
        """A symbol that all seats share: hollow for one of two, or a small letter, or numbered."""
        if len(self.seats) == 2 and len(symbol) == 1:
            if symbol.isupper() and not self._has_small_letters:
                return symbol if owner == 1 else symbol.lower()
            if hollow := _hollow(symbol):
                is_first_dark = self.seats[0].colour == "black" or self.seats[1].colour == "white"
                return hollow if owner == 1 + is_first_dark else symbol
        return f"{symbol}{owner}" if len(self.seats) > 1 else symbol

    def symbol(self, piece: Data, on_ground: bool = False) -> Text:
        """A piece in a column or two. Where colour cannot say whose it is, a number does."""
        look, owner = piece["look"], piece["owner"]
        if piece["known"] and not piece["face_up"]:
            return Text(self.screen.either("▒", "?"), f"bold {self.back_ink(piece)}")
        symbol = piece.get("face") or self.declared(look, bool(owner))
        is_inked = self.screen.colour and self.ink(look, on_ground)
        if not symbol and not piece["known"]:
            symbol = self.screen.either("▒", "?")
        elif not symbol:
            shape = _SHAPES.get(look["shape"]) if owner and self.screen.unicode else None
            symbol = shape or piece["name"][:1].upper()
            if owner and not (shape and self.screen.colour):
                symbol += str(owner)
        elif owner and self._is_anyones(piece) and not is_inked:
            symbol = self._owned(symbol, owner)
        return self.screen.text(symbol, f"bold {self.ink(look, on_ground)}")

    def named(self, piece: Data) -> Text:
        """A piece in a word or two."""
        look, symbol = piece["look"], self.declared(piece["look"], bool(piece["owner"]))
        if look["shape"] == "die":
            words = f"[{shown_face(piece)}]"
        elif piece.get("generated"):
            words = symbol if symbol and not self.left_out(piece) else piece["name"]
        elif symbol and symbol.isalnum():
            words = f"{piece['name']} ({symbol})"
        else:
            words = f"{symbol} {piece['name']}" if symbol else piece["name"]
        return self.screen.text(words, self.ink(look))

    def left_out(self, card: Data) -> str | None:
        """What a generated card's symbol leaves for its colour to say."""
        colour: str | None = card["look"]["colour"]
        return colour if colour and colour in card["attributes"].values() else None
