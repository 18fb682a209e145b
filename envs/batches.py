"""A batch of games that are dealt, stepped and dealt again, each from its own series of seeds."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..agents.builtins import DEALS_TRIED, NEXT_GAME, Stepped
from ..agents.competitions import competition
from ..agents.matches import Matches
from ..core.cores import share_out, usable_cores
from ..core.errors import WizardkitError
from ..games.engine import Engine, Integers, Masks, Observations, as_bytes
from .starts import Start, Starts

_NO_CHOICE = "With these rules and cards, games end before the learner has a choice to make."


class Batch:
    """At first the caller has every seat."""

    def __init__(self, engine: Engine, count: int, threads: int | None = None) -> None:
        for name, number in (("The number of environments", count), ("threads", 1 if threads is None else threads)):
            if not (isinstance(number, int | np.integer) and number >= 1):
                raise WizardkitError(f"{name} must be at least 1, not {number!r:.40}.")
        self.engine, self.rows, self._threads = engine, np.arange(count), int(threads or usable_cores())
        self.matches = Matches(engine, [None], np.zeros((count, engine.players), np.int64))
        self.seeds = np.random.default_rng().integers(2**64, size=(2, count), dtype=np.uint64)
        """For each game's next deal, and for its bots."""

    @cached_property
    def _starts(self) -> Starts:
        return Starts(self.engine.name, self.engine.setup)

    def starts_from(self, options: Any, count: int = 1, also: Collection[str] = ()) -> list[Start] | None:
        return None if options is None else self._starts.read(options, count, also)

    def seeds_from(self, seed: Any) -> list[int | None]:
        """For each game, from a list of seeds, or from the first game's."""
        count = len(self.rows)
        seeds = list(range(seed, seed + count)) if isinstance(seed, int | np.integer) else seed
        if seeds is not None and not (hasattr(seeds, "__len__") and len(seeds) == count):
            given = len(seeds) if hasattr(seeds, "__len__") else repr(seeds)
            raise WizardkitError(f"Give one seed, or one for each of {count} games, not {given}.")
        return [None] * count if seeds is None else list(seeds)

    def seed(self, seeds: Sequence[int | None]) -> None:
        """One seed for each game, or None to carry on with its series."""
        for row, seed in enumerate(seeds):
            if seed is not None:
                self.seeds[:, row] = np.random.SeedSequence(seed).generate_state(2, np.uint64)

    def restart(self, rows: Integers, starts: Sequence[Start | None] | None = None) -> Integers:
        """Returns the caller's first seats. A game that ends before that, as when a rival falls, is dealt again.

        `starts` has an entry for every game in the batch.
        """
        waiting, unplayed = np.empty(len(rows), np.int64), np.arange(len(rows))
        for _ in range(DEALS_TRIED):
            self.matches.deal(rows[unplayed], *self.seeds[:, rows[unplayed]])
            for row in rows[unplayed] if starts else ():
                if starts and (start := starts[row]):
                    game = start.begin(np.random.default_rng(self.seeds[0, row]))
                    as_bytes(self.matches.states)[row] = as_bytes(self.engine.adopt(game))
            self.seeds[:, rows[unplayed]] += NEXT_GAME
            waiting[unplayed] = self.matches.advance(rows[unplayed])
            if not len(unplayed := unplayed[waiting[unplayed] < 0]):
                return waiting
        raise WizardkitError(
            "From that start, the game ends before the learner has a choice." if starts else _NO_CHOICE
        )

    def all_observations(self) -> Observations:
        count, players = len(self.rows), self.engine.players
        rows, seats = np.repeat(self.rows, players), np.tile(np.arange(players), count)
        return self.engine.observe(self.matches.states, rows, seats)[0].reshape(count, -1)

    def step(self, seats: Integers, actions: Integers, resting: Masks, at_once: bool = False) -> Stepped:
        """Play each action, and let the bots answer. The `resting` games restart instead.

        With `at_once`, so does a game as soon as it has ended or been given an illegal action.
        """
        engine, matches, count = self.engine, self.matches, len(self.rows)
        out = Stepped.blank(engine, count)
        if matches.all_compiled:
            games = engine, matches.states, matches.lineup, matches.dice, self.seeds
            step = competition(engine.name).builtins.stepper(*games, seats, actions, resting, at_once, out)
            share_out(step, count, self._threads)
            if out.stuck[0]:
                raise WizardkitError(_NO_CHOICE)
            return out
        rows = self.rows[~resting]
        out.illegal[rows] = ~engine.act(matches.states, rows, seats[rows], actions[rows])
        out.seats[rows] = matches.advance(rows).clip(0)
        out.over[rows], out.capped[rows], winners, _ = engine.standings(matches.states, rows)
        out.results[out.over] = engine.rewards(winners[out.over[rows]])
        if len(fresh := self.rows[resting | (out.over | out.illegal) & at_once]):
            out.seats[fresh] = self.restart(fresh)
        engine.observe(matches.states, self.rows, out.seats, (out.observations, out.masks))
        return out
