"""How far to trust a figure. Every interval is a 95% one."""

from __future__ import annotations

import math
from statistics import NormalDist

from rulelang.studies.tally import Spread

FEWEST_FOR_A_VERDICT = 10


def threshold(questions: int = 1) -> float:
    """In standard errors. More questions raise it, so that luck answers none (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, questions))


def share_interval(count: float, games: int, questions: int = 1) -> list[float]:
    """Wilson's, which stays honest near 0% and 100%."""
    if not games:
        return [0.0, 1.0]
    z = threshold(questions)
    middle = (count + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    return [middle - reach if count else 0.0, middle + reach if count < games else 1.0]


def mean_interval(spread: Spread, questions: int = 1) -> list[float]:
    """Student's, with its quantile from the first terms of Fisher's expansion."""
    z, freedom = threshold(questions), max(1, spread.count - 1)
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    reach = t * math.sqrt(spread.variance / max(1, spread.count))
    return [spread.mean - reach, spread.mean + reach]


def paired_share_interval(gaps: Spread, questions: int = 1) -> list[float]:
    """For the difference of two shares of the same seeds (Agresti and Min, 2005)."""
    games, unlike = gaps.count + 2, gaps.squares + 1
    reach = threshold(questions) * math.sqrt(unlike - gaps.total**2 / games) / games
    return [max(-1.0, gaps.total / games - reach), min(1.0, gaps.total / games + reach)]


def is_real(interval: list[float], games: int) -> bool:
    return games >= FEWEST_FOR_A_VERDICT and not interval[0] <= 0 <= interval[1]
