"""Each setting in force, and where it came from."""

import os
from typing import Any

from ...core.settings import Settings, config_file, sources, variable_for
from .report import Report, Setting


def check_settings(report: Report, **options: str | None) -> Settings:
    """A broken file or variable is a problem to report, and the other checks go on without it."""
    report.config_file, report.config_file_exists = str(config_file()), os.path.exists(config_file())  # noqa: PTH110
    readers = sources(**options)
    readers["option"]()  # A mistyped option is refused, as by any other command.
    values: dict[str, Any] = {}
    origins: dict[str, str] = {}
    for source, read in readers.items():
        with report.noting_failure():
            given = read()
            values |= given
            origins |= {name: _origin(source, name) for name in given}
    if report.problems:
        report.notes.append("This report leaves out the settings that could not be read.")
    settings = Settings(**values)
    for name, value in settings.model_dump().items():
        plain = os.fspath(value) if isinstance(value, os.PathLike) else value
        report.settings[name] = Setting(plain, origins.get(name, "default"))
    return settings


def _origin(source: str, name: str) -> str:
    return {"environment": variable_for(name), "option": f"--{name.replace('_', '-')}"}.get(source) or source
