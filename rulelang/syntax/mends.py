"""Offer a mend at a click only if the lines can be read once it is made."""

from __future__ import annotations

from itertools import islice

from attrs import evolve

from rulelang.problems import Problem, RulesError, Source
from rulelang.syntax.parser import parse

_MOST_LETTERS = 5000


def vouched(problem: Problem) -> Problem:
    """The problem, whose advice is only words if carrying it out would not help."""
    if not (mends := problem.mends):
        return problem
    lines = problem.span.source.lines
    start, stop = _declarations_around(lines, mends[0].line, mends[-1].line)
    old, changed = lines[start:stop], dict(mends)
    # Reading a long table or rule again for each of its mistakes would take too long.
    if sum(len(line) + 1 for line in old) > _MOST_LETTERS:
        return problem
    new = [changed.get(number, line) for number, line in enumerate(old, start + 1)]
    try:
        left = _unreadable(new)
        helps = not left or (
            mends[0].line - start not in left and len(left) <= len(_unreadable(old))
        )
    except RulesError:
        helps = False
    return problem if helps else evolve(problem, suggestion=str(problem.suggestion))


def _declarations_around(lines: list[str], first: int, last: int) -> tuple[int, int]:
    """As a slice. It has those above and below too, since a mended line may join them."""

    def begins_one(index: int) -> bool:
        return lines[index][:1].isalpha()

    above = filter(begins_one, range(first - 2, 0, -1))
    below = filter(begins_one, range(last, len(lines)))
    return next(above, 0), next(islice(below, 1, None), len(lines))


def _unreadable(lines: list[str]) -> set[int]:
    problems: list[Problem] = []
    parse(Source("", "\n".join(lines)), problems)
    return {problem.line for problem in problems if problem.code != "empty-body"}
