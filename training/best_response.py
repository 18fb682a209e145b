"""Exact best responses in a small game for two, where one's gain is the other's loss.

The game is held in sequence form (Koller, Megiddo and von Stengel, 1996). A sequence is a seat's own choices so far,
and is named by the last of them. Sequence 0 is the one with no choices.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..games.engine import Integers

Numbers = NDArray[np.float64]


class Choice(NamedTuple):
    """An information set: all the positions that a seat cannot tell apart."""

    seat: int
    after: int
    """The sequence that leads to it."""
    actions: Sequence[int]
    sequences: slice
    """One for each action."""


class Endings(NamedTuple):
    """One row for each way that the game can go."""

    chances: Numbers
    """Of the cards falling that way."""
    sequences: Integers
    """A column for each seat."""
    rewards: Numbers
    """For seat 0."""


class Result(NamedTuple):
    wins: float
    losses: float
    reward: float


@dataclass
class Choices:
    """In the order that they were found, so that each comes after the one that leads to it."""

    found: dict[Hashable, Choice] = field(default_factory=dict)
    sequence_count: int = 1

    def add(self, seat: int, after: int, seen: Hashable, actions: Sequence[int]) -> Choice:
        """A seat remembers its own past, so `seen` need only hold what is new since its last choice."""
        if (key := (seat, after, seen)) not in self.found:
            first, self.sequence_count = self.sequence_count, self.sequence_count + len(actions)
            self.found[key] = Choice(seat, after, actions, slice(first, self.sequence_count))
        return self.found[key]


def best_response(choices: Choices, endings: Endings, policy: Sequence[Numbers]) -> Result:
    """How the best reply to `policy` does, taking each seat half the time.

    `policy` has the chance of each action, for every choice. The reward is the policy's exploitability.
    """
    followed = np.ones(choices.sequence_count)
    for choice, chances in zip(choices.found.values(), policy, strict=True):
        followed[choice.sequences] = followed[choice.after] * chances[choice.actions]
    totals = np.zeros(len(Result._fields))
    for seat, rewards in enumerate((endings.rewards, -endings.rewards)):
        met = endings.chances * followed[endings.sequences[:, 1 - seat]]
        parts = (rewards > 0, rewards < 0, rewards)
        worths = np.stack([np.bincount(endings.sequences[:, seat], met * part, len(followed)) for part in parts], 1)
        for choice in reversed(choices.found.values()):
            if choice.seat == seat:
                replies = worths[choice.sequences]
                worths[choice.after] += replies[replies[:, -1].argmax()]
        totals += worths[0] / 2
    return Result(*totals.tolist())
