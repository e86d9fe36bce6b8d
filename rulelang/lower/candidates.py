"""Find an action's legal moves: go through them all, or draw one and test it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import NamedTuple, TypeGuard, assert_never, cast

from rulelang.limits import Limits
from rulelang.lower import setwise, trials
from rulelang.lower.folding import ONE, ZERO, op, select
from rulelang.lower.items import Bits, Items, Kept, Listed, counting, squares
from rulelang.lower.subsets import Subsets
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import NOTHING
from rulelang.model.terms import Binding, Guard, Local, Offer, Require, SpecialGuards, Term
from rulelang.model.types import PieceKind
from rulelang.runtime import notes
from rulelang.runtime.ir import Block, Const, Expr, Var
from rulelang.runtime.primitives import chance, choices

_MOST_TRIES = 200


class Domain(NamedTuple):
    """What one parameter may be. `member` jumps to its block if a number stands for none."""

    size: Expr
    member: Callable[[Expr, Block], Value]
    plain: Kept | None = None

    @contextmanager
    def loop(self, w: Writer, term: Term) -> Iterator[tuple[Value, Block]]:
        """Each member in turn, and the block that goes on to the next."""
        skip = Block()
        with w.charged(self.size, term.span):
            if self.plain:
                with self.plain.loop() as item:
                    yield item, skip
                    w.enter(skip)
            else:
                with counting(w, self.size) as position:
                    yield self.member(position, skip), skip
                    w.enter(skip)


class Share(NamedTuple):
    """What goes with each value of a first parameter that makes no difference to the others."""

    candidates: Var
    """More than are ever left to pass over, until one value's have been counted."""
    considered: Var


class Countdown(NamedTuple):
    """Passes over candidates untried, to count them or to come to the one that was drawn."""

    left: Var
    """Negative while every candidate is wanted."""
    missed: Block
    """Where to go if the one that was drawn is not allowed."""
    share: Share | None = None
    """Of one offer. It lasts from pass to pass."""

    def pass_over(self, w: Writer, count: Expr, onward: Block) -> None:
        with w.when(op("<=", count, self.left)):
            w.assign(self.left, op("-", self.left, count))
            w.jump(onward)


def _source(parameter: Local, term: Term) -> tuple[Term, list[Guard]]:
    """A domain without its own `where`, and that `where` as a requirement with no name."""
    if isinstance(term, t.Where) and term.item is parameter:
        return term.source, [Require(term.test)]
    return term, []


def capacity(limits: Limits, parameter: Local, term: Term) -> int:
    """The most items that the parameter can hold; 0 if it is a single value."""
    source = _source(parameter, term)[0]
    if not isinstance(source, t.Subsets):
        return 0
    most = source.most
    return max(1, min(most.value if isinstance(most, t.Constant) else 2**31, limits.subset_source))


def _may_repeat(w: Writer, source: Kept, item: types.Type) -> bool:
    if not isinstance(item, PieceKind):
        return not source.distinct
    return not source.distinct or any(len(d.pieces) > 1 for k in item.family() for d in k.designs)


def domain(w: Writer, parameter: Local, whole: Term, env: Env) -> Domain:
    term = _source(parameter, whole)[0]
    assert env.chooser
    if subsets := _subsets(w, parameter, whole, env):
        return Domain(subsets.size, subsets.by_number())
    source = w.items(term, env).kept()
    if _may_repeat(w, source, parameter.type):
        source = source.listed()
        seat = env.chooser if isinstance(parameter.type, PieceKind) else NOTHING
        w.assign(source.length, w.call(choices.drop_repeats, source.start, source.length, seat))
    return _plain(w, source)


def _plain(w: Writer, source: Kept) -> Domain:
    sure = source.sure if isinstance(source, Listed) else False

    def member(position: Expr, skip: Block) -> Value:
        return w.var(source.at(position), sure=True) if sure else w.copy(source.at(position))

    return Domain(w.copy(source.size()), member, source)


def _subsets(w: Writer, parameter: Local, whole: Term, env: Env) -> Subsets | None:
    term = _source(parameter, whole)[0]
    if not isinstance(term, t.Subsets):
        return None
    source, room = w.items(term.source, env).listed(), capacity(w.limits, parameter, whole)
    return Subsets(w, term, source, room, _may_repeat(w, source, term.source.type.item), env)


def _reads(w: Writer, guard: Guard) -> frozenset[Local]:
    if not isinstance(guard, SpecialGuards):
        return w.free_locals(guard.test if isinstance(guard, Require) else guard.value)
    found = w.free_locals(guard.when) if guard.when else frozenset()
    return found.union(*(_reads(w, inner) for inner in guard.guards))


def pass_guards(
    w: Writer, guards: Sequence[Guard], env: Env, refuse: Block, explain: bool = False
) -> Env:
    for guard in guards:
        match guard:
            case Binding(local, value):
                env = env.binding(local, w.argument(local, w.value(value, env)))
            case SpecialGuards():
                with w.when(w.scalar(guard.when, env) if guard.when else ONE):
                    w.reach(guard.point)
                    pass_guards(w, guard.guards, env, refuse, explain)
            case Require():
                if not guard.afterwards:
                    _require(w, guard, env, refuse, explain)
            case _:
                assert_never(guard)
    return env


def _require(w: Writer, guard: Require, env: Env, refuse: Block, explain: bool) -> None:
    if not explain:
        return w.unless(w.scalar(guard.test, env), refuse)
    with w.when(op("==", w.scalar(guard.test, env), 0)):
        tell_refusal(w, guard.requirement, env)
        w.jump(refuse)


def tell_refusal(w: Writer, requirement: t.Requirement | None, env: Env) -> None:
    w.reach(requirement.point if requirement else None)
    reason = requirement.reason if requirement else None
    w.report_terms(notes.Refused(requirement), reason.terms if reason else [], env)


def _is_afterwards(guard: Guard) -> TypeGuard[Require]:
    return isinstance(guard, Require) and guard.afterwards


class Search:
    """The moves of one offer, for one player."""

    def __init__(self, w: Writer, offer: Offer, env: Env, inherits: bool = False) -> None:
        self.w = w
        self.offer = offer
        self.domains = list(offer.action.domains.items())
        self.env = env if inherits else env._replace(values={p: env.values[p] for p in offer.fixed})
        self.guards = [guard for pair in self.domains for guard in _source(*pair)[1]]
        self.guards += [guard for guard in offer.action.guards if not _is_afterwards(guard)]

    def try_out(self, env: Env, refuse: Block, explain: bool = False) -> None:
        """Test the requirements `afterwards`, once all the others have been met."""
        w, guards = self.w, self.offer.action.guards
        self._trial(guards, env, refuse, explain)
        for rule in guards:
            if isinstance(rule, SpecialGuards) and any(map(_is_afterwards, rule.guards)):
                with w.when(w.scalar(rule.when, env) if rule.when else ONE):
                    lets = [guard for guard in rule.guards if isinstance(guard, Binding)]
                    self._trial(rule.guards, pass_guards(w, lets, env, refuse), refuse, explain)

    def _trial(self, guards: Sequence[Guard], env: Env, refuse: Block, explain: bool) -> None:
        if tests := list(filter(_is_afterwards, guards)):
            w = self.w
            env = env._replace(values={name: w.kept(found) for name, found in env.values.items()})
            with trials.made(w, self.offer, env, refuse) as failed:
                for test in tests:
                    _require(w, test, env, failed, explain)

    def narrowed(
        self, parameter: Local, term: Term, env: Env, guards: list[Guard], for_drawing: bool = False
    ) -> Domain:
        """The parameter's domain. Requirements met by whole sets of squares leave `guards`."""
        w, found = self.w, domain(self.w, parameter, term, env)
        if not (found.plain and _source(parameter, term)[0].type == types.SQUARES):
            return found
        outer, w.keeps_draws = w.keeps_draws, w.keeps_draws or for_drawing
        bits = self._sifted(found.plain.bits(True), parameter, env, guards)
        w.keeps_draws = outer
        if for_drawing:
            evenly = partial(self._sifted, bits, parameter, env, list(guards))
            bits = w.choose(w.get("evenly"), evenly, partial(w.pin, bits))
        return _plain(w, squares(w, term.span, bits))

    def _sifted(self, bits: Expr, parameter: Local, env: Env, guards: list[Guard]) -> Expr:
        later = {p for p, _ in self.domains} | {g.local for g in guards if isinstance(g, Binding)}
        later -= {parameter, *env.values}
        for guard in [guard for guard in guards if isinstance(guard, Require)]:
            reads = _reads(self.w, guard)
            if parameter not in reads or reads & later:
                continue
            if passing := setwise.attempt_if_safe(self.w, bits, parameter, guard.test, env):
                bits, guards[:] = passing, [other for other in guards if other is not guard]
        return bits

    def each(self, found: Callable[[Env], None], countdown: Countdown | None = None) -> None:
        """Write `found` for every legal move. Each guard is tested as early as its order allows."""
        w, done = self.w, Block()
        considered = w.var(0)
        noted = {pair[0]: w.var(0) for pair in self.domains[1:] if capacity(w.limits, *pair)}

        def consider(index: int, count: Expr, term: Term) -> None:
            if index == len(self.domains) - 1:
                w.assign(considered, op("+", considered, count))
                w.within(op("<=", considered, w.limits.candidates), "candidates", term.span)

        def level(index: int, env: Env, guards: list[Guard], refuse: Block) -> None:
            unset = {parameter for parameter, _ in self.domains[index:]}
            ready = next(
                (n for n, guard in enumerate(guards) if _reads(w, guard) & unset), len(guards)
            )
            met, guards = guards[:ready], guards[ready:]
            env = pass_guards(w, met, env, refuse)
            if index == len(self.domains):
                self._arrive(env, refuse, countdown)
                return found(env)
            if index == 1 and countdown and (last := self._about_first(met, guards)) is not None:
                with self._in_shares(countdown, considered, last, env, refuse) as counted:
                    return values(index, env, guards, counted)
            return values(index, env, guards, refuse)

        def values(index: int, env: Env, guards: list[Guard], refuse: Block) -> None:
            parameter, term = self.domains[index]
            loop: AbstractContextManager[tuple[Value, Block]]
            # A move that is tried out may reorder its subset, so the next cannot be made from it.
            if not self.offer.action.is_tried and (subsets := _subsets(w, parameter, term, env)):
                consider(index, subsets.size, term)
                loop = self._through(subsets, index, env, guards, noted.get(parameter))
            else:
                options = self.narrowed(parameter, term, env, guards)
                consider(index, options.size, term)
                is_last = index == len(self.domains) - 1
                are_allowed = is_last and all(isinstance(guard, Binding) for guard in guards)
                if countdown and options.plain and are_allowed:
                    options = self._in_bulk(options, countdown, refuse)
                loop = options.loop(w, term)
            with loop as (item, skip):
                level(index + 1, env.binding(parameter, item), guards, skip)

        level(0, self.env, list(self.guards), done)
        w.enter(done)

    def _through(
        self, subsets: Subsets, index: int, env: Env, guards: list[Guard], noted: Var | None
    ) -> AbstractContextManager[tuple[Value, Block]]:
        """The first requirements leave `guards` if they would be asked the same again and again.

        That is so while there is an earlier parameter that neither they nor the subsets depend on.
        """
        w, (parameter, term) = self.w, self.domains[index]
        earlier = {local for local, _ in self.domains[:index]}
        varying = [local for local in env.values if local not in self.env.values]
        unset = {local for local, _ in self.domains[index + 1 :]}
        reads, tests = w.free_locals(_source(parameter, term)[0]), list[Guard]()
        for guard in guards:
            more = reads | _reads(w, guard)
            has_list = any(isinstance(env.values[local], Items) for local in more & {*varying})
            if not isinstance(guard, Require) or earlier <= more or more & unset or has_list:
                break
            reads, tests = more, [*tests, guard]
        if not (noted and tests):
            return subsets.loop(term.span)
        del guards[: len(tests)]
        key = [cast(Expr, env.values[local]) for local in varying if local in reads]

        def test(subset: Listed, refuse: Block) -> None:
            pass_guards(w, tests, env.binding(parameter, subset), refuse)

        may_thin = not unset and not any(parameter in _reads(w, guard) for guard in guards)
        return subsets.noted_loop(term.span, noted, key, test, may_thin)

    def _arrive(self, env: Env, refuse: Block, countdown: Countdown | None) -> None:
        w, failed, allowed = self.w, Block(), Block()
        if not countdown:
            return self.try_out(env, refuse)
        countdown.pass_over(w, ONE, refuse)
        self.try_out(env, failed)
        w.jump(allowed, failed)
        w.branch(countdown.left, refuse, countdown.missed, allowed)

    def _in_bulk(self, options: Domain, countdown: Countdown, onward: Block) -> Domain:
        """All of these are candidates, so they need not be passed over one by one."""
        w, plain = self.w, options.plain
        countdown.pass_over(w, options.size, onward)
        if not isinstance(plain, Bits):
            return options
        members = w.var(plain.members)
        with w.when(op("<", 0, countdown.left)):
            w.assign(members, op("single", plain.at(countdown.left), wide=members.wide))
            w.assign(countdown.left, 0)
        return _plain(w, Bits(w, plain.span, plain.capacity, True, members))

    def _about_first(self, met: list[Guard], guards: list[Guard]) -> list[Guard] | None:
        """The last guards, which can only refuse a value of the first parameter as a whole.

        None if that value makes any other difference to what may go with it.
        """
        w, ((first, _), *others) = self.w, self.domains
        early = {first, *(guard.local for guard in met if isinstance(guard, Binding))}
        cut = next((n for n, guard in enumerate(guards) if _reads(w, guard) & early), len(guards))
        late = {parameter for parameter, _ in others}
        late |= {guard.local for guard in guards[:cut] if isinstance(guard, Binding)}
        is_tied = any(w.free_locals(term) & early for _, term in others)
        is_tied |= any(_reads(w, guard) & late for guard in guards[cut:])
        return None if is_tied else guards[cut:]

    @contextmanager
    def _in_shares(
        self, countdown: Countdown, considered: Var, last: list[Guard], env: Env, onward: Block
    ) -> Iterator[Block]:
        """Count the candidates of one value, and then pass over those of any other all at once."""
        w, share, counted = self.w, countdown.share, Block()
        assert share
        with w.when(op("<=", share.candidates, countdown.left)):
            w.assign(considered, op("+", considered, share.considered))
            span = self.domains[-1][1].span
            w.within(op("<=", considered, w.limits.candidates), "candidates", span)
            pass_guards(w, last, env, onward)
            countdown.pass_over(w, share.candidates, onward)
        left, before = w.copy(countdown.left), w.copy(considered)
        yield counted
        w.enter(counted)
        with w.when(op("<", countdown.left, left)):
            w.assign(share.candidates, op("-", left, countdown.left))
            w.assign(share.considered, op("-", considered, before))

    def draw(self, found: Callable[[Env], None], none: Block) -> None:
        """Try candidates at random, and run on if none is legal. `found` must jump away."""
        w, parameters = self.w, {parameter for parameter, _ in self.domains}
        sources = [_source(parameter, term)[0] for parameter, term in self.domains]
        if not sources or any(w.free_locals(source) & parameters for source in sources):
            return
        ready = next(
            (n for n, g in enumerate(self.guards) if _reads(w, g) & parameters), len(self.guards)
        )
        start, guards = pass_guards(w, self.guards[:ready], self.env, none), self.guards[ready:]
        options: list[Domain] = []
        total: Expr = ONE
        for parameter, term in self.domains:
            options.append(self.narrowed(parameter, term, start, guards, for_drawing=True))
            w.unless(op("<", 0, options[-1].size), none)
            w.within(op("<=", options[-1].size, w.limits.candidates), "candidates", term.span)
            total = w.pin(
                op("*", select(op("<", total, _MOST_TRIES), total, _MOST_TRIES), options[-1].size)
            )
        tries = w.pin(
            select(op("<", total, 2 * _MOST_TRIES), op("//", op("+", total, 1), 2), _MOST_TRIES)
        )
        with w.charged(tries, self.offer.span), counting(w, tries):
            env, refuse = start, Block()
            for (parameter, _), option in zip(self.domains, options, strict=True):
                position = w.call(chance.bot_below, option.size, sure=True)
                env = env.binding(parameter, option.member(position, refuse))
            found(pass_guards(w, guards, env, refuse))
            w.enter(refuse)

    def explain(self, found: Callable[[Env], None]) -> None:
        """Let the observer pick the candidates, and tell it the requirement that refuses each."""
        w, done = self.w, Block()

        def level(index: int, env: Env, refuse: Block) -> None:
            if index == len(self.domains):
                env = pass_guards(w, self.offer.action.guards, env, refuse, explain=True)
                self.try_out(env, refuse, explain=True)
                return found(env)
            parameter, term = self.domains[index]
            with domain(w, parameter, term, env).loop(w, term) as (item, skip):
                w.unless(w.report(notes.Candidate(index), (item, parameter.type)), skip)
                env = pass_guards(
                    w, _source(parameter, term)[1], env.binding(parameter, item), skip, True
                )
                level(index + 1, env, skip)

        level(0, self.env, done)
        w.enter(done)


def can(w: Writer, term: t.Can, env: Env) -> Value:
    offer = term.offer
    chooser = w.subject(term.who, env, "it names no player")
    fixed = {local: w.argument(local, w.value(arg, env)) for local, arg in offer.fixed.items()}
    result, after = w.var(Const(1), sure=True), Block()
    with w.inside(f"action {offer.action.name}", term.span):
        Search(w, offer, Env(fixed, chooser)).each(lambda _: w.jump(after))
    w.assign(result, ZERO)
    w.enter(after)
    return result
