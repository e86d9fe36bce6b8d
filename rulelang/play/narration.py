"""Tell what happened in plain sentences, to one viewer."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple, TypeVar, assert_never

from rulelang.model import events as e
from rulelang.model import types
from rulelang.model.components import NOTHING, Tracker, ZoneFamily
from rulelang.model.events import Event, Moved
from rulelang.model.statements import CHOOSE
from rulelang.model.types import DIRECTION, PieceKind
from rulelang.model.values import EVERYONE, Piece, Value, Viewer, Zone
from rulelang.play.glossary import Phrase
from rulelang.play.loaded_rules import LoadedRules
from rulelang.play.words import (
    Words,
    capital,
    counted,
    is_participle,
    noun_for,
    plural,
    says_something,
    spoken,
    with_s,
)
from rulelang.problems import listing

_E = TypeVar("_E")


class Line(NamedTuple):
    kind: str
    """turn, round, move (a player's), say (the rules'), roll, gain, table (bookkeeping) or trace"""
    text: str

    @property
    def private(self) -> bool:
        """Whether it was told in secret. It is no field, so that a line stays a pair."""
        return isinstance(self, _PrivateLine)


class _PrivateLine(Line):
    __slots__ = ()


_PUTTING = ("place", "put", "lay", "drop", "play", "build", "set")
"""Verbs whose object is the piece, though the move names only where it goes."""
_MOST_TOLD = 40
_LONGEST_LAYOUT = 5


class Passage(NamedTuple):
    """Events that are told in one line, or not at all."""

    line: Line | None
    events: list[Event]
    end: int
    """The position of the last of them among all the events."""


def narrate(
    game: LoadedRules, events: Sequence[Event], viewer: Viewer, names: Sequence[str] = ()
) -> list[Line]:
    return [passage.line for passage in passages(game, events, viewer, names) if passage.line]


def passages(
    game: LoadedRules, events: Sequence[Event], viewer: Viewer, names: Sequence[str] = ()
) -> list[Passage]:
    narrator, runs = _Narrator(game, viewer, events, names), deque[Passage]()
    for _, group in groupby(narrator.told(), lambda told: narrator.topic(told[1])):
        positions, run = zip(*group, strict=True)
        runs.append(Passage(None, list(run), positions[-1]))
    found = []
    if not _all(e.Chose, events):
        runs = deque(_with_layouts(narrator, runs))
    while runs:
        if runs[0].line:
            found.append(runs.popleft())
            continue
        _, run_events, end = runs.popleft()
        if isinstance(first := run_events[0], e.Declined) and not viewer.knows(first.heard):
            text = f"{narrator.words.seat(first.seat)} chooses in secret."
            found.append(Passage(Line("move", text), run_events, end))
        elif isinstance(chose := run_events[0], e.Chose):
            text, count = _move(narrator, chose, [run.events for run in islice(runs, 2)])
            for _ in range(count):
                _, moved, end = runs.popleft()
                run_events += moved
            found.append(narrator.passage(Line("move", text), run_events, end))
        else:
            found.append(narrator.passage(narrator.line(run_events), run_events, end))
    return found


def _move(narrator: _Narrator, chose: e.Chose, runs: list[list[Event]]) -> tuple[str, int]:
    """The words for a move, and how many of the runs that follow they tell as well."""
    first, second, *_ = [_all(Moved, run) for run in [*runs, [], []]]
    text, says_it_all = narrator.chose(chose, first)
    makes_room = first and second and first[0].source.family is None and first[0].zone.family
    if not says_it_all and makes_room and first[0].heard == second[0].heard == chose.heard:
        arrival, says_it_all = narrator.chose(chose, second)
        return (f"{arrival} {capital(narrator.moved(first))}", 2) if says_it_all else (text, 0)
    return text, int(says_it_all)


def _with_layouts(narrator: _Narrator, runs: Iterable[Passage]) -> Iterator[Passage]:
    """The table shows an opening position better than many lines would."""
    last_moved = {event.piece.number: event for event in _all(Moved, narrator.events)}

    def is_set_out(event: Event) -> bool:
        if not isinstance(event, Moved) or event.zone.family or event.heard != EVERYONE:
            return False
        return narrator.words.knows(event.piece) and last_moved[event.piece.number] is event

    for is_layout, group in groupby(runs, lambda run: all(map(is_set_out, run.events))):
        parts = list(group)
        if is_layout and len(parts) > _LONGEST_LAYOUT:
            events = [event for part in parts for event in part.events]
            yield Passage(
                Line("table", f"{len(events)} pieces are set out."), events, parts[-1].end
            )
        else:
            yield from parts


def _all(kind: type[_E], run: Sequence[Event]) -> list[_E]:
    return [event for event in run if isinstance(event, kind)]


class _Narrator:
    def __init__(
        self, game: LoadedRules, viewer: Viewer, events: Sequence[Event], names: Sequence[str]
    ) -> None:
        self.components = game.rules.components
        self.conceals = game.rules.secrecy.conceals
        self.glossary = game.glossary
        self.events = events
        self.words = Words(self.components, viewer, True, game.glossary.labels, names)
        self.heard = [event for event in events if viewer.knows(event.heard)]

    def passage(self, line: Line | None, run: list[Event], end: int) -> Passage:
        """A whisper is private even if all hear it, or they would know that they all do."""
        first, everyone = run[0], Viewer((1 << self.components.seats) - 1)
        is_whisper = isinstance(first, e.Said) and first.heard != EVERYONE
        is_private = is_whisper or not everyone.knows(first.heard)
        return Passage(_PrivateLine(*line) if line and is_private else line, run, end)

    def told(self) -> Iterator[tuple[int, Event]]:
        dealing_from = None
        for position, event in enumerate(self.events):
            if not self.words.viewer.knows(event.heard):
                if isinstance(event, e.Chose | e.Declined):
                    yield position, e.Declined(event.seat, heard=event.heard)
                continue
            if isinstance(event, e.Chose):
                picked = (self.as_chosen(value, event.seat, position) for value in event.picked)
                event = e.altered(event, picked=tuple(picked))
            if isinstance(event, Moved) and not self.words.viewer.knows(event.seen_leaving):
                supply = Zone(self.components.supply, self.components.families[0], 0)
                event = e.altered(event, source=supply)
            if isinstance(event, e.ChangedHands | e.Rotated) and self.family(event.piece.zone):
                continue
            if isinstance(event, e.Shuffled):
                if event.zone.number == dealing_from or _is_quiet(event.zone):
                    continue
                dealing_from = event.zone.number
            elif not isinstance(event, Moved) or event.source.number != dealing_from:
                dealing_from = None
            if not isinstance(event, Moved) or not self.is_quiet(event):
                yield position, event

    def is_quiet(self, moved: Moved) -> bool:
        """Also untold is the unpacking: from the supply to a deck, a seat's stock or the box."""
        piece, source, zone = moved.piece, moved.source, moved.zone
        supply, box = self.components.supply, self.components.box
        if source.number == zone.number or _is_quiet(zone):
            return True
        if supply in (source.number, zone.number) and self.is_like_a_die(piece):
            return True
        if zone.number == box:
            return source.number == supply or _is_quiet(source)
        if source.number != supply or zone.family is None:
            return False
        is_stock = piece.design.kind.per_player and zone.family.per == "player"
        return zone.family.sight == "face down" or (is_stock and isinstance(self.heard[0], Moved))

    def is_like_a_die(self, piece: Piece) -> bool:
        looks, kind = self.components.looks, piece.design.kind
        return bool(kind.faces) or (kind in looks and looks[kind].shape == "die")

    def topic(self, event: Event) -> object:
        """Events in a row with one topic make one sentence."""
        match event:
            case Moved(piece, source, zone):
                if zone.family is None and source.family is not None:
                    return "put", source.number, self.words.noun(piece), piece.owner
                if zone.family is None and self.words.knows(piece) and self.walks(piece):
                    return "walked", piece.number
                owner = piece.owner if piece.design.kind.per_player else None
                return "moved", source.number, zone.number, owner
            case e.Shown(piece, seats):
                return "shown", piece.zone, seats
            case e.Clued(piece, column, seats):
                value = piece.design.values[column] if self.sees_clue(event) else None
                return "clued", piece.zone, column, seats, value
            case e.Added(tracker, holder, amount) if tracker.one_of:
                return "added", tracker.one_of.series, holder.content, amount > 0
            case e.Added(tracker, holder):
                return "added", tracker, holder.content
            case e.Rolled(die):
                return "rolled", self.words.knows(die) and die.zone
            case e.ChangedHands(piece):
                return "owned", piece.owner
        return object()

    def walks(self, piece: Piece) -> bool:
        """Whether it takes several steps in a row."""

        def is_step(event: Event) -> bool:
            moved = event.piece if isinstance(event, Moved) else None
            return bool(moved and moved.number == piece.number and self.words.knows(moved))

        return any(is_step(one) and is_step(other) for one, other in pairwise(self.heard))

    def family(self, zone: int) -> ZoneFamily | None:
        return next((f for f in self.components.families if zone in f.zones), None)

    def seat_holding(self, piece: Piece) -> str | None:
        family = self.family(piece.zone)
        return (
            self.words.seat(piece.zone - family.first)
            if family and family.per == "player"
            else None
        )

    def as_chosen(self, value: Value, seat: int, position: int) -> Value:
        """Knowing a card of a hand does not show that it is the one picked; its play does."""
        if value.type.is_many:
            return Value(value.type, [self.as_chosen(item, seat, position) for item in value.items])
        piece = value.content
        if not isinstance(piece, Piece):
            return value
        family = self.family(piece.zone)
        known = piece.known & 1 << seat if family and family.is_hand else piece.known
        for later in self.events[position + 1 :]:
            if not self.words.viewer.knows(later.heard):
                continue
            if isinstance(later, e.Shuffled | e.Chose | e.Declined | e.TurnBegan):
                break
            if isinstance(later, Moved | e.Shown) and later.piece.number == piece.number:
                told = later.piece.known if isinstance(later, Moved) else later.seats
                return Value(value.type, piece._replace(known=known | told, pool=later.piece.pool))
        pool = family.holds if family and known != piece.known else piece.pool
        return Value(value.type, piece._replace(known=known, pool=pool))

    def line(self, run: list[Event]) -> Line | None:
        match event := run[0]:
            case e.TurnBegan(seat, number):
                return Line("turn", f"Turn {number}: {self.words.seat(seat)}")
            case e.RoundBegan(number):
                return Line("round", f"Round {number}")
            case e.Said(message, values):
                return Line("say", self.words.message(message, values))
            case e.Rolled():
                return Line("roll", self.rolled([each.die for each in _all(e.Rolled, run)]))
            case e.Picked(value):
                kind = "table" if value.type == types.NUMBER else "say"
                return Line(kind, f"Picked at random: {self.words.value(value)}.")
            case e.Reached(point):
                return Line("trace", f"{point.span.source.name}:{point.span.line}: {point.label}")
            case e.Chose() | e.Declined():
                return None
            case Moved() if self.is_answer(event):
                return Line("gain", capital(self.moved(_all(Moved, run))))
            case Moved():
                text: str | None = self.moved(_all(Moved, run))
            case e.Shuffled(zone):
                name = self.words.zone(zone)
                text = f"{name} {'are' if name.endswith('s') else 'is'} shuffled."
            case e.Shown(seats=seats):
                text = self.showed([each.piece for each in _all(e.Shown, run)], seats)
            case e.Clued():
                return Line("say", self.clued(_all(e.Clued, run)))
            case e.Added(tracker) if tracker.one_of:
                gain = self.added_to_series(_all(e.Added, run))
                return Line("gain", capital(gain)) if gain else None
            case e.Added(tracker, holder):
                gain = self.added(tracker, holder, sum(each.amount for each in _all(e.Added, run)))
                return Line("gain", capital(gain)) if gain else None
            case e.ChangedHands():
                text = self.changed_hands([each.piece for each in _all(e.ChangedHands, run)])
            case e.Rotated(piece):
                square = self.words.simple(types.SQUARE, piece.zone)
                facing = DIRECTION.values[piece.facing % len(DIRECTION.values)]
                text = f"{self.words.piece(piece)} on {square} turns to face {facing}."
            case e.StandingChanged(seat, out):
                return Line("gain", f"{self.words.seat(seat)} is {'out' if out else 'back in'}.")
            case _:
                assert_never(event)
        return Line("table", capital(text)) if text else None

    def chose(self, event: e.Chose, moved: list[Moved]) -> tuple[str, bool]:
        """The sentence for a move, and whether it also tells what was `moved` next."""
        who, picked, action = self.words.seat(event.seat), event.picked, event.offer.action
        if phrase := self.glossary.told(action.span):
            is_plain = self.is_implied(picked, moved) and not self.taken_from(
                moved[0].source, event.seat
            )
            return self.as_told(event, phrase), is_plain
        names = [spoken(parameter.name) for parameter in action.domains]
        verb, *rest = spoken(action.name).split() or [action.name]
        if verb == CHOOSE and not rest and picked:
            text = f"{who} chooses {self.words.value(picked[0])}"
            where = self.is_implied(picked, moved) and self.place(moved[0].zone)
            if where and moved[0].zone.family:
                start = self.taken_from(moved[0].source, event.seat)
                return (
                    f"{text}, which {'goes' if len(moved) == 1 else 'go'}{start} to {where}.",
                    True,
                )
            return f"{text}.", False
        if names and rest[-1:] == names[:1]:
            rest.pop()
        elif len(rest) == 1 and any(
            kind.name.lower() == rest[0] for kind in self.components.any_piece.family()
        ):
            rest = [counted(1, rest[0])]
        elif len(rest) == 1 and not picked:
            # `send_away(guest)` is told as `sends the guest away`.
            given = [p.name for p in event.offer.fixed if isinstance(p.type, PieceKind)]
            rest = [*(f"the {spoken(name)}" for name in given[:1]), *rest]
        objects: list[str] = []
        details, ways = [], []
        for parameter, value in zip(action.domains, picked, strict=True):
            text, form = self.words.value(value), types.single(value.type).word
            if form in ("piece", "square", "zone", "player", "team"):
                link = "with" if form == "piece" else "to"
                objects.append(f"{link} {text}" if objects else text)
            elif value.type is DIRECTION:
                ways.append(f"facing {text}" if parameter.name == "facing" else text)
            elif len(picked) == 1 and not says_something(parameter):
                objects.append(text)
            else:
                details.append(f"{text} as the {noun_for(parameter)}")
        route = self.route(verb, picked, moved)
        ways = [way for way in ways if not route or way.startswith("facing")]
        text = " ".join([who, with_s(verb), *rest, *([route] if route else objects), *ways])
        text += f", choosing {listing(details)}" if details else ""
        is_plain = self.is_implied(picked, moved) and not self.taken_from(
            moved[0].source, event.seat
        )
        return f"{text}.", bool(route) or is_plain

    def taken_from(self, source: Zone, seat: int) -> str:
        """That a piece comes from another seat is never left unsaid."""
        is_rivals = source.family and source.family.per == "player" and source.holder != seat
        return f" from {self.words.zone(source)}" if is_rivals else ""

    def as_told(self, event: e.Chose, phrase: Phrase) -> str:
        fixed = [parameter for parameter in event.offer.fixed if not parameter.type.is_static]
        values = zip([*event.offer.action.domains, *fixed], event.picked + event.given, strict=True)
        said = {p.name: term.span.text.strip('"') for p, term in event.offer.fixed.items()}
        said |= {p.name: self.words.value(value) for p, value in values}
        said["player"] = self.words.seat(event.seat)
        return capital(
            "".join(part if isinstance(part, str) else said[part.name] for part in phrase)
        )

    def route(self, verb: str, picked: Sequence[Value], moved: list[Moved]) -> str | None:
        """`a bend on F1`, where a move comes down to one piece and the square it goes to."""
        squares = [value.content for value in picked if isinstance(value.content, Zone)]
        others = [v for v in picked if not isinstance(v.content, int | Zone)]
        if len(moved) != 1 or others:
            return None
        piece, source, zone = moved[0].piece, moved[0].source, moved[0].zone
        what, where = self.words.pieces([piece]), self.words.zone(zone)
        if zone.family is None and source.family is None and squares in ([source], [source, zone]):
            return f"{what} from {self.words.zone(source)} to {where}"
        if zone.family is None and verb in _PUTTING and squares in ([], [zone]):
            return f"{what} on {where}"
        return None

    def is_implied(self, picked: Sequence[Value], moved: list[Moved]) -> bool:
        """Whether what moved is just what was picked, or a new piece for the picked square."""
        items = [i.content for v in picked for i in v.items]
        pieces = [event.piece for event in moved]
        if not moved:
            return False
        source, zone = moved[0].source, moved[0].zone
        if zone.family is None:
            is_new = source.number == self.components.supply
            return len(moved) == 1 and zone in items and is_new and not self.is_answer(moved[0])
        groups = (items, *([item.content for item in value.items] for value in picked))
        return all(map(self.words.knows, pieces)) and any(
            {p.number for p in pieces}
            == {i.number for i in group if isinstance(i, Piece) and self.words.knows(i)}
            for group in groups
        )

    def is_answer(self, moved: Moved) -> bool:
        """Among hidden pieces, a marker that comes to a square may be the answer to a guess."""
        is_marker = moved.piece.owner == NOTHING and moved.source.number == self.components.supply
        return self.conceals and is_marker and moved.zone.family is None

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

    def moved(self, run: list[Moved]) -> str:
        pieces = [event.piece for event in run]
        source, zone = run[0].source, run[0].zone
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
            what = f"{self.words.seat(owner)}'s {nouns if count in ('a', 'an', 'the') else what}"
        is_offstage = source.number == self.components.supply or _is_quiet(source)
        origin = None if is_offstage else self.place(source)
        ends = list(dict.fromkeys(self.place(event.zone) for event in run))
        start = f" from {origin}" if origin and [origin] != ends else ""
        if zone.family and source.family is None and is_participle(self.words.name(zone.family)):
            by = f" by {ends[0]}" if ends[0] and not at_home else ""
            return (
                f"{what} on {origin} {'is' if one else 'are'} {self.words.name(zone.family)}{by}."
            )
        if zone.family and ends[0] in (None, origin):
            return f"{what} {'is' if one else 'are'} {self.words.name(zone.family)}{start}."
        where = listing(map(str, ends), most=_MOST_TOLD)
        if is_walk:
            *way, where = (self.words.zone(event.zone) for event in run)
            start += f" by way of {listing(way)}" if way else ""
        return f"{what} {'goes' if one else 'go'}{start} to {where}."

    def place(self, zone: Zone) -> str | None:
        """A zone with a name such as `won` goes by its owner, if it has one."""
        if zone.family and is_participle(self.words.name(zone.family)):
            if zone.family.per == "game":
                return None
            if zone.family.per == "player" and isinstance(zone.holder, int):
                return self.words.seat(zone.holder)
        return self.words.zone(zone)

    def audience(self, seats: int) -> str:
        count = self.components.seats
        named = [self.words.seat(seat) for seat in range(count) if seats >> seat & 1]
        return "everyone" if len(named) == count else listing(named, most=count) or "nobody"

    def sees_clue(self, clue: e.Clued) -> bool:
        is_pointed_at = clue.position is not None
        return self.words.viewer.knows(clue.seats | (clue.piece.known if is_pointed_at else 0))

    def clued(self, run: list[e.Clued]) -> str:
        """`Seat 2 learns the colour of their cards 1 and 3: red.`"""
        first, words = run[0], self.words
        piece, family = first.piece, self.family(first.piece.zone)
        noun = words.kind(family.holds if family and family.holds.parent else piece.pool)
        places = [str(clue.position + 1) for clue in run if clue.position is not None]
        what = f"{plural(noun) if run[1:] else noun} {listing(places, most=_MOST_TOLD)}"
        what = what if places and family else counted(len(run), noun)
        whom, holder = self.audience(first.seats), self.seat_holding(piece)
        if family is None:
            what += f" on {words.simple(types.SQUARE, piece.zone)}"
        else:
            whose = "their" if holder == whom else f"{holder}'s" if holder else "the"
            what += f" in {whose} {words.name(family)}"
        kind, value = piece.design.kind, ""
        if self.sees_clue(first):
            cell = words.cell(kind.columns[first.column], piece.design.values[first.column])
            value = f": {listing(cell) or 'none'}"
        verb = "learn" if " and " in whom else "learns"
        column = self.glossary.label((kind, first.column)) or spoken(first.column)
        return capital(f"{whom} {verb} the {column} of {what}{value}.")

    def showed(self, pieces: list[Piece], seats: int) -> str:
        whom = self.audience(seats)
        pieces = [piece._replace(known=seats) for piece in pieces]
        if self.words.knows(pieces[0]):
            pieces = list({piece.number: piece for piece in pieces}.values())
        what = self.words.pieces(pieces)
        if len(pieces) > 1 and all(self.words.face(piece) for piece in pieces):
            what = f"dice of {self.faces(sorted(pieces, key=lambda die: die.facing))}"
        if holder := self.seat_holding(pieces[0]):
            return f"{holder} shows {what} to {whom}."
        if self.family(pieces[0].zone) is None:
            what += f" on {self.words.simple(types.SQUARE, pieces[0].zone)}"
        return f"{what} {'is' if len(pieces) == 1 else 'are'} shown to {whom}."

    def added(self, tracker: Tracker, holder: Value, amount: int) -> str | None:
        name = self.words.name(tracker)
        if amount == 0 or tracker.per == "square":
            return None
        verb = "go" if name.removesuffix(" left").endswith("s") else "goes"
        change = f"{verb} {'up' if amount > 0 else 'down'} by {abs(amount)}"
        if tracker.per == "game":
            return f"the {name} {change}."
        who = self.words.value(holder)
        if is_participle(name):
            return f"{who} has {abs(amount)} {'more' if amount > 0 else 'less'} {name}."
        if not name.endswith("s") or name.endswith(("ings", "ies", "ss")):
            return f"{who}'s {name} {change}."
        things = name[:-1] if abs(amount) == 1 else name
        return f"{who} {'gains' if amount > 0 else 'loses'} {abs(amount)} {things}."

    def added_to_series(self, run: list[e.Added]) -> str | None:
        """`Seat 1's store loses 1 timber and 2 clay.`"""
        amounts = Counter[str]()
        for event in run:
            assert event.tracker.one_of
            series, key = event.tracker.one_of
            amounts[self.words.simple(series.key, key)] += abs(event.amount)
        if not +amounts or series.per == "square":
            return None
        things = listing((f"{n} {thing}" for thing, n in (+amounts).items()), most=_MOST_TOLD)
        name, is_gain = self.words.name(series), run[0].amount > 0
        if series.per != "game" and is_participle(name):
            change = "more" if is_gain else "fewer"
            return f"{self.words.value(run[0].holder)} has {change} {name}: {things}."
        whose = "the" if series.per == "game" else f"{self.words.value(run[0].holder)}'s"
        verb = "gain" if is_gain else "lose"
        return f"{whose} {name} {verb if name.endswith('s') else with_s(verb)} {things}."

    def changed_hands(self, pieces: list[Piece]) -> str:
        squares = {self.words.simple(types.SQUARE, piece.zone): None for piece in pieces}
        owner = self.words.simple(types.PLAYER, pieces[0].owner)
        belong = "belongs" if len(squares) == 1 else "belong"
        return f"{listing(squares, most=_MOST_TOLD)} now {belong} to {owner}."


def _is_quiet(zone: Zone) -> bool:
    return bool(zone.family and zone.family.quiet)
