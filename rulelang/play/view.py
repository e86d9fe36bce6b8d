"""What one seat knows, as data. docs/python.md describes its keys.

It is built up from what the viewer may know, never by filtering the whole state. It holds no
piece's number and nothing of the random generator. A hand is sorted, unless it is the viewer's own
and the rules go by its order.
"""

from __future__ import annotations

import contextlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rulelang.model import types
from rulelang.model.components import (
    BLANK,
    NOTHING,
    Components,
    Holder,
    Look,
    Series,
    Tracker,
    Visible,
    ZoneFamily,
)
from rulelang.model.types import CORNERS, DIRECTION, DIRECTIONS, Board, Design, PieceKind, Type
from rulelang.model.values import Piece, Value, Viewer, Zone
from rulelang.play import appearance, faces
from rulelang.play.loaded_rules import LoadedRules
from rulelang.play.moves import Naming
from rulelang.play.words import Words, capital, spoken
from rulelang.problems import RulesError
from rulelang.runtime.primitives import memories
from rulelang.runtime.tabletop import IN_ORDER

Data = dict[str, Any]
_DEEPEST = 3
"""How far pieces in the zones of pieces are followed."""


class Scene:
    """One state, opened on the game's runner, as a viewer knows it."""

    def __init__(
        self,
        game: LoadedRules,
        state: bytes,
        viewer: Viewer,
        seat: int | None,
        names: Sequence[str],
    ) -> None:
        self.game = game
        self.glossary = game.glossary
        self.runner = game.runner.open(state)
        self.over = self.runner.table.ending[0] >= 0
        self.components = game.rules.components
        self.naming = Naming(self.runner, viewer)
        self.words = Words(self.components, viewer, labels=self.glossary.labels, names=names)
        self.viewer = viewer
        self._seat = seat
        self._faces: dict[Design, Data] = {}
        self._looks: dict[object, Look] = {}
        self._held: dict[Holder, tuple[list[ZoneFamily], list[Tracker]]] = {}

    def table(self) -> Data:
        """All of a view but its `result` and its `question`."""
        game, components, t = self.game, self.components, self.runner.table
        markings, in_supply = self.markings(), self.contents(components.supply)
        teams = range(components.teams)
        return {
            "title": game.title,
            "about": self.glossary.about,
            "seat": self._seat,
            "cooperative": game.cooperative,
            "turn": t.turns[0],
            "round": t.rounds[0],
            "player": t.player[0] + 1,
            "deciding": t.asked[0] + 1 or None,
            "seats": [self.seat(number) for number in range(game.players)],
            "teams": [{"team": team + 1, **self.belongings("team", team)} for team in teams],
            "boards": [
                self.board(board, markings) for board in components.boards if not board.host
            ],
            **self.belongings("game", 0),
            "dice": [self.piece(piece) for piece in in_supply if self.is_lone_die(piece)],
            "supply": self.stock(components.supply),
            "box": self.stock(components.box),
        }

    def contents(self, zone: int) -> list[Piece]:
        """Without what has been put there secretly."""
        pieces = self.runner.reader.contents(zone)
        return [piece for piece in pieces if self.viewer.knows(piece.located)]

    def heading(self, component: ZoneFamily | Tracker | Board | Series) -> Data:
        declared = component.original or component if isinstance(component, Board) else component
        return {
            "name": component.name,
            "label": capital(self.words.name(component)),
            "help": self.glossary.help(declared),
            "look": self.look(declared),
        }

    def place_in_series(self, member: ZoneFamily | Tracker) -> Data:
        if not member.one_of:
            return {"series": None, "value_for": None}
        series, key = member.one_of
        value = series.key, key
        own = {
            "name": self.naming.words.simple(series.key, key),
            "label": capital(self.words.simple(series.key, key)),
            "help": self.glossary.help(value),
            "look": appearance.as_data(self.components.looks.get(value, Look())),
        }
        return {"series": self.heading(series), "value_for": own}

    def look(self, target: Visible) -> Data:
        return appearance.as_data(self.components.looks.get(target, Look()))

    def seat(self, seat: int) -> Data:
        return {
            "seat": seat + 1,
            "name": self.words.seat(seat),
            "team": self.components.team_of(seat) + 1 or None,
            "out": bool(self.runner.table.out[0] >> seat & 1),
            "look": appearance.as_data(appearance.of_seat(self.components, seat)),
            **self.belongings("player", seat),
        }

    def belongings(self, per: Holder, holder: int, depth: int = 0) -> Data:
        """The zones and trackers of one holder."""
        owners = (
            1 << holder
            if per == "player"
            else self.components.team_mask(holder)
            if per == "team"
            else 0
        )
        unscreened = self.over or self.viewer.knows(owners)
        held = self.held_by(per)
        families = [family for family in held[0] if holder in family.holders]
        trackers = [tracker for tracker in held[1] if holder in tracker.holders]
        return {
            "zones": [
                self.zone(f.first + f.holders.index(holder), unscreened, depth) for f in families
            ],
            "trackers": [self.tracker(tracker, holder, unscreened) for tracker in trackers]
            + [
                self.gauge(index, holder, unscreened)
                for index, gauge in enumerate(self.game.rules.gauges)
                if per == ("player" if gauge.who else "game")
            ],
        }

    def held_by(self, per: Holder) -> tuple[list[ZoneFamily], list[Tracker]]:
        """The zones and trackers that are shown, and that a holder of this sort may have."""

        def is_own(other: Holder) -> bool:
            same = isinstance(per, PieceKind) and isinstance(other, PieceKind) and other.covers(per)
            return same or other == per

        if per not in self._held:
            self._held[per] = (
                [f for f in self.components.families[2:] if is_own(f.per) and not f.quiet],
                [t for t in self.components.trackers if is_own(t.per) and not t.quiet],
            )
        return self._held[per]

    def zone(self, number: int, unscreened: bool, depth: int) -> Data:
        zone, pieces = self.runner.reader.zone(number), self.contents(number)
        family = zone.family
        assert family
        if family.screened and not unscreened:
            pieces = [p._replace(known=0, pool=family.holds) for p in pieces]
        if family.mixed:
            faceless = Design(family.holds.name, family.holds, {}, 1, family.span)
            pieces = [
                p
                if self.words.knows(p) and not p.face
                else Piece(p.number, faceless, 0, family.holds, number, NOTHING, 0, NOTHING, None)
                for p in pieces
            ]
        is_own = self.viewer.knows(self.runner.table.seen_by[number])
        keeps_order = is_own and self.game.rules.secrecy.reads_hand_order
        if family.is_hand and not family.places and not keeps_order:
            pieces.sort(
                key=lambda p: (
                    (p.design.pieces.start, p.facing) if self.words.knows(p) else (2**31, 0)
                )
            )
        counts = None
        if (column := family.counted_by) == "name":
            counts = dict(sorted(Counter(piece.design.name for piece in pieces).items()))
        elif column:
            type = family.holds.columns[column]
            tally = sorted(Counter(p.design.values[column] for p in pieces).items())
            counts = {
                f"{spoken(column)} {' '.join(self.words.cell(type, value))}": n
                for value, n in tally
            }
        screen = self.naming.zone_key(zone) if family.screened and not unscreened else None
        return {
            "key": self.naming.zone_key(zone),
            **self.heading(family),
            **self.place_in_series(family),
            "sight": "screened" if family.screened else family.sight,
            "mixed": family.mixed,
            "places": family.places,
            "count": len(pieces),
            "counts": counts,
            "room": self.room(zone),
            "sorted_by": self.sorted_by(family),
            "picked_from": family in self.glossary.picked_from,
            "pieces": [
                self.piece(p, depth, screen and f"{screen}/screened {n}")
                for n, p in enumerate(pieces)
            ],
        }

    def sorted_by(self, family: ZoneFamily) -> str | None:
        """Clues about a kind are read against all of it that lies open, so none may be buried."""
        if family.sight != "face up" or family.screened or family.places:
            return None
        columns = family.holds.columns
        clued = (c for c in columns if c in self.game.rules.clue_columns and not columns[c].is_many)
        return next(clued, None)

    def tracker(self, tracker: Tracker, holder: int, unscreened: bool) -> Data:
        column = self.runner.program.layout.trackers[tracker]
        word = getattr(self.runner.table, column.name)[tracker.holders.index(holder)]
        value = self.runner.reader.value(tracker.type, word)
        is_secret = not (self.over or self.viewer.knows(self.components.watchers(tracker, holder)))
        is_shown = not is_secret and (unscreened or not tracker.screened)
        shown = self.shown(value if is_shown else None)
        if is_shown and tracker.may_be_empty and word == BLANK:
            shown = {"value": None, "text": ""}
        return {
            **self.heading(tracker),
            **self.place_in_series(tracker),
            **shown,
            "may_be_empty": tracker.may_be_empty,
            "secret": tracker.sight != "face up" and not self.over,
        }

    def shown(self, value: Value | None) -> Data:
        if value is None:
            return {"value": None, "text": "?"}
        return {"value": self.plain(value), "text": self.words.value(value)}

    def gauge(self, index: int, holder: int, unscreened: bool) -> Data:
        """Its value is shown only if it can be worked out from what the viewer sees."""
        gauge, value = self.game.rules.gauges[index], None
        is_open = self.over or not self.game.rules.has_secrets
        seats = [seat for seat in range(self.game.players) if self.viewer.seats >> seat & 1]
        if self.over or not gauge.screened or (gauge.who and unscreened):
            with contextlib.suppress(RulesError):
                routine = f"gauge {index}" if is_open else f"gauge {index} as seen"
                *_, (value,) = (self.runner.values(routine, holder, seat) for seat in seats)
        return {
            "name": gauge.name,
            "label": capital(self.glossary.label(gauge.span) or spoken(gauge.name)),
            "help": self.glossary.help(gauge.span),
            "look": appearance.as_data(gauge.look),
            "series": None,
            "value_for": None,
            **self.shown(value),
            "may_be_empty": False,
            "secret": False,
        }

    def room(self, zone: Zone) -> int | None:
        holder, column = zone.holder, zone.family.room if zone.family else None
        if column and isinstance(holder, Piece) and self.words.knows(holder):
            return holder.design.values.get(column)
        return None

    def plain(self, value: Value) -> int | bool | str | None:
        if value.content is None or (value.type == types.NUMBER and isinstance(value.content, int)):
            return value.content
        return bool(value.content) if value.type == types.YES_NO else self.naming.words.value(value)

    def cells(self, columns: dict[str, Type], values: dict[str, int]) -> Data:
        return {
            column: self.naming.words.cell(type, values[column])
            if type.is_many
            else self.plain(self.runner.reader.value(type, values[column]))
            for column, type in columns.items()
        }

    def is_lone_die(self, piece: Piece) -> bool:
        return bool(piece.design.kind.faces) and len(piece.design.pieces) == 1

    def piece(self, piece: Piece, depth: int = 0, key: str | None = None) -> Data:
        design, known = piece.design, self.words.knows(piece)
        is_die = bool(design.kind.faces)
        kind = design.kind if known or is_die else piece.pool
        data: Data = {
            "key": self.naming.piece_key(piece) if key is None else key,
            "known": known,
            "face_up": self.viewer.knows(self.runner.reader.watchers(piece)),
            "name": self.words.noun(piece),
            "kind": kind.name,
            "back": self.words.back(piece),
            "owner": piece.owner + 1 or None,
            "place": piece.place + 1 or None,
            "look": self.look_of(piece),
            "attributes": self.cells(kind.columns, design.values) if known else {},
            **(self.printed(design) if known else {"text": None, "cells": []}),
            "generated": known and design.generated,
            "face": self.words.face(piece),
            "facing": None if is_die else DIRECTION.values[piece.facing],
            "clues": self.clues(piece, kind),
            "secret": piece.located & (everyone := self.runner.table.everyone) != everyone,
            "exits": None,
            "sides": None,
            "zones": [],
            "trackers": [],
        }
        if known and "exits" in design.values:
            turned = {
                f: self.components.turned(design.values["exits"], f)
                for f in {*self.components.sides, piece.facing}
            }
            exits = {
                DIRECTION.values[f]: self.naming.words.cell(kind.columns["exits"], turned[f])
                for f in sorted(turned)
            }
            paths = {
                DIRECTION.values[f]: [
                    self.naming.words.cell(kind.columns["exits"], path)
                    for path in self.components.paths(design, f)
                ]
                for f in sorted(turned)
            }
            data |= {"exits": exits[data["facing"]], "exits_by_facing": exits}
            data |= {"paths": paths[data["facing"]], "paths_by_facing": paths}
        if known and design.sides:
            by_facing = {
                DIRECTION.values[facing]: self.sides(design, facing)
                for facing in sorted({*self.components.sides, piece.facing})
            }
            data |= {"sides": by_facing[data["facing"]], "sides_by_facing": by_facing}
        if depth < _DEEPEST and key is None:
            data |= self.belongings(kind, piece.number, depth + 1)
        return data

    def look_of(self, piece: Piece) -> Data:
        """Worked out once for all the pieces that look alike, as most of a deck does."""
        is_shown = self.words.knows(piece) or piece.design.kind.faces
        is_on_board = piece.zone < len(self.components.squares)
        key = piece.design if is_shown else piece.pool, self.words.back(piece), piece.owner
        if (key, is_on_board) not in self._looks:
            self._looks[key, is_on_board] = appearance.of_piece(self.words, piece)
        return appearance.as_data(self._looks[key, is_on_board])

    def sides(self, tile: Design, facing: int) -> Data:
        kind, found = types.single(tile.kind.columns["sides"]), {}
        assert isinstance(kind, types.ValueKind)
        for side in self.components.sides:
            value = self.components.side_of(tile, facing, side)
            found[DIRECTION.values[side]] = {
                "name": self.naming.words.simple(kind, value),
                "label": self.words.simple(kind, value),
                "look": self.look((kind, value)),
            }
        return found

    def clues(self, piece: Piece, kind: PieceKind) -> list[Data]:
        """What the viewer has been told of a piece; if it knows the piece, what everyone has."""
        t, seats = self.runner.table, self.viewer.seats
        if not (t.mask_words and self.game.rules.clue_columns) or piece.known == t.everyone:
            return []
        is_own = seats.bit_count() == 1 and not self.words.knows(piece)
        if t.drawing[piece.zone] != IN_ORDER and not is_own:
            return []
        row = seats.bit_length() - 1 if is_own else t.seats
        return faces.clues(
            self.glossary,
            self.words,
            kind,
            lambda design: bool(
                memories.allows(t, row, piece.number, t.design_number[design.pieces.start])
            ),
            self.game.rules.clue_columns,
        )

    def printed(self, design: Design) -> Data:
        if design not in self._faces:
            rows = faces.cells(self.glossary, self.words, design)
            self._faces[design] = {"text": self.glossary.card_text(design), "cells": rows}
        return self._faces[design]

    def stock(self, zone: int) -> list[Data]:
        """Pieces that are not in play, counted, unless that would tell what is moved secretly."""
        if self.game.rules.secrecy.conceals and not self.over:
            return []
        pieces = [piece for piece in self.contents(zone) if not self.is_lone_die(piece)]
        groups: dict[tuple[int, str, int], list[Piece]] = {}
        for piece in pieces:
            rank = piece.design.pieces.start if self.words.knows(piece) else 2**31
            groups.setdefault((rank, self.words.noun(piece), piece.owner), []).append(piece)
        return [
            {
                "name": name,
                "known": rank < 2**31,
                "owner": owner + 1 or None,
                "count": len(group),
                "look": self.look_of(group[0]),
            }
            for (rank, name, owner), group in sorted(groups.items())
        ]

    def markings(self) -> dict[int, list[Data]]:
        """By square."""
        found: dict[int, list[Data]] = defaultdict(list)

        def mark(square: int, name: str, look: Look, side: str | None, to: int = NOTHING) -> None:
            key = None if to == NOTHING else self.naming.zone_key(self.runner.reader.zone(to))
            data = {"name": spoken(name), "side": side, "to": key}
            found[square].append(data | {"look": appearance.as_data(look)})

        for marking, places in self.glossary.markings:
            for type, place in ((item.type, item.content) for item in places):
                if isinstance(place, Zone):
                    mark(place.number, marking.name, marking.look, None)
                elif isinstance(place, int) and isinstance(type, types.RowType):
                    for start, end in pairwise(n for n in type.rows[place] if n != NOTHING):
                        mark(start, marking.name, marking.look, None, end)
                elif isinstance(place, int):
                    square, side = divmod(place, DIRECTIONS)
                    mark(square, marking.name, marking.look, DIRECTION.values[side])
        return found

    def board(self, board: Board, markings: dict[int, list[Data]]) -> Data:
        squares = self.components.squares
        parts = [other for other in self.components.boards if other.host is board]
        xs, ys = self.extent(board, parts)
        shown = [n for n in board.squares if squares[n].x in xs and squares[n].y in ys]
        borders = {
            part: [
                self.square(number, markings, xs, ys) | {"of": squares[host].name, "side": side}
                for number, (host, side) in _around(self.components, shown, part).items()
            ]
            for part in ("edges", "corners")
        }
        is_grid, names = bool(board.sides), self.components.column_kind.values
        columns = {squares[n].x: names[squares[n].column] for n in board.squares if is_grid}
        rows = {squares[n].y: str(squares[n].row) for n in board.squares if is_grid}
        return {
            **self.heading(board),
            "shape": board.shape,
            "width": len(xs),
            "height": len(ys),
            "columns": [columns[x] for x in xs if is_grid],
            "rows": [rows[y] for y in ys if is_grid],
            "growing": board.growing,
            "owner": board.owner + 1 or None,
            "squares": [self.square(number, markings, xs, ys) for number in shown],
            **borders,
        }

    def extent(self, board: Board, parts: list[Board]) -> tuple[range, range]:
        """What is drawn: of a growing board, as much as is used and one square around."""
        if not board.growing:
            return range(board.width), range(board.height)
        squares = self.components.squares
        used = [squares[n] for n in board.squares if self.contents(n)]
        # An edge or a corner of a square in use is drawn anyway.
        around = {n for square in used for n in (*square.edges, *square.corners)}
        apart = (n for part in parts for n in part.squares if n not in around)
        used += [squares[n] for n in apart if self.contents(n)]
        xs = [square.x for square in used] or [board.width // 2]
        ys = [square.y for square in used] or [board.height // 2]
        return (
            range(max(min(xs) - 1, 0), min(max(xs) + 2, board.width)),
            range(max(min(ys) - 1, 0), min(max(ys) + 2, board.height)),
        )

    def square(self, number: int, markings: dict[int, list[Data]], xs: range, ys: range) -> Data:
        square, board = self.components.squares[number], self.components.squares[number].board
        links = [self.components.squares[n].name for n in square.neighbours]
        return {
            "key": self.naming.zone_key(self.runner.reader.zone(number)),
            "name": square.name,
            "label": capital(self.words.simple(types.SQUARE, number)),
            **({} if board.host else {"x": square.x - xs.start, "y": square.y - ys.start}),
            "links": links if board.shape == "spaces" else [],
            "attributes": self.cells(board.columns, square.values),
            "marks": markings.get(number, []),
            "pieces": [self.piece(piece) for piece in self.contents(number)],
            **self.belongings("square", number),
        }


def _around(components: Components, hosts: list[int], part: str) -> dict[int, tuple[int, str]]:
    """The edges or corners of these squares, each with the first that has it, and which way."""
    found: dict[int, tuple[int, str]] = {}
    for host in hosts:
        square = components.squares[host]
        ways = square.board.sides if part == "edges" else CORNERS.get(square.board.shape, ())
        for way, number in zip(ways, getattr(square, part), strict=False):
            found.setdefault(number, (host, DIRECTION.values[way]))
    return found
