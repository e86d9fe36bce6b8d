"""Work that an engine does by itself: whole random games, and counting move sequences.

Unless an engine is named, it is done on a `QUICK` machine.
"""

from __future__ import annotations

from collections.abc import Iterator
from time import thread_time
from typing import NamedTuple

from rulelang.play.engines import QUICK, check_status, foresee, machine_for
from rulelang.play.game import Game
from rulelang.play.state import State
from rulelang.runtime.ir import AUTOPLAY, FAULT, LIST, OVER, PLAY, WAITING, Column
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.chance import WORD, bot_seed_for
from rulelang.runtime.program import Extension
from rulelang.runtime.tabletop import Cells, Tabletop

FAULTED = -1
"""In place of an ending, for a game that ran into a fault."""
DEEPEST = 64
_BATCH = 16384
_MOST_SEATS = 16
_MOVES_AT_A_TIME = 256
# A call returns after about this many moves, so that Ctrl-C is heard.
_WORK = {"native": 100_000, "interpreter": 200}
_STEPS_LIKE_A_MOVE = 1000
_WORDS_AT_HAND = 1 << 14
"""For each level of a count: room for some of its moves, which then need no listing again."""


class _Scoreboard(Tabletop):
    games_done: Cells
    under_way: Cells
    game_endings: Cells
    game_winners: Cells
    game_ties: Cells
    game_turns: Cells
    game_moves: Cells
    game_scores: Cells
    level: Cells
    next_move: Cells
    sequences: Cells
    level_count: Cells
    level_moves: Cells


def begin_game(t: Tabletop, seed: int) -> None:
    """Slot 0 must hold the machine's `first_state`."""
    t.restore(0)
    t.generator[0], t.bot_seed[0] = seed, bot_seed_for(seed)


def play_on(t: Tabletop, moves: int) -> int:
    t.autoplay[0] = moves
    return t.run(AUTOPLAY)


def _play_games(t: _Scoreboard, first_seed: int, count: int, work: int) -> int:
    while t.games_done[0] < count and work > 0:
        game = t.games_done[0]
        if not t.under_way[0]:
            begin_game(t, (first_seed + game) & WORD)
        before = t.decisions[0] + t.spent[0] // _STEPS_LIKE_A_MOVE
        status = play_on(t, _MOVES_AT_A_TIME)
        work -= t.decisions[0] + t.spent[0] // _STEPS_LIKE_A_MOVE - before + 1
        t.under_way[0] = status == WAITING
        if status != WAITING:
            _note_result(t, game, status)
            t.games_done[0] = game + 1
            work = work if t.game_endings[game] != FAULTED else 0
    return t.games_done[0]


def _note_result(t: _Scoreboard, game: int, status: int) -> None:
    finished = status == OVER and t.measure_scores() != FAULT
    t.game_endings[game] = t.ending[0] if finished else FAULTED
    t.game_winners[game] = t.winners[0] if finished else 0
    t.game_ties[game] = t.tied[0] if finished else 0
    t.game_turns[game], t.game_moves[game] = t.turns[0], t.decisions[0]
    for seat in range(t.seats):
        t.game_scores[game * t.seats + seat] = t.measures[seat] if finished else 0


def _count_sequences(t: _Scoreboard, depth: int, work: int) -> int:
    """A depth-first walk that keeps its place in columns, so that it can stop and go on."""
    while t.level[0] >= 0 and work > 0:
        level, work = t.level[0], work - 1
        move, at_hand = t.next_move[level], _WORDS_AT_HAND // t.stride
        if move and move == t.level_count[level]:
            t.level[0] -= 1
            continue
        t.restore(level)
        if move % at_hand == 0 and _list_from(t, level, move, level < depth - 1) == FAULT:
            return FAULT
        if level == depth - 1:
            t.level[0] -= 1
            continue
        t.next_move[level] += 1
        for word in range(t.stride):
            t.answer[word] = t.level_moves[
                level * _WORDS_AT_HAND + move % at_hand * t.stride + word
            ]
        status = t.run(PLAY)
        if status == FAULT:
            return FAULT
        if status == WAITING:
            t.level[0], t.next_move[level + 1] = level + 1, 0
            t.save(level + 1)
    return WAITING if t.level[0] >= 0 else OVER


def _list_from(t: _Scoreboard, level: int, move: int, keeps: int) -> int:
    t.wanted[0] = 1 << 40
    status = t.run(LIST)
    t.level_count[level] = t.move_count[0]
    t.sequences[level] += 0 if move else t.move_count[0]
    for word in range(min((t.move_count[0] - move) * t.stride, _WORDS_AT_HAND) if keeps else 0):
        t.level_moves[level * _WORDS_AT_HAND + word] = t.moves[move * t.stride + word]
    return status


def _scratch(code: str, **sizes: int) -> tuple[Column, ...]:
    return tuple(Column(name, "scratch", code, size) for name, size in sizes.items())


_RESULTS = ("game_endings", "game_winners", "game_ties", "game_turns", "game_moves")
PLAYOUTS = Extension(
    (_play_games, play_on),
    _scratch("i", games_done=1, under_way=1, game_scores=_BATCH * _MOST_SEATS)
    + _scratch("i", **dict.fromkeys(_RESULTS, _BATCH)),
    slots=1,
)
_PERFT = Extension(
    (_count_sequences,),
    _scratch("q", level=1, next_move=DEEPEST, sequences=DEEPEST, level_count=DEEPEST)
    + _scratch("i", level_moves=DEEPEST * _WORDS_AT_HAND),
    slots=DEEPEST,
)


class Batch(NamedTuple):
    """Games of consecutive seeds. Each view has one 32-bit integer for each game."""

    seeds: range
    endings: memoryview
    """Positions in `game.endings`, or FAULTED: play that seed again to meet the fault."""
    winners: memoryview
    """With bit 0 for seat 1."""
    ties: memoryview
    turns: memoryview
    moves: memoryview
    scores: memoryview
    """One for each seat of each game."""


def random_games(
    game: Game, seeds: range, engine: str | None = None, evenly: bool = False
) -> Iterator[Batch]:
    """The games that the `random` bot plays from these seeds, a fraction of a second at a time.

    With `evenly`, they are the `uniform` bot's.
    """
    if seeds.step != 1:
        raise ValueError("The seeds must be consecutive.")
    machine = machine_for(game, PLAYOUTS, engine or QUICK)
    t = _table_of(machine)
    machine.load(machine.first_state)
    t.save(0)
    played, seconds = 0, 0.0
    while seeds:
        if played:
            foresee(machine, seconds / played * (seeds.stop - seeds.start))
        start = thread_time()
        t.games_done[0] = t.under_way[0] = done = 0
        wanted, t.evenly[0] = len(seeds[:_BATCH]), evenly
        while not done or t.under_way[0]:
            done = machine.call(_play_games, seeds.start & WORD, wanted, _WORK[machine.engine])
            wanted = done + 1
        played, seconds = played + done, seconds + thread_time() - start
        columns = [*((name, done) for name in _RESULTS), ("game_scores", done * game.players)]
        views = [memoryview(getattr(t, name)[:size].tobytes()).cast("i") for name, size in columns]
        yield Batch(seeds[:done], *views)
        seeds = seeds[done:]


def _table_of(machine: Machine) -> _Scoreboard:
    return machine.table  # type: ignore[return-value]


def play_out(state: State, seed: int, engine: str | None = None, evenly: bool = False) -> State:
    """The end that the `random` bot comes to from this state, in the game of this seed."""
    machine = machine_for(state.game, PLAYOUTS, engine or QUICK)
    machine.load(state.data)
    machine.table.bot_seed[0], machine.table.evenly[0] = bot_seed_for(seed & WORD), evenly
    while check_status(machine, machine.call(play_on, _MOVES_AT_A_TIME)) == WAITING:
        pass
    return State(state.game, machine.state())


def perft(game: Game, depth: int, engine: str | None = None, seed: int = 0) -> list[int]:
    """How many sequences of 1, 2, ... `depth` moves there are. Chance falls as `seed` has it."""
    if not 1 <= depth <= DEEPEST:
        raise ValueError(f"The depth must be from 1 to {DEEPEST}.")
    start = game.start(seed)
    if start.over:
        return [0] * depth
    machine = machine_for(game, _PERFT, engine or QUICK)
    t = _table_of(machine)
    machine.load(start.data)
    t.save(0)
    t.level[0] = t.next_move[0] = 0
    for level in range(depth):
        t.sequences[level] = 0
    work = _WORK[machine.engine] // 20
    while check_status(machine, machine.call(_count_sequences, depth, work)) == WAITING:
        pass
    return [t.sequences[level] for level in range(depth)]
