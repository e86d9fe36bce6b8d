"""What a seat has seen, of the pieces that lie hidden from it now."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from rulelang.terminal.layout import Block
from rulelang.terminal.looks import Data, Looks


def remembered(view: Data) -> Iterator[tuple[str, list[Data]]]:
    """Each place that has such pieces, and those pieces."""
    holders = [("", view), *((f"{seat['name']}, ", seat) for seat in view["seats"])]
    holders += [(f"Team {team['team']}, ", team) for team in view["teams"]]
    holders += [(f"{s['label']}, ", s) for board in view["boards"] for s in board["squares"]]
    for whose, holder in holders:
        places = [(whose + zone["label"], zone["pieces"]) for zone in holder["zones"]]
        for name, pieces in [*places, (whose[:-2], holder.get("pieces", []))]:
            if hidden := [piece for piece in pieces if piece["known"] and not piece["face_up"]]:
                yield name, hidden


def draw_memory(looks: Looks, view: Data) -> Block:
    lines = [
        looks.with_names(f"{name}: ") + Text(", ").join(map(looks.named, pieces))
        for name, pieces in remembered(view)
    ]
    lines = lines or [Text("You have seen nothing that is hidden now.")]
    return [row for line in lines for row in looks.screen.prose(line)]
