"""The compiled loops over many games, written once. Each game gets its own copies, which call its own rules."""

from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from .compiling import Record, Records, compiled
from .processor import prefetch

Observations = NDArray[np.float32]
Masks = NDArray[np.bool_]
Integers = NDArray[np.int64]
Seeds = NDArray[np.uint64]
Loop = Callable[..., None]


@compiled
def _fetch_the_start(game: Record, rules: Record) -> None:
    prefetch(game, 0, 512)


class Steps(NamedTuple):
    """A game's compiled functions. Their records are a whole game and its packed rules, unless others are named."""

    deal: Callable[[Record, Record], None]
    """Into a game that is all zeros but for its dice."""
    settle: Callable[[Record, Record], None]
    """Run on to the next question."""
    waiting_seat: Callable[[Record, Record], int]
    """The first player with a question, or -1."""
    is_legal: Callable[[Record, int], bool]
    """For a seat's secrets and an action."""
    answer: Callable[[Record, Record, int, int], None]
    """For a seat and a legal action."""
    observe: Callable[[Record, Record, Record, Record], None]
    """From the table, a seat's secrets and the rules, into an observation."""
    imagine: Callable[[Record, Record, int], None]
    """Make up what a seat cannot see."""
    ending: Callable[[Record], tuple[bool, bool]]
    """Whether the table's game is over, and whether by the turn limit."""
    standing: Callable[[Record, Record, int], tuple[bool, float]]
    """From the table and the rules, whether a seat has won, and its share of what that takes."""
    fetch: Callable[[Record, Record], None] = _fetch_the_start
    """Prefetch the busiest parts of a game. A big batch outgrows the cache, so loops ask for the next game early."""


steps = cast(Steps, None)
"""Each game's copy of a loop sees its own."""


def compiled_with(loop: Loop, home: str, **functions: Callable[..., Any]) -> Loop:
    """A compiled copy of `loop` in which `steps` holds these functions. It is cached as part of the module `home`.

    Numba would never find a closure in its cache, nor a function that is passed as an argument.
    """
    namespace = ModuleType(f"{home}.steps")
    vars(namespace).update(functions)
    return compiled(FunctionType(loop.__code__, loop.__globals__ | {"__name__": home, "steps": namespace}))


class Loops:
    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self.deal, self.observe, self.act, self.rank, self.imagine = (
            compiled_with(loop, steps.deal.__module__, **steps._asdict())
            for loop in (_deal_all, _observe_all, _act_all, _rank_all, _imagine_all)
        )


def _deal_all(states: Records, packed: Records, rows: Integers, seeds: Seeds) -> None:
    for index, row in enumerate(rows):
        states[row].dice.state = seeds[index]
        steps.deal(states[row], packed[0])
        steps.settle(states[row], packed[0])


def _observe_all(
    states: Records, packed: Records, rows: Integers, seats: Integers, flat: Observations, named: Records, masks: Masks
) -> None:
    for index, row in enumerate(rows):
        steps.fetch(states[rows[min(index + 1, len(rows) - 1)]], packed[0])
        # Clearing one row just before filling it keeps it in the processor's cache.
        for column in range(flat.shape[1]):
            flat[index, column] = 0
        secrets: Record = states[row].secrets[seats[index]]
        steps.observe(states[row].table, secrets, packed[0], named[index, 0])
        legal = secrets.legal if secrets.legal else 1  # Action 0 is a pass.
        for action in range(masks.shape[1]):
            masks[index, action] = legal >> action & 1


def _act_all(
    states: Records, packed: Records, rows: Integers, seats: Integers, actions: Integers, legal: Masks
) -> None:
    for index, row in enumerate(rows):
        steps.fetch(states[rows[min(index + 1, len(rows) - 1)]], packed[0])
        legal[index] = steps.is_legal(states[row].secrets[seats[index]], actions[index])
        if legal[index]:
            steps.answer(states[row], packed[0], seats[index], actions[index])
            steps.settle(states[row], packed[0])


def _rank_all(
    states: Records, packed: Records, rows: Integers, over: Masks, capped: Masks, winners: Masks, progress: Observations
) -> None:
    for index, row in enumerate(rows):
        over[index], capped[index] = steps.ending(states[row].table)
        for seat in range(winners.shape[1]):
            winners[index, seat], progress[index, seat] = steps.standing(states[row].table, packed[0], seat)


def _imagine_all(states: Records, packed: Records, seat: int, seeds: Seeds) -> None:
    for row in range(len(states)):
        states[row].dice.state = seeds[row]
        steps.imagine(states[row], packed[0], seat)
