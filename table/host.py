"""What each game brings to a table: its AI seats, and the classes that talk to its people."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, runtime_checkable

from numpy.random import Generator

from ..core.errors import UnknownBotError, WizardkitError, unknown_name
from ..core.settings import load_settings
from ..games.catalog import game_spec
from ..games.interface import Decision, Move, Setup
from ..narrator import SCRIPTED, Narrator, Usage
from ..prompts import Prompts
from .coaching import Coach
from .talk import Talk
from .world import World

if TYPE_CHECKING:
    from ..agents.bots import BotSpec
    from ..agents.interface import Agent
    from .presenter import Presenter

PERSON = "you"
DEFAULT_AI = "ai"
LANGUAGE_MODEL = "llm"

Narration = Mapping[str, Any] | None
"""Keywords for a table's `Narrator`, such as `base_url`, `style`, `lore` and `notify`."""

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


class Host(ABC):
    """Each game's table package names a subclass `HOST`, and each table makes one. It loads nothing until asked."""

    default_seats: ClassVar[tuple[str, ...]]
    presenter: "ClassVar[type[Presenter[Any]]]"
    coach: ClassVar[type[Coach[Any]] | None] = None
    talk: ClassVar[type[Talk] | None] = None
    narrated: ClassVar[bool] = True

    def __init__(self, seats: Sequence[str], seed: int, model: str | None = None, narration: Narration = None) -> None:
        self.watched, self.seed, self.model = PERSON in seats, seed, model
        self.usage = Usage()
        """Of every model at the table, so that they share one cap."""
        self.narration = {**(narration or {}), "usage": self.usage}
        self._prompts = Prompts(load_settings(prompts=self.narration.get("prompts")).prompts if self.talk else None)
        if self.talk:
            self._prompts.phrases(self.talk.lines_file)  # A broken file is refused before the game begins.

    @abstractmethod
    def agent(self, name: str) -> "Agent":
        """The AI for a seat with that name."""

    def agents(self, seats: Sequence[str]) -> "dict[int, Agent]":
        """An AI for every seat that is not a person's. It is asked again whenever a seat changes hands."""
        return {seat: self.agent(name) for seat, name in enumerate(seats) if name != PERSON}

    def adviser(self) -> "Agent":
        """Who gives people ideas."""
        return self.agent(DEFAULT_AI)

    def needs_model(self, view: Any, decision: Decision) -> bool:
        """Whether an AI's answer may be slow, and must wait its turn for a model that tables share."""
        return decision.prose

    def new_talk(self, setup: Setup) -> Talk | None:
        return self.talk(setup, self._prompts) if self.talk else None

    @property
    def world(self) -> World:
        return World(lore=self.narrator.lore, language=self.narrator.settings.language) if self.narrated else World()

    @cached_property
    def narrator(self) -> Narrator:
        """The table's one narrator. If its model fails, play goes on with scripted lines."""
        narrator = Narrator(self.model, seed=self.seed, keep_going=True, **self.narration)
        narrator.check_language()
        return narrator


class BotHost(Host):
    """For a game with bots. Any of them can take a seat, and the champion is the default and gives the hints."""

    default_seats = (PERSON, DEFAULT_AI)

    @abstractmethod
    def seated(self, bot: "BotSpec") -> "Agent": ...

    def agent(self, name: str) -> "Agent":
        try:
            return self.seated("champion" if name == DEFAULT_AI else name)
        except UnknownBotError as error:
            raise WizardkitError(f"{error} A seat can also be {PERSON} or {DEFAULT_AI}.") from error

    def adviser(self) -> "Agent":
        from ..agents.bots import sure_champion

        return self.seated(sure_champion(self.presenter.game))


class StoryHost(Host):
    """For a game of words. An AI keeps nothing between moves, so one plays every seat of the same name."""

    title: ClassVar[str]
    model_choices: ClassVar[tuple[str, ...]]
    """The kinds of decision, besides prose, that a model may be asked to make."""

    @abstractmethod
    def new_player(self, narrator: Narrator, *, any_model_chooses: bool) -> "Agent": ...

    def agents(self, seats: Sequence[str]) -> "dict[int, Agent]":
        for name in seats:
            if name not in (known := (PERSON, DEFAULT_AI, LANGUAGE_MODEL, "llm@MODEL")) and not name.startswith("llm@"):
                raise unknown_name(f"seat for {self.title}", name, known)
        self._any_llm = any(name.startswith(LANGUAGE_MODEL) for name in seats)
        return super().agents(seats)

    def agent(self, name: str) -> "Agent":
        if name not in self._players:
            narrator = self.narrator if name == DEFAULT_AI else self._narrator_for_llm(name.partition("@")[2])
            self._players[name] = self.new_player(narrator, any_model_chooses=name != DEFAULT_AI)
        return self._players[name]

    def needs_model(self, view: Any, decision: Decision) -> bool:
        may_choose = self._any_llm or self.narrator.models.may_be_capable
        return decision.prose or (may_choose and decision.kind in self.model_choices)

    @cached_property
    def _players(self) -> "dict[str, Agent]":
        return {}

    def _narrator_for_llm(self, model: str) -> Narrator:
        narrator = self.narrator.with_model(model, seed=self.seed) if model else self.narrator
        narrator.check_language()
        if narrator.settings.model == SCRIPTED:
            narrator.say_once("scripted is no model, so the llm seat is played by the code's tactics.")
        return narrator


def host_of(game: str) -> type[Host]:
    host: type[Host] = game_spec(game).load("terminal")
    return host


def people_in(seats: Sequence[str]) -> list[int]:
    return [seat for seat, name in enumerate(seats) if name == PERSON]
