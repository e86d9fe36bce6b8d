"""What the rulebook says about one action, step, special rule, definition or ending."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from attrs import evolve

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Tracker
from rulelang.model.statements import Ending, Measure, Procedure
from rulelang.play.words import capital
from rulelang.problems import Span
from rulelang.rulebook import layers
from rulelang.rulebook.document import Item
from rulelang.rulebook.grammar import YOU, Phrase, a, joined, quoted, sentence
from rulelang.rulebook.index import Index, SpecialRule
from rulelang.rulebook.instructions import Instructor, headed
from rulelang.rulebook.phrases import Voice, filled, span_of
from rulelang.rulebook.vocabulary import Vocabulary, place

_PHASES = {"setup": "setting up", "round": "the start of a round", "turn": "a turn"}
_PLAIN_ENOUGH = 110


class Entries:
    def __init__(self, index: Index, needless: frozenset[Tracker] = frozenset()) -> None:
        self.index, self.words = index, index.words
        self.glossary, self.settled = self.words.glossary, self.words.settled
        self.voice = Voice(self.words)
        self.instructor = Instructor(self.words, needless)

    def title(self, span: Span, name: str, parameters: Iterable[t.Local] = ()) -> str:
        label, locals = self.glossary.phrase(span), list(parameters)
        if label and not all(isinstance(part, str) for part in label):
            names = self.voice.naming(*locals).names
            return capital(filled(label, locals, [names[local] for local in locals]))
        return capital(self.words.called(span, name))

    def procedure(self, procedure: Procedure) -> list[Item]:
        """An action, a step or a phase."""
        own, _ = layers.of_procedure(procedure, self.settled)
        voice, help = self.voice.naming(*procedure.parameters), self.glossary.help(procedure.span)
        action, items = procedure.action, []
        if help and own is not None:
            items = [Item(help), *self._refusals(procedure, voice), *self._changed(procedure)]
        else:
            if action:
                items = [*self._picks(procedure, action), *self.needs(action.guards, voice)]
            items += self.instructor.body(own or (), voice)
        rules = self.index.rules_on(procedure.span)
        if own is None:
            items.append(Item(f"In place of the usual, follow {self._rule_names(rules)}."))
        elif rules:
            items.append(Item(f"See also {self._rule_names(rules)}."))
        return items or [Item("Nothing happens.")]

    def _rule_names(self, rules: list[SpecialRule]) -> str:
        names = joined(quoted(self.words.called(rule.span, rule.name)) for rule in rules)
        return f"the special rule{'s' * (len(rules) > 1)} {names}"

    def _changed(self, procedure: Procedure) -> list[Item]:
        """What a variant has changed underneath words that were written for its base."""
        names = []
        for thing in self.index.changed_under(procedure):
            if isinstance(thing, Procedure):
                self.instructor.named.append(thing)
            else:
                self.voice.mentions.definitions.append(thing)
            span = thing.span if isinstance(thing, Procedure) else span_of(thing)
            names.append(quoted(self.words.called(span, thing.name)))
        return [Item(f"But this variant changes {joined(names)}.")] if names else []

    def _picks(self, procedure: Procedure, action: t.Action) -> list[Item]:
        voice, picks = self.voice, []
        for local in procedure.parameters:
            if local in action.domains:
                picked, name = voice.pick(action.domains[local], local), voice.fresh(local).text
                is_plain = name.partition(" ")[2] in picked.replace(",", "").split()[:5]
                text = picked if is_plain else f"{name}: {picked}"
                picks.append(
                    " ".join(filter(None, [sentence(text), self.glossary.help(local.span)]))
                )
            voice = voice.naming(local)
        return headed("Choose", [Item(pick) for pick in picks], "")

    def needs(self, guards: Iterable[t.Guard], voice: Voice) -> list[Item]:
        items = []
        for guard in guards:
            if isinstance(guard, t.Binding):
                items.append(
                    Item(sentence(f"Note {voice.fresh(guard.local)}: {voice.thing(guard.value)}"))
                )
                voice = voice.naming(guard.local)
            elif isinstance(guard, t.Require) and self.settled.truth(guard.test) is not True:
                items.append(Item(self._need(guard, voice)))
        return items

    def _need(self, guard: t.Require, voice: Voice) -> str:
        test, _ = layers.demand(guard)
        is_never = self.settled.truth(test) is False
        text = "It is not allowed" if is_never else f"Only if {voice.clause(test)}"
        text = sentence(text + self._excuses(guard, voice))
        reason = guard.requirement and guard.requirement.reason
        if reason and (is_never or len(text) > _PLAIN_ENOUGH or "“" in text):
            return (
                f"{text} {quoted(sentence(Voice(self.words, names=voice.names).message(reason)))}"
            )
        return text

    def _excuses(self, guard: t.Require, voice: Voice) -> str:
        excuses = [e for e in layers.demand(guard).excuses if self.settled.truth(e) is None]
        clauses = joined((voice.clause(excuse) for excuse in excuses), "or")
        return f", but this is waived if {clauses}" if excuses else ""

    def _refusals(self, procedure: Procedure, voice: Voice) -> list[Item]:
        """The requirements of an action that has the author's words, in brief."""
        items, guards = [], procedure.action.guards if procedure.action else ()
        for guard in guards:
            if isinstance(guard, t.Binding):
                voice = voice.naming(guard.local)
            if not isinstance(guard, t.Require) or not guard.requirement:
                continue
            reason, name = (
                guard.requirement.reason,
                self.words.called(guard.requirement.point.span, guard.requirement.name),
            )
            words = reason and quoted(
                sentence(Voice(self.words, names=voice.names).message(reason))
            )
            if self.settled.truth(guard.test) is True:
                if layers.demand(guard).excuses:
                    items.append(Item(f"Waived in this variant: {words or sentence(quoted(name))}"))
            elif words:
                excuses = self._excuses(guard, voice).removeprefix(", ")
                items.append(Item(f"{words} {sentence(excuses)}" if excuses else words))
            else:
                items.append(Item(self._need(guard, voice)))
        return [Item("What can stop you:", items)] if items else []

    def rule(self, rule: SpecialRule) -> list[Item]:
        if help := self.glossary.help(rule.span):
            return [Item(help)]
        target, voice = rule.target, self.voice.naming(*rule.target.parameters)
        when = f", if {voice.clause(rule.when)}" if rule.when else ""
        if isinstance(target, t.Definition):
            assert rule.value
            subject = self._subject(target, voice)
            return headed(
                f"For {subject}{when}",
                self.value(rule.value, evolve(voice, in_rule=True), "it is "),
                ":",
            )
        name = quoted(self.words.called(target.span, target.name))
        if target in self.words.rules.phases.values():
            name = _PHASES[target.name]
        elif self.glossary.help(target.span) is None or not self.index.is_covered(target):
            self.instructor.named.append(target)
        items = self.needs(rule.guards, voice) + self.instructor.body(rule.body, voice)
        head = f"{'When you' if rule.guards and not rule.body else rule.timing} {name}{when}"
        return headed(head, items or [Item("Nothing happens.")])

    def _subject(self, definition: t.Definition, voice: Voice) -> str:
        text = voice.reference(definition, [voice.names[local] for local in definition.parameters])
        return f"whether {text}" if definition.body.type is types.YES_NO else text

    def definition(self, definition: t.Definition) -> list[Item]:
        """What a word of the rules means."""
        span, voice = span_of(definition), self.voice.naming(*definition.parameters)
        own, _ = layers.of_definition(definition, self.settled)
        help, rules = self.glossary.help(span), self.index.rules_on(span)
        given = [voice.names[local] for local in definition.parameters]
        subject = voice.reference(definition, given)
        if own is None:
            return [Item(sentence(f"{subject}: see {self._rule_names(rules)}"))]
        if help:
            items = [Item(f"{self.title(span, definition.name, definition.parameters)}: {help}")]
        elif own.type is types.YES_NO and not isinstance(own, t.Either):
            items = [Item(sentence(f"{subject} if {voice.clause(own)}"))]
        else:
            items = headed(subject, self.value(own, voice), ":")
        if rules:
            first = items[0]
            items[0] = Item(
                first.text, [*first.items, Item(f"See also {self._rule_names(rules)}.")]
            )
        return items

    def value(self, term: t.Term, voice: Voice, start: str = "") -> list[Item]:
        """A value; one that depends on tests is a list of cases."""
        items: list[Item] = []

        def said(term: t.Term) -> str:
            if term.type is types.YES_NO and self.settled.truth(term) is None:
                return f"{start}so if {voice.clause(term)}".replace("so if", "only if", not start)
            return start + voice.thing(term).text

        term = layers.bare(term)
        while isinstance(term, t.Either) and not (voice.in_rule and layers.is_usual(term)):
            truth = self.settled.truth(term.test)
            if truth is None:
                head = f"{'Otherwise, if' if items else 'If'} {voice.clause(term.test)}"
                items.append(Item(sentence(f"{head}: {said(term.yes)}")))
            term = layers.bare(term.yes if truth else term.no)
        return [*items, Item(sentence(f"Otherwise: {said(term)}" if items else said(term)))]

    def ending(self, ending: Ending) -> list[Item]:
        if help := self.glossary.help(ending.point.span):
            return [Item(help)]
        truth = self.settled.truth(ending.condition)
        when = "When a rule calls for this ending"
        if ending.condition:
            when = (
                f"If {self.voice.clause(ending.condition)}" if truth is None else "After one turn"
            )
        return [Item(sentence(f"{when}, {self._outcome(ending)}"))]

    def _outcome(self, ending: Ending) -> str:
        outcome = ending.outcome
        if isinstance(outcome, str):
            return "the game is a tie"
        if isinstance(outcome, s.Named):
            who = self._winners(outcome.who)
            if outcome.wins or who.text == "everyone" or self.words.components.seats == 1:
                return who.does("win" if outcome.wins else "lose")
            return f"{who.does('lose')}, and everyone else wins"
        first, *rest = (self._ranked(measure) for measure in outcome.measures)
        text = f"whoever has {first} wins"
        text += "".join(f". A tie goes to whoever has {measure}" for measure in rest)
        tied = "Those who are still tied" if rest else "Those who tie"
        if self.words.components.seats == 1:
            return text
        return (
            f"{text}. {tied} share the win"
            if outcome.ties_share
            else f"{text}. If that is a tie, nobody wins"
        )

    def _winners(self, who: t.Term) -> Phrase:
        if isinstance(who, t.Seats) and (who.which == "everyone" or not self.words.rules.has_outs):
            return Phrase("everyone")
        return self.voice.thing(who.item if isinstance(who, t.One) else who)

    def _ranked(self, measure: Measure) -> str:
        value, name = layers.bare(measure.value), None
        if isinstance(value, t.Defined):
            name = self.words.called(span_of(value.definition), measure.name)
            if not self.is_score(measure):
                self.voice.mentions.definitions.append(value.definition)
                name = quoted(name)
        elif isinstance(value, t.TrackerOf):
            self.voice.mentions.trackers.add(value.tracker)
            name = self.words.thing(value.tracker)
        name = name or self.words.called(value.span, measure.name)
        is_count = name.rstrip("”").endswith("s")
        words = ("most", "fewest") if is_count else ("highest", "lowest")
        return f"the {words[measure.lowest_wins]} {name}"

    def is_score(self, measure: Measure) -> bool:
        return measure.name == "score" and self.words.rules.score is not None

    def score(self) -> list[Item]:
        score = self.words.rules.score
        if score is None or score.name != "score":
            return []
        value, voice = layers.bare(score.value), self.voice.given({score.who: YOU})
        if not isinstance(value, t.Defined):
            return []
        definition = value.definition
        span = span_of(definition)
        own, _ = layers.of_definition(definition, self.settled)
        voice, rules = (
            voice.given(dict.fromkeys(definition.parameters, YOU)),
            self.index.rules_on(span),
        )
        help = self.glossary.help(span)
        items = (
            []
            if own is None
            else [Item(help)]
            if help
            else headed("Your score is", self.value(own, voice), "")
        )
        return items + ([Item(f"See also {self._rule_names(rules)}.")] if rules else [])
