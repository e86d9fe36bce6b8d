"""Do what the messages say."""

from functools import lru_cache

from rulelang.editor import Document
from rulelang.tools.diagnosis import problems_in
from tests.profile import LONG

NAME = "mine.rules"


@lru_cache(1)
def problems_of(text, name=NAME):
    return problems_in(name, texts={name: text})


@lru_cache(1)
def mistakes_of(text, name=NAME):
    """An editor finds those that `check` does, without the trial games, which can only warn."""
    found = problems_of(text, name) if LONG else Document(name, text).problems()
    return [problem for problem in found if not problem.warning]


def mended(text, problem):
    lines = text.split("\n")
    for line, new in problem.mends:
        lines[line - 1] = new
    return "\n".join(lines)


def followed(text):
    """The text once every mistake that has a mended line is mended."""
    for _ in range(20):
        problem = next((p for p in mistakes_of(text) if p.mends), None)
        if problem is None:
            return text
        text = mended(text, problem)
    raise AssertionError(f"The mends go round in a circle:\n{text}")
