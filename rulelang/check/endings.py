"""How a game ends, and the numbers that say who is ahead."""

from __future__ import annotations

from rulelang.check import attributes, calls, names, statements
from rulelang.check.coercion import fit
from rulelang.check.expressions import condition, message
from rulelang.check.scopes import Checking, Scope, reading
from rulelang.link.namespaces import Symbol
from rulelang.model import types
from rulelang.model.rules import Ending, Local, Measure
from rulelang.syntax import tree


def declare_all(checking: Checking) -> None:
    rules = checking.rules
    for symbol in checking.linked.declared("ending"):
        scope = Scope(checking, symbol.home)
        if symbol.name.text == "unfinished":
            text = "`unfinished` is what a game that runs too long is called."
            scope.report("declared-twice", symbol.span, text, "Choose another name.")
        ending = Ending(symbol.name.text, checking.point(symbol.span, f"ending {symbol.name.text}"))
        checking.meanings[symbol] = ending
        rules.endings.append(ending)


def fill_all(checking: Checking) -> None:
    rules, game = checking.rules, checking.linked.game
    for symbol in checking.linked.declared("ending"):
        _fill(Scope(checking, symbol.home), symbol, checking.meanings[symbol])
    ranked = next((ending.measures[0] for ending in rules.endings if ending.measures), None)
    score, hint = (game.find(f"{word}:") for word in ("score", "hint"))
    rules.score = _measure(Scope(checking, game), score.name, score) if score else ranked
    rules.hint = _measure(Scope(checking, game), hint.name, hint) if hint else None
    if rules.score and ranked:
        rules.score = rules.score._replace(lowest_wins=ranked.lowest_wins)


def _fill(scope: Scope, symbol: Symbol, ending: Ending) -> None:
    declaration = symbol.declaration
    if declaration.condition:
        ending.condition, symbol.used = condition(scope, declaration.condition), True
    ending.message = message(scope, declaration.value)
    first = declaration.traits[0]
    if first.word in ("wins", "loses"):
        ending.outcome, ending.who = first.word, statements.players(scope, first.operands[0])
    elif first.word != "tie":
        ending.outcome, ending.ties_share = "ranking", bool(declaration.trait("ties share"))
        ending.measures = tuple(
            _measure(scope, name, scope.find(name.text))._replace(
                lowest_wins=trait.word == "lowest"
            )
            for trait in declaration.traits
            for name in trait.operands
            if isinstance(name, tree.Name)
        )


def _measure(scope: Scope, name: tree.Name, symbol: Symbol | None) -> Measure:
    who = Local("p", types.PLAYER, name.span)
    if symbol is None:
        value = names.not_found(
            scope, name, "no tracker or definition", scope.home.visible("track", "define")
        )
    elif symbol.word != "define":
        value = attributes.attribute(scope, reading(who), name, name.span)
    elif len(symbol.declaration.parameters) > 1:
        text = f"To give a number for each player, `{name.text}` must take just that player."
        value = scope.report("bad-measure", name.span, text)
    else:
        symbol.used = True
        args = (reading(who),) * len(symbol.declaration.parameters)
        value = calls.applied(scope, symbol, name, args, name.span)
    return Measure(name.text, who, fit(scope, value, types.NUMBER))
