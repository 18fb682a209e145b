"""A save: JSON Lines, appended as play goes. A header, then each move's events followed by a snapshot."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from ..core.errors import WizardkitError, first_problem
from ..core.files import (
    DISK_FULL,
    MEGABYTE,
    check_ordinary,
    decode_text,
    explain_os_errors,
    read_bytes,
    write_atomically,
)
from ..core.outputs import Output
from ..core.paths import cache_folder
from ..games.catalog import game_names, game_spec
from ..games.interface import Event, Setup, Snapshot
from ..games.spec import GameSpec

FORMAT = "wizardkit-save"
FORMAT_VERSION = 1
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
"""What using a save can raise, if it has been edited."""
_SIZE_LIMIT, _HEADER_LIMIT = 256 * MEGABYTE, 32 * MEGABYTE
_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
_DEEPEST = 220  # A browser's move can be nested 200 deep.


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
        options = game_spec(self.game).options_from(self.rules_version, self.options)
        return Setup(len(self.seats), self.seed, options, self.cards)

    def spec(self, path: Path) -> GameSpec:
        if self.game not in game_names():
            raise WizardkitError(
                f"{path} is a game of {self.game!r:.60}, which is not installed. Install the package that adds it."
            )
        return game_spec(self.game)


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
    """How much of the file leads up to here, once it is in UTF-8 with plain line ends."""


def read_save(path: Path) -> Save:
    events: list[Event] = []
    for point in _save_points(path):
        events += point.events
    return replace(point, events=events)


def read_history(path: Path) -> list[Save]:
    """The save at each of its snapshots, with only the events since the one before."""
    return list(_save_points(path))


def read_header(path: Path) -> Header:
    """Only the start of the file is read: a campaign's save runs to megabytes."""
    with explain_os_errors("read", path), path.open("rb") as file:
        line = file.readline(_HEADER_LIMIT)
    # In UTF-16, the line end is two bytes, and this has stopped at the first.
    return _read_header(path, _plain(line).partition(b"\n")[0].removesuffix("\ufffd".encode()))


def _save_points(path: Path) -> Iterator[Save]:
    """There is always at least one."""
    lines = io.BytesIO(_plain(read_bytes(path, limit=_SIZE_LIMIT)))
    header = _read_header(path, lines.readline())
    point, events = None, []
    for number, line in enumerate(lines, 2):
        record = _parse(line)
        if record is None:
            # The last line may have been cut short, and then given a line end by an editor.
            if not line.strip() or not lines.read().strip():
                continue
            raise WizardkitError(f"{path} is damaged at line {number}. Delete that line to keep the rest of the game.")
        if record["type"] != "snapshot":
            events.append(record)
            continue
        try:
            point = _SavePoint.model_validate(record)
        except ValidationError as error:
            raise WizardkitError(f"{path} is damaged at line {number}: {first_problem(error)}. Delete it.") from error
        yield Save(header, events, point.state, point.moves, point.seats, lines.tell())
        events = []
    if point is None:
        raise WizardkitError(f"{path} is damaged: it ends before the first deal. Start a new game in another file.")


def _plain(content: bytes) -> bytes:
    """As it was written, whatever an editor has since made of the encoding and the line ends."""
    is_plain = content.isascii() and b"\r" not in content and b"\0" not in content[:2]
    return content if is_plain else decode_text(content).encode()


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
        content = read_bytes(self.path, limit=_SIZE_LIMIT)
        plain, self._size = _plain(content), save.size
        if plain != content or not plain.endswith(b"\n", 0, save.size):
            self._opening = plain[: save.size].removesuffix(b"\n") + b"\n"

    def append(self, events: list[Event], snapshot: Snapshot, moves: int, seats: list[str]) -> None:
        content = _as_lines([*events, {"type": "snapshot", "moves": moves, "seats": seats, "state": snapshot}])
        # The lock cannot stop an editor, or a wizardkit that has another cache folder.
        if self._state() != self._as_left:
            raise WizardkitError(
                f"{self.path} was changed or moved by another program, so this move is not saved. Resume it again."
            )
        if (len(self._opening) or self._size) + len(content) > _SIZE_LIMIT:
            raise WizardkitError(
                f"{self.path} has reached the limit of {_SIZE_LIMIT // MEGABYTE} MB. Start a new game."
            )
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


class _SavePoint(BaseModel):
    moves: int = Field(ge=0)
    seats: list[str]
    state: dict[str, Any]


def _parse(line: bytes) -> dict[str, Any] | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict) or _is_too_deep(record, line):
        return None
    if _SURROGATE.search(line):  # Half of a pair is not text, and could not be written out again.
        record = json.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace"))
    return record if isinstance(record.get("type"), str) and isinstance(record.get("seen_by", []), list) else None


def _is_too_deep(record: dict[str, Any], line: bytes) -> bool:
    """Whatever walks through such a record would run out of stack."""
    level: list[Any] = [record] if line.count(b"[") + line.count(b"{") > _DEEPEST else []
    for _ in range(_DEEPEST):
        if not level:
            break
        parts = (part for each in level for part in (each.values() if isinstance(each, dict) else each))
        level = [part for part in parts if isinstance(part, dict | list)]
    return bool(level)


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
