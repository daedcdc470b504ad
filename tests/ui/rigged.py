"""The app at a virtual table, and its wizards done by taps."""

from contextlib import contextmanager

from table.content.packs import base_box
from table.devices import Devices
from table.rules.campaign import start
from table.settings import Settings
from table.virtual.wled import VirtualWled
from table.virtual.world import Tabletop
from tests.ui import scenes
from tests.ui.driver import Driver
from ui.pages.parts import Photo
from ui.pages.settings.calibrating import LOUPE, ZOOM
from ui.pages.settings.teaching import FACES


@contextmanager
def rigged(folder, size=(800, 480), language="en"):
    top, now = Tabletop(1), [0.0]
    top.lay_tiles(start.laid_out(base_box(), "district_of_hammers"))
    wled = VirtualWled(168)
    cameras = {"board": top.board_picture, "tray": top.tray_picture}
    devices = Devices(Settings(), clock=lambda: now[0](), threads=False, pictures=cameras)
    now[0] = lambda: 1000.0
    with Driver(folder, size, language, devices=devices) as ui:
        now[0], ui.top, ui.wled = ui.clock, top, wled
        yield ui
    wled.close()


def wizards(ui):
    ui.tap("settings")
    yield from calibrate(ui)
    yield from mark_tray(ui)
    yield from teach(ui)
    yield from lay_leds(ui)


def calibrate(ui):
    ui.tap("tab:camera")
    ui.tap("Calibrate")
    ui.wait()
    for number, point in enumerate(ui.viewer.top.points[:4]):
        x, y = ui.top.calibration().to_pixels(point).tolist()
        zoom = ui.widgets(Photo)[0].part.size[0] / 960
        ui.tap_photo((x + 9) * zoom, (y - 7) * zoom)  # a finger is not exact
        if number == 1:
            yield "calibrate-loupe"
        middle = 960 * LOUPE * ZOOM / 2
        ui.tap_photo(middle - 9 * ZOOM, middle + 7 * ZOOM)
    yield "calibrate"
    ui.tap("save")


def mark_tray(ui):
    ui.tap("CameraWizard:tray")
    ui.wait()
    ui.tap_photo(16, 12)
    ui.tap_photo(624, 468)
    yield "tray-camera"
    ui.tap("back")


def teach(ui):
    ui.tap("tab:dice")
    ui.tap("TeachDice")
    for _ in range(2):
        ui.top.dice = []
        for face in FACES:
            ui.top.dice.append(ui.top.landing(face, ui.top.dice))
        for _ in range(3):
            ui.wait()
    yield "teach-dice"
    ui.tap("save")


def lay_leds(ui):
    ui.viewer.change_settings({"lights.port": ui.wled.port})
    ui.tap("tab:light")
    yield "settings-leds"
    ui.tap("LedWizard:border")
    ui.tap("there")
    yield "led-corner"
    ui.tap("bottom-left")
    ui.tap("anticlockwise")
    ui.tap("-10")
    yield "led-side"
    for _ in range(4):
        ui.tap("there")


def photographed(ui):
    ui.top.lay_cardboard(start.laid_out(base_box(), "district_of_hammers"))
    ui.viewer.change_settings({"screen.photos": True})
    state = scenes.first_turn()
    for figure in state.figures.values():
        if figure.space:
            ui.top.put(figure.kind, figure.guild, figure.space)
    ui.start(state)
    for _ in range(8):
        ui.wait()
    yield "photographed"
    for label in ("menu", "settings", "tab:camera", "Portraits"):
        ui.tap(label)
    ui.wait()
    x, y = ui.top.pixel_of(ui.game.state.figures["diva"].space)
    zoom = ui.widgets(Photo)[0].part.size[0] / 960
    ui.tap_photo(x * zoom, y * zoom)
    yield "portraits"
