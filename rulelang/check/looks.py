"""`look` lines: the symbols, colours and shapes that every front end draws with."""

from __future__ import annotations

from rulelang.check import coercion
from rulelang.check.scopes import Checking, Scope
from rulelang.model import terms, types
from rulelang.model.components import COLOURS, SHAPES, Look, Tracker, Visible, ZoneFamily
from rulelang.model.rules import Marking
from rulelang.model.terms import Constant, Term
from rulelang.model.types import Board, PieceKind, ValueKind
from rulelang.problems import did_you_mean, listing
from rulelang.syntax import tree

_LONGEST_SYMBOL = 8


def check_all(checking: Checking) -> None:
    for declaration, home in checking.linked.lines("look"):
        scope = Scope(checking, home)
        look = _look(scope, declaration.traits[0])
        for target in _targets(scope, declaration.value, look):
            checking.components.looks[target] = look.over(
                checking.components.looks.get(target, Look())
            )


def _look(scope: Scope, traits: tree.Trait) -> Look:
    look = Look()
    for part in traits.operands:
        assert part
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
        else:
            advice = f"Colours: {listing(COLOURS, most=20)}. Shapes: {listing(SHAPES)}."
            text = f"`{part.span.text}` is not a colour, a shape or a symbol in quotes."
            scope.report(
                "bad-look", part.span, text, did_you_mean(word, COLOURS + SHAPES) or advice
            )
    return look


def _targets(scope: Scope, node: tree.Expression | None, look: Look) -> list[Visible]:
    assert node
    if isinstance(node, tree.Name):
        symbol = scope.home.find(node.text)
        meaning = scope.checking.meanings.get(symbol) if symbol else None
        if symbol and isinstance(meaning, PieceKind | Board | ZoneFamily | Tracker):
            scope.checking.uses.mention(node.span, symbol.span)
            return [meaning]
    if node.span.text.strip('"') in scope.checking.linked.removed:
        return []
    value = scope.term(node)
    if coercion.is_pattern(value):
        sort, owner = coercion.sort_of(scope, value), coercion.owner_in(value)
        if sort is None or owner is None:
            return [] if sort is None else [*sort.designs] if sort.designs else [sort.kind]
        if (seat := _seat(owner)) is not None:
            return [(sort.kind, seat)]
    elif (seat := _seat(value)) is not None:
        return [seat]
    elif isinstance(value, Constant) and isinstance(value.type, ValueKind):
        return [(value.type, value.value)]
    elif types.single(value.type) in (types.SQUARE, types.EDGE):
        places = (
            value if value.type.is_many else terms.One(types.list_of(value.type), value.span, value)
        )
        scope.checking.rules.markings.append(Marking(node.span.text, places, look))
        return []
    coercion.mismatch(scope, value, "a piece, a seat, a value, a zone or some squares")
    return []


def _seat(value: Term) -> int | None:
    if isinstance(value, terms.Seat) and isinstance(value.number, Constant):
        return value.number.value - 1
    return None
