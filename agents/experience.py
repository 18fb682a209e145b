"""What a learner has played, and what is made of it. A game's own critic and the trainer both read these."""

from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ..games.compiling import Records
from ..games.engine import Engine, Integers, Masks, Observations

Floats = NDArray[np.float32]
Notes = NDArray[np.uint8]
OPEN, LAST = -1, -2


class Decisions(NamedTuple):
    """One row for each of the learner's decisions, in the order they were made."""

    observations: Observations
    masks: Masks
    actions: Integers
    log_chances: Floats
    values: Floats
    advice: Integers
    hidden_facts: Integers
    next_rows: Integers
    """The same seat's next decision. It is LAST if the game ended first, and OPEN until one or the other happens."""
    outcomes: Floats
    """For a LAST decision, the seat's reward and its final lead."""
    notes: Notes
    """Whatever the network's critic notes of the whole game, if it has one."""
    final_notes: Notes
    """For a LAST decision, the same once the game was over."""


class Review(NamedTuple):
    """What there is to learn from some `Decisions`. All but the last two have a row for each of them."""

    settled: Masks
    """The other rows must wait for more of their game."""
    advantages: Floats
    returns: Floats
    truths: Floats | Integers
    """For the network's `guess_loss`."""
    worths: Floats | None = None
    """Of every action, where that can be told. It is zeros where the advantage has to do."""
    positions: Floats | None = None
    """For a critic to learn from."""
    position_returns: Floats | None = None


class Critic(Protocol):
    """A part of a network that is shown the whole game, hidden cards and all. A bot never is, except in imagination."""

    note_size: int

    def note(self, engine: Engine, states: Records, rows: Integers, seats: Integers, rule_based: Masks) -> Notes:
        """`rule_based` marks games whose rivals are no networks. A position is worth more against those."""

    def chances(self, engine: Engine, states: Records, rows: Integers, seats: Integers) -> Floats:
        """Of winning, for games at the start of a turn."""


@runtime_checkable
class Reviewer(Protocol):
    """A network with a `critic`."""

    def review(self, decisions: Decisions, engine: Engine, shaping: float, decay: float) -> Review: ...


def expected_rewards(values: Floats) -> Floats:
    """The first column goes from the logit of the chance of winning to the reward that is expected."""
    return np.stack((np.tanh(values[:, 0] / 2), values[:, 1]), 1)
