"""Splitting many games into batches that give the same results on any worker, in any order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..agents.interface import Bot, Builtin, seed_bot
from ..agents.matches import Matches
from ..core.errors import WizardkitError
from ..games.engine import Engine, Integers
from .recording import Columns, RecordedMatches

MOST_GAMES = 10_000_000
_GAMES_IN_BATCH = 500


class Score(NamedTuple):
    wins: Integers
    """Outright, for each bot."""
    first_seat_wins: int
    counts: list[Counter[str]]
    """For each bot, whatever it counted in these games."""
    recorded: Columns | None = None


@dataclass(frozen=True)
class Batch:
    """Game n plays deal n // repeats, with the bots moved round by n seats."""

    engine: Engine
    bots: Sequence[Bot]
    numbers: range
    seed: int
    repeats: int
    records: bool = False

    def deal(self) -> Matches:
        players, numbers = self.engine.players, np.array(self.numbers, np.uint64)
        # A copy of one of our policies shares its network but not its random generator.
        bots = [copy(bot) if is_ours(bot) and callable(bot) else bot for bot in self.bots]
        for place, bot in enumerate(bots):
            seed_bot(bot, self.seed, place, self.numbers.start)
        matches = (RecordedMatches if self.records else Matches)(
            self.engine, bots, (np.arange(players) + np.array(self.numbers)[:, None]) % players % len(bots)
        )
        deal_base, bot_base = np.random.SeedSequence(self.seed).generate_state(2, np.uint64)
        matches.deal(np.arange(len(numbers)), deal_base + numbers // np.uint64(self.repeats), bot_base + numbers)
        return matches

    def play(self) -> Score:
        matches = self.deal()
        before = counts_of(matches.bots)
        matches.advance()
        outright = self.engine.standings(matches.states).outright
        first_seat_wins = outright[np.arange(len(outright)), matches.states["table"]["starter"]].sum()
        counts = [now - then for now, then in zip(counts_of(matches.bots), before, strict=True)]
        wins = np.bincount(matches.seating[outright], minlength=len(self.bots))
        recorded = matches.columns(self.numbers.start) if isinstance(matches, RecordedMatches) else None
        return Score(wins, int(first_seat_wins), counts, recorded)


def batches(engine: Engine, bots: Sequence[Bot], games: int, seed: int, repeats: int) -> Iterator[Batch]:
    """A bot that answers one decision at a time gains nothing from a big batch, which would only hide the progress."""
    if games > MOST_GAMES:
        raise WizardkitError(f"The limit is {MOST_GAMES:,} games. Ask for fewer.")
    size = _GAMES_IN_BATCH if all(isinstance(bot, Builtin) or callable(bot) for bot in bots) else engine.players
    return (
        Batch(engine, bots, range(start, min(games, start + size)), seed, repeats) for start in range(0, games, size)
    )


def is_ours(bot: Bot) -> bool:
    return type(bot).__module__.startswith("wizardkit.")


def can_share(engine: Engine, bots: Sequence[Bot]) -> bool:
    """Whether several threads may play with these at once. Users' code may not, and some of ours says so."""
    judged_by_model = getattr(engine.rulebook.options, "judge", None) == "narrator"
    return not judged_by_model and all(is_ours(bot) and not getattr(bot, "plays_alone", False) for bot in bots)


def counts_of(bots: Sequence[Bot | None]) -> list[Counter[str]]:
    return [Counter(getattr(bot, "counts", ()) if bot and is_ours(bot) else ()) for bot in bots]
