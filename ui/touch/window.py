"""Opens Kivy's one window: on the bare console, on a desktop, or off screen."""

import os
from typing import Any

from hardware.displays import Display, displays, touch_display
from hardware.touch import Touches

# Kivy reads these as it is imported; without them it takes our arguments and writes to the home folder.
os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
os.environ.update(KIVY_TEXT="sdl2", KIVY_IMAGE="sdl2", KIVY_WINDOW="sdl2")

FRAMES_A_SECOND = 30  # Kivy wakes this often even when nothing moves
ON_DISPLAY = 0x1FFF0000  # SDL's window position "anywhere on screen number..."


def video_driver() -> str | None:
    """How SDL can reach a display here, or None if there is none."""
    if chosen := os.environ.get("SDL_VIDEODRIVER"):
        return chosen
    if os.environ.get("DISPLAY"):
        return "x11"
    return "kmsdrm" if displays() else None


def console_placement(display: Display) -> tuple[dict[str, str], dict[str, object]]:
    """The environment and the graphics options that open the window on this screen."""
    anywhere = ON_DISPLAY | display.index
    options: dict[str, object] = {"position": "custom", "left": anywhere, "top": anywhere}
    return {"SDL_KMSDRM_DEVICE_INDEX": str(display.card)}, options if display.index else {}


def open_window(
    driver: str, size: tuple[int, int] = (1280, 720), fullscreen: bool = False, display: Display | None = None
) -> Any:
    os.environ["SDL_VIDEODRIVER"] = driver
    from kivy.config import Config

    kiosk = driver == "kmsdrm"
    if kiosk and "SDL_KMSDRM_DEVICE_INDEX" not in os.environ and (display := display or touch_display()):
        environment, options = console_placement(display)
        os.environ.update(environment)
        Config.setall("graphics", options)
    Config.set("kivy", "exit_on_escape", 0)
    Config.setall(
        "graphics",
        {
            "width": size[0],
            "height": size[1],
            "fullscreen": "auto" if kiosk or fullscreen else 0,
            "show_cursor": int(not kiosk),
            "multisamples": 0,  # everything is drawn from smooth textures
            "vsync": int(kiosk),
            "maxfps": 0 if driver == "offscreen" else FRAMES_A_SECOND,
        },
    )
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch")

    from kivy.core.window import Window

    if Window is None:
        raise OSError(f"the display could not be opened (video driver {driver})")
    Window.set_title("Arcadia Table")
    if driver == "offscreen":  # with no display to wait for, the driver would queue 100 MB of frames
        from kivy.graphics.opengl import glFinish

        Window.bind(on_flip=lambda _window: glFinish())
    if kiosk:  # a desktop reports each tap as the mouse's
        from kivy.base import EventLoop

        from ui.touch.fingers import Fingers

        EventLoop.add_input_provider(Fingers(Touches()))
    return Window
