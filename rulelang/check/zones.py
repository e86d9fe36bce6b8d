"""Declare the zones and trackers: once, or one for each player, team, square or piece."""

from __future__ import annotations

from typing import get_args

from rulelang.check import borders, calls, coercion, constants, names
from rulelang.check.operands import typed
from rulelang.check.scopes import Checking, Scope, unknown
from rulelang.link.namespaces import Symbol
from rulelang.model import types
from rulelang.model.components import BLANK, Holder, OneOf, Series, Sight, Tracker, ZoneFamily
from rulelang.model.terms import Constant, Term
from rulelang.model.types import PieceKind, Type, ValueKind
from rulelang.problems import did_you_mean, listing, rewriting
from rulelang.syntax import tree

_SIGHTS: tuple[Sight, ...] = get_args(Sight)
_SIMPLE_TYPES: dict[str, Type] = {
    "player": types.PLAYER,
    "team": types.TEAM,
    **dict.fromkeys(("square", "edge", "corner"), types.SQUARE),
}


def declare_all(checking: Checking) -> None:
    checking.components.families = checking.components.usual_zones()
    for symbol in checking.linked.declared("zone", "track"):
        scope = Scope(checking, symbol.home)
        if symbol.name.text in ("supply", "box") and symbol.word == "zone":
            message = f"Every game already has a `{symbol.name.text}`."
            scope.report(
                "declared-twice", symbol.span, message, "Choose another name, or remove this."
            )
        declared = _declared(scope, symbol)
        checking.meanings[symbol] = declared or unknown(symbol.span)
        if declared is None:
            symbol.home.unreadable.add(symbol.name.text)


def _declared(scope: Scope, symbol: Symbol) -> ZoneFamily | Tracker | Series | None:
    first, second = (symbol.declaration.operand(word) for word in ("for each", "and each"))
    if _value_kind(scope, first) and not _value_kind(scope, second):
        first, second = second, first
    key = _value_kind(scope, second)
    if second and (not key or _value_kind(scope, first)):
        if key or _holder(scope, second):
            message = "Of two things, just one must be a kind's values."
            advice = "For example: track stock for each player, for each Fruit: 0"
            scope.report("bad-holder", second.span, message, advice)
        return None
    declare = _zone if symbol.word == "zone" else _tracker
    if not (holder := _holder(scope, first)):
        return None
    if not key:
        return declare(scope, symbol, *holder)
    series = Series(symbol.name.text, holder[0], key, symbol.span)
    for number, value in enumerate(key.values):
        scope.checking.spend(symbol.span, 4)
        if not (member := declare(scope, symbol, *holder)):
            return None
        member.name, member.one_of = f"{value} {series.name}", OneOf(series, number)
        series.members.append(member)
    return series


def _value_kind(scope: Scope, name: tree.Expression | None) -> ValueKind | None:
    if not isinstance(name, tree.Name):
        return None
    if isinstance(meaning := scope.meaning(name.text), ValueKind) and scope.find(name):
        return meaning
    return types.DIRECTION if name.text == "Direction" and not scope.home.find(name.text) else None


def _holder(scope: Scope, name: tree.Expression | None) -> tuple[Holder, range] | None:
    components = scope.components
    if not isinstance(name, tree.Name):
        return "game", range(1)
    if name.text == "player":
        return "player", range(components.seats)
    if name.text == "square":
        return "square", borders.proper_squares(components)
    if name.text in ("edge", "corner") and not scope.home.find(name.text):
        message = "Edges and corners have no zones or trackers."
        scope.report("bad-holder", name.span, message, "They hold pieces: mark them with those.")
        return None
    if name.text == "team" and components.teams:
        return "team", range(components.teams)
    if name.text == "team":
        advice = "Say so on the `players` line, as in `players 4, 2 teams`."
        scope.report("bad-holder", name.span, "This game has no teams.", advice)
        return None
    kind = _piece_kind(scope, name, [*_SIMPLE_TYPES, *scope.home.visible("kind")])
    if kind is None:
        return None
    # In a sample, a hidden piece may take the identity of any other that it could be taken for.
    family = kind.lineage()[1]
    told_apart = all(member.told_apart for member in family.family() if member.designs)
    return kind, family.pieces if told_apart else range(len(components.pieces))


def _piece_kind(scope: Scope, name: tree.Name, others: list[str]) -> PieceKind | None:
    symbol = scope.find(name)
    if symbol is None:
        names.not_found(
            scope, name, "no kind of piece", [*scope.home.visible("piece", "die"), *others]
        )
    elif isinstance(kind := scope.checking.meanings.get(symbol), PieceKind):
        return kind
    else:
        calls.wrong_use(scope, name, symbol, "a kind of piece")
    return None


def _zone(scope: Scope, symbol: Symbol, per: Holder, holders: range) -> ZoneFamily:
    declaration, components, rules = symbol.declaration, scope.components, scope.checking.rules
    zone = ZoneFamily(symbol.name.text, per, holders, components.zone_count, components.any_piece)
    zone.span = symbol.span
    if zone.zones.stop > rules.limits.zones:
        rules.limits.refuse("zones", symbol.span)
    sights = [trait for trait in declaration.traits if trait.word in (*_SIGHTS, "screened")]
    if mixed := declaration.trait("mixed"):
        zone.mixed, zone.sight = True, "face down"
        if declaration.trait("places") or any(sight.word != "face down" for sight in sights):
            text = "A `mixed` zone is a bag: it has no places, and nobody sees into it."
            advice = "Keep `mixed` alone, or leave it out and `shuffle` the zone where you need to."
            scope.report("bad-zone", mixed.span, text, advice)
    elif len(sights) != 1:
        advice = (
            f"Say one of {listing((f'`{s}`' for s in (*_SIGHTS, 'mixed', 'screened')), 'or', 7)}."
        )
        scope.report("bad-zone", declaration.span, "Who can see what is in this zone?", advice)
    for sight in sights[:1]:
        zone.screened = sight.word == "screened"
        zone.sight = next((each for each in _SIGHTS if each == sight.word), "face up")
        if sight.word not in _SIGHTS[:2] and per not in ("player", "team"):
            advice = f"Declare it as `zone {zone.name} for each player`."
            scope.report("bad-zone", sight.span, "This zone has no owner.", advice)
    rules.has_secrets |= zone.sight != "face up"
    zone.quiet = bool(declaration.trait("quiet"))
    if isinstance(held := declaration.operand("holds"), tree.Name):
        zone.holds = _piece_kind(scope, held, []) or zone.holds
    if places := declaration.operand("places"):
        zone.places = constants.number(scope, typed(scope, places, types.NUMBER), 1)
        if not 1 <= zone.places <= rules.limits.pieces:
            scope.report("bad-zone", places.span, f"A zone cannot have {zone.places} places.")
    if isinstance(column := declaration.operand("counted by"), tree.Name):
        _count_by(scope, zone, column)
    components.families.append(zone)
    return zone


def _count_by(scope: Scope, zone: ZoneFamily, column: tree.Name) -> None:
    kind = zone.holds
    meant = scope.home.column(kind.name, [*kind.columns, "name"], column.text)
    rivals = {f.counted_by for f in scope.components.families if f.holds is kind} - {None, meant}
    if kind.children or kind.parent is None:
        message = "`counted by` needs the zone to hold one kind of piece, with no kinds under it."
        scope.report("bad-zone", column.span, message, "Add `holds` and the kind's name.")
    elif meant is None:
        message = f"`{kind.name}` has no column `{column.text}`."
        scope.report(
            "unknown-attribute", column.span, message, did_you_mean(column.text, kind.columns)
        )
    elif rivals:
        scope.report(
            "bad-zone", column.span, f"`{kind.name}` is already counted by `{rivals.pop()}`."
        )
    else:
        zone.counted_by = meant
        if meant != "name":
            scope.checking.uses.add(column.span, scope.checking.headings[kind, meant])


def _tracker(scope: Scope, symbol: Symbol, per: Holder, holders: range) -> Tracker | None:
    declaration = symbol.declaration
    first = declaration.value
    if isinstance(first, tree.Name) and first.text == "hidden" and _is_unknown(scope, first):
        advice = rewriting(first.span, "0, hidden")
        scope.report("bad-tracker", first.span, "What does this tracker start at?", advice)
        return None
    is_empty = (
        first == tree.Name("empty") and isinstance(first, tree.Name) and _is_unknown(scope, first)
    )
    if is_empty and (holds := declaration.trait("holds")):
        assert first
        advice = rewriting(first.span, "nothing", "For anything else, write `{}`.")
        scope.report("bad-tracker", holds.span, "Only a number can start `empty`.", advice)
        return None
    if is_empty:
        type: Type = types.NUMBER
        start: Term = Constant(type, symbol.span, BLANK)
    elif isinstance(held := declaration.operand("holds"), tree.Name):
        type = _named_type(scope, held)
        start = typed(scope, declaration.value, type)
    else:
        start = coercion.simple(scope, scope.term(declaration.value))
        type = start.type
    if type == types.NOTHING:
        advice = "Add what it will hold, as in `nothing, holds player` or `nothing, holds Card`."
        scope.report("bad-tracker", start.span, "What will this tracker hold?", advice)
    if type in (types.NOTHING, types.UNKNOWN):
        return None
    screened = declaration.trait("screened")
    if screened and per not in ("player", "team"):
        scope.report("bad-tracker", screened.span, "This tracker has no owner to be screened for.")
    tracker = Tracker(
        symbol.name.text, per, holders, type, constants.number(scope, start), symbol.span
    )
    tracker.screened, tracker.quiet = bool(screened), bool(declaration.trait("quiet"))
    tracker.may_be_empty = is_empty
    tracker.sight = _tracker_sight(scope, declaration, per)
    scope.checking.rules.has_secrets |= tracker.sight != "face up"
    scope.components.trackers.append(tracker)
    return tracker


def _is_unknown(scope: Scope, name: tree.Name) -> bool:
    return scope.find(name) is None and name.text not in scope.checking.values


def _tracker_sight(scope: Scope, declaration: tree.Declaration, per: Holder) -> Sight:
    sights = [t for t in declaration.traits if t.word in (*_SIGHTS, "hidden", "screened")]
    if len({sight.word for sight in sights}) > 1:
        advice = f"Keep either `{sights[0].word}` or `{sights[-1].word}`."
        scope.report("bad-tracker", sights[-1].span, "Who can see this tracker?", advice)
    if not sights or sights[0].word == "screened":
        return "face up"
    if sights[0].word != "hidden" and per not in ("player", "team"):
        advice = "Declare it `for each player`, or as `hidden`, which nobody sees."
        scope.report("bad-tracker", sights[0].span, "This tracker has no owner.", advice)
    return next((each for each in _SIGHTS if each == sights[0].word), "face down")


def _named_type(scope: Scope, name: tree.Name) -> Type:
    symbol = scope.find(name)
    if symbol is None and name.text in (simple := _SIMPLE_TYPES | {"Direction": types.DIRECTION}):
        return simple[name.text]
    if symbol and isinstance(meaning := scope.checking.meanings.get(symbol), ValueKind):
        return meaning
    kind = _piece_kind(scope, name, [*_SIMPLE_TYPES, *scope.home.visible("kind")])
    return kind or types.UNKNOWN
