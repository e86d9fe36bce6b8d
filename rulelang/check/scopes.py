"""What the parts of the checker share: the rules so far, the problems, and the names in scope."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from attrs import Factory, define, evolve

from rulelang.link.linker import Linked
from rulelang.link.namespaces import Namespace, Symbol
from rulelang.link.uses import Uses
from rulelang.model import types
from rulelang.model.components import Components, Series, Tracker, ZoneFamily
from rulelang.model.rules import OptionValue, Rules
from rulelang.model.statements import Body, Ending, Pick, Procedure
from rulelang.model.terms import (
    And,
    Constant,
    Definition,
    Local,
    Matches,
    Not,
    Point,
    Term,
    Variable,
)
from rulelang.model.types import Board, Design, PieceKind, Sort, Type, ValueKind
from rulelang.problems import Problem, Span, give_up_if_many
from rulelang.syntax import tree
from rulelang.syntax.tree import Name

Meaning: TypeAlias = (
    ValueKind | PieceKind | Board | ZoneFamily | Tracker | Series | Ending | Constant
)
Call: TypeAlias = tuple[Symbol, tuple[tuple[str, Type], ...]]
"""What is called, and the type of each argument that it is given."""


class Lender(NamedTuple):
    rule: tree.Declaration
    names: tuple[str, ...]
    """Those that it could borrow."""


class Trial:
    is_sound = True


@define(eq=False, repr=False)
class Checking(ABC):
    """One run of the checker.

    Expressions and statements hold each other. Every part of the checker goes down into them
    through `term` and `block`, so the parts need not import each other.
    """

    linked: Linked
    rules: Rules
    problems: list[Problem]
    uses: Uses
    meanings: dict[Symbol, Meaning] = Factory(dict)
    instances: dict[Call, Definition | Procedure] = Factory(dict)
    hooks: dict[Symbol, list[Symbol]] = Factory(dict)
    unfinished: set[Symbol | Procedure | Call] = Factory(set)
    """What is being checked; as a Call, an action's requirements."""
    callers: list[Name] = Factory(list)
    designs: dict[str, list[Design]] = Factory(dict)
    squares: dict[str, list[int]] = Factory(dict)
    values: dict[str, list[ValueKind]] = Factory(dict)
    """The kinds that have a value of each name."""
    removed_kinds: set[PieceKind] = Factory(set)
    removed_names: set[str] = Factory(set)
    """Of pieces, by `plain_name`."""
    companions: dict[Symbol, list[Symbol]] = Factory(dict)
    """The actions that are `offered with` each."""
    cards_met: set[Span] = Factory(set)
    """The cards in rules' brackets that what the rule is attached to can be given."""
    names_read: set[PieceKind] = Factory(set)
    kinds: dict[ValueKind, Symbol] = Factory(dict)
    """Direction and Column are not among them."""
    headings: dict[tuple[PieceKind | Board, str], Span] = Factory(dict)
    lets: list[Local] = Factory(list)
    chosen: dict[str, OptionValue] = Factory(dict)
    requirements: dict[str, set[Span]] = Factory(dict)
    reported: set[tuple[Span, str]] = Factory(set)
    widened: dict[tuple[Procedure, Span], Type] = Factory(dict)
    """The `let`s that are later set to a wider kind of piece than they start as."""
    relied_on: set[Procedure] = Factory(set)
    """Steps whose result was used, by way of recursion, before all their `give`s were seen."""
    outdated: set[Procedure] = Factory(set)
    """Those in which a type has turned out wider than earlier lines took it to be."""
    asks_who_knows: bool = False
    has_borders: bool = False
    memories: dict[tuple[object, ...], int] = Factory(dict)
    work: int = 0

    @abstractmethod
    def term(self, scope: Scope, node: tree.Expression, wanted: Type | None) -> Term: ...

    @abstractmethod
    def block(self, scope: Scope, lines: Iterable[tree.Statement]) -> Body: ...

    @property
    def components(self) -> Components:
        return self.rules.components

    def report(self, code: str, span: Span, message: str, advice: str | None = None) -> Constant:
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

    def is_gone(self, what: Type) -> bool:
        """Whether a variant has removed all such pieces: what is about them falls silent."""
        if isinstance(what, Sort):
            return self.is_gone(what.kind) if what.designs is None else not what.designs
        return what in self.removed_kinds

    def spend(self, span: Span, operations: int = 1) -> None:
        """Rules are checked once for each way that they are called, so a short file can be vast."""
        self.work += operations
        if self.work > self.rules.limits.operations:
            self.rules.limits.refuse("operations", span)

    def is_borrowed(self, span: Span) -> bool:
        """Whether the line is a base's or a library's, and not the game's own."""
        return span.source.owner not in (self.rules.span.source.name, self.linked.name)

    @contextmanager
    def dressing(self, line: Span) -> Iterator[Trial]:
        """While words or a look are checked. A variant cannot mend those of its base, so where it
        has taken away what they speak of, they are dropped without a word."""
        trial, problems, instances = Trial(), len(self.problems), len(self.instances)
        yield trial
        trial.is_sound = len(self.problems) == problems
        if not trial.is_sound and self.is_borrowed(line):
            self.forget_problems(problems)
            self.forget_instances(instances)

    def forget_problems(self, keep: int) -> None:
        self.reported -= {(problem.span, problem.code) for problem in self.problems[keep:]}
        del self.problems[keep:]

    def forget_instances(self, keep: int) -> None:
        while len(self.instances) > keep:
            if isinstance(found := self.instances.popitem()[1], Procedure):
                self.rules.procedures.remove(found)

    def point(self, span: Span, label: str) -> Point:
        return self.rules.points.setdefault(span, Point(span, label))

    @contextmanager
    def entering(self, call: Name, key: Symbol | Procedure) -> Iterator[None]:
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


@define(eq=False, repr=False)
class Scope:
    """The place in the rules that is being checked."""

    checking: Checking
    home: Namespace
    names: dict[str, Term] = Factory(dict)
    procedure: Procedure | None = None
    usual: Body | None = None
    """Inside an `instead of` rule: what would have happened."""
    usual_work: int = 0
    lender: Lender | None = None
    """Inside a special rule."""
    picks: list[Pick] | None = None
    """The line's `random(...)`s so far, if one may stand here."""
    guard: Term | None = None
    """What must hold for this part of the line to be worked out at all."""
    unreached: frozenset[Local] = frozenset()
    """Pieces that get here only when the step is given another kind than now."""
    may_give: bool = False
    in_loop: bool = False
    at_once: bool = False
    secretly: bool = False
    in_scenario: bool = False

    @property
    def components(self) -> Components:
        return self.checking.rules.components

    def report(self, code: str, span: Span, message: str, advice: str | None = None) -> Constant:
        return self.checking.report(code, span, message, advice)

    def term(self, node: tree.Expression | None, wanted: Type | None = None) -> Term:
        """`wanted` only settles which kind a bare value such as `green` belongs to."""
        assert node
        return self.checking.term(self, node, wanted)

    def block(self, lines: Iterable[tree.Statement]) -> Body:
        """The names that the lines bring in stay in this scope."""
        return self.checking.block(self, lines)

    def inner(self) -> Scope:
        return evolve(self, names=dict(self.names))

    def only_if(self, test: Term, holds: bool = True) -> Scope:
        """For a part of the line that is worked out only if the test comes out this way."""
        unreached = self.unreached
        match test:
            case Matches(piece=Variable(type=PieceKind() as kind, local=local)) if not holds:
                unreached |= {local} if test.sort.kind.covers(kind) else set()
        test = test if holds else Not(types.YES_NO, test.span, test)
        guard = And(types.YES_NO, test.span, self.guard, test) if self.guard else test
        return evolve(self, names=dict(self.names), guard=guard, unreached=unreached)

    def bind(self, name: Name, type: Type, settable: bool = False) -> Local:
        if name.text == "player":
            message = "`player` always means the one whose turn it is."
            self.report("player-renamed", name.span, message, "Choose another name, such as `p`.")
        local = Local(name.text, type, name.span, settable)
        self.names[name.text] = reading(local)
        return local

    def find(self, name: Name) -> Symbol | None:
        """The declaration that this use of a name means."""
        symbol = self.home.find(name.text)
        if symbol:
            self.checking.uses.add(name.span, symbol.span)
        return symbol

    def meaning(self, name: str) -> Meaning | None:
        symbol = self.home.find(name)
        return self.checking.meanings.get(symbol) if symbol else None

    def distance(self, kind: ValueKind) -> int:
        """A file's own values win over its libraries', and those over the built-in ones."""
        symbol = self.checking.kinds.get(kind)
        if symbol is None:
            return 2
        return 0 if self.home.owns(symbol) else 1 if symbol.home in self.home.uses.values() else 3


def unknown(span: Span) -> Constant:
    return Constant(types.UNKNOWN, span, 0)


def reading(local: Local) -> Variable:
    return Variable(local.type, local.span, local)
