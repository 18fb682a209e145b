"""`wizardkit doctor`: what wizardkit would use on this computer, and what stands in its way."""

from dataclasses import asdict

import typer

from .arguments import AsJson
from .narrator_options import BaseUrl, Model
from .output import print_json


def doctor(model: Model = None, base_url: BaseUrl = None, as_json: AsJson = False) -> None:
    """Show the settings, models, caches and server that would be used. It downloads nothing."""
    from .checkup import examine, show

    report = examine(model=model, base_url=base_url)
    if as_json:
        print_json(asdict(report))
    else:
        show(report)
    raise typer.Exit(1 if report.problems else 0)
