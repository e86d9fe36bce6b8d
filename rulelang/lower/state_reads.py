"""Terms that read the table: pieces, zones, trackers and players.

While a player's moves are worked out, reading what that player cannot see is a fault, so that no
move list or refusal can give a secret away.
"""

from __future__ import annotations

from functools import partial

from rulelang.lower import folding, secrets
from rulelang.lower.emitter import quoted
from rulelang.lower.folding import ONE, ZERO, between, both, either, op, present, read, select
from rulelang.lower.items import (
    Body,
    Contents,
    Derived,
    Numbers,
    counting,
    exists,
    small_set,
)
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import BLANK, NOTHING, Tracker, ZoneFamily
from rulelang.model.terms import Term
from rulelang.model.types import PieceKind, Sort
from rulelang.runtime.ir import Column, Const, Expr
from rulelang.runtime.notes import Note, Peek
from rulelang.runtime.primitives import knowledge, memories
from rulelang.runtime.tabletop import BAG, UNROLLED


def family_of(w: Writer, zone: Term) -> ZoneFamily | None:
    """The declared zone that the term is sure to be."""
    if isinstance(zone, t.Constant):
        return next((f for f in w.components.families if zone.value in f.zones), None)
    return zone.family if isinstance(zone, t.ZoneOf) else None


def identity(w: Writer, piece: Expr) -> Expr:
    return w.get("identity", piece) if w.flag("secrets") else piece


def owner(w: Writer, piece: Expr) -> Expr:
    return w.get("owner", piece) if w.flag("owners") else folding.NONE


def peek(w: Writer, piece: Expr, term: Term, env: Env, sort: Sort | None = None) -> None:
    """The chooser must know the piece, or be able to tell from its pool whether it is of `sort`."""
    if not w.flag("secrets") or (env.chooser is None and term not in w.rules.secrecy.reads):
        return
    if sort and env.tally and env.tally[1] == "name" and _is_tallied(term, env.tally[0]):
        return
    aware = w.get("known", piece)
    if sort:
        level = op(
            "+", op("*", identity(w, piece), w.flag("pool_levels")), w.get("vagueness", piece)
        )
        tells = w.lookup(_telling_pools(w, sort), w.get("pools", level))
        seats: Expr = Const(w.flag("everyone"))
        if w.flag("conceals"):
            seats = select(is_of(w, piece, sort), w.get("located", piece), seats)
        aware = select(tells, op("|", aware, seats), aware)
    if env.chooser and isinstance(term, t.Printed) and term.column in w.rules.clue_columns:
        sure = w.call(memories.is_sure_of, env.chooser, piece, w.layout.clue_column(term.column))
        aware = select(sure, w.flag("everyone"), aware)
    reads_secret(w, aware, term, env)


def reads_secret(w: Writer, aware: Expr, term: Term, env: Env, what: str = "a piece") -> None:
    """Only the `aware` seats know what `term` reads."""
    w.horizon_unless_known(aware)
    if env.chooser is None:
        w.tell(Note(Peek(term), (types.NUMBER,)), op("^", aware, w.flag("everyone")))
        return
    allowed = op("member", aware, env.chooser)
    if env.chooser == w.onlooker:
        message = f"Repeats are counted here of {what} that not everyone can see."
        is_open = op("==", aware, w.flag("everyone"))
        w.insist(is_open, "hidden-read", term.span, message, "Compare only what lies in the open.")
        return
    message = f"Whether a move is allowed depends here on {what} that {{0}} cannot see."
    advice = "Let the move be made, and look at the piece afterwards; or `show` it first."
    if what != "a piece":
        advice = "Let the move be made, and look at it afterwards."
    w.insist(allowed, "hidden-read", term.span, message, advice, (env.chooser, types.PLAYER))


def _looks_into(w: Writer, zone: Expr, term: Term, env: Env) -> None:
    if w.flag("conceals") and (env.chooser or term in w.rules.secrecy.reads):
        reads_secret(w, w.call(knowledge.who_sees_all_in, zone), term, env)


def _is_tallied(term: Term, item: t.Local) -> bool:
    piece = term.piece if isinstance(term, t.Matches) else None
    return isinstance(piece, t.Variable) and piece.local is item


def _telling_pools(w: Writer, sort: Sort) -> list[int]:
    if sort not in w.lowering.telling_pools:
        pools, levels = w.layout["pools"].values, w.flag("pool_levels")
        answers: list[set[bool]] = [set() for _ in range(max(pools, default=0) + 1)]
        taken = _taken(w, sort)
        for position, pool in enumerate(pools):
            answers[pool].add(bool(taken[position // levels]))
        w.lowering.telling_pools[sort] = [int(len(found) == 1) for found in answers]
    return w.lowering.telling_pools[sort]


def _taken(w: Writer, sort: Sort) -> list[int]:
    if sort not in w.lowering.taken:
        taken = {design: int(sort.takes(design)) for design in w.components.designs()}
        w.lowering.taken[sort] = [taken[design] for design in w.components.pieces]
    return w.lowering.taken[sort]


def is_of(w: Writer, piece: Expr, sort: Sort) -> Expr:
    taken = _taken(w, sort)
    if all(taken) or not any(taken):
        return Const(int(any(taken)))
    first, count = taken.index(1), sum(taken)
    if not all(taken[first : first + count]):
        return w.lookup(taken, identity(w, piece))
    return between(identity(w, piece), first, first + count - 1)


def matches(w: Writer, piece: Expr, of: Expr | None, sort: Sort, term: Term, env: Env) -> Expr:
    def test() -> Expr:
        found = is_of(w, piece, sort)
        if not isinstance(found, Const) or (found == ONE and w.flag("conceals")):
            peek(w, piece, term, env, sort)
        return found

    owned = ONE if of is None else both(present(of), op("==", owner(w, piece), of))
    return w.choose(both(present(piece), owned), test, lambda: ZERO)


def cast(w: Writer, term: t.Cast, env: Env) -> Value:
    piece, kind = w.pinned(term.piece, env), types.kind_of_pieces(term.type)
    fits = either(folding.negate(present(piece)), is_of(w, piece, Sort(kind)))
    message = f"{quoted(term)} is {{0}}, but only {kind} belongs here."
    advice = f"Test its kind first, with `is {kind.name}`."
    w.insist(fits, "wrong-kind", term.span, message, advice, (piece, term.piece.type))
    return piece


def plane(w: Writer, number: Expr | int) -> Expr:
    return read(w.layout["planes"], op("*", number, w.flag("plane_words")), wide=True)


def squares_holding(w: Writer, sort: Sort, of: Expr | None) -> Expr | None:
    """The squares with such a piece, if the planes can tell."""
    if not w.flag("plane_words"):
        return None
    ranks = {n: rank for n, rank in enumerate(w.layout.ranks) if any(map(sort.takes, rank))}
    whole = (rank[0].kind.designs if w.keeps_draws else rank for rank in ranks.values())
    if not all(sort.takes(design) for designs in whole for design in designs):
        return None
    if of is None and len(ranks) == len(w.layout.ranks):
        return plane(w, 0)
    found: Expr = folding.NO_SQUARES
    if of is not None and not w.flag("owners"):
        return found
    for rank in ranks:
        for offset in range(w.layout.planes_per_rank) if of is None else [op("+", of, 1)]:
            found = op("|", found, plane(w, op("+", w.layout.plane(rank), offset)))
        found = found if rank == max(ranks) else w.pin(found)
    return found if of is None else select(present(of), found, folding.NO_SQUARES)


def holds(w: Writer, term: t.Holds, env: Env) -> Value:
    zone, of = w.pinned(term.zone, env), w.pinned(term.owner, env) if term.owner else None
    if term.zone.type == types.SQUARE and (bits := squares_holding(w, term.sort, of)):
        return op("member", bits, zone)
    inside = Contents(w, term.span, 0, True, zone)
    if (family := family_of(w, term.zone)) and family.counted_by == "name":
        env = env._replace(chooser=None)
    return exists(inside, lambda piece: matches(w, piece, of, term.sort, term, env))


def is_empty(w: Writer, term: t.IsEmpty, env: Env) -> Value:
    zone = w.pinned(term.zone, env)
    _looks_into(w, zone, term, env)
    return both(present(zone), op("==", w.get("count", zone), 0))


def contents(w: Writer, term: t.Contents, env: Env) -> Value:
    zone = w.pinned(term.zone, env)
    _looks_into(w, zone, term, env)
    return Contents(w, term.span, len(w.components.pieces), True, zone)


def printed(w: Writer, term: t.Printed, env: Env) -> Value:
    piece, source = w.subject(term.piece, env, f"it has no `{term.column}`"), term.piece
    tallied = isinstance(source, t.Variable) and env.tally == (source.local, term.column)
    if term.column == "back":
        _looks_at_back(w, piece, term, env)
    elif not tallied:
        peek(w, piece, term, env)
    return column_of(w, piece, term)


def column_of(w: Writer, piece: Expr, term: t.Printed) -> Expr:
    source = term.piece
    if any(term.values[n] is None for n in types.kind_of_pieces(source.type).pieces):
        has = w.lookup([int(value is not None) for value in term.values], identity(w, piece))
        message = f"{quoted(source)} is {{0}}, which has no `{term.column}`."
        advice = "Test its kind first, with `is`."
        w.insist(has, "no-attribute", term.span, message, advice, (piece, source.type))
    blank = next((value for value in term.values if value is not None), 0)
    return w.lookup([blank if v is None else v for v in term.values] or [0], identity(w, piece))


def _looks_at_back(w: Writer, piece: Expr, term: Term, env: Env) -> None:
    if env.chooser and w.flag("has_bags"):
        in_bag = op("==", w.get("handling", w.get("zone_of", piece)), BAG)
        reads_secret(w, select(in_bag, w.get("known", piece), w.flag("everyone")), term, env)


def face(w: Writer, term: t.Face, env: Env) -> Value:
    die = dice_only(w, w.subject(term.die, env, "it shows no face"), term.die)
    peek(w, die, term, env)
    message = f"{quoted(term.die)} has not been rolled yet."
    w.insist(
        op("!=", w.get("facing", die), UNROLLED), "unrolled", term.span, message, "`roll` it first."
    )
    kinds = w.components.any_piece.family()
    return w.var(w.get("facing", die), sure=all(face >= 0 for k in kinds for face in k.faces))


def dice_only(w: Writer, piece: Expr, term: Term) -> Expr:
    kind = types.kind_of_pieces(term.type)
    if not kind.faces:
        shown = piece, kind
        w.insist(
            w.get("face_count", piece), "not-a-die", term.span, "{0} is not a die.", None, shown
        )
    return piece


def whereabouts(w: Writer, term: t.Whereabouts, env: Env) -> Value:
    what = term.what
    piece = w.subject(term.piece, env, f"it has no `{what}`")
    if env.chooser and w.flag("conceals"):
        reads_secret(w, w.get("located", piece), term, env)
    if what == "owner":
        _looks_at_back(w, piece, term, env)
        return owner(w, piece)
    if what == "facing":
        return select(w.get("face_count", piece), 0, w.get("facing", piece))
    zone = w.get("zone_of", piece)
    return zone if what == "zone" else select(op("<", zone, w.flag("square_count")), zone, NOTHING)


def holder_index(w: Writer, term: t.TrackerOf | t.ZoneOf, env: Env) -> Expr:
    """Which of a tracker's or a zone's holders the term is about."""
    if term.holder is None:
        return ZERO
    held = term.tracker if isinstance(term, t.TrackerOf) else term.family
    holder, type = w.subject(term.holder, env, f"it has no `{held.name}`"), term.holder.type
    if isinstance(held.per, PieceKind) and not held.per.covers(types.kind_of_pieces(type)):
        message = f"{quoted(term.holder)} is {{0}}, which has no `{held.name}`."
        fits = matches(w, holder, None, Sort(held.per), term, env)
        w.insist(fits, "no-attribute", term.span, message, None, (holder, type))
    if held.per == "square" and len(held.holders) < w.flag("square_count"):
        name = held.one_of.series.name if held.one_of else held.name
        message, advice = f"{{0}} has no `{name}`.", "Only squares have one."
        fits = between(holder, held.holders.start, held.holders.stop - 1)
        w.insist(fits, "no-attribute", term.span, message, advice, (holder, type))
    return w.var(op("-", holder, held.holders.start), sure=True) if held.holders.start else holder


def tracker_cell(w: Writer, term: t.TrackerOf, env: Env) -> tuple[Column, Expr]:
    return w.layout.trackers[term.tracker], holder_index(w, term, env)


def tracker(w: Writer, term: t.TrackerOf, env: Env) -> Value:
    column, holder = tracker_cell(w, term, env)
    is_secret = term.tracker.sight != "face up"
    if is_secret if env.chooser else term in w.rules.secrecy.reads:
        reads_secret(w, secrets.watchers(w, term.tracker, holder), term, env, "a tracker")
    if term.asks_if_empty:
        return op("==", read(column, holder), BLANK)
    return filled(term.tracker, read(column, holder))


def filled(tracker: Tracker, value: Expr) -> Expr:
    """One that is empty counts as 0."""
    return select(op("==", value, BLANK), 0, value) if tracker.may_be_empty else value


def zone_of(w: Writer, term: t.ZoneOf, env: Env) -> Value:
    zone = op("+", term.family.first, holder_index(w, term, env))
    return zone if folding.is_sure(zone) else w.var(zone, sure=True)


def progress(w: Writer, term: t.Progress) -> Value:
    if term.what == "winners":
        return small_set(w, term.span, w.get("winners"), w.components.seats)
    columns = {"turn_number": "turns", "round_number": "rounds", "deciding": "asked"}
    return w.get(columns.get(term.what, term.what))


def playing(w: Writer) -> Expr:
    everyone = Const(w.flag("everyone"))
    return op("^", everyone, w.get("out")) if w.rules.has_outs else everyone


def seats(w: Writer, term: t.Seats) -> Value:
    count = w.components.seats
    if term.which == "everyone" or not w.rules.has_outs:
        return Numbers(w, term.span, count, True, ZERO, Const(count))
    return small_set(w, term.span, playing(w), count)


def seats_from(w: Writer, term: t.SeatsFrom, env: Env) -> Value:
    seats = w.components.seats
    start = w.subject(term.start, env, "nobody is first")

    def produce(body: Body) -> None:
        with w.charged(seats, term.span), counting(w, Const(seats)) as offset:
            seat = w.var(op("%", op("+", start, offset), seats), sure=True)
            with w.when(ONE if term.seats.which == "everyone" else is_playing(w, seat)):
                body(seat)

    return Derived(w, term.span, seats, True, produce)


def is_playing(w: Writer, seat: Expr) -> Expr:
    return op("member", playing(w), seat) if w.rules.has_outs else ONE


def next_player(w: Writer, seat: Expr, by: int) -> Expr:
    """The next seat that is still playing; `nothing` if none is."""
    seats = w.components.seats
    if not w.rules.has_outs:
        last, first = (seats - 1, 0) if by > 0 else (0, seats - 1)
        return w.var(select(op("==", seat, last), first, op("+", seat, by)), sure=True)
    before = op("-", op("single", op("+", seat, int(by > 0))), 1)
    rest = w.pin(op("without" if by > 0 else "&", playing(w), before))
    return op("first" if by > 0 else "last", select(folding.some(rest), rest, playing(w)))


def seat(w: Writer, term: t.Seat, env: Env) -> Value:
    number, seats = w.pinned(term.number, env), w.components.seats
    message = f"There is no seat {{0}} in a game for {seats}."
    w.insist(between(number, 1, seats), "no-seat", term.span, message, None, (number, types.NUMBER))
    if isinstance(number, Const):
        return Const(number.value - 1 if 1 <= number.value <= seats else 0)
    return w.var(op("-", number, 1), sure=True)


def knows(w: Writer, term: t.Knows, env: Env) -> Value:
    if not w.flag("secrets"):
        return ONE
    seat, pieces = w.pinned(term.who, env), w.items(term.pieces, env)

    def is_known(piece: Expr) -> Expr:
        if term.column:
            column = w.layout.clue_column(term.column.column)
            return w.call(memories.is_sure_of, seat, piece, column)
        return op("member", w.get("known", piece), seat)

    return pieces.fold(
        present(seat),
        lambda so_far, p: w.choose(both(so_far, present(p)), partial(is_known, p), lambda: ZERO),
    )
