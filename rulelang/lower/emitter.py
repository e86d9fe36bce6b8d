"""A builder that knows the game: its columns, its faults and its fuel."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from attrs import Factory, define

from rulelang.limits import LARGEST_NUMBER, SMALLEST_NUMBER
from rulelang.lower.builder import Builder
from rulelang.lower.folding import ONE, between, both, expr, known, negate, op, present, read
from rulelang.model.statements import Ending, Procedure
from rulelang.model.terms import Action, Aim, Local, Point, Term
from rulelang.model.types import Sort, Type
from rulelang.problems import Span
from rulelang.runtime.ir import HALTED, Block, Column, Const, Exit, Expr, Routine, Var
from rulelang.runtime.notes import Note
from rulelang.runtime.program import Frame, Program, Site


class Pause(NamedTuple):
    status: int
    callee: Routine | None
    overflow: Block


@define(eq=False, repr=False)
class Lowering:
    """What all the routines of one program share while they are written."""

    program: Program
    routines: dict[Procedure | Ending | str, Routine] = Factory(dict)
    resumptions: list[tuple[Routine, int]] = Factory(list)
    """For each number on the stack: the routine that it goes back into, and by which way."""
    entries: dict[Routine, int] = Factory(dict)
    """The number that starts each routine that may pause."""
    pauses: dict[Exit, Pause] = Factory(dict)
    inlined: set[Procedure] = Factory(set)
    suspending: set[Procedure] = Factory(set)
    unwritten: list[Procedure] = Factory(list)
    finished_operations: int = 0
    # Worked out once
    free_locals: dict[Term, frozenset[Local]] = Factory(dict)
    taken: dict[Sort, list[int]] = Factory(dict)
    telling_pools: dict[Sort, list[int]] = Factory(dict)
    tables: dict[str, Column] = Factory(dict)
    effects: dict[Action, Procedure] = Factory(dict)
    trial_slots: dict[Span, int] = Factory(dict)
    aims: dict[Span, Aim] = Factory(dict)
    """By the action that has it."""
    copied: Counter[Term] = Factory(Counter)
    """The operations that each definition's body has taken, wherever it was written out."""
    outlined: dict[tuple[Term, bool], Routine] = Factory(dict)


class Emitter(Builder):
    def __init__(self, lowering: Lowering, routine: Routine) -> None:
        super().__init__(routine)
        self.lowering = lowering
        self.program = lowering.program
        self.rules = lowering.program.rules
        self.components = self.rules.components
        self.limits = self.rules.limits
        self.layout = lowering.program.layout
        self.onlooker = Const(self.components.seats)
        """As a chooser: one who knows only what all seats know."""
        self.chain: tuple[Frame, ...] = ()
        self.unrolled = 1
        self.terms = 0
        self.in_loops = 0
        """Operations already charged for by inner loops."""
        self.excuse: Block | None = None
        """Where to go on instead of a fault, in code that only draws conclusions."""
        self.keeps_draws = False
        """Whether this code decides which numbers `random` draws, and so may never get cleverer."""

    def flag(self, name: str) -> int:
        return self.layout.constants[name]

    def get(self, column: str, at: Expr | int = 0) -> Expr:
        return read(self.layout[column], at)

    def put(self, column: str, value: Expr | int, at: Expr | int = 0) -> None:
        self.write(self.layout[column], at, value)

    def bump(self, column: str, by: Expr | int = 1) -> None:
        self.put(column, op("+", self.get(column), by))

    def lookup(self, values: tuple[int, ...] | list[int], at: Expr) -> Expr:
        return expr(values[0]) if len(set(values)) == 1 else read(self.layout.table(values), at)

    def count_term(self, span: Span) -> None:
        self.terms += 1
        self.lowering.finished_operations += 1
        if self.lowering.finished_operations + self.written > self.limits.operations:
            self.limits.refuse("operations", span)

    @contextmanager
    def inside(self, label: str, span: Span) -> Iterator[None]:
        outer, self.chain = self.chain, (*self.chain, Frame(label, span))
        try:
            yield
        finally:
            self.chain = outer

    def reach(self, point: Point | None) -> None:
        if point and self.program.traced and not self.excuse:
            self.tell(Note(point))
            number = self.program.points.setdefault(point, len(self.program.points))
            self.layout["visits"].size = len(self.program.points)
            self.put("visits", op("+", self.get("visits", number), self.in_earnest()), number)
            self.written -= 1  # Tracing must not use up fuel.

    def in_earnest(self) -> Expr:
        """Whether the move is really being made, and not only tried."""
        return negate(self.get("triers")) if self.rules.looks_ahead else ONE

    def horizon(self, is_uncertain: Expr = ONE) -> None:
        """A move that is only tried goes no further than this."""
        if self.rules.looks_ahead and not self.excuse:
            with self.when(both(self.get("triers"), is_uncertain)):
                self.give(HALTED)

    def horizon_unless_known(self, aware: Expr) -> None:
        if self.rules.looks_ahead:
            self.horizon(op("without", self.get("triers"), aware))

    def failure(
        self,
        code: str,
        span: Span,
        message: str,
        advice: str | None = None,
        *shown: tuple[Expr, Type],
    ) -> Block:
        """A block that ends play with this fault."""
        if self.excuse:
            self.failures += 1
            return self.excuse
        sites = self.program.sites
        sites.append(
            Site(code, span, message, advice, tuple(type for _, type in shown), self.chain)
        )
        self.failures += 1
        return Block(exit=Exit("fail", tuple(value for value, _ in shown), number=len(sites) - 1))

    def insist(
        self,
        test: Expr,
        code: str,
        span: Span,
        message: str,
        advice: str | None = None,
        *shown: tuple[Expr, Type],
    ) -> None:
        if test != ONE:
            self.unless(test, self.failure(code, span, message, advice, *shown))

    def beyond(self, limit: str, span: Span) -> Block:
        problem = self.limits.problem(limit, span)
        return self.failure(problem.code, span, problem.message, problem.suggestion)

    def within(self, test: Expr, limit: str, span: Span) -> None:
        if test != ONE:
            self.unless(test, self.beyond(limit, span))

    def something(self, value: Expr, term: Term, need: str) -> Expr:
        """The value of `term`, which must not be `nothing`."""
        value = self.pin(value)
        subject = f"Something in {quoted(term)}" if term.type.is_many else quoted(term)
        advice = "Test for that first, with `is nothing` or `is empty`."
        self.insist(
            present(value), "nothing", term.span, f"{subject} is nothing, so {need}.", advice
        )
        return value

    def checked(self, number: Expr, term: Term) -> Expr:
        number = self.pin(number)
        text = f"This comes to a number beyond {LARGEST_NUMBER:,}, the largest that rules can use."
        self.insist(between(number, SMALLEST_NUMBER, LARGEST_NUMBER), "overflow", term.span, text)
        return number if known(number) is None or abs(known(number) or 0) <= 2**31 else Const(0)

    @contextmanager
    def charged(self, trips: Expr | int, span: Span) -> Iterator[None]:
        """Take fuel, here, for running what is written inside `trips` times."""
        onward, failures = Block(), self.failures
        spend = Exit("spend", (expr(trips),), (onward, self.beyond("steps", span)))
        self.failures = failures
        self.leave(spend, onward)
        start, inner = self.written + self.terms, self.in_loops
        yield
        spend.number = self.written + self.terms - start - (self.in_loops - inner) + 2
        self.in_loops += spend.number - 2

    def new_list(self, capacity: int, span: Span) -> Var:
        """The length, so far unset, of a list with room of its own in the `lists` column."""
        lists, length = self.layout["lists"], self.var(sure=True)
        length.counts = lists.size
        lists.size += max(capacity, 1)
        if 4 * lists.size > self.limits.working_bytes:
            self.limits.refuse("working_bytes", span)
        return length


def quoted(term: Term) -> str:
    """The term as its author wrote it, safe to put in a fault's message."""
    text = term.span.text.replace("{", "{{").replace("}", "}}")
    return f"`{text}`" if 0 < len(text) <= 60 else "This"
