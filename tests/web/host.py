"""A real table on its thread, serving phones on a loopback port of its own, and clients without a browser."""

import asyncio
import json
import logging
import re
import time
from contextlib import ExitStack, asynccontextmanager
from html import unescape

import aiohttp

from hardware.network import listen_on
from table.controller import commands
from table.controller.core import Controller
from table.controller.thread import TableThread
from ui.pages.routes import viewer_of
from ui.virtual.thumb import Thumb
from ui.web.service import PhoneService

PATIENCE = 20


def until(happened):
    deadline = time.monotonic() + PATIENCE
    while not (result := happened()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


class Host(logging.Handler):
    """Any error that is logged fails the test."""

    def __init__(self, folder, listen=True, settings="", port=0):
        super().__init__(logging.ERROR)
        self.errors, self.data = [], folder / "data"
        logging.getLogger().addHandler(self)
        config = folder / "settings.toml"
        config.write_text(
            f'[screen]\nlanguage = "en"\n[phones]\naddress = "127.0.0.1"\n{settings or "port = 0"}'
        )
        self.core = Controller(config, self.data, seed=1)
        self.table, self._running = TableThread(self.core), ExitStack()
        listener = self._running.enter_context(listen_on("127.0.0.1", port)) if listen else None
        service = PhoneService(self.core, self.table, listener)
        self.table.start()
        self._running.callback(self.table.stop)
        self._running.enter_context(service.running())
        self.screen = Screen(viewer_of(self.table))
        if listen:
            until(lambda: self.phones.site)

    def emit(self, record):
        self.errors.append(self.format(record))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._running.close()
        logging.getLogger().removeHandler(self)
        assert self.errors == []

    @property
    def phones(self):
        return self.view.phones

    @property
    def view(self):
        """Once the table has done all that it was told."""
        self.call(lambda _table: None)
        return self.table.view

    @property
    def game(self):
        return self.view.game

    def send(self, command):
        return self.table.send(command).result(PATIENCE)

    def call(self, job):
        return self.send(commands.Call(job))

    def start(self, state):
        self.send(commands.NewGame(state))

    def answer(self, *answers):
        for answer in answers:
            self.send(commands.Reply(answer, self.game.question_id))

    def allow_files(self):
        self.call(lambda table: table.reception.report(carrying=True))


class Screen(Thumb):
    """The table's own, without Kivy."""

    @property
    def page(self):
        self.viewer.table.send(commands.Call(lambda _table: None)).result(PATIENCE)
        self.viewer.tick()
        return self.viewer.update()

    def taps(self, *ids):
        for id in ids:
            until(lambda id=id: self.offers(id))
            self.tap(id)

    def words(self):
        return " ".join(getattr(part, "text", "") for part in self.page.walk())


class Client:
    """Keeps every byte that it is sent."""

    def __init__(self, host, session):
        self.host, self.session, self.origin = host, session, host.phones.site
        self.heard, self.page = [], {}

    async def enter(self, link):
        async with self.session.get(link) as response:
            assert response.status == 200
            self.url, self.document = response.url, await response.text()
        self.heard.append(self.document)
        self.socket = await self.connect()
        return await self.sync()

    def connect(self, **options):
        return self.session.ws_connect(self.url / "socket", **{"origin": self.origin, **options})

    async def sync(self):
        """The table answers a sign of life with its page, if that is new."""
        for _round in range(2):  # the first makes sure that the table has been told of our last tap
            await self.socket.send_str("{}")
            while (text := await self.socket.receive_str(timeout=PATIENCE)) != "{}":
                self.heard.append(text)
                self.page = json.loads(text)
            self.host.call(lambda _table: None)
        return self

    @property
    def actions(self):
        return [unescape(id) for id in re.findall(r'data-action="([^"]*)"', self.page["html"])]

    async def send(self, id, value=None, **more):
        await self.socket.send_json({"id": id, "moment": self.page["moment"], "value": value, **more})

    async def tap(self, *ids, value=None):
        for id in ids:
            await self.sync()
            assert id in self.actions, (id, self.page["screen"], self.actions)
            await self.send(id, value)
        await self.sync()

    async def closed(self):
        async with asyncio.timeout(PATIENCE):
            async for message in self.socket:
                self.heard.append(str(message.data))
        return self.socket.close_code

    def post(self, name, data, **query):
        query = {"name": name, **query}
        return self.session.post(
            self.url / "files/", params=query, data=data, headers={"Origin": self.origin}
        )


@asynccontextmanager
async def visitors(host):
    sessions = []

    def stranger(language="en"):
        jar = aiohttp.CookieJar(unsafe=True)  # or it keeps none from an address
        sessions.append(aiohttp.ClientSession(cookie_jar=jar, headers={"Accept-Language": language}))
        return Client(host, sessions[-1])

    try:
        yield Visitors(host, stranger)
    finally:
        for session in sessions:
            await session.close()


class Visitors:
    def __init__(self, host, stranger):
        self.host, self.stranger = host, stranger

    async def phone(self, guild="", language="en"):
        client = await self.stranger(language).enter(self.host.phones.join_link)
        if guild:
            await client.tap(f"sit:{guild}")
        return client

    async def onlooker(self):
        return await self.stranger().enter(self.host.phones.watch_link)


def visit(test):
    """Runs `async def test(host, people)`."""

    def run(host):
        async def visiting():
            async with visitors(host) as people:
                await test(host, people)

        asyncio.run(visiting())

    return run
