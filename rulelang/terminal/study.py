"""Draw a study: a progress bar while it runs, then its findings, tables and bars."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import progress
from rich.text import Text

from rulelang.play.words import capital
from rulelang.problems import counted
from rulelang.studies.blocks import (
    Bar,
    Bars,
    Block,
    Grid,
    Histogram,
    Items,
    Outline,
    Ranking,
    Verbatim,
)
from rulelang.studies.words import percent
from rulelang.terminal.screen import Screen

_TONES = {
    "bad": ("✗", "X", "red"),
    "warning": ("!", "!", "yellow"),
    "good": ("✓", "+", "green"),
    "change": ("→", ">", "cyan"),
    "plain": ("•", "-", ""),
}
_EIGHTHS = " ▏▎▍▌▋▊▉"
_BAR_WIDTHS = (8, 30)
_LONGEST_RANKING, _ENDS = 24, 4
_REDRAW_SECONDS = 0.1
_LINE_SECONDS = 15
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


@contextmanager
def progress_bar(screen: Screen) -> Iterator[Callable[[str, int, int], None]]:
    """Off a terminal it is a line now and then. It starts no thread, so workers can be forked."""
    live = screen.console.is_terminal and not screen.console.is_dumb_terminal
    bar = progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(30),
        progress.TextColumn("{task.completed:,}/{task.total:,}"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("Ctrl-C stops", style="dim"),
        console=screen.console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task, shown, drawn = bar.add_task(""), "", time.monotonic()

    def show(stage: str, done: int, total: int) -> None:
        nonlocal shown, drawn
        if time.monotonic() - drawn < (_REDRAW_SECONDS if live else _LINE_SECONDS):
            return
        drawn = time.monotonic()
        if not live:
            return screen.say(f"{stage}: {done:,} of {total:,}")
        if stage != shown:
            bar.reset(task, total=total, description=stage)
            bar.start()
            shown = stage
        bar.update(task, completed=done, refresh=True)

    try:
        yield show
    finally:
        if shown:
            bar.stop()


def warning_of_a_wait(screen: Screen, advice: str) -> Callable[[float, bool], None]:
    def warn(seconds: float, is_least: bool) -> None:
        unit, size = next(u for u in _UNITS if seconds >= 1.5 * u[1] or u is _UNITS[-1])
        wait = counted(int(float(f"{round(seconds / size):.2g}")), unit)
        screen.say(f"This will take {'at least' if is_least else 'about'} {wait}. {advice}")

    return warn


def draw(screen: Screen, outline: Outline) -> None:
    lines = screen.prose(screen.text(outline.title, "bold"))
    lines += screen.prose(screen.text(outline.subtitle))
    for section in (*outline.opening, *outline.sections):
        lines += [Text(), *screen.prose(screen.text(section.title, "bold"))]
        for block in section.blocks:
            lines += _block(screen, block)
    # A terminal scrolls, so what is printed last is what the reader sees first.
    lines += [Text(), screen.text("What the games show", "bold")]
    for tone, headline, detail, _ in outline.findings:
        unicode, plain, colour = _TONES[tone]
        first, *more = screen.prose(screen.text(headline, f"bold {colour}"), 2)
        lines += [Text.assemble((screen.either(unicode, plain), colour), first[1:]), *more]
        lines += screen.prose(screen.text(detail), 2) if detail else []
    screen.show([*lines, Text(), *screen.prose(screen.text(outline.caveat, "dim"))])


def _block(screen: Screen, block: Block) -> list[Text]:
    if isinstance(block, str):
        return screen.prose(screen.text(block), 2)
    if isinstance(block, Verbatim):
        return [screen.text(f"  {line}", "cyan") for line in block.text.split("\n")]
    if isinstance(block, Grid):
        return _table(screen, block)
    if isinstance(block, Items):
        return [line for depth, text in block.lines for line in _item(screen, depth, text)]
    if isinstance(block, Ranking):
        return _ranking(screen, block)
    if isinstance(block, Histogram):
        return _bars(screen, _as_bars(block), (capital(block.unit), "Games"))
    return _bars(screen, block)


def _item(screen: Screen, depth: int, text: str) -> list[Text]:
    first, *more = screen.prose(screen.text(text), 4 + 2 * depth)
    return [Text.assemble("  " * (depth + 1) + "-", first[2 * depth + 3 :]), *more]


def _ranking(screen: Screen, ranking: Ranking) -> list[Text]:
    """The table, with the bars beside its first figure. Of a long one, only the ends."""
    table, count = ranking.table, len(ranking.table.rows)
    ends = [*range(_ENDS), *range(count - _ENDS, count), *table.strong]
    kept = sorted(set(ends)) if count > _LONGEST_RANKING and not ranking.is_whole else range(count)
    rows = [[screen.text(cell, "dim") for cell in table.heading]]
    rows += [[screen.text(c, "bold" * (n in table.strong)) for c in table.rows[n]] for n in kept]
    spare = screen.width - 2 - _aligned(rows, table.figures)[0].cell_len
    width, full = min(spare, _BAR_WIDTHS[1]), max(bar.value for bar in ranking.chart.bars)
    drawn = [_bar(screen, ranking.chart.bars[n], full, max(1, width)) for n in kept]
    for row, bar in zip(rows, [Text(), *drawn], strict=True):
        row.insert(2, bar)
    rest = f"Only the top and the bottom of {count} are shown. --report has them all."
    return _aligned(rows, range(0)) + screen.prose(screen.text(rest), 2) * (len(kept) < count)


def _bar(screen: Screen, bar: Bar, full: float, width: int) -> Text:
    whole, part = divmod(round(8 * width * bar.value / (full or 1)), 8)
    drawn = screen.either("█" * whole + _EIGHTHS[part].strip(), "#" * (whole + (part > 3)))
    return Text.assemble((drawn.ljust(width), "bright_black" if bar.muted else "blue"))


def _as_bars(histogram: Histogram) -> Bars:
    total = sum(count for *_, count in histogram.bars)
    bars = [
        Bar(f"{low:,}" if low == high else f"{low:,} to {high:,}", n / total, percent(n / total))
        for low, high, n in histogram.bars
    ]
    return Bars(bars)


def _aligned(rows: list[list[Text]], right: range) -> list[Text]:
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        for index, cell in enumerate(row):
            cell.align("right" if index in right else "left", widths[index])
    return [Text("  ") + Text("  ").join(row) for row in rows]


def _table(screen: Screen, table: Grid) -> list[Text]:
    rows = [[screen.text(cell, "dim") for cell in table.heading]]
    for index, row in enumerate(table.rows):
        rows.append([screen.text(cell, "bold" * (index in table.strong)) for cell in row])
    return _aligned(rows, table.figures)


def _bars(screen: Screen, block: Bars, heading: Sequence[str] = ()) -> list[Text]:
    rows = [
        [screen.text(bar.label), screen.text(bar.figure), screen.text(bar.remark, "dim")]
        for bar in block.bars
    ]
    spare = screen.width - 2 - max(line.cell_len for line in _aligned(rows, range(1, 2)))
    width = max(_BAR_WIDTHS[0], min(spare, _BAR_WIDTHS[1]))
    # A lone rate is drawn out of 100%, since there is nothing else to set it against.
    full = max(bar.value for bar in block.bars) if block.bars[1:] or not block.shares else 1
    for row, bar in zip(rows, block.bars, strict=True):
        row.insert(2, _bar(screen, bar, full, width))
    if heading:
        rows.insert(0, [screen.text(cell, "dim") for cell in (*heading, "", "")])
    return _aligned(rows, range(1, 2))
