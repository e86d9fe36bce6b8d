"""Collections at load time. Each knows how to write the loop over its items, so that a chain of
`where` and `for each` becomes one loop and no list is built unless one is kept."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias

from attrs import define

from rulelang.limits import LARGEST_NUMBER
from rulelang.lower.emitter import Emitter
from rulelang.lower.folding import (
    NO_SQUARES,
    ONE,
    ZERO,
    between,
    is_sure,
    known,
    negate,
    op,
    present,
    select,
    some,
)
from rulelang.problems import Span
from rulelang.runtime.ir import Block, Const, Expr, Var

Body: TypeAlias = Callable[[Expr], object]
_MOST_UNROLLED, _MOST_COPIES = 8, 64


@define(eq=False, repr=False)
class Items:
    w: Emitter
    span: Span
    capacity: int
    distinct: bool

    def each(self, body: Body) -> None:
        """Write `body` so that it runs for each item. It may be written more than once."""
        raise NotImplementedError

    def size(self) -> Expr:
        count = self.w.var(0, sure=True)
        self.each(lambda _: self.w.assign(count, op("+", count, 1)))
        return count

    def kept(self) -> Kept:
        """The items as they are now, in a form that later changes leave alone."""
        return self.listed()

    def listed(self, most: Expr | None = None) -> Listed:
        """A new list of the items, or of the first `most`."""
        w, full = self.w, Block()
        capacity = min(self.capacity, w.limits.list_length)
        if most is not None and (limit := known(most)) is not None:
            capacity = max(0, min(capacity, limit))
        result = Listed(
            w, self.span, capacity, self.distinct, w.new_list(capacity, self.span), True
        )
        w.assign(result.length, 0)

        def append(item: Expr) -> None:
            if self.capacity > w.limits.list_length:
                w.within(op("<", result.length, w.limits.list_length), "list_length", self.span)
            result.sure &= is_sure(item)
            w.put("lists", item, op("+", result.start, result.length))
            w.assign(result.length, op("+", result.length, 1))
            if most is not None:
                w.unless(op("<", result.length, most), full)

        if most is not None:
            w.unless(op("<", 0, most), full)
        self.each(append)
        w.enter(full)
        return result

    def bits(self, wide: bool) -> Expr:
        """The items as a set."""
        return self.fold(
            Const(0, wide), lambda bits, item: op("|", bits, op("single", item, wide=wide))
        )

    def fold(self, start: Expr, step: Callable[[Expr, Expr], Expr]) -> Expr:
        total = self.w.var(start)
        self.each(lambda item: self.w.assign(total, step(total, item)))
        return total


@define(eq=False, repr=False)
class Kept(Items):
    """Items that know their number and their n-th."""

    def size(self) -> Expr:
        raise NotImplementedError

    def at(self, position: Expr) -> Expr:
        raise NotImplementedError

    def kept(self) -> Kept:
        return self

    def each(self, body: Body) -> None:
        with self.w.charged(self.size(), self.span), self.loop() as item:
            body(item)

    @contextmanager
    def loop(self) -> Iterator[Expr]:
        """A loop whose body is written exactly once."""
        with counting(self.w, self.size()) as position:
            yield self.w.pin(self.at(position))

    def at_or(self, position: Expr, otherwise: int) -> Expr:
        position = self.w.pin(position)
        return select(between(position, 0, op("-", self.size(), 1)), self.at(position), otherwise)


@contextmanager
def counting(w: Emitter, stop: Expr) -> Iterator[Var]:
    position, after = w.var(0, sure=True), Block()
    again = w.enter()
    w.unless(op("<", position, stop), after)
    yield position
    w.assign(position, op("+", position, 1))
    w.jump(again, after)


@define(eq=False, repr=False)
class Listed(Kept):
    length: Var
    sure: bool = False

    @property
    def start(self) -> int:
        assert self.length.counts is not None
        return self.length.counts

    def size(self) -> Expr:
        return self.length

    def at(self, position: Expr) -> Expr:
        return self.w.get("lists", op("+", self.start, position))

    @contextmanager
    def loop(self) -> Iterator[Expr]:
        with counting(self.w, self.length) as position:
            yield self.w.var(self.at(position), sure=self.sure)


@define(eq=False, repr=False)
class Numbers(Kept):
    """`count` numbers in a row."""

    first: Expr
    count: Expr

    def size(self) -> Expr:
        return self.count

    def at(self, position: Expr) -> Expr:
        return op("+", self.first, position)


@define(eq=False, repr=False)
class Written(Kept):
    """Items written out one by one. A few of them need no loop."""

    values: tuple[Expr, ...]

    def size(self) -> Expr:
        return Const(len(self.values))

    def at(self, position: Expr) -> Expr:
        numbers = [value.value for value in self.values if isinstance(value, Const)]
        if len(numbers) == len(self.values):
            return self.w.lookup(numbers or [0], position)
        result = self.w.var(self.values[0])
        for index, value in enumerate(self.values[1:], 1):
            self.w.assign(result, select(op("==", position, index), value, result))
        return result

    def unrolls(self) -> bool:
        return (
            len(self.values) <= _MOST_UNROLLED
            and self.w.unrolled * len(self.values) <= _MOST_COPIES
        )

    @contextmanager
    def unrolling(self) -> Iterator[tuple[Expr, ...]]:
        outer = self.w.unrolled
        self.w.unrolled *= max(1, len(self.values))
        try:
            yield self.values
        finally:
            self.w.unrolled = outer

    def each(self, body: Body) -> None:
        if not self.unrolls():
            return Kept.each(self, body)
        with self.unrolling() as values:
            for value in values:
                body(value)

    def fold(self, start: Expr, step: Callable[[Expr, Expr], Expr]) -> Expr:
        if not self.unrolls() and not all(isinstance(value, Const) for value in self.values):
            return Kept.fold(self, start, step)
        for value in self.values:
            start = self.w.pin(step(start, value))
        return start


def written(w: Emitter, span: Span, values: list[Expr]) -> Written:
    numbers = {known(value) for value in values}
    distinct = len(values) < 2 or (None not in numbers and len(numbers) == len(values))
    return Written(w, span, len(values), distinct, tuple(values))


def numbers(w: Emitter, span: Span, first: Expr, last: Expr) -> Kept:
    count = w.pin(op("+", op("-", last, first), 1))
    count = w.pin(select(op("<", count, 0), 0, count))
    message = f"This range has more than {LARGEST_NUMBER:,} numbers."
    w.insist(op("<=", count, LARGEST_NUMBER), "overflow", span, message)
    if isinstance(first, Const) and isinstance(count, Const) and count.value <= _MOST_UNROLLED:
        return written(w, span, [Const(first.value + n) for n in range(count.value)])
    capacity = count.value if isinstance(count, Const) else LARGEST_NUMBER
    return Numbers(w, span, capacity, True, first, count)


@define(eq=False, repr=False)
class Bits(Kept):
    """A set: of squares if `wide`, otherwise of players or of the values of a kind."""

    members: Expr

    def size(self) -> Expr:
        return op("size", self.members)

    def at(self, position: Expr) -> Expr:
        return op("nth", self.members, position)

    def bits(self, wide: bool) -> Expr:
        return self.members

    @contextmanager
    def loop(self) -> Iterator[Expr]:
        w, after = self.w, Block()
        left = w.var(self.members)
        again = w.enter()
        w.unless(some(left), after)
        item = w.var(op("first", left), sure=True)
        w.assign(left, op("^", left, op("single", item, wide=left.wide)))
        yield item
        w.jump(again, after)


def squares(w: Emitter, span: Span, members: Expr = NO_SQUARES) -> Bits:
    return Bits(w, span, len(w.components.squares), True, w.copy(members))


def small_set(w: Emitter, span: Span, members: Expr, capacity: int) -> Kept:
    if isinstance(members, Const):
        return written(w, span, [Const(n) for n in range(capacity) if members.value >> n & 1])
    return Bits(w, span, capacity, True, w.copy(members))


@define(eq=False, repr=False)
class Contents(Items):
    """The pieces in a zone, from the top. `nothing` counts as an empty zone."""

    zone: Expr

    def end(self, which: str) -> Expr:
        return select(present(self.zone), self.w.get(which, self.zone), -1)

    def size(self) -> Expr:
        return select(present(self.zone), self.w.get("count", self.zone), ZERO)

    def each(self, body: Body) -> None:
        w, after = self.w, Block()
        with w.charged(self.size(), self.span):
            piece = w.var(self.end("top"), sure=True)
            again = w.enter()
            w.unless(op("!=", piece, -1), after)
            body(piece)
            w.assign(piece, w.get("below", piece))
            w.jump(again, after)


@define(eq=False, repr=False)
class Derived(Items):
    """Items made from others as they go by."""

    produce: Callable[[Body], None]
    one_for_each_of: Items | None = None

    def each(self, body: Body) -> None:
        self.produce(body)

    def size(self) -> Expr:
        return self.one_for_each_of.size() if self.one_for_each_of else Items.size(self)


def exists(source: Items, test: Callable[[Expr], Expr]) -> Expr:
    w = source.w
    if isinstance(source, Written) and source.unrolls():
        found: Expr = ZERO
        with source.unrolling() as values:
            for item in values:
                found = w.choose(found, lambda: ONE, partial(test, item))
        return found
    result, after = w.var(1, sure=True), Block()
    source.each(lambda item: w.unless(negate(test(item)), after))
    w.assign(result, 0)
    w.enter(after)
    return result
