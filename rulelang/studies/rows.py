"""A study as CSV, with a row for each game."""

from __future__ import annotations

import csv
import functools
import io
from collections.abc import Iterable, Iterator, Sequence

from rulelang.play.playouts import FAULTED
from rulelang.problems import printable
from rulelang.studies.plan import SEEDS_APART, Arm
from rulelang.studies.stakes import dealt_side_name
from rulelang.studies.tally import Results


def cell(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def _text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _most_seats(arms: Sequence[Arm]) -> int:
    return max(len(arm.seats) for arm in arms)


def _has_sides(arms: Sequence[Arm]) -> bool:
    return any(arm.game().rules.side for arm in arms)


def heading(arms: Sequence[Arm]) -> str:
    seats = range(1, _most_seats(arms) + 1)
    names = ["game", "number", "seed", "seats", "ending", "tie", "fault", "turns", "moves"]
    by_seat = ["won", "score"] + ["side"] * _has_sides(arms)
    return _text([names + [f"{what}_{seat}" for what in by_seat for seat in seats]])


def rows(arms: Sequence[Arm], results: Sequence[Results]) -> str:
    """Seed by seed, so that the order does not depend on how the work is divided."""
    width, has_sides = _most_seats(arms), _has_sides(arms)
    each = [_rows(arm, r, width, has_sides) for arm, r in zip(arms, results, strict=True)]
    return _text(row for together in zip(*each, strict=True) for row in together)


def _rows(arm: Arm, results: Results, width: int, has_sides: bool) -> Iterator[list[object]]:
    game, label, seats = arm.game(), cell(arm.label), ",".join(arm.seats)
    names, absent = [cell(name) for name in game.endings], [""] * (width - game.players)
    columns = [column.tolist() for column in results[1:-1]]
    side_cell = functools.cache(lambda side: cell(dealt_side_name(game, side)) * (side >= 0))
    for seed, ending, winners, tie, turns, moves, scores, sides in zip(
        results.seeds, *columns, strict=True
    ):
        fault = ending == FAULTED
        row = [label, seed % SEEDS_APART, seed, seats, "" if fault else names[ending]]
        row += [tie, int(fault), turns, moves]
        row += [winners >> seat & 1 for seat in range(game.players)] + absent
        row += scores + absent if game.rules.score and not fault else [""] * width
        if has_sides:
            row += [side_cell(side) for side in sides] + [""] * (width - len(sides))
        yield row
