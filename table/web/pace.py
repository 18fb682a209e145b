"""The pace of a shared screen: each result stays up in turn, and the AI waits until the room has read it all."""

from collections import deque
from collections.abc import Sequence

from .clock import now
from .face import Entry, Json, Result

_WORDS_A_SECOND = 4
_GLANCE_SECONDS = 0.5
_LONGEST_READ = 15
_AFTER_A_RESULT = 2
"""Seconds to take in what has come next."""
_MOST_WAITING = 3


class Pace:
    def __init__(self) -> None:
        self._waiting: deque[Result] = deque(maxlen=_MOST_WAITING)
        self._ends = self._read_by = 0.0
        self._shown = 0
        self.result: Json | None = None
        """The one that is up now."""
        self.holding = False
        """Whether the AI should wait."""

    def add(self, results: Sequence[Result], entries: Sequence[Entry]) -> None:
        """Both are what one move has made public."""
        self._waiting += results
        if results:
            self._read_by = max(self._ends, now()) + sum(each.seconds for each in self._waiting) + _AFTER_A_RESULT
        elif entries:
            reading = _GLANCE_SECONDS + sum(len(str(each["text"]).split()) for each in entries) / _WORDS_A_SECOND
            latest = max(self._ends, now()) + sum(each.seconds for each in self._waiting) + _LONGEST_READ
            self._read_by = min(max(self._read_by, now()) + reading, latest)
        self.run()

    def run(self) -> None:
        if now() >= self._ends:
            self.result = None
            if self._waiting:
                result, self._shown = self._waiting.popleft(), self._shown + 1
                self.result = {**result.facts, "seconds": result.seconds, "number": self._shown}
                self._ends = now() + result.seconds
        self.holding = self.result is not None or now() < self._read_by

    def clear(self) -> None:
        self._waiting.clear()
        self._ends = self._read_by = 0
        self.run()

    def due(self) -> list[float]:
        return [self._ends] if self.result else [self._read_by] * self.holding
