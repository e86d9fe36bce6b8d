"""What a report is made of. All its text is plain, and whoever draws it must keep it so."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from rulelang.studies.words import between, percent

RANGES = "The ranges allow for luck: 95% of such ranges hold the true rate."


class NextStep(NamedTuple):
    with_flags: str
    without_flags: str = ""


def more_games(purpose: str, games: int) -> NextStep:
    """`purpose` is such as "To make sure"."""
    longer = f"{purpose}, let the bots play for longer."
    return NextStep(f"{purpose}, try --games {games}.", longer)


class Finding(NamedTuple):
    tone: Literal["bad", "warning", "good", "change", "plain"]
    headline: str
    detail: str = ""
    next_step: NextStep = NextStep("")
    """An outline has this in the detail, in the words that suit its reader."""


class Bar(NamedTuple):
    label: str
    value: float
    figure: str
    remark: str = ""
    interval: Sequence[float] | None = None
    muted: bool = False


class Bars(NamedTuple):
    bars: list[Bar]
    shares: bool = True
    mark: tuple[float, str] | None = None
    """A value to set the bars against, and its name."""


class Histogram(NamedTuple):
    unit: str
    bars: list[list[int]]


class Grid(NamedTuple):
    heading: list[str]
    rows: list[list[str]]
    figures: range = range(0)
    """The columns that hold numbers."""
    strong: Sequence[int] = ()
    """The rows that matter most."""


class Verbatim(NamedTuple):
    text: str


class Ranking(NamedTuple):
    """A chart, and a table with more about each of its bars."""

    chart: Bars
    table: Grid
    is_whole: bool = False
    """Whether even a terminal must show every row."""


class Items(NamedTuple):
    lines: list[tuple[int, str]]
    """Each with how deep it is."""


Block: TypeAlias = Bars | Histogram | Grid | Ranking | Items | Verbatim | str


class Section(NamedTuple):
    title: str
    blocks: list[Block]


class Outline(NamedTuple):
    title: str
    subtitle: str
    findings: list[Finding]
    caveat: str
    sections: list[Section]
    opening: Sequence[Section] = ()
    """What comes before the findings."""


def rate(label: str, share: float, interval: Sequence[float], muted: bool = False) -> Bar:
    return Bar(label, share, percent(share), between(interval), interval, muted)
