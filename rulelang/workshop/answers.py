"""What the page asks about the text, answered by `editor` and made ready for JSON."""

from __future__ import annotations

from typing import Any

from rulelang.editor import Document
from rulelang.link.files import path_of
from rulelang.problems import Problem, RulesError
from rulelang.workshop.forms import linked_draft

Data = dict[str, Any]


def colours(document: Document) -> list[tuple[int, int, int, str]]:
    return [(each.line, each.column, each.length, each.kind) for each in document.colours()]


def problems(document: Document, early: bool) -> list[Data]:
    return [_problem(document, problem) for problem in document.problems(early)]


def _problem(document: Document, problem: Problem) -> Data:
    fixes = [
        {"title": fix.title, "edits": [{**e.place._asdict(), "text": e.text} for e in fix.edits]}
        for fix in document.fixes(problem)
    ]
    _, line, column, _, end = document.place(problem)
    where = {"line": line, "column": column, "length": end - column}
    return problem.as_data() | where | {"warning": problem.warning, "fixes": fixes}


def completions(document: Document, line: int, column: int) -> Data:
    found = document.completions(line, column)
    return {"place": found.place._asdict(), "items": [item._asdict() for item in found.items]}


def about(document: Document, line: int, column: int) -> Data | None:
    hover, declared = document.hover(line, column), document.definition(line, column)
    if not hover:
        return None
    words = {"title": hover.title, "text": hover.text}
    return words | {"place": hover.place._asdict(), "declared": declared and declared._asdict()}


def linked_files(name: str, text: str) -> dict[str, str]:
    """The draft first, then its bases, sheets and libraries, with the text of each."""
    try:
        return linked_draft(name, text).texts
    except RulesError:
        return {name: text}


def declarations(name: str, text: str) -> list[Data]:
    return [
        {"name": entry.name, "kind": entry.kind} | entry.place._asdict()
        for file, its_text in linked_files(name, text).items()
        if path_of(file).suffix == ".rules"
        for entry in Document(file, its_text).outline()
    ]
