"""The cost of finding the board in the largest camera picture."""

from collections.abc import Iterator
from functools import partial

import cv2

from table.content.packs import base_box
from table.layout import layout_of
from table.virtual.board_picture import BoardPicture, Miniature, slot
from ui.bench import Figure, milliseconds
from vision.locate import check, locate

SIZE = (2304, 1296)


def measure() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    layouts = [layout_of(scenario) for scenario in base_box().scenarios.values()]
    finding, missing, checking = [], [], []
    for n, layout in enumerate(layouts):
        view = BoardPicture(layout.spaces, layout.walls, SIZE, seed=n, grid=(9, 9))
        view.bump(0, 0, 90 * n)
        picture = view.draw(Miniature(slot(space)) for space in sorted(layout.spaces - layout.blocked)[::2])
        found = locate(picture, layout)
        if found.calibration is None:
            raise ValueError("the benchmark's own board was not found")
        finding.append(milliseconds(partial(locate, picture, layout)))
        missing.append(milliseconds(partial(locate, picture, layouts[n - 1])))
        checking.append(milliseconds(partial(check, found.calibration, picture, layout)))
    yield Figure("finding the board in a 2304x1296 frame, slowest map", max(finding) / 1000, "s", at_most=2)
    yield Figure("finding that another map lies there, slowest", max(missing) / 1000, "s", at_most=2)
    yield Figure("checking a calibration that fits, slowest", max(checking) / 1000, "s", at_most=2)
