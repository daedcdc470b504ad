"""Saves, packs, sheets and bug reports, by phone and by USB stick."""

import asyncio
import io
import logging
import os
import re
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from hardware import sticks
from table.controller import commands
from table.saves import Library
from tests.ui.scenes import first_turn
from tests.web.host import PATIENCE, until, visit
from ui.logs import keep_log
from ui.pages.phones import files

SAMPLES = Path(__file__).parents[1] / "samples"
SAVE, PACK = (
    (SAMPLES / "save/version-1.arcadia").read_bytes(),
    (SAMPLES / "packs/version-1.toml").read_bytes(),
)
HERO = b"[heroes.tansy]\nname = 'Tansy'\nlife = 4\ndefense = 1\n"


def kept(data):
    return {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}


async def fetch(phone, name):
    async with phone.session.get(phone.url / "files" / name) as response:
        return response.status, await response.read()


async def send(phone, name, data, **query):
    async with phone.post(name, data, **query) as response:
        return response.status, await response.text()


@visit
async def test_nothing_is_carried_until_the_table_allows_it_nor_by_a_phone_with_no_seat(host, people):
    host.start(first_turn())
    phone, seatless = await people.phone("blue"), await people.phone()
    assert [(await fetch(phone, "campaign-1.arcadia"))[0], (await send(phone, "a.toml", HERO))[0]] == [
        403
    ] * 2
    host.screen.taps("menu", "phone", "carrying")
    assert host.phones.carrying
    assert [(await fetch(each, "campaign-1.arcadia"))[0] for each in (phone, seatless)] == [200, 403]
    for name in ("phones.json", "..%2Fphones.json", "campaign-2.arcadia"):
        assert (await fetch(phone, name))[0] == 404


@visit
async def test_a_save_and_a_pack_go_to_the_table_and_come_back(host, people):
    phone = await people.phone("blue")
    host.allow_files()
    assert (await send(phone, "Winter (2).arcadia", SAVE))[0] == 200
    assert (await send(phone, "../../Ours.TOML.txt", HERO))[0] == 200
    assert "tansy" in host.view.content.heroes and "every new game" in (await phone.sync()).page["html"]
    assert (await send(phone, "Ours.toml", PACK))[0] == 200
    assert (host.data / "set-aside/Ours.toml").read_bytes() == HERO
    await phone.tap("ok", "phone", "files")
    while "files/Ours.toml" not in (await phone.sync()).page["html"]:
        await asyncio.sleep(0.05)
    assert await fetch(phone, "Ours.toml") == (200, PACK)
    assert b"<title>Arcadia Quest" in (await fetch(phone, "campaign-1.html"))[1]
    assert (await send(phone, "again.arcadia", (await fetch(phone, "campaign-1.arcadia"))[1]))[0] == 200
    library = Library(host.data)
    assert library.peek("1").snapshot() == library.peek("2").snapshot()


@visit
async def test_a_bad_upload_says_why_and_changes_nothing(host, people):
    phone = await people.phone("blue")
    host.allow_files()
    await send(phone, "base.toml", HERO)
    before = kept(host.data)
    for name, data, status, why in [
        ("notes.pdf", b"%PDF", 400, "neither a saved game"),
        ("", b"", 400, "neither a saved game"),
        ("cut.arcadia", SAVE[: len(SAVE) // 2], 400, "damaged"),
        ("text.arcadia", HERO, 400, "not a saved game"),
        ("base.toml", HERO.replace(b"4", b"'four'"), 400, "life"),
        ("<b>.toml", b"\x00\x01\x02", 400, "not a text file"),
        ("large.toml", b"#" * 1_000_001, 413, "the most is 1 MB"),
    ]:
        answer, text = await send(phone, name, data)
        assert (answer, why in text, "nothing has changed" in text, "/tmp" in text) == (
            status,
            True,
            True,
            False,
        ), text
        assert why in (await phone.sync()).page["html"]
    assert kept(host.data) == before


@visit
async def test_an_upload_too_large_is_refused_before_it_is_sent_and_one_cut_off_frees_the_way(host, people):
    phone = await people.phone("blue")
    host.allow_files()
    url, (cookie,) = phone.url, phone.session.cookie_jar

    async def begin(length):
        reader, writer = await asyncio.open_connection(url.host, url.port)
        writer.write(
            f"POST /play/files/?name=a.arcadia HTTP/1.1\r\nHost: {url.authority}\r\n"
            f"Origin: {url.origin()}\r\n"
            f"Cookie: {cookie.key}={cookie.value}\r\nContent-Length: {length}\r\n\r\n".encode()
        )
        return reader, writer

    reader, writer = await begin(10**10)
    assert b" 413 " in await asyncio.wait_for(reader.readline(), PATIENCE)
    writer.close()
    reader, writer = await begin(len(SAVE))
    writer.write(SAVE[:100])
    await phone.sync()
    assert (await send(phone, "b.arcadia", SAVE))[0] == 429
    writer.close()
    async with asyncio.timeout(PATIENCE):
        while "connection was lost" not in (await phone.sync()).page["html"]:
            await asyncio.sleep(0.05)
    assert Library(host.data).summaries() == []
    assert (await send(phone, "b.arcadia", SAVE))[0] == 200


@visit
async def test_a_bug_report_has_the_log_the_doctor_the_game_and_recordings_but_no_way_in(host, people):
    root = logging.getLogger()
    handlers, level = list(root.handlers), root.level
    keep_log(host.data)
    try:
        host.start(first_turn())
        phone = await people.phone("blue")
        host.allow_files()
        logging.getLogger("table").info("the camera is back")
        (host.data / "recordings/evening").mkdir(parents=True)
        (host.data / "recordings/evening/0001.jpg").write_bytes(b"picture")
        report = zipfile.ZipFile(io.BytesIO((await fetch(phone, "arcadia-table-report.zip"))[1]))
    finally:
        root.handlers.pop().close()
        root.handlers, root.level = handlers, level
    inside = {name: report.read(name) for name in report.namelist()}
    assert set(inside) == {
        "doctor.txt",
        "settings.toml",
        "table.log",
        "game.arcadia",
        "recordings/evening/0001.jpg",
    }
    assert b"the camera is back" in inside["table.log"] and b"MB free" in inside["doctor.txt"]
    assert not any(host.phones.guests.join.encode() in content for content in inside.values())


@visit
async def test_a_photo_becomes_a_portrait_the_way_up_that_it_was_taken(host, people):
    host.start(first_turn())
    phone, tv = await people.phone("blue"), await people.onlooker()
    host.allow_files()
    photo, exif, file = Image.new("RGB", (4032, 3024), "blue"), Image.Exif(), io.BytesIO()
    photo.paste("red", (0, 0, 2016, 3024))
    exif[0x112] = 6  # the phone was held upright: the left of the file is the top
    photo.save(file, "JPEG", exif=exif)
    for hero, data, why in (("../diva", file.getvalue(), "no such hero"), ("diva", SAVE, "not a JPEG")):
        assert why in (await send(phone, "IMG_1.jpg", data, hero=hero))[1]
    assert not (host.data / "portraits").exists()
    assert (await send(phone, "IMG_1.jpg", file.getvalue(), hero="diva"))[0] == 200
    (address,) = re.findall(r"pictures/\d+", (await tv.sync()).page["html"])
    async with tv.session.get(tv.url / address) as response:
        portrait = Image.open(io.BytesIO(await response.read()))
    assert portrait.getpixel((80, 10))[0] > 200 < portrait.getpixel((10, 80))[2]


@pytest.fixture
def stick(tmp_path, monkeypatch):
    stick = tmp_path / "media/arcadia-table/sda1"
    (stick.parent / "sdb1").mkdir(parents=True)  # left behind by one that has been pulled out
    monkeypatch.setattr(sticks, "PLACES", [tmp_path / "media"])
    monkeypatch.setattr(os.path, "ismount", lambda path: path == stick)
    monkeypatch.setattr(files, "LOOK_SECONDS", 0.05)
    return stick


def test_the_same_go_by_usb_stick(stick, host):
    screen = host.screen
    host.start(first_turn())
    host.send(commands.CloseGame())
    screen.taps("saves", "stick")
    assert "Plug a USB stick" in screen.words()
    (stick / "packs").mkdir(parents=True)
    for name, data in {"packs/ours.toml": HERO, "._ours.toml": b"\0", "broken.arcadia": SAVE[:5000]}.items():
        (stick / name).write_bytes(data)
    for name in ("campaign-1.arcadia", "campaign-1.arcadia", "campaign-1.html", "arcadia-table-report.zip"):
        screen.taps(f"fetch:{name}", "ok")
    assert len(list((stick / "Arcadia Table").iterdir())) == 4
    screen.taps("way=in", "send:ours.toml", "ok", "send:broken.arcadia")
    until(lambda: "nothing has changed" in screen.words())
    screen.taps("ok", "send:campaign-1-2.arcadia", "ok")
    assert "send:._ours.toml" not in screen.offered("send:") and "tansy" in host.view.content.heroes
    assert [each.id for each in Library(host.data).summaries()] == ["2", "1"]
    screen.taps("back")
    until(lambda: screen.offers("game:2"))
