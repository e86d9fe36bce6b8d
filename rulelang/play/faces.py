"""What is printed on a card, in rows, for every front end to draw."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

from rulelang.model import types
from rulelang.model.components import COLOURS, NOTHING, Look, Visible
from rulelang.model.types import Design, PieceKind, ValueKind
from rulelang.play import appearance
from rulelang.play.glossary import Glossary
from rulelang.play.words import Words, capital, spoken

_DRAWN_OTHERWISE = ("back", "exits", "text")


def cells(
    glossary: Glossary, words: Words, design: Design, is_whole: bool = False
) -> list[list[dict[str, Any]]]:
    """By the kind's `look`; without one, each column has a row. Blanks are left out.

    If it `is_whole`, a last row has the columns that the look leaves for the table to show.
    """
    kind, marks = design.kind, _marks(design)
    rows = words.components.faces.get(kind)
    drawn = (*_DRAWN_OTHERWISE, *["sides"] * bool(design.sides), *marks.values())
    shown = [] if design.generated else [c for c in kind.columns if c not in drawn]
    if rows is None:
        rows = tuple((column,) for column in shown)
    elif is_whole:
        rows = (*rows, tuple(c for c in shown if not any(c in row for row in rows)))

    def cell(column: str) -> dict[str, Any]:
        type, mark = kind.columns[column], marks.get(column)
        text = "" if type == types.YES_NO else ", ".join(words.cell(type, design.values[column]))
        return {
            "column": column,
            "text": text,
            **_heading(glossary, words, kind, column),
            **({"label": ""} if type == types.TEXT and not glossary.label((kind, column)) else {}),
            "mark": _heading(glossary, words, kind, mark) if mark else None,
        }

    # A card's text has a place of its own.
    filled = ([c for c in row if c != "text" and not _is_blank(design, c)] for row in rows)
    return [[cell(column) for column in row] for row in filled if row]


def clues(
    glossary: Glossary,
    words: Words,
    kind: PieceKind,
    is_possible: Callable[[Design], bool],
    columns: Collection[str],
) -> list[dict[str, Any]]:
    """For each of these columns of which some values have been ruled out: those that are left."""
    designs = [design for member in kind.family() for design in member.designs if design.pieces]
    found = []
    types_of = {c: d.kind.columns[c] for d in designs for c in columns if c in d.values}
    are_alike = len(set(types_of.values())) < len(types_of)
    for column in columns:
        having = [design for design in designs if column in design.values]
        left = {design.values[column] for design in having if is_possible(design)}
        gone = sorted({design.values[column] for design in having} - left)
        if left and gone:
            owner, sure = having[0].kind, min(left) if len(left) == 1 else None
            type = owner.columns[column]
            texts = {value: ", ".join(words.cell(type, value)) for value in (*left, *gone)}
            look = Look()
            if sure is not None and isinstance(type, ValueKind):
                own = type.values[sure] if type.values[sure] in COLOURS else None
                look = words.components.looks.get((type, sure), look).over(Look(colour=own))
            label = _heading(glossary, words, owner, column)["label"]
            brief = " or ".join(texts[value] or "none" for value in sorted(left))
            if sure is None and len(gone) <= len(left):
                brief = ", ".join(f"not {texts[value] or 'none'}" for value in gone)
            found.append(
                {
                    "column": column,
                    "label": label,
                    "brief": f"{label}: {brief}" if are_alike or type == types.YES_NO else brief,
                    "text": None if sure is None else texts[sure],
                    "look": appearance.as_data(look),
                    "not": [texts[value] for value in gone] if sure is None else [],
                }
            )
    return found


def _is_blank(design: Design, column: str) -> bool:
    blank = NOTHING if design.kind.columns[column].may_be_nothing else 0
    return design.values[column] == blank


def _marks(design: Design) -> dict[str, str]:
    """A column whose value is the name of another marks that one."""
    columns = design.kind.columns
    return {
        type.values[design.values[column]]: column
        for column, type in columns.items()
        if isinstance(type, ValueKind)
        and design.values[column] != NOTHING
        and type.values[design.values[column]] in columns.keys() - {column}
    }


def _heading(glossary: Glossary, words: Words, kind: PieceKind, column: str) -> dict[str, Any]:
    """A column that is named after a value falls back on that value's words and look."""
    components = words.components
    subjects: list[Visible] = [(kind, column)]
    subjects += [(k, k.values.index(column)) for k in components.value_kinds if column in k.values]
    look = next(filter(None, (components.looks.get(each) for each in subjects)), Look())
    return {
        "label": capital(next(filter(None, map(glossary.label, subjects)), spoken(column))),
        "help": next(filter(None, map(glossary.help, subjects)), None),
        "look": appearance.as_data(look),
    }
