"""The built-in functions: general primitives that no library could write."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from rulelang.check import attributes, operators
from rulelang.check.coercion import fit, many, mismatch
from rulelang.check.expressions import listed, term, typed
from rulelang.check.scopes import Scope, constant, reading, unknown
from rulelang.model import types
from rulelang.model.components import DIRECTIONS
from rulelang.model.rules import Local, Term
from rulelang.model.types import DIRECTION, NUMBER, SQUARE, SQUARES, UNKNOWN, YES_NO, Type
from rulelang.problems import Span
from rulelang.syntax import tree

Given: TypeAlias = dict[str, tree.Expression]


class Builtin(NamedTuple):
    parameters: tuple[str, ...]
    optional: tuple[str, ...]
    check: Callable[[Scope, str, Given, Span], Term]


BUILTINS: dict[str, Builtin] = {}
Check: TypeAlias = Callable[[Scope, str, Given, Span], Term]


def _builtin(names: str, required: str, optional: str = "") -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        extra = tuple(optional.split())
        for name in names.split():
            BUILTINS[name] = Builtin((*required.split(), *extra), extra, check)
        return check

    return register


def _items(scope: Scope, given: Given) -> Term:
    return many(scope, term(scope, given["items"]))


@_builtin("count", "items")
def _count(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    if items.type.item == YES_NO:
        advice = "To count those that pass a test, write `count(x in ... where ...)`."
        return scope.report("wrong-type", items.span, "This would count the noes too.", advice)
    return Term("count", NUMBER, span, (items,))


@_builtin("sum", "items")
def _sum(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    if items.type.item != NUMBER:
        advice = "Say what to add up, as in `sum(card.value for each card in hand)`."
        return mismatch(scope, items, "a list of numbers", advice)
    return Term("sum", NUMBER, span, (items,))


@_builtin("any all", "items")
def _any(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    if items.type.item != YES_NO:
        if name == "any":
            return operators.not_empty(items, span)
        advice = "Say what must hold, as in `all(card.value > 2 for each card in hand)`."
        return mismatch(scope, items, "a test for each item", advice)
    if items.op == "map":
        source, test, item = *items.args, items.detail
    else:
        item = Local("", YES_NO, span)
        source, test = items, reading(item)
    test = test if name == "any" else operators.negation(test, span)
    found = operators.not_empty(Term("where", source.type, span, (source, test), item), span)
    return found if name == "any" else operators.negation(found, span)


def _is_ordered(type: Type) -> bool:
    return type == NUMBER or type.form == "value"


@_builtin("highest lowest", "items", "other")
def _extreme(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = listed(scope, tuple(given.values()), span) if "other" in given else _items(scope, given)
    if not _is_ordered(items.type.item):
        advice = f"Say what to compare, as in `{name}(card.value for each card in hand)`."
        return mismatch(scope, items, "a list of numbers", advice)
    return Term(name, items.type.item, span, (items,))


@_builtin("best", "items")
def _best(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    if items.op != "map" or not _is_ordered(items.type.item):
        advice = "Write it like this: `best(card.value for each card in hand)`."
        return mismatch(scope, items, "a number for each item", advice)
    return Term("best", items.args[0].type.item, span, items.args, items.detail)


@_builtin("first last top bottom", "items", "how_many")
def _end(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    end = "first" if name in ("first", "top") else "last"
    if "how_many" not in given or items.type == UNKNOWN:
        return Term(end, items.type.item, span, (items,))
    amount = typed(scope, given["how_many"], NUMBER)
    return Term(f"{end} few", types.list_of(items.type.item), span, (items, amount))


@_builtin("subsets", "items size")
def _subsets(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items, size = _items(scope, given), term(scope, given["size"])
    ends = size.args if size.op == "range" else (fit(scope, size, NUMBER),) * 2
    if items.type == UNKNOWN:
        return items
    return Term("subsets", Type("subsets", items.type.item), span, (items, *ends))


@_builtin("seat", "number")
def _seat(scope: Scope, name: str, given: Given, span: Span) -> Term:
    return Term("seat", types.PLAYER, span, (typed(scope, given["number"], NUMBER),))


@_builtin("next previous", "start", "direction steps")
def _next(scope: Scope, name: str, given: Given, span: Span) -> Term:
    start, way = term(scope, given["start"]), 1 if name == "next" else -1
    if start.type == types.PLAYER and len(given) == 1:
        return Term("next player", types.PLAYER, span, (start,), way)
    if start.type != SQUARE:
        return mismatch(scope, start, "a square" if len(given) > 1 else "a player or a square")
    direction = term(scope, given["direction"], DIRECTION) if "direction" in given else None
    steps = typed(scope, given["steps"], NUMBER) if "steps" in given else constant(1, NUMBER, span)
    if direction is None or (direction.type == NUMBER and "steps" not in given):
        return Term("along", SQUARE, span, (start, direction or steps), way)
    if name != "next":
        return scope.report("too-many-arguments", span, "Only `next` goes in a direction.")
    return Term("step", SQUARE, span, (start, fit(scope, direction, DIRECTION), steps))


@_builtin("neighbours", "square")
def _neighbours(scope: Scope, name: str, given: Given, span: Span) -> Term:
    return Term("neighbours", SQUARES, span, (typed(scope, given["square"], SQUARE),))


@_builtin("opposite", "direction")
def _opposite(scope: Scope, name: str, given: Given, span: Span) -> Term:
    opposites = [(d + DIRECTIONS // 2) % DIRECTIONS for d in range(DIRECTIONS)]
    return attributes.lookup(
        opposites, DIRECTION, typed(scope, given["direction"], DIRECTION), span
    )


@_builtin("edge", "square side")
def _edge(scope: Scope, name: str, given: Given, span: Span) -> Term:
    args = typed(scope, given["square"], SQUARE), typed(scope, given["side"], DIRECTION)
    return Term("edge", types.EDGE, span, args)


@_builtin("turned", "directions facing")
def _turned(scope: Scope, name: str, given: Given, span: Span) -> Term:
    directions = typed(scope, given["directions"], types.list_of(DIRECTION))
    facing = typed(scope, given["facing"], DIRECTION)
    return Term("turned", types.list_of(DIRECTION), span, (directions, facing))


@_builtin("facings", "tile")
def _facings(scope: Scope, name: str, given: Given, span: Span) -> Term:
    components = scope.components
    tile = typed(scope, given["tile"], types.piece_of(components.any_piece))
    masks: dict[int | None, int] = {None: sum(1 << side for side in components.sides)}
    for exits in {design.values.get("exits") for design in components.pieces} - {None}:
        ways = {components.turned(exits or 0, side): side for side in reversed(components.sides)}
        masks[exits] = sum(1 << side for side in ways.values())
    values = tuple(masks[design.values.get("exits")] for design in components.pieces)
    printed = attributes.Printed("exits", values)
    return attributes.on_piece(tile, printed, types.list_of(DIRECTION), span)


@_builtin("spread", "from adding")
@_builtin("distance", "from to adding")
def _spread(scope: Scope, name: str, given: Given, span: Span) -> Term:
    ends = [typed(scope, given[end], SQUARES) for end in ("from", "to") if end in given]
    inner = scope.inner()
    reached = inner.bind(tree.Name("reached", span=span), SQUARES)
    adding = typed(inner, given["adding"], SQUARES)
    if any(part.type == UNKNOWN for part in (adding, *ends)):
        return unknown(span)
    return Term(name, SQUARES if name == "spread" else NUMBER, span, (adding, *ends), reached)
