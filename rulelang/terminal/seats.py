"""Draw who sits at the table, and what each of them has."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from rulelang.bots import HUMAN
from rulelang.terminal import cards, clues, sheets, zones
from rulelang.terminal.layout import Block, beside, clipped, padded, phrases, width_of
from rulelang.terminal.looks import Data, Fit, Looks

Belongings = dict[str, Text]
"""By label."""
_WIDEST_FIGURE = 6
_LEAST_ROOM = 32


def draw_seats(looks: Looks, view: Data, sitters: Sequence[str], width: int) -> Block:
    """A line or two for each seat, or columns of figures where that takes fewer rows."""
    titles = [_title(looks, view, seat, sitters) for seat in view["seats"]]
    held = [_held(looks, view, seat) for seat in view["seats"]]
    is_alone = looks.fit is Fit.LEAST and view["seat"]
    shown = [view["seat"]] if is_alone else [seat["seat"] for seat in view["seats"]]
    sheet, hands = sheets.draw_sheets(looks, view, shown, width), _clued_hands(looks, view, width)
    if is_alone:
        lines = _lines(looks, [titles[view["seat"] - 1]], [held[view["seat"] - 1]], width)
        return _with_sheet(looks, lines, sheet, width) + hands
    lines, grid = _lines(looks, titles, held, width), _grid(looks, view, titles, held, width)
    if len(lines) > len(titles) and len(grid) <= len(lines) and width_of(grid) <= width:
        lines = grid
    lines = _with_sheet(looks, lines, sheet, width)
    for seat in view["seats"]:
        for zone in seat["zones"]:
            if seat["seat"] != view["seat"] and _is_laid_out(zone):
                lines += zones.spread(looks, zone, width, f"{zone['label']} ({seat['name']})")
    return lines + hands


def _with_sheet(looks: Looks, lines: Block, sheet: Block, width: int) -> Block:
    """Side by side where rows are scarce, beneath the sheet's heading."""
    both = beside([[Text(), *lines], sheet], 3)
    return both if sheet and looks.fit >= Fit.SHORT and width_of(both) <= width else lines + sheet


def _clued_hands(looks: Looks, view: Data, width: int) -> Block:
    """The others' hands that their holders cannot see. No screen is too short for them."""
    others = (seat for seat in view["seats"] if seat["seat"] != view["seat"])
    hands = [(s["name"], zone) for s in others for zone in s["zones"] if clues.is_clued(zone)]
    lines = [
        line
        for name, zone in hands
        for line in clues.draw_hand(looks, zone, width, f"{zone['label']} ({name})")
    ]
    if any(piece["known"] and piece["clues"] for _, zone in hands for piece in zone["pieces"]):
        lines += looks.screen.wrapped(Text("In ( ): what its holder knows.", "dim"), width=width)
    return lines


def belongings(looks: Looks, holder: Data, owner: int | None = None) -> Belongings:
    return cards.readings(looks, holder) | {
        zone["label"]: zones.contents(looks, zone, owner)
        for zone in holder["zones"]
        if zone["count"]
    }


def _is_laid_out(zone: Data) -> bool:
    """Whether a rival's pieces have more on them than a few words can say."""
    return (
        not clues.is_clued(zone)
        and zones.is_spread(zone)
        and any(map(zones.is_laden, zone["pieces"]))
    )


def _is_in_front(looks: Looks, zone: Data, seat: int) -> bool:
    """Whether all of the viewer's own zone is drawn next to the prompt."""
    is_listed = zone["sight"] == "face up" and all(map(cards.is_wordy, zone["pieces"]))
    is_listed = is_listed and not zones.is_booty(zone["pieces"], seat)
    return zones.is_spread(zone, own=True) or (is_listed and looks.fit < Fit.BRIEF)


def _held(looks: Looks, view: Data, seat: Data) -> Belongings:
    """All but the zones that are drawn elsewhere."""
    number, is_own = seat["seat"], seat["seat"] == view["seat"]
    tabled = sheets.tabled(looks, view)
    seat = seat | {
        part: [m for m in seat[part] if not m["series"] or m["series"]["name"] not in tabled]
        for part in ("trackers", "zones")
    }
    rest = [
        zone
        for zone in seat["zones"]
        if not (_is_in_front(looks, zone, number) if is_own else _is_laid_out(zone))
        and not clues.is_clued(zone)
    ]
    squares = (square for board in view["boards"] for square in board["squares"])
    pieces = [piece for square in squares for piece in square["pieces"]]
    count = 0 if any(p["secret"] for p in pieces) else sum(p["owner"] == number for p in pieces)
    on_board = {"On board": Text(str(count))} if count > 1 else {}
    return on_board | belongings(looks, seat | {"zones": rest}, number)


def _lines(looks: Looks, titles: list[Text], held: list[Belongings], width: int) -> Block:
    indent, lines = width_of(titles) + 2, []
    for title, things in zip(titles, held, strict=True):
        items = [looks.labelled(label, text) for label, text in things.items()]
        if width - indent >= min(width_of(items), _LEAST_ROOM):
            rest = phrases(looks.screen, items, max(width - indent, 1))
            lines += beside([[padded(title, indent)], rest], 0)
        else:
            lines += [title, *beside([[Text()], phrases(looks.screen, items, width - 4)], 4)]
    return lines


def _grid(
    looks: Looks, view: Data, titles: list[Text], held: list[Belongings], width: int
) -> Block:
    """What is more than a figure follows beneath."""
    screen, columns, rest = looks.screen, [[Text(), *titles]], []
    for label in dict.fromkeys(label for things in reversed(held) for label in things):
        values = [things.get(label, Text()) for things in held]
        counts = [
            Text("".join(str(z["count"]) for z in seat["zones"] if z["label"] == label), "dim")
            for seat in view["seats"]
        ]
        column = [screen.text(label, "dim"), *(v or n for v, n in zip(values, counts, strict=True))]
        if width_of(values) <= _WIDEST_FIGURE and width_of(beside([*columns, column], 2)) <= width:
            columns.append(column)
            continue
        whose = [
            value + looks.with_names(f" ({name})")
            for name, value in zip(looks.names, values, strict=True)
            if value
        ]
        rest.append(looks.labelled(label, Text(", ").join(whose)))
    if looks.fit >= Fit.BRIEF:
        rest = [clipped(screen, line, width) for line in rest]
    return beside(columns, 2) + phrases(screen, rest, width, 3)


def _title(looks: Looks, view: Data, seat: Data, sitters: Sequence[str]) -> Text:
    number, screen = seat["seat"], looks.screen
    sitter = sitters[number - 1]
    notes = ["you" if number == view["seat"] and sitter == HUMAN else sitter]
    if sitters.count(HUMAN) > 1 and sitter == HUMAN:
        notes = []
    notes += [f"team {seat['team']}"] * bool(seat["team"]) + ["out"] * seat["out"]
    symbol = looks.declared(seat["look"], owned=True)
    if not symbol and seat["look"]["colour"] in ("black", "white"):
        # Its name cannot be written in that colour.
        notes.append(seat["look"]["colour"])
    playing = number == view["player"] and view["turn"] and not view["result"]
    return Text.assemble(
        screen.either("▸ ", "> ") if playing else "  ",
        screen.text(f"{seat['name']}{f' {symbol}' if symbol else ''}", looks.seat_style(number)),
        screen.text(f" ({', '.join(notes)})" if notes else "", "dim"),
    )
