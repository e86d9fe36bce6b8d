"""Play a game on both engines, and insist on the same moves, faults and bytes."""

from rulelang.play.engines import QUICK, machine_for
from rulelang.play.faults import fault
from rulelang.play.playouts import play_on
from rulelang.runtime.ir import DRAW, FAULT, LIST, PLAY, WAITING
from rulelang.runtime.primitives import chance, sampling
from rulelang.runtime.program import Extension
from tests.profile import LONG

_EXTENSION = Extension((sampling.sample, play_on))


def _outcome(machine, status):
    return (status, str(fault(machine)) if status == FAULT else machine.state())


def _codes(machine, cells, count):
    t, found = machine.table, []
    for start in range(0, count * t.stride, t.stride):
        found.append([cells[start]])
        for slot in machine.program.offers[cells[start]].slots:
            at = start + slot.offset
            found[-1] += cells[at : at + 1 + (cells[at] if slot.capacity else 0)].tolist()
    return found


def _steps(machine, seed, max_moves, list_every):
    t = machine.table
    machine.load(machine.first_state)
    t.generator[0], t.bot_seed[0] = seed, chance.bot_seed_for(seed)
    status = t.run(PLAY)
    yield "start", _outcome(machine, status)
    for number in range(max_moves):
        if status != WAITING:
            break
        before = machine.state()
        if number % list_every == 0:
            t.wanted[0] = 1 << 40
            listed = _outcome(machine, t.run(LIST))
            yield "listing", listed, _codes(machine, t.moves, t.move_count[0])
            machine.load(before)
            machine.call(sampling.sample, t.asked[0], seed + number)
            yield "sample", machine.state()
            machine.load(before)
        status = t.run(DRAW)
        yield "draw", _outcome(machine, status)
        if status == WAITING:
            yield "move", _codes(machine, t.answer, 1)
            status = t.run(PLAY)
            yield "played", _outcome(machine, status)


def assert_same(game, seeds, max_moves=200, list_every=1, optimised=LONG):
    """With quick code, and then if asked with optimised code, which is slow to compile."""
    for engine in (QUICK, "native") if optimised else (QUICK,):
        _assert_same_on(engine, game, seeds, max_moves, list_every)


def _assert_same_on(engine, game, seeds, max_moves, list_every):
    """Also checks that playing many moves in one native call comes to the same state."""
    slow, fast = (machine_for(game, _EXTENSION, each) for each in ("interpreter", engine))
    assert fast.engine == "native"
    for seed in seeds:
        pairs = zip(*(_steps(m, seed, max_moves, list_every) for m in (slow, fast)), strict=True)
        for number, (expected, found) in enumerate(pairs):
            assert found == expected, f"seed {seed}, step {number}: {expected[0]} differs"
        fast.load(fast.first_state)
        fast.table.generator[0] = seed
        assert _outcome(fast, fast.call(play_on, max_moves)) == expected[1], f"seed {seed}: playout"
