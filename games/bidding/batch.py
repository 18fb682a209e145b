"""The bidding game as an `Engine`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..compiling import Record, Records, compiled
from ..engine import Encoding, Engine, Integers, Masks, Observations, Seeds, Standings
from .actions import ACTION_COUNT, ACTION_SLICES, PASS, is_legal
from .observation import ENCODING_VERSION, LIMIT, OBSERVATION, observe
from .rulebook import Rulebook
from .seats import score
from .state import GAME, OVER
from .turn import answer, deal, settle
from .view import View
from .words import describe_view


class BiddingEngine(Engine):
    name = "bidding"
    encoding = Encoding(ENCODING_VERSION, OBSERVATION, LIMIT, ACTION_SLICES)

    def __init__(self, players: int = 2, options: Mapping[str, Any] | None = None, cards: Any = None) -> None:
        self.rulebook = Rulebook(players, options, cards)
        self.players = self.rulebook.players

    def blank_states(self, count: int) -> Records:
        return np.zeros(count, GAME)

    def deal(self, states: Records, rows: Integers, seeds: Seeds) -> None:
        states.view(np.uint8).reshape(len(states), -1)[rows] = 0
        _deal_all(states, self.rulebook.packed, rows, seeds)

    def observe(self, states: Records, rows: Integers, seats: Integers) -> tuple[Observations, Masks]:
        observations = np.empty((len(rows), self.encoding.observation_size), np.float32)
        masks = np.empty((len(rows), ACTION_COUNT), np.bool_)
        _observe_all(states, self.rulebook.packed, rows, seats, observations, observations.view(OBSERVATION), masks)
        return observations, masks

    def act(self, states: Records, rows: Integers, seats: Integers, actions: Integers) -> Masks:
        legal = np.empty(len(rows), np.bool_)
        _act_all(states, self.rulebook.packed, rows, seats, actions, legal)
        return legal

    def standings(self, states: Records, rows: Integers | None = None) -> Standings:
        rows = np.arange(len(states)) if rows is None else rows
        count, seats = len(rows), (len(rows), self.players)
        standings = Standings(
            np.empty(count, np.bool_), np.empty(count, np.bool_), np.empty(seats, np.bool_), np.empty(seats, np.float32)
        )
        _rank_all(states, rows, self.rulebook.packed, *standings)
        return standings

    def starters(self, states: Records) -> Integers:
        return np.array(states["table"]["starter"], np.int64)

    def describe(self, states: Records, row: int, seat: int) -> str:
        return describe_view(View(self.rulebook, states[row], seat))


@compiled
def _deal_all(states: Records, packed: Records, rows: Integers, seeds: Seeds) -> None:
    for index, row in enumerate(rows):
        states[row].dice.state = seeds[index]
        deal(states[row], packed[0])
        settle(states[row], packed[0])


@compiled
def _observe_all(
    states: Records, packed: Records, rows: Integers, seats: Integers, flat: Observations, named: Records, masks: Masks
) -> None:
    for index, row in enumerate(rows):
        # Clearing one row just before filling it keeps it in the processor's cache.
        for column in range(flat.shape[1]):
            flat[index, column] = 0
        secrets: Record = states[row].secrets[seats[index]]
        observe(states[row].table, secrets, packed[0], named[index, 0])
        legal = secrets.legal if secrets.legal else 1 << PASS
        for action in range(ACTION_COUNT):
            masks[index, action] = legal >> action & 1


@compiled
def _act_all(
    states: Records, packed: Records, rows: Integers, seats: Integers, actions: Integers, legal: Masks
) -> None:
    for index, row in enumerate(rows):
        legal[index] = is_legal(states[row].secrets[seats[index]], actions[index])
        if legal[index]:
            answer(states[row], packed[0], seats[index], actions[index])
            settle(states[row], packed[0])


@compiled
def _rank_all(
    states: Records, rows: Integers, packed: Records, over: Masks, capped: Masks, winners: Masks, progress: Observations
) -> None:
    for index, row in enumerate(rows):
        table = states[row].table
        over[index], capped[index] = table.phase == OVER, table.capped
        for seat in range(packed[0].players):
            winners[index, seat] = table.seats[seat].won
            progress[index, seat] = score(table.seats[seat]) / packed[0].fate_to_win
