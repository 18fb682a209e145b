"""Who is keeping the others waiting, and for how much longer. A device is absent if it is neither touched nor heard."""

from collections.abc import Collection

from ..loop import Loop
from .clock import Countdown
from .face import Json
from .seating import Seating

WARNING_SECONDS = 30


class Absences:
    """It counts by device, under the owner of its seats. Seats that have been freed count as one that is not here."""

    def __init__(self) -> None:
        self._waits: dict[str, tuple[Countdown, list[int]]] = {}
        self._patience = 0

    def heard_from(self, owner: str) -> None:
        self._waits.pop(owner, None)

    def clear(self) -> None:
        self._waits = {}

    def run(
        self, seating: Seating, loop: Loop, present: Collection[str], *, stopped: bool, excused: Collection[int]
    ) -> None:
        """The wait runs only while somebody else is kept waiting, so a game never plays itself over dinner."""
        earlier = self._waits if self._patience == seating.patience else {}
        self._waits, self._patience = {}, seating.patience
        if not seating.patience or seating.offer.communal:
            return
        asked: dict[str, list[int]] = {}
        for decision in loop.asked:
            if not (loop.is_open(decision) or decision.seat in excused):
                asked.setdefault(seating.places[decision.seat].owner, []).append(decision.seat)
        playing = {seating.places[seat].owner for seat in loop.table.people}.intersection(present)
        if not playing - asked.keys():
            return
        for owner, seats in asked.items():
            countdown = earlier[owner][0] if owner in earlier else Countdown(seating.patience)
            countdown.run(not stopped)
            self._waits[owner] = countdown, seats

    def overdue(self) -> str | None:
        return next((owner for owner, (countdown, _) in self._waits.items() if countdown.is_within(0)), None)

    def due(self) -> list[float]:
        return [
            countdown.ends - (0 if countdown.is_within(self._warning) else self._warning)
            for countdown, _ in self._waits.values()
            if countdown.ends is not None
        ]

    def shown(self) -> list[Json]:
        return [
            {"kind": "absence", "seat": seat, "ends": countdown.ends}
            for countdown, seats in self._waits.values()
            if countdown.is_within(self._warning)
            for seat in seats
        ]

    @property
    def _warning(self) -> float:
        return min(WARNING_SECONDS, self._patience * 2 / 3)
