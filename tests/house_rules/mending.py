"""Do what the messages say."""

from functools import lru_cache

from rulelang.tools.diagnosis import problems_in

NAME = "mine.rules"


@lru_cache(1)
def problems_of(text, name=NAME):
    return problems_in(name, texts={name: text})


def mended(text, problem):
    lines = text.split("\n")
    for line, new in problem.mends:
        lines[line - 1] = new
    return "\n".join(lines)


def followed(text):
    """The text once every mistake that has a mended line is mended."""
    for _ in range(20):
        problem = next((p for p in problems_of(text) if p.mends and not p.warning), None)
        if problem is None:
            return text
        text = mended(text, problem)
    raise AssertionError(f"The mends go round in a circle:\n{text}")
