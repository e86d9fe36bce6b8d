"""Which kinds of piece may ever lie where without everyone knowing them."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import ZoneFamily
from rulelang.model.rules import Rules
from rulelang.model.types import Board, PieceKind, Sort, Type, ZoneType

Place: TypeAlias = ZoneFamily | Board
Places: TypeAlias = frozenset[Place]
Kinds: TypeAlias = frozenset[PieceKind]


def is_open(place: Place) -> bool:
    return not place.hidden if isinstance(place, Board) else place.sight == "face up"


def is_quiet(place: Place) -> bool:
    return isinstance(place, ZoneFamily) and place.quiet


def is_out_of_sight(place: Place) -> bool:
    """Face up, and yet not on everyone's table."""
    return isinstance(place, ZoneFamily) and is_open(place) and (place.quiet or place.screened)


def is_hand(place: Place) -> bool:
    return isinstance(place, ZoneFamily) and place.is_hand


def is_bag(place: Place) -> bool:
    return isinstance(place, ZoneFamily) and place.mixed


@functools.lru_cache(1024)
def kinds_in(type: Type) -> Kinds:
    kind = types.single(types.single(type))
    family = kind.family() if isinstance(kind, PieceKind) else ()
    return frozenset(member for member in family if member.designs)


def _named_by(line: s.Statement) -> Iterator[tuple[t.Local, t.Term]]:
    match line:
        case s.Let(local=local, value=value) | s.Set(target=t.Variable(local=local), value=value):
            yield local, value
        case s.Pick(local=local, source=source) | s.ForEach(item=local, source=source):
            yield local, source
        case s.Do():
            yield from zip(line.procedure.parameters, line.arguments, strict=True)
        case s.Ask():
            for offer in line.offers:
                yield from (*offer.fixed.items(), *offer.action.domains.items())
    if isinstance(line, s.Do | s.Usual) and line.result:
        yield line.result, t.Constant(line.result.type, line.span, 0)


class Murk:
    def __init__(self, rules: Rules, lines: list[s.Statement], conceals: bool) -> None:
        self._components = components = rules.components
        self._boards: Places = frozenset(components.declared_boards())
        self.everywhere: Places = self._boards.union(components.families)
        self._lying: dict[Place, set[PieceKind]] = defaultdict(set)
        self._murky: dict[Place, set[PieceKind]] = defaultdict(set)
        self._lying[components.families[0]] |= kinds_in(components.any_piece)
        self._homes: dict[t.Term, Places] = {}
        self._places: dict[t.Term, Places] = {}
        self._mixed: dict[s.Statement, Kinds] = {}
        self._counted: set[tuple[Place, Sort]] = set()
        self._conceals, self._meanings = conceals, defaultdict[t.Local, list[t.Term]](list)
        for local, meaning in (pair for line in lines for pair in _named_by(line)):
            self._meanings[local].append(meaning)
        self._handling = [line for line in lines if isinstance(line, s.Move | s.Shuffle | s.Roll)]
        before = None
        while before != (now := self._size()):
            before = now
            for line in self._handling:
                self._follow(line)
            for place in self.everywhere:
                if conceals or is_hand(place) or is_bag(place):
                    self._murky[place] |= self._lying[place]
        self.anywhere = self.murky(self.everywhere)

    def _size(self) -> int:
        return sum(map(len, (*self._lying.values(), *self._murky.values())))

    def murky(self, places: Iterable[Place]) -> Kinds:
        return frozenset().union(*(self._murky[place] for place in places))

    def lies_in(self, kind: PieceKind) -> list[Place]:
        """Where pieces of this kind may lie unknown."""
        return [place for place in self.everywhere if self._murky[place] & kinds_in(kind)]

    def goals(self, kind: PieceKind) -> Places:
        """Where pieces of this kind may be moved to."""
        moves = (line for line in self._handling if isinstance(line, s.Move))
        wanted = (line for line in moves if self._kinds(line.what, set()) & kinds_in(kind))
        return frozenset().union(*(self.places(line.where) for line in wanted))

    def is_stock(self, place: Place) -> bool:
        """The supply and the box are shown only as counts."""
        return place in self._components.families[:2]

    def draws_trackers(self, place: Place) -> bool:
        """Those that lie on the pieces there."""
        is_covered = isinstance(place, ZoneFamily) and (place.quiet or place.screened)
        return not (is_covered or is_bag(place) or self.is_stock(place))

    def _follow(self, line: s.Move | s.Shuffle | s.Roll) -> None:
        if isinstance(line, s.Shuffle):
            self._blur(self.places(line.zone), kinds_in(self._components.any_piece))
        elif isinstance(line, s.Roll):
            for dice in line.dice:
                cups = self.homes(dice) - {self._components.families[0]}
                self._blur(cups, frozenset(kind for kind in kinds_in(dice.type) if kind.faces))
        else:
            homes, places = self.homes(line.what), self.places(line.where)
            moved = self._kinds(line.what, set())
            for place in places:
                held = place.holds if isinstance(place, ZoneFamily) else self._components.any_piece
                self._lying[place] |= moved & kinds_in(held)
            if line.at_random:
                self._blur(homes, moved)
            self._blur(places, moved if line.at_random else moved & self.murky(homes))

    def _kinds(self, pieces: t.Term, seen: set[t.Local]) -> Kinds:
        """A name stands only for kinds that lay where its pieces were found."""
        inner = pieces.item if isinstance(pieces, t.One) else pieces
        if isinstance(inner, t.Variable) and inner.local in self._meanings:
            meanings = () if inner.local in seen else self._meanings[inner.local]
            seen.add(inner.local)
            found = frozenset().union(*(self._kinds(meaning, seen) for meaning in meanings))
        else:
            found = frozenset().union(*(self._lying[home] for home in self.homes(pieces)))
        return kinds_in(pieces.type) & found

    def is_counted(self, places: Places, sort: Sort | None) -> bool:
        """Whether all can work out how many in this one zone are of the sort, or else of any."""
        place = next(iter(places), None)
        if len(places) != 1 or not isinstance(place, ZoneFamily) or self._conceals:
            return False
        if place.per == "game" and not self._murky[place] & self.murky(self.everywhere - places):
            return True
        if sort is None or place.quiet or not self._keeps_count(place, sort):
            return False
        self._counted.add((place, sort))
        return True

    def miscounted(self) -> int:
        """How many answers of `is_counted` the `unseen_moves` found since have proved wrong."""
        return sum(not self._keeps_count(*claim) for claim in self._counted)

    def _keeps_count(self, place: Place, sort: Sort) -> bool:
        return all(
            len({sort.takes(design) for kind in kinds for design in kind.designs}) < 2
            for ends, kinds in self.unseen_moves
            if place in ends
        )

    @functools.cached_property
    def unseen_moves(self) -> set[tuple[Places, Kinds]]:
        """Between which places, and of which kinds, pieces may go without being seen.

        Those of pieces that are only named are added as the rules are walked through.
        """
        found = set()
        for line in self._handling:
            if isinstance(line, s.Move) and not all(map(is_open, self.places(line.where))):
                homes, moved = self.homes(line.what), self._kinds(line.what, set())
                unseen = moved if line.at_random else moved & self.murky(homes)
                if homes != self.everywhere or line.at_random:
                    found.add((homes | self.places(line.where), unseen))
        return found

    def _blur(self, places: Places, kinds: Kinds) -> None:
        for place in places:
            if not is_open(place):
                self._murky[place] |= kinds & self._lying[place]

    def places(self, zone: t.Term) -> Places:
        """What a zone may be, going by the term alone."""
        if zone not in self._places:
            self._places[zone] = self._find_places(zone)
        return self._places[zone]

    def _find_places(self, zone: t.Term) -> Places:
        families, type = self._components.families, types.single(zone.type)
        match zone:
            case t.Constant() if zone.value >= self._components.supply:
                return frozenset(family for family in families if zone.value in family.zones)
            case t.ZoneOf():
                return frozenset({zone.family})
            case t.Either():
                return self.places(zone.yes) | self.places(zone.no)
        if not isinstance(type, ZoneType):
            return self._boards if type is types.SQUARE else frozenset()
        fitting = frozenset(family for family in families if type.holds.covers(family.holds))
        return fitting if type.holds.parent else fitting | self._boards

    def homes(self, pieces: t.Term) -> Places:
        """Where pieces may lie, going by the term alone."""
        if pieces not in self._homes:
            self._homes[pieces] = self._find_homes(pieces)
        return self._homes[pieces]

    def _find_homes(self, pieces: t.Term) -> Places:
        match pieces:
            case t.Contents():
                return self.places(pieces.zone)
            case t.Where() | t.Subsets() | t.Few() | t.First() | t.Last() | t.Item() | t.Distinct():
                return self.homes(pieces.source)
            case t.One(item=inner) | t.Cast(piece=inner) | t.Marked(value=inner):
                return self.homes(inner)
            case t.Joined():
                return self.homes(pieces.left) | self.homes(pieces.right)
            case t.Flatten():
                return self.homes(pieces.inner)
            case t.Defined():
                return self.homes(pieces.definition.body)
        return self.everywhere

    def mixed_by(self, line: s.Statement) -> Kinds:
        """The kinds whose pieces watchers may lose track of, so that which is which is secret."""
        if line not in self._mixed:
            self._mixed[line] = self._find_mixed(line)
        return self._mixed[line]

    def _find_mixed(self, line: s.Statement) -> Kinds:
        if isinstance(line, s.Shuffle):
            return self.murky(self.places(line.zone))
        if not isinstance(line, s.Move):
            return frozenset()
        kinds, places = kinds_in(line.what.type), self.places(line.where)
        homes = [home for home in self.homes(line.what) if self._lying[home] & kinds]
        mixed = self.murky(filter(is_bag, places))
        if line.at_random:
            mixed |= kinds & self.murky([*homes, *places])
        return mixed if all(map(is_open, places)) else mixed | self.murky(filter(is_hand, homes))
