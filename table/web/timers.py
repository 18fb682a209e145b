"""A game's own time limits, such as a minute for an insult."""

from collections.abc import Collection
from dataclasses import dataclass

from ...games.interface import Decision
from ..loop import Loop
from .clock import Countdown
from .face import Json

GRACE_SECONDS = 1.5
"""For a page that is awake to send the last few letters."""


@dataclass
class Timed:
    decision: Decision
    countdown: Countdown
    typed: str = ""
    """As the page last reported it."""
    seen: bool = False


class Timers:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._timed: dict[str, Timed] = {}

    def run(self, *, stopped: bool, in_line: Collection[int]) -> None:
        """The seats `in_line` are waiting for a device, or to be let in. A timer stops while the AI writes an idea."""
        loop, earlier, self._timed = self._loop, self._timed, {}
        for decision in loop.asked:
            if (seconds := loop.table.host.time_limit(loop.view(decision.seat), decision)) is not None:
                ticket, idea = loop.ticket(decision), loop.ideas.get(decision.seat)
                timed = self._timed[ticket] = earlier.get(ticket) or Timed(decision, Countdown(seconds))
                timed.seen |= decision.seat not in in_line
                timed.countdown.run(timed.seen and not stopped and (idea is None or idea.finished))

    def note(self, ticket: str, typed: str) -> None:
        if ticket in self._timed:
            self._timed[ticket].typed = typed

    def overdue(self) -> Timed | None:
        asked = set(map(self._loop.ticket, self._loop.asked))
        late = (each for ticket, each in self._timed.items() if ticket in asked)
        return next((each for each in late if each.countdown.is_within(-GRACE_SECONDS)), None)

    def due(self) -> list[float]:
        return [each.countdown.ends + GRACE_SECONDS for each in self._timed.values() if each.countdown.ends is not None]

    def shown(self) -> list[Json]:
        return [
            {"kind": "timer", "seat": each.decision.seat, "ends": each.countdown.ends, "left": each.countdown.left}
            for each in self._timed.values()
        ]
