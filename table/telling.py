"""A game's events as a terminal shows them, with the table talk that follows."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from ..core.errors import WizardkitError
from ..core.text import printable
from ..games.interface import Event, Setup, still_standing
from .host import PERSON, Host
from .table import DAMAGED_EVENT
from .world import describe_world


class Teller:
    def __init__(self, host: Host, setup: Setup, seats: Sequence[str]) -> None:
        self._host, self._setup = host, setup
        self.hushed = False
        self._start(seats)

    def tell(self, event: Event) -> RenderableType | None:
        """Called once for each event, in order."""
        self._told.append(event)
        if event["type"] == "retracted" and event.get("undo"):
            # A presenter remembers what it has told, so after an undo a new one is told only what still stands.
            earlier = still_standing(self._told)
            self._start(self.presenter.seats)
            for each in earlier:
                self.tell(each)
        try:
            if event["type"] == "world":
                return Text(describe_world(event), "dim")
            told = self.presenter.tell(harmless := _harmless(event))
            if event["type"] == "retracted":
                return Text(f"(That {'move' if event.get('undo') else 'line'} is taken back.)", "dim")
            if event["type"] == "reseated":
                player = "a person's" if event["player"] == PERSON else "the AI's"
                return Text(f"Seat {event['seat'] + 1} is now {player}.", "dim")
            remark = self.talk.hear(harmless, self.presenter.people) if self.talk else None
        except DAMAGED_EVENT as error:
            raise WizardkitError(f"The save has a damaged event. Delete its line: {event!r:.120}") from error
        if remark is None or self.hushed:
            return told
        said = Text(f"{remark.wizard}: “{remark.text}”", "italic cyan")
        return said if told is None else Group(told, said)

    def _start(self, seats: Sequence[str]) -> None:
        self.presenter = self._host.presenter(self._setup, seats)
        self.talk = self._host.new_talk(self._setup)
        self._told: list[Event] = []


def _harmless(value: Any) -> Any:
    """A save may come from anywhere, so no text in it may drive the terminal."""
    if isinstance(value, dict):
        return {key: _harmless(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_harmless(part) for part in value]
    return printable(value) if isinstance(value, str) else value
