"""Check a scenario's lines against the game that it is about."""

from __future__ import annotations

from rulelang.check import names, statements
from rulelang.check.expressions import condition, typed
from rulelang.check.scopes import Checking, Scope
from rulelang.model import types
from rulelang.model.rules import OptionValue, Procedure, Scenario, ScenarioLine, Statement
from rulelang.problems import did_you_mean
from rulelang.syntax import tree


def settings(scenario: tree.Declaration) -> dict[str, OptionValue]:
    """The players and options after `with`, as they are written."""
    return {a.name.text: a.value.span.text.strip('"') for a in scenario.arguments if a.name}


def check(checking: Checking, declaration: tree.Declaration) -> Scenario:
    scope = Scope(checking, checking.linked.game, in_scenario=True)
    lines = [
        line for line in declaration.body if isinstance(line, tree.Phrase) and line.word != "broken"
    ]
    checked = tuple(_line(scope, line) for line in lines)
    for position, line in enumerate(lines):
        if line.word == "given an empty table" and any(
            e.word != "dice show" for e in lines[:position]
        ):
            scope.report(
                "bad-scenario", line.span, "An empty table must come first in its scenario."
            )
    return Scenario(declaration.name.text, declaration.span, checked)


def _line(scope: Scope, line: tree.Phrase) -> ScenarioLine:
    word, span = line.word, line.span
    if word.startswith("given"):
        procedure = Procedure("given", span)
        body = statements.block(scope.inner(procedure=procedure), line.body)
        procedure.body = (Statement("layer", span, body=body),)
        scope.checking.rules.procedures.append(procedure)
        return ScenarioLine(word, span, procedure=procedure)
    if word == "expect":
        return ScenarioLine(word, span, terms=(condition(scope, line.operands[0]),))
    operands = [operand for operand in line.operands if operand]
    who = (typed(scope, operands.pop(0), types.PLAYER),) if word in ("plays", "hears") else ()
    texts = tuple(str(o.value) if isinstance(o, tree.Literal) else o.span.text for o in operands)
    endings = [*scope.home.visible("ending"), "unfinished"]
    if word == "ending" and texts[0] not in endings:
        names.not_found(scope, tree.Name(texts[0], span=operands[0].span), "no ending", endings)
    if word == "refused" and texts[1:] and texts[1] not in scope.checking.requirements:
        advice = did_you_mean(texts[1], scope.checking.requirements)
        scope.report(
            "unknown-name", operands[1].span, f"No `require` is called `{texts[1]}`.", advice
        )
    return ScenarioLine(word, span, texts, who)
