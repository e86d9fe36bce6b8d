"""Terms that make collections, and those that boil one down to a single value."""

from __future__ import annotations

from itertools import accumulate

from rulelang.limits import LARGEST_NUMBER, SMALLEST_NUMBER
from rulelang.lower import geometry, setwise, state_reads
from rulelang.lower.folding import ONE, ZERO, both, either, negate, op, present, select, some
from rulelang.lower.items import (
    Bits,
    Body,
    Contents,
    Derived,
    Items,
    Kept,
    Written,
    counting,
    exists,
    numbers,
    small_set,
    squares,
    written,
)
from rulelang.lower.terms import ordered
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import NOTHING
from rulelang.model.terms import Term
from rulelang.runtime.ir import Block, Const, Expr
from rulelang.runtime.primitives import pieces


def members(w: Writer, term: t.Members, env: Env) -> Value:
    kind = term.type.item
    capacity = len(kind.values) if isinstance(kind, types.ValueKind) else w.components.seats
    return small_set(w, term.span, w.scalar(term.mask, env), capacity)


def joined(w: Writer, term: t.Joined, env: Env) -> Value:
    first, second = (w.items(arg, env) for arg in (term.left, term.right))
    if term.type == types.SQUARES:
        return squares(w, term.span, op("|", first.bits(True), second.bits(True)))
    if isinstance(first, Written) and isinstance(second, Written):
        return written(w, term.span, [*first.values, *second.values])

    def produce(body: Body) -> None:
        first.each(body)
        second.each(body)

    return Derived(w, term.span, first.capacity + second.capacity, False, produce)


def where(w: Writer, term: t.Where, env: Env) -> Value:
    source, test = w.items(term.source, env), term.test
    if term.type == types.SQUARES:
        return squares(w, term.span, setwise.filtered(w, source.bits(True), term.item, test, env))

    def produce(body: Body) -> None:
        def consider(item: Expr) -> None:
            passes = w.scalar(test, env.binding(term.item, item))
            if passes != ZERO:
                with w.when(passes):
                    body(item)

        source.each(consider)

    return Derived(w, term.span, source.capacity, source.distinct, produce)


def mapped(w: Writer, term: t.Map, env: Env) -> Value:
    source = w.items(term.source, env)

    def one(item: Expr) -> Expr:
        return w.pinned(term.value, env.binding(term.item, item))

    def produce(body: Body) -> None:
        source.each(lambda item: body(one(item)))

    if isinstance(source, Written) and source.unrolls():
        with source.unrolling() as values:
            return written(w, term.span, [w.copy(one(item)) for item in values])
    return Derived(w, term.span, source.capacity, False, produce, source)


def flattened(w: Writer, term: t.Flatten, env: Env) -> Value:
    source = w.items(term.source, env)

    def produce(body: Body) -> None:
        source.each(lambda item: w.items(term.inner, env.binding(term.item, item)).each(body))

    distinct = source.distinct and isinstance(term.inner, t.Contents) and not term.item.name
    return Derived(w, term.span, len(w.components.pieces) if distinct else 2**32, distinct, produce)


def distinct(w: Writer, term: t.Distinct, env: Env) -> Value:
    source = w.items(term.source, env)
    if source.distinct:
        return source
    every = source.listed()

    def produce(body: Body) -> None:
        with w.charged(every.length, term.span), counting(w, every.length) as position:
            item, earlier = w.pin(every.at(position)), numbers(w, term.span, ONE, position)
            with w.when(negate(exists(earlier, lambda n: op("==", every.at(op("-", n, 1)), item)))):
                body(item)

    return Derived(w, term.span, every.capacity, True, produce)


def row(w: Writer, term: t.RowOf, env: Env) -> Value:
    type = term.row.type
    assert isinstance(type, types.RowType)
    which = w.subject(term.row, env, "it has no items")
    start = w.pin(w.lookup([0, *accumulate(map(len, type.rows))], which))
    length = w.pin(w.lookup(list(map(len, type.rows)), which))
    items = [item for each in type.rows for item in each] or [0]

    def produce(body: Body) -> None:
        with w.charged(length, term.span), counting(w, length) as position:
            body(w.pin(w.lookup(items, op("+", start, position))))

    return Derived(w, term.span, max(map(len, type.rows)), False, produce)


def _tallied(w: Writer, source: Term, env: Env) -> Items:
    """The items of a count or a sum, which may read the column that their zone is counted by."""
    if isinstance(source, t.Where | t.Map) and isinstance(source.source, t.Contents):
        family = state_reads.family_of(w, source.source.zone)
        if family and family.counted_by:
            env = env._replace(tally=(source.item, family.counted_by))
    return w.items(source, env)


def count(w: Writer, term: t.Count, env: Env) -> Value:
    found = _tallied(w, term.source, env)
    return w.checked(found.size(), term) if found.capacity > LARGEST_NUMBER else found.size()


def total(w: Writer, term: t.Sum, env: Env) -> Value:
    return _tallied(w, term.source, env).fold(
        ZERO, lambda so_far, n: w.checked(op("+", so_far, n), term)
    )


def not_empty(w: Writer, term: t.Some, env: Env) -> Value:
    source = term.source
    if isinstance(source, t.Where) and not isinstance(source.source, t.Contents):
        among, test = w.items(source.source, env), source.test
        if source.type == types.SQUARES:
            members = among.bits(True)
            if (passes := setwise.any_at_once(w, members, source.item, test, env)) is not None:
                return passes
            # One by one, the search stops at the first that passes, before a later one can fail.
            bits = setwise.attempt_if_safe(w, members, source.item, test, env)
            if bits is not None:
                return some(bits)
        return exists(among, lambda item: w.scalar(test, env.binding(source.item, item)))
    found = _tallied(w, term.source, env)
    if isinstance(found, Bits):
        return some(found.members)
    if isinstance(found, Kept | Contents):
        return op("<", 0, found.size())
    return exists(found, lambda _: ONE)


def contains(w: Writer, term: t.Contains, env: Env) -> Value:
    item = w.pinned(term.item, env)
    source = term.source
    if isinstance(source, t.Exits) and not source.side and (plane := geometry.exit_plane(w, item)):
        return op("member", plane, w.scalar(source.square, env))
    items = w.items(source, env)
    if isinstance(items, Bits):
        return op("member", items.members, item)
    if isinstance(items, Contents):
        return both(present(item), op("==", w.get("zone_of", item), items.zone))
    return exists(items, lambda other: op("==", other, item))


def missing(type: types.Type) -> int:
    return NOTHING if type.may_be_nothing else 0


def extreme(w: Writer, term: t.Extreme | t.Best, env: Env) -> Value:
    source, lowest = (
        w.items(term.source, env),
        isinstance(term, t.Extreme) and term.which == "lowest",
    )
    record, seen = w.var(LARGEST_NUMBER if lowest else SMALLEST_NUMBER), w.var(0)
    winner = w.var(missing(term.type)) if isinstance(term, t.Best) else None

    def beats(one: Expr, other: Expr) -> Expr:
        return op("<", one, other) if lowest else op("<", other, one)

    def consider(item: Expr) -> None:
        measure, measured = item, term.source
        if isinstance(term, t.Best):
            measure, measured = w.pinned(term.value, env.binding(term.item, item)), term.value
        better = beats(ordered(w, measure, measured), record)
        if winner:
            w.assign(winner, select(either(negate(seen), better), item, winner))
        w.assign(record, select(better, measure, record))
        w.assign(seen, 1)

    if isinstance(source, Written) and source.values and not winner:
        for item in source.values:
            ordered(w, item, term.source)
        return source.fold(source.values[0], lambda a, b: select(beats(b, a), b, a))
    source.each(consider)
    return winner or select(seen, record, missing(term.type))


def first(source: Items, otherwise: int) -> Expr:
    w = source.w
    if isinstance(source, Contents):
        return source.end("top")
    if isinstance(source, Bits):
        return op("first", source.members)
    if isinstance(source, Kept):
        return source.at_or(ZERO, otherwise)
    result, after = w.var(otherwise), Block()

    def take(item: Expr) -> None:
        w.assign(result, item)
        w.jump(after)

    source.each(take)
    w.enter(after)
    return result


def last(source: Items, otherwise: int) -> Expr:
    if isinstance(source, Contents):
        return source.end("bottom")
    if isinstance(source, Bits):
        return op("last", source.members)
    if isinstance(source, Kept):
        return source.at_or(op("-", source.size(), 1), otherwise)
    return source.fold(Const(otherwise), lambda _, item: item)


def few(w: Writer, term: t.Few, env: Env) -> Value:
    source, amount = w.items(term.source, env), w.pinned(term.amount, env)
    if term.end == "first":
        return source.listed(amount)
    whole = source.kept()
    taken = w.pin(
        select(op("<", amount, whole.size()), select(op("<", amount, 0), 0, amount), whole.size())
    )

    def produce(body: Body) -> None:
        with w.charged(taken, term.span), counting(w, taken) as position:
            body(w.pin(whole.at(op("+", op("-", whole.size(), taken), position))))

    return Derived(w, term.span, whole.capacity, whole.distinct, produce)


def item_at(w: Writer, term: t.Item, env: Env) -> Value:
    source, position = w.items(term.source, env), op("-", w.scalar(term.position, env), 1)
    if isinstance(source, Contents):
        zone = source.zone
        return w.choose(
            present(zone),
            lambda: w.call(pieces.in_place, zone, position),
            lambda: Const(NOTHING),
        )
    return source.kept().at_or(position, missing(term.type))
