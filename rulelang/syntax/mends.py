"""Offer a mend at a click only if the lines can be read once it is made."""

from __future__ import annotations

from itertools import islice

from attrs import evolve

from rulelang.problems import Problem, RulesError, Source
from rulelang.syntax.parser import parse

# Reading a long rule again for each of its many mistakes would take too long.
_MOST_TRIED = 10
_MOST_LETTERS = 3000


def vouched(problems: list[Problem]) -> list[Problem]:
    """The problems, whose advice is only words where carrying it out would not help."""
    tried = islice((n for n, problem in enumerate(problems) if problem.mends), _MOST_TRIED)
    useless = {n for n in tried if not _may_help(problems[n])}
    return [
        evolve(problem, suggestion=str(problem.suggestion)) if n in useless else problem
        for n, problem in enumerate(problems)
    ]


def _may_help(problem: Problem) -> bool:
    lines, mends = problem.span.source.lines, problem.mends
    start, stop = _declarations_around(lines, mends[0].line, mends[-1].line)
    old, changed = lines[start:stop], dict(mends)
    if sum(len(line) + 1 for line in old) > _MOST_LETTERS:
        return True
    new = [changed.get(number, line) for number, line in enumerate(old, start + 1)]
    try:
        left = _unreadable(new)
        if mends[0].line - start in left:
            return False
        return not left or len(left) <= len(_unreadable(old))
    except RulesError:
        return False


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
