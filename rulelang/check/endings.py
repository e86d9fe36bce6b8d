"""How a game ends, and the numbers that say who is ahead."""

from __future__ import annotations

import re

from rulelang.check import attributes, calls, names
from rulelang.check.coercion import mismatch, plain
from rulelang.check.operands import condition, message, players, typed
from rulelang.check.scopes import Checking, Scope, reading
from rulelang.link.namespaces import Symbol
from rulelang.model import terms, types
from rulelang.model.statements import Ending, Measure, Named, Ranking, Say, Scored
from rulelang.model.terms import Local, Term, TrackerOf
from rulelang.problems import rewriting
from rulelang.syntax import tree


def declare_all(checking: Checking) -> None:
    rules = checking.rules
    for symbol in checking.linked.declared("ending"):
        scope = Scope(checking, symbol.home)
        if symbol.name.text == "unfinished":
            text = "`unfinished` is what a game that runs too long is called."
            scope.report("declared-twice", symbol.span, text, "Choose another name.")
        ending = Ending(symbol.name.text, checking.point(symbol.span, f"ending {symbol.name.text}"))
        checking.meanings[symbol] = ending
        rules.endings.append(ending)


def fill_all(checking: Checking) -> None:
    rules, game = checking.rules, checking.linked.game
    if side := game.find("side:"):
        rules.side = _side(Scope(checking, game), side)
    for symbol, ending in zip(checking.linked.declared("ending"), rules.endings, strict=True):
        _fill(Scope(checking, symbol.home), symbol, ending)
    outcomes = (ending.outcome for ending in rules.endings)
    ranked = next((each.measures[0] for each in outcomes if isinstance(each, Ranking)), None)
    ranked = ranked or _first_score(rules.endings)
    score, hint = (game.find(f"{word}:") for word in ("score", "hint"))
    rules.score = _measure(Scope(checking, game), score.name, score) if score else ranked
    if score and (parts := [t for t in score.declaration.traits if t.word == "part"]):
        rules.score_parts = [_part(Scope(checking, score.home), score, part) for part in parts]
    rules.hint = _measure(Scope(checking, game), hint.name, hint) if hint else None
    if rules.score and ranked:
        rules.score = rules.score._replace(lowest_wins=ranked.lowest_wins)


def _first_score(endings: list[Ending]) -> Measure | None:
    points = [each.outcome.points for each in endings if isinstance(each.outcome, Scored)]
    points.sort(key=lambda term: isinstance(term, terms.Constant))
    return next((Measure("points", Local("p", types.PLAYER, p.span), p) for p in points), None)


def _side(scope: Scope, symbol: Symbol) -> Measure:
    who, span = Local("p", types.PLAYER, symbol.span), symbol.span
    scope.checking.uses.needed.add(span)
    if len(symbol.declaration.parameters) != 1:
        text = "`side` says which side one player is on."
        value: Term = scope.report("bad-measure", span, text, "Start the line with `side(p):`.")
    elif scope.components.teams or scope.components.cooperative:
        text = "The `players` line already says who wins together."
        value = scope.report("bad-measure", span, text, "Use either that or `side`.")
    else:
        value = plain(scope, calls.applied(scope, symbol, symbol.name, (reading(who),), span))
    if not isinstance(value.type, types.ValueKind) and value.type is not types.TEXT:
        advice = "A side is a value of a kind, or a name, as in `side(p): top(p.role).name`."
        value = mismatch(scope, value, "a side", advice)
    return Measure("side", who, value, subject=span)


def _named(scope: Scope, node: tree.Expression | None) -> Term:
    """Some players, or a side that stands for all who are on it."""
    side = scope.checking.rules.side
    found = plain(scope, scope.term(node, side.value.type)) if side else None
    if not side or not found or found.type != side.value.type:
        return players(scope, node)
    seats = terms.Seats(types.list_of(types.PLAYER), found.span, "everyone")
    test = terms.Equal(types.YES_NO, found.span, side.value, found)
    return terms.Where(seats.type, found.span, seats, side.who, test)


def _is_no_player(scope: Scope, name: tree.Name) -> bool:
    """As in `wolves wins`."""
    kinds = {kind.name.lower() for kind in scope.components.any_piece.family()}
    symbol = scope.home.find(name.text)
    is_piece = (
        name.text.lower().removesuffix("s") in kinds and name.text not in scope.checking.values
    )
    return is_piece and (not symbol or symbol.word == "piece")


def _fill(scope: Scope, symbol: Symbol, ending: Ending) -> None:
    declaration = symbol.declaration
    if declaration.condition:
        ending.condition = condition(scope, declaration.condition)
        scope.checking.uses.needed.add(symbol.span)
    if words := message(scope, declaration.value):
        ending.words = Say(ending.point.span, words)
    first = declaration.traits[0]
    who = first.operands[0] if first.word in ("wins", "loses") else None
    if isinstance(who, tree.Name) and _is_no_player(scope, who):
        advice = "If the game itself wins, write `everyone loses`."
        if found := re.match(r"\w+ +wins", who.span.to_line_end.text):
            advice = rewriting(who.span._replace(length=found.end()), "everyone loses", advice)
        scope.report("unknown-name", who.span, "Only players win or lose.", advice)
    elif first.word in ("wins", "loses"):
        ending.outcome = Named(_named(scope, first.operands[0]), first.word == "wins")
    elif first.word == "scores":
        ending.outcome = Scored(typed(scope, first.operands[0], types.NUMBER))
    elif first.word != "tie":
        measures = tuple(
            _measure(scope, name, scope.find(name))._replace(lowest_wins=trait.word == "lowest")
            for trait in declaration.traits
            for name in trait.operands
            if isinstance(name, tree.Name)
        )
        ending.outcome = Ranking(measures, bool(declaration.trait("ties share")))


def _measure(scope: Scope, name: tree.Name, symbol: Symbol | None) -> Measure:
    who = Local("p", types.PLAYER, name.span)
    if symbol is None:
        value = names.not_found(
            scope, name, "no tracker or definition", scope.home.visible("track", "define")
        )
    elif symbol.word != "define":
        value = attributes.attribute(scope, reading(who), name, name.span)
    elif len(symbol.declaration.parameters) > 1:
        text = f"To give a number for each player, `{name.text}` must take just that player."
        value = scope.report("bad-measure", name.span, text)
    else:
        scope.checking.uses.needed.add(symbol.span)
        args = (reading(who),) * len(symbol.declaration.parameters)
        value = calls.applied(scope, symbol, name, args, name.span)
    if value.type != types.NUMBER:
        advice = "Players are ranked by a tracker or a definition that gives a number."
        value = mismatch(scope, value, types.NUMBER, advice)
    subject = value.tracker if isinstance(value, TrackerOf) else symbol.span if symbol else None
    return Measure(name.text, who, value, subject=subject)


def _part(scope: Scope, score: Symbol, part: tree.Trait) -> Measure:
    label, node = part.operands
    assert isinstance(label, tree.Literal)
    name = next(iter(score.declaration.parameter_names), tree.Name("", span=part.span))
    who = scope.bind(name, types.PLAYER)
    return Measure(str(label.value), who, typed(scope, node, types.NUMBER))
