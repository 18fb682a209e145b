"""The stable-baselines3 face: a native `VecEnv` that MaskablePPO takes as it is."""

import time
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from ..core.errors import WizardkitError
from ..games.engine import Masks, Observations
from .learners import SETTINGS, Learners
from .rendering import RENDERING, check_render_mode, show
from .spaces import make_spaces


class WizardVecEnv(VecEnv):
    """A finished game restarts at once. Its info holds the episode's statistics, so no `VecMonitor` is needed."""

    def __init__(self, game: str, n_envs: int, render_mode: str | None = None, **keywords: Any) -> None:
        self.render_mode = check_render_mode(render_mode)
        self.learners = Learners(game, n_envs, **keywords)
        self.encoding = self.learners.engine.encoding
        self._notes: list[dict[str, Any]] = [{} for _ in range(n_envs)]
        """The caller's own attributes of each game."""
        super().__init__(n_envs, *make_spaces(self.encoding))
        self.metadata = dict(RENDERING)
        self._masks = np.tile(np.arange(self.encoding.action_count) == 0, (n_envs, 1))
        self._actions: NDArray[Any] = np.zeros(n_envs, np.int64)
        self._returns, self._lengths = np.zeros(n_envs), np.zeros(n_envs, np.int64)
        self._began = time.time()

    def reset(self) -> Observations:
        options = self._options
        self._reset_options()
        read = (self.learners.starts_from(each or None) for each in options)
        starts = [each[0] if each else None for each in read] if any(options) else None
        self.learners.seed(self._seeds)
        self._reset_seeds()
        self.learners.restart(self.learners.rows, starts)
        self._returns[:] = self._lengths[:] = 0
        observations, self._masks = self.learners.observe()
        self.reset_infos = [{"action_mask": mask} for mask in self.action_masks()]
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        step = self.learners.play(self._actions)
        self._returns += step.rewards
        self._lengths += 1
        done = step.terminated | step.truncated
        endings = {}
        if len(ended := np.flatnonzero(done)):
            seconds = time.time() - self._began
            for row, last in zip(ended, self.learners.restart_after(step, ended)[0], strict=True):
                endings[row] = {
                    "terminal_observation": last,
                    "TimeLimit.truncated": bool(step.truncated[row] and not step.terminated[row]),
                    "illegal_action": bool(step.illegal[row]),
                    "is_success": bool(step.won[row]),
                    "episode": {"r": float(self._returns[row]), "l": int(self._lengths[row]), "t": seconds},
                }
            self._returns[ended] = self._lengths[ended] = 0
        self._masks = step.masks
        infos: list[dict[str, Any]] = [{"action_mask": mask} for mask in self.action_masks()]
        for row, ending in endings.items():
            infos[row] |= ending
        return step.observations, step.rewards, done, infos

    def action_masks(self) -> Masks:
        return self._masks.copy()

    def render(self, mode: str | None = None) -> Any:
        return show(self.learners.describe(0), mode or self.render_mode)

    def close(self) -> None:
        pass

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        rows = self._get_indices(indices)
        if attr_name in SETTINGS:
            return [self.learners.settings[attr_name][row] for row in rows]
        return [
            self._notes[row][attr_name] if attr_name in self._notes[row] else getattr(self, attr_name) for row in rows
        ]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        rows = self.learners.rows[list(self._get_indices(indices))].tolist()
        if attr_name in SETTINGS:
            self.learners.change(attr_name, dict.fromkeys(rows, value))
        elif not hasattr(self, attr_name):
            for row in rows:
                self._notes[row][attr_name] = value
        elif len(set(rows)) == self.num_envs:
            setattr(self, attr_name, value)
        else:
            raise WizardkitError(f"All the games share one {attr_name}. Leave out indices.")

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **keywords: Any) -> list[Any]:
        rows = list(self._get_indices(indices))
        if method_name == "action_masks":
            return list(self._masks[rows])
        if method_name == "render":
            return [show(self.learners.describe(row), self.render_mode) for row in rows]
        raise AttributeError(f"The games share one environment, which has no method {method_name!r} for each of them.")

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        # Episode statistics are built in, which is all that callers ask about Monitor for.
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]
