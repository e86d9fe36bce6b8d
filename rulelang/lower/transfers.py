"""Statements that handle pieces: `move`, `shuffle`, `roll`, `random` and `show`."""

from __future__ import annotations

from rulelang.lower import lists, state_reads
from rulelang.lower.emitter import quoted
from rulelang.lower.folding import ONE, both, either, negate, op, present, select
from rulelang.lower.items import Kept, counting, exists
from rulelang.lower.writer import Env, Writer
from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import NOTHING, ZoneFamily
from rulelang.model.terms import Term
from rulelang.runtime.ir import Const, Expr
from rulelang.runtime.layout import level_of
from rulelang.runtime.primitives import knowledge, memories, pieces, witness
from rulelang.runtime.tabletop import BAG, HAND

_PRIMITIVE_COST = 30
"""What moving or rolling one piece counts for, in steps."""


def move(w: Writer, statement: s.Move, env: Env) -> None:
    zone = w.copy(w.subject(statement.where, env, "nothing can be moved there"))
    _move_to(w, statement, zone, env)
    if any(family.mixed for family in _families(w, statement.where)):
        w.horizon(op("==", w.get("handling", zone), BAG))
        w.call(pieces.stir, zone)


def _move_to(w: Writer, statement: s.Move, zone: Expr, env: Env) -> None:
    what = statement.what
    w.horizon(Const(int(statement.at_random)))
    facing = w.copy(w.scalar(statement.facing, env)) if statement.facing else Const(NOTHING)
    amount = w.copy(w.scalar(statement.amount, env)) if statement.amount else None
    if isinstance(what, t.One) and amount is None:
        piece = w.subject(what.item, env, "it cannot be moved")
        _transfer(w, statement, w.copy(piece), zone, facing)
        return
    source = w.items(what, env)
    if amount == ONE and not statement.at_random:
        piece = w.copy(lists.first(source, NOTHING))
        if not statement.up_to:
            _enough(w, statement, present(piece), amount, Const(0))
        with w.when(present(piece)):
            _transfer(w, statement, piece, zone, facing)
        return
    chosen = source.listed(None if statement.at_random else amount)
    count: Expr = chosen.length
    if amount is not None:
        message = "This would move {0} pieces."
        w.insist(
            op("<=", 0, amount), "negative", statement.span, message, None, (amount, types.NUMBER)
        )
        if not statement.up_to:
            _enough(w, statement, op("<=", amount, count), amount, count)
        count = w.pin(select(op("<", amount, count), amount, count))
    if not chosen.sure:
        chosen.each(lambda piece: w.something(piece, what, "it cannot be moved"))
    if statement.at_random and w.flag("secrets"):
        with w.when(op("<", 0, count)):
            w.call(knowledge.before_random_pick, chosen.start, chosen.length, zone)
    with w.charged(count, statement.span), counting(w, count) as position:
        piece = w.var(chosen.at(position), sure=True)
        if statement.at_random:
            left = op("-", chosen.length, position)
            w.assign(piece, w.call(pieces.pick_piece, op("+", chosen.start, position), left, zone))
        _transfer(w, statement, piece, zone, facing)


def _enough(w: Writer, statement: s.Move, test: Expr, amount: Expr, found: Expr) -> None:
    message = f"This needs {{0}} from {quoted(statement.what)}, but there are only {{1}}."
    if amount == ONE:
        message = f"There is nothing to take from {quoted(statement.what)}."
    if " to each player" in statement.span.text:
        message = f"Too few are left to deal {quoted(statement.what)} to everyone."
    advice = "If too few is no mistake, write `move up to ...`."
    if statement.span.text.startswith("arrange "):
        message = "The picture needs a piece that is neither on this board nor in the supply."
        advice = "First bring them back, with a line such as `move all Pawn to supply`."
    shown = (amount, types.NUMBER), (found, types.NUMBER)
    w.insist(test, "too-few", statement.span, message, advice, *shown)


def _transfer(w: Writer, statement: s.Move, piece: Expr, zone: Expr, facing: Expr) -> None:
    what, where = statement.what, statement.where
    source, kind = w.copy(w.get("zone_of", piece)), types.kind_of_pieces(what.type)
    _check_room(w, statement, piece, zone, _families(w, where))
    if w.flag("secrets"):
        # The rules see at once what lies on a square.
        is_square = op("<", zone, w.flag("square_count"))
        w.horizon_unless_known(select(is_square, w.get("known", piece), w.flag("everyone")))
        is_some = statement.amount or statement.at_random or not isinstance(what, t.Contents)
        if is_some:
            w.call(knowledge.before_leaving, piece, zone, int(statement.at_random))
        if statement in w.rules.secrecy.sifting and not _stays_in_hand(w, statement):
            is_seen_to = is_some and not statement.at_random
            with w.when(op("!=", w.get("handling", source), HAND) if is_seen_to else ONE):
                w.call(knowledge.before_sifting, piece, zone)
        if isinstance(what, t.Where) and isinstance(what.test, t.Matches):
            w.call(knowledge.disclose, piece, level_of(kind))
    located = [(w.copy(w.get("located", piece)), types.NUMBER)] if w.flag("conceals") else []
    w.call(pieces.move, piece, zone, int(statement.under), facing)
    w.terms += _PRIMITIVE_COST
    w.report(statement, (piece, kind), (source, where.type), (zone, where.type), *located)


def _stays_in_hand(w: Writer, statement: s.Move) -> bool:
    """Whether a whole zone goes to a hand, in which its order never shows."""
    is_whole = isinstance(statement.what, t.Contents) and not statement.amount
    return is_whole and all(family.is_hand for family in _families(w, statement.where))


def _families(w: Writer, where: Term) -> list[ZoneFamily]:
    """The declared zones that `where` could be."""
    if where.type == types.SQUARE:
        return []
    family = state_reads.family_of(w, where)
    return [family] if family else w.components.families


def _check_room(
    w: Writer, statement: s.Move, piece: Expr, zone: Expr, families: list[ZoneFamily]
) -> None:
    what, where = statement.what, statement.where
    shown = (piece, what.type.item), (zone, where.type)
    if any(not family.holds.covers(types.kind_of_pieces(what.type)) for family in families):
        held = [w.components.any_piece.pieces] * len(w.components.squares)
        held += [family.holds.pieces for family in w.components.families for _ in family.holders]
        identity = state_reads.identity(w, piece)
        fits = both(
            op("<=", w.lookup([run.start for run in held], zone), identity),
            op("<", identity, w.lookup([run.stop for run in held], zone)),
        )
        message = "{0} is not of the kind that {1} holds."
        w.insist(fits, "wrong-zone", statement.span, message, None, *shown)
    if any(family.places for family in families):
        places = w.get("places", zone)
        room = either(negate(places), op("<", w.get("count", zone), places))
        room = either(room, op("==", w.get("zone_of", piece), zone))
        message = "There is no free place for {0} in {1}."
        w.insist(room, "zone-full", statement.span, message, None, *shown)


def shuffle(w: Writer, statement: s.Shuffle, env: Env) -> None:
    where = statement.zone
    zone = w.subject(where, env, "it cannot be shuffled")
    w.horizon()
    w.call(pieces.shuffle, zone)
    w.report(statement, (zone, where.type))


def _each_piece(w: Writer, term: Term, env: Env, need: str) -> Kept:
    found = w.items(term, env).kept()
    found.each(lambda piece: w.something(piece, term, need))
    return found


def roll(w: Writer, statement: s.Roll, env: Env) -> None:
    w.horizon()
    for group in statement.dice:

        def one(die: Expr, group: Term = group) -> None:
            w.call(pieces.roll, state_reads.dice_only(w, die, group))
            w.terms += _PRIMITIVE_COST
            w.report(statement, (die, group.type.item))

        _each_piece(w, group, env, "it cannot be rolled").each(one)


def pick(w: Writer, statement: s.Pick, env: Env) -> Env:
    local = statement.local
    picked = w.var(lists.missing(local.type))
    with w.when(w.scalar(statement.guard, env) if statement.guard else ONE):
        w.horizon()
        items = w.items(statement.source, env).listed()
        with w.when(op("<", 0, items.length)):
            if isinstance(local.type, types.PieceKind):
                w.assign(picked, w.call(pieces.pick_piece, items.start, items.length, NOTHING))
            else:
                w.assign(picked, w.call(pieces.pick_value, items.start, items.length))
            w.report(statement, (picked, local.type))
    return env.binding(local, picked)


def audience_of(w: Writer, audience: Term | None, env: Env) -> Expr:
    return w.copy(w.items(audience, env).bits(False)) if audience else Const(w.flag("everyone"))


def clue(w: Writer, statement: s.Clue, env: Env) -> None:
    """Where one piece has the wanted value, the audience also learns that the others have not."""
    what, column = statement.pieces, statement.column
    seats, start = audience_of(w, statement.audience, env), w.layout.clue_column(column.column)
    among = _each_piece(w, what, env, "it cannot be shown")
    wanted = w.copy(w.scalar(statement.wanted, env)) if statement.wanted else None

    def value_of(piece: Expr) -> Expr:
        return state_reads.column_of(w, piece, column)

    def one(piece: Expr) -> None:
        value = w.pin(value_of(piece))
        if w.flag("secrets"):
            w.call(memories.give_clue, piece, seats, start, wanted or value)
        with w.when(op("==", value, wanted) if wanted else ONE):
            w.call(witness.hear_clue, piece, seats, start)
            w.report(statement, (piece, what.type.item), (seats, types.NUMBER))

    with w.when(exists(among, lambda piece: op("==", value_of(piece), wanted)) if wanted else ONE):
        among.each(one)


def show(w: Writer, statement: s.Show, env: Env) -> None:
    what, seats = statement.pieces, audience_of(w, statement.audience, env)

    def one(piece: Expr) -> None:
        if w.flag("secrets"):
            w.call(pieces.show, piece, seats)
        w.report(statement, (piece, what.type.item), (seats, types.NUMBER))

    _each_piece(w, what, env, "it cannot be shown").each(one)


def alter(w: Writer, statement: s.Alter, env: Env) -> None:
    target, new = statement.target, statement.value
    piece, changed = (
        w.subject(target.piece, env, "it cannot be changed"),
        w.pinned(new, env),
    )
    owner, facing = (
        state_reads.owner(w, piece),
        w.get("facing", piece) if w.flag("facings") else Const(0),
    )
    if target.what == "owner":
        owner = changed
    else:
        facing = w.something(changed, new, "there is no way to turn")
    w.call(pieces.alter, piece, owner, facing)
    w.terms += _PRIMITIVE_COST
    w.report(statement, (piece, target.piece.type))
