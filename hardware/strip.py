"""An LED strip behind a serial port that speaks Adalight: stock WLED, or a plain Adalight sketch."""

import re
import select
import termios
import time
from collections.abc import Callable
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from hardware.device import Clock, Device, DeviceError, State, Status

BY_ID = Path("/dev/serial/by-id")
FRAMES_A_SECOND = 25
RESEND_SECONDS = 1.0  # WLED goes back to its own effect 2.5 s after the last frame
GREETING_SECONDS = 3.0  # opening the port may reboot the board; a plain sketch never answers at all
SILENCE_SECONDS = 3.0
BLOCKED_SECONDS = 2.0
# A board that reboots in mid-frame takes colours for commands: 0xB0-0xB7 change its baud rate for good,
# and 0xC9 starts a TPM2 packet. The nearest harmless value below looks the same.
_HARMLESS = bytes.maketrans(bytes([*range(0xB0, 0xB8), 0xC9]), bytes([0xAF] * 8 + [0xC8]))


def serial_ports() -> dict[str, str]:
    """A description for each USB serial port, by its stable path if it has one. Opens none of them."""
    stable = {str(link.resolve()): str(link) for link in BY_ID.glob("*")}
    return {stable.get(port.device, port.device): port.description for port in comports() if port.vid}


def adalight(colours: bytes) -> bytes:
    high, low = divmod(len(colours) // 3 - 1, 256)
    return b"Ada" + bytes([high, low, high ^ low ^ 0x55]) + colours.translate(_HARMLESS)


class Strip(Device):
    """Shows whatever `paint` returns: R, G and B for each LED. A board that `answers` must do so.

    One that never has is still sent frames, in case it is a plain sketch.
    """

    def __init__(
        self,
        port: str,
        baud: int,
        paint: Callable[[], bytes],
        clock: Clock = time.monotonic,
        answers: bool = True,
    ) -> None:
        super().__init__("lights", clock)
        self._path, self._baud, self._paint = port, baud, paint
        self._answers = answers
        self._port: serial.Serial | None = None
        self._firmware = ""  # once WLED has answered, its silence is a fault
        self._shown = b""

    def _connect(self) -> None:
        self._port = serial.Serial(self._path, self._baud, timeout=0, write_timeout=0, exclusive=True)
        self._heard = b""
        self._heard_at = self._written_at = self._clock()
        self._asked_at = self._sent_at = self._free_at = -float("inf")
        self._greeted = self._sketch = False
        self._shown = b""
        self._unsent = bytes(len(self._paint()) + 6)  # ends any frame that the board is still waiting on

    def _work(self, now: float) -> float:
        answered = self._listen(now)
        silence = now - self._heard_at
        if self._firmware and silence > SILENCE_SECONDS + (0 if self._greeted else GREETING_SECONDS):
            raise DeviceError(State.STALLED, f"{self._firmware} stopped answering")
        if answered or (not self._firmware and silence >= GREETING_SECONDS):
            self._greeted = True
            if self._firmware or self._sketch or not self._answers:
                self._report(Status(State.OK, self._firmware or "Adalight"))
            elif silence >= GREETING_SECONDS + SILENCE_SECONDS:
                self._report(Status(State.SILENT, f"{self._baud} baud"))
        if now - self._asked_at >= (RESEND_SECONDS if self._greeted else 0.25):
            self._asked_at = now
            self._unsent += b"v"
        if self._greeted and now >= self._free_at and len(self._unsent) <= 1:
            self._send(self._paint(), now)
        if not self._unsent or self._write():
            self._written_at = now
        elif now - self._written_at > BLOCKED_SECONDS:
            raise DeviceError(State.STALLED, "the port takes no more data")
        return max(1 / FRAMES_A_SECOND, self._free_at - now)

    def _listen(self, now: float) -> bool:
        assert self._port is not None
        try:
            self._heard = self._heard[-40:] + self._port.read(4096)
        except serial.SerialException as error:
            raise DeviceError(State.MISSING, "unplugged") from error
        self._sketch = self._sketch or b"Ada\n" in self._heard  # how many sketches greet as they start
        answers = re.findall(rb"(WLED \d+)\s", self._heard)
        if answers:
            self._firmware, self._heard, self._heard_at = answers[-1].decode(), b"", now
        return bool(answers)

    def _send(self, colours: bytes, now: float) -> None:
        if colours and (colours != self._shown or now - self._sent_at >= RESEND_SECONDS):
            # WLED blanks the strip as it enters realtime mode, which loses the first frame.
            data = adalight(colours) * (1 if self._shown else 2)
            self._unsent += data
            self._shown, self._sent_at = colours, now
            self._free_at = now + 1.1 * 10 * len(data) / self._baud  # any faster, and frames queue up

    def _write(self, wait: float = 0.0) -> bool:
        """Hands over what the port will take. The rest follows later, so no frame is ever cut short."""
        assert self._port is not None
        if not select.select([], [self._port], [], wait)[1]:  # pyserial would spin on a full buffer
            return False
        try:
            self._unsent = self._unsent[self._port.write(self._unsent) :]
        except serial.SerialException as error:
            raise DeviceError(State.MISSING, "unplugged") from error
        return True

    def _go_dark(self) -> bool:
        # Left on, WLED would go back to its own effect.
        self._unsent += adalight(bytes(len(self._shown))) + (b'{"on":false}\n' if self._firmware else b"")
        while self._unsent and self._write(wait=0.5):
            pass
        return not self._unsent

    def _disconnect(self) -> None:
        if self._port is None:
            return
        flowing = self.status.state is State.SILENT or not self.status.faulty
        try:
            if not (self._closing and self._shown and flowing and self._go_dark()):
                self._port.reset_output_buffer()  # closing would wait for bytes that may never leave
        except (DeviceError, OSError, termios.error):
            pass  # it has gone already
        finally:
            port, self._port = self._port, None
            port.close()
