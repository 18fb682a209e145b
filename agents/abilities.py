"""What an agent can do at a table besides `move`."""

from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable

from numpy.random import Generator

from ..games.interface import Decision, Move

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


@runtime_checkable
class Forgiven(Protocol):
    """An agent whose illegal moves are counted, where another's would stop the game."""

    def instead(self, view: Any, decision: Decision, rng: Generator) -> Move: ...
