"""What a bare name means: a local, a value of the expected kind, a declaration, or a built-in."""

from __future__ import annotations

import re

from rulelang.check import borders
from rulelang.check.scopes import Scope, unknown
from rulelang.link.files import library_with
from rulelang.link.namespaces import WHAT, Symbol
from rulelang.model import terms, types
from rulelang.model.components import NOTHING, Series, Tracker, ZoneFamily
from rulelang.model.terms import Constant, Term, placed
from rulelang.model.types import Board, PieceKind, Sort, Type, ValueKind, ZoneType
from rulelang.problems import Span, did_you_mean, listing, mending, rewriting
from rulelang.syntax.tree import Declaration, Name

_PLAYERS = types.list_of(types.PLAYER)
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten"
_OTHER_WORDS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())} | {
    "true": "yes",
    "false": "no",
    "none": "nothing",
    "null": "nothing",
}
BUILT_IN_NAMES = (
    *("yes", "no", "nothing", "player", "players", "everyone"),
    *("turn_number", "round_number", "teams", "supply", "box", "separate_paths"),
)


def local(scope: Scope, name: Name) -> Term | None:
    term = scope.names.get(name.text)
    if isinstance(term, terms.Variable):
        term.local.uses += 1
        scope.checking.uses.add(name.span, term.local.span)
    return term and placed(term, name.span)


def expected_value(scope: Scope, name: Name, wanted: Type | None) -> Term | None:
    if not isinstance(wanted, ValueKind) or name.text not in wanted.values:
        return None
    value = wanted.values.index(name.text)
    if wanted.spans:
        scope.checking.uses.add(name.span, wanted.spans[value])
    return Constant(wanted, name.span, value)


def square(scope: Scope, number: int, span: Span) -> Term:
    scope.checking.uses.add(span, scope.components.squares[number].span)
    return Constant(types.SQUARE, span, number)


def declared(scope: Scope, symbol: Symbol, span: Span) -> Term:
    """The value of a declaration other than a `define`."""
    name, meaning = symbol.name.text, scope.checking.meanings.get(symbol)
    if isinstance(meaning, Constant):
        return placed(meaning, span)
    if isinstance(meaning, ValueKind):
        return all_values(meaning, range(len(meaning.values)), span)
    if isinstance(meaning, Board):
        return Constant(meaning, span, 0)
    if isinstance(meaning, PieceKind):
        removal = scope.checking.linked.removed.get(name) if symbol.is_removed else None
        if removal and removal.source is span.source:
            cause = f"It is removed on line {removal.line}."
            return scope.report("unknown-name", span, f"There is no `{name}` any more.", cause)
        if symbol.word == "die" and not symbol.declaration.traits and meaning.pieces:
            return Constant(meaning, span, meaning.pieces[0])
        return Constant(Sort(meaning), span, 0)
    if isinstance(meaning, ZoneFamily | Tracker | Series):
        if meaning.per == "game":
            return held(meaning, None, span)
        example = f"{holder_word(meaning)}.{name}"
        message = f"Each {holder_word(meaning)} has its own `{name}`. Whose is meant?"
        words = f"Write it like this: `{example}`."
        return scope.report(
            "whose",
            span,
            message,
            rewriting(span, example, words) if meaning.per == "player" else words,
        )
    if symbol.word in ("zone", "track", "piece", "die", "board", "option"):
        message = f"`{name}` cannot be used here: this is settled before {WHAT[symbol.word]} is."
        return scope.report("not-constant", span, message)
    advice = {
        "to": "A step stands on a line of its own, or after `let x =`.",
        "action": f"Offer it with `player takes {name}`, or test it with `player can {name}`.",
        "ending": f"To end the game, write `end {name}`.",
    }.get(symbol.word)
    if name in ("turn", "round"):
        advice = rewriting(span, f"{name}_number", "Its number, from 1, is `{}`.")
    return scope.report(
        "not-a-value", span, f"`{name}` is {WHAT[symbol.word]}, not a value.", advice
    )


def holder_word(held: ZoneFamily | Tracker | Series) -> str:
    return held.per if isinstance(held.per, str) else held.per.name


def held(meaning: ZoneFamily | Tracker | Series, holder: Term | None, span: Span) -> Term:
    if isinstance(meaning, Series):
        items = tuple(held(member, holder, span) for member in meaning.members)
        return terms.WholeSeries(types.list_of(items[0].type), span, items, meaning, holder)
    if isinstance(meaning, Tracker):
        return terms.TrackerOf(meaning.type, span, meaning, holder)
    if holder:
        return terms.ZoneOf(ZoneType(meaning.holds), span, meaning, holder)
    return Constant(ZoneType(meaning.holds), span, meaning.first)


def all_values(type: Type, values: range | tuple[int, ...], span: Span) -> Term:
    return terms.ListOf(types.list_of(type), span, tuple(Constant(type, span, v) for v in values))


def built_in(scope: Scope, name: Name) -> Term | None:
    text, span, components = name.text, name.span, scope.components
    match text:
        case "yes" | "no":
            return Constant(types.YES_NO, span, int(text == "yes"))
        case "nothing":
            return Constant(types.NOTHING, span, NOTHING)
        case "players" | "everyone":
            return terms.Seats(_PLAYERS, span, text)
        case "player":
            return terms.Progress(types.PLAYER, span, text)
        case "turn_number" | "round_number":
            return terms.Progress(types.NUMBER, span, text)
        case "deciding" if scope.in_scenario:
            return terms.Progress(types.PLAYER, span, text)
        case "winners" if scope.in_scenario:
            return terms.Progress(_PLAYERS, span, text)
        case "separate_paths":
            return Constant(types.YES_NO, span, int(any(d.paths for d in components.designs())))
        case "teams":
            return all_values(types.TEAM, range(components.teams), span)
        case "supply" | "box":
            scope.checking.rules.has_secrets |= text == "box"
            zone = components.supply if text == "supply" else components.box
            return Constant(ZoneType(components.any_piece), span, zone)
    return None


def value_or_square(scope: Scope, name: Name) -> Term | None:
    kinds, squares = scope.checking.values.get(name.text), scope.checking.squares.get(name.text)
    if kinds:
        nearest = min(scope.distance(kind) for kind in kinds)
        kinds = [kind for kind in kinds if scope.distance(kind) == nearest]
    if kinds or name.span.source.in_library:
        squares = None
    if kinds and len(kinds) == 1:
        return expected_value(scope, name, kinds[0])
    if squares and len(squares) == 1 and not kinds:
        return square(scope, squares[0], name.span)
    owners = [kind.name for kind in kinds or ()]
    boards = [scope.components.squares[n].board for n in squares or ()]
    owners += dict.fromkeys(f"player.{b.original.name}" if b.original else b.name for b in boards)
    if not owners:
        return None
    message = f"`{name.text}` belongs to both {listing(owners)}. Which is meant?"
    if len(owners) == 1:
        message = f"Each player has their own `{name.text}`. Whose is meant?"
    advice = rewriting(name.span, f"{owners[0]}.{name.text}")
    return scope.report("ambiguous-name", name.span, message, advice)


def not_found(
    scope: Scope, name: Name, what: str, candidates: list[str], advice: str | None = None
) -> Term:
    if scope.home.excuses(name.text):
        return unknown(name.span)
    advice = _in_a_library(scope, name) or did_you_mean(name.text, candidates) or advice
    if name.text == "side" and (not advice or "side_of" in advice):
        advice = "Say who is on which side, in a line such as `side(p): top(p.role).side`."
    if removal := scope.checking.linked.removed.get(name.text):
        advice = f"It was removed at {removal}, so this must be removed or replaced too."
    message = f"This game has {what} called `{name.text}`."
    return scope.report("unknown-name", name.span, message, advice)


def _in_a_library(scope: Scope, name: Name) -> str | None:
    if not (heading := library_with(name.text)):
        return None
    start, library = scope.checking.rules.span, heading.partition("(")[0]
    words = f"It is in the library `{library}`. Add a line at the top: use {heading}"
    if heading != library or start.source is not name.span.source:
        return words
    return mending(words, (start.to_line_end.end, f"\nuse {library}"))


def unknown_value(scope: Scope, name: Name, wanted: Type | None) -> Term:
    is_square = re.fullmatch(r"[A-Z]{1,2}[0-9]+|space_[0-9]+", name.text)
    if scope.home.excuses(name.text) or (is_square and _lost_board(scope)):
        return unknown(name.span)
    if is_square and scope.components.squares:
        first, last = (
            scope.components.squares[borders.proper_squares(scope.components)[n]].name
            for n in (0, -1)
        )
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
        return scope.report(
            "unquoted-piece", name.span, message, rewriting(name.span, f'"{piece}"')
        )
    if isinstance(wanted, ValueKind):
        values = wanted.values
        offered = f"{wanted.name} has {listing(f'`{value}`' for value in values)}."
        return not_found(scope, name, f"no {wanted.name}", [*values, *scope.names], offered)
    candidates = [*scope.names, *scope.home.visible(), *BUILT_IN_NAMES, *scope.checking.values]
    what = "no zone" if isinstance(wanted, ZoneType) else "nothing"
    advice = (
        f"Declare it with `track {name.text}: 0`, or name it first with `let {name.text} = ...`."
    )
    if what == "no zone":
        advice = f"Declare it with a line such as `zone {name.text}: face up`."
    if name.text == "empty":
        advice = "Only a tracker that starts `empty` can be set to it, as in `set bonus to empty`."
        candidates = []
    if meant := _OTHER_WORDS.get(name.text.lower()):
        candidates, advice = [], rewriting(name.span, meant)
    return not_found(scope, name, what, candidates, advice)


def _lost_board(scope: Scope) -> bool:
    laid_out = scope.components.declared_boards()
    return scope.home.excuses("board") or len(scope.checking.linked.declared("board")) > len(
        laid_out
    )


def _borrowing(rule: Declaration, name: str) -> str:
    target = rule.traits[0].operands[0]
    assert target
    listed = [*rule.parameters, *(trait for trait in rule.traits if trait.word == "card")]
    spans = sorted((part.span for part in listed), key=lambda span: span[1:3])
    written = f"{target.span.text}({', '.join([*(span.text for span in spans), name])})"
    edit = (spans[-1].end, f", {name}") if spans else (target.span.end, f"({name})")
    return mending(f"To borrow it, write `{written}` in this rule's first line.", edit)


def _out_of_reach(scope: Scope, name: Name) -> str | None:
    """Advice for a name that does exist, but not on this line."""
    if scope.lender and name.text in scope.lender.names:
        return _borrowing(scope.lender.rule, name.text)
    if scope.procedure is None:
        return None
    for local in scope.checking.lets:
        inside = scope.procedure.span.line < local.span.line < name.span.line
        if local.name == name.text and local.span.source is name.span.source and inside:
            return f"The `let` on line {local.span.line} lasts only for the lines indented with it."
    return None
