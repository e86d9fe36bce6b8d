"""Find the move that someone typed, or the reason that the rules refuse it.

The interpreter goes through the candidates and asks about each argument in turn, so only those
that fit the words so far are followed, and nothing is listed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from rulelang.model.events import Event, Reached
from rulelang.model.statements import CHOOSE
from rulelang.model.terms import Point, Requirement
from rulelang.model.types import SQUARE
from rulelang.model.values import Value, Viewer
from rulelang.play.moves import NO_ITEMS, Argument, Code, Move, Naming, read_code
from rulelang.play.runner import Runner
from rulelang.play.words import Words, noun_for
from rulelang.problems import IllegalMove, closest, listing, printable
from rulelang.runtime import notes
from rulelang.runtime.ir import EXPLAIN
from rulelang.runtime.notes import OfferInfo

_WORD = re.compile(r"(?:(?<!\S)-(?=\d))?[^\W_]+")
_LONGEST = 2000


def words_of(text: str) -> tuple[str, ...]:
    """Letter case and punctuation make no difference to a move."""
    return tuple(_WORD.findall(text.casefold().replace("'", "").replace("’", "")))


class Attempt:
    """One reading of a typed move. With `partial`, the words may stop before the arguments do."""

    def __init__(
        self, runner: Runner, text: str, partial: bool = False, voice: Words | None = None
    ) -> None:
        self.runner = runner
        self.words = words_of(text[:_LONGEST])
        self.partial = partial
        self.naming = Naming(runner, Viewer(1 << runner.table.asked[0]))
        self.voice = voice or self.naming.words
        """What a refusal is worded with."""
        self.allowed: list[Code] = []
        self.refusals: list[IllegalMove] = []
        self.offers: list[OfferInfo] = []
        self.reached: list[Point] = []
        self._starts: list[set[int]] = []
        self._furthest: tuple[int, int, OfferInfo] | None = None
        self._spellings: dict[str, tuple[str, ...]] = {}
        runner.run("run", EXPLAIN, hear=self._hear, reply=self._reply)

    def _hear(self, event: Event) -> None:
        if isinstance(event, Reached):
            self.reached.append(event.point)

    def _reply(self, topic: notes.Reply, values: tuple[Value, ...]) -> bool:
        match topic:
            case notes.OnOffer(offer):
                return self._offer(offer)
            case notes.Candidate(slot):
                return self._option(slot, values[0])
            case notes.Allowed():
                self.allowed.append(read_code(self.runner, self.runner.table.answer, 0))
            case notes.Refused(None):
                self.refusals.append(IllegalMove("That cannot be chosen now."))
            case notes.Refused(Requirement(name, words, point)):
                reason = f"The rule `{name}` does not allow that."
                reason = self.voice.message(words, values) if words else reason
                self.refusals.append(IllegalMove(reason, name))
                self.refusals[-1].span = point.span
        return False

    def _offer(self, offer: OfferInfo) -> bool:
        self.offers.append(offer)
        name = words_of(offer.name)
        starts = {len(name)} if self.words[: len(name)] == name else set()
        offers = self.runner.program.questions[self.runner.table.question[0]].offers
        is_alone = sum(bool(other.slots) for other in offers) == 1
        goes_by_squares = [slot.parameter.type for slot in offer.slots[:2]] == [SQUARE, SQUARE]
        if offer.slots and (is_alone or goes_by_squares) and self.words:
            named = any(self.words[: len(words_of(o.name))] == words_of(o.name) for o in offers)
            starts |= set() if named and offer.name != CHOOSE else {0}
        self._starts = [starts]
        if starts and not offer.slots:
            return len(self.words) in starts
        return bool(starts)

    def _option(self, index: int, value: Value) -> bool:
        offer, starts = self.offers[-1], self._starts[index]
        if self._furthest is None or (index, max(starts)) > self._furthest[:2]:
            self._furthest = index, max(starts), offer
        items = value.items
        ends = set().union(*(self._after(start, items) for start in starts))
        if self.partial and len(self.words) in starts and not (self.allowed and self.refusals):
            ends.add(len(self.words))
        if index == len(offer.slots) - 1:
            ends &= {len(self.words)}
        self._starts[index + 1 :] = [ends]
        return bool(ends) and not (self.partial and self.allowed)

    def _after(self, start: int, items: list[Value]) -> set[int]:
        """Where the words for these items, in any order, could end."""
        if not items:
            return {start + 1} if self.words[start : start + 1] == (NO_ITEMS,) else set()
        names = [self.naming.names(item) for item in items]
        reached = {(start, tuple(sorted(names)))}
        for _ in items:
            reached = {
                (at + len(spelling), left[:n] + left[n + 1 :])
                for at, left in reached
                for n, options in enumerate(left)
                for spelling in map(self._spelling, options)
                if spelling and self.words[at : at + len(spelling)] == spelling
            }
        return {at for at, _ in reached}

    def _spelling(self, name: str) -> tuple[str, ...]:
        if name not in self._spellings:
            self._spellings[name] = words_of(name)
        return self._spellings[name]

    def complaint(self, legal: Callable[[], list[Move]]) -> IllegalMove:
        """Why no move was allowed. Only what is legal is offered in its place."""
        if self.refusals:
            return self.refusals[0]
        moves = legal()
        unnamed = self._furthest is not None and self._furthest[:2] == (0, 0)
        if self._furthest is None or (unnamed and len(self.offers) > 1):
            names = [offer.name for offer in self.offers]
            typed = next(
                (name for name in names if self.words[: len(words_of(name))] == words_of(name)),
                None,
            )
            if typed and next(o for o in self.offers if o.name == typed).slots:
                return IllegalMove(f"There is nothing to `{typed}` now.")
            if typed:
                return IllegalMove(f"`{typed}` takes nothing after it.")
            open_ = (f"`{name}`" for name in names if any(m.action == name for m in moves))
            return IllegalMove(f"That is not a move now. You can {listing(open_, 'or')}.")
        index, at, offer = self._furthest
        what, rest = noun_for(offer.slots[index].parameter), " ".join(self.words[at:])
        moves = [move for move in moves if move.action == offer.name]
        if not moves:
            return IllegalMove(f"There is nothing to `{offer.name}` now.")
        begun = [m for m in moves if _ends_with(self.words[:at], m.arguments[:index])] or moves
        options = list({part: None for m in begun for part in m.arguments[index].parts})
        if not rest:
            return IllegalMove(f"`{offer.name}` also needs the {what}: {listing(options, 'or')}.")
        meant = None if offer.slots[index].capacity else closest(rest, options)
        advice = (
            f"Did you mean `{meant}`?"
            if meant and meant.casefold() != rest
            else f"Choose from {listing(options, 'or')}."
        )
        return IllegalMove(f"`{printable(rest[:60])}` cannot be the {what} here. {advice}")


def _ends_with(words: tuple[str, ...], arguments: Sequence[Argument]) -> bool:
    end = words_of(" ".join(argument.text for argument in arguments))
    return words[len(words) - len(end) :] == end
