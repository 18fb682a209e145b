"""A game's events on their way to a screen: put into words once, with the table talk that follows, and then drawn."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from ..core.errors import WizardkitError
from ..core.text import printable
from ..games.interface import Event, ViewT, still_standing
from .coaching import Coach
from .commentary import Commentary, Player
from .host import PERSON, Host, people_in
from .lines import Line, as_lines
from .saves import DAMAGE, Header
from .world import describe_world

Drawn = TypeVar("Drawn")
ScreenT = TypeVar("ScreenT", bound="Screen[Any, Any]")


class Screen(ABC, Generic[ViewT, Drawn]):
    """Draws a game. It is given views and events, and never the game itself."""

    def __init__(self, host: Host, commentary: Commentary) -> None:
        self.host, self.setup, self.commentary, self.name = host, host.setup, commentary, commentary.name

    @cached_property
    def coach(self) -> Coach[ViewT]:
        assert self.host.coach, "Only for a game whose host has one."
        return self.host.coach(self.name)

    @abstractmethod
    def draw_line(self, line: Line) -> Drawn: ...

    def draw(self, event: Event, lines: list[Line]) -> list[Drawn]:
        """Called once for each event, in order, with the commentary on it. A replay has nothing else to go on."""
        return [self.draw_line(line) for line in lines]


class Teller(Generic[ScreenT]):
    def __init__(
        self, host: Host, header: Header, screen: type[ScreenT], seats: Sequence[str], player: Player = lambda seat: ""
    ) -> None:
        """`seats` and `player` are the `Commentary`'s."""
        self._host, self._header, self._screen_type, self._player = host, header, screen, player
        self.hushed = False
        """Whether table talk is left out."""
        self._start(seats)

    def tell(self, event: Event) -> list[Any]:
        """Called once for each event, in order. It returns what the screen has drawn."""
        self._told.append(event)
        if event["type"] == "retracted" and event.get("undo"):
            # A screen remembers what it has drawn, so after an undo a new one is told only what still stands.
            earlier = still_standing(self._told)
            self._start(self.screen.commentary.seats)
            for each in earlier:
                self.tell(each)
        try:
            event = _harmless(event)
            lines = self._about_the_table(event) or as_lines(self.screen.commentary.tell(event))
            for line in lines:
                line.facts.setdefault("seat", event.get("seat"))
            return [*self.screen.draw(event, lines), *map(self.screen.draw_line, self._table_talk(event))]
        except DAMAGE as error:
            raise WizardkitError(f"The save has a damaged event. Delete its line: {event!r:.120}") from error

    def _about_the_table(self, event: Event) -> list[Line]:
        match event["type"]:
            case "world":
                words = describe_world(event)
            case "retracted":
                words = f"(That {'move' if event.get('undo') else 'line'} is taken back.)"
            case "reseated":
                is_person = event["player"] == PERSON
                (self._people.add if is_person else self._people.discard)(event["seat"])
                words = f"Seat {event['seat'] + 1} is now " + ("a person's." if is_person else "the AI's.")
                if name := self._player(event["seat"]):
                    words = f"{name} has taken over from the AI." if is_person else f"The AI is playing for {name}."
            case _:
                return []
        return [Line(words, role="quiet")]

    def _table_talk(self, event: Event) -> list[Line]:
        if not (remark := self._talk and self._talk.hear(event, self._people)) or self.hushed:
            return []
        said = f"{remark.wizard}: “{remark.text}”"
        return [Line(said, role="quote cyan", kind="talk", seat=remark.seat, text=remark.text)]

    def _start(self, seats: Sequence[str]) -> None:
        host = self._host
        commentary = host.spec.subclass("commentary", Commentary)(host.setup, seats, self._player)
        self.screen = self._screen_type(host, commentary)
        self._talk = host.talk(host.setup, host.prompts) if host.talk else None
        self._people = set(people_in(self._header.seats))
        self._told: list[Event] = []


def _harmless(value: Any) -> Any:
    """A save may come from anywhere, so no text in it may drive the terminal."""
    if isinstance(value, dict):
        return {key: _harmless(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_harmless(part) for part in value]
    return printable(value) if isinstance(value, str) else value
