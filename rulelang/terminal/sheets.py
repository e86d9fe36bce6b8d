"""Draw the trackers and zones that the seats have for each value, as tables and score sheets."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from rulelang.terminal import cards, clues, zones
from rulelang.terminal.layout import Block, beside, clipped, flow, padded, width_of
from rulelang.terminal.looks import Data, Fit, Looks

_WIDEST_CELL = 16
_WIDEST_NAME = 10
_TALLEST = 6
"""On a short screen, a sheet with more lines is cut into parts that stand side by side."""
_GAP = 3


def tabled(looks: Looks, view: Data) -> dict[str, list[list[Data]]]:
    """By the name of each series that suits a table: its members, for each seat."""
    found: dict[str, list[list[Data]]] = {}
    for n, seat in enumerate(view["seats"]):
        for member in (m for m in (*seat["trackers"], *seat["zones"]) if m["series"]):
            found.setdefault(member["series"]["name"], [[] for _ in view["seats"]])[n].append(
                member
            )
    return {
        name: seats
        for name, seats in found.items()
        if all(_is_brief(looks, m, n) for n, members in enumerate(seats, 1) for m in members)
    }


def _is_brief(looks: Looks, member: Data, seat: int) -> bool:
    return "pieces" not in member or not (
        zones.is_spread(member, own=True)
        or clues.is_clued(member)
        or _cell(looks, member, seat).cell_len > _WIDEST_CELL
    )


def _cell(looks: Looks, member: Data, seat: int) -> Text:
    if "pieces" in member:
        return zones.contents(looks, member, seat)
    return cards.reading(looks, member)


def draw_sheets(looks: Looks, view: Data, seats: Sequence[int], width: int) -> Block:
    """With these seats only."""
    sheets = [_sheet(looks, members, seats, width) for members in tabled(looks, view).values()]
    return flow(sheets, width, _GAP)


def _sheet(looks: Looks, members: list[list[Data]], seats: Sequence[int], width: int) -> Block:
    """A line for each value; or for each seat, if that is shorter and it is no score sheet."""
    screen, values = looks.screen, members[0]
    names = [clipped(screen, looks.with_names(looks.names[n - 1]), _WIDEST_NAME) for n in seats]
    heading = [screen.text(values[0]["series"]["label"], "dim"), *names]
    lines = [
        [cards.value_of(looks, value), *(_cell(looks, members[n - 1][at], n) for n in seats)]
        for at, value in enumerate(values)
    ]
    if len(seats) < len(values) and not any(value.get("may_be_empty") for value in values):
        turned = _aligned(list(zip(heading, *lines, strict=True)), 2)
        if width_of(turned) <= width:
            return turned
    most = 1 if looks.fit is Fit.FULL else -(-len(lines) // _TALLEST) + (looks.fit >= Fit.TIGHT)
    for parts in range(most if len(lines) > _TALLEST else 1, 0, -1):
        size = -(-len(lines) // parts)
        for gap in (2, 1):
            blocks = [
                _aligned([[Text(), *names] if at else heading, *lines[at : at + size]], gap)
                for at in range(0, len(lines), size)
            ]
            if width_of(sheet := beside(blocks, _GAP)) <= width:
                return sheet
    return _in_bands([heading, *lines], width)


def _in_bands(rows: list[list[Text]], width: int) -> Block:
    """As many seats as fit, and then the others beneath."""
    count = len(rows[0]) - 1
    while True:
        bands = [
            _aligned([[row[0], *row[at : at + count]] for row in rows], 1)
            for at in range(1, len(rows[0]), count)
        ]
        if count == 1 or max(map(width_of, bands)) <= width:
            return [line for band in bands for line in band]
        count -= 1


def _aligned(rows: Sequence[Sequence[Text]], gap: int) -> Block:
    """All but the first column go to the right, as figures do."""
    first, *widths = (width_of(list(column)) for column in zip(*rows, strict=True))
    return [
        Text(" " * gap).join(
            [
                padded(label, first),
                *(Text(" " * (w - c.cell_len)) + c for c, w in zip(cells, widths, strict=True)),
            ]
        )
        for label, *cells in rows
    ]
