"""Where wizardkit keeps things. `WIZARDKIT_HOME` moves all three folders under one."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Compiled code and converted models: safe to delete."""
    return _folder("cache", platformdirs.user_cache_path("wizardkit", appauthor=False))


def config_folder() -> Path:
    """The user's settings."""
    return _folder("config", platformdirs.user_config_path("wizardkit", appauthor=False))


def data_folder() -> Path:
    """Saved games."""
    return _folder("data", platformdirs.user_data_path("wizardkit", appauthor=False))


def _folder(name: str, default: Path) -> Path:
    home = os.environ.get("WIZARDKIT_HOME")
    return Path(home) / name if home else default
