"""Find a past that a seat cannot tell from the real one, by playing the rules again.

`recall` plays the real past, and keeps only what the seat saw of it. The search never has more than
that, so whatever the rules have worked out from secrets, it is worked out again from imagined ones.
It changes the tape a little at a time, and keeps each change that fits no worse (Metropolis, 1953).
"""

from __future__ import annotations

from rulelang.model.secrecy import Reach
from rulelang.runtime.ir import FAULT, HALTED, LIST, PLAY, WAITING
from rulelang.runtime.primitives import sampling, tape, tidying, witness
from rulelang.runtime.primitives.chance import WORD, mix
from rulelang.runtime.primitives.choices import load_move
from rulelang.runtime.tabletop import NOTHING, UNROLLED, Tabletop

ROOT, START = SLOTS = range(2)
MOST_STRETCHES = 1 << 14
LONGEST_MEMORY = 48
"""Moves that are played again, where the rules let the past start later."""
ASTRAY = 1 << 20
"""The least misfit of a past that does not even lead to the same decision."""
FAR_OFF = 20
"""More mistakes than this, when a few tries have taken a tenth of the work, are seldom mended."""
_MOST_PASSES = 4
_FAR_ENOUGH, _MOST_WANDERING = 6, 24
_ALL_MOVES = 1 << 30
_LITTLE_WORK, _FEW_TRIES = 500_000_000, 3000
_PATIENCE = 4000
"""Tries after which a search starts afresh."""
_STEPS_A_STRETCH, _STEPS_A_PIECE, _STEPS_A_MOVE = 1000, 30, 40


def recall(t: Tabletop, seat: int) -> int:
    """Write down what the seat saw, with slot START where that begins. Gives whether it fits."""
    t.restore(ROOT)
    t.witness[0], t.imagining[0] = seat + 1, 0
    start_afresh(t)
    t.eventful[0] = t.asked[0] != NOTHING and t.reach != Reach.GAME
    move, status = 0, WAITING
    while status == WAITING and (move < t.past_length[0] or t.asked[0] == NOTHING):
        if t.stretch[0] == MOST_STRETCHES - 1:
            status = FAULT
            break
        t.stretch_asked[t.stretch[0]], t.stretch_move[t.stretch[0]] = t.asked[0], 0
        if t.asked[0] != NOTHING:
            take_from_the_past(t, move, seat)
            move += 1
        status = record_stretch(t)
        if t.reach == Reach.PIECES and not t.answered[0] and is_spent(t):
            start_afresh(t)
    t.stretch_count[0], t.witness[0] = t.stretch[0], 0
    t.stretch_asked[t.stretch[0]] = t.asked[0]
    t.restore(START)
    tidying.tidy(t, seat)
    t.save(START)
    return status != FAULT


def is_spent(t: Tabletop) -> int:
    return t.eventful[0] or t.stretch[0] >= LONGEST_MEMORY


def start_afresh(t: Tabletop) -> None:
    t.save(START)
    t.stretch[0] = t.sight_count[0] = t.stretch_sights[0] = t.eventful[0] = t.stretch_move[0] = 0
    t.stretch_asked[0] = t.asked[0]
    for seat in range(t.seats):
        t.untold_stretch[seat] = NOTHING


def take_from_the_past(t: Tabletop, move: int, seat: int) -> None:
    for word in range(t.stride):
        t.answer[word] = t.moves[word] = t.past[move * t.stride + word]
    outline = witness.outline(t, 0, seat)
    t.untold_stretch[t.asked[0]], t.untold_move[t.asked[0]] = t.stretch[0], outline
    if t.asked[0] == seat:
        t.stretch_move[t.stretch[0]] = outline


def record_stretch(t: Tabletop) -> int:
    before, t.heard[0] = witness.glance(t), 0
    status = t.run(PLAY)
    while status == HALTED:
        if is_spent(t):
            start_afresh(t)
            before, t.heard[0] = witness.glance(t), 0
        status = t.run(PLAY)
    stretch = t.stretch[0]
    t.stretch_heard[stretch] = all_heard(t, status)
    t.stretch_change[stretch] = ((witness.glance(t) - before) & WORD) >> 1
    t.stretch[0], t.stretch_sights[stretch + 1] = stretch + 1, t.sight_count[0]
    return status


def list_moves(t: Tabletop) -> int:
    t.wanted[0] = _ALL_MOVES
    status = t.run(LIST)
    t.replay_work[0] += _STEPS_A_MOVE * t.move_count[0]
    return status != FAULT


def standing(t: Tabletop) -> int:
    return witness.joined(witness.joined(t.ending[0], t.winners[0]), t.rounds[0])


def all_heard(t: Tabletop, status: int) -> int:
    """With whose turn it is and, if the seat is asked, the moves that it is offered."""
    heard = (t.heard[0] + witness.joined(t.turns[0], t.player[0]) + standing(t)) & WORD
    if status == WAITING and t.asked[0] == t.witness[0] - 1 and list_moves(t):
        for index in range(t.move_count[0]):
            heard = (heard + mix(witness.outline(t, index, t.asked[0]))) & WORD
    return heard >> 1


def begin_pass(t: Tabletop, seat: int) -> None:
    """Go back to the start, with all that the seat did not know then dealt by the tape."""
    t.restore(START)
    t.stamp[0] = t.stamp[0] % (1 << 30) + 1
    t.calls[0] = t.repairs[0] = t.mistakes[0] = t.stretch[0] = t.call_stretch[0] = 0
    t.first_mistake[0] = t.stretch_count[0]
    t.witness[0], t.imagining[0] = seat + 1, 1
    sampling.sample(t, seat, tape.read(t, tape.cell_of(t, 0, t.piece_count)))
    t.call_kind[0] = tape.SETTLED
    for piece in range(t.piece_count):
        is_known, face = t.known[piece] >> seat & 1, t.identity[piece]
        t.last_roll[piece] = 0
        if not is_known:
            t.call_kind[0] = tape.KEYED
        if t.face_count[piece]:
            if not is_known and t.tape[piece] and t.facing[piece] != UNROLLED:
                t.facing[piece] = t.faces[t.first_face[piece] + t.tape[piece] % t.face_count[piece]]
        elif t.tape[face]:
            face = t.identity[piece] = t.tape[face] - 1
        t.first_group[face] = NOTHING if is_known else t.group[seat * t.piece_count + piece]
    t.replay_work[0] += 8 * _STEPS_A_PIECE * t.piece_count


def find_move(t: Tabletop, seat: int) -> int:
    """Which listed move is made in this stretch, or NOTHING if none is like the real one."""
    wanted, fitting = t.stretch_move[t.stretch[0]], 0
    if not list_moves(t):
        return NOTHING
    call, chosen, lowest = tape.begin_call(t, tape.SETTLED), NOTHING, 0
    for index in range(t.move_count[0]):
        if not wanted or witness.outline(t, index, seat) == wanted:
            # Each move draws a lot of its own, so the choice stays when others come and go.
            lot = tape.read(t, tape.cell_of(t, call, 0))
            lot = witness.joined(lot, witness.outline(t, index, t.asked[0]))
            if not fitting or lot < lowest:
                chosen, lowest = index, lot
            fitting += 1
    if fitting > 1:
        t.call_kind[call] = tape.SINGLE
    return chosen


def play_stretch(t: Tabletop, index: int, before: int) -> int:
    """With this listed move, if it has one. Adds to `mistakes`, and gives the table's glance."""
    stretch, t.heard[0], spent = t.stretch[0], 0, t.spent[0]
    if index != NOTHING:
        load_move(t, index)
    status = t.run(PLAY)
    while status == HALTED:
        status = t.run(PLAY)
    t.replay_work[0] += t.spent[0] - spent + _STEPS_A_STRETCH + _STEPS_A_PIECE * t.piece_count
    if status == FAULT or t.asked[0] != t.stretch_asked[stretch + 1]:
        go_astray(t)
        t.replay_work[0] += ASTRAY * 64 if t.fuel[0] < 0 else 0
        return 0
    after = witness.glance(t)
    t.mistakes[0] += ((after - before) & WORD) >> 1 != t.stretch_change[stretch]
    t.mistakes[0] += all_heard(t, status) != t.stretch_heard[stretch]
    for at in range(t.stretch_sights[stretch], t.stretch_sights[stretch + 1]):
        t.mistakes[0] += t.sight_met[at] != t.stamp[0]
    if t.mistakes[0]:
        t.first_mistake[0] = min(t.first_mistake[0], stretch)
    t.stretch[0] = stretch + 1
    return after


def go_astray(t: Tabletop) -> None:
    """The further it came, the better."""
    t.first_mistake[0] = min(t.first_mistake[0], t.stretch[0])
    t.mistakes[0] += ASTRAY + 4 * (t.stretch_count[0] - t.stretch[0])
    t.stretch[0] = t.stretch_count[0]


def one_pass(t: Tabletop, seat: int, bound: int) -> None:
    """It is given up once it has more than `bound` mistakes that no repair explains."""
    begin_pass(t, seat)
    glance = witness.glance(t)
    while t.stretch[0] < t.stretch_count[0] and (t.mistakes[0] <= bound or t.repairs[0]):
        index = find_move(t, seat) if t.asked[0] != NOTHING else NOTHING
        if index == NOTHING and t.asked[0] != NOTHING:
            go_astray(t)
        else:
            glance = play_stretch(t, index, glance)
    t.witness[0] = 0


def try_tape(t: Tabletop, seat: int, bound: int) -> int:
    """Keep the tape if its past has at most `bound` mistakes, and give whether."""
    for _ in range(_MOST_PASSES):
        one_pass(t, seat, bound)
        if not t.repairs[0]:
            break
    if t.mistakes[0] + t.repairs[0] > bound:
        tape.undo(t)
        return 0
    t.misfit[0], t.journal_length[0] = t.mistakes[0] + t.repairs[0], 0
    t.doubtful_until[0], t.fitted_calls[0] = t.first_mistake[0], t.calls[0]
    return 1


def begin_search(t: Tabletop, seat: int, seed: int) -> None:
    tape.wipe(t, seed)
    try_tape(t, seat, WORD >> 2)


def doubtful_call(t: Tabletop) -> int:
    """One that may be to blame, or NOTHING. Shuffles get as many turns as all the rest."""
    wanted, recent = tape.SINGLE + tape.fancy_below(t, 2), t.misfit[0] and tape.fancy_below(t, 2)
    is_early = t.misfit[0] >= ASTRAY or tape.fancy_below(t, 2)
    for _ in range(2):
        chosen, count = NOTHING, 0
        for call in range(t.fitted_calls[0] + 1):
            is_late = is_early and t.call_stretch[call] > t.doubtful_until[0]
            if t.call_kind[call] == wanted and not is_late:
                count = min(count + 1, 3) if recent else count + 1
                chosen = chosen if tape.fancy_below(t, count) else call
        if chosen != NOTHING:
            return chosen
        wanted = tape.SINGLE + tape.KEYED - wanted
    return NOTHING


def step(t: Tabletop, seat: int) -> int:
    """Try a change. If it is kept, which this gives, the state is that past's present."""
    if t.misfit[0] == 0 and not tape.fancy_below(t, 4):
        change_all(t)
    else:
        for _ in range(8):
            call = doubtful_call(t)
            if call != NOTHING:
                tape.change(t, call)
            if tape.fancy_below(t, 5) > 1:
                break
    # Now and then a worse fit is kept, as the way out of a dead end.
    leeway = 0
    while t.misfit[0] and not tape.fancy_below(t, 12):
        leeway += 1 if t.misfit[0] < ASTRAY else 8
    return try_tape(t, seat, t.misfit[0] + leeway)


def change_all(t: Tabletop) -> None:
    for call in range(t.fitted_calls[0] + 1):
        if t.call_kind[call] != tape.SETTLED:
            tape.change(t, call)


def search(t: Tabletop, seat: int, work: int, tries: int) -> int:
    """Go on until the past fits, or the steps or the tries are used up. Gives whether it fits."""
    start = t.replay_work[0]
    for made in range(tries):
        is_hopeless = t.misfit[0] > FAR_OFF and work > _LITTLE_WORK and made < _FEW_TRIES
        if not t.misfit[0] or t.replay_work[0] - start >= (work // 10 if is_hopeless else work):
            break
        if made % _PATIENCE == _PATIENCE - 1 and made < tries - _PATIENCE:
            begin_search(t, seat, mix(t.fancy[0]))
        step(t, seat)
    return not t.misfit[0]


def wander(t: Tabletop, seat: int) -> None:
    """Go from one past that fits to another."""
    doubtful = 0
    for call in range(t.fitted_calls[0] + 1):
        doubtful += t.call_kind[call] != tape.SETTLED
    wanted = min(_FAR_ENOUGH, 2 * doubtful - 1)
    for _ in range(_MOST_WANDERING):
        if wanted > 0:
            wanted -= step(t, seat)


def present(t: Tabletop, seat: int, seed: int) -> None:
    """Leave the state as the best past has it now."""
    one_pass(t, seat, WORD >> 2)
    tape.undo(t)
    sampling.forget_the_future(t, seat, seed)
