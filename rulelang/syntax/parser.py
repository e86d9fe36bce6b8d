"""An outline to declarations. Each line is parsed alone, so one mistake never hides another."""

from __future__ import annotations

import re
from itertools import accumulate
from typing import Any, TypeAlias

from attrs import evolve, fields

from rulelang.limits import Limits
from rulelang.problems import Problem, Source, Span, give_up_if_many
from rulelang.syntax import mistakes
from rulelang.syntax.forms import DECLARATIONS, TAKE_TABLES, TIMINGS, WORDS
from rulelang.syntax.grammar import Stuck, grammar
from rulelang.syntax.scanner import Line, Word, not_indented, outline, scan
from rulelang.syntax.tree import (
    Arrange,
    Branch,
    Broken,
    Declaration,
    Expression,
    ForEach,
    Given,
    If,
    Name,
    Node,
    Operation,
    Repeat,
    Row,
    Secretly,
    Statement,
    Template,
    Trait,
    While,
    moved,
    walk,
)

OPERATIONS_IN_A_DECLARATION = 20
_TAKE_STATEMENTS = ("setup", "round", "turn", "to", "action", "rule", "replace", *TIMINGS)
_WITH_BODIES = (Branch, ForEach, Repeat, While, Secretly, Given)
_RULING = "|:-–— \t"
_SLOT = re.compile(r"\{([^{}]*)\}")


Memory: TypeAlias = dict[tuple[str, ...], Node]
"""The sound lines of a text, by how they are written."""


def parse(
    source: Source,
    problems: list[Problem],
    limits: Limits | None = None,
    memory: Memory | None = None,
) -> list[Declaration]:
    """The file's declarations. What cannot be read becomes `broken`, and is added to `problems`.

    Lines that `memory` has from the last text are not parsed again. It is left with this one's.
    """
    parser = _Parser(problems, limits or Limits(), memory or {})
    lines = outline(source, problems, limits)
    most = parser.limits.operations // OPERATIONS_IN_A_DECLARATION
    if len(lines) > most:
        parser.limits.refuse("operations", lines[most].span)
    lines = parser.adopting_unindented(lines)
    declarations = [found for line in lines for found in parser.declarations(line)]
    # A line that has lost its first word, or is in the wrong place, also seems badly indented.
    explained = {problem.line for problem in problems if problem.code != "bad-indentation"}
    problems[:] = [p for p in problems if p.code != "bad-indentation" or p.line not in explained]
    if memory is not None:
        memory.clear()
        memory |= parser.sound
    return declarations + parser.strays


def row_note(row: Word) -> str:
    """The note after a row's last `|`. Anywhere else in a row, `#` is part of a cell."""
    rest = row.text.rpartition("|")[2].lstrip()
    return rest if rest.startswith("#") else ""


def cells(row: Word, keep_blank: bool = False) -> list[Name] | None:
    """The cells of a table row, or None for a blank row or a ruled line such as `|---|---|`."""
    text = row.text.removesuffix(row_note(row)).rstrip().removesuffix("|") or "|"
    if not text.strip(_RULING) and not (keep_blank and not text.strip("| \t")):
        return None
    found = []
    for match in re.finditer(r"\|[ \t]*([^|]*)", text):
        cell = match[1].rstrip()
        span = row.span._replace(column=row.span.column + match.start(1), length=len(cell))
        found.append(Name(" ".join(cell.split()), span=span))
    return found


def column_name(heading: Name) -> str:
    """`Gold circle = 0` heads the column `gold_circle`."""
    return re.sub(r"[\s\-]+", "_", heading.text.partition("=")[0].strip()).lower()


def letters(column: int) -> str:
    """How boards and spreadsheets name a column, counted from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class _Parser:
    def __init__(self, problems: list[Problem], limits: Limits, memory: Memory) -> None:
        self.memory = memory
        self.sound: Memory = {}
        self.problems = problems
        self.limits = limits
        self.meant: list[Word] | None = None
        """The mended words of the last line that could not be read."""
        self.strays: list[Declaration] = []
        """Declarations that stand inside a rule, kept for their names."""

    def adopting_unindented(self, lines: list[Line]) -> list[Line]:
        """Give lines that lack their indentation to the rule above, with one problem for all."""
        kept: list[Line] = []
        adopter = None
        for line in lines:
            if kept and _belongs_under(kept[-1], line):
                if adopter is not kept[-1]:
                    self.problems.append(not_indented(line.words[0].span))
                adopter = kept[-1]
                adopter.children.append(line)
            else:
                kept.append(line)
        return kept

    def declarations(self, line: Line, depth: int = 1) -> list[Declaration]:
        found: Declaration | None = self.line(line, "declaration")
        rows = [child for child in line.children if child.is_row]
        below = [child for child in line.children if not child.is_row]
        if found is None:
            has_body = line.words[-1].text == ":" and line.words[0].text in _TAKE_STATEMENTS
            if has_body:
                self.block(below, 1)
            return [_broken(line, *(rows if has_body else line.children))]
        if found.word in TAKE_TABLES and not found.trait("sheet"):
            found = evolve(found, table=self.table(rows))
        elif rows:
            self.problems.append(mistakes.stray_row(rows[0]))
            self.strays.append(_broken(*rows))
        if found.word in TAKE_TABLES or line.words[-1].text != ":":
            return [found, *self.misplaced_declarations(line, found, below, depth)]
        if not below and not rows:
            self.empty_body(line)
        if found.word == "scenario":
            return [evolve(found, script=self.block(below, 1, "scenario_line"))]
        return [evolve(found, body=self.block(below, 1))]

    def empty_body(self, line: Line) -> None:
        """If the colon is only supposed, then that and the lines under it are one mistake."""
        if line.words[-1].span.text in (":", "："):
            self.problems.append(mistakes.empty_body(line))
        else:
            self.problems[-1] = mistakes.bare_heading(line)

    def misplaced_declarations(
        self, line: Line, found: Declaration, below: list[Line], depth: int
    ) -> list[Declaration]:
        if not below:
            return []
        self.problems.append(mistakes.unexpected_body(line, below[0], found.word))
        sound = all(grammar().takes(child.words, "declaration") for child in below)
        if not sound or found.word == "action":
            return [_broken(*below)]
        if depth > self.limits.nesting:
            self.limits.refuse("nesting", line.span)
        return [declared for child in below for declared in self.declarations(child, depth + 1)]

    def table(self, lines: list[Line], keep_blank: bool = False) -> tuple[Row, ...]:
        if len(lines) > 2 + max(self.limits.pieces, self.limits.squares):
            self.limits.refuse("pieces", lines[-1].span)
        if lines and len(lines) * lines[0].words[0].text.count("|") > self.limits.operations:
            self.limits.refuse("operations", lines[0].span)
        rows = [(cells(line.words[0], keep_blank), line.span) for line in lines]
        return tuple(Row(tuple(found), span=span) for found, span in rows if found is not None)

    def block(self, lines: list[Line], depth: int, start: str = "statement") -> tuple[Any, ...]:
        """Statements, or whatever else the grammar makes from `start`."""
        if lines and depth > self.limits.nesting:
            self.limits.refuse("nesting", lines[0].span)
        block: list[Statement] = []
        for line in lines:
            if line.children and [word.text for word in line.words] == ["secretly"]:
                self.problems.append(mistakes.unexpected_body(line, line.children[0], "secretly"))
                block += self.block(line.children, depth + 1, start)
                continue
            statement = self.statement(line, depth, start)
            if isinstance(statement, Branch):
                self.add_branch(block, statement)
            else:
                block.append(statement)
            if line.children and line.words[-1].text != ":" and not isinstance(statement, Broken):
                self.problems.append(mistakes.unexpected_body(line, line.children[0], None))
                block += self.block(line.children, depth + 1, start)
        return tuple(block)

    def add_branch(self, block: list[Statement], branch: Branch) -> None:
        last = block[-1] if block else None
        if branch.word == "if":
            block.append(If((branch,), span=branch.span))
        elif isinstance(last, If) and last.branches[-1].word != "else":
            if len(last.branches) >= self.limits.list_length:
                self.limits.refuse("list_length", branch.span)
            block[-1] = evolve(last, branches=(*last.branches, branch))
        else:
            if not isinstance(last, Broken):
                self.problems.append(mistakes.stray_else(branch.span))
            block.append(Broken((), branch.body, span=branch.span))

    def statement(self, line: Line, depth: int, start: str) -> Any:
        found = self.line(line, start)
        if line.takes_a_picture:
            rows = [child for child in line.children if child.is_row]
            line.children = [child for child in line.children if not child.is_row]
            if isinstance(found, Arrange):
                if line.children or not rows:
                    self.problems.append(mistakes.no_picture(line))
                    return Broken(span=line.span)
                return evolve(found, picture=self.table(rows, keep_blank=True))
            if found and rows:
                self.problems.append(mistakes.stray_row(rows[0]))
        if found is None:
            if line.words[0].text in DECLARATIONS.keys() - {"add", "set"}:
                self.strays.append(_broken(line))
                return Broken(span=line.span)
            body = self.block(line.children, depth + 1)
            return Broken(_names_in(line), body, span=line.span)
        if isinstance(found, _WITH_BODIES) and line.words[-1].text == ":":
            if not line.children:
                self.empty_body(line)
            return evolve(found, body=self.block(line.children, depth + 1))
        return found

    def line(self, line: Line, start: str) -> Any:
        give_up_if_many(self.problems)
        if line.is_row:
            self.problems.append(mistakes.stray_row(line))
        if line.broken or line.is_row:
            return None
        first, last, problems = line.words[0].span, line.words[-1].span, len(self.problems)
        key = (start, *first.source.lines[first.line - 1 : last.line])
        if known := self.memory.get(key):
            found = moved(known, first.source, first.line - known.span.line)
        else:
            found = self.fresh_line(line, start)
        if found and len(self.problems) == problems:
            self.sound[key] = found
        return found

    def fresh_line(self, line: Line, start: str) -> Any:
        found = self.words(line.words, start)
        if found is None and start == "declaration" and self.meant:
            # Going on with what was meant lets the lines under it be checked in the same run.
            line.words = self.meant
            found = self.words(line.words, start) if grammar().takes(line.words, start) else None
        return found and evolve(found, span=line.span, **self.filled(found))

    def words(self, words: list[Word], start: str) -> Any:
        if len(words) > self.limits.list_length * 4:
            self.limits.refuse("list_length", words[0].span)
        if len(words) > self.limits.nesting and _bracket_depth(words) > self.limits.nesting:
            self.limits.refuse("nesting", words[0].span)
        try:
            found = grammar().parse(words, start)
        except Stuck as stuck:
            give_up_if_many(self.problems)
            problem, self.meant = mistakes.explain(words, stuck, start)
            self.problems.append(problem)
            return None
        if sum(word.text == "each" for word in words) > self.limits.nesting:
            self.limits.refuse("nesting", words[0].span)
        if len(words) > self.limits.nesting and _depth(found) > self.limits.nesting:
            self.limits.refuse("nesting", words[0].span)
        return found

    def filled(self, node: Node) -> dict[str, Any]:
        """The node's fields that hold templates, with the `{values}` in them parsed."""
        parts = {field.name: getattr(node, field.name) for field in fields(type(node))}
        changes: dict[str, Any] = {
            name: self.template(part) for name, part in parts.items() if isinstance(part, Template)
        }
        if isinstance(node, Declaration):
            if isinstance(node.value, Operation) and node.word in WORDS:
                changes["value"] = self.filled_words(node.value)
            changes["traits"] = tuple(map(self.filled_trait, node.traits))
        return changes

    def filled_words(self, words: Expression) -> Expression:
        if isinstance(words, Template):
            return self.template(words)
        if not isinstance(words, Operation):
            return words
        tests = words.operands[: words.operator == "if"]
        rest = map(self.filled_words, words.operands[len(tests) :])
        return evolve(words, operands=(*tests, *rest))

    def filled_trait(self, trait: Trait) -> Trait:
        operands = (self.template(o) if isinstance(o, Template) else o for o in trait.operands)
        return evolve(trait, operands=tuple(operands))

    def template(self, template: Template) -> Template:
        text, span = str(template.parts[0]), template.span
        parts: list[str | Expression] = []
        position = 0
        if text.count("{") > self.limits.list_length:
            self.limits.refuse("list_length", span)
        for slot in _SLOT.finditer(text):
            parts.append(text[position : slot.start()])
            position = slot.end()
            start, end = span.column + slot.start(1), span.column + slot.end(1)
            words = scan(span.source, span.line, start, end)
            if not words:
                self.problems.append(mistakes.bad_braces(Span(span.source, span.line, start, 2)))
            elif value := self.words(words, "value"):
                parts.append(value)
        parts.append(text[position:])
        if any(isinstance(part, str) and {"{", "}"} & set(part) for part in parts):
            self.problems.append(mistakes.bad_braces(span))
        return Template(tuple(part for part in parts if part != ""), span=span)


def _belongs_under(heading: Line, line: Line) -> bool:
    first = line.words[0].text
    if first in DECLARATIONS.keys() - {"add", "set"} or line.broken or heading.broken:
        return False
    if heading.words[0].text not in _TAKE_STATEMENTS or heading.words[-1].text != ":":
        return False
    # One word alone may be a misspelt `turn`, and `set goal to 5` a slip for `set goal = 5`.
    unclear = len(line.words) == 1 or (first == "set" and len(line.words) == 4)
    if unclear and (line.children or (heading.children and heading.children[-1].indent)):
        return False
    return grammar().takes(line.words, "statement")


def _broken(*lines: Line) -> Declaration:
    names = tuple(name for line in lines for name in _names_in(line))
    return Declaration("broken", names, span=lines[0].span)


def _names_in(line: Line) -> tuple[Name, ...]:
    """Every name that an unreadable line may have meant to introduce."""
    if line.is_row:
        row = cells(line.words[0]) or ()
        return (*row, *(evolve(cell, text=column_name(cell)) for cell in row))
    named = [word for word in line.words if word.kind in ("name", "text")]
    return tuple(Name(word.text.strip('"“”„'), span=word.span) for word in named)


def _bracket_depth(words: list[Word]) -> int:
    return max(accumulate((w.text in ("(", "[")) - (w.text in (")", "]")) for w in words))


def _depth(node: Node) -> int:
    return max(depth for _, depth in walk(node))
