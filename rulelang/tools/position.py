"""A table, written as the lines that lay it out from an empty one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby

from rulelang.model import types
from rulelang.model.components import BLANK, NOTHING, Holder, Tracker, ZoneFamily
from rulelang.model.types import DIRECTION, PieceKind, Type, ValueKind
from rulelang.model.values import Piece
from rulelang.play.game import Game
from rulelang.play.runner import Runner
from rulelang.runtime.tabletop import Cells

_SHORT_PILE = 6
_NAMES_A_LINE = 6


class Position:
    def __init__(self, game: Game, data: bytes) -> None:
        runner = Runner(game.program).open(data)
        self._table, self._layout = runner.table, game.program.layout
        self._components = components = game.rules.components
        self.piles = [runner.reader.contents(zone) for zone in range(components.zone_count)]
        """Each zone's pieces, from the top."""
        self._zones = [runner.reader.zone(zone) for zone in range(components.zone_count)]
        self._pieces = {piece.number: piece for pile in self.piles for piece in pile}
        self.player: int = runner.table.player[0]
        self.counts: dict[str, int] = {
            "turn": runner.table.turns[0],
            "round": runner.table.rounds[0],
        }

    def lines(self, wanted: Collection[int] | None) -> Iterator[str]:
        """A long pile keeps its order only down to the `wanted` pieces; with None, wholly."""
        supply = self._components.supply
        if any(family.sight == "seen by others" for family in self._components.families):
            # Else each player would know their own cards, from having seen them taken out.
            yield "shuffle supply"
        plain = [z.number for z in self._zones if not isinstance(z.holder, Piece)]
        heaps = {
            zone: self._heap(zone, wanted) for zone in range(len(self.piles)) if zone != supply
        }
        rest = self._takers_of_the_rest({zone: heaps[zone] for zone in plain if zone != supply})
        # What lies on a piece comes last, once that piece can be found where it lies.
        for zone in plain:
            yield from () if zone == supply else self._laid(zone, heaps[zone], rest)
        on_pieces = [zone for zone in heaps if zone not in plain and self.piles[zone]]
        for zone in on_pieces:
            yield from self._laid(zone, heaps[zone], rest)
        for kind, zone in rest.items():
            way = "to" if len(heaps[zone]) == len(self.piles[zone]) else "under"
            yield f"move all {kind.name} from supply {way} {self.zone(zone)}"
        yield from (f"roll {what}" for what in self.rolled())
        for piece in self._pieces.values():
            if piece.owner != self._components.first_owners[piece.design.pieces[0]] and (
                not piece.design.kind.per_player and self._table.owners
            ):
                yield f"set {self._piece(piece)}.owner to {self._value(types.PLAYER, piece.owner)}"
        for name, (value, is_as_it_began) in self.trackers().items():
            yield from () if is_as_it_began else [f"set {name} to {value}"]
        seats = range(self._components.seats)
        yield from (f"seat({seat + 1}) is out" for seat in seats if self._table.out[0] >> seat & 1)
        if self.player:
            yield f"next turn is seat({self.player + 1})"

    def rolled(self) -> dict[str, list[Piece]]:
        """The dice that show something, by what `lines` rolls to get them so."""
        found: dict[str, list[Piece]] = {}
        for die in (piece for piece in self._pieces.values() if piece.face is not None):
            if len(die.design.kind.pieces) == 1:
                found[die.design.kind.name] = [die]
            elif die.zone != self._components.supply:
                found.setdefault(self.zone(die.zone), []).append(die)
        return found

    def _heap(self, zone: int, wanted: Collection[int] | None) -> list[Piece]:
        """The pieces at the bottom whose order does not matter."""
        pile, components = self.piles[zone], self._components
        if zone == components.box and wanted is not None:
            return pile
        if wanted is None or len(pile) <= _SHORT_PILE or self._table.places[zone]:
            return []
        if zone < components.supply or any(piece.design.kind.per_player for piece in pile):
            return []
        return pile[1 + max((n for n, p in enumerate(pile) if p.number in wanted), default=0) :]

    def _takers_of_the_rest(self, heaps: dict[int, list[Piece]]) -> dict[PieceKind, int]:
        """For each kind with none left in the supply, the zone with the largest heap of it."""
        left = {piece.design.kind for piece in self.piles[self._components.supply]}
        sizes = Counter((p.design.kind, zone) for zone, heap in heaps.items() for p in heap)
        return {
            kind: zone
            for (kind, zone), size in reversed(sizes.most_common())
            if kind not in left and not kind.children and size > 1
        }

    def _laid(self, zone: int, heap: list[Piece], rest: dict[PieceKind, int]) -> Iterator[str]:
        pile = self.piles[zone]
        if not pile:
            return
        goal, ordered = self.zone(zone), pile[: len(pile) - len(heap)]
        heap = [piece for piece in heap if rest.get(piece.design.kind) != zone]
        singles = [self._sort(p) for p in heap if len(p.design.pieces) == 1 and _is_named(p)]
        for start in range(0, len(singles), _NAMES_A_LINE):
            names = ", ".join(singles[start : start + _NAMES_A_LINE])
            yield f"move all [{names}] from supply to {goal}"
        for sort, count in Counter(s for s in map(self._sort, heap) if s not in singles).items():
            yield f"move {count} {sort} from supply to {goal}"
        order = ordered if self._table.places[zone] else reversed(ordered)
        for (sort, turned), run in groupby(order, lambda p: (self._sort(p), self._turned(p))):
            yield f"move {len([*run])} {sort} from supply to {goal}{turned}"

    def _sort(self, piece: Piece) -> str:
        design = piece.design
        name = f'"{design.name}"' if _is_named(piece) else design.kind.name
        first_owner = self._components.first_owners[piece.number]
        if design.kind.per_player:
            owner = piece.owner if piece.owner != NOTHING else first_owner
            return f"{name} owned by seat({owner + 1})"
        return name

    def arrivals(self, zone: int, before: Position) -> dict[str, int]:
        """Of each sort of piece that has come into the zone, how many it now holds."""
        old, new = (Counter(map(self._sort, each.piles[zone])) for each in (before, self))
        return {sort: new[sort] for sort in new - old}

    def _turned(self, piece: Piece) -> str:
        is_turned = piece.facing and not piece.design.kind.faces
        return f" turned {DIRECTION.values[piece.facing]}" if is_turned else ""

    def zone(self, number: int) -> str:
        zone = self._zones[number]
        if zone.family is None:
            return self._square(number)
        holder = zone.holder.number if isinstance(zone.holder, Piece) else zone.holder
        return self._held(zone.family, holder)

    def _square(self, number: int) -> str:
        components, square = self._components, self._components.squares[number]
        board = square.board
        if square.beside:
            host, way = square.beside
            if board.shape == "edges":
                return f"edge({self._square(host)}, {DIRECTION.values[way]})"
            corners = components.squares[host].corners
            return f"corners({self._square(host)})[{corners.index(number) + 1}]"
        if len(components.declared_boards()) == 1 and not board.original and board.sides:
            return square.name
        whose = f"seat({board.owner + 1})." if board.original else ""
        return f"{whose}{(board.original or board).name}[{number - board.squares.start + 1}]"

    def _held(self, thing: ZoneFamily | Tracker, holder: int) -> str:
        name = thing.name
        if one_of := thing.one_of:
            name = f"{one_of.series.name}[{self._value(one_of.series.key, one_of.key)}]"
        return name if thing.per == "game" else f"{self._holder(thing.per, holder)}.{name}"

    def _holder(self, per: Holder, holder: int) -> str:
        if isinstance(per, PieceKind):
            return self._piece(self._pieces[holder])
        kinds: dict[str, Type] = {"player": types.PLAYER, "team": types.TEAM}
        return str(self._value(kinds.get(per, types.SQUARE), holder))

    def _piece(self, piece: Piece) -> str:
        if len(piece.design.pieces) == 1 and _is_named(piece):
            return f"first({self._sort(piece)} in {self.zone(piece.zone)})"
        numbers = [other.number for other in self.piles[piece.zone]]
        position = numbers.index(piece.number)
        return (
            f"{self.zone(piece.zone)}[{position + 1}]"
            if position
            else f"top({self.zone(piece.zone)})"
        )

    def _value(self, type: Type, word: int) -> str | None:
        """None if rules have no way to write it."""
        if word == NOTHING and type.may_be_nothing:
            return "nothing"
        if isinstance(type, PieceKind):
            return self._piece(self._pieces[word])
        if isinstance(type, ValueKind):
            return type.values[word]
        if type.is_place:
            return self.zone(word)
        if type is types.TEXT:
            return next(f'"{text}"' for text, n in self._components.texts.items() if n == word)
        written: dict[Type, str] = {
            types.NUMBER: str(word),
            types.YES_NO: "yes" if word else "no",
            types.PLAYER: f"seat({word + 1})",
            types.TEAM: f"seat({word + 1}).team",
        }
        return None if word == BLANK else written.get(type)

    def trackers(self, is_shown: bool = False) -> dict[str, tuple[str, bool]]:
        """By what rules call each: its value, and whether it still has its first one."""
        found = {}
        for tracker, column in self._layout.trackers.items():
            cells: Cells = getattr(self._table, column.name)
            for index, holder in enumerate(() if is_shown and tracker.quiet else tracker.holders):
                if value := self._value(tracker.type, cells[index]):
                    found[self._held(tracker, holder)] = value, cells[index] == tracker.initial
        return found


def _is_named(piece: Piece) -> bool:
    return piece.design.name != piece.design.kind.name
