"""A study as one HTML page, which needs no other file, no network and no script."""

from __future__ import annotations

import html
import re
from importlib import resources

from rulelang.problems import printable
from rulelang.studies.blocks import Block, Grid, Items, Outline, Ranking, Section, Verbatim
from rulelang.studies.charts import chart

_ON_THE_FIRST_SCREEN = 2


def _text(text: str) -> str:
    return html.escape(printable(text))


def _prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", _text(text))


def page(outline: Outline) -> str:
    style = resources.files("rulelang.studies").joinpath("report.css").read_text("utf-8")
    findings = "\n".join(
        f'<li class="{tone}"><strong>{_prose(headline)}</strong> <span>{_prose(detail)}</span></li>'
        for tone, headline, detail, _ in outline.findings
    )
    sections = [_section(section, number) for number, section in enumerate(outline.sections)]
    opening = "".join(_section(section, -1) for section in outline.opening)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{_text(outline.title)}</title>
<style>
{style}</style>
</head>
<body>
<main>
<header><h1>{_text(outline.title)}</h1><p>{_text(outline.subtitle)}</p></header>
{opening}<div class="first">
<section><h2>What the games show</h2>
<ul>
{findings}
</ul>
<p>{_text(outline.caveat)}</p></section>
<div>{"".join(sections[:_ON_THE_FIRST_SCREEN])}</div>
</div>
<div class="rest">{"".join(sections[_ON_THE_FIRST_SCREEN:])}</div>
</main>
</body>
</html>
"""


def _section(section: Section, number: int) -> str:
    blocks = [_block(block, f"{number}.{index}") for index, block in enumerate(section.blocks)]
    return "\n".join([f"<section><h2>{_text(section.title)}</h2>", *blocks, "</section>\n"])


def _block(block: Block, name: str) -> str:
    if isinstance(block, str):
        return f"<p>{_prose(block)}</p>"
    if isinstance(block, Verbatim):
        return "<pre>" + "\n".join(map(_text, block.text.split("\n"))) + "</pre>"
    if isinstance(block, Items):
        items = (f'<p style="margin-left:{1.2 * n + 1}em">{_text(t)}</p>' for n, t in block.lines)
        return f'<div class="items">{"".join(items)}</div>'
    if isinstance(block, Ranking):
        table = f"<details><summary>As a table</summary>{_table(block.table)}</details>"
        return chart(block.chart, name) + table
    return _table(block) if isinstance(block, Grid) else chart(block, name)


def _table(table: Grid) -> str:
    def row(cells: list[str], tag: str, strong: bool = False) -> str:
        classes = [' class="figure"' * (n in table.figures) for n in range(len(cells))]
        inside = (
            f"<{tag}{c}>{_prose(cell)}</{tag}>" for c, cell in zip(classes, cells, strict=True)
        )
        return ('<tr class="strong">' if strong else "<tr>") + "".join(inside) + "</tr>\n"

    rows = "".join(row(cells, "td", n in table.strong) for n, cells in enumerate(table.rows))
    return f'<div class="wide"><table>\n{row(table.heading, "th")}{rows}</table></div>'
