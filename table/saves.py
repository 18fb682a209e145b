"""A save: JSON Lines, appended as play goes. A header, then each move's events followed by a snapshot."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from ..core.errors import WizardkitError, first_problem
from ..core.files import MEGABYTE, explain_os_errors, read_bytes
from ..core.paths import cache_folder
from ..games.interface import Event, Setup, Snapshot

FORMAT = "wizardkit-save"
FORMAT_VERSION = 1
_SIZE_LIMIT = 256 * MEGABYTE


class Header(BaseModel):
    type: str = "header"
    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    game: str
    rules_version: int
    started: str
    seats: list[str] = Field(min_length=1)
    seed: int = Field(ge=0)
    options: dict[str, Any]
    cards: Any

    @property
    def setup(self) -> Setup:
        return Setup(len(self.seats), self.seed, self.options, self.cards)


@dataclass
class Save:
    """What a file holds, up to its last whole snapshot. Anything after that is a move cut short by a crash."""

    header: Header
    events: list[Event]
    snapshot: Snapshot
    moves: int
    seats: list[str]
    """Who sits where now. The header has who began."""
    size: int


def read_save(path: Path) -> Save:
    events: list[Event] = []
    for point in _save_points(path):
        events += point.events
    return replace(point, events=events)


def read_history(path: Path) -> list[Save]:
    """The save at each of its snapshots, with only the events since the one before."""
    return list(_save_points(path))


def _save_points(path: Path) -> Iterator[Save]:
    """There is always at least one."""
    first, *lines = read_bytes(path, limit=_SIZE_LIMIT).splitlines(keepends=True) or [b""]
    header = _read_header(path, first)
    point, events, size = None, [], len(first)
    for number, line in enumerate(lines, 2):
        size += len(line)
        record = _parse(line)
        if record is None:
            if not line.strip() or not line.endswith(b"\n"):
                continue
            raise WizardkitError(f"{path} is damaged at line {number}. Delete that line to keep the rest of the game.")
        if record["type"] != "snapshot":
            events.append(record)
            continue
        try:
            point = _SavePoint.model_validate(record)
        except ValidationError as error:
            raise WizardkitError(f"{path} is damaged at line {number}: {first_problem(error)}. Delete it.") from error
        yield Save(header, events, point.state, point.moves, point.seats, size)
        events = []
    if point is None:
        raise WizardkitError(f"{path} is damaged: it ends before the first deal. Start a new game.")


class SaveWriter:
    """Appends to a save, which no other process may write to meanwhile."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # The lock is named after the file but kept elsewhere, so that it does not litter the user's folder.
        with explain_os_errors("open", path):
            identity = path.stat()
            self._lock = FileLock(cache_folder() / "locks" / f"save-{identity.st_dev}-{identity.st_ino}")
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise WizardkitError(f"{path} is open in another game. Quit that one first.") from None
            self._file = path.open("r+b", buffering=0)
        self._size = identity.st_size

    @classmethod
    def create(cls, path: Path, header: Header) -> Self:
        with explain_os_errors("write", path):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_file() and path.stat().st_size:
                raise WizardkitError(f"{path} already exists. Use `wizardkit resume` on it, or choose another name.")
            path.touch()
        writer = cls(path)
        writer._write([header.model_dump()])
        return writer

    def continue_from(self, save: Save) -> None:
        """The next move is written over anything that follows the last whole snapshot."""
        self._file.seek(save.size - 1)
        self._size = save.size
        if self._file.read(1) != b"\n":
            self._write_bytes(b"\n")

    def append(self, events: list[Event], snapshot: Snapshot, moves: int, seats: list[str]) -> None:
        self._write([*events, {"type": "snapshot", "moves": moves, "seats": seats, "state": snapshot}])

    def sync(self) -> None:
        """Writes survive a killed process as they are. This makes them survive a power cut."""
        with explain_os_errors("write", self.path):
            getattr(os, "fdatasync", os.fsync)(self._file.fileno())

    def close(self) -> None:
        self._file.close()
        self._lock.release()

    def _write(self, records: list[dict[str, Any]]) -> None:
        self._write_bytes("".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records).encode())

    def _write_bytes(self, content: bytes) -> None:
        with explain_os_errors("write", self.path):
            if self._file.seek(0, os.SEEK_END) != self._size:  # after a write that was cut short
                self._file.truncate(self._file.seek(self._size))
            written = 0
            while written < len(content):
                written += self._file.write(content[written:])
        self._size += written


class _SavePoint(BaseModel):
    moves: int = Field(ge=0)
    seats: list[str]
    state: dict[str, Any]


def _parse(line: bytes) -> dict[str, Any] | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict):
        return None
    return record if isinstance(record.get("type"), str) and isinstance(record.get("seen_by", []), list) else None


def _read_header(path: Path, line: bytes) -> Header:
    record = _parse(line)
    if record is None or record.get("format") != FORMAT:
        raise WizardkitError(f"{path} is not a wizardkit save, or its first line is damaged. Check the file's name.")
    if record.get("format_version") != FORMAT_VERSION:
        version = record.get("format_version")
        raise WizardkitError(f"{path} is a version {version!r:.20} save, which needs a newer wizardkit. Upgrade it.")
    try:
        return Header.model_validate(record)
    except ValidationError as error:
        raise WizardkitError(f"{path} has a damaged first line ({first_problem(error)}). Use another copy.") from error
