"""Terms that make collections, and those that boil one down to a single value."""

from __future__ import annotations

from collections.abc import Callable

from rulelang.limits import LARGEST_NUMBER, SMALLEST_NUMBER
from rulelang.lower import geometry, setwise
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
    numbers,
    small_set,
    squares,
    written,
)
from rulelang.lower.terms import checked, items, meaning, ordered, pinned, scalar
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import types
from rulelang.model.components import NOTHING, ZoneFamily
from rulelang.model.rules import Term
from rulelang.runtime.ir import Block, Const, Expr
from rulelang.runtime.primitives import pieces


@meaning("list", "one")
def _list(w: Writer, term: Term, env: Env) -> Value:
    return written(w, term.span, [w.copy(scalar(w, arg, env)) for arg in term.args])


@meaning("range")
def _range(w: Writer, term: Term, env: Env) -> Value:
    return numbers(w, term.span, *(w.copy(scalar(w, arg, env)) for arg in term.args))


@meaning("members")
def _members(w: Writer, term: Term, env: Env) -> Value:
    kind = term.type.item.of
    capacity = len(kind.values) if kind else w.components.seats
    return small_set(w, term.span, scalar(w, term.args[0], env), capacity)


@meaning("as set")
def _as_set(w: Writer, term: Term, env: Env) -> Value:
    return squares(w, term.span, items(w, term.args[0], env).bits(True))


@meaning("joined")
def _joined(w: Writer, term: Term, env: Env) -> Value:
    first, second = (items(w, arg, env) for arg in term.args)
    if term.type == types.SQUARES:
        return squares(w, term.span, op("|", first.bits(True), second.bits(True)))
    if isinstance(first, Written) and isinstance(second, Written):
        return written(w, term.span, [*first.values, *second.values])

    def produce(body: Body) -> None:
        first.each(body)
        second.each(body)

    return Derived(w, term.span, first.capacity + second.capacity, False, produce)


@meaning("where")
def _where(w: Writer, term: Term, env: Env) -> Value:
    source, test = items(w, term.args[0], env), term.args[1]
    if term.type == types.SQUARES:
        return squares(w, term.span, setwise.filtered(w, source.bits(True), term.detail, test, env))

    def produce(body: Body) -> None:
        def consider(item: Expr) -> None:
            passes = scalar(w, test, env.binding(term.detail, item))
            if passes != ZERO:
                with w.when(passes):
                    body(item)

        source.each(consider)

    return Derived(w, term.span, source.capacity, source.distinct, produce)


@meaning("map")
def _map(w: Writer, term: Term, env: Env) -> Value:
    source = items(w, term.args[0], env)

    def mapped(item: Expr) -> Expr:
        return pinned(w, term.args[1], env.binding(term.detail, item))

    def produce(body: Body) -> None:
        source.each(lambda item: body(mapped(item)))

    if isinstance(source, Written) and source.unrolls():
        with source.unrolling() as values:
            return written(w, term.span, [w.copy(mapped(item)) for item in values])
    return Derived(w, term.span, source.capacity, False, produce, source)


@meaning("flatten")
def _flatten(w: Writer, term: Term, env: Env) -> Value:
    source = items(w, term.args[0], env)

    def produce(body: Body) -> None:
        source.each(lambda item: items(w, term.args[1], env.binding(term.detail, item)).each(body))

    distinct = source.distinct and term.args[1].op == "contents" and not term.detail.name
    return Derived(w, term.span, len(w.components.pieces) if distinct else 2**32, distinct, produce)


def _tallied(w: Writer, term: Term, env: Env) -> Items:
    """The items of a count or a sum, which may read the column that their zone is counted by."""
    source = term.args[0]
    if source.op in ("where", "map") and source.args[0].op == "contents":
        zone = source.args[0].args[0]
        for family in w.components.families:
            if family.counted_by and _is_family(zone, family):
                env = env._replace(tally=(source.detail, family.counted_by))
    return items(w, source, env)


def _is_family(zone: Term, family: ZoneFamily) -> bool:
    return zone.detail is family or (zone.op == "constant" and zone.detail in family.zones)


@meaning("count")
def _count(w: Writer, term: Term, env: Env) -> Value:
    found = _tallied(w, term, env)
    return checked(w, found.size(), term) if found.capacity > LARGEST_NUMBER else found.size()


@meaning("sum")
def _sum(w: Writer, term: Term, env: Env) -> Value:
    return _tallied(w, term, env).fold(ZERO, lambda total, n: checked(w, op("+", total, n), term))


def exists(source: Items, test: Callable[[Expr], Expr]) -> Expr:
    w = source.w
    if isinstance(source, Written) and source.unrolls():
        found: Expr = ZERO
        with source.unrolling() as values:
            for item in values:
                found = w.choose(found, lambda: ONE, lambda item=item: test(item))  # type: ignore[misc]
        return found
    result, after = w.var(1, sure=True), Block()
    source.each(lambda item: w.unless(negate(test(item)), after))
    w.assign(result, 0)
    w.enter(after)
    return result


@meaning("some")
def _some(w: Writer, term: Term, env: Env) -> Value:
    source = term.args[0]
    if source.op == "where" and source.args[0].op != "contents":
        among, test = items(w, source.args[0], env), source.args[1]
        if source.type == types.SQUARES:
            # One by one, the search stops at the first that passes, before a later one can fail.
            bits = setwise.attempt_if_safe(w, among.bits(True), source.detail, test, env)
            if bits is not None:
                return some(bits)
        return exists(among, lambda item: scalar(w, test, env.binding(source.detail, item)))
    found = _tallied(w, term, env)
    if isinstance(found, Bits):
        return some(found.members)
    if isinstance(found, Kept | Contents):
        return op("<", 0, found.size())
    return exists(found, lambda _: ONE)


@meaning("contains")
def _contains(w: Writer, term: Term, env: Env) -> Value:
    item = pinned(w, term.args[1], env)
    if term.args[0].op == "exits" and (plane := geometry.exit_plane(w, item)):
        return op("member", plane, scalar(w, term.args[0].args[0], env))
    source = items(w, term.args[0], env)
    if isinstance(source, Bits):
        return op("member", source.members, item)
    if isinstance(source, Contents):
        return both(present(item), op("==", w.get("zone_of", item), source.zone))
    return exists(source, lambda other: op("==", other, item))


def _missing(type: types.Type) -> int:
    return NOTHING if type.may_be_nothing else 0


@meaning("highest", "lowest", "best")
def _extreme(w: Writer, term: Term, env: Env) -> Value:
    source = items(w, term.args[0], env)
    empty = LARGEST_NUMBER if term.op == "lowest" else SMALLEST_NUMBER
    record, seen = w.var(empty), w.var(0)
    winner = w.var(_missing(term.type)) if term.op == "best" else None

    def beats(one: Expr, other: Expr) -> Expr:
        return op("<", one, other) if term.op == "lowest" else op("<", other, one)

    def consider(item: Expr) -> None:
        measure = pinned(w, term.args[1], env.binding(term.detail, item)) if winner else item
        better = beats(ordered(w, measure, term.args[-1]), record)
        if winner:
            w.assign(winner, select(either(negate(seen), better), item, winner))
        w.assign(record, select(better, measure, record))
        w.assign(seen, 1)

    if isinstance(source, Written) and source.values and not winner:
        for item in source.values:
            ordered(w, item, term.args[0])
        return source.fold(source.values[0], lambda a, b: select(beats(b, a), b, a))
    source.each(consider)
    return winner or select(seen, record, _missing(term.type))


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


@meaning("first")
def _first(w: Writer, term: Term, env: Env) -> Value:
    return first(items(w, term.args[0], env), _missing(term.type))


@meaning("last")
def _last(w: Writer, term: Term, env: Env) -> Value:
    source = items(w, term.args[0], env)
    if isinstance(source, Contents):
        return source.end("bottom")
    if isinstance(source, Bits):
        return op("last", source.members)
    if isinstance(source, Kept):
        return source.at_or(op("-", source.size(), 1), _missing(term.type))
    return source.fold(Const(_missing(term.type)), lambda _, item: item)


@meaning("first few", "last few")
def _few(w: Writer, term: Term, env: Env) -> Value:
    source, amount = items(w, term.args[0], env), pinned(w, term.args[1], env)
    if term.op == "first few":
        return source.listed(amount)
    whole = source.kept()
    count = w.pin(
        select(op("<", amount, whole.size()), select(op("<", amount, 0), 0, amount), whole.size())
    )

    def produce(body: Body) -> None:
        with w.charged(count, term.span), counting(w, count) as position:
            body(w.pin(whole.at(op("+", op("-", whole.size(), count), position))))

    return Derived(w, term.span, whole.capacity, whole.distinct, produce)


@meaning("item")
def _item(w: Writer, term: Term, env: Env) -> Value:
    source, position = items(w, term.args[0], env), op("-", scalar(w, term.args[1], env), 1)
    if isinstance(source, Contents):
        zone = source.zone
        return w.choose(
            present(zone),
            lambda: w.call(pieces.in_place, zone, position),
            lambda: Const(NOTHING),
        )
    return source.kept().at_or(position, _missing(term.type))
