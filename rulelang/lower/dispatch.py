"""Send each term and each statement to its meaning."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from rulelang.lower import (
    candidates,
    decisions,
    definitions,
    geometry,
    lists,
    positions,
    secrets,
    state_reads,
    statements,
    terms,
    transfers,
)
from rulelang.lower.folding import negate, op
from rulelang.lower.items import numbers, squares, written
from rulelang.lower.writer import Env, Value, Ways, Writer
from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.runtime.ir import Const

_TAKEN_BLINDLY = t.Variable | t.First | t.Last | t.Item | t.Few


class RuleWriter(Writer):
    def block(self, body: Sequence[s.Statement], env: Env, ways: Ways) -> None:
        for statement in body:
            self.count_term(statement.span)
            secrets.suspect(self, statement)
            env = _statement(self, statement, env, ways)

    def value(self, term: t.Term, env: Env) -> Value:
        self.count_term(term.span)
        if isinstance(term, _TAKEN_BLINDLY) and not env.chooser:
            secrets.relies(self, term)
        return _term(self, term, env)


def _statement(w: Writer, statement: s.Statement, env: Env, ways: Ways) -> Env:
    """Write the statement, and give the locals as they are after it."""
    match statement:
        case s.Let():
            return statements.bound(w, statement.local, w.value(statement.value, env), env)
        case s.Pick():
            return transfers.pick(w, statement, env)
        case s.Do():
            return statements.do(w, statement, env)
        case s.Usual():
            return statements.usual(w, statement, env)
        case s.Ask():
            return decisions.ask(w, statement, env)
        case s.AtOnce():
            decisions.at_once(w, statement, env, ways)
        case s.Layer():
            statements.layer(w, statement, env, ways)
        case s.If():
            statements.branches(w, statement, env, ways)
        case s.ForEach():
            statements.for_each(w, statement, env, ways)
        case s.Repeat() | s.While():
            statements.repeat(w, statement, env, ways)
        case s.Stop():
            statements.stop(w, ways)
        case s.Give():
            statements.give(w, statement, env, ways)
        case s.Move():
            transfers.move(w, statement, env)
        case s.Shuffle():
            transfers.shuffle(w, statement, env)
        case s.Roll():
            transfers.roll(w, statement, env)
        case s.Show():
            with w.when(w.in_earnest()):
                transfers.show(w, statement, env)
        case s.Clue():
            with w.when(w.in_earnest()):
                transfers.clue(w, statement, env)
        case s.Secretly():
            with secrets.hushed(w):
                w.block(statement.body, env, ways)
        case s.Alter():
            transfers.alter(w, statement, env)
        case s.Set():
            statements.assign(w, statement, env)
        case s.Add():
            statements.add(w, statement, env)
        case s.Say():
            with w.when(w.in_earnest()):
                statements.say(w, statement, env)
        case s.Standing():
            statements.standing(w, statement, env)
        case s.NextTurn():
            w.put("next_player", w.copy(w.subject(statement.who, env, "it names no player")))
        case s.NextRound():
            w.put("round_due", 1)
        case s.End():
            w.give(w.call(w.lowering.routines[statement.ending]))
        case _:
            assert_never(statement)
    return env


def _term(w: Writer, term: t.Term, env: Env) -> Value:
    match term:
        case t.Variable():
            return statements.variable(w, term, env)
        case t.Constant():
            return Const(term.value)
        case t.Defined():
            return definitions.defined(w, term, env)
        case t.Marked():
            w.reach(term.point)
            return w.value(term.value, env)
        case t.With():
            return w.value(term.body, env.binding(term.local, w.pinned(term.value, env)))
        case t.Equal():
            return op("==", w.scalar(term.left, env), w.scalar(term.right, env))
        case t.Not():
            return negate(w.scalar(term.test, env))
        case t.And() | t.Or():
            return terms.connective(w, term, env)
        case t.Arithmetic() | t.Less():
            return terms.arithmetic(w, term, env)
        case t.Division():
            return terms.division(w, term, env)
        case t.Either():
            return terms.either(w, term, env)
        case t.Lookup():
            return terms.lookup(w, term, env)

        case t.Matches():
            piece, owner = (
                w.pinned(term.piece, env),
                w.pinned(term.owner, env) if term.owner else None,
            )
            return state_reads.matches(w, piece, owner, term.sort, term, env)
        case t.Cast():
            return state_reads.cast(w, term, env)
        case t.Holds():
            return state_reads.holds(w, term, env)
        case t.IsEmpty():
            return state_reads.is_empty(w, term, env)
        case t.Contents():
            return state_reads.contents(w, term, env)
        case t.Printed():
            return state_reads.printed(w, term, env)
        case t.Face():
            return state_reads.face(w, term, env)
        case t.Whereabouts():
            return state_reads.whereabouts(w, term, env)
        case t.TrackerOf():
            return state_reads.tracker(w, term, env)
        case t.ZoneOf():
            return state_reads.zone_of(w, term, env)
        case t.Progress():
            return state_reads.progress(w, term)
        case t.Seats():
            return state_reads.seats(w, term)
        case t.SeatsFrom():
            return state_reads.seats_from(w, term, env)
        case t.Seat():
            return state_reads.seat(w, term, env)
        case t.NextPlayer():
            start = w.subject(term.start, env, "nobody sits next to it")
            return state_reads.next_player(w, start, term.way)
        case t.IsOut():
            return op("member", w.get("out"), w.scalar(term.who, env))
        case t.Knows():
            return state_reads.knows(w, term, env)
        case t.TimesSeen():
            return positions.times_seen(w, term, env)
        case t.Can():
            return candidates.can(w, term, env)

        case t.ListOf():
            return written(w, term.span, [w.copy(w.scalar(item, env)) for item in term.items])
        case t.One():
            return written(w, term.span, [w.copy(w.scalar(term.item, env))])
        case t.Range():
            ends = (w.copy(w.scalar(end, env)) for end in (term.first, term.last))
            return numbers(w, term.span, *ends)
        case t.Members():
            return lists.members(w, term, env)
        case t.AsSet():
            return squares(w, term.span, w.items(term.squares, env).bits(True))
        case t.Joined():
            return lists.joined(w, term, env)
        case t.Where():
            return lists.where(w, term, env)
        case t.Map():
            return lists.mapped(w, term, env)
        case t.Flatten():
            return lists.flattened(w, term, env)
        case t.Distinct():
            return lists.distinct(w, term, env)
        case t.RowOf():
            return lists.row(w, term, env)
        case t.Few():
            return lists.few(w, term, env)
        case t.Count():
            return lists.count(w, term, env)
        case t.Sum():
            return lists.total(w, term, env)
        case t.Some():
            return lists.not_empty(w, term, env)
        case t.Contains():
            return lists.contains(w, term, env)
        case t.Extreme() | t.Best():
            return lists.extreme(w, term, env)
        case t.First():
            return lists.first(w.items(term.source, env), lists.missing(term.type))
        case t.Last():
            return lists.last(w.items(term.source, env), lists.missing(term.type))
        case t.Item():
            return lists.item_at(w, term, env)

        case t.SquaresOf():
            return geometry.squares_of(w, term, env)
        case t.SquareAt():
            return geometry.square_at(w, term, env)
        case t.Step():
            return geometry.step(w, term, env)
        case t.Along():
            return geometry.along(w, term, env)
        case t.Neighbours():
            return geometry.neighbours(w, term, env)
        case t.Edge():
            return geometry.edge(w, term, env)
        case t.Exits():
            return geometry.exits(w, term, env)
        case t.SideOf():
            return geometry.side_of(w, term, env)
        case t.Turned():
            return geometry.turned(w, term, env)
        case t.Spread():
            return geometry.spread(w, term, env)

        case t.OwnedBy() | t.Subsets():
            raise AssertionError(
                f"{term.span}: the checker lets this stand only inside other terms"
            )
    assert_never(term)
