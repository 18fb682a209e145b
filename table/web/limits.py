"""How much one browser may ask of the server."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 32_768
    card_bytes: int = 16 * 2**20
    messages_per_second: float = 20
    message_burst: int = 60
    requests_per_second: float = 50
    """From one address, or one visitor to the proxy. Opening a socket counts as a request."""
    request_burst: int = 500
    tables: int = 100
    browsers_per_table: int = 32
    backlog: int = 200
    """Messages that may wait for a browser that has stopped reading, before it is dropped."""
    hello_seconds: float = 10
    linger_seconds: float = 20
    idle_seconds: float = 300
    """How long a table with no browsers keeps its save open."""


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: int, clock: Callable[[], float] = monotonic) -> None:
        self._per_second, self._burst, self._clock = per_second, burst, clock
        self._left, self._checked = float(burst), clock()

    def spend(self) -> bool:
        now = self._clock()
        self._left, self._checked = min(self._burst, self._left + (now - self._checked) * self._per_second), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed
