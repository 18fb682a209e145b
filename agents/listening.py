"""What an AI has besides its view: the events that its seat has seen."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Self, TypeVar

from ..games.interface import Event, Setup, is_visible, still_standing

Player = TypeVar("Player")

Heard = Callable[[], Sequence[Event]]
"""The events that still count and that a seat may see. A long game has many, so they are gathered only if wanted."""


class Listener:
    heard: Heard = tuple
    table_rules: Setup | None = None
    """The players and options, if they are known. It never has the seed, which would give away the deal."""

    def having_heard(self, heard: Heard, setup: Setup | None = None) -> Self:
        """The same player for one move, which can be worked out on any thread while play goes on."""
        player = copy(self)
        player.heard, player.table_rules = heard, setup and Setup(setup.players, 0, dict(setup.options))
        return player


def heard_by(seat: int, events: Sequence[Event]) -> Heard:
    count = len(events)  # Events are only ever added.
    return lambda: [event for event in still_standing(events[:count]) if is_visible(event, [seat])]


def told(agent: Player, heard: Heard, setup: Setup | None) -> Player:
    """Any agent, ready for one move."""
    return agent.having_heard(heard, setup) if isinstance(agent, Listener) else agent
