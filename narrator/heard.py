"""What a table has heard lately, so that it is not told the same joke on the next evening."""

import re
import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from zlib import crc32

from ..core import WizardkitError
from ..core.files import write_atomically
from .prose import runs

NEVER = -1
_RUN = 4
# A game has about forty lines.
_LINES_KEPT, _RECENT_LINES = 1000, 200
_GAP = re.compile(r"\{[^{}]*\}|\[\w+\]")


class Heard:
    """Keeps a checksum of every four words in a row, and no text. With a `file`, it outlasts the program."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._latest: dict[str, int] = {}
        self._count = 0
        self._adding = threading.Lock()
        for line in self._stored():
            self._note(line.split())

    def add(self, text: str) -> None:
        marks = _marks(text)
        with self._adding:
            self._note(marks)
            if self._file:
                # Read afresh, because other tables add to it too.
                lines = [*self._stored(), " ".join(marks)][-_LINES_KEPT:]
                with suppress(OSError, WizardkitError):  # A full disk only costs freshness.
                    write_atomically(self._file, "\n".join(lines))

    def last(self, phrase: str) -> int:
        """The number of the latest line that `phrase` was in. One too short to be recognised counts as never heard."""
        return min((self._latest.get(mark, NEVER) for mark in _marks(phrase)), default=NEVER)

    def is_recent(self, phrase: str) -> bool:
        return self.last(phrase) >= max(self._count - _RECENT_LINES, 0)

    def so_far(self) -> "Heard":
        """A copy that later lines leave as it is."""
        copy = Heard()
        with self._adding:
            copy._latest, copy._count = dict(self._latest), self._count
        return copy

    def share_of(self, text: str) -> float:
        """How much of the wording of `text` has been heard before."""
        marks = _marks(text)
        return sum(mark in self._latest for mark in marks) / max(len(marks), 1)

    def _note(self, marks: list[str]) -> None:
        self._latest |= dict.fromkeys(marks, self._count)
        self._count += 1

    def _stored(self) -> list[str]:
        if self._file:
            with suppress(OSError):
                return self._file.read_text("ascii", "ignore").splitlines()
        return []


@lru_cache(4096)
def _marks(phrase: str) -> list[str]:
    found = {run for part in _GAP.split(phrase) for run in runs(part, _RUN)}
    return sorted(f"{crc32(' '.join(run).encode()):x}" for run in found)
