"""The open files, and the one thread that works on them while messages go on being read."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument

from rulelang.editor import Document
from rulelang.editor.interruption import Stale, until
from rulelang.link.files import name_of
from rulelang.lsp.answers import Answers

_HEAD_START = 0.015
"""Seconds. A key is often followed at once by a request for completions, which should go first."""
_PAUSE = 0.3
"""Seconds without a key before a check is finished, and other open files are checked again."""
_SOME_GARBAGE, _MUCH_GARBAGE = 30_000, 500_000
"""In new objects. A whole check of a large game leaves about 50,000."""
_LULL, _REST = 0.02, 30
"""Seconds without work before new garbage is collected, and before all of it is."""
Answer = TypeVar("Answer")


def _name(uri: str) -> str:
    """A text that has never been saved has no path."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return name_of(path) if path else uri


class Desk:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._documents: dict[str, Document] = {}
        self._checks: dict[str, asyncio.Task[None]] = {}
        self._found_late: set[str] = set()
        """The files whose last check found something only in its second half."""
        self._waiting = 0
        self._timers: list[asyncio.TimerHandle] = []
        self.worker = ThreadPoolExecutor(1)

    @property
    def _open(self) -> dict[str, TextDocument]:
        """By the client's own spelling, which the keys of pygls are not."""
        return {each.uri: each for each in self._server.workspace.text_documents.values()}

    def changed(self, uri: str) -> None:
        """The file has been opened, edited, closed or written."""
        if uri in self._open:
            self._renew(uri, _HEAD_START)
        elif self._documents.pop(uri, None):
            self._checks.pop(uri).cancel()
            self._publish(uri, [])
        for other, document in list(self._documents.items()):
            if other != uri and document.may_read(_name(uri)):
                self._renew(other, _PAUSE)

    def _fresh(self, uri: str) -> Document:
        texts = {_name(each): text.source for each, text in self._open.items()}
        return Document(_name(uri), texts[_name(uri)], texts, self._documents.get(uri))

    def _renew(self, uri: str, pause: float) -> None:
        self._documents[uri] = self._fresh(uri)
        if uri in self._checks:
            self._checks[uri].cancel()
        self._checks[uri] = asyncio.create_task(self._check(uri, pause))

    async def _check(self, uri: str, pause: float) -> None:
        await asyncio.sleep(pause)
        with suppress(JsonRpcException):
            early = await self.ask(uri, lambda answers: answers.diagnostics(early=True))
            is_sound = all(each.severity != types.DiagnosticSeverity.Error for each in early)
            # What the second half found last time would otherwise blink at every key.
            if is_told := not (is_sound and uri in self._found_late):
                self._publish(uri, early)
                await asyncio.sleep(_PAUSE)
            found = await self.ask(uri, lambda answers: answers.diagnostics(early=False))
            if found != early or not is_told:
                self._publish(uri, found)
            (self._found_late.discard if found == early else self._found_late.add)(uri)

    def _publish(self, uri: str, found: list[types.Diagnostic]) -> None:
        text = self._open.get(uri)
        report = types.PublishDiagnosticsParams(uri, found, text.version if text else None)
        self._server.text_document_publish_diagnostics(report)

    def answers(self, uri: str, fresh: bool = False) -> Answers:
        """With `fresh`, every other file is read as it is now."""
        if uri not in self._documents:
            raise JsonRpcException(
                "This file is not open.", types.LSPErrorCodes.RequestFailed.value
            )
        uris = {document.name: each for each, document in self._documents.items()}
        document = self._fresh(uri) if fresh else self._documents[uri]
        return Answers(document, self._server.workspace.position_codec, uris)

    async def ask(
        self, uri: str, question: Callable[[Answers], Answer], fresh: bool = False
    ) -> Answer:
        """Work on it is dropped as soon as the text changes or the client takes it back."""
        answers, asked_of, is_wanted = self.answers(uri, fresh), self._documents[uri], True

        def is_stale() -> bool:
            return not is_wanted or self._documents.get(uri) is not asked_of

        def work() -> list[Answer]:
            with suppress(Stale), until(is_stale):
                return [] if is_stale() else [question(answers)]
            return []

        self._waiting += 1
        try:
            found = await asyncio.wrap_future(self.worker.submit(work))
            if found and not is_stale():
                return found[0]
        finally:
            is_wanted = False
            self._waiting -= 1
            self._tidy_later()
        raise JsonRpcException("The text has changed.", types.LSPErrorCodes.ContentModified.value)

    def _tidy_later(self) -> None:
        """Collecting garbage stops every thread, so it is done little and often, between jobs."""
        for timer in self._timers:
            timer.cancel()
        later = asyncio.get_running_loop().call_later
        self._timers = [later(_LULL, self._tidy), later(_REST, gc.collect)]
        if gc.get_count()[0] > _MUCH_GARBAGE:
            gc.collect(0)

    def _tidy(self) -> None:
        if not self._waiting and gc.get_count()[0] > _SOME_GARBAGE:
            gc.collect(0)
