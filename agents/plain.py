"""Seats for any game, from nothing but the `Game` interface."""

from typing import Any

from numpy.random import Generator

from ..games.catalog import game_spec
from ..games.interface import Decision, Move


class RandomAgent:
    def __init__(self, game: str) -> None:
        self._kind = game_spec(game).game_class

    def move(self, view: Any, decision: Decision, rng: Generator) -> Move:
        if decision.options:
            return decision.options[rng.integers(len(decision.options))]
        return self._kind.compose(view, decision, rng)


def public_parts(value: object) -> Any:
    """What an object of no known type holds."""
    if hasattr(value, "tolist"):  # from NumPy
        return value.tolist()
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    return {name: getattr(value, name) for name in names if not name.startswith("_")}
