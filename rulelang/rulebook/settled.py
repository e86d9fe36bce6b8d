"""The values that the options and the number of players settle before play."""

from __future__ import annotations

from rulelang.check import constants
from rulelang.check.checker import scope_after
from rulelang.link.linker import Linked
from rulelang.model import terms as t
from rulelang.model.rules import Rules
from rulelang.model.types import PieceKind, Sort, ZoneType, single
from rulelang.problems import RulesError


def _has_no_pieces(sort: Sort) -> bool:
    return not any(sort.takes(design) for kind in sort.kind.family() for design in kind.designs)


class Settled:
    def __init__(self, linked: Linked, rules: Rules) -> None:
        self._scope = scope_after(linked, rules)
        self._has_outs = rules.has_outs
        self._needs: dict[t.Term, frozenset[t.Local] | None] = {}
        self._values: dict[t.Term, list[int] | None] = {}
        self._truths: dict[t.Term, bool | None] = {}

    def value(self, term: t.Term) -> int | None:
        found = self.values(term) if term.type.is_simple else None
        return found[0] if found else None

    def values(self, term: t.Term) -> list[int] | None:
        """The items of a list, or the one value of anything else."""
        if term not in self._values:
            is_closed = self._needed(term) == frozenset() and not term.type.is_static
            self._values[term] = self._worked_out(term) if is_closed else None
        return self._values[term]

    def truth(self, test: t.Term | None) -> bool | None:
        """Whether a test always holds, never does, or (None) depends on play."""
        if test is None:
            return True
        if test not in self._truths:
            self._truths[test] = self._truth(test)
        return self._truths[test]

    def _truth(self, test: t.Term) -> bool | None:
        match test:
            case t.Not():
                inner = self.truth(test.test)
                return None if inner is None else not inner
            case t.And() | t.Or():
                sides, decisive = (
                    {self.truth(test.left), self.truth(test.right)},
                    type(test) is t.Or,
                )
                return decisive if decisive in sides else None if None in sides else not decisive
            case t.Defined():
                if (inner := self.truth(test.definition.body)) is not None:
                    return inner
            case t.Marked():
                return self.truth(test.value)
            case t.Matches(sort=sort) | t.Holds(sort=sort) if _has_no_pieces(sort):
                return False
            case t.Some(source=t.Where(test=inner_test)) if self.truth(inner_test) is False:
                return False
        value = self.value(test)
        return None if value is None else bool(value)

    def _worked_out(self, term: t.Term) -> list[int] | None:
        if isinstance(term, t.Constant):
            return [term.value]
        checking = self._scope.checking
        if checking.work > checking.rules.limits.operations:
            return None
        checking.problems.clear()
        checking.reported.clear()
        try:
            if term.type.is_many:
                found = constants.sequence(self._scope, term)
            else:
                found = [constants.number(self._scope, term)]
        except RulesError:
            return None
        return None if checking.problems else found

    def _needed(self, term: t.Term) -> frozenset[t.Local] | None:
        """The names that a term takes from around it, or None if it reads the table."""
        if term not in self._needs:
            self._needs[term] = self._free_names(term)
        return self._needs[term]

    def _free_names(self, term: t.Term) -> frozenset[t.Local] | None:
        if (
            isinstance(term, t.Reading | t.OwnedBy | t.Subsets)
            or isinstance(single(term.type), PieceKind | ZoneType)
            or (self._has_outs and isinstance(term, t.NextPlayer))
            or (self._has_outs and isinstance(term, t.Seats) and term.which == "players")
            or (isinstance(term, t.Defined) and self._needed(term.definition.body) is None)
        ):
            return None
        if isinstance(term, t.Variable):
            return frozenset({term.local})
        names: frozenset[t.Local] = frozenset()
        for part in t.parts(term):
            if (inner := self._needed(part)) is None:
                return None
            names |= inner
        fields = (getattr(term, name) for name in term.__match_args__)
        return names - {field for field in fields if isinstance(field, t.Local)}
