"""Screenshots of every screen, in each language and at both small sizes: python -m scripts.screenshots FOLDER

Those that the manual shows are copied to docs/pictures with --manual.
"""

import argparse
import shutil
import tempfile
from itertools import chain
from pathlib import Path

from tests.ui import rigged, scenes, tour
from tests.ui.driver import MEDIUM, SMALL, Driver
from ui.i18n import languages

MANUAL = (
    "home",
    "attack",
    "after-attack",
    "proposal",
    "lesson",
    "doubt-illegal",
    "campaign-map",
    "set-up-tiles",
    "shop",
    "calibrate",
)
SPANISH_MANUAL = ("home", "attack", "after-attack", "lesson")


def shoot(folder, size, language):
    with tempfile.TemporaryDirectory() as data, Driver(data, size, language) as ui:
        ui.viewer.on_demo = ui.viewer.refresh  # so that its button looks as it does in the real window
        keep(ui, chain(scenes.play_scenes(ui), tour.screens(ui)), folder)
    with tempfile.TemporaryDirectory() as data, rigged.rigged(data, size, language) as ui:
        keep(ui, rigged.wizards(ui), folder)
    with tempfile.TemporaryDirectory() as data, rigged.rigged(data, size, language) as ui:
        keep(ui, rigged.photographed(ui), folder)


def keep(ui, names, folder):
    for name in names:
        ui.wait(2)  # until nothing is animated
        ui.shot(folder / f"{name}.png")
        for problem in ui.problems():
            print(f"{folder.name}/{name}: {problem}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--manual", action="store_true")
    arguments = parser.parse_args()
    for language in languages():
        for size in (SMALL, MEDIUM):
            shoot(arguments.folder / f"{language}-{size[0]}", size, language)
    for language, names, docs in (("en", MANUAL, "docs"), ("es", SPANISH_MANUAL, "docs/es")):
        for name in names if arguments.manual else ():
            shutil.copy(
                arguments.folder / f"{language}-800/{name}.png", Path(__file__).parents[1] / docs / "pictures"
            )


if __name__ == "__main__":
    main()
