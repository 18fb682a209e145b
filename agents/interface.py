"""What can fill a seat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.errors import WizardkitError
from ..games.engine import Masks, Observations
from ..games.interface import Decision, Move


@runtime_checkable
class Agent(Protocol):
    """An AI in a seat at a table, in any game. It answers the same decisions as a person, from the same view."""

    def move(self, view: Any, decision: Decision, rng: np.random.Generator) -> Move: ...


Policy: TypeAlias = Callable[[Observations, Masks], ArrayLike]
"""One action for each row of a batch. If it has a `seed(number)` method, that is called whenever games are seeded."""


@dataclass(frozen=True, eq=False)
class Builtin:
    """A bot compiled together with the rules: the heuristic with these weights, or random play with none."""

    weights: NDArray[np.float64] | None = None


Bot: TypeAlias = Builtin | Policy | Agent

UNKNOWN = -1


def ask(agent: Agent, view: Any, decision: Decision, rng: np.random.Generator) -> Move:
    """The agent's move as plain JSON. A view is full of NumPy's numbers, so they get into moves."""
    return _plain(call_bot(agent.move, f"{type(agent).__name__}.move", view=view, decision=decision, rng=rng))


def call_bot(method: Callable[..., Any], name: str, **arguments: Any) -> Any:
    """The arguments go by position. Their names are for the message, if the method does not take them."""
    try:
        return method(*arguments.values())
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise  # from inside the bot, whose author needs the traceback
        raise WizardkitError(f"The bot {name} must take ({', '.join(arguments)}): {error}.") from error


def _plain(move: Any) -> Any:
    if isinstance(move, np.ndarray | np.generic):
        return move.tolist()
    if isinstance(move, dict):
        return {key: _plain(part) for key, part in move.items()}
    return list(map(_plain, move)) if isinstance(move, list | tuple) else move


def seed_bot(bot: Bot | None, seed: int, *numbers: int) -> None:
    """The bot gets a hash of `seed`, because the seed itself would give away the deal."""
    if callable(reseed := getattr(bot, "seed", None)):
        reseed(int(np.random.SeedSequence(seed, spawn_key=numbers or [0]).generate_state(1)[0]))
