"""What has happened so far, in entries that a page can draw. Each seat reads only its own secrets."""

from collections.abc import Iterable
from typing import Any

from ...core.errors import WizardkitError
from ...games.interface import Event, is_visible, still_standing
from ..host import PERSON, people_in
from ..table import DAMAGED_EVENT, Table
from ..world import describe_world
from .faces.base import Entry, Face, remarks

LENGTH = 300
"""The entries that a page is sent when it arrives."""


class Feed:
    def __init__(self, face: Face[Any], table: Table) -> None:
        self._face, self._people = face, set(people_in(table.header.seats))
        self._talk = table.host.new_talk(table.game.setup)
        self._told: list[tuple[Event, Entry]] = []
        self.add(still_standing(table.events))

    def __len__(self) -> int:
        return len(self._told)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            try:
                self._told += [(event, entry) for entry in self._entries(event)]
            except DAMAGED_EVENT as error:
                raise WizardkitError("The save has a damaged event. `wizardkit replay` will show which.") from error

    def _entries(self, event: Event) -> list[Entry]:
        if event["type"] == "world":
            return remarks(describe_world(event), event)
        return [*self._face.tell(event), *self._remarks(event)]

    def _remarks(self, event: Event) -> list[Entry]:
        if event["type"] == "reseated":
            (self._people.add if event["player"] == PERSON else self._people.discard)(event["seat"])
        remark = self._talk.hear(event, self._people) if self._talk else None
        return [{"kind": "talk", "seat": remark.seat, "text": remark.text}] if remark else []

    def read(self, seat: int | None, start: int = 0) -> list[Entry]:
        seats = () if seat is None else (seat,)
        return [entry for event, entry in self._told[start:] if is_visible(event, seats)][-LENGTH:]
