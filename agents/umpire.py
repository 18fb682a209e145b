"""Who runs a game that has no table: it gives the rulings that no player should, and says what a seat has earned."""

from collections.abc import Sequence
from typing import Any, ClassVar

from numpy.random import Generator

from ..core.errors import WizardkitError
from ..games.interface import Decision, Event, Move, Setup
from ..narrator import Narrator
from .interface import Agent
from .listening import Listener, told


class Umpire(Listener):
    """Each game has its own. As it stands, it makes no moves, and pays 1 for a win and -1 for a loss."""

    own_players: ClassVar[tuple[str, ...]] = ()
    """The names of opponents that are the game's own AI, and no bot."""
    draw_reward = 0.0

    def __init__(self, narrator: Narrator, setup: Setup, learner: int | None = None) -> None:
        """`learner` is the seat that is paid, if any is."""
        self.narrator, self.setup, self.learner = narrator, setup, learner

    def player(self, name: str) -> Agent:
        raise NotImplementedError

    def look_at(self, opening: Any) -> None:
        """The learner's first view, since a game that starts from a position may have no past events."""

    def answers(self, decision: Decision) -> bool:
        """Whether the decision is the umpire's, whoever has the seat."""
        return False

    def move(self, view: Any, decision: Decision, rng: Generator) -> Move:
        raise NotImplementedError

    def is_out(self, events: Sequence[Event]) -> bool:
        """Whether the learner can earn no more, though the game goes on."""
        return False

    def earned(self, events: Sequence[Event]) -> float:
        """The learner's rewards so far, added up."""
        if not events or events[-1]["type"] != "end":
            return 0.0
        if not isinstance(winners := events[-1].get("winners"), list | tuple):
            raise WizardkitError('The game has ended with no "winners", so there is no reward to give.')
        return 1.0 if self.has_won(events) else -1.0 if winners and self.learner not in winners else self.draw_reward

    def has_won(self, events: Sequence[Event]) -> bool:
        return bool(events) and events[-1]["type"] == "end" and list(events[-1].get("winners", ())) == [self.learner]


class StoryUmpire(Umpire):
    """For a game of words. Its own AI takes the seats, as at a table, and makes the umpire's moves."""

    own_players = ("ai", "llm")

    def __init__(self, narrator: Narrator, setup: Setup, learner: int | None = None) -> None:
        super().__init__(narrator, setup, learner)
        self._players: dict[str, Agent] = {}

    def new_player(self, *, any_model_chooses: bool) -> Agent:
        raise NotImplementedError

    def player(self, name: str) -> Agent:
        if name not in self._players:
            self._players[name] = self.new_player(any_model_chooses=name == "llm")
            # It loads models in the background, and the caller could not safely import transformers meanwhile.
            self.narrator.prepare().join()
        return self._players[name]

    def move(self, view: Any, decision: Decision, rng: Generator) -> Move:
        return told(self.player("ai"), self.heard, self.setup).move(view, decision, rng)
