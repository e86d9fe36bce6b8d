"""Feed one line's words to the LALR parser, deciding on the way which of them are keywords."""

from __future__ import annotations

import functools
import sys
from pathlib import Path
from typing import Any

import lark

from rulelang import cache
from rulelang.syntax.builder import Builder, Placed
from rulelang.syntax.scanner import Word

GRAMMAR_FILE = Path(__file__).with_name("grammar.lark")
STARTS = ["declaration", "statement", "scenario_line", "value"]
END = "the end of the line"
_TERMINALS = {"name": "NAME", "number": "NUMBER", "text": "TEXT"}


class Stuck(Exception):
    """The grammar cannot take the word at `position`; it could have taken one of `expected`."""

    def __init__(self, position: int, expected: frozenset[str]) -> None:
        self.position = position
        self.expected = expected


def build(**options: Any) -> lark.Lark:
    text = GRAMMAR_FILE.read_text(encoding="utf-8")
    return lark.Lark(text, parser="lalr", lexer="basic", start=STARTS, **options)


def _cached() -> lark.Lark:
    name = cache.key("parser", GRAMMAR_FILE.read_text("utf-8"), lark.__version__, sys.version)
    path = cache.place(name)
    return build(transformer=Builder(), cache=str(path) if path else False)


class Grammar:
    def __init__(self) -> None:
        self._parser = _cached()
        # Lark does not promise the shape of its table, so pyproject.toml pins its version.
        self._table: Any = self._parser.parse_interactive(
            start="value"
        ).parser_state.parse_conf.parse_table
        self._spelling = {t.name: str(t.pattern.value) for t in self._parser.terminals}
        self._phrases: dict[str, list[tuple[list[str], str]]] = {}
        for terminal, spelling in sorted(self._spelling.items(), key=lambda t: -len(t[1])):
            words = spelling.split()
            self._phrases.setdefault(words[0], []).append((words, terminal))

    def parse(self, words: list[Word], start: str) -> Any:
        parser = self._parser.parse_interactive(start=start)
        position = 0
        while True:
            stack = parser.parser_state.state_stack
            terminal, length = self._classify(words, position, stack, start)
            taken = words[position : position + length]
            token = Placed(terminal, " ".join(word.text for word in taken))
            if taken:
                token.span = taken[0].span.through(taken[-1].span) if length > 1 else taken[0].span
            try:
                result = parser.feed_token(token)
            except lark.UnexpectedToken:
                raise Stuck(position, self.expected(words[:position], start)) from None
            if not taken:
                return result
            position += length

    def _classify(
        self, words: list[Word], at: int, stack: list[int], start: str
    ) -> tuple[str, int]:
        if at == len(words):
            return "$END", 0
        is_name = _is_a_name(words, at, start)
        for phrase, terminal in () if is_name else self._phrases.get(words[at].text, ()):
            written = [word.text for word in words[at : at + len(phrase)]] == phrase
            # LALR merges lookaheads, so a state's own entries may promise a keyword in vain.
            if written and _after(self._table, stack, terminal, start):
                return terminal, len(phrase)
        return _TERMINALS.get(words[at].kind, "UNKNOWN"), 1

    def takes(self, words: list[Word], start: str) -> bool:
        """Whether `words` are a whole line of this kind."""
        stack = self._follow(words, start)
        return bool(stack and _after(self._table, stack, "$END", start))

    def expected(self, words: list[Word], start: str) -> frozenset[str]:
        """What could follow `words`."""
        stack = self._follow(words, start)
        if stack is None:
            return frozenset()
        terminals = [t for t in self._table.states[stack[-1]] if t.isupper()]
        spelling = self._spelling | {"$END": END}
        return frozenset(
            spelling.get(t, t) for t in terminals if _after(self._table, stack, t, start)
        )

    def keywords(self, words: list[Word], start: str) -> dict[int, str]:
        """The keyword or phrase that each word is part of, by its position.

        A word that cannot be taken is passed over, so a half-written line has its keywords too.
        """
        stack, position, found = [self._table.start_states[start]], 0, dict[int, str]()
        while position < len(words):
            terminal, length = self._classify(words, position, stack, start)
            if terminal in self._spelling and words[position].kind == "name":
                found |= dict.fromkeys(range(position, position + length), self._spelling[terminal])
            stack = _after(self._table, stack, terminal, start) or stack
            position += length
        return found

    def openings(self, words: list[Word], start: str, kind: str) -> frozenset[str]:
        """The grammar's rules that a word of this kind may begin, if it follows `words`."""
        stack = self._follow(words, start)
        stack = stack and _after(self._table, stack, _TERMINALS[kind], start)
        rules = self._table.states[stack[-2]] if stack else ()
        return frozenset(str(rule) for rule in rules if not rule.isupper())

    @property
    def all_keywords(self) -> list[str]:
        return [spelling for spelling in self._spelling.values() if spelling[0].isalpha()]

    def _follow(self, words: list[Word], start: str) -> list[int] | None:
        """Follow the parse table without building nodes."""
        stack: list[int] | None = [self._table.start_states[start]]
        position = 0
        while stack and position < len(words):
            terminal, length = self._classify(words, position, stack, start)
            stack = _after(self._table, stack, terminal, start)
            position += length
        return stack


def _is_a_name(words: list[Word], at: int, start: str) -> bool:
    """Rule files may have these words as names where the keyword could stand too."""
    word, following = words[at].text, words[at + 1].text if at + 1 < len(words) else None
    if at == 0 and start == "statement" and word == "deal":
        return following in (None, "(", "[", ".", "takes", "may", "secretly", "chooses", "is")
    if at == 0 and word == "secretly":
        return following != ":"
    if at == 0 and word == "arrange":
        return words[-1].text != ":"
    return word in ("mixed", "growing") and following not in (None, ",")


def _after(table: Any, stack: list[int], terminal: str, start: str) -> list[int] | None:
    stack = stack.copy()
    while terminal in table.states[stack[-1]]:
        _, argument = table.states[stack[-1]][terminal]
        if isinstance(argument, int):
            return [*stack, argument]
        del stack[len(stack) - len(argument.expansion) :]
        stack.append(table.states[stack[-1]][argument.origin.name][1])
        if terminal == "$END" and stack[-1] == table.end_states[start]:
            return stack
    return None


@functools.cache
def grammar() -> Grammar:
    return Grammar()
