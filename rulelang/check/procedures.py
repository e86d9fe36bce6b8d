"""Steps, actions and phases, with their special rules woven in at load time."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import evolve

from rulelang.check import calls, coercion, foresight, names
from rulelang.check.operands import bind, condition, message, typed
from rulelang.check.scopes import Call, Checking, Scope, reading, unknown
from rulelang.link.namespaces import WHAT, Symbol
from rulelang.model import terms, types
from rulelang.model.statements import Body, Branch, Do, If, Layer, Let, Pick, Procedure
from rulelang.model.terms import Action, Guard, Local, Offer, Term
from rulelang.problems import Problem, Span, did_you_mean, listing, rewriting
from rulelang.syntax import tree


def attach_hooks(checking: Checking) -> None:
    """Sort the special rules by what they attach to, in the order in which they apply."""
    for hook in checking.linked.declared("rule"):
        scope, name = Scope(checking, hook.home), hook.declaration.traits[0].operands[0]
        assert isinstance(name, tree.Name)
        target, hookable = hook.home.find(name.text), ("to", "action", "define", "phase")
        if target:
            checking.uses.mention(name.span, target.span)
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


def attach_companions(checking: Checking) -> None:
    for action in checking.linked.declared("action"):
        scope, trait = Scope(checking, action.home), action.declaration.trait("offered with")
        for name in trait.operands if trait else ():
            assert isinstance(name, tree.Name)
            if (anchor := action.home.find(name.text)) and anchor.word == "action":
                checking.uses.mention(name.span, anchor.span)
                checking.companions.setdefault(anchor, []).append(action)
            elif anchor:
                calls.wrong_use(scope, name, anchor, "an action")
            elif not is_removed(scope, name):
                names.not_found(scope, name, "no action", action.home.visible("action"))


def is_removed(scope: Scope, name: tree.Name) -> bool:
    """Whether a later file has taken it away, so that this mention of it falls silent."""
    removal = scope.checking.linked.removed.get(name.text)
    return bool(
        removal and removal.source is not name.span.source and not scope.home.find(name.text)
    )


def _insert(scope: Scope, hooks: list[Symbol], hook: Symbol) -> None:
    ahead, position = hook.declaration.operand("ahead of"), len(hooks)
    if isinstance(ahead, tree.Name) and not is_removed(scope, ahead):
        rivals = {h.name.text: i for i, h in enumerate(hooks) if _timing(h) == _timing(hook)}
        other = scope.home.find(ahead.text)
        index = rivals.get(other.name.text if other else ahead.text)
        if index is not None:
            scope.checking.uses.mention(ahead.span, hooks[index].span)
            # Of several `instead of` rules, the last in the list has the first say.
            position = index + (_timing(hook) == "instead of")
        else:
            text = f"No earlier `{_timing(hook)}` rule on the same thing is called `{ahead.text}`."
            scope.report("unknown-name", ahead.span, text, did_you_mean(ahead.text, rivals))
    hooks.insert(position, hook)
    limits = scope.checking.rules.limits
    if len(hooks) > limits.definitions:
        limits.refuse("definitions", hook.span)


def _timing(hook: Symbol) -> str:
    return hook.declaration.traits[0].word


def instance(
    caller: Scope, symbol: Symbol, call: tree.Name, given: dict[str, Term]
) -> Procedure | None:
    """The procedure for these argument types. An action picks the parameters not given.

    What its special rules borrow from around the call is added to `given`.
    """
    checking = caller.checking
    own = {name.text for name in symbol.declaration.parameter_names}
    around = checking.rules.lendable.setdefault(symbol.span, list(caller.names))
    around[:] = [name for name in around if name in caller.names and name not in own]
    for hook in checking.hooks.get(symbol, ()):
        for name in hook.declaration.parameter_names:
            if name.text not in own and (lent := names.local(caller, name)):
                given[name.text] = lent
    key = (symbol, tuple((name, value.type) for name, value in given.items()))
    if key in checking.unfinished:
        text = f"Whether `{call.text}` is allowed depends on whether it is allowed."
        caller.report("circular-define", call.span, text)
        return None
    if key not in checking.instances:
        procedure = checking.instances[key] = Procedure(symbol.name.text, symbol.span)
        checking.rules.procedures.append(procedure)
        with checking.entering(call, procedure):
            _fill(checking, symbol, procedure, key)
    found = checking.instances[key]
    assert isinstance(found, Procedure)
    return found


def _fill(checking: Checking, symbol: Symbol, procedure: Procedure, key: Call) -> None:
    """Check its lines, and again for as long as that shows a type to be wider than was thought."""
    instances, problems = len(checking.instances), len(checking.problems)
    while True:
        scope = Scope(checking, symbol.home, procedure=procedure)
        if symbol.word == "action":
            _action(scope, symbol, procedure, key)
        else:
            given = tuple(type for _, type in key[1])[: len(symbol.declaration.parameters)]
            own = calls.bind_parameters(scope, symbol.declaration, given)
            procedure.parameters = own + _borrowed(symbol, key)
        procedure.body = _woven(scope, symbol, procedure)
        if procedure not in checking.outdated:
            return
        checking.outdated.remove(procedure)
        checking.forget_instances(instances)
        checking.forget_problems(problems)
        procedure.callees, procedure.size = [], 0


def _borrowed(symbol: Symbol, key: Call) -> tuple[Local, ...]:
    own = {name.text for name in symbol.declaration.parameter_names}
    return tuple(Local(name, type, symbol.span) for name, type in key[1] if name not in own)


def offer(scope: Scope, node: tree.Call) -> tuple[Offer, Procedure] | None:
    """An action as it is offered here, and what it does."""
    symbol = scope.find(node.name)
    if symbol is None:
        names.not_found(
            scope,
            node.name,
            "no action",
            scope.home.visible("action"),
            f"Say what it does under a line `action {node.name.text}:`.",
        )
        return None
    if symbol.word != "action":
        calls.wrong_use(scope, node.name, symbol, "an action")
        return None
    parameters = symbol.declaration.parameters
    open_ = [p.target.text for p in parameters if p.source and isinstance(p.target, tree.Name)]
    unfixed = [name.text for name in symbol.declaration.parameter_names if name.text not in open_]
    if unfixed and not node.arguments:
        message = f"Nothing says what `{unfixed[0]}` is when `{node.name.text}` is taken here."
        advice = (
            f"To let the player pick, write `{unfixed[0]} in ...` on line {symbol.span.line}.\n"
            f"To decide it for them, write `{node.name.text}(...)` here."
        )
        scope.report("missing-argument", node.span, message, advice)
        return None
    given = calls.arguments(scope, symbol, node, open_)
    return None if given is None else _offered(scope, symbol, node.name, given, node.span)


def _offered(
    scope: Scope, symbol: Symbol, name: tree.Name, given: dict[str, Term], span: Span
) -> tuple[Offer, Procedure] | None:
    effect = instance(scope, symbol, name, given)
    if effect is None or effect.action is None:
        return None
    fixed = {p: given[p.name] for p in effect.parameters if p.name in given}
    return Offer(effect.action, fixed, span), effect


def offers(scope: Scope, nodes: Sequence[tree.Call]) -> list[tuple[Offer, Procedure]]:
    """Those of one line, and then those that are `offered with` them."""
    nodes = [node for node in nodes if not is_removed(scope, node.name)]
    found = [pair for node in nodes if (pair := offer(scope, node))]
    known = {p.name: term for each, _ in found for p, term in each.fixed.items()}
    symbols = [scope.home.find(node.name.text) for node in nodes]
    for symbol in symbols:
        for extra in scope.checking.companions.get(symbol, ()) if symbol else ():
            if extra not in symbols:
                symbols.append(extra)
                scope.checking.uses.needed.add(extra.span)
                found += filter(None, [_companion(scope, extra, known)])
    return [
        pair
        for pair in found
        if not any(scope.checking.is_gone(types.single(p.type)) for p in pair[1].parameters)
    ]


def _companion(
    scope: Scope, action: Symbol, known: dict[str, Term]
) -> tuple[Offer, Procedure] | None:
    """What it does not pick, it takes by name from where it is offered."""
    given, declaration = dict[str, Term](), action.declaration
    for name, parameter in zip(declaration.parameter_names, declaration.parameters, strict=True):
        if parameter.source:
            continue
        if not (value := known.get(name.text) or names.local(scope, name)):
            there = list(dict.fromkeys([*known, *scope.names]))
            advice = f"To let the player pick, write `{name.text} in ...`."
            advice += f" Known there: {listing(f'`{each}`' for each in there)}." * bool(there)
            message = f"Nothing is called `{name.text}` where this is offered."
            value = scope.report(
                "unknown-parameter", name.span, message, did_you_mean(name.text, there) or advice
            )
        given[name.text] = value
    return _offered(scope, action, action.name, given, action.span)


def _action(scope: Scope, symbol: Symbol, procedure: Procedure, key: Call) -> None:
    scope.checking.unfinished.add(key)
    action, given = Action(procedure.name, procedure.span), dict(key[1])
    parameters: list[Local] = []
    declaration = symbol.declaration
    for name, binder in zip(declaration.parameter_names, declaration.parameters, strict=True):
        calls.new_parameter(scope, name)
        if name.text in given:
            parameters.append(scope.bind(name, given[name.text]))
        else:
            local, action.domains[local] = choice(scope, binder)
            parameters.append(local)
    procedure.action, procedure.parameters = action, (*parameters, *_borrowed(symbol, key))
    guards = _guards(scope.inner(), declaration.body, procedure)
    for hook in scope.checking.hooks.get(symbol, ()):
        if _timing(hook) == "before" and _guard_count(hook.declaration.body):
            inner, when = _entered(scope, hook, symbol, procedure)
            added = _guards(inner, hook.declaration.body, procedure, when)
            point = scope.checking.point(hook.span, f"rule {hook.name.text}")
            guards.append(terms.SpecialGuards(point, when, tuple(added)))
    action.guards = tuple(guards)
    scope.checking.unfinished.discard(key)


def choice(scope: Scope, binder: tree.Binder) -> tuple[Local, Term]:
    """Bring into scope a name whose value a player picks."""
    local, domain = bind(scope, binder, choice=True)
    if not local.name and domain.type != types.UNKNOWN:
        text = f"`{binder.target.span.text}` is a kind of piece: name what is picked otherwise."
        assert binder.source
        name = re.sub(r"\W+", "_", binder.target.span.text).strip("_").lower()
        name = f"picked_{name}" if name == binder.target.span.text else name
        among = binder.target.span.through(binder.source.span)
        scope.report(
            "declared-twice",
            binder.target.span,
            text,
            rewriting(among, f"{name} in ({among.text})"),
        )
        scope.names[name] = unknown(binder.span)
    return local, domain


def _guard_count(body: tuple[tree.Statement, ...]) -> int:
    """How many opening lines decide whether a move is legal: up to their last `require`."""
    count = 0
    for position, line in enumerate(body, 1):
        if not isinstance(line, tree.Let | tree.Require | tree.Broken):
            break
        count = position if isinstance(line, tree.Require) else count
    return count


def _guards(
    scope: Scope, body: tuple[tree.Statement, ...], action: Procedure, when: Term | None = None
) -> list[Guard]:
    guards: list[Guard] = []
    for line in body[: _guard_count(body)]:
        if isinstance(line, tree.Require):
            scope.checking.rules.looks_ahead |= bool(line.afterwards or line.aim)
            if line.aim:
                _aim(scope, line, action, when)
            else:
                guards.append(_requirement(scope, line, action))
            continue
        match scope.block([line]):
            case [Let() as let]:
                guards.append(terms.Binding(let.local, let.value))
            case [Do()]:
                text = "A step changes the game, so it cannot come before a `require`."
                scope.report("step-in-value", line.span, text)
            case [Pick(), *_]:
                text = "Whether a move is allowed cannot depend on chance."
                scope.report(
                    "misplaced-random", line.span, text, "Put this after the `require` lines."
                )
    return guards


def _requirement(scope: Scope, line: tree.Require, action: Procedure) -> Guard:
    test, requirement = condition(scope, line.test), _named(scope, line)
    excuses = list(_excuses(scope, line.name, action))
    if not (excuses or line.afterwards):
        scope.names = coercion.narrowed(scope, test).names
    for excuse in excuses:
        test = terms.Or(types.YES_NO, test.span, excuse, test)
    return terms.Require(test, requirement, line.afterwards)


def _aim(scope: Scope, line: tree.Require, effect: Procedure, when: Term | None) -> None:
    value, requirement, action = (
        typed(scope, line.test, types.NUMBER),
        _named(scope, line),
        effect.action,
    )
    assert action
    for excuse in _excuses(scope, line.name, effect):
        if isinstance(excuse, terms.Constant) and excuse.value:
            return
        applies = terms.Not(types.YES_NO, excuse.span, excuse)
        when = terms.And(types.YES_NO, when.span, when, applies) if when else applies
    if name := foresight.outside_name(value) or (when and foresight.outside_name(when)):
        text = f"All moves are compared by this, so it cannot depend on `{name.span.text}`."
        advice = "Count what the turn leaves on the table, such as `count(player.captured)`."
        scope.report("bad-aim", name.span, text, advice)
    elif action.aim:
        text = f"`{action.name}` already aims at something, in `{action.aim.requirement.name}`."
        advice = "Make one number of the two, such as `10 * kings + men`, or `waive` the other."
        scope.report("bad-aim", line.span, text, advice)
    elif line.afterwards:
        text = "`ends up` already looks ahead, as far as the end of the turn."
        scope.report("bad-aim", line.span, text, "Leave out `afterwards`.")
    else:
        action.aim = terms.Aim(value, line.aim == "low", when, requirement)


def _named(scope: Scope, line: tree.Require) -> terms.Requirement:
    name, checking = line.name, scope.checking
    if name.text == "afterwards" and name.span not in checking.requirements.get(name.text, ()):
        text = (
            "Here `afterwards` is only the requirement's name, so the test is made before the move."
        )
        advice = rewriting(name.span, "allowed afterwards", "Give it a name first: `require {}:`.")
        checking.rules.warnings.append(
            Problem("unnamed-require", name.span, text, advice, warning=True)
        )
    checking.requirements.setdefault(name.text, set()).add(name.span)
    point = checking.point(name.span, f"refusal by {name.text}")
    return terms.Requirement(name.text, message(scope, line.reason), point)


def _excuses(scope: Scope, name: tree.Name, action: Procedure) -> Iterator[Term]:
    checking = scope.checking
    waivers = checking.linked.lines("waive") if scope.home.may_waive(name.text) else []
    for waiver, home in (entry for entry in waivers if entry[0].name.text == name.text):
        checking.uses.mention(waiver.name.span, name.span)
        excuse: Term = terms.Constant(types.YES_NO, waiver.span, 1)
        if waiver.condition:
            lent: dict[str, Term] = {local.name: reading(local) for local in action.parameters}
            excuse = condition(Scope(checking, home, lent), waiver.condition)
        yield excuse


def _entered(
    scope: Scope,
    hook: Symbol,
    target: Symbol,
    procedure: Procedure,
    picks: list[Pick] | None = None,
) -> tuple[Scope, Term | None]:
    inner = calls.borrowing(scope, hook, target, procedure.parameters)
    inner.picks = picks
    when = calls.occasion(inner, hook, procedure.parameters)
    inner.picks = None
    return coercion.narrowed(inner, when) if when else inner, when


def _woven(scope: Scope, symbol: Symbol, procedure: Procedure) -> Body:
    is_action, gives = symbol.word == "action", symbol.word == "to"
    label = symbol.name.text if symbol.word == "phase" else f"{symbol.word} {symbol.name.text}"
    checking, start = scope.checking, scope.checking.work
    core = _layer(evolve(scope.inner(), may_give=gives), symbol, label, is_action)
    core_work = checking.work - start
    layers: dict[str, Body] = {"before": (), "after": ()}
    for hook in scope.checking.hooks.get(symbol, ()):
        timing, picks = _timing(hook), list[Pick]()
        inner, when = _entered(scope, hook, symbol, procedure, picks)
        if timing == "instead of":
            inner = evolve(inner, usual=core, usual_work=core_work, may_give=gives)
        start = checking.work
        layer = _layer(inner, hook, f"rule {hook.name.text}", is_action and timing == "before")
        otherwise = core if timing == "instead of" else ()
        if when:
            layer = (
                *picks,
                If(hook.span, (Branch(when, None, layer), Branch(None, None, otherwise))),
            )
        if timing == "instead of":
            core, core_work = layer, max(core_work, checking.work - start)
        else:
            layers[timing] += layer
    return (*layers["before"], *core, *layers["after"])


def _layer(scope: Scope, symbol: Symbol, label: str, guarded: bool) -> Body:
    lines = symbol.declaration.body
    guards = _guard_count(lines) if guarded else 0
    kept = [line for line in lines[:guards] if not isinstance(line, tree.Require)]
    body = scope.block([*kept, *lines[guards:]])
    return (Layer(symbol.span, scope.checking.point(symbol.span, label), body),)
