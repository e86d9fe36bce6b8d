"""Put statements into words, as lists of things to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from attrs import Factory, define

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Tracker
from rulelang.model.statements import Body, Procedure, Statement
from rulelang.play.words import capital
from rulelang.rulebook import layers
from rulelang.rulebook.document import Item
from rulelang.rulebook.grammar import YOU, joined, quoted, sentence
from rulelang.rulebook.phrases import Voice, filled
from rulelang.rulebook.vocabulary import Vocabulary

_LONGEST_LINE = 170
_DEEPEST = 12


def headed(head: str, items: Sequence[Item], link: str = ",") -> list[Item]:
    """`If so, do this.` for one thing, and a list under the head for more."""
    if not items:
        return []
    first = items[0]
    is_simple = len(items) == 1 and not first.items and not first.text.startswith(("If ", "For "))
    if is_simple and len(head + first.text) <= _LONGEST_LINE:
        keeps_capital = first.text.startswith(("Seat ", "Team ", "“"))
        text = first.text if keeps_capital else first.text[:1].lower() + first.text[1:]
        return [Item(sentence(f"{head}{':' if text.startswith('“') else link} {text}"))]
    return [Item(sentence(f"{head}:"), items)]


def _line(words: str) -> list[Item]:
    return [Item(sentence(words))] if words else []


@define(eq=False)
class Instructor:
    """Says bodies, and keeps the steps and actions that it has only named."""

    words: Vocabulary
    needless: frozenset[Tracker] = frozenset()
    """The trackers whose changes are left out."""
    named: list[Procedure] = Factory(list)
    in_place: set[Procedure] = Factory(set)
    _calls: Counter[object] = Factory(Counter)
    _loops: int = 0
    _depth: int = 0

    def __attrs_post_init__(self) -> None:
        lines = s.statements_of(self.words.rules.procedures)
        sites = {(line.procedure.span, line.span) for line in lines if isinstance(line, s.Do)}
        self._calls.update(step for step, _ in sites)

    def body(self, body: Body, voice: Voice) -> list[Item]:
        told: list[tuple[Statement, list[Item]]] = []
        for statement in body:
            told.append((statement, self._statement(statement, voice)))
            voice = self._after(statement, voice)
        items = [
            item for statement, found in told if self._matters(statement, voice) for item in found
        ]
        match body:
            case (s.Say(message=message),) if not message.terms:
                return [Item(quoted(voice.message(message)))]
        return items

    def _matters(self, statement: Statement, voice: Voice) -> bool:
        """A name that only the story uses need not be noted."""
        return not isinstance(statement, s.Let) or statement.local in voice.mentions.locals

    def _after(self, statement: Statement, voice: Voice) -> Voice:
        match statement:
            case s.Let(local=local) | s.Do(result=t.Local() as local):
                return voice.naming(local)
            case s.Usual(result=t.Local() as local):
                return voice.naming(local)
            case s.Ask() if statement.is_choice:
                return voice.naming(*statement.offers[0].action.domains)
        return voice

    def _statement(self, line: Statement, voice: Voice) -> list[Item]:  # noqa: C901, PLR0911, PLR0912
        thing = voice.thing
        match line:
            case s.Let():
                return _line(f"Note {voice.fresh(line.local)}: {thing(line.value)}")
            case s.Do():
                return self._step(line, voice)
            case s.Usual():
                return _line("Do as usual" + self._result(line.result, voice))
            case s.Layer():
                return self.body(line.body, voice)
            case s.If():
                return self._branches(line, voice)
            case s.ForEach():
                each, inner = voice.each(line.item, line.source)
                return headed(f"For {each}", self._loop(line.body, inner))
            case s.Repeat():
                return self._repeat(line, voice)
            case s.While():
                if self.words.settled.truth(line.test) is False:
                    return []
                return headed(f"As long as {voice.clause(line.test)}", self._loop(line.body, voice))
            case s.Stop():
                return _line("Stop repeating" if self._loops else "Skip the rest of this")
            case s.Give():
                return _line(f"Stop here: the result is {thing(line.value)}")
            case s.Ask():
                return self._ask(line, voice)
            case s.AtOnce():
                each, inner = voice.each(line.seat, line.seats)
                items = self.body((line.question, *line.body), inner)
                return headed(f"For {each}, all deciding at once and in secret", items)
            case s.Move():
                return _line(self._move(line, voice))
            case s.Shuffle():
                return _line(f"Shuffle {thing(line.zone)}")
            case s.Roll():
                return _line(f"Roll {joined(thing(dice).text for dice in line.dice)}")
            case s.Show():
                audience = thing(line.audience) if line.audience else "everyone"
                return _line(f"Show {thing(line.pieces)} to {audience}")
            case s.Set() | s.Add():
                return self._change(line, voice)
            case s.Alter():
                piece, value = thing(line.target.piece), thing(line.value)
                if line.target.what == "facing":
                    return _line(f"Turn {piece} to face {value}")
                owner = "nobody" if line.value.type is types.NOTHING else value
                return _line(f"From now on {piece.does('belong')} to {owner}")
            case s.Say():
                return []
            case s.Standing():
                return _line(thing(line.who).is_("out" if line.out else "back in"))
            case s.NextTurn():
                who = thing(line.who)
                return _line(f"The next turn goes to {who}" if who != YOU else "You go again")
            case s.NextRound():
                return _line("After this turn, a new round begins")
            case s.End():
                name = self.words.called(line.ending.point.span, line.ending.name)
                return _line(f"The game ends at once, with the ending {quoted(name)}")
        assert_never(line)

    def _loop(self, body: Body, voice: Voice) -> list[Item]:
        self._loops += 1
        items = self.body(body, voice)
        self._loops -= 1
        return items

    def _repeat(self, line: s.Repeat, voice: Voice) -> list[Item]:
        times = voice.thing(line.times).text if line.times else None
        items = self._loop(line.body, voice)
        if times is None or times in ("0", "1"):
            return {"0": [], "1": items}.get(times or "", headed("Again and again", items))
        if " " in times:
            return headed(f"As many times as {times}", items, ":")
        return headed("Twice" if times == "2" else f"{times} times over", items)

    def _branches(self, line: s.If, voice: Voice) -> list[Item]:
        told: list[tuple[t.Term | None, list[Item]]] = []
        for branch in line.branches:
            truth = self.words.settled.truth(branch.test)
            if truth is not False:
                told.append((None if truth else branch.test, self.body(branch.body, voice)))
            if truth:
                break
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
            items += headed(head or "Otherwise", body or _line("Do nothing"))
        return items

    def _result(self, local: t.Local | None, voice: Voice) -> str:
        return f", and call the result {voice.fresh(local)}" if local else ""

    def _step(self, line: s.Do, voice: Voice) -> list[Item]:
        step, glossary = line.procedure, self.words.glossary
        given = [voice.thing(value) for value in line.arguments]
        own, specials = layers.of_procedure(step, self.words.settled)
        label, result = glossary.phrase(step.span), self._result(line.result, voice)
        name = self.words.called(step.span, step.name)
        if label and (step.span.source.in_library or not all(isinstance(p, str) for p in label)):
            if specials or not step.span.source.in_library:
                self.named.append(step)
            return _line(filled(label, step.parameters, given) + result)
        if not specials and own is not None and not glossary.help(step.span):
            if self._is_idle(own):
                return []
            if self._fits_in_place(line, own):
                self.in_place.add(step)
                self._depth += 1
                items = self.body(own, voice.given(dict(zip(step.parameters, given, strict=True))))
                self._depth -= 1
                return items if len(items) < 2 else [Item(f"{capital(name)}:", items)]
        self.named.append(step)
        arguments = voice.arguments(zip(step.parameters, given, strict=True))
        return _line(f"Do {quoted(name)}{arguments}{result}")

    def _is_idle(self, body: Body) -> bool:
        """Whether, with these options, these lines only ever tell the story."""
        for line in body:
            if isinstance(line, s.If):
                live = (b for b in line.branches if self.words.settled.truth(b.test) is not False)
                if not all(self._is_idle(branch.body) for branch in live):
                    return False
            elif not isinstance(line, s.Say | s.Let):
                return False
        return True

    def _fits_in_place(self, line: s.Do, own: Body) -> bool:
        step = line.procedure
        lines = list(s.statements_of([step]))
        if any(isinstance(each, s.Stop | s.Give) for each in lines) or self._depth >= 2:
            return False
        if not all(map(_is_steady, line.arguments)):
            return False
        is_tiny = len(lines) == 2 and not isinstance(own[0], s.Do)
        return is_tiny or (self._calls[step.span] == 1 and step not in self.in_place)

    def _ask(self, line: s.Ask, voice: Voice) -> list[Item]:
        who = voice.thing(line.who)
        if line.is_choice:
            ((local, domain),) = line.offers[0].action.domains.items()
            picked, name = voice.pick(domain, local), voice.fresh(local).text
            is_plain = name.partition(" ")[2] in picked.split()[:5]
            start = "Choose" if who == YOU else who.does("choose")
            return _line(f"{start} {picked}" + ("" if is_plain else f"; call this {name}"))
        pairs = zip(line.offers, line.effects, strict=True)
        offers = [(offer, effect) for offer, effect in pairs if self.is_possible(offer.action)]
        if not offers:
            return []
        self.named += (effect for _, effect in offers)
        names = joined((voice.offer(offer) for offer, _ in offers), "or")
        if line.optional:
            often = f", as often as {'you' if who == YOU else 'they'} like" * line.repeatedly
            return _line(f"{who} may {names}{often}")
        if len(offers) == 1:
            return _line(f"{who} must {names}")
        return _line(f"{'Choose' if who == YOU else who.does('choose')} one: {names}")

    def is_possible(self, action: t.Action) -> bool:
        tests = (guard.test for guard in action.guards if isinstance(guard, t.Require))
        return all(self.words.settled.truth(test) is not False for test in tests)

    def _change(self, line: s.Set | s.Add, voice: Voice) -> list[Item]:
        target = line.target
        if isinstance(target, t.TrackerOf) and target.tracker in self.needless:
            return []
        name = (
            voice.tracker(target, False) if isinstance(target, t.TrackerOf) else voice.thing(target)
        )
        if isinstance(line, s.Add):
            amount = voice.thing(line.amount)
            return _line(
                f"Add {amount} to {name}" if line.operator == "+" else f"Take {amount} from {name}"
            )
        if target.type is types.YES_NO and isinstance(target, t.TrackerOf):
            truth = self.words.settled.truth(line.value)
            if truth is None:
                return _line(f"Mark {name} if {voice.clause(line.value)}, and clear it if not")
            return _line(f"{'Mark' if truth else 'Clear'} {name}")
        if line.value.type is types.NOTHING:
            return _line(f"Clear {name}")
        return _line(f"Set {name} to {voice.thing(line.value)}")

    def _move(self, line: s.Move, voice: Voice) -> str:
        where = voice.thing(line.where)
        to = f"to the bottom of {where}" if line.under else f"to {where}"
        if line.facing:
            to += f", turned to {voice.thing(line.facing)}"
        source = line.what.source if isinstance(line.what, t.Where) else line.what
        group = voice.group(line.what)
        is_pile = isinstance(source, t.Contents) and source.zone.type is not types.SQUARE
        if line.amount is None:
            return f"Move {group.whole or group.some('all the')} {to}"
        amount = voice.thing(line.amount).text
        if amount == "0":
            return ""
        notes = ", picked at random," * line.at_random
        is_top = is_pile and source is line.what and not line.at_random
        if " " in amount:
            most = "up to " * line.up_to
            return f"Move {group.some()}{notes} {to}: {most}as many as {amount}"
        if line.up_to:
            to += ", if there is one" if amount == "1" else ", or as many as there are"
        if is_top:
            moved = group.one("the top") if amount == "1" else group.some(f"the top {amount}")
        else:
            moved = group.amount(amount)
        return f"Move {moved}{notes} {to}"


def _is_steady(term: t.Term) -> bool:
    """Whether a step's own lines cannot change what this stands for."""
    steady = t.Constant | t.Variable | t.ZoneOf | t.Progress | t.Seat | t.Lookup | t.Cast
    return all(isinstance(part, steady) for part in layers.within(term))
