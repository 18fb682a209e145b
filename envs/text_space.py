"""The space of prompts and replies."""

import string
from typing import Any

from gymnasium.error import CustomSpaceError
from gymnasium.spaces import Text
from gymnasium.vector.utils import create_shared_memory

_LONGEST, _LONGEST_SAMPLE = 1_000_000, 60


class AnyText(Text):
    """Cards and replies may be in any script, so only samples keep to its characters."""

    def __init__(self) -> None:
        super().__init__(_LONGEST, min_length=0, charset=string.printable.rstrip() + " \n")

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        if mask is None and probability is None:
            mask = int(self.np_random.integers(_LONGEST_SAMPLE)), None
        return super().sample(mask, probability)

    def __repr__(self) -> str:
        return "AnyText()"


@create_shared_memory.register(AnyText)
def _refuse_shared_memory(space: AnyText, *_: Any, **__: Any) -> None:
    """It would hold only the listed characters. On this error, `AsyncVectorEnv` tells users to switch it off."""
    raise CustomSpaceError("Text cannot go through shared memory.")
