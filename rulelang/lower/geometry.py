"""Terms about boards: steps, neighbours, exits, and searches that spread over squares."""

from __future__ import annotations

from collections.abc import Iterable

from rulelang.lower import state_reads
from rulelang.lower.folding import (
    ZERO,
    between,
    both,
    known,
    negate,
    op,
    present,
    read,
    select,
    some,
)
from rulelang.lower.items import (
    Body,
    Contents,
    Derived,
    Listed,
    counting,
    exists,
    small_set,
    squares,
)
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import NOTHING
from rulelang.model.types import DIRECTIONS, Board
from rulelang.runtime.ir import Block, Const, Expr
from rulelang.runtime.primitives import pieces

_MOST_SQUARES_FOR_SET_TABLES = 512
_NO_BOARD = "it has no board"


def set_of(members: Iterable[int]) -> Const:
    return Const(sum(1 << square for square in members), True)


def set_from_table(w: Writer, sets: list[int], at: Expr) -> Expr:
    if (index := known(at)) is not None:
        return Const(sets[index] if 0 <= index < len(sets) else 0, True)
    return read(w.layout.table_of_sets(sets), op("*", at, w.layout.set_bytes // 8), wide=True)


def squares_of(w: Writer, term: t.SquaresOf, env: Env) -> Value:
    if term.owner is None:
        return squares(w, term.span, set_of(term.board.squares))
    sets = [set_of(copy.squares).value for copy in term.board.copies]
    return squares(w, term.span, set_from_table(w, sets, w.subject(term.owner, env, _NO_BOARD)))


def square_at(w: Writer, term: t.SquareAt, env: Env) -> Value:
    board = term.board
    x, row = (w.pinned(arg, env) for arg in (term.column, term.row))
    inside = both(between(x, 0, board.width - 1), between(row, 1, board.height))
    own = (board.copies or [board])[0].squares
    first: Expr = Const(own.start)
    if term.owner:
        first = op("+", first, op("*", w.subject(term.owner, env, _NO_BOARD), len(own)))
    offsets = [NOTHING] * (board.width * board.height)
    for offset, square in enumerate(w.components.squares[own.start : own.stop]):
        offsets[(square.row - 1) * board.width + square.column] = offset
    at = op("+", op("*", op("-", row, 1), board.width), x)
    if offsets == list(range(len(offsets))):
        return select(inside, op("+", at, first), NOTHING)
    at = w.pin(select(inside, w.lookup(offsets, at), NOTHING))
    return select(present(at), op("+", at, first), NOTHING)


def forwards(w: Writer, direction: Expr, steps: Expr) -> tuple[Expr, Expr]:
    """A negative number of steps is that many the opposite way."""
    back = op("<", steps, 0)
    if back == ZERO:
        return direction, steps
    opposite = op("^", direction, DIRECTIONS // 2)
    return w.pin(select(back, opposite, direction)), w.pin(select(back, op("-", 0, steps), steps))


def step(w: Writer, term: t.Step, env: Env) -> Value:
    start, steps = w.pinned(term.start, env), w.pinned(term.steps, env)
    direction = w.subject(term.direction, env, "there is no way to go")
    direction, steps = forwards(w, direction, steps)
    if "steps" not in w.lowering.tables:
        # The first row is for `nothing`, from which every step leads to nothing.
        table = [NOTHING] * DIRECTIONS + [
            step for square in w.components.squares for step in square.steps
        ]
        w.lowering.tables["steps"] = w.layout.table(table, "h")

    def one(square: Expr) -> Expr:
        return read(
            w.lowering.tables["steps"],
            op("+", op("*", square, DIRECTIONS), op("+", direction, DIRECTIONS)),
        )

    if isinstance(steps, Const) and steps.value <= DIRECTIONS:
        for _ in range(steps.value):
            start = one(start)
        return start
    square = w.var(start)
    with w.charged(steps, term.span), counting(w, steps):
        w.assign(square, one(square))
    return square


def along(w: Writer, term: t.Along, env: Env) -> Value:
    start, steps = w.pinned(term.start, env), w.pinned(term.steps, env)
    boards = [square.board for square in w.components.squares]
    if not boards:
        return Const(NOTHING)
    if known(steps) == 1 and boards[0] is boards[-1]:
        end = len(boards) - 1 if term.way > 0 else 0
        onto = select(
            op("==", start, end), _along(boards[0], end, term.way), op("+", start, term.way)
        )
        return select(present(start), onto, NOTHING)
    if isinstance(steps, Const):
        onward = [_along(board, n, steps.value * term.way) for n, board in enumerate(boards)]
        return w.lookup([NOTHING, *onward], op("+", start, 1))
    row = w.pin(select(present(start), start, 0))
    first = w.pin(w.lookup([board.squares.start for board in boards], row))
    count = w.pin(w.lookup([len(board.squares) for board in boards], row))
    at = w.pin(op("+", op("-", row, first), op("*", steps, term.way)))
    around = select(
        w.lookup([int(b.loop) for b in boards], row), op("+", first, op("%", at, count)), NOTHING
    )
    onto = select(between(at, 0, op("-", count, 1)), op("+", first, at), around)
    return select(present(start), onto, NOTHING)


def _along(board: Board, square: int, steps: int) -> int:
    at = square - board.squares.start + steps
    at = at % len(board.squares) if board.loop else at
    return board.squares[at] if 0 <= at < len(board.squares) else NOTHING


def neighbours(w: Writer, term: t.Neighbours, env: Env) -> Value:
    around: list[list[int]] = [
        [],
        *(getattr(square, term.which) for square in w.components.squares),
    ]
    row = w.pin(op("+", w.scalar(term.square, env), 1))
    if len(around) <= _MOST_SQUARES_FOR_SET_TABLES:
        return squares(
            w, term.span, set_from_table(w, [set_of(near).value for near in around], row)
        )
    starts, flat = [0], [square for near in around for square in near]
    for near in around:
        starts.append(starts[-1] + len(near))

    def produce(body: Body) -> None:
        count = w.pin(w.lookup([len(near) for near in around], row))
        with w.charged(count, term.span), counting(w, count) as position:
            body(w.pin(w.lookup(flat or [0], op("+", w.lookup(starts, row), position))))

    return squares(w, term.span, Derived(w, term.span, len(flat), True, produce).bits(True))


def edge(w: Writer, term: t.Edge, env: Env) -> Value:
    square, side = (w.pinned(arg, env) for arg in (term.square, term.side))
    return select(
        both(present(square), present(side)), op("+", op("*", square, DIRECTIONS), side), NOTHING
    )


def exits(w: Writer, term: t.Exits, env: Env) -> Value:
    def add(exits: Expr, piece: Expr) -> Expr:
        state_reads.peek(w, piece, term, env)
        own = w.call(pieces.exits_of, piece)
        return op("|", exits, own if side is None else _path(w, piece, own, side))

    side = w.subject(term.side, env, "no path crosses it") if term.side else None
    here = Contents(w, term.span, 0, True, w.pinned(term.square, env))
    return small_set(
        w, term.span, here.fold(ZERO, add) if w.flag("exit_planes") else ZERO, DIRECTIONS
    )


def _path(w: Writer, piece: Expr, exits: Expr, side: Expr) -> Expr:
    """Those of a tile's exits that are on one path with this side."""
    designs = [design for design in w.components.designs() if design.paths]
    table = [
        next((path for path in w.components.paths(design, facing) if path >> way & 1), 0)
        for design in designs
        for facing in range(DIRECTIONS)
        for way in range(DIRECTIONS)
    ]
    rows = {design: n for n, design in enumerate(designs)}
    numbers = [rows.get(design, NOTHING) for design in w.components.pieces]
    row = w.pin(w.lookup(numbers, state_reads.identity(w, piece)))

    def separate() -> Expr:
        turned = op("+", op("*", row, DIRECTIONS), w.get("facing", piece))
        return w.lookup(table, op("+", op("*", turned, DIRECTIONS), side))

    return w.choose(present(row), separate, lambda: select(op("member", exits, side), exits, 0))


def side_of(w: Writer, term: t.SideOf, env: Env) -> Value:
    designs = [design for design in w.components.designs() if design.sides]
    table = [
        w.components.side_of(design, facing, side)
        for design in designs
        for facing in range(DIRECTIONS)
        for side in range(DIRECTIONS)
    ]
    rows = {design: n for n, design in enumerate(designs)}
    numbers = [rows.get(design, NOTHING) for design in w.components.pieces]
    tile, side = w.pinned(term.tile, env), w.subject(term.side, env, "it is no side")
    facing = w.subject(term.facing, env, "there is no way to turn") if term.facing else None
    found, after = w.var(NOTHING), Block()

    def look_at(piece: Expr) -> None:
        state_reads.peek(w, piece, term, env)
        row = w.pin(w.lookup(numbers or [NOTHING], state_reads.identity(w, piece)))
        with w.when(present(row)):
            turned = op("+", op("*", row, DIRECTIONS), facing or w.get("facing", piece))
            w.assign(found, w.lookup(table or [0], op("+", op("*", turned, DIRECTIONS), side)))
            w.jump(after)

    if term.tile.type == types.SQUARE:
        Contents(w, term.span, 0, True, tile).each(look_at)
    else:
        with w.when(present(tile)):
            look_at(tile)
    w.enter(after)
    return found


def exit_plane(w: Writer, direction: Expr) -> Expr | None:
    """The squares with an exit this way, if the planes can tell."""
    if not (w.flag("plane_words") and w.flag("exit_planes")):
        return None
    return select(
        present(direction),
        state_reads.plane(w, op("+", w.flag("exit_planes"), direction)),
        set_of([]),
    )


def turned(w: Writer, term: t.Turned, env: Env) -> Value:
    directions = w.items(term.directions, env).bits(False)
    facing = w.subject(term.facing, env, "there is no way to turn")
    if "turned" not in w.lowering.tables:
        ways = [
            [w.components.turned(1 << d, f) for d in range(DIRECTIONS)] for f in range(DIRECTIONS)
        ]
        table = [0] * DIRECTIONS
        for direction in range(DIRECTIONS):
            table += [mask | ways[n % DIRECTIONS][direction] for n, mask in enumerate(table)]
        w.lowering.tables["turned"] = w.layout.table(table, "h")
    mask = read(w.lowering.tables["turned"], op("+", op("*", directions, DIRECTIONS), facing))
    return small_set(w, term.span, mask, DIRECTIONS)


def spread(w: Writer, term: t.Spread, env: Env) -> Value:
    if term.reached.type != types.SQUARES:
        return _spread_over_edges(w, term, env)
    adding, ends = term.adding, filter(None, (term.start, term.goal))
    start, *goal = (w.copy(w.items(end, env).bits(True)) for end in ends)
    reached, rounds, after = w.var(start), w.var(0, sure=True), Block()
    again = w.enter()
    with w.charged(1, term.span):
        if goal:
            w.unless(op("==", op("&", reached, goal[0]), set_of([])), after)
            w.assign(rounds, op("+", rounds, 1))
        found = w.items(adding, env.binding(term.reached, squares(w, term.span, reached))).bits(
            True
        )
        fresh = w.pin(op("without", found, reached))
        w.assign(reached, op("|", reached, fresh))
        stuck = Block()
        w.branch(some(fresh), again, stuck, stuck)
    proper, count = _proper_squares(w), w.flag("square_count")
    is_on_borders = some(op("&", reached, set_of(range(proper, count)))) if proper < count else ZERO
    w.assign(rounds, select(is_on_borders, count, proper))
    w.enter(after)
    return rounds if goal else squares(w, term.span, reached)


def _proper_squares(w: Writer) -> int:
    return sum(len(board.squares) for board in w.components.boards if not board.host)


def _spread_over_edges(w: Writer, term: t.Spread, env: Env) -> Value:
    """Each edge is looked at once: a round goes on from those that the last one added."""
    count = max(len(w.components.squares), 1) * DIRECTIONS
    found, latest, seen = (
        Listed(w, term.span, count, True, w.new_list(count, term.span)) for _ in "123"
    )
    with w.charged(count, term.span), counting(w, Const(count)) as edge:
        w.put("lists", 0, op("+", seen.start, edge))
    w.assign(found.length, 0)

    def add(edge: Expr) -> None:
        with w.when(present(edge)), w.when(negate(seen.at(edge))):
            w.put("lists", 1, op("+", seen.start, edge))
            w.put("lists", edge, op("+", found.start, found.length))
            w.assign(found.length, op("+", found.length, 1))

    w.items(term.start, env).each(add)
    done, rounds, after = w.var(0, sure=True), w.var(0, sure=True), Block()
    again = w.enter()
    with w.charged(1, term.span):
        if term.goal:
            goals = w.items(term.goal, env)
            arrived = exists(
                goals, lambda e: w.choose(present(e), lambda: seen.at(e), lambda: ZERO)
            )
            w.unless(negate(arrived), after)
            w.assign(rounds, op("+", rounds, 1))
        w.assign(latest.length, op("-", found.length, done))
        with counting(w, latest.length) as position:
            w.put("lists", found.at(op("+", done, position)), op("+", latest.start, position))
        w.assign(done, found.length)
        w.items(term.adding, env.binding(term.reached, latest)).each(add)
        stuck = Block()
        w.branch(op("<", done, found.length), again, stuck, stuck)
    w.assign(rounds, _proper_squares(w))
    w.enter(after)
    return rounds if term.goal else found
