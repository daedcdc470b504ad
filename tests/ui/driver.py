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

from ui.window import open_window

window = open_window("offscreen", (1920, 1280))  # the largest picture; smaller screens use its corner

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from kivy.input.motionevent import MotionEvent

from table.controller import commands
from table.controller.core import Controller
from ui.app import App
from ui.play.board import BoardMap
from ui.play.prompt import Turned
from ui.widgets import Pager, Part, Text, Tile, theme
from ui.widgets.stage import Veil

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
        self.app.random.seed(seed)
        window.add_widget(self.app.stage)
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
        return self.app.game

    @property
    def question(self):
        return self.app.game.question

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
        self.app.table = SimpleNamespace(view=view, send=lambda command: sent.append(command) or Future())
        self.wait()
        try:
            yield sent
        finally:
            self.app.table = self.core
            self.wait()

    def resize(self, size):
        self.app.stage.place(0, 0, *size)
        self.wait()

    def speak(self, language):
        self.app.change_settings({"screen.language": language})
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
            while self.core.view.automatic:
                self.now += 5
                self.core.step()
            self.wait()

    # Looking

    def parts(self, kind=Part):
        """What is on show and not under a dialog."""
        layers = self.app.stage.screens.parts
        roots = [*(layers[-1:] if isinstance(layers[-1], Veil) else layers), *self.app.stage.toasts.parts]
        return [part for root in roots for part in walk(root) if isinstance(part, kind)]

    def texts(self):
        return [part.text for part in self.parts(Text)]

    def sees(self, words):
        return any(words in text for text in self.texts())

    def targets(self):
        return [tile for tile in self.parts(Tile) if tile.action]

    def find(self, label):
        """The tile with this name, or else this text, or else text that contains it, if any."""
        tiles = self.targets()[::-1]
        for matches in (
            lambda tile: tile.name == label,
            lambda tile: label in words_on(tile),
            lambda tile: any(label in text for text in words_on(tile)),
        ):
            if found := [tile for tile in tiles if matches(tile)]:
                return found[-1]
        return None

    def problems(self):
        """Clipped text, targets under 9 mm, and anything that sticks out of what holds it."""
        found = []
        least = self.app.stage.height * TARGET_MM / DISPLAY_MM
        for part in self.parts():
            what = f"{type(part).__name__} {part.name or words_on(part)[:2]}"
            if isinstance(part, Text) and part.cut and not part.shorten:
                found.append(f"clipped: {part.text!r}")
            if isinstance(part, Tile) and part.action and min(part.size) < least:
                found.append(f"too small: {what} is {part.width:.0f}x{part.height:.0f}")
            if isinstance(part, BoardMap) and part.tapped and part.cell < least:
                found.append(f"too small: the map's spaces are {part.cell:.0f}")
            if sticks_out(part):
                found.append(f"sticks out: {what}")
        return found

    def check(self):
        assert self.problems() == [], self.texts()

    def picture(self):
        width, height = (int(side) for side in self.app.stage.size)
        Clock.tick()
        window.dispatch("on_draw")
        pixels = np.frombuffer(glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE), np.uint8)
        return cv2.cvtColor(pixels.reshape(height, width, 4)[::-1], cv2.COLOR_RGBA2BGR)

    def shot(self, path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        assert cv2.imwrite(str(path), self.picture())

    # Touching

    def touch(self, x, y, then=0.5):
        finger = Finger(x, y)
        EventLoop.post_dispatch_input("begin", finger)
        EventLoop.post_dispatch_input("end", finger)
        self.taps += 1
        self.wait(then)

    def tap(self, target, then=0.5):
        """Taps a widget, or what `find` finds, turning pages to reach it."""
        part = self._reach(target) if isinstance(target, str) else target
        self.touch(*part.to_window(*part.center), then)

    def _reach(self, label):
        for arrow in ("down", "up"):
            while not self.find(label) and self.parts(Pager) and self.find(arrow):
                self.tap(self.find(arrow))
        assert self.find(label), f"nothing to tap says {label!r}: {self.texts()}"
        return self.find(label)

    def tap_space(self, space):
        (board,) = self.parts(BoardMap)
        self.touch(*board.centre(space))

    def type(self, text):
        for letter in text:
            for switches in ((), ("shift",), ("123",), ("shift",), ("abc",), ("shift",)):
                if any(tile.name == f"key:{letter}" for tile in self.targets()):
                    break
                for switch in filter(self.find, switches):
                    self.tap(switch)
            self.tap(f"key:{letter}")


def walk(part):
    yield part
    for child in reversed(part.children):
        yield from walk(child)


def words_on(part):
    return [child.text for child in walk(part) if isinstance(child, Text)]


def sticks_out(part):
    holder, slack = part.parent, theme.px(1.5)
    return not isinstance(holder, Turned) and (
        part.x < holder.x - slack
        or part.y < holder.y - slack
        or part.right > holder.right + slack
        or part.top > holder.top + slack
    )
