"""The pages in a real browser, at a phone's size."""

import os

import pytest
from playwright.sync_api import expect

from table.controller import commands
from tests.ui.scenes import first_turn
from tests.web.browser import CAUGHT_UP, CHROMIUM, Device, chromium, evening
from tests.web.host import Host, until

pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("ARCADIA_CI")), reason="chromium is not installed"
)


def test_three_phones_and_a_tv_play_an_evening_and_a_phone_survives_what_phones_do(tmp_path):
    """One test, so that Chromium starts once."""
    with chromium() as browser:
        with Host(tmp_path) as host:
            for name, device in evening(host, browser, "es"):
                assert (name, device.faults()) == (name, [])
        for context in browser.contexts:
            context.close()
        mishaps(tmp_path, browser)


def mishaps(folder, browser):
    with Host(folder) as host:
        phone = Device(browser, host, "en")
        host.call(lambda table: table.reception.renew())
        host.start(first_turn())
        phone.open(host.phones.join_link).tap("sit:blue")
        host.screen.taps("rest", "rest")
        host.call(lambda _table: None)
        before = phone.page.evaluate(CAUGHT_UP)
        phone.control("undo").dblclick(delay=30)
        assert phone.page.evaluate(CAUGHT_UP) == before + 1
        until(lambda: host.game.question.who == "red")

        tab = phone.context.new_page()
        tab.goto(host.phones.join_link)
        phone.page.evaluate("() => { line.onmessage = null; }")  # dead, as in Safari, with no word of it
        host.screen.taps("redo")
        for page in (tab, phone.page):
            expect(page.locator("[data-action=rest]")).to_be_visible()
        tab.close()
        port, save = int(host.phones.site.rpartition(":")[2]), host.view.save

    expect(phone.page.locator("#offline")).to_be_visible()
    with Host(folder, port=port) as host:  # the table has been restarted
        host.send(commands.OpenGame(save))
        phone.control("rest").wait_for()
        host.screen.taps("menu", "phone", "renew", "confirm")
        expect(phone.page.locator("main")).to_contain_text("Scan the code")
    assert phone.faults() == []
