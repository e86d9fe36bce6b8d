"""The routes. docs/browser.md lists them."""

from __future__ import annotations

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from rulelang.browser.origin_guard import Guard, is_loopback
from rulelang.browser.snapshots import move_data, snapshot, whole_story
from rulelang.browser.table import Refused, Table
from rulelang.play.records import RecordError
from rulelang.problems import IllegalMove, RulesError
from rulelang.session.session import Device

LARGEST_REQUEST = 64_000
LARGEST_RECORD = 4_000_000
_STATIC = Path(__file__).parent / "static"
_MOST_REFUSALS = 8
# A page's wait for news is short, so that Ctrl-C need not wait long for it.
_WAIT_STEPS, _WAIT_STEP_SECONDS = 40, 0.03

# Some Windows registries call JavaScript plain text, which browsers will not run as a module.
mimetypes.add_type("text/javascript", ".js")


class _Call:
    """One request, read to its end."""

    def __init__(self, request: Request, body: bytes) -> None:
        self.body = body
        self.key = request.headers.get("authorization", "").removeprefix("Bearer ")
        seat = request.query_params.get("seat", "")[:4]
        self.at_screen = int(seat) if seat.isdecimal() else None

    def field(self, name: str, type: Any, of: Any = object) -> Any:
        try:
            value = json.loads(self.body).get(name)
        except (ValueError, AttributeError, RecursionError):
            raise Refused(400, "The request is not a JSON object.") from None
        inside = value.values() if isinstance(value, dict) else value if type is list else ()
        if not isinstance(value, type) or not all(isinstance(item, of) for item in inside):
            raise Refused(400, f"The request's `{name}` is missing or wrong.")
        return value

    @property
    def moment(self) -> str:
        return str(self.field("moment", str))


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


async def _body(request: Request, largest: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > largest:
            raise Refused(413, f"That is too large: the most is {largest:,} bytes.")
    return bytes(body)


def _endpoint(
    work: Callable[[_Call], object], largest: int = LARGEST_REQUEST
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            result = await run_in_threadpool(work, _Call(request, await _body(request, largest)))
        except Refused as refusal:
            return _json({"error": str(refusal)}, refusal.status)
        except (IllegalMove, RecordError, RulesError) as error:
            return _json({"error": str(error)}, 422)
        except ClientDisconnect:
            return Response(status_code=400)
        return result if isinstance(result, Response) else _json(result)

    return endpoint


class _Api:
    def __init__(self, table: Table, listening_on: str) -> None:
        self.table = table
        self.is_private = is_loopback(listening_on)

    def at_table(
        self, work: Callable[[_Call, Device], object], largest: int = LARGEST_REQUEST
    ) -> Callable[[Request], Awaitable[Response]]:
        """Work that gives nothing is answered with the table as it then stands."""

        def locked(call: _Call) -> object:
            with self.table.lock:
                visitor = self.table.visitor(call.key, call.at_screen)
                try:
                    result = work(call, visitor)
                    if result is None:
                        return snapshot(self.table, self.table.visitor(call.key, call.at_screen))
                except RulesError:
                    _hide_fault_from(visitor)
                    raise
                return result

        return _endpoint(locked, largest)

    def key(self, _: _Call) -> object:
        """The bare address is the host's while only this computer plays, and on one screen."""
        with self.table.lock:
            notes = self.table.keeper.notes
            if not self.is_private or notes.seat_keys:
                raise Refused(403, "Open your seat's link, or the one that `rulelang serve` shows.")
            return {"key": notes.host_key}

    async def look(self, request: Request) -> Response:
        for _ in range(_WAIT_STEPS):
            if request.query_params.get("after") != self.table.stamp:
                return await self.at_table(lambda *_: None)(request)
            await asyncio.sleep(_WAIT_STEP_SECONDS)
        return Response(status_code=204)

    def start(self, call: _Call, visitor: Device) -> None:
        seats, options = call.field("seats", list, str), call.field("options", dict, int | str)
        self.table.start(visitor, seats, options)

    def move(self, call: _Call, visitor: Device) -> None:
        self.table.play(visitor, call.moment, call.field("move", str))

    def refusal(self, call: _Call, visitor: Device) -> object:
        starts = call.field("starts", list, str)[:_MOST_REFUSALS]
        return {"reason": self.table.refusal(visitor, call.moment, starts)}

    def hint(self, call: _Call) -> object:
        try:
            return move_data(self.table.hint(call.key, call.moment))
        except RulesError:
            with self.table.lock:
                _hide_fault_from(self.table.visitor(call.key))
            raise

    def order(self, call: _Call, visitor: Device) -> object:
        texts = call.field("moves", list, str)
        return {"moves": self.table.best_first(visitor, call.moment, texts)}

    def explain(self, call: _Call, _: Device) -> object:
        from rulelang import rulebook

        try:
            sections = rulebook.explain(self.table.playing().match.game, call.field("words", str))
        except LookupError as unknown:
            raise Refused(404, str(unknown.args[0])) from None
        return {"sections": [section.as_data() for section in sections]}

    def undo(self, call: _Call, visitor: Device) -> None:
        self.table.undo(visitor, call.moment)

    def story(self, _: _Call, visitor: Device) -> object:
        return whole_story(self.table.playing(), visitor)

    def download(self, _: _Call, visitor: Device) -> Response:
        return Response(self.table.record(visitor).to_json(), media_type="application/json")

    def upload(self, call: _Call, visitor: Device) -> None:
        self.table.open_record(visitor, call.body)


def _hide_fault_from(visitor: Device) -> None:
    """A fault's message may name a hidden piece."""
    if not visitor.is_host:
        raise Refused(422, "The rules ran into a fault.")


def create_app(table: Table, listening_on: str) -> Starlette:
    api = _Api(table, listening_on)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        table.open()
        yield
        table.close()

    routes = [
        Route("/", lambda _: FileResponse(_STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Route("/api/key", _endpoint(api.key)),
        Route("/api/table", api.look),
        Route("/api/story", api.at_table(api.story)),
        Route("/api/record", api.at_table(api.download)),
        Route("/api/record", api.at_table(api.upload, LARGEST_RECORD), methods=["POST"]),
        Route("/api/start", api.at_table(api.start), methods=["POST"]),
        Route("/api/move", api.at_table(api.move), methods=["POST"]),
        Route("/api/refusal", api.at_table(api.refusal), methods=["POST"]),
        Route("/api/hint", _endpoint(api.hint), methods=["POST"]),
        Route("/api/order", api.at_table(api.order), methods=["POST"]),
        Route("/api/explain", api.at_table(api.explain), methods=["POST"]),
        Route("/api/undo", api.at_table(api.undo), methods=["POST"]),
    ]
    guard = Middleware(Guard, listening_on=listening_on)
    return Starlette(routes=routes, middleware=[guard], lifespan=lifespan)
