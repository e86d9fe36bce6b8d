"""Pause a routine by putting its live variables on the stack, which is part of the state.

A frame is those variables, then the number of the place to go on from. The `run` routine takes
the top number and calls the routine that it belongs to, again and again, until play waits or ends.
A step that may pause, or lead back to itself, is called the same way, so a state never depends on
an engine's own call stack.
"""

from __future__ import annotations

from rulelang.lower.emitter import Emitter, Lowering, Pause
from rulelang.lower.folding import op, read
from rulelang.problems import Span
from rulelang.runtime.ir import OK, Block, Exit, Routine, Var, Write, inputs, variables
from rulelang.runtime.primitives import frames


def number_entry(lowering: Lowering, routine: Routine) -> None:
    """Let the routine be started from the stack."""
    lowering.entries[routine] = len(lowering.resumptions)
    lowering.resumptions.append((routine, 0))


def pause(w: Emitter, status: int, span: Span, callee: Routine | None = None) -> None:
    exit = Exit("pause", targets=(Block(),))
    w.lowering.pauses[exit] = Pause(status, callee, w.beyond("state_bytes", span))
    w.leave(exit, exit.targets[0])


def call(w: Emitter, callee: Routine, span: Span) -> None:
    pause(w, OK, span, callee)


def finish(w: Emitter) -> None:
    """Turn the routine's pauses into saving and restoring, and give it a way in to each."""
    routine, lowering = w.routine, w.lowering
    blocks = routine.blocks()
    live = _live_on_entry(blocks)
    ways_in = [routine.entry]
    for block in blocks:
        if block.exit.kind == "pause":
            paused, onward = lowering.pauses[block.exit], block.exit.targets[0]
            saved = sorted(live[onward], key=lambda var: var.number)
            w.current = block
            _save(w, saved, paused, len(lowering.resumptions))
            lowering.resumptions.append((routine, len(ways_in)))
            ways_in.append(w.current)
            _restore(w, saved)
            w.jump(onward)
    routine.parameters = (w.var(),)
    routine.entry = Block(exit=Exit("switch", routine.parameters, tuple(ways_in)))


def _live_on_entry(blocks: list[Block]) -> dict[Block, set[Var]]:
    live: dict[Block, set[Var]] = {}
    assigned: dict[Block, set[Var]] = {}
    sources: dict[Block, list[Block]] = {block: [] for block in blocks}
    for block in blocks:
        used, made = set(variables(block.exit.values)), set()
        for instruction in reversed(block.instructions):
            if not isinstance(instruction, Write):
                used.discard(instruction.var)
                made.add(instruction.var)
            used.update(variables(inputs(instruction)))
        live[block], assigned[block] = used, made
        for target in block.exit.targets:
            sources[target].append(block)
    waiting = [(block, var) for block in blocks for var in live[block]]
    while waiting:
        block, var = waiting.pop()
        for source in sources[block]:
            if var not in assigned[source] and var not in live[source]:
                live[source].add(var)
                waiting.append((source, var))
    return live


def _width(w: Emitter, var: Var) -> int:
    return w.layout.set_bytes // 4 if var.wide else 1


def _save(w: Emitter, saved: list[Var], paused: Pause, number: int) -> None:
    numbers = [number, *([w.lowering.entries[paused.callee]] if paused.callee else [])]
    words = sum(_width(w, var) for var in saved) + len(numbers)
    needed = op("+", w.get("height"), words)
    for var in saved:
        needed = needed if var.counts is None else w.pin(op("+", needed, var))
    w.unless(op("<=", needed, w.layout["stack"].size), paused.overflow)
    for var in saved:
        if var.counts is not None:
            w.call(frames.push_list, var.counts, var)
    height, at = w.copy(w.get("height")), 0
    frame: list[Var | int] = [*saved, *numbers]
    for item in frame:
        w.put("stack", item, op("+", height, at))
        at += _width(w, item) if isinstance(item, Var) else 1
    w.put("height", op("+", height, words))
    w.give(paused.status)


def _restore(w: Emitter, saved: list[Var]) -> None:
    if not saved:
        return
    height, at = w.copy(op("-", w.get("height"), sum(_width(w, var) for var in saved))), 0
    w.put("height", height)
    for var in saved:
        w.assign(var, read(w.layout["stack"], op("+", height, at), var.wide))
        at += _width(w, var)
    for var in reversed(saved):
        if var.counts is not None:
            w.call(frames.pop_list, var.counts, var)
