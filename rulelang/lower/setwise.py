"""Test every square at once.

Rules speak of one square at a time: `s in board where next(s, north) has Wall`. Where a test only
asks what lies on the square, or a fixed number of steps from it, it becomes a few operations on
whole sets. Any other test is run square by square, and gives the same answer.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from attrs import define

from rulelang.lower import geometry, state_reads
from rulelang.lower.folding import (
    NO_SQUARES,
    ONE,
    ZERO,
    between,
    is_sure,
    known,
    negate,
    op,
    present,
    select,
    some,
)
from rulelang.lower.geometry import set_of
from rulelang.lower.items import Bits, Items, Written, exists, squares, written
from rulelang.lower.writer import Env, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import NOTHING
from rulelang.model.terms import Local, Term
from rulelang.model.types import DIRECTIONS
from rulelang.runtime.ir import Const, Expr

_MOST_SHIFTS = 16
_MOST_SQUARES_TRIED = 200
_MOST_WRITTEN_OUT = 16
_MOST_VALUES = 256


@define(eq=False, repr=False)
class _Lane(Items):
    """The square under test, after a step in each of these directions. It is never looped over."""

    path: tuple[Expr, ...] = ()


def _lane(w: Writer, square: Term, path: tuple[Expr, ...] = ()) -> _Lane:
    return _Lane(w, square.span, len(w.components.squares), True, path)


class _OneByOne(Exception):
    """This test cannot be made on whole sets."""


def conjuncts(test: Term) -> list[Term]:
    return [*conjuncts(test.left), *conjuncts(test.right)] if isinstance(test, t.And) else [test]


def filtered(w: Writer, among: Expr, square: Local, test: Term, env: Env) -> Expr:
    """The squares of `among` that pass the test."""
    for part in conjuncts(test):
        found = attempt(w, among, square, part, env)
        if found is None:

            def add(bits: Expr, item: Expr, part: Term = part) -> Expr:
                passes = w.scalar(part, env.binding(square, item))
                return op("|", bits, select(passes, op("single", item, wide=True), NO_SQUARES))

            found = squares(w, test.span, among).fold(NO_SQUARES, add)
        among = w.pin(found)
    return among


def attempt(w: Writer, among: Expr, square: Local, test: Term, env: Env) -> Expr | None:
    """As `filtered`, but None, with nothing written, unless whole sets will do."""
    mark = w.mark()
    try:
        return _Sets(w).passing(test, env.binding(square, _lane(w, test)), w.pin(among))
    except _OneByOne:
        w.take_back(mark)
        return None


def attempt_if_safe(w: Writer, among: Expr, square: Local, test: Term, env: Env) -> Expr | None:
    """As `attempt`, but also None if anything in the test could go wrong."""
    mark = w.mark()
    found = attempt(w, among, square, test, env)
    if w.failures == mark.failures:
        return found
    w.take_back(mark)
    return None


def any_at_once(w: Writer, among: Expr, square: Local, test: Term, env: Env) -> Expr | None:
    """Whether any of a few fixed squares passes a test of its trackers, if that takes no branch."""
    if not isinstance(among, Const) or among.value.bit_count() > _MOST_WRITTEN_OUT:
        return None
    if not any(isinstance(part, t.TrackerOf) for part in t.within(test)):
        return None
    mark, found = w.mark(), cast(Expr, ZERO)
    for each in (n for n in range(among.value.bit_length()) if among.value >> n & 1):
        found = op("|", found, w.scalar(test, env.binding(square, Const(each))))
        if w.current is not mark.block or w.failures != mark.failures:
            w.take_back(mark)
            return None
    return found


class _Sets:
    def __init__(self, w: Writer) -> None:
        self.w = w
        self.everywhere = set_of(range(len(w.components.squares)))

    def lanes(self, term: Term, env: Env) -> dict[Local, _Lane]:
        bound = ((local, env.values.get(local)) for local in self.w.free_locals(term))
        return {local: lane for local, lane in bound if isinstance(lane, _Lane)}

    def passing(self, test: Term, env: Env, among: Expr) -> Expr:
        """The squares of `among` that pass. Only for them may anything go wrong."""
        w = self.w
        w.count_term(test.span)
        if among == NO_SQUARES:
            return among
        if not self.lanes(test, env):
            return self.guarded(among, lambda: select(w.scalar(test, env), among, NO_SQUARES))
        match test:
            case t.And():
                return self.passing(test.right, env, self.passing(test.left, env, among))
            case t.Not():
                return w.pin(op("without", among, self.passing(test.test, env, among)))
            case t.Or():
                first = self.passing(test.left, env, among)
                rest = w.pin(op("without", among, first))
                return w.pin(op("|", first, self.passing(test.right, env, rest)))
            case t.Either():
                first = self.passing(test.test, env, among)
                yes = self.passing(test.yes, env, first)
                no = self.passing(test.no, env, w.pin(op("without", among, first)))
                return w.pin(op("|", yes, no))
            case t.Marked():
                w.reach(test.point)
                return self.passing(test.value, env, among)
            case t.Defined() as call:
                return self.guarded(among, lambda: self.defined(call, env, among))
            case t.Some(source=t.Where() as where):
                return self.guarded(among, lambda: self.any_of(where, env, among))
        return self.guarded(among, lambda: op("&", among, self.simple(test, env, among)))

    def guarded(self, among: Expr, write: Callable[[], Expr]) -> Expr:
        """What can go wrong is skipped when no square is left, as it would be one by one."""
        w, mark = self.w, self.w.mark()
        found = write()
        if w.failures == mark.failures or isinstance(among, Const):
            return w.pin(found)
        w.take_back(mark)
        return w.pin(w.choose(some(among), write, lambda: NO_SQUARES))

    def defined(self, call: t.Defined, env: Env, among: Expr) -> Expr:
        bound = {
            local: self.lane(arg, env)
            if self.lanes(arg, env)
            else self.w.argument(local, self.w.value(arg, env))
            for local, arg in zip(call.definition.parameters, call.arguments, strict=True)
        }
        with self.w.inside(f"define {call.definition.name}", call.span):
            return self.passing(call.definition.body, Env(bound, env.chooser), among)

    def lane(self, term: Term, env: Env) -> _Lane:
        if isinstance(term, t.Variable) and isinstance(found := env.values[term.local], _Lane):
            return found
        if isinstance(term, t.Step):
            direction, steps = self.fixed(term.direction, env), self.fixed(term.steps, env)
            if is_sure(direction) and isinstance(steps, Const) and abs(steps.value) <= _MOST_SHIFTS:
                direction, count = geometry.forwards(self.w, direction, steps)[0], abs(steps.value)
                return _lane(self.w, term, self.lane(term.start, env).path + (direction,) * count)
        raise _OneByOne

    def fixed(self, term: Term, env: Env) -> Expr:
        if self.lanes(term, env):
            raise _OneByOne
        return self.w.pinned(term, env)

    def any_of(self, where: t.Where, env: Env, among: Expr) -> Expr:
        w, source, test, item = self.w, where.source, where.test, where.item
        if isinstance(source, t.Neighbours) and not self.lanes(test, env.binding(item, ONE)):
            around = self.passing(test, env.binding(item, _lane(w, test)), self.everywhere)
            links = [
                (number, near)
                for number, square in enumerate(w.components.squares)
                for near in getattr(square, source.which)
            ]
            return op("&", among, self.pulled(self.shifted(around, links), source.square, env))
        if self.lanes(source, env):
            raise _OneByOne
        options, mask = w.items(source, env), None
        if isinstance(options, Bits) and not options.members.wide:
            mask = options.members
            options = written(w, where.span, list(map(Const, range(options.capacity))))
        if not isinstance(options, Written) or not options.unrolls():
            raise _OneByOne
        found: Expr = NO_SQUARES
        with options.unrolling() as values:
            for option in values:
                left = (
                    w.pin(select(op("member", mask, option), among, NO_SQUARES)) if mask else among
                )
                found = w.pin(op("|", found, self.passing(test, env.binding(item, option), left)))
        return found

    def simple(self, test: Term, env: Env, among: Expr) -> Expr:
        mark = self.w.mark()
        try:
            found = self.about_table(test, env)
        except _OneByOne:
            found = None
        if found is None:
            self.w.take_back(mark)
            return self.settled(test, env, among)
        return found

    def about_table(self, test: Term, env: Env) -> Expr | None:
        w = self.w
        match test:
            case t.IsEmpty() if w.flag("plane_words"):
                empty = op("without", self.everywhere, state_reads.plane(w, 0))
                return self.pulled(empty, test.zone, env)
            case t.Holds():
                of = self.fixed(test.owner, env) if test.owner else None
                bits = state_reads.squares_holding(w, test.sort, of)
                return bits and self.pulled(bits, test.zone, env)
            case t.Contains(source=t.Exits(square=square, side=None)):
                bits = geometry.exit_plane(w, self.fixed(test.item, env))
                return bits and self.pulled(bits, square, env)
            case t.Contains() if test.item.type == types.SQUARE and not self.lanes(
                test.source, env
            ):
                # A list, unlike a set, can hold the `nothing` that lies off the board.
                if test.source.type == types.SQUARES or not self.lane(test.item, env).path:
                    return self.pulled(w.items(test.source, env).bits(True), test.item, env)
                if not w.keeps_draws:
                    listed = w.items(test.source, env).kept()
                    has_nothing = exists(listed, lambda square: negate(present(square)))
                    off_board = select(has_nothing, self.off_board(test.item, env), NO_SQUARES)
                    return op("|", self.pulled(listed.bits(True), test.item, env), off_board)
            case t.Equal(left=left, right=right):
                varying, other = (left, right) if self.lanes(left, env) else (right, left)
                return self.equal(varying, self.fixed(other, env), env)
        return None

    def equal(self, varying: Term, other: Expr, env: Env) -> Expr | None:
        if isinstance(varying, t.Lookup) and not self.lane(varying.key, env).path:
            values = varying.values
            low, high = min(values), max(values)
            if high - low > _MOST_VALUES:
                return None
            sets = [0] * (high - low + 1)
            for square, found in enumerate(values):
                sets[found - low] |= 1 << square
            bits = geometry.set_from_table(self.w, sets, op("-", other, low))
            return select(between(other, low, high), bits, NO_SQUARES)
        if varying.type != types.SQUARE:
            return None
        off_board = self.off_board(varying, env)
        there = self.pulled(op("single", other, wide=True), varying, env)
        there = select(op("<", other, len(self.w.components.squares)), there, NO_SQUARES)
        return select(op("==", other, NOTHING), off_board, there)

    def off_board(self, square: Term, env: Env) -> Expr:
        return op("without", self.everywhere, self.pulled(self.everywhere, square, env))

    def settled(self, test: Term, env: Env, among: Expr) -> Expr:
        """A test of nothing but the board's own layout is worked out now, for each square.

        On a small board, any other is written out for each, if that takes no branch.
        """
        w, lanes = self.w, self.lanes(test, env)
        count, mark = len(w.components.squares), w.mark()
        if count > _MOST_SQUARES_TRIED or any(lane.path for lane in lanes.values()):
            raise _OneByOne
        found: Expr = NO_SQUARES
        may_vary = count <= _MOST_WRITTEN_OUT and not w.keeps_draws
        for square in range(count):
            if may_vary and op("member", among, square) == ZERO:
                continue
            here = env._replace(values=env.values | dict.fromkeys(lanes, Const(square)))
            passes = w.scalar(test, here)
            is_plain = known(passes) is not None or (may_vary and w.current is mark.block)
            if not is_plain or w.failures != mark.failures:
                raise _OneByOne
            found = op("|", found, select(passes, set_of([square]), NO_SQUARES))
        return found

    def pulled(self, bits: Expr, square: Term, env: Env) -> Expr:
        """The squares under test for which `square` is one of `bits`."""
        w = self.w
        for direction in reversed(self.lane(square, env).path):
            bits = w.pin(bits)
            if isinstance(direction, Const):
                bits = self.stepped(bits, direction.value)
                continue
            result = w.var(wide=True)
            for case in w.cases(direction, DIRECTIONS):
                w.assign(result, self.stepped(bits, case))
            bits = result
        return bits

    def stepped(self, bits: Expr, direction: int) -> Expr:
        steps = enumerate(square.steps[direction] for square in self.w.components.squares)
        return self.shifted(bits, [(square, onto) for square, onto in steps if onto != NOTHING])

    def shifted(self, bits: Expr, links: list[tuple[int, int]]) -> Expr:
        """The squares that link to one of `bits`. Links that jump equally far are one shift."""
        jumps: dict[int, int] = {}
        for square, onto in links:
            jumps[onto - square] = jumps.get(onto - square, 0) | 1 << square
        if len(jumps) > _MOST_SHIFTS:
            raise _OneByOne
        found: Expr = NO_SQUARES
        for jump, sources in sorted(jumps.items()):
            moved = op(">>", bits, jump) if jump > 0 else op("<<", bits, -jump)
            found = op("|", found, op("&", moved, Const(sources, True)))
        return found
