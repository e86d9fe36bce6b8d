"""Cut a rule text down for as long as it goes wrong in the same way."""

import re
import time
import traceback
from contextlib import suppress

from hypothesis import Phase, note, settings

from tests.profile import size

_LEAVES = ("1", "yes", "[1]", "seat(1)", "first(grid)", "east", "pile", "apple", "players")


def symptom(check, text):
    """Where `check` fails on the text, or None."""
    try:
        check(text)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        first = getattr(error, "problems", [None])[0]
        return type(error).__name__, frame.name, frame.line, first and first.message[-20:]
    return None


def _without_lines(text, at):
    lines = text.split("\n")
    if at < len(lines):
        indent, end = len(lines[at]) - len(lines[at].lstrip()), at + 1
        while end < len(lines) and lines[end].startswith(" " * (indent + 1)):
            end += 1
        yield "\n".join(lines[:at] + lines[end:])
        if indent and end > at + 1:
            yield "\n".join(lines[:at] + [line[4:] for line in lines[at + 1 : end]] + lines[end:])


def _groups(text):
    """Each bracketed part with the name before it, outermost first."""
    opened, found = [], []
    for sign in re.finditer(r"\w*\(|\)", text):
        if sign[0] != ")":
            opened.append(sign.start())
        elif opened:
            found.append((opened.pop(), sign.end()))
    return sorted(found)


def _with_less_in_brackets(text, at):
    for start, end in _groups(text)[at : at + 1]:
        inner = [text[a:b] for a, b in _groups(text) if start < a and b < end]
        for part in (*_LEAVES, *inner[:4]):
            if len(part) < end - start:
                yield text[:start] + part + text[end:]


def reduced(check, text, seconds=15):
    wanted, deadline, before = symptom(check, text), time.monotonic() + seconds, None
    passes = [(_without_lines, "\n"), (_without_lines, "\n"), (_with_less_in_brackets, "(")]
    while text != before:
        before = text
        for smaller, counted in passes:
            for at in reversed(range(text.count(counted) + 1)):
                if time.monotonic() > deadline:
                    return text
                tries = (less for less in smaller(text, at) if symptom(check, less) == wanted)
                text = next(tries, text)
    return text


def holds(check, text):
    """Run the check; if it fails, Hypothesis shows a small text that fails likewise."""
    try:
        return check(text)
    except Exception:
        with suppress(Exception):
            note(reduced(check, text))
        raise


def examples(quick, long):
    """A smaller seed is no simpler a game, so `holds` does the shrinking."""
    return settings(max_examples=size(quick, long), phases=[Phase.generate])
