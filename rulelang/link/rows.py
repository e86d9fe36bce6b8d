"""Tables as text: their shape, and a variant's edits to them."""

from __future__ import annotations

import re

from attrs import evolve

from rulelang.link.namespaces import Symbol
from rulelang.link.uses import Uses
from rulelang.problems import Problem, closest, counted, did_you_mean, mending
from rulelang.syntax.parser import column_name
from rulelang.syntax.tree import Declaration, Expression, Literal, Name, Row

CLEARING = ("nothing", "-", "none")
"""What leaves a cell without a value. In a column of words, `none` is a word like any other."""


def plain_name(name: str) -> str:
    """The same for two ways to write one piece's name."""
    return re.sub('["“”„]', "'", name).casefold()


def squared(table: tuple[Row, ...], problems: list[Problem]) -> tuple[Row, ...]:
    """The table with every row as long as its heading row."""
    if not table:
        return table
    width = len(table[0].cells)
    rows = [table[0]]
    for row in table[1:]:
        if len(row.cells) != width:
            message = (
                f"This row has {counted(len(row.cells), 'cell')}, but the headings have {width}."
            )
            advice = "Keep the `|` on both sides of a cell that you leave blank."
            if len(row.cells) > width:
                advice = "Remove a cell, or give the new column a heading."
            problems.append(Problem("ragged-row", row.span, message, advice))
            # Which cell is out of place is unknown, so only the name is believed.
            row = evolve(row, cells=(row.cells[0], *[Name("", span=row.span)] * (width - 1)))
        rows.append(row)
    return tuple(rows)


def edited(
    target: Declaration, edit: Declaration, later: list[Name], problems: list[Problem], uses: Uses
) -> tuple[Row, ...]:
    """The table of `target` after a `change` or an `add to`.

    A new heading is never taken for a slip for one of the `later` ones.
    """
    edits = squared(edit.table, problems)
    if not edits or column_name(edits[0].cells[0]) != "name":
        message = "This needs a table under it whose first column is `name`."
        problems.append(Problem("no-name-column", edits[0].span if edits else edit.span, message))
        return target.table
    heading, *rows = squared(target.table, problems) or (
        evolve(edits[0], cells=edits[0].cells[:1]),
    )
    headings = {column_name(cell): cell for cell in heading.cells}
    for position, cell in enumerate(edits[0].cells):
        if edit.trait("sheet") and column_name(cell) in map(column_name, edits[0].cells[:position]):
            message = "Each column needs a heading of its own, in words."
            problems.append(Problem("bad-cell", cell.span, message))
        if column_name(cell) not in headings:
            known = [column for column, heading in headings.items() if heading not in later]
            if column_name(cell) != "copies" and (slip := did_you_mean(column_name(cell), known)):
                message = f"`{edit.name.text}` has no column `{cell.text}`."
                slip = mending(slip, (cell.span, closest(column_name(cell), known) or ""))
                problems.append(Problem("unknown-column", cell.span, message, slip))
            headings[column_name(cell)] = cell
        else:
            uses.mention(cell.span, headings[column_name(cell)].span)
    entries = [(row, _by_column(heading, row)) for row in rows]
    by_name = {plain_name(row.cells[0].text): entry for row, entry in reversed(entries)}
    changed: set[str] = set()
    for row in edits[1:]:
        cells, name = _by_column(edits[0], row), row.cells[0]
        if edit.trait("sheet") and plain_name(name.text) in changed:
            problems.append(
                Problem("declared-twice", name.span, f'Two rows are called "{name.text}".')
            )
        changed.add(plain_name(name.text))
        if edit.word == "add to":
            entries.append((row, cells))
        elif found := by_name.get(plain_name(name.text)):
            uses.mention(name.span, found.get("name", name).span)
            for column, cell in cells.items():
                if column != "name" and (cell.text or edit.trait("sheet")):
                    is_cleared = (
                        cell.text.lower() in CLEARING[:2] and "=" not in headings[column].text
                    )
                    found[column] = evolve(cell, text="") if is_cleared else cell
        elif not name.text:
            problems.append(Problem("bad-cell", name.span, "This row needs a name."))
        else:
            message = f'The table of `{edit.name.text}` has no row "{name.text}".'
            advice = did_you_mean(name.text, [old.cells[0].text for old in rows], '"')
            advice = advice or f"New rows go under `add to {edit.name.text}:`."
            problems.append(Problem("unknown-row", name.span, message, advice))
    return (
        evolve(heading, cells=tuple(headings.values())),
        *(
            evolve(row, cells=tuple(entry.get(c, Name("", span=row.span)) for c in headings))
            for row, entry in entries
        ),
    )


def _by_column(heading: Row, row: Row) -> dict[str, Name]:
    return {column_name(title): cell for title, cell in zip(heading.cells, row.cells, strict=True)}


def listed_name(node: Expression | None) -> str | None:
    """A piece's name as it stands in `piece Gear: shield, "long sword"`."""
    if isinstance(node, Literal) and isinstance(node.value, str):
        return node.value
    return node.text if isinstance(node, Name) else None


def remove(name: Name, pieces: list[Symbol]) -> Symbol | None:
    """Take a piece's row out, and give the kind that had it."""
    known: list[str] = []
    for symbol in pieces:
        old = symbol.declaration
        listed = [listed_name(t.operands[0]) if t.word == "row" else None for t in old.traits]
        known += [*filter(None, listed), *(row.cells[0].text for row in old.table[1:])]
        if found := next((k for k in known if name.text in (k, k.replace('"', "'"))), None):
            table = (*old.table[:1], *(r for r in old.table[1:] if r.cells[0].text != found))
            traits = tuple(t for t, text in zip(old.traits, listed, strict=True) if text != found)
            symbol.declaration = evolve(old, table=table, traits=traits)
            return symbol
    return None


def names_in(pieces: list[Symbol]) -> list[str]:
    rows = (row.cells[0].text for symbol in pieces for row in symbol.declaration.table[1:])
    traits = (t for symbol in pieces for t in symbol.declaration.traits if t.word == "row")
    return [*rows, *filter(None, (listed_name(trait.operands[0]) for trait in traits))]
