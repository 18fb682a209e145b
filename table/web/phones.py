"""Letting phones join: a second listener, on the local network, for as long as some table wants one.

With a public URL there is none, since every phone comes through the host's proxy.
"""

import re
import socket
from collections.abc import Callable
from ipaddress import ip_address
from threading import Lock

import psutil
import segno

from ...core.errors import WizardkitError
from .public_url import PublicUrl

Listen = Callable[[str], Callable[[], None]]
"""Starts serving on an address, and returns what stops that."""

_EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = re.compile(r"docker|veth|br-|bridge|virbr|vbox|virtual|vmnet|vmware|tun|tap|tailscale|wg|zt|wsl", re.I)


class Phones:
    def __init__(
        self, bound: str, port: int, address: str | None, listen: Listen, public: PublicUrl | None = None
    ) -> None:
        """`bound` is where the server already listens. `address` is this computer's, if the host has named it."""
        self._public = public
        self._bound, self._port, self._address, self._listen = bound, port, address, listen
        self._tables: set[str] = set()
        self._listening: tuple[str, Callable[[], None]] | None = None
        self._lock = Lock()

    def invite(self, table: str, code: str) -> dict[str, str]:
        with self._lock:
            home = self._public.link if self._public else self._open()
            self._tables.add(table)
        link = f"{home}#table={table}&invite={code}"
        qr = segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
        return {"link": link, "qr": qr, "reach": "from anywhere" if self._public else "on the same Wi-Fi"}

    def withdraw(self, table: str) -> None:
        with self._lock:
            self._tables.discard(table)
            if self._listening and not self._tables:
                (_, stop), self._listening = self._listening, None
                stop()

    def address(self) -> str:
        reachable = self._bound not in _EVERYWHERE and not ip_address(self._bound).is_loopback
        return self._address or (self._bound if reachable else local_address())

    def _open(self) -> str:
        address = self._listening[0] if self._listening else self.address()
        if not self._listening and self._bound not in (*_EVERYWHERE, address):
            self._listening = address, self._listen(address)
        return web_address(address, self._port)


def local_address() -> str:
    """This computer's likeliest address on a home network. An address on the open internet is never chosen."""
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (bool(_VIRTUAL.search(name)), not each.address.startswith("192.168."), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET and _is_local(each.address)
    ]
    if not found:
        raise WizardkitError("This computer is on no local network. Join the Wi-Fi, or serve with --phones ADDRESS.")
    return min(found)[-1]


def web_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _is_local(address: str) -> bool:
    parsed = ip_address(address)
    return parsed.is_private and not (parsed.is_loopback or parsed.is_link_local)
