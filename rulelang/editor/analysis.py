"""One text, linked and checked as far as it can be. Each stage is run when it is first needed."""

from __future__ import annotations

import weakref
from collections.abc import Mapping
from functools import cached_property

from attrs import evolve

from rulelang.check import checker
from rulelang.check.scopes import Checking
from rulelang.editor.interruption import Interruptible
from rulelang.editor.places import Place, Text
from rulelang.editor.things import Index
from rulelang.limits import collector_paused
from rulelang.link.files import Files
from rulelang.link.linker import Linked, link
from rulelang.model.rules import Rules
from rulelang.model.statements import Procedure
from rulelang.problems import Problem, RulesError, Span
from rulelang.syntax.tree import Declaration


def _take_apart(linked: Linked) -> None:
    """Names and their namespaces hold each other, and with them a whole tree at every key.

    Left to the garbage collector, these would stop an editor for a noticeable time.
    """
    for namespace in (linked.game, *(symbol.home for symbol in linked.symbols)):
        namespace.symbols.clear()


def _words_alone(rules: Rules) -> Rules:
    """Enough to work out the values in `help` and `look` lines, in a tenth of the time."""
    turn = Procedure("turn", rules.span)
    bare = evolve(rules, phases={"turn": turn}, procedures=[turn], endings=[], scenarios=[])
    return evolve(bare, score=None, score_parts=[], hint=None, side=None)


class Analysis:
    def __init__(self, name: str, texts: Mapping[str, str]) -> None:
        """`texts` has the file's own, and those that stand in for others on the disk."""
        self.name = name
        self.given = texts
        self._limits = Interruptible()
        self._files = Files(self._limits, texts)
        self._texts: dict[str, Text] = {}
        self.own = self._texts[name] = Text(name, texts[name])

    @cached_property
    def linked(self) -> Linked:
        """If the files are refused as a whole, it has only the reasons."""
        try:
            with collector_paused():
                linked = link(self.name, self._files, self._limits)
        except RulesError as error:
            return Linked(self.name, {}, self._limits, problems=list(error.problems))
        weakref.finalize(self, _take_apart, linked).atexit = False
        return linked

    @property
    def declarations(self) -> list[Declaration]:
        return self.linked.parsed.get(self.name, [])

    @property
    def is_checked(self) -> bool:
        return "checking" in vars(self)

    @cached_property
    def checking(self) -> Checking:
        """With the file's scenarios, all at the default settings: enough to link their names."""
        with collector_paused():
            return checker.run(self.linked, with_scenarios=self._scenarios)

    @property
    def _scenarios(self) -> list[Declaration]:
        return [line for line in self.declarations if line.word == "scenario"]

    @cached_property
    def index(self) -> Index:
        return Index(self.checking)

    @cached_property
    def _game(self) -> Checking:
        with collector_paused():
            return checker.run(self.linked) if self._scenarios else self.checking

    @property
    def _is_a_game(self) -> bool:
        return self.linked.heading != "library" and bool(self.linked.parsed)

    @cached_property
    def _mistakes(self) -> list[Problem]:
        found = self._game.problems if self._is_a_game else self.linked.problems
        return checker.with_blame(self.linked, found) if found and self._is_a_game else found

    @cached_property
    def early_problems(self) -> list[Problem]:
        """Those of the checker and of the words, each in the file where it is."""
        if self._mistakes or not self._is_a_game:
            return self._in_order(self._mistakes)
        # A scenario with settings of its own may be right although it is wrong at the default.
        found = [p for p in self.checking.problems if self._is_at_the_default(p)]
        return self._in_order([*self._when_lowered(_words_alone(self._game.rules)), *found])

    def _is_at_the_default(self, problem: Problem) -> bool:
        above = [line for line in self.declarations if line.span.line <= problem.line]
        return problem.file == self.name and bool(above) and not above[-1].arguments

    @cached_property
    def problems(self) -> list[Problem]:
        """Also those that show only when the rules are written out for play."""
        if not self._is_a_game:
            return self.early_problems
        with collector_paused():
            found = list(self._mistakes or self._when_lowered(self._game.rules))
            if self._scenarios and not any(p.code.startswith("limit-") for p in found):
                places = {(p.file, p.line, p.column) for p in found}
                found += [
                    p for p in self._of_scenarios() if (p.file, p.line, p.column) not in places
                ]
        return self._in_order(found)

    def _in_order(self, problems: list[Problem]) -> list[Problem]:
        return self._files.guesses + sorted(problems, key=lambda p: (p.file, p.line))

    def _when_lowered(self, rules: Rules) -> list[Problem]:
        from rulelang.lower.routines import lower
        from rulelang.play.glossary import Glossary

        try:
            return [*rules.warnings, *Glossary(lower(rules, False)).problems]
        except RulesError as error:
            return list(error.problems)

    def _of_scenarios(self) -> tuple[Problem, ...]:
        from rulelang.play.scenarios import trials_of

        try:
            trials_of(self.linked)
        except RulesError as error:
            return error.problems
        return ()

    def at_home(self, problem: Problem) -> Problem:
        """A problem of another file is moved to the line that brings that file in."""
        if problem.file == self.name:
            return problem
        span, ways = problem.span, {name: at for at, name in reversed(self.linked.brought.items())}
        while span.source.name != self.name:
            file = span.source.name
            span = ways.pop(file) if file in ways else self._line_with(file)
        advice = problem.suggestion and str(problem.suggestion)
        message = f"In {problem.span}: {problem.message}"
        return evolve(problem, span=span, message=message, suggestion=advice)

    def _line_with(self, file: str) -> Span:
        """Where a file is named that could not be read at all."""
        source, stem = self.own.source, file.rpartition("/")[2].partition(".")[0]
        lines = [n for n, line in enumerate(source.lines, 1) if stem in line.partition("#")[0]]
        return Span(source, lines[0] if lines else 1).to_line_end

    def text(self, file: str) -> Text | None:
        if file not in self._texts and file in self.linked.texts:
            self._texts[file] = Text(file, self.linked.texts[file])
        return self._texts.get(file)

    def place(self, span: Span) -> Place:
        source = span.source
        text = self.text(source.name) or Text(source.name, source.text)
        if source.owner != source.name:
            # A sheet is read as rows of cells, so the cell is looked for in its line.
            line = text.source.lines[min(span.line, len(text.source.lines)) - 1]
            start = line.find(span.text)
            span = span._replace(column=max(start, 0) + 1, length=span.length * (start >= 0))
        return text.place(span)
