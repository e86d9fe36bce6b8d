"""Write every routine of a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial

from rulelang.limits import TRAIL, room_for_deep_rules
from rulelang.lower import aims, candidates, continuations, game_loop, queries, secrets, statements
from rulelang.lower.builder import straighten
from rulelang.lower.dispatch import RuleWriter
from rulelang.lower.emitter import Lowering
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.rules import Rules
from rulelang.model.statements import Ask, Ending, Procedure, reachable, statements_of
from rulelang.model.terms import Term
from rulelang.runtime.ir import Routine
from rulelang.runtime.layout import Layout
from rulelang.runtime.primitives import choices
from rulelang.runtime.program import Program

_INLINE_ONCE, _INLINE_ANYWHERE = 40, 2
"""Up to how many lines a step is written into its only caller, and into any."""


@room_for_deep_rules
def lower(rules: Rules, traced: bool = False) -> Program:
    """With `traced`, the program also tells each rule and branch that play reaches."""
    program = Program(rules, Layout(rules), traced)
    lowering = Lowering(program)
    _plan_calls(lowering)
    _size_moves_and_stack(program)

    def write(
        key: Procedure | Ending | str, name: str, body: Callable[[Writer], object]
    ) -> Routine:
        routine = lowering.routines.setdefault(key, Routine(name))
        w = RuleWriter(lowering, routine)
        body(w)
        if routine in lowering.entries:
            continuations.finish(w)
        straighten(routine)
        lowering.finished_operations += w.written
        return routine

    lowering.routines["game"] = Routine("game")
    continuations.number_entry(lowering, lowering.routines["game"])
    write("unfinished", "unfinished", partial(game_loop.write_ending, ending=None))
    for ending in rules.endings:
        write(ending, ending.name, partial(game_loop.write_ending, ending=ending))
    write("game", "game", game_loop.write_game)
    entries = dict(queries.queries(rules))
    for line in rules.givens:
        if line.procedure not in lowering.suspending:
            entries[f"line {line.span}"] = partial(_rearrange, given=line.procedure)
    if lowering.aims:
        entries["measure_aim"] = aims.write_measure
    for name, body in entries.items():
        program.routines[name] = write(name, name, body)
    while lowering.unwritten:
        procedure = lowering.unwritten.pop()
        write(procedure, procedure.name, partial(statements.write_routine, procedure=procedure))
    if "drive" in lowering.routines:
        write("drive", "drive", game_loop.write_drive)
    program.routines["run"] = write("run", "run", game_loop.write_run)
    if lowering.aims:
        program.routines["resume"] = program.routines["run"]
        program.routines["run"] = write("aim", "aim", aims.write_run)
    _describe_moves(program)
    _size_copies(lowering)
    return program


class NotSettled(Exception):
    """The term's value depends on how play goes."""


class _BeforePlay(RuleWriter):
    def value(self, term: Term, env: Env) -> Value:
        is_outer = isinstance(term, t.Variable) and term.local not in env.values
        if is_outer or isinstance(term, t.Reading):
            raise NotSettled
        return super().value(term, env)


def lower_constant(rules: Rules, term: Term) -> tuple[Program, int]:
    """A program whose `constant` routine tells the term's value, and the operations it took."""
    program = Program(rules, Layout(rules), False)
    program.layout.constants["plane_words"] = 0  # Planes would read the table behind `value`.
    w = _BeforePlay(Lowering(program), program.routines.setdefault("constant", Routine("constant")))
    queries.answer(w, [term])
    return program, w.lowering.finished_operations + w.written


def _rearrange(w: Writer, given: Procedure) -> None:
    w.put("fuel", w.limits.steps)
    statements.call(w, given, [], given.span)


def _plan_calls(lowering: Lowering) -> None:
    procedures = lowering.program.rules.procedures
    callers = Counter(callee for procedure in procedures for callee in procedure.callees)
    reached = {procedure: reachable([procedure]) for procedure in procedures}
    recursive = {procedure for procedure in procedures if procedure in reached[procedure]}
    sizes: dict[Procedure, int] = {}
    for procedure in sorted(procedures, key=lambda p: len(reached[p] | {p})):
        if any(p.asks or p in recursive for p in reached[procedure] | {procedure}):
            lowering.suspending.add(procedure)
        inner = sum(sizes[callee] for callee in procedure.callees if callee in lowering.inlined)
        sizes[procedure] = procedure.size + inner
        most = (
            _INLINE_ONCE if callers[procedure] <= 1 else 0 if procedure.asks else _INLINE_ANYWHERE
        )
        needs_routine = procedure in recursive or procedure.name == "given"
        if action := procedure.action:
            lowering.effects[action] = procedure
            needs_routine |= action.is_tried
        if sizes[procedure] <= most and not needs_routine:
            lowering.inlined.add(procedure)
    for action in lowering.effects:
        if action.aim:
            lowering.aims.setdefault(action.span, action.aim)


def _size_moves_and_stack(program: Program) -> None:
    rules, layout = program.rules, program.layout
    limits, stride = rules.limits, 1
    for statement in statements_of(rules.procedures):
        for offer in statement.offers if isinstance(statement, Ask) else ():
            domains = offer.action.domains.items()
            stride = max(
                stride, 1 + sum(1 + candidates.capacity(limits, *pair) for pair in domains)
            )
            if 4 * stride * limits.moves > limits.working_bytes:
                limits.refuse("working_bytes", statement.span)
    layout.constants["stride"] = layout["answer"].size = stride
    layout["moves"].size = stride * limits.moves
    layout["passed"].size = 1
    reserved = layout.fixed_state_bytes() + 4 * (TRAIL + stride * rules.components.seats)
    if reserved + 64 > limits.state_bytes:
        limits.refuse("state_bytes", rules.span)
    layout["stack"].size = (limits.state_bytes - reserved) // 4


def _size_copies(lowering: Lowering) -> None:
    rules, layout = lowering.program.rules, lowering.program.layout
    head = layout.constants["head_words"] = (layout.fixed_state_bytes() // 64 + 2) * 16
    start = layout.constants["aims_start"] = head * len(lowering.trial_slots)
    layout["copies"].size = start + (aims.lay_out(lowering) if lowering.aims else 0)
    if 4 * layout["copies"].size > rules.limits.working_bytes:
        rules.limits.refuse("working_bytes", rules.span)


def _describe_moves(program: Program) -> None:
    """Tables from which `move_key` can read any move."""
    most = max((len(offer.slots) for offer in program.offers), default=0)
    forms, offsets = [], []
    for offer in program.offers:
        for slot in offer.slots:
            of_pieces = isinstance(types.single(slot.parameter.type), types.PieceKind)
            single = choices.PIECE if of_pieces else choices.VALUE
            several = choices.PIECES if of_pieces else choices.VALUES
            forms.append(several if slot.capacity else single)
            offsets.append(slot.offset)
        forms += [choices.NO_ARGUMENT] * (most - len(offer.slots))
        offsets += [0] * (most - len(offer.slots))
    signs = [
        0 if info.question.secret else secrets.sign(offer.name)
        for info in program.questions
        for offer in info.offers
    ]
    program.layout.add("offer_signs", "fixed", "i", signs)
    program.layout.constants["most_arguments"] = most
    program.layout.add("argument_forms", "fixed", "h", forms)
    program.layout.add("argument_offsets", "fixed", "i", offsets)
