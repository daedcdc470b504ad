"""Every page as a phone and a TV show it, in each language: python -m scripts.phone_screenshots FOLDER

First an evening is played in Chromium. Then each scene of the touchscreen's tour is laid out for a phone.
Those that the manual shows are copied to docs/pictures with --manual.
"""

import argparse
import tempfile
from itertools import chain
from pathlib import Path

from PIL import Image

from tests.ui import scenes, tour
from tests.ui.driver import SMALL, Driver
from tests.web.browser import Device, chromium, evening
from tests.web.host import Host
from ui.i18n import languages
from ui.pages.parts import TABLE_ONLY, Map, walk
from ui.web import art, render
from vision.pictures import encode

MANUAL = ("seats", "shop", "turn", "attack")


def keep(device, path):
    device.page.evaluate("Promise.allSettled([...document.images].map((each) => each.decode()))")
    device.page.screenshot(path=path)
    for fault in device.faults():
        print(f"{path.parent.name}/{path.name}: {fault}")


def play(browser, folder, language):
    with tempfile.TemporaryDirectory() as data, Host(Path(data)) as host:
        for name, device in evening(host, browser, language):
            keep(device, folder / f"{name}.png")
    for context in browser.contexts:
        context.close()


def lay_out(browser, folder, language):
    """No server is needed for this: the browser's requests are answered from here."""
    phone = Device(browser, None, language)

    def answer(route):
        name, page = route.request.url.rpartition("/")[2], ui.app.page
        floors = {
            art.floor_key(each.drawing): each
            for each in (*walk(page.body), *page.walk())
            if isinstance(each, Map)
        }
        if not name:
            route.fulfill(body=render.document(page, "seat"), content_type="text/html")
        elif name in floors:
            route.fulfill(body=art.floor_picture(floors[name].drawing))
        elif name.isdecimal():
            route.fulfill(body=encode(ui.viewer.pictures[name]))
        elif name in art.files() and name != "table.js":
            route.fulfill(body=art.files()[name].content, content_type=art.files()[name].type)
        else:
            route.abort()

    phone.page.route("**/*", answer)
    with tempfile.TemporaryDirectory() as data, Driver(data, SMALL, language) as ui:
        for name in chain(scenes.play_scenes(ui), tour.screens(ui)):
            if ui.viewer.top.who != TABLE_ONLY and ui.screen != "Keyboard":
                phone.page.goto("http://localhost/play/")
                keep(phone, folder / f"tour-{name}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--manual", action="store_true")
    arguments = parser.parse_args()
    with chromium() as browser:
        for language in languages():
            play(browser, arguments.folder / language, language)
            lay_out(browser, arguments.folder / language, language)
    if arguments.manual:
        shots = [Image.open(arguments.folder / "en" / f"{name}.png") for name in MANUAL]
        strip = Image.new("RGB", (sum(each.width + 12 for each in shots) - 12, shots[0].height), "white")
        for number, shot in enumerate(shots):
            strip.paste(shot, (number * (shot.width + 12), 0))
        strip.save(Path(__file__).parents[1] / "docs/pictures/phones.png", optimize=True)


if __name__ == "__main__":
    main()
