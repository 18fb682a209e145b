"""The folders that wizardkit writes to, and the compiled engines in them."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...core.errors import WizardkitError
from ...core.files import check_writable
from ...core.paths import cache_folder, config_folder, data_folder
from ...core.text import describe_size
from ...narrator.backends.writers import WRITERS
from ...narrator.downloads import switch_off_telemetry
from ...narrator.pins import PINS
from .report import Folder, Report

# Bytes to keep free: for everyday use, and for a model whose size is not known.
_ROOM, _ROOM_FOR_A_MODEL = 100e6, 2e9


def check_folders(report: Report) -> None:
    for name, path in {"config": config_folder(), "data": data_folder(), "cache": cache_folder()}.items():
        report.folders[name] = _measure(path)
    # Only `setup` writes to the config folder, so a read-only one stops nothing.
    for name in ("data", "cache"):
        _require(report, name, _ROOM, "WIZARDKIT_HOME")
    with report.noting_failure():
        switch_off_telemetry()
        from huggingface_hub import constants

        report.folders["downloads"] = _measure(Path(constants.HF_HUB_CACHE))
        if missing := [model.name for model in report.models if not (model.downloaded or model.ready)]:
            room = sum(PINS[name].size if name in PINS else _ROOM_FOR_A_MODEL for name in missing)
            room += sum(writer.converted_size for writer in WRITERS if writer.name in missing)
            _require(report, "downloads", room, "HF_HUB_CACHE")
            if constants.HF_HUB_OFFLINE:
                report.problems.append(f"Offline mode stops {missing[0]} from downloading. Unset HF_HUB_OFFLINE once.")


def check_engines(report: Report) -> None:
    from ...games.catalog import game_specs

    for spec in game_specs("ai"):
        step: Any = spec.load("ai").engine.loops.deal
        folder = step.stats.cache_path
        # Numba keeps each Python's machine code apart.
        pattern = f"*.py{sys.version_info.major}{sys.version_info.minor}*.nbc"
        report.engines_compiled[spec.name] = folder is not None and any(Path(folder).parent.rglob(pattern))


def _require(report: Report, name: str, room: float, variable: str) -> None:
    folder = report.folders[name]
    if not folder.writable:
        report.problems.append(f"Cannot write to {folder.path}. Allow that, or set {variable} to another folder.")
    elif folder.free is not None and folder.free < room:
        report.problems.append(
            f"{folder.path} needs about {describe_size(room)} free, and has {describe_size(folder.free)}. "
            f"Make room, or set {variable} to a folder on another disk."
        )


def _measure(path: Path) -> Folder:
    """A folder that is not there yet is judged by the one that it would be made in."""
    path = path.absolute()
    nearest = next((each for each in (path, *path.parents) if os.path.lexists(each)), path)
    folder = Folder(str(path), _size(path), None, False)
    with suppress(OSError, WizardkitError):
        folder.free = shutil.disk_usage(nearest).free
        # Only trying is sure: on Windows, os.access ignores a folder's permissions.
        check_writable(nearest / ".wizardkit-probe")
        folder.writable = True
    return folder


def _size(path: Path) -> int:
    """Links are not followed, since the Hugging Face cache links to its own files."""
    total = 0
    for parent, _, names in os.walk(path):
        for name in names:
            with suppress(OSError):
                total += Path(parent, name).lstat().st_size
    return total
