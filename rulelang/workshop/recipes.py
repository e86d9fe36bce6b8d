"""The manual's recipes, as lines that can be put into a variant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_PAGE = _PACKAGE / "recipes.md"
"""Where the wheel has it."""
_RECIPE = re.compile(r'```rules\nvariant "(.*?)" of "(.*?)"\n+(.*?)```', re.DOTALL)


def recipes() -> Iterator[dict[str, str]]:
    page = _PAGE if _PAGE.is_file() else _PACKAGE.parent / "docs" / _PAGE.name
    for section in page.read_text("utf-8").split("\n## ...")[1:]:
        question, _, body = section.partition("\n")
        start = 0
        for found in _RECIPE.finditer(body):
            prose = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", body[start : found.start()])
            title, base, lines, start = *found.groups(), found.end()
            if ' from "' not in lines:
                words = {"question": f"How do I {question}", "about": " ".join(prose.split())}
                yield words | {"title": title, "base": base, "lines": lines}
