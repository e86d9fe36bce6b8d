"""Primitives for information-set tree search (Cowling, Powley and Whitehouse, 2012).

A node stands for a sequence of moves, whatever sample they were made in. Each seat picks by its
own worth, and a move is explored according to how often it was on offer. Where no secret and no
chance is involved, endings are proved back up the tree (Winands, Björnsson and Saito, 2008).
"""

from __future__ import annotations

from rulelang.bots import steps
from rulelang.bots.memory import DEEPEST, ONE, TABLE_LENGTH, Mind
from rulelang.runtime.ir import FAULT, OVER, WAITING
from rulelang.runtime.primitives.chance import WORD, bot_below, mix, wake_bot
from rulelang.runtime.primitives.choices import move_key
from rulelang.runtime.tabletop import NOTHING

_RIPE = 4
"""How often a choice must come up, for each of its moves, before the tree takes it over."""
_SURE_WIN = 1 << 30
_DECIDED, _TIED, _FLAG_BITS = 1, 2, 2
"""An outcome is one of the first two, with the winners in the bits above."""


def clear(t: Mind, iterations: int) -> None:
    """For this many nodes, the table stays under half full."""
    size = 2
    while size < 2 * iterations:
        size *= 2
    t.tree_mask[0] = size - 1
    for node in range(size):
        t.node_key[node] = 0


def extended(key: int, more: int) -> int:
    return mix((3 * key + more + 1) & WORD) >> 1 | 1


def find(t: Mind, key: int) -> int:
    """The node with this key, or the empty place where it belongs."""
    node = key >> 1 & t.tree_mask[0]
    while t.node_key[node] and t.node_key[node] != key:
        node = (node + 1) & t.tree_mask[0]
    return node


def promise(t: Mind, node: int) -> int:
    """The node's mean worth, and the benefit of the doubt (UCB1)."""
    if t.node_outcome[node] & _TIED:
        return ONE // 2
    if t.node_outcome[node]:
        return _SURE_WIN if t.node_outcome[node] >> _FLAG_BITS + t.asked[0] & 1 else 0
    visits, doubt = t.node_visits[node], t.root_of_log[min(t.node_offered[node], TABLE_LENGTH - 1)]
    while visits >= TABLE_LENGTH:
        visits, doubt = visits >> 2, doubt >> 1
    doubt = doubt * t.inverse_root[visits] * t.exploration[0] // (100 * ONE)
    return t.node_total[node] // t.node_visits[node] + doubt


def select_action(t: Mind, context: int) -> int:
    """Which action to try, so that one way to call a bluff is not lost among many ways to bid."""
    first = t.moves[0]
    if not t.secrets or first == t.moves[(t.move_count[0] - 1) * t.stride]:
        return NOTHING
    chosen, best = first, -1
    for index in range(t.move_count[0]):
        offer = t.moves[index * t.stride]
        if index and offer == t.moves[(index - 1) * t.stride]:
            continue
        node, value = find(t, extended(context, -2 - offer)), _SURE_WIN
        if t.node_key[node] and t.node_visits[node]:
            t.node_offered[node] += 1
            value = promise(t, node)
        if value > best:
            chosen, best = offer, value
    walk(t, claim(t, extended(context, -2 - chosen)))
    return chosen


def walk(t: Mind, node: int) -> None:
    t.walked_node[t.walked[0]], t.walked_seat[t.walked[0]] = node, t.asked[0]
    t.walked[0] += 1


def select(t: Mind, parent: int, context: int) -> int:
    """Which listed move to try: a sure win, or else a new one, or else the most promising."""
    chosen, best, untried, outcome, unproved = 0, -1, 0, 0, 0
    action = select_action(t, context)
    wake_bot(t)
    for index in range(t.move_count[0]):
        if action != NOTHING and t.moves[index * t.stride] != action:
            continue
        node = find(t, extended(context, move_key(t, index)))
        if not t.node_key[node]:
            untried += 1
            if not bot_below(t, untried):
                chosen = index
            continue
        t.node_offered[node] += 1
        unproved += not t.node_outcome[node]
        value = promise(t, node)
        if value == _SURE_WIN:
            t.node_outcome[parent] = t.node_outcome[node]
            return index
        if value > best and not untried:
            chosen, best, outcome = index, value, t.node_outcome[node]
    if not untried and not unproved and action == NOTHING:
        t.node_outcome[parent] = outcome
    return chosen


def claim(t: Mind, key: int) -> int:
    node = find(t, key)
    if not t.node_key[node]:
        t.node_key[node], t.node_offered[node] = key, 1
        t.node_visits[node] = t.node_total[node] = t.node_outcome[node] = 0
    return node


def situation(t: Mind, context: int) -> int:
    """A key for the context together with the moves that it offers in this sample."""
    offered = 0
    for index in range(t.move_count[0]):
        offered = (offered + mix(move_key(t, index))) & WORD
    return extended(context, offered >> 1)


def descend(t: Mind, node: int, status: int, generator: int) -> int:
    """Follow the tree from the move just made, and add at most one node to it.

    A guided playout makes better moves than a young tree, and knows what the dice show. So it
    takes over after any roll, and until the very same choice has come up often.
    """
    path, seen, certain, new = t.node_key[node], 0, not t.secrets, 0
    while t.walked[0] < DEEPEST:
        rolled = t.generator[0] != generator
        certain = certain and not rolled and not t.answered[0]
        if certain and status == OVER:
            t.node_outcome[node] = t.winners[0] << _FLAG_BITS | (_TIED if t.tied[0] else _DECIDED)
        if status != WAITING or new or (rolled and t.guided[0]):
            break
        # Seats that choose at once do not see what the others have chosen.
        if not t.answered[0]:
            seen = path
        if steps.list_shapes(t) == FAULT:
            return FAULT
        context = extended(seen, t.asked[0])
        if t.guided[0] and t.move_count[0] > 1:
            context = situation(t, context)
            choice = claim(t, context)
            t.node_visits[choice] += 1
            if t.node_visits[choice] <= _RIPE * t.move_count[0]:
                t.is_listed[0] = 1
                break
        index = select(t, node, context)
        key = extended(context, move_key(t, index))
        node = claim(t, key)
        walk(t, node)
        path, new = extended(path, key), not t.node_visits[node]
        status = steps.play_listed(t, index)
    return status


def learn(t: Mind) -> None:
    for step in range(t.walked[0]):
        t.node_visits[t.walked_node[step]] += 1
        t.node_total[t.walked_node[step]] += t.worth[t.walked_seat[step]]
