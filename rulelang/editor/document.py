"""One text in an editor, and all that can be asked of it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from rulelang.editor import colours, completions, hovers, outline, renaming, words
from rulelang.editor.analysis import Analysis
from rulelang.editor.colours import Colour
from rulelang.editor.completions import Completions
from rulelang.editor.cursor import cursor_at
from rulelang.editor.hovers import Hover
from rulelang.editor.outline import Entry
from rulelang.editor.places import Edit, Fix, Place
from rulelang.editor.things import Mark, spot
from rulelang.limits import room_for_deep_rules
from rulelang.problems import Problem, RulesError, Span
from rulelang.syntax.formatter import format_text


def _shared(one: str, other: str) -> int:
    """How many letters they both start with."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


class Document:
    """It is cheap to make: work is done when it is first needed, and kept.

    `unsaved` has the texts of other open files. `earlier` is the same file as it was a moment ago:
    if that has been checked and this has not, completions go by that check, and do not wait.
    """

    def __init__(
        self,
        name: str,
        text: str,
        unsaved: Mapping[str, str] | None = None,
        earlier: Document | None = None,
    ) -> None:
        self.name = name
        self.text = text
        self._analysis = Analysis(name, {**(unsaved or {}), name: text})
        self._near: list[Analysis] = []
        self._earlier: tuple[Analysis, ...] = ()
        if earlier and earlier.name == name:
            # The one before may still be in the middle of its check.
            self._earlier = tuple(filter(None, (earlier._analysis, earlier._checked)))

    @room_for_deep_rules
    def problems(self, early: bool = False) -> list[Problem]:
        """All are in this file: those of another stand on the line that brings that in.

        The `early` ones take half the time. They lack only a few that show when the rules are
        written out for play, such as a game that is beyond the limits.
        """
        found = self._analysis.early_problems if early else self._analysis.problems
        return [self._analysis.at_home(problem) for problem in found]

    @property
    def completes_at_once(self) -> bool:
        """Whether completions can go by a check that is done."""
        return self._checked is not None

    @property
    def _checked(self) -> Analysis | None:
        ready = (a for a in (self._analysis, *self._earlier) if a.is_checked and a.linked.parsed)
        return next(ready, None)

    def may_read(self, file: str) -> bool:
        """False only if it is known that a change to that file makes no difference to this one."""
        return not self._analysis.is_checked or (
            file in self._analysis.linked.texts or bool(self._analysis.linked.problems)
        )

    def place(self, problem: Problem) -> Place:
        """Where a problem is in the text as it is written, with its invisible characters."""
        return self._analysis.place(problem.span)

    def fixes(self, problem: Problem) -> list[Fix]:
        own, edits = self._analysis.own, []
        for number, new in problem.mends if problem.file == self.name else ():
            old = Span(own.source, number).line_text
            same = _shared(old, new)
            rest = _shared(old[same:][::-1], new[same:][::-1])
            place = own.place(Span(own.source, number, same + 1, len(old) - same - rest))
            edits.append(Edit(place, new[same : len(new) - rest].replace("\n", own.newline)))
        return [Fix(str(problem.suggestion).partition("\n")[0], edits)] if edits else []

    @cached_property
    def _words(self) -> list[words.Read]:
        return words.read(self._analysis.own.source)

    @room_for_deep_rules
    def colours(self) -> list[Colour]:
        """In the order of the text. None overlap, and signs have none."""
        return colours.colours(self._analysis.own, self._words, self._analysis.index)

    @room_for_deep_rules
    def completions(self, line: int, column: int) -> Completions:
        own = self._analysis.own
        at = own.span(line, column)
        if (cursor := cursor_at(at)) is None:
            return Completions(own.place(at), [])
        checked = (self._checked or self._analysis).checking
        return Completions(own.place(cursor.span), completions.at(cursor, checked))

    def _word(self, line: int, column: int) -> words.Read | None:
        at = self._analysis.own.span(line, column)
        here = (word for word in reversed(self._words) if word.span.line == at.line)
        return next((w for w in here if w.span.column <= at.column <= w.span.end.column), None)

    def _mark(self, line: int, column: int) -> Mark | None:
        """In a line that cannot be read, a word goes by its name alone."""
        index = self._analysis.index
        if mark := index.at(self._analysis.own.span(line, column)):
            return mark
        word = self._word(line, column)
        if word is None or word.kind != "name":
            return None
        linked = self._analysis.linked
        is_unread = any(p.span.line == word.span.line for p in linked.problems)
        thing = index.named(word.text) if is_unread or linked.heading == "library" else None
        return thing and Mark(word.span, (thing,), is_guess=True)

    @room_for_deep_rules
    def hover(self, line: int, column: int) -> Hover | None:
        word = self._word(line, column)
        said = word and hovers.of_a_word(self._analysis, word)
        mark = None if word and word.kind == "keyword" else self._mark(line, column)
        return hovers.of_a_mark(self._analysis, mark) if mark else said

    @room_for_deep_rules
    def definition(self, line: int, column: int) -> Place | None:
        mark = self._mark(line, column)
        return mark and self._analysis.place(mark.things[0].span)

    @room_for_deep_rules
    def references(self, line: int, column: int, declarations: bool = True) -> list[Place]:
        """Also those in the files that are open or lie beside this one."""
        if (mark := self._mark(line, column)) is None:
            return []
        self._near = list(renaming.near(self._analysis))
        analyses, marks = renaming.family(self._analysis, self._near, mark)
        found = []
        for each in marks or [mark]:
            file = each.span.source.name
            home = next(a for a in analyses if file in a.linked.texts)
            if declarations or spot(each.span) != spot(each.things[0].span):
                found.append(home.place(each.span))
        return found

    @room_for_deep_rules
    def renamable(self, line: int, column: int) -> Place | str:
        """The name that `rename` would change here, or in words why it will not."""
        mark = self._mark(line, column)
        try:
            renaming.subject(self._analysis, mark)
        except renaming.Refusal as refusal:
            return str(refusal)
        assert mark
        return self._analysis.place(mark.span)

    @room_for_deep_rules
    def rename(self, line: int, column: int, new: str) -> list[Edit] | str:
        """The edits, which may be in several files, or in words why there are none."""
        self._near = list(renaming.near(self._analysis))
        try:
            return renaming.edits(self._analysis, self._near, self._mark(line, column), new)
        except renaming.Refusal as refusal:
            return str(refusal)

    def outline(self) -> list[Entry]:
        return list(outline.entries(self._analysis))

    def formatted(self) -> str | None:
        """With the text's own line breaks. None if any line cannot be read."""
        try:
            return format_text(self.name, self.text).replace("\n", self._analysis.own.newline)
        except RulesError:
            return None

    def text_of(self, file: str) -> str | None:
        """Of a file that this one links, or that references or a rename have led to."""
        texts = (each.text(file) for each in (self._analysis, *self._near))
        return next((text.text for text in texts if text), None)
