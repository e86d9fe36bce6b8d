"""What the page's forms and grids show: options, numbers, tables, and where a rule can attach."""

from __future__ import annotations

from typing import Any

from rulelang.check.checker import examine
from rulelang.limits import Limits
from rulelang.link.files import Files
from rulelang.link.linker import Linked, link
from rulelang.link.namespaces import Symbol
from rulelang.model.rules import Option, Rules
from rulelang.model.words import Purpose, Subject
from rulelang.play.words import capital, plural, spoken
from rulelang.problems import RulesError
from rulelang.syntax import tree
from rulelang.syntax.parser import column_name

Data = dict[str, Any]


def linked_draft(name: str, text: str) -> Linked:
    """Raises RulesError only if nothing can be made of it."""
    return link(name, Files(Limits(), {name: text}), Limits())


def forms(name: str, text: str) -> Data | None:
    try:
        linked = linked_draft(name, text)
    except RulesError:
        return None
    rules = examine(linked).rules
    own = [symbol for symbol in linked.symbols if not symbol.span.source.in_library]
    sets = {d.name.text for d in linked.edits if d.word == "set" and d.span.source.name == name}
    return {
        "options": [_option(rules, each, each.name in sets) for each in rules.options.values()],
        "numbers": [
            _entry(rules, symbol) | {"value": value, "is_changed": _is_replaced(symbol, name)}
            for symbol in own
            if (value := plain_number(symbol.declaration)) is not None
        ],
        "tables": [
            _table(rules, symbol, name)
            for symbol in own
            if symbol.word == "piece" and symbol.declaration.table and not symbol.is_removed
        ],
        "moments": [
            _entry(rules, symbol)
            | {
                "kind": symbol.word,
                "borrowed": [n.text for n in symbol.declaration.parameter_names],
            }
            for word in ("phase", "action", "to")
            for symbol in own
            if symbol.word == word
            and (word == "phase" or symbol.span.source.name != name or linked.heading == "game")
        ],
    }


def plain_number(declaration: tree.Declaration) -> int | None:
    """Of `define hand_limit = 9`."""
    value = declaration.value
    is_plain = declaration.word == "define" and not declaration.parameters
    if is_plain and isinstance(value, tree.Literal) and type(value.value) is int:
        return value.value
    return None


def _is_replaced(symbol: Symbol, name: str) -> bool:
    return symbol.declaration.replaces and symbol.span.source.name == name


def _words(rules: Rules, purpose: Purpose, subject: Subject) -> str:
    """Words that have values in them would need the game to be run."""
    text = rules.words.get((purpose, subject))
    parts = text.parts if text else ()
    return "".join(part if isinstance(part, str) else "…" for part in parts)


def _entry(rules: Rules, symbol: Symbol) -> Data:
    name, label = symbol.name.text, _words(rules, "label", symbol.span)
    label = label if label and "…" not in label else spoken(name)
    return {"name": name, "label": capital(label), "help": _words(rules, "help", symbol.span)}


def _option(rules: Rules, option: Option, is_changed: bool) -> Data:
    choices = option.choices
    allowed: Data = {"choices": choices}
    if isinstance(choices, range):
        allowed = {"least": choices.start, "most": choices.stop - 1}
    return allowed | {
        "name": option.name,
        "label": capital(_words(rules, "label", option.span) or spoken(option.name)),
        "help": _words(rules, "help", option.span) or option.help,
        "value": option.value,
        "is_changed": is_changed,
    }


def _table(rules: Rules, symbol: Symbol, name: str) -> Data:
    heading, *rows = symbol.declaration.table
    kinds = rules.components.any_piece.family()
    kind = next((kind for kind in kinds if kind.name == symbol.name.text), None)
    is_own = symbol.span.source.name == name

    def words(purpose: Purpose, column: str) -> str:
        return _words(rules, purpose, (kind, column)) if kind else ""

    columns = [column_name(cell) for cell in heading.cells]
    return {
        "kind": symbol.name.text,
        "label": capital(
            plural((kind and _words(rules, "label", kind)) or spoken(symbol.name.text).lower())
        ),
        "columns": [
            {"name": c, "label": words("label", c) or spoken(c), "help": words("help", c)}
            | {"is_mere_words": (kind, c) in rules.mere_words}
            for c in columns
        ],
        "rows": [
            [
                {"text": c.text, "is_changed": not is_own and c.span.source.name == name}
                for c in row.cells
            ]
            for row in rows
        ],
    }
