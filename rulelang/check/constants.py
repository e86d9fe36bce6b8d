"""Work out the values that size the game: copies, board sizes, faces, ranges.

They are lowered and run like any other, so a value means at load what it means in play.
"""

from __future__ import annotations

from attrs import evolve

from rulelang.check.scopes import Scope
from rulelang.interpreter import Interpreter
from rulelang.lower.routines import NotSettled, lower_constant
from rulelang.model import terms, types
from rulelang.model.components import Components
from rulelang.model.rules import Rules
from rulelang.model.terms import Constant, Term
from rulelang.runtime.ir import FAULT
from rulelang.runtime.notes import Note

_MOST_STEPS = 1_000_000
_STEPS_LIKE_AN_OPERATION = 100


def number(scope: Scope, term: Term, default: int = 0) -> int:
    """The value of a simple term; `default` after reporting that it has none yet."""
    found = _settled(scope, term)
    return default if found is None else found[0]


def numbers_in(scope: Scope, term: Term) -> range | None:
    """`first to last`, which may be far too long to list."""
    assert isinstance(term, terms.Range)
    first, last = _settled(scope, term.first, term), _settled(scope, term.last, term)
    return range(first[0], last[0] + 1) if first and last else None


def sequence(scope: Scope, term: Term) -> list[int]:
    """The items of a list, each of which makes a piece or a face."""
    limits = scope.checking.rules.limits
    if number(scope, terms.Count(types.NUMBER, term.span, term)) > limits.pieces:
        limits.refuse("pieces", term.span)
    return _settled(scope, term) or []


def _settled(scope: Scope, term: Term, whole: Term | None = None) -> list[int] | None:
    if terms.rests_on_a_mistake(term):
        return None
    if isinstance(term, Constant):
        return [term.value]
    try:
        program, operations = lower_constant(_before_play(scope), term)
    except NotSettled:
        message = "This must be settled before play, but it can change during the game."
        advice = "Use only numbers, options and `count(players)` here."
        scope.report("not-constant", (whole or term).span, message, advice)
        return None
    machine, found = Interpreter(program), list[int]()
    t = machine.table

    def hear(note: Note, words: list[int]) -> None:
        listed = range(words[0], sum(words))
        found.extend([t.lists[at] for at in listed] if term.type.is_many else words)

    machine.observer = hear
    status = machine.run(program.routines["constant"])
    steps = program.rules.limits.steps - t.fuel[0] + 20 * len(scope.components.squares)
    scope.checking.spend(
        term.span, operations + min(steps, _MOST_STEPS) // _STEPS_LIKE_AN_OPERATION
    )
    if status != FAULT:
        return found
    site = program.sites[t.fault[0]]
    message = site.message.format(t.fault[1], t.fault[2])
    if site.code == "limit-steps":
        message = "This takes too long to work out."
    scope.report("bad-constant", site.span, message)
    return None


def _before_play(scope: Scope) -> Rules:
    """The seats and the boards, with nothing on them."""
    rules, known = scope.checking.rules, scope.components
    bare = Components(known.seats, known.teams, boards=known.boards, squares=known.squares)
    bare.families = bare.usual_zones()
    longest = max(rules.limits.list_length, rules.limits.pieces)
    limits = evolve(rules.limits, steps=_MOST_STEPS, list_length=longest)
    return Rules(rules.title, rules.span, limits, bare)
