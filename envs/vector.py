"""The Gymnasium vector face: all the games step in one compiled call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..core.errors import WizardkitError
from ..games.engine import Integers, Masks, Observations
from .learners import Learners, check_render_mode, make_spaces, show
from .single import RENDERING


class WizardVectorEnv(VectorEnv[Any, Any, Any]):
    """A finished game restarts on the next step, whose action for it is ignored."""

    metadata = {**RENDERING, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, game: str, num_envs: int = 1, render_mode: str | None = None, **keywords: Any) -> None:
        self.num_envs, self.render_mode = num_envs, check_render_mode(render_mode)
        self._learners = Learners(game, num_envs, **keywords)
        self.encoding = self._learners.engine.encoding
        self.single_observation_space, self.single_action_space = make_spaces(self.encoding)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._ended = np.zeros(num_envs, np.bool_)
        self._masks = np.tile(np.arange(self.encoding.action_count) == 0, (num_envs, 1))

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        if seed is not None:
            if len(seed) != self.num_envs:
                raise WizardkitError(f"Give one seed, or one for each of {self.num_envs} games, not {len(seed)}.")
            self._learners.seed(seed)
        rows = self._learners.rows[(options or {}).get("reset_mask", slice(None))]
        self._learners.restart(rows)
        self._ended[rows] = False
        return self._look({})

    def step(self, actions: Integers) -> tuple[Observations, NDArray[np.float32], Masks, Masks, dict[str, Any]]:
        step = self._learners.step(actions, np.flatnonzero(~self._ended))
        if self._ended.any():
            self._learners.restart(np.flatnonzero(self._ended))
        played, self._ended = ~self._ended, step.terminated | step.truncated
        observations, info = self._look(
            {
                "illegal_action": step.illegal,
                "_illegal_action": played,
                "is_success": step.won,
                "_is_success": self._ended.copy(),
            }
        )
        return observations, step.rewards, step.terminated, step.truncated, info

    def action_masks(self) -> Masks:
        return self._masks.copy()

    def call(self, name: str) -> tuple[Any, ...]:
        """As in Gymnasium's own vector environments, for "action_masks" and "render"."""
        if name not in ("action_masks", "render"):
            raise AttributeError(f"The games share one environment, which has no {name!r} for each of them.")
        return tuple(self.action_masks() if name == "action_masks" else self.render() or ())

    def render(self) -> Any:
        frames = tuple(show(self._learners.describe(row), self.render_mode) for row in range(self.num_envs))
        return frames if self.render_mode == "ansi" else None

    def _look(self, info: dict[str, Any]) -> tuple[Observations, dict[str, Any]]:
        observations, self._masks = self._learners.observe()
        if self.render_mode == "human":
            self.render()
        return observations, {"action_mask": self._masks, "_action_mask": np.ones_like(self._ended), **info}
