"""`arcadia-table board locate`: find a scenario's map in photos."""

import argparse
import json
from pathlib import Path

from table.layout import layout_of
from ui import i18n
from ui.cli.content import add_packs, content_of, scenario_called
from ui.i18n import _
from ui.text import locating
from vision.locate import locate
from vision.pictures import load_picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scenario", required=True, metavar="NAME", help="the map to look for")
    parser.add_argument("--json", action="store_true", help="one JSON object per photo")
    add_packs(parser)
    parser.add_argument("photos", type=Path, nargs="+", metavar="PHOTO")


def run(arguments: argparse.Namespace) -> int:
    i18n.set_language("auto")
    content = content_of(arguments)
    layout = layout_of(content.scenarios[scenario_called(content, arguments.scenario)])
    for photo in arguments.photos:
        found = locate(load_picture(photo), layout)
        corners = found.calibration.to_pixels(layout.corners).round(1).tolist() if found.calibration else []
        facts = {"file": str(photo), "sure": found.sure, "corners": corners, "doubt": found.doubt}
        text = f"{photo}: {locating.location(found, layout)}"
        if corners:
            pixels = " ".join(f"({x:.0f}, {y:.0f})" for x, y in corners)
            text += " " + _("Its corners, clockwise from A1: {pixels}").format(pixels=pixels)
        print(json.dumps(facts | {"odd_tiles": found.odd_tiles}) if arguments.json else text, flush=True)
    return 0
