"""What each game brings to a table: its AI seats, and its way of talking to people in a terminal."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar, Generic

from rich.console import RenderableType

from ..agents.interface import Agent
from ..games.catalog import game_class
from ..games.interface import Decision, Event, Move, Setup, ViewT

PERSON = "you"
DEFAULT_AI = "ai"


@dataclass(frozen=True)
class Aside:
    """An answer to a typed line that is not a move, such as a card's description."""

    reply: RenderableType


class Presenter(ABC, Generic[ViewT]):
    """Turns events and views into text, and typed lines into moves. It never sees the game itself."""

    help: ClassVar[str]

    def __init__(self, setup: Setup, seats: Sequence[str]) -> None:
        self.setup = setup
        self.seats = list(seats)

    @property
    def people(self) -> Collection[int]:
        return people_in(self.seats)

    @abstractmethod
    def name(self, seat: int) -> str: ...

    @abstractmethod
    def rules(self) -> str:
        """The rules in Markdown."""

    @abstractmethod
    def tell(self, event: Event) -> RenderableType | None:
        """Called once for each event, in order. A replay has nothing else to go on."""

    @abstractmethod
    def show(self, view: ViewT, decision: Decision) -> RenderableType:
        """What a person needs in order to decide, ending with the question."""

    @abstractmethod
    def read(self, line: str, view: ViewT, decision: Decision) -> Move | Aside:
        """The move that `line` means. One that means nothing raises `IllegalMoveError`, and is asked for again."""

    def already_chosen(self, view: ViewT, decision: Decision) -> Move | None:
        """The next move, if an earlier line held several."""
        return None


class Host(ABC):
    """Each game's table package has one, named `HOST`."""

    default_seats: ClassVar[tuple[str, ...]]
    presenter: ClassVar[type[Presenter[Any]]]

    @abstractmethod
    def agents(self, seats: Sequence[str], seed: int, model: str | None) -> dict[int, Agent]:
        """An AI for every seat that is not a person's."""


def host_of(game: str) -> Host:
    host: Host = import_module(f".{game_class(game).name}", __package__).HOST
    return host


def people_in(seats: Sequence[str]) -> list[int]:
    return [seat for seat, name in enumerate(seats) if name == PERSON]
