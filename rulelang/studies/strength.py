"""Each piece and action against the others of its kind, and those that stand far out.

In each game, a thing counts for the one seat that had it most, so every game is separate evidence.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean, median
from typing import NamedTuple

from rulelang.play.game import Game
from rulelang.studies import stakes, things
from rulelang.studies.intervals import mean_interval, share_interval, threshold
from rulelang.studies.ledger import WAYS
from rulelang.studies.summary import Data
from rulelang.studies.swaps import Suspect
from rulelang.studies.tally import Spread, Tally
from rulelang.studies.watcher import ONE_PICK

FEWEST_GAMES = 20
"""In which a thing must count, for anything to be said of it."""
_MOST_SUSPECTS = 4
_SMALLEST_GAP = 0.25
"""In deviations of one game's result. In wins it is about 12 points."""
_SELDOM, _NEARLY_ALWAYS = 0.25, 0.95


class _Estimate(NamedTuple):
    value: float
    """Above what the same seats usually get."""
    variance: float
    """Of one game's result."""
    games: int


def strengths(game: Game, tally: Tally) -> list[Data]:
    """Kind by kind, with the actions last, and in each the best first."""
    kinds: dict[str | None, dict[int, str]] = {}
    for number, design in things.numbered_designs(game).items():
        # Nobody can have more than another of pieces that come as a set for each player.
        if not design.kind.per_player:
            kinds.setdefault(design.kind.name, {})[number] = design.name
    kinds[None] = dict(enumerate(things.actions_of(game), len(game.rules.components.designs())))
    kinds = {kind: names for kind, names in kinds.items() if len(names) > 1}
    questions = 3 * sum(map(len, kinds.values()))
    found = [_Kind(game, tally, kind, names, questions).as_data() for kind, names in kinds.items()]
    return [kind for kind in found if any(t["games"] or t["picks"] for t in kind["things"])]


class _Kind:
    def __init__(
        self, game: Game, tally: Tally, kind: str | None, names: dict[int, str], questions: int
    ) -> None:
        self._counts, self._kind, self._names = tally.details, kind, names
        self._questions, self._seats = questions, range(game.players)
        sound = max(1, tally.turns.count)
        self._usual = {
            "wins": [tally.wins(seat + 1) / sound for seat in self._seats],
            "score": [self._counts["score", seat] / sound for seat in self._seats],
        }
        self._signs = {
            "wins": 1,
            "score": -1 if game.rules.score and game.rules.score.lowest_wins else 1,
        }
        designs = game.rules.components.designs()
        backs = {n: designs[n].values.get("back") for n in names if kind}
        self._circles = [[n for n in backs if backs[n] == back] for back in set(backs.values())]
        """Pieces are set against those with the same back too, as that often marks a level."""
        self._circles += [list(backs)] * (len(self._circles) > 1)
        # With dealt sides, a seat wins by its role, which would pass for the strongest of cards.
        self._is_rated = not game.rules.side
        self._measures = ["wins"] * (not stakes.is_for_score(game))
        self._measures += ["score"] * bool(game.rules.score)
        played, received = (sum(sum(self._games(way, n)) for n in names) for way in WAYS)
        self._way = WAYS[4 * played < received]

    def _games(self, way: str, thing: int) -> list[int]:
        cells = (thing * len(self._seats) + seat for seat in self._seats)
        return [self._counts[(way, "games"), cell] * self._is_rated for cell in cells]

    def _spread(self, thing: int, measure: str) -> Spread:
        total = self._counts[(self._way, measure), thing]
        squares = total if measure == "wins" else self._counts[(self._way, "squares"), thing]
        return Spread(sum(self._games(self._way, thing)), total, squares)

    def as_data(self) -> Data:
        rows = {thing: self._row(thing) for thing in self._names}
        for measure, circle in product(self._measures, self._circles):
            estimates = {thing: self._estimate(thing, measure) for thing in circle}
            for thing, gap, size in _far_out(estimates, self._questions):
                if size > (rows[thing]["outlier"] or {"size": 0})["size"]:
                    rows[thing]["outlier"] = {
                        "way": "strong" if gap * self._signs[measure] > 0 else "weak",
                        "measure": measure,
                        "gap": gap,
                        "size": size,
                        "swap": None,
                    }
        for thing, way in _by_picks(rows, self._questions, is_action=not self._kind):
            rows[thing]["outlier"] = rows[thing]["outlier"] or {"way": way, "size": 0, "swap": None}
        ordered = sorted(rows.values(), key=self._rank)
        return {"kind": self._kind, "way": self._way, "things": ordered}

    def _rank(self, row: Data) -> tuple[bool, float]:
        figure = row["wins"]["share"] if row["wins"] else row["score"] and row["score"]["mean"]
        return row["games"] < FEWEST_GAMES, -(figure or 0)

    def _estimate(self, thing: int, measure: str) -> _Estimate:
        spread, games = self._spread(thing, measure), self._games(self._way, thing)
        usual = sum(n * each for n, each in zip(games, self._usual[measure], strict=True))
        return _Estimate((spread.total - usual) / max(1, spread.count), spread.variance, sum(games))

    def _row(self, thing: int) -> Data:
        wins, score = self._spread(thing, "wins"), self._spread(thing, "score")
        counts = self._counts
        row: Data = {"name": self._names[thing], "number": thing, "games": wins.count}
        row |= dict.fromkeys(("wins", "score", "picks", "outlier"))
        row["times"] = counts[(self._way, "contacts"), thing] / max(1, wins.count)
        row["is_played"] = self._way == "played" and 2 * counts["named_in", thing] >= wins.count
        if wins.count and "wins" in self._measures:
            row["wins"] = {"share": wins.mean, "interval": share_interval(wins.total, wins.count)}
        if wins.count and "score" in self._measures:
            row["score"] = {"mean": score.mean, "interval": mean_interval(score)}
        if offered := counts["offered", thing]:
            share, games = counts["picked", thing] / offered, counts["offered_in", thing]
            # The picks of one game hang together, so each game counts as only one.
            row["picks"] = {
                "games": games,
                "share": share,
                "interval": share_interval(share * games, games),
                "even_share": counts["due", thing] / ONE_PICK / offered,
            }
        return row


def _far_out(estimates: dict[int, _Estimate], questions: int) -> Iterator[tuple[int, float, float]]:
    """Each thing with its gap to the middle of the others, and that gap in deviations.

    Pieces are meant to differ. So a gap must be more than luck, large enough to feel, and several
    times what parts most of the others; the more times, the fewer those are.
    """
    rated = {thing: each for thing, each in estimates.items() if each.games >= FEWEST_GAMES}
    if len(rated) < 3:
        return
    variance = fmean(each.variance for each in rated.values())
    for thing, own in rated.items():
        others = [each for other, each in rated.items() if other != thing]
        middle = median(each.value for each in others)
        usual = sorted(abs(each.value - middle) for each in others)[(3 * len(others) - 1) // 4]
        error = math.sqrt(
            max(own.variance, variance) / own.games
            + 1.6 * variance / sum(each.games for each in others)
        )
        gap = own.value - middle
        if (
            abs(gap) - threshold(questions) * error > usual
            and abs(gap) > (2.2 + 6 / len(others)) * usual
            and abs(gap) > _SMALLEST_GAP * math.sqrt(variance)
        ):
            yield thing, gap, abs(gap) / (math.sqrt(variance) or abs(gap))


def _by_picks(rows: dict[int, Data], questions: int, is_action: bool) -> Iterator[tuple[int, str]]:
    """What is picked far less than even the next least, and an action that is always taken."""
    picks = {
        thing: row["picks"]
        for thing, row in rows.items()
        if row["picks"] and row["picks"]["games"] >= FEWEST_GAMES
    }
    for thing, own in picks.items():
        low, high = share_interval(own["share"] * own["games"], own["games"], questions)
        others = [each["share"] / each["even_share"] for n, each in picks.items() if n != thing]
        if is_action and low > _NEARLY_ALWAYS:
            yield thing, "favourite"
        elif others[1:] and high / own["even_share"] < min(min(others) / 2, _SELDOM):
            yield thing, "shunned"


def outliers(kinds: Sequence[Data]) -> list[tuple[Data, Data]]:
    """Each with its kind, the furthest out first."""
    found = [(kind, row) for kind in kinds for row in kind["things"] if row["outlier"]]
    return sorted(found, key=lambda pair: -pair[1]["outlier"]["size"])


def suspects(kinds: Sequence[Data]) -> tuple[Suspect, ...]:
    rows = [row for _, row in outliers(kinds) if "gap" in row["outlier"]]
    return tuple(Suspect(row["number"], row["is_played"]) for row in rows[:_MOST_SUSPECTS])


def judge_swaps(kinds: Sequence[Data], swaps: Tally) -> None:
    """Say of each suspect whether it is a `cause`, only a `sign`, or `unclear`."""
    for _, row in outliers(kinds):
        outlier, met = row["outlier"], swaps.figures[row["number"], "met"].count
        gaps = swaps.figures[row["number"], outlier.get("measure")]
        # Where most swaps fail, those that work may not be typical.
        if gaps.count < FEWEST_GAMES or 2 * gaps.count < met:
            continue
        interval = mean_interval(gaps)
        least, most = sorted(end / outlier["gap"] for end in interval)
        # The gap may come of many copies or many plays, and only one is swapped.
        is_sign = most < 0.25 / max(1, row["times"])
        outlier["swap"] = {
            "games": gaps.count,
            "effect": gaps.mean,
            "interval": interval,
            "verdict": "cause" if least > 0 else "sign" if is_sign else "unclear",
        }
