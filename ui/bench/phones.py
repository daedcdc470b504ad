"""Phones and onlookers on loopback, against `play --headless --listen` in a process of its own."""

import asyncio
import json
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import aiohttp
from yarl import URL

from table.content.packs import base_box
from table.rules import legal
from table.rules.game import Game
from table.rules.state import GUILDS
from table.saves import Library
from ui.bench import Figure
from ui.virtual.games import demo_game

TAPS, PAUSE = 500, 0.04  # the pause keeps one phone within its rate
IDLE_SECONDS = 30
CROWD, DEAF = 80, 40
ONE_STEP = re.compile(r'aria-label="(\w+): within reach 1[;"]')


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        game = Game(base_box(), demo_game(4))
        while game.question and game.state.phase != "turn":
            game.answer(legal.options(game.referee, game.question)[0])
        with Library(Path(folder)) as library:
            library.create(game.content, Game.resume(game.content, game.checkpoint).state)
        config = Path(folder, "settings.toml")
        config.write_text('[voice]\nlevel = "off"\n')
        command = ["play", "--headless", "--listen", "127.0.0.1:0", "--config", str(config), "--data", folder]
        with subprocess.Popen([sys.executable, "-m", "ui", *command], stdout=subprocess.PIPE) as table:
            try:
                assert table.stdout
                yield from asyncio.run(_figures(table.pid, json.loads(table.stdout.readline())))
            finally:
                table.terminate()


class Client:
    def __init__(self, line: aiohttp.ClientWebSocketResponse) -> None:
        self.line, self.html, self.moment = line, "", 0
        self.changed = asyncio.Event()
        self.changed_at = 0.0
        self._tasks = asyncio.create_task(self._listen()), asyncio.create_task(self._beat())

    async def _listen(self) -> None:
        async for message in self.line:
            now, page = time.perf_counter(), json.loads(message.data)
            self.moment = page.get("moment", self.moment)
            if page.get("html", self.html) != self.html:
                self.html, self.changed_at = page["html"], now
                self.changed.set()

    async def _beat(self) -> None:
        """As the page's script does."""
        while not self.line.closed:
            await self.line.send_str("{}")
            await asyncio.sleep(0.7)

    async def tap(self, id: str, value: str | None = None) -> None:
        await self.line.send_json({"id": id, "value": value, "moment": self.moment})

    async def offered(self, id: str) -> None:
        async with asyncio.timeout(20):
            while f'data-action="{id}"' not in self.html:
                await asyncio.sleep(0.01)


async def _enter(sessions: list[aiohttp.ClientSession], link: str, language: str = "en") -> Client:
    sessions.append(session := aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)))
    async with session.get(link, headers={"Accept-Language": "en"}) as response:
        url = (response.url / "socket").with_query(language=language)
    client = Client(await session.ws_connect(url, origin=str(url.origin())))
    await client.changed.wait()
    return client


def _deaf(link: str) -> socket.socket:
    """An onlooker that never reads a byte."""
    url, line = URL(link), socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.connect((url.host, url.port))
    line.sendall(
        f"GET {url.path}socket HTTP/1.1\r\nHost: {url.authority}\r\nOrigin: {url.origin()}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    return line


async def _figures(pid: int, links: dict[str, str]) -> list[Figure]:
    sessions: list[aiohttp.ClientSession] = []
    deaf: deque[socket.socket] = deque()

    async def keep_deaf() -> None:
        """The table hangs up on each within seconds, so they are replaced sooner."""
        while True:
            deaf.append(_deaf(links["watch"]))
            if len(deaf) > DEAF:
                deaf.popleft().close()
                await asyncio.sleep(0.2)

    try:
        phones = [await _enter(sessions, links["join"]) for _guild in GUILDS]
        for phone, guild in zip(phones, GUILDS, strict=True):
            await phone.tap(f"sit:{guild}")
            await phone.offered("continue")
        await phones[0].tap("continue")
        await asyncio.gather(*(phone.offered("quests") for phone in phones))
        onlookers = [await _enter(sessions, links["watch"], language) for language in ("en", "es") * 2]
        waits, cost = await _play(pid, phones, phones + onlookers)
        busy = await _idle(pid)

        languages = islice(cycle(("en", "es")), CROWD - DEAF - 8)
        readers = [await _enter(sessions, links["watch"], language) for language in languages]
        replacing = asyncio.create_task(keep_deaf())
        crowded, crowded_cost = await _play(pid, phones, phones + onlookers)
        before = _megabytes(pid)
        for _round in range(2):
            await _play(pid, phones, phones + onlookers + readers)
        after = _megabytes(pid)
        replacing.cancel()
        for session in sessions:
            await session.close()
        while deaf:
            deaf.pop().close()
        await asyncio.sleep(1)
        alone = await _idle(pid)
    finally:
        for session in sessions:
            await session.close()
    return [
        Figure("a tap reaches 8 clients (median)", statistics.median(waits), "ms"),
        Figure("a tap reaches 8 clients (99th percentile)", _p99(waits), "ms", at_most=100),
        Figure("of which the table's processor time (median)", statistics.median(cost), "ms"),
        Figure("of which the table's processor time (99th percentile)", _p99(cost), "ms"),
        Figure("the same 8 among 80, 40 never reading (median)", statistics.median(crowded), "ms"),
        Figure("the same 8 among 80, 40 never reading (99th percentile)", _p99(crowded), "ms", at_most=100),
        Figure("of which the table's processor time (median)", statistics.median(crowded_cost), "ms"),
        Figure("of which the table's processor time (99th percentile)", _p99(crowded_cost), "ms"),
        Figure("memory with 80 clients", before, "MB"),
        Figure(f"its growth over {2 * TAPS:,} more taps", after - before, "MB", at_most=5),
        Figure("8 idle clients, beyond the table alone", busy - alone, "% of a core", at_most=1),
    ]


async def _play(pid: int, phones: list[Client], timed: list[Client]) -> tuple[list[float], list[float]]:
    """Each guild takes a step, undoes it and rests. A tap has arrived when the last client shows it."""
    waits, costs = list[float](), list[float]()
    while len(waits) < TAPS:
        phone = next(each for each in phones if 'data-action="rest"' in each.html)
        step = ONE_STEP.search(phone.html)
        there_and_back = [("map", step[1]), ("undo", None)] if step else []
        for id, value in [*there_and_back, ("rest", None)]:
            for client in timed:
                client.changed.clear()
            began, used = time.perf_counter(), _seconds(pid)
            await phone.tap(id, value)
            async with asyncio.timeout(20):
                for client in timed:
                    await client.changed.wait()
            waits.append(1000 * (max(client.changed_at for client in timed) - began))
            costs.append(1000 * (_seconds(pid) - used))
            await asyncio.sleep(PAUSE)
    return waits, costs


async def _idle(pid: int) -> float:
    used = _seconds(pid)
    await asyncio.sleep(IDLE_SECONDS)
    return 100 * (_seconds(pid) - used) / IDLE_SECONDS


def _p99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100)[98]


def _seconds(pid: int) -> float:
    """Of processor time. This is clock_getcpuclockid(3), which Python lacks."""
    return time.clock_gettime(~pid << 3 | 2)


def _megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
