"""Calls. A definition, step or action is checked once for each combination of argument types."""

from __future__ import annotations

from collections.abc import Collection

from attrs import evolve

from rulelang.check import coercion, foresight, names, operators, options
from rulelang.check.builtins import BUILTINS
from rulelang.check.operands import condition
from rulelang.check.scopes import Lender, Scope, reading, unknown
from rulelang.link.arguments import link_names, match_arguments
from rulelang.link.namespaces import WHAT, Symbol
from rulelang.model import terms, types
from rulelang.model.terms import Definition, Local, Term
from rulelang.model.types import SubsetsType, Type
from rulelang.problems import Span, did_you_mean, rewriting
from rulelang.syntax import tree

_NO_VALUE = ("to", "action", "rule", "ending", "phase")
_ELSEWHERE = {"max": "highest", "min": "lowest", "len": "count", "length": "count", "size": "count"}


def named(scope: Scope, name: tree.Name, wanted: Type | None) -> Term:
    """A name that is neither a local nor a value of the expected kind."""
    if scope.home.borrows(name.text) and (own := names.value_or_square(scope, name)):
        return own
    symbol = scope.home.find(name.text)
    if symbol and symbol.word not in _NO_VALUE:
        scope.find(name)
    if symbol and symbol.word in ("define", "argument"):
        return defined(scope, symbol, tree.Call(name, (), span=name.span))
    if symbol and symbol.word == "option":
        options.settle(scope.checking, symbol)
    if symbol and symbol.word not in _NO_VALUE:
        return names.declared(scope, symbol, name.span)
    found = names.built_in(scope, name) or names.value_or_square(scope, name)
    if found is None and symbol and scope.find(name) and not scope.home.excuses(name.text):
        return names.declared(scope, symbol, name.span)
    return found or names.unknown_value(scope, name, wanted)


def call(scope: Scope, node: tree.Call, wanted: Type | None) -> Term:
    name, builtin = node.name, BUILTINS.get(node.name.text)
    symbol = scope.home.find(name.text)
    if symbol and (symbol.word == "define" or not builtin):
        scope.find(name)
    if symbol and symbol.word == "define":
        return defined(scope, symbol, node)
    if name.text == "times_seen":
        return foresight.times_seen(scope, node)
    if builtin:
        problems, parameters = scope.checking.problems, (*builtin.required, *builtin.optional)
        given = match_arguments(name, parameters, node.arguments, problems, builtin.optional)
        return (
            unknown(node.span)
            if given is None
            else builtin.check(scope, name.text, given, node.span)
        )
    if symbol and symbol.word == "to":
        message = f"`{name.text}` is a step: it changes the game, so it cannot be part of a value."
        advice = f"Give its result a name first: `let result = {node.span.text}`."
        return scope.report("step-in-value", name.span, message, advice)
    if symbol:
        return wrong_use(scope, name, symbol, "a definition")
    meant = _ELSEWHERE.get(name.text)
    candidates = [*scope.home.visible("define"), *BUILTINS, "times_seen"]
    return names.not_found(
        scope,
        name,
        "no definition",
        candidates,
        meant and rewriting(name.span, meant, "Did you mean `{}`?"),
    )


def wrong_use(scope: Scope, name: tree.Name, symbol: Symbol, wanted: str) -> Term:
    if scope.home.excuses(name.text):
        return unknown(name.span)
    advice = {
        "action": f"An action is offered to someone: `player takes {name.text}`.",
        "to": "To let a player pick it, declare it with `action` in place of `to`.",
        "rule": "A special rule happens by itself, whenever what it is attached to does.",
        "ending": f"To end the game, write `end {name.text}`.",
    }.get(symbol.word)
    message = f"`{name.text}` is {WHAT[symbol.word]}, but {wanted} belongs here."
    return scope.report("wrong-use", name.span, message, advice)


def arguments(
    scope: Scope, symbol: Symbol, node: tree.Call, optional: Collection[str] = ()
) -> dict[str, Term] | None:
    wanted = [name.text for name in symbol.declaration.parameter_names]
    given = match_arguments(node.name, wanted, node.arguments, scope.checking.problems, optional)
    link_names(node.arguments, symbol.declaration, scope.checking.uses)
    if given is None:
        problems = scope.checking.problems
        if problems[-1].code == "missing-argument" and (example := _example(scope, symbol, node)):
            advice = f"{problems[-1].suggestion}\nThe game itself has this line: {example}"
            problems[-1] = evolve(problems[-1], suggestion=advice)
        return None
    return {name: passable(scope, scope.term(value)) for name, value in given.items()}


def _example(scope: Scope, symbol: Symbol, call: tree.Call) -> str | None:
    """The last line of another file that calls it."""
    bodies = tuple(
        each.declaration
        for each in scope.checking.linked.symbols
        if each.span.source is symbol.span.source
    )
    calls = (node for node, _ in tree.walk(bodies) if isinstance(node, tree.Call))
    found = next((node for node in calls if node.name == call.name and node.arguments), None)
    is_elsewhere = found and found.span.source is not call.span.source
    return found.span.line_text.strip() if found and is_elsewhere else None


def passable(scope: Scope, value: Term) -> Term:
    """A term that can be given a name."""
    if isinstance(value, terms.OwnedBy):
        message = "`owned by` goes straight after `has`, `is` or `move`, or before `in`."
        advice = f"For one such piece, say where it is: `first({value.span.text} in ...)`."
        return scope.report("misplaced-owner", value.span, message, advice)
    return coercion.many(scope, value) if isinstance(value.type, SubsetsType) else value


def defined(scope: Scope, symbol: Symbol, node: tree.Call) -> Term:
    given = arguments(scope, symbol, node)
    if given is None:
        return unknown(node.span)
    return applied(scope, symbol, node.name, tuple(given.values()), node.span)


def applied(
    scope: Scope,
    symbol: Symbol,
    name: tree.Name,
    args: tuple[Term, ...],
    span: Span,
    whose: Term | None = None,
) -> Term:
    """`whose` takes the place of `player`, here and in the definitions that this one uses."""
    checking = scope.checking
    if whose := whose or names.local(scope, tree.Name("player", span=span)):
        args = (*args, whose)
    given = tuple(arg.type for arg in args)
    key = (symbol, tuple(("", type) for type in given))
    if symbol in checking.unfinished:
        message = f"`{name.text}` is defined in terms of itself."
        advice = "A `define` never changes. What goes up and down is kept in a `track`."
        if symbol.declaration.parameters:
            advice = (
                "To search step by step, use `spread`. To make a player take the most, let them"
                " move step by step, with `require most: taken ends up as high as possible`."
            )
        return scope.report("circular-define", name.span, message, advice)
    if key not in checking.instances:
        with checking.entering(name, symbol):
            checking.instances[key] = _definition(Scope(checking, symbol.home), symbol, given)
    definition = checking.instances[key]
    assert isinstance(definition, Definition)
    if definition.body.type.is_static or definition.body.type == types.UNKNOWN:
        return terms.placed(definition.body, span)
    return terms.Defined(definition.body.type, span, definition, args)


def _definition(scope: Scope, symbol: Symbol, given: tuple[Type, ...]) -> Definition:
    declaration = symbol.declaration
    own = len(declaration.parameters)
    parameters = bind_parameters(scope, declaration, given[:own])
    whose = tuple(Local("player", types.PLAYER, symbol.span) for _ in given[own:])
    scope.names |= {local.name: reading(local) for local in whose}
    body = passable(scope, scope.term(declaration.value))
    if symbol.word == "define" and not body.type.is_static:
        body = _marked(scope, symbol, "define", body)
    for hook in scope.checking.hooks.get(symbol, ()):
        inner = borrowing(scope, hook, symbol, parameters)
        inner.names["usual"] = body
        inner.names |= {local.name: reading(local) for local in whose}
        guard = occasion(inner, hook, parameters)
        inner = coercion.narrowed(inner, guard) if guard else inner
        match hook.declaration.body:
            case (tree.Give(value),) if hook.declaration.trait("instead of"):
                changed = _marked(
                    scope, hook, "rule", passable(inner, inner.term(value, body.type))
                )
                body = (
                    operators.either(inner, guard, changed, body, hook.span) if guard else changed
                )
            case (tree.Broken(),) | ():
                pass
            case _:
                message = (
                    f"`{symbol.name.text}` is a definition, so a rule can only give another value."
                )
                advice = "Attach it with `instead of`, and write one line under it: `give ...`."
                scope.report("bad-hook", hook.span, message, advice)
    return Definition(symbol.name.text, symbol.span, parameters + whose, body)


def _marked(scope: Scope, symbol: Symbol, word: str, body: Term) -> Term:
    if symbol.declaration.trait("measure") or body.type.is_static:
        return body
    point = scope.checking.point(symbol.span, f"{word} {symbol.name.text}")
    return terms.Marked(body.type, body.span, point, body)


def bind_parameters(
    scope: Scope, declaration: tree.Declaration, given: tuple[Type, ...]
) -> tuple[Local, ...]:
    for parameter in declaration.parameters:
        if parameter.source:
            message = "Only an action says with `in` what its parameters may be."
            scope.report("misplaced-domain", parameter.source.span, message)
    return tuple(
        scope.bind(new_parameter(scope, name), type)
        for name, type in zip(declaration.parameter_names, given, strict=True)
    )


def new_parameter(scope: Scope, name: tree.Name) -> tree.Name:
    if name.text in scope.names:
        scope.report("declared-twice", name.span, f"Two parameters are called `{name.text}`.")
    return name


def borrowing(scope: Scope, hook: Symbol, target: Symbol, parameters: tuple[Local, ...]) -> Scope:
    """The scope of a special rule: it sees only the parameters that it names."""
    inner = Scope(scope.checking, hook.home, procedure=scope.procedure)
    lent = {local.name: local for local in parameters}
    inner.lender = Lender(
        hook.declaration, (*lent, *scope.checking.rules.lendable.get(target.span, ()))
    )
    for name in hook.declaration.parameter_names:
        if name.text in lent:
            scope.checking.uses.mention(name.span, lent[name.text].span)
            inner.names[name.text] = scope.names.get(name.text) or reading(lent[name.text])
            continue
        known = list(dict.fromkeys(inner.lender.names))
        offered = f"It has `{'`, `'.join(known)}`." if known else "It has none."
        message = f"`{target.name.text}` has no parameter `{name.text}` for this rule to borrow."
        advice = did_you_mean(name.text, known) or offered
        inner.names[name.text] = scope.report("unknown-parameter", name.span, message, advice)
    return inner


def occasion(scope: Scope, hook: Symbol, parameters: tuple[Local, ...]) -> Term | None:
    """When a special rule applies: for the card in its brackets, and by its `when`."""
    test: Term | None = None
    for card in (trait for trait in hook.declaration.traits if trait.word == "card"):
        name = scope.term(card.operands[0])
        if not (sort := coercion.sort_of(scope, name)):
            return unknown(card.span)
        pieces = [p for p in parameters if isinstance(types.single(p.type), types.PieceKind)]
        pieces = [p for p in pieces if coercion.overlap(types.kind_of_pieces(p.type), sort.kind)]
        # A step that is given several kinds is checked for each, and not all may be this card's.
        found: Term = terms.Constant(types.YES_NO, card.span, 0)
        for piece in pieces[:1]:
            scope.checking.cards_met.add(card.span)
            piece.uses += 1
            compare = operators.has if piece.type.is_many else coercion.matching
            found = compare(scope, reading(piece), name, card.span)
        test = terms.And(types.YES_NO, card.span, test, found) if test else found
    if hook.declaration.condition is None:
        return test
    when = condition(
        coercion.narrowed(scope.only_if(test), test) if test else scope, hook.declaration.condition
    )
    return terms.And(types.YES_NO, when.span, test, when) if test else when
