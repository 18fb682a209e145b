"""The Gymnasium face: one game."""

from typing import Any

import gymnasium
import numpy as np

from ..games.engine import Masks, Observations
from .learners import SETTINGS, Learners
from .rendering import RENDERING, check_render_mode, show
from .spaces import make_spaces


class WizardEnv(gymnasium.Env[Any, Any]):
    metadata = RENDERING

    def __init__(self, game: str, render_mode: str | None = None, **keywords: Any) -> None:
        self.metadata = dict(RENDERING)  # Some versions of Gymnasium's vector environments write in it.
        self.render_mode = check_render_mode(render_mode)
        self._learners = Learners(game, 1, **keywords)
        self.encoding = self._learners.engine.encoding
        self.observation_space, self.action_space = make_spaces(self.encoding)
        self._mask: Masks = np.arange(self.encoding.action_count) == 0
        self._ended: tuple[bool, bool] | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        starts = self._learners.starts_from(options)
        super().reset(seed=seed)
        self._learners.seed([seed])
        self._learners.restart(self._learners.rows, starts)
        self._ended = None
        return self._look(*self._learners.observe()), {"action_mask": self.action_masks()}

    def step(self, action: np.int64 | int) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        if self._ended:
            observation = self._look(*self._learners.observe())
            return observation, 0.0, *self._ended, {"action_mask": self.action_masks(), "illegal_action": False}
        step = self._learners.play(action)
        reward, terminated, truncated = float(step.rewards[0]), bool(step.terminated[0]), bool(step.truncated[0])
        observation = self._look(step.observations, step.masks)
        info = {"action_mask": self.action_masks(), "illegal_action": bool(step.illegal[0])}
        if terminated or truncated:
            self._ended = terminated, truncated
            info["is_success"] = bool(step.won[0])
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> Masks:
        return self._mask.copy()

    def render(self) -> Any:
        return show(self._learners.describe(0), self.render_mode)

    def _look(self, observations: Observations, masks: Masks) -> Observations:
        self._mask = masks[0]
        if self.render_mode == "human":
            self.render()
        return observations.reshape(-1)


def _setting(name: str) -> property:
    return property(
        lambda env: env._learners.settings[name][0], lambda env, value: env._learners.change(name, {0: value})
    )


# As attributes, they are within reach of `set_wrapper_attr` and of any vector environment's `set_attr`.
for _name in SETTINGS:
    setattr(WizardEnv, _name, _setting(_name))
