"""Put statements into words, as lists of things to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import assert_never

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Tracker
from rulelang.model.statements import Body, Procedure, Statement
from rulelang.play.words import capital
from rulelang.rulebook import bookkeeping, groups, holdings, layers, pictures
from rulelang.rulebook.document import Item, headed, saying
from rulelang.rulebook.grammar import YOU, joined, quoted, sentence
from rulelang.rulebook.index import Index
from rulelang.rulebook.moves import Mover
from rulelang.rulebook.references import filled
from rulelang.rulebook.voice import Voice

_DEEPEST_IN_PLACE = 2
_LONGEST_VALUE = 70


def noting(local: t.Local, value: t.Term, voice: Voice) -> list[Item]:
    name, words = quoted(voice.fresh(local).text), voice.thing(value).text
    if isinstance(start := voice.plain(value), t.ListOf) and not start.items:
        return saying(f"Start a list with nothing in it, and call it {name}")
    if len(words) > _LONGEST_VALUE or "," in words or local.type is types.YES_NO:
        return saying(f"Work out {name}: {words}")
    return saying(f"Call {words} {name}")


def choosing(local: t.Local, domain: t.Term, voice: Voice) -> str:
    picked, name = groups.pick(voice, domain, local), voice.fresh(local).text
    opening = picked.replace(",", "").replace(":", "").split()[:6]
    is_plain = name.count(" ") == 1 and name.split()[1] in opening
    return picked if is_plain else f"{picked} (call this {quoted(name)})"


class Instructor:
    """Says bodies. The steps and actions that it only names are kept among the mentions."""

    def __init__(self, index: Index, needless: frozenset[Tracker]) -> None:
        self._index, self._words, self._settled = index, index.words, index.words.settled
        self._needless = needless
        """The trackers whose changes are left out."""
        self._mover = Mover(index)
        lines = s.statements_of(self._words.rules.procedures)
        sites = {(line.procedure.span, line.span) for line in lines if isinstance(line, s.Do)}
        self._calls = Counter(step for step, _ in sites)
        self._lines: dict[Procedure, list[Statement]] = {}
        self._in_place: set[Procedure] = set()
        self._loops = self._depth = 0

    def body(self, body: Body, voice: Voice) -> list[Item]:
        match body:
            case (s.Say(message=message, audience=None),) if not message.terms:
                return [Item(quoted(voice.message(message)))]
        voices = []
        for statement in body:
            voices.append(voice)
            voice = self._after(statement, voice)
        told = [
            [] if isinstance(b, s.Let) else self._cases(b, v)
            for b, v in zip(body, voices, strict=True)
        ]
        # Last to first, as a name is worth giving only if what follows has used it.
        for n, line in reversed(list(enumerate(body))):
            if isinstance(line, s.Let) and line.local in voice.mentions.locals:
                told[n] = [] if self._is_fixed(line) else self._statement(line, voices[n])
        return [item for items in told for item in items]

    def _is_fixed(self, line: s.Let) -> bool:
        return not line.local.changes and self._settled.value(line.value) is not None

    def _after(self, statement: Statement, voice: Voice) -> Voice:
        match statement:
            case s.Let() if self._is_fixed(statement):
                return voice.given({statement.local: voice.thing(statement.value)})
            case s.Let(local=local) | s.Do(result=t.Local() as local):
                return voice.naming(local)
            case s.Usual(result=t.Local() as local):
                return voice.naming(local)
            case s.Ask() if statement.is_choice:
                return voice.naming(*statement.offers[0].action.domains)
        return voice

    def _cases(self, line: Statement, voice: Voice) -> list[Item]:
        """A line with an `if` among its values reads better as a line for each case."""
        branches = tuple(self._split(line, voice))
        if len(branches) < 2:
            return self._statement(line, voice)
        items: list[Item] = []
        for test, case in branches:
            head = f"{'Otherwise, if' if items else 'If'} {voice.clause(test)}" if test else ""
            items += headed(
                head or "Otherwise", self._statement(case, voice) or saying("Do nothing")
            )
        return items

    def _split(self, line: Statement, voice: Voice) -> Iterator[tuple[t.Term | None, Statement]]:
        def cases(value: t.Term) -> Iterator[tuple[t.Term | None, t.Term]]:
            while isinstance(value := voice.plain(value), t.Either):
                yield value.test, value.yes
                value = value.no
            yield None, value

        match line:
            case s.Add(span, target, operator, amount):
                yield from ((test, s.Add(span, target, operator, v)) for test, v in cases(amount))
            case s.Set(span, target, value) if not self._is_needless(line, voice):
                yield from ((test, s.Set(span, target, v)) for test, v in cases(value))
            case s.Move(span, what, where):
                how = line.under, line.facing, line.amount, line.up_to, line.at_random
                yield from ((test, s.Move(span, what, v, *how)) for test, v in cases(where))
            case s.Show(span, t.One(item=piece), audience):
                yield from ((test, s.Show(span, v, audience)) for test, v in cases(piece))
            case s.Do(span, step, (argument,), result):
                yield from ((test, s.Do(span, step, (v,), result)) for test, v in cases(argument))

    def _statement(self, line: Statement, voice: Voice) -> list[Item]:
        thing = voice.thing
        match line:
            case s.Let():
                return noting(line.local, line.value, voice)
            case s.Do():
                return self._step(line, voice)
            case s.Usual():
                return saying("Do as usual" + _result(line.result, voice))
            case s.Layer():
                return self.body(line.body, voice)
            case s.If():
                return self._branches(line, voice)
            case s.Arrange(board=t.SquaresOf(board=board, owner=owner)):
                name, picture = self._words.thing(board), pictures.name(self._index, line)
                name = thing(owner).own(name) if owner else f"the {name}"
                return saying(f"Set out {name} as in {picture}, with nothing else on it")
            case s.Set() | s.Add() | s.ChangeOneOf():
                is_needless = self._is_needless(line, voice)
                return [] if is_needless else saying(bookkeeping.change(line, voice))
            case s.ForEach():
                each, inner = groups.each(voice, line.item, line.source)
                return headed(f"For {each}", self._loop(line.body, inner))
            case s.Repeat():
                return self._repeat(line, voice)
            case s.While():
                if (truth := self._settled.truth(line.test)) is False:
                    return []
                head = "Again and again" if truth else f"As long as {voice.clause(line.test)}"
                return headed(head, self._loop(line.body, voice))
            case s.Stop():
                return saying("Stop repeating" if self._loops else "Stop here")
            case s.Give():
                return saying(f"Stop here: the result is {thing(line.value)}")
            case s.Ask():
                return self._ask(line, voice)
            case s.AtOnce():
                each, inner = groups.each(voice, line.seat, line.seats)
                items = self.body((line.question, *line.body), inner)
                return [Item(f"For {each}, all deciding at once and in secret:", items)][
                    : len(items)
                ]
            case s.Move():
                return saying(self._mover.move(line, voice))
            case s.Shuffle():
                return saying(f"Shuffle {thing(line.zone)}")
            case s.Roll():
                return saying(f"Roll {joined(thing(dice).text for dice in line.dice)}")
            case s.Show():
                audience = thing(line.audience) if line.audience else "everyone"
                return saying(f"Show {thing(line.pieces)} to {audience}")
            case s.Clue():
                return saying(_clue(line, voice))
            case s.Secretly():
                items = self.body(line.body, voice)
                is_private = all(isinstance(each, s.Say) and each.audience for each in line.body)
                return items if is_private else headed("Without the others noticing", items)
            case s.Alter():
                piece, value = thing(line.target.piece), thing(line.value)
                if line.target.what == "facing":
                    return saying(f"Turn {piece} to {value}")
                whom = "nobody" if line.value.type is types.NOTHING else value
                return saying(f"From now on {piece.does('belong')} to {whom}")
            case s.Say() if line.audience or self._may_tell_a_secret(line):
                return saying(_announcement(line, voice))
            case s.Say() | s.Pick():
                return []
            case s.Standing():
                return saying(thing(line.who).is_("out" if line.out else "back in"))
            case s.NextTurn():
                who = thing(line.who)
                return saying(
                    "The next turn is yours" if who == YOU else f"The next turn goes to {who}"
                )
            case s.NextRound():
                return saying("After this turn, a new round begins")
            case s.End():
                if len(self._index.endings) == 1:
                    return saying("The game ends at once")
                voice.mentions.endings.add(line.ending)
                name = self._words.called(line.ending.point.span, line.ending.name)
                return saying(f"The game ends at once, with the ending {quoted(name)}")
        assert_never(line)

    def _may_tell_a_secret(self, line: s.Say) -> bool:
        """Where a tracker or a deed is secret, what is announced is part of the rules."""
        rules = self._words.rules
        is_secret = rules.has_secretly or any(
            k.sight != "face up" for k in rules.components.trackers
        )
        return is_secret and any(self._settled.value(term) is None for term in line.message.terms)

    def _loop(self, body: Body, voice: Voice) -> list[Item]:
        self._loops += 1
        items = self.body(body, voice)
        self._loops -= 1
        return items

    def _repeat(self, line: s.Repeat, voice: Voice) -> list[Item]:
        if line.times is None:
            return headed("Again and again", self._loop(line.body, voice))
        count, times = self._settled.value(line.times), voice.plain(line.times)
        if count is not None and count <= 0:
            return []
        items = self._loop(line.body, voice)
        if count is not None:
            return headed(self._often(times, voice), items)
        if isinstance(times, t.Either):
            yes, no = self._often(times.yes, voice), self._often(times.no, voice)
            return headed(f"Do this {yes} if {voice.clause(times.test)}, or else {no}", items, ":")
        return headed(f"Do this {self._often(times, voice)}", items, ":")

    def _often(self, times: t.Term, voice: Voice) -> str:
        count = self._settled.value(times)
        if count is None:
            return f"as many times as {voice.thing(times)}"
        return {1: "once", 2: "twice"}.get(count, f"{count} times over")

    def _branches(self, line: s.If, voice: Voice) -> list[Item]:
        told = [(b.test, self.body(b.body, voice)) for b in self._index.branches(line)]
        while told and not told[-1][1]:
            told.pop()
        match told:
            case [(None, only)]:
                return only
            case [(test, []), (None, otherwise)] if test:
                return headed(f"If {voice.clause(test, truly=False)}", otherwise)
        items: list[Item] = []
        for test, body in told:
            head = f"{'Otherwise, if' if items else 'If'} {voice.clause(test)}" if test else ""
            items += headed(head or "Otherwise", body or saying("Do nothing"))
        return items

    def _step(self, line: s.Do, voice: Voice) -> list[Item]:
        step, words = line.procedure, self._words
        own, specials = words.layers.of_procedure(step)
        label, result = words.phrase(step.span), _result(line.result, voice)
        is_plain = not (label or specials or words.glossary.help(step.span))
        if is_plain and own is not None and self._is_idle(step, own):
            return []
        given = dict(zip(step.parameters, map(voice.thing, line.arguments), strict=True))
        if label and step.span.source.in_library:
            voice.mentions.procedures += [step] * bool(specials)
            return saying(filled(label, step.parameters, list(given.values())) + result)
        name = words.called(step.span, step.name)
        if is_plain and own is not None and self._fits_in_place(line, own):
            self._in_place.add(step)
            self._depth += 1
            items = self.body(own, voice.given(given))
            self._depth -= 1
            return items if len(items) < 2 else [Item(f"{capital(name)}:", items)]
        voice.mentions.procedures.append(step)
        if label:
            return saying(
                f"Do {quoted(filled(label, step.parameters, list(given.values())))}{result}"
            )
        arguments = voice.arguments(given.items())
        match list(given.items()):
            case [(local, value)] if not local.type.is_static and (
                arguments or local.type is types.PLAYER
            ):
                arguments = f" for {'yourself' if value == YOU else value}"
        return saying(f"Do {quoted(words.step(step))}{arguments}{result}")

    def _reached(self, step: Procedure, own: Body) -> list[Statement]:
        if step not in self._lines:
            self._lines[step] = list(self._index.lines(own))
        return self._lines[step]

    def _is_idle(self, step: Procedure, own: Body) -> bool:
        """Whether, with these options, it only ever tells the story."""
        return all(isinstance(line, s.Say | s.Let | s.If) for line in self._reached(step, own))

    def _fits_in_place(self, line: s.Do, own: Body) -> bool:
        step, lines = line.procedure, self._reached(line.procedure, own)
        if self._depth >= _DEEPEST_IN_PLACE or not all(map(_is_steady, line.arguments)):
            return False
        is_once = self._calls[step.span] == 1 and step not in self._in_place
        is_tiny = (
            len(lines) == 1
            and len(lines[0].span.line_text) <= 100
            and not isinstance(lines[0], s.Do)
        )
        return (is_once or is_tiny) and not any(isinstance(each, s.Stop | s.Give) for each in lines)

    def _ask(self, line: s.Ask, voice: Voice) -> list[Item]:
        who = voice.thing(line.who)
        chooses = "Choose" if who == YOU else who.does("choose")
        if line.is_choice:
            ((local, domain),) = line.offers[0].action.domains.items()
            if line.secret:
                chooses = "Secretly choose" if who == YOU else who.does("secretly choose")
            return saying(f"{chooses} {choosing(local, domain, voice)}")
        pairs = zip(line.offers, line.effects, strict=True)
        offers = [pair for pair in pairs if self._index.is_possible(pair[0].action)]
        if not offers:
            return []
        voice.mentions.procedures += (effect for _, effect in offers)
        names = joined((voice.offer(offer) for offer, _ in offers), "or")
        if line.optional:
            often = f", as often as {'you' if who == YOU else 'they'} like" * line.repeatedly
            return saying(f"{who} may {names}{often}")
        return saying(f"{who} must {names}" if len(offers) == 1 else f"{chooses} one: {names}")

    def _is_needless(self, line: bookkeeping.Change, voice: Voice) -> bool:
        held = holdings.holding(voice, line.target)
        return held is not None and self._needless.issuperset(held.trackers())


def _announcement(line: s.Say, voice: Voice) -> str:
    words = quoted(sentence(voice.with_blanks(line.message)))
    if line.audience is None:
        return f"Tell everyone: {words}"
    who = voice.thing(line.audience).text
    if who == YOU.text:
        return f"You alone are told: {words}"
    return f"Tell {who}, and nobody else: {words}"


def _clue(line: s.Clue, voice: Voice) -> str:
    audience = voice.thing(line.audience).text if line.audience else "everyone"
    pieces, column = voice.thing(line.pieces), voice.column(line.column)
    is_told = "You are told" if audience == YOU.text else f"Tell {audience}"
    if line.wanted is None:
        return f"{is_told} only the {column} of {pieces}"
    wanted = voice.thing(line.wanted).text
    is_named_alike = wanted in (f"the {column}", f"that {column}")
    test = f"that {column}" if is_named_alike else f"{wanted} as their {column}"
    return f"{is_told} only which of {pieces} have {test}"


def _result(local: t.Local | None, voice: Voice) -> str:
    return f", and call the result {quoted(voice.fresh(local).text)}" if local else ""


def _is_steady(term: t.Term) -> bool:
    """Whether a step's own lines cannot change what this stands for."""
    steady = t.Constant | t.Variable | t.ZoneOf | t.Progress | t.Seat | t.Lookup | t.Cast
    parts = list(layers.as_written(term))
    return len(parts) <= 4 and all(isinstance(part, steady) for part in parts)
