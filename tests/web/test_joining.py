"""Turning phones on at the table, taking seats, and picking at the same time."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.request import urlopen

import cv2
import pytest
from yarl import URL

from hardware import network
from table.rules import answers as a
from table.rules import questions as q
from table.rules.campaign import start
from table.rules.state import GUILDS, Player
from tests.ui.scenes import TEAMS, first_turn
from tests.web.host import PATIENCE, Host, until, visit
from ui.cli import main
from ui.pages.parts import Photo
from ui.web import limits, server


def scanned(screen):
    """As a phone's camera would."""
    photo = until(lambda: next((each for each in screen.page.walk() if isinstance(each, Photo)), None))
    return cv2.QRCodeDetectorAruco().detectAndDecode(screen.viewer.pictures[photo.picture])[0]


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def campaign(*guilds):
    return start.new_campaign([Player(guild, seat=seat) for seat, guild in enumerate(guilds)])


def test_no_port_is_open_until_phones_are_turned_on_at_the_table_nor_after(tmp_path):
    with network.listen_on("127.0.0.1", 0) as other:
        port = other.getsockname()[1]
    with Host(tmp_path, listen=False, settings=f"port = {port}") as host:
        screen = host.screen
        screen.taps("phone")
        assert not is_open(port) and not (host.data / "phones.json").exists()
        screen.taps("on")
        assert scanned(screen) == host.phones.join_link and URL(host.phones.site).port == port
        screen.taps("code=watch")
        with urlopen(scanned(screen), timeout=PATIENCE) as page:
            assert "once it starts" in page.read().decode()
        screen.taps("off")
        until(lambda: not is_open(port))


def test_a_port_that_is_taken_is_said_on_the_screen(tmp_path):
    with network.listen_on("127.0.0.1", 0) as other:
        settings = f"enabled = true\nport = {other.getsockname()[1]}"
        with Host(tmp_path, listen=False, settings=settings) as host:
            host.screen.taps("phone")
            until(lambda: "Address already in use" in host.screen.words())


def test_the_hotspot_comes_up_with_a_code_of_its_own_and_goes_down_again(tmp_path, monkeypatch):
    nmcli, asked = tmp_path / "bin/nmcli", tmp_path / "asked"
    nmcli.parent.mkdir()
    nmcli.write_text("#!/bin/sh\necho 'Error: No suitable device found' >&2; exit 4\n")
    nmcli.chmod(0o755)
    monkeypatch.setenv("PATH", str(nmcli.parent))
    monkeypatch.setattr(network, "PASSWORD", tmp_path / "password")
    with Host(tmp_path, listen=False, settings="enabled = true\nport = 0") as host:
        screen = host.screen
        screen.taps("phone", "hotspot")
        until(lambda: "has not set a hotspot up" in screen.words())
        (tmp_path / "password").write_text("se;cret234\n")
        screen.taps("hotspot")
        until(lambda: host.phones.site)
        screen.taps("hotspot")
        until(lambda: "No suitable device" in screen.words())
        nmcli.write_text(f'#!/bin/sh\necho "$4 $6" >> {asked}\n')
        screen.taps("hotspot")
        until(lambda: host.phones.site)
        screen.taps("hotspot")
        until(lambda: host.phones.wifi and host.phones.site)
        assert scanned(screen) == r"WIFI:T:WPA;S:Arcadia Table;P:se\;cret234;;"
        screen.taps("off")
        until(lambda: asked.read_text() == "up arcadia-table\ndown arcadia-table\n")


def test_the_link_has_the_address_that_a_phone_can_reach(monkeypatch):
    def address_among(**adapters):
        found = [SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
        monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
        return network.own_address()

    assert address_among(lo="127.0.0.1", eth0="203.0.113.9", wlan0=("fe80::1", 0, 3)) == ""
    assert address_among(docker0="172.17.0.1", eth0="169.254.3.4", wlan0="192.168.1.20") == "192.168.1.20"
    local = ("10.42.0.7", "::ffff:192.168.0.2", "fd00::1", "203.0.113.9", "2001:db8::1")
    assert list(map(network.is_local, local)) == [True, True, True, False, False]


@visit
async def test_the_screen_picks_for_seats_with_no_phone_and_can_for_one_that_is_gone(host, people):
    blue, green = await people.phone("blue"), await people.phone("green")
    host.start(campaign("blue", "red", "green"))
    screen = host.screen
    assert "Pass the screen to Fox" in screen.words()
    screen.taps("reveal")
    moment = (await blue.sync()).page["moment"]
    await green.tap("pick:0")
    assert (await blue.sync()).page["moment"] == moment  # or a touch under way would be lost
    screen.taps("pick:0")
    assert "Waiting for Eagle" in screen.words() and screen.offered("here") == ["here:blue"]
    screen.taps("here:blue", "reveal", "pick:0")
    assert [len(each.kept) for each in host.view.picks.values()] == [1, 1, 1]
    assert "Pass the screen to Fox" in screen.words()
    screen.taps("menu", "phone", "seat:blue", "confirm", "back")
    assert "Pass the screen to Eagle" in screen.words()
    assert (await blue.sync()).page["screen"] == "Seats"


@visit
async def test_one_phone_holds_two_seats_behind_a_curtain_and_in_its_own_language(host, people):
    host.start(campaign("blue", "red", "green"))
    both, other = await people.phone("blue", "fr, es;q=0.9"), await people.phone("green")
    await both.tap("menu", "phone", "sit:red")
    assert "pick:0" not in both.actions
    await both.tap("reveal", "pick:0", "reveal", "pick:0")
    assert list(host.view.picks) == ["green"]
    assert (both.page["language"], (await other.sync()).page["language"]) == ("es", "en")
    await both.tap("menu", "phone", "language=en", "sit:blue")
    assert [(each.guilds, each.language) for each in host.phones.guests.phones.values()] == [
        (("red",), "en"),
        (("green",), "en"),
    ]
    await both.enter(host.phones.join_link)
    assert both.page["screen"] == "Waiting" and len(host.phones.guests.phones) == 2


def test_only_with_no_screen_can_a_lost_phones_seat_be_taken(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "AWAY_SECONDS", 0.05)
    monkeypatch.setattr(server, "LOOK_SECONDS", 0.02)

    @visit
    async def lose_a_phone(host, people):
        lost, new = await people.phone("blue"), await people.phone()
        await lost.socket.close()
        until(lambda: host.phones.away == {"blue"})
        assert "sit:blue" not in (await new.sync()).actions
        host.call(lambda table: table.reception.report(screenless=True))
        await new.tap("sit:blue", "confirm")
        assert (new.page["screen"], (await lost.enter(lost.url)).page["screen"]) == ("Home", "Seats")
        host.start(campaign("blue", "red"))
        await new.tap("pick:0", "sit:red", "reveal", "pick:0")
        assert [len(each.kept) for each in host.view.picks.values()] == [1, 1]

    with Host(tmp_path) as host:
        lose_a_phone(host)


@visit
async def test_four_phones_need_no_screen_and_at_most_15_touches_each_between_scenarios(host, people):
    """The most that is needed: after a death, with three cards bought, and the winner going on for all."""
    host.start(first_turn(TEAMS))
    phones = {guild: await people.phone(guild) for guild in GUILDS}
    host.answer(*(a.SetCoins(guild, 99) for guild in GUILDS))
    host.answer(*(a.SetFigure(heroes[0], "deaths", 2) for heroes in TEAMS.values()), a.EndScenario("red"))
    touches = Counter()

    async def tap(guild, *ids):
        assert "Pass the screen" not in host.screen.words()
        touches[guild] += len(ids)
        await phones[guild].tap(*ids)

    await tap("red", "done")
    while picks := host.view.picks:
        pick = list(picks.values())[-1]
        ids = {q.Draft: ("pick:0", "pick:1", "keep"), q.Shop: ("pick:0", "pick:1", "pick:2", "buy")}
        await tap(pick.who, *ids.get(type(pick), ["done"]))
    await tap("red", "option:moon_gate", "play")
    await tap("blue", "all-set")
    while isinstance(question := host.game.question, q.PlaceHeroes):
        await tap(question.who, "place-all")
    assert host.game.state.phase == "turn" and host.screen.touches == 0
    assert touches == {"red": 15, "blue": 13, "green": 12, "orange": 12}


@visit
async def test_a_page_that_is_never_read_holds_nobody_up_and_is_dropped(host, people):
    host.start(first_turn())
    phones, tv = [await people.phone(guild) for guild in ("blue", "red")], await people.onlooker()
    url = tv.url
    with pytest.MonkeyPatch.context() as patch, socket.socket() as deaf:
        patch.setattr(limits, "SLOW_SECONDS", 0.3)
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        deaf.connect((url.host, url.port))
        deaf.sendall(
            f"GET {url.path}socket HTTP/1.1\r\nHost: {url.authority}\r\nOrigin: {url.origin()}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        for turn in range(24):
            await phones[turn % 2].tap("rest")
            await tv.sync()
        await asyncio.sleep(0.4)
        deaf.settimeout(PATIENCE)
        taken = b"".join(iter(lambda: deaf.recv(1 << 20), b""))
    assert 0 < taken.count(b'"moment"') < 20 < sum('"moment"' in each for each in tv.heard)


@contextmanager
def running(folder, *words):
    config = folder / "settings.toml"
    config.write_text('[voice]\nlevel = "off"\n')
    command = [sys.executable, "-m", "ui", *words, "--config", config, "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            links = json.loads(process.stdout.readline())
            yield SimpleNamespace(site=str(URL(links["join"]).origin()), **links)
        finally:
            process.terminate()
        assert process.communicate(timeout=PATIENCE)[1] == b""


def test_play_with_no_window_prints_its_links_and_lets_a_phone_in(tmp_path):
    with running(tmp_path, "play", "--headless", "--listen", "127.0.0.1:0") as links:
        assert links.join.startswith("http://127.0.0.1:")
        with urlopen(links.watch, timeout=PATIENCE) as page:
            assert "once it starts" in page.read().decode()
    assert json.loads((tmp_path / "phones.json").read_text())["join"] in links.join


def test_the_demo_can_be_watched(tmp_path):
    with running(tmp_path, "demo", "--headless", "--json", "--listen", "127.0.0.1:0") as links:
        until(lambda: b"role-desk" in urlopen(links.watch, timeout=PATIENCE).read() or time.sleep(0.2))


@pytest.mark.parametrize("words", [["--listen", "8780"], ["--listen", "table:1"], ["--listen", ":70000"]])
def test_a_bad_address_is_named(words, capsys):
    with pytest.raises(SystemExit):
        main(["play", "--headless", *words])
    assert "not an address and a port" in capsys.readouterr().err


def test_no_window_and_no_way_in_is_refused_in_a_line(tmp_path, capsys):
    assert main(["play", "--headless", "--data", str(tmp_path)]) == 1
    with network.listen_on("127.0.0.1", 0) as other:
        taken = f"127.0.0.1:{other.getsockname()[1]}"
        assert main(["play", "--headless", "--listen", taken, "--data", str(tmp_path)]) == 1
    first, second = capsys.readouterr().err.splitlines()
    assert "needs --listen" in first and f"cannot listen on {taken}: Address already in use" in second
