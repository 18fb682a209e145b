"""Keeping a table's bill in bounds, and in view."""

from collections.abc import Callable

from .backends import Model, Usage

DEFAULT_CAP = 1_000_000
"""For a game on a server that may charge."""
_REPORTS = 10


def watch_spending(usage: Usage, model: Model, notify: Callable[[str], None]) -> None:
    """Before each use of a model at a table. It says where things stand at first, and then at each tenth of the cap."""
    if not model.profile.paid:
        return
    usage.cap = usage.cap or DEFAULT_CAP
    if usage.reported < (due := 1 + _REPORTS * usage.total // usage.cap) <= _REPORTS:
        first, usage.reported = not usage.reported, due
        if first:
            notify(f"This table may spend {usage.cap:,} tokens on {model.name}. WIZARDKIT_TOKEN_CAP changes that.")
        else:
            notify(f"{usage} spent.")
