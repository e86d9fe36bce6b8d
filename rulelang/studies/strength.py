"""Each piece and action against the others of its kind, and those that stand far out.

In each game, a thing counts for the one seat that had it most, so every game is separate evidence.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import median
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
_FEWEST_PEERS = 4
_SMALLEST_GAP = 0.5
"""In deviations of one game's result. In wins it is nearly 25 points."""
_SELDOM, _NEARLY_ALWAYS = 0.4, 0.95


class _Estimate(NamedTuple):
    value: float
    """Of wins and scores: above what the same seats usually get."""
    variance: float
    """Of one game's result."""
    games: int


def strengths(game: Game, tally: Tally) -> list[Data]:
    """Kind by kind, with the actions last, and in each the best first."""
    kinds: dict[str | None, dict[int, str]] = {}
    for number, design in things.numbered_designs(game).items():
        # Nobody can have more than another of pieces that come as a set for each player.
        if not design.kind.per_player:
            kinds.setdefault(design.kind.lineage()[1].name, {})[number] = design.name
    kinds[None] = dict(enumerate(things.actions_of(game), len(game.rules.components.designs())))
    kinds = {kind: names for kind, names in kinds.items() if len(names) > 1}
    questions = 4 * sum(map(len, kinds.values()))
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
        self._is_low_good = bool(game.rules.score and game.rules.score.lowest_wins)
        self._score_variance = tally.scores[0].variance if game.rules.score else 0.0
        designs = game.rules.components.designs()
        self._sorts = {n: kind and (designs[n].kind, designs[n].values.get("back")) for n in names}
        # With dealt sides, a seat wins by its role, which would pass for the strongest of cards.
        self._is_rated = not game.rules.side
        self._measures = ["wins"] * (not stakes.is_for_score(game))
        self._measures += ["score"] * bool(game.rules.score)
        played, received = (sum(sum(self._games(way, n)) for n in names) for way in WAYS)
        self._way = WAYS[4 * played < received]
        # Actions differ by nature, so they are only shown, and judged by how often they are picked.
        self._tests = [*self._measures, *["gain"] * bool(game.rules.score)] if kind else []
        self._estimates = {(n, m): self._estimate(n, m) for n in names for m in self._tests}

    def _games(self, way: str, thing: int) -> list[int]:
        cells = (thing * len(self._seats) + seat for seat in self._seats)
        return [self._counts[(way, "games"), cell] * self._is_rated for cell in cells]

    def _spread(self, thing: int, measure: str) -> Spread:
        total = self._counts[(self._way, measure), thing]
        squares = total if measure == "wins" else self._counts[(self._way, "squares"), thing]
        return Spread(sum(self._games(self._way, thing)), total, squares)

    def as_data(self) -> Data:
        rows = {thing: self._row(thing) for thing in self._names}
        for thing, row in rows.items():
            # A narrower kind or a back often marks a level, and it is no news that those differ.
            peers = [n for n in rows if self._sorts[n] == self._sorts[thing] and n != thing]
            peers = peers if len(peers) >= _FEWEST_PEERS else [n for n in rows if n != thing]
            found = [self._stands_out(thing, peers, measure) for measure in self._tests]
            row["outlier"] = max(filter(None, found), key=lambda f: f["size"], default=None)
            if not row["outlier"] and (way := self._by_picks(row, [rows[n] for n in peers])):
                row["outlier"] = {"way": way, "size": 0, "swap": None}
        ordered = sorted(rows.values(), key=self._rank)
        return {"kind": self._kind, "way": self._way, "things": ordered}

    def _rank(self, row: Data) -> tuple[bool, float]:
        figure = row["wins"]["share"] if row["wins"] else row["score"] and row["score"]["mean"]
        return row["games"] < FEWEST_GAMES, -(figure or 0)

    def _estimate(self, thing: int, measure: str) -> _Estimate:
        if measure == "gain":
            sums = [self._counts[n, thing] for n in ("plays", "brought", "brought_squares")]
            spread = Spread(sums[0], sums[1], sums[2])
            return _Estimate(spread.mean, spread.variance, spread.count)
        spread, games = self._spread(thing, measure), self._games(self._way, thing)
        usual = sum(n * each for n, each in zip(games, self._usual[measure], strict=True))
        return _Estimate((spread.total - usual) / max(1, spread.count), spread.variance, sum(games))

    def _stands_out(self, thing: int, peers: list[int], measure: str) -> Data | None:
        """Pieces are meant to differ. So a gap must be more than luck, large enough to feel, and
        several times what parts most of the others: the more times, the fewer those are."""
        own = self._estimates[thing, measure]
        others = [e for n in peers if (e := self._estimates[n, measure]).games >= FEWEST_GAMES]
        if own.games < FEWEST_GAMES or not others[1:]:
            return None
        variance, middle = median(e.variance for e in others), median(e.value for e in others)
        usual = sorted(abs(each.value - middle) for each in others)[(3 * len(others) - 1) // 4]
        # A median strays more than a mean does.
        stray = 1.6 * variance / sum(each.games for each in others)
        error = math.sqrt(max(own.variance, variance) / own.games + stray)
        deviation = math.sqrt(self._score_variance if measure == "gain" else variance)
        gap = own.value - middle
        if (
            abs(gap) - threshold(self._questions) * error <= usual
            or abs(gap) <= (2.2 + 6 / len(others)) * usual
            or abs(gap) <= _SMALLEST_GAP * deviation
        ):
            return None
        is_good = (gap > 0) != (self._is_low_good and measure != "wins")
        found = {"way": "strong" if is_good else "weak", "measure": measure, "gap": gap}
        return found | {"size": abs(gap) / (deviation or abs(gap)), "swap": None}

    def _by_picks(self, row: Data, peers: list[Data]) -> str | None:
        """An action that is always taken; and what is seldom picked, and does no good if it is."""
        if not _has_picks(row):
            return None
        own = row["picks"]
        low, high = share_interval(own["share"] * own["games"], own["games"], self._questions)
        if not self._kind and low > _NEARLY_ALWAYS:
            return "favourite"
        ranked = sorted([row, *filter(_has_picks, peers)], key=self._rank)
        rates = [r["picks"]["share"] / r["picks"]["even_share"] for r in ranked if r is not row]
        worse_half = rates[len(rates) // 2 :]
        is_poor = 2 * ranked.index(row) >= len(rates) or not self._is_rated
        is_rare = rates[1:] and high / own["even_share"] < min(
            _SELDOM * median(rates), min(worse_half) / 2
        )
        return "shunned" if is_poor and is_rare else None

    def _row(self, thing: int) -> Data:
        wins, score = self._spread(thing, "wins"), self._spread(thing, "score")
        counts = self._counts
        row: Data = {"name": self._names[thing], "number": thing, "games": wins.count}
        row |= dict.fromkeys(("wins", "score", "gain", "picks", "outlier"))
        row["times"] = counts[(self._way, "contacts"), thing] / max(1, wins.count)
        row["is_played"] = self._way == "played" and 2 * counts["named_in", thing] >= wins.count
        if wins.count and "wins" in self._measures:
            row["wins"] = {"share": wins.mean, "interval": share_interval(wins.total, wins.count)}
        if wins.count and "score" in self._measures:
            row["score"] = {"mean": score.mean, "interval": mean_interval(score)}
        if plays := counts["plays", thing]:
            row["gain"] = counts["brought", thing] / plays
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


def _has_picks(row: Data) -> bool:
    return bool(row["picks"] and row["picks"]["games"] >= FEWEST_GAMES)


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
        gaps = swaps.figures[row["number"], "wins" if outlier.get("measure") == "wins" else "score"]
        # Where most swaps fail, those that work may not be typical.
        if gaps.count < FEWEST_GAMES or 2 * gaps.count < met:
            continue
        interval = mean_interval(gaps)
        least, most = sorted(end / outlier["gap"] for end in interval)
        # The gap may come of many copies or many plays, and only one is swapped.
        is_sign = most < 0.25 / (1 if outlier["measure"] == "gain" else max(1, row["times"]))
        outlier["swap"] = {
            "games": gaps.count,
            "effect": gaps.mean,
            "interval": interval,
            "verdict": "cause" if least > 0 else "sign" if is_sign else "unclear",
        }
