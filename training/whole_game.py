"""Walking through every line of play in a small compiled game, so that a best response can be worked out."""

from collections.abc import Callable

import numpy as np

from ..agents.experience import Floats
from ..agents.interface import Bot, Builtin
from ..agents.networks import NetworkPolicy
from ..games.compiling import Records
from ..games.engine import Engine, Integers, Masks, Observations, as_bytes, copy_rows
from .best_response import Choices, Endings, Numbers, Result, best_response

Chances = Callable[[Observations, Masks], Numbers]


def chances_of(bot: Bot) -> Chances | None:
    """None for a bot that only shows its moves, and not how likely each was."""
    if isinstance(bot, NetworkPolicy):
        return lambda observations, masks: bot.weigh(observations, masks)[0].astype(np.float64)
    if isinstance(bot, Builtin) and bot.weights is None:
        return lambda _, masks: masks / masks.sum(axis=1, keepdims=True)
    return None


class WholeGame:
    """For a game with `deals` equally likely deals, and no chance after them."""

    def __init__(self, engine: Engine, deals: int) -> None:
        self._engine, self._choices = engine, Choices()
        self._seen: list[tuple[Observations, Masks]] = []
        walked = [ending for deal in _every_deal(engine, deals) for ending in self._walk(deal)]
        sequences, rewards = map(np.concatenate, zip(*walked, strict=True))
        self._endings = Endings(np.full(len(rewards), 1 / deals), sequences, rewards.astype(np.float64))

    def best_response(self, chances: Chances) -> Result:
        observations, masks = map(np.stack, zip(*self._seen, strict=True))
        return best_response(self._choices, self._endings, list(chances(observations, masks)))

    def _walk(self, states: Records) -> list[tuple[Integers, Floats]]:
        """All the positions that are so many actions deep are played at once."""
        engine, sequences, endings = self._engine, np.zeros((1, 2), np.int64), []
        while len(states):
            asked = engine.asked(states)
            over, rows = np.flatnonzero(~asked.any(axis=1)), np.flatnonzero(asked.any(axis=1))
            endings.append((sequences[over], engine.rewards(engine.standings(states, over).winners)[:, 0]))
            seats = asked[rows].argmax(axis=1)
            observations, masks = engine.observe(states, rows, seats)
            firsts = self._first_sequences(seats, sequences[rows, seats], observations, masks)
            parents, actions = masks.nonzero()
            children = np.arange(len(parents))
            states, sequences = copy_rows(states, rows[parents]), sequences[rows[parents]]
            sequences[children, seats[parents]] = firsts[parents] + masks.cumsum(axis=1)[parents, actions] - 1
            engine.act(states, children, seats[parents], actions.copy())
        return endings

    def _first_sequences(self, seats: Integers, after: Integers, observations: Observations, masks: Masks) -> Integers:
        firsts = []
        for row, key in enumerate(zip(seats.tolist(), after.tolist(), map(bytes, observations), strict=True)):
            if key not in self._choices.found:
                self._choices.add(*key, np.flatnonzero(masks[row]).tolist())
                self._seen.append((observations[row].copy(), masks[row].copy()))
            firsts.append(self._choices.found[key].sequences.start)
        return np.array(firsts, np.int64)


def _every_deal(engine: Engine, count: int) -> list[Records]:
    deals: dict[bytes, Records] = {}
    rng = np.random.default_rng(0)
    while len(deals) < count:
        state = engine.blank_states(1)
        engine.deal(state, np.zeros(1, np.int64), rng.integers(2**64, size=1, dtype=np.uint64))
        state["dice"] = 0
        deals[as_bytes(state).tobytes()] = state
    return list(deals.values())
