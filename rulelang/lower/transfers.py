"""Statements that handle pieces: `move`, `shuffle`, `roll` and `show`."""

from __future__ import annotations

from rulelang.lower import lists, state_reads
from rulelang.lower.folding import ONE, both, either, negate, op, present, select
from rulelang.lower.items import Kept, counting
from rulelang.lower.terms import items, pinned, scalar, tell
from rulelang.lower.writer import Env, Writer, quoted
from rulelang.model import types
from rulelang.model.components import NOTHING, ZoneFamily
from rulelang.model.rules import Statement, Term, Transfer
from rulelang.runtime.ir import Const, Expr
from rulelang.runtime.layout import level_of
from rulelang.runtime.primitives import chance, knowledge, pieces

_PRIMITIVE_COST = 30
"""What moving or rolling one piece counts for, in steps."""


def move(w: Writer, statement: Statement, env: Env) -> None:
    (what, where), manner = statement.args, statement.detail
    zone = w.copy(w.something(scalar(w, where, env), where, "nothing can be moved there"))
    facing = w.copy(scalar(w, manner.facing, env)) if manner.facing else Const(NOTHING)
    amount = w.copy(scalar(w, manner.amount, env)) if manner.amount else None
    if what.op == "one" and amount is None:
        piece = w.something(scalar(w, what.args[0], env), what.args[0], "it cannot be moved")
        _transfer(w, statement, w.copy(piece), zone, facing)
        return
    source = items(w, what, env)
    if amount == ONE and not manner.at_random:
        piece = w.copy(lists.first(source, NOTHING))
        if not manner.up_to:
            _enough(w, statement, present(piece), amount, Const(0))
        with w.when(present(piece)):
            _transfer(w, statement, piece, zone, facing)
        return
    chosen = source.listed(None if manner.at_random else amount)
    count: Expr = chosen.length
    if amount is not None:
        message = "This would move {0} pieces."
        w.insist(
            op("<=", 0, amount), "negative", statement.span, message, None, (amount, types.NUMBER)
        )
        if not manner.up_to:
            _enough(w, statement, op("<=", amount, count), amount, count)
        count = w.pin(select(op("<", amount, count), amount, count))
    if not chosen.sure:
        chosen.each(lambda piece: w.something(piece, what, "it cannot be moved"))
    if manner.at_random and w.flag("secrets"):
        with w.when(op("<", 0, count)):
            w.call(knowledge.before_random_pick, chosen.start, chosen.length, zone)
    with w.charged(count, statement.span), counting(w, count) as position:
        piece = w.var(chosen.at(position), sure=True)
        if manner.at_random:
            left = op("-", chosen.length, position)
            w.assign(piece, w.call(chance.pick, op("+", chosen.start, position), left))
        _transfer(w, statement, piece, zone, facing)


def _enough(w: Writer, statement: Statement, test: Expr, amount: Expr, found: Expr) -> None:
    message = f"This needs {{0}} from {quoted(statement.args[0])}, but there are only {{1}}."
    if amount == ONE:
        message = f"There is nothing to take from {quoted(statement.args[0])}."
    advice = "If too few is no mistake, write `move up to ...`."
    shown = (amount, types.NUMBER), (found, types.NUMBER)
    w.insist(test, "too-few", statement.span, message, advice, *shown)


def _transfer(w: Writer, statement: Statement, piece: Expr, zone: Expr, facing: Expr) -> None:
    what, where = statement.args
    manner: Transfer = statement.detail
    source, kind = w.copy(w.get("zone_of", piece)), what.type.item.of
    _check_room(w, statement, piece, zone, _families(w, where))
    if w.flag("secrets"):
        if manner.amount or manner.at_random or what.op != "contents":
            w.call(knowledge.before_leaving, piece, zone, int(manner.at_random))
        if what.op == "where" and what.args[1].op == "matches":
            w.call(knowledge.disclose, piece, level_of(kind))
    w.call(pieces.move, piece, zone, int(manner.under), facing)
    w.terms += _PRIMITIVE_COST
    tell(
        w,
        "moved",
        manner.at_random,
        (piece, what.type.item),
        (source, where.type),
        (zone, where.type),
    )


def _families(w: Writer, where: Term) -> list[ZoneFamily]:
    """The declared zones that `where` could be."""
    if where.type == types.SQUARE:
        return []
    if where.op == "constant":
        return [family for family in w.components.families if where.detail in family.zones]
    return [where.detail] if where.op == "zone" else w.components.families


def _check_room(
    w: Writer, statement: Statement, piece: Expr, zone: Expr, families: list[ZoneFamily]
) -> None:
    what, where = statement.args
    shown = (piece, what.type.item), (zone, where.type)
    if any(not family.holds.covers(what.type.item.of) for family in families):
        held = [w.components.any_piece.pieces] * len(w.components.squares)
        held += [family.holds.pieces for family in w.components.families for _ in family.holders]
        identity = state_reads.identity(w, piece)
        fits = both(
            op("<=", w.lookup([run.start for run in held], zone), identity),
            op("<", identity, w.lookup([run.stop for run in held], zone)),
        )
        w.insist(
            fits,
            "wrong-zone",
            statement.span,
            "{0} is not of the kind that {1} holds.",
            None,
            *shown,
        )
    if any(family.places for family in families):
        places = w.get("places", zone)
        room = either(negate(places), op("<", w.get("count", zone), places))
        room = either(room, op("==", w.get("zone_of", piece), zone))
        w.insist(
            room,
            "zone-full",
            statement.span,
            "There is no free place for {0} in {1}.",
            None,
            *shown,
        )


def shuffle(w: Writer, statement: Statement, env: Env) -> None:
    where = statement.args[0]
    zone = w.something(scalar(w, where, env), where, "it cannot be shuffled")
    w.call(pieces.shuffle, zone)
    tell(w, "shuffled", None, (zone, where.type))


def _each_piece(w: Writer, term: Term, env: Env, need: str) -> Kept:
    found = items(w, term, env).kept()
    found.each(lambda piece: w.something(piece, term, need))
    return found


def roll(w: Writer, statement: Statement, env: Env) -> None:
    for group in statement.args:

        def one(die: Expr, group: Term = group) -> None:
            w.call(chance.roll, state_reads.dice_only(w, die, group))
            w.terms += _PRIMITIVE_COST
            tell(w, "rolled", statement.span, (die, group.type.item))

        _each_piece(w, group, env, "it cannot be rolled").each(one)


def show(w: Writer, statement: Statement, env: Env) -> None:
    what, *audience = statement.args
    seats = (
        w.copy(items(w, audience[0], env).bits(False)) if audience else Const(w.flag("everyone"))
    )

    def one(piece: Expr) -> None:
        if w.flag("secrets"):
            w.call(knowledge.reveal, piece, seats)
        tell(w, "shown", None, (piece, what.type.item), (seats, types.NUMBER))

    _each_piece(w, what, env, "it cannot be shown").each(one)


def alter(w: Writer, target: Term, new: Term, env: Env) -> None:
    """`set piece.owner to ...` and `set piece.facing to ...`"""
    piece, changed = (
        state_reads.subject(w, target, env, "it cannot be changed"),
        pinned(w, new, env),
    )
    owner, facing = (
        state_reads.owner(w, piece),
        w.get("facing", piece) if w.flag("facings") else Const(0),
    )
    if target.op == "owner of":
        owner = changed
    else:
        facing = w.something(changed, new, "there is no way to turn")
    w.call(pieces.alter, piece, owner, facing)
    w.terms += _PRIMITIVE_COST
    tell(w, "altered", target.op.removesuffix(" of"), (piece, target.args[0].type))
