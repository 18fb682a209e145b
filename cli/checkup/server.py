"""Asking the user's server for its list of models, which costs no tokens."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from ...core.settings import Settings
from ...core.text import listed
from .report import Report, ServerStatus

_NAMES_TO_SUGGEST = 5


def check_server(report: Report, settings: Settings, wanted: list[str]) -> None:
    from ...narrator.backends.server import Server

    server = Server("", settings, report.notes.append)
    status = report.server = ServerStatus(server.address, server.has_key)
    if settings.base_url:
        report.settings["base_url"].value = server.address  # Without the key, if it was pasted in.
    status.models = names = server.list_models()
    # Ollama lists llama3.2 as llama3.2:latest.
    status.listed = {name: name in names or f"{name}:latest" in names for name in wanted}
    offers = listed([f"openai:{name}" for name in names[:_NAMES_TO_SUGGEST]], "or")
    choose = f", or choose another, such as {offers}" if names else ""
    report.problems += [
        f"{server.address} does not list {name}. Load it there{choose}." for name in wanted if not status.listed[name]
    ]
    if not wanted:
        report.notes.append(f"The server is not used until --model names its model, as in {offers or 'openai:NAME'}.")


def is_on_this_computer(base_url: str | None) -> bool:
    host = urlsplit(base_url or "").hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
