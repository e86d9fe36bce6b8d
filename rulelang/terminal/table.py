"""Draw the whole table as one seat sees it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from rich.text import Text

from rulelang.terminal import cards, clues, seats, zones
from rulelang.terminal.boards import UNMARKED, Marked, draw_board, draw_tile
from rulelang.terminal.boards.legend import legend
from rulelang.terminal.boards.tiles import is_tile
from rulelang.terminal.choices import pieces_by_key
from rulelang.terminal.layout import Block, beside, flow, phrases, width_of
from rulelang.terminal.looks import Data, Fit, Looks
from rulelang.terminal.memory import has_more_to_tell

_NARROWEST_PANEL = 32
_NARROWEST_SQUEEZED = 20
"""Beside a board that leaves no rows beneath it."""
_GAP = 3


def draw_table(
    looks: Looks,
    view: Data,
    names: Sequence[str],
    marked: Marked = UNMARKED,
    lit: Collection[str] = (),
) -> Block:
    """`names` says who sits in each seat. `marked` holds the keys of what can be picked, and `lit`
    those of the squares that ended the game."""
    width, offers = looks.screen.width, (view["question"] or {}).get("offers", [])
    given = [g for offer in offers for g in offer["given"] if g["kind"] == "square"]
    threatened = {key for square in given for key in square["keys"]}
    is_titled = len(view["boards"]) > 1
    drawings = [
        [looks.screen.text(board["label"], "dim")] * is_titled
        + draw_board(looks, board, marked, threatened, lit)
        for board in view["boards"]
    ]
    boards = (
        flow(drawings, width, _GAP) if is_titled else [row for each in drawings for row in each]
    )
    spare = width - width_of(boards) - _GAP
    is_squeezed = looks.fit >= Fit.BRIEF and len(boards) > looks.screen.height // 2
    if boards and spare >= (_NARROWEST_SQUEEZED if is_squeezed else _NARROWEST_PANEL):
        panel = _Panel(looks, view, spare)
        middle = beside(
            [
                boards,
                [Text(), *seats.draw_seats(looks, view, names, spare), Text(), *panel.common()],
            ],
            _GAP,
        )
        middle += _Panel(looks, view, width).spreads()
    else:
        panel = _Panel(looks, view, width)
        middle = [
            *boards,
            *panel.spreads(with_common=True),
            *seats.draw_seats(looks, view, names, width),
        ]
    return [_headline(looks, view), *middle, *_Panel(looks, view, width).own()]


def shows_dice(view: Data) -> bool:
    return any(piece["face"] for piece in pieces_by_key(view).values())


def _headline(looks: Looks, view: Data) -> Text:
    screen = looks.screen
    moment = [f"round {view['round']}"] * bool(view["round"])
    moment.append(
        "the end" if view["result"] else f"turn {view['turn']}" if view["turn"] else "setup"
    )
    rule = screen.either("─", "-")
    line = Text.assemble(
        (f"{rule * 2} ", "dim"), screen.text(view["title"], "bold"), f", {', '.join(moment)} "
    )
    commands = ["rules", "? NAME", *["seen"] * has_more_to_tell(view)]
    commands += [*["look"] * (looks.fit >= Fit.BRIEF), "help"]
    tail = f" {', '.join(commands)} {rule * 2}"
    if not view["question"] or line.cell_len + len(tail) >= screen.width:
        tail = ""
    line.append(rule * (screen.width - line.cell_len - len(tail)) + tail, "dim")
    line.truncate(screen.width)
    return line


class _Panel:
    def __init__(self, looks: Looks, view: Data, width: int) -> None:
        self.looks = looks
        self.screen = looks.screen
        self.view = view
        self.width = width

    def spreads(self, with_common: bool = False) -> Block:
        """Rows of cards; what else lies in the middle goes beside the last, if there is room."""
        shown = [zone for zone in self.view["zones"] if zones.is_spread(zone)]
        shown = [zone for zone in shown if zone["count"] or self.view["turn"]]
        blocks = [zones.spread(self.looks, zone, self.width) for zone in shown]
        if with_common and self.looks.fit >= Fit.SHORT:
            lines = [block[0] for block in blocks if len(block) == 1]
            large = [block for block in blocks if len(block) > 1]
            return flow(large, self.width, _GAP) + self.common(lines)
        if with_common:
            small = [block for block in blocks if width_of(block) < self.width // 2]
            spare = self.width - sum(width_of(block) + _GAP for block in small)
            room = spare if spare >= _NARROWEST_PANEL else self.width
            common = _Panel(self.looks, self.view, room).common()
            blocks += [[Text(), *common] if small and room == spare else common] if common else []
        return flow(blocks, self.width, _GAP)

    def common(self, first: Sequence[Text] = ()) -> Block:
        """The trackers, heaps and dice that belong to nobody."""
        looks, view = self.looks, self.view
        items = [*first, *cards.trackers(looks, view)]
        heaps = [zone for zone in view["zones"] if zone["count"] and not zones.is_spread(zone)]
        tiles = [zone for zone in heaps if zone["count"] == 1 and self._is_in_hand(zone)]
        items += [zones.summary(looks, zone) for zone in heaps if zone not in tiles]
        if dice := [looks.named(die) for die in view["dice"] if die["face"]]:
            label = Text("Dice:" if len(dice) > 1 else "Die:", "dim")
            items.append(Text(" ").join([label, *dice]))
        for team in view["teams"]:
            if belongings := [
                looks.labelled(*item) for item in seats.belongings(looks, team).items()
            ]:
                items.append(Text("  ").join([Text(f"Team {team['team']}", "bold"), *belongings]))
        lines = phrases(self.screen, items, self.width, _GAP)
        for zone in tiles:
            tile = zone["pieces"][0]
            picture = draw_tile(looks, tile, tile["facing"])
            name = phrases(self.screen, [zones.summary(looks, zone)], self.width)
            both = beside([[Text(), *name], picture], 2)
            lines += [Text()] * (looks.fit < Fit.BRIEF)
            lines += both if width_of(both) <= self.width else name + picture
        return lines + phrases(self.screen, legend(looks, view), self.width)

    def _is_in_hand(self, zone: Data) -> bool:
        """Whether the question is about the tile that lies here."""
        offers = (self.view["question"] or {}).get("offers", [])
        keys = [key for offer in offers for given in offer["given"] for key in given["keys"]]
        return is_tile(zone["pieces"][0]) and zone["pieces"][0]["key"] in keys

    def own(self) -> Block:
        """The viewer's hand, nearest to the prompt."""
        if self.view["seat"] is None:
            return []
        seat = self.view["seats"][self.view["seat"] - 1]
        held = [zone for zone in seat["zones"] if zone["count"] and zones.is_spread(zone, own=True)]
        held = [zone for zone in held if not clues.is_clued(zone)]
        wordy = [zone for zone in held if any(map(cards.is_wordy, zone["pieces"]))]
        # Beside a hand of plain cards, those with much printed on them take one line each.
        listed = wordy if len(wordy) < len(held) or self.looks.fit >= Fit.TIGHT else []
        blocks = [
            zones.spread(self.looks, zone, self.width, f"{zone['label']} (yours)")
            for zone in held
            if zone not in listed
        ]
        blocks += [
            clues.draw_hand(self.looks, zone, self.width, f"{zone['label']} (yours)", own=True)
            for zone in seat["zones"]
            if clues.is_clued(zone)
        ]
        lines = []
        # What the seat's other cards do is printed on them, and matters as much as its hand.
        for zone in seat["zones"]:
            is_open = zone["sight"] == "face up" and not zones.is_booty(
                zone["pieces"], seat["seat"]
            )
            if zone in listed or (is_open and zone not in held):
                lines += self._notes(zone, zone in listed)
        return lines + flow(blocks, self.width, _GAP)

    def _notes(self, zone: Data, all_of_them: bool) -> Block:
        piles: dict[str, list[Data]] = {}
        for piece in zone["pieces"]:
            if all_of_them or cards.is_wordy(piece):
                piles.setdefault(piece["key"], []).append(piece)
        if not piles or (self.looks.fit >= Fit.BRIEF and not all_of_them):
            return []
        if self.looks.fit >= Fit.BRIEF:
            return phrases(self.screen, [zones.summary(self.looks, zone)], self.width)
        label = self.looks.labelled(zone["label"], Text())
        rows = zones.listed(self.looks, list(piles.values()), max(self.width - label.cell_len, 20))
        return beside([[label], rows], 0)
