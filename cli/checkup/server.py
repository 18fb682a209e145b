"""Asking the user's server for its list of models, which costs no tokens."""

from ...core.settings import Settings
from ...core.text import listed
from .report import Report, ServerStatus

_NAMES_TO_SUGGEST = 5


def check_server(report: Report, settings: Settings, wanted: list[str]) -> None:
    from ...narrator.backends.server_link import Link
    from ...narrator.backends.server_profiles import entry_for

    server = Link(settings)
    status = report.server = ServerStatus(server.address, server.has_key, server.key_variable)
    if settings.base_url:
        report.settings["base_url"].value = server.address  # Without the key, if it was pasted in.
    listing = server.listing()
    status.models = names = sorted(listing)
    status.listed = {name: entry_for(name, listing) is not None for name in wanted}
    offers = listed([f"openai:{name}" for name in names[:_NAMES_TO_SUGGEST]], "or")
    choose = f", or choose another, such as {offers}" if names else ""
    report.problems += [
        f"{server.address} does not list {name}. Load it there{choose}." for name in wanted if not status.listed[name]
    ]
    if not wanted:
        report.notes.append(f"The server is not used until --model names its model, as in {offers or 'openai:NAME'}.")
