"""Test every square at once.

Rules speak of one square at a time: `s in board where next(s, north) has Wall`. Where a test only
asks what lies on the square, or a fixed number of steps from it, it becomes a few operations on
whole sets. Any other test is run square by square, and gives the same answer.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from rulelang.lower import geometry, state_reads
from rulelang.lower.folding import NO_SQUARES, ONE, between, is_sure, known, op, select, some
from rulelang.lower.geometry import set_of
from rulelang.lower.items import Bits, Written, squares, written
from rulelang.lower.terms import argument, items, pinned, scalar, value
from rulelang.lower.writer import Env, Writer, free_locals
from rulelang.model import types
from rulelang.model.components import DIRECTIONS, NOTHING
from rulelang.model.rules import Local, Term
from rulelang.runtime.ir import Const, Expr

_MOST_SHIFTS = 16
_MOST_SQUARES_TRIED = 200
_MOST_VALUES = 256


class _Lane(NamedTuple):
    """The square under test, after a step in each of these directions."""

    path: tuple[Expr, ...] = ()


class _OneByOne(Exception):
    """This test cannot be made on whole sets."""


def conjuncts(test: Term) -> list[Term]:
    return [part for arg in test.args for part in conjuncts(arg)] if test.op == "and" else [test]


def filtered(w: Writer, among: Expr, square: Local, test: Term, env: Env) -> Expr:
    """The squares of `among` that pass the test."""
    for part in conjuncts(test):
        found = attempt(w, among, square, part, env)
        if found is None:

            def add(bits: Expr, item: Expr, part: Term = part) -> Expr:
                passes = scalar(w, part, env.binding(square, item))
                return op("|", bits, select(passes, op("single", item, wide=True), NO_SQUARES))

            found = squares(w, test.span, among).fold(NO_SQUARES, add)
        among = w.pin(found)
    return among


def attempt(w: Writer, among: Expr, square: Local, test: Term, env: Env) -> Expr | None:
    """As `filtered`, but None, with nothing written, unless whole sets will do."""
    mark = w.mark()
    try:
        return _Sets(w).passing(test, env.binding(square, _Lane()), w.pin(among))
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


class _Sets:
    def __init__(self, w: Writer) -> None:
        self.w = w
        self.everywhere = set_of(range(len(w.components.squares)))

    def lanes(self, term: Term, env: Env) -> list[Local]:
        found = free_locals(self.w.lowering, term)
        return [local for local in found if isinstance(env.values.get(local), _Lane)]

    def passing(self, test: Term, env: Env, among: Expr) -> Expr:
        """The squares of `among` that pass. Only for them may anything go wrong."""
        w = self.w
        w.count_term(test.span)
        if among == NO_SQUARES:
            return among
        if not self.lanes(test, env):
            return self.guarded(among, lambda: select(scalar(w, test, env), among, NO_SQUARES))
        match test.op:
            case "and":
                return self.passing(test.args[1], env, self.passing(test.args[0], env, among))
            case "not":
                return w.pin(op("without", among, self.passing(test.args[0], env, among)))
            case "or":
                first = self.passing(test.args[0], env, among)
                rest = w.pin(op("without", among, first))
                return w.pin(op("|", first, self.passing(test.args[1], env, rest)))
            case "if":
                first = self.passing(test.args[0], env, among)
                yes = self.passing(test.args[1], env, first)
                no = self.passing(test.args[2], env, w.pin(op("without", among, first)))
                return w.pin(op("|", yes, no))
            case "marked":
                w.reach(test.detail)
                return self.passing(test.args[0], env, among)
            case "define":
                return self.guarded(among, lambda: self.defined(test, env, among))
            case "some" if test.args[0].op == "where":
                return self.guarded(among, lambda: self.any_of(test.args[0], env, among))
        return self.guarded(among, lambda: op("&", among, self.simple(test, env)))

    def guarded(self, among: Expr, write: Callable[[], Expr]) -> Expr:
        """What can go wrong is skipped when no square is left, as it would be one by one."""
        w, mark = self.w, self.w.mark()
        found = write()
        if w.failures == mark.failures or isinstance(among, Const):
            return w.pin(found)
        w.take_back(mark)
        return w.pin(w.choose(some(among), write, lambda: NO_SQUARES))

    def defined(self, call: Term, env: Env, among: Expr) -> Expr:
        bound = {
            local: self.lane(arg, env)
            if self.lanes(arg, env)
            else argument(self.w, local, value(self.w, arg, env))
            for local, arg in zip(call.detail.parameters, call.args, strict=True)
        }
        with self.w.inside(f"define {call.detail.name}", call.span):
            return self.passing(call.detail.body, Env(bound, env.chooser), among)

    def lane(self, term: Term, env: Env) -> _Lane:
        if term.op == "local" and isinstance(found := env.values[term.detail], _Lane):
            return found
        if term.op == "step":
            direction, steps = (self.fixed(arg, env) for arg in term.args[1:])
            if is_sure(direction) and isinstance(steps, Const) and abs(steps.value) <= _MOST_SHIFTS:
                direction, count = geometry.forwards(self.w, direction, steps)[0], abs(steps.value)
                return _Lane(self.lane(term.args[0], env).path + (direction,) * count)
        raise _OneByOne

    def fixed(self, term: Term, env: Env) -> Expr:
        if self.lanes(term, env):
            raise _OneByOne
        return pinned(self.w, term, env)

    def any_of(self, where: Term, env: Env, among: Expr) -> Expr:
        w, (source, test), item = self.w, where.args, where.detail
        if source.op == "neighbours" and not self.lanes(test, env.binding(item, ONE)):
            around = self.passing(test, env.binding(item, _Lane()), self.everywhere)
            links = [
                (s, n) for s, square in enumerate(w.components.squares) for n in square.neighbours
            ]
            return op("&", among, self.pulled(self.shifted(around, links), source.args[0], env))
        if self.lanes(source, env):
            raise _OneByOne
        options, mask = items(w, source, env), None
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

    def simple(self, test: Term, env: Env) -> Expr:
        mark = self.w.mark()
        try:
            found = self.about_table(test, env)
        except _OneByOne:
            found = None
        if found is None:
            self.w.take_back(mark)
            return self.settled(test, env)
        return found

    def about_table(self, test: Term, env: Env) -> Expr | None:
        w, args = self.w, test.args
        match test.op:
            case "is empty" if w.flag("plane_words"):
                return self.pulled(
                    op("without", self.everywhere, state_reads.plane(w, 0)), args[0], env
                )
            case "holds":
                of = self.fixed(args[1], env) if args[1:] else None
                bits = state_reads.squares_holding(w, test.detail, of)
                return bits and self.pulled(bits, args[0], env)
            case "contains" if args[0].op == "exits":
                bits = geometry.exit_plane(w, self.fixed(args[1], env))
                return bits and self.pulled(bits, args[0].args[0], env)
            case "contains" if args[1].type == types.SQUARE and not self.lanes(args[0], env):
                # A list, unlike a set, can hold the `nothing` that lies off the board.
                if args[0].type == types.SQUARES or self.lane(args[1], env) == _Lane():
                    return self.pulled(items(w, args[0], env).bits(True), args[1], env)
            case "is":
                varying, other = args if self.lanes(args[0], env) else args[::-1]
                return self.equal(varying, self.fixed(other, env), env)
        return None

    def equal(self, varying: Term, other: Expr, env: Env) -> Expr | None:
        if varying.op == "lookup" and self.lane(varying.args[0], env) == _Lane():
            values: tuple[int, ...] = varying.detail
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
        off_board = op("without", self.everywhere, self.pulled(self.everywhere, varying, env))
        there = self.pulled(op("single", other, wide=True), varying, env)
        there = select(op("<", other, len(self.w.components.squares)), there, NO_SQUARES)
        return select(op("==", other, NOTHING), off_board, there)

    def settled(self, test: Term, env: Env) -> Expr:
        """A test of nothing but the board's own layout is worked out now, for each square."""
        w, lanes = self.w, self.lanes(test, env)
        count, mark = len(w.components.squares), w.mark()
        if count > _MOST_SQUARES_TRIED or any(env.values[local] != _Lane() for local in lanes):
            raise _OneByOne
        passing = []
        for square in range(count):
            here = env._replace(values=env.values | dict.fromkeys(lanes, Const(square)))
            passes = known(scalar(w, test, here))
            if passes is None or w.failures != mark.failures:
                raise _OneByOne
            passing += [square] * passes
        return set_of(passing)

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
