"""Give every expression a type, and turn it into a term."""

from __future__ import annotations

from rulelang.check import (
    attributes,
    calls,
    coercion,
    names,
    operators,
    procedures,
    series,
    showing,
)
from rulelang.check.coercion import fit, many, mismatch
from rulelang.check.operands import bind, condition, listed, typed
from rulelang.check.scopes import Scope, reading, unknown
from rulelang.limits import LARGEST_NUMBER
from rulelang.model import terms, types
from rulelang.model.terms import Constant, Local, Term
from rulelang.model.types import UNKNOWN, Board, PieceKind, Quoted, Type, ValueKind
from rulelang.problems import Span, rewriting
from rulelang.syntax import tree


def term(scope: Scope, node: tree.Expression, wanted: Type | None) -> Term:
    found = _term(scope, node, wanted)
    if isinstance(found.type, types.RowType):
        return terms.RowOf(types.list_of(found.type.of), found.span, found)
    return found


def _term(scope: Scope, node: tree.Expression, wanted: Type | None) -> Term:
    scope.checking.spend(node.span)
    match node:
        case tree.Literal(int(value)):
            if value > LARGEST_NUMBER:
                message = f"This number is too large: the largest is {LARGEST_NUMBER:,}."
                return scope.report("number-too-large", node.span, message)
            return Constant(types.NUMBER, node.span, value)
        case tree.Literal(value):
            return Constant(Quoted(str(value)), node.span, 0)
        case tree.Name():
            found = names.local(scope, node) or names.expected_value(scope, node, wanted)
            return found or calls.named(scope, node, wanted)
        case tree.Call():
            return calls.call(scope, node, wanted)
        case tree.Attribute():
            return _attribute(scope, node)
        case tree.Each():
            return _each(scope, node.value, node.binders, node.span)
        case tree.Operation("can", (who, tree.Call() as action)):
            chooser = typed(scope, who, types.PLAYER)
            if procedures.is_removed(scope, action.name):
                return Constant(types.YES_NO, node.span, 0)
            offer = procedures.offer(scope, action)
            if offer is None:
                return unknown(node.span)
            return terms.Can(types.YES_NO, node.span, chooser, offer[0])
        case tree.Operation():
            return _operation(scope, node, wanted)
    raise AssertionError(node)


def _each(
    scope: Scope, value: tree.Expression | None, binders: tuple[tree.Binder, ...], span: Span
) -> Term:
    inner, first = scope.inner(), binders[0]
    is_bare = value is None and not (first.condition or first.start)
    name = (
        names.local(scope, first.target)
        if is_bare and isinstance(first.target, tree.Name)
        else None
    )
    if name and name.type == types.TEXT:
        among = scope.term(first.source)
        if among.type.item != types.TEXT and not coercion.is_names(among):
            return coercion.selection(scope, name, among, span)
    local, source = bind(inner, first)
    if value is None:
        return source
    if len(binders) > 1:
        rest = _each(inner, value, binders[1:], span)
        return terms.Flatten(rest.type, span, source, local, rest)
    mapped = coercion.simple(inner, inner.term(value))
    if UNKNOWN in (source.type, mapped.type):
        return unknown(span)
    return terms.Map(types.list_of(mapped.type), span, source, local, mapped)


def _attribute(scope: Scope, node: tree.Attribute) -> Term:
    base = node.base
    kind = isinstance(base, tree.Name) and base.text not in scope.names and scope.meaning(base.text)
    if isinstance(base, tree.Name) and isinstance(kind, ValueKind):
        scope.find(base)
        found = names.expected_value(scope, node.name, kind)
        return found or names.unknown_value(scope, node.name, kind)
    whose, symbol = scope.term(base), scope.home.find(node.name.text)
    is_define = symbol and symbol.word == "define" and not symbol.declaration.parameters
    if symbol and is_define and whose.type == types.PLAYER and node.name.text != "team":
        scope.find(node.name)
        return calls.applied(scope, symbol, node.name, (), node.span, whose)
    is_shared = (
        symbol and symbol.word in ("option", "track") and not symbol.declaration.trait("for each")
    )
    if symbol and is_shared and symbol.declaration.replaces and whose.type == types.PLAYER:
        return calls.named(scope, node.name, None)  # It has taken the place of a definition.
    return attributes.attribute(scope, whose, node.name, node.span)


def _operation(scope: Scope, node: tree.Operation, wanted: Type | None) -> Term:
    operator, operands, span = node.operator, node.operands, node.span
    match operator:
        case "not":
            return operators.negation(condition(scope, operands[0]), span)
        case "and" | "or":
            left = condition(scope, operands[0])
            after = scope.only_if(left, operator == "and")
            after = coercion.narrowed(after, left) if operator == "and" else after
            right = after.term(operands[1], types.YES_NO)
            first = operands[0]
            if (
                isinstance(first, tree.Operation)
                and first.operator == "is"
                and right.type != types.YES_NO
                and not right.type.is_many
            ):
                subject = first.operands[0].span.text
                words = f"Say it in full: `{operator} {{}}`."
                advice = rewriting(right.span, f"{subject} is {right.span.text}", words)
                right = mismatch(scope, right, "a test", advice)
            connective = terms.And if operator == "and" else terms.Or
            return connective(types.YES_NO, span, left, fit(after, right, types.YES_NO))
        case "if":
            return _conditional(scope, node, wanted)
        case "to":
            ends = tuple(typed(scope, operand, types.NUMBER) for operand in operands)
            return terms.Range(types.list_of(types.NUMBER), span, *ends)
        case "list":
            return listed(scope, operands, span, wanted.item if wanted else None)
        case "index":
            return _index(scope, scope.term(operands[0]), operands[1:], span)
        case "owned by":
            sort = coercion.sort_of(scope, scope.term(operands[0]))
            owner = typed(scope, operands[1], types.PLAYER)
            return terms.OwnedBy(sort, span, owner) if sort else unknown(span)
        case "is" | "is not":
            test = _is(scope, operands[0], operands[1], span)
            return test if operator == "is" else operators.negation(test, span)
        case "has" | "has no":
            whole = scope.term(operands[0])
            test = operators.has(scope, whole, scope.term(operands[1], whole.type.item), span)
            return test if operator == "has" else operators.negation(test, span)
        case "knows":
            return showing.knows(scope, operands[0], operands[1], span)
        case "-" if len(operands) == 1:
            amount = typed(scope, operands[0], types.NUMBER)
            return terms.Arithmetic(
                types.NUMBER, span, "-", Constant(types.NUMBER, span, 0), amount
            )
    return operators.arithmetic(scope, operator, *_pair(scope, operands[0], operands[1]), span)


def _pair(
    scope: Scope, left: tree.Expression, right: tree.Expression, wanted: Type | None = None
) -> tuple[Term, Term]:
    """Two terms of like type: either may tell which kind the other's value belongs to."""
    if _is_bare_value(scope, left) and not _is_bare_value(scope, right):
        second = scope.term(right, wanted)
        return scope.term(left, second.type), second
    first = scope.term(left, wanted)
    if first.type == UNKNOWN and _is_bare_value(scope, right):
        return first, first
    return first, scope.term(right, first.type)


def _is_bare_value(scope: Scope, node: tree.Expression) -> bool:
    return (
        isinstance(node, tree.Name)
        and node.text in scope.checking.values
        and node.text not in scope.names
    )


def _is(scope: Scope, left: tree.Expression, right: tree.Expression, span: Span) -> Term:
    if isinstance(right, tree.Name) and right.text in ("empty", "out", "playing"):
        subject = scope.term(left)
        if not (names.expected_value(scope, right, subject.type) or right.text in scope.names):
            return operators.state(scope, subject, right.text, span)
        return operators.equality(scope, subject, scope.term(right, subject.type), span)
    return operators.equality(scope, *_pair(scope, left, right), span)


def _conditional(scope: Scope, node: tree.Operation, wanted: Type | None) -> Term:
    test = condition(scope, node.operands[0])
    first = term(coercion.narrowed(scope.only_if(test), test), node.operands[1], wanted)
    second = scope.only_if(test, False).term(node.operands[2], wanted or first.type)
    return operators.either(scope, test, first, second, node.span)


def _index(scope: Scope, base: Term, nodes: tuple[tree.Expression, ...], span: Span) -> Term:
    board, owner = (
        (base.board, base.owner) if isinstance(base, terms.SquaresOf) else (base.type, None)
    )
    if isinstance(board, Board) and board.copies and not owner:
        return attributes.whose_board(scope, board, span)
    if isinstance(board, Board) and board.sides and len(nodes) == 2:
        column = scope.term(nodes[0], scope.components.column_kind)
        if column.type == types.NUMBER:
            one = Constant(types.NUMBER, span, 1)
            column = terms.Arithmetic(types.NUMBER, column.span, "-", column, one)
        else:
            column = fit(scope, column, scope.components.column_kind)
        row = typed(scope, nodes[1], types.NUMBER)
        return terms.SquareAt(types.SQUARE, span, board, column, row, owner)
    if isinstance(base, terms.WholeSeries) and len(nodes) == 1:
        key = typed(scope, nodes[0], base.series.key)
        return key if key.type == UNKNOWN else series.picked(base, key, span)
    keys = [scope.term(node) for node in nodes]
    if UNKNOWN in (base.type, keys[0].type):
        return unknown(span)
    if len(keys) > 1:
        return scope.report(
            "wrong-type", span, "Only a board takes a column and a row in brackets."
        )
    if isinstance(base.type, PieceKind) and isinstance(keys[0].type, ValueKind):
        return _named_column(scope, base, keys[0], keys[0].type, span)
    position, items = fit(scope, keys[0], types.NUMBER), many(scope, base)
    return terms.Item(items.type.item, span, items, position)


def _named_column(scope: Scope, piece: Term, key: Term, kind: ValueKind, span: Span) -> Term:
    """`piece[key]` reads the column that the value of `key` names."""
    which, holder = Local("", key.type, key.span), Local("", piece.type, piece.span)
    result = None
    for index, column in reversed(list(enumerate(kind.values))):
        value = attributes.printed(scope, reading(holder), tree.Name(column, span=span), span)
        if value is None:
            text = (
                f"This reads the column that `{key.span.text}` names, but there is no `{column}`."
            )
            return scope.report("unknown-attribute", span, text)
        test = terms.Equal(types.YES_NO, span, reading(which), Constant(key.type, span, index))
        result = operators.either(scope, test, value, result, span) if result else value
    assert result
    inner = terms.With(result.type, span, which, key, result)
    return terms.With(result.type, span, holder, piece, inner)
