"""Try the setup with other numbers of players, to find those for which pieces run short."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from attrs import evolve

from rulelang.check.checker import check
from rulelang.link.blame import blamed
from rulelang.link.linker import Linked
from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model.rules import OptionValue, Rules
from rulelang.problems import Problem, RulesError, counted

_SEEDS = (1, 2, 3)
_MOST_STEPS = 300_000


def warnings(
    linked: Linked, rules: Rules, options: Mapping[str, OptionValue] | None
) -> list[Problem]:
    if not _depends_on_seats(rules):
        return []
    counts = rules.player_counts
    for players in dict.fromkeys((counts[-1], counts[0])):
        if found := _shortage(linked, players, options):
            for fewer in reversed(counts[: counts.index(players)]):
                if not (also := _shortage(linked, fewer, options)):
                    break
                players, found = fewer, also
            return [_warning(linked, players, options, found[0])]
    return []


def _warning(
    linked: Linked, players: int, options: Mapping[str, OptionValue] | None, fault: Problem
) -> Problem:
    span = blamed(linked, [fault], lambda part: _shortage(part, players, options))[0].span
    message = f"With {counted(players, 'player')}, setting up can fail. {fault.message}"
    advice = "Add pieces, hand out fewer, or change how many can play."
    if fault.code != "too-few":
        advice = "`rulelang fuzz` finds a game in which it does."
    advice += f"\nIt fails in {fault.span}: {fault.span.line_text.strip()}" * (span != fault.span)
    return Problem("setup-fails", span, message, advice, warning=True)


def _lines(rules: Rules) -> Iterator[s.Statement]:
    procedures = [rules.phases[name] for name in ("setup", "round") if name in rules.phases]
    for procedure in procedures:
        procedures += (callee for callee in set(procedure.callees) if callee not in procedures)
    return s.statements_of(procedures)


def _depends_on_seats(rules: Rules) -> bool:
    fields = (getattr(line, name) for line in _lines(rules) for name in line.__match_args__)
    terms = (field for field in fields if isinstance(field, t.Term))
    return any(isinstance(part, t.Seats | t.Seat) for term in terms for part in t.within(term))


def _shortage(
    linked: Linked, players: int, options: Mapping[str, OptionValue] | None
) -> list[Problem]:
    """A fault that one of a few tries runs into before the first turn."""
    from rulelang.play.game import Game
    from rulelang.play.playouts import play_out

    try:
        rules = check(linked, players, options)
        rules.limits = evolve(rules.limits, turns=0, steps=_MOST_STEPS, decisions=200)
        game = Game(linked.name, linked.texts, rules)
    except RulesError:
        return []
    for seed in _SEEDS:
        try:
            state = game.start(seed)
            if not state.over:
                play_out(state, seed, "interpreter")
        except RulesError as error:
            return [fault for fault in error.problems if not fault.code.startswith("limit-")]
    return []
