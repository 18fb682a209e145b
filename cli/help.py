"""How --help is laid out."""

from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup


class _BareFlags:
    """Typer shows "<bool>" beside a flag, as if it took a value."""

    def get_params(self, context: Any) -> Any:
        parameters = super().get_params(context)  # type: ignore[misc]
        for parameter in parameters:
            if getattr(parameter, "is_flag", False):
                parameter.metavar = ""
        return parameters


class _Command(_BareFlags, TyperCommand):
    pass


class _Group(_BareFlags, TyperGroup):
    pass


def show_flags_bare(*apps: typer.Typer) -> None:
    for app in apps:
        app.info.cls = _Group
        for command in app.registered_commands:
            command.cls = _Command
