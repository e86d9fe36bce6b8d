"""The names of a game, by what they are, as completions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulelang.check import attributes
from rulelang.check.builtins import BUILTINS
from rulelang.check.names import BUILT_IN_NAMES
from rulelang.check.scopes import Scope
from rulelang.editor import meanings
from rulelang.editor.things import KIND_OF
from rulelang.link.namespaces import WHAT, Symbol
from rulelang.model import terms, types
from rulelang.model.components import Series, Tracker, ZoneFamily
from rulelang.model.terms import Term
from rulelang.model.types import Board, PieceKind, Type, ValueKind


class Completion(NamedTuple):
    label: str
    kind: str
    detail: str
    text: str
    """What is put in."""


def plain(names: Iterable[str], kind: str, detail: str) -> list[Completion]:
    return [Completion(name, kind, detail, name) for name in names]


def built_in(names: Iterable[str]) -> list[Completion]:
    said = meanings.built_in()
    return [Completion(n, "builtin", said[n].text if n in said else "", n) for n in names]


def _symbols(scope: Scope, *words: str) -> Iterator[tuple[str, Symbol]]:
    for name in scope.home.visible(*words):
        symbol = scope.home.find(name)
        if symbol and not symbol.is_removed and (not words or symbol.word in words):
            yield name, symbol


def _offer(name: str, symbol: Symbol) -> Completion:
    given = ", ".join(each.text for each in symbol.declaration.parameter_names)
    detail = WHAT[symbol.word] + f": {name}({given})" * bool(given)
    return Completion(name, KIND_OF[symbol.word], detail, name)


def declared(scope: Scope, *words: str) -> list[Completion]:
    """Those that are declared with one of these words, or else all."""
    return [_offer(name, symbol) for name, symbol in _symbols(scope, *words)]


def locals_of(scope: Scope) -> list[Completion]:
    return [
        Completion(name, "name", "" if term.type == types.UNKNOWN else str(term.type), name)
        for name, term in reversed(scope.names.items())
    ]


def values_of(kind: ValueKind) -> list[Completion]:
    return plain(kind.values, "value", f"a value of {kind.name}")


def values(scope: Scope) -> list[Completion]:
    kinds = [*scope.components.value_kinds, *[types.DIRECTION] * bool(scope.components.boards)]
    return [value for kind in kinds for value in values_of(kind)]


def pieces(scope: Scope, kind: PieceKind | None = None) -> list[Completion]:
    return [
        Completion(name, "piece", str(designs[0].kind), name.replace('"', "'"))
        for name, designs in scope.checking.designs.items()
        if kind is None or any(kind.covers(design.kind) for design in designs)
    ]


def columns(holders: Iterable[PieceKind | Board]) -> list[Completion]:
    return [c for h in holders for c in plain(h.columns, "column", f"a column of {h.name}")]


def anything(scope: Scope) -> list[Completion]:
    """All that a value may start with."""
    words = ("zone", "track", "board", "piece", "die", "define", "option", "kind")
    shared = (pair for pair in _symbols(scope, *words) if not _is_held(scope, pair[1]))
    special = ("deciding", "winners") if scope.in_scenario else ()
    return [
        *locals_of(scope),
        *built_in(["player"]),
        *(_offer(*pair) for pair in shared),
        *values(scope),
        *built_in([*special, *BUILT_IN_NAMES, *BUILTINS, "times_seen"]),
    ]


def _is_held(scope: Scope, symbol: Symbol) -> bool:
    """Whether it is reached only with a dot."""
    meaning = scope.checking.meanings.get(symbol)
    return isinstance(meaning, ZoneFamily | Tracker | Series) and meaning.per != "game"


def after_a_dot(scope: Scope, base: Term | None) -> list[Completion]:
    type = base.board if isinstance(base, terms.SquaresOf) else base.type if base else types.UNKNOWN
    if type == types.UNKNOWN:
        likely: list[Type] = [scope.components.any_piece, types.PLAYER, types.SQUARE]
        return [each for one in likely for each in _members(scope, one)]
    return _members(scope, type)


def _members(scope: Scope, type: Type) -> list[Completion]:
    holders: list[PieceKind | Board] = [*scope.components.boards] * (type == types.SQUARE)
    holders += type.family() if isinstance(type, PieceKind) else ()
    known = {each.label: each for each in columns(holders)}
    known |= {n: _offer(n, s) for n, s in _symbols(scope, "zone", "track") if _is_held(scope, s)}
    found = [known.get(name) or built_in([name])[0] for name in attributes.after_a_dot(scope, type)]
    if type == types.PLAYER:
        for name, symbol in _symbols(scope, "board", "define", "zone", "track"):
            holder, line = symbol.declaration.operand("for each"), symbol.declaration
            is_own = holder and holder.span.text in ("player", "team")
            if is_own or (symbol.word == "define" and not line.parameters):
                found.append(_offer(name, symbol))
    return found
