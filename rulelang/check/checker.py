"""Check a linked game, each kind of declaration after those that it may depend on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from rulelang.check import (
    boards,
    borders,
    calls,
    constants,
    endings,
    expressions,
    foresight,
    looks,
    options,
    pieces,
    scenarios,
    showing,
    statements,
    warnings,
    words,
    zones,
)
from rulelang.check.operands import condition
from rulelang.check.procedures import attach_companions, attach_hooks, instance
from rulelang.check.scopes import Checking, Scope, unknown
from rulelang.check.secrets import flow
from rulelang.limits import room_for_deep_rules
from rulelang.link.blame import blamed
from rulelang.link.linker import Linked
from rulelang.link.namespaces import Symbol
from rulelang.link.uses import Uses
from rulelang.model import types
from rulelang.model.rules import OptionValue, Rules
from rulelang.model.statements import Body
from rulelang.model.terms import Term
from rulelang.model.types import Type, ValueKind
from rulelang.problems import MOST_PROBLEMS, NOWHERE, Problem, RulesError, Span, did_you_mean
from rulelang.syntax import tree
from rulelang.syntax.mends import vouched


class Checked(NamedTuple):
    rules: Rules
    """With problems, only as much as could be made out: it can be read, but never played."""
    problems: list[Problem]
    uses: Uses


class _Checking(Checking):
    def term(self, scope: Scope, node: tree.Expression, wanted: Type | None) -> Term:
        return expressions.term(scope, node, wanted)

    def block(self, scope: Scope, lines: Iterable[tree.Statement]) -> Body:
        return statements.block(scope, lines)


def check(
    linked: Linked,
    players: int | None = None,
    chosen: Mapping[str, OptionValue] | None = None,
    with_scenarios: Sequence[tree.Declaration] = (),
) -> Rules:
    """The checked rules, or a RulesError with every problem that they have."""
    rules, problems, _ = examine(linked, players, chosen, with_scenarios)
    if problems:
        raise RulesError(with_blame(linked, problems, players, chosen))
    return rules


def with_blame(
    linked: Linked,
    problems: list[Problem],
    players: int | None = None,
    chosen: Mapping[str, OptionValue] | None = None,
) -> list[Problem]:
    """Those that a variant causes in its base are moved to the line that causes them."""
    return _tidy(blamed(linked, problems, lambda part: examine(part, players, chosen)[1]))


def examine(
    linked: Linked,
    players: int | None = None,
    chosen: Mapping[str, OptionValue] | None = None,
    with_scenarios: Sequence[tree.Declaration] = (),
) -> Checked:
    checking = run(linked, players, chosen, with_scenarios)
    return Checked(checking.rules, checking.problems, checking.uses)


@room_for_deep_rules
def run(
    linked: Linked,
    players: int | None = None,
    chosen: Mapping[str, OptionValue] | None = None,
    with_scenarios: Sequence[tree.Declaration] = (),
    has_borders: bool = False,
) -> Checking:
    """The checker as it stands at the end, with all that it has found out."""
    rules = Rules(linked.title, linked.start or NOWHERE, linked.limits)
    checking = _Checking(linked, rules, list(linked.problems), linked.uses.copy())
    checking.has_borders = has_borders
    if linked.heading == "library":
        message = "This file is a library, so it cannot be played by itself."
        checking.report("wrong-file", rules.span, message, "Check a game that uses it.")
        return evolve(checking, problems=_tidy(checking.problems))
    try:
        _components(checking, players, chosen or {})
        _play(checking, with_scenarios)
    except borders.Wanted:
        return run(linked, players, chosen, with_scenarios, has_borders=True)
    except RulesError as refusal:
        if refusal.problems[-1].code == "too-many-problems":
            return evolve(checking, problems=list(refusal.problems))
        checking.problems += refusal.problems
    # What a badly written line means is only a guess, so nothing more is said about it.
    guessed = {(problem.file, problem.line) for problem in linked.problems}
    further = [p for p in checking.problems if (p.file, p.line) not in guessed or p.line == 1]
    further = [
        evolve(p, suggestion=str(p.suggestion))
        if guessed & {(p.file, n) for n, _ in p.mends}
        else p
        for p in further
    ]
    rules.warnings = _tidy(rules.warnings)[:MOST_PROBLEMS]
    return evolve(checking, problems=_tidy([*linked.problems, *vouched(further)]))


def scope_after(linked: Linked, rules: Rules) -> Scope:
    """Where to work out further constants of rules that have been checked."""
    return Scope(_Checking(linked, rules, [], Uses(), has_borders=True), linked.game)


def _tidy(problems: Iterable[Problem]) -> list[Problem]:
    """In file order, and once each, though a rule is checked for every way that it is called."""
    once = {(p.file, p.line, p.column, p.code): p for p in reversed(list(problems))}
    return [once[key] for key in sorted(once)]


def _components(checking: Checking, players: int | None, chosen: Mapping[str, OptionValue]) -> None:
    linked, components = checking.linked, checking.components
    options.seat_players(checking, players)
    attach_hooks(checking)
    attach_companions(checking)
    _offer_values(checking, types.DIRECTION)
    for symbol in linked.declared("kind"):
        _kind(checking, symbol)
    options.settle_all(checking, chosen)
    for symbol in linked.declared("board"):
        boards.declare(Scope(checking, symbol.home), symbol)
    widest = max((board.width for board in components.boards if board.sides), default=0)
    components.column_kind.values = tuple(islice(boards.column_letters(checking), widest))
    if checking.has_borders:
        borders.lay_out(checking)
    _offer_values(checking, components.column_kind)
    pieces.declare_all(checking)
    zones.declare_all(checking)


def _kind(checking: Checking, symbol: Symbol) -> None:
    values: dict[str, Span] = {}
    for name in symbol.declaration.traits[0].operands:
        assert isinstance(name, tree.Name)
        if name.text in values:
            checking.report("declared-twice", name.span, f"`{name.text}` is in this list twice.")
        values.setdefault(name.text, name.span)
    kind = checking.meanings[symbol] = ValueKind(
        symbol.name.text, tuple(values), tuple(values.values())
    )
    checking.components.value_kinds.append(kind)
    checking.kinds[kind] = symbol
    _offer_values(checking, kind)


def _offer_values(checking: Checking, kind: ValueKind) -> None:
    for value in kind.values:
        checking.values.setdefault(value, []).append(kind)


def _play(checking: Checking, with_scenarios: Sequence[tree.Declaration]) -> None:
    linked, rules = checking.linked, checking.rules
    endings.declare_all(checking)
    for name in ("setup", "round", "turn"):
        symbol = linked.game.find(name)
        if symbol and symbol.word == "phase":
            checking.uses.needed.add(symbol.span)
            if phase := instance(Scope(checking, symbol.home), symbol, symbol.name, {}):
                rules.phases[name] = phase
    if "turn" not in rules.phases and not linked.game.excuses("turn"):
        remedy = "Add a `turn:` line, and under it what a player does."
        checking.report("no-turn", rules.span, "What happens in a turn of this game?", remedy)
    endings.fill_all(checking)
    for declaration, home in linked.lines("no advice"):
        scope = Scope(checking, home)
        rules.advice &= not constants.number(scope, condition(scope, declaration.condition))
    looks.check_all(checking)
    words.check_all(checking)
    warnings.give_all(checking)
    rules.scenarios = [scenarios.check(checking, scenario) for scenario in with_scenarios]
    _check_secrets(checking)
    if not checking.problems:
        foresight.check_all(checking)
    _check_unreached(checking)
    _check_cards(checking)
    for waiver, _ in linked.lines("waive"):
        if waiver.name.text not in checking.requirements and not linked.game.excuses(
            waiver.name.text
        ):
            advice = did_you_mean(waiver.name.text, checking.requirements)
            message = f"No `require` is called `{waiver.name.text}`."
            checking.report("unknown-name", waiver.name.span, message, advice)


def _check_secrets(checking: Checking) -> None:
    rules = checking.rules
    if checking.asks_who_knows:
        showing.keep_knowing_out_of_play(checking)
    if rules.has_secrets and not checking.problems:
        rules.secrecy = flow.trace(rules)
        rules.warnings += rules.secrecy.untold.values()


def _check_unreached(checking: Checking) -> None:
    """What nothing calls has no argument types, but its names can still be checked."""
    reached = {key[0] for key in checking.instances}
    played = list(checking.rules.procedures)
    for symbol in checking.linked.declared("define", "to", "action"):
        if symbol in reached or symbol.span.source.in_library:
            continue
        scope = Scope(checking, symbol.home)
        pairs = zip(symbol.declaration.parameter_names, symbol.declaration.parameters, strict=True)
        given = [
            (n.text, unknown(n.span)) for n, p in pairs if symbol.word != "action" or not p.source
        ]
        if symbol.word == "define":
            calls.applied(
                scope, symbol, symbol.name, tuple(value for _, value in given), symbol.span
            )
        else:
            instance(scope, symbol, symbol.name, dict(given))
    checking.rules.procedures = played


def _check_cards(checking: Checking) -> None:
    for target, hooks in checking.hooks.items() if not checking.problems else ():
        for card in (t for hook in hooks for t in hook.declaration.traits if t.word == "card"):
            is_there = card.span.text[1:-1] in checking.designs
            if (
                is_there
                and card.span not in checking.cards_met
                and target.span in checking.uses.needed
            ):
                message = f"`{target.name.text}` is never given {card.span.text}."
                advice = f"To test for it elsewhere, write `when ... has {card.span.text}`."
                checking.report("bad-hook", card.span, message, advice)
