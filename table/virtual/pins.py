"""Mock GPIO pins, with a finger to press the buttons and eyes for the lamps."""

from gpiozero.pins.mock import MockFactory, MockPWMPin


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
