"""Writing a save, as play goes."""

import io
import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from ..core.errors import WizardkitError
from ..core.files import (
    DISK_FULL,
    MEGABYTE,
    check_ordinary,
    explain_os_errors,
    read_bytes,
    write_atomically,
)
from ..core.outputs import Output
from ..core.paths import cache_folder
from ..games.interface import Event, Snapshot
from ..games.saves import DAMAGE, SIZE_LIMIT, Header, Save, plain, read_header, read_history, read_save

__all__ = ["DAMAGE", "Header", "Save", "SaveWriter", "read_header", "read_history", "read_save"]


class SaveWriter:
    """Appends to a save, which no other process may write to meanwhile."""

    def __init__(self, path: Path) -> None:
        """Takes the lock. Then call `continue_from`, or use `create` instead."""
        self.path = path
        with explain_os_errors("open", path):
            check_ordinary(path)
        self._lock = _lock_on(path)
        self._file: io.FileIO | None = None
        self._size = 0
        self._opening = b""
        """What the file must start with, if it does not yet. The next move then replaces it in one step."""
        self._as_left = self._state()

    @classmethod
    def create(cls, path: Path, header: Header) -> Self:
        """The file appears with the first `append`, so a crash cannot leave a save that holds no game."""
        writer = cls(path)
        try:
            Output(path, cure="Choose another name. If it is a save, `wizardkit resume` goes on with it.").check()
        except WizardkitError:
            writer.close()
            raise
        writer._opening = _as_lines([header.model_dump()])
        return writer

    def continue_from(self, save: Save) -> None:
        """The next move is written over anything that follows the last whole snapshot."""
        self._open()
        content = read_bytes(self.path, limit=SIZE_LIMIT)
        clean, self._size = plain(content), save.size
        if clean != content or not clean.endswith(b"\n", 0, save.size):
            self._opening = clean[: save.size].removesuffix(b"\n") + b"\n"

    def append(self, events: list[Event], snapshot: Snapshot, moves: int, seats: list[str]) -> None:
        content = _as_lines([*events, {"type": "snapshot", "moves": moves, "seats": seats, "state": snapshot}])
        # The lock cannot stop an editor, or a wizardkit that has another cache folder.
        if self._state() != self._as_left:
            raise WizardkitError(
                f"{self.path} was changed or moved by another program, so this move is not saved. Resume it again."
            )
        if (len(self._opening) or self._size) + len(content) > SIZE_LIMIT:
            raise WizardkitError(f"{self.path} has reached the limit of {SIZE_LIMIT // MEGABYTE} MB. Start a new game.")
        try:
            if self._opening:
                self._replace(self._opening + content)
            else:
                self._extend(content)
        except BaseException:
            if self._file is None:  # A game that could not begin has no table to close it.
                self.close()
            raise
        finally:
            self._as_left = self._state()

    def sync(self) -> None:
        """Writes survive a killed process as they are. This makes them survive a power cut."""
        with explain_os_errors("write", self.path):
            getattr(os, "fdatasync", os.fsync)(self._open().fileno())

    def close(self) -> None:
        if self._file:
            self._file.close()
        if self._lock.is_locked:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()

    def _state(self) -> tuple[int, int] | None:
        """Which file has the save's name, and its size."""
        with explain_os_errors("open", self.path), suppress(FileNotFoundError):
            found = self.path.stat()
            return found.st_ino, found.st_size
        return None

    def _open(self) -> io.FileIO:
        with explain_os_errors("open", self.path):
            self._file = self._file or self.path.open("r+b", buffering=0)
        return self._file

    def _replace(self, content: bytes) -> None:
        if self._file:  # Windows will not replace an open file.
            self._file.close()
            self._file = None
        write_atomically(self.path, content)
        self._opening, self._size = b"", len(content)
        self._open()

    def _extend(self, content: bytes) -> None:
        file = self._open()
        with explain_os_errors("write", self.path):
            if file.seek(0, os.SEEK_END) != self._size:  # after a write that was cut short
                file.truncate(file.seek(self._size))
            written = 0
            while written < len(content):
                written += file.write(content[written:])
        self._size += written


def _lock_on(path: Path) -> FileLock:
    """The lock is named after the file but kept elsewhere, so that it does not litter the user's folder."""
    name = sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:32]
    folder = cache_folder() / "locks"
    lock = FileLock(folder / f"save-{name}", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise WizardkitError(f"{path} is open in another game. Quit that one first.") from None
    except OSError as error:
        cure = "Make room" if error.errno in DISK_FULL else "Set WIZARDKIT_HOME to a folder that can be written"
        raise WizardkitError(f"Cannot write to {folder}: {error.strerror}. {cure}, then try again.") from error
    return lock


def _as_lines(records: list[dict[str, Any]]) -> bytes:
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records).encode()
