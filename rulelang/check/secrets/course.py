"""What is secret at one point of a step, whichever way play has come there."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from attrs import Factory, define, evolve

from rulelang.check.secrets.facts import NONE, PUBLIC, Fact, Secret, Secrets, Token, either
from rulelang.check.secrets.murk import Kinds, Places, is_open, kinds_in
from rulelang.model.components import Tracker
from rulelang.model.terms import Local

Routes: TypeAlias = frozenset[tuple[Places, Places]]
NOWHERE: Places = frozenset()


class Gain(NamedTuple):
    """Something has been added to it."""

    tracker: Tracker


@define
class Course:
    names: dict[Local, Fact] = Factory(dict)
    control: Secrets = NONE
    """What it depends on that play has come here at all."""
    held: Secrets = NONE
    """What the loops around here have still to go through."""
    next_turn: Secrets = NONE
    unseen: frozenset[Tracker | Gain] = frozenset()
    """Those on the table that have been set to a secret since anyone was last asked."""
    shown: frozenset[Token] = frozenset()
    """The pieces that this step is sure to have shown to everyone before it asked anything."""
    has_asked: bool = False
    routes: Routes = frozenset()
    """From where to where this step may have moved pieces."""

    def fork(self) -> Course:
        return evolve(self, names=dict(self.names))

    def join(self, other: Course) -> None:
        for local in list(self.names):
            if (fact := other.names.get(local, PUBLIC)) is not self.names[local]:
                self.names[local] = either([self.names[local], fact])
        self.next_turn |= other.next_turn
        self.unseen |= other.unseen
        self.shown &= other.shown
        self.has_asked |= other.has_asked
        self.routes |= other.routes

    def _revise(self, revised: Callable[[Secrets], Secrets]) -> None:
        for local, fact in self.names.items():
            if fact.secrets or fact.size:
                secrets, size = revised(fact.secrets), revised(fact.size)
                self.names[local] = fact._replace(secrets=secrets, size=size)
        if self.control or self.next_turn:
            self.control, self.next_turn = revised(self.control), revised(self.next_turn)

    def show(self, pieces: Token) -> None:
        """Everyone sees them, and so can work out whatever was read from them."""
        if pieces is None:
            return
        self._revise(lambda secrets: frozenset(s for s in secrets if s.about != pieces))
        for local, fact in self.names.items():
            if fact.same == pieces:
                self.names[local] = Fact(
                    same=pieces, places=fact.places, chosen=fact.chosen, lies=fact.lies
                )
        if not self.has_asked and isinstance(pieces, Local):
            self.shown |= {pieces}

    def disturb(self) -> None:
        """The top of a zone may be another piece from here on."""
        self._revise(lambda secrets: frozenset(map(_unmoored, secrets)))

    def carry(self, routes: Routes) -> None:
        """Pieces have gone along these, in any order."""
        self.routes |= routes
        for local, fact in self.names.items():
            lies = fact.lies
            while lies and (
                further := NOWHERE.union(*(to for start, to in routes if start & lies)) - lies
            ):
                lies |= further
            if lies is not fact.lies:
                self.names[local] = fact._replace(lies=lies)

    def lay(self, pieces: Token, places: Places) -> None:
        for local, fact in self.names.items() if isinstance(pieces, Local) else ():
            if fact.same == pieces:
                self.names[local] = fact._replace(lies=places)

    def mix(self, kinds: Kinds, everywhere: bool = False) -> None:
        """Watchers lose track of such pieces, unless they lie in the open."""
        for local, fact in self.names.items() if kinds else ():
            is_safe = fact.lies and all(map(is_open, fact.lies)) and not everywhere
            if not is_safe and (lost := kinds & kinds_in(local.type)):
                secrets = fact.secrets | {Secret(None, fact.same, fact.whose)}
                self.names[local] = fact._replace(secrets=secrets, murky=fact.murky | lost)

    def ask(self, who: Token) -> bool:
        """Someone decides. Gives whether it may be secret from them how play goes on."""
        for local, fact in self.names.items():
            if kept_from(who, fact.secrets | fact.size):
                self.names[local] = fact._replace(stale=True)
        self.has_asked = True
        return bool(kept_from(who, self.held | self.next_turn))


def _unmoored(secret: Secret) -> Secret:
    return secret._replace(about=None) if isinstance(secret.about, int) else secret


def kept_from(who: Token, secrets: Secrets) -> Secrets:
    return frozenset(each for each in secrets if who is None or each.knower != who)
