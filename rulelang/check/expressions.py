"""Give every expression a type, and turn it into a term."""

from __future__ import annotations

from rulelang.check import attributes, coercion, names, operators
from rulelang.check.coercion import fit, many, mismatch
from rulelang.check.scopes import Scope, constant, reading, unknown
from rulelang.limits import LARGEST_NUMBER
from rulelang.model import types
from rulelang.model.components import Sort, ValueKind
from rulelang.model.rules import Local, Message, Term
from rulelang.model.types import UNKNOWN, Type
from rulelang.problems import Span
from rulelang.syntax import tree


def term(scope: Scope, node: tree.Expression | None, wanted: Type | None = None) -> Term:
    """`wanted` only settles which kind a bare value such as `green` belongs to."""
    # Calls hold expressions and expressions hold calls.
    from rulelang.check import calls

    assert node
    scope.checking.spend(node.span)
    match node:
        case tree.Literal(int(value)):
            if value > LARGEST_NUMBER:
                message = f"This number is too large: the largest is {LARGEST_NUMBER:,}."
                return scope.report("number-too-large", node.span, message)
            return constant(value, types.NUMBER, node.span)
        case tree.Literal(value):
            return constant(0, Type("quoted", value), node.span)
        case tree.Name():
            found = names.local(scope, node) or names.expected_value(node, wanted)
            return found or calls.named(scope, node, wanted)
        case tree.Call():
            return calls.call(scope, node, wanted)
        case tree.Attribute():
            return _attribute(scope, node)
        case tree.Each():
            return _each(scope, node.value, node.binders, node.span)
        case tree.Operation("can", (who, tree.Call() as action)):
            chooser, offer = typed(scope, who, types.PLAYER), calls.offer(scope, action)
            return (
                Term("can", types.YES_NO, node.span, (chooser,), offer)
                if offer
                else unknown(node.span)
            )
        case tree.Operation():
            return _operation(scope, node, wanted)
    raise AssertionError(node)


def typed(scope: Scope, node: tree.Expression | None, wanted: Type) -> Term:
    return fit(scope, term(scope, node, wanted), wanted)


def condition(scope: Scope, node: tree.Expression | None) -> Term:
    return typed(scope, node, types.YES_NO)


def message(scope: Scope, template: tree.Expression | None) -> Message | None:
    if not isinstance(template, tree.Template):
        return None
    return Message(tuple(p if isinstance(p, str) else _told(scope, p) for p in template.parts))


def _told(scope: Scope, node: tree.Expression) -> Term:
    value = coercion.plain(scope, term(scope, node))
    return value if value.type.is_simple else many(scope, value)


def bind(scope: Scope, binder: tree.Binder, choice: bool = False) -> tuple[Local, Term]:
    """Bring `name in source where ...` into `scope`; give the name and the items that pass."""
    source = term(scope, binder.source)
    pattern = _pattern(scope, binder.target)
    if pattern:
        source = coercion.selection(scope, pattern, source, binder.span)
    elif not (choice and source.type.form == "subsets"):
        source = many(scope, source)
    if binder.start:
        start = typed(scope, binder.start, types.PLAYER)
        if source.op in ("players", "everyone"):
            source = Term("players from", source.type, binder.span, (source, start))
        elif source.type != UNKNOWN:
            scope.report("wrong-type", binder.start.span, "`from` goes only with `players`.")
    local = Local("", source.type.item, binder.span)
    if isinstance(binder.target, tree.Name) and not pattern:
        local = scope.bind(binder.target, source.type.item)
    if binder.condition:
        test = condition(scope, binder.condition)
        scope.names = coercion.narrowed(scope, test).names
        item = scope.names[local.name].type if local.name else local.type
        type = types.list_of(item) if source.type.form == "list" else source.type
        source = Term("where", type, binder.span, (source, test), local)
    return local, source


def _pattern(scope: Scope, target: tree.Expression) -> Term | None:
    """What stands before `in`, unless it is a new name."""
    if isinstance(target, tree.Name):
        symbol, bound = scope.home.find(target.text), scope.names.get(target.text)
        if not (
            coercion.is_pattern(bound) if bound else symbol and symbol.word in ("piece", "die")
        ):
            return None
    return term(scope, target)


def _each(
    scope: Scope, value: tree.Expression | None, binders: tuple[tree.Binder, ...], span: Span
) -> Term:
    inner = scope.inner()
    local, source = bind(inner, binders[0])
    if value is None:
        return source
    if len(binders) > 1:
        rest = _each(inner, value, binders[1:], span)
        return Term("flatten", rest.type, span, (source, rest), local)
    mapped = coercion.simple(inner, term(inner, value))
    if UNKNOWN in (source.type, mapped.type):
        return unknown(span)
    return Term("map", types.list_of(mapped.type), span, (source, mapped), local)


def _attribute(scope: Scope, node: tree.Attribute) -> Term:
    if isinstance(node.base, tree.Name) and node.base.text not in scope.names:
        symbol = scope.find(node.base.text)
        if symbol and isinstance(kind := scope.checking.meanings.get(symbol), ValueKind):
            type = types.value_of(kind)
            return names.expected_value(node.name, type) or names.unknown_value(
                scope, node.name, type
            )
    return attributes.attribute(scope, term(scope, node.base), node.name, node.span)


def _operation(scope: Scope, node: tree.Operation, wanted: Type | None) -> Term:
    operator, operands, span = node.operator, node.operands, node.span
    match operator:
        case "not":
            return operators.negation(condition(scope, operands[0]), span)
        case "and" | "or":
            left = condition(scope, operands[0])
            after = coercion.narrowed(scope, left) if operator == "and" else scope
            right = term(after, operands[1], types.YES_NO)
            first = operands[0]
            if (
                isinstance(first, tree.Operation)
                and first.operator == "is"
                and right.type != types.YES_NO
            ):
                subject = first.operands[0].span.text
                advice = f"Say it in full: `{operator} {subject} is {right.span.text}`."
                right = mismatch(scope, right, "a test", advice)
            return Term(operator, types.YES_NO, span, (left, fit(after, right, types.YES_NO)))
        case "if":
            return _conditional(scope, node, wanted)
        case "to":
            ends = tuple(typed(scope, operand, types.NUMBER) for operand in operands)
            return Term("range", types.list_of(types.NUMBER), span, ends)
        case "list":
            return listed(scope, operands, span, wanted.item if wanted else None)
        case "index":
            return _index(scope, term(scope, operands[0]), operands[1:], span)
        case "owned by":
            sort = coercion.sort_of(scope, term(scope, operands[0]))
            owner = typed(scope, operands[1], types.PLAYER)
            return (
                Term("constant", Type("sort", sort), span, (owner,), 0) if sort else unknown(span)
            )
        case "is" | "is not":
            test = _is(scope, operands[0], operands[1], span)
            return test if operator == "is" else operators.negation(test, span)
        case "has" | "has no":
            whole = term(scope, operands[0])
            test = operators.has(scope, whole, term(scope, operands[1], whole.type.item), span)
            return test if operator == "has" else operators.negation(test, span)
        case "knows":
            if not scope.in_scenario:
                return scope.report("scenario-only", span, "Only a scenario can ask who `knows`.")
            who = typed(scope, operands[0], types.PLAYER)
            return Term(
                "knows", types.YES_NO, span, (who, coercion.pieces(scope, term(scope, operands[1])))
            )
        case "-" if len(operands) == 1:
            amount = typed(scope, operands[0], types.NUMBER)
            return Term("-", types.NUMBER, span, (constant(0, types.NUMBER, span), amount))
    return operators.arithmetic(scope, operator, *_pair(scope, operands[0], operands[1]), span)


def _pair(
    scope: Scope, left: tree.Expression, right: tree.Expression, wanted: Type | None = None
) -> tuple[Term, Term]:
    """Two terms of like type: either may tell which kind the other's value belongs to."""
    if _is_bare_value(scope, left) and not _is_bare_value(scope, right):
        second = term(scope, right, wanted)
        return term(scope, left, second.type), second
    first = term(scope, left, wanted)
    if first.type == UNKNOWN and _is_bare_value(scope, right):
        return first, first
    return first, term(scope, right, first.type)


def _is_bare_value(scope: Scope, node: tree.Expression) -> bool:
    return (
        isinstance(node, tree.Name)
        and node.text in scope.checking.values
        and node.text not in scope.names
    )


def _is(scope: Scope, left: tree.Expression, right: tree.Expression, span: Span) -> Term:
    if isinstance(right, tree.Name) and right.text in ("empty", "out", "playing"):
        subject = term(scope, left)
        if not (names.expected_value(right, subject.type) or right.text in scope.names):
            return operators.state(scope, subject, right.text, span)
        return operators.equality(scope, subject, term(scope, right, subject.type), span)
    return operators.equality(scope, *_pair(scope, left, right), span)


def _conditional(scope: Scope, node: tree.Operation, wanted: Type | None) -> Term:
    test = condition(scope, node.operands[0])
    first = term(coercion.narrowed(scope, test), node.operands[1], wanted)
    second = term(scope, node.operands[2], wanted or first.type)
    return operators.either(scope, test, first, second, node.span)


def listed(
    scope: Scope, nodes: tuple[tree.Expression, ...], span: Span, wanted: Type | None = None
) -> Term:
    items: list[Term] = []
    for node in nodes:
        items.append(term(scope, node, items[0].type if items else wanted))
    if any(item.type == UNKNOWN for item in items):
        return unknown(span)
    if all(coercion.is_pattern(item) and not item.args for item in items) and any(
        item.type.form == "sort" or item.type.of in scope.checking.designs for item in items
    ):
        sorts: list[Sort] = [sort for item in items if (sort := coercion.sort_of(scope, item))]
        return constant(0, Type("sort", coercion.merged(sorts)), span)
    items = [coercion.simple(scope, item) for item in items]
    type = items[0].type
    for item in items:
        if (joined := types.join(type, item.type)) is None:
            return mismatch(scope, item, type, "The things in one list must be alike.")
        type = joined
    return Term("list", types.list_of(type), span, tuple(items))


def _index(scope: Scope, base: Term, nodes: tuple[tree.Expression, ...], span: Span) -> Term:
    if base.type.form == "board" and base.type.of.sides and len(nodes) == 2:
        column = term(scope, nodes[0], types.value_of(scope.components.column_kind))
        if column.type == types.NUMBER:
            column = Term("-", types.NUMBER, column.span, (column, constant(1, types.NUMBER, span)))
        else:
            column = fit(scope, column, types.value_of(scope.components.column_kind))
        row = typed(scope, nodes[1], types.NUMBER)
        return Term("square at", types.SQUARE, span, (column, row), base.type.of)
    keys = [term(scope, node) for node in nodes]
    if UNKNOWN in (base.type, keys[0].type):
        return unknown(span)
    if len(keys) > 1:
        return scope.report(
            "wrong-type", span, "Only a board takes a column and a row in brackets."
        )
    if base.type.form == "piece" and keys[0].type.form == "value":
        return _named_column(scope, base, keys[0], span)
    position, items = fit(scope, keys[0], types.NUMBER), many(scope, base)
    return Term("item", items.type.item, span, (items, position))


def _named_column(scope: Scope, piece: Term, key: Term, span: Span) -> Term:
    """`piece[key]` reads the column that the value of `key` names."""
    which, holder = Local("", key.type, key.span), Local("", piece.type, piece.span)
    result = None
    for index, column in reversed(list(enumerate(key.type.of.values))):
        value = attributes.printed(scope, reading(holder), column, span)
        if value is None:
            text = (
                f"This reads the column that `{key.span.text}` names, but there is no `{column}`."
            )
            return scope.report("unknown-attribute", span, text)
        test = Term("is", types.YES_NO, span, (reading(which), constant(index, key.type, span)))
        result = operators.either(scope, test, value, result, span) if result else value
    assert result
    inner = Term("with", result.type, span, (key, result), which)
    return Term("with", result.type, span, (piece, inner), holder)
