"""A document's answers, in the protocol's terms."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.workspace import PositionCodec

from rulelang.editor import Document, Edit, Place
from rulelang.link.files import path_of
from rulelang.lsp.kinds import COLOURS, SHOWN
from rulelang.lsp.positions import Positions
from rulelang.problems import Problem


class Answers:
    def __init__(self, document: Document, codec: PositionCodec, uris: Mapping[str, str]) -> None:
        """`uris` are those of the open files, which keep the spelling that the client gave."""
        self.document = document
        self._uris = uris
        self._positions = Positions(codec, document.text_of)

    def _uri(self, file: str) -> str:
        return self._uris.get(file) or path_of(file).absolute().as_uri()

    def _point(self, position: types.Position) -> tuple[int, int]:
        return self._positions.point(self.document.name, position)

    def _location(self, place: Place) -> types.Location:
        return types.Location(self._uri(place.file), self._positions.range(place))

    def _edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = {}
        for place, text in edits:
            change = types.TextEdit(self._positions.range(place), text)
            changes.setdefault(self._uri(place.file), []).append(change)
        return types.WorkspaceEdit(changes)

    def _diagnostic(self, problem: Problem) -> types.Diagnostic:
        severity = types.DiagnosticSeverity
        return types.Diagnostic(
            self._positions.range(self.document.place(problem)),
            "\n".join(filter(None, (problem.message, problem.suggestion))),
            severity.Warning if problem.warning else severity.Error,
            problem.code,
            source="rulelang",
        )

    def diagnostics(self, early: bool) -> list[types.Diagnostic]:
        return [self._diagnostic(problem) for problem in self.document.problems(early)]

    def fixes(self, lines: types.Range) -> list[types.CodeAction]:
        return [
            types.CodeAction(
                fix.title,
                types.CodeActionKind.QuickFix,
                [diagnostic],
                is_preferred=True,
                edit=self._edit(fix.edits),
            )
            for problem in self.document.problems(early=True)
            for diagnostic in [self._diagnostic(problem)]
            if lines.start.line <= diagnostic.range.start.line <= lines.end.line
            for fix in self.document.fixes(problem)
        ]

    def completions(self, position: types.Position) -> types.CompletionList:
        place, found = self.document.completions(*self._point(position))
        replaced = self._positions.range(place)
        items = [
            types.CompletionItem(
                item.label,
                kind=SHOWN[item.kind].completion,
                detail=item.detail,
                sort_text=f"{rank:05}",
                text_edit=types.TextEdit(replaced, item.text),
            )
            for rank, item in enumerate(found)
        ]
        # They are only those that fit the letters so far, so the client must ask again.
        return types.CompletionList(is_incomplete=True, items=items)

    def hover(self, position: types.Position, markdown: bool) -> types.Hover | None:
        if (hover := self.document.hover(*self._point(position))) is None:
            return None
        content = types.MarkupContent(types.MarkupKind.PlainText, f"{hover.title}\n\n{hover.text}")
        if markdown:
            # An author's words are not Markdown, but what stands between backticks is a name.
            text = re.sub(r"(`[^`]*`)|[\\*_<\[]", lambda m: m[1] or f"\\{m[0]}", hover.text)
            value = f"```rulelang\n{hover.title}\n```\n{text}"
            content = types.MarkupContent(types.MarkupKind.Markdown, value)
        return types.Hover(content, self._positions.range(hover.place))

    def definition(self, position: types.Position) -> types.Location | None:
        place = self.document.definition(*self._point(position))
        return self._location(place) if place else None

    def references(self, position: types.Position, declarations: bool) -> list[types.Location]:
        return [
            *map(self._location, self.document.references(*self._point(position), declarations))
        ]

    def renamable(self, position: types.Position) -> types.Range:
        found = self.document.renamable(*self._point(position))
        if isinstance(found, str):
            raise _refusal(found)
        return self._positions.range(found)

    def rename(self, position: types.Position, new: str) -> types.WorkspaceEdit:
        found = self.document.rename(*self._point(position), new)
        if isinstance(found, str):
            raise _refusal(found)
        return self._edit(found)

    def outline(self) -> list[types.DocumentSymbol]:
        return [
            types.DocumentSymbol(name, SHOWN[kind].symbol, at, at, detail=kind)
            for name, kind, place in self.document.outline()
            for at in [self._positions.range(place)]
        ]

    def formatting(self) -> list[types.TextEdit]:
        document, lines = self.document, self._positions.lines(self.document.name)
        if (text := document.formatted()) is None or text == document.text:
            return []
        whole = Place(document.name, 1, 1, len(lines), len(lines[-1]) + 1)
        return [types.TextEdit(self._positions.range(whole), text)]

    def colours(self) -> types.SemanticTokens:
        name, data, last = self.document.name, list[int](), (1, 0)
        for line, column, length, kind in self.document.colours():
            start, end = (self._positions.units(name, line, c) for c in (column, column + length))
            gap = start - last[1] if line == last[0] else start
            data += [line - last[0], gap, end - start, COLOURS.index(SHOWN[kind].colour), 0]
            last = line, start
        return types.SemanticTokens(data)


def _refusal(words: str) -> JsonRpcException:
    return JsonRpcException(words, types.LSPErrorCodes.RequestFailed.value)
