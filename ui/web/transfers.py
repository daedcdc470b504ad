"""Downloads and uploads: one at a time, only while the table allows them, and never held in memory."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from table.controller import commands
from ui import i18n
from ui.carrying import incoming, outgoing
from ui.carrying.shelves import Shelves
from ui.i18n import _
from ui.pages.dialogs import Message
from ui.pages.viewer import Viewer
from ui.web import limits
from ui.web.hub import Audience, Hub

CHUNK = 256 * 1024
SCRATCH = "/var/tmp"  # /tmp may be memory


class Transfers:
    def __init__(self, hub: Hub, seat: Callable[[web.Request], Audience]) -> None:
        self._hub, self._seat = hub, seat
        self._busy = asyncio.Lock()

    async def download(self, request: web.Request) -> web.StreamResponse:
        viewer, name = self._seat(request).viewer, request.match_info["name"]
        async with self._turn(viewer, str) as (shelves, folder):
            parcels = await asyncio.to_thread(outgoing.parcels, shelves)
            parcel = next((each for each in parcels if each.name == name), None)
            if parcel is None:
                raise web.HTTPNotFound
            await asyncio.to_thread(outgoing.write, shelves, parcel, path := folder / "parcel")
            response = web.StreamResponse(
                headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
            )
            response.content_type, response.content_length = "application/octet-stream", path.stat().st_size
            await response.prepare(request)
            try:
                with path.open("rb") as file:
                    while chunk := await asyncio.to_thread(file.read, CHUNK):
                        await asyncio.wait_for(response.write(chunk), limits.SLOW_SECONDS)
            except OSError:  # too late for an error page
                if request.transport:
                    request.transport.abort()
            return response

    async def upload(self, request: web.Request) -> web.Response:
        """The body is the file itself. With a `hero` it is a portrait."""
        viewer, hero = self._seat(request).viewer, request.query.get("hero", "")
        name = incoming.plain_name(request.query.get("name", ""))
        async with self._turn(viewer, partial(incoming.refusal, name)) as (shelves, folder):
            if request.content_length is None:
                raise web.HTTPLengthRequired
            if not hero:
                incoming.admitted(name, request.content_length)
            elif hero in viewer.words.content.heroes:
                incoming.check_size(request.content_length, incoming.PHOTO_BYTES)
            else:
                raise ValueError(_("There is no such hero."))
            path = folder / ("photo" if hero else name)
            with path.open("wb") as file:
                while chunk := await asyncio.wait_for(request.content.read(CHUNK), limits.SLOW_SECONDS):
                    await asyncio.to_thread(file.write, chunk)
            self._check_allowed(self._seat(request).viewer)
            text = await (self._portray(hero, path) if hero else self._take(shelves, path))
            _tell(viewer, _("Received"), text)
            return web.Response(text=text)

    async def _take(self, shelves: Shelves, path: Path) -> str:
        text = await asyncio.to_thread(incoming.take, shelves, path)
        if incoming.kind_of(path.name) == "pack":
            self._hub.table.send(commands.ReloadSettings())
        return text

    async def _portray(self, hero: str, path: Path) -> str:
        picture, side = await asyncio.to_thread(incoming.photo, path), incoming.PHOTO_SIDE
        await self._hub.call(lambda table: table.album.portray(hero, picture, (side / 2, side / 2), side))
        self._hub.table.send(commands.ChangeSettings({"screen.photos": True}))
        return _("The portrait is on every screen now.")

    def _check_allowed(self, viewer: Viewer) -> None:
        if not (self._hub.phones.carrying and viewer.guilds):
            raise web.HTTPForbidden(text=_("Carrying files must first be allowed at the table."))

    @asynccontextmanager
    async def _turn(
        self, viewer: Viewer, explain: Callable[[Exception], str]
    ) -> AsyncIterator[tuple[Shelves, Path]]:
        """Whatever goes wrong is told on the phone's page too."""
        with i18n.speaking(viewer.language):
            self._check_allowed(viewer)
            try:
                if self._busy.locked():
                    raise BlockingIOError(_("Another file is on its way. Try again in a moment."))
                async with self._busy, asyncio.timeout(limits.TRANSFER_SECONDS):
                    shelves = await self._hub.call(Shelves.of)
                    with tempfile.TemporaryDirectory(dir=SCRATCH, ignore_cleanup_errors=True) as folder:
                        yield shelves, Path(folder)
            except (OSError, ValueError) as error:
                lost = isinstance(error, TimeoutError | ConnectionError)
                text = explain(OSError(_("The connection was lost.")) if lost else error)
                _tell(viewer, _("That did not work"), text)
                if isinstance(error, incoming.TooLarge):
                    raise web.HTTPRequestEntityTooLarge(0, text=text) from None
                refusal = (
                    web.HTTPTooManyRequests if isinstance(error, BlockingIOError) else web.HTTPBadRequest
                )
                raise refusal(text=text) from None


def _tell(viewer: Viewer, title: str, text: str) -> None:
    """In place of the last, so that they never pile up."""
    if isinstance(viewer.top, Message):
        viewer.back()
    viewer.tell(title, text)
