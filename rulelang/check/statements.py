"""Check the lines of a body."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias, assert_never

from attrs import evolve

from rulelang.check import (
    calls,
    coercion,
    moving,
    names,
    operators,
    pictures,
    procedures,
    series,
    showing,
)
from rulelang.check.coercion import fit, many, mismatch
from rulelang.check.operands import bind, condition, message, typed
from rulelang.check.scopes import Scope, reading, unknown
from rulelang.model import statements as model
from rulelang.model import terms, types
from rulelang.model.components import BLANK
from rulelang.model.statements import CHOOSE, DECLINE, Body, Statement
from rulelang.model.terms import Local, Term, TrackerOf, Variable, Whereabouts
from rulelang.model.types import NUMBER, PLAYER, UNKNOWN, Board, PieceKind, Type, ZoneType
from rulelang.problems import Span, mending
from rulelang.syntax import tree

Checked: TypeAlias = Statement | None
_OPERATORS: tuple[Literal["+", "-"], ...] = ("+", "-")


def block(scope: Scope, lines: Iterable[tree.Statement]) -> Body:
    checked: list[Statement] = []
    for line in lines:
        scope.guard, scope.picks = None, (picks := list[model.Pick]())
        if found := _statement(scope, line):
            checked += showing.untold(scope, picks, found)
        scope.picks = None
    if scope.procedure:
        scope.procedure.size += len(checked)
    return tuple(checked)


def _statement(scope: Scope, line: tree.Statement) -> Checked:
    scope.checking.spend(line.span, 1 + len(scope.names) // 64)
    match line:
        case tree.Move():
            return moving.move(scope, line)
        case tree.Deal():
            return moving.deal(scope, line)
        case tree.Arrange():
            return pictures.arrange(scope, line)
        case tree.If():
            return _if(scope, line)
        case tree.Let():
            return _let(scope, line)
        case tree.Set():
            return _set(scope, line)
        case tree.Add():
            return _add(scope, line)
        case tree.Call():
            return _call(scope, line)
        case tree.ForEach():
            return _for_each(scope, line)
        case tree.Repeat():
            times = typed(scope, line.times, NUMBER) if line.times else None
            return model.Repeat(line.span, times, block(_loop(scope, line), line.body))
        case tree.While():
            inner = evolve(_loop(scope, line), picks=None)
            return model.While(line.span, condition(inner, line.test), block(inner, line.body))
        case tree.Ask():
            return _ask(scope, line)
        case tree.Shuffle():
            scope.checking.rules.has_secrets = True
            zone = scope.term(line.zone, ZoneType(scope.components.any_piece))
            return model.Shuffle(line.span, coercion.place(scope, zone))
        case tree.Roll():
            return model.Roll(line.span, tuple(_dice(scope, node) for node in line.dice))
        case tree.Show():
            return showing.show(scope, line)
        case tree.Say():
            return showing.say(scope, line)
        case tree.Secretly():
            return _secretly(scope, line)
        case tree.Stop():
            return _stop(scope, line)
        case tree.Give():
            return _give(scope, line)
        case tree.Standing():
            scope.checking.rules.has_outs |= line.out
            return model.Standing(line.span, typed(scope, line.who, PLAYER), line.out)
        case tree.NextTurn():
            return model.NextTurn(line.span, typed(scope, line.who, PLAYER))
        case tree.NextRound():
            return _next_round(scope, line)
        case tree.End():
            return _end(scope, line)
        case tree.Require():
            return _require(scope, line)
        case tree.Broken():
            return _broken(scope, line)
    assert_never(line)


def _if(scope: Scope, line: tree.If) -> Checked:
    branches, rest = [], scope
    for branch in line.branches:
        test = condition(rest, branch.test) if branch.test else None
        body = block(coercion.narrowed(rest, test) if test else rest.inner(), branch.body)
        rest = rest.only_if(test, False) if test else rest
        branches.append(model.Branch(test, scope.checking.point(branch.span, branch.word), body))
    _forget_kinds(scope, line)
    return model.If(line.span, tuple(branches))


def _forget_kinds(scope: Scope, line: tree.Statement) -> None:
    """What `is` has shown of a `let` no longer holds once this line may have set it."""
    narrowed = {
        name: bound.local
        for name, bound in scope.names.items()
        if isinstance(bound, Variable) and bound.local.settable and bound.type != bound.local.type
    }
    for node, _ in tree.walk(line) if narrowed else ():
        scope.checking.spend(line.span)
        match node:
            case tree.Set(tree.Name(name)) if name in narrowed:
                scope.names[name] = reading(narrowed[name])


def _loop(scope: Scope, line: tree.Statement) -> Scope:
    """The scope of a loop's body, each pass of which may follow another."""
    _forget_kinds(scope, line)
    return evolve(scope.inner(), in_loop=True)


def _for_each(scope: Scope, line: tree.ForEach) -> Checked:
    inner = _loop(scope, line)
    if line.at_once:
        inner.in_loop, inner.at_once = False, True
    local, items = bind(inner, line.binder)
    body = block(inner, line.body)
    if not line.at_once:
        return showing.as_one_clue(model.ForEach(line.span, local, items, body))
    items = fit(scope, items, types.list_of(PLAYER))
    first = line.body[0] if line.body else None
    if first is None or isinstance(first, tree.Broken):
        return None
    if not isinstance(first, tree.Ask) or first.who != line.binder.target or first.repeatedly:
        text = "With `at once`, the first line asks each of them for one decision."
        advice = f"Start with `{local.name} chooses ...` or `{local.name} takes ...`."
        scope.report("bad-at-once", first.span, text, advice)
        return None
    if body and isinstance(body[0], model.Pick):
        text = "What is asked `at once` cannot depend on chance."
        scope.report("misplaced-random", body[0].span, text, "Pick it before, with `let`.")
    if not (body and isinstance(body[0], model.Ask) and body[0].span == first.span):
        return None
    return model.AtOnce(line.span, local, items, body[0], body[1:])


def _secretly(scope: Scope, line: tree.Secretly) -> Checked:
    showing.needs_secrecy(scope)
    inner = evolve(scope.inner(), in_loop=False, secretly=True)
    body = block(inner, line.body)
    _forget_kinds(scope, line)
    return model.Secretly(line.span, body)


def _ask(scope: Scope, line: tree.Ask) -> Checked:
    who, prompt = typed(scope, line.who, PLAYER), message(scope, line.prompt)
    assert scope.procedure
    scope.procedure.asks = True
    if line.choice:
        local, domain = procedures.choice(scope, line.choice)
        choice = terms.Offer(terms.Action(CHOOSE, line.span, {local: domain}), {}, line.span)
        if line.secret:
            showing.needs_secrecy(scope)
        return model.Ask(line.span, who, prompt, (choice,), secret=line.secret)
    offered = [DECLINE] if line.optional else []
    for node in line.offers:
        if node.name.text in offered:
            scope.report("offered-twice", node.span, f"`{node.name.text}` is offered twice here.")
        offered.append(node.name.text)
    if not (found := procedures.offers(scope, line.offers)):
        return None
    offers, effects = tuple(offer for offer, _ in found), tuple(effect for _, effect in found)
    scope.procedure.callees += effects
    return model.Ask(line.span, who, prompt, offers, effects, line.optional, line.repeatedly)


def _let(scope: Scope, line: tree.Let) -> Checked:
    name = line.name
    if name.text in scope.names and scope.names[name.text].type != UNKNOWN:
        advice = f"To change it, write `set {name.text} to ...`."
        scope.report(
            "declared-twice", name.span, f"`{name.text}` already means something here.", advice
        )
    call = _step_call(scope, line.value)
    if call is None:
        value = calls.passable(scope, scope.term(line.value))
        local = _settable(scope, name, value.type)
        if local.type.is_many:
            value = fit(scope, value, local.type)
        scope.checking.lets.append(local)
        return model.Let(line.span, local, value)
    done = _call(scope, call)
    gives = done.procedure.result if done else UNKNOWN
    if gives is None:
        advice = "A step hands back a value with a `give` line."
        gives = scope.report(
            "gives-nothing", call.span, f"`{call.name.text}` gives nothing.", advice
        ).type
    local = _settable(scope, name, gives)
    if isinstance(done, model.Do):
        scope.checking.relied_on.add(done.procedure)
        return model.Do(done.span, done.procedure, done.arguments, local)
    return done and model.Usual(done.span, done.procedure, done.body, local)


def _settable(scope: Scope, name: tree.Name, start: Type) -> Local:
    assert scope.procedure
    later = scope.checking.widened.get((scope.procedure, name.span), start)
    if isinstance(start, Board) and later == types.SQUARES:
        start = later
    if not (type := types.join(start, later)):
        del scope.checking.widened[scope.procedure, name.span]
    return scope.bind(name, type or start, settable=True)


def _step_call(scope: Scope, node: tree.Expression | None) -> tree.Call | None:
    call = tree.Call(node, (), span=node.span) if isinstance(node, tree.Name) else node
    if not isinstance(call, tree.Call) or (call is not node and call.name.text in scope.names):
        return None
    symbol = scope.home.find(call.name.text)
    is_usual = call.name.text == "usual" and scope.usual is not None
    return call if is_usual or (symbol and symbol.word == "to") else None


def _call(scope: Scope, call: tree.Call) -> model.Do | model.Usual | None:
    name, symbol = call.name, scope.find(call.name)
    assert scope.procedure
    if name.text == "usual" and not symbol:
        if scope.usual is None or call.arguments:
            text = "`usual` stands alone, in a rule that attaches with `instead of`."
            scope.report("misplaced-usual", call.span, text)
            return None
        scope.checking.spend(call.span, scope.usual_work)
        return model.Usual(call.span, scope.procedure, scope.usual, None)
    if procedures.is_removed(scope, name):
        return None
    if symbol is None:
        keywords = ["stop", "shuffle", "roll", "show", "end", "give", "usual"]
        names.not_found(
            scope,
            name,
            "no step",
            [*scope.home.visible("to", "action"), *keywords],
            f"Say what it does under a line `to {name.text}:`.",
        )
        return None
    if symbol.word != "to":
        calls.wrong_use(scope, name, symbol, "a step")
        return None
    given = calls.arguments(scope, symbol, call)
    step = None if given is None else procedures.instance(scope, symbol, name, given)
    if step is None or given is None:
        return None
    scope.procedure.callees.append(step)
    return model.Do(call.span, step, tuple(given.values()), None)


def _target(scope: Scope, node: tree.Expression) -> Term:
    """Something that can be set."""
    target = scope.term(node)
    match target:
        case Variable(local=local) if local.settable and isinstance(local.type, Board):
            _widen(scope, local, types.SQUARES)
            return unknown(target.span)
        case Variable(local=local) if local.settable and not local.type.is_static:
            local.changes = True
            scope.names[local.name] = reading(local)
            if local.type == types.NOTHING:
                text = f"`{local.name}` starts as `nothing`, so what it may hold is unknown."
                return scope.report("wrong-type", target.span, text, "Start it with a real value.")
            return Variable(local.type, target.span, local)
        case Whereabouts(what="owner"):
            scope.checking.rules.has_owners = True
            return target
        case TrackerOf() | Whereabouts(what="facing"):
            return target
    if target.type == UNKNOWN or series.tracker_in(target):
        return target
    advice = "Only a tracker, a `let`, or a piece's `owner` or `facing` can change."
    if isinstance(target, terms.WholeSeries):
        advice = coercion.which_of(target)
    if target.type.is_place and not isinstance(target, Variable):
        advice = "Pieces get into a zone with `move`."
    if (symbol := scope.home.find(target.span.text)) and symbol.word == "option":
        advice = "An option stays the same for a whole game. What changes is kept in a `track`."
    return scope.report(
        "not-settable", target.span, f"`{target.span.text}` cannot be changed.", advice
    )


def _sets_a_definition(scope: Scope, line: tree.Set) -> bool:
    name = line.target.name if isinstance(line.target, tree.Attribute) else line.target
    if not isinstance(name, tree.Name) or name.text in scope.names:
        return False
    symbol = scope.home.find(name.text)
    if not symbol or symbol.word != "define" or symbol.declaration.parameters:
        return False
    rule, value = scope.lender.rule if scope.lender else None, line.value.span.text
    when = f" when {rule.condition.span.text}" if rule and rule.condition else " when ..."
    advice = f"Let a rule give it another value:\ninstead of {name.text}{when}:\n    give {value}"
    if rule and rule.body == (line,) and not (rule.parameters or rule.trait("card")):
        timing = rule.traits[0]
        assert timing.operands[0]
        heading = timing.span.through(timing.operands[0].span), f"instead of {name.text}"
        advice = mending(advice, heading, (line.span, f"give {value}"))
    message = f"`{name.text}` is a definition: it is worked out when it is needed, and never set."
    scope.report("not-settable", line.target.span, message, advice)
    return True


def _set(scope: Scope, line: tree.Set) -> Checked:
    if _sets_a_definition(scope, line):
        return None
    before = scope.inner()
    target = _target(scope, line.target)
    tracker = series.tracker_in(target)
    may_be_empty = tracker.tracker.may_be_empty if tracker else target.type == UNKNOWN
    if may_be_empty and line.value == tree.Name("empty"):
        value: Term = terms.Constant(NUMBER, line.value.span, BLANK)
    elif isinstance(target, Variable) and target.type.is_many:
        return _set_list(
            scope, target, many(scope, before.term(line.value, target.type)), line.span
        )
    else:
        value = before.term(line.value, target.type)
        kind, other = target.type, value.type
        match target, kind, other:
            case Variable(), PieceKind(), PieceKind() if not coercion.overlap(kind, other):
                _widen(scope, target.local, kind.shared_with(other))
                return None
        value = fit(scope, value, kind)
    if isinstance(target, terms.Item):
        return series.change(scope, target, "=", value, line.span)
    if isinstance(target, Variable) and isinstance(value, terms.Cast):
        _widen(scope, target.local, value.piece.type)
    if isinstance(target, Whereabouts):
        return model.Alter(line.span, target, value)
    return model.Set(line.span, target, value) if isinstance(target, Variable | TrackerOf) else None


def _add(scope: Scope, line: tree.Add) -> Checked:
    target, operator = _target(scope, line.target), _OPERATORS[line.subtracts]
    if isinstance(target, Variable) and target.type.is_many:
        items = coercion.plain(scope, scope.term(line.amount, target.type.item))
        if not items.type.is_many and not types.join(items.type, target.type.item):
            is_first = target.type.item == types.NOTHING
            items = items if is_first else fit(scope, items, target.type.item)
        if items.type.is_simple:
            items = terms.One(types.list_of(items.type), items.span, items)
        items = _in_order(target, many(scope, items))
        changed = operators.arithmetic(scope, operator, target, items, line.span)
        return _set_list(scope, target, changed, line.span)
    if isinstance(target, Variable) and isinstance(target.type, ZoneType):
        message = f"`{target.span.text}` is a zone, and pieces get in and out of it with `move`."
        advice = (
            "For a list of its pieces that can change, put `[] +` before the zone in the `let`."
        )
        scope.report("not-settable", target.span, message, advice)
        return None
    target, amount = fit(scope, target, NUMBER), scope.term(line.amount)
    if isinstance(target, terms.Item):
        return series.change(scope, target, operator, fit(scope, amount, NUMBER), line.span)
    if not isinstance(target, Variable | TrackerOf):
        return None
    return model.Add(line.span, target, operator, fit(scope, amount, NUMBER))


def _set_list(scope: Scope, target: Variable, value: Term, span: Span) -> Checked:
    """A list that starts empty, or with one kind of piece, is for whatever is later put in."""
    value = _in_order(target, value)
    wider = types.join(target.type, value.type)
    if isinstance(wider, types.ListType) and wider != target.type:
        _widen(scope, target.local, wider)
        return None
    return model.Set(span, target, fit(scope, value, target.type))


def _in_order(target: Variable, value: Term) -> Term:
    """A set of squares as a list, if it goes into one."""
    if value.type != types.SQUARES or target.type == types.SQUARES:
        return value
    one = Local("", types.SQUARE, value.span)
    return terms.Map(types.list_of(types.SQUARE), value.span, value, one, reading(one))


def _widen(scope: Scope, local: Local, type: Type) -> None:
    """Have the lines checked again. Of two types that do not go together, the first holds."""
    assert scope.procedure
    widened, key = scope.checking.widened, (scope.procedure, local.span)
    earlier = widened.get(key, type)
    widened[key] = types.join(earlier, type) or earlier
    scope.checking.outdated.add(scope.procedure)


def _dice(scope: Scope, node: tree.Expression) -> Term:
    dice = coercion.pieces(scope, scope.term(node))
    kind = dice.type.item
    if isinstance(kind, PieceKind) and not any(member.faces for member in kind.family()):
        mismatch(scope, terms.First(kind, dice.span, dice), "a die")
    return dice


def _stop(scope: Scope, line: tree.Stop) -> Checked:
    if scope.at_once and not scope.in_loop:
        scope.report("bad-at-once", line.span, "What is done `at once` cannot `stop` halfway.")
    elif scope.secretly and not scope.in_loop:
        _cannot_leave(scope, line, "stop")
    return model.Stop(line.span)


def _cannot_leave(scope: Scope, line: tree.Statement, word: str) -> None:
    advice = "Put `secretly:` around the line that calls this step instead."
    scope.report(
        "bad-secretly", line.span, f"`{word}` cannot leave what is done `secretly`.", advice
    )


def _give(scope: Scope, line: tree.Give) -> Checked:
    step = scope.procedure
    assert step
    if scope.secretly:
        _cannot_leave(scope, line, "give")
    if not scope.may_give or scope.at_once:
        text = "`give` hands back the result of a step, and this is not directly inside one."
        scope.report("misplaced-give", line.span, text, "To hand over pieces, use `move`.")
        return None
    value = coercion.plain(scope, calls.passable(scope, scope.term(line.value, step.result)))
    if value.type.is_static:
        value = mismatch(scope, value, "a value or a list")
    joined = types.join(step.result or value.type, value.type)
    if joined is None or (
        step.result and joined.word != step.result.word != "nothing" and joined.is_many
    ):
        joined = mismatch(scope, value, step.result, "A step must always give like things.").type
    if joined not in (step.result, UNKNOWN) and step in scope.checking.relied_on:
        scope.checking.outdated.add(step)
    step.result = joined
    return model.Give(line.span, fit(scope, value, joined))


def _require(scope: Scope, line: tree.Require) -> Checked:
    text = "A `require` line goes at the top of an action, or of a rule `before` an action."
    scope.report("misplaced-require", line.span, text, "Anywhere else, use `if`.")
    return None


def _next_round(scope: Scope, line: tree.NextRound) -> Checked:
    if not scope.checking.linked.game.find("round") and not scope.home.excuses("round"):
        advice = "Add a `round:` that says how each round is set up."
        scope.report("no-round", line.span, "This game has no rounds.", advice)
    return model.NextRound(line.span)


def _end(scope: Scope, line: tree.End) -> Checked:
    name, symbol = line.name, scope.find(line.name)
    if name.text == "turn" and not (symbol and symbol.word == "ending"):
        text = "`end` ends the whole game. A turn ends by itself after its last line."
        scope.report("wrong-use", name.span, text, "To leave it early, write `stop`.")
    elif symbol is None:
        advice = f"Declare it, as in `ending {name.text}: player wins`."
        names.not_found(scope, name, "no ending", scope.home.visible("ending"), advice)
    elif isinstance(ending := scope.checking.meanings.get(symbol), model.Ending):
        return model.End(line.span, ending)
    else:
        calls.wrong_use(scope, name, symbol, "an ending")
    return None


def _broken(scope: Scope, line: tree.Broken) -> Checked:
    for name in line.names:
        if not scope.find(name) and name.text not in (*scope.names, *names.BUILT_IN_NAMES):
            scope.names[name.text] = unknown(name.span)
        if name.text == "give" and scope.procedure:
            scope.procedure.result = UNKNOWN
    block(_loop(scope, line), line.body)
    return None
