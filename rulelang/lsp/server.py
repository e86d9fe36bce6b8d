"""Which of the protocol's messages lead to which answers."""

from __future__ import annotations

import gc
import logging
import sys
from typing import BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from rulelang import __version__
from rulelang.editor import Document
from rulelang.lsp.answers import Answers
from rulelang.lsp.desk import Desk
from rulelang.lsp.kinds import COLOURS

_FIRST_TEXT = 'game "x"\nplayers 1\nabout "{1}"\nturn:\n    end it\nending it: tie\n'


def serve(stdin: BinaryIO, stdout: BinaryIO) -> None:
    # pygls applies a partial change to other lines than the editor's if the text has a U+2028.
    whole = types.TextDocumentSyncKind.Full
    server = LanguageServer("rulelang", __version__, text_document_sync_kind=whole)
    desk = Desk(server)
    _follow_files(server, desk)
    _answer(server, desk)
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_a_surprise)
    # A message passes through several threads, and each would wait 5 ms for the one that checks.
    sys.setswitchinterval(0.0005)
    desk.worker.submit(_warm_up)
    try:
        server.start_io(stdin, stdout)
    finally:
        desk.worker.shutdown(cancel_futures=True)


def _is_a_surprise(record: logging.LogRecord) -> bool:
    """A refusal or a dropped request is an answer, and needs no traceback in the editor's log."""
    is_an_answer = record.exc_info and isinstance(record.exc_info[1], JsonRpcException)
    return record.levelno >= logging.ERROR and not is_an_answer


def _warm_up() -> None:
    """Load every stage, and spare the collector from going over all that again at each key."""
    Document("first.rules", _FIRST_TEXT).problems()
    gc.freeze()


def _follow_files(server: LanguageServer, desk: Desk) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def touched(
        params: types.DidOpenTextDocumentParams
        | types.DidChangeTextDocumentParams
        | types.DidCloseTextDocumentParams
        | types.DidSaveTextDocumentParams,
    ) -> None:
        desk.changed(params.text_document.uri)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def written(params: types.DidChangeWatchedFilesParams) -> None:
        for change in params.changes:
            desk.changed(change.uri)

    @server.feature(types.INITIALIZED)
    def watch(_: types.InitializedParams) -> None:
        """A base or a sheet may be changed by another program."""
        workspace = server.client_capabilities.workspace
        offer = workspace.did_change_watched_files if workspace else None
        if offer and offer.dynamic_registration:
            files = [types.FileSystemWatcher("**/*.{rules,csv,tsv}")]
            options = types.DidChangeWatchedFilesRegistrationOptions(files)
            watching = types.Registration(
                "files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options
            )
            server.client_register_capability(types.RegistrationParams([watching]))


def _answer(server: LanguageServer, desk: Desk) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([".", '"', "{"]))
    async def complete(params: types.CompletionParams) -> types.CompletionList:
        uri, at = params.text_document.uri, params.position
        if (answers := desk.answers(uri)).document.completes_at_once:
            return answers.completions(at)
        return await desk.ask(uri, lambda a: a.completions(at))

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(["quickfix"]))
    async def fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
        return await desk.ask(params.text_document.uri, lambda a: a.fixes(params.range))

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        client = server.client_capabilities.text_document
        formats = client.hover.content_format if client and client.hover else None
        markdown = types.MarkupKind.Markdown in (formats or ())
        return await desk.ask(
            params.text_document.uri, lambda a: a.hover(params.position, markdown)
        )

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    async def definition(params: types.DefinitionParams) -> types.Location | None:
        return await desk.ask(params.text_document.uri, lambda a: a.definition(params.position))

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    async def references(params: types.ReferenceParams) -> list[types.Location]:
        uri, at, own = params.text_document.uri, params.position, params.context.include_declaration
        return await desk.ask(uri, lambda a: a.references(at, own), fresh=True)

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    async def renamable(params: types.PrepareRenameParams) -> types.Range:
        return await desk.ask(params.text_document.uri, lambda a: a.renamable(params.position))

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    async def rename(params: types.RenameParams) -> types.WorkspaceEdit:
        uri, at = params.text_document.uri, params.position
        return await desk.ask(uri, lambda a: a.rename(at, params.new_name), fresh=True)

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    async def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
        return await desk.ask(params.text_document.uri, Answers.outline)

    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    async def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        return await desk.ask(params.text_document.uri, Answers.formatting)

    @server.feature(
        types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(COLOURS, [])
    )
    async def colours(params: types.SemanticTokensParams) -> types.SemanticTokens:
        return await desk.ask(params.text_document.uri, Answers.colours)
