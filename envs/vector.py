"""The Gymnasium vector face: all the games step in one compiled call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..core.errors import WizardkitError, unknown_name
from ..games.engine import Integers, Masks, Observations
from .learners import SETTINGS, Learners, Step
from .rendering import RENDERING, check_render_mode, show
from .spaces import make_spaces


class WizardVectorEnv(VectorEnv[Any, Any, Any]):
    """By default a finished game restarts on the next step, whose action for it is ignored."""

    metadata = {**RENDERING, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **keywords: Any,
    ) -> None:
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            raise unknown_name("autoreset_mode", str(autoreset_mode), (mode.value for mode in AutoresetMode)) from None
        self.metadata = {**RENDERING, "autoreset_mode": self.autoreset_mode}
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
        learners = self._learners
        starts, seeds = learners.starts_from(options, self.num_envs, also=["reset_mask"]), learners.seeds_from(seed)
        rows = learners.rows[(options or {}).get("reset_mask", slice(None))]
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        if seed is not None:
            chosen = set(rows.tolist())
            learners.seed([each if row in chosen else None for row, each in enumerate(seeds)])
        learners.restart(rows, starts)
        self._ended[rows] = False
        return self._look(*self._learners.observe(), {})

    def step(self, actions: Integers) -> tuple[Observations, NDArray[np.float32], Masks, Masks, dict[str, Any]]:
        if self.autoreset_mode is AutoresetMode.DISABLED and self._ended.any():
            raise WizardkitError('A game has ended. First call reset(options={"reset_mask": terminated | truncated}).')
        step = self._learners.play(actions, self._ended)
        played, ended = ~self._ended, step.terminated | step.truncated
        if self.autoreset_mode is AutoresetMode.SAME_STEP and ended.any():
            none = np.zeros_like(ended)
            info = _outcomes(none, ~ended, none.copy(), none) | self._restart_at_once(step, ended)
        else:
            info, self._ended = _outcomes(step.illegal, played, step.won, ended), ended
        observations, info = self._look(step.observations, step.masks, info)
        return observations, step.rewards, step.terminated, step.truncated, info

    def action_masks(self) -> Masks:
        return self._masks.copy()

    def call(self, name: str) -> tuple[Any, ...]:
        """As in Gymnasium's own vector environments, for "action_masks", "render" and the keywords."""
        if name in SETTINGS:
            return tuple(self._learners.settings[name])
        if name not in ("action_masks", "render"):
            raise AttributeError(f"The games share one environment, which has no {name!r} for each of them.")
        return tuple(self.action_masks() if name == "action_masks" else self.render() or ())

    get_attr = call

    def set_attr(self, name: str, values: Any) -> None:
        """A list or tuple has a value for each game. Anything else is for them all."""
        values = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(values) != self.num_envs:
            raise WizardkitError(f"Give one value, or one for each of {self.num_envs} games, not {len(values)}.")
        self._learners.change(name, dict(enumerate(values)))

    def render(self) -> Any:
        frames = tuple(show(self._learners.describe(row), self.render_mode) for row in range(self.num_envs))
        return frames if self.render_mode == "ansi" else None

    def _restart_at_once(self, step: Step, ended: Masks) -> dict[str, Any]:
        """Returns how those games ended, as Gymnasium's own vector environments tell it."""
        rows = np.flatnonzero(ended)
        last, masks = np.full(self.num_envs, None, object), np.zeros_like(self._masks)
        observations, masks[rows] = self._learners.restart_after(step, rows)
        for row, observation in zip(rows, observations, strict=True):
            last[row] = observation
        outcomes = _outcomes(step.illegal, ended.copy(), step.won, ended)
        info = {"action_mask": masks, "_action_mask": ended.copy(), **outcomes}
        return {"final_obs": last, "_final_obs": ended.copy(), "final_info": info, "_final_info": ended.copy()}

    def _look(
        self, observations: Observations, masks: Masks, info: dict[str, Any]
    ) -> tuple[Observations, dict[str, Any]]:
        self._masks = masks
        if self.render_mode == "human":
            self.render()
        return observations, {"action_mask": self._masks, "_action_mask": np.ones_like(self._ended), **info}


def _outcomes(illegal: Masks, played: Masks, won: Masks, ended: Masks) -> dict[str, Any]:
    return {"illegal_action": illegal, "_illegal_action": played, "is_success": won, "_is_success": ended.copy()}
