"""The server's time. Every timer at a table runs here, so none stops when a phone sleeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from threading import Timer
from time import monotonic

from .threads import Wake


def now() -> float:
    return monotonic()


@dataclass
class Countdown:
    left: float
    """In seconds, when it last stopped."""
    ends: float | None = None
    """None while it is stopped."""

    def run(self, running: bool = True) -> None:
        if running and self.ends is None:
            self.ends = now() + self.left
        elif not running and self.ends is not None:
            self.left, self.ends = self.ends - now(), None

    def is_within(self, seconds: float) -> bool:
        """Of its end. A negative number is so long after it."""
        return self.ends is not None and now() >= self.ends - seconds


class Alarm:
    """Wakes a table when something is next due."""

    def __init__(self, wake: Wake) -> None:
        self._wake = wake
        self._timer: Timer | None = None

    def set(self, times: Iterable[float]) -> None:
        """For the earliest of these, in place of any before. With none, it is off."""
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if (earliest := min(times, default=None)) is not None:
            self._timer = Timer(earliest - now(), self._wake)
            self._timer.daemon = True
            self._timer.start()
