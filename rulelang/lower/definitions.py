"""A `define` is written out where it is used, until its copies grow too long to compile quickly."""

from __future__ import annotations

from rulelang.lower import passing
from rulelang.lower.builder import straighten
from rulelang.lower.folding import is_sure, known
from rulelang.lower.items import Items, Kept
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.terms import Local
from rulelang.runtime.ir import Const, Expr, Routine

_SHORT = 150
"""Operations that cost hardly more than a call."""
_MOST_COPIED = 600


def defined(w: Writer, term: t.Defined, env: Env) -> Value:
    definition = term.definition
    pairs = zip(definition.parameters, term.arguments, strict=True)
    bound = {local: w.argument(local, w.value(arg, env)) for local, arg in pairs}
    if found_in_table := _tabulated(w, term, bound, env):
        return found_in_table
    if w.lowering.copied[definition.body] > _MOST_COPIED and _can_be_called(w, term, bound, env):
        return _call(w, term, bound, env)
    before = w.written
    with w.inside(f"define {definition.name}", term.span):
        found = w.value(definition.body, Env(bound, env.chooser))
    if w.written - before > _SHORT:
        w.lowering.copied[definition.body] += w.written - before
    return found


def _tabulated(w: Writer, term: t.Defined, bound: dict[Local, Value], env: Env) -> Expr | None:
    """What depends only on a seat and on the board's layout is worked out now, for each seat."""
    varying = [local for local, found in bound.items() if not isinstance(found, Const)]
    if w.keeps_draws or term.type.is_many or [local.type for local in varying] != [types.PLAYER]:
        return None
    seat, body = bound[varying[0]], term.definition.body
    assert not isinstance(seat, Items)
    point, body = (body.point, body.value) if isinstance(body, t.Marked) else (None, body)
    if not is_sure(seat) or any(isinstance(part, t.Reading | t.Marked) for part in t.within(body)):
        return None
    mark, values = w.mark(), []
    for each in range(w.components.seats):
        values.append(known(w.scalar(body, Env(bound | {varying[0]: Const(each)}, env.chooser))))
        if values[-1] is None or w.failures != mark.failures:
            break
    numbers = [value for value in values if value is not None and w.failures == mark.failures]
    w.take_back(mark)
    if len(numbers) < w.components.seats:
        return None
    w.reach(point)
    return w.lookup(numbers, seat)


def _can_be_called(w: Writer, term: t.Defined, bound: dict[Local, Value], env: Env) -> bool:
    """A call works out its lists in full, and so could fail where the copy would have stopped."""
    body = term.definition.body
    is_search = isinstance(body.value if isinstance(body, t.Marked) else body, t.Spread)
    is_whole = not term.type.is_many or term.type == types.SQUARES or is_search
    are_whole = all(isinstance(arg, Kept) or not isinstance(arg, Items) for arg in bound.values())
    is_onlooker = env.chooser == w.onlooker
    return is_whole and are_whole and not (w.keeps_draws or w.excuse or is_onlooker)


def _call(w: Writer, term: t.Defined, bound: dict[Local, Value], env: Env) -> Value:
    key, at = (term.definition.body, env.chooser is not None), 1
    if key not in w.lowering.outlined:
        w.lowering.outlined[key] = _write(w, term.definition, env.chooser is not None)
    for local, found in bound.items():
        at = passing.pack(w, found, local.type, at)
    with passing.calling(w, term.span):
        passing.run(w, w.lowering.outlined[key], *filter(None, [env.chooser]))
    return passing.unpack(w, term.definition.body.type, 1, term.span)[0]


def _write(caller: Writer, definition: t.Definition, has_chooser: bool) -> Routine:
    w, values, at = type(caller)(caller.lowering, Routine(definition.name)), {}, 1
    chooser = w.var(sure=True) if has_chooser else None
    w.routine.parameters = (chooser,) if chooser else ()
    with w.inside(f"define {definition.name}", definition.span), w.charged(1, definition.span):
        for local in definition.parameters:
            values[local], at = passing.unpack(w, local.type, at, definition.span)
        found = w.value(definition.body, Env(values, chooser))
        passing.pack(w, found, definition.body.type, 1)
    straighten(w.routine)
    w.lowering.finished_operations += w.written
    return w.routine
