"""The course of every game: setup, then rounds and turns until an ending."""

from __future__ import annotations

from rulelang.lower import continuations, positions, state_reads, statements
from rulelang.lower.folding import both, negate, op, present, select, some
from rulelang.lower.items import Bits, counting
from rulelang.lower.writer import Env, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import NOTHING
from rulelang.model.secrecy import Reach
from rulelang.model.statements import Ending, Measure, Named, Ranking, Scored
from rulelang.runtime.ir import HALTED, LIST, OK, OVER, Block, Const, Expr, Var
from rulelang.runtime.primitives import frames, witness

SKIP_SETUP = -1
"""In the `script` column at the start. At a halt, n there asks for the n-th `given` to be run."""


def write_game(w: Writer) -> None:
    rules, scripted = w.rules, bool(w.rules.scenarios)
    if scripted:
        with w.when(op("==", w.get("script"), SKIP_SETUP)):
            w.put("round_due", 0)
    with w.when(op("!=", w.get("script"), SKIP_SETUP) if scripted else Const(1)):
        _phase(w, "setup")
    again = w.enter()
    with w.charged(1, rules.phases["turn"].span):
        if rules.secrecy.reach == Reach.TURN:
            with w.when(w.call(witness.is_on)):
                w.put("asked", NOTHING)
                continuations.pause(w, HALTED, rules.span)
        if "round" in rules.phases:
            with w.when(w.get("round_due")):
                w.put("round_due", 0)
                w.bump("rounds")
                w.report("round", (w.get("rounds"), types.NUMBER))
                _phase(w, "round")
        if scripted:
            with w.when(w.in_earnest()):
                _halt(w)
        positions.note(w)
        with w.when(op("<=", w.limits.turns, w.get("turns"))):
            w.give(w.call(w.lowering.routines["unfinished"]))
        _pass_turn(w)
        _phase(w, "turn")
        for ending in rules.endings:
            if ending.condition:
                with w.inside(ending.point.label, ending.point.span):
                    reached = w.scalar(ending.condition, Env({}))
                with w.when(reached):
                    w.give(w.call(w.lowering.routines[ending]))
        w.horizon(op("!=", w.get("next_player"), w.get("player")))
    w.jump(again)


def _phase(w: Writer, name: str) -> None:
    if phase := w.rules.phases.get(name):
        statements.call(w, phase, [], phase.span)


def _halt(w: Writer) -> None:
    """Between turns, a scenario gets to look at the table and to rearrange it."""
    w.put("asked", NOTHING)
    again, onward = w.enter(), Block()
    continuations.pause(w, HALTED, w.rules.span)
    wanted = w.copy(w.get("script"))
    w.put("script", 0)
    w.unless(op("<", 0, wanted), onward)
    for index in w.cases(op("-", wanted, 1), max(1, len(w.rules.givens))):
        for given in w.rules.givens[index : index + 1]:
            statements.call(w, given.procedure, [], given.span)
    w.jump(again, onward)


def _pass_turn(w: Writer) -> None:
    named = w.copy(w.get("next_player"))
    after = w.pin(select(present(named), named, w.get("player")))
    seat = w.pin(
        select(
            both(present(named), state_reads.is_playing(w, named)),
            named,
            state_reads.next_player(w, after, 1),
        )
    )
    if w.rules.has_outs:
        message, advice = "Everyone is out, so nobody can take a turn.", "Add an ending for that."
        w.insist(present(seat), "everyone-out", w.rules.phases["turn"].span, message, advice)
    w.put("player", seat)
    w.put("next_player", NOTHING)
    w.bump("turns")
    w.report("turn", (seat, types.PLAYER), (w.get("turns"), types.NUMBER))


def write_ending(w: Writer, ending: Ending | None) -> None:
    """`None` is the ending of a game that has run too long."""
    if ending:
        with w.inside(ending.point.label, ending.point.span):
            w.reach(ending.point)
            _decide(w, ending)
            if ending.words:
                statements.say(w, ending.words, Env({}))
    w.put("ending", w.rules.endings.index(ending) if ending else len(w.rules.endings))
    w.give(OVER)


def _sides(w: Writer, seats: Expr) -> Expr:
    """These seats and all who win with them."""
    components = w.components
    if side := w.rules.side:
        write_measure(w, side, fuelled=False)
        return w.call(frames.with_their_sides, seats)
    if components.cooperative:
        return select(some(seats), w.flag("everyone"), 0)
    for team in range(components.teams):
        mask = components.team_mask(team)
        seats = w.pin(select(some(op("&", seats, mask)), op("|", seats, mask), seats))
    return seats


def _decide(w: Writer, ending: Ending) -> None:
    outcome = ending.outcome
    if isinstance(outcome, Named):
        named = _sides(w, w.pin(w.items(outcome.who, Env({})).bits(False)))
        w.put("winners", named if outcome.wins else op("^", named, w.flag("everyone")))
    elif outcome == "tie":
        w.put("tied", 1)
    elif isinstance(outcome, Ranking):
        leaders = w.pin(state_reads.playing(w))
        for measure in outcome.measures:
            leaders = _leaders(w, leaders, measure)
        winners = w.pin(_sides(w, leaders))
        alone = op("==", winners, _sides(w, w.pin(op("single", op("first", leaders)))))
        tied = Const(0) if outcome.ties_share else w.pin(negate(alone))
        w.put("tied", tied)
        w.put("winners", select(tied, 0, winners))


def _leaders(w: Writer, among: Expr, measure: Measure) -> Expr:
    leaders, record = w.var(0), w.var(0)
    with Bits(w, measure.value.span, w.components.seats, True, among).loop() as seat:
        amount = w.pinned(measure.value, Env({measure.who: seat}))
        better = op("<", amount, record) if measure.lowest_wins else op("<", record, amount)
        with w.when(select(some(leaders), better, 1)):
            w.assign(leaders, 0)
            w.assign(record, amount)
        with w.when(op("==", amount, record)):
            w.assign(leaders, op("|", leaders, op("single", seat)))
    return leaders


def write_scores(w: Writer) -> None:
    for number, ending in enumerate(w.rules.endings):
        if isinstance(ending.outcome, Scored):
            with w.when(op("==", w.get("ending"), number)):
                points = ending.outcome.points
                write_measure(w, Measure("points", t.Local("p", types.PLAYER, points.span), points))
                w.give(OK)
    write_measure(w, w.rules.score)


def write_measure(w: Writer, measure: Measure | None, fuelled: bool = True) -> None:
    """Put each seat's number in the `measures` column; without a measure, 1 for a winner."""
    if fuelled:
        w.put("fuel", w.limits.steps)
    if measure and isinstance(measure.value, t.Defined) and not measure.value.arguments:
        shared = w.pinned(measure.value, Env({}))
        for everyone in range(w.components.seats):
            w.put("measures", shared, everyone)
        return
    with counting(w, Const(w.components.seats)) as seat:
        won = op("member", w.get("winners"), seat)
        w.put(
            "measures", w.scalar(measure.value, Env({measure.who: seat})) if measure else won, seat
        )


def write_run(w: Writer) -> None:
    """`run(request)`: go back into the paused routines, one after another, until play stops."""
    request = w.var()
    w.routine.parameters = (request,)
    w.put("request", request)
    w.put("fuel", w.limits.steps)
    w.put("said", 0)
    w.put("move_count", 0)
    height, status = w.copy(w.get("height")), w.var(OVER)
    with w.when(negate(height)):
        w.give(status)
    if w.rules.looks_ahead:
        w.put("paused_height", height)
    _go_on(w, status, None)
    with w.when(op("<=", LIST, request)):
        w.put("height", height)
    with w.when(op("==", status, OVER)):
        w.call(frames.clear_up)
    if not w.lowering.aims:
        w.put("autoplay", 0)
    w.give(status)


def write_drive(w: Writer) -> None:
    """`drive(floor)`: the same for the frames above this height, when a move is tried."""
    (floor,) = w.routine.parameters = (w.var(),)
    status = w.var(OK)
    _go_on(w, status, floor)
    w.give(status)


def _go_on(w: Writer, status: Var, floor: Expr | None) -> None:
    again, stopped = w.enter(), Block()
    if floor:
        w.unless(op("<", floor, w.get("height")), stopped)
    w.bump("height", -1)
    number = w.copy(w.get("stack", w.get("height")))
    resumptions = w.lowering.resumptions
    routines = list(dict.fromkeys(routine for routine, _ in resumptions))
    way = w.pin(w.lookup([way for _, way in resumptions], number))
    for index in w.cases(
        w.lookup([routines.index(r) for r, _ in resumptions], number), len(routines)
    ):
        w.assign(status, w.call(routines[index], way))
    w.branch(op("==", status, OK), again, stopped, stopped)
