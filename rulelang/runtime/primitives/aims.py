"""Keep only the moves after which the turn can end best, as in "take the most".

A game with such a requirement runs through `run` here. It plays each move, and every way on from
it, by the game's own rules. Each decision on the way is a frame in `copies`: a few words, a copy of
the state, and the moves. Outlooks are turned so that the lowest is the best.
"""

from __future__ import annotations

from rulelang.runtime.ir import AUTOPLAY, DRAW, EXPLAIN, FAULT, LIST, OK, PLAY, WAITING
from rulelang.runtime.primitives.chance import bot_below
from rulelang.runtime.primitives.choices import NO_ARGUMENT, VALUES, load_move
from rulelang.runtime.primitives.trials import swap_witness
from rulelang.runtime.tabletop import NOTHING, Tabletop

APPLIES, VALUE, TOO_LONG = range(3)
"""What `measure_aim` is asked for. The last is a fault."""
ROOM = 1 << 22
"""Words for the frames."""
FREE = -(1 << 40)
"""The outlook of a move that need not aim at anything, and lower than any ideal."""
_WORST = _ALL = 1 << 40
_PARENT, _NEXT, _STOP, _HEIGHT, _END, _HEADER = 0, 1, 2, 3, 4, 16
_STEPS_A_MOVE = 2000


def run(t: Tabletop, request: int) -> int:
    while True:
        if request != PLAY and t.asked[0] != NOTHING and t.has_aim[t.question[0]]:
            status = _reply(t, request)
            if status == WAITING and request == AUTOPLAY:
                t.autoplay[0] -= 1
                status = t.resume(PLAY)
        else:
            status = t.resume(request)
        if status != WAITING or request >= LIST or t.autoplay[0] <= 0:
            t.autoplay[0] = 0
            return status
        request = AUTOPLAY


def _reply(t: Tabletop, request: int) -> int:
    wanted, autoplay, witness = t.wanted[0], t.autoplay[0], swap_witness(t, 0)
    t.autoplay[0] = t.foresight[0] = 0
    if request == LIST:
        status = _list_and_judge(t, wanted)
        t.move_count[0] = min(_sift(t), wanted) if status == WAITING else 0
    elif request == EXPLAIN:
        status = _list_and_judge(t, _ALL)
        status = t.resume(EXPLAIN) if status == WAITING else status
    else:
        status = _draw(t)
    t.wanted[0], t.autoplay[0] = wanted, autoplay
    swap_witness(t, witness)
    return status


def _draw(t: Tabletop) -> int:
    """Most moves that are drawn turn out ideal, and then no other need be looked at."""
    if t.resume(DRAW) == FAULT:
        return FAULT
    luck, t.move_count[0] = t.bot_generator[0], 1
    for word in range(t.stride):
        t.moves[word] = t.drawn[word] = t.answer[word]
    status = _judge(t, 1)
    if status == WAITING and not _is_sure(t, 0):
        status = _list_and_judge(t, _ALL)
    for word in range(t.stride):
        t.answer[word] = t.drawn[word]
    if status == WAITING and is_outdone(t):
        t.bot_generator[0] = luck
        load_move(t, bot_below(t, _sift(t)))
    return status


def _list_and_judge(t: Tabletop, wanted: int) -> int:
    t.wanted[0] = _ALL
    return FAULT if t.resume(LIST) == FAULT else _judge(t, wanted)


def _judge(t: Tabletop, wanted: int) -> int:
    """Find the outlooks of the listed moves, until so many are sure to be allowed."""
    root, seat, count, sure = t.aims_start, t.asked[0], t.move_count[0], 0
    for aim in range(t.aim_count):
        t.best_outlook[aim] = _WORST
    t.judged[0] = 0
    _push(t, root, NOTHING)
    while t.judged[0] < count and sure < wanted:
        move = t.judged[0]
        aim, t.outlooks[move] = t.aim_of[t.moves[move * t.stride]], FREE
        if aim != NOTHING:
            if t.measure_aim(aim, seat, APPLIES) == FAULT:
                return FAULT
            if t.outlook[0] and _explore(t, move, aim, seat) == FAULT:
                return FAULT
        sure += _is_sure(t, move)
        t.judged[0] += 1
        t.revert(root + _HEADER, t.copies[root + _HEIGHT])
        # Looking ahead has listed other moves in their place.
        _unpack(t, root, move, min(move + 2, count))
    _unpack(t, root, 0, count)
    t.fuel[0] = max(0, t.step_limit - t.foresight[0])
    return WAITING


def _explore(t: Tabletop, move: int, aim: int, seat: int) -> int:
    frame, t.outlooks[move] = t.aims_start, _WORST
    t.copies[frame + _NEXT], t.copies[frame + _STOP] = move, move + 1
    while frame != NOTHING and t.outlooks[move] > t.ideals[aim]:
        if t.copies[frame + _NEXT] == t.copies[frame + _STOP]:
            frame = t.copies[frame + _PARENT]
            continue
        status = _go_on(t, frame, seat)
        if status == FAULT:
            return FAULT
        if t.foresight[0] > t.step_limit or t.copies[frame + _END] > t.aims_start + ROOM:
            return t.measure_aim(aim, seat, TOO_LONG)
        if status == WAITING:
            _push(t, t.copies[frame + _END], frame)
            frame = t.copies[frame + _END]
        elif t.measure_aim(aim, seat, VALUE) == FAULT:
            return FAULT
        else:
            t.outlooks[move] = min(t.outlooks[move], t.outlook[0])
    t.best_outlook[t.contests[aim]] = min(t.best_outlook[t.contests[aim]], t.outlooks[move])
    return OK


def _go_on(t: Tabletop, frame: int, seat: int) -> int:
    """Make the frame's next move. Gives WAITING, with moves listed, if the seat is asked again."""
    t.revert(frame + _HEADER, t.copies[frame + _HEIGHT])
    start, spent = _moves_in(t, frame) + t.copies[frame + _NEXT] * t.stride, t.spent[0]
    t.copies[frame + _NEXT] += 1
    for word in range(t.stride):
        t.answer[word] = t.copies[start + word]
    t.triers[0], t.wanted[0] = 1 << seat, _ALL
    status = t.resume(PLAY)
    if status == WAITING:
        status = t.resume(LIST)
    t.triers[0] = 0
    t.foresight[0] += _STEPS_A_MOVE + t.spent[0] - spent + t.step_limit - t.fuel[0]
    return status


def _push(t: Tabletop, frame: int, parent: int) -> None:
    t.copies[frame + _PARENT], t.copies[frame + _HEIGHT] = parent, t.height[0]
    t.copies[frame + _NEXT], t.copies[frame + _STOP] = 0, t.move_count[0]
    t.keep(frame + _HEADER, t.height[0])
    start, words = _moves_in(t, frame), t.move_count[0] * t.stride
    for word in range(words):
        t.copies[start + word] = t.moves[word]
    t.copies[frame + _END] = (start + words + _HEADER - 1) // _HEADER * _HEADER


def _moves_in(t: Tabletop, frame: int) -> int:
    return frame + _HEADER + t.head_words + t.copies[frame + _HEIGHT]


def _unpack(t: Tabletop, frame: int, first: int, stop: int) -> None:
    start = _moves_in(t, frame)
    for word in range(first * t.stride, stop * t.stride):
        t.moves[word] = t.copies[start + word]


def _is_sure(t: Tabletop, move: int) -> int:
    aim = t.aim_of[t.copies[_moves_in(t, t.aims_start) + move * t.stride]]
    return aim == NOTHING or t.outlooks[move] <= t.ideals[aim]


def _is_best(t: Tabletop, move: int) -> int:
    aim = t.aim_of[t.moves[move * t.stride]]
    return aim == NOTHING or t.outlooks[move] in (FREE, t.best_outlook[t.contests[aim]])


def _sift(t: Tabletop) -> int:
    """List only the best of the moves that were judged, and give their number."""
    count = 0
    for move in range(t.judged[0]):
        if _is_best(t, move):
            for word in range(t.stride):
                t.moves[count * t.stride + word] = t.moves[move * t.stride + word]
            count += 1
    return count


def is_outdone(t: Tabletop) -> int:
    """Whether the `answer` is a move that has been judged, and is not among the best."""
    for move in range(t.judged[0]):
        if not _is_best(t, move) and _is_answer(t, move * t.stride):
            return 1
    return 0


def _is_answer(t: Tabletop, start: int) -> int:
    offer = t.answer[0]
    same = t.moves[start] == offer
    for argument in range(offer * t.most_arguments, (offer + 1) * t.most_arguments):
        form, at = t.argument_forms[argument], t.argument_offsets[argument]
        count = 0 if form == NO_ARGUMENT else 1 + t.answer[at] if form >= VALUES else 1
        for word in range(at, at + count):
            same = same and t.moves[start + word] == t.answer[word]
    return same
