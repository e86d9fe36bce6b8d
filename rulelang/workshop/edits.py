"""What a form or a grid does to the text. Each changes as little as it can, and no note."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulelang.browser.table import Refused
from rulelang.link.rows import plain_name
from rulelang.problems import Problem, RulesError, Span, printable, text_width
from rulelang.syntax.parser import column_name, parse
from rulelang.syntax.text import source_of
from rulelang.syntax.tree import Declaration, Row

_INDENT = "    "


class Edited:
    def __init__(self, text: str) -> None:
        self._read(text)

    def _read(self, text: str) -> None:
        try:
            source, problems = source_of("draft", text), list[Problem]()
            self._declarations = parse(source, problems)
        except RulesError as error:
            raise Refused(409, error.problems[0].message) from None
        if problems:
            raise Refused(409, f"Mend line {problems[0].line} first: it cannot be read.")
        # Spans count the letters of the tidied lines.
        self._tidy = source.lines
        self._lines = text.split("\n")
        if len(self._lines) != len(self._tidy):
            self._lines = list(self._tidy)

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    def _own(self, name: str, *words: str) -> list[Declaration]:
        return [d for d in self._declarations if d.word in words and d.name.text == name]

    def _rewrite(self, span: Span, text: str) -> None:
        line = self._tidy[span.line - 1]
        self._lines[span.line - 1] = line[: span.column - 1] + text + line[span.end.column - 1 :]

    def append(self, lines: Sequence[str], beside: str = "") -> None:
        """Right under the last line that starts like `beside`, or else above any scenarios."""
        kin = [
            d.span.line
            for d in self._declarations
            if beside and d.span.line_text.startswith(beside)
        ]
        if kin and self._is_free(kin[-1]):
            self._lines[kin[-1] : kin[-1]] = lines
            return
        tests = [d.span.line - 1 for d in self._declarations if d.word == "scenario"]
        at = tests[0] if tests else len(self._lines)
        while tests and at and self._lines[at - 1].startswith("#"):
            at -= 1
        before, after = "\n".join(self._lines[:at]).rstrip("\n").split("\n"), self._lines[at:]
        self._lines = [*before, "", *lines, "", *after]

    def _is_free(self, line: int) -> bool:
        """Whether nothing goes on from that line in the next."""
        return not "".join(self._lines[line : line + 1]).startswith((" ", "\t"))

    def set_option(self, name: str, value: str) -> None:
        if not re.fullmatch(r"-?\w+", value):
            raise Refused(422, "An option takes a whole number, or one of its words.")
        lines = self._own(name, "set") or self._own(name, "option")
        if lines and lines[-1].value:
            self._rewrite(lines[-1].value.span, value)
        else:
            self.append([f"set {name} = {value}"], beside="set ")

    def set_number(self, name: str, value: str) -> None:
        if not re.fullmatch("[0-9]{1,9}", value):
            raise Refused(422, "This takes a whole number, from 0 up.")
        if (lines := self._own(name, "define")) and lines[-1].value:
            self._rewrite(lines[-1].value.span, value)
        else:
            self.append([f"replace define {name} = {value}"], beside="replace define ")

    def take_back(self, name: str) -> None:
        """Leave an option or a number as the base has it. A note on its line stays."""
        for line in reversed([d for d in self._own(name, "set", "define") if d.value]):
            assert line.value
            note = self._tidy[line.span.line - 1][line.value.span.end.column - 1 :].strip()
            self._lines[line.span.line - 1 : line.span.line] = [note] if note else []

    def _tables(self, kind: str, *words: str) -> list[Declaration]:
        return [d for d in self._own(kind, *words) if d.table]

    def set_cell(self, kind: str, row: str, column: str, value: str) -> None:
        value = _cell(value)
        tables = self._tables(kind, "piece", "add to", "change")
        holding = [table for table in tables if _row_in(table, row)]
        if column == "name" and not (
            value and holding and all(t.word != "change" for t in holding)
        ):
            raise Refused(422, "Only a row of your own can be renamed. Add a row, and remove this.")
        table = next(iter((holding or self._tables(kind, "change"))[::-1]), None)
        # In a `change`, a blank cell keeps the value that the base has.
        value = value or ("" if table and table.word != "change" else "nothing")
        self._write(table, f"change {kind}:", row, {column: value})

    def add_row(self, kind: str, cells: dict[str, str]) -> None:
        cells = {column: _cell(value) for column, value in cells.items()}
        if not (name := cells.pop("name", "")):
            raise Refused(422, "The new row needs a name.")
        table = next(iter(self._tables(kind, "piece", "add to")[::-1]), None)
        if table and _row_in(table, name):
            raise Refused(422, f"There is one called {name} already.")
        self._write(table, f"add to {kind}:", name, cells)

    def remove_row(self, kind: str, row: str) -> None:
        tables = [t for t in self._tables(kind, "piece", "add to", "change") if _row_in(t, row)]
        for table in reversed(tables):
            found = _row_in(table, row)
            assert found
            is_last = table.word != "piece" and not table.table[2:]
            numbers = [table.span.line, table.table[0].span.line] * is_last + [found.span.line]
            for number in reversed(numbers):
                note = _note(self._tidy[number - 1])
                self._lines[number - 1 : number] = [note] if note else []
        if all(table.word == "change" for table in tables):
            self._read(self.text)
            self.append(['remove "{}"'.format(row.replace('"', "'"))], beside='remove "')

    def _write(
        self, table: Declaration | None, opening: str, name: str, cells: dict[str, str]
    ) -> None:
        old = table.table if table else ()
        rows = [[cell.text for cell in row.cells] for row in old] or [["name"]]
        columns = [column_name(cell) for cell in old[0].cells] if old else ["name"]
        found = _row_in(table, name) if table else None
        at = old.index(found) if found else len(rows)
        rows += [] if found else [[name]]
        for column in (column for column in cells if column not in columns):
            columns.append(column)
            rows[0].append(column.replace("_", " "))
        rows = [row + [""] * (len(columns) - len(row)) for row in rows]
        for column, value in cells.items():
            rows[at][columns.index(column)] = value
        drawn = _drawn(rows)
        if not old:
            return self.append([opening, *(_INDENT + line for line in drawn)])
        margin = old[0].span.line_text.partition("|")[0]
        for row, line in zip(old, drawn, strict=False):
            self._lines[row.span.line - 1] = f"{margin}{line}  {_note(row.span.line_text)}".rstrip()
        last = old[-1].span.line
        self._lines[last:last] = [margin + line for line in drawn[len(old) :]]


def _cell(value: str) -> str:
    value = " ".join(value.replace("\n", "\\n").split())
    if "|" in value or printable(value) != value:
        raise Refused(422, "A cell cannot hold `|`, or a letter that cannot be seen.")
    return value


def _row_in(table: Declaration, name: str) -> Row | None:
    return next(
        (r for r in table.table[1:] if plain_name(r.cells[0].text) == plain_name(name)), None
    )


def _note(line: str) -> str:
    rest = line.rpartition("|")[2]
    return rest[rest.index("#") :] if "#" in rest else ""


def _drawn(rows: list[list[str]]) -> list[str]:
    widths = [max(1, *map(text_width, column)) for column in zip(*rows, strict=False)]
    padded = (
        [cell + " " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=False)]
        for row in rows
    )
    return [f"| {' | '.join(row)} |" for row in padded]
