"""What may be secret about the value of a term."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from rulelang.check.secrets.murk import Kinds, Murk, Places, is_bag, is_hand, kinds_in
from rulelang.model import terms as t
from rulelang.model.components import Tracker
from rulelang.model.secrecy import Secrecy
from rulelang.model.terms import Local, Term
from rulelang.model.types import PieceKind, Sort

PLAYER, ORDER, FLEETING = "player", "order", "fleeting"
Token: TypeAlias = Local | int | str | None
"""Equal only for the same thing: what a local names, the top of that zone, or one of the above."""


class Secret(NamedTuple):
    origin: Term | None
    """What read it; None for a choice."""
    about: Token = None
    """The piece that, once it is shown, makes this no secret any longer."""
    knower: Token = None
    """A player who knows it."""
    chosen: bool = False
    """Whether play has tested it against a player's choice, as it does a guess."""


Secrets: TypeAlias = frozenset[Secret]
NONE: Secrets = frozenset()


class Fact(NamedTuple):
    secrets: Secrets = NONE
    """What the value depends on. Of pieces: which ones they are, not what they show."""
    size: Secrets = NONE
    murky: Kinds = frozenset()
    """Of pieces: those kinds among them that may be unknown."""
    places: Places = frozenset()
    """Of a zone: which it may be. Of pieces: where they were found."""
    same: Token = None
    """Which player, or which pieces, it is."""
    whose: Token = None
    """Of a hand, or pieces from one: who sees them."""
    chosen: bool = False
    """Whether it goes by what a player has picked."""
    stale: bool = False
    """Whether it was secret from someone who has been asked since."""
    lies: Places = frozenset()
    """Of pieces: where they may be by now."""


PUBLIC = Fact()
Names: TypeAlias = Mapping[Local, Fact]


def either(facts: Iterable[Fact]) -> Fact:
    first, *others = list(facts) or [PUBLIC]
    for other in others:
        if other != first:
            first = Fact(
                first.secrets | other.secrets,
                first.size | other.size,
                first.murky | other.murky,
                first.places | other.places,
                first.same if first.same == other.same else None,
                _whose(first, other),
                first.chosen or other.chosen,
                first.stale or other.stale,
                first.lies | other.lies,
            )
    return first


def _whose(one: Fact, other: Fact) -> Token:
    if bool(one.murky) != bool(other.murky):
        return one.whose if one.murky else other.whose
    return one.whose if one.whose == other.whose else None


def unordered(secrets: Secrets) -> Secrets:
    return secrets and frozenset(secret for secret in secrets if secret.about != ORDER)


def ordered(secrets: Secrets) -> Secrets:
    """Once an item is taken by its position, the order of a list is a secret like any other."""
    return frozenset(each._replace(about=None) if each.about == ORDER else each for each in secrets)


def item_of(several: Fact) -> Fact:
    return several._replace(secrets=unordered(several.secrets), size=NONE, same=None)


def _sort_sought(term: t.Where) -> Sort | None:
    test = term.test
    is_plain = isinstance(test, t.Matches) and isinstance(test.piece, t.Variable) and not test.owner
    return test.sort if is_plain and isinstance(test, t.Matches) else None


class Appraiser:
    """Works out facts, and notes in `secrecy` each term that may read a secret."""

    def __init__(self, secrecy: Secrecy, murk: Murk) -> None:
        self.secrecy, self.murk = secrecy, murk
        self.hidden: set[Tracker] = set()
        """Those that are not on the table for all to see, and may hold a secret."""
        self.fleeting: set[Tracker] = set()
        """Those that may hold a secret, and be set again before anyone has had a look."""
        self.looked_at: set[Tracker] = set()
        """Those that have been read since a secret was last added to them."""
        self.stale_reads: list[t.Variable] = []
        self.work = 0
        self.definitions: dict[tuple[Term, tuple[Fact, ...]], Fact] = {}
        self._bare: dict[Term, Fact] = {}
        """What is so of each term, whatever it depends on."""

    def fact(self, term: Term | None, names: Names) -> Fact:
        self.work += 1
        match term:
            case None:
                return PUBLIC
            case t.Variable():
                found = names.get(term.local, PUBLIC)
                if found.stale:
                    self.stale_reads.append(term)
                return found._replace(stale=False) if found.stale else found
            case t.Constant():
                is_thing = term.type.is_place or isinstance(term.type, PieceKind)
                return self.derived(term, []) if is_thing and term.value >= 0 else PUBLIC
            case t.Marked(value=inner) | t.Cast(piece=inner) | t.One(item=inner):
                return self.fact(inner, names)
            case t.Defined():
                return self._defined(term, tuple(self.fact(arg, names) for arg in term.arguments))
            case t.With():
                return self.fact(term.body, {**names, term.local: self.fact(term.value, names)})
            case t.Progress(what="player"):
                return Fact(same=PLAYER)
            case t.ZoneOf():
                holder = self.fact(term.holder, names)
                whose = holder.same if term.family.is_hand else None
                return Fact(holder.secrets, places=frozenset({term.family}), whose=whose)._replace(
                    chosen=holder.chosen
                )
            case t.Contents():
                return self.contents(term, self.fact(term.zone, names))
            case t.Printed(column="back") if not self.secrecy.conceals:
                return self.derived(term, [self.fact(term.piece, names)])
            case t.Printed(piece=piece) | t.Face(die=piece):
                return self.read(term, self.fact(piece, names))
            case t.Matches():
                found = self.read(term, self.fact(term.piece, names), term.sort)
                return self.derived(term, [found, self.fact(term.owner, names)])
            case t.Holds():
                inside = item_of(self.contents(term, self.fact(term.zone, names)))
                is_plain = not term.owner and self.murk.is_counted(inside.places, term.sort)
                found = inside if is_plain else self.read(term, inside, term.sort)
                return self.derived(term, [found, self.fact(term.owner, names)])
            case t.Exits():
                inside = self.contents(term, self.fact(term.square, names))
                return self.derived(term, [self.read(term, inside), self.fact(term.side, names)])
            case t.SideOf():
                tile = self.fact(term.tile, names)
                tile = self.contents(term, tile) if term.tile.type.is_place else tile
                others = (self.fact(part, names) for part in (term.side, term.facing))
                return self.derived(term, [self.read(term, tile), *others])
            case t.IsEmpty():
                inside = self.contents(term, self.fact(term.zone, names))
                return Fact(inside.size, chosen=inside.chosen)
            case t.TrackerOf():
                return self._tracker(term, self.fact(term.holder, names))
            case t.Can():
                return self._can(term, names)
        return self._collection(term, names)

    def _collection(self, term: Term, names: Names) -> Fact:
        match term:
            case t.Where():
                source = self.fact(term.source, names)
                test = self.fact(term.test, {**names, term.item: item_of(source)})
                is_whole = isinstance(term.source, t.Contents)
                is_plain = is_whole and self.murk.is_counted(source.places, _sort_sought(term))
                size = frozenset(
                    s for s in test.secrets if s.origin is not term.test or not is_plain
                )
                return source._replace(
                    secrets=source.secrets | test.secrets,
                    size=source.size | size,
                    murky=source.murky & kinds_in(term.type),
                    same=None,
                    chosen=source.chosen or test.chosen,
                )
            case t.Map(value=value) | t.Flatten(inner=value) | t.Best(value=value):
                source = self.fact(term.source, names)
                each = self.fact(value, {**names, term.item: item_of(source)})
                if isinstance(term, t.Best):
                    return item_of(source)._replace(secrets=ordered(source.secrets) | each.secrets)
                size = source.size | (each.size if isinstance(term, t.Flatten) else NONE)
                return each._replace(secrets=source.secrets | each.secrets, size=size, same=None)
            case t.Spread():
                around = [self.fact(part, names) for part in (term.start, term.goal)]
                return self.derived(term, [*around, self.fact(term.adding, names)])
            case t.Count() | t.Some():
                source = self.fact(term.source, names)
                return Fact(source.size, chosen=source.chosen)
            case t.First() | t.Last() | t.Item() | t.Few():
                return self._by_position(term, names)
            case t.Either():
                test, found = self.fact(term.test, names), self.parts((term.yes, term.no), names)
                secrets, size = found.secrets | test.secrets, found.size | test.secrets
                return found._replace(secrets=secrets, size=size, chosen=found.chosen | test.chosen)
            case t.Joined() | t.ListOf() | t.Distinct() | t.Subsets():
                return self.parts(t.parts(term), names)._replace(same=None)
        return self.derived(term, [self.fact(part, names) for part in t.parts(term)])

    def parts(self, terms: Iterable[Term | None], names: Names) -> Fact:
        return either(self.fact(term, names) for term in terms)

    def derived(self, term: Term, facts: list[Fact]) -> Fact:
        """Of a value that may depend in any way on these."""
        if (found := self._bare.get(term)) is None:
            found = self._bare[term] = self._by_type(term)
        for each in facts:
            if each.secrets or each.size or each.chosen:
                secrets = found.secrets | unordered(each.secrets) | each.size
                size = secrets if term.type.is_many else NONE
                found = found._replace(
                    secrets=secrets, size=size, chosen=found.chosen or each.chosen
                )
        return found

    def _by_type(self, term: Term) -> Fact:
        if kinds := kinds_in(term.type):
            places = self.murk.everywhere
            return Fact(murky=kinds & self.murk.anywhere, places=places, lies=places)
        is_place = term.type.is_place or term.type.item.is_place
        return Fact(places=self.murk.places(term)) if is_place else PUBLIC

    def contents(self, term: Term, zone: Fact) -> Fact:
        secrets = size = zone.secrets
        if self.secrecy.conceals:
            self.secrecy.reads.add(term)
            secrets = size = secrets | {Secret(term, None, zone.whose)}
        if any(is_hand(place) or is_bag(place) for place in zone.places):
            secrets |= {Secret(term, ORDER, zone.whose)}
        murky = self.murk.murky(zone.places)
        return Fact(
            secrets, size, murky, zone.places, None, zone.whose, zone.chosen, lies=zone.places
        )

    def read(self, term: Term, piece: Fact, sort: Sort | None = None) -> Fact:
        """Of what is printed on a piece, or of whether it is of this sort."""
        answers = {sort.takes(d) for kind in piece.murky for d in kind.designs} if sort else ()
        secrets = unordered(piece.secrets)
        if piece.murky and (not sort or len(answers) > 1 or self.secrecy.conceals):
            self.secrecy.reads.add(term)
            secrets |= {Secret(term, piece.same, piece.whose)}
        return Fact(secrets, chosen=piece.chosen)

    def _by_position(self, term: t.First | t.Last | t.Item | t.Few, names: Names) -> Fact:
        source, *others = (self.fact(part, names) for part in t.parts(term))
        found = self.take_from(term, source)
        position = self.derived(term, others)
        zone = term.source.zone if isinstance(term.source, t.Contents) else None
        is_top = isinstance(term, t.First) and isinstance(zone, t.Constant)
        return found._replace(
            secrets=found.secrets | position.secrets,
            size=source.size | position.secrets if isinstance(term, t.Few) else NONE,
            same=zone.value if is_top and isinstance(zone, t.Constant) else None,
            chosen=found.chosen or position.chosen,
        )

    def take_from(self, term: Term, source: Fact) -> Fact:
        if source.secrets != unordered(source.secrets):
            self.secrecy.reads_hand_order |= any(map(is_hand, source.places))
            if any(map(is_bag, source.places)):
                self.secrecy.reads.add(term)
                return source._replace(secrets=ordered(source.secrets) | {Secret(term)})
        return source._replace(secrets=ordered(source.secrets))

    def _tracker(self, term: t.TrackerOf, holder: Fact) -> Fact:
        found, tracker = self.derived(term, [holder]), term.tracker
        self.looked_at.add(tracker)
        if tracker in self.hidden:
            self.secrecy.reads.add(term)
            is_own = tracker.per == "player" and tracker.sight != "face down" and not tracker.quiet
            secret = Secret(term, None, holder.same if is_own else None)
        elif tracker in self.fleeting:
            secret = Secret(term, FLEETING)
        else:
            return found
        return found._replace(secrets=found.secrets | {secret})

    def _defined(self, term: t.Defined, arguments: tuple[Fact, ...]) -> Fact:
        definition = term.definition
        if (key := (definition.body, arguments)) not in self.definitions:
            names = dict(zip(definition.parameters, arguments, strict=True))
            self.definitions[key] = self.fact(definition.body, names)
        return self.definitions[key]

    def _can(self, term: t.Can, names: Names) -> Fact:
        given = {local: self.fact(value, names) for local, value in term.offer.fixed.items()}
        found = self.requirements(term.offer.action, given)
        who = self.fact(term.who, names)
        if term.offer.action.is_tried and (self.murk.anywhere or self.hidden):
            found.append(Fact(frozenset({Secret(term, None, who.same)})))
        return self.derived(term, [who, *found])

    def requirements(self, action: t.Action, given: Names) -> list[Fact]:
        """Of all that decides which moves an action has."""
        names, found = dict(given), list[Fact]()
        for local, domain in action.domains.items():
            found.append(self.fact(domain, names))
            names[local] = item_of(found[-1])._replace(secrets=NONE)
        if action.is_tried or action.aim:
            found += given.values()
        waiting = list(reversed(action.guards))
        while waiting:
            match waiting.pop():
                case t.Require(test):
                    found.append(self.fact(test, names))
                case t.Binding(local, value):
                    names[local] = self.fact(value, names)
                case t.SpecialGuards(_, when, guards):
                    found.append(self.fact(when, names))
                    waiting += reversed(guards)
        return found
