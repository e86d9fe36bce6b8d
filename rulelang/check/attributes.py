"""What follows a dot: a column of a table, a zone or tracker of its holder, or a built-in fact."""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.check import coercion, names
from rulelang.check.scopes import Scope, unknown
from rulelang.model import terms, types
from rulelang.model.components import NOTHING, Series, Tracker, ZoneFamily
from rulelang.model.terms import Constant, Term
from rulelang.model.types import DIRECTION, DIRECTIONS, Board, PieceKind, Type, ZoneType
from rulelang.problems import Span, did_you_mean, listing, mending, rewriting
from rulelang.syntax.tree import Name

_CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right", "centre")
_CALLED = (
    *("neighbours", "edges", "corners", "count", "top", "bottom"),
    *("next", "previous", "opposite", "facings"),
)
BUILT_IN_FACTS = {
    "piece": ("name", "owner", "zone", "square", "facing", "face"),
    "square": ("number", "row", "column", "exits", "owner"),
    "zone": ("owner",),
    "player": ("team",),
    "team": ("players",),
    "edge": ("square", "side", "exits"),
    "board": ("columns", "rows", "sides", "diagonals", *_CORNERS),
}


def attribute(scope: Scope, base: Term, name: Name, span: Span) -> Term:
    if base.type == types.UNKNOWN:
        scope.find(name)
        return unknown(span)
    if base.type.is_place or base.type == types.EDGE:
        scope.checking.spend(span, len(scope.components.squares) // 128)
    if scope.home.borrows(name.text):
        found = _fact(scope, base, name, span) or _held(scope, base, name, span)
    else:
        found = _held(scope, base, name, span) or _fact(scope, base, name, span)
    if found is None and isinstance(base, terms.Variable) and base.local in scope.unreached:
        wider = terms.Variable(scope.components.any_piece, base.span, base.local)
        found = _held(scope, wider, name, span) or _fact(scope, wider, name, span)
    return found or _no_such(scope, base, name)


def _fact(scope: Scope, base: Term, name: Name, span: Span) -> Term | None:
    if isinstance(base.type, PieceKind):
        return printed(scope, base, name, span) or _of_piece(scope, base, name.text, span)
    if isinstance(base.type, Board):
        return _of_board(scope, base.type, None, name, span)
    if isinstance(base, terms.SquaresOf):
        return _of_board(scope, base.board, base.owner, name, span)
    return _of_space(scope, base, name, span) or _of_other(scope, base, name.text, span)


def lookup(name: str, values: Sequence[int], type: Type, key: Term, span: Span) -> Term:
    if type.is_many:
        return terms.Members(type, span, lookup(name, values, types.NUMBER, key, span))
    return terms.Lookup(type, span, name, key, tuple(values))


def _held(scope: Scope, base: Term, name: Name, span: Span) -> Term | None:
    component = scope.meaning(name.text)
    if isinstance(component, Board) and component.copies and base.type == types.PLAYER:
        scope.find(name)
        return terms.SquaresOf(types.SQUARES, span, component, base)
    if not isinstance(component, ZoneFamily | Tracker | Series):
        return None
    if component.per == "team" and base.type == types.PLAYER:
        base = _of_other(scope, base, "team", base.span) or base
    if not coercion.belongs_to(component, base.type):
        return None
    scope.find(name)
    return names.held(component, base, span)


def printed(scope: Scope, piece: Term, name: Name, span: Span) -> Term | None:
    family = types.kind_of_pieces(piece.type).family()
    columns = {k: c for k in family if (c := scope.home.column(k.name, k.columns, name.text))}
    if not columns:
        return None
    scope.checking.spend(span, len(scope.components.pieces) // 32)
    first = next(iter(columns))
    type = first.columns[columns[first]]
    for kind, column in columns.items():
        scope.checking.uses.add(name.span, scope.checking.headings[kind, column])
        if kind.columns[column] != type:
            message = f"`{name.text}` means different things for {first.name} and {kind.name}."
            advice = f"Say which this is first, as in `if {piece.span.text} is {kind.name}:`."
            return scope.report("ambiguous-attribute", span, message, advice)
    values = [
        d.values[columns[d.kind]] if d.kind in columns else None for d in scope.components.pieces
    ]
    return on_piece(piece, columns[first], values, type, span)


def on_piece(
    piece: Term, column: str, values: Sequence[int | None], type: Type, span: Span
) -> Term:
    if type.is_many:
        return terms.Members(type, span, on_piece(piece, column, values, types.NUMBER, span))
    return terms.Printed(type, span, piece, column, tuple(values))


def _of_piece(scope: Scope, piece: Term, name: str, span: Span) -> Term | None:
    components = scope.components
    match name:
        case "name":
            if not span.source.is_shipped:
                scope.checking.names_read.update(types.kind_of_pieces(piece.type).family())
            titles = [components.text(design.name) for design in components.pieces]
            return on_piece(piece, name, titles, types.TEXT, span)
        case "face":
            family = types.kind_of_pieces(piece.type).family()
            face_types = {kind.face_type for kind in family if kind.face_type}
            if len(face_types) > 1:
                message = "This game's dice show different kinds of thing. Which die is this?"
                return scope.report("ambiguous-attribute", span, message)
            return terms.Face(face_types.pop(), span, piece) if face_types else None
        case "owner":
            return terms.Whereabouts(types.PLAYER, span, piece, name)
        case "zone":
            return terms.Whereabouts(ZoneType(components.any_piece), span, piece, name)
        case "square":
            return terms.Whereabouts(types.SQUARE, span, piece, name)
        case "facing":
            scope.checking.rules.has_facings = True
            return terms.Whereabouts(DIRECTION, span, piece, name)
    return None


def whose_board(scope: Scope, board: Board, span: Span) -> Term:
    message = f"Each player has their own `{board.name}`. Whose is meant?"
    advice = mending(f"Write `player.{span.text}`.", (span._replace(length=0), "player."))
    return scope.report("whose", span, message, advice)


def _of_board(
    scope: Scope, board: Board, owner: Term | None, written: Name, span: Span
) -> Term | None:
    name, copies = written.text, board.copies or [board]
    found = [square for square in scope.checking.squares.get(name, ()) if square in board.squares]
    if found:
        scope.checking.uses.mention(written.span, scope.components.squares[found[0]].span)
    elif name in _CORNERS and board.sides:
        first = scope.components.squares[copies[0].squares.start : copies[0].squares.stop]
        across = sum(square.y == 0 for square in first)
        middle = (
            square.x == board.width // 2 and square.y == board.height // 2 for square in first
        )
        offset = (0, across - 1, -across, -1, list(middle).index(True))[_CORNERS.index(name)]
        found = [copy.squares[offset] for copy in copies]
    if found and owner:
        return lookup(f"{name} of the {board.name}", found, types.SQUARE, owner, span)
    if found:
        return (
            whose_board(scope, board, span)
            if board.copies
            else Constant(types.SQUARE, span, found[0])
        )
    if not board.sides:
        return None
    if name == "rows":
        ends = tuple(Constant(types.NUMBER, span, end) for end in (1, board.height))
        return terms.Range(types.list_of(types.NUMBER), span, *ends)
    if name == "columns":
        return names.all_values(scope.components.column_kind, range(board.width), span)
    diagonals = (1, 3, 5, 7) if board.shape == "squares" else ()
    directions = {"sides": board.sides, "diagonals": diagonals}.get(name)
    return None if directions is None else names.all_values(DIRECTION, directions, span)


def _of_space(scope: Scope, base: Term, name: Name, span: Span) -> Term | None:
    """A column of a board's table."""
    boards = scope.components.boards if base.type == types.SQUARE else []
    columns = {b: c for b in boards if (c := scope.home.column(b.name, b.columns, name.text))}
    if not columns:
        return None
    type = next(board.columns[column] for board, column in columns.items())
    columns = {board: c for board, c in columns.items() if board.columns[c] == type}
    for heading in columns.items():
        scope.checking.uses.add(name.span, scope.checking.headings[heading])
    blank, squares = NOTHING if type.may_be_nothing else 0, scope.components.squares
    values = [s.values[columns[s.board]] if s.board in columns else blank for s in squares]
    return lookup(name.text, values, type, base, span)


def _of_other(scope: Scope, base: Term, name: str, span: Span) -> Term | None:
    components, squares = scope.components, scope.components.squares
    match base.type.word, name:
        case "square", "number":
            numbers = [n + 1 for board in components.boards for n in range(len(board.squares))]
            return lookup(name, numbers, types.NUMBER, base, span)
        case "square", "row":
            return lookup(name, [square.row for square in squares], types.NUMBER, base, span)
        case "square", "column":
            columns = [square.column for square in squares]
            return lookup(name, columns, components.column_kind, base, span)
        case "square", "exits":
            return terms.Exits(types.list_of(DIRECTION), span, base)
        case "square", "owner" if any(board.original for board in components.boards):
            return lookup(name, [s.board.owner for s in squares], types.PLAYER, base, span)
        case "edge", "exits":
            square, side = (_of_other(scope, base, part, span) for part in ("square", "side"))
            assert square
            return terms.Exits(types.list_of(DIRECTION), span, square, side)
        case "zone", "owner":
            owners = [NOTHING] * len(squares)
            for family in components.families:
                owners += [h if family.per == "player" else NOTHING for h in family.holders]
            return lookup(name, owners, types.PLAYER, base, span)
        case "player", "team" if components.teams:
            return lookup(
                name,
                [components.team_of(s) for s in range(components.seats)],
                types.TEAM,
                base,
                span,
            )
        case "team", "players":
            masks = [components.team_mask(team) for team in range(components.teams)]
            return lookup(name, masks, types.list_of(types.PLAYER), base, span)
        case "edge", "square":
            return lookup(
                name,
                [e // DIRECTIONS for e in range(len(squares) * DIRECTIONS)],
                types.SQUARE,
                base,
                span,
            )
        case "edge", "side":
            return lookup(name, list(range(DIRECTIONS)) * len(squares), types.DIRECTION, base, span)
    return None


def after_a_dot(scope: Scope, type: Type) -> list[str]:
    """The zones, trackers, columns and built-in facts that a value of this type has."""
    components = scope.components
    held: list[ZoneFamily | Tracker] = [*components.families, *components.trackers]
    own = [(h.one_of.series if h.one_of else h).name for h in held if coercion.belongs_to(h, type)]
    if isinstance(type, PieceKind):
        own += [column for kind in type.family() for column in kind.columns]
    elif type == types.SQUARE:
        own += [column for board in components.boards for column in board.columns]
    has_owners = type != types.SQUARE or any(board.original for board in components.boards)
    facts = (fact for fact in BUILT_IN_FACTS.get(type.word, ()) if fact != "owner" or has_owners)
    return list(dict.fromkeys([*own, *facts]))


def _no_such(scope: Scope, base: Term, name: Name) -> Term:
    if scope.home.excuses(name.text) or (
        isinstance(base.type, PieceKind) and coercion.lost_rows(scope)
    ):
        return unknown(name.span)
    type = base.type
    offered = [each for each in after_a_dot(scope, type) if each != name.text]
    advice = did_you_mean(name.text, offered)
    symbol = scope.find(name)
    is_side = (name.text, type) == ("side", types.PLAYER) and scope.home.find("side:")
    if symbol and isinstance(
        shared := scope.checking.meanings.get(symbol), ZoneFamily | Tracker | Series
    ):
        advice = f"`{name.text}` is declared for each {names.holder_word(shared)}."
        if isinstance(shared, Series) and shared.key == type and shared.per == "game":
            advice = rewriting(base.span.through(name.span), f"{name.text}[{base.span.text}]")
        elif shared.per == "game":
            words = "There is only one `{}` in the game: write it without the dot."
            advice = rewriting(base.span.through(name.span), name.text, words)
    elif isinstance(base, terms.WholeSeries):
        advice = coercion.which_of(base)
    elif (symbol and symbol.word == "define") or name.text in _CALLED or is_side:
        call = f"{name.text}({base.span.text})"
        advice = rewriting(base.span.through(name.span), call, "Perhaps you mean `{}`.")
    elif symbol and symbol.word in ("piece", "die") and type == types.PLAYER:
        advice = f"Say where to look: `first({name.text} owned by {base.span.text} in ...)`."
    elif type.is_many and isinstance(type.item, PieceKind):
        advice = f"For one of them, write `first({base.span.text}).{name.text}`."
    elif advice is None and type in (types.PLAYER, types.TEAM):
        advice = f"If it is a number to keep, declare `track {name.text} for each {type.word}: 0`."
    elif advice is None and offered:
        advice = f"It has {listing(f'`{option}`' for option in offered)}."
    message = f"`{base.span.text}` is {type}, which has no `{name.text}`."
    if base.span.text == "player":
        message = f"A player has no `{name.text}`."
    return scope.report("unknown-attribute", name.span, message, advice)
