"""Requirements `afterwards`: make the move, test the table, and take the move back.

The move runs the action's own routine, with the `triers` set. It then tells nothing and shows
nothing, and stops at its horizon: at chance, at a decision, or at what a trier cannot see.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang.lower import passing, statements
from rulelang.lower.folding import op, select
from rulelang.lower.writer import Env, Writer
from rulelang.model.terms import Offer
from rulelang.runtime.ir import FAULT, Block, Expr, Routine
from rulelang.runtime.primitives import trials

_STEPS_A_COPY = 100


@contextmanager
def made(w: Writer, offer: Offer, env: Env, refuse: Block) -> Iterator[Block]:
    """What is written inside sees the table as the move leaves it, and may jump to the block."""
    assert env.chooser
    slots, failed, passed = w.lowering.trial_slots, Block(), w.var(0)
    slot = slots.setdefault(offer.action.span, len(slots))
    w.call(trials.keep_table, slot)
    w.terms += _STEPS_A_COPY
    outer = {name: w.copy(w.get(name)) for name in ("triers", "one_move")}
    w.put("triers", op("|", outer["triers"], op("single", env.chooser)))
    w.put("one_move", 1)
    witness = w.call(trials.swap_witness, 0) if w.rules.secrecy.replays else None
    effect = w.lowering.effects[offer.action]
    routine = statements.prepare_call(w, effect, [env.values[p] for p in effect.parameters])
    depth = w.copy(w.get("depth"))
    with passing.calling(w, offer.span):
        status = _drive(w, routine, offer) if effect in w.lowering.suspending else w.call(routine)
        for name, value in outer.items():
            w.put(name, value)
        if witness:
            w.call(trials.swap_witness, witness)
        with w.when(op("==", status, FAULT)):
            w.give(status)
        # It may have stopped deep inside other steps.
        w.put("depth", op("+", depth, 1))
    yield failed
    w.assign(passed, 1)
    w.enter(failed)
    w.call(trials.take_back, slot)
    w.unless(passed, refuse)


def _drive(w: Writer, routine: Routine, offer: Offer) -> Expr:
    """Run a routine that may pause, above the frames of the decision that is being looked at."""
    height, paused = w.get("height"), w.get("paused_height")
    floor = w.copy(select(op("<", height, paused), paused, height))
    w.within(op("<", floor, w.layout["stack"].size), "state_bytes", offer.span)
    w.put("stack", w.lowering.entries[routine], floor)
    w.put("height", op("+", floor, 1))
    return w.call(w.lowering.routines.setdefault("drive", Routine("drive")), floor)
