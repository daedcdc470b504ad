"""The virtual players' thumb on the real glass, and a monkey that taps anything."""

from random import Random

from ui.pages.parts import Map, Photo
from ui.virtual.thumb import Thumb


class OnGlass(Thumb):
    """Each touch goes through Kivy, to where the action is drawn."""

    def __init__(self, ui):
        super().__init__(ui.viewer)
        self.ui = ui

    def tap(self, id, value=None):
        self.touches += 1 + self.leaves_before(id)
        self.ui.wait(6 if self.ui.find("result") else 0.5)  # they read the result
        if id == "map":
            self.ui.tap_space(value)
        else:
            self.ui.tap(id)


def monkey(ui, taps, seed):
    """Every screen must offer a way on. Undo and leaving are tapped less, so that the game gets somewhere."""
    rng, seen = Random(seed), set()
    for _ in range(taps):
        targets = ui.targets()
        assert targets, f"a dead end: {ui.texts()}"
        seen.add(ui.screen)
        areas = [each.box for each in ui.widgets(Map | Photo) if each.part.action]
        if rng.random() < (0.35 if areas else 0.02):
            x, y, width, height = rng.choice(areas or [ui.stage.room])
            ui.touch(x + rng.random() * width, y + rng.random() * height)
        else:
            weights = [
                0.15 if part.name in ("undo", "home", "menu", "why") else 4 if part.look == "primary" else 1
                for part, *_ in targets
            ]
            ui.tap(rng.choices(targets, weights)[0], then=rng.choice((0.5, 0.5, 0.5, 0.1)))
    return seen
