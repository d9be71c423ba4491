"""Where to listen: one private address, and a key that only the code holds."""

import re
import secrets
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from rolegend_desktop.model.errors import UserError

USUAL_PORT = 7420
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None is mistaken for another when typed.
_KEY_LENGTH = 12  # 59 bits.
_PRIVATE = [
    IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "127.0.0.0/8")
]
_NOT_A_ROOM = re.compile(
    r"docker|^br-|virbr|veth|vmnet|vmware|virtualbox|vbox|wsl|vpn|^u?tun|^tap|^wg|tailscale|^zt",
    re.IGNORECASE,
)


class Network(NamedTuple):
    address: str
    name: str = ""
    wireless: bool = False

    @property
    def alone(self) -> bool:
        """Only this computer can reach it."""
        return IPv4Address(self.address).is_loopback


def is_private(address: str) -> bool:
    try:
        return any(IPv4Address(address) in network for network in _PRIVATE)
    except ValueError:
        return False


def likeliest_first(networks: Iterable[Network]) -> list[Network]:
    """The room's Wi-Fi before a cable, and both before a container's or a VPN's."""

    def doubt(each: Network) -> tuple[bool, bool, bool, int]:
        block = next(n for n, block in enumerate(_PRIVATE) if IPv4Address(each.address) in block)
        return each.alone, bool(_NOT_A_ROOM.search(each.name)), not each.wireless, block

    return sorted((each for each in networks if is_private(each.address)), key=doubt)


def read_place(text: str) -> tuple[str, int | None]:
    """From ADDRESS:PORT. Either may be left out, and port 0 is any that is free."""
    address, _, port = text.partition(":")
    address = "127.0.0.1" if address == "localhost" else address
    if address:
        require_private(address)
    if port and not (re.fullmatch("[0-9]{1,5}", port) and int(port) < 2**16):
        raise UserError(f'"{port}" is not a port, which is a number from 0 to 65535.')
    return address, int(port) if port else None


def require_private(address: str) -> None:
    if not is_private(address):
        raise UserError(f'Phones need one private address, such as 192.168.1.20, not "{address}".')


def new_key() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_KEY_LENGTH))


def is_key(text: str) -> bool:
    return len(text) == _KEY_LENGTH and set(text) <= set(_LETTERS)
