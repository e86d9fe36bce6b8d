"""What follows a dot: a column of a table, a zone or tracker of its holder, or a built-in fact."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulelang.check import coercion, names
from rulelang.check.scopes import Scope, constant, unknown
from rulelang.model import types
from rulelang.model.components import (
    DIRECTION,
    DIRECTIONS,
    NOTHING,
    Board,
    PieceKind,
    Tracker,
    ZoneFamily,
)
from rulelang.model.rules import Term
from rulelang.model.types import Type
from rulelang.problems import Span, did_you_mean, listing
from rulelang.syntax.tree import Name

_CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
_BUILT_IN = {
    "piece": ("name", "owner", "zone", "square", "facing", "face"),
    "square": ("number", "row", "column", "exits"),
    "zone": ("owner",),
    "player": ("team",),
    "team": ("players",),
    "edge": ("square", "side"),
    "board": ("columns", "rows", "sides", "diagonals", *_CORNERS),
}


class Printed(NamedTuple):
    """Something printed on pieces: its value for each piece, or None where it is not printed."""

    name: str
    values: tuple[int | None, ...]


def attribute(scope: Scope, base: Term, name: Name, span: Span) -> Term:
    if base.type == types.UNKNOWN:
        scope.find(name.text)
        return unknown(span)
    if base.type.form in ("square", "edge", "zone"):
        scope.checking.spend(span, len(scope.components.squares) // 128)
    found = _held(scope, base, name, span)
    if found is None and base.type.form == "piece":
        found = printed(scope, base, name.text, span) or _of_piece(scope, base, name.text, span)
    elif found is None and base.type.form == "board":
        found = _of_board(scope, base.type.of, name.text, span)
    elif found is None:
        found = _of_other(scope, base, name.text, span)
    return found or _no_such(scope, base, name)


def lookup(values: Sequence[int], type: Type, key: Term, span: Span) -> Term:
    if type.is_many:
        return Term("members", type, span, (lookup(values, types.NUMBER, key, span),))
    return Term("lookup", type, span, (key,), tuple(values))


def _holds(component: ZoneFamily | Tracker, type: Type) -> bool:
    if isinstance(component.per, PieceKind):
        return type.form == "piece" and (
            component.per.covers(type.of) or type.of.covers(component.per)
        )
    return component.per == type.form


def _held(scope: Scope, base: Term, name: Name, span: Span) -> Term | None:
    symbol = scope.home.find(name.text)
    component = scope.checking.meanings.get(symbol) if symbol else None
    if not symbol or not isinstance(component, ZoneFamily | Tracker):
        return None
    if component.per == "team" and base.type == types.PLAYER:
        base = _of_other(scope, base, "team", base.span) or base
    if not _holds(component, base.type):
        return None
    symbol.used = True
    return names.held(component, base, span)


def printed(scope: Scope, piece: Term, column: str, span: Span) -> Term | None:
    kinds = [kind for kind in piece.type.of.family() if column in kind.columns]
    if not kinds:
        return None
    scope.checking.spend(span, len(scope.components.pieces) // 32)
    type = kinds[0].columns[column]
    for kind in kinds:
        if kind.columns[column] != type:
            message = f"`{column}` means different things for {kinds[0].name} and {kind.name}."
            advice = f"Say which this is first, as in `if {piece.span.text} is {kind.name}:`."
            return scope.report("ambiguous-attribute", span, message, advice)
    values = [d.values[column] if d.kind in kinds else None for d in scope.components.pieces]
    return on_piece(piece, Printed(column, tuple(values)), type, span)


def on_piece(piece: Term, what: Printed, type: Type, span: Span) -> Term:
    if type.is_many:
        return Term("members", type, span, (on_piece(piece, what, types.NUMBER, span),))
    return Term("printed", type, span, (piece,), what)


def _of_piece(scope: Scope, piece: Term, name: str, span: Span) -> Term | None:
    components = scope.components
    if name == "name":
        titles = tuple(components.text(design.name) for design in components.pieces)
        return on_piece(piece, Printed(name, titles), types.TEXT, span)
    if name == "face":
        face_types = {kind.face_type for kind in piece.type.of.family() if kind.face_type}
        if len(face_types) > 1:
            message = "This game's dice show different kinds of thing. Which die is this?"
            return scope.report("ambiguous-attribute", span, message)
        return Term("face", face_types.pop(), span, (piece,)) if face_types else None
    scope.checking.rules.has_facings |= name == "facing"
    type = {
        "owner": types.PLAYER,
        "zone": Type("zone", components.any_piece),
        "square": types.SQUARE,
        "facing": types.DIRECTION,
    }.get(name)
    return type and Term(f"{name} of", type, span, (piece,))


def _of_board(scope: Scope, board: Board, name: str, span: Span) -> Term | None:
    for square in scope.checking.squares.get(name, ()):
        if square in board.squares:
            return constant(square, types.SQUARE, span)
    if not board.sides:
        return None
    if name in _CORNERS:
        offsets = (0, board.width - 1, -board.width, -1)
        return constant(board.squares[offsets[_CORNERS.index(name)]], types.SQUARE, span)
    if name == "rows":
        ends = tuple(constant(end, types.NUMBER, span) for end in (1, board.height))
        return Term("range", types.list_of(types.NUMBER), span, ends)
    if name == "columns":
        return names.all_values(scope.components.column_kind, range(board.width), span)
    diagonals = (1, 3, 5, 7) if board.shape == "squares" else ()
    directions = {"sides": board.sides, "diagonals": diagonals}.get(name)
    return None if directions is None else names.all_values(DIRECTION, directions, span)


def _of_other(scope: Scope, base: Term, name: str, span: Span) -> Term | None:
    components, form = scope.components, base.type.form
    squares = components.squares
    if form == "square":
        for board in components.boards:
            if type := board.columns.get(name):
                blank = NOTHING if type.may_be_nothing else 0
                values = [
                    s.values[name] if s.board.columns.get(name) == type else blank for s in squares
                ]
                return lookup(values, type, base, span)
    match form, name:
        case "square", "number":
            numbers = [n + 1 for board in components.boards for n in range(len(board.squares))]
            return lookup(numbers, types.NUMBER, base, span)
        case "square", "row":
            return lookup([square.y + 1 for square in squares], types.NUMBER, base, span)
        case "square", "column":
            columns = [square.x if square.board.sides else NOTHING for square in squares]
            return lookup(columns, types.value_of(components.column_kind), base, span)
        case "square", "exits":
            return Term("exits", types.list_of(types.DIRECTION), span, (base,))
        case "zone", "owner":
            owners = [NOTHING] * len(squares)
            for family in components.families:
                owners += [h if family.per == "player" else NOTHING for h in family.holders]
            return lookup(owners, types.PLAYER, base, span)
        case "player", "team" if components.teams:
            return lookup(
                [components.team_of(s) for s in range(components.seats)], types.TEAM, base, span
            )
        case "team", "players":
            masks = [components.team_mask(team) for team in range(components.teams)]
            return lookup(masks, types.list_of(types.PLAYER), base, span)
        case "edge", "square":
            return lookup(
                [e // DIRECTIONS for e in range(len(squares) * DIRECTIONS)],
                types.SQUARE,
                base,
                span,
            )
        case "edge", "side":
            return lookup(list(range(DIRECTIONS)) * len(squares), types.DIRECTION, base, span)
    return None


def _no_such(scope: Scope, base: Term, name: Name) -> Term:
    if scope.home.excuses(name.text) or (base.type.form == "piece" and coercion.lost_rows(scope)):
        return unknown(name.span)
    components, type = scope.components, base.type
    held: list[ZoneFamily | Tracker] = [*components.families, *components.trackers]
    own = [component.name for component in held if _holds(component, type)]
    if type.form == "piece":
        own += [column for kind in type.of.family() for column in kind.columns]
    elif type == types.SQUARE:
        own += [column for board in components.boards for column in board.columns]
    offered = list(dict.fromkeys([*own, *_BUILT_IN.get(type.form, ())]))
    offered = [option for option in offered if option != name.text]
    advice = did_you_mean(name.text, offered)
    symbol = scope.find(name.text)
    if symbol and isinstance(shared := scope.checking.meanings.get(symbol), ZoneFamily | Tracker):
        advice = f"`{name.text}` is declared for each {names.holder_word(shared.per)}."
        if shared.per == "game":
            advice = f"There is only one `{name.text}` in the game: write it without the dot."
    elif symbol and symbol.word == "define":
        advice = f"Perhaps you mean `{name.text}({base.span.text})`."
    elif symbol and symbol.word in ("piece", "die") and type == types.PLAYER:
        advice = f"Say where to look: `first({name.text} owned by {base.span.text} in ...)`."
    elif type.is_many and type.item.form == "piece":
        advice = f"For one of them, write `first({base.span.text}).{name.text}`."
    elif advice is None and type.form in ("player", "team"):
        advice = f"If it is a number to keep, declare `track {name.text} for each {type.form}: 0`."
    elif advice is None and offered:
        advice = f"It has {listing(f'`{option}`' for option in offered)}."
    message = f"`{base.span.text}` is {type}, which has no `{name.text}`."
    if base.span.text == "player":
        message = f"A player has no `{name.text}`."
    return scope.report("unknown-attribute", name.span, message, advice)
