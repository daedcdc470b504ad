"""What every connection and request passes, whoever it claims to be."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import cast

from aiohttp import web

from hardware.network import is_local
from ui.web import limits

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Arcadia Table",
}
SEND_BUFFER = 128 * 1024  # or the kernel would keep megabytes for each phone that has stopped reading


class Doorway(asyncio.Protocol):
    """Hands a new connection to the web server, or drops it before a byte is read."""

    def __init__(self, server: web.Server) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        peer = transport.get_extra_info("peername")
        others = [each.peername[0] for each in self._server.connections if each.transport and each.peername]
        if (
            not (peer and is_local(peer[0]))
            or len(others) >= limits.CONNECTIONS
            or others.count(peer[0]) >= limits.CONNECTIONS_OF_ONE
        ):
            cast(asyncio.Transport, transport).abort()
            return
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)


def authority(address: str, port: int) -> str:
    return (f"[{address}]" if ":" in address else address) + (f":{port}" if port != 80 else "")


def own_hosts(request: web.Request) -> set[str]:
    """The address that was called, and our names. A name that a stranger has pointed at us is neither."""
    address, port, *_scope = request.get_extra_info("sockname") or ("", 0)
    name = socket.gethostname().lower().partition(".")[0]
    names = (address.removeprefix("::ffff:"), "localhost", name, f"{name}.local")
    return {authority(each, port) for each in names}


def guard_for(app: web.Application) -> None:
    rate_of = lru_cache(limits.CONNECTIONS)(lambda _address: limits.Rate(limits.REQUESTS))

    @web.middleware
    async def guard(
        request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        if not rate_of(request.remote).allows():
            raise web.HTTPTooManyRequests(headers={"Retry-After": "1"})
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        if host not in own_hosts(request):
            raise web.HTTPForbidden(text="This is not the table's address.")
        acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
        if (acts or origin is not None) and origin != f"http://{host}":
            raise web.HTTPForbidden(text="This did not come from one of the table's pages.")
        return await handler(request)

    async def label(_request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")

    app.middlewares.append(guard)
    app.on_response_prepare.append(label)
