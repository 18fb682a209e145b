"""What every reported interval shares."""

import math

Z_95 = 1.96
"""A 95% interval reaches this many standard errors to each side."""


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    rate, pull = wins / games, Z_95**2 / games
    centre = (rate + pull / 2) / (1 + pull)
    margin = Z_95 * math.sqrt(rate * (1 - rate) / games + pull / (4 * games)) / (1 + pull)
    return max(0.0, min(rate, centre - margin)), min(1.0, max(rate, centre + margin))
