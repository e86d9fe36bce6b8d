"""What may be written at the cursor. The grammar says what fits, and the checker what there is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rulelang.check.builtins import BUILTINS
from rulelang.check.scopes import Checking, Scope
from rulelang.editor import meanings, offers
from rulelang.editor.cursor import Cursor
from rulelang.editor.offers import Completion
from rulelang.editor.places import Place
from rulelang.editor.surroundings import operand_before, scope_at, term_of
from rulelang.link import files
from rulelang.model import types
from rulelang.model.components import COLOURS, SHAPES
from rulelang.model.types import Board, PieceKind, ValueKind
from rulelang.syntax.grammar import grammar
from rulelang.syntax.parser import cells, column_name
from rulelang.syntax.scanner import Word

_ATTACHED_TO = ("action", "to", "phase")
_DECLARED_AFTER = {
    **dict.fromkeys(("takes", "may take", "can", "or", "offered with", "told"), ("action",)),
    **dict.fromkeys(("change", "add to"), ("piece", "board")),
    **dict.fromkeys(("before", "after"), _ATTACHED_TO),
    "instead of": (*_ATTACHED_TO, "define"),
    "ahead of": ("rule",),
    "set": ("option",),
    "with": ("option",),
    **dict.fromkeys(("end", "expect ending"), ("ending",)),
    **dict.fromkeys(("is", "holds"), ("piece", "die")),
    **dict.fromkeys(("highest", "lowest"), ("track", "define")),
    "to each player": ("zone",),
    "remove": (),
}
"""Where the grammar wants a bare name: what that is declared with, by the keyword before it."""
_LIKELY_AFTER = {
    **dict.fromkeys(("from", "to", "under", "shuffle", "in", "arrange"), "zone"),
    **dict.fromkeys(("has", "has no", "roll", "all"), "piece"),
}
_LONGEST_PHRASE = 6


class Completions(NamedTuple):
    place: Place
    items: list[Completion]


def at(cursor: Cursor, checked: Checking) -> list[Completion]:
    """Those that start with what has been typed, and then those that have it further on."""
    scope = scope_at(cursor, checked)
    finder = {"line": _in_a_line, "quotes": _in_quotes, "row": _in_a_row}[cursor.inside]
    once: dict[str, Completion] = {}
    for item in finder(cursor, scope):
        once.setdefault(item.label, item)
    typed = cursor.typed.casefold()
    fitting = [item for item in once.values() if typed in item.label.casefold()]
    return sorted(fitting, key=lambda item: not item.label.casefold().startswith(typed))


def _in_a_line(cursor: Cursor, scope: Scope) -> list[Completion]:
    before, start = cursor.before, cursor.start
    keywords = _keywords(grammar().expected(before, start))
    ends = list(_ends_of_phrases(before, start))
    names = _names(cursor, scope)
    return [*ends, *names, *keywords] if before or start == "value" else [*keywords, *names]


def _keywords(expected: frozenset[str], written: str = "") -> list[Completion]:
    said = meanings.keywords()
    return [
        Completion(phrase, "keyword", said[phrase].text if phrase in said else "", rest)
        for phrase in sorted(expected.intersection(grammar().all_keywords))
        if phrase.startswith(written) and (rest := phrase.removeprefix(written))
    ]


def _ends_of_phrases(before: list[Word], start: str) -> Iterator[Completion]:
    """After `player may`, `take`."""
    for length in range(1, min(len(before), _LONGEST_PHRASE) + 1):
        written = "".join(f"{word.text} " for word in before[-length:])
        if any(phrase.startswith(written) for phrase in grammar().all_keywords):
            for item in _keywords(grammar().expected(before[:-length], start), written):
                yield item._replace(label=item.text)


def _keyword(cursor: Cursor) -> str:
    """The last one before the cursor."""
    return next(reversed(grammar().keywords(cursor.before, cursor.start).values()), "")


def _names(cursor: Cursor, scope: Scope) -> list[Completion]:
    before, keyword = cursor.before, _keyword(cursor)
    rules = grammar().openings(before, cursor.start, "name")
    first = before[0].text if before and cursor.start == "declaration" else ""
    if not rules:
        return []
    if cursor.last == "." and keyword != "to each player":
        return _after_a_dot(scope, operand_before(before[:-1]), first)
    if first in ("help", "label", "look", "told") and len(before) == 1:
        if first == "told":
            return offers.declared(scope, "action")
        return [*offers.declared(scope), *offers.values(scope)]
    if "look_trait" in rules:
        return offers.built_in([*COLOURS, *SHAPES])
    if "atom" in rules and "offer" in rules:
        usual = ["usual"] * ("instead" in (word.text for word in cursor.path[0].words))
        askers = [c for c in offers.locals_of(scope) if c.detail in ("", str(types.PLAYER))]
        return [
            *offers.declared(scope, "to"),
            *offers.built_in(["player", "seat", *usual]),
            *askers,
        ]
    if "atom" in rules:
        return _values(cursor, scope, keyword)
    if "pattern" in rules:
        return [*offers.declared(scope, "piece", "die"), *offers.locals_of(scope)]
    if "loan" in rules:
        return _lent(scope, before)
    if "parameter" in rules or "binder" in rules:
        return []
    return _bare_names(cursor, scope, keyword)


def _after_a_dot(scope: Scope, base: list[Word], first: str) -> list[Completion]:
    is_bare = len(base) == 1 and base[0].text not in scope.names
    symbol = scope.home.find(base[0].text) if is_bare else None
    meaning = scope.checking.meanings.get(symbol) if symbol else None
    if isinstance(meaning, ValueKind):
        return offers.values_of(meaning)
    if symbol and first in ("help", "label", "look"):
        if isinstance(meaning, PieceKind):
            return offers.columns(meaning.family())
        if symbol.word in ("action", "to", "define"):
            names = (name.text for name in symbol.declaration.parameter_names)
            return offers.plain(names, "name", f"a parameter of {base[0].text}")
        if isinstance(meaning, Board) and meaning.columns:
            return offers.columns([meaning])
    return offers.after_a_dot(scope, term_of(scope, base))


def _values(cursor: Cursor, scope: Scope, keyword: str) -> list[Completion]:
    before, found, best = cursor.before, offers.anything(scope), list[Completion]()
    follows = bool(keyword) and keyword.split()[-1] == cursor.last
    first = before[0].text if before else ""
    compared: list[Word] = []
    if follows and keyword in ("is", "is not", "has", "has no"):
        compared = operand_before(before[: -len(keyword.split())])
        best = offers.built_in(["empty"] * keyword.startswith("is"))
    elif first == "set" and cursor.last in ("to", "="):
        compared = before[1:-1]
    elif cursor.last in ("(", ","):
        found += _argument_names(scope, before)
    if compared and (other := term_of(scope, compared)):
        type = types.single(other.type)
        if isinstance(type, ValueKind):
            return [*offers.values_of(type), *found]
        if isinstance(type, PieceKind):
            best = offers.declared(scope, "piece", "die")
        elif type == types.PLAYER:
            best = offers.built_in(["player", "out", "playing"])
    if follows and first in ("set", "add", "subtract") and (first, keyword) != ("set", "to"):
        likely = "tracker" if keyword in ("set", "to", "from") else None
    else:
        likely = _LIKELY_AFTER.get(keyword) if follows else None
    if "instead" in (word.text for word in cursor.path[0].words):
        found += offers.built_in(["usual"])
    near = [c for c in found if likely and (c.kind in (likely, "name") or c.label == "player")]
    return [*best, *near, *found]


def _argument_names(scope: Scope, before: list[Word]) -> list[Completion]:
    depth = 0
    for callee, word in reversed(list(pairwise(before))):
        depth += (word.text == "(") - (word.text == ")")
        if depth > 0:
            symbol, builtin = scope.home.find(callee.text), BUILTINS.get(callee.text)
            names = [name.text for name in symbol.declaration.parameter_names] if symbol else []
            names += builtin.required if builtin and "adding" in builtin.required else ()
            return offers.plain((f"{n}:" for n in names), "name", f"a parameter of {callee.text}")
    return []


def _lent(scope: Scope, before: list[Word]) -> list[Completion]:
    opening = [word.text for word in before].index("(")
    if not (symbol := scope.home.find(before[opening - 1].text)):
        return []
    own = [name.text for name in symbol.declaration.parameter_names]
    names = [*own, *scope.checking.rules.lendable.get(symbol.span, ())]
    return offers.plain(names, "name", f"known to {symbol.name.text}")


def _bare_names(cursor: Cursor, scope: Scope, keyword: str) -> list[Completion]:
    before = cursor.before
    if keyword in _DECLARED_AFTER:
        players = offers.built_in(["players"] * (keyword == "with"))
        return [*offers.declared(scope, *_DECLARED_AFTER[keyword]), *players]
    if keyword == "use":
        return offers.plain(files.libraries(), "file", "a library")
    if keyword in ("waive", "by"):
        return offers.plain(scope.checking.requirements, "rule", "a requirement")
    if keyword in ("counted by", "room for"):
        return offers.columns(scope.components.any_piece.family())
    if keyword == "for each" and cursor.start == "declaration":
        holders = offers.built_in(["player", "team", "square"])
        return [*holders, *offers.declared(scope, "piece", "kind")]
    if len(before) == 2 and before[0].text == "replace":
        return offers.declared(scope, before[1].text)
    return []


def _in_quotes(cursor: Cursor, scope: Scope) -> list[Completion]:
    rules, keyword = grammar().openings(cursor.before, cursor.start, "text"), _keyword(cursor)
    own = files.path_of(scope.checking.linked.name)
    if "text" not in rules or "look_trait" in rules or "part" in rules:
        return []
    if cursor.start == "scenario_line" and cursor.last in ("plays", "expect"):
        return offers.declared(scope, "action")
    if rules & {"atom", "pattern", "loan"} or keyword == "remove":
        return offers.pieces(scope)
    if keyword == "from":
        sheets = (p.name for p in files.in_folder(own.parent) if p.suffix in (".csv", ".tsv"))
        return offers.plain(sheets, "file", "a sheet")
    if keyword in ("of", "scenarios for", "use"):
        near = (
            p.name for p in files.in_folder(own.parent) if p.suffix == files.SUFFIX and p != own
        )
        bundled = files.bundled_games() if keyword != "use" else ()
        return [
            *offers.plain(bundled, "file", "a bundled game"),
            *offers.plain(near, "file", "a file beside this one"),
        ]
    return []


def _in_a_row(cursor: Cursor, scope: Scope) -> list[Completion]:
    heading, rows = cursor.path[0], [line for line in cursor.path[0].children if line.is_row]
    named = (scope.meaning(word.text) for word in heading.words if word.kind == "name")
    holder = next((each for each in named if isinstance(each, PieceKind | Board)), None)
    if holder is None or not rows:
        return []
    is_edit = heading.words[0].text in ("change", "add")
    position = cursor.span.line_text.count("|", 0, cursor.span.column - 1) - 1
    if len(rows) == 1:
        # The heading that is being written has become a column too.
        known = [item for item in offers.columns([holder] * is_edit) if item.label != cursor.typed]
        return known if position else offers.built_in(["name"])
    if not position:
        is_change = heading.words[0].text == "change"
        found = offers.pieces(scope, holder) if is_change and isinstance(holder, PieceKind) else []
        return [item._replace(text=item.label) for item in found]
    titles = (cells(rows[0].words[0]) or [])[position : position + 1]
    type = types.single(holder.columns.get(column_name(titles[0]), types.TEXT)) if titles else None
    if isinstance(type, ValueKind):
        return offers.values_of(type)
    return offers.built_in(["yes", "no"] * (type == types.YES_NO))
