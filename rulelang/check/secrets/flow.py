"""Walk through the rules as play would, and note where a secret comes to rest.

In the faces of pieces, samples can deal it afresh. In a `let`, a parameter or the course of play
while someone else is asked, they must play the turn again. Anywhere else, the whole game.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, assert_never

from attrs import Factory, define, evolve

from rulelang.check.secrets import leaks
from rulelang.check.secrets.course import Course, Gain, Routes, kept_from
from rulelang.check.secrets.facts import (
    FLEETING,
    NONE,
    PLAYER,
    PUBLIC,
    Appraiser,
    Fact,
    Secret,
    Secrets,
    Token,
    either,
    item_of,
    ordered,
    unordered,
)
from rulelang.check.secrets.murk import (
    Kinds,
    Murk,
    is_hand,
    is_open,
    is_out_of_sight,
    is_quiet,
    kinds_in,
)
from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model.components import Tracker, ZoneFamily
from rulelang.model.rules import Rules
from rulelang.model.secrecy import Reach, Secrecy, Suspect
from rulelang.model.terms import Local, Term
from rulelang.model.types import PieceKind
from rulelang.problems import Span

_MOST_WORK = 300_000
_A_CHOICE = frozenset({Secret(None)})


class _TooTangled(Exception):
    pass


class _Mood(NamedTuple):
    hushed: bool = False
    honest: bool = False
    """Whatever secret has led play here is meant to show."""
    doomed: bool = False
    """The game will be over before anyone is asked again."""


class _Summary(NamedTuple):
    result: Fact
    after: Course


class _Habits(NamedTuple):
    askers: frozenset[Token]
    mixes: Kinds
    moves: bool


@define
class _Exits:
    """Of a loop, or of a rule's lines."""

    courses: list[Course] = Factory(list)
    control: Secrets = NONE


def trace(rules: Rules) -> Secrecy:
    lines = list(s.statements_of(rules.procedures))
    hushed = (line.body for line in lines if isinstance(line, s.Secretly))
    conceals = any(isinstance(line, s.Move) for body in hushed for line in s.carried_out(body))
    secrecy = Secrecy(conceals=conceals)
    try:
        _Tracer(rules, Appraiser(secrecy, Murk(rules, lines, conceals))).game()
    except _TooTangled:
        secrecy.reach, secrecy.cause, secrecy.telling = Reach.GAME, rules.span, {}
    return secrecy


class _Tracer:
    def __init__(self, rules: Rules, appraiser: Appraiser) -> None:
        self.rules, self.appraiser = rules, appraiser
        self.secrecy, self.murk = appraiser.secrecy, appraiser.murk
        self.here, self.mood = Course(), _Mood()
        self.loop: _Exits | None = None
        self.layer, self.results = _Exits(), list[Fact]()
        self._summaries: dict[object, _Summary | None] = {}
        self._habits: dict[s.Procedure, _Habits] = {}
        self._circling: dict[s.Procedure, Routes] = {}
        """The routes, as far as they are known, of the steps that lead back to themselves."""

    def game(self) -> None:
        appraiser, phases, known = self.appraiser, self.rules.phases, None
        while known != (now := self._surprises()):
            known, self.here = now, Course()
            self._summaries.clear()
            appraiser.definitions.clear()
            for name in ("setup", "round", "turn", "round", "turn"):
                if name == "turn":
                    self.here.next_turn = NONE
                if name in phases:
                    self.call(phases[name], [])
            for ending in self.rules.endings:
                self.fact(ending.condition)

    def _surprises(self) -> int:
        """How much has been found that earlier lines may have needed to know."""
        found = (self.appraiser.hidden, self.appraiser.fleeting, *self._circling.values())
        return sum(map(len, found)) + self.murk.miscounted()

    # What is found

    def needs(self, reach: Reach, span: Span, secrets: Secrets = NONE) -> None:
        if any(secret.about == FLEETING for secret in secrets):
            reach = Reach.GAME
        if reach > self.secrecy.reach and not self.mood.doomed:
            self.secrecy.reach, self.secrecy.cause = reach, span

    def tells(self, secrets: Secrets) -> None:
        self.secrecy.has_evidence |= bool(unordered(secrets)) and not self.mood.doomed

    def talks(self, is_talk: bool) -> None:
        """A choice that moves nothing may still show what its maker knows."""
        self.secrecy.has_evidence |= is_talk and self.rules.seats_know_apart

    def suspect(self, kind: str, line: s.Statement, secrets: Secrets) -> None:
        if unordered(secrets) and not self.mood.doomed:
            origins = frozenset(secret.origin for secret in unordered(secrets))
            earlier = self.secrecy.suspects.get(line) or Suspect(leaks.leak(kind, line.span))
            self.secrecy.suspects[line] = earlier._replace(origins=earlier.origins | origins)

    @property
    def unexplained(self) -> Secrets:
        return NONE if self.mood.honest else self.here.control

    def fact(self, term: Term | None) -> Fact:
        appraiser = self.appraiser
        found = appraiser.fact(term, self.here.names)
        for read in appraiser.stale_reads:
            self.secrecy.reads.add(read)
            self.needs(Reach.TURN, read.local.span, self.here.names[read.local].secrets)
        appraiser.stale_reads.clear()
        if appraiser.work > _MOST_WORK:
            raise _TooTangled
        return found

    def bind(self, local: Local | None, fact: Fact) -> None:
        if local:
            is_named = isinstance(fact.same, Local | str) and not local.changes
            same = fact.same if is_named else None if local.changes else local
            self.here.names[local] = fact._replace(same=same)

    # Calls

    def habits(self, procedure: s.Procedure) -> _Habits:
        if procedure not in self._habits:
            lines = list(s.carried_out(procedure.body))
            self.appraiser.work += len(lines)
            who = (line.who for line in lines if isinstance(line, s.Ask))
            self._habits[procedure] = _Habits(
                frozenset(PLAYER if _is_player(term) else None for term in who),
                frozenset().union(*map(self.murk.mixed_by, lines)),
                any(isinstance(line, s.Move | s.Roll | s.Ask) for line in lines),
            )
        return self._habits[procedure]

    def call(self, procedure: s.Procedure, arguments: list[Fact]) -> _Summary:
        here, habits = self.here, self.habits(procedure)
        here.disturb()
        mood = self.mood._replace(doomed=self.mood.doomed or _is_final(procedure, habits))
        start = Course({}, here.control, NONE, here.next_turn, here.unseen)
        key = (procedure, *arguments, mood, here.control, here.next_turn, here.unseen)
        if key not in self._summaries:
            self._summaries[key] = None
            self._summaries[key] = walked = self._walk(procedure, arguments, start, mood)
            if procedure in self._circling:
                self._circling[procedure] |= walked.after.routes
        elif self._summaries[key] is None:
            start.routes = self._circling.setdefault(procedure, frozenset())
        # What calls itself may give anything.
        anything = Fact(_A_CHOICE, _A_CHOICE, self.murk.anywhere, self.murk.everywhere)
        anything = anything._replace(lies=self.murk.everywhere)
        summary = self._summaries[key] or _Summary(anything, start)
        for pieces in summary.after.shown:
            here.show(pieces)
        here.next_turn, here.unseen = summary.after.next_turn, summary.after.unseen
        here.carry(summary.after.routes)
        self.mix(self.murk.anywhere if here.control and habits.moves else habits.mixes)
        for who in habits.askers:
            if here.ask(who) and kept_from(who, here.held):
                self.needs(Reach.TURN, procedure.span, here.held)
        return summary

    def _walk(
        self, procedure: s.Procedure, arguments: list[Fact], start: Course, mood: _Mood
    ) -> _Summary:
        self.rules.limits.heed()
        outer = self.here, self.mood, self.loop, self.results
        self.here, self.mood, self.loop, self.results = start.fork(), mood, None, []
        for parameter, fact in zip(procedure.parameters, arguments, strict=True):
            self.bind(parameter, fact)
        self.block(procedure.body)
        summary = _Summary(either(self.results)._replace(same=None), self.here)
        self.here, self.mood, self.loop, self.results = outer
        return summary

    # Lines

    def block(self, body: Iterable[s.Statement]) -> None:
        for line in body:
            self.appraiser.work += 1
            self.statement(line)

    def statement(self, line: s.Statement) -> None:
        here = self.here
        match line:
            case s.Let():
                self.bind(line.local, self.fact(line.value))
            case s.Pick():
                self.pick(line)
            case s.Do():
                arguments = [self.fact(argument) for argument in line.arguments]
                self.bind(line.result, self.call(line.procedure, arguments).result)
            case s.Usual():
                outer, self.results = self.results, []
                self.block(line.body)
                self.bind(line.result, either(self.results))
                self.results = outer
            case s.Layer():
                self.rule(line.body)
            case s.If():
                self.branches(line)
            case s.ForEach():
                self.for_each(line)
            case s.Repeat():
                times = self.fact(line.times)
                self.repeat(line.body, lambda: times, lambda: self.block(line.body))
            case s.While():
                self.repeat(line.body, lambda: self.fact(line.test), lambda: self.block(line.body))
            case s.Stop():
                self.leave(self.loop or self.layer)
            case s.Give():
                given = self.fact(line.value)
                self.results.append(_under(here.control, given))
                self.leave(self.layer)
            case s.Ask():
                self.ask(line)
            case s.AtOnce():
                self.at_once(line)
            case s.Secretly():
                self.needs(Reach.GAME, line.span)
                mood, self.mood = self.mood, self.mood._replace(hushed=True)
                self.block(line.body)
                self.mood = mood
            case s.Move():
                self.move(line)
            case s.Shuffle():
                self.changes(line, self.fact(line.zone))
            case s.Roll():
                self.changes(line, either(map(self.fact, line.dice)))
            case s.Alter():
                self.changes(line, either(map(self.fact, (line.target.piece, line.value))))
            case s.Show() | s.Clue():
                self.show(line)
            case s.Set() | s.Add():
                self.store(line)
            case s.Say():
                self.say(line)
            case s.Standing():
                self.tells(here.control | self.fact(line.who).secrets)
            case s.NextTurn():
                here.next_turn |= here.control | self.fact(line.who).secrets
            case s.NextRound():
                here.next_turn |= here.control
            case s.End():
                pass
            case _:
                assert_never(line)

    def leave(self, exits: _Exits) -> None:
        exits.courses.append(self.here.fork())
        exits.control |= self.here.control

    def rule(self, body: s.Body) -> None:
        outer, control = (self.loop, self.layer), self.here.control
        self.loop, self.layer = None, _Exits()
        self.block(body)
        self._rejoin(self.layer, control)
        self.loop, self.layer = outer

    def _rejoin(self, exits: _Exits, control: Secrets) -> None:
        for course in exits.courses:
            self.here.join(course)
        self.here.control = frozenset(self._still_secret(control))

    def _still_secret(self, control: Secrets) -> Iterable[Secret]:
        shown = self.here.shown
        return (
            each for each in control if not isinstance(each.about, Local) or each.about not in shown
        )

    def _escaped(self) -> Secrets:
        return self.layer.control | (self.loop.control if self.loop else NONE)

    def _guarded(self, test: Fact, body: s.Body) -> _Mood:
        """Go in under a test, and give the mood to come back to."""
        mood, is_new = self.mood, bool(unordered(test.secrets) - self.here.control)
        if is_new:
            is_honest = leaks.announces(body, self.murk)
            self.mood = mood._replace(honest=is_honest and (mood.honest or not self.here.control))
            self.here.control |= frozenset(
                each._replace(chosen=test.chosen) for each in unordered(test.secrets)
            )
        return mood

    def branches(self, line: s.If) -> None:
        start, tests, ends = self.here, PUBLIC, []
        for branch in line.branches:
            self.here = start.fork()
            tests = either([tests, self.fact(branch.test)])
            mood = self._guarded(tests, (line,))
            self.block(branch.body)
            self.mood = mood
            ends.append(self.here)
        if line.branches[-1].test:
            ends.append(start)
        self.here = evolve(ends[0], names={local: ends[0].names[local] for local in start.names})
        for end in ends[1:]:
            self.here.join(end)
        self.here.control = start.control | self._escaped()
        if self.here.control != start.control and not start.control:
            self.mood = self.mood._replace(honest=leaks.announces((line,), self.murk))
        self.here.disturb()

    def repeat(self, body: s.Body, test: Callable[[], Fact], once: Callable[[], None]) -> None:
        outer, exits, control = self.loop, _Exits(), self.here.control
        self.loop, mood, before = exits, self.mood, None
        while before != self.here:
            before = self.here.fork()
            self._guarded(test(), body)
            once()
            self.mood, after, self.here = mood, self.here, before.fork()
            self.here.join(after)
            self.here.control |= self._escaped()
            self.here.disturb()
        self.loop = outer
        self._rejoin(exits, control)
        self.here.control |= self._escaped()

    def for_each(self, line: s.ForEach) -> None:
        source, held = self.fact(line.source), self.here.held
        self.here.held |= source.secrets

        def once() -> None:
            self.bind(line.item, item_of(source)._replace(secrets=ordered(source.secrets)))
            self.block(line.body)

        self.repeat(line.body, lambda: Fact(source.size, chosen=source.chosen), once)
        self.here.held = held

    def pick(self, line: s.Pick) -> None:
        source, guard = self.fact(line.source), self.fact(line.guard)
        unseen = _A_CHOICE if self.mood.hushed or source.murky else NONE
        self.tells(source.secrets)
        secrets = unseen | (ordered(source.secrets) | guard.secrets if unseen else NONE)
        self.bind(line.local, item_of(source)._replace(secrets=secrets))

    # Decisions

    def ask(self, line: s.Ask) -> None:
        def once() -> None:
            self.answers(line, self.question(line))

        if line.repeatedly:
            self.repeat((), lambda: PUBLIC, once)
        else:
            once()

    def at_once(self, line: s.AtOnce) -> None:
        seats, question = self.fact(line.seats), line.question
        self.suspect("asking", question, NONE if self.mood.honest else seats.secrets)
        inner = s.carried_out((*line.body, question))
        if seats.secrets or any(isinstance(n, s.Ask) and n is not question for n in inner):
            self.needs(Reach.TURN, line.span, seats.secrets)

        def once() -> None:
            self.bind(line.seat, PUBLIC)
            self.answers(question, self.question(question), together=True)
            self.block(line.body)

        self.repeat(line.body, lambda: PUBLIC, once)

    def question(self, line: s.Ask) -> Token:
        here, who = self.here, self.fact(line.who)
        self.suspect("asking", line, self.unexplained | (NONE if self.mood.honest else who.secrets))
        self.said(line.who)
        if here.ask(who.same) or kept_from(who.same, here.control):
            self.secrecy.reads.add(line)
            self.secrecy.blind.add(line)
            self.needs(Reach.TURN, line.span, here.control | here.held | here.next_turn)
        here.unseen = frozenset()
        here.disturb()
        for term in line.prompt.terms if line.prompt else ():
            self.tells(
                kept_from(who.same, self.fact(term).secrets) if term.type.is_simple else NONE
            )
        if line.secret:
            self.needs(Reach.GAME, line.span)
        return who.same

    def answers(self, line: s.Ask, who: Token, together: bool = False) -> None:
        if line.is_choice:
            action = line.offers[0].action
            self.offered(line, action, self.here.names, who)
            for local, domain in action.domains.items():
                self.here.names[local] = self.picked(line, local, self.fact(domain), who)
                self.talks(not kinds_in(local.type))
            return
        start, ends = self.here, [self.here] if line.optional else []
        for offer, effect in zip(line.offers, line.effects, strict=True):
            self.here = start.fork()
            self.take(line, offer, effect, who, together)
            ends.append(self.here)
        self.here = ends[0].fork()
        for end in ends[1:]:
            self.here.join(end)
        self.here.control = start.control

    def offered(self, line: s.Ask, action: t.Action, names: dict[Local, Fact], who: Token) -> None:
        """What a player cannot see is a fault to read here, unless it was worked out before."""
        given = {local: fact._replace(stale=False) for local, fact in names.items()}
        earlier = NONE.union(*(kept_from(who, fact.secrets) for fact in given.values()))
        facts = self.appraiser.requirements(action, given)
        read = NONE.union(*(unordered(fact.secrets) for fact in facts))
        self.suspect("offering", line, read & earlier)
        if (
            read
            or action.is_tried
            or action.aim
            or any(fact.murky and fact.whose for fact in facts)
        ):
            self.secrecy.veiled.add(line)

    def picked(self, line: s.Ask, local: Local, domain: Fact, who: Token) -> Fact:
        is_secret = line.secret or self.mood.hushed or domain.murky
        secrets = frozenset({Secret(None, local, who)}) if is_secret else NONE
        size = secrets if line.secret or self.mood.hushed else NONE
        return domain._replace(secrets=secrets, size=size, same=local, chosen=True, stale=False)

    def take(
        self, line: s.Ask, offer: t.Offer, effect: s.Procedure, who: Token, together: bool
    ) -> None:
        action, names = offer.action, {p: self.fact(value) for p, value in offer.fixed.items()}
        if secrets := kept_from(who, NONE.union(*(fact.secrets for fact in names.values()))):
            self.secrecy.reads.add(line)
            self.needs(Reach.TURN, offer.span, secrets)
        self.offered(line, action, names, who)
        is_plain = not (together or self.mood.hushed or self.here.control)
        is_plain = is_plain and not any(fact.secrets for fact in names.values())
        for local, domain in action.domains.items():
            names[local] = self.picked(line, local, self.appraiser.fact(domain, names), who)
        for local in offer.fixed if action.is_tried or action.aim else ():
            # The player is told the action's own parameters, but not what its rules borrow.
            fact = names[local]
            is_kept = kept_from(who, fact.secrets | fact.size | self.here.control)
            if is_kept and local.span == action.span:
                names[local] = fact._replace(stale=True)
        if self.mood.hushed:
            self.here.control |= {Secret(None, None, who)}
        shown = self.call(effect, [names[parameter] for parameter in effect.parameters]).after.shown
        is_told = is_plain and all(p in shown or not names[p].secrets for p in action.domains)
        self.secrecy.telling[action] = self.secrecy.telling.get(action, True) and is_told
        self.talks(not self.habits(effect).moves)

    # Effects

    def move(self, line: s.Move) -> None:
        here, what, where = self.here, self.fact(line.what), self.fact(line.where)
        how = either(map(self.fact, (line.amount, line.facing)))
        if line.amount and not line.at_random:
            what = self.appraiser.take_from(line.what, what)
        size = NONE if line.amount and not line.up_to else what.size
        course, which = here.control | where.secrets | how.secrets, unordered(what.secrets)
        from_quiet, to_quiet = (any(map(is_quiet, end.places)) for end in (what, where))
        if (to_quiet and course) or (from_quiet and course | which and self._may_leave(what)):
            self.needs(Reach.GAME, line.span)
        is_restocked = any(map(self.murk.is_stock, what.places & where.places))
        if is_restocked and course | which and self._may_leave(what):
            self.needs(Reach.GAME, line.span)
        is_seen = all(is_open(place) and not is_quiet(place) for place in where.places)
        if not line.at_random and (which or (what.secrets and not is_seen)):
            self.secrecy.sifting.add(line)
        if what.murky and any(self._shows_quietly(place, what, where) for place in where.places):
            self.secrecy.untold[line.span] = leaks.untold(line.span)
        if not (self.mood.hushed or is_seen or what.chosen or where.chosen or how.chosen):
            unasked = frozenset(each for each in self.unexplained if not each.chosen)
            own = NONE if self.mood.honest else where.secrets | how.secrets | size
            self.suspect("moving", line, unasked | own)
        if is_seen and not self.mood.hushed:
            here.show(_token(line, what))
        here.disturb()
        unseen = what.murky if (here.control or which) and not is_seen else frozenset()
        if self.murk.homes(line.what) == self.murk.everywhere and not is_seen:
            self.murk.unseen_moves.add((what.lies | where.places, what.murky))
        here.carry(frozenset({(what.lies, where.places)}))
        here.lay(_token(line, what), where.places)
        self.mix(self.murk.mixed_by(line) | unseen)

    def mix(self, kinds: Kinds) -> None:
        self.here.mix(kinds, everywhere=self.secrecy.conceals)

    def _may_leave(self, what: Fact) -> bool:
        """A piece that is only named may lie anywhere, but seldom in a quiet zone."""
        return what.places != self.murk.everywhere

    def _shows_quietly(self, place: object, what: Fact, where: Fact) -> bool:
        if not (isinstance(place, ZoneFamily) and place.quiet) or place.sight == "face down":
            return False
        is_sure = len(where.places) == 1
        return is_sure and not (place.is_hand and what.whose and what.whose == where.whose)

    def changes(self, line: s.Shuffle | s.Roll | s.Alter, what: Fact) -> None:
        is_unseen = any(map(is_quiet, what.places)) and self._may_leave(what)
        if isinstance(line, s.Alter):
            # Off the board the story does not tell of it, and the table may not show it for long.
            is_unseen = any(isinstance(place, ZoneFamily) for place in what.places)
        if is_unseen and self.here.control | unordered(what.secrets):
            self.needs(Reach.GAME, line.span)
        if isinstance(line, s.Shuffle) and any(map(is_out_of_sight, what.places)):
            self.needs(Reach.GAME, line.span)
        self.here.disturb()
        self.mix(self.murk.mixed_by(line))

    def show(self, line: s.Show | s.Clue) -> None:
        here, pieces, audience = self.here, self.fact(line.pieces), self.fact(line.audience)
        wanted = self.fact(line.wanted) if isinstance(line, s.Clue) else PUBLIC
        secrets = here.control | audience.secrets | unordered(pieces.secrets) | wanted.secrets
        if line.audience is None:
            if isinstance(line, s.Show):
                here.show(pieces.same)
            return
        is_backwards = all(getattr(p, "sight", "") == "seen by others" for p in pieces.places)
        is_private_clue = isinstance(line, s.Clue) and not is_backwards
        is_untold = any(map(is_quiet, pieces.places)) and secrets
        is_swapped = self.rules.components.seats == 2 and all(map(is_hand, pieces.places))
        if is_private_clue or is_untold or (unordered(pieces.secrets) and not is_swapped):
            self.needs(Reach.GAME, line.span)
        if not (self.mood.hushed or self.mood.honest):
            whose = NONE if pieces.chosen else pieces.size
            self.suspect("showing", line, here.control | audience.secrets | whose)

    def said(self, term: Term) -> None:
        if isinstance(term, t.Variable) and term.type.is_simple and not kinds_in(term.type):
            fact = self.here.names.get(term.local, PUBLIC)
            self.here.names[term.local] = fact._replace(secrets=NONE, stale=False)

    def say(self, line: s.Say) -> None:
        found = either(map(self.fact, (*line.message.terms, line.audience)))
        self.tells(self.here.control | found.secrets)
        if unordered(self.here.control | found.secrets):
            self.secrecy.hints.add(line)
        for term in () if line.audience else line.message.terms:
            self.said(term)

    def store(self, line: s.Set | s.Add) -> None:
        here, target = self.here, line.target
        value = self.fact(line.value if isinstance(line, s.Set) else line.amount)
        if isinstance(target, t.Variable):
            value = either([value, self.fact(target)]) if isinstance(line, s.Add) else value
            here.names[target.local] = _under(here.control, value)._replace(same=None)
            return
        tracker, holder = target.tracker, self.fact(target.holder)
        secrets = here.control | unordered(value.secrets) | holder.secrets
        is_told = isinstance(line, s.Add) and tracker.screened and not self.mood.hushed
        if isinstance(line, s.Add):
            self._gains(tracker, secrets)
        is_drawn = self._is_drawn(tracker) and not (secrets and self._may_vanish(tracker, holder))
        if self._loses_its_piece(tracker, value) or (
            (secrets or self._is_marking(tracker)) and not is_told and not is_drawn
        ):
            self.needs(Reach.GAME, line.span)
            self.appraiser.hidden |= set() if self.mood.doomed else {tracker}
        elif is_drawn:
            self.tells(secrets)
            if tracker in here.unseen and (isinstance(line, s.Set) or self.mood.hushed):
                self.appraiser.fleeting.add(tracker)
            if secrets and (isinstance(line, s.Set) or self.mood.hushed or tracker.per == "square"):
                here.unseen |= {tracker}

    def _gains(self, tracker: Tracker, secrets: Secrets) -> None:
        """Gains in a row are told as their sum, so what is read between them may stay secret."""
        appraiser = self.appraiser
        if Gain(tracker) in self.here.unseen and tracker in appraiser.looked_at:
            appraiser.fleeting.add(tracker)
        if secrets:
            self.here.unseen |= {Gain(tracker)}
            appraiser.looked_at.discard(tracker)
            appraiser.definitions.clear()

    def _is_marking(self, tracker: Tracker) -> bool:
        """Whether it lies on pieces that may be mixed up, and would tell them apart."""
        return isinstance(tracker.per, PieceKind) and bool(self.murk.lies_in(tracker.per))

    def _may_vanish(self, tracker: Tracker, holder: Fact) -> bool:
        """Whether it lies on a piece that may be, or go, where its trackers are not drawn."""
        kind = tracker.per
        if not isinstance(kind, PieceKind):
            return False
        return not all(map(self.murk.draws_trackers, holder.lies | self.murk.goals(kind)))

    def _is_drawn(self, tracker: Tracker) -> bool:
        if tracker.quiet or tracker.screened or tracker.sight != "face up":
            return False
        kind, stock = tracker.per, self.rules.components.families[:2]
        return not isinstance(kind, PieceKind) or all(
            isinstance(place, ZoneFamily)
            and kind.covers(place.holds)
            and not (place.quiet or place.mixed or place in stock)
            for place in self.murk.lies_in(kind)
        )

    def _loses_its_piece(self, tracker: Tracker, value: Fact) -> bool:
        """Whether it may name a piece that people could not point to."""
        may_be_mixed = kinds_in(tracker.type) & self.murk.anywhere
        return bool(value.murky or (may_be_mixed and not self._is_drawn(tracker)))


def _under(control: Secrets, fact: Fact) -> Fact:
    return fact._replace(secrets=fact.secrets | control, size=fact.size | control)


def _is_player(term: Term) -> bool:
    return isinstance(term, t.Progress) and term.what == "player"


def _is_final(procedure: s.Procedure, habits: _Habits) -> bool:
    """Whether its one way out is the end of the game."""
    last = procedure.body[-1] if procedure.body else None
    if habits.askers or not isinstance(last, s.Layer) or not last.body:
        return False
    leaves = any(isinstance(line, s.Stop | s.Give) for line in s.statements_of([procedure]))
    return isinstance(last.body[-1], s.End) and not leaves


def _token(line: s.Move, what: Fact) -> Token:
    """What is sure to be moved."""
    if line.amount is None:
        return what.same
    is_one = isinstance(line.amount, t.Constant) and line.amount.value > 0 and not line.at_random
    zone = line.what.zone if is_one and isinstance(line.what, t.Contents) else None
    return zone.value if isinstance(zone, t.Constant) else None
