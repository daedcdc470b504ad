"""Drives the real app as a finger would, on an offscreen window, with no thread and a virtual clock."""

# ruff: noqa: E402  (the window must be open before Kivy is imported)

import logging
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np

from ui.touch.window import open_window

window = open_window("offscreen", (1920, 1280))  # the largest picture; smaller screens use its corner

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from kivy.input.motionevent import MotionEvent

from table.controller import commands
from table.controller.core import Controller
from ui.pages.parts import Items, Map, Part, Photo, Text, Tile, walk
from ui.touch import symbols, units
from ui.touch.app import App
from ui.touch.text import fitted
from ui.touch.widgets import action_of

SMALL, MEDIUM, LARGE = (800, 480), (1280, 720), (1920, 1080)
DISPLAY_MM = 86  # the height of both 7-inch displays
TARGET_MM = 9


class Finger(MotionEvent):
    def __init__(self, x, y):
        spot = x / (window.width - 1), y / (window.height - 1)
        super().__init__("finger", 1, spot, is_touch=True, type_id="touch")
        self.profile = ["pos"]

    def depack(self, args):
        self.sx, self.sy = args
        super().depack(args)


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


class Driver:
    def __init__(self, folder, size=SMALL, language="en", settings="", seed=1, devices=None):
        """`settings` is more TOML for the settings file; it continues the [screen] section."""
        self.now = 1000.0
        self.taps = 0
        self.config = Path(folder, "settings.toml")
        self.config.parent.mkdir(parents=True, exist_ok=True)
        self.config.write_text(f'[screen]\nlanguage = "{language}"\n{settings}', encoding="utf-8")
        self.errors = Errors()
        logging.getLogger().addHandler(self.errors)
        self.core = Controller(self.config, Path(folder, "data"), self.clock, seed, devices)
        self.app = App(self.core, self.clock)
        self.viewer, self.stage = self.app.viewer, self.app.stage
        self.viewer.random.seed(seed)
        window.add_widget(self.stage)
        self.resize(size)

    def clock(self):
        return self.now

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        logging.getLogger().removeHandler(self.errors)
        window.remove_widget(self.app.stage)
        self.core.close()

    @property
    def game(self):
        return self.viewer.game

    @property
    def question(self):
        return self.game.question

    @property
    def screen(self):
        return self.app.page.screen

    # Going behind the screen, to set a scene

    def send(self, command):
        future = self.core.send(command)
        self.wait()
        return future.result()

    def start(self, state):
        self.send(commands.NewGame(state))

    def answer(self, *answers):
        for answer in answers:
            self.game.check(answer)
            self.send(commands.Reply(answer, self.game.question_id))

    @contextmanager
    def pretending(self, **fields):
        """Shows a view that only a camera or a fault would cause. Yields the commands sent meanwhile."""
        sent = []
        view = replace(self.core.view, **fields)
        self.viewer.table = SimpleNamespace(view=view, send=lambda command: sent.append(command) or Future())
        self.wait()
        try:
            yield sent
        finally:
            self.viewer.table = self.core
            self.wait()

    def resize(self, size):
        self.app.place((0, 0, *size))
        self.wait()

    def speak(self, language):
        self.viewer.change_settings({"screen.language": language})
        self.wait()

    def wait(self, seconds=0.5):
        """Shows what has changed, and lets time pass. Any error that was logged fails the test."""
        self.app.update()
        self.now += seconds
        self.core.step()
        self.app.tick()
        self.app.update()
        if self.errors.records:
            record = self.errors.records.pop()
            raise AssertionError(record.getMessage()) from (record.exc_info or (None, None))[1]

    def let_the_table_play(self):
        if self.core.view.automatic:
            while self.core.view.automatic and not self.core.view.hold:
                self.now += 5
                self.core.step()
            self.wait()

    # Looking

    def widgets(self, kind=Part):
        """What is on show and not under a dialog."""
        roots = filter(None, (self.stage.dialog or self.stage.body, self.stage.toast))
        return [each for root in roots for each in root.walk() if isinstance(each.part, kind)]

    def texts(self):
        return [each.part.text for each in self.widgets(Text)]

    def sees(self, words):
        return any(words in text for text in self.texts())

    def targets(self):
        return [tile for tile in self.widgets(Tile) if action_of(tile)]

    def find(self, label):
        """The tile with this action or name, or else this text, or else text that contains it, if any."""
        tiles = self.targets()
        for matches in (
            lambda tile: label == tile.part.action,
            lambda tile: label in (tile.part.name, tile.part.name.partition(":")[0]),
            lambda tile: label in words_on(tile),
            lambda tile: any(label in text for text in words_on(tile)),
        ):
            if found := next(filter(matches, tiles), None):
                return found
        return None

    def problems(self):
        """Clipped text, targets under 9 mm, and anything that sticks out of what holds it."""
        found = []
        least = self.stage.box[3] * TARGET_MM / DISPLAY_MM
        for widget in self.widgets():
            part, box = widget.part, widget.box
            what = f"{type(part).__name__} {part.name or words_on(widget)[:2]}"
            if isinstance(part, Text) and part.text and not part.shorten and fitted(part, box)[2]:
                found.append(f"clipped: {part.text!r}")
            if isinstance(part, Tile) and part.action and min(box[2:]) < least:
                found.append(f"too small: {what} is {box[2]:.0f}x{box[3]:.0f}")
            if isinstance(part, Map) and part.action and (cell := self.stage.chart(part, box).cell) < least:
                found.append(f"too small: the map's spaces are {cell:.0f}")
            if isinstance(part, Items) and not self.stage.setting.quarters % 2:  # touches are counted by this
                shown = sum(each.part in part.parts for each in widget.walk())
                if shown < min(len(part.parts), part.rows * part.columns) and not self.stage.setting.leaves:
                    found.append(f"fewer rows than the page says: {what}")
            found += [f"sticks out of {what}" for child in widget.children if sticks_out(child.box, box)]
        return found

    def check(self):
        assert self.problems() == [], self.texts()

    def picture(self):
        width, height = (int(side) for side in self.stage.box[2:])
        Clock.tick()
        window.dispatch("on_draw")
        pixels = np.frombuffer(glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE), np.uint8)
        return cv2.cvtColor(pixels.reshape(height, width, 4)[::-1], cv2.COLOR_RGBA2BGR)

    def shot(self, path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        assert cv2.imwrite(str(path), self.picture())

    # Touching

    def touch(self, x, y, then=0.5):
        """At a point among the widgets, however the screen is turned."""
        finger = Finger(*self.stage.turned(x, y, back=True))
        EventLoop.post_dispatch_input("begin", finger)
        EventLoop.post_dispatch_input("end", finger)
        self.taps += 1
        self.wait(then)

    def tap(self, target, then=0.5):
        """Taps a widget, or what `find` finds, turning leaves to reach it."""
        widget = self._reach(target) if isinstance(target, str) else target
        self.touch(*units.centre(widget.box), then)

    def _reach(self, label):
        exact = any(action.id == label for action in self.app.page.actions)

        def reached():
            found = self.find(label)
            return found if found and (not exact or found.part.action == label) else None

        for arrow in ("down", "up"):
            for _ in range(40):
                lists = [each for each in self.widgets(Items) if not exact or offers(each.part, label)]
                arrows = [
                    tile
                    for each in lists
                    for tile in each.walk()
                    if tile.part.name == arrow and action_of(tile)
                ]
                if reached() or not arrows:
                    break
                self.tap(arrows[0])
        assert reached(), f"nothing to tap says {label!r}: {self.texts()}"
        return reached()

    def tap_space(self, space):
        (board,) = self.widgets(Map)
        self.touch(*self.stage.chart(board.part, board.box).centre(space))

    def tap_photo(self, x, y):
        (photo,) = self.widgets(Photo)
        self.touch(*symbols.on_screen(photo.part, photo.box, x, y))

    def type(self, text):
        for letter in text:
            for switches in ((), ("shift",), ("123",), ("shift",), ("abc",), ("shift",)):
                if any(tile.part.name == f"key:{letter}" for tile in self.targets()):
                    break
                for switch in filter(self.find, switches):
                    self.tap(switch)
            self.tap(f"key:{letter}")


def offers(part, action):
    return any(getattr(each, "action", "") == action for each in walk(part))


def words_on(widget):
    return [each.part.text for each in widget.walk() if isinstance(each.part, Text)]


def sticks_out(box, holder):
    x, y, width, height = units.inset(holder, -units.px(1.5))
    return box[0] < x or box[1] < y or box[0] + box[2] > x + width or box[1] + box[3] > y + height
