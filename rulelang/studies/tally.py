"""What games add up to.

Everything here is a whole number and of bounded size, so tallies can be added in any grouping
with the same result, and a billion games take no more memory than a thousand.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, SupportsInt, TypeAlias

import numpy as np
from attrs import Factory, define
from numpy.typing import NDArray

from rulelang.play.game import Game
from rulelang.play.playouts import FAULTED
from rulelang.studies.plan import sides_of
from rulelang.studies.stakes import (
    dealt_side_name,
    has_dealt_sides,
    is_for_score,
    is_won_on_points,
    scored_endings,
)

Numbers: TypeAlias = NDArray[Any]
_EXACT_BITS = 10
_CLOSE_PARTS = 10
"""A finish is close within this part of the winner's score."""


class Fault(NamedTuple):
    seed: int
    file: str
    line: int
    column: int
    message: str
    text: str
    """As the author is shown it, with its excerpt."""


class Results(NamedTuple):
    """Games of consecutive seeds, with an item (of `scores` and `sides`, a row) for each."""

    seeds: range
    endings: Numbers
    winners: Numbers
    ties: Numbers
    turns: Numbers
    moves: Numbers
    scores: Numbers
    sides: Numbers
    """Each seat's `side` at the end. The rows are empty if the game has none."""
    faults: Sequence[Fault] = ()

    @classmethod
    def joined(cls, parts: Sequence[Results]) -> Results:
        if len(parts) == 1:
            return parts[0]
        seeds = range(parts[0].seeds.start, parts[-1].seeds.stop)
        columns: list[Any] = [
            np.concatenate(c) for c in zip(*(p[1:-1] for p in parts), strict=True)
        ]
        return cls(seeds, *columns)._replace(faults=[f for part in parts for f in part.faults])


def _counts(numbers: Numbers) -> dict[int, int]:
    """How often each number occurs, by whichever way is quickest for how far apart they lie."""
    least, most = int(numbers.min()), int(numbers.max())
    if most - least < 8:
        each = ((n, int(np.count_nonzero(numbers == n))) for n in range(least, most + 1))
        return {number: count for number, count in each if count}
    if most - least > 1 << 17:
        return Counter(numbers.tolist())
    counts = np.bincount(numbers - least)
    (found,) = counts.nonzero()
    return dict(zip((found + least).tolist(), counts[found].tolist(), strict=True))


@define
class Spread:
    """Some numbers: exact sums, and a histogram that rounds large ones to about three figures."""

    count: int = 0
    total: int = 0
    squares: int = 0
    least: int | None = None
    most: int | None = None
    histogram: Counter[int] = Factory(Counter)

    def add(self, numbers: Numbers) -> None:
        if not len(numbers):
            return
        counts = _counts(numbers)
        self._widen(min(counts), max(counts))
        for number, count in counts.items():
            self.count += count
            self.total += number * count
            self.squares += number * number * count
            spare = max(0, number.bit_length() - _EXACT_BITS)
            self.histogram[number >> spare << spare] += count

    def add_one(self, number: int) -> None:
        self.merge(Spread(1, number, number * number, number, number))

    def _widen(self, least: int, most: int) -> None:
        self.least = least if self.least is None else min(self.least, least)
        self.most = most if self.most is None else max(self.most, most)

    def merge(self, other: Spread) -> None:
        if other.least is not None and other.most is not None:
            self._widen(other.least, other.most)
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        self.histogram.update(other.histogram)

    @property
    def mean(self) -> float:
        return self.total / max(1, self.count)

    @property
    def variance(self) -> float:
        pairs = self.count * (self.count - 1)
        return (self.count * self.squares - self.total**2) / pairs if pairs else 0.0

    def quantile(self, share: float) -> int:
        seen = 0
        for number in sorted(self.histogram):
            seen += self.histogram[number]
            if seen >= share * self.count:
                return max(number, self.least or 0) if number > 0 else number
        return 0


@define
class Tally:
    games: int = 0
    endings: Counter[int] = Factory(Counter)
    ties: int = 0
    winners: Counter[int] = Factory(Counter)
    """By the set of seats that won, with bit 0 for seat 1."""
    turns: Spread = Factory(Spread)
    moves: Spread = Factory(Spread)
    scores: defaultdict[int, Spread] = Factory(lambda: defaultdict(Spread))
    margins: Spread = Factory(Spread)
    shared: Spread = Factory(Spread)
    """The scores of the games that ended with `everyone scores`."""
    shared_before: Spread = Factory(Spread)
    """The baseline's, from the seeds that ended so in both."""
    dealt: Counter[tuple[int, int | str]] = Factory(Counter)
    """For each dealt side: its `games`, its `wins`, and how often each seat was on it."""
    thought: int = 0
    """Decisions by any bot but `random`."""
    lost: int = 0
    """Those of them for which the bot found no past that fits what it had seen."""
    examples: dict[int | str, tuple[int, int]] = Factory(dict)
    """For each ending, `shortest` and `longest`: a rank and a seed, the least so far."""
    faults: dict[tuple[str, int, int], tuple[int, Fault]] = Factory(dict)
    """For each place in the rules: how many games went wrong there, and the first."""
    details: Counter[tuple[Any, ...]] = Factory(Counter)
    """What a watcher counted."""
    figures: defaultdict[Hashable, Spread] = Factory(lambda: defaultdict(Spread))
    """Those of `drama`, and what swapping a piece did."""
    work: int = 0
    """The bots' steps. Unlike a clock, they say the same of a game's cost on every machine."""
    gaps: defaultdict[tuple[str, str], Spread] = Factory(lambda: defaultdict(Spread))
    """For each of the `measures`: this arm's number less the baseline's, game by game."""

    def add(self, game: Game, results: Results) -> None:
        self.games += len(results.seeds)
        for fault in results.faults:
            self._add_faults(1, fault)
        if results.faults or results.endings.max() == len(game.endings) - 1:
            self._add_cut_off(game, results)
            sound: Any = np.flatnonzero(_finished(game, results))
        else:
            sound = slice(None)
        columns = (np.asarray(column)[sound] for column in results[1:-1])
        endings, winners, ties, turns, moves, scores, sides = columns
        if not len(endings):
            return

        def offer(what: int | str, rank: int, index: np.intp) -> None:
            at = index if isinstance(sound, slice) else sound[index]
            self._add_example(what, (rank, results.seeds[at]))

        for ending, count in _counts(endings).items():
            if ending not in self.endings:
                offer(ending, 0, np.argmax(endings == ending))
            self.endings[ending] += count
        self.winners.update(_counts(winners))
        self.ties += int(np.count_nonzero(ties))
        before = self.turns.least, self.turns.most
        self.turns.add(turns)
        if before != (self.turns.least, self.turns.most):
            offer("shortest", int(turns.min()), turns.argmin())
            offer("longest", -int(turns.max()), turns.argmax())
        self.moves.add(moves)
        if game.rules.score:
            self._add_scores(scores.astype(np.int64), winners, ties, is_won_on_points(game))
        if scored := scored_endings(game):
            self.shared.add(scores[np.isin(endings, scored), 0].astype(np.int64))
        for side, seats in _seats_by_side(sides).items():
            self.dealt[side, "games"] += int(np.count_nonzero(seats))
            self.dealt[side, "wins"] += int(np.count_nonzero(seats & winners))
            for seat in range(game.players):
                self.dealt[side, seat] += int(np.count_nonzero(seats >> seat & 1))

    def note(self, figure: Hashable, number: SupportsInt) -> None:
        self.figures[figure].add_one(int(number))

    def _add_cut_off(self, game: Game, results: Results) -> None:
        """An unfinished game is counted, but its length and scores say only where the limit is."""
        unfinished = len(game.endings) - 1
        if len(found := np.flatnonzero(results.endings == unfinished)):
            self.endings[unfinished] += len(found)
            self._add_example(unfinished, (0, results.seeds[found[0]]))

    def _add_scores(
        self, scores: Numbers, winners: Numbers, ties: Numbers, is_contest: bool
    ) -> None:
        seats = range(scores.shape[1])
        best, margins = np.zeros(len(scores), np.int64), np.full(len(scores), 1 << 40)
        for seat in reversed(seats):
            self.scores[seat].add(scores[:, seat])
            best = np.where(winners >> seat & 1, scores[:, seat], best)
        for seat in seats:
            behind = np.minimum(margins, abs(best - scores[:, seat]))
            margins = np.where(winners >> seat & 1, margins, behind)
        has_margin = (winners != 0) & (margins != 1 << 40)
        self.margins.add(margins[has_margin])
        if is_contest:
            # A tie, or a win that everyone shares, is as close as can be.
            is_close = ~has_margin | (_CLOSE_PARTS * margins <= abs(best))
            self.figures["close"].add(is_close[(winners != 0) | (ties != 0)].astype(np.int64))

    def _add_example(self, what: int | str, example: tuple[int, int]) -> None:
        self.examples[what] = min(example, self.examples.get(what, example))

    def _add_faults(self, count: int, fault: Fault) -> None:
        place = fault.file, fault.line, fault.column
        before, first = self.faults.get(place, (0, fault))
        self.faults[place] = before + count, min(first, fault)

    def merge(self, other: Tally) -> None:
        self.games += other.games
        self.ties += other.ties
        self.thought += other.thought
        self.lost += other.lost
        self.work += other.work
        self.dealt.update(other.dealt)
        self.shared.merge(other.shared)
        self.shared_before.merge(other.shared_before)
        self.endings.update(other.endings)
        self.winners.update(other.winners)
        self.details.update(other.details)
        self.turns.merge(other.turns)
        self.moves.merge(other.moves)
        self.margins.merge(other.margins)
        for seat, scores in other.scores.items():
            self.scores[seat].merge(scores)
        for measure, gaps in other.gaps.items():
            self.gaps[measure].merge(gaps)
        for figure, spread in other.figures.items():
            self.figures[figure].merge(spread)
        for what, example in other.examples.items():
            self._add_example(what, example)
        for count, fault in other.faults.values():
            self._add_faults(count, fault)

    def wins(self, seat: int) -> int:
        return sum(count for seats, count in self.winners.items() if seats >> seat - 1 & 1)

    def set_against(self, game: Game, results: Results, base: Game, theirs: Results) -> None:
        mine, others = measures(game, results), measures(base, theirs)
        sound = _finished(game, results) & _finished(base, theirs)
        by_side = has_dealt_sides(game) and has_dealt_sides(base)
        # Seat 1 of two is not seat 1 of four, but an ending that a game lacks never happens.
        wanted = {"ending": True, "side": by_side}
        if by_side or not _same_sides(game, base):
            wanted["wins"] = False
        for key in mine | others:
            if not wanted.get(key[0], key in mine and key in others):
                continue
            gaps = np.subtract(mine.get(key, 0), others.get(key, 0), dtype=np.int64)
            if key[0] == "shared_score":
                both = _ended_scored(game, results) & _ended_scored(base, theirs)
                self.gaps[key].add(gaps[both])
                self.shared_before.add(others[key][both].astype(np.int64))
            else:
                self.gaps[key].add(gaps if key[0] in SHARES else gaps[sound])


def _seats_by_side(sides: Numbers) -> dict[int, Numbers]:
    """For each side that occurs: the set of its seats in each game."""
    if not sides.size:
        return {}
    bits = 1 << np.arange(sides.shape[1])
    return {side: (sides == side) @ bits for side in _counts(sides.ravel())}


def _ended_scored(game: Game, results: Results) -> Numbers:
    return np.isin(results.endings, scored_endings(game))


def _finished(game: Game, results: Results) -> Numbers:
    finished: Numbers = (results.endings != FAULTED) & (results.endings != len(game.endings) - 1)
    return finished


def _same_sides(game: Game, other: Game) -> bool:
    return len(sides_of(game)) == len(sides_of(other))


SHARES = ("wins", "side", "ties", "ending", "faults")
"""The measures that are 1 or 0 for a game."""


def side_key(game: Game, index: int) -> str:
    """What a side is called in comparisons, where one player may be set against several."""
    sides = sides_of(game)
    return sides[index].name if len(sides) > 1 else ""


def measures(game: Game, results: Results) -> dict[tuple[str, str], Numbers]:
    """What is compared, with a number for each game."""
    sides = list(enumerate(sides_of(game)))
    found: dict[tuple[str, str], Numbers] = {}
    if not (for_score := is_for_score(game)):
        for n, side in sides:
            found["wins", side_key(game, n)] = results.winners >> side.seats[0] - 1 & 1
        for dealt, seats in _seats_by_side(results.sides).items():
            found["side", dealt_side_name(game, dealt)] = (seats & results.winners) != 0
        found["ties", ""] = results.ties != 0
    found |= {("ending", name): results.endings == n for n, name in enumerate(game.endings)}
    found["faults", ""] = results.endings == FAULTED
    found["turns", ""] = results.turns
    if scored := scored_endings(game):
        found["shared_score", ""] = results.scores[:, 0]
    if game.rules.score and not for_score and (sides[1:] or not scored):
        found |= {("score", side_key(game, n)): results.scores[:, s.seats[0] - 1] for n, s in sides}
    return found
