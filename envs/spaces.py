"""The spaces. Masks are boolean, as torch and sb3-contrib want, while Gymnasium's own spaces sample only with int8."""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

from ..games.engine import Encoding


class Discrete(spaces.Discrete[np.int64]):
    """It keeps the name, by which some libraries tell one kind of space from another."""

    def sample(self, mask: Any = None, *others: Any, **keywords: Any) -> np.int64:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), *others, **keywords)


class MultiDiscrete(spaces.MultiDiscrete):
    def sample(self, mask: Any = None, *others: Any, **keywords: Any) -> Any:
        return super().sample(None if mask is None else tuple(np.asarray(mask, np.int8)), *others, **keywords)


def _batch_actions(space: Discrete, n: int = 1) -> MultiDiscrete:
    return MultiDiscrete(np.full(n, space.n), seed=deepcopy(space.np_random))


# So Gymnasium's own vector environments take our masks too.
batch_space.register(Discrete, _batch_actions)


def make_spaces(encoding: Encoding) -> tuple[spaces.Box, Discrete]:
    observations = spaces.Box(-encoding.limit, encoding.limit, (encoding.observation_size,), np.float32)
    return observations, Discrete(encoding.action_count)


def state_space(encoding: Encoding, players: int) -> spaces.Box:
    return spaces.Box(-encoding.limit, encoding.limit, (players * encoding.observation_size,), np.float32)
