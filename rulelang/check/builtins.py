"""The built-in functions: general primitives that no library could write."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from rulelang.check import attributes, borders, coercion, operators
from rulelang.check.coercion import fit, many, mismatch
from rulelang.check.operands import listed, typed
from rulelang.check.scopes import Scope, reading, unknown
from rulelang.model import terms, types
from rulelang.model.components import NOTHING, Components
from rulelang.model.statements import Pick
from rulelang.model.terms import Constant, Local, Term
from rulelang.model.types import (
    DIRECTION,
    DIRECTIONS,
    NUMBER,
    SQUARE,
    SQUARES,
    UNKNOWN,
    YES_NO,
    Design,
    Type,
    ValueKind,
)
from rulelang.problems import Span
from rulelang.syntax import tree

Given: TypeAlias = dict[str, tree.Expression]


class Builtin(NamedTuple):
    check: Callable[[Scope, str, Given, Span], Term]
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


def _items(scope: Scope, given: Given) -> Term:
    return many(scope, scope.term(given["items"]))


def _count(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    if items.type.item == YES_NO:
        advice = "To count those that pass a test, write `count(x in ... where ...)`."
        return scope.report("wrong-type", items.span, "This would count the noes too.", advice)
    return terms.Count(NUMBER, span, items)


def _sum(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    if items.type.item != NUMBER:
        advice = "Say what to add up, as in `sum(card.value for each card in hand)`."
        return mismatch(scope, items, "a list of numbers", advice)
    return terms.Sum(NUMBER, span, items)


def _any(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items, node = _items(scope, given), given["items"]
    if items.type.item != YES_NO:
        if name == "any":
            return operators.not_empty(items, span)
        if (
            isinstance(node, tree.Each)
            and node.binders[0].condition
            and isinstance(items, terms.Where)
        ):
            failing = operators.negation(items.test, span)
            others = terms.Where(items.source.type, span, items.source, items.item, failing)
            return operators.negation(operators.not_empty(others, span), span)
        advice = "Say what must hold, as in `all(card.value > 2 for each card in hand)`."
        return mismatch(scope, items, "a test for each item", advice)
    if isinstance(items, terms.Map):
        source, test, item = items.source, items.value, items.item
    else:
        item = Local("", YES_NO, span)
        source, test = items, reading(item)
    test = test if name == "any" else operators.negation(test, span)
    found = operators.not_empty(terms.Where(source.type, span, source, item, test), span)
    return found if name == "any" else operators.negation(found, span)


def _is_ordered(type: Type) -> bool:
    return type == NUMBER or isinstance(type, ValueKind)


def _extreme(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = listed(scope, tuple(given.values()), span) if "other" in given else _items(scope, given)
    if not _is_ordered(items.type.item):
        advice = f"Say what to compare, as in `{name}(card.value for each card in hand)`."
        return mismatch(scope, items, "a list of numbers", advice)
    return terms.Extreme(items.type.item, span, "highest" if name == "highest" else "lowest", items)


def _best(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    if not isinstance(items, terms.Map) or not _is_ordered(items.type.item):
        advice = "Write it like this: `best(card.value for each card in hand)`."
        return mismatch(scope, items, "a number for each item", advice)
    return terms.Best(items.source.type.item, span, items.source, items.item, items.value)


def _end(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    is_first = name in ("first", "top")
    if "how_many" not in given or items.type == UNKNOWN:
        return (terms.First if is_first else terms.Last)(items.type.item, span, items)
    amount, type = typed(scope, given["how_many"], NUMBER), types.list_of(items.type.item)
    return terms.Few(type, span, "first" if is_first else "last", items, amount)


def _random(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    if items.type == UNKNOWN:
        return items
    if scope.picks is None:
        message = "`random` cannot stand here, since this may be worked out more than once."
        advice = f"Give it a name on a line before this one: `let picked = {span.text}`."
        if scope.procedure is None:
            advice = f"Keep it in a `track`, and in a rule write `set ... to {span.text}`."
        return scope.report("misplaced-random", span, message, advice)
    local = Local("", items.type.item, span, picked_from=items)
    scope.picks.append(Pick(span, local, items, scope.guard))
    return reading(local)


def _distinct(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items = _items(scope, given)
    return terms.Distinct(items.type, span, items)


def _abs(scope: Scope, name: str, given: Given, span: Span) -> Term:
    number = typed(scope, given["number"], NUMBER)
    both = number, terms.Arithmetic(NUMBER, span, "-", Constant(NUMBER, span, 0), number)
    return terms.Extreme(NUMBER, span, "highest", terms.ListOf(types.list_of(NUMBER), span, both))


def _names(scope: Scope, name: str, given: Given, span: Span) -> Term:
    if not (sort := coercion.sort_of(scope, scope.term(given["kind"]))):
        return unknown(span)
    designs = [d for d in scope.components.designs() if sort.takes(d) and d.copies]
    scope.checking.spend(span, len(designs))
    return coercion.named_list(scope, dict.fromkeys(design.name for design in designs), span)


def _subsets(scope: Scope, name: str, given: Given, span: Span) -> Term:
    items, size = _items(scope, given), scope.term(given["size"])
    ends = (
        (size.first, size.last)
        if isinstance(size, terms.Range)
        else (fit(scope, size, NUMBER),) * 2
    )
    if items.type == UNKNOWN:
        return items
    return terms.Subsets(types.SubsetsType(items.type.item), span, items, *ends)


def _seat(scope: Scope, name: str, given: Given, span: Span) -> Term:
    return terms.Seat(types.PLAYER, span, typed(scope, given["number"], NUMBER))


def _next(scope: Scope, name: str, given: Given, span: Span) -> Term:
    start, way = scope.term(given["start"]), 1 if name == "next" else -1
    if start.type == types.PLAYER and len(given) == 1:
        return terms.NextPlayer(types.PLAYER, span, start, way)
    if start.type != SQUARE:
        return mismatch(scope, start, "a square" if len(given) > 1 else "a player or a square")
    direction = scope.term(given["direction"], DIRECTION) if "direction" in given else None
    steps = typed(scope, given["steps"], NUMBER) if "steps" in given else Constant(NUMBER, span, 1)
    if direction is None or (direction.type == NUMBER and "steps" not in given):
        return terms.Along(SQUARE, span, start, direction or steps, way)
    if name != "next":
        return scope.report("too-many-arguments", span, "Only `next` goes in a direction.")
    return terms.Step(SQUARE, span, start, fit(scope, direction, DIRECTION), steps)


def _neighbours(scope: Scope, name: str, given: Given, span: Span) -> Term:
    return terms.Neighbours(SQUARES, span, typed(scope, given["square"], SQUARE))


def _around(scope: Scope, name: str, given: Given, span: Span) -> Term:
    of = coercion.plain(scope, scope.term(given["of"]))
    board = of.board if isinstance(of, terms.SquaresOf) else None
    if of.type == UNKNOWN or not borders.need(scope, span, board):
        return unknown(span)
    of = fit(scope, of, SQUARES if of.type.is_many else SQUARE)
    return borders.around(scope, "edges" if name == "edges" else "corners", of, span)


def _side_of(scope: Scope, name: str, given: Given, span: Span) -> Term:
    tile = scope.term(given["tile"])
    tile = tile if tile.type == SQUARE else fit(scope, tile, scope.components.any_piece)
    side = typed(scope, given["side"], DIRECTION)
    facing = typed(scope, given["facing"], DIRECTION) if "facing" in given else None
    family = scope.components.any_piece.family()
    kinds = [
        k for k in family if isinstance(types.single(k.columns.get("sides", NUMBER)), ValueKind)
    ]
    found = {types.single(kind.columns["sides"]) for kind in kinds}
    if len(found) != 1 or not isinstance(type := found.pop(), ValueKind):
        if coercion.lost_rows(scope):
            return unknown(span)
        message = (
            "`side_of` reads a column `sides` that lists values of one kind, and there is none."
        )
        advice = (
            "Declare them, as in `kind Land: town, road, field`, and list them clockwise from"
            " the north: | gate | town, road, field, road |"
        )
        return scope.report("unknown-attribute", span, message, advice)
    count = len(scope.components.sides)
    for kind in kinds:
        scope.checking.uses.add(
            span._replace(length=len(name)), scope.checking.headings[kind, "sides"]
        )
        blank = 0 if kind.columns["sides"].is_many else NOTHING
        for design in (d for d in kind.designs if not d.sides and d.values["sides"] != blank):
            message = f'"{design.name}" has {count} sides, so `sides` must list {count} values.'
            advice = "List every side, even those that are alike. One may be `nothing`."
            scope.report("bad-cell", design.span, message, advice)
    scope.checking.rules.has_facings = True
    return terms.SideOf(type, span, tile, side, facing)


def _opposite(scope: Scope, name: str, given: Given, span: Span) -> Term:
    opposites = [(d + DIRECTIONS // 2) % DIRECTIONS for d in range(DIRECTIONS)]
    return attributes.lookup(
        name, opposites, DIRECTION, typed(scope, given["direction"], DIRECTION), span
    )


def _edge(scope: Scope, name: str, given: Given, span: Span) -> Term:
    args = typed(scope, given["square"], SQUARE), typed(scope, given["side"], DIRECTION)
    return terms.Edge(types.EDGE, span, *args)


def _turned(scope: Scope, name: str, given: Given, span: Span) -> Term:
    directions = typed(scope, given["directions"], types.list_of(DIRECTION))
    facing = typed(scope, given["facing"], DIRECTION)
    return terms.Turned(types.list_of(DIRECTION), span, directions, facing)


def _facings(scope: Scope, name: str, given: Given, span: Span) -> Term:
    components = scope.components
    tile = typed(scope, given["tile"], components.any_piece)
    masks: dict[object, int] = {None: sum(1 << side for side in components.sides)}
    tiles = [design for design in components.designs() if "exits" in design.values or design.sides]
    shapes = {design: _shape(components, design, components.sides[0]) for design in tiles}
    for design, shape in shapes.items():
        if shape not in masks:
            ways = {_shape(components, design, s): s for s in reversed(components.sides)}
            masks[shape] = sum(1 << side for side in ways.values())
    values = tuple(masks[shapes.get(design)] for design in components.pieces)
    return attributes.on_piece(tile, "exits", values, types.list_of(DIRECTION), span)


def _shape(components: Components, tile: Design, facing: int) -> object:
    """Equal for two facings if nothing that turns with the tile tells them apart."""
    masks = [
        value if type.is_many else 1 << value if value >= 0 else 0
        for column, type in tile.kind.columns.items()
        for value in [tile.values[column]]
        if types.single(type) is DIRECTION
    ]
    sides = (components.side_of(tile, facing, side) for side in components.sides)
    turned = (components.turned(mask, facing) for mask in masks)
    return tuple(components.paths(tile, facing)), tuple(turned), tuple(sides)


def _spread(scope: Scope, name: str, given: Given, span: Span) -> Term:
    ends = [scope.term(given[end], SQUARES) for end in ("from", "to") if end in given]
    start = ends[0].type if ends[0].type == UNKNOWN or ends[0].type.item == types.EDGE else SQUARES
    for type in dict.fromkeys((start, SQUARES)):
        inner = scope.inner()
        inner.picks = None
        reached = inner.bind(tree.Name("reached", span=span), type)
        adding = inner.term(given["adding"], type)
        if not any(types.single(part.type) == SQUARE for part in (adding, *ends)):
            break  # Otherwise the edges are searched as places.
    adding, *ends = (fit(inner, part, type) for part in (adding, *ends))
    if any(part.type == UNKNOWN for part in (adding, *ends)):
        return unknown(span)
    if name == "spread":
        return terms.Spread(type, span, ends[0], None, reached, adding)
    return terms.Spread(NUMBER, span, ends[0], ends[1], reached, adding)


BUILTINS = {
    "count": Builtin(_count, ("items",)),
    "sum": Builtin(_sum, ("items",)),
    **dict.fromkeys(("any", "all"), Builtin(_any, ("items",))),
    **dict.fromkeys(("highest", "lowest"), Builtin(_extreme, ("items",), ("other",))),
    "best": Builtin(_best, ("items",)),
    **dict.fromkeys(("first", "last", "top", "bottom"), Builtin(_end, ("items",), ("how_many",))),
    "random": Builtin(_random, ("items",)),
    "distinct": Builtin(_distinct, ("items",)),
    "abs": Builtin(_abs, ("number",)),
    "names": Builtin(_names, ("kind",)),
    "subsets": Builtin(_subsets, ("items", "size")),
    "seat": Builtin(_seat, ("number",)),
    **dict.fromkeys(("next", "previous"), Builtin(_next, ("start",), ("direction", "steps"))),
    "neighbours": Builtin(_neighbours, ("square",)),
    **dict.fromkeys(("edges", "corners"), Builtin(_around, ("of",))),
    "side_of": Builtin(_side_of, ("tile", "side"), ("facing",)),
    "opposite": Builtin(_opposite, ("direction",)),
    "edge": Builtin(_edge, ("square", "side")),
    "turned": Builtin(_turned, ("directions", "facing")),
    "facings": Builtin(_facings, ("tile",)),
    "distance": Builtin(_spread, ("from", "to", "adding")),
    "spread": Builtin(_spread, ("from", "adding")),
}
