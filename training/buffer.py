"""A rollout buffer that copies nothing on the way out. The stock one spends as long on that as the network does."""

from collections.abc import Generator

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples


class SlicedRolloutBuffer(MaskableRolloutBuffer):
    """A minibatch is a few consecutive steps of every game. With hundreds of games, that is mixed enough."""

    def reset(self) -> None:
        if not hasattr(self, "observations"):
            super().reset()
        self.pos, self.full = 0, False

    def get(self, batch_size: int | None = None) -> Generator[MaskableRolloutBufferSamples, None, None]:  # type: ignore[override]
        count = self.buffer_size * self.n_envs
        wide = (self.observations, self.actions, self.action_masks)
        observations, actions, masks = (torch.from_numpy(each).reshape(count, -1) for each in wide)
        narrow = (self.values, self.log_probs, self.advantages, self.returns)
        columns = [observations, actions, *(torch.from_numpy(each).reshape(count) for each in narrow), masks]
        batches = list(
            zip(*(each.tensor_split(max(1, count // (batch_size or count))) for each in columns), strict=True)
        )
        # stable-baselines3 seeds the global generator, and its own buffer shuffles with it.
        for index in np.random.permutation(len(batches)):
            yield MaskableRolloutBufferSamples(*(column.to(self.device) for column in batches[index]))
