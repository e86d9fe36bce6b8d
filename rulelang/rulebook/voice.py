"""What all that puts terms into words shares: the names in scope, and what has been mentioned."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping

from attrs import Factory, define, evolve

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Tracker
from rulelang.model.statements import Ending, Procedure
from rulelang.model.terms import Local, Term
from rulelang.model.types import Type, ValueKind
from rulelang.problems import Span
from rulelang.rulebook import layers
from rulelang.rulebook.grammar import YOU, Group, Phrase, ordinal, quoted
from rulelang.rulebook.vocabulary import Vocabulary

_ARTICLE_AT_THE_END = re.compile(r"\b(the|an?|no|your) $", re.IGNORECASE)


@define(eq=False)
class Mentions:
    """What the words so far have referred to, and so must be told too."""

    procedures: list[Procedure] = Factory(list)
    definitions: list[t.Definition] = Factory(list)
    actions: list[t.Action] = Factory(list)
    trackers: set[Tracker] = Factory(set)
    locals: set[Local] = Factory(set)
    rules: set[Span] = Factory(set)
    endings: set[Ending] = Factory(set)
    kinds: set[ValueKind] = Factory(set)
    """Those whose values have been explained where they are picked."""
    sizes: dict[Term, int] = Factory(dict)
    """Of the terms that might be said in place."""

    def taken(
        self, effect: Callable[[t.Action], Procedure | None]
    ) -> list[Procedure | t.Definition]:
        """The steps, actions and definitions that have been named since this was last asked."""
        named: list[Procedure | t.Definition] = [
            *self.procedures,
            *filter(None, map(effect, self.actions)),
            *self.definitions,
        ]
        self.procedures, self.actions, self.definitions = [], [], []
        return named


@define(eq=False)
class Voice(ABC):
    """Says terms, with words for each name that is in scope.

    Things, groups and tests hold each other. They reach each other through the abstract methods,
    so their modules need not import each other.
    """

    words: Vocabulary
    mentions: Mentions = Factory(Mentions)
    names: Mapping[Local, Phrase] = Factory(dict)
    wider: Mapping[Type, Type] = Factory(dict)
    """A step that is given several kinds of piece speaks of what they have in common."""
    in_rule: bool = False
    """Inside a special rule on a definition, where `usual` has a meaning."""

    @abstractmethod
    def thing(self, term: Term) -> Phrase: ...

    @abstractmethod
    def form(self, term: Term) -> Phrase | str:
        """As `thing`, by the term's class alone."""

    @abstractmethod
    def group(self, term: Term) -> Group: ...

    @abstractmethod
    def clause(self, term: Term, truly: bool = True, nested: bool = False) -> str: ...

    def given(self, names: Mapping[Local, Phrase]) -> Voice:
        return evolve(self, names={**self.names, **names})

    def naming(self, *locals: Local) -> Voice:
        voice = self
        for local in locals:
            voice = voice.given({local: voice.fresh(local)})
        return voice

    def fresh(self, local: Local, noun: str | None = None) -> Phrase:
        """Words for a name, unlike those for any other in scope."""
        is_item, noun = noun is not None, noun or self.words.local(local)
        taken = {phrase.text for phrase in self.names.values()}
        starts = (
            ["that"] if noun in ("player", "number", "team") else ["the", "that"][: 1 + is_item]
        )
        starts.append("the latter" if is_item else "the other")
        starts += (f"the {ordinal(n)}" for n in range(3, len(taken) + 3))
        text = next(f"{start} {noun}" for start in starts if f"{start} {noun}" not in taken)
        return Phrase(text, local.type.is_many)

    def kind(self, type: Type) -> str:
        """The noun for one value of a type."""
        return self.words.noun(self.wider.get(type, type))

    def noun(self, term: Term) -> str:
        """The noun for what a term stands for, or for one of them."""
        return self.words.shapes.noun(term) or self.kind(types.single(term.type))

    def message(self, message: t.Message) -> str:
        """The author's sentence, with words for what play fills in."""
        text = ""
        for part in message.parts:
            words = part if isinstance(part, str) else self._slot(part)
            if not isinstance(part, str) and _ARTICLE_AT_THE_END.search(text):
                words = re.sub("^(the|that) ", "", words)
            text += words
        return text

    def with_blanks(self, message: t.Message) -> str:
        """The same as something to say aloud, with what play fills in between brackets."""
        parts = (p if isinstance(p, str) else f"[{self.thing(p)}]" for p in message.parts)
        return "".join(parts).replace("“", "").replace("”", "")

    def _slot(self, term: Term) -> str:
        kind = term.type
        if isinstance(term, t.Variable) and isinstance(kind, ValueKind) and len(kind.values) <= 4:
            return self.words.values(kind, list(range(len(kind.values))), "or")
        return self.thing(term).text

    def plain(self, term: Term) -> Term:
        """Without what has no words of its own, and with a settled choice made."""
        while not (self.in_rule and layers.is_usual(term)):
            term = layers.bare(term)
            if isinstance(term, t.Marked):
                term = term.value
            elif isinstance(term, t.Either) and (
                (truth := self.words.settled.truth(term.test)) is not None
            ):
                term = term.yes if truth else term.no
            else:
                break
        return term

    def mark(self) -> Phrase:
        """Stands for an item until it is known how the sentence will name it."""
        return Phrase(f"\ue000{len(self.names)}\ue001")

    def unmarked(self, text: str, item: Local, noun: str, said: Term) -> str:
        """Name the item whose mark is in the words for a term, unlike any item inside the term."""
        name = self.fresh(item, noun).text
        inner = (getattr(part, "item", None) for part in t.within(said))
        if name in text and any(isinstance(i, Local) and i.type == item.type for i in inner):
            name = f"the former {noun}"
        return text.replace(self.mark().text, name)

    def owned(self, owner: Term | None) -> str:
        if owner is None:
            return ""
        who = self.thing(owner)
        return " of yours" if who == YOU else f" belonging to {who}"

    def inside(self, zone: Term) -> str:
        return f"{'on' if zone.type is types.SQUARE else 'in'} {self.thing(zone)}"

    def chain(self, term: Term, connective: type[t.And | t.Or]) -> list[Term]:
        """The tests that one connective joins, less those that the options make idle."""
        term = self.plain(term)
        if isinstance(term, connective) and not (self.in_rule and layers.is_usual(term)):
            return [*self.chain(term.left, connective), *self.chain(term.right, connective)]
        return [] if self.words.settled.truth(term) is (connective is t.And) else [term]

    def offer(self, offer: t.Offer) -> str:
        """An action's name, with what is decided for the player."""
        action = offer.action
        given = [(local, self.thing(value)) for local, value in offer.fixed.items()]
        name = quoted(self.words.called(action.span, action.name))
        return name if self.words.glossary.help(action.span) else name + self.arguments(given)

    def arguments(self, given: Iterable[tuple[Local, Phrase]]) -> str:
        """Those that are called the same on both sides go without saying."""
        plain, pairs = evolve(self, names={}), []
        for local, value in given:
            plain = plain.naming(local)
            if plain.names[local].text != value.text and not local.type.is_static:
                pairs.append(plain.names[local].is_(value.text))
        return f" ({'; '.join(pairs)})" if pairs else ""

    def column(self, term: t.Printed, is_single: bool = True) -> str:
        if term.span.text.startswith("facings"):
            return "different facings"
        name = self.words.column(types.kind_of_pieces(term.piece.type), term.column)
        is_vague = name in ("first", "second", "third", "last") or name.endswith("s")
        return (
            f"{quoted(name)} number"
            if is_vague and is_single and term.type is types.NUMBER
            else name
        )
