"""What goes on paper, as data for the page's modules."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from rulelang import rulebook
from rulelang.play.game import Game
from rulelang.printing.notes import notes_of
from rulelang.printing.stock import Stock
from rulelang.problems import RulesError
from rulelang.rulebook import changes
from rulelang.rulebook.aid import aid
from rulelang.rulebook.document import Section, listed, paragraphs

Data = dict[str, Any]
MOST_PIECES = 3000
_ROOM_ON_A_CARD = 800
"""About how many letters fit at six points."""
_LETTERS_A_LINE = 50


class Wishes(NamedTuple):
    paper: Literal["a4", "letter"] = "a4"
    backs: bool = False
    bleed: bool = False
    one_of_each: bool = False
    ink_saving: bool = False
    everything: bool = False
    """Of a variant too, and not only what it changes."""
    square: int | None = None
    """In millimetres."""


class TooMuch(Exception):
    """In words for the user."""


def contents(game: Game, wishes: Wishes, is_for_any_number: bool = True) -> Data:
    """The rules are for the game's number of players, and the pieces for the most, if wanted."""
    box = _for_the_most(game) if is_for_any_number else game
    stock, notes = Stock(box), notes_of(game)
    *_, root = changes.lineage(box)
    is_part = root is not box and not wishes.everything
    data: Data = {
        "title": game.title,
        # A variant's cards are shuffled in with its base's.
        "on_backs": root.title,
        "wishes": wishes._asdict(),
        "is_part": is_part,
        "view": stock.view,
        "pieces": stock.pieces,
        "boards": [b["name"] for b in stock.view["boards"] if not b["growing"]],
        "dice": stock.dice,
        "sheets": stock.sheets,
        "unofficial": notes.unofficial,
        "stand_ins": {
            name: f"{stock.stand_in_label(name)}, with stand-in values: {note}"
            for name, note in notes.stand_ins.items()
        },
    }
    if is_part:
        data |= _new_in(stock, Stock(root), data["boards"])
        book, helper = _changes(game), []
    else:
        book, helper = rulebook.sections(game), aid(game)
    for entry in data["pieces"] if wishes.one_of_each else ():
        entry["copies"] = 1
    if (count := sum(entry["copies"] for entry in data["pieces"])) > MOST_PIECES:
        raise TooMuch(
            f"That is {count:,} pieces, and {MOST_PIECES:,} is the most. Print one of each."
        )
    return data | {"book": [s.as_data() for s in book], "aid": [s.as_data() for s in helper]}


def _for_the_most(game: Game) -> Game:
    """Unless the options that were chosen do not go with so many."""
    most = game.rules.player_counts[-1]
    try:
        return game if most == game.players else game.with_settings(most)
    except RulesError:
        return game


def _changes(game: Game) -> list[Section]:
    *_, root = changes.lineage(game)
    return [
        Section(title, listed(items) or paragraphs("Nothing that matters with these options."))
        for title, items, _ in changes.between(root, game)
    ]


def _drawn(entry: Data) -> list[object]:
    """A new column changes no card that leaves it blank."""
    unseen = ("attributes", "key")
    return [{k: v for k, v in entry[side].items() if k not in unseen} for side in ("face", "back")]


def _new_in(new: Stock, old: Stock, boards: list[str]) -> Data:
    """Of a piece that the base has too, only the copies beyond its own."""
    pieces = []
    for entry in new.pieces:
        same = (e for e in old.pieces if _drawn(e) == _drawn(entry))
        if (copies := entry["copies"] - sum(each["copies"] for each in same)) > 0:
            pieces.append(entry | {"copies": copies})
    known = [board["name"] for board in new.view["boards"] if board in old.view["boards"]]
    return {
        "pieces": pieces,
        "boards": [name for name in boards if name not in known],
        "dice": [die for die in new.dice if die not in old.dice],
        "sheets": [sheet for sheet in new.sheets if sheet not in old.sheets],
    }


def crowded(data: Data) -> list[str]:
    """The cards whose words will be very small, as far as can be told without a browser."""

    def letters(face: Data) -> int:
        cells = [" ".join(cell["label"] + cell["text"] for cell in row) for row in face["cells"]]
        lines = [face["name"], *cells, *(face["text"] or "").split("\n")]
        return sum(-(-len(line) // _LETTERS_A_LINE) * _LETTERS_A_LINE for line in lines)

    cards = (entry["face"] for entry in data["pieces"] if entry["form"] == "card")
    return list(dict.fromkeys(face["name"] for face in cards if letters(face) > _ROOM_ON_A_CARD))
