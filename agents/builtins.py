"""Runs the two compiled bots, `random` and `heuristic`, without going back to Python between their moves."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np

from ..games.compiling import Record, Records
from ..games.dice import random_bit
from ..games.engine import EncodedView, Engine, Integers, Masks, Observations, Seeds, as_bytes, as_records
from ..games.loops import compiled_with

Heuristic = Callable[[Record, Record, Record, Record, Record], int]
"""Compiled. It gives an action for the table, a seat's secrets, the rules, its weights and its dice."""

steps: Any = None
"""Each game's copy of a loop sees its own `Steps`, and its `heuristic`."""

OUTSIDE, RANDOM, HEURISTIC = range(3)

DEALS_TRIED = 100
# An odd step: adding it over and over visits every 64-bit number before any repeats.
NEXT_GAME = np.uint64(0xD1342543DE82EF95)
_GAMES_KEPT_IN_CACHE = 64


class Lineup(NamedTuple):
    """Who sits where, in the form that compiled code reads."""

    seating: Integers
    """For each game and seat, a bot's number."""
    kinds: Integers
    """For each bot: RANDOM, HEURISTIC, or OUTSIDE if compiled code must stop and ask."""
    weights: Records


class Stepped(NamedTuple):
    """A batch after one step. The endings are those of the games that were played, even if they have restarted."""

    observations: Observations
    masks: Masks
    seats: Integers
    """Who is to act, or 0 in a game that is over."""
    illegal: Masks
    over: Masks
    capped: Masks
    results: Observations
    """For each seat, as `Engine.rewards` gives them. They are zeros until the game is over."""
    stuck: Masks
    """One flag: some game ended, deal after deal, before the caller could act."""

    @classmethod
    def blank(cls, engine: Engine, count: int) -> Self:
        illegal, over, capped = np.zeros((3, count), np.bool_)
        seats, results = np.empty(count, np.int64), np.zeros((count, engine.players), np.float32)
        return cls(*engine.encoding.blank(count), seats, illegal, over, capped, results, np.zeros(1, np.bool_))


class Builtins:
    def __init__(self, engine: type[Engine], heuristic: Heuristic, weights_type: np.dtype[Any]) -> None:
        self._heuristic, self._weights_type = heuristic, weights_type
        functions = {**engine.loops.steps._asdict(), "heuristic": heuristic}
        self._play_all = compiled_with(_play_all, heuristic.__module__, **functions)
        self._advise_all = compiled_with(_advise_all, heuristic.__module__, **functions)
        loops = {name: getattr(engine.loops, name) for name in ("deal", "act", "rank", "observe")}
        self._step_all = compiled_with(_step_all, heuristic.__module__, play=self._play_all, **loops)

    def play(self, engine: Engine, states: Records, rows: Integers, lineup: Lineup, dice: Records) -> Integers:
        """Play the games in `rows` until an OUTSIDE bot must move. Returns that seat, or -1 for a game that is over."""
        waiting, weights = np.empty(len(rows), np.int64), as_records(lineup.weights, self._weights_type)
        while True:
            self._play_all(states, engine.rulebook.packed, rows, lineup.seating, lineup.kinds, weights, dice, waiting)
            if not engine.hear_cases(states):
                return waiting

    def stepper(
        self,
        engine: Engine,
        states: Records,
        lineup: Lineup,
        dice: Records,
        seeds: Seeds,
        seats: Integers,
        actions: Integers,
        resting: Masks,
        at_once: bool,
        out: Stepped,
    ) -> Callable[[slice], None]:
        """A whole step, for any part of a batch, as one compiled call. Python's share of several would be large."""
        games = states, as_bytes(states), engine.rulebook.packed, np.arange(len(states))
        bots = lineup.seating, lineup.kinds, as_records(lineup.weights, self._weights_type), dice
        moves = seeds, seats, np.where(resting, -1, actions), resting, at_once, float(engine.draw_reward)
        spare = as_records(out.observations, engine.encoding.layout), np.empty(out.results.shape, np.bool_)
        return lambda part: self._step_all(part.start, part.stop, *games, *bots, *moves, *spare, *out)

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
        steps.fetch(states[rows[min(index + 1, len(rows) - 1)]], rules)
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


def _step_all(
    first: int,
    last: int,
    states: Records,
    raw: Records,
    packed: Records,
    everyone: Integers,
    seating: Integers,
    kinds: Integers,
    weights: Records,
    dice: Records,
    seeds: Seeds,
    movers: Integers,
    actions: Integers,
    resting: Masks,
    at_once: bool,
    draw_reward: float,
    named: Records,
    winners: Masks,
    observations: Observations,
    masks: Masks,
    seats: Integers,
    illegal: Masks,
    over: Masks,
    capped: Masks,
    results: Observations,
    stuck: Masks,
) -> None:
    for start in range(first, last, _GAMES_KEPT_IN_CACHE):
        part = slice(start, min(last, start + _GAMES_KEPT_IN_CACHE))
        rows = everyone[part]
        # Until the loop below, `illegal` holds the legal ones, and `results` the seats' progress.
        steps.act(states, packed, rows, movers[part], actions[part], illegal[part])
        steps.play(states, packed, rows, seating, kinds, weights, dice, seats[part])
        steps.rank(states, packed, rows, over[part], capped[part], winners[part], results[part])
        for row in rows:
            illegal[row] = not (illegal[row] or resting[row])
            over[row] &= not resting[row]
            capped[row] &= not resting[row]
            sharing = 0
            for seat in range(winners.shape[1]):
                sharing += winners[row, seat]
            for seat in range(winners.shape[1]):
                result = (draw_reward if sharing > 1 else 1) if winners[row, seat] else -1
                results[row, seat] = result if over[row] else 0
            if resting[row] or (at_once and (over[row] or illegal[row])):
                one = slice(row, row + 1)
                for _ in range(DEALS_TRIED):
                    for place in range(raw.shape[1]):
                        raw[row, place] = 0
                    steps.deal(states, packed, everyone[one], seeds[0][one])
                    dice[row].state = seeds[1, row]
                    seeds[0, row], seeds[1, row] = seeds[0, row] + NEXT_GAME, seeds[1, row] + NEXT_GAME
                    steps.play(states, packed, everyone[one], seating, kinds, weights, dice, seats[one])
                    if seats[row] >= 0:
                        break
                else:
                    stuck[0] = True
            seats[row] = max(0, seats[row])
        steps.observe(states, packed, rows, seats[part], observations[part], named[part], masks[part])
