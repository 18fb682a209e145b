"""Measuring bots against each other, with every bot taking every seat on the same deals."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..agents.bots import BotSpec, load_bot
from ..agents.competitions import make_engine
from ..agents.interface import Bot, seed_bot
from ..agents.matches import Matches
from ..core.errors import WizardkitError
from ..games.engine import Engine, Integers, Masks

_GAMES_AT_ONCE = 1024
_Z_95 = 1.959964


@dataclass(frozen=True)
class BotResult:
    bot: str
    win_rate: float
    """Outright wins, as a share of all games."""
    low: float
    high: float
    """With `low`, the 95% Wilson interval."""


@dataclass(frozen=True)
class ArenaResult:
    games: int
    draw_rate: float
    first_seat_win_rate: float
    """The share of decided games won by the seat that went first."""
    results: list[BotResult]


def arena(
    game: str,
    bots: Sequence[BotSpec],
    *,
    games: int = 1000,
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    cards: str | os.PathLike[str] | None = None,
    progress: Callable[[int], None] | None = None,
) -> ArenaResult:
    """Play `games` games with one seat for each bot. `progress` is told how many are done."""
    if games < 1 or seed < 0:
        raise WizardkitError(f"The arena needs at least 1 game and a seed of 0 or more, not {games} and {seed}.")
    engine = make_engine(game, len(bots), rules, cards)
    loaded = [load_bot(game, bot) for bot in bots]
    for number, bot in enumerate(loaded):
        seed_bot(bot, seed, number)
    wins, first_seat_wins = np.zeros(len(bots), np.int64), 0
    for start in range(0, games, _GAMES_AT_ONCE):
        numbers = np.arange(start, min(games, start + _GAMES_AT_ONCE))
        seating, outright, starters = _play(engine, loaded, numbers, seed)
        wins += np.bincount(seating[outright], minlength=len(bots))
        first_seat_wins += int(outright[np.arange(len(numbers)), starters].sum())
        if progress:
            progress(int(numbers[-1]) + 1)
    decided = int(wins.sum())
    results = [
        BotResult(_name(bot), int(won) / games, *wilson_interval(int(won), games))
        for bot, won in zip(bots, wins, strict=True)
    ]
    return ArenaResult(games, (games - decided) / games, first_seat_wins / max(1, decided), results)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    rate, pull = wins / games, _Z_95**2 / games
    centre = (rate + pull / 2) / (1 + pull)
    margin = _Z_95 * math.sqrt(rate * (1 - rate) / games + pull / (4 * games)) / (1 + pull)
    return max(0.0, min(rate, centre - margin)), min(1.0, max(rate, centre + margin))


def _play(engine: Engine, bots: Sequence[Bot], numbers: Integers, seed: int) -> tuple[Integers, Masks, Integers]:
    """Game n plays deal n // players, with the bots moved round by n seats."""
    seating = (np.arange(engine.players) + numbers[:, None]) % engine.players
    deal_base, bot_base = np.random.SeedSequence(seed).generate_state(2, np.uint64)
    matches = Matches(engine, bots, seating)
    deals = (numbers // engine.players).astype(np.uint64)
    matches.deal(np.arange(len(numbers)), deal_base + deals, bot_base + numbers.astype(np.uint64))
    matches.advance()
    winners = engine.standings(matches.states).winners
    return seating, winners & (winners.sum(axis=1, keepdims=True) == 1), engine.starters(matches.states)


def _name(bot: BotSpec) -> str:
    return os.fspath(bot) if isinstance(bot, str | os.PathLike) else getattr(bot, "__name__", type(bot).__name__)
