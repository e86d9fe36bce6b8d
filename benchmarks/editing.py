"""How long an author waits for `rulelang lsp`, typing in a copy of realm.rules.

python benchmarks/editing.py [ROUNDS]

Each wait is from sending the last key's change to the server process until its answer is read.
Keys come 50 to 250 ms apart, with up to a second more between words. As editors do, the client
asks for colours and the outline too.
"""

from __future__ import annotations

import asyncio
import random
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

from rulelang.link.files import path_of

ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 20
STEP = "    stack_locations\n"
LOOK = "\nboard road: 3 spaces\nlook far: red\ndefine far = [road[1 mod (hand_limit@)]]\n"
SCENARIO = '\nscenario "many" with players = @:\n    expect 1 is 1\n'
# What is typed, at the `@` in which new line, and the problem that it ends with.
PROBLEMS = {
    "a misspelt zone": ("pyle", "    shuffle @\n", "unknown-name"),
    "a line that is half written": ("to ", "    move 1 from deck @\n", "syntax"),
    "no problem, after one": ("deck", "    shuffle @\n", None),
    "no problem, in a comment": ("note", "    # @\n", None),
    "a fault in a `help` line": (" - 9", '\nhelp dice: "{1 mod (hand_limit@)}"\n', "zero"),
    "a fault in a `look`": (" - 9", LOOK, "zero"),
    "a scenario's setting, found last": ("99", SCENARIO, "bad-scenario"),
}
COMPLETIONS = {
    "after `player.`": ("yer.", "    add 1 to pla@\n", "coins"),
    "any value": (" = ", "    let n@\n", "hand_limit"),
}


class Author:
    def __init__(self, path: Path) -> None:
        self.client, self.chance = LanguageClient("benchmark", "1"), random.Random(1)
        self.file = types.TextDocumentIdentifier(path.as_uri())
        self.text, self.version = path.read_text("utf-8"), 0
        self.reports: asyncio.Queue[tuple[float, types.PublishDiagnosticsParams]] = asyncio.Queue()
        self.asking: set[asyncio.Task[None]] = set()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def report(params: types.PublishDiagnosticsParams) -> None:
            self.reports.put_nowait((time.perf_counter(), params))

    async def open(self) -> float:
        start = time.perf_counter()
        await self.client.start_io(sys.executable, "-m", "rulelang", "lsp")
        await self.client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
        item = types.TextDocumentItem(self.file.uri, "rulelang", 0, self.text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return (await self.reports.get())[0] - start

    def change(self, text: str) -> None:
        self.version += 1
        file = types.VersionedTextDocumentIdentifier(self.version, self.file.uri)
        whole = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [whole]))
        self.asking.add(asyncio.create_task(self.redraw(self.version)))

    async def redraw(self, version: int) -> None:
        await asyncio.sleep(0.2)
        with suppress(JsonRpcException):
            if version == self.version:
                await asyncio.gather(
                    self.client.text_document_semantic_tokens_full_async(
                        types.SemanticTokensParams(self.file)
                    ),
                    self.client.text_document_document_symbol_async(
                        types.DocumentSymbolParams(self.file)
                    ),
                )

    async def type(self, keys: str, line: str) -> tuple[float, types.Position]:
        """When the last key was pressed, and where the cursor is."""
        # No text is sent twice, so that nothing is remembered from an earlier round.
        text = f"# {self.version}\n{self.text}"
        text = text + line if line[0] == "\n" else text.replace(STEP, STEP + line, 1)
        above, below = text.split("@")
        await asyncio.sleep(self.chance.uniform(0, 1))
        for count in range(1, len(keys) + 1):
            await asyncio.sleep(self.chance.uniform(0.05, 0.25))
            start = time.perf_counter()
            self.change(above + keys[:count] + below)
        return start, types.Position(above.count("\n"), len(above.rpartition("\n")[2] + keys))

    async def problems(self, keys: str, line: str, code: str | None) -> float:
        start, _ = await self.type(keys, line)
        while True:
            arrival, report = await asyncio.wait_for(self.reports.get(), 10)
            codes = [str(found.code) for found in report.diagnostics]
            is_right = any(code in each for each in codes) if code else not codes
            if report.version == self.version and is_right:
                return arrival - start

    async def completions(self, keys: str, line: str, wanted: str) -> float:
        start, cursor = await self.type(keys, line)
        found = await self.client.text_document_completion_async(
            types.CompletionParams(self.file, cursor)
        )
        assert wanted in [item.label for item in found.items]
        return time.perf_counter() - start

    async def close(self) -> None:
        await asyncio.gather(*self.asking)
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()


def tell(what: str, seconds: list[float]) -> None:
    print(f"{what:44} median {statistics.median(seconds):.3f} s, longest {max(seconds):.3f} s")


async def main(folder: Path) -> None:
    path = folder / "my_realm.rules"
    path.write_bytes(path_of("games:realm.rules").read_bytes())
    author = Author(path)
    print(f"From starting the server to the first problems: {await author.open():.2f} s")
    for what, case in PROBLEMS.items():
        tell(f"problems: {what}", [await author.problems(*case) for _ in range(ROUNDS)])
    for what, case in COMPLETIONS.items():
        tell(f"completions: {what}", [await author.completions(*case) for _ in range(ROUNDS)])
    await author.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
