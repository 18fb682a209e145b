"""Runs the two compiled bots, `random` and `heuristic`, without going back to Python between their moves."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..games.compiling import Record, Records
from ..games.dice import random_bit
from ..games.engine import EncodedView, Engine, Integers
from ..games.loops import compiled_with
from .interface import OUTSIDE, RANDOM, Lineup

Heuristic = Callable[[Record, Record, Record, Record, Record], int]
"""Compiled. It gives an action for the table, a seat's secrets, the rules, its weights and its dice."""

steps: Any = None
"""Each game's copy of a loop sees its own `Steps`, and its `heuristic`."""


class Builtins:
    def __init__(self, engine: type[Engine], heuristic: Heuristic, weights_type: np.dtype[Any]) -> None:
        self._heuristic, self._weights_type = heuristic, weights_type
        functions = {**engine.loops.steps._asdict(), "heuristic": heuristic}
        self._play_all = compiled_with(_play_all, heuristic.__module__, **functions)
        self._advise_all = compiled_with(_advise_all, heuristic.__module__, **functions)

    def play(self, engine: Engine, states: Records, rows: Integers, lineup: Lineup, dice: Records) -> Integers:
        """Play the games in `rows` until an OUTSIDE bot must move. Returns that seat, or -1 for a game that is over."""
        waiting, weights = np.empty(len(rows), np.int64), lineup.weights.view(self._weights_type)
        while True:
            self._play_all(states, engine.rulebook.packed, rows, lineup.seating, lineup.kinds, weights, dice, waiting)
            if not engine.hear_cases(states):
                return waiting

    def choice(self, view: EncodedView, weights: Records, dice: Records) -> int:
        """The heuristic's action for one view."""
        named = weights.view(self._weights_type)
        return self._heuristic(view.table, view.secrets, view.rulebook.rules, named[0], dice[0])

    def advice(
        self, engine: Engine, states: Records, rows: Integers, seats: Integers, weights: Records, dice: Records
    ) -> Integers:
        """The heuristic's action for some rows and seats, not played."""
        actions = np.zeros(len(rows), np.int64)
        self._advise_all(states, engine.rulebook.packed, rows, seats, weights.view(self._weights_type), dice, actions)
        return actions


def _advise_all(
    states: Records,
    packed: Records,
    rows: Integers,
    seats: Integers,
    weights: Records,
    dice: Records,
    actions: Integers,
) -> None:
    for index, row in enumerate(rows):
        game = states[row]
        actions[index] = steps.heuristic(game.table, game.secrets[seats[index]], packed[0], weights[0], dice[0])


def _play_all(
    states: Records,
    packed: Records,
    rows: Integers,
    seating: Integers,
    kinds: Integers,
    weights: Records,
    dice: Records,
    waiting: Integers,
) -> None:
    rules = packed[0]
    for index, row in enumerate(rows):
        game = states[row]
        seat = steps.waiting_seat(game, rules)
        while seat >= 0 and kinds[seating[row, seat]] != OUTSIDE:
            bot, secrets = seating[row, seat], game.secrets[seat]
            if kinds[bot] == RANDOM:
                action = random_bit(dice[row], secrets.legal)
            else:
                action = steps.heuristic(game.table, secrets, rules, weights[bot, 0], dice[row])
            steps.answer(game, rules, seat, action)
            steps.settle(game, rules)
            seat = steps.waiting_seat(game, rules)
        waiting[index] = seat
