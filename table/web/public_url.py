"""The address that the host's own proxy or tunnel gives the server, and what that proxy may be believed about."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import unquote

from pydantic import HttpUrl, TypeAdapter, ValidationError

from ...core.errors import WizardkitError
from ...narrator.backends.addresses import is_private

_EXAMPLE = "Write it like https://games.example.org."
_OUR_FOLDERS = ("/api/", "/static/")
# An IPv6 household is given this many leading bits, and can pick the rest.
_HOUSEHOLD_BITS = 64


class PublicUrl:
    def __init__(self, given: str, proxies: Sequence[str] = ()) -> None:
        """`proxies` are the addresses or networks of any that are not on this computer."""
        given = given.strip()
        try:
            # This spells it as a browser will: in lower case and ASCII, and without the usual port.
            url = TypeAdapter(HttpUrl).validate_python(given if "://" in given else f"https://{given}")
        except ValidationError:
            url = None
        if not (url and url.port and re.fullmatch(r"[\w.:\[\]-]+", url.host or "")):
            raise WizardkitError(f"--public-url is not a web address. {_EXAMPLE}")
        if url.username or url.password or url.query or url.fragment:
            raise WizardkitError(f"--public-url cannot hold a password, a ? or a #. {_EXAMPLE}")
        self.name = (url.host or "").strip("[]")
        self.origin = "/".join(str(url).split("/")[:3])
        self.link = f"{self.origin}{(url.path or '').rstrip('/')}/"
        self.folder = unquote(self.link.removeprefix(self.origin))
        if url.scheme != "https" and not is_private(self.origin):
            raise WizardkitError("--public-url must start with https://, or keys and hands cross the internet as text.")
        if self.folder.startswith(_OUR_FOLDERS):
            raise WizardkitError("The table has its own /api and /static. Give --public-url another path, or none.")
        try:
            self._proxies = [ip_network(each.strip(), strict=False) for each in proxies]
        except ValueError:
            raise WizardkitError("--proxy takes an address or a network, like 192.168.1.5 or 172.17.0.0/16.") from None

    def is_proxy(self, peer: str, ours: str) -> bool:
        """Whether a connection from `peer`, to our address `ours`, may be the proxy's."""
        address = _address(peer)
        return bool(address and (address.is_loopback or peer == ours or any(address in net for net in self._proxies)))


def visitor_in(forwarded_for: Sequence[str]) -> str:
    """Empty if the headers name nobody. Only the last address is the proxy's word: a visitor can write the others."""
    last = ",".join(forwarded_for).rpartition(",")[2].strip()
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", last)
    address = _address(with_port[1] or with_port[2] if with_port else last)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), _HOUSEHOLD_BITS), strict=False))
    return str(address or "")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
