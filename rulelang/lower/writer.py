"""What every term and statement is lowered with."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from rulelang.lower.emitter import Emitter
from rulelang.lower.items import Contents, Derived, Items, Kept
from rulelang.model.statements import Statement
from rulelang.model.terms import Local, Term, Variable, parts
from rulelang.model.types import Type
from rulelang.runtime.ir import Block, Expr, Var
from rulelang.runtime.notes import Note, Topic

Value: TypeAlias = Expr | Items


class Env(NamedTuple):
    """What the locals stand for, and whose knowledge limits what may be read."""

    values: dict[Local, Value]
    chooser: Expr | None = None
    tally: tuple[Local, str] | None = None
    """A piece of a counted zone, and the column that may be read though the piece is hidden."""

    def binding(self, local: Local, value: Value) -> Env:
        return self._replace(values={**self.values, local: value})


class Ways(NamedTuple):
    """Where `stop` and `give` lead from here."""

    layer_end: Block | None = None
    loop_end: Block | None = None
    result: Callable[[Value], None] | None = None


class Writer(Emitter, ABC):
    """Terms and statements hold each other. Each meaning goes down into them through `value` and
    `block`, which `dispatch` fills in, so the meanings need not import each other."""

    @abstractmethod
    def value(self, term: Term, env: Env) -> Value: ...

    @abstractmethod
    def block(self, body: Sequence[Statement], env: Env, ways: Ways) -> None: ...

    def scalar(self, term: Term, env: Env) -> Expr:
        found = self.value(term, env)
        assert not isinstance(found, Items)
        return found

    def pinned(self, term: Term, env: Env) -> Expr:
        return self.pin(self.scalar(term, env))

    def subject(self, term: Term, env: Env, need: str) -> Expr:
        """The value of a term that must not be `nothing`."""
        return self.something(self.scalar(term, env), term, need)

    def items(self, term: Term, env: Env) -> Items:
        found = self.value(term, env)
        assert isinstance(found, Items)
        return found

    def kept(self, found: Value) -> Value:
        """The value as it is now, whatever the rules change next."""
        return found.kept() if isinstance(found, Items) else self.copy(found)

    def argument(self, local: Local, found: Value) -> Value:
        """A value ready to be used by name, perhaps more than once."""
        if not isinstance(found, Items):
            return self.pin(found)
        cheap = isinstance(found, Derived) and isinstance(found.one_for_each_of, Kept | Contents)
        return found if cheap or local.uses < 2 or isinstance(found, Contents) else found.kept()

    def report(self, topic: Topic, *shown: tuple[Value, Type]) -> Var:
        """Tell the observer, if there is one, and give its answer."""
        args: list[Expr | int] = []
        for found, _ in shown:
            if isinstance(found, Items):
                listed = found.listed()
                args += [listed.start, listed.length]
            else:
                args.append(self.pin(found))
        return self.tell(Note(topic, tuple(type for _, type in shown)), *args)

    def report_terms(self, topic: Topic, terms: Sequence[Term], env: Env) -> Var:
        return self.report(topic, *((self.value(term, env), term.type) for term in terms))

    def free_locals(self, term: Term) -> frozenset[Local]:
        """Every local that the term reads, outside the definitions that it calls."""
        known = self.lowering.free_locals
        if term not in known:
            own = frozenset({term.local} if isinstance(term, Variable) else ())
            known[term] = own.union(*map(self.free_locals, parts(term)))
        return known[term]
