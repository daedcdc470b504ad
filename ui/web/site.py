"""The addresses: /join/TOKEN lets a phone in to /play/, and /watch/TOKEN/ is for onlookers."""

import asyncio
import hmac
import re
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from table.guests import guest_id, token
from ui import i18n
from ui.i18n import _
from ui.pages.parts import Map, walk
from ui.web import art, limits, render
from ui.web.guard import guard_for
from ui.web.hub import Audience, Hub, Line, Tap
from ui.web.transfers import Transfers
from vision.pictures import encode

COOKIE_SECONDS = 400 * 24 * 3600  # the most that a browser allows: a campaign takes months
HEARTBEAT_SECONDS = 20
FOR_EVER = "max-age=31536000, immutable"


class Site:
    def __init__(self, hub: Hub) -> None:
        self.hub, self.app = hub, web.Application()
        self._joins, transfers = limits.Rate(limits.JOINS), Transfers(hub, self.seat)
        guard_for(self.app)
        routes = [
            web.get("/", self.front_door),
            web.get("/join/{token}", self.join, allow_head=False),
            web.get("/watch/{token}", self.add_slash),
            web.get("/static/{version}/{name}", self.static),
            web.get("/play/files/{name}", transfers.download, allow_head=False),
            web.post("/play/files/", transfers.upload),
        ]
        for place in ("/play/", "/watch/{token}/"):
            routes += [
                web.get(place, self.page),
                web.get(place + "socket", self.socket),
                web.get(place + "pictures/{key}", self.picture),
            ]
        self.app.add_routes(routes)

    # Who is asking

    def seat(self, request: web.Request) -> Audience:
        if audience := self.hub.seat(guest_id(request.cookies.get(_cookie(request), ""))):
            return audience
        raise _shut_out(request)

    def audience(self, request: web.Request) -> Audience:
        if "token" not in request.match_info:
            return self.seat(request)
        _check_token(request, self.hub.phones.guests.watch)
        language = request.query.get("language", "")
        return self.hub.onlooker(language if language in i18n.languages() else "")

    async def front_door(self, request: web.Request) -> web.Response:
        self.seat(request)
        raise web.HTTPSeeOther("/play/")

    async def add_slash(self, request: web.Request) -> web.Response:
        self.audience(request)
        raise web.HTTPSeeOther(request.rel_url.with_path(request.path + "/", keep_query=True))

    async def join(self, request: web.Request) -> web.Response:
        """Scanning the code again leads to the same seat."""
        join = self.hub.phones.guests.join
        _check_token(request, join)
        response = web.Response(status=303, headers={"Location": "/play/"})
        credential = request.cookies.get(_cookie(request), "")
        if not self.hub.seat(guest_id(credential)):
            if not self._joins.allows():
                raise web.HTTPTooManyRequests(headers={"Retry-After": "1"})
            credential, language = token(), _language_of(request)
            await self.hub.call(lambda table: table.reception.admit(join, guest_id(credential), language))
        response.set_cookie(
            _cookie(request), credential, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax"
        )
        return response

    # What they get

    async def page(self, request: web.Request) -> web.Response:
        audience = self.audience(request)
        return web.Response(
            text=render.document(audience.refresh(), audience.viewer.kind), content_type="text/html"
        )

    async def static(self, request: web.Request) -> web.Response:
        file = art.files().get(request.match_info["name"])
        if file is None:
            raise web.HTTPNotFound
        current = request.match_info["version"] == art.version()
        headers = {"Cache-Control": FOR_EVER if current else "no-store"}
        return web.Response(body=file.content, content_type=file.type, headers=headers)

    async def picture(self, request: web.Request) -> web.Response:
        """Only one that is on the asker's own page."""
        audience, key = self.audience(request), request.match_info["key"]
        page = audience.refresh()
        for part in (each for root in (page.body, page.dialog) if root for each in walk(root)):
            if isinstance(part, Map) and art.floor_key(part.drawing) == key:
                body = await asyncio.to_thread(art.floor_picture, part.drawing)
                headers = {"Cache-Control": f"private, {FOR_EVER}"}
                return web.Response(body=body, content_type="image/webp", headers=headers)
        try:
            picture = audience.viewer.pictures[key]
        except KeyError:
            raise web.HTTPNotFound from None
        return web.Response(body=await asyncio.to_thread(encode, picture, 80), content_type="image/jpeg")

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        audience, transport = self.audience(request), request.transport
        if transport is None or (
            audience.viewer.kind == "onlooker" and self.hub.onlookers >= limits.ONLOOKERS
        ):
            raise web.HTTPServiceUnavailable(text="There are too many onlookers.")
        socket = web.WebSocketResponse(
            timeout=1,
            heartbeat=HEARTBEAT_SECONDS,
            compress=False,
            max_msg_size=limits.MESSAGE_BYTES,
            writer_limit=1,  # wait for each page to leave, so that the next is the newest
        )
        line = Line(transport.abort)
        self.hub.open(audience, line)
        try:
            await socket.prepare(request)
            sending = asyncio.create_task(_send(socket, line))
            try:
                await self._listen(socket, audience, line)
            finally:
                sending.cancel()
        except ConnectionError:  # it left before it was answered
            raise web.HTTPRequestTimeout from None
        finally:
            with suppress(ValueError):
                audience.lines.remove(line)
            if transport.get_write_buffer_size():  # closing would wait for a reader that has gone
                transport.abort()
        return socket

    async def _listen(self, socket: web.WebSocketResponse, audience: Audience, line: Line) -> None:
        rate = limits.Rate(limits.MESSAGES)
        async for message in socket:
            tap = None
            if message.type is WSMsgType.TEXT and rate.allows():
                with suppress(msgspec.DecodeError):
                    tap = msgspec.json.decode(message.data, type=Tap)
            if tap is None:
                await socket.close(code=WSCloseCode.POLICY_VIOLATION, drain=False)
            else:
                self.hub.tap(audience, line, tap)


async def _send(socket: web.WebSocketResponse, line: Line) -> None:
    try:
        while True:
            for message in await line.next():
                async with asyncio.timeout(limits.SLOW_SECONDS):
                    await socket.send_frame(message, WSMsgType.TEXT)
    except OSError:  # a time-out is one too
        line.hang_up()


def _cookie(request: web.Request) -> str:
    """A browser keeps no ports apart, and one computer may run a demo beside its table."""
    return f"seat-{(request.get_extra_info('sockname') or ('', 0))[1]}"


def _check_token(request: web.Request, wanted: str) -> None:
    given = request.match_info["token"].lower().encode(errors="replace")
    if not (wanted and hmac.compare_digest(given, wanted.encode())):
        raise _shut_out(request)


def _language_of(request: web.Request) -> str:
    """Browsers list them best first."""
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    spoken = i18n.languages()
    return next((code for code in wanted if code in spoken), "")


def _shut_out(request: web.Request) -> web.HTTPException:
    with i18n.speaking(_language_of(request)):
        text = _("This link does not open the table, or no longer does. Scan the code on its screen.")
        return web.HTTPForbidden(text=render.notice(text), content_type="text/html")
