"""What every game's face offers. Like a terminal's presenter, it is given views and events, never the game's state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, Generic

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from ....core.errors import IllegalMoveError, WizardkitError
from ....games.interface import Decision, Event, Move, Setup, ViewT
from ...coaching import Coach
from ...host import DEFAULT_AI, host_of

Json = dict[str, Any]
Entry = Json
"""A part of the feed. It has a "kind" and a "text", and whatever else its game's page draws."""


class Face(ABC, Generic[ViewT]):
    def __init__(self, game: str, setup: Setup, player: Callable[[int], str]) -> None:
        """`player` gives the name of the person in a seat, if it has one."""
        self.setup, self.player = setup, player
        self.presenter = host_of(game).presenter(setup, [DEFAULT_AI] * setup.players)

    @abstractmethod
    def board(self, view: ViewT, pending: Sequence[Decision]) -> Json:
        """What is face up, always with the same keys. Everyone is sent it, so any seat's view must give the same."""

    @abstractmethod
    def hand(self, view: ViewT) -> Json:
        """What only this seat is shown."""

    @abstractmethod
    def ask(self, view: ViewT, decision: Decision) -> Json:
        """The "question", and whatever else it takes to answer it."""

    @abstractmethod
    def tell(self, event: Event) -> list[Entry]:
        """Called once for each event that stands, in order."""

    @abstractmethod
    def idea(self, view: ViewT, decision: Decision, move: Move) -> Json:
        """The "text" of a suggested move."""

    @abstractmethod
    def composed(self, view: ViewT, decision: Decision, move: Move) -> Move:
        """A move that a browser made up, once it is known to claim nothing that a person could not."""

    def waiting_for(self, view: ViewT, pending: Sequence[Decision]) -> list[int]:
        """The seats that everyone may know to be deciding."""
        return [decision.seat for decision in pending]

    def has_ideas(self, decision: Decision) -> bool:
        return True

    def pauses_after(self, event: Event) -> bool:
        """Whether the next AI line waits for a tap."""
        return False

    def is_aloud(self, decision: Decision) -> bool:
        """Whether the whole table watches an AI's line being written."""
        return decision.prose

    def stretch(self, view: ViewT, decision: Decision) -> object:
        """What the decisions that one tap can play have in common. None if this is not one of them."""
        return None

    def sensible_move(self, view: ViewT, decision: Decision) -> Move:
        """The next move of a stretch."""
        raise IllegalMoveError("That move is yours to make.")

    def house_rule(self, move: Move) -> Move:
        """As `composed`, for a move that can be made at any time."""
        raise IllegalMoveError("This game has nothing to overrule.")

    def story(self, save: Path, form: str) -> str:
        raise WizardkitError("Only the College tells a story.")


class CoachedFace(Face[ViewT]):
    """For a game whose wizards are named in its first event, and whose hints come with a reason."""

    coach: type[Coach[ViewT]]

    def __init__(self, game: str, setup: Setup, player: Callable[[int], str]) -> None:
        super().__init__(game, setup, player)
        self._wizards = [""] * setup.players
        self._coach = self.coach(self._name)

    def idea(self, view: ViewT, decision: Decision, move: Move) -> Json:
        said = self._coach.say(view, decision, move)
        return {"text": f"{said}.", "why": self._coach.why(view, decision, move), "move": move}

    def _name(self, seat: int) -> str:
        return self.player(seat) or self._wizards[seat]


def with_keys(move: Move, allowed: Collection[str]) -> Json:
    """A record with only these keys, and no further record under "text": that is where an author could be forged."""
    if not isinstance(move, dict) or not move.keys() <= set(allowed) or not isinstance(move.get("text", ""), str):
        raise IllegalMoveError("That is not a move that the table offers now.")
    return move


def remarks(told: RenderableType | None, event: Event) -> list[Entry]:
    """What a terminal's commentary says, as plain lines, so that the two never word an event differently."""
    return [{"kind": "remark", "text": line, "seat": event.get("seat")} for line in _lines(told) if line]


def _lines(told: RenderableType | None) -> Iterator[str]:
    if isinstance(told, Group):
        for part in told.renderables:
            yield from _lines(part)
    elif isinstance(told, Padding):
        yield from _lines(told.renderable)
    elif isinstance(told, Text | str):
        yield str(told).strip()
