"""Make a term fit where it stands: convert it if an author would mean that, else report it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulelang.check import borders
from rulelang.check.scopes import Scope, reading, unknown
from rulelang.link.rows import plain_name
from rulelang.model import terms, types
from rulelang.model.components import HOLDER_TYPES, NOTHING, Series, Tracker, ZoneFamily
from rulelang.model.terms import Constant, Contents, Local, Term, Variable
from rulelang.model.types import UNKNOWN, Board, Design, PieceKind, Quoted, Sort, Type, ZoneType
from rulelang.problems import Span, did_you_mean, listing, rewriting


def mismatch(
    scope: Scope, term: Term, wanted: Type | str | None, advice: str | None = None
) -> Term:
    if term.type == UNKNOWN:
        return term
    text = term.span.text
    subject = f"`{text}`" if 0 < len(text) <= 40 else "This"
    found = "a die" if is_die(term) else term.type
    message = f"{subject} is {found}, but {wanted} belongs here."
    if text == "player":
        message = f"This needs {wanted}, not a player."
    return scope.report("wrong-type", term.span, message, advice or _advice(term, wanted))


def is_die(term: Term) -> bool:
    return isinstance(term.type, PieceKind) and bool(term.type.faces)


def _key(series: Series, number: int = 0) -> str:
    return series.key.values[number]


def which_of(whole: terms.WholeSeries) -> str:
    return f"Say which of them, in brackets: `{whole.span.text}[{_key(whole.series)}]`."


def written(held: ZoneFamily | Tracker) -> str:
    """Its name as rules write it."""
    return f"{held.one_of.series.name}[{_key(*held.one_of)}]" if held.one_of else held.name


def _advice(term: Term, wanted: Type | str | None) -> str | None:
    text, found = term.span.text, term.type
    if isinstance(term, terms.WholeSeries):
        return which_of(term) + f" Their total is `sum({text})`." * (found.item == types.NUMBER)
    if wanted == types.NUMBER and found == types.SQUARE:
        return f"Its number is `{text}.number`, and `next({text}, 3)` is three spaces on."
    if wanted == types.NUMBER and (found.is_many or found.is_place):
        return rewriting(term.span, f"count({text})", "For how many there are, write `{}`.")
    if wanted == types.NUMBER and is_die(term):
        return rewriting(term.span, f"{text}.face", "For what it shows, write `{}`.")
    if wanted == types.YES_NO and found == types.NUMBER:
        return f"Compare it with something, as in `{text} > 0`."
    if wanted == types.YES_NO and found.is_many and found.item == types.YES_NO:
        return f"Write `all({text})`, or `any({text})` if one is enough."
    if wanted == types.YES_NO and (found.is_many or found.is_place):
        return f"Perhaps you mean `{text} is not empty`."
    if wanted == types.PLAYER and found == types.NUMBER:
        return rewriting(term.span, f"seat({text})", "For the player in that seat, write `{}`.")
    return None


def fit(scope: Scope, term: Term, wanted: Type) -> Term:
    if UNKNOWN in (term.type, wanted):
        return unknown(term.span)
    if types.single(wanted) == types.SQUARE and types.single(term.type) == types.EDGE:
        return fit(scope, borders.as_places(scope, term), wanted)
    if wanted == types.TEXT or wanted.is_many:
        term = plain(scope, term) if wanted == types.TEXT else many(scope, term)
    if wanted == types.SQUARES and term.type in map(types.list_of, (types.SQUARE, types.NOTHING)):
        return terms.AsSet(wanted, term.span, term)
    joined = types.join(term.type, wanted)
    if joined == wanted:
        return term
    if isinstance(wanted, PieceKind) and joined == term.type:
        return terms.Cast(wanted, term.span, term)
    return mismatch(scope, term, wanted)


def plain(scope: Scope, term: Term) -> Term:
    """Words in quotes and kinds as values, and a board as its squares."""
    if isinstance(term.type, Quoted):
        return Constant(types.TEXT, term.span, scope.components.text(term.type.text))
    if isinstance(term.type, Board):
        return terms.SquaresOf(types.SQUARES, term.span, term.type)
    if isinstance(term, Constant) and isinstance(term.type, Sort):
        if term.type.names:
            return named_list(scope, term.type.names, term.span)
        if term.type.designs is None:
            return Constant(types.TEXT, term.span, scope.components.text(term.type.kind.name))
    return term


def named_list(scope: Scope, names: Iterable[str], span: Span) -> Term:
    items = tuple(Constant(types.TEXT, span, scope.components.text(name)) for name in names)
    return terms.ListOf(types.list_of(types.TEXT), span, items)


def is_names(term: Term) -> bool:
    return isinstance(term.type, Sort) and bool(term.type.names)


def simple(scope: Scope, term: Term) -> Term:
    term = plain(scope, term)
    return term if term.type.is_simple else mismatch(scope, term, "a single thing")


def many(scope: Scope, term: Term) -> Term:
    """As a collection: a zone stands for the pieces in it, and a board for its squares."""
    term = borders.as_place(scope, term)
    if term.type.is_place:
        kind = term.type.holds if isinstance(term.type, ZoneType) else scope.components.any_piece
        return Contents(types.list_of(kind), term.span, term)
    if isinstance(term.type, types.SubsetsType):
        message = "`subsets` only says what a player may pick."
        return scope.report(
            "misplaced-subsets", term.span, message, "Use it in `action` or `chooses`."
        )
    if term.type.is_many or isinstance(term.type, Board) or is_names(term):
        return plain(scope, term)
    if isinstance(term, terms.Printed) and isinstance(term.type, types.ValueKind):
        # Whether some cell happens to list two values must not decide whether the rules load.
        masks = tuple(
            value if value is None else (value >= 0) << max(value, 0) for value in term.values
        )
        if len(term.type.values) < 32:
            mask = terms.Printed(types.NUMBER, term.span, term.piece, term.column, masks)
            return terms.Members(types.list_of(term.type), term.span, mask)
    advice = None
    if is_pattern(term):
        advice = f"Say where they are, as in `({term.span.text} in supply)`."
        held = term.type.kind if isinstance(term.type, Sort) else None
        if homes := [f for f in scope.components.families if (f.holds, f.per) == (held, "game")]:
            names = [written(f) for f in sorted(homes, key=lambda f: f.sight != "face up")]
            zones = listing((f"`{name}`" for name in names), "or")
            advice = rewriting(term.span, names[0], f"Name the zone that they are in: {zones}.")
    return mismatch(scope, term, "a zone or a list", advice)


def pieces(scope: Scope, term: Term) -> Term:
    """As a list of pieces: one piece, a zone, or all that lies on some squares or in some zones."""
    term = borders.as_places(scope, term)
    if isinstance(term.type, PieceKind):
        return terms.One(types.list_of(term.type), term.span, term)
    if not (term.type.is_many or term.type.is_place or isinstance(term.type, Board)):
        text, grids = term.span.text, [b for b in scope.components.declared_boards() if b.sides]
        advice = f"Say where they are, as in `{text} in supply`." if term.type.is_static else None
        if grids and term.type in (scope.components.column_kind, types.NUMBER):
            line = "row" if term.type == types.NUMBER else "column"
            squares = f"(one in {grids[0].name} where one.{line} is {text})"
            advice = rewriting(term.span, squares, f"The squares of that {line} are `{{}}`.")
        return mismatch(scope, term, "a piece or a zone", advice)
    term = many(scope, term)
    if term.type.item.is_place:
        place = Local("", term.type.item, term.span)
        inside = many(scope, reading(place))
        return terms.Flatten(inside.type, term.span, term, place, inside)
    if isinstance(term.type.item, PieceKind):
        return term
    return mismatch(scope, term, "a piece or a zone")


def place(scope: Scope, term: Term) -> Term:
    term = borders.as_place(scope, term)
    if term.type.is_place:
        return term
    advice = None
    if isinstance(term.type, Board):
        first = scope.components.squares[term.type.squares[0]].name
        advice = f"Name one of its squares, such as `{first}`."
    elif isinstance(term, terms.First | terms.Last) and isinstance(term.source, Contents):
        where = "to" if isinstance(term, terms.First) else "under"
        advice = f"Write `move ... {where} {term.source.span.text}`."
    if term.type == types.PLAYER:
        own = [written(family) for family in scope.components.families if family.per == "player"]
        advice = "Give players a zone: `zone hand for each player: seen by owner`."
        advice = f"Say which of their zones, as in `{term.span.text}.{own[0]}`." if own else advice
    return mismatch(scope, term, "a zone or a square", advice)


def belongs_to(component: ZoneFamily | Tracker | Series, type: Type) -> bool:
    per = component.per
    if isinstance(per, PieceKind):
        return isinstance(type, PieceKind) and overlap(per, type)
    return HOLDER_TYPES.get(per) == type


def overlap(one: PieceKind, other: PieceKind) -> bool:
    return one.covers(other) or other.covers(one)


def own_zone(scope: Scope, holder: Term, kind: Type) -> Term:
    """A player or a piece stands for its one zone that is for such pieces."""
    if holder.type not in (types.PLAYER, types.TEAM) and not isinstance(holder.type, PieceKind):
        return holder
    kind = kind if isinstance(kind, PieceKind) else scope.components.any_piece
    own = [
        f
        for f in scope.components.families
        if belongs_to(f, holder.type) and overlap(f.holds, kind)
    ]
    own = [family for family in own if family.holds.parent and kind.parent] or own
    if len(own) < 2:
        for family in own:
            scope.checking.uses.needed.add(family.span)
        return terms.ZoneOf(ZoneType(own[0].holds), holder.span, own[0], holder) if own else holder
    texts = [
        f"{holder.span.text}.{written(f)}" for f in sorted(own, key=lambda f: f.sight != "face up")
    ]
    words = f"Write {listing((f'`{text}`' for text in texts), 'or')}."
    message = f"Which zone of `{holder.span.text}` is meant?"
    return scope.report("which-zone", holder.span, message, rewriting(holder.span, texts[0], words))


def is_a_name(scope: Scope, name: str) -> bool:
    return bool(_designs(scope, name)) or plain_name(name) in scope.checking.removed_names


def _designs(scope: Scope, name: str) -> list[Design]:
    """In quotes, `'` stands for the `"` in a name."""
    designs = scope.checking.designs
    if name in designs or "'" not in name:
        return designs.get(name, [])
    return [d for known in designs if re.sub('["“”„]', "'", known) == name for d in designs[known]]


def named(scope: Scope, name: str, span: Span) -> Sort | None:
    """The pieces of this name."""
    if designs := _designs(scope, name):
        for design in designs:
            scope.checking.uses.add(span, design.span)
        return merged([Sort(design.kind, frozenset({design})) for design in designs])
    removal, _ = scope.checking.linked.removed_pieces.get(plain_name(name), (None, None))
    is_own = removal and removal.span.source is span.source
    if plain_name(name) in scope.checking.removed_names and not is_own:
        return Sort(scope.components.any_piece, frozenset())
    if not (scope.home.excuses(name) or scope.home.excuses("piece") or lost_rows(scope)):
        known = listing(f'"{design}"' for design in scope.checking.designs) or "none"
        advice = did_you_mean(name, scope.checking.designs, '"') or f"This game has {known}."
        if removal:
            advice = f"It is removed on line {removal.span.line}."
        scope.report("unknown-piece", span, f'No piece is called "{name}".', advice)
    return None


_LOST_ROWS = ("stray-row", "bad-row", "no-name-column")


def lost_rows(scope: Scope) -> bool:
    """Whether a table could not be read, so that any piece or column may have been in it."""
    return any(problem.code in _LOST_ROWS for problem in scope.checking.problems)


def merged(sorts: list[Sort]) -> Sort:
    sorts = [sort for sort in sorts if sort.designs != frozenset()] or sorts
    kind = sorts[0].kind
    for sort in sorts:
        kind = kind.shared_with(sort.kind)
    designs = (d for sort in sorts for k in sort.kind.family() for d in k.designs if sort.takes(d))
    return sorts[0] if len(sorts) == 1 else Sort(kind, frozenset(designs))


def is_pattern(term: Term) -> bool:
    return isinstance(term.type, Sort | Quoted)


def sort_of(scope: Scope, term: Term) -> Sort | None:
    if isinstance(term.type, Quoted):
        return named(scope, term.type.text, term.span)
    if isinstance(term.type, Sort):
        return term.type
    mismatch(scope, term, "a kind of piece")
    return None


def owner_in(pattern: Term) -> Term | None:
    return pattern.owner if isinstance(pattern, terms.OwnedBy) else None


def matching(scope: Scope, piece: Term, pattern: Term, span: Span) -> Term:
    """`piece is pattern`"""
    if pattern.type == types.TEXT and isinstance(piece.type, PieceKind):
        return _goes_by(scope, piece, pattern, span)
    if pattern.type == types.TEXT and piece.type == UNKNOWN:
        return unknown(span)
    sort = sort_of(scope, pattern)
    if sort is None or piece.type == UNKNOWN:
        return unknown(span)
    if not isinstance(piece.type, PieceKind):
        return mismatch(scope, piece, "a piece")
    return terms.Matches(types.YES_NO, span, piece, sort, owner_in(pattern))


def _goes_by(scope: Scope, piece: Term, name: Term, span: Span) -> Term:
    """Whether a value is the piece's name, or that of one of its kinds."""
    components, texts = scope.components, list(scope.components.texts)
    kinds = {kind.name for kind in components.any_piece.family()}
    for part in terms.within(name):
        is_unknown = (
            isinstance(part, Constant)
            and part.type == types.TEXT
            and texts[part.value] not in kinds
        )
        if (
            is_unknown
            and isinstance(part, Constant)
            and not named(scope, texts[part.value], part.span)
        ):
            return unknown(span)
    one, wanted = Local("", piece.type, piece.span), Local("", types.TEXT, name.span)
    titles = [[d.name, *(kind.name for kind in d.kind.lineage()[1:])] for d in components.pieces]
    test: Term | None = None
    for level in range(max(map(len, titles), default=1)):
        values = tuple(components.text(own[level if level < len(own) else 0]) for own in titles)
        printed = terms.Printed(types.TEXT, span, reading(one), "kind" if level else "name", values)
        same = terms.Equal(types.YES_NO, span, printed, reading(wanted))
        test = terms.Or(types.YES_NO, span, test, same) if test else same
    assert test
    is_nothing = terms.Equal(
        types.YES_NO, span, reading(one), Constant(types.NOTHING, span, NOTHING)
    )
    test = terms.And(types.YES_NO, span, terms.Not(types.YES_NO, span, is_nothing), test)
    return terms.With(
        types.YES_NO, span, one, piece, terms.With(types.YES_NO, span, wanted, name, test)
    )


def selection(scope: Scope, pattern: Term, source: Term, span: Span) -> Term:
    """`pattern in source`"""
    sort = sort_of(scope, pattern) if is_pattern(pattern) else None
    kind = sort.kind if sort else scope.components.any_piece
    if not (isinstance(source.type, PieceKind) and overlap(source.type, kind)):
        source = own_zone(scope, source, kind)
    source = pieces(scope, source)
    piece = Local("", source.type.item, source.span)
    test = matching(scope, reading(piece), pattern, span)
    if not isinstance(test, terms.Matches):
        return test if test.type == UNKNOWN else terms.Where(source.type, span, source, piece, test)
    found = types.kind_of_pieces(piece.type)
    kind = test.sort.kind if found.covers(test.sort.kind) else found
    return terms.Where(types.list_of(kind), span, source, piece, test)


def narrowed(scope: Scope, condition: Term) -> Scope:
    """The scope in which `condition` holds: after `card is Event`, `card` is an Event."""
    inner = scope.inner()
    waiting = [condition]
    while waiting:
        match waiting.pop():
            case terms.And(left=left, right=right):
                waiting += (left, right)
            case terms.Matches(piece=Variable(local=local), sort=Sort(kind=kind)):
                for name, bound in inner.names.items():
                    is_it = isinstance(bound, Variable) and bound.local is local
                    if is_it and types.kind_of_pieces(bound.type).covers(kind):
                        inner.names[name] = Variable(kind, bound.span, local)
    return inner
