"""What looks ahead or back: `afterwards`, `as high as possible`, and `times_seen`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulelang.check import borders, coercion
from rulelang.check.operands import typed
from rulelang.check.scopes import Checking, Scope, unknown
from rulelang.model import statements as model
from rulelang.model import terms, types
from rulelang.model.components import ZoneFamily
from rulelang.model.parts import terms_in
from rulelang.model.statements import Procedure, Statement
from rulelang.model.terms import Term
from rulelang.problems import Problem, Span
from rulelang.syntax import tree

_UNCERTAIN = model.Roll | model.Shuffle | model.Pick | model.Ask
_POSITION = "Give it boards, zones, trackers, `player`, or definitions made of those."


def outside_name(term: Term) -> terms.Variable | None:
    """One that the term reads, and that the lines around it bring in.

    A name that no call has given a type yet may stand for a board, so it does not count.
    """
    own, waiting, read = set[terms.Local](), [term], []
    for part in waiting:
        waiting += terms.parts(part)
        fields = (getattr(part, name, None) for name in ("item", "reached"))
        own.update(each for each in fields if isinstance(each, terms.Local))
        own.update([part.local] if isinstance(part, terms.With) else [])
        read += [part] if isinstance(part, terms.Variable) and part.type != types.UNKNOWN else []
    return next((each for each in read if each.local not in own), None)


def times_seen(scope: Scope, node: tree.Call) -> Term:
    things, within = [], None
    for argument in node.arguments:
        if argument.name is None:
            things.append(_thing(scope, argument.value))
        elif argument.name.text == "within" and within is None:
            within = typed(scope, argument.value, types.NUMBER)
        else:
            message = "`times_seen` takes the things to compare, and perhaps once `within:`."
            advice = "For example: times_seen(grid, player, within: 2)"
            return scope.report("unknown-parameter", argument.name.span, message, advice)
    if not things:
        advice = "Name what makes a position, as in `times_seen(grid, player)`."
        return scope.report("missing-argument", node.span, "What has been seen?", advice)
    if any(map(terms.rests_on_a_mistake, things)):
        return unknown(node.span)
    listed = terms.ListOf(types.list_of(types.NUMBER), node.span, tuple(things))
    # The same words mean another board in another call.
    static = tuple((name, v.type) for name, v in scope.names.items() if v.type.is_static)
    key = scope.home, static, *(each.span.text for each in things)
    memories = scope.checking.memories
    if key not in memories:
        memories[key] = len(scope.checking.rules.memories)
        scope.checking.rules.memories.append(listed)
    return terms.TimesSeen(types.NUMBER, node.span, memories[key], listed, within)


def _thing(scope: Scope, node: tree.Expression) -> Term:
    thing = _as_named(scope, scope.term(node))
    if name := outside_name(thing):
        message = f"`times_seen` is noted between turns, where `{name.span.text}` is not known."
        return scope.report("bad-memory", name.span, message, _POSITION)
    parts = list(terms.within(thing))
    if any(isinstance(part, terms.TimesSeen | terms.Can) for part in parts):
        return scope.report(
            "bad-memory", thing.span, "A position is made of what is on the table.", _POSITION
        )
    if isinstance(thing, terms.SquaresOf) and thing.board.hidden:
        return _secret(scope.checking, thing)
    return thing


def _as_named(scope: Scope, thing: Term) -> Term:
    """A zone or a fixed square stands for its pieces. A square that play decides is only itself."""
    is_piece = isinstance(thing.type, types.PieceKind)
    thing = borders.as_place(scope, thing)
    reads = (part for part in terms.within(thing) if isinstance(part, terms.Reading))
    is_fixed = all(isinstance(part, terms.Progress) for part in reads)
    if is_piece or (thing.type is types.SQUARE and is_fixed):
        return terms.One(types.list_of(thing.type), thing.span, thing)
    is_value = thing.type.is_simple and not isinstance(thing.type, types.ZoneType)
    return thing if is_value else coercion.many(scope, thing)


def _secret(checking: Checking, thing: Term) -> Term:
    message = (
        f"Not everyone can see all of `{thing.span.text}`, so nobody could count repeats of it."
    )
    return checking.report("bad-memory", thing.span, message, "Compare only what lies in the open.")


def check_all(checking: Checking) -> None:
    rules = checking.rules
    for thing in (thing for memory in rules.memories for thing in memory.items):
        if rules.secrecy.conceals and isinstance(thing, terms.SquaresOf):
            _secret(checking, thing)
    for procedure in rules.procedures:
        if procedure.action and procedure.action.is_tried:
            _check_tried(checking, procedure, procedure.action)
        if procedure.action and procedure.action.aim:
            _warn_of_horizon(checking, procedure, procedure.action.aim.value, "ends up")
    for line in model.statements_of(rules.procedures if rules.looks_ahead else ()):
        if isinstance(line, model.Ask) and line in rules.secrecy.blind:
            _warn_of_blindness(checking, line)
        for offer in line.question.offers if isinstance(line, model.AtOnce) else ():
            if offer.action.aim:
                message = "Nobody can look to the end of the turn while others choose `at once`."
                advice = "Ask the players one after another, or use `afterwards`."
                checking.report(
                    "bad-at-once", offer.action.aim.requirement.point.span, message, advice
                )


def _warn_of_blindness(checking: Checking, line: model.Ask) -> None:
    if any(offer.action.aim for offer in line.offers):
        message = "A secret may have led play here, so `ends up` looks no further than this move."
        advice = "`show` what the rules have looked at before they ask."
        checking.rules.warnings.append(
            Problem("cannot-foresee", line.span, message, advice, warning=True)
        )


def _check_tried(checking: Checking, effect: Procedure, action: terms.Action) -> None:
    tests = [guard.test for guard in action.requirements() if guard.afterwards]
    effects = {each.action: each for each in checking.rules.procedures}
    if again := _asks_about(action, effects, effect.body, tests, set()):
        message = (
            f"To try `{action.name}` for its `afterwards`, play would have to try it again here."
        )
        advice = "Ask this after the action, in the turn or the step that offers it."
        checking.report("circular-define", again, message, advice)
        return
    changing = {local.span for local in checking.lets if local.changes}
    for part in (part for test in tests for part in terms.within(test)):
        if isinstance(part, terms.Variable) and part.local.span in changing:
            message = f"`afterwards` sees only the table, and not how `{part.local.name}` changes."
            advice = "Keep it in a tracker, or work it out before the requirement."
            checking.report("cannot-foresee", part.span, message, advice)
            return
    for test in tests:
        if _warn_of_horizon(checking, effect, test, "afterwards"):
            return


def _warn_of_horizon(checking: Checking, effect: Procedure, test: Term, words: str) -> bool:
    """If the action changes what the test reads, beyond the line where a try stops."""
    read = _changeable(checking, test)
    horizon: Statement | None = None
    for line in _in_order(effect.body, {effect}):
        goes_on = words == "ends up" and isinstance(line, model.Ask)
        horizon = horizon or (line if _is_uncertain(line) and not goes_on else None)
        if horizon and read & _changed(checking, line):
            message = (
                f"`{words}` tries the move only as far as line {horizon.span.line},"
                " since nobody can know what comes of that line."
            )
            advice = "Do what the requirement is about before that line, or test it with `if`."
            checking.rules.warnings.append(
                Problem("cannot-foresee", test.span, message, advice, warning=True)
            )
            return True
    return False


def _is_uncertain(line: Statement) -> bool:
    return isinstance(line, _UNCERTAIN) or (isinstance(line, model.Move) and line.at_random)


def _changed(checking: Checking, line: Statement) -> set[object]:
    match line:
        case model.Roll():
            return {"face"}
        case (
            model.Set(target=terms.TrackerOf() as one) | model.Add(target=terms.TrackerOf() as one)
        ):
            return {one.tracker}
        case model.Move():
            places = _changeable(checking, line.what) | _changeable(checking, line.where)
            return {each for each in places if each == "squares" or isinstance(each, ZoneFamily)}
    return set()


def _changeable(checking: Checking, term: Term) -> set[object]:
    """The trackers and zones that it names, and whether it names a die's face or squares."""
    found: set[object] = set()
    for part in terms.within(term):
        match part:
            case terms.TrackerOf():
                found.add(part.tracker)
            case terms.Face():
                found.add("face")
            case terms.ZoneOf():
                found.add(part.family)
            case terms.Constant(type=types.ZoneType()):
                found.update(f for f in checking.components.families if part.value in f.zones)
        if types.single(part.type) == types.SQUARE:
            found.add("squares")
    return found


def _in_order(body: Iterable[Statement], entered: set[Procedure]) -> Iterator[Statement]:
    for line in body:
        yield line
        yield from _in_order(model.nested(line), entered)
        called = [line.procedure] if isinstance(line, model.Do) else getattr(line, "effects", ())
        for procedure in called:
            if procedure not in entered:
                entered.add(procedure)
                yield from _in_order(procedure.body, entered)


def _asks_about(
    action: terms.Action,
    effects: dict[terms.Action | None, Procedure],
    body: model.Body,
    others: object,
    seen: set[terms.Action],
) -> Span | None:
    """Where these lines and terms come to offer the action, or to ask who `can` take it."""
    lines = list(model.carried_out(body))
    found = (part for term in terms_in([lines, others]) for part in terms.within(term))
    offers = [part.offer for part in found if isinstance(part, terms.Can)]
    offers += [offer for line in lines if isinstance(line, model.Ask) for offer in line.offers]
    for offer in offers:
        other = offer.action
        if other.span == action.span:
            return offer.span
        if other not in seen:
            seen.add(other)
            inner = effects[other].body if other.is_tried and other in effects else ()
            if again := _asks_about(action, effects, inner, other, seen):
                return again
    return None
