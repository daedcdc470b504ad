import logging
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from hardware import machine
from hardware.watchdog import Watchdog
from ui.logs import FloodFilter, JournalFormatter

UNIT = Path(__file__).parents[2] / "systemd/arcadia-table.service"
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")


@pytest.fixture
def heard(tmp_path, monkeypatch):
    """Plays systemd's part, and returns what it has been told since it was last asked."""
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")

        def messages():
            try:
                return [systemd.recv(100, socket.MSG_DONTWAIT), *messages()]
            except BlockingIOError:
                return []

        yield messages


@pytest.mark.parametrize(("hung", "alive"), [("game", "screen"), ("screen", "game")])
def test_the_pings_stop_when_either_loop_hangs(heard, clock, hung, alive):
    def run(*loops):
        for _ in range(15):
            clock.now += 1
            for loop in loops:
                watchdog.beat(loop)
        return heard()

    watchdog = Watchdog(clock)
    watchdog.ready()
    assert run(hung, alive) == [b"READY=1"] + [b"WATCHDOG=1"] * 5
    assert len(run(alive)) <= 1
    assert run(alive) == []
    watchdog.forget(hung)
    assert run(alive) == [b"WATCHDOG=1"] * 5


def test_only_the_installed_table_switches_off_and_a_refusal_says_why(program, tmp_path, monkeypatch):
    program("systemctl", f'echo "$@" > "{tmp_path}/asked"')
    monkeypatch.delenv("ARCADIA_APPLIANCE", raising=False)
    with pytest.raises(OSError, match="only the installed table"):
        machine.power_off()
    assert not (tmp_path / "asked").exists()
    monkeypatch.setenv("ARCADIA_APPLIANCE", "1")
    machine.power_off()
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"
    program("systemctl", "echo Access denied >&2; exit 1")
    with pytest.raises(OSError, match="Access denied"):
        machine.power_off()


def test_the_backlight_dims_but_never_goes_out(sysfs, monkeypatch):
    monkeypatch.setenv("ARCADIA_APPLIANCE", "1")
    assert not machine.set_backlight(0.5)
    sysfs("class/backlight/10-0045/max_brightness", "31\n")
    level = sysfs("class/backlight/10-0045/brightness", "31\n")
    assert [machine.set_backlight(part) and level.read_text() for part in (0, 0.2, 1)] == ["1", "6", "31"]


def test_the_pi_is_recognised(sysfs):
    assert machine.pi_model() is None
    sysfs("firmware/devicetree/base/model", "Raspberry Pi 5 Model B Rev 1.0\0")
    assert machine.pi_model() == "Raspberry Pi 5 Model B Rev 1.0"


def test_the_installer_knows_its_console_through_the_terminal_that_sudo_puts_between():
    def started_from(terminal):
        sudo = f'(sh -c ". scripts/setup.sh; started_from {os.ttyname(terminal)}" <{os.ttyname(sudos)}); exit'
        return subprocess.run(["sh", "-c", sudo], stdin=console, cwd=UNIT.parents[1]).returncode == 0

    ends = [end for _ in range(3) for end in os.openpty()]
    console, sudos, another = ends[1::2]
    assert (started_from(console), started_from(another)) == (True, False)
    for end in ends:
        os.close(end)


def test_a_line_that_keeps_logging_is_cut_short_and_counted(clock):
    def record(line):
        return logging.LogRecord("x", logging.WARNING, "x.py", line, "again %s\nand", (1,), None)

    flood = FloodFilter(clock)
    assert sum(flood.filter(record(1)) for _ in range(1000)) == 5
    assert flood.filter(record(2))
    clock.now += 60
    assert flood.filter(later := record(1))
    assert JournalFormatter().format(later) == "<4>again 1\n<4>and (995 more like this were left out)"


@needs_systemd
@pytest.mark.parametrize("source", sorted(UNIT.parent.glob("*.service")), ids=lambda path: path.name)
def test_the_unit_is_valid(tmp_path, source):
    unit = tmp_path / source.name  # the program itself is not installed here
    unit.write_text(source.read_text().replace("/opt/arcadia-table/current/bin/arcadia-table", "/bin/true"))
    result = subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", unit], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


@needs_systemd
def test_the_units_exposure_is_at_most_4():
    command = ["systemd-analyze", "security", "--offline=true", "--threshold=40", UNIT]
    assert subprocess.run(command, capture_output=True).returncode == 0
