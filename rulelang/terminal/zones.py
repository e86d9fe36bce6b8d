"""Draw what is in a zone: as cards, or in a few words."""

from __future__ import annotations

from collections import Counter
from itertools import groupby

from rich.text import Text

from rulelang.play.words import plural, spoken
from rulelang.terminal.boards import draw_tile
from rulelang.terminal.layout import Block, boxed, flow, padded, phrases, width_of
from rulelang.terminal.looks import Data, Looks

_MOST_NAMED = 6
"""Of a larger heap, only the top is named."""
_CARD_WIDTHS = (16, 30)
_DRAWN_INSTEAD = ("back", "exits")


def tracker(looks: Looks, data: Data) -> Text:
    symbol = looks.declared(data["look"])
    value = f"{symbol} {data['text']}" if symbol else data["text"]
    return _labelled(looks, data["label"], looks.screen.text(value, looks.ink(data["look"])))


def _labelled(looks: Looks, label: str, text: Text) -> Text:
    return looks.screen.text(f"{label}: ", "dim") + text


def summary(looks: Looks, zone: Data, owner: int | None = None) -> Text:
    """The zone on one line. `owner` is the seat whose pieces need no name here."""
    return _labelled(looks, zone["label"], _contents(looks, zone, owner))


def _contents(looks: Looks, zone: Data, owner: int | None) -> Text:
    pieces, screen = zone["pieces"], looks.screen
    if not pieces:
        return Text("none", "dim")
    if all(piece["look"]["shape"] == "die" for piece in pieces):
        return Text(" ").join(looks.named(piece) for piece in pieces)
    if all(p["known"] and p["look"]["shape"] in ("pawn", "round") for p in pieces) and any(
        piece["owner"] or piece["look"]["shape"] == "pawn" for piece in pieces
    ):
        return _pawns(looks, pieces, owner)
    known = [piece for piece in pieces if piece["known"]]
    if not known or zone["sight"] == "face down":
        details = [f"{n} of {what}" for what, n in (zone["counts"] or {}).items()]
        if pieces[0]["back"] and zone["sight"] == "face down":
            details.append(f"{pieces[0]['back']} on top")
        return screen.text(f"{len(pieces)} ({', '.join(details)})" if details else str(len(pieces)))
    groups: dict[tuple[str, int], list[Data]] = {}
    for piece in known if zone["sight"] != "face up" else reversed(known):
        groups.setdefault((piece["name"], piece["owner"]), []).append(piece)
    if zone["sight"] == "face up" and len(groups) > _MOST_NAMED:
        return Text.assemble(f"{len(pieces)}, ", looks.named(pieces[0]), " on top")
    names = [_group(looks, group, owner) for group in groups.values()]
    if len(known) < len(pieces):
        return Text.assemble(f"{len(pieces)}, with ", Text(", ").join(names))
    is_heap = owner is None and zone["sight"] == "face up" and 1 < len(names) == len(pieces)
    on_top = is_heap and pieces[0]["look"]["shape"] == "card" and not pieces[0]["owner"]
    return Text(", ").join(names) + (" on top" if on_top else "")


def _group(looks: Looks, group: list[Data], owner: int | None) -> Text:
    piece = group[0]
    text = looks.named(piece)
    if len(group) > 1:
        text = Text(f"{len(group)} ") + looks.named(piece | {"name": plural(piece["name"])})
    if piece["owner"] not in (None, owner):
        text.append(f" (Seat {piece['owner']})", looks.seat_style(piece["owner"]))
    return text


def _pawns(looks: Looks, pieces: list[Data], owner: int | None) -> Text:
    groups = []
    ordered = sorted(pieces, key=lambda p: (p["owner"] is None, p["owner"], p["name"]))
    for (seat, _), same in groupby(ordered, lambda p: (p["owner"], p["name"])):
        group = list(same)
        symbol, ink = looks.symbol(group[0]), looks.ink(group[0]["look"])
        if seat is not None and seat == owner:
            groups.append(looks.screen.text(str(len(group)), ink))
        elif seat is not None:
            groups.append(looks.screen.text(f"Seat {seat} {_times(looks)}{len(group)}", ink))
        else:
            groups.append(symbol + Text(f" {_times(looks)}{len(group)}", ink))
    if len(groups) > 1 and all(piece["owner"] == owner for piece in pieces):
        names = Counter(piece["name"] for piece in pieces)
        return looks.screen.text(
            ", ".join(f"{n} {plural(x) if n > 1 else x}" for x, n in names.items())
        )
    return Text(", ").join(groups)


def _times(looks: Looks) -> str:
    return looks.screen.either("×", "x")


def is_spread(zone: Data, own: bool = False) -> bool:
    """Whether its pieces are worth drawing one by one."""
    if zone["places"] or any(piece["zones"] or piece["trackers"] for piece in zone["pieces"]):
        return zone["sight"] != "face down" or bool(zone["places"])
    shapes = {piece["look"]["shape"] if piece["known"] else None for piece in zone["pieces"]}
    if own and zone["sight"].startswith("seen"):
        return bool(shapes) and shapes <= {"card", "tile", "die"}
    return shapes == {"die"} and zone["sight"] == "face up"


def spread(looks: Looks, zone: Data, width: int, label: str | None = None) -> Block:
    """The zone's pieces side by side, under its name."""
    pieces: list[Data | None] = list(zone["pieces"])
    if zone["places"]:
        at = {piece["place"]: piece for piece in zone["pieces"]}
        pieces = [at.get(place) for place in range(1, zone["places"] + 1)]
    across = min(len(pieces), max(width // (_CARD_WIDTHS[0] + 8), 1))
    room = min(max((width + 1) // across - 3, _CARD_WIDTHS[0]), _CARD_WIDTHS[1])
    faces = [_face(looks, piece, room) if piece else [] for piece in pieces]
    inner, height = max(max(map(width_of, faces)), 2), max(max(map(len, faces)), 1)
    cards = [
        draw_tile(looks, piece, piece["exits"])
        if piece and piece["exits"]
        else boxed(
            looks.screen,
            face + [Text()] * (height - len(face)),
            inner,
            looks.ink(piece["look"]) if piece else "dim",
        )
        for piece, face in zip(pieces, faces, strict=True)
    ]
    gap = int(sum(width_of(card) + 1 for card in cards) <= width + 1)
    return [looks.screen.text(label or zone["label"], "dim"), *flow(cards, width, gap)]


def _face(looks: Looks, piece: Data, room: int) -> Block:
    screen, ink = looks.screen, looks.ink(piece["look"])
    if piece["look"]["shape"] == "die":
        return [screen.text(f" {piece['face'] or '?'} ", f"bold {ink}")]
    if not piece["known"]:
        return [screen.text(piece["back"] or screen.either("▒▒▒", "???"), ink)]
    if piece["generated"] and looks.declared(piece["look"]):
        words = looks.left_out(piece)
        lines = [padded(looks.symbol(piece), 3), *([screen.text(words, ink)] if words else [])]
    else:
        title = looks.named(piece)
        title.stylize("bold")
        lines = screen.wrapped(title, width=room) + phrases(screen, facts(looks, piece), room)
    lines += phrases(screen, [tracker(looks, data) for data in piece["trackers"]], room)
    for zone in piece["zones"]:
        groups = summary(looks, zone).split(", ")
        lines += phrases(screen, groups, room)
    return lines


def facts(looks: Looks, piece: Data) -> list[Text]:
    """What is printed on a piece, leaving out blanks."""
    found = []
    for column, value in piece["attributes"].items():
        if value and column not in _DRAWN_INSTEAD and not piece["generated"]:
            words = ", ".join(value) if isinstance(value, list) else str(value)
            name = looks.screen.text(spoken(column), "dim")
            found.append(name if value is True else name + looks.screen.text(f" {words}"))
    return found
