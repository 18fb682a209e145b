"""Many games at once, with the caller in every seat."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..agents.competitions import make_engine
from ..core.errors import IllegalMoveError, WizardkitError
from ..games.engine import Integers, Masks, Observations
from .batches import Batch
from .learners import Forfeits, as_actions
from .spaces import make_spaces, state_space


class SelfPlayStep(NamedTuple):
    """A row for each game. One that is `done` has restarted: its rewards are the old game's, and the rest the new's."""

    observations: Observations
    """As the seat to act sees the game."""
    masks: Masks
    seats: Integers
    rewards: NDArray[np.float32]
    """A column for each seat."""
    done: Masks


class SelfPlayEnv:
    def __init__(
        self,
        game: str,
        n: int,
        *,
        players: int = 2,
        strict: bool = False,
        rules: Mapping[str, Any] | None = None,
        cards: str | PathLike[str] | None = None,
        judge: str | None = None,
        model: str | None = None,
        threads: int | None = None,
    ) -> None:
        engine = make_engine(game, players, rules, cards, judge, model)
        self._batch, self._forfeits, self._strict = Batch(engine, n, threads), Forfeits(), strict
        self.num_envs, self.players, self.encoding = n, players, engine.encoding
        self.single_observation_space, self.single_action_space = make_spaces(self.encoding)
        self.state_space = state_space(self.encoding, players)
        self._seats: Integers | None = None
        self._nobody = np.zeros(n, np.bool_)

    def reset(
        self, seed: int | Sequence[int | None] | None = None, options: Mapping[str, Any] | None = None
    ) -> SelfPlayStep:
        """As in a vector environment, game i takes `seed + i`, and `options` hold only for these first games."""
        batch = self._batch
        starts = batch.starts_from(options, self.num_envs)
        batch.seed(batch.seeds_from(seed))
        self._seats = batch.restart(batch.rows, starts)
        seen = batch.engine.observe(batch.matches.states, batch.rows, self._seats)
        rewards = np.zeros((self.num_envs, self.players), np.float32)
        return SelfPlayStep(*seen, self._seats.copy(), rewards, self._nobody.copy())

    def step(self, actions: ArrayLike) -> SelfPlayStep:
        """An illegal action ends its game, and costs that seat 1."""
        batch, seats, chosen = self._batch, self._acting(), as_actions(actions, self.num_envs)
        if self._strict:
            legal = batch.matches.states["secrets"]["legal"][batch.rows, seats]
            for row in np.flatnonzero((chosen < 0) | (legal >> chosen.clip(0, 63) & 1 == 0)):
                raise IllegalMoveError(
                    f"Action {chosen[row]} is illegal in game {row}. Choose one that its mask allows."
                )
        out = batch.step(seats, chosen, self._nobody, at_once=True)
        self._seats, done = out.seats.copy(), out.over | out.illegal
        if forfeits := int(np.count_nonzero(out.illegal)):
            out.results[out.illegal, seats[out.illegal]] = -1
        self._forfeits.count(int(np.count_nonzero(done)), forfeits)
        return SelfPlayStep(out.observations, out.masks, out.seats, out.results, done)

    def state(self) -> Observations:
        """For a central critic: in each game, every seat's observation, one after another."""
        self._acting()
        return self._batch.all_observations()

    def view(self, game: int) -> Any:
        """The view of the seat that is to act in one of the games."""
        return self._batch.engine.view(self._batch.matches.states, game, int(self._acting()[game]))

    def close(self) -> None:
        pass

    def _acting(self) -> Integers:
        if self._seats is None:
            raise WizardkitError("Call reset() first.")
        return self._seats
