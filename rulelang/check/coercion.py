"""Make a term fit where it stands: convert it if an author would mean that, else report it."""

from __future__ import annotations

from rulelang.check.scopes import Scope, constant, reading, unknown
from rulelang.model import types
from rulelang.model.components import Sort
from rulelang.model.rules import Local, Term
from rulelang.model.types import UNKNOWN, Type
from rulelang.problems import Span, did_you_mean, listing


def mismatch(scope: Scope, term: Term, wanted: object, advice: str | None = None) -> Term:
    if term.type == UNKNOWN:
        return term
    text = term.span.text
    subject = f"`{text}`" if 0 < len(text) <= 40 else "This"
    found = "a die" if term.type.form == "piece" and term.type.of.faces else term.type
    message = f"{subject} is {found}, but {wanted} belongs here."
    if text == "player":
        message = f"This needs {wanted}, not a player."
    return scope.report("wrong-type", term.span, message, advice or _advice(term, wanted))


def _advice(term: Term, wanted: object) -> str | None:
    text, found = term.span.text, term.type
    if wanted == types.NUMBER and found == types.SQUARE:
        return f"Its number is `{text}.number`, and `next({text}, 3)` is three spaces on."
    if wanted == types.NUMBER and (found.is_many or found.is_place):
        return f"For how many there are, write `count({text})`."
    if wanted == types.NUMBER and found.form == "piece" and found.of.faces:
        return f"For what it shows, write `{text}.face`."
    if wanted == types.YES_NO and found == types.NUMBER:
        return f"Compare it with something, as in `{text} > 0`."
    if wanted == types.YES_NO and (found.is_many or found.is_place):
        return f"Perhaps you mean `{text} is not empty`."
    if wanted == types.PLAYER and found == types.NUMBER:
        return f"For the player in that seat, write `seat({text})`."
    return None


def fit(scope: Scope, term: Term, wanted: Type) -> Term:
    if UNKNOWN in (term.type, wanted):
        return unknown(term.span)
    if wanted == types.TEXT or wanted.is_many:
        term = plain(scope, term) if wanted == types.TEXT else many(scope, term)
    if wanted == types.SQUARES and term.type in map(types.list_of, (types.SQUARE, types.NOTHING)):
        return Term("as set", wanted, term.span, (term,))
    joined = types.join(term.type, wanted)
    if joined == wanted or (joined and wanted.form == "piece" and term.type.of.covers(wanted.of)):
        return term
    return mismatch(scope, term, wanted)


def plain(scope: Scope, term: Term) -> Term:
    """Words in quotes as a value, and a board as its squares."""
    if term.type.form == "quoted":
        return constant(scope.components.text(term.type.of), types.TEXT, term.span)
    if term.type.form == "board":
        return Term("board", types.SQUARES, term.span, detail=term.type.of)
    return term


def simple(scope: Scope, term: Term) -> Term:
    term = plain(scope, term)
    return term if term.type.is_simple else mismatch(scope, term, "a single thing")


def many(scope: Scope, term: Term) -> Term:
    """As a collection: a zone stands for the pieces in it, and a board for its squares."""
    if term.type.is_place:
        kind = term.type.of or scope.components.any_piece
        return Term("contents", types.list_of(types.piece_of(kind)), term.span, (term,))
    if term.type.form == "subsets":
        message = "`subsets` only says what a player may pick."
        return scope.report(
            "misplaced-subsets", term.span, message, "Use it in `action` or `chooses`."
        )
    if term.type.is_many or term.type.form == "board":
        return plain(scope, term)
    advice = None
    if term.type.form in ("sort", "quoted"):
        advice = f"Say where they are, as in `({term.span.text} in supply)`."
    return mismatch(scope, term, "a zone or a list", advice)


def pieces(scope: Scope, term: Term) -> Term:
    """As a list of pieces: one piece, a zone, or all that lies on some squares or in some zones."""
    if term.type.form == "piece":
        return Term("one", types.list_of(term.type), term.span, (term,))
    if not (term.type.is_many or term.type.is_place or term.type.form == "board"):
        advice = f"Say where they are, as in `{term.span.text} in supply`."
        return mismatch(scope, term, "a piece or a zone", advice if term.type.is_static else None)
    term = many(scope, term)
    if term.type.item.is_place:
        place = Local("", term.type.item, term.span)
        inside = many(scope, reading(place)._replace(span=term.span))
        return Term("flatten", inside.type, term.span, (term, inside), place)
    if term.type.item.form == "piece":
        return term
    return mismatch(scope, term, "a piece or a zone")


def place(scope: Scope, term: Term) -> Term:
    if term.type.is_place:
        return term
    advice = None
    if term.type.form == "board":
        first = scope.components.squares[term.type.of.squares[0]].name
        advice = f"Name one of its squares, such as `{first}`."
    elif term.op in ("first", "last") and term.args[0].op == "contents":
        where = "to" if term.op == "first" else "under"
        advice = f"Write `move ... {where} {term.args[0].span.text}`."
    if term.type == types.PLAYER:
        own = [family.name for family in scope.components.families if family.per == "player"]
        advice = "Give players a zone: `zone hand for each player: seen by owner`."
        advice = f"Say which of their zones, as in `{term.span.text}.{own[0]}`." if own else advice
    return mismatch(scope, term, "a zone or a square", advice)


def named(scope: Scope, name: str, span: Span) -> Sort | None:
    """The pieces of this name."""
    designs = scope.checking.designs.get(name)
    if designs:
        return merged([Sort(design.kind, frozenset({design})) for design in designs])
    if not (scope.home.excuses(name) or scope.home.excuses("piece") or lost_rows(scope)):
        known = listing(f'"{design}"' for design in scope.checking.designs) or "none"
        advice = did_you_mean(name, scope.checking.designs, '"') or f"This game has {known}."
        if removal := scope.checking.linked.removed.get(name):
            advice = f"It was removed at {removal}, so this rule must be removed too."
        scope.report("unknown-piece", span, f'No piece is called "{name}".', advice)
    return None


_LOST_ROWS = ("stray-row", "bad-row", "no-name-column")


def lost_rows(scope: Scope) -> bool:
    """Whether a table could not be read, so that any piece or column may have been in it."""
    return any(problem.code in _LOST_ROWS for problem in scope.checking.problems)


def merged(sorts: list[Sort]) -> Sort:
    kind = sorts[0].kind
    for sort in sorts:
        kind = kind.shared_with(sort.kind)
    designs = (d for sort in sorts for k in sort.kind.family() for d in k.designs if sort.takes(d))
    return sorts[0] if len(sorts) == 1 else Sort(kind, frozenset(designs))


def is_pattern(term: Term) -> bool:
    return term.type.form in ("sort", "quoted")


def sort_of(scope: Scope, term: Term) -> Sort | None:
    if term.type.form == "quoted":
        return named(scope, term.type.of, term.span)
    if term.type.form == "sort":
        sort: Sort = term.type.of
        return sort
    mismatch(scope, term, "a kind of piece")
    return None


def matching(scope: Scope, piece: Term, pattern: Term, span: Span) -> Term:
    """`piece is pattern`"""
    sort = sort_of(scope, pattern)
    if sort is None or piece.type == UNKNOWN:
        return unknown(span)
    if piece.type.form != "piece":
        return mismatch(scope, piece, "a piece")
    return Term("matches", types.YES_NO, span, (piece, *pattern.args), sort)


def selection(scope: Scope, pattern: Term, source: Term, span: Span) -> Term:
    """`pattern in source`"""
    source = pieces(scope, source)
    piece = Local("", source.type.item, source.span)
    test = matching(scope, reading(piece), pattern, span)
    if test.type == UNKNOWN:
        return test
    kind = test.detail.kind if piece.type.of.covers(test.detail.kind) else piece.type.of
    return Term("where", types.list_of(types.piece_of(kind)), span, (source, test), piece)


def narrowed(scope: Scope, condition: Term) -> Scope:
    """The scope in which `condition` holds: after `card is Event`, `card` is an Event."""
    inner = scope.inner()
    waiting = [condition]
    while waiting:
        term = waiting.pop()
        if term.op == "and":
            waiting += term.args
        elif term.op == "matches" and term.args[0].op == "local":
            local, kind = term.args[0].detail, term.detail.kind
            for name, bound in inner.names.items():
                if bound.detail is local and bound.type.of.covers(kind):
                    inner.names[name] = bound._replace(type=types.piece_of(kind))
    return inner
