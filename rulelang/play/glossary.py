"""The author's words, with their values filled in.

They are worked out on the table as it is before setup, so they can give nothing away.
"""

from __future__ import annotations

from functools import cached_property

from rulelang.model import terms, types
from rulelang.model.components import ZoneFamily
from rulelang.model.types import Design
from rulelang.model.values import ALL_KNOWING, Piece, Value
from rulelang.model.words import Marking, Purpose, Slot, Subject
from rulelang.play.runner import Runner
from rulelang.play.words import Words
from rulelang.problems import Problem, RulesError, Span
from rulelang.runtime.program import Program

Phrase = tuple[str | Slot, ...]


class Glossary:
    def __init__(self, program: Program) -> None:
        self._program, self._rules = program, program.rules
        self._runner: Runner | None = None
        self.problems: list[Problem] = []
        """The faults in the values. Words that have one are left unsaid."""
        plain = Words(self._rules.components, ALL_KNOWING, in_story=True)
        self._said: dict[tuple[Purpose, Subject], Phrase] = {}
        for index, (key, text) in enumerate(self._rules.words.items()):
            values = self._values(f"words {index}", text.borrowed) if text.terms else ()
            if values is not None:
                rest = map(plain.value, values)
                parts = (p if isinstance(p, str | Slot) else next(rest) for p in text.parts)
                self._said[key] = tuple(parts)
        self.about = self._plain("about", self._rules.span)
        self.labels = {
            subject: label
            for purpose, subject in self._said
            if purpose == "label" and (label := self._plain(purpose, subject))
        }
        self.markings: list[tuple[Marking, list[Value]]] = [
            (marking, found[0].items)
            for index, marking in enumerate(self._rules.markings)
            if (found := self._values(f"marking {index}"))
        ]
        self._card_texts: dict[Design, dict[Span, None]] = {}
        for index, printed in enumerate(self._rules.card_texts):
            for pieces in self._values(f"cards {index}", borrowed=True) or ():
                for piece in (i.content for i in pieces.items if isinstance(i.content, Piece)):
                    self._card_texts.setdefault(piece.design, {})[printed.subject] = None
        self._runner = None

    def _values(self, routine: str, borrowed: bool = False) -> tuple[Value, ...] | None:
        # A machine of its own, as the game's may have a state open.
        self._runner = self._runner or Runner(self._program)
        try:
            return self._runner.values(routine)
        except RulesError as error:
            self.problems += [] if borrowed else error.problems
            return None

    def _plain(self, purpose: Purpose, subject: Subject) -> str | None:
        parts = self._said.get((purpose, subject), ())
        words = [part for part in parts if isinstance(part, str)]
        return ("".join(words) or None) if len(words) == len(parts) else None

    def help(self, subject: Subject) -> str | None:
        return self._plain("help", subject)

    def label(self, subject: Subject) -> str | None:
        """As it is written in the middle of a sentence."""
        return self.labels.get(subject)

    def phrase(self, declared: Span) -> Phrase | None:
        """The label of a step or a definition, which may hold its parameters."""
        return self._said.get(("label", declared))

    def told(self, action: Span) -> Phrase | None:
        return self._said.get(("told", action))

    def card_text(self, design: Design) -> str | None:
        """Its `text` column, its help, and the help of the rules and tests that are about it."""
        printed = []
        if design.kind.columns.get("text") == types.TEXT:
            words = Words(self._rules.components, ALL_KNOWING)
            printed = words.cell(types.TEXT, design.values["text"])
        helps = map(self.help, (design, *self._card_texts.get(design, ())))
        return " ".join(filter(None, [*printed, *helps])) or None

    @cached_property
    def picked_from(self) -> set[ZoneFamily]:
        """The zones among whose pieces a player may be asked to choose."""
        actions = (info.offer.action for info in self._program.offers if info.offer)
        families, found = self._rules.components.families, set()
        for parameter, domain in (pair for action in actions for pair in action.domains.items()):
            while isinstance(domain, terms.Where):
                domain = domain.source
            is_piece = isinstance(types.single(parameter.type), types.PieceKind)
            for part in terms.within(domain) if is_piece else ():
                match part:
                    case terms.Contents(zone=terms.ZoneOf(family=family)):
                        found.add(family)
                    case terms.Contents(zone=terms.Constant(value=zone)):
                        found.update(family for family in families if zone in family.zones)
        return found
