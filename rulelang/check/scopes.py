"""What the parts of the checker share: the rules so far, the problems, and the names in scope."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import Factory, define, evolve

from rulelang.link.linker import Linked
from rulelang.link.namespaces import Namespace, Symbol
from rulelang.model import types
from rulelang.model.components import Components, Design, ValueKind
from rulelang.model.rules import Local, OptionValue, Point, Procedure, Rules, Statement, Term
from rulelang.model.types import Type
from rulelang.problems import Problem, Span, give_up_if_many
from rulelang.syntax.tree import Name


@define(eq=False)
class Checking:
    """One run of the checker."""

    linked: Linked
    rules: Rules
    problems: list[Problem]
    meanings: dict[Symbol, Any] = Factory(dict)
    """The component, ending or constant that each declaration has become."""
    instances: dict[tuple[Any, ...], Any] = Factory(dict)
    hooks: dict[Symbol, list[Symbol]] = Factory(dict)
    unfinished: set[Any] = Factory(set)
    callers: list[Name] = Factory(list)
    designs: dict[str, list[Design]] = Factory(dict)
    squares: dict[str, list[int]] = Factory(dict)
    values: dict[str, list[Type]] = Factory(dict)
    """The kinds that have a value of each name."""
    lets: list[Local] = Factory(list)
    chosen: dict[str, OptionValue] = Factory(dict)
    requirements: set[str] = Factory(set)
    reported: set[tuple[Span, str]] = Factory(set)
    homes: dict[ValueKind, Namespace] = Factory(dict)
    """Where each kind of value is declared. Direction and Column have no home."""
    work: int = 0

    @property
    def components(self) -> Components:
        return self.rules.components

    def report(self, code: str, span: Span, message: str, advice: str | None = None) -> Term:
        """Add a problem, and give a term that stands for what was wrong."""
        if span.source.in_library:
            # The library is sound, so the author's call gave it something that it cannot use.
            outside = [name for name in self.callers if not name.span.source.in_library]
            if outside and self.linked.problems:
                return unknown(span)  # What it was given may rest on a line that was not read.
            if outside:
                advice = f"In {span}: {message}"
                span, message = (
                    outside[-1].span,
                    f"`{outside[-1].text}` cannot use what it is given.",
                )
        if (span, code) not in self.reported or code == "bad-setting":
            self.reported.add((span, code))
            self.problems.append(Problem(code, span, message, advice))
            give_up_if_many(self.problems)
        return unknown(span)

    def spend(self, span: Span, operations: int = 1) -> None:
        """Rules are checked once for each way that they are called, so a short file can be vast."""
        self.work += operations
        if self.work > self.rules.limits.operations:
            self.rules.limits.refuse("operations", span)

    def point(self, span: Span, label: str) -> Point:
        return self.rules.points.setdefault(span, Point(span, label))

    @contextmanager
    def entering(self, call: Name, key: Any) -> Iterator[None]:
        """While a step or a definition is checked for the first time."""
        limits = self.rules.limits
        if len(self.callers) >= limits.call_depth:
            limits.refuse("call_depth", call.span)
        if len(self.instances) + len(self.callers) >= limits.definitions:
            limits.refuse("definitions", call.span)
        self.callers.append(call)
        self.unfinished.add(key)
        try:
            yield
        finally:
            self.unfinished.discard(key)
            self.callers.pop()


@define(eq=False)
class Scope:
    """The place in the rules that is being checked."""

    checking: Checking
    home: Namespace
    names: dict[str, Term] = Factory(dict)
    procedure: Procedure | None = None
    usual: tuple[Statement, ...] | None = None
    """Inside an `instead of` rule: what would have happened."""
    usual_work: int = 0
    lender: tuple[str, tuple[str, ...]] | None = None
    """Inside a special rule: what it is attached to, and the parameters that it could borrow."""
    may_give: bool = False
    in_loop: bool = False
    at_once: bool = False
    in_scenario: bool = False

    @property
    def components(self) -> Components:
        return self.checking.rules.components

    def report(self, code: str, span: Span, message: str, advice: str | None = None) -> Term:
        return self.checking.report(code, span, message, advice)

    def inner(self, **changes: Any) -> Scope:
        return evolve(self, names=dict(self.names), **changes)

    def bind(self, name: Name, type: Type, settable: bool = False) -> Local:
        if name.text == "player":
            message = "`player` always means the one whose turn it is."
            self.report("player-renamed", name.span, message, "Choose another name, such as `p`.")
        local = Local(name.text, type, name.span, settable)
        self.names[name.text] = reading(local)
        return local

    def find(self, name: str) -> Symbol | None:
        symbol = self.home.find(name)
        if symbol:
            symbol.used = True
        return symbol

    def distance(self, kind: ValueKind) -> int:
        """A file's own values win over its libraries', and those over the built-in ones."""
        home = self.checking.homes.get(kind)
        if home is None:
            return 2
        return 0 if home is self.home else 1 if home in self.home.uses.values() else 3


def unknown(span: Span) -> Term:
    return Term("constant", types.UNKNOWN, span, detail=0)


def constant(value: int, type: Type, span: Span) -> Term:
    return Term("constant", type, span, detail=value)


def reading(local: Local) -> Term:
    return Term("local", local.type, local.span, detail=local)
