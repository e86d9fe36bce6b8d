"""Where the squares, edges and corners of a board lie, and what each can be called."""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.play.words import bare_numbers
from rulelang.terminal.looks import Data

Point = tuple[int, int]
STEPS = {
    **{"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)},
    **{"northeast": (1, -1), "southeast": (1, 1), "southwest": (-1, 1), "northwest": (-1, -1)},
}
HEX_EDGES = {
    **{"northeast": (1, -1), "east": (2, 0), "southeast": (1, 1)},
    **{"southwest": (-1, 1), "west": (-2, 0), "northwest": (-1, -1)},
}
_HEX_CORNERS = {
    **{"north": (0, -1), "northeast": (2, -1), "southeast": (2, 1)},
    **{"south": (0, 1), "southwest": (-2, 1), "northwest": (-2, -1)},
}
_AROUND = {
    ("squares", "edges"): dict(list(STEPS.items())[:4]),
    ("squares", "corners"): dict(list(STEPS.items())[4:]),
    ("hexes", "edges"): HEX_EDGES,
    ("hexes", "corners"): _HEX_CORNERS,
}


def borders(board: Data) -> list[Data]:
    """Its edges and corners, if the rules use them as places."""
    return [*board["edges"], *board["corners"]]


def places(view: Data) -> list[Data]:
    return [place for board in view["boards"] for place in (*board["squares"], *borders(board))]


def short_names(board: Data) -> dict[str, str]:
    """By key: `9` for `space 9`."""
    labels = {square["key"]: square["label"] for square in board["squares"]}
    return dict(zip(labels, bare_numbers([*labels.values()]) or labels.values(), strict=True))


def middle(board: Data, square: Data) -> Point:
    """On a lattice that has a point for each square, edge and corner. Hexes lie like bricks."""
    x, y = square["x"], square["y"]
    return (4 * x + 2 * y if board["shape"] == "hexes" else 2 * x), 2 * y


def located(board: Data, part: str) -> Iterator[tuple[Point, Data]]:
    """Each of its `edges` or `corners`, with its point."""
    middles = {square["name"]: middle(board, square) for square in board["squares"]}
    for place in board[part]:
        (x, y), (dx, dy) = middles[place["of"]], _AROUND[board["shape"], part][place["side"]]
        yield (x + dx, y + dy), place


def by_any_name(view: Data) -> dict[str, Data]:
    """Edges and corners as seen from each square: `b2 north edge` is also `b1 south edge`."""
    found = {}
    for board, part in ((b, p) for b in view["boards"] for p in ("edges", "corners") if b[p]):
        at = dict(located(board, part))
        for square in board["squares"]:
            x, y = middle(board, square)
            for side, (dx, dy) in _AROUND[board["shape"], part].items():
                if place := at.get((x + dx, y + dy)):
                    found[f"{square['name'].lower()} {side} {part.removesuffix('s')}"] = place
    return found
