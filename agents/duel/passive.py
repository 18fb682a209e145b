"""Two bots that wait for a stalemate, to show whether the rules let waiting pay."""

import numpy as np

from ...games.duel.actions import PASS
from ...games.duel.batch import DuelEngine
from ...games.engine import Integers, Masks, Observations
from ..competitions import Competition

_OWN_TURN = DuelEngine.encoding.locate("question").start


def always_passes(observations: Observations, masks: Masks) -> Integers:
    """It casts nothing, takes every spell and refuses every Breather."""
    return np.full(len(masks), PASS)


class NeverOpens:
    """It passes each of its own turns, and otherwise makes the champion's likeliest choice."""

    def __init__(self, contest: Competition) -> None:
        self._champion = contest.champion("champion-v2")

    def __call__(self, observations: Observations, masks: Masks) -> Integers:
        answers = self._champion.weigh(observations, masks)[0].argmax(axis=1)
        return np.where(observations[:, _OWN_TURN] == 1, PASS, answers)
