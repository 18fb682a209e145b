"""Removing the cache folders that no installed version of wizardkit uses any more."""

import os
import shutil
import time
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from filelock import BaseFileLock, FileLock, Timeout

_SECONDS_KEPT = 14 * 24 * 3600
_held: list[BaseFileLock] = []


def claim(folder: Path) -> None:
    """Keep `folder` from being removed while this process lasts, and for a while after."""
    with suppress(OSError, NotImplementedError):  # Some network disks have no locks.
        os.utime(folder)
        _is_claimed(folder)
        lock = FileLock(folder / f"{uuid4().hex}.claim", thread_local=False)
        lock.acquire(blocking=False)
        _held.append(lock)


def remove_unused(parent: Path, pattern: str, wanted: Callable[[], Container[str]]) -> None:
    """Remove the folders that match `pattern` and have long gone unused, unless their names are `wanted`."""
    for folder in parent.glob(pattern):
        with suppress(OSError, NotImplementedError):
            if _is_stale(folder) and folder.name not in wanted() and not _is_claimed(folder):
                shutil.rmtree(folder)


def _is_stale(folder: Path) -> bool:
    """A file that was read counts as use too, since not every version makes claims."""
    long_ago = time.time() - _SECONDS_KEPT
    files = (path.stat() for path in folder.rglob("*") if path.is_file() and path.suffix != ".claim")
    return folder.stat().st_mtime < long_ago and all(max(file.st_atime, file.st_mtime) < long_ago for file in files)


def _is_claimed(folder: Path) -> bool:
    """The claims of processes that have ended are cleared away."""
    claimed = False
    for path in folder.glob("*.claim"):
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            claimed = True
        else:
            path.unlink(missing_ok=True)
    return claimed
