"""Terms that read the table: pieces, zones, trackers and players.

While a player's moves are worked out, reading what that player cannot see is a fault, so that no
move list or refusal can give a secret away.
"""

from __future__ import annotations

from rulelang.check.attributes import Printed
from rulelang.lower import folding
from rulelang.lower.folding import ONE, ZERO, between, both, either, op, present, read, select
from rulelang.lower.items import Body, Contents, Derived, Items, Numbers, counting, small_set
from rulelang.lower.terms import items, meaning, pinned, scalar
from rulelang.lower.writer import Env, Value, Writer, quoted
from rulelang.model import types
from rulelang.model.components import NOTHING, PieceKind, Sort, Tracker, ZoneFamily
from rulelang.model.rules import Term
from rulelang.runtime.ir import Column, Const, Expr
from rulelang.runtime.tabletop import UNROLLED


def identity(w: Writer, piece: Expr) -> Expr:
    return w.get("identity", piece) if w.flag("secrets") else piece


def owner(w: Writer, piece: Expr) -> Expr:
    return w.get("owner", piece) if w.flag("owners") else folding.NONE


def peek(w: Writer, piece: Expr, term: Term, env: Env, sort: Sort | None = None) -> None:
    """The chooser must know the piece, or be able to tell from its pool whether it is of `sort`."""
    if env.chooser is None or not w.flag("secrets"):
        return
    allowed = op("member", w.get("known", piece), env.chooser)
    if sort:
        level = op(
            "+", op("*", identity(w, piece), w.flag("pool_levels")), w.get("vagueness", piece)
        )
        allowed = either(allowed, w.lookup(_telling_pools(w, sort), w.get("pools", level)))
    message = "Whether a move is allowed depends here on a piece that {0} cannot see."
    advice = "Let the move be made, and look at the piece afterwards; or `show` it first."
    w.insist(allowed, "hidden-read", term.span, message, advice, (env.chooser, types.PLAYER))


def _telling_pools(w: Writer, sort: Sort) -> list[int]:
    if ("pools", sort) not in w.lowering.memo:
        pools, levels = w.layout["pools"].values, w.flag("pool_levels")
        answers: list[set[bool]] = [set() for _ in range(max(pools, default=0) + 1)]
        taken = _taken(w, sort)
        for position, pool in enumerate(pools):
            answers[pool].add(bool(taken[position // levels]))
        w.lowering.memo["pools", sort] = [int(len(found) == 1) for found in answers]
    telling: list[int] = w.lowering.memo["pools", sort]
    return telling


def _taken(w: Writer, sort: Sort) -> list[int]:
    if sort not in w.lowering.memo:
        taken = {design: int(sort.takes(design)) for design in w.components.designs()}
        w.lowering.memo[sort] = [taken[design] for design in w.components.pieces]
    found: list[int] = w.lowering.memo[sort]
    return found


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
        if not isinstance(found, Const):
            peek(w, piece, term, env, sort)
        return found

    owned = ONE if of is None else both(present(of), op("==", owner(w, piece), of))
    return w.choose(both(present(piece), owned), test, lambda: ZERO)


@meaning("matches")
def _matches(w: Writer, term: Term, env: Env) -> Value:
    piece, *of = (pinned(w, arg, env) for arg in term.args)
    return matches(w, piece, of[0] if of else None, term.detail, term, env)


def plane(w: Writer, number: Expr | int) -> Expr:
    return read(w.layout["planes"], op("*", number, w.flag("plane_words")), wide=True)


def squares_holding(w: Writer, sort: Sort, of: Expr | None) -> Expr | None:
    """The squares with such a piece, if the planes can tell."""
    if not w.flag("plane_words"):
        return None
    kinds = [kind for kind in w.layout.kinds if any(map(sort.takes, kind.designs))]
    if not all(sort.takes(design) for kind in kinds for design in kind.designs):
        return None
    if of is None and len(kinds) == len(w.layout.kinds):
        return plane(w, 0)
    found: Expr = folding.NO_SQUARES
    if of is not None and not w.flag("owners"):
        return found
    for kind in kinds:
        for offset in range(w.layout.planes_per_kind) if of is None else [op("+", of, 1)]:
            found = op("|", found, plane(w, op("+", w.layout.plane(kind), offset)))
        found = found if kind is kinds[-1] else w.pin(found)
    return found if of is None else select(present(of), found, folding.NO_SQUARES)


@meaning("holds")
def _holds(w: Writer, term: Term, env: Env) -> Value:
    from rulelang.lower.lists import exists

    zone, *rest = (pinned(w, arg, env) for arg in term.args)
    of = rest[0] if rest else None
    if term.args[0].type == types.SQUARE and (bits := squares_holding(w, term.detail, of)):
        return op("member", bits, zone)
    inside = Contents(w, term.span, 0, True, zone)
    return exists(inside, lambda piece: matches(w, piece, of, term.detail, term, env))


@meaning("is empty")
def _is_empty(w: Writer, term: Term, env: Env) -> Value:
    zone = pinned(w, term.args[0], env)
    return both(present(zone), op("==", w.get("count", zone), 0))


@meaning("contents")
def _contents(w: Writer, term: Term, env: Env) -> Value:
    return Contents(w, term.span, len(w.components.pieces), True, pinned(w, term.args[0], env))


def subject(w: Writer, term: Term, env: Env, need: str) -> Expr:
    return w.something(scalar(w, term.args[0], env), term.args[0], need)


@meaning("printed")
def _printed(w: Writer, term: Term, env: Env) -> Value:
    printed: Printed = term.detail
    piece, source = subject(w, term, env, f"it has no `{printed.name}`"), term.args[0]
    tallied = source.op == "local" and env.tally == (source.detail, printed.name)
    if printed.name != "back" and not tallied:
        peek(w, piece, term, env)
    if any(printed.values[n] is None for n in source.type.of.pieces):
        has = w.lookup([int(value is not None) for value in printed.values], identity(w, piece))
        message = f"{quoted(source)} is {{0}}, which has no `{printed.name}`."
        advice = "Test its kind first, with `is`."
        w.insist(has, "no-attribute", term.span, message, advice, (piece, source.type))
    blank = next((value for value in printed.values if value is not None), 0)
    return w.lookup([blank if v is None else v for v in printed.values] or [0], identity(w, piece))


@meaning("face")
def _face(w: Writer, term: Term, env: Env) -> Value:
    die = dice_only(w, subject(w, term, env, "it shows no face"), term.args[0])
    peek(w, die, term, env)
    message = f"{quoted(term.args[0])} has not been rolled yet."
    w.insist(
        op("!=", w.get("facing", die), UNROLLED), "unrolled", term.span, message, "`roll` it first."
    )
    kinds = w.components.any_piece.family()
    return w.var(w.get("facing", die), sure=all(face >= 0 for k in kinds for face in k.faces))


def dice_only(w: Writer, piece: Expr, term: Term) -> Expr:
    kind = (term.type.item if term.type.is_many else term.type).of
    if not kind.faces:
        shown = piece, types.piece_of(kind)
        w.insist(
            w.get("face_count", piece), "not-a-die", term.span, "{0} is not a die.", None, shown
        )
    return piece


@meaning("owner of", "zone of", "square of", "facing of")
def _whereabouts(w: Writer, term: Term, env: Env) -> Value:
    what = term.op.removesuffix(" of")
    piece = subject(w, term, env, f"it has no `{what}`")
    if what == "owner":
        return owner(w, piece)
    if what == "facing":
        return select(w.get("face_count", piece), 0, w.get("facing", piece))
    zone = w.get("zone_of", piece)
    return zone if what == "zone" else select(op("<", zone, w.flag("square_count")), zone, NOTHING)


@meaning("lookup")
def _lookup(w: Writer, term: Term, env: Env) -> Value:
    return w.lookup(term.detail or (0,), subject(w, term, env, f"{quoted(term)} means nothing"))


def holder_index(w: Writer, term: Term, env: Env) -> Expr:
    """Which of a tracker's or a zone's holders the term is about."""
    held: Tracker | ZoneFamily = term.detail
    if not term.args:
        return ZERO
    holder, type = subject(w, term, env, f"it has no `{held.name}`"), term.args[0].type
    if isinstance(held.per, PieceKind) and not held.per.covers(type.of):
        message = f"{quoted(term.args[0])} is {{0}}, which has no `{held.name}`."
        fits = matches(w, holder, None, Sort(held.per), term, env)
        w.insist(fits, "no-attribute", term.span, message, None, (holder, type))
    return w.var(op("-", holder, held.holders.start), sure=True) if held.holders.start else holder


def tracker_cell(w: Writer, term: Term, env: Env) -> tuple[Column, Expr]:
    return w.layout.trackers[term.detail], holder_index(w, term, env)


@meaning("tracker")
def _tracker(w: Writer, term: Term, env: Env) -> Value:
    return read(*tracker_cell(w, term, env))


@meaning("zone")
def _zone(w: Writer, term: Term, env: Env) -> Value:
    zone = op("+", term.detail.first, holder_index(w, term, env))
    return zone if folding.is_sure(zone) else w.var(zone, sure=True)


@meaning("player", "round_number", "deciding")
def _word(w: Writer, term: Term, env: Env) -> Value:
    return w.get({"player": "player", "round_number": "rounds", "deciding": "asked"}[term.op])


def playing(w: Writer) -> Expr:
    everyone = Const(w.flag("everyone"))
    return op("^", everyone, w.get("out")) if w.rules.has_outs else everyone


@meaning("players", "everyone", "winners")
def _players(w: Writer, term: Term, env: Env) -> Value:
    seats = w.components.seats
    if term.op == "everyone" or (term.op == "players" and not w.rules.has_outs):
        return Numbers(w, term.span, seats, True, ZERO, Const(seats))
    return small_set(w, term.span, playing(w) if term.op == "players" else w.get("winners"), seats)


@meaning("players from")
def _players_from(w: Writer, term: Term, env: Env) -> Value:
    seats = w.components.seats
    start = w.something(scalar(w, term.args[1], env), term.args[1], "nobody is first")

    def produce(body: Body) -> None:
        with w.charged(seats, term.span), counting(w, Const(seats)) as offset:
            seat = w.var(op("%", op("+", start, offset), seats), sure=True)
            with w.when(ONE if term.args[0].op == "everyone" else is_playing(w, seat)):
                body(seat)

    return Derived(w, term.span, seats, True, produce)


def is_playing(w: Writer, seat: Expr) -> Expr:
    return op("member", playing(w), seat) if w.rules.has_outs else ONE


@meaning("is out")
def _is_out(w: Writer, term: Term, env: Env) -> Value:
    return op("member", w.get("out"), scalar(w, term.args[0], env))


def next_player(w: Writer, seat: Expr, by: int) -> Expr:
    """The next seat that is still playing; `nothing` if none is."""
    seats = w.components.seats
    if not w.rules.has_outs:
        last, first = (seats - 1, 0) if by > 0 else (0, seats - 1)
        return w.var(select(op("==", seat, last), first, op("+", seat, by)), sure=True)
    before = op("-", op("single", op("+", seat, int(by > 0))), 1)
    rest = w.pin(op("without" if by > 0 else "&", playing(w), before))
    return op("first" if by > 0 else "last", select(folding.some(rest), rest, playing(w)))


@meaning("next player")
def _next_player(w: Writer, term: Term, env: Env) -> Value:
    return next_player(w, subject(w, term, env, "nobody sits next to it"), term.detail)


@meaning("seat")
def _seat(w: Writer, term: Term, env: Env) -> Value:
    number, seats = pinned(w, term.args[0], env), w.components.seats
    message = f"There is no seat {{0}} in a game for {seats}."
    w.insist(between(number, 1, seats), "no-seat", term.span, message, None, (number, types.NUMBER))
    if isinstance(number, Const):
        return Const(number.value - 1 if 1 <= number.value <= seats else 0)
    return w.var(op("-", number, 1), sure=True)


@meaning("knows")
def _knows(w: Writer, term: Term, env: Env) -> Value:
    if not w.flag("secrets"):
        return ONE
    seat, pieces = pinned(w, term.args[0], env), items(w, term.args[1], env)
    assert isinstance(pieces, Items)
    return pieces.fold(
        ONE, lambda all_, p: both(both(all_, present(p)), op("member", w.get("known", p), seat))
    )
