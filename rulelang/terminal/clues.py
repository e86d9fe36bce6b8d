"""Draw pieces of which something is known, though not by everyone or not all."""

from __future__ import annotations

from rich.text import Text

from rulelang.terminal import cards
from rulelang.terminal.layout import Block, beside, boxed, clipped, flow, padded, phrases, width_of
from rulelang.terminal.looks import Data, Fit, Looks

_WIDEST = 12
_LEAST_ROOM = 32


def is_clued(zone: Data) -> bool:
    """Whether its pieces are told apart by their positions, and by what is known of each."""
    return bool(zone["count"]) and (
        zone["sight"] == "seen by others" and not zone["mixed"] and not zone["places"]
    )


def known_of(looks: Looks, piece: Data) -> list[Text]:
    return [
        looks.screen.text(
            clue["brief"], "dim" if clue["text"] is None else f"bold {looks.ink(clue['look'])}"
        )
        for clue in piece["clues"]
    ]


def in_brief(looks: Looks, piece: Data) -> Text:
    """`red 3 (not 1)`: after a piece that is known comes what its holder knows."""
    clues = Text("; ").join(known_of(looks, piece))
    if not piece["known"]:
        return clues or cards.back(looks, piece)
    name = looks.named(piece)
    return Text.assemble(name, (" (", "dim"), clues, (")", "dim")) if clues else name


def draw_hand(looks: Looks, zone: Data, width: int, label: str, own: bool = False) -> Block:
    """Numbered as the story numbers them."""
    screen, pieces = looks.screen, zone["pieces"]
    if own and looks.fit is Fit.FULL:
        heading = looks.with_names(f"{label}: what you know of each", "dim")
        return [*screen.wrapped(heading, width=width), *flow(_framed(looks, pieces), width)]
    start = looks.labelled(label, Text())
    items = [
        Text.assemble((f"{n}:", "dim"), ("[", "dim"), in_brief(looks, piece), ("]", "dim"))
        for n, piece in enumerate(pieces, 1)
    ]
    if width - start.cell_len < _LEAST_ROOM:
        return phrases(screen, [start, *items], width, 1)
    return beside([[start], phrases(screen, items, width - start.cell_len, 1)], 0)


def _framed(looks: Looks, pieces: list[Data]) -> list[Block]:
    screen, faces = looks.screen, []
    for piece in pieces:
        facts = [looks.named(piece)] if piece["known"] else known_of(looks, piece)
        parts = [part for fact in facts for part in fact.split(", ")]
        lines = [line for part in parts for line in screen.wrapped(part, width=_WIDEST)]
        faces.append(
            [clipped(screen, line, _WIDEST) for line in lines or [cards.back(looks, piece)]]
        )
    inner, height = max(5, *map(width_of, faces)), max(map(len, faces))
    return [
        boxed(
            screen,
            [padded(line, inner, centred=True) for line in face] + [Text()] * (height - len(face)),
            inner,
            "dim",
            Text(f" {n} "),
        )
        for n, face in enumerate(faces, 1)
    ]
