"""A request read and checked, and the answer or refusal that it gets."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from rulelang.browser.table import Refused
from rulelang.play.records import RecordError
from rulelang.problems import IllegalMove, RulesError

LARGEST_REQUEST = 64_000


class Call:
    """One request, read to its end."""

    def __init__(self, request: Request, body: bytes) -> None:
        self.body = body
        self.key = request.headers.get("authorization", "").removeprefix("Bearer ")
        seat = request.query_params.get("seat", "")[:4]
        self.at_screen = int(seat) if seat.isdecimal() else None
        self.client = request.client.host if request.client else ""
        self.since = request.query_params.get("since")

    def field(self, name: str, type: Any, of: Any = object, default: object = None) -> Any:
        try:
            value = json.loads(self.body).get(name, default)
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


def endpoint(
    work: Callable[[Call], object], largest: int = LARGEST_REQUEST
) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        try:
            result = await run_in_threadpool(work, Call(request, await _body(request, largest)))
        except Refused as refusal:
            return _json({"error": str(refusal)}, refusal.status)
        except (IllegalMove, RecordError, RulesError) as error:
            return _json({"error": str(error)}, 422)
        except ClientDisconnect:
            return Response(status_code=400)
        return result if isinstance(result, Response) else _json(result)

    return answer
