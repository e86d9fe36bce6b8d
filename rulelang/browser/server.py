"""Listen, and serve a table until stopped."""

from __future__ import annotations

import socket

import uvicorn
from starlette.applications import Starlette

from rulelang.browser.app import create_app
from rulelang.browser.origin_guard import is_everywhere, local_name
from rulelang.browser.table import Table

_USUAL_PORTS = range(8000, 8020)


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the first usual one that is free. Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    *others, last = _USUAL_PORTS if port is None else [port]
    for candidate in others:
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError:
            continue
    return socket.create_server((host, last), family=family)


def address_of(host: str, listener: socket.socket) -> str:
    name = local_name() if is_everywhere(host) else f"[{host}]" if ":" in host else host
    return f"http://{name}:{listener.getsockname()[1]}/"


def server_for(table: Table, host: str, listener: socket.socket) -> uvicorn.Server:
    return server_of(create_app(table, host), listener)


def server_of(app: Starlette, listener: socket.socket) -> uvicorn.Server:
    """Call its `run` with the listener."""
    # Connections inherit this. Without it, each small answer waits for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app,
        log_level="error",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)
