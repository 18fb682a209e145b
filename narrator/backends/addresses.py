"""What a server's address says: where the server is, which key is meant for it, and whether to go by a proxy."""

import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

OPENAI = "https://api.openai.com/v1"
OPENAI_KEY, OTHER_KEY = "OPENAI_API_KEY", "WIZARDKIT_API_KEY"
_PRIVATE_DOMAINS = (".local", ".lan", ".home.arpa", ".internal", ".ts.net")


def is_openai(url: str) -> bool:
    """Its regional servers too, such as eu.api.openai.com."""
    scheme, host, port = origin(url)
    return (scheme, port) == ("https", 443) and f".{host}".endswith(".api.openai.com")


def key_variable(url: str) -> str:
    """The path counts, because a gateway gives each of its customers one."""
    named = os.environ.get("OPENAI_BASE_URL", "").strip()
    with suppress(ValueError):
        if named and (origin(url), urlsplit(root_of(url)).path) == (origin(named), urlsplit(root_of(named)).path):
            return OPENAI_KEY
    return OPENAI_KEY if is_openai(url) else OTHER_KEY


def is_on_this_computer(url: str) -> bool:
    host = origin(url)[1]
    if number := _number(host):
        return number.is_loopback or number.is_unspecified
    return f".{host}".endswith(".localhost")


def is_private(url: str) -> bool:
    """On this computer or a private network, as far as the address shows. No name is looked up."""
    host = origin(url)[1]
    if number := _number(host):
        return not number.is_global
    return is_on_this_computer(url) or "." not in host or host.endswith(_PRIVATE_DOMAINS)


def proxy_for(url: str) -> str | None:
    proxies, parts = getproxies(), urlsplit(url)
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or is_on_this_computer(url) or proxy_bypass(parts.netloc):
        return None
    return with_socks_version(proxy) if "://" in proxy else f"http://{proxy}"


def with_socks_version(proxy: str) -> str:
    """Desktops write socks:// for the version that everybody uses."""
    return proxy.replace("socks://", "socks5://")


def origin(url: str) -> tuple[str, str, int]:
    parts = urlsplit(url)
    return parts.scheme, (parts.hostname or "").rstrip("."), parts.port or (443 if parts.scheme == "https" else 80)


def root_of(url: str) -> str:
    """Where a server keeps its own routes, beside the OpenAI-compatible ones."""
    return url.rstrip("/").removesuffix("/v1")


def _number(host: str) -> IPv4Address | IPv6Address | None:
    try:
        if ":" in host:
            return IPv6Address(host).ipv4_mapped or IPv6Address(host)
        return IPv4Address(socket.inet_aton(host))  # Which reads 127.1 as the system does.
    except (OSError, ValueError):
        return None
