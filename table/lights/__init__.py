"""What the LEDs show: `effects` on a `layout`, blended by the `show` and kept within `limits`."""

from table.lights.effects import EFFECTS, GUILD_COLOURS, Colour
from table.lights.layout import SEAT_SIDES
from table.lights.pose import load_home
from table.lights.show import LightShow
from table.lights.wizard import LayoutWizard

__all__ = ["EFFECTS", "GUILD_COLOURS", "SEAT_SIDES", "Colour", "LayoutWizard", "LightShow", "load_home"]
