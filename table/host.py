"""What each game brings to a table: its AI seats, and its way of talking to people in a terminal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, runtime_checkable

from numpy.random import Generator
from rich.console import RenderableType
from rich.text import Text

from ..games.catalog import game_class
from ..games.interface import Decision, Event, Move, Setup, ViewT
from .coaching import Coach
from .talk import Talk

if TYPE_CHECKING:
    from ..agents.interface import Agent
    from ..narrator import Narrator

PERSON = "you"
DEFAULT_AI = "ai"

Show = Callable[[str], None]
"""Given the whole of a line so far, each time it grows."""


@runtime_checkable
class Speaker(Protocol):
    """An agent that can answer `prose` decisions in front of an audience."""

    def speak(self, view: Any, decision: Decision, rng: Generator, show: Show | None = None, take: int = 0) -> Move:
        """`take` counts the earlier tries that the table turned down."""


@runtime_checkable
class Preparer(Protocol):
    """An agent that works on its slow moves ahead of time, in the background."""

    def look_ahead(self, view: Any) -> None:
        """Given each of its seats' views whenever the game has moved on. It must return at once."""

    def hurry(self, hurried: bool) -> None:
        """In a hurry, it answers with whatever it has ready. Any thread may call this."""

    def rest(self) -> None:
        """Drop the work that has not begun."""


@runtime_checkable
class Adviser(Protocol):
    """An agent that can suggest a move to suit a person's wish, such as the cards to use."""

    def suggest(self, view: Any, decision: Decision, wish: Any, take: int) -> Move: ...


@dataclass(frozen=True)
class Aside:
    """An answer to a typed line that is not a move, such as a card's description."""

    reply: RenderableType


@dataclass(frozen=True)
class AskForIdea:
    """An answer to a typed line that asks the AI to suggest the move."""

    wish: Any = None
    """For an `Adviser`."""


class Presenter(ABC, Generic[ViewT]):
    """Turns events and views into text, and typed lines into moves. It never sees the game itself."""

    help: str
    keeps_secrets: ClassVar[bool] = True
    """Whether the screen must be cleared when the keyboard is passed from one person to another."""
    has_prose: ClassVar[bool] = False
    """Whether the game has lines said aloud."""
    has_last_word: ClassVar[bool] = False
    """Whether people may take an AI's line back, with retell, edit and mine. Unless set, it follows `has_prose`."""
    plays_to_the_room: ClassVar[bool] = False
    """Whether people who share a keyboard all watch the screen between their secret turns."""
    skippable: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that a person may leave to the AI with `skip`, until they have one of another kind."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "has_prose" in vars(cls) and "has_last_word" not in vars(cls):
            cls.has_last_word = cls.has_prose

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
    def read(self, line: str, view: ViewT, decision: Decision) -> Move | Aside | AskForIdea:
        """The move that `line` means. One that means nothing raises `IllegalMoveError`, and is asked for again."""

    def already_chosen(self, view: ViewT, decision: Decision) -> Move | None:
        """The next move, if an earlier line held several."""
        return None

    def command(self, line: str, view: ViewT) -> Move | Aside | None:
        """What `line` means if it is one of the game's commands for any moment, such as a look at the score."""
        return None

    def words(self, move: Move) -> str:
        """A prose move's text, for a person to edit."""
        return str(move)

    def draft(self, move: Move) -> RenderableType:
        """A prose move that has been suggested and not yet made."""
        return Text(self.words(move))

    def starts_with_idea(self, decision: Decision) -> bool:
        """Whether a person is shown the AI's draft without asking for it."""
        return False

    def pauses_after(self, event: Event) -> bool:
        """Whether people get a chance to answer this part of an AI's move before an AI speaks again."""
        return False

    def time_limit(self, view: ViewT, decision: Decision) -> float | None:
        """The seconds that a person has to answer, if a timer is running."""
        return None

    def out_of_time(self, line: str, view: ViewT, decision: Decision) -> Move:
        """The move that is made when the timer runs out with `line` typed."""
        return decision.options[0]


class Host(ABC):
    """Each game's table package has one, named `HOST`. Each table gets its own, from `host_of`."""

    default_seats: ClassVar[tuple[str, ...]]
    presenter: ClassVar[type[Presenter[Any]]]
    coach: ClassVar[type[Coach[Any]] | None] = None
    talk: ClassVar[type[Talk] | None] = None

    def __init__(self, narration: Mapping[str, Any] | None = None) -> None:
        """`narration` holds keywords for the table's `Narrator`, such as `base_url`, `style` and `notify`."""
        self._narration = dict(narration or {})
        self._narrator: Narrator | None = None

    @abstractmethod
    def agents(self, seats: Sequence[str], seed: int, model: str | None) -> "dict[int, Agent]":
        """An AI for every seat that is not a person's. It is asked again whenever a seat changes hands."""

    def adviser(self, seat: int, players: int, seed: int, model: str | None) -> "Agent":
        """Who gives a person in `seat` ideas: by default, the AI that would sit there."""
        return self.agents([DEFAULT_AI if each == seat else PERSON for each in range(players)], seed, model)[seat]

    def narrator(self, seed: int, model: str | None) -> "Narrator":
        """The table's one narrator. If its model fails, play goes on with scripted lines."""
        from ..narrator import Narrator

        self._narrator = self._narrator or Narrator(model, seed=seed, keep_going=True, **self._narration)
        return self._narrator


def host_of(game: str, narration: Mapping[str, Any] | None = None) -> Host:
    host: Host = import_module(f".{game_class(game).name}", __package__).HOST
    return type(host)(narration)


def people_in(seats: Sequence[str]) -> list[int]:
    return [seat for seat, name in enumerate(seats) if name == PERSON]
