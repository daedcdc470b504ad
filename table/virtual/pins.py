"""Mock GPIO pins, with a finger to press the buttons and eyes for the lamps."""

from gpiozero.pins.mock import MockFactory, MockPWMPin

# The wiring in the build guide, as changes to the settings.
WIRING: dict[str, object] = {
    "buttons.confirm": (5, 6, 13, 19),
    "buttons.lamps": (12, 16, 20, 21),
    "buttons.undo": 26,
    "buttons.shutdown": 17,
    "buttons.status_led": 27,
    "sound.buzzer": 18,
}


class VirtualPins:
    def __init__(self) -> None:
        self.factory = MockFactory(pin_class=MockPWMPin)
        self.factory.reset()  # gpiozero shares pins between all its factories

    def hold(self, pin: int) -> None:
        self.factory.pin(pin).drive_low()

    def release(self, pin: int) -> None:
        self.factory.pin(pin).drive_high()

    def press(self, pin: int) -> None:
        self.hold(pin)
        self.release(pin)

    def lit(self, pin: int) -> bool:
        return bool(self.factory.pin(pin).state)

    def hertz(self, pin: int) -> int:
        """The note that a buzzer is sounding, or 0."""
        return int(self.factory.pin(pin).frequency or 0) if self.lit(pin) else 0
