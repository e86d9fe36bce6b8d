"""Terms about boards: steps, neighbours, exits, and searches that spread over squares."""

from __future__ import annotations

from collections.abc import Iterable

from rulelang.lower import state_reads
from rulelang.lower.folding import ZERO, between, both, known, op, present, read, select, some
from rulelang.lower.items import Body, Contents, Derived, counting, small_set, squares
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model.components import NOTHING
from rulelang.model.types import DIRECTIONS
from rulelang.runtime.ir import Block, Const, Expr
from rulelang.runtime.primitives import pieces

_MOST_SQUARES_FOR_SET_TABLES = 512


def set_of(members: Iterable[int]) -> Const:
    return Const(sum(1 << square for square in members), True)


def set_from_table(w: Writer, sets: list[int], at: Expr) -> Expr:
    if (index := known(at)) is not None:
        return Const(sets[index] if 0 <= index < len(sets) else 0, True)
    return read(w.layout.table_of_sets(sets), op("*", at, w.layout.set_bytes // 8), wide=True)


def square_at(w: Writer, term: t.SquareAt, env: Env) -> Value:
    board = term.board
    x, row = (w.pinned(arg, env) for arg in (term.column, term.row))
    inside = both(between(x, 0, board.width - 1), between(row, 1, board.height))
    return select(
        inside,
        op("+", op("+", op("*", row, board.width), x), board.squares[0] - board.width),
        NOTHING,
    )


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
    row = w.pin(select(present(start), start, 0))
    first = w.pin(w.lookup([board.squares.start for board in boards], row))
    count = w.pin(w.lookup([len(board.squares) for board in boards], row))
    at = w.pin(op("+", op("-", row, first), op("*", steps, term.way)))
    around = select(
        w.lookup([int(b.loop) for b in boards], row), op("+", first, op("%", at, count)), NOTHING
    )
    onto = select(between(at, 0, op("-", count, 1)), op("+", first, at), around)
    return select(present(start), onto, NOTHING)


def neighbours(w: Writer, term: t.Neighbours, env: Env) -> Value:
    around = [[], *(square.neighbours for square in w.components.squares)]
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
        return op("|", exits, w.call(pieces.exits_of, piece))

    here = Contents(w, term.span, 0, True, w.pinned(term.square, env))
    return small_set(
        w, term.span, here.fold(ZERO, add) if w.flag("exit_planes") else ZERO, DIRECTIONS
    )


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
    w.assign(rounds, w.flag("square_count"))
    w.enter(after)
    return rounds if goal else squares(w, term.span, reached)
