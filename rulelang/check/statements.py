"""Check the lines of a body."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeAlias

from rulelang.check import calls, coercion, names
from rulelang.check.coercion import fit, mismatch
from rulelang.check.expressions import bind, condition, message, term, typed
from rulelang.check.scopes import Scope, reading, unknown
from rulelang.model import types
from rulelang.model.components import PieceKind
from rulelang.model.rules import Local, Offer, Procedure, Question, Statement, Term, Transfer
from rulelang.model.types import NUMBER, PLAYER, UNKNOWN, Type
from rulelang.syntax import tree

Checked: TypeAlias = Statement | None
DECLINE = "done"
CHOOSE = "choose"


def block(
    scope: Scope, lines: Iterable[tree.Statement], own_scope: bool = True
) -> tuple[Statement, ...]:
    scope = scope.inner() if own_scope else scope
    checked = tuple(found for line in lines if (found := _statement(scope, line)))
    if scope.procedure:
        scope.procedure.size += len(checked)
    return checked


def _statement(scope: Scope, line: tree.Statement) -> Checked:
    scope.checking.spend(line.span, 1 + len(scope.names) // 64)
    match line:
        case tree.Move():
            return _move(scope, line)
        case tree.If():
            return Statement("if", line.span, body=tuple(_branch(scope, b) for b in line.branches))
        case tree.ForEach():
            return _for_each(scope, line)
        case tree.Ask():
            return _ask(scope, line)
    return _PHRASES[line.word](scope, line)


def _branch(scope: Scope, branch: tree.Phrase) -> Statement:
    tests = tuple(condition(scope, operand) for operand in branch.operands)
    body = block(coercion.narrowed(scope, tests[0]) if tests else scope, branch.body)
    return Statement(
        "branch", branch.span, tests, scope.checking.point(branch.span, branch.word), body
    )


def _for_each(scope: Scope, line: tree.ForEach) -> Checked:
    inner = scope.inner(in_loop=not line.at_once, at_once=scope.at_once or line.at_once)
    local, items = bind(inner, line.binder)
    body = block(inner, line.body)
    if not line.at_once:
        return Statement("for each", line.span, (items,), local, body)
    items = fit(scope, items, types.list_of(PLAYER))
    first = line.body[0] if line.body else None
    if first is None or (isinstance(first, tree.Phrase) and first.word == "broken"):
        return None
    if not isinstance(first, tree.Ask) or first.who != line.binder.target or first.repeatedly:
        text = "With `at once`, the first line asks each of them for one decision."
        advice = f"Start with `{local.name} chooses ...` or `{local.name} takes ...`."
        scope.report("bad-at-once", first.span, text, advice)
    return Statement("at once", line.span, (items,), local, body)


def _ask(scope: Scope, line: tree.Ask) -> Checked:
    from rulelang.check.procedures import choice

    who, prompt = typed(scope, line.who, PLAYER), message(scope, line.prompt)
    assert scope.procedure
    scope.procedure.asks = True
    if line.choice:
        local, domain = choice(scope, line.choice)
        action = Procedure(CHOOSE, line.span, (local,), domains={local: domain})
        return Statement(
            "ask", line.span, (who,), Question((Offer(action, {}, line.span),), prompt, True)
        )
    offered = [DECLINE] if line.optional else []
    for node in line.offers:
        if node.name.text in offered:
            scope.report("offered-twice", node.span, f"`{node.name.text}` is offered twice here.")
        offered.append(node.name.text)
    offers = tuple(found for node in line.offers if (found := calls.offer(scope, node)))
    scope.procedure.callees += [offer.action for offer in offers]
    question = Question(offers, prompt, optional=line.optional, repeatedly=line.repeatedly)
    return Statement("ask", line.span, (who,), question)


def _move(scope: Scope, line: tree.Move) -> Checked:
    zone = Type("zone", scope.components.any_piece)
    what = term(scope, line.what, zone if line.amount else None)
    if line.amount is None and (coercion.is_pattern(what) or what.type.is_place):
        text, rest = what.span.text, "from supply"
        example = f"all from {text}" if what.type.is_place else f"1 {text} {rest}"
        advice = f"Write it like this: `move {example} to {line.where.span.text}`."
        what = scope.report(
            "move-how-many", what.span, "How many are moved, and from where?", advice
        )
    amount, pattern = None, line.pattern
    if line.amount and line.amount.word == "all":
        pattern = pattern or line.amount.operands[0]
    elif line.amount:
        amount = term(scope, line.amount.operands[0])
        if coercion.is_pattern(amount):
            advice = f"Write `move 1 {amount.span.text} ...` or `move all {amount.span.text} ...`."
            amount = scope.report("move-how-many", amount.span, "How many are moved?", advice)
        amount = fit(scope, amount, NUMBER)
    if pattern:
        what = coercion.selection(
            scope, term(scope, pattern), what, pattern.span.through(what.span)
        )
    what, where = coercion.pieces(scope, what), coercion.place(scope, term(scope, line.where, zone))
    if where.type.form == "zone" and what.type != UNKNOWN:
        held, moved = where.type.of, what.type.item.of
        if not (held.covers(moved) or moved.covers(held)):
            text = (
                f"`{where.span.text}` holds only {held.name} pieces, and this is {what.type.item}."
            )
            scope.report("wrong-zone", line.span, text)
    facing = typed(scope, line.facing, types.DIRECTION) if line.facing else None
    scope.checking.rules.has_facings |= bool(facing)
    up_to = bool(line.amount and line.amount.word == "up to")
    manner = Transfer(line.under, facing, amount, up_to, line.at_random)
    return Statement("move", line.span, (what, where), manner)


def _let(scope: Scope, line: tree.Phrase) -> Checked:
    name, node = line.operands
    assert isinstance(name, tree.Name)
    if name.text in scope.names and scope.names[name.text].type != UNKNOWN:
        advice = f"To change it, write `set {name.text} to ...`."
        scope.report(
            "declared-twice", name.span, f"`{name.text}` already means something here.", advice
        )
    call = _step_call(scope, node)
    if call is None:
        value = calls.passable(scope, term(scope, node))
        local = scope.bind(name, value.type, settable=True)
        scope.checking.lets.append(local)
        return Statement("let", line.span, (value,), local)
    done = _call(scope, call)
    gives = done.detail[0].result if done else UNKNOWN
    if gives is None:
        advice = "A step hands back a value with a `give` line."
        gives = scope.report(
            "gives-nothing", call.span, f"`{call.name.text}` gives nothing.", advice
        ).type
    local = scope.bind(name, gives, settable=True)
    return done and done._replace(detail=(done.detail[0], local))


def _step_call(scope: Scope, node: tree.Expression | None) -> tree.Call | None:
    call = tree.Call(node, (), span=node.span) if isinstance(node, tree.Name) else node
    if not isinstance(call, tree.Call) or (call is not node and call.name.text in scope.names):
        return None
    symbol = scope.home.find(call.name.text)
    is_usual = call.name.text == "usual" and scope.usual is not None
    return call if is_usual or (symbol and symbol.word == "to") else None


def _call(scope: Scope, call: tree.Call) -> Checked:
    from rulelang.check.procedures import instance

    name, symbol = call.name, scope.find(call.name.text)
    assert scope.procedure
    if name.text == "usual" and not symbol:
        if scope.usual is None or call.arguments:
            text = "`usual` stands alone, in a rule that attaches with `instead of`."
            scope.report("misplaced-usual", call.span, text)
            return None
        scope.checking.spend(call.span, scope.usual_work)
        return Statement("usual", call.span, detail=(scope.procedure, None), body=scope.usual)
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
    step = None if given is None else instance(scope, symbol, name, given)
    if step is None or given is None:
        return None
    scope.procedure.callees.append(step)
    return Statement("do", call.span, tuple(given.values()), (step, None))


def _do(scope: Scope, line: tree.Phrase) -> Checked:
    assert isinstance(line.operands[0], tree.Call)
    return _call(scope, line.operands[0])


def _target(scope: Scope, node: tree.Expression | None) -> Term:
    """Something that can be set."""
    target = term(scope, node)
    if target.op == "local" and target.detail.settable and target.type.is_simple:
        local: Local = target.detail
        local.changes = True
        scope.names[local.name] = reading(local)
        if local.type == types.NOTHING:
            text = f"`{local.name}` starts as `nothing`, so what it may hold is unknown."
            return scope.report("wrong-type", target.span, text, "Start it with a real value.")
        return target._replace(type=local.type)
    if target.op in ("tracker", "owner of", "facing of") or target.type == UNKNOWN:
        scope.checking.rules.has_owners |= target.op == "owner of"
        return target
    advice = "Only a tracker, a `let` of one value, or a piece's `owner` or `facing` can change."
    if target.type.is_place and target.op != "local":
        advice = "Pieces get into a zone with `move`."
    if (symbol := scope.home.find(target.span.text)) and symbol.word == "option":
        advice = "An option stays the same for a whole game. What changes is kept in a `track`."
    return scope.report(
        "not-settable", target.span, f"`{target.span.text}` cannot be changed.", advice
    )


def _set(scope: Scope, line: tree.Phrase) -> Checked:
    value_scope = scope.inner()
    target = _target(scope, line.operands[0])
    return Statement("set", line.span, (target, typed(value_scope, line.operands[1], target.type)))


def _add(scope: Scope, line: tree.Phrase) -> Checked:
    target = fit(scope, _target(scope, line.operands[1]), NUMBER)
    amount = term(scope, line.operands[0])
    amount = amount if target.type == UNKNOWN else fit(scope, amount, NUMBER)
    return Statement("add", line.span, (target, amount), "+" if line.word == "add" else "-")


def _shuffle(scope: Scope, line: tree.Phrase) -> Checked:
    scope.checking.rules.has_secrets = True
    zone = term(scope, line.operands[0], Type("zone", scope.components.any_piece))
    return Statement("shuffle", line.span, (coercion.place(scope, zone),))


def _roll(scope: Scope, line: tree.Phrase) -> Checked:
    groups = []
    for node in line.operands:
        dice = coercion.pieces(scope, term(scope, node))
        kind: PieceKind | None = dice.type.item.of
        if kind and not any(member.faces for member in kind.family()):
            mismatch(scope, dice._replace(type=dice.type.item), "a die")
        groups.append(dice)
    return Statement("roll", line.span, tuple(groups))


def _show(scope: Scope, line: tree.Phrase) -> Checked:
    shown = coercion.pieces(scope, term(scope, line.operands[0]))
    audience = players(scope, line.operands[1]) if line.operands[1] else None
    return Statement("show", line.span, (shown, audience) if audience else (shown,))


def players(scope: Scope, node: tree.Expression | None) -> Term:
    """One player, a team, or several players, as a list."""
    who, type = term(scope, node), types.list_of(PLAYER)
    if who.type == types.TEAM:
        from rulelang.check.attributes import attribute

        return attribute(scope, who, tree.Name("players"), who.span)
    if who.type.is_many:
        return fit(scope, who, type)
    return Term("one", type, who.span, (fit(scope, who, PLAYER),))


def _repeat(scope: Scope, line: tree.Phrase) -> Checked:
    node = line.operands[0]
    args = (typed(scope, node, NUMBER if line.word == "repeat" else types.YES_NO),) if node else ()
    return Statement(line.word, line.span, args, body=block(scope.inner(in_loop=True), line.body))


def _stop(scope: Scope, line: tree.Phrase) -> Checked:
    if scope.at_once and not scope.in_loop:
        scope.report("bad-at-once", line.span, "What is done `at once` cannot `stop` halfway.")
    return Statement("stop", line.span)


def _give(scope: Scope, line: tree.Phrase) -> Checked:
    step = scope.procedure
    assert step
    if not scope.may_give or scope.at_once:
        text = "`give` hands back the result of a step, and this is not directly inside one."
        scope.report("misplaced-give", line.span, text, "To hand over pieces, use `move`.")
        return None
    value = coercion.plain(scope, calls.passable(scope, term(scope, line.operands[0], step.result)))
    if value.type.is_static:
        value = mismatch(scope, value, "a value or a list")
    joined = types.join(step.result or value.type, value.type)
    if joined is None or (
        step.result and joined.form != step.result.form != "nothing" and joined.is_many
    ):
        joined = mismatch(scope, value, step.result, "A step must always give like things.").type
    step.result = joined
    return Statement("give", line.span, (fit(scope, value, joined),))


def _require(scope: Scope, line: tree.Phrase) -> Checked:
    text = "A `require` line goes at the top of an action, or of a rule `before` an action."
    scope.report("misplaced-require", line.span, text, "Anywhere else, use `if`.")
    return None


def _about_player(scope: Scope, line: tree.Phrase) -> Checked:
    scope.checking.rules.has_outs |= line.word == "is out"
    return Statement(line.word, line.span, (typed(scope, line.operands[0], PLAYER),))


def _next_round(scope: Scope, line: tree.Phrase) -> Checked:
    if not scope.checking.linked.game.find("round") and not scope.home.excuses("round"):
        advice = "Add a `round:` that says how each round is set up."
        scope.report("no-round", line.span, "This game has no rounds.", advice)
    return Statement("next round", line.span)


def _end(scope: Scope, line: tree.Phrase) -> Checked:
    name = line.operands[0]
    assert isinstance(name, tree.Name)
    symbol = scope.find(name.text)
    if name.text == "turn" and not (symbol and symbol.word == "ending"):
        text = "`end` ends the whole game. A turn ends by itself after its last line."
        scope.report("wrong-use", name.span, text, "To leave it early, write `stop`.")
    elif symbol is None:
        advice = f"Declare it, as in `ending {name.text}: player wins`."
        names.not_found(scope, name, "no ending", scope.home.visible("ending"), advice)
    elif symbol.word != "ending":
        calls.wrong_use(scope, name, symbol, "an ending")
    else:
        return Statement("end", line.span, detail=scope.checking.meanings[symbol])
    return None


def _broken(scope: Scope, line: tree.Phrase) -> Checked:
    for name in line.operands:
        assert isinstance(name, tree.Name)
        if not scope.find(name.text) and name.text not in (*scope.names, *names.BUILT_IN_NAMES):
            scope.names[name.text] = unknown(name.span)
        if name.text == "give" and scope.procedure:
            scope.procedure.result = UNKNOWN
    block(scope.inner(in_loop=True), line.body)
    return None


_PHRASES: dict[str, Callable[[Scope, tree.Phrase], Checked]] = {
    "let": _let,
    "set": _set,
    "add": _add,
    "subtract": _add,
    "shuffle": _shuffle,
    "roll": _roll,
    "show": _show,
    "say": lambda scope, line: Statement("say", line.span, detail=message(scope, line.operands[0])),
    "repeat": _repeat,
    "while": _repeat,
    "stop": _stop,
    "give": _give,
    "require": _require,
    "is out": _about_player,
    "is playing": _about_player,
    "next turn": _about_player,
    "next round": _next_round,
    "end": _end,
    "do": _do,
    "broken": _broken,
}
