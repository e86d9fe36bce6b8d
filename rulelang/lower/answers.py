"""Everything from asking a seat up to a move in the `answer` column."""

from __future__ import annotations

from functools import partial

from rulelang.lower import continuations, deductions, secrets
from rulelang.lower.aims import aim_of
from rulelang.lower.candidates import Countdown, Search, Share, tell_refusal
from rulelang.lower.folding import ONE, ZERO, both, either, negate, op, present, select, some
from rulelang.lower.items import Items, Listed, counting
from rulelang.lower.writer import Env, Writer
from rulelang.model import types
from rulelang.model.terms import Local, Offer
from rulelang.runtime import notes
from rulelang.runtime.ir import DRAW, EXPLAIN, LIST, PLAY, WAITING, Block, Const, Expr, Op, Var
from rulelang.runtime.notes import OfferInfo
from rulelang.runtime.primitives import aims, chance, witness
from rulelang.runtime.program import QuestionInfo

_ALL = 1 << 30
"""More candidates than there can be."""
_MOST_TRIES = 200


def record(w: Writer, offer: OfferInfo, env: Env, column: str, start: Expr | int = 0) -> None:
    w.put(column, offer.number, start)
    for slot in offer.slots:
        picked, at = env.values[slot.parameter], op("+", start, slot.offset)
        if not isinstance(picked, Items):
            w.put(column, picked, at)
            continue
        assert isinstance(picked, Listed)
        w.put(column, picked.length, at)
        with counting(w, picked.length) as position:
            w.put(column, picked.at(position), op("+", op("+", at, 1), position))


def _given(offer: Offer) -> list[Local]:
    """The action's own parameters that the offer fixes. What a rule borrows may be a secret."""
    return [p for p in offer.fixed if not p.type.is_static and p.span != offer.action.span]


class Decision:
    def __init__(self, w: Writer, info: QuestionInfo, seat: Expr, fixed: list[Env]) -> None:
        self.w = w
        self.info = info
        self.number = len(w.program.questions) - 1
        self.seat = seat
        self.envs = [env._replace(chooser=seat) for env in fixed]

    def write(self) -> None:
        w, span = self.w, self.info.question.span
        is_another = op("!=", w.get("triers"), op("single", self.seat))
        w.horizon(ONE if self.info.at_once else either(w.get("one_move"), is_another))
        w.put("asked", self.seat)
        w.put("question", self.number)
        w.bump("spent", op("-", w.limits.steps, w.get("fuel")))
        w.within(op("<=", w.get("spent"), w.limits.game_steps), "game_steps", span)
        with w.when(op("<=", w.limits.decisions, w.get("decisions"))):
            w.give(w.call(w.lowering.routines["unfinished"]))
        w.put("fuel", w.limits.steps)
        answered = Block()
        is_aimed = any(map(aim_of, self.info.offers))
        with w.when(ONE if is_aimed else negate(w.get("autoplay"))):
            self.overhear_prompt()
            continuations.pause(w, WAITING, span)
            w.unless(op("!=", w.get("request"), PLAY), answered)
            with w.when(Op("observed", ())), w.when(op("==", w.get("request"), EXPLAIN)):
                self.explain()
                w.give(WAITING)
        self.search()
        with w.when(op("==", w.get("request"), DRAW)):
            w.give(WAITING)
        w.bump("autoplay", -1)
        w.enter(answered)
        w.put("fuel", w.limits.steps)
        w.put("said", 0)
        w.bump("decisions")

    def overhear_prompt(self) -> None:
        w, prompt = self.w, self.info.question.prompt
        if prompt and w.rules.secrecy.replays:
            with w.when(w.call(witness.is_on)), deductions.passing_over(w):
                values = secrets.spoken(w, prompt, self.envs[-1]._replace(chooser=None))
                secrets.hear(w, op("single", self.seat), prompt, values)

    def searching(self, offer: Offer, env: Env) -> Search:
        return Search(self.w, offer, env, inherits=self.info.question.is_choice)

    def search(self) -> None:
        """List the moves, or draw one: evenly among the actions that have any, then its moves.

        With `evenly`, the moves of all actions are drawn from together.
        """
        w, offers = self.w, self.info.offers
        everything = (1 << len(offers)) - 1
        listing, seen = w.var(op("==", w.get("request"), LIST)), w.var(0)
        untried, chosen, exhausted = w.var(everything), Block(), Block()
        is_tried = any(offer.offer and offer.offer.action.is_tried for offer in offers)
        # Where each action is just one move, the two ways of drawing are the same.
        is_uneven = len(offers) > 1 and any(offer.slots for offer in offers)
        lots = _Lots(w, untried, offers) if is_uneven or is_tried else None
        among = lots.among if lots else ZERO
        w.call(chance.wake_bot)
        again = Block()
        if lots:
            lots.begin(negate(listing), is_tried, again)
        w.enter(again)
        index: Expr = Const(0)
        if goes_round := len(offers) > 1 or is_tried:
            w.unless(some(untried), exhausted)
            in_order = either(listing, among)
            position = w.call(chance.bot_below, select(in_order, 1, op("size", untried)), sure=True)
            index = w.pin(op("nth", untried, position))
            w.assign(untried, op("^", untried, op("single", index)))
        onward = again if goes_round else exhausted
        for case in w.cases(index, len(offers)):
            offer, countdown = offers[case], lots.countdowns[case] if lots else None
            found = partial(self.found, offer, listing, seen, chosen, countdown)
            if offer.offer is None:
                if countdown:
                    countdown.pass_over(w, ONE, onward)
                found(self.envs[case])
            else:
                with w.inside(
                    "" if self.info.question.is_choice else f"action {offer.name}", offer.offer.span
                ):
                    search = self.searching(offer.offer, self.envs[case])
                    if not is_tried:
                        with w.when(negate(either(listing, among))):
                            search.draw(partial(self.drawn, offer, chosen), onward)
                    search.each(found, countdown)
            w.branch(both(seen, negate(among)), chosen, onward)
        w.current = exhausted
        if lots:
            w.unless(negate(seen), chosen)
            lots.go_on(again)
        with w.when(w.get("move_count")), w.when(listing):
            w.give(WAITING)
        w.jump(self.no_move(), chosen)

    def no_move(self) -> Block:
        names = " or ".join(f"`{offer.name}`" for offer in self.info.offers)
        advice = (
            f"Check first with `can`, or offer something that is always allowed beside {names}."
        )
        if self.info.question.is_choice:
            advice = "Check first that there is something to choose from."
        message, shown = "{0} has no legal move here.", (self.seat, types.PLAYER)
        return self.w.failure("no-legal-move", self.info.question.span, message, advice, shown)

    def drawn(self, offer: OfferInfo, chosen: Block, env: Env) -> None:
        record(self.w, offer, env, "answer")
        self.w.jump(chosen)

    def found(
        self,
        offer: OfferInfo,
        listing: Expr,
        seen: Var,
        chosen: Block,
        countdown: Countdown | None,
        env: Env,
    ) -> None:
        w = self.w
        with w.when(listing):
            count = w.copy(w.get("move_count"))
            w.within(op("<", count, w.limits.moves), "moves", self.info.question.span)
            record(w, offer, env, "moves", w.pin(op("*", count, w.flag("stride"))))
            w.put("move_count", op("+", count, 1))
            with w.when(op("<=", w.get("wanted"), w.get("move_count"))):
                w.give(WAITING)
        with w.when(negate(listing)):
            # The n-th move found takes the place of the one kept so far with a chance of 1 in n.
            w.assign(seen, op("+", seen, 1))
            with w.when(negate(w.call(chance.bot_below, seen))):
                record(w, offer, env, "answer")
            if countdown:
                w.unless(countdown.left, chosen)

    def explain(self) -> None:
        w, prompt = self.w, self.info.question.prompt
        unlimited = self.envs[-1]._replace(chooser=None)
        w.report_terms(notes.Prompt(prompt), prompt.terms if prompt else [], unlimited)
        for offer, env in zip(self.info.offers, self.envs, strict=False):
            fixed = _given(offer.offer) if offer.offer else []
            given = [(env.values[p], p.type) for p in fixed]
            with w.when(w.report(notes.OnOffer(offer, tuple(fixed)), *given)):

                def allowed(env: Env, offer: OfferInfo = offer) -> None:
                    record(w, offer, env, "answer")
                    told = Block()
                    if aim := aim_of(offer):
                        with w.when(w.call(aims.is_outdone)):
                            tell_refusal(w, aim.requirement, env)
                            w.jump(told)
                    w.report(notes.Allowed())
                    w.enter(told)

                if offer.offer:
                    self.searching(offer.offer, env).explain(allowed)
                else:
                    allowed(env)


class _Lots:
    """Draw evenly from the moves of several offers, trying out as few as can be.

    A first pass counts the candidates. Each further one goes to a candidate drawn by lot, which is
    taken if it is allowed. After many misses, a last pass goes through them all.
    """

    def __init__(self, w: Writer, untried: Var, offers: tuple[OfferInfo, ...]) -> None:
        self.w, self.untried = w, untried
        self.among = w.var(0)
        """The offers that are drawn from, or none if lots are not drawn."""
        self.others = w.var(0)
        """Those to go on to, one by one, if these have no move."""
        self.total, self.tries = w.var(0), w.var(0)
        self.countdown = Countdown(w.var(-1), Block())
        self.countdowns = [
            self.countdown._replace(share=Share(w.var(_ALL + 1), w.var(0)))
            if len(offer.slots) > 1
            else self.countdown
            for offer in offers
        ]
        self.start = Block()

    def begin(self, is_drawing: Expr, always: bool, again: Block) -> None:
        w = self.w
        w.unless(both(is_drawing, ONE if always else w.get("evenly")), again)
        w.assign(self.others, self.untried)
        w.enter(self.start)
        w.assign(self.among, self.others)
        if always:
            with w.when(negate(w.get("evenly"))):
                position = w.call(chance.bot_below, op("size", self.others), sure=True)
                w.assign(self.among, op("single", op("nth", self.others, position)))
        w.assign(self.others, op("^", self.others, self.among))
        w.assign(self.total, 0)
        self._pass(_ALL)

    def go_on(self, again: Block) -> None:
        """After a pass that has found no move. It runs on if there is none."""
        w, left, none = self.w, self.countdown.left, Block()
        w.unless(both(present(left), op("!=", left, _ALL)), none)
        w.assign(self.total, op("-", _ALL, left))
        half = op(">>", op("+", self.total, 1), 1)
        w.assign(self.tries, select(op("<", half, _MOST_TRIES), half, _MOST_TRIES))
        w.enter(self.countdown.missed)
        w.assign(self.tries, op("-", self.tries, 1))
        self._pass(select(present(self.tries), w.call(chance.bot_below, self.total), -1))
        w.jump(again, none)
        w.unless(negate(self.others), self.start)

    def _pass(self, left: Expr | int) -> None:
        self.w.assign(self.countdown.left, left)
        self.w.assign(self.untried, self.among)
