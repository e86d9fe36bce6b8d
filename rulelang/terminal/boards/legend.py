"""Say what the signs on a board mean, where a newcomer could not guess."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from rulelang.terminal.boards import tiles
from rulelang.terminal.boards.places import borders, short_names
from rulelang.terminal.looks import Data, Fit, Looks


def legend(looks: Looks, view: Data) -> list[Text]:
    """Where ladders lead is part of the position. The rest goes when the screen is short."""
    names = {key: name for board in view["boards"] for key, name in short_names(board).items()}
    items = [item for board in view["boards"] for item in _ways(looks, board, names)]
    if looks.fit < Fit.LEAST:
        meanings = {words: sign for b in view["boards"] for sign, words in _meanings(looks, b)}
        items += [sign + looks.with_names(f" {words}", "dim") for words, sign in meanings.items()]
    return items


def _ways(looks: Looks, board: Data, names: dict[str, str]) -> Iterator[Text]:
    ways: dict[str, tuple[Data, list[str]]] = {}
    for square in board["squares"]:
        for mark in (mark for mark in square["marks"] if mark["to"] in names):
            way = f"{names[square['key']]}{looks.screen.either('→', '>')}{names[mark['to']]}"
            ways.setdefault(mark["name"], (mark["look"], []))[1].append(way)
    for name, (look, ends) in ways.items():
        words = " ".join(filter(None, [looks.declared(look), name]))
        # A space says itself where it leads.
        words += "" if board["shape"] == "spaces" else f": {', '.join(ends)}"
        yield looks.screen.text(words, looks.ink(look))


def _meanings(looks: Looks, board: Data) -> Iterator[tuple[Text, str]]:
    pieces = [p for place in (*board["squares"], *borders(board)) for p in place["pieces"]]
    for piece in (piece for piece in pieces if piece["face_up"]):
        for side in (piece["sides"] or {}).values():
            sign = Text() + tiles.side_sign(looks, side)
            sign.stylize("" if tiles.is_line(side) else looks.ground(side["look"]))
            yield sign, side["label"]
        yield from ((badge, words.lower()) for badge, words in tiles.badges(looks, piece))
        if board["shape"] == "hexes" and len(tiles.paths(piece)) > 1:
            yield Text("a b", "bold"), "exits with the same letter are joined"
        if borders(board) and piece["look"]["shape"] == "tile" and not tiles.is_tile(piece):
            yield looks.symbol(piece), piece["name"]
        letter = looks.declared(piece["look"], True) or ""
        if letter.isupper() and looks.symbol(piece).plain == letter.lower():
            yield Text("Small letters"), f"are {looks.names[piece['owner'] - 1]}'s"
    for square in board["squares"] if borders(board) else ():
        for tracker in square["trackers"]:
            if type(tracker["value"]) is int and tracker["value"] and not tracker["series"]:
                yield Text("Number:"), tracker["label"].lower()
