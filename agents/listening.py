"""What the AI in a game of words has besides its view: the events that its seat has seen."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Self

from ..games.interface import Event

Heard = Callable[[], Sequence[Event]]
"""The events that still count and that a seat may see. A long game has many, so they are gathered only if wanted."""


class Listener:
    heard: Heard = tuple

    def having_heard(self, heard: Heard) -> Self:
        """The same player for one move, which can be worked out on any thread while play goes on."""
        player = copy(self)
        player.heard = heard
        return player
