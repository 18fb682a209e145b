"""Running this package's commands."""

import sys
from collections.abc import Callable

import typer

from ...core import WizardkitError


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def run_command(command: Callable[..., None]) -> None:
    """A user's mistake exits with 2 and one line."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(command)
    try:
        app()
    except WizardkitError as error:
        tell(str(error))
        sys.exit(2)
