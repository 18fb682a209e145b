"""Elo-scale ratings with intervals."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_ELO_PER_LOGIT = 400 / math.log(10)
_RESAMPLES = 1000
_NEWTON_STEPS = 25


class Meeting(NamedTuple):
    """The games between one set of bots."""

    bots: Sequence[int]
    wins: Sequence[int]
    draws: int


def ratings(meetings: Sequence[Meeting], count: int) -> list[tuple[float, float, float]]:
    """For each bot, its Bradley-Terry rating and the ends of a 95% interval. The ratings average 0.

    A draw is shared out, and every bot is given half a win at each table, so that one that never wins has a rating.
    The interval is from a Bayesian bootstrap.
    """
    rng, shares = np.random.default_rng(0), []
    for meeting in meetings:
        seen = np.array([*(wins + 0.5 for wins in meeting.wins), meeting.draws])
        outcomes = np.vstack((seen, rng.gamma(seen, size=(_RESAMPLES, len(seen)))))
        shares.append(outcomes[:, :-1] + outcomes[:, -1:] / len(meeting.bots))
    strengths = np.zeros((1 + _RESAMPLES, count))
    for _ in range(_NEWTON_STEPS):
        slope, curvature = np.zeros_like(strengths), np.ones((len(strengths), count, count))
        for meeting, won in zip(meetings, shares, strict=True):
            bots, games = np.array(meeting.bots), won.sum(axis=1, keepdims=True)
            chances = np.exp(strengths[:, bots])
            chances /= chances.sum(axis=1, keepdims=True)
            slope[:, bots] += won - games * chances
            curvature[:, bots[:, None], bots] += (games * chances)[:, :, None] * (np.eye(len(bots)) - chances[:, None])
        strengths += np.linalg.solve(curvature, slope[:, :, None])[:, :, 0].clip(-1, 1)
    elo = _ELO_PER_LOGIT * (strengths - strengths.mean(axis=1, keepdims=True))
    low, high = np.percentile(elo[1:], [2.5, 97.5], axis=0)
    columns = np.round([elo[0], np.minimum(low, elo[0]), np.maximum(high, elo[0])], 1).tolist()
    return list(zip(*columns, strict=True))
