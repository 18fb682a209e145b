"""A random generator (SplitMix64) small enough to live inside a game's state."""

import numpy as np

from .compiling import Record, compiled, record

DICE = record(state=np.uint64)


@compiled
def roll(dice: Record) -> np.uint64:
    """64 random bits."""
    dice.state += np.uint64(0x9E3779B97F4A7C15)
    bits = np.uint64(dice.state)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@compiled
def below(dice: Record, limit: int) -> int:
    """A whole number from 0 up to, but not including, `limit`."""
    return int(np.int64(((roll(dice) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)))


@compiled
def uniform(dice: Record) -> float:
    return float(roll(dice) >> np.uint64(11)) / 2.0**53


@compiled
def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@compiled
def random_bit(dice: Record, bits: int) -> int:
    """The place of one of the bits that are set."""
    for _ in range(below(dice, count_bits(bits))):
        bits &= bits - 1
    return count_bits((bits & -bits) - 1)


def spread_seed(*seed: int) -> np.uint64:
    """A generator's first state. Near seeds give unrelated states."""
    return np.uint64(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
