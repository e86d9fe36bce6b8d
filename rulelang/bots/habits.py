"""Primitives that make a sensible move in a playout, far more cheaply than `greedy` would.

Moves that differ only in which things they pick from `subsets` have one *shape*. During one
decision, the bot learns what each shape usually gains by the end of the turn. A seat in a playout
tries the few most promising moves, on samples of its own, and makes the best.
"""

from __future__ import annotations

from rulelang.bots import steps, worth
from rulelang.bots.memory import FORK, GUESS, HABITS, ONE, PICKS, QUESTIONS, Mind
from rulelang.runtime.ir import WAITING
from rulelang.runtime.primitives.chance import (
    GAMMA,
    WORD,
    bot_below,
    mix,
    seed_bot_from_here,
    wake_bot,
)
from rulelang.runtime.primitives.choices import NO_ARGUMENT, PIECE, load_move, piece_key
from rulelang.runtime.tabletop import NOTHING

_TRIES = 2
_HABIT_WEIGHT = 2
"""In tries, beyond those that are made."""
_TIMES_TO_TELL, _SMALL_STAKE = 24, ONE // 200
"""A question whose answers have differed by less than this is no longer worth any tries."""
_BENEFIT_OF_THE_DOUBT = ONE // 4
_UNTRIED, _REPEATED = 2 * ONE, -2 * ONE


def forget(t: Mind) -> None:
    t.listing[0] = t.size_gaps[0] = 0
    for question in range(QUESTIONS):
        t.question_times[question] = t.question_stake[question] = 0
    for habit in range(HABITS):
        t.habit_tries[habit] = t.habit_gain[habit] = t.habit_listing[habit] = 0


def habit_of(t: Mind, index: int) -> int:
    """The place of a listed move's shape. Two shapes seldom share one, and it does little harm."""
    start = index * t.stride
    offer = t.moves[start]
    key = offer * t.seats + t.asked[0]
    for argument in range(offer * t.most_arguments, (offer + 1) * t.most_arguments):
        form = t.argument_forms[argument]
        if form == NO_ARGUMENT:
            break
        # A subset starts with its length.
        item = t.moves[start + t.argument_offsets[argument]]
        if form == PIECE and item != NOTHING:
            item = piece_key(t, item)
        key = (key * GAMMA + item + 1) & WORD
    return mix(key) & HABITS - 1


def promise(t: Mind, habit: int) -> int:
    if t.habit_listing[habit] == t.listing[0]:
        return _REPEATED
    t.habit_listing[habit] = t.listing[0]
    if not t.habit_tries[habit]:
        return _UNTRIED
    return (t.habit_gain[habit] + _BENEFIT_OF_THE_DOUBT) // t.habit_tries[habit]


def pick_promising(t: Mind) -> int:
    """Fill `pick` with listed moves, of different shapes as far as possible. Gives how many."""
    count, picked = t.move_count[0], 0
    t.listing[0] += 1
    wake_bot(t)
    index = bot_below(t, count)
    for _ in range(count):
        index = index + 1 if index + 1 < count else 0
        value, at = promise(t, habit_of(t, index)), picked
        while at > 0 and t.pick_value[at - 1] < value:
            t.pick[at], t.pick_value[at] = t.pick[at - 1], t.pick_value[at - 1]
            at -= 1
        t.pick[at], t.pick_value[at] = index, value
        picked = min(picked + 1, PICKS)
    return picked


def good_move(t: Mind) -> int:
    """Which of the listed moves to make. The state stays as it is."""
    if t.move_count[0] == 1:
        return 0
    question = t.question[0] % QUESTIONS
    times = t.question_times[question]
    if times >= _TIMES_TO_TELL and t.question_stake[question] < _SMALL_STAKE * times:
        wake_bot(t)
        return bot_below(t, t.move_count[0])
    # Among few moves, as after a roll, the best depends too much on the moment for habits.
    many, picked = t.move_count[0] > PICKS, pick_promising(t)
    tries = _TRIES if many and not t.thrifty[0] else 1
    try_on_samples(t, picked, tries)
    if t.thrifty[0]:
        note_stake(t, question, picked)
    best = 0
    for at in range(picked):
        if many:
            habit = habit_of(t, t.pick[at])
            gain = (tries + _HABIT_WEIGHT) * t.habit_gain[habit]
            t.pick_value[at] += gain // max(1, t.habit_tries[habit])
        if t.pick_value[at] > t.pick_value[best]:
            best = at
    return t.pick[best]


def note_stake(t: Mind, question: int, picked: int) -> None:
    low = high = t.pick_value[0]
    for at in range(picked):
        low, high = min(low, t.pick_value[at]), max(high, t.pick_value[at])
    t.question_times[question] += 1
    t.question_stake[question] += high - low


def try_on_samples(t: Mind, picked: int, tries: int) -> None:
    """Add up in `pick_value` what each pick gains."""
    seed = t.bot_seed[0]
    for at in range(picked):
        t.pick_value[at] = 0
    t.save(FORK)
    for _ in range(tries):
        wake_bot(t)
        fresh = mix((t.bot_generator[0] + GAMMA + 1) & WORD)
        seed_bot_from_here(t, fresh)
        # The seat must foresee no roll, and see no hand or choice that is hidden from it.
        steps.resample(t, t.asked[0], mix(fresh))
        try_picks(t, picked)
        t.restore(FORK)
    t.bot_seed[0] = seed


def try_picks(t: Mind, picked: int) -> None:
    seat, turn = t.asked[0], t.turns[0]
    t.save(GUESS)
    before = worth.to_seat(t, seat, WAITING)
    for at in range(picked):
        if t.stuck[0]:
            break
        habit = habit_of(t, t.pick[at])
        load_move(t, t.pick[at])
        gain = worth.to_seat(t, seat, steps.try_answer(t, turn)) - before
        t.pick_value[at] += gain
        t.habit_gain[habit] += gain
        t.habit_tries[habit] += 1
        if at + 1 < picked:
            t.restore(GUESS)
