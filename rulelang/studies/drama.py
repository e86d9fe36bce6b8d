"""How exciting games are: how close they end, how long they stay open, how much choices matter."""

from __future__ import annotations

import math
from collections.abc import Sequence

from rulelang.play.game import Game
from rulelang.studies import intervals, stakes
from rulelang.studies.summary import Data
from rulelang.studies.tally import Spread, Tally

SHARES = ("close", "open_at_halfway", "open_near_the_end")
FIGURES = (*SHARES, "lead_changes", "decided", "choices")
_SCALES = {"decided": 100}


def _spreads(game: Game, tally: Tally) -> dict[str, Spread]:
    for_score = stakes.is_for_score(game)
    found = {name: tally.figures[name] for name in FIGURES}
    found["choices"] = tally.figures["choices", "score" if for_score else "wins"]
    # Where nobody can win, every game has the same winners.
    return {n: s for n, s in found.items() if s.count and not (for_score and n in SHARES)}


def drama(game: Game, tally: Tally) -> Data:
    """A figure that means nothing in this game, or was not measured, is None."""
    found: Data = dict.fromkeys(FIGURES)
    for name, spread in _spreads(game, tally).items():
        scale = _SCALES.get(name, 1)
        interval = [end / scale for end in intervals.mean_interval(spread)]
        if name in SHARES:
            interval = intervals.share_interval(spread.total, spread.count)
        elif name == "choices" and not stakes.is_for_score(game):
            interval = intervals.paired_share_interval(spread)
        found[name] = {"games": spread.count, "value": spread.mean / scale, "interval": interval}
    if found["choices"]:
        measure = "score" if stakes.is_for_score(game) else "wins"
        found["choices"] |= {w: tally.figures[w, measure].mean for w in ("careful", "careless")}
    games = max(1, tally.turns.count)
    found["open_at_the_start"] = 1 - sum((count / games) ** 2 for count in tally.winners.values())
    found["lead_by"] = found["decided"] and ("score" if game.rules.score else "hint")
    return found


def pairs(
    games: Sequence[Game], tallies: Sequence[Tally], baseline: int
) -> list[tuple[int, str, Spread, Spread]]:
    """Each figure that an arm and the baseline both have."""
    spreads = [_spreads(game, tally) for game, tally in zip(games, tallies, strict=True)]
    return [
        (index, name, spreads[baseline][name], spread)
        for index, own in enumerate(spreads)
        for name, spread in own.items()
        if index != baseline and name in spreads[baseline]
        if stakes.is_for_score(games[index]) == stakes.is_for_score(games[baseline])
    ]


def difference(index: int, name: str, old: Spread, new: Spread, questions: int) -> Data:
    """Not paired by seed, since a game may have a figure in only one of the two."""
    scale, gap = _SCALES.get(name, 1), new.mean - old.mean
    # One more unlike game in each keeps a figure that never varied from seeming exact.
    error = math.sqrt(sum((each.variance + 1 / each.count) / each.count for each in (old, new)))
    interval = [(gap + way * intervals.threshold(questions) * error) / scale for way in (-1, 1)]
    games = min(old.count, new.count)
    return {
        "study": index,
        "measure": name,
        "name": "",
        "games": games,
        "baseline": old.mean / scale,
        "value": new.mean / scale,
        "difference": gap / scale,
        "interval": interval,
        "real": intervals.is_real(interval, games),
        "identical": old == new,
    }
