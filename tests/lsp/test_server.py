"""Each feature, through a real server process, with VS Code's capabilities and UTF-16 columns."""

import asyncio
import itertools
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from rulelang.editor import KINDS
from rulelang.link.files import path_of
from rulelang.lsp.kinds import COLOURS, SHOWN
from tests.editor.asking import GAME

in_one_loop = pytest.mark.asyncio(loop_scope="module")
SERVER = pytest_lsp.ClientServerConfig([sys.executable, "-m", "rulelang", "lsp"])
LINE = '\tsay "🐉🐉 {count(deck)} {player.coins}"'
TEXT = f"{GAME.replace('    ', chr(9))}# \f\u2028\nafter turn:\n{LINE}\n".replace("\n", "\r\n")
ROW = TEXT.count("\n") - 1
LATE = "board grid: 3 spaces\ndefine far = [grid[1 mod (goal - 5)]]\nlook far: red\n"
versions = itertools.count()


@pytest_lsp.fixture(config=SERVER, scope="module")
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    capabilities.workspace.did_change_watched_files = None
    await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


def units(text):
    return len(text.encode("utf-16-le")) // 2


def place(word):
    """In LINE, as the client counts."""
    start = units(LINE[: LINE.index(word)])
    return types.Range(types.Position(ROW, start), types.Position(ROW, start + len(word)))


def applied(text, edits):
    lines = [line.encode("utf-16-le") for line in text.split("\r\n")]
    for edit in sorted(edits, key=lambda edit: -edit.range.start.character):
        start, end, line = edit.range.start, edit.range.end, lines[edit.range.start.line]
        new = edit.new_text.encode("utf-16-le")
        lines[start.line] = line[: 2 * start.character] + new + line[2 * end.character :]
    return "\r\n".join(line.decode("utf-16-le") for line in lines)


def opened(client, uri, text):
    item = types.TextDocumentItem(uri, "rulelang", next(versions), text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    return types.TextDocumentIdentifier(uri)


def change(client, file, text):
    client.diagnostics.pop(file.uri, None)
    version = types.VersionedTextDocumentIdentifier(next(versions), file.uri)
    whole = types.TextDocumentContentChangeWholeDocument(text)
    client.text_document_did_change(types.DidChangeTextDocumentParams(version, [whole]))


async def problems(client, file, codes):
    """They are returned once they are those that are expected."""
    async with asyncio.timeout(20):
        while (found := client.diagnostics.get(file.uri)) is None or [
            each.code for each in found
        ] != codes:
            await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    return found


@pytest.fixture
def file(client, tmp_path):
    file = opened(client, (tmp_path / "márket day.rules").as_uri(), TEXT)
    yield file
    client.text_document_did_close(types.DidCloseTextDocumentParams(file))


def test_every_kind_is_shown():
    assert set(SHOWN) == set(KINDS)


@in_one_loop
async def test_a_problem_and_its_quick_fix(client, file):
    change(client, file, text := TEXT.replace("count(deck)", "count(dekc)"))
    [problem] = await problems(client, file, ["unknown-name"])
    assert problem.range == place("deck")
    asked = types.CodeActionParams(file, problem.range, types.CodeActionContext([problem]))
    [fix] = await client.text_document_code_action_async(asked)
    assert fix.title == "Did you mean `deck`?"
    assert applied(text, fix.edit.changes[file.uri]) == TEXT


@in_one_loop
async def test_a_problem_that_is_found_last_comes_and_goes(client, file):
    change(client, file, TEXT + LATE)
    assert len(await problems(client, file, ["division-by-zero"])) == 1
    change(client, file, TEXT)
    assert not await problems(client, file, [])


@in_one_loop
async def test_completion_in_a_half_written_line(client, file):
    change(client, file, TEXT.replace(LINE, LINE.partition("coins")[0]))
    at = place("coins").start
    found = await client.text_document_completion_async(types.CompletionParams(file, at))
    assert [item.label for item in found.items][:2] == ["hand", "coins"]
    assert found.items[0].text_edit.range == types.Range(at, at)


@in_one_loop
async def test_hover(client, file):
    hover = await client.text_document_hover_async(types.HoverParams(file, place("coins").start))
    assert hover.range == place("coins")
    assert "What a player has earned." in hover.contents.value


@in_one_loop
async def test_definition_in_the_library_which_can_be_opened_in_turn(client, file):
    at = types.Position(TEXT.split("\r\n").index("\trestock"), 3)
    found = await client.text_document_definition_async(types.DefinitionParams(file, at))
    assert to_fs_path(found.uri) == str(path_of("stdlib:drawing.rules"))
    text = path_of("stdlib:drawing.rules").read_text("utf-8")
    assert text.split("\n")[found.range.start.line].startswith("to restock")
    library = opened(client, found.uri, text)
    with pytest.raises(JsonRpcException, match="comes with rulelang"):
        await client.text_document_rename_async(types.RenameParams(library, found.range.end, "x"))


@in_one_loop
async def test_references_and_rename_reach_a_variant_on_the_disk(client, file, tmp_path):
    variant = 'variant "V" of "márket day"\r\nhelp deck: "🐉"\r\nlabel coins: "🐉 {goal}"\r\n'
    (tmp_path / "v.rules").write_bytes(variant.encode())
    at, uri = place("deck").end, (tmp_path / "v.rules").as_uri()
    asked = types.ReferenceParams(types.ReferenceContext(False), file, at)
    found = await client.text_document_references_async(asked)
    assert types.Location(file.uri, place("deck")) in found
    assert [each.uri for each in found].count(file.uri) == TEXT.count("deck") - 1
    assert uri in [each.uri for each in found]
    asked = types.PrepareRenameParams(file, at)
    assert await client.text_document_prepare_rename_async(asked) == place("deck")
    edit = await client.text_document_rename_async(types.RenameParams(file, at, "draw_pile"))
    assert applied(TEXT, edit.changes[file.uri]) == TEXT.replace("deck", "draw_pile")
    assert applied(variant, edit.changes[uri]) == variant.replace("deck", "draw_pile")
    with pytest.raises(JsonRpcException, match="already a zone"):
        await client.text_document_rename_async(types.RenameParams(file, at, "discards"))


@in_one_loop
async def test_outline(client, file):
    found = await client.text_document_document_symbol_async(types.DocumentSymbolParams(file))
    named = [(each.name, each.detail) for each in found]
    assert named[:3] == [("goal", "option"), ("Fruit", "kind"), ("Card", "piece")]
    assert named[-1] == ("after turn", "rule")


@in_one_loop
async def test_formatting(client, file):
    asked = types.DocumentFormattingParams(file, types.FormattingOptions(4, True))
    change(client, file, 'game  "🐉"\r\nturn :\r\n\tsay  "🐉"')
    [edit] = await client.text_document_formatting_async(asked)
    assert edit.new_text == 'game "🐉"\r\nturn:\r\n    say "🐉"\r\n'
    assert edit.range == types.Range(types.Position(0, 0), types.Position(2, 10))
    change(client, file, "turn turn turn")
    assert not await client.text_document_formatting_async(asked)


@in_one_loop
async def test_colours(client, file):
    asked = types.SemanticTokensParams(file)
    data = (await client.text_document_semantic_tokens_full_async(asked)).data
    line, start, found = 0, 0, {}
    for down, across, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, start = line + down, across if down else start + across
        found[line, start] = length, COLOURS[kind]
    assert found[ROW, 5] == (units('"🐉🐉 {'), "string")
    assert found[ROW, place("deck").start.character] == (4, SHOWN["zone"].colour)


@in_one_loop
async def test_a_variant_follows_its_unsaved_base_and_then_the_disk(client, file, tmp_path):
    text = 'variant "V" of "márket day"\nset goal = 7\n'
    variant = opened(client, (tmp_path / "v.rules").as_uri(), text)
    await problems(client, variant, [])
    change(client, file, TEXT.replace("count(deck)", "count(dekc)"))
    [problem] = await problems(client, variant, ["unknown-name"])
    assert problem.range.start == types.Position(0, text.index('"m'))
    client.text_document_did_close(types.DidCloseTextDocumentParams(file))
    await problems(client, variant, ["no-file"])
    (tmp_path / "márket day.rules").write_text(GAME, "utf-8")
    event = types.FileEvent(file.uri, types.FileChangeType.Created)
    client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert not await problems(client, variant, [])


@in_one_loop
async def test_a_text_that_was_never_saved_ends_with_its_newest_problems(client):
    file = opened(client, "untitled:Untitled-1", "")
    for count in range(0, len(GAME), 40):
        change(client, file, GAME[:count])
    change(client, file, GAME + "track spare: 0\n")
    [problem] = await problems(client, file, ["unused"])
    assert problem.severity == types.DiagnosticSeverity.Warning
