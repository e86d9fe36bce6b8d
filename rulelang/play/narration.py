"""Tell what happened in plain sentences, to one viewer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rulelang.model import types
from rulelang.model.components import DIRECTION, NOTHING, PieceKind, Tracker, ZoneFamily
from rulelang.model.rules import Rules
from rulelang.model.types import Type
from rulelang.play.values import Event, Piece, Value, Viewer, Zone
from rulelang.play.words import Words, capital, counted, is_participle, seat_name, spoken, with_s
from rulelang.problems import listing


class Line(NamedTuple):
    kind: str
    """turn, round, move (a player's), say (the rules'), roll, table (all else) or trace"""
    text: str


_PUTTING = ("place", "put", "lay", "drop", "play", "build", "set")
"""Verbs whose object is the piece, though the move names only where it goes."""
_MOST_TOLD = 40


def narrate(rules: Rules, events: Sequence[Event], viewer: Viewer) -> list[Line]:
    narrator = _Narrator(rules, viewer, events)
    runs = [list(run) for _, run in groupby(narrator.told(), narrator.topic)]
    lines: list[Line] = []
    while runs:
        run = runs.pop(0)
        if run[0].kind == "chose" and run[0].detail.offer:
            moved = runs[0] if runs and runs[0][0].kind == "moved" else []
            text, says_it_all = narrator.chose(run[0], moved)
            lines.append(Line("move", text))
            del runs[:says_it_all]
        else:
            lines += narrator.lines(run)
    return lines


class _Narrator:
    def __init__(self, rules: Rules, viewer: Viewer, events: Sequence[Event]) -> None:
        self.components = rules.components
        self.viewer = viewer
        self.events = events
        self.words = Words(rules.components, viewer, in_story=True)

    def told(self) -> Iterator[Event]:
        dealing_from = None
        for position, event in enumerate(self.events):
            if event.kind == "chose":
                event = event._replace(
                    values=tuple(self.as_chosen(v, position) for v in event.values)
                )
            if event.kind == "altered" and self.family(event.values[0].content.zone):
                continue
            if event.kind == "shuffled":
                zone = event.values[0].content
                if zone.number == dealing_from or _is_quiet(zone):
                    continue
                dealing_from = zone.number
            elif event.kind != "moved" or event.values[1].content.number != dealing_from:
                dealing_from = None
            if event.kind != "moved" or not self.is_quiet(event):
                yield event

    def is_quiet(self, moved: Event) -> bool:
        """Also untold is the unpacking: from the supply to a deck, a seat's stock or the box."""
        piece, source, zone = (value.content for value in moved.values)
        supply, box = self.components.supply, self.components.box
        if source.number == zone.number or _is_quiet(zone):
            return True
        if piece.design.kind.faces and supply in (source.number, zone.number):
            return True
        if zone.number == box:
            return source.number == supply or _is_quiet(source)
        if source.number != supply or zone.family is None:
            return False
        is_stock = piece.design.kind.per_player and zone.family.per == "player"
        return zone.family.sight == "face down" or (is_stock and self.events[0].kind == "moved")

    def topic(self, event: Event) -> object:
        """Events in a row with one topic make one sentence."""
        if event.kind not in ("moved", "shown", "added", "rolled", "altered"):
            return object()
        first = event.values[0].content
        match event.kind:
            case "moved":
                source, zone = (value.content for value in event.values[1:])
                if zone.family is None and source.family is not None:
                    return "put", source.number, self.words.noun(first), first.owner
                if zone.family is None and self.words.knows(first) and self.walks(first):
                    return "walked", first.number
                owner = first.owner if first.design.kind.per_player else None
                return "moved", source.number, zone.number, owner
            case "shown":
                return "shown", first.zone, event.values[1].content
            case "added":
                return "added", event.detail, first
            case "rolled":
                return "rolled", self.words.knows(first) and first.zone
        return ("owned", first.owner) if event.detail == "owner" else object()

    def walks(self, piece: Piece) -> bool:
        """Whether it takes several steps in a row."""
        return any(
            a.kind == b.kind == "moved"
            and a.values[0].content.number == b.values[0].content.number == piece.number
            and self.words.knows(a.values[0].content)
            and self.words.knows(b.values[0].content)
            for a, b in pairwise(self.events)
        )

    def family(self, zone: int) -> ZoneFamily | None:
        return next((f for f in self.components.families if zone in f.zones), None)

    def seat_holding(self, piece: Piece) -> str | None:
        family = self.family(piece.zone)
        return seat_name(piece.zone - family.first) if family and family.per == "player" else None

    def as_chosen(self, value: Value, position: int) -> Value:
        """Knowing a card of a hand does not show that it is the one picked; its play does."""
        if value.type.is_many:
            return value._replace(
                content=tuple(self.as_chosen(item, position) for item in value.content)
            )
        piece = value.content
        if not isinstance(piece, Piece):
            return value
        chooser = 1 << self.events[position].values[0].content
        families = (f for f in self.components.families if piece.zone in f.zones)
        if any(family.sight.startswith("seen") for family in families):
            piece = piece._replace(known=piece.known & chooser)
        for later in self.events[position + 1 :]:
            if later.kind in ("shuffled", "chose", "turn"):
                break
            if later.kind in ("moved", "shown") and later.values[0].content.number == piece.number:
                seen = later.values[0].content
                told = seen.known if later.kind == "moved" else later.values[1].content
                return value._replace(
                    content=piece._replace(known=piece.known | told, pool=seen.pool)
                )
        return value._replace(
            content=piece._replace(
                pool=piece.pool if piece.known == value.content.known else self.held(piece)
            )
        )

    def held(self, piece: Piece) -> PieceKind:
        return next(f.holds for f in self.components.families if piece.zone in f.zones)

    def lines(self, run: list[Event]) -> list[Line]:
        first, words = run[0], self.words
        shown = (
            [words.value(value) for value in first.values]
            if first.kind not in ("said", "added")
            else []
        )
        match first.kind:
            case "turn":
                return [Line("turn", f"Turn {shown[1]}: {shown[0]}")]
            case "round":
                return [Line("round", f"Round {shown[0]}")]
            case "said":
                return [Line("say", words.message(first.detail, first.values))]
            case "rolled":
                return [Line("roll", self.rolled([event.values[0].content for event in run]))]
            case "reached":
                span = first.detail.span
                return [Line("trace", f"{span.source.name}:{span.line}: {first.detail.label}")]
        text = self.happened(run, shown)
        return [Line("table", capital(text))] if text else []

    def happened(self, run: list[Event], shown: list[str]) -> str | None:
        first = run[0]
        match first.kind:
            case "moved":
                return self.moved(run)
            case "shuffled":
                return f"{shown[0]} {'are' if shown[0].endswith('s') else 'is'} shuffled."
            case "shown":
                return self.showed(
                    [event.values[0].content for event in run], first.values[1].content
                )
            case "added":
                return self.added(
                    first.detail, first.values[0], sum(e.values[1].content for e in run)
                )
            case "altered":
                return self.altered(first.detail, [e.values[0].content for e in run], shown[0])
            case "is out":
                return f"{shown[0]} is out."
            case "is playing":
                return f"{shown[0]} is back in."
        return None

    def chose(self, event: Event, moved: list[Event]) -> tuple[str, bool]:
        """The sentence for a move, and whether it also tells what was `moved` next."""
        who, picked = self.words.value(event.values[0]), event.values[1:]
        names = [spoken(slot.parameter.name) for slot in event.detail.slots]
        verb, *rest = spoken(event.detail.name).split() or [event.detail.name]
        if verb == "choose" and not rest and picked:
            text = f"{who} chooses {self.words.value(picked[0])}"
            where = self.is_implied(picked, moved) and self.place(moved[0].values[2].content)
            if where and moved[0].values[2].content.family:
                return f"{text}, which {'goes' if len(moved) == 1 else 'go'} to {where}.", True
            return f"{text}.", False
        if names and rest[-1:] == names[:1]:
            rest.pop()
        elif len(rest) == 1 and any(
            kind.name.lower() == rest[0] for kind in self.components.any_piece.family()
        ):
            rest = [counted(1, rest[0])]
        elif len(rest) == 1 and not picked:
            # `send_away(guest)` is told as `sends the guest away`.
            given = [p.name for p in event.detail.offer.fixed if p.type.form == "piece"]
            rest = [*(f"the {spoken(name)}" for name in given[:1]), *rest]
        objects: list[str] = []
        details = []
        for name, value in zip(names, picked, strict=True):
            text, type = self.words.value(value), value.type
            form = (type.item if type.is_many else type).form
            if form in ("piece", "square", "zone", "player", "team"):
                link = "with" if form == "piece" else "to"
                objects.append(f"{link} {text}" if objects else text)
            elif type.form == "value" and type.of is DIRECTION and name != "facing":
                objects.append(text)
            else:
                details.append(f"{name} {text}")
        route = self.route(verb, picked, moved)
        start = " ".join([who, with_s(verb), *rest, *([route] if route else objects)])
        if details:
            start += f" ({', '.join(details)})" if route or objects else f": {', '.join(details)}"
        return f"{start}.", bool(route) or self.is_implied(picked, moved)

    def route(self, verb: str, picked: Sequence[Value], moved: list[Event]) -> str | None:
        """`a bend on F1`, where a move comes down to one piece and the square it goes to."""
        squares = [value.content for value in picked if isinstance(value.content, Zone)]
        others = [v for v in picked if not isinstance(v.content, int | Zone)]
        if len(moved) != 1 or others:
            return None
        piece, source, zone = (value.content for value in moved[0].values)
        what, where = self.words.pieces([piece]), self.words.zone(zone)
        if zone.family is None and source.family is None and squares in ([source], [source, zone]):
            return f"{what} from {self.words.zone(source)} to {where}"
        if zone.family is None and verb in _PUTTING and squares in ([], [zone]):
            return f"{what} on {where}"
        return None

    def is_implied(self, picked: Sequence[Value], moved: list[Event]) -> bool:
        """Whether what moved is just what was picked, or a new piece for the picked square."""
        items = [i.content for v in picked for i in (v.content if v.type.is_many else [v])]
        pieces = [event.values[0].content for event in moved]
        if not moved:
            return False
        source, zone = (value.content for value in moved[0].values[1:])
        if zone.family is None:
            return len(moved) == 1 and zone in items and source.number == self.components.supply
        known = {i.number for i in items if isinstance(i, Piece) and self.words.knows(i)}
        return all(map(self.words.knows, pieces)) and {p.number for p in pieces} == known

    def faces(self, dice: Sequence[Piece]) -> str:
        return listing((self.words.face(die) or "?" for die in dice), most=_MOST_TOLD)

    def rolled(self, dice: list[Piece]) -> str:
        if not all(self.words.face(die) for die in dice):
            return f"{'A die is' if len(dice) == 1 else 'Dice are'} rolled out of sight."
        throws: list[list[Piece]] = [[]]
        for die in dice:
            if any(die.number == other.number for other in throws[-1]):
                throws.append([])
            throws[-1].append(die)
        holder = self.seat_holding(dice[0])
        whose = f"{holder}'s" if holder else "The"
        shows = "die shows" if len(throws[0]) == 1 else "dice show"
        return f"{whose} {shows} {', then '.join(map(self.faces, throws))}."

    def moved(self, run: list[Event]) -> str:
        pieces = [event.values[0].content for event in run]
        source, zone = (value.content for value in run[0].values[1:])
        is_walk = zone.family is None and source.family is None and self.words.knows(pieces[0])
        is_walk = is_walk and all(piece.number == pieces[0].number for piece in pieces)
        del pieces[1 if is_walk else len(pieces) :]
        what, owner, one = self.words.pieces(pieces), pieces[0].owner, len(pieces) == 1
        at_home = any(
            end.family and end.family.per == "player" and end.holder == owner
            for end in (source, zone)
        )
        is_owned = pieces[0].design.kind.per_player or zone.family is None
        if owner != NOTHING and is_owned and not at_home:
            count, _, nouns = what.partition(" ")
            what = f"{seat_name(owner)}'s {nouns if count in ('a', 'an', 'the') else what}"
        is_offstage = source.number == self.components.supply or _is_quiet(source)
        origin = None if is_offstage else self.place(source)
        ends = list(dict.fromkeys(self.place(event.values[2].content) for event in run))
        start = f" from {origin}" if origin and [origin] != ends else ""
        if zone.family and ends[0] in (None, origin):
            return f"{what} {'is' if one else 'are'} {spoken(zone.family.name)}{start}."
        where = listing(map(str, ends), most=_MOST_TOLD)
        if is_walk:
            *way, where = (self.words.zone(event.values[2].content) for event in run)
            start += f" by way of {listing(way)}" if way else ""
        return f"{what} {'goes' if one else 'go'}{start} to {where}."

    def place(self, zone: Zone) -> str | None:
        """A zone with a name such as `won` goes by its owner, if it has one."""
        if zone.family and is_participle(zone.family.name):
            if zone.family.per == "game":
                return None
            if zone.family.per == "player" and isinstance(zone.holder, int):
                return seat_name(zone.holder)
        return self.words.zone(zone)

    def showed(self, pieces: list[Piece], seats: int) -> str:
        audience = [seat_name(seat) for seat in range(self.components.seats) if seats >> seat & 1]
        whom = (
            "everyone" if len(audience) == self.components.seats else listing(audience) or "nobody"
        )
        pieces = [piece._replace(known=seats) for piece in pieces]
        what = self.words.pieces(pieces)
        if len(pieces) > 1 and all(self.words.face(piece) for piece in pieces):
            what = f"dice of {self.faces(sorted(pieces, key=lambda die: die.facing))}"
        if holder := self.seat_holding(pieces[0]):
            return f"{holder} shows {what} to {whom}."
        if self.family(pieces[0].zone) is None:
            what += f" on {self.words.simple(types.SQUARE, pieces[0].zone)}"
        return f"{what} {'is' if len(pieces) == 1 else 'are'} shown to {whom}."

    def added(self, tracker: Tracker, holder: Value, amount: int) -> str | None:
        name = spoken(tracker.name)
        if amount == 0 or tracker.per == "square":
            return None
        verb = "go" if name.endswith("s") else "goes"
        change = f"{verb} {'up' if amount > 0 else 'down'} by {abs(amount)}"
        if tracker.per == "game":
            return f"the {name} {change}."
        who = self.words.value(
            holder if holder.type != types.NUMBER else Value(Type(str(tracker.per)), holder.content)
        )
        if is_participle(name):
            return f"{who} has {abs(amount)} {'more' if amount > 0 else 'less'} {name}."
        if not name.endswith("s") or name.endswith(("ings", "ies", "ss")):
            return f"{who}'s {name} {change}."
        things = name[:-1] if abs(amount) == 1 else name
        return f"{who} {'gains' if amount > 0 else 'loses'} {abs(amount)} {things}."

    def altered(self, what: str, pieces: list[Piece], name: str) -> str | None:
        squares = [self.words.simple(types.SQUARE, piece.zone) for piece in pieces]
        if what == "owner":
            owner = self.words.simple(types.PLAYER, pieces[0].owner)
            belong = "belongs" if len(squares) == 1 else "belong"
            return f"{listing(squares, most=_MOST_TOLD)} now {belong} to {owner}."
        facing = DIRECTION.values[pieces[0].facing % len(DIRECTION.values)]
        return f"{name} on {squares[0]} turns to face {facing}."


def _is_quiet(zone: Zone) -> bool:
    return bool(zone.family and zone.family.quiet)
