"""Primitives that pick a move by sequential halving (Karnin, Koren and Somekh, 2013).

All moves still in the race are tried on the same samples, so that luck favours none of them.
After each round the worse half drops out. With a hint, a look as far as the end of the turn first
picks the moves that race; `greedy` stops there. The true state gives only the list of legal moves.
"""

from __future__ import annotations

from rulelang.bots import beliefs, habits, playouts, screening, slips, steps, thrift, tree, worth
from rulelang.bots.memory import (
    CANDIDATE_WORDS,
    KNOWN,
    MOST_CANDIDATES,
    MOST_WORLDS,
    SAMPLE,
    TO_THE_END,
    TRIALS,
    TRUTH,
    Mind,
)
from rulelang.runtime.ir import FAULT, OK, PLAY, WAITING
from rulelang.runtime.primitives.chance import WORD, bot_below, mix, wake_bot
from rulelang.runtime.primitives.choices import load_move
from rulelang.runtime.primitives.tidying import tidy
from rulelang.runtime.primitives.witness import outline

UNLIMITED = 1 << 60
_SCREENING = -1
"""In `per_round`, during the look at every move that comes before a race with a hint."""
_FEWEST_WORLDS, _ITERATIONS_A_WORLD, _STEPS_A_WORLD = 16, 4, 10_000_000
_SHORTLIST = 6
_ITERATIONS_A_PLACE = 40
"""A large budget lengthens the shortlist, since a hint may say little after one move."""


def begin(t: Mind, work: int) -> int:
    """Start on a decision, with `bot_seed` and the way to search set, and `think` for a while.

    Gives OK with the move in `answer`, WAITING if there is more thinking to do, or FAULT.
    """
    iterations, horizon = t.budget[0], t.race_horizon[0]
    t.lost[0] = t.world_count[0] = 0
    if steps.list_moves(t) == FAULT:
        return FAULT
    if t.move_count[0] == 1:
        load_move(t, 0)
        return OK
    t.save(TRUTH)
    t.thinker[0], t.first_turn[0], t.first_decision[0] = t.asked[0], t.turns[0], t.decisions[0]
    t.horizon[0] = horizon
    wake_bot(t)
    t.luck[0] = mix((t.bot_generator[0] + 1) & WORD) >> 1
    t.cursor[0] = t.passes[0] = t.guided[0] = t.effort[0] = t.stuck[0] = 0
    screened = horizon != TO_THE_END
    most = MOST_CANDIDATES if screened else max(2, iterations)
    if t.secrets:
        enter_moves_by_key(t, most)
        tidy(t, t.thinker[0])
    else:
        enter_moves(t, most)
    if t.notices[0] < slips.EVERY_MOVE:
        slips.overlook(t, t.notices[0])
        if t.running[0] == 1:
            return finish(t)
    slips.misjudge(t, t.blur[0])
    t.save(KNOWN)
    if t.replays:
        worlds = min(MOST_WORLDS, max(_FEWEST_WORLDS, iterations // _ITERATIONS_A_WORLD))
        beliefs.gather(t, worlds, _STEPS_A_WORLD * worlds, iterations > 0)
        if t.lost[0] and not t.world_count[0]:
            return finish(t)
    if iterations:
        # Each move has a node, and a try in every round even if that overruns a small budget.
        tree.clear(t, (iterations + 4 * t.running[0]) * (2 if t.secrets else 1))
        playouts.calibrate(t)
    if screened:
        t.horizon[0], t.rounds_left[0], t.per_round[0] = 1, 1, _SCREENING
        screening.begin(t)
        t.round_ends[0] = t.allowance[0] // 2
    else:
        plan_rounds(t)
    return think(t, work)


def plan_rounds(t: Mind) -> None:
    rounds = 1
    while 1 << rounds < t.running[0]:
        rounds += 1
    t.horizon[0], t.rounds_left[0] = t.race_horizon[0], rounds
    t.per_round[0] = t.budget[0] // rounds
    start_round(t)


def start_round(t: Mind) -> None:
    t.passes_left[0] = max(1, t.per_round[0] // t.running[0])
    t.round_ends[0] = t.effort[0] + (t.allowance[0] - t.effort[0]) // t.rounds_left[0]


def enter_moves(t: Mind, most: int) -> None:
    """Enter the listed moves, or a random part of very many, in a random order that breaks ties."""
    count, entered = t.move_count[0], 0
    wanted = min(count, most, MOST_CANDIDATES, CANDIDATE_WORDS // t.stride)
    for index in range(count):
        if bot_below(t, count - index) < wanted - entered:
            for word in range(t.stride):
                t.candidates[entered * t.stride + word] = t.moves[index * t.stride + word]
            place = bot_below(t, entered + 1)
            t.ranking[entered] = t.ranking[place]
            t.ranking[place], t.candidate_total[entered] = entered, 0
            entered += 1
    t.running[0] = entered


def enter_moves_by_key(t: Mind, most: int) -> None:
    """The same, but by what each move is: the order in which they are listed may be a secret."""
    wanted, entered = min(most, MOST_CANDIDATES, CANDIDATE_WORDS // t.stride), 0
    for index in range(t.move_count[0]):
        key = outline(t, index, t.thinker[0])
        lot, place = mix(key ^ t.luck[0]) >> 1, entered
        while place > 0 and t.candidate_total[t.ranking[place - 1]] > lot:
            place -= 1
        if place < wanted:
            candidate = entered if entered < wanted else t.ranking[wanted - 1]
            entered = min(entered + 1, wanted)
            for later in range(entered - 1, place, -1):
                t.ranking[later] = t.ranking[later - 1]
            t.ranking[place] = candidate
            t.candidate_total[candidate], t.candidate_key[candidate] = lot, key
            for word in range(t.stride):
                t.candidates[candidate * t.stride + word] = t.moves[index * t.stride + word]
    # Pieces that differ only by a tracker give moves of one key. These lie together, as listed.
    twins = 0
    for place in range(entered):
        candidate, before = t.ranking[place], t.ranking[max(0, place - 1)]
        twins = twins + 1 if place and t.candidate_key[candidate] == t.candidate_key[before] else 0
        t.candidate_total[candidate], t.candidate_twins[candidate] = 0, twins
    t.running[0] = entered


def think(t: Mind, work: int) -> int:
    """Take about this many steps. OK means that `answer` is ready and the state is as it was."""
    pause = t.effort[0] + work
    while t.rounds_left[0] and t.effort[0] < pause:
        if not t.cursor[0]:
            playouts.imagine(t, TRIALS + t.passes[0])
            t.save(SAMPLE)
            if t.replays and t.world_count[0]:
                beliefs.translate(t)
        if t.per_round[0] == _SCREENING:
            look(t, t.ranking[t.cursor[0]])
        else:
            iterate(t, t.ranking[t.cursor[0]])
        if t.stuck[0]:
            t.rounds_left[0] = 0
        else:
            advance(t)
    return WAITING if t.rounds_left[0] else finish(t)


def finish(t: Mind) -> int:
    t.restore(TRUTH)
    load_candidate(t, t.ranking[0])
    return OK


def load_candidate(t: Mind, candidate: int) -> None:
    for word in range(t.stride):
        t.answer[word] = t.candidates[candidate * t.stride + word]


def take_up(t: Mind, candidate: int) -> int:
    """Put the sample on the table and the move in `answer`. Gives whether the sample offers it."""
    t.restore(SAMPLE)
    t.bot_seed[0] = t.sample_seed[0]
    load_candidate(t, candidate)
    if t.replays and t.world_count[0]:
        for word in range(t.stride):
            t.answer[word] = t.imagined[candidate * t.stride + word]
        return t.candidate_found[candidate] > 0
    return 1


def look(t: Mind, candidate: int) -> None:
    if screening.is_spoken_for(t, candidate):
        return
    if take_up(t, candidate):
        screening.note(t, candidate, steps.try_answer(t, t.first_turn[0]))
    else:
        screening.note_missing(t, candidate)


def iterate(t: Mind, candidate: int) -> None:
    if not take_up(t, candidate):
        if t.thrifty[0]:
            t.candidate_total[candidate] += thrift.note(t, candidate, 0)
        return
    generator, t.walked[0], t.is_listed[0] = t.generator[0], 0, 0
    node = tree.claim(t, tree.extended(0, candidate))
    status = tree.descend(t, node, steps.run(t, PLAY), generator)
    worth.judge(t, playouts.play_on(t, status))
    tree.learn(t)
    if t.node_outcome[node]:
        # This try has followed the proof, so it stands for all the earlier ones.
        t.candidate_total[candidate] = t.passes[0] * t.worth[t.thinker[0]]
    found = t.worth[t.thinker[0]]
    t.candidate_total[candidate] += thrift.note(t, candidate, found) if t.thrifty[0] else found


def advance(t: Mind) -> None:
    t.cursor[0] = (t.cursor[0] + 1) % t.running[0]
    if t.cursor[0]:
        return
    t.passes[0] += 1
    t.passes_left[0] -= 1
    if t.per_round[0] == _SCREENING:
        if screening.end_pass(t):
            end_screening(t)
        return
    if t.thrifty[0]:
        thrift.weed(t)
    if not t.passes_left[0] or t.effort[0] >= t.round_ends[0]:
        screening.rank(t)
        t.rounds_left[0] -= 1
        if t.rounds_left[0]:
            t.running[0] = (t.running[0] + 1) // 2
            start_round(t)
    if t.running[0] == 1:
        t.rounds_left[0] = 0


def end_screening(t: Mind) -> None:
    if not t.budget[0]:
        t.rounds_left[0] = 0
        return
    if not t.is_shortlisted[0]:
        shortlist(t)
        if t.thrifty[0]:
            t.passes_left[0] = thrift.LOOKS - t.passes[0]
            return
    if t.thrifty[0]:
        thrift.begin_race(t)
    habits.forget(t)
    t.guided[0] = 1
    plan_rounds(t)


def shortlist(t: Mind) -> None:
    """Keep the best moves, and the best way to take each other action, which may pay later."""
    kept, places = 0, max(_SHORTLIST, t.budget[0] // _ITERATIONS_A_PLACE)
    for position in range(t.running[0]):
        candidate = t.ranking[position]
        if position < places or slips.is_first_of_its_action(t, candidate, kept):
            t.ranking[kept] = candidate
            kept += 1
    t.running[0], t.is_shortlisted[0] = kept, 1
