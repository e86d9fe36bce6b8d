"""Primitives that gather the worlds that a seat may be in, by playing the past again.

Each is kept in a slot of its own, with a weight for how well it explains what the others chose.
"""

from __future__ import annotations

from rulelang.bots import motives, worth
from rulelang.bots.memory import WORLDS, Mind
from rulelang.model.secrecy import Reach
from rulelang.runtime.primitives import replay, witness
from rulelang.runtime.primitives.chance import GAMMA, WORD, mix
from rulelang.runtime.primitives.sampling import forget_the_future

_TRIES, _MOST_STEPS = 60_000, 3_000_000_000
"""For the first past that fits, where there is no other way to a sample."""


def gather(t: Mind, wanted: int, work: int, weighs: int) -> None:
    """With none in the end, samples are dealt from the present, unless the bot is `lost`."""
    seat, t.replay_work[0] = t.thinker[0], 0
    is_needed = t.reach != Reach.PIECES
    if not replay.recall(t, seat) or not (t.stretch_count[0] or is_needed):
        t.lost[0] = is_needed
        return
    replay.begin_search(t, seat, t.luck[0])
    if not replay.search(t, seat, _MOST_STEPS if is_needed else work, _TRIES):
        t.lost[0] = is_needed
        if not is_needed or t.misfit[0] >= replay.ASTRAY:
            return
    stop = t.replay_work[0] + work
    worth.set_scale(t, 0)
    while t.world_count[0] < wanted and (t.replay_work[0] < stop or not t.world_count[0]):
        if not t.misfit[0]:
            replay.wander(t, seat)
        t.world_surprise[t.world_count[0]] = motives.present(t, seat) if weighs else 0
        if not weighs:
            replay.present(t, seat, 0)
        t.save(WORLDS + t.world_count[0])
        t.world_count[0] += 1
    motives.weigh(t)
    t.effort[0] = t.stuck[0] = 0


def enter_world(t: Mind, number: int, seed: int) -> None:
    """Numbers in a row fall evenly on the worlds, by their weights."""
    spot = (t.luck[0] + number * GAMMA & WORD) >> 40
    spot, world = spot * t.world_weight[t.world_count[0] - 1] >> 24, 0
    while t.world_weight[world] <= spot:
        world += 1
    t.restore(WORLDS + world)
    forget_the_future(t, t.thinker[0], mix(seed))


def translate(t: Mind) -> None:
    """The pieces of an imagined past have other numbers, so find each running move in this one."""
    is_listed = replay.list_moves(t)
    for position in range(t.running[0]):
        t.candidate_found[t.ranking[position]] = -t.candidate_twins[t.ranking[position]]
    for index in range(t.move_count[0] if is_listed else 0):
        key = witness.outline(t, index, t.thinker[0])
        for position in range(t.running[0]):
            candidate = t.ranking[position]
            if t.candidate_key[candidate] == key and t.candidate_found[candidate] <= 0:
                t.candidate_found[candidate] += 1
                for word in range(t.stride):
                    t.imagined[candidate * t.stride + word] = t.moves[index * t.stride + word]
