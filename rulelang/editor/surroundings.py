"""The names that are known at the cursor, with their types.

A finished check of an earlier text has the game's components and what each step is called with.
The lines around the cursor are put to a copy of that checker, so the rest need not be checked.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from rulelang.check import borders, coercion
from rulelang.check.scopes import Checking, Scope, reading
from rulelang.editor.cursor import Cursor
from rulelang.limits import Limits
from rulelang.link.uses import Uses
from rulelang.model import types
from rulelang.model.statements import Procedure
from rulelang.model.terms import Local, Term
from rulelang.model.types import Type
from rulelang.problems import NOWHERE, RulesError
from rulelang.syntax import tree
from rulelang.syntax.grammar import grammar
from rulelang.syntax.scanner import Word

_LONGEST_VALUE = Limits().nesting
_DEPTH = {"(": 1, "[": 1, ")": -1, "]": -1}


def scope_at(cursor: Cursor, checked: Checking) -> Scope:
    linked, heading = checked.linked, cursor.path[0].words
    homes = (s.home for s in linked.symbols if s.span.source.name == linked.name)
    scope = Scope(_copy(checked), next(homes, linked.game), procedure=Procedure("", NOWHERE))
    scope.in_scenario = heading[0].text == "scenario"
    _parameters(scope, heading)
    for line, below in zip(cursor.path, cursor.path[1:], strict=False):
        _binders(scope, line.words)
        for words in (each.words for each in line.children if each is not below):
            if words[0].text == "let" and words[1:]:
                _let(scope, words)
            elif "chooses" in (word.text for word in words):
                _binders(scope, words)
    _binders(scope, cursor.path[-1].words[:-1])
    _binders(scope, [*cursor.before * (cursor.start == "value"), *cursor.after])
    return scope


def _copy(checked: Checking) -> Checking:
    """With its own copy of all that checking a few more lines may add to."""
    rules = checked.rules
    return evolve(
        checked,
        rules=evolve(
            rules,
            procedures=list(rules.procedures),
            points=dict(rules.points),
            lendable={span: list(names) for span, names in rules.lendable.items()},
            memories=list(rules.memories),
            sought=set(rules.sought),
            clue_columns=dict(rules.clue_columns),
            warnings=[],
        ),
        instances=dict(checked.instances),
        memories=dict(checked.memories),
        uses=Uses(),
        problems=[],
        reported=set(),
        unfinished=set(),
        callers=[],
        lets=[],
        work=0,
    )


def term_of(scope: Scope, words: list[Word]) -> Term | None:
    """What these words come to, if they are a value."""
    if len(words) <= _LONGEST_VALUE and grammar().takes(words, "value"):
        scope.checking.problems.clear()
        with suppress(RulesError, borders.Wanted):
            scope.picks = []
            return scope.term(grammar().parse(words, "value"))
    return None


def operand_before(words: list[Word]) -> list[Word]:
    """The last name, with the dots and brackets that go with it."""
    depth = 0
    for position in reversed(range(len(words))):
        word, previous = words[position], words[position - 1] if position else None
        depth -= _DEPTH.get(word.text, 0)
        goes_on = previous and previous.span.end.column == word.span.column
        goes_on = goes_on and previous and (previous.kind == "name" or previous.text in ".)]")
        if depth <= 0 and not goes_on:
            return words[position:]
    return words


def _name(scope: Scope, word: Word, type: Type) -> None:
    scope.names[word.text] = reading(Local(word.text, type, word.span))


def _parameters(scope: Scope, heading: list[Word]) -> None:
    """A step, and a rule that is attached to it, know them as the step is first called."""
    texts = [word.text for word in heading]
    if texts[0] == "told" and texts[1:]:
        for local in _given(scope, texts[1]):
            scope.names[local.name] = reading(local)
    opening = texts.index("(") if "(" in texts else 0
    if not opening or "parameter" not in grammar().openings(
        heading[: opening + 1], "declaration", "name"
    ):
        return
    known = {local.name: local.type for local in _given(scope, texts[opening - 1])}
    is_measure = texts[opening - 1] in ("score", "hint", "side")
    depth = 0
    for previous, word in zip(heading[opening:], heading[opening + 1 :], strict=False):
        depth += _DEPTH.get(previous.text, 0)
        if not depth:
            break
        if depth == 1 and previous.text in ("(", ",") and word.kind == "name":
            _name(scope, word, known.get(word.text, types.PLAYER if is_measure else types.UNKNOWN))


def _given(scope: Scope, name: str) -> Iterator[Local]:
    """Those of the first call come last."""
    symbol = scope.home.find(name)
    for (called, _), instance in reversed(scope.checking.instances.items()):
        if called is symbol:
            yield from instance.parameters


def _binders(scope: Scope, words: list[Word]) -> None:
    """Each `name in source`."""
    words = words[-2 * _LONGEST_VALUE :]
    for position, word in enumerate(words[:-2]):
        symbol = scope.home.find(word.text)
        is_new = word.kind == "name" and not (symbol and symbol.word in ("piece", "die"))
        if is_new and words[position + 1].text == "in" and words[0].text != "option":
            source = term_of(scope, _source(words[position + 2 :][:_LONGEST_VALUE]))
            type = source.type if source else types.UNKNOWN
            if source and not type.is_many:
                type = coercion.many(scope, source).type
            _name(scope, word, type.item)


def _source(words: list[Word]) -> list[Word]:
    """As many of the words as make one value."""
    depth, ends = 0, []
    for position, word in enumerate(words):
        depth += _DEPTH.get(word.text, 0)
        if depth < 0 or (not depth and word.text in (",", "for", "where")):
            break
        ends += [position + 1] * (not depth)
    return next(
        (words[:end] for end in reversed(ends) if grammar().takes(words[:end], "value")), []
    )


def _let(scope: Scope, words: list[Word]) -> None:
    known = scope.names.get(words[1].text)
    if len(words) <= _LONGEST_VALUE and grammar().takes(words, "statement"):
        line = grammar().parse(words, "statement")
        scope.checking.problems.clear()
        with suppress(RulesError, borders.Wanted):
            scope.block([evolve(line, span=words[0].span)] if isinstance(line, tree.Let) else [])
    if scope.names.get(words[1].text) is known:
        _name(scope, words[1], types.UNKNOWN)
