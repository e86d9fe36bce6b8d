"""Turn away requests that another site's page could have caused, and lock down our own page."""

from __future__ import annotations

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"


def is_everywhere(name: str) -> bool:
    address = _address(name)
    return bool(address and address.is_unspecified)


def local_name() -> str:
    """What other devices on a home network call this computer."""
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


def is_ours(host_header: str, listening_on: str) -> bool:
    """Another site can point a name of its own at this computer, but never a bare address."""
    try:
        name = urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return False
    if is_loopback(name) or name == listening_on.lower():
        return True
    own_names = (socket.gethostname().lower(), local_name())
    return not is_loopback(listening_on) and (name in own_names or bool(_address(name)))


class Guard:
    def __init__(self, app: ASGIApp, listening_on: str) -> None:
        self.app = app
        self.listening_on = listening_on

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_locked_down(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host = headers.get("host", "")
            if not is_ours(host, self.listening_on):
                app = JSONResponse({"error": "This table does not answer to that name."}, 403)
            elif headers.get("origin") not in (None, f"http://{host}"):
                app = JSONResponse({"error": "Other sites cannot use this table."}, 403)
        await app(scope, receive, send_locked_down)
