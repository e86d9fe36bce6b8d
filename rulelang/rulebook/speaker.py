"""The voice that ties things, groups and tests together."""

from __future__ import annotations

from rulelang.model.terms import Term
from rulelang.rulebook import clauses, groups, things
from rulelang.rulebook.grammar import Group, Phrase
from rulelang.rulebook.voice import Voice


class Speaker(Voice):
    def thing(self, term: Term) -> Phrase:
        return things.thing(self, term)

    def form(self, term: Term) -> Phrase | str:
        return things.form(self, term)

    def group(self, term: Term) -> Group:
        return groups.group(self, term)

    def clause(self, term: Term, truly: bool = True, nested: bool = False) -> str:
        return clauses.clause(self, term, truly, nested)
