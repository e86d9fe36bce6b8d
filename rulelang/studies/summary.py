"""A tally's figures, as data ready for JSON."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any, TypeAlias

from rulelang.play.game import Game
from rulelang.studies import intervals, stakes
from rulelang.studies.doubts import doubts, is_too_broken
from rulelang.studies.naming import ending_names, score_name
from rulelang.studies.plan import Arm, Side, sides_of
from rulelang.studies.tally import SHARES, Spread, Tally

Data: TypeAlias = dict[str, Any]
_MOST_BARS = 13


def summary(arm: Arm, tally: Tally) -> Data:
    game = arm.game()
    *endings, unfinished = game.endings
    counts = {name: tally.endings[index] for index, name in enumerate(game.endings)}
    seeds = {what: seed for what, (_, seed) in tally.examples.items()}
    scored = bool(game.rules.score and tally.scores)
    found: Data = {
        "label": arm.label,
        "title": game.title,
        "file": arm.recipe.name,
        "players": game.players,
        "options": game.options,
        "seats": list(arm.seats),
        "games": tally.games,
        "wins": [tally.wins(seat + 1) for seat in range(game.players)],
        "sides": [_side(game, tally, side) for side in sides_of(game)],
        "dealt_sides": _dealt_sides(game, tally) if stakes.has_dealt_sides(game) else None,
        "for_score": stakes.is_for_score(game),
        "shared_score": shared_score(tally) if stakes.scored_endings(game) else None,
        "endings": {name: n for name, n in counts.items() if n or name in endings},
        "ties": tally.ties,
        "unfinished": counts[unfinished],
        "faults": sum(count for count, _ in tally.faults.values()),
        "fault_reports": [
            {"games": count, **fault._asdict(), "record": None}
            for count, fault in sorted(tally.faults.values(), key=lambda pair: pair[1])
        ],
        "turns": _spread(tally.turns),
        "moves": _spread(tally.moves),
        "scores": [_spread(tally.scores[seat]) for seat in range(game.players)] if scored else None,
        "margins": _spread(tally.margins) if tally.margins.count else None,
        "examples": {
            "endings": {name: seeds[n] for n, name in enumerate(game.endings) if n in seeds},
            "shortest": seeds.get("shortest"),
            "longest": seeds.get("longest"),
        },
        "bot_decisions": tally.thought,
        "lost_decisions": tally.lost,
        "doubts": doubts(game, [tally]),
        "words": {"endings": ending_names(game), "score": score_name(game)},
    }
    return found | {"verdict": not (found["doubts"] or is_too_broken(found))}


def shared_score(tally: Tally) -> Data:
    return {"games": tally.shared.count} | _spread(tally.shared)


def _dealt_sides(game: Game, tally: Tally) -> list[Data]:
    dealt, games = tally.dealt, max(1, tally.games)
    sides = sorted({side for side, _ in dealt if side >= 0 or dealt[side, "wins"]})
    even = sum(dealt[side, "wins"] for side in sides) / max(1, len(sides)) / games
    found = []
    for side in sorted(sides, key=lambda side: side < 0):
        wins = dealt[side, "wins"]
        # A side's share strays no less than its lead over the average does, so this is cautious.
        ends = intervals.share_interval(wins, tally.games, len(sides) if sides[2:] else 1)
        lead = [end - even for end in ends]
        real = intervals.is_real(lead, tally.games)
        found.append(
            {
                "name": stakes.dealt_side_name(game, side),
                "games": dealt[side, "games"],
                "games_by_seat": [dealt[side, seat] for seat in range(game.players)],
                "wins": wins,
                "share": wins / games,
                "interval": intervals.share_interval(wins, tally.games),
                "edge": {"size": wins / games - even, "interval": lead, "real": real},
            }
        )
    return found


def contenders(study: Data) -> list[Data]:
    """Those whose wins tell how the game is balanced."""
    return [] if study["for_score"] else study["dealt_sides"] or study["sides"]


def finished(study: Data) -> int:
    return int(study["games"] - study["faults"] - study["unfinished"])


def _side(game: Game, tally: Tally, side: Side) -> Data:
    sides, wins = sides_of(game), tally.wins(side.seats[0])
    found = {
        "name": side.name,
        "seats": list(side.seats),
        "wins": wins,
        "share": wins / max(1, tally.games),
        "interval": intervals.share_interval(wins, tally.games),
    }
    if len(sides) == 1:
        return found
    # In each game: whether this side won, less the average of all sides; times their number.
    lead = Spread(tally.games)
    for winners, count in tally.winners.items():
        won = [winners >> other.seats[0] - 1 & 1 for other in sides]
        gap = len(sides) * won[sides.index(side)] - sum(won)
        lead.total += gap * count
        lead.squares += gap * gap * count
    # Where a side has never won or never lost, its own spread would be nothing at all.
    reach = intervals.threshold(len(sides) if sides[2:] else 1) * math.sqrt(
        max(lead.squares, (len(sides) - 1) * (sum(tally.winners.values()) - tally.winners[0]))
    )
    scale = len(sides) * max(1, tally.games)
    interval = [(lead.total - reach) / scale, (lead.total + reach) / scale]
    real = intervals.is_real(interval, tally.games)
    return found | {"edge": {"size": lead.total / scale, "interval": interval, "real": real}}


def _spread(spread: Spread) -> Data:
    if not spread.count:
        keys = ("mean", "interval", "deviation", "min", "p10", "median", "p90", "max")
        return {**dict.fromkeys(keys), "histogram": []}
    return {
        "mean": spread.mean,
        "interval": intervals.mean_interval(spread),
        "deviation": math.sqrt(spread.variance),
        "min": spread.least,
        "p10": spread.quantile(0.1),
        "median": spread.quantile(0.5),
        "p90": spread.quantile(0.9),
        "max": spread.most,
        "histogram": _histogram(spread),
    }


def _histogram(spread: Spread) -> list[list[int]]:
    """Bars of a round width, each as its first number, its last, and how many there are."""
    least, most = min(spread.histogram), max(spread.histogram)
    widths = (step * 10**power for power in range(12) for step in (1, 2, 5))
    width = next(w for w in widths if most // w - least // w < _MOST_BARS)
    bars = Counter[int]()
    for number, count in spread.histogram.items():
        bars[number // width] += count
    return [
        [bar * width, bar * width + width - 1, bars[bar]]
        for bar in range(least // width, most // width + 1)
    ]


def differences(
    tallies: list[Tally], studies: list[Data], baseline: int, more: int = 0
) -> list[Data]:
    """Each arm against the baseline, in every measure that is not always 0 in both.

    `more` figures are compared elsewhere, and give luck as many more chances.
    """
    asked = [
        (index, key, gaps, before, after)
        for index, tally in enumerate(tallies)
        for key, gaps in sorted(tally.gaps.items(), key=lambda item: _order(studies, *item[0]))
        for before, after in [_figures(studies[baseline], studies[index], tally, key)]
        if gaps.count and (before or after or key[0] == "shared_score")
        if not (key[0] == "ending" and before == after == 1)
    ]
    found = []
    for index, (measure, name), gaps, before, after in asked:
        if measure == "side":
            # Games in which neither arm had the side may have been left out, and are all 0.
            gaps = Spread(tallies[index].games, gaps.total, gaps.squares)
        estimate = intervals.paired_share_interval if measure in SHARES else intervals.mean_interval
        interval = estimate(gaps, len(asked) + more)
        found.append(
            {
                "study": index,
                "measure": measure,
                "name": name,
                "games": gaps.count,
                "baseline": before,
                "value": after,
                "difference": gaps.mean,
                "interval": interval,
                "real": intervals.is_real(interval, gaps.count),
                "identical": not gaps.squares,
            }
        )
    return found


def _order(studies: list[Data], measure: str, name: str) -> tuple[int, int]:
    if measure == "ending":
        names = [ending for study in studies for ending in study["endings"]]
    else:
        key = "dealt_sides" if measure == "side" else "sides"
        names = [side["name"] for study in studies for side in study[key] or ()]
    kinds = ("side", "wins", "shared_score", "ties", "turns", "score", "ending", "faults")
    return kinds.index(measure), names.index(name) if name in names else 0


def _figures(base: Data, study: Data, tally: Tally, key: tuple[str, str]) -> tuple[float, float]:
    if key[0] != "shared_score":
        return figure_of(base, *key), figure_of(study, *key)
    before = tally.shared_before
    return before.mean, (before.total + tally.gaps[key].total) / max(1, before.count)


def figure_of(study: Data, measure: str, name: str) -> float:
    games = max(1, study["games"])
    side = next((side for side in study["sides"] if side["name"] == name), study["sides"][0])
    match measure:
        case "wins":
            return float(side["share"])
        case "side":
            return float(sum(s["share"] for s in study["dealt_sides"] or () if s["name"] == name))
        case "shared_score":
            return float(study["shared_score"]["mean"] or 0)
        case "ending":
            return float(study["endings"].get(name, 0) / games)
        case "turns":
            return float(study["turns"]["mean"] or 0)
        case "score":
            return float(study["scores"][side["seats"][0] - 1]["mean"] if study["scores"] else 0)
    return float(study[measure] / games)
