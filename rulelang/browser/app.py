"""The routes. docs/browser.md lists them."""

from __future__ import annotations

import asyncio
import contextlib
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from rulelang import rulebook
from rulelang.browser.calls import LARGEST_REQUEST, Call, endpoint
from rulelang.browser.origin_guard import Guard, is_loopback
from rulelang.browser.snapshots import earlier_games, move_data, snapshot, whole_story
from rulelang.browser.table import Refused, Table, insist_host
from rulelang.play.game import Game
from rulelang.problems import RulesError
from rulelang.session.session import Device

LARGEST_RECORD = 4_000_000
STATIC = Path(__file__).parent / "static"
_MOST_REFUSALS = 8
# A page's wait for news is short, so that Ctrl-C need not wait long for it.
_WAIT_STEPS, _WAIT_STEP_SECONDS = 40, 0.03

# Some Windows registries call JavaScript plain text, which browsers will not run as a module.
mimetypes.add_type("text/javascript", ".js")


class _Api:
    def __init__(self, table: Table, listening_on: str) -> None:
        self.table = table
        self.is_private = is_loopback(listening_on)

    def at_table(
        self, work: Callable[[Call, Device], object], largest: int = LARGEST_REQUEST
    ) -> Callable[[Request], Awaitable[Response]]:
        """Work that gives nothing is answered with the table as it then stands."""

        def locked(call: Call) -> object:
            with self.table.lock:
                visitor = self.table.visitor(call.key, call.at_screen)
                try:
                    result = work(call, visitor)
                    if result is None:
                        visitor = self.table.visitor(call.key, call.at_screen)
                        return snapshot(self.table, visitor, call.since)
                except RulesError:
                    _hide_fault_from(visitor)
                    raise
                return result

        return endpoint(locked, largest)

    def key(self, _: Call) -> object:
        """The bare address is the host's while only this computer plays, and on one screen."""
        with self.table.lock:
            keeper = self.table.keeper
            if not self.is_private or keeper.links:
                raise Refused(403, "Open your seat's link, or the one that `rulelang serve` shows.")
            return {"key": keeper.notes.host_key}

    def hear(self, key: str, shown: str) -> None:
        with self.table.lock, contextlib.suppress(Refused):
            self.table.hear(key, shown)

    async def look(self, request: Request) -> Response:
        if shown := request.query_params.get("shown"):
            await run_in_threadpool(self.hear, Call(request, b"").key, shown)
        for _ in range(_WAIT_STEPS):
            if request.query_params.get("after") != self.table.stamp:
                return await self.at_table(lambda *_: None)(request)
            await asyncio.sleep(_WAIT_STEP_SECONDS)
        return Response(status_code=204)

    def start(self, call: Call, visitor: Device) -> None:
        seats, options = call.field("seats", list, str), call.field("options", dict, int | str)
        self.table.start(visitor, seats, options, call.field("names", list, str, default=[]))

    def again(self, _: Call, visitor: Device) -> None:
        self.table.start_again(visitor)

    def earlier(self, _: Call, visitor: Device) -> object:
        insist_host(visitor)
        return earlier_games(self.table)

    def go_back(self, call: Call, visitor: Device) -> None:
        self.table.go_back(visitor, call.field("name", str))

    def rules_in_play(self, *_: object) -> object:
        return _rulebook(self.table.playing().match.game)

    def rules_to_start(self, call: Call) -> object:
        with self.table.lock:
            visitor = self.table.visitor(call.key)
        players, options = call.field("players", int), call.field("options", dict, int | str)
        return _rulebook(self.table.game_for(visitor, players, options))

    def move(self, call: Call, visitor: Device) -> None:
        self.table.play(visitor, call.moment, call.field("move", str))

    def refusal(self, call: Call, visitor: Device) -> object:
        starts = call.field("starts", list, str)[:_MOST_REFUSALS]
        refusal = self.table.refusal(visitor, call.moment, starts)
        return {"reason": refusal and refusal.reason}

    def hint(self, call: Call) -> object:
        try:
            return move_data(self.table.hint(call.key, call.moment))
        except RulesError:
            with self.table.lock:
                _hide_fault_from(self.table.visitor(call.key))
            raise

    def order(self, call: Call, visitor: Device) -> object:
        texts = call.field("moves", list, str)
        return {"moves": self.table.best_first(visitor, call.moment, texts)}

    def explain(self, call: Call, _: Device) -> object:
        try:
            sections = rulebook.explain(self.table.playing().match.game, call.field("words", str))
        except LookupError as unknown:
            raise Refused(404, str(unknown.args[0])) from None
        return {"sections": [section.as_data() for section in sections]}

    def undo(self, call: Call, visitor: Device) -> None:
        self.table.undo(visitor, call.moment)

    def story(self, _: Call, visitor: Device) -> object:
        return whole_story(self.table.playing(), visitor)

    def download(self, _: Call, visitor: Device) -> Response:
        return Response(self.table.record(visitor).to_json(), media_type="application/json")

    def upload(self, call: Call, visitor: Device) -> None:
        self.table.open_record(visitor, call.body)


def _rulebook(game: Game) -> object:
    sections = [section.as_data() for section in rulebook.sections(game)]
    return {"title": game.title, "about": game.glossary.about, "sections": sections}


def _hide_fault_from(visitor: Device) -> None:
    """A fault's message may name a hidden piece."""
    if not visitor.is_host:
        raise Refused(422, "The rules ran into a fault.")


def routes_of(table: Table, listening_on: str) -> list[Route]:
    api = _Api(table, listening_on)
    return [
        Route("/api/key", endpoint(api.key)),
        Route("/api/table", api.look),
        Route("/api/story", api.at_table(api.story)),
        Route("/api/record", api.at_table(api.download)),
        Route("/api/record", api.at_table(api.upload, LARGEST_RECORD), methods=["POST"]),
        Route("/api/start", api.at_table(api.start), methods=["POST"]),
        Route("/api/again", api.at_table(api.again), methods=["POST"]),
        Route("/api/earlier", api.at_table(api.earlier)),
        Route("/api/earlier", api.at_table(api.go_back), methods=["POST"]),
        Route("/api/rulebook", api.at_table(api.rules_in_play)),
        Route("/api/rulebook", endpoint(api.rules_to_start), methods=["POST"]),
        Route("/api/move", api.at_table(api.move), methods=["POST"]),
        Route("/api/refusal", api.at_table(api.refusal), methods=["POST"]),
        Route("/api/hint", endpoint(api.hint), methods=["POST"]),
        Route("/api/order", api.at_table(api.order), methods=["POST"]),
        Route("/api/explain", api.at_table(api.explain), methods=["POST"]),
        Route("/api/undo", api.at_table(api.undo), methods=["POST"]),
    ]


def create_app(table: Table, listening_on: str) -> Starlette:
    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        table.open()
        yield
        table.close()

    routes = [
        Route("/", lambda _: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
        *routes_of(table, listening_on),
    ]
    guard = Middleware(Guard, listening_on=listening_on)
    return Starlette(routes=routes, middleware=[guard], lifespan=lifespan)
