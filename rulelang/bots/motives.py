"""Primitives that weigh an imagined past by how well it explains what the others chose.

Each of their last choices is held against a few random ones, in that past. The more of those it
beats, for the seat that made it, the likelier the past. Only the order counts, so any hint will do.
"""

from __future__ import annotations

from rulelang.bots import steps, worth
from rulelang.bots.memory import FORK, GUESS, ONE, TO_THE_END, Mind
from rulelang.runtime.ir import FAULT, WAITING
from rulelang.runtime.primitives import replay, sampling, tape, witness
from rulelang.runtime.primitives.chance import GAMMA, WORD, mix
from rulelang.runtime.tabletop import NOTHING

_LAST_CHOICES = 32
_OTHER_MOVES = 3
_BIT = 16
"""Surprise is counted in sixteenths of a bit."""
_MOST_SURPRISE = 12 * _BIT


def present(t: Mind, seat: int) -> int:
    """Leave the state as the best past has it now, and give how surprising its choices are."""
    replay.begin_pass(t, seat)
    glance, surprise = witness.glance(t), 0
    while t.stretch[0] < t.stretch_count[0]:
        index = replay.find_move(t, seat) if t.asked[0] != NOTHING else NOTHING
        if index == NOTHING and t.asked[0] != NOTHING:
            break
        is_recent = t.stretch_count[0] - t.stretch[0] <= _LAST_CHOICES
        if index != NOTHING and t.asked[0] != seat and t.move_count[0] > 1 and is_recent:
            surprise += surprise_of(t, index)
        glance = replay.play_stretch(t, index, glance)
    t.witness[0] = 0
    tape.undo(t)
    sampling.forget_the_future(t, seat, 0)
    return surprise


def surprise_of(t: Mind, index: int) -> int:
    """The state and the listed moves stay as they are."""
    seat, turn, watcher, effort = t.asked[0], t.turns[0], t.witness[0], t.effort[0]
    t.witness[0] = t.imagining[0] = 0
    t.save(FORK)
    made, doubt = 0, 0
    for other in range(_OTHER_MOVES + 1):
        # Every past gets the same dice and the same other moves.
        t.generator[0] = mix((t.luck[0] + t.stretch[0]) & WORD)
        t.bot_seed[0] = mix((t.generator[0] + other * GAMMA) & WORD)
        status = steps.play_at_random(t, 1) if other else steps.play_listed(t, index)
        t.bot_seed[0] = mix((t.luck[0] + t.stretch[0] + GAMMA) & WORD)
        found = outcome(t, seat, steps.finish_turn(t, turn, status))
        made = made if other else found
        doubt += (found > made) + (found >= made) if other else 0
        t.restore(FORK)
    replay.list_moves(t)
    t.witness[0], t.imagining[0] = watcher, 1
    t.replay_work[0] += t.effort[0] - effort
    return doubt * _BIT // 2


def outcome(t: Mind, seat: int, status: int) -> int:
    """With no hint to go by, a move shows its worth only in the worst of each kind of reply."""
    worth.judge(t, status)
    worst = t.worth[seat]
    if status != WAITING or t.race_horizon[0] != TO_THE_END or t.asked[0] == seat:
        return worst
    t.save(GUESS)
    index, turn = 0, t.turns[0]
    while steps.list_moves(t) != FAULT and index < t.move_count[0]:
        reply, offer = index, t.moves[index * t.stride]
        while index < t.move_count[0] and t.moves[index * t.stride] == offer:
            index += 1
        worth.judge(t, steps.finish_turn(t, turn, steps.play_listed(t, reply)))
        worst = min(worst, t.worth[seat])
        t.restore(GUESS)
    return worst


def weigh(t: Mind) -> None:
    """Turn `world_surprise` into weights. They are evened out until many worlds have a say."""
    least = t.world_surprise[0]
    for world in range(t.world_count[0]):
        least = min(least, t.world_surprise[world])
    for softness in range(1, _MOST_SURPRISE):
        total = 0
        for world in range(t.world_count[0]):
            surprise = min((t.world_surprise[world] - least) // softness, _MOST_SURPRISE)
            total += ONE * (2 * _BIT - surprise % _BIT) // (2 * _BIT) >> surprise // _BIT
            t.world_weight[world] = total
        if 8 * total >= ONE * t.world_count[0]:
            break
