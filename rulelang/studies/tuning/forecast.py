"""Guess from the settings that were tried which others are worth trying.

Each target's figure is a Gaussian process over the dials, with a mix of two Matérn kernels. A
setting is worth trying if, with the benefit of the doubt, it may come nearer to the targets than
the best so far.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Collection, Sequence

import numpy as np

from rulelang.studies.tally import Numbers
from rulelang.studies.tuning.dials import Dial, Setting

_MOST_CANDIDATES = 4000
_REACH = 1.0
"""How far along a whole dial one setting says something of another."""
_SMOOTH = 0.8
"""The rest of a figure may bend sharply, as where it comes up against 100%."""
_DOUBT = 1.5
"""In deviations."""


def promising(
    dials: Sequence[Dial],
    known: dict[Setting, tuple[list[float], list[float]]],
    tried: Collection[Setting],
    to_beat: float,
    count: int,
) -> list[Setting]:
    """`known` has, for each target, how far off a setting is and how unsure that is."""
    candidates = [each for each in _candidates(dials, tried) if each not in tried]
    places = _places(dials, [*known, *candidates])
    offs, errors = (np.array(column).T for column in zip(*known.values(), strict=True))
    seen, chosen = list(range(len(known))), list[Setting]()
    for _ in range(count):
        guesses = [_guess(places, seen, *each) for each in zip(offs, errors, strict=True)]
        means, doubts = (np.array(column) for column in zip(*guesses, strict=True))
        # Rounded, so that the last bits of a machine's arithmetic do not choose.
        hopeful, likely = ((abs(means) - n * doubts).max(0).round(6) for n in (_DOUBT, 0.5))
        likely[np.maximum(hopeful, 0) >= to_beat] = likely[seen] = math.inf
        if likely.min() == math.inf:
            break
        seen.append(best := int(likely.argmin()))
        chosen.append(candidates[best - len(known)])
        # The next is chosen as if this one had come out as expected.
        offs, errors = np.c_[offs, means[:, best]], np.c_[errors, errors.mean(1)]
    return chosen


def least_known(dials: Sequence[Dial], tried: Collection[Setting]) -> list[Setting]:
    """The setting that is furthest from all that were tried, if any is left."""
    candidates = [each for each in _candidates(dials, tried) if each not in tried]
    if not candidates:
        return []
    places = _places(dials, [*tried, *candidates])
    apart = np.linalg.norm(places[len(tried) :, None] - places[: len(tried)], axis=2)
    return [candidates[int(apart.min(1).round(6).argmax())]]


def _candidates(dials: Sequence[Dial], tried: Collection[Setting]) -> list[Setting]:
    axes = [dial.around(each[n] for each in tried) for n, dial in enumerate(dials)]
    if math.prod(map(len, axes)) <= _MOST_CANDIDATES:
        return list(itertools.product(*axes))
    lot = random.Random(len(tried))
    near = [
        (*each[:n], at, *each[n + 1 :]) for each in tried for n, a in enumerate(axes) for at in a
    ]
    drawn = [tuple(map(lot.choice, axes)) for _ in range(_MOST_CANDIDATES)]
    return list(dict.fromkeys(near + drawn))


def _places(dials: Sequence[Dial], settings: list[Setting]) -> Numbers:
    """An ordered dial runs from 0 to 1, and the values of any other are all 1 apart."""
    columns = []
    for n, dial in enumerate(dials):
        at = np.array([dial.along(setting[n]) for setting in settings])
        if dial.is_ordered:
            columns.append(at / max(1, dial.along(len(dial.values) - 1)))
        else:
            columns += [(at == mark) * math.sqrt(0.5) for mark in dial.ends()]
    return np.array(columns).T


def _guess(
    places: Numbers, seen: list[int], offs: Numbers, errors: Numbers
) -> tuple[Numbers, Numbers]:
    apart = math.sqrt(3) * np.linalg.norm(places[:, None] - places[seen], axis=2) / _REACH
    scale, middle = max(1.0, float(np.ptp(offs)) / 2), offs.mean()
    alike = (1 + _SMOOTH * apart) * np.exp(-apart)
    weights = np.linalg.solve(alike[seen] + np.diag((errors / scale) ** 2 + 1e-6), alike.T).T
    doubt = scale * np.sqrt(np.maximum(0, 1 - (weights * alike).sum(1)))
    return middle + weights @ (offs - middle), doubt
