"""What has happened so far, in entries that a page can draw. Each seat reads only its own secrets."""

from collections.abc import Iterable

from ...core.errors import WizardkitError
from ...games.interface import Event, is_visible, still_standing
from ..commentary import Player
from ..host import DEFAULT_AI
from ..table import Table
from ..telling import Teller
from .face import Entry, Face

LENGTH = 300
"""The entries that a page is sent when it arrives."""


class Feed:
    def __init__(self, table: Table, player: Player) -> None:
        # Every browser reads the same entries, so no seat is called "You".
        face, seats = table.host.spec.subclass("web", Face), [DEFAULT_AI] * len(table.seats)
        self._teller = Teller(table.host, table.header, face, seats, player)
        self.face = self._teller.screen
        self._told: list[tuple[Event, Entry]] = []
        self.add(still_standing(table.events))

    def __len__(self) -> int:
        return len(self._told)

    def add(self, events: Iterable[Event]) -> None:
        try:
            self._told += [(event, entry) for event in events for entry in self._teller.tell(event)]
        except WizardkitError as error:  # It quotes the event, which may be a secret.
            raise WizardkitError("The save has a damaged event. `wizardkit replay` will show which.") from error

    def read(self, seat: int | None, start: int = 0) -> list[Entry]:
        seats = () if seat is None else (seat,)
        return [entry for event, entry in self._told[start:] if is_visible(event, seats)][-LENGTH:]
