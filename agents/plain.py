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
