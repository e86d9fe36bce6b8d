"""Lower statements, and the calls between steps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulelang.lower import continuations, state_reads, transfers
from rulelang.lower.folding import ZERO, negate, op, read
from rulelang.lower.items import Items, Listed, counting, squares
from rulelang.lower.terms import checked, items, kept, scalar, tell, tell_terms, value
from rulelang.lower.writer import Env, Lowering, Value, Writer
from rulelang.model import types
from rulelang.model.rules import Local, Message, Procedure, Statement
from rulelang.problems import Span
from rulelang.runtime.ir import OK, Block, Const, Expr, Routine, Var


class Ways(NamedTuple):
    """Where `stop` and `give` lead from here."""

    layer_end: Block | None = None
    loop_end: Block | None = None
    result: Callable[[Value], None] | None = None


def block(w: Writer, statements: Sequence[Statement], env: Env, ways: Ways) -> Env:
    from rulelang.lower import decisions

    for statement in statements:
        w.count_term(statement.span)
        if statement.verb in ("ask", "at once"):
            env = (decisions.ask if statement.verb == "ask" else decisions.at_once)(
                w, statement, env, ways
            )
        elif statement.verb in _BINDING:
            env = _BINDING[statement.verb](w, statement, env, ways)
        elif statement.verb in _FLOW:
            _FLOW[statement.verb](w, statement, env, ways)
        else:
            _EFFECTS[statement.verb](w, statement, env)
    return env


def bound(w: Writer, local: Local, found: Value, env: Env) -> Env:
    if local.changes and not isinstance(found, Items):
        return env.binding(local, w.var(found))
    return env.binding(local, kept(w, found))


def _let(w: Writer, statement: Statement, env: Env, ways: Ways) -> Env:
    return bound(w, statement.detail, value(w, statement.args[0], env), env)


# Calls


def _do(w: Writer, statement: Statement, env: Env, ways: Ways) -> Env:
    procedure, local = statement.detail
    args = [kept(w, value(w, arg, env)) for arg in statement.args]
    result = call(w, procedure, args, statement.span, local and local.type)
    return bound(w, local, result, env) if local else env


def _usual(w: Writer, statement: Statement, env: Env, ways: Ways) -> Env:
    procedure, local = statement.detail
    result = _inline(w, procedure, statement.body, env, statement.span, local and local.type)
    return bound(w, local, result, env) if local else env


def call(
    w: Writer, procedure: Procedure, args: list[Value], span: Span, gives: types.Type | None = None
) -> Value:
    lowering = w.lowering
    if procedure in lowering.inlined:
        env = Env(dict(zip(procedure.parameters, args, strict=True)))
        with w.inside("", span):
            return _inline(w, procedure, procedure.body, env, span, gives)
    routine, at = routine_for(lowering, procedure), 1
    for parameter, arg in zip(procedure.parameters, args, strict=True):
        at = _pack(w, arg, parameter.type, at)
    depth = w.copy(w.get("depth"))
    w.within(op("<", depth, w.limits.call_depth), "call_depth", span)
    w.layout["trail"].size = w.limits.call_depth
    with w.inside("", span):
        w.program.calls.append(w.chain)
    w.put("trail", len(w.program.calls) - 1, depth)
    w.put("depth", op("+", depth, 1))
    if procedure in lowering.suspending:
        continuations.call(w, routine, span)
    else:
        run(w, routine)
    w.bump("depth", -1)
    w.put("trail", 0, w.get("depth"))
    if gives is None:
        return ZERO
    _insist_given(w, w.get("passed"), procedure, span)
    return _unpack(w, gives, 1, span)[0]


def run(w: Writer, routine: Routine) -> None:
    """Call a routine that never pauses, and stop here too if it ends play."""
    status = w.call(routine)
    with w.when(op("!=", status, OK)):
        w.give(status)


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
        block(w, body, env, Ways())
        return ZERO
    result, given = _giving(w, body, env, gives, span)
    _insist_given(w, given, procedure, span)
    return result


def _giving(
    w: Writer, body: Sequence[Statement], env: Env, gives: types.Type, span: Span
) -> tuple[Value, Var]:
    """Write a step's body. Gives its result, and whether it came to a `give` at all."""
    result, given = _holder(w, gives, span), w.var(0)

    def take(found: Value) -> None:
        _store(w, result, found)
        w.assign(given, 1)

    block(w, body, env, Ways(result=take))
    return _held(w, result, span), given


def _holder(w: Writer, type: types.Type, span: Span) -> Var:
    holder = (
        w.new_list(w.limits.list_length, span) if type.form == "list" else w.var(wide=type.is_many)
    )
    w.assign(holder, Const(0, holder.wide))
    return holder


def _store(w: Writer, holder: Var, found: Value) -> None:
    if not isinstance(found, Items):
        w.assign(holder, found)
    elif holder.wide:
        w.assign(holder, found.bits(True))
    else:
        listed = found.listed()
        with counting(w, listed.length) as position:
            w.put("lists", listed.at(position), op("+", holder.counts or 0, position))
        w.assign(holder, listed.length)


def _held(w: Writer, holder: Var, span: Span) -> Value:
    if holder.counts is not None:
        return Listed(w, span, w.limits.list_length, False, holder)
    return squares(w, span, holder) if holder.wide else holder


def _words(w: Writer, type: types.Type) -> int:
    return (
        1 + w.limits.list_length
        if type.form == "list"
        else w.layout.set_bytes // 4
        if type.is_many
        else 1
    )


def _pack(w: Writer, found: Value, type: types.Type, at: int) -> int:
    """Put a value in the `passed` column, whose first word says whether a step gave anything."""
    passed, stop = w.layout["passed"], at + _words(w, type)
    passed.size = max(passed.size, stop)
    if not isinstance(found, Items):
        w.put("passed", found, at)
    elif type == types.SQUARES:
        w.put("passed", found.bits(True), at)
    else:
        listed = found.listed()
        w.put("passed", listed.length, at)
        with counting(w, listed.length) as position:
            w.put("passed", listed.at(position), op("+", at + 1, position))
    return stop


def _unpack(w: Writer, type: types.Type, at: int, span: Span) -> tuple[Value, int]:
    passed, holder, stop = w.layout["passed"], _holder(w, type, span), at + _words(w, type)
    passed.size = max(passed.size, stop)
    w.assign(holder, read(passed, at, holder.wide))
    if holder.counts is not None:
        with counting(w, holder) as position:
            w.put(
                "lists",
                w.get("passed", op("+", at + 1, position)),
                op("+", holder.counts, position),
            )
    return _held(w, holder, span), stop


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
            values[parameter], at = _unpack(w, parameter.type, at, procedure.span)
        if procedure.result is None:
            block(w, procedure.body, Env(values), Ways())
            return
        result, given = _giving(w, procedure.body, Env(values), procedure.result, procedure.span)
        _pack(w, result, procedure.result, 1)
        w.put("passed", given)


# Flow


def _layer(w: Writer, statement: Statement, env: Env, ways: Ways) -> None:
    end = Block()
    with w.inside(statement.detail.label if statement.detail else "given", statement.span):
        w.reach(statement.detail)
        block(w, statement.body, env, Ways(end, None, ways.result))
    w.enter(end)


def _if(w: Writer, statement: Statement, env: Env, ways: Ways) -> None:
    after = Block()
    for branch in statement.body:
        test = scalar(w, branch.args[0], env) if branch.args else Const(1)
        if test == ZERO:
            continue
        otherwise = Block()
        w.unless(test, otherwise)
        w.reach(branch.detail)
        block(w, branch.body, env, ways)
        w.jump(after, otherwise)
        if isinstance(test, Const):
            break
    w.enter(after)


def _for_each(w: Writer, statement: Statement, env: Env, ways: Ways) -> None:
    after = Block()
    with items(w, statement.args[0], env).kept().loop() as item, w.charged(1, statement.span):
        block(w, statement.body, env.binding(statement.detail, item), ways._replace(loop_end=after))
    w.enter(after)


def _repeat(w: Writer, statement: Statement, env: Env, ways: Ways) -> None:
    after, counted = Block(), statement.verb == "repeat" and statement.args
    left = w.var(scalar(w, statement.args[0], env)) if counted else None
    again = w.enter()
    with w.charged(1, statement.span):
        if left:
            w.unless(op("<", 0, left), after)
            w.assign(left, op("-", left, 1))
        elif statement.args:
            w.unless(scalar(w, statement.args[0], env), after)
        block(w, statement.body, env, ways._replace(loop_end=after))
    w.jump(again, after)


def _stop(w: Writer, statement: Statement, env: Env, ways: Ways) -> None:
    target = ways.loop_end or ways.layer_end
    assert target
    w.jump(target)


def _give(w: Writer, statement: Statement, env: Env, ways: Ways) -> None:
    found = value(w, statement.args[0], env)
    if ways.result:
        ways.result(found)
    assert ways.layer_end
    w.jump(ways.layer_end)


# Effects


def _set(w: Writer, statement: Statement, env: Env) -> None:
    target, new = statement.args
    if target.op == "local":
        w.assign(env.values[target.detail], scalar(w, new, env))
    elif target.op == "tracker":
        w.write(*state_reads.tracker_cell(w, target, env), scalar(w, new, env))
    else:
        transfers.alter(w, target, new, env)


def _add(w: Writer, statement: Statement, env: Env) -> None:
    target = statement.args[0]
    amount = w.copy(op(statement.detail, 0, scalar(w, statement.args[1], env)))
    if target.op == "local":
        var = env.values[target.detail]
        w.assign(var, checked(w, op("+", var, amount), target))
        return
    column, holder = state_reads.tracker_cell(w, target, env)
    holder = w.copy(holder)
    w.write(column, holder, checked(w, op("+", read(column, holder), amount), target))
    if not target.detail.quiet:
        tell(w, "added", target.detail, (holder, types.NUMBER), (amount, types.NUMBER))


def say(w: Writer, message: Message, env: Env, span: Span) -> None:
    w.bump("said")
    w.within(op("<=", w.get("said"), w.limits.messages), "messages", span)
    tell_terms(w, "said", message, message.terms, env)


def _standing(w: Writer, statement: Statement, env: Env) -> None:
    who = statement.args[0]
    seat = w.copy(w.something(scalar(w, who, env), who, "it names no player"))
    if statement.verb == "next turn":
        w.put("next_player", seat)
        return
    is_out = op("member", w.get("out"), seat)
    with w.when(negate(is_out) if statement.verb == "is out" else is_out):
        w.put("out", op("^", w.get("out"), op("single", seat)))
        tell(w, statement.verb, None, (seat, types.PLAYER))


def _end(w: Writer, statement: Statement, env: Env) -> None:
    w.give(w.call(w.lowering.routines[statement.detail]))


_BINDING = {"let": _let, "do": _do, "usual": _usual}
_FLOW = {
    "layer": _layer,
    "if": _if,
    "for each": _for_each,
    "repeat": _repeat,
    "while": _repeat,
    "stop": _stop,
    "give": _give,
}
_EFFECTS: dict[str, Callable[[Writer, Statement, Env], None]] = {
    "move": transfers.move,
    "shuffle": transfers.shuffle,
    "roll": transfers.roll,
    "show": transfers.show,
    "set": _set,
    "add": _add,
    "say": lambda w, statement, env: say(w, statement.detail, env, statement.span),
    "is out": _standing,
    "is playing": _standing,
    "next turn": _standing,
    "next round": lambda w, statement, env: w.put("round_due", 1),
    "end": _end,
}
