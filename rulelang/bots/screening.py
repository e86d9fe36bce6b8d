"""Primitives for a look at every move, as far as the end of the turn. It is all that `greedy` does.

In each pass, every move that is left is tried on one sample. `greedy` spares itself the tries of a
move that seems to be the same as another, and of a hopeless one, and spends some on close calls.
"""

from __future__ import annotations

from rulelang.bots import worth
from rulelang.bots.memory import MOST_LOOKS, TRIALS, Mind
from rulelang.runtime.primitives.chance import GAMMA, WORD, mix
from rulelang.runtime.primitives.choices import NO_ARGUMENT

_FEWEST_FOR_ALL, _MOST_FOR_ALL = 8, 32
"""Looks, before a search."""
_GREEDY_LOOKS = 16
"""For the last two moves, if each has been the better at times."""
_FIRST_CUT, _LOOKS_TO_BE_ALIKE, _SECOND_CUT, _THIRD_CUT = 3, 4, 6, 10
_SAFE_AT_FIRST = 4
"""A move that has lost a few times running may still be the only safe one."""
_MANY = 32
_WIDER = 4
"""So few samples may show too small a spread, which would make a large gain count for little."""


def begin(t: Mind) -> None:
    t.is_scaled[0], t.entrant_count[0] = t.budget[0] > 0, 0
    t.is_merged[0] = not t.budget[0] and t.running[0] > _MANY
    for_search = max(_FEWEST_FOR_ALL, min(_MOST_FOR_ALL, t.budget[0] // 16))
    t.passes_left[0] = for_search if t.budget[0] else _GREEDY_LOOKS
    t.is_shortlisted[0] = t.is_parted[0] = 0


def note(t: Mind, candidate: int, status: int) -> None:
    """Keep how a try has come out: as a lead, if even, since the hint may have no scale yet."""
    seat = t.thinker[0]
    if worth.measure(t, status):
        seen = 2 * worth.lead(t, seat)
    else:
        seen = 2 * worth.of_ending(t, seat, status) + 1
    t.looks[candidate * MOST_LOOKS + t.passes[0]] = seen


def note_missing(t: Mind, candidate: int) -> None:
    """A move that an imagined world does not offer is as bad as a loss."""
    t.looks[candidate * MOST_LOOKS + t.passes[0]] = 1


def end_pass(t: Mind) -> int:
    """Gives whether the look is over, with the moves in the order of their totals."""
    if t.is_parted[0] and not came_out_alike(t):
        start_over(t)
        return 0
    is_over = not t.passes_left[0] or t.effort[0] >= t.round_ends[0]
    if not t.budget[0] and not is_over:
        narrow_down(t, t.passes[0])
        is_over = t.running[0] == 1
    if not is_over:
        return 0
    add_up(t)
    return not (t.is_merged[0] and part_again(t))


def narrow_down(t: Mind, passes: int) -> None:
    if passes == 1 and t.is_merged[0]:
        merge(t)
    elif passes == _FIRST_CUT and t.running[0] > _SAFE_AT_FIRST:
        drop_hopeless(t, _SAFE_AT_FIRST)
    elif passes == _LOOKS_TO_BE_ALIKE:
        drop_repeats(t)
    elif passes == _SECOND_CUT:
        drop_hopeless(t, 1)
        t.running[0] = min(t.running[0], 4)
    elif passes == _THIRD_CUT:
        drop_hopeless(t, 1)
        t.running[0] = min(t.running[0], 2)


def is_spoken_for(t: Mind, candidate: int) -> int:
    """In the first pass: whether two moves of its shape have been tried, and all came out alike."""
    if t.passes[0] or not t.is_merged[0]:
        return 0
    shape, alike, seen = shape_of(t, candidate) >> 1, 0, 0
    t.candidate_shape[candidate] = shape
    for position in range(t.entrant_count[0]):
        other = t.entrants[position]
        if t.candidate_shape[other] == shape:
            if alike and t.looks[other * MOST_LOOKS] != seen:
                alike = 0
                break
            alike, seen = alike + 1, t.looks[other * MOST_LOOKS]
    if alike < 2:
        t.entrants[t.entrant_count[0]] = candidate
        t.entrant_count[0] += 1
    t.looks[candidate * MOST_LOOKS] = seen
    return alike >= 2


def merge(t: Mind) -> None:
    """Of moves that have one shape and have come out alike, the first stands for all."""
    kept = 0
    for position in range(t.entrant_count[0]):
        candidate, earlier = t.entrants[position], 0
        while earlier < kept and not are_alike(t, t.entrants[earlier], candidate):
            earlier += 1
        if earlier == kept:
            t.entrants[kept] = candidate
            kept += 1
    t.entrant_count[0], t.running[0] = t.running[0], kept
    for position in range(t.entrant_count[0]):
        t.entrants[position], t.ranking[position] = t.ranking[position], t.entrants[position]


def are_alike(t: Mind, one: int, other: int) -> int:
    is_same_shape = t.candidate_shape[one] == t.candidate_shape[other]
    return is_same_shape and t.looks[one * MOST_LOOKS] == t.looks[other * MOST_LOOKS]


def shape_of(t: Mind, candidate: int) -> int:
    """All of the move but which things it picks from `subsets`, whose first word is the length."""
    start = candidate * t.stride
    offer = shape = t.candidates[start]
    for argument in range(offer * t.most_arguments, (offer + 1) * t.most_arguments):
        if t.argument_forms[argument] == NO_ARGUMENT:
            break
        shape = mix((shape * GAMMA + t.candidates[start + t.argument_offsets[argument]]) & WORD)
    return shape


def part_again(t: Mind) -> int:
    """Go back to try those that the winner has stood for, if any: two failures look alike."""
    winner, count = t.ranking[0], 0
    for position in range(t.entrant_count[0]):
        if are_alike(t, t.entrants[position], winner):
            t.ranking[count] = t.entrants[position]
            count += 1
    t.running[0], t.is_merged[0], t.is_scaled[0] = count, 0, 0
    t.passes[0], t.passes_left[0] = 1, _GREEDY_LOOKS - 1
    t.is_parted[0] = count > 1
    return t.is_parted[0]


def came_out_alike(t: Mind) -> int:
    """In the last pass."""
    last = t.passes[0] - 1
    seen = t.looks[t.ranking[0] * MOST_LOOKS + last]
    for position in range(1, t.running[0]):
        if t.looks[t.ranking[position] * MOST_LOOKS + last] != seen:
            return 0
    return 1


def start_over(t: Mind) -> None:
    """Which things are picked matters after all, so no move can stand for another."""
    for position in range(t.entrant_count[0]):
        t.ranking[position] = t.entrants[position]
    t.running[0], t.is_parted[0], t.is_scaled[0] = t.entrant_count[0], 0, 0
    t.passes[0], t.passes_left[0] = 0, _GREEDY_LOOKS


def drop_hopeless(t: Mind, safe: int) -> None:
    """Those are the ones that have never done better than the leader. The best few are safe."""
    add_up(t)
    leader, kept = t.ranking[0], safe
    for position in range(safe, t.running[0]):
        candidate, has_hope = t.ranking[position], 0
        for look in range(t.passes[0]):
            has_hope |= worth_of(t, candidate, look) > worth_of(t, leader, look)
        if has_hope:
            t.ranking[kept] = candidate
            kept += 1
    t.running[0] = kept


def drop_repeats(t: Mind) -> None:
    """Those are the ones that have come out just like the one before them every time."""
    add_up(t)
    kept = 1
    for position in range(1, t.running[0]):
        candidate, before, differs = t.ranking[position], t.ranking[kept - 1], 0
        for look in range(t.passes[0]):
            differs |= t.looks[candidate * MOST_LOOKS + look] != t.looks[before * MOST_LOOKS + look]
        if differs:
            t.ranking[kept] = candidate
            kept += 1
    t.running[0] = kept


def add_up(t: Mind) -> None:
    if not t.is_scaled[0]:
        find_scale(t)
    for position in range(t.running[0]):
        candidate, total = t.ranking[position], 0
        for look in range(t.passes[0]):
            total += worth_of(t, candidate, look)
        t.candidate_total[candidate] = total
    rank(t)


def find_scale(t: Mind) -> None:
    """The moves are still in a random order, so their own tries serve as trials."""
    seat, count = t.thinker[0], 0
    for trial in range(min(TRIALS, t.running[0] * t.passes[0])):
        look, position = trial % t.passes[0], trial
        if t.running[0] < TRIALS:
            position //= t.passes[0]
        seen = t.looks[t.ranking[position] * MOST_LOOKS + look]
        if not seen & 1:
            t.trial_leads[seat * TRIALS + count] = seen // 2
            count += 1
    worth.set_scale_for(t, seat, count)
    t.lead_spread[seat] *= _WIDER
    t.is_scaled[0] = 1


def worth_of(t: Mind, candidate: int, look: int) -> int:
    seen = t.looks[candidate * MOST_LOOKS + look]
    found = seen >> 1 if seen & 1 else worth.of_lead(t, t.thinker[0], seen // 2)
    return found + t.candidate_error[candidate]


def rank(t: Mind) -> None:
    for position in range(1, t.running[0]):
        candidate, at = t.ranking[position], position
        while at > 0 and t.candidate_total[t.ranking[at - 1]] < t.candidate_total[candidate]:
            t.ranking[at] = t.ranking[at - 1]
            at -= 1
        t.ranking[at] = candidate
