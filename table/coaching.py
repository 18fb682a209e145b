"""What a game brings for hints and reviews."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic

from ..games.interface import Decision, Move, ViewT


class Coach(ABC, Generic[ViewT]):
    """Puts a move into plain words. It is given only the seat's view, so it can give nothing away."""

    def __init__(self, name: Callable[[int], str]) -> None:
        self.name = name

    @abstractmethod
    def say(self, view: ViewT, decision: Decision, move: Move) -> str:
        """As an instruction, with no full stop."""

    @abstractmethod
    def why(self, view: ViewT, decision: Decision, move: Move) -> str:
        """What speaks for the move, from the facts of the position."""

    def why_rather(self, view: ViewT, decision: Decision, move: Move, other: Move) -> str:
        """What speaks for `move` over `other`."""
        return self.why(view, decision, move)

    @abstractmethod
    def situation(self, view: ViewT, decision: Decision) -> str:
        """Enough to call the moment back to mind."""
