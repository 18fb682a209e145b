"""Runs the two compiled bots, `random` and `heuristic`, without going back to Python between their moves."""

import numpy as np

from ...games.bidding import BiddingEngine
from ...games.bidding.state import NOBODY
from ...games.bidding.turn import answer, settle, waiting_seat
from ...games.bidding.view import View
from ...games.compiling import Records, compiled
from ...games.dice import random_bit
from ...games.engine import Integers
from ..interface import OUTSIDE, RANDOM, Lineup
from .heuristic import heuristic_action
from .valuing import WEIGHTS


def play_builtins(engine: BiddingEngine, states: Records, rows: Integers, lineup: Lineup, dice: Records) -> Integers:
    waiting = np.empty(len(rows), np.int64)
    weights = lineup.weights.view(WEIGHTS)
    _play_all(states, engine.rulebook.packed, rows, lineup.seating, lineup.kinds, weights, dice, waiting)
    return waiting


def heuristic_choice(view: View, weights: Records, dice: Records) -> int:
    return heuristic_action(view.table, view.secrets, view.rulebook.rules, weights.view(WEIGHTS)[0], dice[0])


def heuristic_advice(
    engine: BiddingEngine, states: Records, rows: Integers, seats: Integers, weights: Records, dice: Records
) -> Integers:
    actions = np.zeros(len(rows), np.int64)
    _advise_all(states, engine.rulebook.packed, rows, seats, weights.view(WEIGHTS), dice, actions)
    return actions


@compiled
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
        actions[index] = heuristic_action(game.table, game.secrets[seats[index]], packed[0], weights[0], dice[0])


@compiled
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
        seat = waiting_seat(game, rules)
        while seat != NOBODY and kinds[seating[row, seat]] != OUTSIDE:
            bot, secrets = seating[row, seat], game.secrets[seat]
            if kinds[bot] == RANDOM:
                action = random_bit(dice[row], secrets.legal)
            else:
                action = heuristic_action(game.table, secrets, rules, weights[bot, 0], dice[row])
            answer(game, rules, seat, action)
            settle(game, rules)
            seat = waiting_seat(game, rules)
        waiting[index] = seat
