"""`about`, `help`, `label` and `told` lines: what they are about, and the values in them."""

from __future__ import annotations

from collections.abc import Collection

from rulelang.check import coercion, constants, names
from rulelang.check.operands import condition, spoken_value
from rulelang.check.scopes import Checking, Scope, reading
from rulelang.link.namespaces import WHAT, Symbol
from rulelang.model import terms, types
from rulelang.model.components import Series, Tracker, ZoneFamily
from rulelang.model.terms import Constant, Definition, Local, Term
from rulelang.model.types import Board, PieceKind, Sort, ValueKind, ZoneType
from rulelang.model.words import CardText, Purpose, Slot, Subject, Text
from rulelang.problems import Span, did_you_mean
from rulelang.syntax import tree

_PURPOSES: dict[str, Purpose] = {"about": "about", "help": "help", "label": "label", "told": "told"}
_CHANGING = (terms.TrackerOf, terms.ZoneOf, terms.Progress, terms.Face, terms.IsOut, terms.Can)


def check_all(checking: Checking) -> None:
    """A later line about the same thing takes the place of a base's."""
    said: dict[tuple[str, str, str], int] = {}
    for position, (line, home) in enumerate(checking.linked.nameless):
        if purpose := _PURPOSES.get(line.word):
            target = line.operand("of")
            key = line.span.source.name, purpose, target.span.text if target else ""
            if said.setdefault(key, line.span.line) != line.span.line:
                message = f"There is already such a `{purpose}` line, on line {said[key]}."
                checking.report("declared-twice", line.span, message, "Put them in one.")
            with checking.dressing(line.span) as outcome:
                found = _line(Scope(checking, home), purpose, line, position)
            checking.rules.words |= found if outcome.is_sound else {}
    for symbol in checking.linked.declared("rule", "define"):
        if ("help", symbol.span) in checking.rules.words:
            lists = _pieces_named_by(checking, symbol)
            checking.rules.card_texts += [CardText(pieces, symbol.span) for pieces in lists]


def _line(
    scope: Scope, purpose: Purpose, line: tree.Declaration, position: int
) -> dict[tuple[Purpose, Subject], Text]:
    target, rules = line.operand("of"), scope.checking.rules
    symbol = scope.home.find(target.text) if isinstance(target, tree.Name) else None
    found = subjects(scope, target) if target else [rules.span]
    slots: list[tree.Name] = []
    if purpose == "told" and target and found and not (symbol and symbol.word == "action"):
        what = WHAT[symbol.word] if symbol else "no action"
        message = f"`told` says how a move is told, and `{target.span.text}` is {what}."
        scope.report("wrong-use", target.span, message, "In a step, tell things with `say`.")
    elif symbol and (purpose == "told" or (purpose == "label" and symbol.word in ("to", "define"))):
        slots = symbol.declaration.parameter_names
        slots += [tree.Name("player")] if purpose == "told" else []
    parts = _parts(scope, line.value, {name.text: name.span for name in slots})
    if symbol and symbol.replaced_after(position, line.span):
        is_a_name = purpose == "label" and not any(isinstance(part, Slot) for part in parts)
        found = found if is_a_name else []
    text = Text(tuple(parts), scope.checking.is_borrowed(line.span))
    return {(purpose, subject): text for subject in found}


def subjects(scope: Scope, node: tree.Expression) -> list[Subject]:
    """What stands before the colon."""
    checking = scope.checking
    if isinstance(node, tree.Attribute) and isinstance(node.base, tree.Name):
        symbol = scope.home.find(node.base.text)
        if symbol and symbol.word != "kind":
            checking.uses.mention(node.base.span, symbol.span)
            return _members(scope, symbol, node.name)
    if isinstance(node, tree.Name) and (symbol := scope.home.find(node.text)):
        checking.uses.mention(node.span, symbol.span)
        meaning = checking.meanings.get(symbol)
        is_component = isinstance(
            meaning, PieceKind | Board | ZoneFamily | Tracker | ValueKind | Series
        )
        return [meaning if is_component else symbol.span]  # type: ignore[list-item]
    if isinstance(node, tree.Name) and node.text not in checking.values:
        names.not_found(scope, node, "nothing", [*scope.home.visible(), *checking.values])
        return []
    value = scope.term(node)
    if isinstance(value, Constant) and isinstance(value.type, ValueKind):
        return [(value.type, value.value)]
    if isinstance(value, Constant) and coercion.is_pattern(value):
        sort = coercion.sort_of(scope, value)
        return [] if sort is None else [sort.kind] if sort.designs is None else [*sort.designs]
    coercion.mismatch(scope, value, "the name of something in the game")
    return []


def _members(scope: Scope, symbol: Symbol, name: tree.Name) -> list[Subject]:
    """`Location.stones` is a column, and `bid.amount` a parameter."""
    checking, meaning = scope.checking, scope.checking.meanings.get(symbol)
    if not isinstance(meaning, PieceKind | Board):
        parameters = {each.text: each.span for each in symbol.declaration.parameter_names}
        if name.text in parameters:
            checking.uses.mention(name.span, parameters[name.text])
            return [parameters[name.text]]
        return _no_member(scope, symbol, name, "parameter", parameters)
    holders: list[PieceKind | Board] = (
        [*meaning.family()] if isinstance(meaning, PieceKind) else [meaning]
    )
    found = [(h, c) for h in holders if (c := scope.home.column(h.name, h.columns, name.text))]
    for heading in found:
        checking.uses.mention(name.span, checking.headings[heading])
    return [*found] or _no_member(
        scope, symbol, name, "column", [c for h in holders for c in h.columns]
    )


def _no_member(
    scope: Scope, symbol: Symbol, name: tree.Name, what: str, known: Collection[str]
) -> list[Subject]:
    if not (scope.home.excuses(name.text) or coercion.lost_rows(scope)):
        message = f"`{symbol.name.text}` has no {what} `{name.text}`."
        scope.report("unknown-attribute", name.span, message, did_you_mean(name.text, known))
    return []


def _parts(
    scope: Scope, node: tree.Expression | None, slots: dict[str, Span]
) -> list[str | Slot | Term]:
    assert isinstance(node, tree.Operation)
    if node.operator == "if":
        holds = constants.number(scope, condition(scope, node.operands[0]))
        either = [_parts(scope, side, slots) for side in node.operands[1:]]
        return either[0 if holds else 1]
    parts: list[str | Slot | Term] = []
    for template in node.operands:
        assert isinstance(template, tree.Template)
        parts += [" "] if parts else []
        parts += [p if isinstance(p, str) else _value(scope, p, slots) for p in template.parts]
    return parts


def _value(scope: Scope, node: tree.Expression, slots: dict[str, Span]) -> Slot | Term:
    if isinstance(node, tree.Name) and node.text in slots:
        scope.checking.uses.mention(node.span, slots[node.text])
        return Slot(node.text)
    for name, _ in tree.walk(node):
        if isinstance(name, tree.Name) and name.text in slots:
            message = f"Here `{{{name.text}}}` can only stand alone between its braces."
            return scope.report("bad-words", node.span, message, "To tell more, use `say`.")
    value = spoken_value(scope, node)
    if not isinstance(value, Constant) and changes_in_play(scope, value):
        message = "These words are settled before setup, but this changes during the game."
        advice = (
            "Use options, definitions and what is in `supply`. In play, tell things with `say`."
        )
        return scope.report("not-constant", node.span, message, advice)
    return value


def changes_in_play(scope: Scope, term: Term) -> bool:
    supply = scope.components.supply
    return any(
        isinstance(part, _CHANGING)
        or (isinstance(part, Constant) and isinstance(part.type, ZoneType) and part.value != supply)
        for part in terms.within(term)
    )


def _pieces_named_by(checking: Checking, symbol: Symbol) -> list[Term]:
    """Those that a rule's `when` names in quotes, or that pass a definition's test."""
    scope, span = Scope(checking, symbol.home), symbol.span
    supply = Constant(ZoneType(checking.components.any_piece), span, checking.components.supply)

    def in_supply(sort: Sort) -> Term:
        return coercion.selection(scope, Constant(sort, span, 0), supply, span)

    if symbol.word == "rule":
        heading = (*filter(None, [symbol.declaration.condition]), *symbol.declaration.traits)
        nodes = (node for node, _ in tree.walk(heading))
        quoted = (str(node.value) for node in nodes if isinstance(node, tree.Literal))
        designs = frozenset(d for name in quoted for d in checking.designs.get(name, ()))
        return [in_supply(Sort(checking.components.any_piece, designs))] if designs else []
    lists: list[Term] = []
    for (called, _), test in checking.instances.items():
        if called is symbol and isinstance(test, Definition) and test.body.type == types.YES_NO:
            match test.parameters:
                case [Local(type=PieceKind() as kind)] if not changes_in_play(scope, test.body):
                    piece = Local("", kind, span)
                    passes = terms.Defined(types.YES_NO, span, test, (reading(piece),))
                    lists.append(
                        terms.Where(types.list_of(kind), span, in_supply(Sort(kind)), piece, passes)
                    )
    return lists
