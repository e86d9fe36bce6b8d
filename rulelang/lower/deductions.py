"""What a move gives away by being allowed: who does not follow suit has none.

Whatever an onlooker cannot work out, or would be a fault to, is passed over.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeGuard

from rulelang.lower import state_reads
from rulelang.lower.folding import negate, present
from rulelang.lower.items import Items, counting
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.terms import Action, Local, Term
from rulelang.runtime.ir import Block, Const, Expr
from rulelang.runtime.primitives import memories

_MOST_MASK_BYTES = 1 << 16


def deduce(w: Writer, action: Action, env: Env) -> None:
    """Before the move is carried out. Its pieces are about to be shown, so they count as known."""
    tests = [guard.test for guard in action.guards if _holds_before(guard)]
    is_told = w.rules.secrecy.telling.get(action) and w.layout.mask_bytes() <= _MOST_MASK_BYTES
    if not is_told or not any(_rules_out(w, test, True) for test in tests):
        return
    w.layout.need_masks()
    pieces = [env.values[p] for p in action.domains if isinstance(p.type, types.PieceKind)]
    env = env._replace(chooser=w.onlooker)
    with _as_known(w, pieces), passing_over(w):
        for guard in action.guards:
            if isinstance(guard, t.Binding):
                env = env.binding(guard.local, w.kept(w.value(guard.value, env)))
            elif _holds_before(guard):
                _learn(w, guard.test, True, env)


def _holds_before(guard: t.Guard) -> TypeGuard[t.Require]:
    return isinstance(guard, t.Require) and not guard.afterwards


@contextmanager
def passing_over(w: Writer) -> Iterator[None]:
    outer, w.excuse = w.excuse, Block()
    yield
    w.enter(w.excuse)
    w.excuse = outer


@contextmanager
def _as_known(w: Writer, values: list[Value]) -> Iterator[None]:
    pieces = [piece for piece in values if not isinstance(piece, Items)]
    before = [w.var(0) for _ in pieces]
    for piece, seats in zip(pieces, before, strict=True):
        with w.when(present(piece)):
            w.assign(seats, w.get("known", piece))
            w.put("known", w.flag("everyone"), piece)
    yield
    for piece, seats in reversed(list(zip(pieces, before, strict=True))):
        with w.when(present(piece)):
            w.put("known", seats, piece)


def _rules_out(w: Writer, test: Term, truth: bool) -> bool:
    match test:
        case t.Marked(value=inner) | t.Defined(definition=t.Definition(body=inner)):
            return _rules_out(w, inner, truth)
        case t.Not():
            return _rules_out(w, test.test, not truth)
        case t.And() | t.Or():
            return _rules_out(w, test.left, truth) or _rules_out(w, test.right, truth)
        case t.Holds(owner=None):
            return not truth and test in w.rules.secrecy.reads
    found = None if truth else _none_such(test)
    return bool(found and w.rules.secrecy.reads.intersection(t.within(found[2])))


def _none_such(test: Term) -> tuple[Term, Local, Term] | None:
    """The zone, the item and the test of `any(item in zone where test)`."""
    match test:
        case t.Some(source=t.Where(source=t.Contents(zone=zone), item=item, test=inner)):
            return (zone, item, inner) if _goes_by_face(inner, item) else None
    return None


def _goes_by_face(test: Term, item: Local) -> bool:
    def is_item(term: Term) -> bool:
        return isinstance(term, t.Variable) and term.local is item

    match test:
        case t.Printed(piece=piece) | t.Matches(piece=piece, owner=None) if is_item(piece):
            return True
        case t.Defined(definition=definition):
            return all(
                _goes_by_face(definition.body, local) if is_item(arg) else _goes_by_face(arg, item)
                for local, arg in zip(definition.parameters, test.arguments, strict=True)
            )
    return not is_item(test) and all(_goes_by_face(part, item) for part in t.parts(test))


def _learn(w: Writer, test: Term, truth: bool, env: Env) -> None:
    if not _rules_out(w, test, truth):
        return
    with passing_over(w):
        match test:
            case t.Marked():
                _learn(w, test.value, truth, env)
            case t.Not():
                _learn(w, test.test, not truth, env)
            case t.Defined(definition=definition):
                pairs = zip(definition.parameters, test.arguments, strict=True)
                bound = {local: w.value(argument, env) for local, argument in pairs}
                _learn(w, definition.body, truth, Env(bound, env.chooser))
            case t.And() | t.Or():
                _learn_of_both(w, test, truth, env)
            case t.Holds(sort=sort):
                zone = test.zone
                with _excluding(w, zone, env) as piece, w.when(state_reads.is_of(w, piece, sort)):
                    w.call(memories.exclude, piece)
            case _:
                found = _none_such(test)
                assert found
                zone, item, inner = found
                with _excluding(w, zone, env) as piece:
                    sort = types.Sort(types.kind_of_pieces(item.type))
                    with (
                        w.when(state_reads.is_of(w, piece, sort)),
                        _as_known(w, [piece]),
                        passing_over(w),
                        w.when(w.scalar(inner, env.binding(item, piece))),
                    ):
                        w.call(memories.exclude, piece)


def _learn_of_both(w: Writer, test: t.And | t.Or, truth: bool, env: Env) -> None:
    for one, other in ((test.left, test.right), (test.right, test.left)):
        if isinstance(test, t.And) == truth:
            _learn(w, one, truth, env)
        elif _rules_out(w, one, truth):
            with passing_over(w):
                settles = w.scalar(other, env)
                with w.when(negate(settles) if truth else settles):
                    _learn(w, one, truth, env)


@contextmanager
def _excluding(w: Writer, zone: Term, env: Env) -> Iterator[Expr]:
    """Go through one piece of every face, and rule out in the zone those that are excluded."""
    place = w.subject(zone, env, "it holds nothing")
    w.call(memories.exclude_none)
    with counting(w, Const(w.flag("piece_count"))) as piece:
        yield piece
    w.call(memories.rule_out_in, place)
