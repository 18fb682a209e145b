"""Reading a save: JSON Lines, appended as play goes. A header, then each move's events followed by a snapshot."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from ..core.errors import WizardkitError, first_problem
from ..core.files import (
    MEGABYTE,
    decode_text,
    explain_os_errors,
    read_bytes,
)
from .catalog import game_names, game_spec
from .interface import Event, Setup, Snapshot
from .spec import GameSpec

FORMAT = "wizardkit-save"
FORMAT_VERSION = 1
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
"""What using a save can raise, if it has been edited."""
SIZE_LIMIT, _HEADER_LIMIT = 256 * MEGABYTE, 32 * MEGABYTE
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
    return _read_header(path, plain(line).partition(b"\n")[0].removesuffix("\ufffd".encode()))


def _save_points(path: Path) -> Iterator[Save]:
    """There is always at least one."""
    lines = io.BytesIO(plain(read_bytes(path, limit=SIZE_LIMIT)))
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


def plain(content: bytes) -> bytes:
    """As it was written, whatever an editor has since made of the encoding and the line ends."""
    is_plain = content.isascii() and b"\r" not in content and b"\0" not in content[:2]
    return content if is_plain else decode_text(content).encode()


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
