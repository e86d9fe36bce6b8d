"""`times_seen`: sum up a position in one number, note it between turns, and count its like."""

from __future__ import annotations

from functools import partial

from rulelang.limits import LARGEST_NUMBER
from rulelang.lower import state_reads
from rulelang.lower.folding import ONE, op, present, read, select
from rulelang.lower.items import Contents, Items, counting
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Tracker, ZoneFamily
from rulelang.model.terms import Term
from rulelang.model.types import PieceKind
from rulelang.runtime.ir import Const, Expr
from rulelang.runtime.primitives import positions


def times_seen(w: Writer, term: t.TimesSeen, env: Env) -> Value:
    within = w.pinned(term.within, env) if term.within else Const(LARGEST_NUMBER)
    _sum_up(w, term.things)
    return w.call(positions.times_seen, term.memory, within, sure=True)


def note(w: Writer) -> None:
    """Between turns. Before the first, it is as if the seat before the starter had just played."""
    if not (memories := w.rules.memories):
        return
    player, starter = w.copy(w.get("player")), w.pin(w.get("next_player"))
    starter = w.pin(select(present(starter), starter, 0))
    w.put("player", select(w.get("turns"), player, state_reads.next_player(w, starter, -1)))
    room = op("+", w.get("height"), 2 * len(memories))
    w.within(op("<=", room, w.layout["stack"].size), "state_bytes", memories[0].span)
    for memory in memories:
        with w.inside("times_seen", memory.span):
            _sum_up(w, memory)
        w.call(positions.note)
    w.bump("remembered")
    w.put("player", player)


def _sum_up(w: Writer, things: t.ListOf) -> None:
    env = Env({}, w.onlooker)
    w.put("sign", 0)
    for thing in things.items:
        if isinstance(thing, t.SquaresOf):
            _add_boards(w, thing, env)
        elif isinstance(found := w.value(thing, env), Items):
            found.each(partial(_add_item, w, thing, env))
            w.call(positions.add, 0)
        else:
            w.call(positions.add, found)


def _add_boards(w: Writer, thing: t.SquaresOf, env: Env) -> None:
    owner = w.copy(w.subject(thing.owner, env, "it has no board")) if thing.owner else None
    for board in w.components.boards:
        if {board, board.host}.isdisjoint(thing.board.copies or [thing.board]):
            continue
        with w.when(op("==", owner, board.owner) if owner else ONE):
            w.call(positions.add_board, board.squares.start)
            if _belongings(w):
                count = Const(len(board.squares))
                with w.charged(count, thing.span), counting(w, count) as position:
                    _add_belongings(w, w.pin(op("+", position, board.squares.start)), thing, env)


def _add_item(w: Writer, thing: Term, env: Env, item: Expr) -> None:
    kind, item = thing.type.item, w.pin(item)
    if isinstance(kind, PieceKind):
        with w.when(present(item)):
            state_reads.peek(w, item, thing, env)
        w.call(positions.add_piece, item)
    elif kind == types.SQUARE:
        with w.when(present(item)):
            inside = Contents(w, thing.span, 0, True, item)
            inside.each(lambda piece: state_reads.peek(w, piece, thing, env))
            _add_belongings(w, item, thing, env)
        w.call(positions.add_square, item)
    elif kind.is_place:
        _add_zone(w, item, thing, env)
    else:
        w.call(positions.add, item)


def _add_zone(w: Writer, zone: Expr, thing: Term, env: Env) -> None:
    def one(piece: Expr) -> None:
        state_reads.peek(w, piece, thing, env)
        w.call(positions.add_piece, piece)

    Contents(w, thing.span, 0, True, w.pin(zone)).each(one)
    w.call(positions.add, 0)


def _belongings(w: Writer) -> list[Tracker | ZoneFamily]:
    """What everyone may see on a square, besides its pieces."""
    found: list[Tracker | ZoneFamily] = [f for f in w.components.families if f.per == "square"]
    found += [k for k in w.components.trackers if k.per == "square" or isinstance(k.per, PieceKind)]
    return [held for held in found if held.sight == "face up" and not held.quiet]


def _add_belongings(w: Writer, square: Expr, thing: Term, env: Env) -> None:
    def add(held: Tracker | ZoneFamily, holder: Expr) -> None:
        at = w.pin(op("-", holder, held.holders.start))
        with w.when(select(op("<=", 0, at), op("<", at, len(held.holders)), 0)):
            if isinstance(held, Tracker):
                w.call(positions.add, read(w.layout.trackers[held], at))
            else:
                _add_zone(w, op("+", held.first, at), thing, env)

    for held in _belongings(w):
        if held.per == "square":
            add(held, square)
        else:
            Contents(w, thing.span, 0, True, square).each(partial(add, held))
