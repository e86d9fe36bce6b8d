"""Narrow the legal moves down one part at a time, by what a person types."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from rulelang.play.move_parser import words_of
from rulelang.play.moves import NO_ITEMS, Argument, Move
from rulelang.play.state import State
from rulelang.play.words import bare_numbers, spoken
from rulelang.problems import IllegalMove, listing

Data = dict[str, Any]
Words = tuple[str, ...]
_LONGEST_NAME = 8
_FEW_MOVES = 8
"""Up to so many short moves of several actions are offered whole."""


class Option(NamedTuple):
    text: str
    key: str | None = None
    """What it points at in the view."""
    moves: tuple[Move, ...] = ()
    depth: int = 0
    """How many parts of those moves it settles."""


def parts(move: Move) -> list[str]:
    return [move.action, *(argument.text for argument in move.arguments)]


def pieces_by_key(data: Any) -> dict[str, Data]:
    """Every piece of a view, in the view's order."""

    def pieces(node: Any) -> Iterator[Data]:
        if isinstance(node, dict) and "key" in node and "known" in node:
            yield node
        if isinstance(node, dict | list):
            for child in node.values() if isinstance(node, dict) else node:
                yield from pieces(child)

    return {piece["key"]: piece for piece in pieces(data)}


class Step:
    """The moves that agree in their first `depth` parts, and the options for the next part."""

    def __init__(
        self, state: State, pieces: dict[str, Data], moves: Sequence[Move], depth: int = 0
    ) -> None:
        self.state = state
        self.pieces = pieces
        self.moves = moves
        while len(moves) > 1 and len({parts(move)[depth] for move in moves}) == 1:
            depth += 1
        self.depth = depth
        self.settled = parts(moves[0])[:depth]
        self.done = len(moves) == 1
        self.argument: Argument | None = (
            moves[0].arguments[depth - 1] if depth and not self.done else None
        )
        self.several = bool(self.argument and self.argument.several)
        self.options = [] if self.done else self._items() if self.several else self._options()
        texts = [option.text for option in self.options]
        on_board = self.argument and self.argument.kind == "square"
        numbers = (on_board and bare_numbers(texts)) or []
        self._labels = dict(zip(numbers, self.options, strict=False))
        self.numbered = not numbers and not any(t.lstrip("-").isdecimal() for t in texts)
        """Options that are numbers themselves get no others."""

    def _options(self) -> list[Option]:
        whole = len(self.moves) <= _FEW_MOVES and all(
            len(move.arguments) <= 1 and not any(a.several for a in move.arguments)
            for move in self.moves
        )
        groups: dict[str, list[Move]] = {}
        for move in self.moves:
            if self.depth:
                groups.setdefault(parts(move)[self.depth], []).append(move)
            else:
                groups.setdefault(spoken(move.text if whole else move.action), []).append(move)
        options = []
        for text, moves in groups.items():
            arguments = moves[0].arguments[max(self.depth - 1, 0) :] if self.depth or whole else ()
            key = arguments[0].keys[0] if arguments else None
            options.append(Option(text, key, tuple(moves), self.depth + 1))
        return self._as_on_the_table(options) if self.depth else options

    def _items(self) -> list[Option]:
        items: Counter[Option] = Counter()
        for argument in self._subsets():
            items |= Counter(map(Option, argument.parts, argument.keys))
        return self._as_on_the_table(list(items.elements()))

    def _as_on_the_table(self, options: list[Option]) -> list[Option]:
        order: dict[str | None, int] = {key: n for n, key in enumerate(self.pieces)}
        return sorted(options, key=lambda option: order.get(option.key, 0))

    def _subsets(self) -> list[Argument]:
        return list(dict.fromkeys(move.arguments[self.depth - 1] for move in self.moves))

    def sizes(self) -> list[int]:
        return sorted({len(argument.keys) for argument in self._subsets()})

    def largest(self) -> list[str]:
        most = self.sizes()[-1]
        return [argument.text for argument in self._subsets() if len(argument.keys) == most]

    def answer(self, text: str) -> Step:
        """The step that the text leads to. Raises IllegalMove with the reason."""
        in_full = self._in_full(text)
        # A suit's symbol is no word, and without it `6♣` would be read as choice 6.
        if in_full != text and text.isascii():
            with contextlib.suppress(IllegalMove):
                return self._answer(text)
        return self._answer(in_full)

    def _in_full(self, text: str) -> str:
        """With the name of each card in sight for its short forms: `JC`, `6♣`, `8 of clubs`."""
        signs = self.state.game.signs
        meanings: dict[str, set[str]] = {}
        for card in (piece for piece in self.pieces.values() if piece["generated"]):
            words = [{word, signs.get(word, word)} for word in card["name"].split()[:_LONGEST_NAME]]
            forms = {card["look"]["symbol"], card["look"]["plain"], *map(" ".join, product(*words))}
            for form in filter(None, forms):
                meanings.setdefault(form.lower(), set()).add(card["name"])
        names = {f: min(n) for f, n in meanings.items() if len(n) == 1 and not f.isdecimal()}
        pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        return re.sub(
            rf"(?i)(?<!\w)({pattern})(?!\w)", lambda m: names.get(m[0].lower(), m[0]), text
        )

    def _answer(self, text: str) -> Step:
        words = words_of(text)
        if self.several and (items := self._picked(words)) is not None:
            return self._with_items(items)
        if not self.several and (option := self._meant(words, exactly=True)):
            return self._then(option.moves, option.depth)
        for moves, skipped in ((self.moves, self.depth), (self.state.moves(), 0)):
            if step := self._spelt_out(words, moves, skipped):
                return step
        attempts = [" ".join([*self.settled, text]), text]
        if any(_starts(words, words_of(move.action)) for move in self.state.moves()):
            attempts.reverse()
        refusals = []
        for attempt in attempts:
            try:
                return self._then([self.state.parse(attempt)], 0)
            except IllegalMove as refusal:
                refusals.append(refusal)
        refusal_now = self.state.refusal(attempts[0]) or refusals[0]
        if refusal_now.requirement is None:
            if option := self._meant(words, exactly=False):
                if self.several:
                    return self._with_items([option])
                return self._then(option.moves, option.depth)
            if self.numbered and "".join(words).isdecimal():
                raise IllegalMove(f"Choose a number from 1 to {len(self.options)}.")
        raise refusal_now

    def _then(self, moves: Sequence[Move], depth: int) -> Step:
        return Step(self.state, self.pieces, moves, depth)

    def _names(self, option: Option) -> set[Words]:
        names = {option.text}
        if piece := self.pieces.get(option.key or ""):
            names |= {piece["name"], piece["look"]["plain"] or ""}
        return {words for name in names if (words := words_of(name)) and not name.isdecimal()} | {
            words_of(option.text)
        }

    def _numbered(self, word: str) -> Option | None:
        numbers = {str(n): option for n, option in enumerate(self.options, 1)}
        return (numbers if self.numbered else self._labels).get(word)

    def _meant(self, words: Words, exactly: bool) -> Option | None:
        if exactly:
            if len(words) == 1 and (option := self._numbered(words[0])):
                return option
            found = [option for option in self.options if words in self._names(option)]
            return found[0] if len(found) == 1 else None
        # `A1` is no way to say `A10`, nor `red 1` to say `red 12`.
        if not words or words[-1][-1].isdecimal():
            return None
        start = " ".join(words)
        names = {option: " ".join(words_of(option.text)) for option in self.options}
        found = [option for option, name in names.items() if name.startswith(start)]
        found = found or [option for option, name in names.items() if f" {start}" in name]
        if len(found) > 1:
            raise IllegalMove(f"That could mean {listing((o.text for o in found), 'or', 6)}.")
        return found[0] if found else None

    def _spelt_out(self, words: Words, moves: Sequence[Move], skipped: int) -> Step | None:
        """The words may be several parts in a row, and yet not all of the move."""
        for depth in range(skipped + 1, max(len(move.arguments) for move in moves) + 1):
            fitting = [m for m in moves if words_of(" ".join(parts(m)[skipped:depth])) == words]
            if fitting and len({tuple(parts(move)[:depth]) for move in fitting}) == 1:
                return self._then(fitting, depth)
        return None

    def _picked(self, words: Words) -> list[Option] | None:
        """Items by number or by name, in any order."""
        if words == (NO_ITEMS,):
            return []
        items = []
        while words:
            named = [
                (len(name), option)
                for option in self.options
                for name in self._names(option)
                if _starts(words, name)
            ]
            length, item = max(named, key=lambda n: n[0], default=(1, self._numbered(words[0])))
            if item:
                items.append(item)
            elif words[0] != "and":
                return None
            words = words[length:]
        return items or None

    def _with_items(self, items: list[Option]) -> Step:
        if twice := Counter(items) - Counter(self.options):
            raise IllegalMove(f"You have picked {next(iter(twice)).text} too often.")
        keys = Counter(item.key for item in items)
        moves = [m for m in self.moves if Counter(m.arguments[self.depth - 1].keys) == keys]
        if moves:
            return self._then(moves, self.depth + 1)
        text = " ".join([*self.settled, " + ".join(item.text for item in items) or NO_ITEMS])
        refusal = self.state.refusal(text)
        if refusal and refusal.requirement:
            raise refusal
        if len(items) not in self.sizes():
            raise IllegalMove(f"Pick {span(self.sizes())}, not {len(items)}.")
        raise refusal or IllegalMove("Those cannot be picked together.")


def _starts(words: Words, start: Words) -> bool:
    return bool(start) and words[: len(start)] == start


def span(numbers: Sequence[int]) -> str:
    """`3`, `1 or 2`, `1 to 6`"""
    if len(numbers) > 2 and list(numbers) == list(range(numbers[0], numbers[-1] + 1)):
        return f"{numbers[0]} to {numbers[-1]}"
    return listing(map(str, numbers), "or", 30)
