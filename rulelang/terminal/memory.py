"""What a seat has seen, of the pieces that lie hidden from it now."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from rulelang.terminal import zones
from rulelang.terminal.boards import places
from rulelang.terminal.layout import Block
from rulelang.terminal.looks import Data, Looks


def _holders(view: Data) -> list[tuple[str, Data]]:
    holders = [("", view), *((f"{seat['name']}, ", seat) for seat in view["seats"])]
    holders += [(f"Team {team['team']}, ", team) for team in view["teams"]]
    return holders + [(f"{s['label']}, ", s) for s in places.places(view)]


def has_more_to_tell(view: Data) -> bool:
    return any(_remembered(view)) or any(_long_orders(view))


def _long_orders(view: Data) -> Iterator[tuple[str, list[Data]]]:
    for whose, holder in _holders(view):
        for zone in filter(zones.has_long_order, holder["zones"]):
            yield whose + zone["label"], [p for p in zone["pieces"] if not p["face_up"]]


def _remembered(view: Data) -> Iterator[tuple[str, list[Data]]]:
    """Each place that has such pieces, and those pieces."""
    for whose, holder in _holders(view):
        held = [(whose + zone["label"], zone["pieces"]) for zone in holder["zones"]]
        for name, pieces in [*held, (whose[:-2], holder.get("pieces", []))]:
            if hidden := [piece for piece in pieces if piece["known"] and not piece["face_up"]]:
                yield name, hidden


def draw_memory(looks: Looks, view: Data) -> Block:
    lines = [
        looks.with_names(f"{name}: ") + Text(", ").join(map(looks.named, pieces))
        for name, pieces in _remembered(view)
    ]
    lines += [
        looks.with_names(f"{name}, from the top: ") + Text(", ").join(zones.runs(looks, pieces))
        for name, pieces in _long_orders(view)
    ]
    lines = lines or [Text("You have seen nothing that is hidden now.")]
    return [row for line in lines for row in looks.screen.prose(line)]
