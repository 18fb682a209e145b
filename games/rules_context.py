"""What the rules of a game in plain Python are written with: seeded chance, and the events of the move in hand."""

from collections.abc import Iterable
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from .interface import Event


class _Counted(Protocol):
    shuffles: int


StateT = TypeVar("StateT", bound=_Counted)
Thing = TypeVar("Thing")


class RulesContext(Generic[StateT]):
    """A subclass is a dataclass with these fields. The seed and `state.shuffles` are the whole random generator."""

    seed: int
    state: StateT
    events: list[Event]

    def announce(self, type: str, **facts: Any) -> None:
        self.events.append(event := {"type": type, **facts})
        self.remember(event)

    def remember(self, event: Event) -> None:
        """Keep whatever a save leaves out of its snapshots and rebuilds from its events."""

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def random(self) -> Random:
        self.state.shuffles += 1
        return Random(f"{self.seed}/{self.state.shuffles}")

    def shuffled(self, things: Iterable[Thing]) -> list[Thing]:
        mixed = list(things)
        self.random().shuffle(mixed)
        return mixed
