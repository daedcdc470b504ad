"""Phones and a TV in Chromium, and an evening played on them: for the test, and for the screenshots."""

import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from table.rules import answers as a
from table.rules import questions as q
from tests.web.host import PATIENCE, until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, TV = {"width": 360, "height": 640}, {"width": 1280, "height": 720}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
NAMES = {"blue": "Ana", "green": "<img src=x alt='\">", "red": "Íñigo"}
FAULTS = """() => {
  const seen = (selector) => [...document.querySelectorAll(selector)].filter(
    (each) => each.offsetWidth && !each.closest("[inert], .feed *"));
  const name = (each) => each.dataset.action || each.className;
  const least = (each) => (each.closest("[data-name=pad]") ? 28 : 44);
  const small = (each) => Math.min(each.offsetWidth, each.offsetHeight) < least(each);
  const mute = (each) => !each.ariaLabel && !each.innerText.trim() && !each.querySelector("[aria-label]");
  const wide = (each) => each.getBoundingClientRect().right > document.documentElement.clientWidth + 1;
  return [
    ...seen(".text, .tile, .stat, .die").filter(wide).map((each) => "too wide: " + name(each)),
    ...seen("button.tile").filter(small).map((each) => "too small: " + name(each)),
    ...seen("button:not([aria-hidden])").filter(mute).map((each) => "no name: " + name(each)),
  ];
}"""
TAP_ON_THE_LINE = """
const send = WebSocket.prototype.send;
window.sent = 0;
WebSocket.prototype.send = function (text) {
  window.sent += text !== "{}";
  send.call(this, text);
};
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    window.line = this;
  }
};
"""
CAUGHT_UP = """() => new Promise((go) => {
  line.addEventListener("message", (event) => event.data === "{}" && go(sent));
  line.addEventListener("close", () => go(sent));
  if (line.readyState === WebSocket.OPEN) line.send("{}");
  else go(sent);
})"""
PLACE = """(each) => {
  each.scrollIntoView({block: "nearest"});
  const box = each.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2, sent];
}"""
LOCK = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


class Device:
    def __init__(self, browser, host, language, size=PHONE):
        self.host, touch = host, size is PHONE
        self.context = browser.new_context(viewport=size, locale=language, has_touch=touch, is_mobile=touch)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(TAP_ON_THE_LINE)
        self.page, self.complaints = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("dialog", lambda dialog: self.complaints.append(dialog.message))
        self.page.on("console", self._logged)

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.complaints.append(message.text)

    def open(self, link):
        self.page.goto(link)
        return self.live()

    def live(self):
        self.page.wait_for_selector("#page[data-live]")
        return self

    def shows(self, screen):
        self.page.wait_for_selector(f"[data-live] main[data-key={screen}]")

    def control(self, id, value=""):
        which = f'[data-action="{id}"]' + (f'[data-value="{value}"]' if value else "")
        return self.page.locator(f"#page[data-live]:not([data-settling]) {which}")

    def tap(self, id, value=""):
        """On the page as it is once the table has done all that it was told."""
        self.host.call(lambda _table: None)
        self.live().page.evaluate(CAUGHT_UP)
        for _attempt in range(10):  # a touch too soon after the last, on the same spot, is taken for a slip
            x, y, sent = self.control(id, value).evaluate(PLACE)
            self.page.touchscreen.tap(x, y)
            if self.page.evaluate(CAUGHT_UP) > sent:
                return
            time.sleep(0.1)
        raise AssertionError(f"{id} does nothing")

    def faults(self):
        return self.page.evaluate(FAULTS) + self.complaints


def evening(host, browser, language):
    """Yields a name and a device each time that one shows something new."""
    other = "es" if language == "en" else "en"
    phones = {guild: Device(browser, host, other if guild == "red" else language) for guild in NAMES}
    blue, green, red = phones.values()
    tv = Device(browser, host, language, TV).open(f"{host.phones.watch_link}?language={language}")
    yield "tv-home", tv
    for guild, phone in phones.items():
        phone.open(host.phones.join_link)
        if phone is green:
            yield "seats", phone
        phone.tap(f"sit:{guild}")
        phone.shows("Home")
    assert [each.page.get_attribute("html", "lang") for each in (blue, red)] == [language, other]
    yield "home", blue

    blue.tap("campaign")
    for guild, name in NAMES.items():
        blue.tap(f"name:{guild}")
        blue.page.fill("[data-field]", name)
        yield "name", blue
        blue.page.keyboard.press("Enter")
    blue.shows("NewGame")
    yield "players", blue
    blue.tap("start")
    yield from _draft(host, phones, tv)

    blue.shows("CampaignMap")
    yield "campaign-map", blue
    blue.tap("option:district_of_hammers")
    yield "briefing", blue
    blue.tap("play")
    green.shows("SetUp")
    yield "set-up", green
    yield "tv-set-up", tv
    green.tap("all-set")
    while isinstance(question := until(lambda: _asked(host, q.PlaceHeroes | q.ChooseAction)), q.PlaceHeroes):
        phones[question.who].tap("place-all")
        until(lambda: host.game.question != question)
    yield from _fight(host, phones, tv)
    yield from _files(host, blue)
    yield from _upgrade(host, phones, tv)
    assert host.screen.touches == 0


def _asked(host, kind):
    question = host.game.question
    return question if isinstance(question, kind) else None


def _draft(host, phones, tv):
    """The last to be asked picks first."""
    blue, green, red = phones.values()
    for turn in range(3):
        until(lambda: [len(each.kept) for each in host.view.picks.values()] == [turn] * 3)  # noqa: B023
        for phone in phones.values():
            phone.shows("DraftScreen")
        yield "draft", blue
        red.tap("pick:1")
        green.tap("pick:0")
        if not turn:
            green.shows("Waiting")
            expect(tv.page.locator("h1").last).to_contain_text(NAMES["blue"])
            assert list(host.view.picks) == ["blue"]
            yield "waiting", green
            yield "tv-waiting", tv
        blue.tap("pick:0")
    for phone in (red, green, blue):
        phone.shows("Share")
        yield "sharing", blue
        phone.tap("done")


def _fight(host, phones, tv):
    """Blue walks past a guard and attacks, and pays for both. Its phone drops out in the middle."""
    blue, green, _red = phones.values()
    hero = host.game.state.guilds["blue"].heroes[0]
    host.answer(a.GiveTurn("blue"), a.SetSpace(hero, "E2"))
    expect(blue.page.locator(".square[data-value=E2] .hero")).to_be_visible()
    expect(tv.page.locator(".role-guilds")).to_contain_text(NAMES["green"])
    assert tv.page.locator("button, a, input, [data-action], img[src=x]").count() == 0
    yield "turn", blue
    yield "others-turn", green
    yield "tv-turn", tv
    blue.tap(hero)
    blue.tap("map", "E3")
    yield "attack", blue
    attack = blue.page.locator("[data-action^='attack:']").first.get_attribute("data-action")
    blue.tap(attack)
    yield from _roll(host, phones, "roll:0+0", "roll")
    until(lambda: _asked(host, q.Payback))

    monsters = phones[host.game.question.who]
    monsters.control("payback").wait_for()
    yield "payback", monsters
    blue.context.set_offline(True)
    blue.page.evaluate(LOCK, True)
    monsters.tap("payback")
    yield from _roll(host, phones, "roll:1+0", "monster-roll")
    until(lambda: _asked(host, q.Roll) and host.game.question.purpose == "defense")
    expect(blue.page.locator("#offline")).to_be_visible()
    yield "offline", blue
    yield "tv-roll", tv
    blue.context.set_offline(False)
    blue.page.evaluate(LOCK, False)
    yield from _roll(host, phones, "roll:0+0", "defense")
    expect(tv.page.locator(".role-banner")).to_be_visible()
    yield "tv-result", tv
    assert host.game.state.figures[hero].wounds == 1

    until(lambda: _asked(host, q.ChooseAction))
    blue.tap("map", "E1")
    until(lambda: _asked(host, q.Roll))
    assert host.game.referee.turn.attack.why == "guard"
    yield from _roll(host, phones, "roll:0+0", "guard")
    until(lambda: host.game.state.figures[hero].space == "E1")
    if host.game.state.scene.active == "blue":
        blue.tap("done")
    green.tap("rest")
    until(lambda: host.game.state.scene.active == "red")
    green.tap("undo")
    until(lambda: host.game.state.scene.active == "green")


def _roll(host, phones, count, name):
    """By whoever is asked, on their own phone."""
    roll = until(lambda: _asked(host, q.Roll))
    phone = phones[roll.who]
    phone.control(count).wait_for()
    yield name, phone
    phone.tap(count)
    until(lambda: host.game.question != roll)


def _files(host, phone):
    host.allow_files()
    phone.tap("menu")
    yield "menu", phone
    phone.tap("phone")
    yield "this-phone", phone
    phone.tap("files")
    pack = {
        "name": "ñ.toml",
        "mimeType": "text/plain",
        "buffer": b"[heroes.tansy]\nname='T'\nlife=4\ndefense=1",
    }
    phone.page.set_input_files("[data-name=send] input", pack)
    phone.tap("ok")
    with phone.page.expect_download() as download:
        phone.page.click("[data-name='fetch:ñ.toml']")
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == (
        "ñ.toml",
        pack["buffer"],
    )
    yield "files", phone
    phone.tap("camera")
    yield "photograph", phone
    for screen in ("PhoneFiles", "Seats", "PlayScreen"):
        phone.page.go_back()
        phone.shows(screen)


def _upgrade(host, phones, tv):
    """Green's phone is reloaded with one card chosen, and goes on from there."""
    blue, green, red = phones.values()
    host.answer(*(a.SetCoins(guild, 9) for guild in phones), a.EndScenario("red"))
    blue.shows("Result")
    tv.shows("Result")
    yield "result", blue
    yield "tv-winner", tv
    red.tap("done")
    for turn in range(2):
        until(lambda: [len(getattr(each, "kept", "")) for each in host.view.picks.values()] == [2 * turn] * 3)  # noqa: B023
        for id in ("pick:0", "pick:3", "keep"):
            for phone in (red, green, blue):
                phone.tap(id)
            if (id, turn) == ("pick:0", 0):
                green.page.reload()
                expect(green.live().control("pick:0")).to_have_attribute("aria-pressed", "true")
                yield "upgrades", green
    for id in ("pick:0", "buy", "done"):
        for phone in (red, green, blue):
            phone.shows("Share" if id == "done" else "ShopScreen")
            phone.tap(id)
        if id == "pick:0":
            yield "shop", blue
    red.shows("CampaignMap")
    tv.shows("CampaignMap")
    yield "tv-campaign-map", tv
    figures = host.game.state.figures.values()
    assert [sum(len(each.cards) for each in figures if each.guild == guild) for guild in phones] == [6] * 3
