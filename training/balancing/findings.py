"""From the facts of many games to rates and worths, each with a 95% interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...core.statistics import Z_95, wilson_interval
from .study import Facts

_ROWS_AT_ONCE = 4096
# A difference counts when it is both beyond chance and big enough for players to notice.
_NOTICEABLE_RATE = 0.02
_NOTICEABLE_LENGTH = 0.05
_SURE = 3.0  # standard errors, since a report makes dozens of comparisons


class Rate(NamedTuple):
    name: str
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Piece:
    """Cards that do the same thing."""

    names: list[str]
    does: str
    price: float | None
    worth: float
    """What being dealt it, in place of an average one, adds to the chance of winning."""
    margin: float


@dataclass(frozen=True)
class Variation:
    rules: str
    games: int
    length: float
    first_seat: float
    draws: float
    changes: list[str]
    """What differs from the main games by more than chance."""


def rate(name: str, hits: np.ndarray) -> Rate:
    if not hits.size:
        return Rate(name, 0.0, 0.0, 1.0)
    return Rate(name, float(hits.mean()), *wilson_interval(int(hits.sum()), hits.size))


def by_seat(facts: Facts) -> list[Rate]:
    """As shares of the decided games."""
    decided = facts["won"].any(axis=1)
    won, places = facts["won"][decided], facts["places"][decided]
    return [rate(f"Seat {place + 1}", won[places == place]) for place in range(won.shape[1])]


def by_wizard(facts: Facts, names: Sequence[str]) -> list[Rate]:
    return [rate(name, facts["won"][facts["wizards"] == number]) for number, name in enumerate(names)]


def by_piece(facts: Facts, pieces: Sequence[tuple[str, str]], wizards: int) -> list[Piece]:
    """The deal is random, so a regression of winning on the cards dealt measures cause and not just company."""
    kinds = {does: number for number, does in enumerate(dict.fromkeys(does for _, does in pieces))}
    kind_of = np.array([kinds[does] for _, does in pieces])
    columns = kind_of[facts["dealt"]]
    if wizards:
        columns = np.concatenate((columns, len(kinds) + facts["wizards"][:, :, None]), axis=2)
    worths, covariance = _regress(columns, facts["won"], len(kinds) + wizards)
    shares = np.bincount(kind_of) / len(kind_of)
    beside_average = np.eye(len(kinds)) - shares
    covariance = beside_average @ covariance[: len(kinds), : len(kinds)] @ beside_average.T
    worths, margins = beside_average @ worths[: len(kinds)], Z_95 * np.sqrt(covariance.diagonal().clip(min=0))
    sold = kind_of[facts["priced"]]
    totals, sales = np.bincount(sold, facts["prices"], len(kinds)), np.bincount(sold, minlength=len(kinds))
    found = [
        Piece(
            list(dict.fromkeys(name for name, its in pieces if its == does)),
            does,
            float(totals[kind] / sales[kind]) if sales[kind] else None,
            float(worths[kind]),
            float(margins[kind]),
        )
        for does, kind in kinds.items()
    ]
    return sorted(found, key=lambda piece: -piece.worth)


def compare(name: str, facts: Facts, usual: Facts, wizards: Sequence[str]) -> Variation:
    lengths, usual_lengths = facts["lengths"].astype(float), usual["lengths"].astype(float)
    gap = lengths.mean() - usual_lengths.mean()
    error = np.sqrt(lengths.var() / len(lengths) + usual_lengths.var() / len(usual_lengths))
    changes = []
    if abs(gap) > max(_SURE * error, _NOTICEABLE_LENGTH * usual_lengths.mean()):
        changes.append(f"games are {abs(gap) / max(1, usual_lengths.mean()):.0%} {'longer' if gap > 0 else 'shorter'}")
    now, before = (_rates_to_compare(each, wizards) for each in (facts, usual))
    for new, old in zip(now, before, strict=True):
        error = np.hypot(new.high - new.low, old.high - old.low) / (2 * Z_95)
        if abs(new.rate - old.rate) > max(_SURE * error, _NOTICEABLE_RATE):
            changes.append(f"{new.name} {new.rate:.0%}, against {old.rate:.0%}")
    return Variation(name, len(lengths), float(lengths.mean()), now[0].rate, now[1].rate, changes)


def _rates_to_compare(facts: Facts, wizards: Sequence[str]) -> list[Rate]:
    first_seat = by_seat(facts)[0]._replace(name="the first seat wins")
    each_wizard = [each._replace(name=f"{each.name} wins") for each in by_wizard(facts, wizards)]
    return [first_seat, rate("draws are", facts["won"].sum(axis=1) == 0), *each_wizard]


def _regress(columns: np.ndarray, won: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    """Least squares of each seat's result on what it holds, less the mean of what its rivals hold."""
    games, players = won.shape
    results = won - won.mean(axis=1, keepdims=True)
    gram, moments = np.zeros((width, width)), np.zeros(width)
    for part in np.array_split(np.arange(games), -(-games // _ROWS_AT_ONCE)):
        held = np.zeros((len(part) * players, width))
        np.add.at(held, (np.arange(len(held))[:, None], columns[part].reshape(len(held), -1)), 1)
        held = held.reshape(len(part), players, width)
        edges = (held - (held.sum(axis=1, keepdims=True) - held) / (players - 1)).reshape(-1, width)
        gram, moments = gram + edges.T @ edges, moments + edges.T @ results[part].ravel()
    # A whisker of ridge settles what no game can tell apart, and leaves a wide interval for a card never dealt.
    inverse = np.linalg.inv(gram + 1e-3 * np.eye(width))
    worths = inverse @ moments
    # One seat's result in each game follows from the others'.
    freedom = max(1, games * (players - 1) - width)
    variance = max((np.square(results).sum() - worths @ moments) / freedom, 0.25 if games < 2 * width else 0)
    return worths, variance * inverse
