"""Every problem of a file that shows at once, or in a short trial."""

from __future__ import annotations

from collections.abc import Mapping

from rulelang.check.checker import check
from rulelang.limits import Limits, collector_paused
from rulelang.link.files import Files, locate
from rulelang.link.linker import Linked, link
from rulelang.lower.routines import lower
from rulelang.model.rules import OptionValue, Rules
from rulelang.model.secrecy import Reach
from rulelang.problems import Problem, RulesError
from rulelang.tools import setups


def problems_in(
    file: str,
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    texts: Mapping[str, str] | None = None,
) -> list[Problem]:
    """The mistakes and warnings of a file, of those it builds on and of its scenarios, in order.

    `texts` stand in for the files of those names, which need not be saved.
    """
    limits = Limits()
    files = Files(limits, texts)
    try:
        with collector_paused():
            linked = link(file if file in (texts or {}) else locate(file), files, limits)
            found = _checked(linked, players, options)
        found = sorted(found, key=lambda problem: (problem.file, problem.line))
    except RulesError as error:
        found = list(error.problems)
    # A wrong guess may be the cause of the rest, so it comes first.
    return files.guesses + found


def _checked(
    linked: Linked, players: int | None, options: Mapping[str, OptionValue] | None
) -> list[Problem]:
    if linked.heading == "library":
        return linked.problems
    try:
        rules = check(linked, players, options)
        program, problems = lower(rules, False), list(rules.warnings)
        if rules.markings or any(text.terms for text in rules.words.values()):
            from rulelang.play.glossary import Glossary

            problems += Glossary(program).problems
        problems += _tried(linked, rules, players, options)
    except RulesError as error:
        problems = list(error.problems)
    if linked.lines("scenario") and not any(p.code.startswith("limit-") for p in problems):
        from rulelang.play.scenarios import trials_of

        try:
            trials_of(linked)
        except RulesError as error:
            places = {(problem.file, problem.line, problem.column) for problem in problems}
            problems += [p for p in error.problems if (p.file, p.line, p.column) not in places]
    return problems


def _tried(
    linked: Linked, rules: Rules, players: int | None, options: Mapping[str, OptionValue] | None
) -> list[Problem]:
    if rules.span.source.is_shipped:
        return []
    found = setups.warnings(linked, rules, options)
    if not found and linked.heading == "variant":
        from rulelang.tools import trial

        found = trial.warnings(linked, players, options)
    if not found and (rules.secrecy.suspects or rules.secrecy.reach != Reach.PIECES):
        from rulelang.tools import secrets

        found = secrets.warnings(linked, rules)
    return found
