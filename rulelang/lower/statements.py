"""Lower statements, and the calls between steps."""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.lower import continuations, secrets, state_reads, transfers
from rulelang.lower.emitter import Lowering
from rulelang.lower.folding import ONE, ZERO, both, negate, op, read
from rulelang.lower.items import Derived, Items, Listed
from rulelang.lower.passing import calling, held, new_holder, pack, run, store, unpack
from rulelang.lower.writer import Env, Value, Ways, Writer
from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.statements import Procedure, Statement
from rulelang.model.terms import Local
from rulelang.problems import Span
from rulelang.runtime.ir import Block, Const, Expr, Routine, Var
from rulelang.runtime.primitives import witness


def bound(w: Writer, local: Local, found: Value, env: Env) -> Env:
    if not local.changes:
        return env.binding(local, w.kept(found))
    if not isinstance(found, Items):
        return env.binding(local, w.var(found))
    holder = new_holder(w, local.type, local.span)
    store(w, holder, found)
    return env.binding(local, holder)


def variable(w: Writer, term: t.Variable, env: Env) -> Value:
    found = env.values[term.local]
    if not (term.local.changes and term.type.is_many and isinstance(found, Var)):
        return found
    items = held(w, found, term.span)
    # Whatever keeps a list that can change must make a copy of it.
    if isinstance(items, Listed):
        return Derived(w, term.span, items.capacity, False, items.each, items)
    return items


# Calls


def do(w: Writer, statement: s.Do, env: Env) -> Env:
    procedure, local = statement.procedure, statement.result
    args = [w.kept(w.value(arg, env)) for arg in statement.arguments]
    result = call(w, procedure, args, statement.span, local.type if local else None)
    return bound(w, local, result, env) if local else env


def usual(w: Writer, statement: s.Usual, env: Env) -> Env:
    procedure, local = statement.procedure, statement.result
    result = _inline(
        w, procedure, statement.body, env, statement.span, local.type if local else None
    )
    return bound(w, local, result, env) if local else env


def call(
    w: Writer, procedure: Procedure, args: list[Value], span: Span, gives: types.Type | None = None
) -> Value:
    lowering = w.lowering
    if procedure in lowering.inlined:
        env = Env(dict(zip(procedure.parameters, args, strict=True)))
        with w.inside("", span):
            return _inline(w, procedure, procedure.body, env, span, gives)
    routine = prepare_call(w, procedure, args)
    with calling(w, span):
        if procedure in lowering.suspending:
            continuations.call(w, routine, span)
        else:
            run(w, routine)
    if gives is None:
        return ZERO
    _insist_given(w, w.get("passed"), procedure, span)
    return unpack(w, gives, 1, span)[0]


def prepare_call(w: Writer, procedure: Procedure, args: list[Value]) -> Routine:
    at = 1
    for parameter, arg in zip(procedure.parameters, args, strict=True):
        at = pack(w, arg, parameter.type, at)
    return routine_for(w.lowering, procedure)


def _insist_given(w: Writer, given: Expr, procedure: Procedure, span: Span) -> None:
    message = f"`{procedure.name}` came to its end without a `give`."
    w.insist(
        given, "gave-nothing", span, message, "Make sure that every way through it gives something."
    )


def _inline(
    w: Writer,
    procedure: Procedure,
    body: Sequence[Statement],
    env: Env,
    span: Span,
    gives: types.Type | None,
) -> Value:
    if gives is None:
        w.block(body, env, Ways())
        return ZERO
    result, given = _giving(w, body, env, gives, span)
    _insist_given(w, given, procedure, span)
    return result


def _giving(
    w: Writer, body: Sequence[Statement], env: Env, gives: types.Type, span: Span
) -> tuple[Value, Var]:
    """Write a step's body. Gives its result, and whether it came to a `give` at all."""
    result, given = new_holder(w, gives, span), w.var(0)

    def take(found: Value) -> None:
        store(w, result, found)
        w.assign(given, 1)

    w.block(body, env, Ways(result=take))
    return held(w, result, span), given


def routine_for(lowering: Lowering, procedure: Procedure) -> Routine:
    """The procedure's own routine. It is written after its callers, so calls may go any depth."""
    if procedure not in lowering.routines:
        routine = lowering.routines[procedure] = Routine(procedure.name)
        if procedure in lowering.suspending:
            continuations.number_entry(lowering, routine)
        lowering.unwritten.append(procedure)
    return lowering.routines[procedure]


def write_routine(w: Writer, procedure: Procedure) -> None:
    values, at = {}, 1
    with w.charged(1, procedure.span):
        for parameter in procedure.parameters:
            values[parameter], at = unpack(w, parameter.type, at, procedure.span)
        if procedure.result is None:
            w.block(procedure.body, Env(values), Ways())
            return
        result, given = _giving(w, procedure.body, Env(values), procedure.result, procedure.span)
        pack(w, result, procedure.result, 1)
        w.put("passed", given)


# Flow


def layer(w: Writer, statement: s.Layer, env: Env, ways: Ways) -> None:
    end = Block()
    with w.inside(statement.point.label if statement.point else "given", statement.span):
        w.reach(statement.point)
        w.block(statement.body, env, Ways(end, None, ways.result))
    w.enter(end)


def branches(w: Writer, statement: s.If, env: Env, ways: Ways) -> None:
    after = Block()
    for branch in statement.branches:
        test = w.scalar(branch.test, env) if branch.test else Const(1)
        if test == ZERO:
            continue
        otherwise = Block()
        w.unless(test, otherwise)
        w.reach(branch.point)
        w.block(branch.body, env, ways)
        w.jump(after, otherwise)
        if isinstance(test, Const):
            break
    w.enter(after)


def for_each(w: Writer, statement: s.ForEach, env: Env, ways: Ways) -> None:
    after = Block()
    with w.items(statement.source, env).kept().loop() as item, w.charged(1, statement.span):
        w.block(statement.body, env.binding(statement.item, item), ways._replace(loop_end=after))
    w.enter(after)


def repeat(w: Writer, statement: s.Repeat | s.While, env: Env, ways: Ways) -> None:
    after, times = Block(), statement.times if isinstance(statement, s.Repeat) else None
    left = w.var(w.scalar(times, env)) if times else None
    again = w.enter()
    with w.charged(1, statement.span):
        if left:
            w.unless(op("<", 0, left), after)
            w.assign(left, op("-", left, 1))
        elif isinstance(statement, s.While):
            w.unless(w.scalar(statement.test, env), after)
        w.block(statement.body, env, ways._replace(loop_end=after))
    w.jump(again, after)


def stop(w: Writer, ways: Ways) -> None:
    target = ways.loop_end or ways.layer_end
    assert target
    w.jump(target)


def give(w: Writer, statement: s.Give, env: Env, ways: Ways) -> None:
    found = w.value(statement.value, env)
    if ways.result:
        ways.result(found)
    assert ways.layer_end
    w.jump(ways.layer_end)


# Effects


def _variable(env: Env, target: t.Variable) -> Var:
    var = env.values[target.local]
    assert isinstance(var, Var)
    return var


def assign(w: Writer, statement: s.Set, env: Env) -> None:
    target = statement.target
    if isinstance(target, t.Variable):
        store(w, _variable(env, target), w.value(statement.value, env))
    else:
        w.write(*state_reads.tracker_cell(w, target, env), w.scalar(statement.value, env))


def add(w: Writer, statement: s.Add, env: Env) -> None:
    target = statement.target
    amount = w.copy(op(statement.operator, 0, w.scalar(statement.amount, env)))
    if isinstance(target, t.Variable):
        var = _variable(env, target)
        w.assign(var, w.checked(op("+", var, amount), target))
        return
    column, holder = state_reads.tracker_cell(w, target, env)
    holder = w.copy(holder)
    before = state_reads.filled(target.tracker, read(column, holder))
    w.write(column, holder, w.checked(op("+", before, amount), target))
    if not target.tracker.quiet:
        w.report(statement, (holder, types.NUMBER), (amount, types.NUMBER))
    if target.tracker.screened and not target.tracker.quiet and w.rules.secrecy.replays:
        with w.when(both(amount, negate(w.get("hush")) if w.flag("has_hush") else ONE)):
            words = op("+", secrets.sign(target.tracker.name), holder)
            w.call(witness.hear_amount, words, amount)


def say(w: Writer, statement: s.Say, env: Env) -> None:
    w.bump("said")
    w.within(op("<=", w.get("said"), w.limits.messages), "messages", statement.span)
    if not (statement.audience or w.rules.secrecy.replays):
        w.report_terms(statement, statement.message.terms, env)
        return
    seats = transfers.audience_of(w, statement.audience, env)
    values = secrets.spoken(w, statement.message, env)
    secrets.hear(w, seats, statement.message, values)
    if statement in w.rules.secrecy.hints:
        w.call(witness.keep_in_mind)
    w.report(statement, *values, *([(seats, types.NUMBER)] if statement.audience else []))


def standing(w: Writer, statement: s.Standing, env: Env) -> None:
    seat = w.copy(w.subject(statement.who, env, "it names no player"))
    is_out = op("member", w.get("out"), seat)
    with w.when(negate(is_out) if statement.out else is_out):
        w.put("out", op("^", w.get("out"), op("single", seat)))
        w.report(statement, (seat, types.PLAYER))
