"""One HTML file with the data, the modules that draw it and their styles. It needs no other."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import re
from pathlib import Path
from typing import Any

from rulelang.problems import printable

_OWN = Path(__file__).parent / "static"
_TABLE = Path(__file__).parent.parent / "browser" / "static"
_STYLES = [
    *(_TABLE / f"{name}.css" for name in ("page", "cards", "pieces", "boards", "sheets")),
    _OWN / "paper.css",
]
_IMPORT = re.compile(r'from "(\./|/static/)([\w.]+)"')
_START = 'import "static/printing/main.js";'


def _name(path: Path) -> str:
    return f"static/{path.parent.parent.name}/{path.name}"


def _modules() -> dict[str, str]:
    """Each as an address that holds its text, with its imports renamed to suit an import map."""
    found: dict[str, str] = {}
    waiting = [_OWN / "main.js"]
    for path in (path for path in waiting if _name(path) not in found):

        def renamed(line: re.Match[str], folder: Path = path.parent) -> str:
            waiting.append((folder if line[1] == "./" else _TABLE) / line[2])
            return f'from "{_name(waiting[-1])}"'

        text = _IMPORT.sub(renamed, path.read_text("utf-8"))
        found[_name(path)] = (
            f"data:text/javascript;base64,{base64.b64encode(text.encode()).decode()}"
        )
    return found


def _digest(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def page(data: dict[str, Any]) -> str:
    imports = json.dumps({"imports": _modules()})
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src data: {_digest(imports)}"
    styles = "".join(path.read_text("utf-8") for path in _STYLES)
    # Paper is one width, whatever the window's is.
    styles = re.sub(r"(?ms)^@import [^\n]*|^@media \(max-width.*?^}", "", styles)
    words = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=820">
<meta http-equiv="Content-Security-Policy" content="{policy} {_digest(_START)}">
<title>{html.escape(printable(data["title"]))}</title>
<style>
{styles}</style>
<script type="importmap">{imports}</script>
<script type="application/json" id="contents">{words}</script>
<script type="module">{_START}</script>
</head>
<body><noscript>This page draws itself, and needs JavaScript for that.</noscript></body>
</html>
"""
