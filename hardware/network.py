"""This computer's addresses on local networks, and its own Wi-Fi hotspot."""

import os
import socket
import subprocess
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import Path

import ifaddr

# The same as the unit's IPAddressAllow=, for a table that runs without it.
LOCAL = tuple(
    map(
        ip_network,
        (
            *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
            *("::1/128", "fc00::/7", "fe80::/64"),
        ),
    )
)
REAL = ("wl", "en", "eth")  # how the names of adapters begin that are no container's bridge or VPN
PROFILE, HOTSPOT_NAME, HOTSPOT_ADDRESS = "arcadia-table", "Arcadia Table", "10.42.0.1"  # as in install.sh
PASSWORD = Path("/etc/arcadia-table/hotspot-password")


def is_local(address: str) -> bool:
    found = ip_address(address)
    found = (found.ipv4_mapped if isinstance(found, IPv6Address) else None) or found
    return any(found in network for network in LOCAL)


def own_address() -> str:
    """The one that a phone is likeliest to reach, or "" with no network."""
    found = [
        (not adapter.name.startswith(REAL), each.ip.startswith("169.254."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and is_local(each.ip) and not each.ip.startswith("127.")
    ]
    return min(found)[2] if found else ""


def listen_on(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=address == "::")
    except OSError as error:
        raise OSError(f"cannot listen on {address}:{port}: {os.strerror(error.errno or 0)}") from None


def hotspot_up() -> tuple[str, str]:
    """Starts the profile that the installer wrote. Returns its name and password, or raises OSError."""
    try:
        password = PASSWORD.read_text().strip()
    except FileNotFoundError:
        raise OSError("scripts/install.sh has not set a hotspot up on this computer") from None
    _nmcli("up")
    return HOTSPOT_NAME, password


def hotspot_down() -> None:
    """NetworkManager then joins the home network again by itself."""
    _nmcli("down")


def _nmcli(verb: str) -> None:
    command = ["nmcli", "--wait", "20", "connection", verb, "id", PROFILE]
    try:
        result = subprocess.run(command, capture_output=True, errors="replace", timeout=25, check=False)
    except subprocess.TimeoutExpired:
        raise OSError("NetworkManager did not answer") from None
    if result.returncode:
        raise OSError(" ".join(result.stderr.split()))
