"""Where a variant's line cannot be read, point to the base's names that it seems to be about."""

from __future__ import annotations

import re

from attrs import evolve

from rulelang.link.namespaces import Namespace, Symbol
from rulelang.problems import Problem, Span, listing, rewriting
from rulelang.syntax.tree import Attribute, Declaration, Expression, Literal

_MOST_NAMED = 5


def with_names(
    problem: Problem,
    symbols: list[Symbol],
    game: Namespace,
    labels: list[tuple[Declaration, Namespace]],
) -> Problem:
    if problem.code not in ("syntax", "unknown-keyword"):
        return problem
    spaced_labels = [
        (about, text)
        for label, _ in labels
        if (about := label.operand("of")) and label.value
        if " " in (text := label.value.span.text.strip('"'))
    ]
    if spaced := _spaced_name(problem.span, symbols, spaced_labels):
        place, name = spaced
        advice = rewriting(place, name, "The rules call that `{}`.")
        return Problem(problem.code, place, "A name is one word, with no spaces.", advice)
    if problem.mends:
        return problem
    line = problem.span.line_text
    words = re.findall(r"\w+", re.sub(r'".*?"|#.*', "", line))
    first = game.find(words[0]) if words and not line[0].isspace() else None
    if first and first.word == "define" and first.declaration.value:
        value, start = first.declaration.value.span.text, f"replace define {words[0]} ="
        advice = f"To give it another value, write a line like this:\n{start} {value}"
        if "player" in words:
            advice = "To give each player their own, write a line like this:\n"
            advice += f"{start} if player is seat(1) then {value} else ..."
        return evolve(problem, suggestion=advice)
    stems = {word.lower().removesuffix("s") for word in words if len(word) > 3} - {"player"}
    found = [
        (len(stems & {part.removesuffix("s") for part in s.name.text.split("_")}), _form(s))
        for s in symbols
        if s.word == "define"
        and not s.span.source.in_library
        and s.name.text not in words
        and not isinstance(s.declaration.value, Literal)
    ]
    names = [f"`{form}`" for shared, form in sorted(found, reverse=True)[:_MOST_NAMED] if shared]
    helps = [f"This game has {listing(names)}, which may help."] if names else []
    for about, text in spaced_labels:
        if isinstance(about, Attribute) and text in line:
            helps.append(f"A {about.base.span.text}'s {text} is its column `.{about.name.text}`.")
    return evolve(problem, suggestion="\n".join(filter(None, [problem.suggestion, *helps])) or None)


def _spaced_name(
    span: Span, symbols: list[Symbol], labels: list[tuple[Expression, str]]
) -> tuple[Span, str] | None:
    """A name that is written with spaces, or as the table shows it."""
    own = [s.name.text for s in symbols if not s.span.source.in_library]
    spoken = {name.replace("_", " "): name for name in own if "_" in name}
    spoken |= {text: about.span.text for about, text in labels if about.span.text in own}
    line = re.sub(r'".*?"|#.*', lambda found: "#" * len(found[0]), span.line_text).replace("’", "'")
    for words in sorted(spoken, key=len, reverse=True):
        found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", line, re.IGNORECASE)
        # At the left edge stands a keyword, never a name.
        if found and 0 < found.start() < span.column <= found.end() + 2:
            place = span._replace(column=found.start() + 1, length=len(words))
            return place, spoken[words]
    return None


def _form(symbol: Symbol) -> str:
    parameters = ", ".join(name.text for name in symbol.declaration.parameter_names)
    return f"{symbol.name.text}({parameters})" if parameters else symbol.name.text
