"""Steps, actions and phases, with their special rules woven in at load time."""

from __future__ import annotations

from rulelang.check import calls, coercion, names, statements
from rulelang.check.expressions import bind, condition, message
from rulelang.check.scopes import Checking, Scope, reading
from rulelang.link.namespaces import WHAT, Symbol
from rulelang.model import types
from rulelang.model.rules import Local, Procedure, Requirement, Statement, Term
from rulelang.problems import did_you_mean
from rulelang.syntax import tree


def attach_hooks(checking: Checking) -> None:
    """Sort the special rules by what they attach to, in the order in which they apply."""
    for hook in checking.linked.declared("rule"):
        scope, name = Scope(checking, hook.home), hook.declaration.traits[0].operands[0]
        assert isinstance(name, tree.Name)
        target, hookable = hook.home.find(name.text), ("to", "action", "define", "phase")
        if target and target.word in hookable:
            _insert(scope, checking.hooks.setdefault(target, []), hook)
        elif target:
            text = f"`{name.text}` is {WHAT[target.word]}; a rule attaches to an action or a step."
            advice = "Attach it to what happens, and test the rest: `after turn when ...`."
            scope.report("bad-hook", name.span, text, advice)
        elif name.text not in checking.linked.removed:
            names.not_found(
                scope,
                name,
                "no action or step",
                hook.home.visible(*hookable),
                "A rule attaches to `setup`, `round`, `turn`, or a step or action by its name.",
            )


def _insert(scope: Scope, hooks: list[Symbol], hook: Symbol) -> None:
    ahead, position = hook.declaration.operand("ahead of"), len(hooks)
    if isinstance(ahead, tree.Name):
        rivals = {h.name.text: i for i, h in enumerate(hooks) if _timing(h) == _timing(hook)}
        if ahead.text in rivals:
            # Of several `instead of` rules, the last in the list has the first say.
            position = rivals[ahead.text] + (_timing(hook) == "instead of")
        else:
            text = f"No earlier `{_timing(hook)}` rule on the same thing is called `{ahead.text}`."
            scope.report("unknown-name", ahead.span, text, did_you_mean(ahead.text, rivals))
    hooks.insert(position, hook)
    limits = scope.checking.rules.limits
    if len(hooks) > limits.nesting:
        limits.refuse("nesting", hook.span)


def _timing(hook: Symbol) -> str:
    return hook.declaration.traits[0].word


def instance(
    caller: Scope, symbol: Symbol, call: tree.Name, given: dict[str, Term]
) -> Procedure | None:
    """The procedure for these argument types. An action picks the parameters not given."""
    checking = caller.checking
    key = (symbol, tuple((name, value.type) for name, value in given.items()))
    if (key, "guards") in checking.unfinished:
        text = f"Whether `{call.text}` is allowed depends on whether it is allowed."
        caller.report("circular-define", call.span, text)
        return None
    if key not in checking.instances:
        procedure = checking.instances[key] = Procedure(symbol.name.text, symbol.span)
        checking.rules.procedures.append(procedure)
        with checking.entering(call, procedure):
            scope = Scope(checking, symbol.home, procedure=procedure)
            if symbol.word == "action":
                _action(scope, symbol, procedure, given, key)
            else:
                kinds = tuple(value.type for value in given.values())
                procedure.parameters = calls.bind_parameters(scope, symbol.declaration, kinds)
                procedure.body = _woven(scope, symbol, procedure)
    found: Procedure = checking.instances[key]
    return found


def _action(
    scope: Scope, symbol: Symbol, action: Procedure, given: dict[str, Term], key: object
) -> None:
    scope.checking.unfinished.add((key, "guards"))
    parameters: list[Local] = []
    declaration = symbol.declaration
    for name, binder in zip(
        calls.parameter_names(declaration), declaration.parameters, strict=True
    ):
        calls.new_parameter(scope, name)
        if name.text in given:
            parameters.append(scope.bind(name, given[name.text].type))
        else:
            local, action.domains[local] = choice(scope, binder)
            parameters.append(local)
    action.parameters = tuple(parameters)
    guards = _guards(scope.inner(), declaration.body, None, action)
    for hook in scope.checking.hooks.get(symbol, ()):
        if _timing(hook) == "before" and _guard_count(hook.declaration.body):
            inner, when = _entered(scope, hook, symbol, action)
            guards += _guards(inner, hook.declaration.body, when, action, hook)
    action.guards = tuple(guards)
    scope.checking.unfinished.discard((key, "guards"))
    action.body = _woven(scope, symbol, action)


def choice(scope: Scope, binder: tree.Binder) -> tuple[Local, Term]:
    """Bring into scope a name whose value a player picks."""
    local, domain = bind(scope, binder, choice=True)
    if not local.name and domain.type != types.UNKNOWN:
        text = f"`{binder.target.span.text}` is a kind of piece: name what is picked otherwise."
        scope.report("declared-twice", binder.target.span, text)
    return local, domain


def _guard_count(body: tuple[tree.Statement, ...]) -> int:
    """How many opening lines decide whether a move is legal: up to their last `require`."""
    count = 0
    for position, line in enumerate(body, 1):
        if not isinstance(line, tree.Phrase) or line.word not in ("let", "require", "broken"):
            break
        count = position if line.word == "require" else count
    return count


def _guards(
    scope: Scope,
    body: tuple[tree.Statement, ...],
    when: Term | None,
    action: Procedure,
    hook: Symbol | None = None,
) -> list[Statement]:
    guards: list[Statement] = []
    for line in body[: _guard_count(body)]:
        assert isinstance(line, tree.Phrase)
        if line.word == "require":
            guards.append(_requirement(scope, line, action))
        else:
            guards += statements.block(scope, (line,), own_scope=False)
            if guards and guards[-1].verb == "do":
                text = "A step changes the game, so it cannot come before a `require`."
                scope.report("step-in-value", line.span, text)
    if hook is None:
        return guards
    point = scope.checking.point(hook.span, f"rule {hook.name.text}")
    return [Statement("when", hook.span, (when,) if when else (), point, tuple(guards))]


def _requirement(scope: Scope, line: tree.Phrase, action: Procedure) -> Statement:
    name, test_node, reason = line.operands
    assert isinstance(name, tree.Name)
    checking = scope.checking
    checking.requirements.add(name.text)
    test = condition(scope, test_node)
    point = checking.point(name.span, f"refusal by {name.text}")
    requirement = Requirement(name.text, message(scope, reason), point)
    waivers = [entry for entry in checking.linked.lines("waive") if entry[0].name.text == name.text]
    if not waivers:
        scope.names = coercion.narrowed(scope, test).names
    for waiver, home in waivers:
        excuse = Term("constant", types.YES_NO, waiver.span, detail=1)
        if waiver.condition:
            lent = {local.name: reading(local) for local in action.parameters}
            excuse = condition(Scope(checking, home, lent), waiver.condition)
        test = Term("or", types.YES_NO, test.span, (excuse, test))
    return Statement("require", line.span, (test,), requirement)


def _entered(
    scope: Scope, hook: Symbol, target: Symbol, procedure: Procedure
) -> tuple[Scope, Term | None]:
    inner = calls.borrowing(scope, hook, target, procedure.parameters)
    if hook.declaration.condition is None:
        return inner, None
    when = condition(inner, hook.declaration.condition)
    return coercion.narrowed(inner, when), when


def _woven(scope: Scope, symbol: Symbol, procedure: Procedure) -> tuple[Statement, ...]:
    is_action, gives = symbol.word == "action", symbol.word == "to"
    label = symbol.name.text if symbol.word == "phase" else f"{symbol.word} {symbol.name.text}"
    checking, start = scope.checking, scope.checking.work
    core = _layer(scope.inner(may_give=gives), symbol, label, is_action)
    core_work = checking.work - start
    layers: dict[str, tuple[Statement, ...]] = {"before": (), "after": ()}
    for hook in scope.checking.hooks.get(symbol, ()):
        timing = _timing(hook)
        inner, when = _entered(scope, hook, symbol, procedure)
        if timing == "instead of":
            inner = inner.inner(usual=core, usual_work=core_work, may_give=gives)
        start = checking.work
        layer = _layer(inner, hook, f"rule {hook.name.text}", is_action and timing == "before")
        otherwise = core if timing == "instead of" else ()
        if when:
            branches = [Statement("branch", hook.span, (when,), body=layer)]
            branches.append(Statement("branch", hook.span, body=otherwise))
            layer = (Statement("if", hook.span, body=tuple(branches)),)
        if timing == "instead of":
            core, core_work = layer, max(core_work, checking.work - start)
        else:
            layers[timing] += layer
    return (*layers["before"], *core, *layers["after"])


def _layer(scope: Scope, symbol: Symbol, label: str, guarded: bool) -> tuple[Statement, ...]:
    lines = symbol.declaration.body
    body: tuple[Statement, ...] = ()
    if guarded:
        for line in lines[: _guard_count(lines)]:
            assert isinstance(line, tree.Phrase)
            if line.word != "require":
                body += statements.block(scope, (line,), own_scope=False)
        lines = lines[_guard_count(lines) :]
    body += statements.block(scope, lines)
    return (Statement("layer", symbol.span, (), scope.checking.point(symbol.span, label), body),)
