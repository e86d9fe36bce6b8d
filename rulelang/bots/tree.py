"""Primitives for information-set tree search (Cowling, Powley and Whitehouse, 2012).

A node stands for a sequence of moves, whatever sample they were made in. Each seat picks by its
own worth, and a move is explored according to how often it was on offer.
"""

from __future__ import annotations

from rulelang.bots import stepping
from rulelang.bots.memory import DEEPEST, ONE, TABLE_LENGTH, Mind
from rulelang.lower.ir import FAULT, WAITING
from rulelang.lower.primitives.chance import WORD, bot_below, mix, wake_bot
from rulelang.lower.primitives.choices import move_key

_RIPE = 4
"""How often a choice must come up, for each of its moves, before the tree takes it over."""


def clear(t: Mind, iterations: int) -> None:
    """An iteration adds at most one node, so the table stays under half full."""
    size = 2
    while size < 2 * iterations:
        size *= 2
    t.node_mask[0] = size - 1
    for node in range(size):
        t.node_key[node] = 0


def extended(key: int, more: int) -> int:
    return mix((3 * key + more + 1) & WORD) >> 1 | 1


def find(t: Mind, key: int) -> int:
    """The node with this key, or the empty place where it belongs."""
    node = key >> 1 & t.node_mask[0]
    while t.node_key[node] and t.node_key[node] != key:
        node = (node + 1) & t.node_mask[0]
    return node


def promise(t: Mind, node: int) -> int:
    """The node's mean worth, and the benefit of the doubt (UCB1)."""
    visits, doubt = t.node_visits[node], t.root_of_log[min(t.node_offered[node], TABLE_LENGTH - 1)]
    while visits >= TABLE_LENGTH:
        visits, doubt = visits >> 2, doubt >> 1
    doubt = doubt * t.inverse_root[visits] * t.exploration[0] // (100 * ONE)
    return t.node_total[node] // t.node_visits[node] + doubt


def select(t: Mind, context: int) -> int:
    """Which listed move to try: a new one if there is any, or else the most promising."""
    chosen, best, untried = 0, -1, 0
    wake_bot(t)
    for index in range(t.move_count[0]):
        node = find(t, extended(context, move_key(t, index)))
        if t.node_key[node]:
            t.node_offered[node] += 1
            value = -1 if untried else promise(t, node)
            if value > best:
                chosen, best = index, value
        else:
            untried += 1
            if not bot_below(t, untried):
                chosen = index
    return chosen


def claim(t: Mind, key: int) -> int:
    node = find(t, key)
    if not t.node_key[node]:
        t.node_key[node], t.node_offered[node] = key, 1
        t.node_visits[node] = t.node_total[node] = 0
    return node


def situation(t: Mind, context: int) -> int:
    """A key for the context together with the moves that it offers in this sample."""
    offered = 0
    for index in range(t.move_count[0]):
        offered = (offered + mix(move_key(t, index))) & WORD
    return extended(context, offered >> 1)


def descend(t: Mind, path: int, status: int, generator: int) -> int:
    """Follow the tree from the move that `path` names, and add at most one node to it.

    A guided playout makes better moves than a young tree, and knows what the dice show. So it
    takes over after any roll, and until the very same choice has come up often.
    """
    seen = 0
    while status == WAITING and t.walked[0] < DEEPEST:
        if t.guided[0] and t.generator[0] != generator:
            break
        # Seats that choose at once do not see what the others have chosen.
        if not t.answered[0]:
            seen = path
        if stepping.list_moves(t) == FAULT:
            return FAULT
        context = extended(seen, t.asked[0])
        if t.guided[0] and t.move_count[0] > 1:
            context = situation(t, context)
            node = claim(t, context)
            t.node_visits[node] += 1
            if t.node_visits[node] <= _RIPE * t.move_count[0]:
                break
        index = select(t, context)
        key = extended(context, move_key(t, index))
        node = claim(t, key)
        t.walked_node[t.walked[0]], t.walked_seat[t.walked[0]] = node, t.asked[0]
        t.walked[0] += 1
        path, status = extended(path, key), stepping.play_listed(t, index)
        if not t.node_visits[node]:
            break
    return status


def learn(t: Mind) -> None:
    for step in range(t.walked[0]):
        t.node_visits[t.walked_node[step]] += 1
        t.node_total[t.walked_node[step]] += t.worth[t.walked_seat[step]]
