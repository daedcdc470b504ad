"""Opens the port, and keeps the table told of how it can be reached."""

import asyncio
import gc
import logging
import socket
from collections.abc import Callable
from functools import cache
from ipaddress import ip_address

from aiohttp import web

from ui.pages.viewer import Table
from ui.web import art, limits
from ui.web.guard import Doorway, authority
from ui.web.hub import Hub
from ui.web.site import Site

LOOK_SECONDS = 2  # the address may come late, or change
_requests = logging.getLogger("ui.web.requests")
# A malformed request is its sender's business, and quoting it could put a link in the log.
_requests.addFilter(
    lambda record: "aiohttp.http" not in getattr((record.exc_info or [None])[0], "__module__", "")
)


async def serve(
    table: Table,
    listener: socket.socket,
    shown: Callable[[], str],
    started: Callable[[Callable[[], None]], None],
    ended: Callable[[], bool],
) -> None:
    """Until `ended`, which is asked at each waking. `shown` gives the address for the links."""
    hub = Hub(table)
    await asyncio.to_thread(art.version)
    runner = web.AppRunner(
        Site(hub).app,
        access_log=None,
        logger=_requests,
        keepalive_timeout=limits.IDLE_SECONDS,
        lingering_time=2,
        shutdown_timeout=0.2,
        auto_decompress=False,
    )
    await runner.setup()
    web_server = runner.server
    assert web_server
    server = await asyncio.get_running_loop().create_server(lambda: Doorway(web_server), sock=listener)
    reporting = asyncio.create_task(_report(hub, listener, shown))
    _set_imports_aside()
    started(hub.wake)
    try:
        await hub.run(ended)
    finally:
        reporting.cancel()
        server.close()
        hub.close()
        await runner.cleanup()


@cache
def _set_imports_aside() -> None:
    """Once. A full garbage collection stops every thread, and would spend most of its time on these."""
    gc.collect()
    gc.freeze()


async def _report(hub: Hub, listener: socket.socket, shown: Callable[[], str]) -> None:
    bound, port, *_scope = listener.getsockname()
    while True:
        address = bound if not ip_address(bound).is_unspecified else shown()
        site, away = f"http://{authority(address, port)}" if address else "", hub.away()
        problem = "" if address else "network"
        if (hub.phones.site, hub.phones.away, hub.phones.problem) != (site, away, problem):
            await hub.report(site=site, away=away, problem=problem, detail="")
        await asyncio.sleep(LOOK_SECONDS)
