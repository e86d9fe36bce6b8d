"""What the rulebook says about one action, step, special rule or definition."""

from __future__ import annotations

from attrs import evolve

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Tracker
from rulelang.model.statements import Procedure
from rulelang.model.types import ValueKind
from rulelang.play.words import capital
from rulelang.rulebook import box, groups, layers, requirements
from rulelang.rulebook.document import Item, headed, saying, titled
from rulelang.rulebook.grammar import a, joined, quoted, sentence
from rulelang.rulebook.index import Index, Part, SpecialRule, Thing, span_of
from rulelang.rulebook.instructions import Instructor, choosing
from rulelang.rulebook.references import filled, reference
from rulelang.rulebook.speaker import Speaker
from rulelang.rulebook.voice import Voice

_PHASES = {"setup": "setting up", "round": "the start of each round", "turn": "each turn"}
_LONGEST_JOINED = 160


class Entries:
    def __init__(self, index: Index, needless: frozenset[Tracker] = frozenset()) -> None:
        self.index, self.words = index, index.words
        self.voice = Speaker(self.words)
        self.mentions = self.voice.mentions
        self._instructor = Instructor(index, needless)
        self._unhelped: Thing | None = None

    def spelt_out(self, thing: SpecialRule | Part) -> list[Item]:
        """The author's words and then the lines themselves, so that they can be compared."""
        told = self.rule(thing) if isinstance(thing, SpecialRule) else self.part(thing)
        if not (helps := self.helps(thing)) or isinstance(thing, t.Definition):
            return told
        self._unhelped = thing
        lines = self.rule(thing) if isinstance(thing, SpecialRule) else self.part(thing)
        self._unhelped = None
        return [*helps, Item("In full:", lines)]

    def inside(self, part: Part) -> Voice:
        voice = evolve(self.voice, wider=self.index.wider(part))
        fixed = (p for p in part.parameters if p.type.is_static)
        given = {p: voice.thing(t.Constant(p.type, p.span, 0)) for p in fixed}
        return voice.naming(*(p for p in part.parameters if p not in given)).given(given)

    def name(self, part: Part) -> str:
        """As it is referred to in a sentence."""
        if isinstance(part, Procedure) and self.words.rules.phases.get(part.name) is part:
            return _PHASES[part.name]
        return quoted(self.title(part))

    def title(self, part: Part) -> str:
        if label := self.words.phrase(part.span):
            names = self.inside(part).names
            return filled(label, part.parameters, [names[local] for local in part.parameters])
        if isinstance(part, Procedure):
            return self.words.step(part)
        return self.words.called(part.span, part.name)

    def heading(self, procedure: Procedure) -> str:
        """With what a step is given."""
        title, names = capital(self.title(procedure)), self.inside(procedure).names
        if procedure.action or self.words.phrase(procedure.span) or self.helps(procedure):
            return title
        nouns = [(p, names[p].text.partition(" ")[2]) for p in procedure.parameters]
        given = [f"some {n}" if p.type.is_many else a(n) for p, n in nouns if not p.type.is_static]
        return f"{title}, for {joined(given)}" if given else title

    def helps(self, thing: Thing) -> list[Item]:
        """The author's words, and what a variant has changed under them since they were written."""
        help, words = self.words.glossary.help(span_of(thing)), self.words
        if help is None or thing is self._unhelped or not self._has_own_rule(thing):
            return []

        def is_covered(part: Part) -> bool:
            is_action = isinstance(part, Procedure) and part.action
            return not is_action and not words.glossary.help(part.span)

        under = self.index.under(thing, is_covered)
        changed = [part for part in under if words.is_newer(part.span, "help", span_of(thing))]
        for part in changed:
            self.mention(part)
        covered = [*filter(is_covered, under)]
        covered += [thing] if isinstance(thing, Procedure | t.Definition) else []
        rules = [rule for part in covered for rule in self.index.rules_on(part.span)]
        rules = [rule for rule in rules if words.is_newer(rule.span, "help", span_of(thing))]
        self.mentions.rules.update(rule.span for rule in rules)
        news = [f"changes {joined(dict.fromkeys(map(self.name, changed)))}"] if changed else []
        news += [f"adds {self._rule_names(rules)}"] if rules else []
        return [Item(help + (f" But this variant {', and '.join(news)}." if news else ""))]

    def _has_own_rule(self, thing: Thing) -> bool:
        """Whether anything is left of what its help was written about."""
        if isinstance(thing, Procedure):
            return self.words.layers.of_procedure(thing)[0] is not None
        if isinstance(thing, t.Definition):
            return self.words.layers.of_definition(thing)[0] is not None
        return True

    def mention(self, part: Part) -> None:
        if isinstance(part, Procedure):
            self.mentions.procedures.append(part)
        else:
            self.mentions.definitions.append(part)

    def part(self, part: Part) -> list[Item]:
        return self.procedure(part) if isinstance(part, Procedure) else self.definition(part)

    def procedure(self, procedure: Procedure) -> list[Item]:
        """An action, a step or a phase."""
        voice, action = self.inside(procedure), procedure.action
        guards = action.guards if action else ()
        if items := self.helps(procedure):
            stops = requirements.in_brief(guards, voice, self._aim(procedure, briefly=True))
            return items + self._picked_values(procedure) + stops
        own, _ = self.words.layers.of_procedure(procedure)
        items = self._picks(procedure) + self._picked_values(procedure)
        items += requirements.in_full(guards, voice) + self._aim(procedure)
        # The names among the requirements come again in the body.
        items += (
            item
            for item in self._instructor.body(own or (), voice)
            if not (guards and item in items and item.text.startswith(("Call ", "Work out ")))
        )
        return items + self.see_also(procedure) or saying("Nothing happens")

    def _aim(self, procedure: Procedure, briefly: bool = False) -> list[Item]:
        """An action's own `ends up`."""
        aim, voice = self.index.aim(procedure.action), self.inside(procedure)
        if aim is None or any(rule.aim for rule in self.index.rules_on(procedure.span)):
            return []
        if briefly and not aim.when and (reason := requirements.reason(aim, voice)):
            return [Item(reason)]
        return [requirements.aim(aim, voice, self._rivals(procedure, aim))]

    def _rivals(self, action: Part, aim: t.Aim) -> list[str]:
        """The other actions whose moves are compared with its own."""
        others = (p for p in self.index.parts if isinstance(p, Procedure) and p.span != action.span)
        return [
            self.name(other)
            for other in others
            if (its := self.index.aim(other.action))
            and its.requirement.name == aim.requirement.name
        ]

    def see_also(self, part: Part) -> list[Item]:
        rules = self.index.rules_on(part.span)
        self.mentions.rules.update(rule.span for rule in rules)
        start = "See also" if self._has_own_rule(part) else "Follow"
        return saying(f"{start} {self._rule_names(rules)}") if rules else []

    def _rule_names(self, rules: list[SpecialRule]) -> str:
        names = joined(quoted(self.words.called(rule.span, rule.name)) for rule in rules)
        return f"the special rule{'s' * (len(rules) > 1)} {names}"

    def _picks(self, procedure: Procedure) -> list[Item]:
        voice, picks = evolve(self.inside(procedure), names={}), []
        domains, names = (
            procedure.action.domains if procedure.action else {},
            self.inside(procedure).names,
        )
        for local in procedure.parameters:
            if local in domains:
                picks.append(Item(sentence(choosing(local, domains[local], voice))))
            voice = voice.given({local: names[local]})
        return headed("Choose", picks, "")

    def _picked_values(self, procedure: Procedure) -> list[Item]:
        """The author's words for what is picked."""
        items = []
        for local in procedure.action.domains if procedure.action else ():
            if help := self.words.glossary.help(local.span):
                items.append(Item(f"{capital(self.words.local(local))}: {help}"))
            if isinstance(local.type, ValueKind):
                self.mentions.kinds.add(local.type)
                items += box.values(self.words, local.type)
        return items

    def rule(self, rule: SpecialRule) -> list[Item]:
        if items := self.helps(rule):
            return items + [
                i
                for i in requirements.in_brief(rule.guards, self.inside(rule.target))
                if "waive" in str(i)
            ]
        target, voice = rule.target, self.inside(rule.target)
        when = f", if {voice.clause(rule.when)}" if rule.when else ""
        if isinstance(target, t.Definition):
            assert rule.value
            subject = self._subject(target, voice)
            subject = f"whether {subject}" if target.body.type is types.YES_NO else subject
            value = self.value(rule.value, evolve(voice, in_rule=True))
            return headed(f"For {subject}{when}", value, ":")
        items = requirements.in_full(rule.guards, voice)
        if rule.aim:
            rivals = self._rivals(target, rule.aim)
            items.append(requirements.aim(rule.aim, voice, rivals, rule.when))
        items += self._instructor.body(rule.body, voice)
        timing = "When you" if (rule.guards or rule.aim) and not rule.body else rule.timing
        if rule.timing == "instead of" and all(item.text.startswith("“") for item in items):
            items = saying(" ".join(["Nothing happens.", *(item.text for item in items)]))
        return headed(f"{timing} {self.name(target)}{when}", items or saying("It is announced"))

    def _subject(self, definition: t.Definition, voice: Voice) -> str:
        return reference(voice, definition, [voice.names[p] for p in definition.parameters])

    def definition(self, definition: t.Definition) -> list[Item]:
        """What a word of the rules means."""
        if items := self.helps(definition):
            return titled(capital(self.title(definition)), items)
        voice = self.inside(definition)
        own, _ = self.words.layers.of_definition(definition)
        subject, also = self._subject(definition, voice), self.see_also(definition)
        if own is None:
            return headed(subject, also, ":")
        if own.type is types.YES_NO and not isinstance(voice.plain(own), t.Either):
            truth = self.words.settled.truth(own)
            always = Item(sentence(f"{subject}: {'always' if truth else 'never'}"))
            first = requirements.condition(f"{subject} if", own, voice) if truth is None else always
        elif len(cases := self.value(own, voice)) > 1:
            first = Item(sentence(f"{subject}:"), cases)
        elif len(cases[0].text) > _LONGEST_JOINED and (lists := groups.together(voice, own))[1:]:
            parts = [Item(sentence(voice.thing(each).text)) for each in lists]
            first = Item(sentence(f"{subject}: all of these together:"), parts)
        else:
            first = Item(sentence(f"{subject}: {voice.thing(own)}"))
        return [Item(first.text, [*first.items, *also])]

    def value(self, term: t.Term, voice: Voice) -> list[Item]:
        """One that depends on tests is a list of cases."""

        def said(term: t.Term) -> str:
            if term.type is types.YES_NO and self.words.settled.truth(term) is None:
                return f"only if {voice.clause(term)}"
            return voice.thing(term).text

        items: list[Item] = []
        while isinstance(term := voice.plain(term), t.Either):
            if voice.in_rule and layers.is_usual(term):
                break
            head = f"{'Otherwise, if' if items else 'If'} {voice.clause(term.test)}"
            items += saying(f"{head}: {said(term.yes)}")
            term = term.no
        return items + saying(f"Otherwise: {said(term)}" if items else said(term))
