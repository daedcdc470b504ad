"""The camera finds the board by itself. This is what the players see when it needs their help."""

from table.content.drawing import space_at
from table.controller import commands
from table.layout import layout_of
from ui.i18n import _
from ui.pages.board import board_map
from ui.pages.build import Button, Column, Do, Row
from ui.pages.parts import ANYONE, FIT, TABLE_ONLY, Icon, Mark, Part, Text
from ui.pages.screen import Screen
from ui.pages.settings.calibrating import Calibrate
from ui.pages.viewer import Viewer
from ui.text import locating


def by_hand(viewer: Viewer) -> Part:
    def calibrate() -> None:
        viewer.close_all()
        viewer.open(Calibrate(viewer))

    return Button(_("Mark the corners"), calibrate, "grid", style="label", name="by-hand", who=TABLE_ONLY)


def report(viewer: Viewer) -> list[Part]:
    """What the last look at the board found, and the way out if that is not the board."""
    view = viewer.view
    if view.located is None or view.tracking in ("off", "paused"):
        return []
    found = view.tracking == "watching"
    text = locating.DOUBTS[None] if found and view.located.doubt != "tiles" else ""
    line = Text(
        _(text) if text else locating.location(view.located, layout_of(viewer.referee.scenario)), "label"
    )
    row = Row(Icon("check" if text else "camera", 24), line, height=FIT, name="located")
    return [row] if found else [row, by_hand(viewer)]


def odd_tiles(viewer: Viewer) -> dict[str, Mark]:
    tiles = viewer.view.located.odd_tiles if viewer.view.located else ()
    spaces = (space_at(x // 3 * 3 + n % 3, y // 3 * 3 + n // 3) for x, y in tiles for n in range(9))
    return {space: Mark("aim") for space in spaces if space in viewer.referee.at}


def way_round(screen: Screen, later: Do) -> Part | None:
    """One touch, or a finger on the real board, says which way round it lies."""
    viewer = screen.viewer
    if (asked := viewer.view.way_round) is None or not viewer.may(ANYONE):
        return None
    rings = [(x, y, asked.picture.shape[1] / 30) for x, y in asked.pixels]
    photo = viewer.pictures.photo(asked.picture, rings, lambda x, y: viewer.send(commands.ShowWay((x, y))))
    board = board_map(
        viewer, viewer.referee, ("tiles",), {asked.space: Mark("aim", icon="target")}, height=240
    )
    text = Text(
        _("Touch the red space in the picture, or hold a finger on it on the board."), "bold", top=True
    )
    return screen.page(
        _("Which way round does it lie?"),
        Row(photo, Column(board, text, width=250), gap=10, role="columns"),
        by_hand(viewer),
        Button(_("Later"), later, "next", name="later"),
        back=False,
    )
