"""Tell what happened in plain sentences, to one viewer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rulelang.check import types
from rulelang.check.components import DIRECTION, NOTHING, PieceKind, Tracker
from rulelang.check.typed import Rules
from rulelang.check.types import Type
from rulelang.play.sights import Event, Piece, Value, Viewer, Zone
from rulelang.play.wording import Words, capital, seat_name, spoken
from rulelang.problems import listing


class Line(NamedTuple):
    kind: str
    """turn, round, move (a player's), say (the rules'), roll, table (all else) or trace"""
    text: str


def narrate(rules: Rules, events: Sequence[Event], viewer: Viewer) -> list[Line]:
    narrator = _Narrator(rules, viewer, events)
    return [
        line for _, run in groupby(narrator.told(), _topic) for line in narrator.lines(list(run))
    ]


def _topic(event: Event) -> object:
    """Events in a row with one topic make one sentence."""
    if event.kind == "moved":
        return (
            "moved",
            event.values[1].content.number,
            event.values[2].content.number,
            event.values[0].content.owner,
        )
    if event.kind == "shown":
        return "shown", event.values[0].content.zone, event.values[1].content
    if event.kind == "added":
        return "added", event.detail, event.values[0].content
    return "rolled" if event.kind == "rolled" else id(event)


class _Narrator:
    def __init__(self, rules: Rules, viewer: Viewer, events: Sequence[Event]) -> None:
        self.components = rules.components
        self.viewer = viewer
        self.events = events
        self.words = Words(rules.components, viewer)

    def told(self) -> Iterator[Event]:
        for position, event in enumerate(self.events):
            if event.kind == "chose":
                event = event._replace(
                    values=tuple(self.as_chosen(v, position) for v in event.values)
                )
            if event.kind != "moved" or not self.is_quiet(event):
                yield event

    def is_quiet(self, moved: Event) -> bool:
        source, zone = (value.content for value in moved.values[1:])
        return source.number == zone.number or bool(zone.family and zone.family.quiet)

    def as_chosen(self, value: Value, position: int) -> Value:
        """Knowing a card of a hand does not show whether it is the one picked; seeing it played does."""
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
            case "chose" if first.detail.offer:
                return [Line("move", self.chose(first, shown))]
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
                return self.moved(
                    [e.values[0].content for e in run], *(v.content for v in first.values[1:])
                )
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
                return self.altered(first.detail, first.values[0].content, shown[0])
            case "is out":
                return f"{shown[0]} is out."
            case "is playing":
                return f"{shown[0]} is back in."
        return None

    def chose(self, event: Event, shown: list[str]) -> str:
        who, *picked = shown
        if event.detail.name == "choose":
            return f"{who} chooses {picked[0]}."
        return f"{who}: {spoken(event.detail.name)}{' ' if picked else ''}{', '.join(picked)}."

    def rolled(self, dice: list[Piece]) -> str:
        faces = [self.words.face(die) for die in dice]
        if not all(faces):
            return f"{'A die is' if len(dice) == 1 else 'Dice are'} rolled out of sight."
        return f"{'The die shows' if len(dice) == 1 else 'The dice show'} {listing(map(str, faces), most=40)}."

    def moved(self, pieces: list[Piece], source: Zone, zone: Zone) -> str | None:
        if pieces[0].design.kind.faces and self.components.supply in (source.number, zone.number):
            return None
        what, owner = self.words.pieces(pieces), pieces[0].owner
        if owner != NOTHING and pieces[0].design.kind.per_player:
            what = f"{seat_name(owner)}'s {what.removeprefix('an ').removeprefix('a ')}"
        hidden_source = source.number == self.components.supply or (
            source.family and source.family.quiet
        )
        origin = "" if hidden_source else f" from {self.words.zone(source)}"
        return f"{what} {'goes' if len(pieces) == 1 else 'go'}{origin} to {self.words.zone(zone)}."

    def showed(self, pieces: list[Piece], seats: int) -> str:
        audience = [seat_name(seat) for seat in range(self.components.seats) if seats >> seat & 1]
        whom = (
            "everyone" if len(audience) == self.components.seats else listing(audience) or "nobody"
        )
        pieces = [piece._replace(known=seats) for piece in pieces]
        holders = [
            f for f in self.components.families if pieces[0].zone in f.zones and f.per == "player"
        ]
        if holders:
            return f"{seat_name(pieces[0].zone - holders[0].first)} shows {self.words.pieces(pieces)} to {whom}."
        return f"{self.words.pieces(pieces)} {'is' if len(pieces) == 1 else 'are'} shown to {whom}."

    def added(self, tracker: Tracker, holder: Value, amount: int) -> str | None:
        name = spoken(tracker.name)
        if amount == 0 or tracker.per == "square":
            return None
        change = f"{'up' if amount > 0 else 'down'} by {abs(amount)}"
        if tracker.per == "game":
            return f"the {name} {'go' if name.endswith('s') else 'goes'} {change}."
        who = self.words.value(
            holder if holder.type != types.NUMBER else Value(Type(str(tracker.per)), holder.content)
        )
        if not name.endswith("s"):
            return f"{who}'s {name} goes {change}."
        return f"{who} {'gains' if amount > 0 else 'loses'} {abs(amount)} {name[:-1] if abs(amount) == 1 else name}."

    def altered(self, what: str, piece: Piece, name: str) -> str | None:
        if piece.zone >= len(self.components.squares):
            return None
        square = self.components.squares[piece.zone].name
        if what == "owner":
            return f"{square} now belongs to {self.words.simple(types.PLAYER, piece.owner)}."
        return f"{name} on {square} turns to face {DIRECTION.values[piece.facing % len(DIRECTION.values)]}."
