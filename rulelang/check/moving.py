"""Check the lines that move pieces: `move` and `deal`."""

from __future__ import annotations

from attrs import evolve

from rulelang.check import attributes, coercion
from rulelang.check.coercion import fit
from rulelang.check.operands import typed
from rulelang.check.scopes import Scope, reading
from rulelang.model import statements as model
from rulelang.model import terms, types
from rulelang.model.components import Tracker
from rulelang.model.terms import Constant, Local, Term
from rulelang.model.types import NUMBER, PLAYER, UNKNOWN, PieceKind, ZoneType
from rulelang.problems import Span, listing, mending, rewriting
from rulelang.syntax import tree


def move(scope: Scope, line: tree.Move) -> model.Statement | None:
    if _has_an_article(scope, line) or _moves_a_number(scope, line):
        return None
    match line.what:
        case tree.Call(tree.Name("random"), (argument,)) if line.takes == "these":
            if not scope.home.find("random"):
                one = tree.Literal(1, span=line.what.span)
                line = evolve(line, what=argument.value, takes="up to", amount=one, at_random=True)
    if line.from_anywhere:
        return _from_anywhere(scope, line)
    zone = ZoneType(scope.components.any_piece)
    what = scope.term(line.what, None if line.takes == "these" else zone)
    if line.takes == "these" and (coercion.is_pattern(what) or what.type.is_place):
        text = what.span.text
        example = f"all from {text}" if what.type.is_place else f"1 {text} from supply"
        words = f"Write it like this: `move {example} to {line.where.span.text}`."
        message = "How many are moved, and from where?"
        what = scope.report(
            "move-how-many", what.span, message, rewriting(what.span, example, words)
        )
    amount = _amount(scope, line.amount)
    what, where = _source(scope, what, line.pattern), scope.term(line.where, zone)
    facing = typed(scope, line.facing, types.DIRECTION) if line.facing else None
    scope.checking.rules.has_facings |= bool(facing)
    where = _destination(scope, what, where, line.span)
    up_to = line.takes == "up to"
    moved = model.Move(line.span, what, where, line.under, facing, amount, up_to, line.at_random)
    return None if _is_gone(scope, what) else moved


def _amount(scope: Scope, node: tree.Expression | None) -> Term | None:
    if node is None:
        return None
    amount = scope.term(node)
    if coercion.is_pattern(amount):
        text = amount.span.text
        words = f"Write `move 1 {text} ...` or `move all {text} ...`."
        advice = rewriting(amount.span, f"1 {text}", words)
        amount = scope.report("move-how-many", amount.span, "How many are moved?", advice)
    return fit(scope, amount, NUMBER)


def _source(scope: Scope, source: Term, pattern: tree.Expression | None) -> Term:
    if pattern:
        span = pattern.span.through(source.span)
        source = coercion.selection(scope, scope.term(pattern), source, span)
    elif source.type == PLAYER:
        source = coercion.own_zone(scope, source, UNKNOWN)
    return coercion.pieces(scope, source)


def _destination(scope: Scope, what: Term, where: Term, line: Span) -> Term:
    if what.type == UNKNOWN and not where.type.is_place:
        return what
    where = coercion.place(scope, coercion.own_zone(scope, where, what.type.item))
    if isinstance(where.type, ZoneType) and isinstance(moved := what.type.item, PieceKind):
        held = where.type.holds
        if not coercion.overlap(held, moved):
            text = f"`{where.span.text}` holds only {held.name} pieces, and this is {moved}."
            kinds = [
                f"`piece {moved.name} is {k.name}`"
                for k in held.family()
                if k.children or k is held
            ]
            advice = f"To make it one, declare it as {listing(kinds, 'or')}."
            is_new = not scope.checking.is_borrowed(moved.span)
            scope.report("wrong-zone", line, text, advice if is_new else "Move it to another zone.")
    return where


def _is_gone(scope: Scope, what: Term) -> bool:
    test = what.test if isinstance(what, terms.Where) else None
    is_named = isinstance(test, terms.Matches) and scope.checking.is_gone(test.sort)
    return is_named or scope.checking.is_gone(what.type.item)


def _has_an_article(scope: Scope, line: tree.Move) -> bool:
    """Report `move that Card to ...` and `move a Card from ...`."""
    word, noun = line.amount, line.what if line.from_anywhere else line.pattern
    if not (isinstance(word, tree.Name) and noun) or word.text not in (
        "a",
        "an",
        "the",
        "that",
        "this",
    ):
        return False
    if word.text in scope.names or scope.home.find(word.text):
        return False
    is_named = line.from_anywhere and word.text not in ("a", "an") and isinstance(noun, tree.Name)
    meant = noun.span.text.lower() if is_named else f"1 {noun.span.text}"
    advice = rewriting(word.span.through(noun.span), meant)
    scope.report("syntax", word.span, f"Rules leave out `{word.text}`.", advice)
    return True


def _moves_a_number(scope: Scope, line: tree.Move) -> bool:
    """Report `move 1 coin from a to b`, where the coins are a tracker."""
    name = line.what if line.from_anywhere else line.pattern
    if not (isinstance(name, tree.Name) and line.amount) or name.text in scope.names:
        return False
    tracker = scope.meaning(name.text) or scope.meaning(f"{name.text}s")
    if not isinstance(tracker, Tracker) or tracker.type != NUMBER:
        return False
    amount = line.amount.span.text
    giver, taker = (
        None
        if end is name or end.span.text in ("supply", "box", "bank")
        else end.span.text.removesuffix(f".{tracker.name}") + f".{tracker.name}"
        for end in (line.what, line.where)
    )
    lines = [f"subtract lowest({amount}, {giver}) from {giver}"] if giver else []
    if taker:
        lines.insert(0, f"add {f'lowest({amount}, {giver})' if giver else amount} to {taker}")
    text = "\n".join(lines)
    message = f"`{tracker.name}` is a number that is kept count of, not pieces to move."
    advice = mending(f"Write it like this:\n{text}", (line.span, text))
    scope.report("wrong-use", name.span, message, advice if lines else "Use `add` or `subtract`.")
    return True


def _from_anywhere(scope: Scope, line: tree.Move) -> model.Statement | None:
    """`move all Card to deck` takes them zone by zone, but leaves what is out of the game."""
    pattern, components, span = scope.term(line.what), scope.components, line.span
    if line.takes != "all" or line.at_random:
        words = "Put `from` and a zone after this. All pieces start in `supply`."
        advice = mending(words, (line.what.span.end, " from supply"))
        scope.report("syntax", line.what.span, "Where are they moved from?", advice)
        return None
    if not (sort := coercion.sort_of(scope, pattern)):
        return None
    zone = Local("", ZoneType(components.any_piece), line.what.span)
    what = coercion.selection(scope, pattern, reading(zone), line.what.span)
    where = _destination(scope, what, scope.term(line.where), span)
    homes = (f.zones for f in components.families if coercion.overlap(f.holds, sort.kind))
    numbers = [
        *range(len(components.squares)),
        *(n for run in homes for n in run if n != components.box),
    ]
    scope.checking.spend(span, len(numbers) // 8)
    rows = types.RowType(zone.type, (tuple(numbers),))
    zones = terms.RowOf(types.list_of(zone.type), span, Constant(rows, span, 0))
    elsewhere = terms.Not(types.YES_NO, span, terms.Equal(types.YES_NO, span, reading(zone), where))
    facing = typed(scope, line.facing, types.DIRECTION) if line.facing else None
    scope.checking.rules.has_facings |= bool(facing)
    moved = model.Move(span, what, where, line.under, facing, None, False, False)
    return model.ForEach(
        span, zone, terms.Where(zones.type, span, zones, zone, elsewhere), (moved,)
    )


def deal(scope: Scope, line: tree.Deal) -> model.Statement | None:
    """From the top of a zone, or at random from the supply. `all` goes one at a time."""
    components, span = scope.components, line.span
    supply = Constant(
        ZoneType(components.any_piece), (line.pattern or line).span, components.supply
    )
    source = scope.term(line.source, supply.type) if line.source else supply
    if not (line.source or line.pattern):
        advice = "Name a kind or a zone: `deal 1 Card to each player`, `deal 1 from deck to ...`."
        scope.report("move-how-many", span, "What is dealt?", advice)
        return None
    what, seat = _source(scope, source, line.pattern), Local("p", PLAYER, span)
    each = terms.Variable(PLAYER, _last_word(span), seat)
    where = attributes.attribute(scope, each, line.zone, line.zone.span) if line.zone else each
    where, amount = _destination(scope, what, where, span), _amount(scope, line.amount)
    at_random = isinstance(source, Constant) and source.value == components.supply
    one = Constant(NUMBER, span, 1)
    moved = model.Move(
        span, what, where, False, None, amount or one, line.takes != "exactly", at_random
    )
    players = terms.Seats(types.list_of(PLAYER), span, "players")
    around = model.ForEach(span, seat, players, (moved,))
    if _is_gone(scope, what):
        return None
    return around if amount else model.While(span, terms.Some(types.YES_NO, span, what), (around,))


def _last_word(line: Span) -> Span:
    length = len(line.text.rpartition(" ")[2])
    return line._replace(column=line.column + line.length - length, length=length)
