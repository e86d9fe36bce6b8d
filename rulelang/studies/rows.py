"""A study as CSV, with a row for each game."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from rulelang.play.playouts import FAULTED
from rulelang.problems import printable
from rulelang.studies.plan import SEEDS_APART, Arm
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


def heading(arms: Sequence[Arm]) -> str:
    seats = range(1, _most_seats(arms) + 1)
    names = ["game", "number", "seed", "seats", "ending", "tie", "fault", "turns", "moves"]
    return _text([names + [f"{what}_{seat}" for what in ("won", "score") for seat in seats]])


def rows(arms: Sequence[Arm], results: Sequence[Results]) -> str:
    """Seed by seed, so that the order does not depend on how the work is divided."""
    each = [_rows(arm, r, _most_seats(arms)) for arm, r in zip(arms, results, strict=True)]
    return _text(row for together in zip(*each, strict=True) for row in together)


def _rows(arm: Arm, results: Results, width: int) -> Iterator[list[object]]:
    game, label, seats = arm.game(), cell(arm.label), ",".join(arm.seats)
    names, absent = [cell(name) for name in game.endings], [""] * (width - game.players)
    columns = [column.tolist() for column in results[1:-1]]
    for seed, ending, winners, tie, turns, moves, scores in zip(
        results.seeds, *columns, strict=True
    ):
        fault = ending == FAULTED
        row = [label, seed % SEEDS_APART, seed, seats, "" if fault else names[ending]]
        row += [tie, int(fault), turns, moves]
        row += [winners >> seat & 1 for seat in range(game.players)] + absent
        yield row + (scores + absent if game.rules.score and not fault else [""] * width)
