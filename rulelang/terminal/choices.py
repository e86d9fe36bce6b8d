"""Narrow the legal moves down one part at a time, by what a person types."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from rulelang.play.move_parser import words_of
from rulelang.play.moves import NO_ITEMS, Argument, Move
from rulelang.play.state import State
from rulelang.play.words import bare_numbers, seat_name, spoken
from rulelang.problems import IllegalMove, listing
from rulelang.terminal.boards import places, tiles

Data = dict[str, Any]
Words = tuple[str, ...]
Rank = Callable[[State, Sequence[Move]], Sequence[Move]]
_LONGEST_NAME = 8
_TWO_SQUARES = re.compile(r"([a-z]+\d+)([a-z]+\d+)")
_FEW_MOVES = 8
"""Up to so many short moves of several actions are offered whole."""


class Option(NamedTuple):
    text: str
    key: str | None = None
    """What it points at in the view."""
    moves: tuple[Move, ...] = ()
    depth: int = 0
    """How many parts of those moves it settles."""
    label: str = ""
    """What the menu calls it. It can be typed, as the text can."""
    help: str | None = None


def parts(move: Move) -> list[str]:
    return [move.action, *(argument.text for argument in move.arguments)]


def renamed(move: str, names: Sequence[str]) -> str:
    """A move's text says `Seat 2`, whoever sits there."""
    return _replaced(move, {seat_name(seat).lower(): name for seat, name in enumerate(names)})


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
        self,
        state: State,
        view: Data,
        moves: Sequence[Move],
        depth: int = 0,
        rank: Rank | None = None,
        asks: bool = False,
    ) -> None:
        """`rank` puts the most promising of some moves first. One that `asks` has an option even
        for a lone move."""
        self.state = state
        self.view = view
        self.pieces = pieces_by_key(view)
        self.moves = moves
        self._rank = rank
        while len(moves) > 1 and len({parts(move)[depth] for move in moves}) == 1:
            depth += 1
        self.depth = depth
        self.settled = parts(moves[0])[:depth]
        self.done = len(moves) == 1 and not asks
        self.argument: Argument | None = (
            moves[0].arguments[depth - 1] if depth and not self.done else None
        )
        self.several = bool(self.argument and self.argument.several)
        self.parameter: Data | None = (
            self.offer(moves[0])["parameters"][depth - 1] if self.argument else None
        )
        options = [] if self.done else self._items() if self.several else self._options()
        self.options = [self._described(option) for option in options]
        texts = [option.text for option in self.options]
        on_board = self.argument and self.argument.kind == "square"
        numbers = (on_board and bare_numbers(texts)) or []
        self._labels = dict(zip(numbers, self.options, strict=False))
        self.numbered = not numbers and not any(t.lstrip("-").isdecimal() for t in texts)
        """Options that are numbers themselves get no others."""

    def offer(self, move: Move) -> Data:
        offers: list[Data] = self.view["question"]["offers"]
        names = [argument.name for argument in move.arguments]
        same = [offer for offer in offers if offer["action"] == move.action]
        return next((o for o in same if [p["name"] for p in o["parameters"]] == names), same[0])

    def choice(self, key: str | None) -> Data | None:
        """The words and the look of a value, or a player, that can be picked now."""
        return self.parameter["choices"].get(key) if self.parameter else None

    def _described(self, option: Option) -> Option:
        if self.parameter:
            label, help = self._worded(self.parameter, option.text, option.key)
            return option._replace(label=label, help=help)
        offer, move = self.offer(option.moves[0]), option.moves[0]
        if option.key is None:
            return option._replace(label=offer["label"], help=offer["help"])
        label, help = self._worded(offer["parameters"][0], move.arguments[0].text, option.key)
        return option._replace(label=f"{offer['label']}: {label}", help=help or offer["help"])

    def _worded(self, parameter: Data, text: str, key: str | None) -> tuple[str, str | None]:
        if choice := parameter["choices"].get(key):
            return choice["label"], choice["help"]
        return renamed(text, [seat["name"] for seat in self.view["seats"]]), None

    def _options(self) -> list[Option]:
        whole = len(self.moves) <= _FEW_MOVES and all(
            len(move.arguments) <= 1 and not any(a.several for a in move.arguments)
            for move in self.moves
        )
        groups: dict[str, list[Move]] = {}
        for move in self._ranked():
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

    def _ranked(self) -> Sequence[Move]:
        """A newcomer takes the first way to turn a tile, so that should be a good one."""
        turns = self.argument and self.argument.kind == "direction"
        is_last = self.depth == len(self.moves[0].arguments)
        if self._rank and turns and is_last and self.tile():
            return self._rank(self.state, self.moves)
        return self.moves

    def tile(self) -> Data | None:
        """The tile that this part of the move turns, if there is one."""
        move = self.moves[0]
        facings = {parts(move)[self.depth] for move in self.moves}
        pieces = [given["piece"] for given in self.offer(move)["given"]]
        pieces += [self.pieces.get(k) for a in move.arguments[: self.depth - 1] for k in a.keys]
        return next((p for p in pieces if p and facings <= tiles.facings(p)), None)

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

    def numbers_on_board(self) -> dict[str, str]:
        """By key, for edges and corners: their names are too long to read off a board."""
        keys = {place["key"] for board in self.view["boards"] for place in places.borders(board)}
        numbers: dict[str, str] = {}
        for number, option in enumerate(self.options if self.numbered else (), 1):
            if option.key and option.key in keys:
                # Two actions may offer the same place, and then no one number is its own.
                is_shared = option.key in numbers and not self.depth
                numbers[option.key] = "" if is_shared else numbers.get(option.key, str(number))
        return numbers

    def sizes(self) -> list[int]:
        return sorted({len(argument.keys) for argument in self._subsets()})

    def largest(self) -> list[str]:
        most = self.sizes()[-1]
        return [argument.text for argument in self._subsets() if len(argument.keys) == most]

    def answer(self, text: str) -> Step:
        """The step that the text leads to. Raises IllegalMove with the reason."""
        try:
            return self._as_typed(text)
        except IllegalMove:
            if (reworded := self._with_places(self._without_labels(text))) != text:
                return self._as_typed(reworded)
            raise

    def _with_places(self, text: str) -> str:
        """With the move's own words for `e2e4`, `13/9`, and an edge named from its other side."""
        names = {place["name"].lower() for place in places.places(self.view)}
        if (pair := _TWO_SQUARES.fullmatch(text.lower())) and {*pair.groups()} <= names:
            return " ".join(pair.groups())
        if self._labels and len(words := words_of(text)) > 1 and "".join(words).isdecimal():
            noun = self.options[0].text.rpartition(" ")[0]
            return " ".join(f"{noun} {number}" for number in words)
        texts: dict[str, str] = {
            key: part
            for move in self.moves
            for argument in move.arguments
            for key, part in zip(argument.keys, argument.parts, strict=False)
        }
        others = places.by_any_name(self.view).items()
        return _replaced(text, {name: texts.get(p["key"], str(p["name"])) for name, p in others})

    def _without_labels(self, text: str) -> str:
        """With the move's own words for the labels and the players' names in it."""
        words = {seat["name"]: seat_name(seat["seat"] - 1) for seat in self.view["seats"]}
        for offer in self.view["question"]["offers"]:
            words[offer["label"]] = offer["action"]
            for parameter in offer["parameters"]:
                words |= {choice["label"]: key for key, choice in parameter["choices"].items()}
        others = {a.lower(): b for a, b in words.items() if a and words_of(a) != words_of(b)}
        return _replaced(text, others)

    def _as_typed(self, text: str) -> Step:
        in_full = self._in_full(text)
        # A suit's symbol is no word, and without it `6♣` would be read as choice 6.
        if in_full != text and text.isascii():
            with contextlib.suppress(IllegalMove):
                return self._answer(text)
        return self._answer(in_full)

    def asked_about(self, text: str) -> Option | None:
        """The one option that has this number or name."""
        for words in (words_of(text), words_of(self._in_full(text))):
            if option := self._meant(words, exactly=True):
                return option
        return None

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
        return _replaced(text, names)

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
        return Step(self.state, self.view, moves, depth, self._rank)

    def _names(self, option: Option) -> set[Words]:
        names = {option.text, option.label}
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
            found = [option for option in self.options if words == words_of(option.text)]
            found = found or [option for option in self.options if words in self._names(option)]
            return found[0] if len(found) == 1 else None
        # `A1` is no way to say `A10`, nor `red 1` to say `red 12`.
        if not words or words[-1][-1].isdecimal():
            return None
        start = " ".join(words)
        names = [(o, " ".join(words_of(name))) for o in self.options for name in (o.text, o.label)]
        found = [option for option, name in names if name.startswith(start)]
        found = found or [option for option, name in names if f" {start}" in name]
        found = list(dict.fromkeys(found))
        if len(found) > 1:
            raise IllegalMove(f"That could mean {listing((o.label for o in found), 'or', 6)}.")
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


def _replaced(text: str, meanings: dict[str, str]) -> str:
    """Whole words only, in any letter case. The keys are in lower case."""
    pattern = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True))) or "(?!)"
    return re.sub(
        rf"(?i)(?<!\w)({pattern})(?!\w)", lambda m: meanings.get(m[0].lower(), m[0]), text
    )


def _starts(words: Words, start: Words) -> bool:
    return bool(start) and words[: len(start)] == start


def span(numbers: Sequence[int]) -> str:
    """`3`, `1 or 2`, `1 to 6`"""
    if len(numbers) > 2 and list(numbers) == list(range(numbers[0], numbers[-1] + 1)):
        return f"{numbers[0]} to {numbers[-1]}"
    return listing(map(str, numbers), "or", 30)
