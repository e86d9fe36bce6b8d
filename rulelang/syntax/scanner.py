"""Text to an outline: logical lines of words, each with the lines indented under it.

Quotes, brackets and indentation are judged here, before the grammar sees anything, so that each
is blamed on its own line.
"""

from __future__ import annotations

import re
from itertools import islice, zip_longest
from typing import NamedTuple

from attrs import Factory, define

from rulelang.limits import Limits
from rulelang.problems import Problem, Source, Span, give_up_if_many, mending
from rulelang.syntax.forms import DECLARATIONS, STATEMENTS, WORDS

# `\w` leaves out the combining marks that many scripts need inside a word.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff\u0e31-\u0ecd\u200c\u3099\u309a"
_WORD = re.compile(
    rf"""[ \t]*(?:
      (?P<name>[^\W\d][\w{_MARKS}]*)
    | (?P<number>[0-9]+(?![\w]))
    | (?P<text>"[^"]*"|["“”„][^"“”]*["“”])
    | (?P<comment>\#.*)
    | (?P<unclosed>["“”„].*)
    | (?P<sign>[<>=!]=|[0-9]\w+|[^ \t])
    )""",
    re.VERBOSE,
)
_SIGNS = {"–": "-", "—": "-", "−": "-", "×": "*", "≤": "<=", "≥": ">=", "：": ":", "，": ","}
_CLOSERS = {"(": ")", "[": "]"}
_OPEN_ENDINGS = frozenset({"=", ",", "+", "-", "*", "and", "or", "then"})
_ONLY_IN_A_BODY = STATEMENTS.keys() - DECLARATIONS.keys()
_CONTINUATIONS = frozenset({"else", "and", "or", "then", "where", "when", "+", "-", "*", "/"})


class Word(NamedTuple):
    kind: str
    """name, number, text (in quotes), sign, or row (a whole line of a table)"""
    text: str
    span: Span


@define(eq=False)
class Line:
    """One statement or heading, however many lines of the file it runs over."""

    words: list[Word]
    indent: int
    children: list[Line] = Factory(list)
    broken: bool = False
    """Already reported: it is kept for the names that it introduces."""

    @property
    def span(self) -> Span:
        return self.words[0].span.through(self.words[-1].span)

    @property
    def is_row(self) -> bool:
        return self.words[0].kind == "row"

    @property
    def takes_a_picture(self) -> bool:
        return self.words[0].text == "arrange" and len(self.words) > 1


def after(word: Word) -> Span:
    """The place just behind a word."""
    return word.span._replace(column=word.span.column + word.span.length, length=1)


def scan(
    source: Source, line: int, start: int = 0, end: int | None = None, most: int | None = None
) -> list[Word]:
    """The words of one line of the file, or of part of it, with its comment if it has one."""
    text = source.lines[line - 1][:end].rstrip()
    if not start and text.lstrip().startswith("|"):
        row = text.lstrip()
        return [Word("row", row, Span(source, line, len(text) - len(row) + 1, len(row)))]
    words = []
    for match in islice(_WORD.finditer(text, start), most):
        kind = match.lastgroup or "sign"
        found = match[kind]
        span = Span(source, line, match.start(kind) + 1, len(found))
        words.append(Word(kind, _SIGNS.get(found, found), span))
    return words


def outline(source: Source, problems: list[Problem], limits: Limits | None = None) -> list[Line]:
    """The file's declarations, each holding the lines under it."""
    lines = _join(_file_lines(source, problems, limits or Limits()))
    for line in lines:
        if not line.broken and (problem := _unbalanced(line.words)):
            problems.append(problem)
            give_up_if_many(problems)
            line.broken = True
    return _nest(lines, problems)


def _file_lines(source: Source, problems: list[Problem], limits: Limits) -> list[Line]:
    lines = []
    first_indented: tuple[str, int] | None = None
    mixed = False
    # Counting each word and cell as an operation refuses a huge file before it is parsed.
    room = limits.operations
    for number, text in enumerate(source.lines, 1):
        found = scan(source, number, most=room + 1) if text else []
        words = [word for word in found if word.kind != "comment"]
        if not words:
            continue
        room -= text.count("|") if words[0].kind == "row" else len(words)
        if room < 0:
            limits.refuse("operations", words[0].span)
        margin = text[: words[0].span.column - 1]
        if margin and not mixed:
            first_indented = first_indented or (margin[0], number)
            if mixed := bool(margin.strip(first_indented[0])):
                problems.append(
                    _mixed_margin(Span(source, number, 1, len(margin)), *first_indented)
                )
        lines.append(Line(words, len(margin.expandtabs(4))))
    return lines


def _mixed_margin(span: Span, usual: str, since: int) -> Problem:
    used, other = ("tabs", "spaces") if usual == "\t" else ("spaces", "a tab")
    message = f"This line is indented with {other}, but line {since} is indented with {used}."
    if span.line == since:
        message = "This line is indented with both tabs and spaces."
    advice = "Editors differ on how wide a tab is, so use only spaces or only tabs in one file."
    return Problem("mixed-indentation", span, message, advice)


def _join(lines: list[Line]) -> list[Line]:
    joined: list[Line] = []
    depth = 0
    for line in lines:
        if joined and _continues(joined[-1], line, depth):
            joined[-1].words += line.words
        else:
            joined.append(line)
            depth = 0
        signs = [word.text for word in line.words if word.kind == "sign"]
        depth += sum((sign in ("(", "[")) - (sign in (")", "]")) for sign in signs)
    return joined


def _continues(before: Line, line: Line, open_brackets: int) -> bool:
    last, first = before.words[-1], line.words[0]
    if before.is_row or line.is_row or last.kind == "unclosed":
        return False
    if open_brackets > 0 and first.text in (")", "]"):
        return True
    if line.indent <= before.indent:
        return False
    if last.text == ":":
        keyword = before.words[before.words[0].text == "replace"].text
        return keyword in (*WORDS, "score") and (first.kind == "text" or first.text == "if")
    if first.text == "else" and line.words[-1].text == ":":
        return False
    return (
        open_brackets > 0
        or last.text in _OPEN_ENDINGS
        or first.text in _CONTINUATIONS
        or first.kind == "text"
        or (first.text == "for" and line.words[-1].text != ":")
    )


def _unbalanced(words: list[Word]) -> Problem | None:
    opened: list[Word] = []
    for word in words:
        if word.kind == "unclosed":
            advice = 'End it with a `"` on the same line.'
            return Problem("unclosed-quote", word.span, "This quote is never closed.", advice)
        if word.kind != "sign":
            continue
        if word.text in _CLOSERS:
            opened.append(word)
        elif word.text in _CLOSERS.values():
            if not opened:
                message = f"This `{word.text}` closes nothing."
                return Problem(
                    "stray-bracket", word.span, message, "Remove it, or open it earlier."
                )
            if _CLOSERS[opened[-1].text] != word.text:
                message = f"This `{word.text}` does not match the `{opened[-1].text}` before it."
                advice = f"Write `{_CLOSERS[opened[-1].text]}` to close that one."
                return Problem("unclosed-bracket", word.span, message, advice)
            opened.pop()
    if not opened:
        return None
    bracket = opened[-1]
    message = f"This `{bracket.text}` is never closed."
    return Problem("unclosed-bracket", bracket.span, message, f"Add a `{_CLOSERS[bracket.text]}`.")


def _nest(lines: list[Line], problems: list[Problem]) -> list[Line]:
    top = Line([], -1)
    path = [top]
    ragged: set[tuple[Line, int]] = set()
    for at, (line, below) in enumerate(zip_longest(lines, lines[1:])):
        if below and (indent := _lost_indent(path, line, below)):
            problems.append(not_indented(line.words[0].span))
            line.indent = indent
        if line.is_row and len(path) > 1:
            # Rows belong to the heading above them wherever they start.
            (path[-1] if path[-1].takes_a_picture else path[1]).children.append(line)
            continue
        while line.indent <= path[-1].indent:
            path.pop()
        parent = path[-1]
        expected = parent.children[0].indent if parent.children else line.indent
        if line.indent < expected and _is_outvoted(parent, lines, at):
            problems.append(_ragged(parent.children[0], line, parent))
            parent.children[0].indent = line.indent
        elif line.indent != expected:
            if (parent, line.indent) not in ragged:
                problems.append(_ragged(line, parent.children[0], parent))
            ragged.add((parent, line.indent))
            if line.words[-1].text != ":":
                line.indent = expected
        parent.children.append(line)
        path.append(line)
    return top.children


def _is_outvoted(parent: Line, lines: list[Line], at: int) -> bool:
    """Whether the first line is the odd one: a later line, or the edge, agrees with the second."""
    first, second = parent.children[0], lines[at]
    if first is not lines[at - 1] or first.words[-1].text == ":":
        return False
    later = (lines[n].indent for n in range(at + 1, len(lines)))
    return next((n for n in later if n <= second.indent), 0) == second.indent


def _lost_indent(path: list[Line], line: Line, below: Line) -> int:
    """Where a line at the left edge belongs, if it is in the middle of a rule; else 0."""
    above = path[-1]
    if line.indent or not below.indent or len(path) < 2 or path[1].words[-1].text != ":":
        return 0
    if line.words[0].text not in _ONLY_IN_A_BODY:
        return 0
    opens = line.words[-1].text == ":"
    if above.words[-1].text == ":" and line.words[0].text != "else":
        indent = (above.indent + below.indent) // 2 if opens else below.indent
        return indent if indent > above.indent else 2 * above.indent
    fitting = [outer.indent for outer in path[2:] if outer.indent + opens <= below.indent]
    return max(fitting, default=0)


def not_indented(span: Span) -> Problem:
    advice = "Indent it under `setup:`, `turn:` or the rule that it belongs to."
    return Problem("misplaced-line", span, "This line cannot stand at the left edge.", advice)


def _ragged(line: Line, model: Line, parent: Line) -> Problem:
    first, other = line.words[0].span, model.words[0].span
    advice = f"Start it exactly under the line that it goes with, such as line {other.line}."
    is_in_a_body = not model.is_row and (not parent.words or parent.words[-1].text == ":")
    if line.words[-1].text != ":" and is_in_a_body:
        margin = first._replace(column=1, length=first.column - 1)
        advice = mending(advice, (margin, other.line_text[: other.column - 1]))
    others = "any line above" if other.line < first.line else "the lines below"
    message = f"This line does not line up with {others} it."
    return Problem("bad-indentation", first, message, advice)
