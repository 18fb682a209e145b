"""Several vector environments as one, so that a bot can learn several table sizes and opponents together."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn, VecEnvWrapper

from ..envs.sb3 import WizardVecEnv
from ..games.engine import Observations


class JoinedVecEnv(VecEnvWrapper):
    """The parts must be the same size. Questions about the environment go to the first."""

    def __init__(self, parts: Sequence[WizardVecEnv]) -> None:
        super().__init__(parts[0])
        self._parts = parts
        self.num_envs = sum(part.num_envs for part in parts)

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        starts = [None if seed is None else seed + number * part.num_envs for number, part in enumerate(self._parts)]
        return [each for part, start in zip(self._parts, starts, strict=True) for each in part.seed(start)]

    def reset(self) -> Observations:
        return np.concatenate([part.reset() for part in self._parts])

    def step_async(self, actions: NDArray[Any]) -> None:
        for part, share in zip(self._parts, np.split(actions, len(self._parts)), strict=True):
            part.step_async(share)

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, dones, infos = zip(*(part.step_wait() for part in self._parts), strict=True)
        every_info = [info for part in infos for info in part]
        return np.concatenate(observations), np.concatenate(rewards), np.concatenate(dones), every_info

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **keywords: Any) -> list[Any]:
        results = [result for part in self._parts for result in part.env_method(method_name, *args, **keywords)]
        return [results[index] for index in self._get_indices(indices)]
