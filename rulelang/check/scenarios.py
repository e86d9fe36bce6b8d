"""Check a scenario's lines against the game that it is about."""

from __future__ import annotations

from typing import assert_never

from rulelang.check import names
from rulelang.check.operands import condition, typed
from rulelang.check.scopes import Checking, Scope
from rulelang.model import scenarios as model
from rulelang.model.rules import OptionValue
from rulelang.model.statements import Layer, Procedure
from rulelang.model.types import PLAYER
from rulelang.problems import did_you_mean
from rulelang.syntax import tree


def settings(scenario: tree.Declaration) -> dict[str, OptionValue]:
    """The players and options after `with`, as they are written."""
    return {a.name.text: a.value.span.text.strip('"') for a in scenario.arguments if a.name}


def check(checking: Checking, declaration: tree.Declaration) -> model.Scenario:
    scope = Scope(checking, checking.linked.game, in_scenario=True)
    for setting in declaration.arguments:
        if setting.name and (option := scope.home.find(setting.name.text)):
            checking.uses.mention(setting.name.span, option.span)
    lines = [line for line in declaration.script if not isinstance(line, tree.Broken)]
    started = [line for line in lines if not isinstance(line, tree.DiceShow)][1:]
    for line in started:
        if isinstance(line, tree.Given) and line.empty_table:
            message = "An empty table must come first in its scenario."
            scope.report("bad-scenario", line.span, message)
    checked = tuple(_line(scope, line) for line in lines)
    return model.Scenario(declaration.name.text, declaration.span, checked)


def _line(scope: Scope, line: tree.ScenarioLine) -> model.ScenarioLine:
    span, checking = line.span, scope.checking
    match line:
        case tree.Given():
            inner = scope.inner()
            given = inner.procedure = Procedure("given", span)
            given.body = (Layer(span, None, inner.block(line.body)),)
            checking.rules.procedures.append(given)
            return model.Given(span, given, line.empty_table)
        case tree.GivenCount():
            number, most = int(line.number.value or 0), checking.rules.limits.turns
            if not 1 <= number <= most:
                message = f"A {line.of} has a number from 1 to {most:,}."
                scope.report("bad-scenario", line.number.span, message)
            return model.GivenCount(span, line.of, number)
        case tree.DiceShow():
            faces = (
                str(f.value) if isinstance(f, tree.Literal) else f.span.text for f in line.faces
            )
            return model.DiceShow(span, tuple(faces))
        case tree.TurnBegins():
            return model.TurnBegins(span)
        case tree.Plays():
            return model.Plays(span, typed(scope, line.who, PLAYER), str(line.move.value))
        case tree.Expect():
            return model.Expect(span, condition(scope, line.test))
        case tree.ExpectMove():
            by = _requirement(checking, line.refused_by) if line.refused_by else None
            return model.ExpectMove(span, str(line.move.value), line.allowed, by)
        case tree.ExpectHeard():
            return model.ExpectHeard(span, typed(scope, line.who, PLAYER), str(line.words.value))
        case tree.ExpectEnding():
            endings = [*scope.home.visible("ending"), "unfinished"]
            if line.name.text not in endings:
                names.not_found(scope, line.name, "no ending", endings)
            scope.find(line.name)
            return model.ExpectEnding(span, line.name.text)
    assert_never(line)


def _requirement(checking: Checking, name: tree.Name) -> str:
    for declared in checking.requirements.get(name.text, ()):
        checking.uses.mention(name.span, declared)
    if name.text not in checking.requirements:
        advice = did_you_mean(name.text, checking.requirements)
        checking.report("unknown-name", name.span, f"No `require` is called `{name.text}`.", advice)
    return name.text
