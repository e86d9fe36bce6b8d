"""The types that each operator takes and gives."""

from __future__ import annotations

from rulelang.check import borders, coercion, series
from rulelang.check.coercion import fit, many, mismatch
from rulelang.check.scopes import Scope, reading, unknown
from rulelang.model import terms, types
from rulelang.model.terms import Local, Term
from rulelang.model.types import (
    NUMBER,
    SQUARE,
    UNKNOWN,
    YES_NO,
    Board,
    PieceKind,
    Quoted,
    RowType,
    Sort,
    SubsetsType,
    ValueKind,
    ZoneType,
)
from rulelang.problems import Span, did_you_mean, listing, rewriting


def negation(test: Term, span: Span) -> Term:
    return terms.Not(YES_NO, span, test)


def not_empty(items: Term, span: Span) -> Term:
    return terms.Some(YES_NO, span, items)


def state(scope: Scope, subject: Term, word: str, span: Span) -> Term:
    """`is empty`, `is out` and `is playing`"""
    if word != "empty":
        out = terms.IsOut(YES_NO, span, fit(scope, subject, types.PLAYER))
        return out if word == "out" else negation(out, span)
    if blank := series.is_empty(subject, span):
        return blank
    if isinstance(subject, terms.WholeSeries):
        return mismatch(scope, subject, "one zone or one tracker", coercion.which_of(subject))
    if subject.type == NUMBER and any(k.may_be_empty for k in scope.components.trackers):
        message = f"`{subject.span.text}` is a number, and so is never empty."
        advice = "Only a tracker that starts `empty` can be. Ask it by its own name."
        return scope.report("wrong-type", subject.span, message, advice)
    subject = borders.as_place(scope, subject)
    if subject.type.is_place:
        return terms.IsEmpty(YES_NO, span, subject)
    is_board = isinstance(subject.type, Board) or isinstance(subject, terms.SquaresOf)
    items = coercion.pieces(scope, subject) if is_board else many(scope, subject)
    return negation(not_empty(items, span), span)


def equality(scope: Scope, left: Term, right: Term, span: Span) -> Term:
    if UNKNOWN in (left.type, right.type):
        return unknown(span)
    if isinstance(left.type, PieceKind) and (
        coercion.is_pattern(right) or right.type == types.TEXT
    ):
        return coercion.matching(scope, left, right, span)
    if (left.type.is_place or left.type == types.PLAYER) and coercion.is_pattern(right):
        word = "has no" if span.text.removeprefix(left.span.text).split()[1:2] == ["not"] else "has"
        words = f"To ask what {'is in it' if left.type.is_place else 'they hold'}, write `{{}}`."
        text = f"{left.span.text} {word} {right.span.text}"
        return mismatch(scope, left, "a piece", rewriting(span, text, words))
    if (
        isinstance(left, terms.Printed)
        and left.type == types.TEXT
        and isinstance(right.type, Quoted)
    ):
        printed = [text for text, n in scope.components.texts.items() if n in left.values]
        if right.type.text not in printed and not scope.checking.is_borrowed(right.span):
            message = f'No piece has "{right.type.text}" as its {left.column}.'
            advice = did_you_mean(right.type.text, printed, '"')
            return scope.report("unknown-piece", right.span, message, advice)
    left, right = coercion.simple(scope, left), coercion.simple(scope, right)
    if scope.checking.has_borders and {left.type, right.type} == {types.EDGE, SQUARE}:
        left, right = borders.as_place(scope, left), borders.as_place(scope, right)
    if types.join(left.type, right.type) is None:
        message = f"This compares {left.type} with {right.type}, and they can never be the same."
        advice = None
        if right.type == types.NOTHING and series.is_empty(left, span):
            advice = rewriting(right.span, "empty", "Until it is set, it is `{}`.")
        if coercion.is_die(left):
            advice = f"For what the die shows, write `{left.span.text}.face`."
        elif column := _column_of(left.type, right):
            advice = rewriting(left.span, f"{left.span.text}.{column}", "Say what of it: `{}`.")
        elif isinstance(left.type, ValueKind) and right.type == NUMBER:
            advice = f"Write one of its names: {listing(left.type.values, 'or', most=14)}."
        elif left.type == SQUARE and right.type == NUMBER:
            advice = f"For its number, write `{left.span.text}.number`."
        elif left.type == types.PLAYER and right.type == NUMBER:
            advice = f"For the player in that seat, write `seat({right.span.text})`."
        return scope.report("wrong-type", span, message, advice)
    return terms.Equal(YES_NO, span, left, right)


def _column_of(kind: types.Type, value: Term) -> str | None:
    """The one column of such pieces that could hold this value."""
    family = kind.family() if isinstance(kind, PieceKind) else ()
    found = {column for k in family for column, type in k.columns.items() if type == value.type}
    return found.pop() if len(found) == 1 else None


def has(scope: Scope, whole: Term, part: Term, span: Span) -> Term:
    if UNKNOWN in (whole.type, part.type):
        return unknown(span)
    whole = borders.as_place(scope, whole)
    if whole.type.item == SQUARE:
        part = borders.as_place(scope, part) if scope.checking.has_borders else part
    elif scope.checking.has_borders and part.type != types.EDGE:
        whole = borders.as_places(scope, whole)
    if part.type == types.PLAYER and (
        whole.type.is_place or isinstance(whole.type.item, PieceKind)
    ):
        part = terms.OwnedBy(Sort(scope.components.any_piece), span, part)
    holds_words = whole.type.item == types.TEXT or coercion.is_names(whole)
    if part.type == types.TEXT and not holds_words:
        return not_empty(coercion.selection(scope, part, whole, span), span)
    if coercion.is_pattern(part) and not holds_words:
        if whole.type.is_place:
            sort, owner = coercion.sort_of(scope, part), coercion.owner_in(part)
            if sort and sort.designs and whole.type == SQUARE:
                scope.checking.rules.sought.add(sort)
            return terms.Holds(YES_NO, span, whole, sort, owner) if sort else unknown(span)
        return not_empty(coercion.selection(scope, part, whole, span), span)
    items = (
        coercion.pieces(scope, whole) if isinstance(part.type, PieceKind) else many(scope, whole)
    )
    part = coercion.simple(scope, part)
    if items.type.item != types.NOTHING and types.join(items.type.item, part.type) is None:
        column, advice = _column_of(items.type.item, part), None
        if column:
            test = f"any(one in {whole.span.text} where one.{column} is {part.span.text})"
            is_denied = span.text.removeprefix(whole.span.text).split()[1:2] == ["no"]
            advice = rewriting(span, "not " * is_denied + test)
        return mismatch(scope, part, items.type.item, advice)
    return terms.Contains(YES_NO, span, items, part)


def arithmetic(scope: Scope, operator: str, left: Term, right: Term, span: Span) -> Term:
    if UNKNOWN in (left.type, right.type):
        return unknown(span)
    if operator in ("+", "-") and _is_collection(left) and _is_collection(right):
        return _combined(scope, operator, many(scope, left), many(scope, right), span)
    # The values of a kind are in order, so they compare, and lie a number of steps apart.
    ordered = isinstance(left.type, ValueKind) and operator in ("-", "<", "<=", ">", ">=")
    left = fit(scope, left, left.type if ordered else NUMBER)
    right = fit(scope, right, left.type)
    match operator:
        case "+" | "-" | "*":
            return terms.Arithmetic(NUMBER, span, operator, left, right)
        case "mod" | "rounded down" | "rounded up":
            return terms.Division(NUMBER, span, operator, left, right)
        case "<" | "<=":
            return terms.Less(YES_NO, span, operator, left, right)
    return terms.Less(YES_NO, span, "<" if operator == ">" else "<=", right, left)


def _is_collection(term: Term) -> bool:
    return term.type.is_many or isinstance(term.type, ZoneType | Board) or coercion.is_names(term)


def _combined(scope: Scope, operator: str, left: Term, right: Term, span: Span) -> Term:
    left, right = _among_the_same_rows(left, right)
    if {left.type.item, right.type.item} == {types.EDGE, SQUARE}:
        left, right = borders.as_places(scope, left), borders.as_places(scope, right)
    type = types.join(left.type, right.type)
    if type is None:
        return mismatch(scope, right, left.type)
    if type == UNKNOWN:
        return unknown(span)
    if operator == "+":
        return terms.Joined(type, span, fit(scope, left, type), fit(scope, right, type))
    item = Local("", left.type.item, span)
    test = negation(terms.Contains(YES_NO, span, right, reading(item)), span)
    return terms.Where(left.type, span, left, item, test)


def _among_the_same_rows(left: Term, right: Term) -> tuple[Term, Term]:
    """Two lists of lists number their lists apart, so both are numbered afresh."""
    ours, theirs = left.type.item, right.type.item
    if not (isinstance(ours, RowType) and isinstance(theirs, RowType) and ours.of == theirs.of):
        return left, right
    both = RowType(ours.of, tuple(dict.fromkeys(ours.rows + theirs.rows)))

    def renumbered(lists: Term, old: RowType) -> Term:
        one, numbers = Local("", old, lists.span), tuple(map(both.rows.index, old.rows))
        number = terms.Lookup(both, lists.span, "list", reading(one), numbers)
        return terms.Map(types.list_of(both), lists.span, lists, one, number)

    return renumbered(left, ours), renumbered(right, theirs)


def either(scope: Scope, test: Term, first: Term, second: Term, span: Span) -> Term:
    """`if test then first else second`"""
    first, second = coercion.plain(scope, first), coercion.plain(scope, second)
    if first.type.is_many and second.type.is_many:
        first, second = _among_the_same_rows(first, second)
    for branch in (first, second):
        if branch.type.is_static or isinstance(branch.type, SubsetsType):
            return mismatch(scope, branch, "a value or a list")
    if first.type.is_many != second.type.is_many and (first.type.is_place or second.type.is_place):
        first, second = many(scope, first), many(scope, second)
    type = types.join(first.type, second.type)
    if type is None:
        return mismatch(scope, second, first.type, "`then` and `else` must give like things.")
    if type == UNKNOWN:
        return unknown(span)
    return terms.Either(type, span, test, fit(scope, first, type), fit(scope, second, type))
