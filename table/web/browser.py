"""One browser at a table, and what it has been sent so far."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from .clock import now
from .face import Json
from .feed import Feed
from .menu import HOST


@dataclass(eq=False)
class Browser:
    owner: str
    invite: str
    deliver: Callable[[str | None], None]
    """Takes a message, or None to hang up, from any thread."""
    seat: int | None = None
    """The one seat whose secrets it is shown."""
    results_seen: int = 0
    """How many the game had had when that seat's player took the device."""
    is_screen: bool = False
    """A shared screen plays no seat, whoever owns it."""
    next_table: str = ""
    """Where to go, if it is dismissed because its party has moved on."""
    may_return: bool = False
    """Whether, if it is dismissed, it should keep trying until the host opens the table again."""
    _sent: Json = field(default_factory=dict)
    _reading: tuple[Feed, int | None] | None = None
    _read: int = 0

    @property
    def is_host(self) -> bool:
        return self.owner == HOST

    def send(self, message: Json) -> None:
        self.deliver(json.dumps(message, separators=(",", ":")))

    def dismiss(self, reason: str) -> None:
        self.send({"closed": reason, "next": self.next_table, "retry": self.may_return})
        self.deliver(None)

    def forget(self) -> None:
        """Or its table's whole history would stay in memory until the next full garbage collection."""
        self._sent, self._reading = {}, None

    def update(self, state: Json, feed: Feed | None) -> None:
        """Send only what has changed, so that a move that is secret from this browser sends it nothing."""
        changes = _changes(state, self._sent)
        if "board" in changes:
            changes["board"] = _changes(state["board"], self._sent.get("board", {}))
        if changes.get("clocks"):
            changes["now"] = now()
        self._sent = state
        if feed is not None:
            if self._reading != (feed, self.seat):
                changes["feed"] = feed.read(self.seat)
            elif news := feed.read(self.seat, self._read):
                changes["news"] = news
            self._reading, self._read = (feed, self.seat), len(feed)
        if changes:
            self.send({"state": changes})


def _changes(new: Json, old: Json) -> Json:
    return {key: value for key, value in new.items() if key not in old or old[key] != value}
