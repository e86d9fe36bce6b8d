"""`look` lines: the symbols, colours, shapes and card faces that every front end draws with."""

from __future__ import annotations

from rulelang.check import calls, coercion, words
from rulelang.check.scopes import Checking, Scope, reading
from rulelang.link.namespaces import Symbol
from rulelang.model import terms, types
from rulelang.model.components import COLOURS, SHAPES, Look, Series, Tracker, Visible, ZoneFamily
from rulelang.model.statements import Ending
from rulelang.model.terms import Constant, Local, Term
from rulelang.model.types import Board, PieceKind, ValueKind
from rulelang.model.words import Gauge, Marking
from rulelang.problems import Span, did_you_mean, listing
from rulelang.syntax import tree

_LONGEST_SYMBOL = 8


def check_all(checking: Checking) -> None:
    rules = checking.rules
    for position, (line, home) in enumerate(checking.linked.nameless):
        if line.word != "look" or not line.value:
            continue
        before = len(rules.markings), len(rules.gauges)
        with checking.dressing(line.span) as outcome:
            parts = [part for part in line.traits[0].operands if part]
            _line(Scope(checking, home), line.value, parts, position)
        if not outcome.is_sound:
            del rules.markings[before[0] :], rules.gauges[before[1] :]


def _line(
    scope: Scope, target: tree.Expression, parts: list[tree.Expression], position: int
) -> None:
    looks = scope.components.looks
    symbol = scope.home.find(target.text) if isinstance(target, tree.Name) else None
    meaning = scope.checking.meanings.get(symbol) if symbol else None
    if symbol and isinstance(meaning, Ending):
        scope.checking.uses.mention(target.span, symbol.span)
        if not symbol.replaced_after(position, target.span):
            _light_up(scope, meaning, parts)
        return
    rows = [p for p in parts if isinstance(p, tree.Operation) and p.operator == "list"]
    if rows and isinstance(meaning, PieceKind):
        _face(scope, meaning, rows)
        parts = [part for part in parts if part not in rows]
    rooms = [p for p in parts if isinstance(p, tree.Operation) and p.operator == "room for"]
    if rooms and isinstance(meaning, ZoneFamily) and isinstance(meaning.per, PieceKind):
        meaning.room = _number_column(scope, meaning.per, rooms[-1].operands[0])
        parts = [part for part in parts if part not in rooms]
    look = _look(scope, parts)
    for visible in _targets(scope, target, symbol, look):
        looks[visible] = look.over(looks.get(visible, Look()))


def _look(scope: Scope, parts: list[tree.Expression]) -> Look:
    look = Look()
    for part in parts:
        word = part.text.replace("gray", "grey") if isinstance(part, tree.Name) else ""
        if word in COLOURS:
            look = look._replace(colour=word)
        elif word in SHAPES:
            look = look._replace(shape=word)
        elif isinstance(part, tree.Literal) and isinstance(symbol := part.value, str):
            if not 0 < len(symbol) <= _LONGEST_SYMBOL or (look.symbol and not symbol.isascii()):
                text = "A symbol is a few characters, perhaps with a stand-in in plain letters."
                scope.report("bad-look", part.span, text, 'For example: look Pawn: "♟", "P"')
            look = look._replace(
                symbol=look.symbol or symbol, plain=symbol if symbol.isascii() else None
            )
        elif isinstance(part, tree.Operation) and part.operator in ("list", "room for"):
            text = "Rows of columns go with a kind of piece, and `room for` with a piece's zone."
            scope.report("bad-look", part.span, text)
        else:
            advice = f"Colours: {listing(COLOURS, most=20)}. Shapes: {listing(SHAPES)}."
            text = f"`{part.span.text}` is not a colour, a shape or a symbol in quotes."
            scope.report(
                "bad-look", part.span, text, did_you_mean(word, COLOURS + SHAPES) or advice
            )
    return look


def _columns(scope: Scope, kind: PieceKind, node: tree.Expression) -> dict[PieceKind, str]:
    """The column of this name, for each kind of the family that has it."""
    name, family = node.text if isinstance(node, tree.Name) else "", list(kind.family())
    found = {k: column for k in family if (column := scope.home.column(k.name, k.columns, name))}
    for heading in found.items():
        scope.checking.uses.mention(node.span, scope.checking.headings[heading])
    if not found and not coercion.lost_rows(scope):
        message = f"`{kind.name}` has no column `{node.span.text}`."
        advice = did_you_mean(name, [column for k in family for column in k.columns])
        scope.report("unknown-attribute", node.span, message, advice)
    return found


def _face(scope: Scope, kind: PieceKind, rows: list[tree.Operation]) -> None:
    """What a variant has added to the table comes after the rows, so that it is not lost."""
    checking, file = scope.checking, rows[0].span.source
    cells = [[_columns(scope, kind, cell) for cell in row.operands] for row in rows]
    for member in kind.family():
        face = [tuple(cell[member] for cell in row if member in cell) for row in cells]
        added = (c for c in member.columns if checking.headings[member, c].source is not file)
        if checking.is_borrowed(rows[0].span):
            face += [(column,) for column in added if not any(column in row for row in face)]
        scope.components.faces[member] = tuple(filter(None, face))


def _number_column(scope: Scope, kind: PieceKind, node: tree.Expression) -> str | None:
    found = _columns(scope, kind, node)
    if any(member.columns[column] != types.NUMBER for member, column in found.items()):
        scope.report("bad-look", node.span, "`room for` needs a column of numbers.")
        return None
    return next(iter(found.values()), None)


def _light_up(scope: Scope, ending: Ending, parts: list[tree.Expression]) -> None:
    squares = coercion.fit(scope, scope.term(parts[0]), types.SQUARES)
    if parts[1:]:
        message = "The look of an ending is one thing: the squares that it lights up."
        scope.report("bad-look", parts[1].span, message)
    if not terms.rests_on_a_mistake(squares):
        ending.squares = squares


def _targets(
    scope: Scope, node: tree.Expression, symbol: Symbol | None, look: Look
) -> list[Visible]:
    checking = scope.checking
    meaning = checking.meanings.get(symbol) if symbol else None
    if symbol and isinstance(meaning, PieceKind | Board | ZoneFamily | Tracker | Series):
        checking.uses.mention(node.span, symbol.span)
        return [meaning, *meaning.members] if isinstance(meaning, Series) else [meaning]
    if _is_column(scope, node):
        return [
            each
            for each in words.subjects(scope, node)
            if isinstance(each, tuple) and not isinstance(each, Span)
        ]
    if node.span.text.strip('"') in checking.linked.removed:
        return []
    who = None
    if symbol and symbol.word == "define" and len(symbol.declaration.parameters) == 1:
        who, name = Local("p", types.PLAYER, node.span), tree.Name(node.span.text, span=node.span)
        scope.find(name)
        value = calls.applied(scope, symbol, name, (reading(who),), node.span)
    else:
        value = scope.term(node)
    if coercion.is_pattern(value):
        return _pieces(scope, value)
    if (seat := _seat(value)) is not None:
        return [seat]
    if isinstance(value, Constant) and isinstance(value.type, ValueKind):
        return [(value.type, value.value)]
    item = types.single(value.type)
    if not who and isinstance(item, types.RowType) and item.of == types.SQUARE:
        checking.rules.markings.append(Marking(node.span.text, value, look))
    elif not who and item in (types.SQUARE, types.EDGE):
        seat_by_seat = Local("p", types.PLAYER, node.span)
        varies = symbol and any(isinstance(part, terms.Progress) for part in terms.within(value))
        if symbol and varies and isinstance(node, tree.Name):
            value = calls.applied(scope, symbol, node, (), node.span, reading(seat_by_seat))
        if not value.type.is_many:
            value = terms.One(types.list_of(value.type), value.span, value)
        if varies:
            seats = terms.Seats(types.list_of(types.PLAYER), node.span, "everyone")
            value = terms.Flatten(
                types.list_of(value.type.item), node.span, seats, seat_by_seat, value
            )
        checking.rules.markings.append(Marking(node.span.text, value, look))
    elif symbol and isinstance(value, terms.Defined) and value.type.is_simple:
        gauges = checking.rules.gauges
        gauge = Gauge(symbol.name.text, symbol.span, who, value, look, _is_screened(value))
        gauges.append(gauge)
    else:
        coercion.mismatch(scope, value, "a piece, a seat, a value, a zone or some squares")
    return []


def _is_column(scope: Scope, node: tree.Expression) -> bool:
    if not (isinstance(node, tree.Attribute) and isinstance(node.base, tree.Name)):
        return False
    holder = scope.meaning(node.base.text)
    on_board = isinstance(holder, Board) and node.name.text in holder.columns
    return on_board or (isinstance(holder, PieceKind) and not holder.faces)


def _pieces(scope: Scope, pattern: Term) -> list[Visible]:
    sort, owner = coercion.sort_of(scope, pattern), coercion.owner_in(pattern)
    named = [] if sort is None else [sort.kind] if sort.designs is None else [*sort.designs]
    if owner is None:
        return [*named]
    if (seat := _seat(owner)) is None:
        coercion.mismatch(scope, owner, "a seat, such as `seat(1)`,")
        return []
    return [(each, seat) for each in named]


def _seat(value: Term) -> int | None:
    if isinstance(value, terms.Seat) and isinstance(value.number, Constant):
        return value.number.value - 1
    return None


def _is_screened(value: Term) -> bool:
    return any(
        (isinstance(part, terms.TrackerOf) and part.tracker.screened)
        or (isinstance(part, terms.ZoneOf) and part.family.screened)
        for part in terms.within(value)
    )
