"""Lower a decision: pause, answer what is asked about it, and then act on the move that is made.

With moves left on `autoplay`, a decision draws its own move and never pauses.
"""

from __future__ import annotations

from rulelang.lower import deductions, secrets, statements
from rulelang.lower.answers import Decision, record
from rulelang.lower.candidates import capacity
from rulelang.lower.folding import op, some
from rulelang.lower.items import Bits, Listed, counting
from rulelang.lower.writer import Env, Value, Ways, Writer
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.problems import Problem, RulesError
from rulelang.runtime.ir import Block, Expr
from rulelang.runtime.notes import OfferInfo, Slot
from rulelang.runtime.primitives import choices, frames, witness
from rulelang.runtime.program import QuestionInfo

_MOST_OFFERS = 31


def ask(w: Writer, statement: s.Ask, env: Env) -> Env:
    who = statement.who
    info, done = _register(w, statement, False), Block()
    again = w.enter()
    seat = w.copy(w.subject(who, env, "nobody can be asked"))
    fixed = _fix(w, info, env)
    Decision(w, info, seat, fixed).write()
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
    Decision(w, info, seat, _fix(w, info, env.binding(statement.seat, seat))).write()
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
        record(w, offer, Env({s.parameter: _answered(w, s) for s in offer.slots}), "pending", start)
    w.put("answered", op("|", w.get("answered"), op("single", seat)))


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
    if info.question in w.rules.secrecy.blind:
        w.horizon()
    return env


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
