"""What one seat knows, as data. docs/python.md describes its keys.

It is built up from what the viewer may know, never by filtering the whole state, and it holds no
piece's number, no order within a hand, and nothing of the random generator.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

from rulelang.model import types
from rulelang.model.components import Holder, Look, Tracker, Visible
from rulelang.model.types import DIRECTION, DIRECTIONS, Board, PieceKind, Type
from rulelang.model.values import Piece, Value, Viewer, Zone
from rulelang.play import appearance
from rulelang.play.loaded_rules import LoadedRules
from rulelang.play.moves import Naming, kind_of
from rulelang.play.words import capital, seat_name, spoken
from rulelang.runtime import notes
from rulelang.runtime.ir import EXPLAIN

Data = dict[str, Any]
_DEEPEST = 3
"""How far pieces in the zones of pieces are followed."""


def view(
    game: LoadedRules, state: bytes, result: Data | None, viewer: Viewer, seat: int | None
) -> Data:
    deciding = game.runner.open(state).table.asked[0] + 1 or None
    scene = _Scene(game, result is not None, viewer)
    components, t = scene.components, scene.runner.table
    markings = scene.markings()
    scene.runner.open(state)
    data = {
        "title": game.title,
        "seat": seat,
        "cooperative": game.cooperative,
        "turn": t.turns[0],
        "round": t.rounds[0],
        "player": t.player[0] + 1,
        "deciding": deciding,
        "result": result,
        "seats": [scene.seat(number) for number in range(game.players)],
        "teams": [
            {"team": team + 1, **scene.belongings("team", team)} for team in range(components.teams)
        ],
        "boards": [scene.board(board, markings) for board in components.boards],
        **scene.belongings("game", 0),
        "dice": [
            scene.piece(p)
            for p in scene.runner.reader.contents(components.supply)
            if scene.is_lone_die(p)
        ],
        "supply": scene.stock(components.supply),
        "box": scene.stock(components.box),
    }
    return data | {"question": scene.question() if deciding and deciding == seat else None}


class _Scene:
    def __init__(self, game: LoadedRules, over: bool, viewer: Viewer) -> None:
        self.over = over
        self.runner = game.runner
        self.rules = game.rules
        self.components = self.rules.components
        self.naming = Naming(self.runner, viewer)
        self.words = self.naming.words
        self.viewer = viewer

    def look(self, target: Visible) -> Data:
        return appearance.as_data(self.components.looks.get(target, Look()))

    def seat(self, seat: int) -> Data:
        return {
            "seat": seat + 1,
            "name": seat_name(seat),
            "team": self.components.team_of(seat) + 1 or None,
            "out": bool(self.runner.table.out[0] >> seat & 1),
            "look": appearance.as_data(appearance.of_seat(self.components, seat)),
            **self.belongings("player", seat),
        }

    def belongings(self, per: Holder, holder: int, depth: int = 0) -> Data:
        """The zones and trackers of one holder."""

        def is_own(other: Holder, holders: range) -> bool:
            same = isinstance(per, PieceKind) and isinstance(other, PieceKind) and other.covers(per)
            return (same or other == per) and holder in holders

        owners = (
            1 << holder
            if per == "player"
            else self.components.team_mask(holder)
            if per == "team"
            else 0
        )
        unscreened = self.over or self.viewer.knows(owners)
        families = [
            f for f in self.components.families[2:] if is_own(f.per, f.holders) and not f.quiet
        ]
        trackers = [t for t in self.components.trackers if is_own(t.per, t.holders) and not t.quiet]
        return {
            "zones": [
                self.zone(f.first + f.holders.index(holder), unscreened, depth) for f in families
            ],
            "trackers": [self.tracker(tracker, holder, unscreened) for tracker in trackers],
        }

    def zone(self, number: int, unscreened: bool, depth: int) -> Data:
        zone, pieces = self.runner.reader.zone(number), self.runner.reader.contents(number)
        family = zone.family
        assert family
        if family.screened and not unscreened:
            pieces = [p._replace(known=0, pool=family.holds) for p in pieces]
        if family.sight.startswith("seen") and not family.places:
            pieces.sort(
                key=lambda p: (
                    (p.design.pieces.start, p.facing) if self.words.knows(p) else (2**31, 0)
                )
            )
        counts = None
        if column := family.counted_by:
            type = family.holds.columns[column]
            tally = sorted(Counter(p.design.values[column] for p in pieces).items())
            counts = {
                f"{spoken(column)} {' '.join(self.words.cell(type, value))}": n
                for value, n in tally
            }
        screen = self.naming.zone_key(zone) if family.screened and not unscreened else None
        return {
            "key": self.naming.zone_key(zone),
            "name": family.name,
            "label": capital(spoken(family.name)),
            "sight": "screened" if family.screened else family.sight,
            "places": family.places,
            "count": len(pieces),
            "counts": counts,
            "look": self.look(family),
            "pieces": [
                self.piece(p, depth, screen and f"{screen}/screened {n}")
                for n, p in enumerate(pieces)
            ],
        }

    def tracker(self, tracker: Tracker, holder: int, unscreened: bool) -> Data:
        column = self.runner.program.layout.trackers[tracker]
        word = getattr(self.runner.table, column.name)[tracker.holders.index(holder)]
        value = self.runner.reader.value(tracker.type, word)
        hidden = tracker.screened and not unscreened
        return {
            "name": tracker.name,
            "label": capital(spoken(tracker.name)),
            "value": None if hidden else self.plain(value),
            "text": "?" if hidden else self.words.value(value),
            "look": self.look(tracker),
        }

    def plain(self, value: Value) -> int | bool | str | None:
        if value.content is None or (value.type == types.NUMBER and isinstance(value.content, int)):
            return value.content
        return bool(value.content) if value.type == types.YES_NO else self.words.value(value)

    def cells(self, columns: dict[str, Type], values: dict[str, int]) -> Data:
        return {
            column: self.words.cell(type, values[column])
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
            "key": key or self.naming.piece_key(piece),
            "known": known,
            "name": self.words.noun(piece),
            "kind": kind.name,
            "back": self.words.back(piece),
            "owner": piece.owner + 1 or None,
            "place": piece.place + 1 or None,
            "look": appearance.as_data(appearance.of_piece(self.words, piece)),
            "attributes": self.cells(kind.columns, design.values) if known else {},
            "generated": known and design.generated,
            "face": self.words.face(piece),
            "facing": None if is_die else DIRECTION.values[piece.facing],
            "exits": None,
            "zones": [],
            "trackers": [],
        }
        if known and "exits" in design.values:
            turned = {
                f: self.components.turned(design.values["exits"], f)
                for f in {*self.components.sides, piece.facing}
            }
            exits = {
                DIRECTION.values[f]: self.words.cell(kind.columns["exits"], turned[f])
                for f in sorted(turned)
            }
            data |= {"exits": exits[data["facing"]], "exits_by_facing": exits}
        if depth < _DEEPEST and key is None:
            data |= self.belongings(kind, piece.number, depth + 1)
        return data

    def stock(self, zone: int) -> list[Data]:
        """Pieces that are not in play, counted."""
        pieces = [
            piece for piece in self.runner.reader.contents(zone) if not self.is_lone_die(piece)
        ]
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
                "look": appearance.as_data(appearance.of_piece(self.words, group[0])),
            }
            for (rank, name, owner), group in sorted(groups.items())
        ]

    def markings(self) -> dict[int, list[Data]]:
        """By square. They are worked out before setup, so they can give nothing away."""
        found: dict[int, list[Data]] = {}
        for index, marking in enumerate(self.rules.markings):
            places = self.runner.open(self.runner.first_state).values(f"marking {index}")[0]
            for place in (item.content for item in places.items):
                if isinstance(place, Zone):
                    square, side = place.number, None
                elif isinstance(place, int):
                    square, side = place // DIRECTIONS, DIRECTION.values[place % DIRECTIONS]
                else:
                    continue
                look = appearance.as_data(marking.look)
                mark = {"name": spoken(marking.name), "side": side, "look": look}
                found.setdefault(square, []).append(mark)
        return found

    def board(self, board: Board, markings: dict[int, list[Data]]) -> Data:
        squares = []
        for number in board.squares:
            square, reader = self.components.squares[number], self.runner.reader
            links = (
                [] if board.sides else [self.components.squares[n].name for n in square.neighbours]
            )
            squares.append(
                {
                    "key": self.naming.zone_key(reader.zone(number)),
                    "name": square.name,
                    "x": square.x,
                    "y": square.y,
                    "links": links,
                    "attributes": self.cells(board.columns, square.values),
                    "marks": markings.get(number, []),
                    "pieces": [self.piece(piece) for piece in reader.contents(number)],
                    **self.belongings("square", number),
                }
            )
        size = {"width": board.width, "height": board.height}
        return {
            "name": board.name,
            "shape": board.shape,
            **size,
            "look": self.look(board),
            "squares": squares,
        }

    def question(self) -> Data:
        question: Data = {"prompt": None, "offers": []}

        def reply(topic: notes.Reply, values: tuple[Value, ...]) -> None:
            if isinstance(topic, notes.Prompt) and topic.message:
                question["prompt"] = self.words.message(topic.message, values)
            elif isinstance(topic, notes.OnOffer):
                question["offers"].append(self.offer(topic, values))

        self.runner.run("run", EXPLAIN, reply=reply)
        return question

    def offer(self, topic: notes.OnOffer, values: tuple[Value, ...]) -> Data:
        picked = [slot.parameter for slot in topic.offer.slots]
        return {
            "action": topic.offer.name,
            "label": capital(spoken(topic.offer.name)),
            "parameters": [
                {"name": p.name, "kind": kind_of(p.type), "several": p.type.is_many} for p in picked
            ],
            "given": [self.given(p.name, v) for p, v in zip(topic.given, values, strict=True)],
        }

    def given(self, name: str, value: Value) -> Data:
        piece = self.piece(value.content) if isinstance(value.content, Piece) else None
        keys = [self.naming.key(item) for item in value.items]
        return {
            "name": name,
            "kind": kind_of(value.type),
            "text": self.words.value(value),
            "keys": keys,
            "piece": piece,
        }
