"""Guess the small edit that a line needs. A guess counts only if the grammar takes the result."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulelang.problems import Problem, Source, Span, closest, mending
from rulelang.syntax.forms import FORMS
from rulelang.syntax.grammar import Stuck, grammar
from rulelang.syntax.scanner import Word, after, scan

_OTHER_OPENINGS = {
    "else if": "elif elseif elsif",
    "else": "otherwise",
    "give": "return",
    "stop": "break",
    "say": "print tell announce",
    "move": "put place",
    "for each": "for foreach each",
    "let": "var",
    "if": "when",
    "track": "tracker counter var",
    "die": "dice",
    "to": "def function step",
    "use": "import include",
}
_OTHER_SPELLINGS = {
    "is": "= | == | == = | equals | is equal to | are",
    "is not": "!= | < > | isn ' t | is not equal to",
    ">": "is greater than | is more than | greater than | more than | is > | is above",
    "<": "is less than | is fewer than | less than | fewer than | is < | is below",
    ">=": "is at least | at least | = > | is >=",
    "<=": "is at most | at most | = < | is <=",
    "and": "& & | &",
    "not": "!",
    "mod": "%",
    "has": "contains | have",
    "has no": "does not have | doesn ' t have",
    "to": "= | - | . . | into | onto | on | in",
    "=": "to | : | be | is",
    ":": "= | ;",
    "when": "if",
    "by": "x | *",
    "for each": "per | for every",
    "from": "of",
    "wins": "win",
    "loses": "lose",
}
_SPELLINGS = sorted(
    [(["|", "|"], "or")]
    + [(w.split(), right) for right, wrong in _OTHER_SPELLINGS.items() for w in wrong.split(" | ")],
    key=lambda pair: -len(pair[0]),
)
_FUNCTIONS = ("count", "top", "bottom", "first", "last", "next", "previous", "seat", "random")
_LONGEST_LINE = 80


class _Edit(NamedTuple):
    """Put `text` in the place of the words from `first` up to `last`."""

    first: int
    last: int
    text: str
    code: str
    message: str
    advice: str | None = None


def repair(words: list[Word], stuck: Stuck, start: str) -> tuple[Problem, list[Word]] | None:
    """What is wrong with the line, and the words that were probably meant."""
    for guesses in (_doubled, _opening, _line_end, _spelling, _left_out, _from_english, _misspelt):
        for edit in guesses(words, stuck, start):
            wrong = words[edit.first : edit.last]
            span = wrong[0].span.through(wrong[-1].span) if wrong else _gap(words, edit.first)
            new = [word._replace(span=span) for word in scan(Source("", edit.text), 1)]
            meant = [*words[: edit.first], *new, *words[edit.last :]]
            if _good_enough(meant, start, edit):
                advice = edit.advice or f"Write it like this: {_rewritten(words, edit)}"
                colon = "" if grammar().takes(meant, start) else ":"
                if words[0].span.line == words[-1].span.line:
                    whole = words[0].span.through(words[-1].span)
                    advice = mending(advice, (whole, _rewritten(words, edit, cut=False) + colon))
                return Problem(edit.code, span, edit.message, advice), meant
    return None


def _good_enough(meant: list[Word], start: str, edit: _Edit) -> bool:
    """A missing colon is often a line's second mistake, and must not hide the first."""
    colon = Word("sign", ":", meant[-1].span) if meant else None
    tries = [meant, [*meant, colon]] if colon and edit.last < len(meant) else [meant]
    return any(grammar().takes(words, start) for words in tries)


def _doubled(words: list[Word], stuck: Stuck, start: str) -> Iterator[_Edit]:
    for at in range(max(1, stuck.position - 1), min(len(words), stuck.position + 1)):
        if words[at].kind == "name" and words[at].text == words[at - 1].text:
            yield _Edit(at, at + 1, "", "doubled-word", f"`{words[at].text}` is written twice.")


def _gap(words: list[Word], at: int) -> Span:
    return words[at].span if at < len(words) else after(words[-1])


def _rewritten(words: list[Word], edit: _Edit, cut: bool = True) -> str:
    before, behind = _text(words[: edit.first]), _text(words[edit.last :])
    if cut:
        before = before if len(before) < _LONGEST_LINE else f"...{before[-_LONGEST_LINE // 2 :]}"
        behind = behind if len(behind) < _LONGEST_LINE else f"{behind[: _LONGEST_LINE // 2]}..."
    line = before
    for part in filter(None, (edit.text, behind)):
        hugs = part[0] in ".,:)" or (part[0] == "(" and part is edit.text)
        line += part if not line or hugs or line[-1] in ".(" else f" {part}"
    return line


def _text(words: list[Word]) -> str:
    pairs = zip([None, *words], words, strict=False)
    return "".join(
        word.text if not last or after(last)[1:3] == word.span[1:3] else f" {word.text}"
        for last, word in pairs
    )


def _opening(words: list[Word], stuck: Stuck, start: str) -> Iterator[_Edit]:
    first = words[0].text
    lone_for = first == "for" and "each" not in [word.text for word in words[1:2]]
    if start == "value" or (first in FORMS[start] and not lone_for):
        return
    message = f"A line cannot start with `{first}`."
    if first == "for":
        message = "`for` is always followed by `each`."
    known = [right for right, wrong in _OTHER_OPENINGS.items() if first.lower() in wrong.split()]
    for meant in filter(None, (*known, closest(first, FORMS[start]))):
        if meant == first.lower():
            message = f"`{first}` is written in small letters."
        yield _Edit(0, 1, meant, "unknown-keyword", message, f"Did you mean `{meant}`?")


def _line_end(words: list[Word], stuck: Stuck, start: str) -> Iterator[_Edit]:
    end, last = len(words), words[-1].text
    needs_colon = "This line needs a colon at its end."
    if stuck.position == end:
        yield _Edit(end, end, ":", "missing-colon", needs_colon)
    if stuck.position >= end - 1 and last in (";", ".", ",", "then", "do", "{"):
        if start == "statement" or ":" in stuck.expected:
            yield _Edit(end - 1, end, ":", "missing-colon", f"{needs_colon[:-1]}, not `{last}`.")
        yield _Edit(end - 1, end, "", "syntax", f"A line does not end in `{last}`.")


def _spelling(words: list[Word], stuck: Stuck, start: str) -> Iterator[_Edit]:
    texts, at = [word.text for word in words], stuck.position
    for wrong, right in _SPELLINGS:
        for first in range(max(0, at - len(wrong)), at + 1):
            last = first + len(wrong)
            if wrong == ["of"] and texts[0] not in ("move", "deal", "subtract"):
                continue
            if texts[first:last] == wrong and (last > at or len(wrong) > 1 or wrong == ["is"]):
                message = f"Rules say `{right}` here, not `{_text(words[first:last])}`."
                yield _Edit(first, last, right, "wrong-operator", message)
    if texts[at : at + 1] in ([","], ["and"]) and {"takes", "take"} & set(texts):
        listed = " ".join("or" if text in (",", "and") else text for text in texts[at:])
        message = "The actions to pick from have `or` between them."
        yield _Edit(at, len(words), listed.replace("or or", "or"), "wrong-operator", message)
    if at < len(words) and (size := re.fullmatch(r"(\d+)[xX](\d+)", texts[at])):
        shape = "" if {"squares", "hexes"} & set(texts) else " squares"
        message = "A board's size is written with `by`."
        yield _Edit(at, at + 1, f"{size[1]} by {size[2]}{shape}", "syntax", message)


def _left_out(words: list[Word], stuck: Stuck, start: str) -> Iterator[_Edit]:
    texts, at, end = [word.text for word in words], stuck.position, len(words)
    if texts[0] == "require" and ":" not in texts:
        message = "A `require` has a name of your choice, by which a variant can waive it."
        yield _Edit(0, 1, "require allowed:", "syntax", message)
    if texts[0] == "rule" and texts[1:2] in (["before"], ["after"], ["instead"]):
        yield _Edit(0, 1, "", "syntax", "A special rule with no name starts without `rule`.")
    if texts[0] == "rule" and texts[2:3] == ["when"]:
        message = "When is this tested? A rule comes `before`, `after` or `instead of` something."
        yield _Edit(2, 2, "after turn", "syntax", message)
    if texts[0] == "ending" and texts[1:2] == ["when"]:
        yield _Edit(0, 1, "ending my_ending", "syntax", "An ending has a name of your choice.")
    if texts == ["for", "each", "player", ":"]:
        message = "`for each` gives each one a name, and says where they are found."
        yield _Edit(2, 3, "p in players", "syntax", message)
    if at == end:
        return
    if start == "declaration" and texts[:at].count("(") == texts[:at].count(")"):
        yield _Edit(at, at, ":", "missing-colon", f"A colon is missing before `{texts[at]}`.")
    if "times" in stuck.expected:
        yield _Edit(at, at, "times", "syntax", "`times` is missing here.")
    if "TEXT" in stuck.expected and at == 1 and all(word.kind != "text" for word in words):
        last = texts.index("of") if texts[0] == "variant" and "of" in texts else end
        last -= texts[0] == "scenario" and texts[-1] == ":"
        quoted = _text(words[at:last]).strip("'")
        kind = "double quotes" if texts[at] == "'" else "quotes"
        yield _Edit(at, last, f'"{quoted}"', "missing-quotes", f"These words go in {kind}.")
    if at and texts[at - 1] in _FUNCTIONS:
        first = at + (texts[at] == "of" and at + 1 < end)
        last = first + 1
        while texts[last : last + 1] == ["."]:
            last += 2
        message = f"What goes with `{texts[at - 1]}` is put in brackets."
        yield _Edit(at, last, f"({_text(words[first:last])})", "missing-brackets", message)


def _from_english(words: list[Word], stuck: Stuck, start: str) -> Iterator[_Edit]:
    texts, at = [word.text for word in words], stuck.position
    if (
        texts[at - 1 : at] == ["different"]
        and texts[at + 1 : at + 2] == ["in"]
        and ")" in texts[at:]
    ):
        last = texts.index(")", at)
        text = f"distinct(one.{texts[at]} for each one in {_text(words[at + 2 : last])})"
        yield _Edit(
            at - 1, last, text, "syntax", "The different ones of a list are its `distinct`."
        )
    if at > 1 and texts[at - 1] in ("the", "a", "an"):
        message = f"Rules leave out `{texts[at - 1]}`."
        yield _Edit(at - 1, at, "", "syntax", message)
    if texts[at : at + 1] == ["of"] and 0 < at < len(words) - 1:
        message = "Rules say whose it is first, and then a dot."
        yield _Edit(at - 1, at + 2, f"{texts[at + 1]}.{texts[at - 1]}", "syntax", message)
    if texts[at : at + 2] == ["'", "s"]:
        yield _Edit(at, at + 2, ".", "syntax", "Rules say whose it is with a dot, not with `'s`.")
    if start == "declaration" and at == 2 and words[1].kind == "name":
        for last in range(3, min(len(words), 6) + 1):
            if words[last - 1].kind != "name" and texts[last - 1] != "-":
                break
            name = "_".join(text for text in texts[1:last] if text != "-")
            yield _Edit(1, last, name, "syntax", "A name is one word: join its parts with `_`.")


def _misspelt(words: list[Word], stuck: Stuck, start: str) -> Iterator[_Edit]:
    """A misspelt keyword is often taken for a name, so that the grammar stops a word later."""
    for first in range(stuck.position, max(0, stuck.position - 3), -1):
        for length in (3, 2, 1):
            taken = words[first : first + length]
            if len(taken) < length or any(word.kind != "name" for word in taken):
                continue
            wrong = " ".join(word.text for word in taken)
            keywords = grammar().expected(words[:first], start)
            alike = [k for k in sorted(keywords) if k.islower() and len(k.split()) == length]
            if wrong not in alike and (meant := closest(wrong, alike)):
                message, advice = f"`{wrong}` does not fit here.", f"Did you mean `{meant}`?"
                yield _Edit(first, first + length, meant, "unknown-keyword", message, advice)
