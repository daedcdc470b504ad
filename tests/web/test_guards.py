"""Who gets in, what each may see and do, and what is refused."""

import json
import shutil
import socket
from contextlib import suppress
from html import escape
from pathlib import Path

import aiohttp
from msgspec.structs import replace
from yarl import URL

from table.bots.matches import players
from table.controller import commands
from table.guests import FILE, MOST_GUESTS, Reception, guest_id
from table.rules import answers as a
from table.rules import questions as q
from table.rules.campaign import start
from tests.ui.scenes import first_turn
from tests.web.host import PATIENCE, Host, visit
from ui.text import Words
from ui.web import limits

MARKUP = "<script>alert('\"&')</script>"


async def status(client, url, method="GET", **options):
    async with client.session.request(method, url, allow_redirects=False, **options) as response:
        return response.status


async def socket_status(client, url, **options):
    try:
        await client.session.ws_connect(url, **{"origin": client.origin, **options})
    except aiohttp.WSServerHandshakeError as error:
        return error.status
    return 101


@visit
async def test_a_missing_or_wrong_token_opens_nothing(host, people):
    phones, stranger = host.phones, people.stranger()
    join, watch, site = phones.guests.join, phones.guests.watch, phones.site
    paths = ["/", "/play/", "/play/pictures/1", "/play/files/arcadia-table-report.zip", "/watch/ñ/"]
    paths += [f"/join/{join[:-1]}", f"/join/{watch}", f"/watch/{join}/", f"/watch/{watch}a/pictures/1"]
    assert {await status(stranger, site + path) for path in paths} == {403}
    assert await status(stranger, site + "/join/") == 404
    assert await socket_status(stranger, site + "/play/socket") == 403
    assert await socket_status(stranger, f"{site}/watch/{join}/socket") == 403
    await people.phone("blue")
    for guess in (join, watch, *host.phones.guests.phones):  # nor does what the table has stored
        cookie = {"Cookie": f"seat-{URL(site).port}={guess}"}
        assert await status(stranger, site + "/play/", headers=cookie) == 403


@visit
async def test_new_codes_put_every_phone_and_onlooker_out(host, people):
    old, phone, tv = host.phones, await people.phone("blue"), await people.onlooker()
    host.allow_files()
    host.screen.taps("phone", "renew", "confirm")
    await phone.closed()
    await tv.closed()
    assert {await status(phone, url) for url in (phone.url, old.join_link, old.watch_link)} == {403}
    assert await socket_status(phone, phone.url / "socket") == 403
    assert (host.phones.seated, host.phones.carrying) == ({}, False)
    assert (await phone.enter(host.phones.join_link)).page["screen"] == "Seats"


@visit
async def test_a_foreign_host_or_origin_is_refused_even_with_a_seat(host, people):
    phone, port = await people.phone("blue"), URL(host.phones.site).port
    host.allow_files()
    for name in (f"rebound.example:{port}", "127.0.0.1", f"127.0.0.1:{port}.example"):
        assert await status(phone, phone.url, headers={"Host": name}) == 403
        assert (
            await socket_status(phone, phone.url / "socket", origin=f"http://{name}", headers={"Host": name})
            == 403
        )
    for origin in ("http://elsewhere.example", "null", f"http://127.0.0.1:{port + 1}", None):
        assert await socket_status(phone, phone.url / "socket", origin=origin) == 403
        headers = {"Origin": origin} if origin else {}
        assert await status(phone, phone.url / "files/", "POST", headers=headers, data=b"x") == 403
    assert await status(phone, phone.url, headers={"Host": f"localhost:{port}"}) == 200
    assert await socket_status(phone, phone.url / "socket") == 101


@visit
async def test_only_the_seat_that_is_asked_can_answer_and_only_once(host, people):
    host.start(first_turn())
    blue, red = await people.phone("blue"), await people.phone("red")
    seatless, tv = await people.phone(), await people.onlooker()
    before = host.game.question_id
    assert "sit:blue" not in seatless.actions and tv.actions == []
    for other in (red, seatless, tv):
        for id, value in (("rest", None), ("map", "D2"), ("sit:blue", None), ("power", None)):
            await other.sync()
            await other.send(id, value)
        await other.sync()
    assert host.game.question_id == before and list(host.phones.seated) == ["blue", "red"]
    await blue.sync()
    await blue.send("rest", moment=blue.page["moment"] - 1)
    await blue.sync()
    assert host.game.question_id == before
    await blue.tap("rest")
    await red.tap("rest")
    await blue.sync()
    for _tap in range(3):
        await blue.send("undo")
    await blue.sync()
    assert host.game.question.who == "red"
    for other in (seatless, tv):
        await other.sync()
        await other.send("undo")
        await other.sync()
    assert host.game.question.who == "red"


@visit
async def test_no_byte_sent_to_anyone_holds_the_hand_of_another(host, people):
    """Through the hero draft and an upgrade phase. Each knows a card from when it is dealt to them."""
    guilds = ("blue", "red", "green")
    clients = {guild: await people.phone(guild) for guild in guilds}
    clients |= {"tv": await people.onlooker(), "seatless": await people.phone()}

    async def pick_all(kind):
        known = {name: set() for name in clients}
        words, checked = Words(host.game.referee), 0
        for client in clients.values():
            await client.sync()
            client.heard.clear()
        while picks := [each for each in host.view.picks.values() if isinstance(each, kind)]:
            for pick in picks:
                known[pick.who] |= {words.title(card) for card in pick.hand}
            hidden = set().union(*known.values()) - public()
            for name, client in clients.items():
                await client.sync()
                async with client.session.get(client.url) as response:
                    heard = " ".join([*client.heard, await response.text()])
                assert all(escape(title) in heard for title in known[name])
                assert [title for title in hidden - known[name] if escape(title) in heard] == []
                assert [
                    card
                    for pick in picks
                    for card in pick.hand
                    if card in heard and words.title(card) not in known[name] | public()
                ] == []
                assert host.phones.guests.join not in heard
                checked += len(hidden - known[name])
            pick = picks[-1]  # the last to be asked answers first
            last = ["buy"] if isinstance(pick, q.Shop) else ["pick:1", "keep"] * (pick.keep > 1)
            await clients[pick.who].tap("pick:0", *last)
        assert checked > 50

    def public():
        state = host.game.state
        return {
            Words(host.game.referee).title(held.card)
            for each in state.figures.values()
            for held in each.cards
        }

    host.start(
        start.new_campaign(
            [replace(each, guild=guild) for each, guild in zip(players(3), guilds, strict=True)]
        )
    )
    await pick_all(q.Draft)
    host.start(first_turn(guilds))
    host.answer(*(a.SetCoins(guild, 9) for guild in guilds), a.EndScenario("blue"), a.Done())
    await pick_all(q.Draft | q.Shop)


@visit
async def test_markup_in_a_name_or_a_pack_stays_text(host, people):
    (host.data / "packs").mkdir()
    (host.data / "packs/odd.toml").write_text(
        f"[heroes.diva]\nname = {json.dumps(MARKUP)}\nlife = 4\ndefense = 1\n"
    )
    host.send(commands.ReloadSettings())
    host.start(first_turn(names={"blue": MARKUP, "red": ""}))
    assert host.game.content.heroes["diva"].name["en"] == MARKUP
    phone, tv = await people.phone("blue"), await people.onlooker()
    await phone.tap("guild:blue", "diva", "ok", "back", "menu", "players", "name:blue")
    for client in (phone, tv):
        heard = " ".join(client.heard)
        assert "&lt;script&gt;alert(" in heard and "<script>" not in heard and "('\"" not in heard
        async with client.session.get(client.url) as response:
            policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


@visit
async def test_messages_that_are_too_long_malformed_or_too_many_end_the_line(host, people):
    phone = await people.phone("blue")
    for messages in (["x" * (limits.MESSAGE_BYTES + 1)], ["[" * 2000], ['{"id": 3}'], ["{}"] * 200):
        phone.socket = await phone.connect()
        with suppress(ConnectionError):  # the table may hang up before the last
            for message in messages:
                await phone.socket.send_str(message)
        assert await phone.closed() in (1006, 1008, 1009)
    assert (await phone.enter(phone.url)).page["screen"] == "Home"


def test_a_bucket_refills_at_its_rate_and_no_further():
    now = 0.0
    rate = limits.Rate((2, 5), lambda: now)
    for now, allowed in ((0, 5), (1, 2), (1000, 5)):  # noqa: B007 - the clock reads it
        assert sum(rate.allows() for _ask in range(10)) == allowed


def test_requests_joins_onlookers_and_connections_past_their_limits_are_refused(tmp_path, monkeypatch):
    for name, value in {"REQUESTS": (0, 20), "JOINS": (0, 1), "ONLOOKERS": 1, "TABS": 2}.items():
        monkeypatch.setattr(limits, name, value)

    @visit
    async def crowd(host, people):
        phone, tv = await people.phone(), await people.onlooker()
        assert await status(people.stranger(), host.phones.join_link) == 429
        assert await socket_status(tv, tv.url / "socket") == 503
        tabs = [await phone.connect(), await phone.connect()]
        await phone.closed()
        assert [json.loads(await tab.receive_str())["screen"] for tab in tabs] == ["Seats"] * 2
        assert [await status(phone, phone.url) for _ask in range(20)][-1] == 429
        monkeypatch.setattr(limits, "CONNECTIONS_OF_ONE", 3)
        with socket.create_connection(("127.0.0.1", phone.url.port), PATIENCE) as one_more:
            assert one_more.recv(1) == b""

    with Host(tmp_path) as host:
        crowd(host)


def test_seats_outlast_a_restart_in_a_file_that_only_the_table_reads(tmp_path):
    reception = Reception(tmp_path)
    reception.report(site="http://127.0.0.1:1")
    join = reception.phones.guests.join
    assert not reception.admit("old", "late", "")
    for number in range(MOST_GUESTS + 5):
        assert reception.admit(join, f"guest {number}", "es")
        assert reception.sit(f"guest {number}", "blue") == (number == 0)
    kept = Reception(tmp_path).phones.guests
    assert kept == reception.phones.guests and len(kept.phones) == MOST_GUESTS
    assert kept.phones["guest 0"].guilds == ("blue",)
    assert (tmp_path / FILE).stat().st_mode & 0o777 == 0o600


def test_the_kept_sample_opens_and_a_file_that_cannot_be_trusted_means_new_links(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples/phones/version-1.json", tmp_path / FILE)
    guest = Reception(tmp_path).phones.guests.phones[guest_id("sample")]
    assert (guest.guilds, guest.language) == (("blue", "red"), "es")
    sample = (tmp_path / FILE).read_text()
    for text in (
        "",
        sample[:40],
        '{"join": "a", "watch": ""}',
        sample.replace('"version": 1', '"version": 2'),
    ):
        (tmp_path / FILE).write_text(text)
        reception = Reception(tmp_path)
        reception.report()
        assert len(reception.phones.guests.join) == 32 and reception.phones.guests.phones == {}
        assert reception.phones.guests.join not in sample
