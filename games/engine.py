"""The face that a competitive game shows to environments, bots and arenas: many games at once, as arrays."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .compiling import Records
from .interface import Move

Observations = NDArray[np.float32]
Masks = NDArray[np.bool_]
Integers = NDArray[np.int64]
Seeds = NDArray[np.uint64]

_FLOAT_BYTES = 4


@dataclass(frozen=True)
class Encoding:
    """What the numbers in a game's observations and actions mean."""

    version: int
    layout: np.dtype[Any]
    """A structured type of floats: `observation.view(layout)` names every number."""
    limit: float
    actions: Mapping[str, slice]

    @cached_property
    def observation_size(self) -> int:
        return self.layout.itemsize // _FLOAT_BYTES

    @cached_property
    def action_count(self) -> int:
        return max(int(part.stop) for part in self.actions.values())

    @cached_property
    def slices(self) -> dict[str, slice]:
        return {name: self.locate(name) for name in self.layout.names or ()}

    def locate(self, *path: str) -> slice:
        """Where a named part lies: `locate("me", "lore")`. Inside a repeated part, it is the first one's."""
        part, start = self.layout, 0
        for name in path:
            part, offset = (part.base.fields or {})[name][:2]  # type: ignore[index]
            start += offset
        return slice(start // _FLOAT_BYTES, (start + part.itemsize) // _FLOAT_BYTES)


class Standings(NamedTuple):
    """One row for each game."""

    over: Masks
    capped: Masks
    winners: Masks
    """One column for each seat."""
    progress: NDArray[np.float32]
    """One column for each seat: its share of what it takes to win."""


class Engine(ABC):
    """The rules of one game, with its options and cards, applied to the `rows` of an array of states."""

    name: ClassVar[str]
    encoding: ClassVar[Encoding]
    draw_reward: ClassVar[float] = 0.0
    players: int

    @abstractmethod
    def __init__(self, players: int = 2, options: Mapping[str, Any] | None = None, cards: Any = None) -> None: ...

    @abstractmethod
    def blank_states(self, count: int) -> Records: ...

    @abstractmethod
    def deal(self, states: Records, rows: Integers, seeds: Seeds) -> None:
        """Start new games and run each to its first question."""

    @abstractmethod
    def observe(self, states: Records, rows: Integers, seats: Integers) -> tuple[Observations, Masks]:
        """What each seat sees and may do. A seat with no question may only pass, which is action 0."""

    @abstractmethod
    def act(self, states: Records, rows: Integers, seats: Integers, actions: Integers) -> Masks:
        """Play each legal action and run on to the next question. Returns which were legal; the rest change nothing."""

    @abstractmethod
    def standings(self, states: Records, rows: Integers | None = None) -> Standings:
        """Of every game, by default."""

    @abstractmethod
    def starters(self, states: Records) -> Integers:
        """The seat that went first in each game."""

    @abstractmethod
    def describe(self, states: Records, row: int, seat: int) -> str:
        """The seat's view of one game, as text."""


class EncodedView(Protocol):
    """A view that a policy can answer, one action at a time."""

    def encode(self) -> tuple[Observations, Masks]:
        """A batch of one."""

    def choose(self, action: int) -> Move | None:
        """The move that `action` completes, or None if the move needs more actions."""
