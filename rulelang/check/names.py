"""What a bare name means: a local, a value of the expected kind, a declaration, or a built-in."""

from __future__ import annotations

import re

from rulelang.check.scopes import Scope, constant, unknown
from rulelang.link.namespaces import WHAT, Symbol
from rulelang.model import types
from rulelang.model.components import (
    NOTHING,
    Board,
    Holder,
    PieceKind,
    Sort,
    Tracker,
    ValueKind,
    ZoneFamily,
)
from rulelang.model.rules import Term
from rulelang.model.types import Type
from rulelang.problems import Span, did_you_mean, listing
from rulelang.syntax.tree import Name

_CONSTANTS = {
    "yes": (1, types.YES_NO),
    "no": (0, types.YES_NO),
    "nothing": (NOTHING, types.NOTHING),
}
_OF_THE_GAME = {
    "player": types.PLAYER,
    "players": types.list_of(types.PLAYER),
    "everyone": types.list_of(types.PLAYER),
    "round_number": types.NUMBER,
}
_OF_SCENARIOS = {"deciding": types.PLAYER, "winners": types.list_of(types.PLAYER)}
_NUMBER_WORDS = (
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)
_OTHER_WORDS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS)} | {
    "true": "yes",
    "false": "no",
    "none": "nothing",
    "null": "nothing",
}
BUILT_IN_NAMES = (*_CONSTANTS, *_OF_THE_GAME, "teams", "supply", "box")


def local(scope: Scope, name: Name) -> Term | None:
    term = scope.names.get(name.text)
    if term and term.op == "local":
        term.detail.uses += 1
    return term and term._replace(span=name.span)


def expected_value(name: Name, wanted: Type | None) -> Term | None:
    if wanted and wanted.form == "value" and name.text in wanted.of.values:
        return constant(wanted.of.values.index(name.text), wanted, name.span)
    return None


def declared(scope: Scope, symbol: Symbol, span: Span) -> Term:
    """The value of a declaration other than a `define`."""
    name, meaning = symbol.name.text, scope.checking.meanings.get(symbol)
    if isinstance(meaning, Term):
        return meaning._replace(span=span)
    if isinstance(meaning, ValueKind):
        return all_values(meaning, range(len(meaning.values)), span)
    if isinstance(meaning, Board):
        return constant(0, Type("board", meaning), span)
    if isinstance(meaning, PieceKind):
        if symbol.word == "die" and not symbol.declaration.traits and meaning.pieces:
            return constant(meaning.pieces[0], types.piece_of(meaning), span)
        return constant(0, Type("sort", Sort(meaning)), span)
    if isinstance(meaning, ZoneFamily | Tracker):
        if meaning.per == "game":
            return held(meaning, None, span)
        example = (
            f"player.{name}" if meaning.per == "player" else f"{holder_word(meaning.per)}.{name}"
        )
        message = f"Each {holder_word(meaning.per)} has its own `{name}`. Whose is meant?"
        return scope.report("whose", span, message, f"Write it like this: `{example}`.")
    if symbol.word in ("zone", "track", "piece", "die", "board", "option"):
        message = f"`{name}` cannot be used here: this is settled before {WHAT[symbol.word]} is."
        return scope.report("not-constant", span, message)
    advice = {
        "to": "A step stands on a line of its own, or after `let x =`.",
        "action": f"Offer it with `player takes {name}`, or test it with `player can {name}`.",
        "ending": f"To end the game, write `end {name}`.",
    }.get(symbol.word)
    return scope.report(
        "not-a-value", span, f"`{name}` is {WHAT[symbol.word]}, not a value.", advice
    )


def holder_word(per: Holder) -> str:
    return per if isinstance(per, str) else per.name


def held(meaning: ZoneFamily | Tracker, holder: Term | None, span: Span) -> Term:
    args = (holder,) if holder else ()
    if isinstance(meaning, Tracker):
        return Term("tracker", meaning.type, span, args, meaning)
    type = Type("zone", meaning.holds)
    return (
        Term("zone", type, span, args, meaning) if holder else constant(meaning.first, type, span)
    )


def all_values(kind: ValueKind, values: range | tuple[int, ...], span: Span) -> Term:
    type = types.value_of(kind)
    return Term("list", types.list_of(type), span, tuple(constant(v, type, span) for v in values))


def built_in(scope: Scope, name: Name) -> Term | None:
    text, span, components = name.text, name.span, scope.components
    if text in _CONSTANTS:
        return constant(*_CONSTANTS[text], span)
    if text in _OF_THE_GAME or (scope.in_scenario and text in _OF_SCENARIOS):
        return Term(text, (_OF_THE_GAME | _OF_SCENARIOS)[text], span)
    if text == "teams":
        teams = tuple(constant(team, types.TEAM, span) for team in range(components.teams))
        return Term("list", types.list_of(types.TEAM), span, teams)
    if text in ("supply", "box"):
        scope.checking.rules.has_secrets |= text == "box"
        zone = components.supply if text == "supply" else components.box
        return constant(zone, Type("zone", components.any_piece), span)
    return None


def value_or_square(scope: Scope, name: Name) -> Term | None:
    kinds, squares = scope.checking.values.get(name.text), scope.checking.squares.get(name.text)
    if kinds:
        nearest = min(scope.distance(kind.of) for kind in kinds)
        kinds = [kind for kind in kinds if scope.distance(kind.of) == nearest]
    if kinds or name.span.source.in_library:
        squares = None
    if kinds and len(kinds) == 1:
        scope.find(kinds[0].of.name)
        return expected_value(name, kinds[0])
    if squares and len(squares) == 1 and not kinds:
        return constant(squares[0], types.SQUARE, name.span)
    owners = [kind.of.name for kind in kinds or ()]
    owners += [scope.components.squares[square].board.name for square in squares or ()]
    if not owners:
        return None
    message = f"`{name.text}` belongs to both {listing(owners)}. Which is meant?"
    return scope.report("ambiguous-name", name.span, message, f"Write `{owners[0]}.{name.text}`.")


def not_found(
    scope: Scope, name: Name, what: str, candidates: list[str], advice: str | None = None
) -> Term:
    if scope.home.excuses(name.text):
        return unknown(name.span)
    advice = did_you_mean(name.text, candidates) or advice
    if removal := scope.checking.linked.removed.get(name.text):
        advice = f"It was removed at {removal}, so this must be removed or replaced too."
    message = f"This game has {what} called `{name.text}`."
    return scope.report("unknown-name", name.span, message, advice)


def unknown_value(scope: Scope, name: Name, wanted: Type | None) -> Term:
    is_square = re.fullmatch(r"[A-Z]{1,2}[0-9]+|space_[0-9]+", name.text)
    if scope.home.excuses(name.text) or (is_square and _lost_board(scope)):
        return unknown(name.span)
    if is_square and scope.components.squares:
        first, last = scope.components.squares[0].name, scope.components.squares[-1].name
        message, advice = (
            f"No board has a square `{name.text}`.",
            f"They go from {first} to {last}.",
        )
        return scope.report("unknown-name", name.span, message, advice)
    if reason := _out_of_reach(scope, name):
        return scope.report("unknown-name", name.span, f"`{name.text}` is not known here.", reason)
    spaced = name.text.replace("_", " ")
    for piece in {name.text, spaced} & scope.checking.designs.keys():
        message = "A piece's name goes in quotes."
        return scope.report("unquoted-piece", name.span, message, f'Write `"{piece}"`.')
    if wanted and wanted.form == "value":
        values = wanted.of.values
        offered = f"{wanted.of.name} has {listing(f'`{value}`' for value in values)}."
        return not_found(scope, name, f"no {wanted.of.name}", [*values, *scope.names], offered)
    candidates = [*scope.names, *scope.home.visible(), *BUILT_IN_NAMES, *scope.checking.values]
    what = "no zone" if wanted and wanted.form == "zone" else "nothing"
    advice = (
        f"Declare it with `track {name.text}: 0`, or name it first with `let {name.text} = ...`."
    )
    if what == "no zone":
        advice = f"Declare it with a line such as `zone {name.text}: face up`."
    if meant := _OTHER_WORDS.get(name.text.lower()):
        candidates, advice = [], f"Write `{meant}`."
    return not_found(scope, name, what, candidates, advice)


def _lost_board(scope: Scope) -> bool:
    declared = len(scope.checking.linked.declared("board"))
    return scope.home.excuses("board") or declared > len(scope.components.boards)


def _out_of_reach(scope: Scope, name: Name) -> str | None:
    """Advice for a name that does exist, but not on this line."""
    if scope.procedure is None:
        return None
    if scope.lender and name.text in scope.lender[1]:
        return f"To borrow it, write `{scope.lender[0]}({name.text})` in this rule's first line."
    for local in scope.checking.lets:
        inside = scope.procedure.span.line < local.span.line < name.span.line
        if local.name == name.text and local.span.source is name.span.source and inside:
            return f"The `let` on line {local.span.line} lasts only for the lines indented with it."
    return None
