"""Lower a decision: pause, answer what is asked about it, and then act on the move that is made.

With moves left on `autoplay`, a decision draws its own move and never pauses.
"""

from __future__ import annotations

from functools import partial

from rulelang.lower import continuations, deductions, secrets, statements
from rulelang.lower.candidates import Search, capacity
from rulelang.lower.folding import negate, op, select, some
from rulelang.lower.items import Bits, Items, Listed, counting
from rulelang.lower.writer import Env, Value, Ways, Writer
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.terms import Local, Offer
from rulelang.problems import Problem, RulesError
from rulelang.runtime import notes
from rulelang.runtime.ir import DRAW, EXPLAIN, LIST, PLAY, WAITING, Block, Const, Expr, Op, Var
from rulelang.runtime.notes import OfferInfo, Slot
from rulelang.runtime.primitives import chance, choices, frames, witness
from rulelang.runtime.program import QuestionInfo

_MOST_OFFERS = 31


def ask(w: Writer, statement: s.Ask, env: Env) -> Env:
    who = statement.who
    info, done = _register(w, statement, False), Block()
    again = w.enter()
    seat = w.copy(w.subject(who, env, "nobody can be asked"))
    fixed = _fix(w, info, env)
    _Decision(w, info, seat, fixed).write()
    env = _perform(w, info, seat, fixed, env, done)
    if info.question.repeatedly:
        w.jump(again)
    w.enter(done)
    return env


def at_once(w: Writer, statement: s.AtOnce, env: Env, ways: Ways) -> None:
    info, collected = _register(w, statement.question, True), Block()
    secrets.suspect(w, statement.question)
    group = Bits(
        w,
        statement.span,
        w.components.seats,
        True,
        w.copy(w.items(statement.seats, env).bits(False)),
    )
    again = w.enter()
    waiting = w.pin(op("without", group.members, w.get("answered")))
    w.unless(some(waiting), collected)
    seat = w.var(op("first", waiting), sure=True)
    _Decision(w, info, seat, _fix(w, info, env.binding(statement.seat, seat))).write()
    _hold(w, info, seat)
    w.jump(again, collected)
    room = op("+", w.get("height"), w.components.seats * w.flag("stride"))
    w.within(op("<=", room, w.layout["stack"].size), "state_bytes", statement.span)
    w.call(frames.stack_answers)
    with group.loop() as chooser:
        w.call(frames.unstack_answer)
        inner, done = env.binding(statement.seat, chooser), Block()
        inner = _perform(w, info, chooser, _fix(w, info, inner), inner, done)
        w.enter(done)
        w.block(statement.body, inner, ways)


def _hold(w: Writer, info: QuestionInfo, seat: Expr) -> None:
    """Keep a seat's answer in the state, and nothing of what lay in the scratch around it."""
    w.layout["pending"].size = w.components.seats * w.flag("stride")
    start = w.pin(op("*", seat, w.flag("stride")))
    for index in w.cases(op("-", w.get("answer"), info.offers[0].number), len(info.offers)):
        offer = info.offers[index]
        _record(
            w, offer, Env({s.parameter: _answered(w, s) for s in offer.slots}), "pending", start
        )
    w.put("answered", op("|", w.get("answered"), op("single", seat)))


def _record(w: Writer, offer: OfferInfo, env: Env, column: str, start: Expr | int = 0) -> None:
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


def _register(w: Writer, question: s.Ask, together: bool) -> QuestionInfo:
    if len(question.offers) >= _MOST_OFFERS:
        message = f"One line can offer at most {_MOST_OFFERS - 1} actions."
        raise RulesError([Problem("limit-offers", question.span, message)])
    first = len(w.program.offers)
    for offer in question.offers:
        slots, offset = [], 1
        for parameter, term in offer.action.domains.items():
            slots.append(Slot(parameter, offset, capacity(w.limits, parameter, term)))
            offset += 1 + slots[-1].capacity
        w.program.offers.append(
            OfferInfo(len(w.program.offers), offer.action.name, tuple(slots), offer)
        )
    if question.optional:
        w.program.offers.append(OfferInfo(len(w.program.offers), s.DECLINE, (), None))
    w.program.questions.append(QuestionInfo(question, tuple(w.program.offers[first:]), together))
    return w.program.questions[-1]


def _fix(w: Writer, info: QuestionInfo, env: Env) -> list[Env]:
    """For each offer, what its domains and guards can see."""
    if info.question.is_choice:
        return [env]
    offers = [offer.offer.fixed if offer.offer else {} for offer in info.offers]
    return [Env({p: w.kept(w.value(arg, env)) for p, arg in fixed.items()}) for fixed in offers] + [
        env
    ]


def _perform(
    w: Writer, info: QuestionInfo, seat: Expr, fixed: list[Env], env: Env, done: Block
) -> Env:
    for index in w.cases(op("-", w.get("answer"), info.offers[0].number), len(info.offers)):
        offer, bound = info.offers[index], fixed[index]
        for slot in offer.slots:
            answer = _answered(w, slot)
            if isinstance(answer, Listed) and isinstance(slot.parameter.type.item, types.PieceKind):
                w.call(choices.sort_pieces, answer.start, answer.length, seat)
            bound = bound.binding(slot.parameter, answer)
        picked = [(bound.values[slot.parameter], slot.parameter.type) for slot in offer.slots]
        if offer.offer and ("told", offer.offer.action.span) in w.rules.words:
            picked += [(bound.values[p], p.type) for p in offer.offer.fixed if not p.type.is_static]
        with secrets.hushed(w, info.question.secret):
            w.report(offer, (seat, types.PLAYER), *picked)
        if w.rules.secrecy.replays:
            w.call(witness.hear_move, seat)
        secrets.relies(w, info.question)
        if offer.offer is None:
            w.jump(done)
        elif info.question.is_choice:
            env = bound
        else:
            action = info.question.effects[index]
            deductions.deduce(w, offer.offer.action, bound)
            statements.call(
                w, action, [bound.values[p] for p in action.parameters], offer.offer.span
            )
    return env


def _given(offer: Offer) -> list[Local]:
    """The action's own parameters that the offer fixes. What a rule borrows may be a secret."""
    return [p for p in offer.fixed if not p.type.is_static and p.span != offer.action.span]


def _answered(w: Writer, slot: Slot) -> Value:
    if not slot.capacity:
        return w.var(w.get("answer", slot.offset))
    span = slot.parameter.span
    subset = Listed(w, span, slot.capacity, False, w.new_list(slot.capacity, span))
    w.assign(subset.length, w.get("answer", slot.offset))
    with counting(w, subset.length) as position:
        w.put(
            "lists",
            w.get("answer", op("+", slot.offset + 1, position)),
            op("+", subset.start, position),
        )
    return subset


class _Decision:
    """Everything from asking up to a move in the `answer` column."""

    def __init__(self, w: Writer, info: QuestionInfo, seat: Expr, fixed: list[Env]) -> None:
        self.w = w
        self.info = info
        self.number = len(w.program.questions) - 1
        self.seat = seat
        self.envs = [env._replace(chooser=seat) for env in fixed]

    def write(self) -> None:
        w, span = self.w, self.info.question.span
        w.put("asked", self.seat)
        w.put("question", self.number)
        w.bump("spent", op("-", w.limits.steps, w.get("fuel")))
        w.within(op("<=", w.get("spent"), w.limits.game_steps), "game_steps", span)
        with w.when(op("<=", w.limits.decisions, w.get("decisions"))):
            w.give(w.call(w.lowering.routines["unfinished"]))
        w.put("fuel", w.limits.steps)
        answered = Block()
        with w.when(negate(w.get("autoplay"))):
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
        """List the moves, or draw one: evenly among the actions that have any, then its moves."""
        w, offers = self.w, self.info.offers
        listing = w.var(op("==", w.get("request"), LIST))
        untried, chosen, exhausted = w.var((1 << len(offers)) - 1), Block(), Block()
        w.call(chance.wake_bot)
        again = w.enter()
        index: Expr = Const(0)
        if len(offers) > 1:
            w.unless(some(untried), exhausted)
            position = w.call(chance.bot_below, select(listing, 1, op("size", untried)), sure=True)
            index = w.pin(op("nth", untried, position))
            w.assign(untried, op("^", untried, op("single", index)))
        onward = again if len(offers) > 1 else exhausted
        for case in w.cases(index, len(offers)):
            offer, seen = offers[case], w.var(0)
            found = partial(self.found, offer, listing, seen)
            if offer.offer is None:
                found(self.envs[case])
            else:
                with w.inside(
                    "" if self.info.question.is_choice else f"action {offer.name}", offer.offer.span
                ):
                    search = self.searching(offer.offer, self.envs[case])
                    with w.when(negate(listing)):
                        search.draw(partial(self.drawn, offer, chosen), onward)
                    search.each(found)
            w.branch(seen, chosen, onward)
        w.current = exhausted
        with w.when(w.get("move_count")), w.when(listing):
            w.give(WAITING)
        names = " or ".join(f"`{offer.name}`" for offer in offers)
        advice = (
            f"Check first with `can`, or offer something that is always allowed beside {names}."
        )
        if self.info.question.is_choice:
            advice = "Check first that there is something to choose from."
        shown = self.seat, types.PLAYER
        w.jump(
            w.failure(
                "no-legal-move",
                self.info.question.span,
                "{0} has no legal move here.",
                advice,
                shown,
            ),
            chosen,
        )

    def drawn(self, offer: OfferInfo, chosen: Block, env: Env) -> None:
        _record(self.w, offer, env, "answer")
        self.w.jump(chosen)

    def found(self, offer: OfferInfo, listing: Expr, seen: Var, env: Env) -> None:
        w = self.w
        with w.when(listing):
            count = w.copy(w.get("move_count"))
            w.within(op("<", count, w.limits.moves), "moves", self.info.question.span)
            _record(w, offer, env, "moves", w.pin(op("*", count, w.flag("stride"))))
            w.put("move_count", op("+", count, 1))
            with w.when(op("<=", w.get("wanted"), w.get("move_count"))):
                w.give(WAITING)
        with w.when(negate(listing)):
            # The n-th move found takes the place of the one kept so far with a chance of 1 in n.
            w.assign(seen, op("+", seen, 1))
            with w.when(negate(w.call(chance.bot_below, seen))):
                _record(w, offer, env, "answer")

    def explain(self) -> None:
        w, prompt = self.w, self.info.question.prompt
        unlimited = self.envs[-1]._replace(chooser=None)
        w.report_terms(notes.Prompt(prompt), prompt.terms if prompt else [], unlimited)
        for offer, env in zip(self.info.offers, self.envs, strict=False):
            fixed = _given(offer.offer) if offer.offer else []
            given = [(env.values[p], p.type) for p in fixed]
            with w.when(w.report(notes.OnOffer(offer, tuple(fixed)), *given)):

                def allowed(env: Env, offer: OfferInfo = offer) -> None:
                    _record(w, offer, env, "answer")
                    w.report(notes.Allowed())

                if offer.offer:
                    self.searching(offer.offer, env).explain(allowed)
                else:
                    allowed(env)
