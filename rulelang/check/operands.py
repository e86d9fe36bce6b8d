"""The expressions that many forms hold: a test, a message, a list, `name in source`."""

from __future__ import annotations

from attrs import evolve

from rulelang.check import attributes, coercion, constants
from rulelang.check.coercion import fit, many, mismatch
from rulelang.check.scopes import Scope, unknown
from rulelang.model import terms, types
from rulelang.model.terms import Constant, Local, Message, Term
from rulelang.model.types import UNKNOWN, ListType, Quoted, Sort, SubsetsType, Type
from rulelang.problems import Span
from rulelang.syntax import tree


def typed(scope: Scope, node: tree.Expression | None, wanted: Type) -> Term:
    return fit(scope, scope.term(node, wanted), wanted)


def condition(scope: Scope, node: tree.Expression | None) -> Term:
    return typed(scope, node, types.YES_NO)


def message(scope: Scope, template: tree.Expression | None) -> Message | None:
    if not isinstance(template, tree.Template):
        return None
    return Message(
        tuple(p if isinstance(p, str) else spoken_value(scope, p) for p in template.parts)
    )


def spoken_value(scope: Scope, node: tree.Expression) -> Term:
    value = coercion.plain(scope, scope.term(node))
    return value if value.type.is_simple else many(scope, value)


def bind(scope: Scope, binder: tree.Binder, choice: bool = False) -> tuple[Local, Term]:
    """Bring `name in source where ...` into `scope`; give the name and the items that pass."""
    source, scope.picks = scope.term(binder.source), None
    pattern = _pattern(scope, binder.target)
    if pattern:
        source = coercion.selection(scope, pattern, source, binder.span)
    elif not (choice and isinstance(source.type, SubsetsType)):
        source = many(scope, source)
    if binder.start:
        start = typed(scope, binder.start, types.PLAYER)
        if isinstance(source, terms.Seats):
            source = terms.SeatsFrom(source.type, binder.span, source, start)
        elif source.type != UNKNOWN:
            scope.report("wrong-type", binder.start.span, "`from` goes only with `players`.")
    local = Local("", source.type.item, binder.span)
    if isinstance(binder.target, tree.Name) and not pattern:
        local = scope.bind(binder.target, source.type.item)
    if binder.condition:
        test = condition(scope, binder.condition)
        scope.names = coercion.narrowed(scope, test).names
        item = scope.names[local.name].type if local.name else local.type
        type = types.list_of(item) if isinstance(source.type, ListType) else source.type
        source = terms.Where(type, binder.span, source, local, test)
    return local, source


def _pattern(scope: Scope, target: tree.Expression) -> Term | None:
    """What stands before `in`, unless it is a new name."""
    if isinstance(target, tree.Name):
        symbol, bound = scope.home.find(target.text), scope.names.get(target.text)
        if not (
            coercion.is_pattern(bound) if bound else symbol and symbol.word in ("piece", "die")
        ):
            return None
    return scope.term(target)


def listed(
    scope: Scope, nodes: tuple[tree.Expression, ...], span: Span, wanted: Type | None = None
) -> Term:
    items: list[Term] = []
    for node in nodes:
        items.append(scope.term(node, items[0].type if items else wanted))
    if any(item.type == UNKNOWN for item in items):
        return unknown(span)
    if not items:
        return terms.ListOf(types.list_of(types.NOTHING), span, ())
    if all(item.type.is_many for item in items):
        return _rows(scope, items, span)
    if all(coercion.is_pattern(item) and not coercion.owner_in(item) for item in items) and any(
        not isinstance(item.type, Quoted) or coercion.is_a_name(scope, item.type.text)
        for item in items
    ):
        sorts: list[Sort] = [sort for item in items if (sort := coercion.sort_of(scope, item))]
        if not sorts:
            return unknown(span)
        names = (
            n
            for s in sorts
            for n in s.names
            or [s.kind.name] * (s.designs is None)
            or {d.name for d in s.designs or ()}
        )
        return Constant(evolve(coercion.merged(sorts), names=tuple(names)), span, 0)
    items = [coercion.simple(scope, item) for item in items]
    type = items[0].type
    for item in items:
        if (joined := types.join(type, item.type)) is None:
            return mismatch(scope, item, type, "The things in one list must be alike.")
        type = joined
    return terms.ListOf(types.list_of(type), span, tuple(items))


def _rows(scope: Scope, lists: list[Term], span: Span) -> Term:
    type = lists[0].type
    for each in lists:
        if (joined := types.join(type, each.type)) is None:
            return mismatch(scope, each, type, "The things in one list must be alike.")
        type = joined
    if isinstance(type.item, types.PieceKind | types.ZoneType):
        return mismatch(scope, lists[0], "a single thing", "To join lists, write `a + b`.")
    row = types.RowType(type.item, tuple(tuple(constants.sequence(scope, each)) for each in lists))
    items = tuple(Constant(row, each.span, n) for n, each in enumerate(lists))
    return terms.ListOf(types.list_of(row), span, items)


def players(scope: Scope, node: tree.Expression | None) -> Term:
    """One player, a team, or several players, as a list."""
    type = types.list_of(types.PLAYER)
    if isinstance(node, tree.Operation) and node.operator == "and":
        both = ", ".join(each.span.text for each in node.operands)
        advice = f"Write `[{both}]`, or join two lists with `+`."
        return scope.report("wrong-type", node.span, "Several players go in a list.", advice)
    who = scope.term(node)
    if isinstance(who.type, types.ValueKind):
        return mismatch(scope, who, types.PLAYER, _for_a_side(scope, who))
    if who.type == types.TEAM:
        return attributes.attribute(scope, who, tree.Name("players"), who.span)
    if who.type.is_many:
        return fit(scope, who, type)
    return terms.One(type, who.span, fit(scope, who, types.PLAYER))


def _for_a_side(scope: Scope, side: Term) -> str:
    if scope.checking.linked.game.find("side:") is None:
        return "If it is a side, say who is on it, as in `side(p): top(p.role).side`."
    return f"For those on that side, write `(q in players where side(q) is {side.span.text})`."
