"""Find the line of a variant that makes its base go wrong."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache

from attrs import evolve

from rulelang.link.files import Files
from rulelang.link.linker import Linked, link
from rulelang.problems import Problem, RulesError

_MOST_TRACED = 12


def blamed(
    linked: Linked, problems: list[Problem], find: Callable[[Linked], Iterable[Problem]]
) -> list[Problem]:
    """Each problem in a base is moved to the first declaration with which `find` meets it."""

    @cache
    def met(edits: int) -> set[tuple[str, str]]:
        files = Files(linked.limits, linked.texts, only=True)
        try:
            return {
                (p.code, str(p.span)) for p in find(link(linked.name, files, linked.limits, edits))
            }
        except RulesError:
            return set()

    def moved(problem: Problem) -> Problem:
        key, counts = (problem.code, str(problem.span)), range(len(linked.edits))
        edits = bisect_left(counts, True, key=lambda count: key in met(count))
        cause = linked.edits[edits - 1]
        if edits == 0 or cause.span.source.name == problem.span.source.owner:
            return problem
        message = f"With this, the base game no longer works. {problem.message}"
        advice = f"That is in {problem.span}: {problem.span.line_text.strip()}\n"
        advice += "Take this back, or `replace` that rule too, here in the variant."
        return evolve(problem, span=cause.span, message=message, suggestion=advice, chain=())

    own = {linked.name, *(edit.span.source.name for edit in linked.edits[-1:])}
    in_base = [
        p
        for p in problems
        if linked.edits
        and p.span.source.owner not in own
        and p not in linked.problems
        and p.code != "bad-setting"
        and not p.code.startswith(("limit-", "too-many"))
    ]
    return [p for p in problems if p not in in_base] + [*map(moved, in_base[:_MOST_TRACED])]
