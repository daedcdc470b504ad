"""Words for what the devices and the LED wizard report, shared by the screens and `doctor`."""

from hardware.device import State, Status
from table.lights.wizard import Step
from ui.i18n import N_, _

_NAMES = {
    "board": N_("Board camera"),
    "tray": N_("Tray camera"),
    "lights": N_("Lights"),
    "buttons": N_("Buttons and buzzer"),
    "speaker": N_("Speaker"),
}
_STATES = {
    State.OFF: N_("not set up"),
    State.STARTING: N_("starting up"),
    State.OK: N_("working"),
    State.MISSING: N_("unplugged"),
    State.STALLED: N_("not answering"),
    State.SILENT: N_("connected, but silent"),
    State.DENIED: N_("no permission to use it"),
    State.BUSY: N_("in use by another program"),
    State.NO_DRIVER: N_("its driver is missing"),
    State.FAILED: N_("not working"),
}
_CAMERA_ADVICE = {
    State.MISSING: N_("Check the cable. Switch the Pi off before you touch a ribbon cable."),
    State.STALLED: N_("Plug the cable in again. Two USB cameras may need a powered hub."),
    State.DENIED: N_("Add this user to the group video, and log in again."),
    State.NO_DRIVER: N_("Install it: sudo apt install rpicam-apps"),
}
_ADVICE = {
    "board": _CAMERA_ADVICE,
    "tray": _CAMERA_ADVICE,
    "lights": {
        State.MISSING: N_("Check the USB cable. Some carry only power, and no data."),
        State.STALLED: N_("Check the controller's power, and that WLED's baud rate matches the settings."),
        State.SILENT: N_(
            "Try the controller's other USB socket. Check WLED's baud rate, and that the LEDs are not on "
            "its RX pin. If it does not run WLED, say so in Settings, Lights."
        ),
        State.DENIED: N_("Add this user to the group dialout, and log in again."),
    },
    "buttons": {
        State.DENIED: N_("Add this user to the group gpio, and log in again."),
        State.NO_DRIVER: N_("Buttons need a Raspberry Pi, python3-lgpio and a user in the group gpio."),
        State.BUSY: N_("Choose other pins, or turn off the interface that uses them (I2C, SPI, serial)."),
    },
    "speaker": {
        State.MISSING: N_("Plug in a USB speaker, or turn the voice off in Settings."),
        State.STALLED: N_("Plug the speaker in again."),
        State.DENIED: N_("Add this user to the group audio, and log in again."),
        State.NO_DRIVER: N_("Install it: sudo apt install alsa-utils espeak-ng"),
    },
}
_CAUTIONS = {
    "noir": N_("This is a NoIR camera, which sees colours wrongly. Use one with an infrared filter."),
    "focus": N_(
        "It found nothing to focus on, so its focus may drift. Lay the board or dice out, and restart."
    ),
}
_STEPS = {
    "first": N_("Move the white light to the first LED of this part."),
    "corner": N_("In which corner is the green light?"),
    "direction": N_("Which way do the lights run from the green one?"),
    "along": N_("Do the lights run along a row or along a column?"),
    "line-end": N_("Move the white light to the last LED of the first line."),
    "turn": N_("Where does the white light begin the second line?"),
    "last": N_("Move the white light to the last LED of this part."),
    "side-end top": N_("Move the white light to the last LED of the top side."),
    "side-end right": N_("Move the white light to the last LED of the right side."),
    "side-end bottom": N_("Move the white light to the last LED of the bottom side."),
    "side-end left": N_("Move the white light to the last LED of the left side."),
}
_CHOICES = {
    "top-left": N_("Top left"),
    "top-right": N_("Top right"),
    "bottom-right": N_("Bottom right"),
    "bottom-left": N_("Bottom left"),
    "clockwise": N_("Clockwise"),
    "anticlockwise": N_("Anticlockwise"),
    "rows": N_("Along a row"),
    "columns": N_("Along a column"),
    "zigzag": N_("Where the first line ends"),
    "restart": N_("Beside the green light"),
}


def device_name(device: str) -> str:
    return _(_NAMES[device])


def status_line(device: str, status: Status) -> str:
    return f"{device_name(device)}: {_(_STATES[status.state])}"


def advice(device: str, status: Status) -> str:
    """How to mend it; empty if nothing is wrong."""
    if status.cautions:
        return " ".join(_(_CAUTIONS[caution]) for caution in status.cautions)
    if status.state in _ADVICE[device]:
        return _(_ADVICE[device][status.state])
    if status.state is State.BUSY:
        return _("Close the other program, or stop the table: sudo systemctl stop arcadia-table")
    return _("Check that the settings name the right device.") if status.faulty else ""


def wizard_prompt(step: Step) -> str:
    return _(_STEPS[f"{step.name} {step.side}".strip()])


def wizard_choice(choice: str) -> str:
    return _(_CHOICES[choice])
