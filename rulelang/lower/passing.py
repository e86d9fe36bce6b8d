"""Values that outlast the code that made them: in variables that change, and between routines."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang.limits import TRAIL
from rulelang.lower.folding import op, read, select
from rulelang.lower.items import Items, Listed, counting, squares
from rulelang.lower.writer import Value, Writer
from rulelang.model import types
from rulelang.problems import Span
from rulelang.runtime.ir import OK, Const, Expr, Routine, Var

_DEEPER_IN_PLAY = 8
"""Effects that set each other off go deeper than any rules are written."""


def new_holder(w: Writer, type: types.Type, span: Span) -> Var:
    holder = (
        w.new_list(w.limits.list_length, span)
        if isinstance(type, types.ListType)
        else w.var(wide=type.is_many)
    )
    w.assign(holder, Const(0, holder.wide))
    return holder


def store(w: Writer, holder: Var, found: Value) -> None:
    if not isinstance(found, Items):
        w.assign(holder, found)
    elif holder.wide:
        w.assign(holder, found.bits(True))
    else:
        listed = found.listed()
        with counting(w, listed.length) as position:
            w.put("lists", listed.at(position), op("+", holder.counts or 0, position))
        w.assign(holder, listed.length)


def held(w: Writer, holder: Var, span: Span) -> Value:
    if holder.counts is not None:
        return Listed(w, span, w.limits.list_length, False, holder)
    return squares(w, span, holder) if holder.wide else holder


def _words(w: Writer, type: types.Type) -> int:
    if isinstance(type, types.ListType):
        return 1 + w.limits.list_length
    return w.layout.set_bytes // 4 if type.is_many else 1


def pack(w: Writer, found: Value, type: types.Type, at: int) -> int:
    """Put a value in the `passed` column, whose first word says whether a step gave anything."""
    passed, end = w.layout["passed"], at + _words(w, type)
    passed.size = max(passed.size, end)
    if not isinstance(found, Items):
        w.put("passed", found, at)
    elif type == types.SQUARES:
        w.put("passed", found.bits(True), at)
    else:
        listed = found.listed()
        w.put("passed", listed.length, at)
        with counting(w, listed.length) as position:
            w.put("passed", listed.at(position), op("+", at + 1, position))
    return end


def unpack(w: Writer, type: types.Type, at: int, span: Span) -> tuple[Value, int]:
    passed, holder, end = w.layout["passed"], new_holder(w, type, span), at + _words(w, type)
    passed.size = max(passed.size, end)
    w.assign(holder, read(passed, at, holder.wide))
    if holder.counts is not None:
        with counting(w, holder) as position:
            w.put(
                "lists",
                w.get("passed", op("+", at + 1, position)),
                op("+", holder.counts, position),
            )
    return held(w, holder, span), end


@contextmanager
def calling(w: Writer, span: Span) -> Iterator[None]:
    """Leave a trail around a call, for the report of a fault."""
    depth = w.copy(w.get("depth"))
    too_deep = w.limits.problem("call_depth", span, _DEEPER_IN_PLAY)
    fits = op("<", depth, _DEEPER_IN_PLAY * w.limits.call_depth)
    w.insist(fits, too_deep.code, span, too_deep.message, too_deep.suggestion)
    w.layout["trail"].size = TRAIL
    with w.inside("", span):
        w.program.calls.append(w.chain)
    w.put("trail", len(w.program.calls) - 1, _in_trail(depth))
    w.put("depth", op("+", depth, 1))
    yield
    w.bump("depth", -1)
    w.put("trail", 0, _in_trail(w.get("depth")))


def _in_trail(depth: Expr) -> Expr:
    return select(op("<", depth, TRAIL), depth, TRAIL - 1)


def run(w: Writer, routine: Routine, *args: Expr) -> None:
    """Call a routine that never pauses, and stop here too if it ends play."""
    status = w.call(routine, *args)
    with w.when(op("!=", status, OK)):
        w.give(status)
