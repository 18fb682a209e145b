"""What the checks find. These fields are the keys of `doctor --json`, and sizes are in bytes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ...core import WizardkitError


@dataclass
class Setting:
    value: Any
    source: str
    """`default`, `config file`, a variable's name or an option's."""


@dataclass
class LocalModel:
    name: str
    runtime: str
    device: str
    downloaded: bool
    ready: bool
    """Needs neither a download nor a conversion."""


@dataclass
class ServerStatus:
    address: str
    key_is_set: bool
    key_variable: str
    """The one whose key this server gets."""
    models: list[str] | None = None
    """None if it gave no list."""
    listed: dict[str, bool] = field(default_factory=dict)
    """For each model that the settings ask of it."""


@dataclass
class Folder:
    path: str
    size: int
    free: int | None
    writable: bool


@dataclass
class Report:
    version: str = ""
    installed_in: str = ""
    python: str = ""
    platform: str = ""
    cores: int = 0
    memory: int = 0
    gpu: str | None = None
    libraries: dict[str, str | None] = field(default_factory=dict)
    config_file: str = ""
    config_file_exists: bool = False
    settings: dict[str, Setting] = field(default_factory=dict)
    writer: str | None = None
    judges: str | None = None
    screen: str | None = None
    models: list[LocalModel] = field(default_factory=list)
    server: ServerStatus | None = None
    works_offline: bool | None = None
    setup_command: str | None = None
    """Downloads and converts whatever is not ready."""
    folders: dict[str, Folder] = field(default_factory=dict)
    engines_compiled: dict[str, bool] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Each names its cure."""

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        """One check's failure must not hide what the others find."""
        try:
            yield
        except WizardkitError as error:
            self._add_once(str(error))
        except ImportError as error:
            self._add_once(f"A library does not load ({error}). Install wizardkit again, in a new environment.")
        except OSError as error:
            self._add_once(f"A file cannot be used ({error}). Check its permissions, or install wizardkit again.")

    def _add_once(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)
