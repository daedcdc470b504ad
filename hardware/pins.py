"""Opens the chip behind a Pi's 40 pins. Its number varies with the model and the kernel, unlike its label."""

import os
from pathlib import Path
from typing import Any

from hardware.device import DeviceError, State

DEV = Path("/dev")
LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def header_pins() -> Any:
    """A gpiozero pin factory. Left to itself, gpiozero tries only chips 0 and 4, and hides why it failed."""
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise DeviceError(State.NO_DRIVER, str(error)) from error
    except OSError as error:
        raise DeviceError(
            State.FAILED, f"lgpio cannot make its pipe in the working folder: {error}"
        ) from error
    number = _header_chip(lgpio)
    factory = LGPIOFactory(chip=number)
    if factory.chip != number:
        factory.close()
        raise DeviceError(State.NO_DRIVER, f"this gpiozero cannot open gpiochip{number}; upgrade it")
    return factory


def _header_chip(lgpio: Any) -> int:
    others, refusal = [], None
    for path in sorted(DEV.glob("gpiochip[0-9]*")):
        try:
            os.close(os.open(path, os.O_RDWR))  # lgpio would not say why it failed
        except OSError as error:
            refusal = OSError(error.errno, f"{path}: {error.strerror}")
            continue
        number = int(path.name.removeprefix("gpiochip"))
        chip = lgpio.gpiochip_open(number)
        try:
            label = lgpio.gpio_get_chip_info(chip)[3]
        finally:
            lgpio.gpiochip_close(chip)
        if label in LABELS:
            return number
        others.append(label)
    raise refusal or DeviceError(
        State.NO_DRIVER, f"no GPIO chip of a Pi; found {', '.join(others) or 'none'}"
    )
