"""Charts as SVG, to stand inside a page."""

from __future__ import annotations

import html
import io
import re
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rulelang.problems import printable
from rulelang.studies.blocks import Bars, Histogram

_INK, _FAINT, _BAR, _MUTED, _MARK = "#1f2933", "#dde2e7", "#5b9bd5", "#b9c2cb", "#b45309"
_LONGEST_LABEL = 34
_STYLE: Any = {
    # The browser sets the text, so it can be searched and has every script's letters.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10.5,
    "text.color": _INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.edgecolor": _FAINT,
    "axes.axisbelow": True,
    "grid.color": _FAINT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


def chart(block: Bars | Histogram, name: str) -> str:
    """`name` keeps its ids apart from those of the page's other charts."""
    if isinstance(block, Bars):
        told = "; ".join(f"{bar.label}: {bar.figure}" for bar in block.bars)
        height = (
            0.45 + (0.22 if block.bars[12:] else 0.36) * len(block.bars) + 0.25 * bool(block.mark)
        )
        return _svg(lambda axes: _bars(axes, block), height, name, told)
    return _svg(lambda axes: _histogram(axes, block), 2.2, name, f"Games by {block.unit}")


def _svg(draw: Callable[[Axes], None], height: float, name: str, told: str) -> str:
    text = io.StringIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE | {"svg.hashsalt": name})
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((5.4, height), layout="constrained")
        draw(figure.subplots())
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", transparent=True, metadata=blank)
    svg = re.sub(r'<g id="[^"]*"', "<g", text.getvalue().partition("<svg")[2])
    svg = re.sub(r' xmlns(:xlink)?="[^"]*"', "", svg, count=2)
    return f'<svg role="img" aria-label="{html.escape(printable(told))}"{svg}'


def _short(label: str) -> str:
    label = printable(label)
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[: half - 1]}…{label[-half:]}"


def _bars(axes: Axes, block: Bars) -> None:
    ends = [bar.interval[1] if bar.interval else bar.value for bar in block.bars]
    for row, (bar, end) in enumerate(zip(block.bars, ends, strict=True)):
        axes.barh(row, bar.value, 0.64, color=_MUTED if bar.muted else _BAR)
        if bar.interval:
            axes.plot(bar.interval, [row, row], color=_INK, marker="|", linewidth=1.1)
        axes.annotate(
            bar.figure,
            (end, row),
            (6, 0),
            textcoords="offset points",
            va="center",
            weight="bold",
            zorder=4,
            bbox={"color": "white", "pad": 0.5},
        )
    axes.set_yticks(range(len(ends)), [_short(bar.label) for bar in block.bars])
    axes.set_ylim(len(ends) - 0.4, -0.6)
    right = 1.2 * max(ends) or 1
    axes.set_xlim(0, right)
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, right)
    axes.set_xticks([tick for tick in ticks if tick <= min(right, 1 if block.shares else right)])
    axes.grid(axis="x")
    if block.shares:
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0 if right > 0.05 else None))
    if block.mark:
        value, name = block.mark
        axes.axvline(value, color=_MARK, linestyle="--", linewidth=1, zorder=1.5)
        axes.annotate(
            name, (value, -0.6), (0, 3), textcoords="offset points", ha="center", color=_MARK
        )


def _histogram(axes: Axes, block: Histogram) -> None:
    total, (first, last, _) = sum(count for *_, count in block.bars), block.bars[0]
    middles = [(low + high) / 2 for low, high, _ in block.bars]
    axes.bar(middles, [n / total for *_, n in block.bars], 0.9 * (last - first + 1), color=_BAR)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.set_xlabel(block.unit)
    axes.set_ylabel("share of games")
    axes.grid(axis="y")
