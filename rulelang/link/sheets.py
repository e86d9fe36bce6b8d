"""A spreadsheet, saved as CSV, as the rows of a table; and a table as such a file."""

from __future__ import annotations

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from rulelang.link.files import Files, beside, path_of
from rulelang.problems import Problem, RulesError, Source, Span
from rulelang.syntax.parser import column_name, letters
from rulelang.syntax.text import source_of
from rulelang.syntax.tree import Literal, Name, Row

SUFFIXES = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xls", ".xlsm", ".ods", ".numbers", ".gsheet")
_EXPORT = (
    "Export it as CSV, and name that file here. Excel: File, Save As, CSV UTF-8.\n"
    "Numbers: File, Export To, CSV. Google Sheets: File, Download, Comma-separated values."
)
_BETWEEN = " | "
_FORMULA = re.compile(r"'*(?![-+]?[0-9]+$)[-+=@]")
"""What a spreadsheet would work out, unless an apostrophe comes first."""
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]+)[.,]00?")
_TICKS = {"true": "yes", "false": "no"}
_TOTAL = re.compile(r"((grand|sub)[ -]?)?(total[es]?|totaal|sum|summ[ae]|somme|gesamt)\b", re.I)
_FENCE = "```"
"""It stands around a table that was copied from a chat or a forum."""


class Sheet(Source):
    """Its lines are the rows, however many lines of the file each of them takes."""

    def __init__(self, name: str, records: Sequence[Sequence[str]], owner: str) -> None:
        self.records = [[_tidy(cell) for cell in record] for record in records]
        super().__init__(name, "\n".join(map(_BETWEEN.join, self.records)))
        self.owner = owner

    def _starts(self, row: int) -> list[int]:
        cells = self.records[row - 1] if row <= len(self.records) else []
        return list(accumulate((len(cell) + len(_BETWEEN) for cell in cells), initial=1))

    def cells(self, row: int, width: int) -> list[Name]:
        texts, starts = self.records[row - 1], self._starts(row)
        found = [
            Name(t, span=Span(self, row, at, len(t))) for t, at in zip(texts, starts, strict=False)
        ]
        return found + [Name("", span=Span(self, row, starts[-1]))] * (width - len(found))

    def column(self, span: Span) -> int:
        return bisect_right(self._starts(span.line), span.column)

    def place(self, span: Span) -> str:
        return f"{self.name}, row {span.line}, column {letters(self.column(span) - 1)}"


def _tidy(cell: str) -> str:
    text = "\\n".join(" ".join(line.split()) for line in cell.strip().split("\n"))
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def table(reference: Literal, files: Files) -> tuple[Row, ...]:
    """The sheet that a line names, with `name` as its first column. Raises RulesError."""
    wanted, span = str(reference.value), reference.span
    name = _locate(wanted, span)
    try:
        text = files.read(name, span)
    except RulesError as error:
        if error.problems[0].code != "not-text":
            raise
        raise _refusal("workbook", span, f"`{wanted}` is not a CSV file inside.", _EXPORT) from None
    if text is None:
        message = f"There is no file `{wanted}` beside this one."
        raise _refusal(
            "no-file", span, message, "`rulelang pieces GAME KIND --csv FILE` makes one."
        )
    sheet, first = _split(name, source_of(name, text).text, span)
    width = max(map(len, sheet.records))
    if width * len(sheet.records) > files.limits.source_bytes:
        files.limits.refuse("source_bytes", span)
    rows = [
        sheet.cells(n, width)
        for n in range(first, len(sheet.records) + 1)
        if "".join(sheet.records[n - 1]) not in ("", _FENCE)
    ]
    if len(rows) < 2:
        message = f"`{wanted}` has headings, but no rows under them."
        raise _refusal("bad-row", span, message, "See that the right sheet was exported.")
    columns = [list(cells) for cells in zip(*rows, strict=True) if any(c.text for c in cells)]
    columns.sort(key=lambda cells: column_name(cells[0]) != "name")
    columns[1:] = map(_as_rules_write_it, columns[1:])
    _refuse_totals(columns)
    return tuple(Row(cells, span=cells[0].span) for cells in zip(*columns, strict=True))


def _refuse_totals(columns: list[list[Name]]) -> None:
    """A row that is called a total, and is one, would otherwise become so many more pieces."""
    sums = [0] * len(columns)
    for name, *cells in [*zip(*columns, strict=True)][1:]:
        numbers = [int(c.text) if re.fullmatch("-?[0-9]{1,9}", c.text) else 0 for c in cells]
        if _TOTAL.match(name.text) and any(
            n == s != 0 for n, s in zip(numbers, sums, strict=False)
        ):
            message = "This row adds up those above it, but each row of a sheet is a piece."
            advice = "Delete the row. If it is a piece, give it another name."
            raise _refusal("bad-row", name.span, message, advice)
        sums = [n + s for n, s in zip(numbers, sums, strict=False)]


def _refusal(code: str, span: Span, message: str, advice: str) -> RulesError:
    return RulesError([Problem(code, span, message, advice)])


def _locate(wanted: str, span: Span) -> str:
    if wanted.lower().endswith(_WORKBOOKS):
        raise _refusal("workbook", span, "A workbook cannot be read as it is.", _EXPORT)
    if not wanted.lower().endswith(SUFFIXES):
        message = "Pieces can be read only from a `.csv` or `.tsv` file."
        raise _refusal("wrong-file", span, message, _EXPORT)
    name, folder = beside(span.source.name, wanted), path_of(span.source.name).parent
    if "\0" in name or not path_of(name).resolve().is_relative_to(folder.resolve()):
        message = "A sheet must lie in this rule file's folder, or in a folder inside that."
        raise _refusal("wrong-file", span, message, "Put a copy of it there.")
    return name


def _split(name: str, text: str, span: Span) -> tuple[Sheet, int]:
    """With whichever separator gives the most headings; and the row that has them."""
    readings: list[tuple[int, int, list[list[str]]]] = []
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
        records: list[list[str]] = []
        try:
            records.extend(reader)
        except csv.Error:
            records.append(["\0"])
        for number, record in enumerate(records, 1):
            if "name" in (cell.strip().casefold() for cell in record):
                readings.append((sum(map(bool, record)), number, records))
                break
    if not readings:
        message = f"No row of `{name}` has the heading `name`."
        advice = "Above the pieces, put a row of headings, with `name` over their names."
        raise _refusal("no-name-column", span, message, advice)
    _, first, records = max(readings, key=lambda reading: reading[0])
    if records[-1] == ["\0"]:
        place = Span(Sheet(name, records[:-1], span.source.name), len(records))
        message = "A quote in this row is never closed, or is closed in the middle of a cell."
        raise _refusal("bad-row", place, message, "Export the sheet again from the spreadsheet.")
    return Sheet(name, records, span.source.name), first


def _as_rules_write_it(cells: list[Name]) -> list[Name]:
    """`3.0` in a column of numbers, and `TRUE` in a column of tick boxes."""
    filled = [cell.text for cell in cells[1:] if cell.text]
    numbers = [re.fullmatch(r"[-+]?[0-9]+([.,][0-9]+)?", text) for text in filled]
    if 2 * sum(map(bool, numbers)) >= len(filled):
        plain = {t: m[1] for t in filled if (m := _WHOLE_NUMBER.fullmatch(t))}
    elif all(text.lower() in _TICKS for text in filled):
        plain = {text: _TICKS[text.lower()] for text in filled}
    else:
        return cells
    return [Name(plain.get(cell.text, cell.text), span=cell.span) for cell in cells]


def as_csv(rows: Iterable[Iterable[str]]) -> bytes:
    """With the mark by which Excel knows UTF-8, and no cell that it would take for a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([f"'{c}" if _FORMULA.match(c) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
