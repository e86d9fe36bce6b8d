"""What can go wrong, as data: a mistake in the rules, or a move that they refuse."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from attrs import field, frozen


class Source:
    """The text of one rule file, under the name that messages and records call it."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self.lines = text.split("\n")
        self.owner = name
        """The rule file that answers for it. That of a sheet is the one that reads it."""

    @property
    def in_library(self) -> bool:
        return self.name.startswith("stdlib:")

    @property
    def is_shipped(self) -> bool:
        """Whether it comes with rulelang, so that nobody should be told to edit it."""
        return self.name.startswith(("stdlib:", "games:"))

    def column(self, span: Span) -> int:
        return span.column

    def place(self, span: Span) -> str:
        return f"{self.name}:{span.line}:{span.column}"

    def __repr__(self) -> str:
        return f"Source({self.name!r})"


class Span(NamedTuple):
    """A stretch of one line. Lines and columns count from 1."""

    source: Source
    line: int = 1
    column: int = 1
    length: int = 0

    def through(self, last: Span) -> Span:
        """From here to the end of `last`, or to the end of this line if `last` is on another."""
        if last.line == self.line:
            return self._replace(length=last.column + last.length - self.column)
        return self._replace(length=len(self.line_text.rstrip()) - self.column + 1)

    @property
    def end(self) -> Span:
        """The empty place just behind it."""
        return self._replace(column=self.column + self.length, length=0)

    @property
    def to_line_end(self) -> Span:
        return self._replace(length=len(self.line_text.rstrip()) - self.column + 1)

    @property
    def line_text(self) -> str:
        lines = self.source.lines
        return lines[self.line - 1] if self.line <= len(lines) else ""

    @property
    def text(self) -> str:
        return self.line_text[self.column - 1 : self.column - 1 + self.length]

    def __str__(self) -> str:
        return self.source.place(self)


NOWHERE = Span(Source("rulelang", ""))
MOST_PROBLEMS = 100
_MOST_COMPARED = 500
_EXCERPT_WIDTH = 100


class Advice(str):
    """A suggestion that an editor can carry out."""

    edits: tuple[tuple[Span | str, str], ...] = ()
    """What to put in each place. Words stand for where the problem's own span has them."""


def mending(words: str, *edits: tuple[Span | str, str]) -> str:
    advice = Advice(words)
    advice.edits = edits
    return advice


def rewriting(span: Span, text: str, words: str = "Write `{}`.") -> str:
    """The advice to put `text` in the place of `span`."""
    return mending(words.replace("{}", text), (span, text))


class Mend(NamedTuple):
    """What takes the place of one line of a problem's file. It may be several lines."""

    line: int
    text: str


@frozen
class Problem:
    """One mistake in the rules, or one warning about them."""

    code: str
    span: Span
    message: str
    suggestion: str | None = None
    chain: tuple[str, ...] = ()
    """For a fault during play: the steps that led there, innermost first."""
    warning: bool = field(default=False, kw_only=True)

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.source.column(self.span)

    @property
    def mends(self) -> tuple[Mend, ...]:
        """The lines that carry out the suggestion, if it is exact."""
        source, lines = self.span.source, dict[int, str]()
        edits = self.suggestion.edits if isinstance(self.suggestion, Advice) else ()
        placed = [(self._find(at) if isinstance(at, str) else at, text) for at, text in edits]
        found = [(at, text) for at, text in placed if at and at.source is source]
        if len(found) < len(edits) or source.owner != source.name:
            return ()
        for at, text in sorted(found, key=lambda edit: -edit[0].column):
            old = lines.get(at.line, at.line_text)
            margin = old[: len(old) - len(old.lstrip())]
            new = text.replace("\n", f"\n{margin}")
            lines[at.line] = old[: at.column - 1] + new + old[at.column - 1 + at.length :]
        return tuple(Mend(line, text.rstrip()) for line, text in sorted(lines.items()))

    def _find(self, words: str) -> Span | None:
        found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", self.span.text)
        return found and self.span._replace(column=self.column + found.start(), length=len(words))

    def as_data(self) -> dict[str, object]:
        """Ready for JSON."""
        return {
            "file": self.file,
            "line": self.line,
            "column": self.column,
            "length": self.span.length,
            "code": self.code,
            "message": self.message,
            "suggestion": self.suggestion,
            "mends": [mend._asdict() for mend in self.mends],
        }

    def __str__(self) -> str:
        label = "Warning: " if self.warning else ""
        lines = [f"{self.span}: {label}{self.message}", *_excerpt(self.span)]
        if self.suggestion:
            lines += [f"   {line}" for line in self.suggestion.split("\n")]
        lines += [f"   {link}" for link in self.chain]
        return "\n".join(printable(line) for line in lines)


def _excerpt(span: Span) -> list[str]:
    text = span.line_text.rstrip()
    if not text.strip():
        return []
    start = max(0, span.column - 1 - _EXCERPT_WIDTH // 2) if len(text) > _EXCERPT_WIDTH else 0
    lead = "..." if start else ""
    shown = text[start : start + _EXCERPT_WIDTH]
    before = (lead + text[start : span.column - 1]).expandtabs(4)
    marked = shown[span.column - 1 - start :][: span.length]
    more = "..." if start + _EXCERPT_WIDTH < len(text) else ""
    return [
        f"{span.line:>5} | {(lead + shown).expandtabs(4)}{more}",
        f"      | {' ' * text_width(before)}{'^' * max(1, text_width(marked))}",
    ]


def text_width(text: str) -> int:
    """How many columns of a terminal the text fills."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )


def printable(text: str) -> str:
    """The text with every character that could steer a terminal replaced by `?`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\u200d" else "?" for c in text)


class RulesError(Exception):
    """The author must act: the rules do not load, or went wrong during play."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n\n".join(str(problem) for problem in self.problems)


class IllegalMove(Exception):
    """The player must choose again. `requirement` names the `require` line that refused."""

    def __init__(self, reason: str, requirement: str | None = None) -> None:
        super().__init__(reason, requirement)
        self.reason = reason
        self.requirement = requirement
        self.span: Span | None = None
        """Where that line stands."""

    def __str__(self) -> str:
        return self.reason


def give_up_if_many(problems: list[Problem]) -> None:
    """Nobody reads on after this many, and each suggestion takes time to find."""
    if len(problems) > MOST_PROBLEMS:
        *told, untold = sorted(problems, key=lambda p: (p.file, p.line))[: MOST_PROBLEMS + 1]
        message = f"There are more than {MOST_PROBLEMS} problems, so checking stops here."
        advice = "Mend those above, and check again."
        raise RulesError([*told, Problem("too-many-problems", untold.span, message, advice)])


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` is most likely a slip for."""
    import difflib

    wanted = word[:60].casefold().replace("_", " ")
    near = (name for name in candidates if name != word and len(name) <= 2 * len(wanted))
    by_folded = {name.casefold().replace("_", " "): name for name in islice(near, _MOST_COMPARED)}
    matches = difflib.get_close_matches(wanted, by_folded, n=1, cutoff=0.7)
    # Two letters that have changed places are most of a short word.
    swaps = (wanted[:n] + wanted[n : n + 2][::-1] + wanted[n + 2 :] for n in range(len(wanted)))
    return next((by_folded[match] for match in (*matches, *swaps) if match in by_folded), None)


def did_you_mean(word: str, candidates: Iterable[str], quote: str = "`") -> str | None:
    match = closest(word, candidates)
    if match is None:
        return None
    match = match.replace('"', "'") if quote == '"' else match
    return mending(f"Did you mean {quote}{match}{quote}?", (word, match))


def listing(items: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short when there are more than `most`."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, noun: str) -> str:
    """`1 cell`, `3 cells`"""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
