"""Make docs/stdlib.md from the library's own comments:

python -m tests.contract.stdlib_page
"""

import re
from itertools import takewhile

from rulelang.link.files import libraries, path_of
from rulelang.problems import Source
from rulelang.syntax.parser import parse
from tests.profile import ROOT

PAGE = ROOT / "docs" / "stdlib.md"
INTRODUCTION = """\
# The standard library

Rules that many games share, written in the language itself in [`stdlib/`](../stdlib). Load one with
its `use` line, giving your own zones or boards for any parameters. Your names win over a library's,
`replace` changes a name inside the library too, and a `rule` can attach to any of its steps and
definitions. A name after `to` is a step, which stands on a line of its own.

This page is made from the comments in those files, by `python -m tests.contract.stdlib_page`.
"""


def comment_above(declaration):
    above = reversed(declaration.span.source.lines[: declaration.span.line - 1])
    lines = [line.removeprefix("#").strip() for line in takewhile(lambda x: x[:1] == "#", above)]
    return " ".join(reversed(lines))


def heading(declaration):
    """Its first line, up to where the body starts."""
    return re.split(r" =|:", declaration.span.line_text)[0].removeprefix("define ")


def entries(library):
    """Each heading with its comment, starting with the library's own."""
    source = Source(library, path_of(f"stdlib:{library}.rules").read_text("utf-8"))
    return [
        (heading(declaration), comment_above(declaration))
        for declaration in parse(source, [])
        if declaration.word not in ("look", "label", "use")
    ]


def section(library):
    (title, purpose), *rest = entries(library)
    rows = "".join(f"| `{name}` | {comment} |\n" for name, comment in rest)
    use = title.replace("library", "use", 1)
    return f"## {library}\n\n`{use}`\n\n{purpose}\n\n| name | meaning |\n|---|---|\n{rows}"


def page():
    return "\n".join([INTRODUCTION, *map(section, libraries())])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
